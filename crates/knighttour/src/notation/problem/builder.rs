//! Gathering a problem from several inputs and options.

use super::grid::Grid;
use super::mask::Mask;
use super::postponed::Postponed;
use super::predicates::Predicate;
use super::settle::settle;
use super::statements::{Piece, Statements, set_once, two};
use super::{dimacs, dot, facts, hcp, json};
use crate::error::Error;
use crate::model::{
    Board, Clue, Leaper, Move, Movement, Origin, Problem, Size, Spelling, SquareName, Surface, Symmetry,
};
use crate::notation::Source;

/// Merges texts and settings into a [`Problem`].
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
    pub(in crate::notation) said: Statements,
    postponed: Postponed,
    /// Settings that wait for the size, since they may be algebraic.
    named: Vec<Named>,
    spelling: Spelling,
    pub(crate) hole_character: Option<char>,
    facts_only: bool,
    /// The columns of a picture's board, and whether a picture has been read.
    across: Option<u32>,
    has_picture: bool,
}

#[derive(Clone, Copy, Debug)]
enum Named {
    Hole(SquareName),
    Start(SquareName),
    End(SquareName),
    Given([SquareName; 2]),
    Forbidden([SquareName; 2]),
    Extra([SquareName; 2]),
    Clue(SquareName, u32),
}

impl ProblemBuilder {
    /// A builder that knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds what `source` holds: facts, a mask, a grid of clues, a JSON graph, a graph in DIMACS or HCP, or a PNG.
    ///
    /// Only one input may state the board. The others add to it.
    pub fn read(&mut self, source: &Source) -> Result<&mut Self, Error> {
        let (said, hole) = (&mut self.said, self.hole_character);
        let number = said.sources.names.len() as u32;
        said.sources.names.push(source.name.clone());
        if let Some(file) = &source.picture {
            self.has_picture = true;
            said.claim_board(number)?;
            #[cfg(feature = "draw")]
            return super::picture::read(said, &source.name, file, self.across).map(|()| self);
            #[cfg(not(feature = "draw"))]
            return Err(Error::input(format!("{} is a PNG, and reading one needs the feature `draw`", source.name)));
        }
        source.check_is_text()?;
        source.check_has_no_colour_codes()?;
        dot::refuse(source)?;
        let mut begin_graph = || check_title(source).and_then(|()| said.claim_board(number));
        if let Some(start) = source.json_start() {
            begin_graph()?;
            json::read(said, source, start)?;
        } else if hole.is_none() && hcp::is_in(source) {
            begin_graph()?;
            hcp::read(said, source)?;
        } else if hole.is_none() && dimacs::is_in(source) {
            begin_graph()?;
            dimacs::read(said, source)?;
        } else if let Some((grid, facts)) = Grid::find(source, number, hole) {
            facts::read(said, &mut self.postponed, &facts, self.facts_only)?;
            (said.sources.has_grid, said.is_open_by_default) = (true, true);
            self.postponed.grids.push(grid);
        } else if let Some(mask) = Mask::find(source, hole)? {
            said.claim_board(number)?;
            mask.read(said)?;
        } else {
            facts::read(said, &mut self.postponed, source, self.facts_only)?;
        }
        Ok(self)
    }

    /// In facts read from now on, rules and unknown predicates are ignored. Otherwise they are errors, as they may change
    /// the problem. A fact of the problem that is misspelt, malformed or derived by a rule stays an error.
    ///
    /// ```
    /// use knighttour::{Problem, ProblemBuilder, Source};
    ///
    /// let encoding = Source::new("encoding", "size(6). cell(X,Y) :- size(N), X=1..N, Y=1..N.");
    /// assert!(ProblemBuilder::new().read(&encoding).is_err());
    /// assert_eq!(ProblemBuilder::new().facts_only().read(&encoding)?.build()?, Problem::new(6, 6)?);
    /// # Ok::<(), knighttour::Error>(())
    /// ```
    pub fn facts_only(&mut self) -> &mut Self {
        self.facts_only = true;
        self
    }

    /// This character marks a hole in the masks and grids that are read from now on, and in a tour's grid.
    pub fn hole_char(&mut self, character: char) -> &mut Self {
        self.hole_character = Some(character);
        self
    }

