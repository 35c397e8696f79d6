//! Instances with a planted tour.
//!
//! A cover of the full board is changed by random exchanges until nothing of its tiling is left,
//! then joined into a tour. Holes are made by three local changes that keep it a tour: cutting out
//! two squares, putting two back, and rerouting past one square through a hole. Run at random,
//! these spread the holes evenly. The given moves are a uniform sample of the final tour.

use crate::error::Error;
use crate::graph::{Graph, Instance, NO_NODE, Node, Strides};
use crate::model::{Board, Leaper, Move, Problem, Square, Tour};
use crate::options::{Control, Options, Stopped};
use crate::random::Random;
use crate::solve::cover::cycle_cover::Cover;
use crate::solve::halt::Halt;
use crate::solve::portfolio::schedule::alternate;

/// Attempted exchanges for each square. A test checks that no trace of the tiling is left.
const EXCHANGES_PER_SQUARE: usize = 120;
/// Attempted changes for each square, once the number of holes is right.
const CARVINGS_PER_SQUARE: usize = 60;
/// How many times as long as that to try for the right number of holes.
const CARVING_PATIENCE: usize = 50;
/// A small tour may allow no change at all, so small boards get several attempts.
const SQUARES_IN_ALL_ATTEMPTS: usize = 2000;

/// Makes a problem that has a closed knight's tour. The seed of `options` decides which.
///
/// `holes_percent` of the squares become holes, to the nearest number that leaves an even number
/// of squares, and `given_percent` of the planted tour's moves are given.
pub fn generate(
    rows: u32,
    columns: u32,
    given_percent: f64,
    holes_percent: f64,
    options: &Options,
) -> Result<Problem, Error> {
    let board = Board::new(rows.into(), columns.into())?;
    let area = board.held_area()?;
    for (share, what) in [(given_percent, "given moves"), (holes_percent, "holes")] {
        if !(0.0..=100.0).contains(&share) {
            return Err(Error::input(format!("the share of {what} is {share}, but must be from 0 to 100 percent")));
        }
    }
    let squares = 2 * (area as f64 * (100.0 - holes_percent) / 200.0).round() as usize;
    let squares = squares.min(area & !1);
    if squares < 4 || rows.min(columns) < 3 {
        return Err(Error::input(format!("no closed tour fits on {board} with {holes_percent}% holes"))
            .help("a closed tour needs 4 squares, and a board at least 3 wide"));
    }
    let (control, mut random) = (options.start(), Random::new(options.seed.unwrap_or(0)));
    let mut attempts_left = (SQUARES_IN_ALL_ATTEMPTS / area).max(1);
    let carver = loop {
        let mut carver = Carver::new(&first_tour(board, holes_percent == 0.0, &mut random, &control)?);
        if carver.carve(squares, &mut random, &control)? {
            break carver;
        }
        attempts_left -= 1;
        if attempts_left > 0 {
            continue;
        }
        return Err(Error::input(format!(
            "found no closed tour of {squares} squares on {board}; the last try had {}",
            carver.length
        ))
        .help("ask for another share of holes, or another size"));
    };
    let (mut problem, mut moves) = (Problem::plain(board), carver.moves());
    problem.holes = board.squares().filter(|&square| carver.is_hole(board.index(square) as Node)).collect();
    let planted = Problem::plain(board).tour(moves.iter().map(|step| board.index(step.from) as u32).collect());
    random.shuffle(&mut moves);
    moves.truncate((squares as f64 * given_percent / 100.0).round() as usize);
    moves.sort_unstable();
    problem.given = moves.into_iter().map(Into::into).collect();
    crate::verify::certify(&problem, &planted)?;
    Ok(problem)
}

/// A well-mixed tour of the whole board, less a corner if its area is odd. A board that has none
/// starts from the ring round 3x3, unless it must be `whole`.
fn first_tour(board: Board, whole: bool, random: &mut Random, control: &Control) -> Result<Tour, Error> {
    let mut problem = Problem::plain(board);
    problem.holes.extend((board.area() % 2 == 1 && !whole).then_some(Square::new(1, 1)));
    match mixed_tour(&problem, random, control) {
        Ok(tour) => Ok(tour),
        Err(Halt::Stopped) => Err(Stopped.into()),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::Refuted(reason)) if whole => {
            Err(Error::input(format!("{board} has no closed tour: {reason}"))
                .help("ask for some holes, or another size"))
        }
        Err(Halt::Refuted(_)) => {
            let ring = [(1, 1), (2, 3), (3, 1), (1, 2), (3, 3), (2, 1), (1, 3), (3, 2)];
            Tour::new(board.rows, board.columns, true, ring.map(|(row, column)| Square::new(row, column)))
        }
    }
}

