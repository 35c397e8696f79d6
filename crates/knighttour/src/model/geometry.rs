//! What a problem is set on: a grid, whose moves follow from coordinates, or a graph, whose moves are all listed.

use std::sync::Arc;

use super::cells::hexagonal_leaps;
use super::{Board, Cells, Leaper, Move, PuzzleKind, Size, Square, Surface, Vertices};

/// A leap as layers, rows and columns. From a hexagon of a shifted row to one of another, it goes one column further.
pub(crate) type Offset = [i32; 3];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Geometry {
    Grid(Grid),
    /// Vertex v is addressed as the square (1,v), so that tours and reasons need no second kind of position.
    Graph(Arc<Vertices>),
}

/// A piece, and the shape that it leaps on. Whatever needs coordinates takes one of these.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    /// Sorted, distinct and never empty.
    pub leapers: Vec<Leaper>,
    pub surface: Surface,
    /// The rows are cut into so many equal layers. With more than one, the surface is a plane.
    pub layers: u32,
    /// Hexagons lie on a plane, in one layer.
    pub cells: Cells,
}

impl Default for Grid {
    fn default() -> Self {
        Self { leapers: vec![Leaper::KNIGHT], surface: Surface::Plane, layers: 1, cells: Cells::Square }
    }
}

impl Grid {
    /// Whether every leap is the same step in rows and columns, from whichever square.
    #[inline(always)]
    pub fn is_flat(&self) -> bool {
        self.surface == Surface::Plane && self.layers == 1 && self.cells == Cells::Square
    }

    /// The piece, if it has one leap and the board is flat.
    #[inline(always)]
    pub fn lone_leaper(&self) -> Option<Leaper> {
        match self.leapers[..] {
            [leaper] if self.is_flat() => Some(leaper),
            _ => None,
        }
    }

    /// Whether every leap goes from a light square to a dark one, or the reverse.
    pub fn changes_colour(&self) -> bool {
        let is_chequered = self.surface == Surface::Plane && self.cells == Cells::Square;
        is_chequered && self.leapers.iter().all(|leaper| leaper.changes_colour())
    }

    /// Whether the piece steps to the cells that share a side, or to all that touch.
    pub fn steps_to_neighbours(&self) -> bool {
        [PuzzleKind::Hidato, PuzzleKind::Numbrix].iter().any(|kind| self.leapers == kind.leapers(self.cells))
    }

    /// The size of a board as it is typed, which for a box has three sides.
    pub fn size(&self, board: Board) -> Size {
        Size { board, layers: Some(self.layers).filter(|&layers| layers > 1) }
    }

    /// The rows of one layer.
    pub fn height(&self, board: Board) -> u32 {
        (board.rows / self.layers).max(1)
    }

    /// As in chess; and in a box, squares that lie on one another differ.
    #[inline]
    pub fn is_dark(&self, board: Board, square: Square) -> bool {
        if self.layers == 1 {
            return board.is_dark(square);
        }
        let rows = self.height(board);
        let (layer, row) = ((square.row - 1) / rows as i32, (square.row - 1) % rows as i32);
        Board { rows, ..board }.is_dark(Square::new(row + 1 + layer, square.column))
    }

    /// Each leap once, in the textbook's order.
    pub fn offsets(&self) -> impl Iterator<Item = Offset> + '_ {
        let on = |cells: Cells| if self.cells == cells { &self.leapers[..] } else { &[] }.iter().copied();
        let flat = move || on(Cells::Square).flat_map(Leaper::offsets);
        let hexagonal = on(Cells::Hex).flat_map(hexagonal_leaps).map(|[rows, slant]| {
            [0, rows, slant + rows.div_euclid(2)].map(|length| length.try_into().unwrap_or(i32::MAX))
        });
        let in_a_box = if self.layers > 1 { usize::MAX } else { 0 };
        let rising = move || flat().take(in_a_box).filter(|&(up, _)| up != 0);
        let along_rows = rising().map(|(up, rows)| [up, rows, 0]);
        let along_columns = rising().filter(|&(_, columns)| columns != 0).map(|(up, columns)| [up, 0, columns]);
        flat().map(|(rows, columns)| [0, rows, columns]).chain(along_rows).chain(along_columns).chain(hexagonal)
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
        if self.cells == Cells::Hex {
            column += (row - down) & down & 1;
        }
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

    pub fn leap_across_join(&self, board: Board, step: Move) -> Option<[[i32; 2]; 2]> {
        let is_on_board = board.contains(step.from) && board.contains(step.to);
        if self.surface == Surface::Plane || !is_on_board || self.leapers.iter().any(|leaper| leaper.allows(step)) {
            return None;
        }
        let (first, second) = (step.from.min(step.to), step.from.max(step.to));
        let [_, rows, columns] = self.offsets().find(|&offset| self.land(board, first, offset) == Some(second))?;
        let joins = (i64::from(first.column) - 1 + i64::from(columns)).div_euclid(board.columns.into());
        let is_flipped = self.surface.flips_rows() && joins % 2 != 0;
        let [out, back] = [[rows, columns], [if is_flipped { rows } else { -rows }, -columns]];
        Some(if step.from == first { [out, back] } else { [back, out] })
    }

    /// "knight", "king", "(0,1)+(1,2)-leaper".
    pub fn piece(&self) -> String {
        Leaper::name_of(&self.leapers)
    }

    /// "a knight's move". Few people know a name for the one-square leapers, so their moves are described.
    pub fn step(&self) -> String {
        match (self.piece(), &self.leapers[..]) {
            (_, [Leaper::WAZIR]) if self.cells == Cells::Hex => "a step to a cell that touches".into(),
            (_, [Leaper::WAZIR]) => "a step to a square that shares a side".into(),
            (_, [leaper]) if leaper.lengths() == (1, 1) && self.cells == Cells::Square => "a diagonal step".into(),
            (piece, _) => format!("{} {piece}'s move", if piece.starts_with('a') { "an" } else { "a" }),
        }
    }
}
