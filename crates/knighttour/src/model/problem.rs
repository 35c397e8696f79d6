//! A board, a piece, and what its tour must and must not do.

use super::{
    Board, Cells, Clue, Fact, Geometry, Given, Grid, Leaper, ListedMoves, Magic, Move, Names, Origin, PuzzleKind, Size,
    Sources, Spelling, Square, Surface, Symmetry, Tour, Vertices,
};
use crate::error::Error;
use std::sync::Arc;

/// The most leaps from all squares together, of a board that is held in memory.
const MAX_LEAPS_IN_ALL: u64 = 1_000_000_000;

/// A question to be answered: is there a tour of this board that makes these moves?
///
/// Make one with [`Problem::new`], [`Problem::parse`] or a [`ProblemBuilder`](crate::ProblemBuilder).
/// It displays as the facts that [`Problem::parse`] reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub(crate) board: Board,
    pub(crate) geometry: Geometry,
    pub(crate) extra: ListedMoves,
    /// On the board, sorted and distinct.
    pub(crate) holes: Vec<Square>,
    /// In the order they were stated; they may repeat, and may be impossible.
    pub(crate) given: Vec<Given>,
    /// Legal moves on the board, sorted and distinct.
    pub(crate) forbidden: Vec<Move>,
    /// Each is to be made in either direction. The smaller square is first; they are sorted and distinct, and may be impossible.
    pub(crate) given_edges: Vec<Move>,
    pub(crate) open: bool,
    pub(crate) start: Option<Square>,
    pub(crate) end: Option<Square>,
    /// In order of step and square, and distinct; they may be impossible.
    pub(crate) clues: Vec<Clue>,
    pub(crate) symmetry: Option<Symmetry>,
    /// Distinct squares, in the order of their distinct numbers; they may be holes or off the board.
    pub(crate) waypoints: Vec<(Square, u32)>,
    pub(crate) uncrossed: bool,
    pub(crate) magic: Option<Magic>,
    /// It is never the knight's. All that it implies is stated by the other fields too.
    pub(crate) kind: Option<PuzzleKind>,
    pub(crate) sources: Sources,
    pub(crate) spelling: Spelling,
}

impl Problem {
    /// A closed knight's tour of a plain board. Each side is from 1 to 10^9.
    pub fn new(rows: u32, columns: u32) -> Result<Self, Error> {
        Board::new(rows.into(), columns.into()).map(Self::plain)
    }

    pub(crate) fn plain(board: Board) -> Self {
        Self {
            board,
            geometry: Geometry::Grid(Grid::default()),
            extra: ListedMoves::default(),
            holes: Vec::new(),
            given: Vec::new(),
            forbidden: Vec::new(),
            given_edges: Vec::new(),
            open: false,
            start: None,
            end: None,
            clues: Vec::new(),
            symmetry: None,
            waypoints: Vec::new(),
            uncrossed: false,
            magic: None,
            kind: None,
            sources: Sources::default(),
            spelling: Spelling::default(),
        }
    }

    /// The number of rows, in all layers together.
    pub fn rows(&self) -> u32 {
        self.board.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.board.columns
    }

    /// The piece; or, if it has several leaps, the first of [`Self::leapers`].
    pub fn leaper(&self) -> Leaper {
        self.grid().map_or(Leaper::KNIGHT, |grid| grid.leapers[0])
    }

