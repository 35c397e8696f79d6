//! What the inputs have said of a problem so far. Each reader adds to this, and knows nothing of the others.

use crate::constraints::CONSTRAINTS;
use crate::error::{Error, set_once, two};
use crate::model::{Board, Clue, Geometry, Grid, Leaper, Origin, Problem, PuzzleKind, Size, Square, Surface, Vertices};

const MAX_LEAPERS: usize = 64;

#[derive(Clone, Debug)]
pub(in crate::notation) struct Statements {
    pub board: Option<Board>,
    /// The input that states the board, by its number.
    pub board_source: Option<u32>,
    pub piece: Piece,
    pub surface: Option<Surface>,
    pub layers: Option<u32>,
    /// The constraints, which are in no order and unchecked until [`Self::settle`]. It has the vertices if it is a graph, but no grid until then.
    pub draft: Problem,
    /// The tour is open unless it is said to be closed, as in a puzzle.
    pub is_open_by_default: bool,

    pub warnings: Vec<String>,
}

impl Default for Statements {
    fn default() -> Self {
        Self {
            board: None,
            board_source: None,
            piece: Piece::default(),
            surface: None,
            layers: None,

            draft: Problem::plain(Board { rows: 1, columns: 1 }),
            is_open_by_default: false,
            warnings: Vec::new(),
        }
    }
}

/// The leaps that have been named. With none, it is a knight.
#[derive(Clone, Debug, Default)]
pub(in crate::notation) struct Piece {
    /// Sorted and distinct.
    pub leapers: Vec<Leaper>,
    /// It was stated as a whole, so no leap may be added.
    pub is_whole: bool,
}

impl Piece {
    pub fn add(&mut self, leaper: Leaper) -> Result<(), Error> {
        let Err(place) = self.leapers.binary_search(&leaper) else { return Ok(()) };
        if self.is_whole {
            return Err(two("leaper", Leaper::name_of(&self.leapers), leaper));
        } else if self.leapers.len() == MAX_LEAPERS {
            return Err(Error::limit(format!("the piece has too many leaps: the limit is {MAX_LEAPERS}")));
        }
        self.leapers.insert(place, leaper);
        Ok(())
    }

    /// The piece has these leaps and no others.
    pub fn settle(&mut self, whole: Self) -> Result<(), Error> {
        let agrees = self.leapers.iter().all(|leaper| whole.leapers.contains(leaper));
        if !agrees || (self.is_whole && self.leapers != whole.leapers) {
            return Err(two("leaper", Leaper::name_of(&self.leapers), Leaper::name_of(&whole.leapers)));
        }
        *self = Self { is_whole: true, ..whole };
        Ok(())
    }

    pub fn of(leapers: impl IntoIterator<Item = Leaper>) -> Result<Self, Error> {
        let mut piece = Self::default();
        leapers.into_iter().try_for_each(|leaper| piece.add(leaper)).map(|()| piece)
    }
}

impl Statements {
    /// Notes that an input states the board. Two that do are two problems, and merging them would make a third.
    pub fn claim_board(&mut self, source: u32) -> Result<(), Error> {
        let earlier = *self.board_source.get_or_insert(source);
        if earlier == source {
            return Ok(());
        }
        let [one, other] =
            [earlier.min(source), earlier.max(source)].map(|each| &self.draft.sources.names[each as usize]);
        Err(Error::input(format!("{one} and {other} each state a board or its size, so they are two problems"))
            .help("give one at a time; an input that only adds to another must leave out the size"))
    }

    pub fn set_size(&mut self, size: Size) -> Result<(), Error> {
        if let Some(earlier) = self.board.replace(size.board).filter(|&earlier| earlier != size.board) {
            return Err(two("size", self.grid().size(earlier), size));
        }
        size.layers.map_or(Ok(()), |layers| self.set_layers(layers))
    }

    pub fn set_graph(&mut self, vertices: Vertices) -> Result<(), Error> {
        set_once(&mut self.board, vertices.board(), "size")?;
        self.draft.set_vertices(vertices);
        Ok(())
    }

    pub fn set_layers(&mut self, layers: u32) -> Result<(), Error> {
        if layers == 0 {
            return Err(Error::input("a board cannot have 0 layers").help("give at least 1"));
        }
        set_once(&mut self.layers, layers, "layer count")
    }

    pub fn grid(&self) -> Grid {
        let cells = self.draft.cells();
        let leapers = match (&self.piece.leapers[..], self.draft.kind) {
            ([], kind) => kind.unwrap_or(PuzzleKind::Knight).leapers(cells),
            (named, _) => named,
        };
        Grid {
            leapers: leapers.into(),
            surface: self.surface.unwrap_or_default(),
            layers: self.layers.unwrap_or(1),
            cells,
        }
    }

    /// Whether nothing has been said that only a board can have.
    pub fn may_be_graph(&self) -> bool {
        self.board.is_none() && self.grid() == Grid::default() && self.draft.kind.is_none()
    }

    /// A number of a puzzle's grid.
    pub fn write_number(&mut self, square: Square, number: u32, origin: Origin) {
        if self.draft.is_zip() {
            self.draft.waypoints.push((square, number));
        } else {
            self.draft.clues.push(Clue { step: number, square, origin });
        }
    }

    /// Refuses a surface, layers or a piece that cannot go with the rest.
    pub fn geometry(&self, board: Board) -> Result<Geometry, Error> {
        let grid @ Grid { surface, layers, .. } = self.grid();
        if self.draft.is_graph() && grid != Grid::default() {
            Err(Error::input("the edges of a graph are its only moves, so it takes no leaper, kind, surface or layers"))
        } else if layers > 1 && surface != Surface::Plane {
            Err(Error::input(format!("a board with layers cannot be a {} too", surface.noun()))
                .help("keep the layers or the surface"))
        } else if !board.rows.is_multiple_of(layers) {
            Err(Error::input(format!("the {} rows of {board} cannot be cut into {layers} equal layers", board.rows))
                .help("the layers stand below one another, so 2x3x4 has 6 rows"))
        } else {
            Ok(if self.draft.is_graph() { self.draft.geometry.clone() } else { Geometry::Grid(grid) })
        }
    }

    /// The problem that all this comes to. Nothing is left but the warnings.
    pub fn settle(&mut self, board: Board) -> Result<Problem, Error> {
        let geometry = self.geometry(board)?;
        let Self { draft, is_open_by_default, warnings, .. } = std::mem::take(self);
        let mut problem = Problem { board, geometry, ..draft };
        problem.open |= is_open_by_default && !problem.sources.says_closed;
        self.warnings = warnings;
        for constraint in CONSTRAINTS {
            constraint.settle(&mut problem, &mut self.warnings)?;
        }
        Ok(problem)
    }
}
