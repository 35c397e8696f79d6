//! What the inputs have said of a problem so far. Each reader adds to this, and knows nothing of the others.

use std::fmt::Display;

use crate::error::Error;
use crate::model::{Board, Clue, Given, Leaper, Move, Movement, Size, Sources, Square, Surface, Symmetry};

const MAX_LEAPERS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(in crate::notation) struct Statements {
    pub board: Option<Board>,
    /// The input that states the board, by its number.
    pub board_source: Option<u32>,
    pub piece: Piece,
    pub surface: Option<Surface>,
    pub layers: Option<u32>,
    /// The extra moves are the edges of a graph, and must be the only moves.
    pub is_graph: bool,
    pub extra: Vec<Move>,
    pub holes: Vec<Square>,
    pub given: Vec<Given>,
    pub forbidden: Vec<Move>,
    pub open: bool,
    pub start: Option<Square>,
    pub end: Option<Square>,
    pub clues: Vec<Clue>,
    pub symmetry: Option<Symmetry>,
    /// The tour is open unless it is said to be closed, as in a puzzle.
    pub is_open_by_default: bool,
    pub sources: Sources,
    pub warnings: Vec<String>,
}

/// The leaps that have been named. With none, it is a knight.
#[derive(Clone, Debug, Default)]
pub(in crate::notation) struct Piece {
    /// Sorted and distinct.
    pub leapers: Vec<Leaper>,
    /// It was stated as a whole, so no leap may be added.
    pub is_whole: bool,
}

/// Fills a slot that may be stated many times but has one value.
pub(super) fn set_once<T: PartialEq + Display + Copy>(slot: &mut Option<T>, value: T, what: &str) -> Result<(), Error> {
    match *slot.get_or_insert(value) {
        earlier if earlier != value => Err(two(what, earlier, value)),
        _ => Ok(()),
    }
}

pub(super) fn two(what: &str, earlier: impl Display, later: impl Display) -> Error {
    let plural = what.strip_suffix('y').map_or(format!("{what}s"), |stem| format!("{stem}ies"));
    Error::input(format!("two {plural}: {earlier} and {later}")).help(format!("keep one {what}"))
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
        let [one, other] = [earlier.min(source), earlier.max(source)].map(|each| &self.sources.names[each as usize]);
        Err(Error::input(format!("{one} and {other} each state a board or its size, so they are two problems"))
            .help("give one at a time; an input that only adds to another must leave out the size"))
    }

    pub fn set_size(&mut self, size: Size) -> Result<(), Error> {
        if let Some(earlier) = self.board.replace(size.board).filter(|&earlier| earlier != size.board) {
            return Err(two("size", self.leaps().size(earlier), size));
        }
        size.layers.map_or(Ok(()), |layers| self.set_layers(layers))
    }

    pub fn set_layers(&mut self, layers: u32) -> Result<(), Error> {
        if layers == 0 {
            return Err(Error::input("a board cannot have 0 layers").help("give at least 1"));
        }
        set_once(&mut self.layers, layers, "layer count")
    }

    /// The leaps alone, without the extra moves.
    pub fn leaps(&self) -> Movement {
        let leapers = if self.piece.leapers.is_empty() { vec![Leaper::KNIGHT] } else { self.piece.leapers.clone() };
        Movement::new(leapers, self.surface.unwrap_or_default(), self.layers.unwrap_or(1))
    }
}