    /// The leaps of the piece, in order of their lengths.
    pub fn leapers(&self) -> impl ExactSizeIterator<Item = Leaper> + '_ {
        self.grid().map_or(&[Leaper::KNIGHT][..], |grid| &grid.leapers).iter().copied()
    }

    /// How the edges of the board are joined.
    pub fn surface(&self) -> Surface {
        self.grid().map_or(Surface::Plane, |grid| grid.surface)
    }

    /// The number of equal layers that the rows are cut into. It is 1 but for a box.
    pub fn layers(&self) -> u32 {
        self.grid().map_or(1, |grid| grid.layers)
    }

    /// The shape of the board's cells.
    pub fn cells(&self) -> Cells {
        self.grid().map_or(Cells::Square, |grid| grid.cells)
    }

    /// The kind of puzzle, if it is said to be a Hidato, a Numbrix or a Zip.
    pub fn kind(&self) -> Option<PuzzleKind> {
        self.kind
    }

    pub(crate) fn is_zip(&self) -> bool {
        self.kind == Some(PuzzleKind::Zip)
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.cells() == Cells::Hex
    }

    /// The moves that may be made although they are no leaps. A graph has one each way along each edge.
    pub fn extra_moves(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        self.extra.moves.iter().copied()
    }

    /// The squares that are not on the board, row by row.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.holes.iter().copied()
    }

    /// The moves that the tour must make, in the order they were stated.
    pub fn given_moves(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        self.given.iter().map(|given| given.step)
    }

    /// The moves that the tour must make in one direction or the other.
    pub fn given_edges(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        self.given_edges.iter().copied()
    }

    /// The moves that the tour must not make.
    pub fn forbidden_moves(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        self.forbidden.iter().copied()
    }

    /// Whether the tour need not return to its start.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Where the tour begins. On a closed tour this only chooses where the listing begins.
    pub fn start(&self) -> Option<Square> {
        self.start
    }

    /// Where the tour ends.
    pub fn end(&self) -> Option<Square> {
        self.end
    }

    /// The squares whose steps are stated, each with its step from 1, in order of the steps.
    pub fn clues(&self) -> impl ExactSizeIterator<Item = (Square, u32)> + '_ {
        self.clues.iter().map(|clue| (clue.square, clue.step))
    }

    /// The turn or reflection that must leave the tour's moves as they are, direction aside.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.symmetry
    }

    /// The squares that the tour must visit in this order, with any others between. On a closed tour the order is cyclic.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator + '_ {
        self.waypoints.iter().map(|waypoint| waypoint.0)
    }

    /// Whether no two moves of the tour may cross.
    pub fn is_uncrossed(&self) -> bool {
        self.uncrossed
    }

    /// Whether the tour's sums must be [semi-magic](crate::Sums::is_semi_magic), as those of a magic tour are too.
    pub fn is_semi_magic(&self) -> bool {
        self.magic.is_some()
    }

    /// Whether the tour's sums must be [magic](crate::Sums::is_magic).
    pub fn is_magic(&self) -> bool {
        self.magic == Some(Magic::Full)
    }

    /// Whether some order of the waypoints would be wrong. A cycle passes any two in either order.
    pub(crate) fn has_ordered_waypoints(&self) -> bool {
        self.waypoints.len() + usize::from(self.open) > 2
    }

    /// Whether the steps matter, so that each way to number a tour is a tour of its own.
    pub(crate) fn is_numbered(&self) -> bool {
        !self.clues.is_empty() || self.magic.is_some()
    }

    /// The same problem without the rules that no move graph can hold: the order of waypoints, crossings and sums.
    pub(crate) fn without_side_constraints(&self) -> Self {
        let waypoints =
            self.waypoints.iter().copied().filter(|waypoint| !self.has_square(waypoint.0)).take(1).collect();
        Self { waypoints, uncrossed: false, magic: None, ..self.clone() }
    }

    pub(crate) fn without_symmetry(&self) -> Self {
        Self { symmetry: None, ..self.clone() }
    }

    /// The same problem with some more holes.
    pub(crate) fn without_squares(&self, squares: &[Square]) -> Self {
        let mut holes = [&self.holes, squares].concat();
        holes.sort_unstable();
        Self { holes, ..self.clone() }
    }

    /// The problem of which a path or a cycle through these squares would be a whole tour. The board must fit in memory.
    pub(crate) fn only_on(&self, visited: impl Iterator<Item = Square>) -> Self {
        let mut is_missed = self.presence();
        visited
            .filter(|&square| self.board.contains(square))
            .for_each(|square| is_missed[self.board.index(square)] = false);
        let missed: Vec<Square> =
            self.board.squares().zip(is_missed).filter(|each| each.1).map(|each| each.0).collect();
        let mut problem = self.without_squares(&missed);
        problem.sources.stated_holes.get_or_insert_with(|| self.holes.as_slice().into());
        problem
    }

    /// The squares to visit, row by row. The board must fit in memory.
    pub(crate) fn squares(&self) -> Vec<Square> {
        self.board.squares().zip(self.presence()).filter(|each| each.1).map(|each| each.0).collect()
    }

    /// The same problem with some of its [`Self::edges`] forbidden in both directions.
    pub(crate) fn without_edges(&self, edges: impl Iterator<Item = Move>) -> Self {
        let moves = edges.flat_map(|edge| [edge, edge.reversed()]).filter(|&step| !self.bars(step));
        let mut forbidden: Vec<Move> = moves.chain(self.forbidden_moves()).collect();
        forbidden.sort_unstable();
        Self { forbidden, ..self.clone() }
    }

    /// Whether every move is a straight line on one rectangle, so that a tour's turns, crossings and symmetries
    /// mean something. A surface, a box, a graph and a board of hexagons are not flat.
    pub fn is_flat(&self) -> bool {
        self.grid().is_some_and(Grid::is_flat)
    }

    /// The rows and columns of a move as it sets out from each end, if it can be made only across a join of the surface.
    /// A move and its reverse get the same leap.
    pub fn leap_across_join(&self, step: Move) -> Option<[[i32; 2]; 2]> {
        self.grid()?.leap_across_join(self.board, step)
    }

    #[inline(always)]
    pub(crate) fn grid(&self) -> Option<&Grid> {
        match &self.geometry {
            Geometry::Grid(grid) => Some(grid),
            Geometry::Graph(_) => None,
        }
    }

    pub(crate) fn vertices(&self) -> Option<&Arc<Vertices>> {
        match &self.geometry {
            Geometry::Graph(vertices) => Some(vertices),
            Geometry::Grid(_) => None,
        }
    }

    pub(crate) fn names(&self) -> Names {
        Names(self.vertices().cloned())
    }

    /// Wraps indices as a tour of this problem, unchecked.
    pub(crate) fn tour(&self, indices: Vec<u32>) -> Tour {
        Tour { board: self.board, closed: !self.open, indices, names: self.names() }
    }

    /// The same tour, written with the names of the vertices if this is a graph of its size. Those that jobs give are so already.
    pub fn named(&self, tour: Tour) -> Tour {
        if tour.board == self.board { Tour { names: self.names(), ..tour } } else { tour }
    }

    /// Sets it on a graph, whose arcs are its extra moves.
    pub(crate) fn set_vertices(&mut self, vertices: Vertices) {
        let vertices = Arc::new(vertices);
        (self.board, self.spelling.vertices) = (vertices.board(), Some(Arc::clone(&vertices)));
        self.geometry = Geometry::Graph(vertices);
    }

    /// The piece, if its one leap on a flat rectangle is all that there is to know of the moves.
    #[inline(always)]
    pub(crate) fn lone_leaper(&self) -> Option<Leaper> {
        self.grid()?.lone_leaper().filter(|_| self.extra.is_empty())
    }

    /// The other squares of the board that are a leap away, holes included. A graph has no leaps.
    pub(crate) fn landings(&self, from: Square) -> impl Iterator<Item = Square> + '_ {
        self.grid().into_iter().flat_map(move |grid| grid.landings(self.board, from))
    }

    /// The number of leaps from a square that is far from every edge.
    pub(crate) fn leap_count(&self) -> usize {
        self.grid().map_or(0, |grid| grid.offsets().count())
    }

    /// The rows of one layer.
    pub(crate) fn height(&self) -> u32 {
        self.grid().map_or(1, |grid| grid.height(self.board))
    }

    /// "8x8", "the 8x8 torus", "the 2x3x4 box".
    pub(crate) fn place(&self) -> String {
        match self.grid() {
            None => format!("a graph of {}", self.spelling.count(self.board.area())),
            Some(grid) if grid.layers > 1 => format!("the {} box", self.size()),
            Some(grid) if grid.cells == Cells::Hex => format!("the hexagonal {} board", self.board),
            Some(grid) if grid.surface == Surface::Plane => self.board.to_string(),
            Some(grid) => format!("the {} {}", self.board, grid.surface.noun()),
        }
    }

    /// What follows "is not" in a sentence about a move that cannot be made.
    pub(crate) fn kind_of_move(&self) -> String {
        let Some(grid) = self.grid() else { return "an edge of the graph".into() };
        let place = match grid.surface {
            _ if grid.layers > 1 => " in the box".into(),
            Surface::Plane => String::new(),
            surface => format!(" on the {}", surface.noun()),
        };
        let is_hidato = self.kind == Some(PuzzleKind::Hidato);
        let step = if is_hidato { "a step to a cell that touches".into() } else { grid.step() };
        format!("{step}{place}{}", if self.extra.is_empty() { "" } else { " or an extra move" })
    }

    /// The size as it is typed, for messages.
    pub(crate) fn size(&self) -> Size {
        self.grid().map_or(Size { board: self.board, layers: None }, |grid| grid.size(self.board))
    }

    /// The area, if the board may be held in memory.
    pub(crate) fn held_board(&self) -> Result<usize, Error> {
        self.board.held_area_of(self.size())
    }

    /// The area, if the graph of this problem may be held in memory.
    pub(crate) fn held_area(&self) -> Result<usize, Error> {
        let (area, leaps) = (self.held_board()?, self.leap_count());
        if area as u64 * leaps as u64 > MAX_LEAPS_IN_ALL {
            return Err(Error::limit(format!(
                "{leaps} leaps from each of {area} squares are too many: the limit is 10^9 in all"
            )));
        }
        Ok(area)
    }

    /// Whether it is a graph, whose vertex v is the square (1,v), and no board.
    pub fn is_graph(&self) -> bool {
        self.grid().is_none()
    }

    /// The names of a graph's vertices, in order. A board has none.
    pub fn vertex_names(&self) -> Vec<String> {
        self.vertices().into_iter().flat_map(|vertices| vertices.names()).map(String::from).collect()
    }

    /// A square or a vertex as the messages about this problem name it.
    pub fn name_of(&self, square: Square) -> String {
        self.spelling.square(square)
    }

    /// The graph that this stands for, if it is a knight's board of one row with extra moves; and otherwise itself. Up to
    /// version 0.1, facts had no other way to state a graph, so this is how to read facts that were stored then.
    #[must_use]
    pub fn with_row_as_graph(mut self) -> Self {
        if self.board.rows == 1
            && self.grid() == Some(&Grid::default())
            && !self.extra.is_empty()
            && self.symmetry.is_none()
        {
            self.set_vertices(Vertices::numbered(self.board.columns, 1));
        }
        self
    }

    /// Whether the board has rows and columns to add a tour's numbers along. A box, a graph and hexagons have not.
    pub fn has_sums(&self) -> bool {
        self.grid().is_some_and(|grid| grid.layers == 1 && grid.cells == Cells::Square)
    }

    /// Whether its squares are easy to find by names such as c5: it is a board of at most 26 columns.
    pub fn has_lettered_files(&self) -> bool {
        self.board.columns <= 26 && !self.is_graph()
    }

    /// The same problem, whose messages name squares as in chess if it [has lettered files](Self::has_lettered_files).
    #[must_use]
    pub fn with_chess_names(mut self) -> Self {
        if self.has_lettered_files() {
            self.spelling = Spelling::chess(self.rows());
        }
        self
    }

    /// The same problem, whose messages name squares by their row and column, however they were typed.
    #[must_use]
    pub fn with_pair_names(mut self) -> Self {
        self.spelling.algebraic = Arc::default();
        self
    }

    /// Where the piece may go from a square.
    pub fn moves_from(&self, square: Square) -> Vec<Square> {
        if self.has_square(square) { self.targets(square).collect() } else { Vec::new() }
    }

    #[inline]
    pub(crate) fn is_dark(&self, square: Square) -> bool {
        self.grid().is_some_and(|grid| grid.is_dark(self.board, square))
    }

    /// Whether the tour is open and one of its ends is stated.
    pub(crate) fn has_fixed_end(&self) -> bool {
        self.open && (self.start.is_some() || self.end.is_some())
    }

    /// The start and the end of an open tour. A closed tour's start constrains nothing.
    pub(crate) fn fixed_ends(&self) -> [Option<Square>; 2] {
        if self.open { [self.start, self.end] } else { [None; 2] }
    }

    /// The number of squares to visit.
    pub fn square_count(&self) -> u64 {
        self.board.area() - self.holes.len() as u64
    }

    pub(crate) fn is_hole(&self, square: Square) -> bool {
        self.holes.binary_search(&square).is_ok()
    }

    pub(crate) fn has_square(&self, square: Square) -> bool {
        self.board.contains(square) && !self.is_hole(square)
    }

    pub(crate) fn forbids(&self, step: Move) -> bool {
        self.forbidden.binary_search(&step).is_ok()
    }

    /// Whether two squares that a move joins may not be joined in this direction.
    #[inline]
    pub(crate) fn bars(&self, step: Move) -> bool {
        self.forbids(step) || self.extra.runs_against(step)
    }

    /// Each step that [`Self::bars`] is true of, perhaps more than once.
    pub(crate) fn barred(&self) -> impl Iterator<Item = Move> + '_ {
        self.forbidden.iter().chain(&self.extra.against).copied()
    }

    /// Whether some two squares may be joined in one direction and not in the other.
    pub(crate) fn has_one_way_move(&self) -> bool {
        self.barred().any(|step| !self.bars(step.reversed()))
    }

    /// Whether each index is a square to visit. The board must fit in memory.
    pub(crate) fn presence(&self) -> Vec<bool> {
        let mut present = vec![true; self.board.area() as usize];
        for &hole in &self.holes {
            present[self.board.index(hole)] = false;
        }
        present
    }

    /// Where the piece may go from a square, in the textbook's order and then by extra moves.
    #[inline]
    pub(crate) fn targets(&self, from: Square) -> impl Iterator<Item = Square> + '_ {
        // A lone leaper's targets need no list.
        let (mut untried, leaps, listed) = match self.lone_leaper() {
            Some(leaper) => (leaper.distinct_leaps(), leaper.leaps(), Vec::new()),
            None => (0, [(0, 0); 8], self.landings(from).chain(self.extra.targets(from)).collect()),
        };
        let mut listed = listed.into_iter();
        let squares = std::iter::from_fn(move || {
            while untried != 0 {
                let to = from.shifted(leaps[untried.trailing_zeros() as usize]);
                untried &= untried - 1;
                if self.board.contains(to) {
                    return Some(to);
                }
            }
            listed.next()
        });
        squares.filter(move |&to| !self.is_hole(to) && !self.forbids(Move::new(from, to)))
    }

    /// Each pair of squares that a move joins in at least one direction, the earlier square first.
    pub(crate) fn edges(&self) -> impl Iterator<Item = Move> + '_ {
        let squares = self.board.squares().filter(|&square| !self.is_hole(square));
        let moves = squares.flat_map(|from| self.targets(from).map(move |to| Move::new(from, to)));
        moves.filter_map(|step| match step.from < step.to {
            true => Some(step),
            false => self.bars(step.reversed()).then_some(step.reversed()),
        })
    }

    /// A given move with the place where it was written.
    pub(crate) fn fact(&self, given: Given) -> Fact {
        let Origin { source, line } = given.origin;
        let names = &self.sources.names;
        let file = (line > 0 && names.len() > 1).then(|| names[source as usize].clone());
        Fact { step: given.step, line: (line > 0).then_some(line), file }
    }
}
