//! Gathering a problem from several inputs and options.

use std::fmt::Display;

use super::mask::Mask;
use super::postponed::{self, Postponed};
use super::{facts, json};
use crate::error::Error;
use crate::model::{Board, Given, Leaper, Move, Problem, Size, Sources, Spelling, Square, SquareName};
use crate::notation::Source;

/// Merges texts and settings into a [`Problem`], as clingo merges its inputs.
///
/// ```
/// use knighttour::{ProblemBuilder, Square, SquareName};
///
/// let mut builder = ProblemBuilder::new();
/// builder.size(5, 5)?.open().start("a1".parse::<SquareName>()?).given_path([Square::new(3, 3), Square::new(1, 2)]);
/// assert_eq!(builder.build()?.start(), Some(Square::new(5, 1)));
/// # Ok::<(), knighttour::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ProblemBuilder {
    pub(crate) board: Option<Board>,
    pub(crate) leaper: Option<Leaper>,
    pub(crate) holes: Vec<Square>,
    pub(super) given: Vec<Given>,
    pub(super) forbidden: Vec<Move>,
    pub(super) open: bool,
    pub(super) start: Option<Square>,
    pub(super) end: Option<Square>,
    pub(super) sources: Vec<String>,
    pub(super) postponed: Postponed,
    /// Settings that wait for the size, since they may be algebraic.
    named: Vec<Named>,
    spelling: Spelling,
    pub(crate) hole_character: Option<char>,
    warned: Vec<&'static str>,
    warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
enum Named {
    Hole(SquareName),
    Start(SquareName),
    End(SquareName),
    Given([SquareName; 2]),
    Forbidden([SquareName; 2]),
}

/// Fills a slot that may be stated many times but has one value.
pub(super) fn set_once<T: PartialEq + Display + Copy>(slot: &mut Option<T>, value: T, what: &str) -> Result<(), Error> {
    match *slot.get_or_insert(value) {
        earlier if earlier != value => Err(two(what, earlier, value)),
        _ => Ok(()),
    }
}

fn two(what: &str, earlier: impl Display, later: impl Display) -> Error {
    Error::input(format!("two {what}s: {earlier} and {later}")).help(format!("keep one {what}"))
}

impl ProblemBuilder {
    /// A builder that knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the facts, mask or JSON graph in `source`.
    pub fn read(&mut self, source: &Source) -> Result<&mut Self, Error> {
        source.check_is_text()?;
        self.sources.push(source.name.clone());
        if let Some(start) = source.json_start() {
            json::read(self, source, start)?;
        } else if let Some(mask) = Mask::find(source, self.hole_character)? {
            mask.read(self)?;
        } else {
            facts::read(self, source)?;
        }
        Ok(self)
    }

    /// In masks read from now on, this is a hole and every other character a square. It marks a hole in a tour's grid too.
    pub fn hole_char(&mut self, character: char) -> &mut Self {
        self.hole_character = Some(character);
        self
    }

    /// Sets the board. A second, different size is an error.
    pub fn size(&mut self, rows: u32, columns: u32) -> Result<&mut Self, Error> {
        set_once(&mut self.board, Board::new(rows.into(), columns.into())?, "size").map(|()| self)
    }

    /// Sets the board, and its layers if it is a box.
    pub fn sized(&mut self, size: Size) -> Result<&mut Self, Error> {
        size.rectangle().and_then(|(rows, columns)| self.size(rows, columns))
    }

    /// Sets the piece. A second, different one is an error.
    pub fn leaper(&mut self, leaper: Leaper) -> Result<&mut Self, Error> {
        set_once(&mut self.leaper, leaper, "leaper").map(|()| self)
    }

    /// The tour need not return.
    pub fn open(&mut self) -> &mut Self {
        self.open = true;
        self
    }

    /// Takes a square off the board.
    pub fn hole(&mut self, square: impl Into<SquareName>) -> &mut Self {
        self.add(Named::Hole(square.into()))
    }

    /// The tour begins here.
    pub fn start(&mut self, square: impl Into<SquareName>) -> &mut Self {
        self.add(Named::Start(square.into()))
    }

    /// The tour ends here, and so is open.
    pub fn end(&mut self, square: impl Into<SquareName>) -> &mut Self {
        self.add(Named::End(square.into()))
    }

    /// The tour makes each move of this path, in this direction.
    pub fn given_path(&mut self, path: impl IntoIterator<Item = impl Into<SquareName>>) -> &mut Self {
        let path: Vec<SquareName> = path.into_iter().map(Into::into).collect();
        self.named.extend(path.windows(2).map(|pair| Named::Given([pair[0], pair[1]])));
        self
    }

    /// As [`Self::given_path`], from text such as `"e2 g1 h3"`, `"1. Ne2 2. Ng1"` or `"7,5 8,7"`.
    pub fn given_text(&mut self, text: &str) -> Result<&mut Self, Error> {
        let path = crate::notation::tour::read_path(text)?;
        if path.len() < 2 {
            return Err(Error::input(format!("the path {text:?} has no move"))
                .help("give at least two squares, as in \"e2 g1\"; `start` sets where a tour begins"));
        }
        Ok(self.given_path(path))
    }

