//! Gathering a problem from several inputs and options.

use super::graph::{dimacs, dot, edge_list, graph6, hcp, matrix};
use super::grid::Grid;
use super::kind::InputKind;
use super::mask::Mask;
use super::pending::{self, Pending};
use super::picture::PictureSettings;
use super::postponed::Postponed;
use super::predicates::Predicate;
use super::statements::{Piece, Statements};
use super::{facts, json, misfits, record};
use crate::constraints::{
    CellShape, Clues, Constraint, End, ExtraMoves, ForbiddenMoves, GivenEdges, GivenMoves, Holes, Kind, Terms,
    Waypoints,
};
use crate::error::{Error, Setting, set_once};
use crate::model::{Cells, Leaper, Magic, Origin, Problem, PuzzleKind, Size, SquareName, Surface, Symmetry};
use crate::notation::Source;
use crate::notation::record::Record;

/// A grid that lacks fewer numbers is a tour with a slip, and no puzzle.
const FEWEST_GAPS: usize = 3;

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
    pub(super) pending: Vec<(&'static dyn Constraint, Pending)>,
    pub(crate) hole_character: Option<char>,
    pub(super) facts_only: bool,
    pub(crate) is_partial: bool,
    pub(super) kind: Option<InputKind>,
    pub(super) picture: PictureSettings,
}

impl ProblemBuilder {
    /// A builder that knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds what `source` holds: facts, a mask, a grid of clues, a [written puzzle](crate::Puzzle::write_all), a graph in any [format](InputKind), a PNG or a JPEG.
    ///
    /// Only one input may state the board. The others add to it.
    pub fn read(&mut self, source: &Source) -> Result<&mut Self, Error> {
        let said = &mut self.said;
        let number = said.draft.sources.names.len() as u32;
        said.draft.sources.names.push(source.name.clone());
        if let Some(file) = &source.picture {
            said.claim_board(number)?;
            #[cfg(feature = "draw")]
            return super::picture::read(said, &source.name, file, self.picture).map(|()| self);
            #[cfg(not(feature = "draw"))]
            return Err(Error::input(format!(
                "{} is a picture, and reading one needs the feature `draw`",
                source.name
            )));
        }
        source.check_is_text()?;
        source.check_has_no_colour_codes()?;
        let is_stated = self.kind.is_some() || self.hole_character.is_some();
        let named = |error| misfits::recognise(source).filter(|_| !is_stated).unwrap_or(error);
        self.read_text(source, number).map_err(named).map(|()| self)
    }

    fn read_text(&mut self, source: &Source, number: u32) -> Result<(), Error> {
        match Record::all_in(source).transpose()?.as_deref() {
            Some([one]) => return record::read(&mut self.said, &mut self.postponed, source, one),
            Some(all) => {
                return Err(source.error(0, format!("this holds {} puzzles", all.len())).help("give one at a time"));
            }
            None => {}
        }
        let (said, hole) = (&mut self.said, self.hole_character);
        // Numbers are clues if a size or a piece has been stated, as a graph takes neither.
        let may_be_numbers = said.may_be_graph();
        let stated = self.kind.take();
        let found = || {
            source
                .json_start()
                .map(|_| InputKind::Json)
                .or_else(|| InputKind::of_graph(source, may_be_numbers).filter(|_| hole.is_none()))
        };
        let kind = stated.or_else(found);
        if !matches!(kind, None | Some(InputKind::Facts | InputKind::Mask | InputKind::Clues)) {
            check_title(source).and_then(|()| said.claim_board(number))?;
        }
        let unlike = |what: &str| source.error(0, format!("this is not {what}"));
        match kind {
            Some(InputKind::Json) => {
                json::read(said, source, source.json_start().ok_or_else(|| unlike("a JSON object"))?)
            }
            Some(InputKind::Hcp) => hcp::read(said, source),
            Some(InputKind::Dimacs) => dimacs::read(said, source),
            Some(InputKind::Dot) => dot::read(said, source),
            Some(InputKind::Graph6) => graph6::read(said, source),
            Some(InputKind::Matrix) => matrix::read(said, source),
            Some(InputKind::Edges)
                if stated.is_none()
                    && let Some(error) = misfits::recognise_among_edges(source) =>
            {
                Err(error)
            }
            Some(InputKind::Edges | InputKind::Arcs) => {
                edge_list::read(said, source, stated.map(|kind| kind == InputKind::Arcs))
            }
            None | Some(InputKind::Clues)
                if let Some((grid, facts)) = Grid::find(source, number, hole, stated.is_some()) =>
            {
                facts::read(said, &mut self.postponed, &facts, self.facts_only)?;
                (said.draft.sources.has_grid, said.is_open_by_default) = (true, true);
                self.postponed.grids.push(grid);
                Ok(())
            }
            None | Some(InputKind::Mask) if let Some(mask) = Mask::find(source, hole)? => {
                said.claim_board(number).and_then(|()| mask.read(said))
            }
            Some(InputKind::Clues) => Err(unlike("a grid of clues")),
            Some(InputKind::Mask) => Err(unlike("a mask")),
            None | Some(InputKind::Facts) => facts::read(said, &mut self.postponed, source, self.facts_only),
        }
    }

