//! Where a piece may go: its leaps, the shape that they are made on, and any other moves.
//!
//! A graph is no special case. It is a board of one row, on which a knight has no leap, with an extra
//! move each way along each edge.

use super::{Board, Leaper, Move, Size, Square, Surface};

/// A leap as layers, rows and columns.
pub(crate) type Offset = [i32; 3];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Movement {
    /// Sorted, distinct and never empty.
    pub leapers: Vec<Leaper>,
    pub surface: Surface,
    /// The rows are cut into so many equal layers. With more than one, the surface is a plane.
    pub layers: u32,
    /// Between two squares of the board that no leap joins; sorted and distinct.
    pub extra: Vec<Move>,
    /// The reverse of each extra move that is one-way; sorted.
    pub against: Vec<Move>,
}

impl Default for Movement {
    fn default() -> Self {
        Self::new(vec![Leaper::KNIGHT], Surface::Plane, 1)
    }
}

impl Movement {
    pub fn new(leapers: Vec<Leaper>, surface: Surface, layers: u32) -> Self {
        Self { leapers, surface, layers, extra: Vec::new(), against: Vec::new() }
    }

    pub fn with_extra(self, mut extra: Vec<Move>) -> Self {
        extra.sort_unstable();
        extra.dedup();
        let mut against: Vec<Move> = extra.iter().map(|step| step.reversed()).collect();
        against.sort_unstable();
        let mut later = extra.iter().peekable();
        against.retain(|step| {
            while later.next_if(|&own| own < step).is_some() {}
            later.peek() != Some(&step)
        });
        against.shrink_to_fit();
        Self { extra, against, ..self }
    }

    /// The piece, if its one leap on a flat rectangle is all that there is to know.
    #[inline(always)]
    pub fn lone_leaper(&self) -> Option<Leaper> {
        let Self { leapers, surface, layers, extra, against: _ } = self;
        match leapers[..] {
            [leaper] if *surface == Surface::Plane && *layers == 1 && extra.is_empty() => Some(leaper),
            _ => None,
        }
    }

    pub fn is_graph(&self, board: Board) -> bool {
        let Self { leapers, surface, layers: _, extra, against: _ } = self;
        board.rows == 1 && *leapers == [Leaper::KNIGHT] && *surface == Surface::Plane && !extra.is_empty()
    }

    /// The size of a board as it is typed, which for a box has three sides.
    pub fn size(&self, board: Board) -> Size {
        Size { board, layers: Some(self.layers).filter(|&layers| layers > 1) }
    }

    /// The rows of one layer.
    pub fn height(&self, board: Board) -> u32 {
        (board.rows / self.layers).max(1)
    }

    /// Each leap once, in the textbook's order.
    pub fn offsets(&self) -> impl Iterator<Item = Offset> + '_ {
        let flat = || self.leapers.iter().flat_map(|leaper| leaper.offsets());
        let in_a_box = if self.layers > 1 { usize::MAX } else { 0 };
        let rising = move || flat().take(in_a_box).filter(|&(up, _)| up != 0);
        let along_rows = rising().map(|(up, rows)| [up, rows, 0]);
        let along_columns = rising().filter(|&(_, columns)| columns != 0).map(|(up, columns)| [up, 0, columns]);
        flat().map(|(rows, columns)| [0, rows, columns]).chain(along_rows).chain(along_columns)
    }

    /// Where a leap from a square of the board lands, unless it leaves the board.
    #[inline]
    pub fn land(&self, board: Board, from: Square, offset: Offset) -> Option<Square> {
        let ([up, down, right], width) = (offset.map(i64::from), i64::from(board.columns));
        let (height, layer, row) = match self.layers {
            1 => (i64::from(board.rows), 0, i64::from(from.row) - 1),
            _ => {
                let (height, row) = (i64::from(self.height(board)), i64::from(from.row) - 1);
                (height, row / height, row % height)
            }
        };
        let (layer, mut row, mut column) = (layer + up, row + down, i64::from(from.column) - 1 + right);
        if self.surface.joins_columns() && !(0..width).contains(&column) {
            if self.surface.flips_rows() && column.div_euclid(width) % 2 != 0 {
                row = height - 1 - row;
            }
            column = column.rem_euclid(width);
        }
        if self.surface.joins_rows() {
            row = row.rem_euclid(height);
        }
        let is_inside =
            (0..self.layers.into()).contains(&layer) && (0..height).contains(&row) && (0..width).contains(&column);
        is_inside.then(|| Square::new((layer * height + row + 1) as i32, column as i32 + 1))
    }

    /// The other squares of the board that are a leap away, each once. Every leap can be made backwards.
    pub fn landings(&self, board: Board, from: Square) -> impl Iterator<Item = Square> + '_ {
        let mut seen = Vec::new();
        self.offsets().filter_map(move |offset| {
            let to = self.land(board, from, offset)?;
            if self.surface != Surface::Plane {
                if to == from || seen.contains(&to) {
                    return None;
                }
                seen.push(to);
            }
            Some(to)
        })
    }

    pub fn is_extra(&self, step: Move) -> bool {
        self.extra.binary_search(&step).is_ok()
    }

    /// Whether an extra move leads the other way, and none this way.
    #[inline]
    pub fn runs_against(&self, step: Move) -> bool {
        self.against.binary_search(&step).is_ok()
    }

    pub fn extra_from(&self, from: Square) -> impl Iterator<Item = Square> + '_ {
        targets(&self.extra, from)
    }

    /// The squares from which a one-way extra move leads here.
    pub fn extra_into(&self, to: Square) -> impl Iterator<Item = Square> + '_ {
        targets(&self.against, to)
    }

    /// "knight", "king", "(0,1)+(1,2)-leaper".
    pub fn piece(&self) -> String {
        Leaper::name_of(&self.leapers)
    }

    /// "8x8", "the 8x8 torus", "the 2x3x4 box".
    pub fn place(&self, board: Board) -> String {
        match self.surface {
            _ if self.is_graph(board) => format!("a graph of {} vertices", board.columns),
            _ if self.layers > 1 => format!("the {}x{}x{} box", self.layers, self.height(board), board.columns),
            Surface::Plane => board.to_string(),
            surface => format!("the {board} {}", surface.noun()),
        }
    }

    /// What follows "is no" in a sentence about a move that cannot be made.
    pub fn kind_of_move(&self, board: Board) -> String {
        if self.is_graph(board) {
            return "edge of the graph".into();
        }
        let place = match self.surface {
            _ if self.layers > 1 => " in the box".into(),
            Surface::Plane => String::new(),
            surface => format!(" on the {}", surface.noun()),
        };
        format!("{}'s move{place}{}", self.piece(), if self.extra.is_empty() { "" } else { " and no extra move" })
    }
}

fn targets(sorted: &[Move], from: Square) -> impl Iterator<Item = Square> + '_ {
    let later = &sorted[sorted.partition_point(|step| step.from < from)..];
    later.iter().take_while(move |step| step.from == from).map(|step| step.to)
}