    /// The tour does not make this move, in this direction.
    pub fn forbid(&mut self, from: impl Into<SquareName>, to: impl Into<SquareName>) -> &mut Self {
        self.add(Named::Forbidden([from.into(), to.into()]))
    }

    /// What has been passed over so far: one warning for each kind. [`Self::build`] may add more.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The problem. The builder is left empty but for its warnings.
    pub fn build(&mut self) -> Result<Problem, Error> {
        postponed::finish(self)?;
        let board = self.board.ok_or_else(|| {
            let inputs =
                if self.sources.is_empty() { String::new() } else { format!(" in {}", self.sources.join(", ")) };
            Error::input(format!("no size{inputs}")).help("add a fact such as size(8). or give the size as an argument")
        })?;
        self.place_named(board)?;
        let spelling = self.spelling.clone();
        let (leaper, open) = (self.leaper.unwrap_or_default(), self.open || self.end.is_some());
        if open && let Some(error) = self.postponed.derived_start.take() {
            return Err(error);
        }
        if let Some(&hole) = self.holes.iter().find(|&&hole| !board.contains(hole)) {
            let (name, counting) = (spelling.as_typed(hole), spelling.counting(&[hole]));
            self.warn("hole", || format!("holes off the {board} board are passed over, such as {name}{counting}"));
        }
        let possible = |step: &Move| leaper.allows(*step) && board.contains(step.from) && board.contains(step.to);
        if let Some(&step) = self.forbidden.iter().find(|step| !possible(step)) {
            self.warn("forbidden move", || {
                let [from, to] = [step.from, step.to].map(|square| spelling.as_typed(square));
                format!("forbidden moves that no {leaper} could make are passed over, such as {from} to {to}")
            });
        }
        let warnings = std::mem::take(&mut self.warnings);
        let Self { mut holes, given, mut forbidden, start, end, sources, .. } =
            std::mem::replace(self, Self { warnings, ..Self::default() });
        holes.retain(|&hole| board.contains(hole));
        holes.sort_unstable();
        holes.dedup();
        forbidden.retain(possible);
        forbidden.sort_unstable();
        forbidden.dedup();
        Ok(Problem { board, leaper, holes, given, forbidden, open, start, end, sources: Sources(sources), spelling })
    }

    /// Whether any text has been read or any size set.
    pub(crate) fn has_input(&self) -> bool {
        self.board.is_some() || !self.sources.is_empty()
    }

    /// The settings that wait for the size, any of which may be a hole.
    pub(crate) fn named_count(&self) -> u64 {
        self.named.len() as u64
    }

    pub(super) fn warn(&mut self, kind: &'static str, warning: impl FnOnce() -> String) {
        if !self.warned.contains(&kind) {
            self.warned.push(kind);
            self.warnings.push(warning());
        }
    }

    fn add(&mut self, named: Named) -> &mut Self {
        self.named.push(named);
        self
    }

    fn place_named(&mut self, board: Board) -> Result<(), Error> {
        let mut algebraic = self.spelling.algebraic.to_vec();
        let mut has_pairs = self.spelling.has_pairs || self.given.iter().any(|given| given.origin.line > 0);
        let mut place = |name: SquareName| {
            let square = name.within(board.rows, board.columns);
            algebraic.extend(name.is_algebraic().then_some(square));
            has_pairs |= !name.is_algebraic();
            square
        };
        let mut ends = Vec::new();
        for named in std::mem::take(&mut self.named) {
            match named {
                Named::Hole(name) => self.holes.push(place(name)),
                Named::Start(name) => ends.push(("start", place(name))),
                Named::End(name) => ends.push(("end", place(name))),
                Named::Given([from, to]) => self.given.push(Move::new(place(from), place(to)).into()),
                Named::Forbidden([from, to]) => self.forbidden.push(Move::new(place(from), place(to))),
            }
        }
        algebraic.sort_unstable();
        self.spelling = Spelling { rows: board.rows, algebraic: algebraic.into(), has_pairs };
        for (role, square) in ends {
            let earlier = *if role == "start" { &mut self.start } else { &mut self.end }.get_or_insert(square);
            if earlier != square {
                let [earlier, later] = [earlier, square].map(|end| self.spelling.as_typed(end));
                return Err(two(role, earlier, later));
            }
        }
        Ok(())
    }
}

impl From<Problem> for ProblemBuilder {
    fn from(problem: Problem) -> Self {
        let Problem { board, leaper, holes, given, forbidden, open, start, end, sources, spelling } = problem;
        let leaper = Some(leaper).filter(|&leaper| leaper != Leaper::KNIGHT);
        Self {
            board: Some(board),
            leaper,
            holes,
            given,
            forbidden,
            open,
            start,
            end,
            sources: sources.0,
            spelling,
            ..Self::default()
        }
    }
}