    /// A PNG that is read from now on is a board of so many columns, whose squares are its dark cells. What is
    /// transparent counts as white. It is an error if none is read.
    pub fn across(&mut self, columns: u32) -> Result<&mut Self, Error> {
        if columns == 0 {
            return Err(
                Error::input("a picture cannot be 0 squares across").help("give a number from 1, as with --across 40")
            );
        }
        self.across = Some(columns);
        Ok(self)
    }

    /// Sets the board. A second, different size is an error.
    pub fn size(&mut self, rows: u32, columns: u32) -> Result<&mut Self, Error> {
        self.sized(Size::of(&[rows.into(), columns.into()])?)
    }

    /// Sets the board, and its layers if it is a box.
    pub fn sized(&mut self, size: Size) -> Result<&mut Self, Error> {
        self.said.set_size(size).map(|()| self)
    }

    /// Sets the piece. A second, different one is an error.
    pub fn leaper(&mut self, leaper: Leaper) -> Result<&mut Self, Error> {
        self.said.piece.settle(Piece::of([leaper])?).map(|()| self)
    }

    /// Gives the piece one more leap, as a `leaper` fact does. It is a knight only if it is given none.
    /// A 65th is an error, and so is any new one after [`Self::leaper`] or a JSON graph, which state the whole piece.
    ///
    /// ```
    /// use knighttour::{CountOptions, Leaper, Options, ProblemBuilder, count};
    ///
    /// let mut builder = ProblemBuilder::new();
    /// for leaper in Leaper::all_of("king")? {
    ///     builder.add_leaper(leaper)?;
    /// }
    /// let tours = count(&builder.size(4, 4)?.build()?, &CountOptions::new(), &Options::new())?;
    /// assert_eq!(tours.to_u128(), Some(2830));
    /// # Ok::<(), knighttour::Error>(())
    /// ```
    pub fn add_leaper(&mut self, leaper: Leaper) -> Result<&mut Self, Error> {
        self.said.piece.add(leaper).map(|()| self)
    }

    /// Joins the edges of the board. A second, different surface is an error.
    pub fn surface(&mut self, surface: Surface) -> Result<&mut Self, Error> {
        set_once(&mut self.said.surface, surface, "surface").map(|()| self)
    }

    /// The tour's moves, direction aside, are unchanged by this turn or reflection. A second, different one is an error.
    pub fn symmetry(&mut self, symmetry: Symmetry) -> Result<&mut Self, Error> {
        set_once(&mut self.said.symmetry, symmetry, "symmetry").map(|()| self)
    }

    /// Cuts the rows into so many equal layers that lie on one another. A leap then goes along any two of the three axes.
    pub fn layers(&mut self, layers: u32) -> Result<&mut Self, Error> {
        self.said.set_layers(layers).map(|()| self)
    }

    /// The tour may also make this move, in this direction.
    pub fn extra_move(&mut self, from: impl Into<SquareName>, to: impl Into<SquareName>) -> &mut Self {
        self.add(Named::Extra([from.into(), to.into()]))
    }

    /// The tour need not return.
    pub fn open(&mut self) -> &mut Self {
        self.said.open = true;
        self
    }

    /// The tour must return, even that of a grid of clues. It is then an error to make it open.
    pub fn closed(&mut self) -> &mut Self {
        self.said.sources.says_closed = true;
        self
    }

    /// The tour is open unless [`Self::closed`] or the fact `closed` says otherwise, as it is for a grid of clues.
    pub fn open_unless_closed(&mut self) -> &mut Self {
        self.said.is_open_by_default = true;
        self
    }

    /// The tour visits this square at this step, counting from 1.
    pub fn clue(&mut self, square: impl Into<SquareName>, step: u32) -> &mut Self {
        self.add(Named::Clue(square.into(), step))
    }