fn mixed_tour(problem: &Problem, random: &mut Random, control: &Control) -> Result<Tour, Halt> {
    let instance = Instance::compile(problem, control)??;
    let graph = Graph::<Strides>::propagated(&instance, control)??;
    let (graph, mut cover) = crate::solve::pipeline::tighten(graph, None, random, &control.silent())?;
    for sweep in 0..EXCHANGES_PER_SQUARE {
        control.report("mix", EXCHANGES_PER_SQUARE - sweep, "sweeps to go");
        for node in graph.unfinished() {
            control.check_at(node as usize)?;
            randomise(&graph, &mut cover, node, random.bits());
        }
    }
    alternate(&graph, Some(&instance), cover, crate::solve::portfolio::finders::patience(&graph), random, control)
}

/// Proposes one exchange of four nodes. Its reverse is proposed as often, so no cover is favoured.
#[inline]
fn randomise(graph: &Graph<Strides>, cover: &mut Cover, node: Node, random: u32) {
    let Some(other) = graph.leap_neighbour(node, random & 7).filter(|&other| !cover.joins(node, other)) else { return };
    let Some(&ours) = cover.chosen(graph, node).get(random as usize >> 3 & 1) else { return };
    for &theirs in cover.chosen(graph, other) {
        if graph.adjacent(ours, theirs) && !cover.joins(ours, theirs) {
            return cover.exchange(&[node, ours, theirs, other]);
        }
    }
}

/// A closed tour as a linked list of indices, among holes.
struct Carver {
    board: Board,
    next: Vec<Node>,
    length: usize,
}

impl Carver {
    fn new(tour: &Tour) -> Self {
        let mut next = vec![NO_NODE; tour.board.area() as usize];
        for step in tour.moves() {
            next[tour.board.index(step.from)] = tour.board.index(step.to) as Node;
        }
        Self { board: tour.board, next, length: tour.indices.len() }
    }

    fn is_hole(&self, index: Node) -> bool {
        self.next[index as usize] == NO_NODE
    }

    fn moves(&self) -> Vec<Move> {
        let first = self.next.iter().copied().find(|&index| index != NO_NODE);
        let indices = std::iter::successors(first, |&index| Some(self.next[index as usize]));
        let square = |index: Node| self.board.square(index as usize);
        indices.take(self.length).map(|index| Move::new(square(index), square(self.next[index as usize]))).collect()
    }

    /// Changes the tour until it has `wanted` squares, and on for long enough to forget how.
    fn carve(&mut self, wanted: usize, random: &mut Random, control: &Control) -> Result<bool, Stopped> {
        let area = self.next.len();
        if self.length == area && wanted == area {
            return Ok(true);
        }
        let settling = CARVINGS_PER_SQUARE * area.max(200);
        let mut turns_at_length = 0;
        for turn in 0..CARVING_PATIENCE.saturating_mul(settling) {
            control.check_at(turn)?;
            if turn % area.max(1 << 16) == 0 {
                control.report("holes", area - self.length, "holes");
            }
            // The length may dip by one pair, so that pairs can move from place to place.
            turns_at_length += usize::from(self.length == wanted || self.length + 2 == wanted);
            if turns_at_length >= settling && self.length == wanted {
                return Ok(true);
            }
            self.change(random.below(area as u32), wanted, random.bits());
        }
        Ok(false)
    }

    /// Tries one change to the tour after the square at `first`.
    fn change(&mut self, first: Node, wanted: usize, random: u32) {
        if self.is_hole(first) {
            return;
        }
        let second = self.next[first as usize];
        let third = self.next[second as usize];
        let fourth = self.next[third as usize];
        let Some(hole) = self.hole_beside(first, random) else {
            if self.length >= wanted.max(6) && self.adjacent(first, fourth) {
                self.relink(&[first, fourth], &[second, third]);
            }
            return;
        };
        if self.adjacent(hole, third) {
            self.relink(&[first, hole, third], &[second]);
        } else if let Some(next_hole) = self.hole_beside(hole, random >> 3) {
            if self.length < wanted && self.adjacent(next_hole, second) {
                self.relink(&[first, hole, next_hole, second], &[]);
            } else if self.adjacent(next_hole, fourth) {
                self.relink(&[first, hole, next_hole, fourth], &[second, third]);
            }
        }
    }

    fn relink(&mut self, path: &[Node], dropped: &[Node]) {
        for pair in path.windows(2) {
            self.next[pair[0] as usize] = pair[1];
        }
        for &index in dropped {
            self.next[index as usize] = NO_NODE;
        }
        self.length = self.length + path.len() - 2 - dropped.len();
    }

    fn hole_beside(&self, index: Node, random: u32) -> Option<Node> {
        let square = self.board.square(index as usize).shifted(Leaper::KNIGHT.leaps()[random as usize & 7]);
        self.board.contains(square).then(|| self.board.index(square) as Node).filter(|&index| self.is_hole(index))
    }

    fn adjacent(&self, one: Node, other: Node) -> bool {
        Leaper::KNIGHT.allows(Move::new(self.board.square(one as usize), self.board.square(other as usize)))
    }
}