    /// A builder for each puzzle of a [written](crate::Puzzle::write_all) set, with all that this one knows. Any other source
    /// gives one.
    pub fn read_each(&self, source: &Source) -> Result<Vec<Self>, Error> {
        let Some(records) = Record::all_in(source).transpose()? else {
            return Ok(vec![self.clone().read(source)?.clone()]);
        };
        let with_one = |one: &Record| {
            let mut builder = self.clone();
            builder.said.draft.sources.names.push(source.name.clone());
            record::read(&mut builder.said, &mut builder.postponed, source, one).map(|()| builder)
        };
        records.iter().map(with_one).collect()
    }

    /// As [`Self::read`], for what is typed into a box. That may also be a bare size, or nothing.
    pub fn read_typed(&mut self, source: &Source) -> Result<&mut Self, Error> {
        match source.text()?.trim() {
            "" => Ok(self),
            size if Size::is_spelt_by(size) => self.sized(size.parse()?),
            _ => self.read(source),
        }
    }

    /// Whether a text that might be a tour is plainly a problem: a board, a graph, facts without moves, or a grid with gaps
    /// between its numbers. A grid that counts from 1 without a gap is a tour, finished or not.
    pub fn takes_for_problem(mut self, source: &Source) -> bool {
        let Ok(problem) = self.read_typed(source).and_then(Self::build) else {
            let words = || source.text.split(|sign: char| !sign.is_alphanumeric() && sign != '(');
            let predicates = || words().filter_map(|word| Some(word.split_once('(')?.0));
            return predicates().all(|name| name != "move")
                && predicates().any(|name| Predicate::named(name).is_some());
        };
        let is_list = problem.rows().min(problem.columns()) == 1;
        let last = problem.clues().map(|clue| clue.1 as usize).max();
        // A list of squares or of moves is also a list of edges. As a graph, it has no vertex with three.
        if problem.is_graph() && InputKind::of_graph(source, true) == Some(InputKind::Edges) {
            let is_branched = problem.squares().into_iter().any(|square| problem.extra.neighbours(square).count() > 2);
            return is_branched
                && problem
                    .vertex_names()
                    .iter()
                    .any(|name| name.parse::<SquareName>().is_err() && name.parse::<i64>().is_err());
        }
        last.is_none_or(|last| !is_list && problem.clues().len() + FEWEST_GAPS <= last)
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

    /// The first input that is read from now on is of this kind, whatever it looks like. Later ones may be facts that add to it.
    pub fn read_as(&mut self, kind: InputKind) -> &mut Self {
        self.kind = Some(kind);
        self
    }

    /// This character marks a hole in the masks and grids that are read from now on, and in a tour's grid.
    pub fn hole_char(&mut self, character: char) -> &mut Self {
        self.hole_character = Some(character);
        self
    }

    /// A picture that is read from now on is a board of so many columns, whose squares are its dark cells. What is
    /// transparent counts as white. It is an error if none is read.
    pub fn across(&mut self, columns: u32) -> Result<&mut Self, Error> {
        if columns == 0 {
            return Err(Error::input("a picture cannot be 0 squares across")
                .help(Setting::Across(None).to("give a number from 1")));
        }
        self.picture.across = Some(columns);
        Ok(self)
    }

    /// The grey below which a cell of such a picture is dark: a level up to 255, or a share such as `80%` or `0.8`.
    /// Otherwise it is halfway between the picture's two main tones.
    pub fn threshold(&mut self, grey: &str) -> Result<&mut Self, Error> {
        self.picture.set_threshold(grey).map(|()| self)
    }

    /// The light cells of such a picture are the squares.
    pub fn invert(&mut self) -> &mut Self {
        self.picture.invert = true;
        self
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

    /// Sets the shape of the cells. A second, different one is an error.
    pub fn cells(&mut self, cells: Cells) -> Result<&mut Self, Error> {
        CellShape.state(&mut self.said.draft, cells.name().into(), Origin::default()).map(|()| self)
    }

    /// Sets the kind of puzzle, and so the piece. The tour is then open unless [`Self::closed`], and the numbers in the grid
    /// of a Zip are waypoints. A second, different kind is an error.
    ///
    /// ```
    /// use knighttour::{ProblemBuilder, PuzzleKind, Source, Square};
    ///
    /// let zip = ProblemBuilder::new().kind(PuzzleKind::Zip)?.read(&Source::new("zip", "1 . .\n. . .\n. . 2"))?.build()?;
    /// assert_eq!((zip.waypoints().len(), zip.end()), (2, Some(Square::new(3, 3))));
    /// # Ok::<(), knighttour::Error>(())
    /// ```
    pub fn kind(&mut self, kind: PuzzleKind) -> Result<&mut Self, Error> {
        Kind.state(&mut self.said.draft, kind.name().into(), Origin::default()).map(|()| self)
    }

    /// The tour's moves, direction aside, are unchanged by this turn or reflection. A second, different one is an error.
    pub fn symmetry(&mut self, symmetry: Symmetry) -> Result<&mut Self, Error> {
        set_once(&mut self.said.draft.symmetry, symmetry, "symmetry").map(|()| self)
    }

    /// Cuts the rows into so many equal layers that lie on one another. A leap then goes along any two of the three axes.
    pub fn layers(&mut self, layers: u32) -> Result<&mut Self, Error> {
        self.said.set_layers(layers).map(|()| self)
    }

    /// The tour may also make this move, in this direction.
    pub fn extra_move(&mut self, from: impl Into<SquareName>, to: impl Into<SquareName>) -> &mut Self {
        self.add(&ExtraMoves, Pending::Path(vec![from.into(), to.into()]))
    }

    /// The tour need not return.
    pub fn open(&mut self) -> &mut Self {
        self.said.draft.open = true;
        self
    }

    /// The tour must return, even that of a grid of clues. It is then an error to make it open.
    pub fn closed(&mut self) -> &mut Self {
        self.said.draft.sources.says_closed = true;
        self
    }

    /// The tour is open unless [`Self::closed`] or the fact `closed` says otherwise, as it is for a grid of clues.
    pub fn open_unless_closed(&mut self) -> &mut Self {
        self.said.is_open_by_default = true;
        self
    }

    /// The tour visits this square at this step, counting from 1.
    pub fn clue(&mut self, square: impl Into<SquareName>, step: u32) -> &mut Self {
        self.add(&Clues, Pending::Square(square.into(), step))
    }

    /// As [`Self::clue`], from text such as `"e2=5"` or `"7,5=5"`.
    pub fn clue_text(&mut self, text: &str) -> Result<&mut Self, Error> {
        let (square, step) = pending::numbered(text)?;
        Ok(self.clue(square.parse::<SquareName>()?, step))
    }

    /// Takes a square off the board.
    pub fn hole(&mut self, square: impl Into<SquareName>) -> &mut Self {
        self.add(&Holes, Pending::Square(square.into(), 0))
    }

    /// The tour begins here.
    pub fn start(&mut self, square: impl Into<SquareName>) -> &mut Self {
        self.add(&End::First, Pending::Square(square.into(), 0))
    }

    /// The tour ends here, and so is open.
    pub fn end(&mut self, square: impl Into<SquareName>) -> &mut Self {
        self.add(&End::Last, Pending::Square(square.into(), 0))
    }

    /// The tour makes each move of this path, in this direction.
    pub fn given_path(&mut self, path: impl IntoIterator<Item = impl Into<SquareName>>) -> &mut Self {
        self.add(&GivenMoves, Pending::Path(path.into_iter().map(Into::into).collect()))
    }

    /// As [`Self::given_path`], from text such as `"e2 g1 h3"`, `"1. Ne2 2. Ng1"` or `"7,5 8,7"`.
    pub fn given_text(&mut self, text: &str) -> Result<&mut Self, Error> {
        Ok(self.given_path(pending::with_a_move(SquareName::path(text)?, text)?))
    }

    /// The tour makes this move in one direction or the other.
    pub fn given_edge(&mut self, one: impl Into<SquareName>, other: impl Into<SquareName>) -> &mut Self {
        self.add(&GivenEdges, Pending::Path(vec![one.into(), other.into()]))
    }

    /// The tour does not make this move, in this direction.
    pub fn forbid(&mut self, from: impl Into<SquareName>, to: impl Into<SquareName>) -> &mut Self {
        self.add(&ForbiddenMoves, Pending::Path(vec![from.into(), to.into()]))
    }

    /// The tour visits these squares in this order, after any earlier waypoints, with any other squares between.
    pub fn through(&mut self, squares: impl IntoIterator<Item = impl Into<SquareName>>) -> &mut Self {
        squares.into_iter().fold(self, |own, square| own.add(&Waypoints, Pending::Square(square.into(), Terms::NEXT)))
    }

    /// No two moves of the tour cross.
    pub fn uncrossed(&mut self) -> &mut Self {
        self.said.draft.uncrossed = true;
        self
    }

    /// The steps of the tour have one sum in every row, and one in every column.
    pub fn semi_magic(&mut self) -> &mut Self {
        self.said.draft.magic.get_or_insert(Magic::Semi);
        self
    }

    /// They have that sum along both diagonals too.
    pub fn magic(&mut self) -> &mut Self {
        self.said.draft.magic = Some(Magic::Full);
        self
    }

    /// A tour that is [verified](crate::verify_text) against this may leave squares out, as the shortest and the longest do.
    pub fn partial(&mut self) -> &mut Self {
        self.is_partial = true;
        self
    }

    /// After [`Self::build`], what was stated but cannot change the answer, such as a move from a square to itself.
    pub fn warnings(&self) -> &[String] {
        &self.said.warnings
    }

    /// The problem. The builder is left empty but for its warnings.
    pub fn build(&mut self) -> Result<Problem, Error> {
        if self.said.draft.sources.scan.is_none() {
            self.picture.check_are_unset()?;
        }
        self.postponed.finish(&mut self.said)?;
        let board = self.said.board.ok_or_else(|| {
            let sources = &self.said.draft.sources.names;
            let inputs = if sources.is_empty() { String::new() } else { format!(" in {}", sources.join(", ")) };
            Error::input(format!("no size{inputs}"))
                .help("add a fact such as size(8).")
                .or(Setting::Size.to("give the size of the board"))
        })?;
        pending::state_all(&std::mem::take(&mut self.pending), board, &mut self.said.draft)?;
        let problem = self.said.settle(board)?;
        *self = Self { said: std::mem::take(&mut self.said), ..Self::default() };
        Ok(problem)
    }

    /// Whether it would add nothing to a graph.
    pub(crate) fn is_blank(&self) -> bool {
        let edge = |mut builder: Self| builder.read_as(InputKind::Graph6).read(&Source::new("", "A_"))?.build();
        edge(self.clone()).is_ok_and(|own| edge(Self::new()).is_ok_and(|bare| own == bare))
    }

    /// Whether any text has been read or any size set.
    pub(crate) fn has_input(&self) -> bool {
        self.said.board.is_some() || !self.said.draft.sources.names.is_empty()
    }

    /// At least as many as the holes that wait for the size.
    pub(crate) fn named_count(&self) -> u64 {
        let count =
            |said: &Pending| if let Pending::Term(super::Term::Numbers(numbers)) = said { numbers.len() } else { 1 };
        self.pending.iter().map(|(_, said)| count(said) as u64).sum()
    }

    fn add(&mut self, constraint: &'static dyn Constraint, said: Pending) -> &mut Self {
        self.pending.push((constraint, said));
        self
    }
}

/// One line above a graph may be a title. A fact there would be lost.
fn check_title(source: &Source) -> Result<(), Error> {
    let mut lines = source.text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with(['%', '#']));
    match lines
        .find(|line| !dimacs::is_comment(line) || Predicate::begins(line))
        .filter(|line| Predicate::begins(line) && line.contains(['(', '.']))
    {
        Some(fact) => Err(source
            .error(source.offset_of(fact), "a fact cannot stand in the file of a graph")
            .help("give the facts as another input")),
        None => Ok(()),
    }
}

impl From<Problem> for ProblemBuilder {
    fn from(problem: Problem) -> Self {
        // What is only the default may still be set.
        let is_knight = problem.leapers().eq([Leaper::KNIGHT]);
        let said = Statements {
            board: Some(problem.board),
            piece: Piece { leapers: problem.leapers().filter(|_| !is_knight).collect(), is_whole: false },
            surface: Some(problem.surface()).filter(|&surface| surface != Surface::Plane),
            layers: Some(problem.layers()).filter(|&layers| layers > 1),

            draft: problem,
            ..Statements::default()
        };
        Self { said, ..Self::default() }
    }
}