    /// As [`Self::clue`], from text such as `"e2=5"` or `"7,5=5"`.
    pub fn clue_text(&mut self, text: &str) -> Result<&mut Self, Error> {
        let parts = text.split_once('=').and_then(|(square, step)| Some((square, step.trim().parse().ok()?)));
        let (square, step) = parts.ok_or_else(|| {
            Error::input(format!("{text:?} is no clue")).help("write a square and its step from 1, as in e2=5 or 7,5=5")
        })?;
        Ok(self.clue(square.parse::<SquareName>()?, step))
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
        let path = SquareName::path(text)?;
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

    /// After [`Self::build`], what was stated but cannot change the answer, such as a move from a square to itself.
    pub fn warnings(&self) -> &[String] {
        &self.said.warnings
    }

    /// The problem. The builder is left empty but for its warnings.
    pub fn build(&mut self) -> Result<Problem, Error> {
        if self.across.is_some() && !self.has_picture {
            return Err(Error::input("the squares across a picture are given, but no input is a PNG")
                .help("leave out --across"));
        }
        self.postponed.finish(&mut self.said)?;
        let board = self.said.board.ok_or_else(|| {
            let sources = &self.said.sources.names;
            let inputs = if sources.is_empty() { String::new() } else { format!(" in {}", sources.join(", ")) };
            Error::input(format!("no size{inputs}")).help("add a fact such as size(8). or give the size as an argument")
        })?;
        self.place_named(board)?;
        let problem = settle(&mut self.said, board, self.spelling.clone())?;
        *self = Self { said: std::mem::take(&mut self.said), ..Self::default() };
        Ok(problem)
    }

    /// Whether any text has been read or any size set.
    pub(crate) fn has_input(&self) -> bool {
        self.said.board.is_some() || !self.said.sources.names.is_empty()
    }

    /// The settings that wait for the size, any of which may be a hole.
    pub(crate) fn named_count(&self) -> u64 {
        self.named.len() as u64
    }

    fn add(&mut self, named: Named) -> &mut Self {
        self.named.push(named);
        self
    }

    fn place_named(&mut self, board: Board) -> Result<(), Error> {
        let mut algebraic = self.spelling.algebraic.to_vec();
        let mut has_pairs = self.spelling.has_pairs || self.said.given.iter().any(|given| given.origin.line > 0);
        let mut place = |name: SquareName| {
            let square = name.within(board.rows, board.columns);
            algebraic.extend(name.is_algebraic().then_some(square));
            has_pairs |= !name.is_algebraic();
            square
        };
        // Settings come after every text.
        let (mut ends, origin) = (Vec::new(), Origin { source: self.said.sources.names.len() as u32, line: 0 });
        for named in std::mem::take(&mut self.named) {
            match named {
                Named::Hole(name) => self.said.holes.push(place(name)),
                Named::Start(name) => ends.push(("start", place(name))),
                Named::End(name) => ends.push(("end", place(name))),
                Named::Given([from, to]) => self.said.given.push(Move::new(place(from), place(to)).into()),
                Named::Forbidden([from, to]) => self.said.forbidden.push(Move::new(place(from), place(to))),
                Named::Clue(name, step) => self.said.clues.push(Clue { origin, ..Clue::new(place(name), step) }),
                Named::Extra([from, to]) => self.said.extra.push(Move::new(place(from), place(to))),
            }
        }
        algebraic.sort_unstable();
        self.spelling = Spelling { rows: board.rows, algebraic: algebraic.into(), has_pairs };
        for (role, square) in ends {
            let earlier =
                *if role == "start" { &mut self.said.start } else { &mut self.said.end }.get_or_insert(square);
            if earlier != square {
                let [earlier, later] = [earlier, square].map(|end| self.spelling.as_typed(end));
                return Err(two(role, earlier, later));
            }
        }
        Ok(())
    }
}

/// One line above a graph may be a title. A fact there would be lost.
fn check_title(source: &Source) -> Result<(), Error> {
    let mut lines = source.text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with(['%', '#']));
    match lines.find(|line| !dimacs::is_comment(line) || Predicate::begins(line)).filter(|line| Predicate::begins(line))
    {
        Some(fact) => Err(source
            .error(source.offset_of(fact), "a fact cannot stand in the file of a graph")
            .help("give the facts as another input")),
        None => Ok(()),
    }
}

impl From<Problem> for ProblemBuilder {
    fn from(problem: Problem) -> Self {
        let Problem { board, movement, holes, given, forbidden, open, start, end, clues, symmetry, sources, spelling } =
            problem;
        let is_graph = movement.is_graph(board);
        let Movement { mut leapers, surface, layers, extra, against: _ } = movement;
        // What is only the default may still be set.
        if leapers == [Leaper::KNIGHT] {
            leapers.clear();
        }
        let said = Statements {
            board: Some(board),
            board_source: None,
            piece: Piece { leapers, is_whole: false },
            surface: (surface != Surface::Plane).then_some(surface),
            layers: (layers > 1).then_some(layers),
            is_graph,
            extra,
            holes,
            given,
            forbidden,
            open,
            start,
            end,
            clues,
            symmetry,
            is_open_by_default: false,
            sources,
            warnings: Vec::new(),
        };
        Self { said, spelling, ..Self::default() }
    }
}
