//! Few cycles and paths that share no square, and together cover nearly all of a board.

use super::longest::Longest;
use super::move_graph::{MoveGraph, Node};
use super::path_cover::PathCover;
use super::regions::regions;
use crate::model::{Problem, Square, Tour};
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::threads::Threads;

/// So much of each part is covered, in percent, if it can be. Each of the last few squares would cost a stroke.
const COVERED: usize = 96;
/// Cycles are looked for in what the earlier ones leave, so many times, and in blocks of so many squares.
const PASSES: usize = 3;
const SMALLEST_BLOCK: usize = 12;
/// The work of annealing for each square of a part, and on the whole board.
const WORK_PER_SQUARE: u64 = 60_000;
const MOST_WORK: u64 = 300_000_000;
/// A cool run keeps what the cycles have achieved, which suits thick shapes. A hot one suits thin lines.
const TEMPERATURES: [f32; 2] = [0.05, 0.4];

/// Each of the parts gets at least one. `problem` is closed, and has no rules about its moves.
pub(crate) fn strokes(
    problem: &Problem,
    parts: Vec<Vec<Square>>,
    seed: u64,
    control: &Control,
) -> Result<Vec<Tour>, Stopped> {
    let (mut random, squares) = (Random::new(seed), problem.square_count());
    let work_per_square = WORK_PER_SQUARE.min(MOST_WORK / squares.max(1)).max(200);
    // The squares that no move reaches use up the allowance of the others.
    let reached: usize = parts.iter().map(Vec::len).sum();
    let wanted =
        |part: usize| (part as u64 * squares * COVERED as u64).div_ceil(100 * reached as u64).min(part as u64) as usize;
    let mut inner = control.silent();
    if parts.len() > 1 {
        inner.threads = Threads(1);
    }
    control.report("strokes", parts.len(), "parts");
    let tasks: Vec<_> = parts.into_iter().map(|part| (part, random.fork())).collect();
    let found = control.threads.map(tasks, |(part, mut random)| {
        let (wanted, work) = (wanted(part.len()), work_per_square * part.len() as u64);
        let Some(graph) = MoveGraph::new(problem, part, true, &inner)? else { return Ok(Vec::new()) };
        Part { problem, graph, wanted, control: &inner }.strokes(work, &mut random)
    });
    Ok(found.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
}

struct Part<'a> {
    problem: &'a Problem,
    graph: MoveGraph,
    /// The number of squares to cover.
    wanted: usize,
    control: &'a Control,
}

impl Part<'_> {
    fn strokes(&self, work: u64, random: &mut Random) -> Result<Vec<Tour>, Stopped> {
        let first = PathCover::new(&self.graph, self.cycles(random)?);
        let merit = |strokes: &Vec<Tour>| {
            let covered: usize = strokes.iter().map(|stroke| stroke.indices.len()).sum();
            (self.wanted.saturating_sub(covered), strokes.len())
        };
        let mut best = self.longest_of(first.clone());
        for temperature in TEMPERATURES {
            if merit(&best) > (0, 1) {
                let mut cover = first.clone();
                cover.anneal(temperature, work, random, self.control)?;
                best = std::cmp::min_by_key(best, self.longest_of(cover), merit);
            }
        }
        Ok(best)
    }

    fn cycles(&self, random: &mut Random) -> Result<Vec<Vec<Node>>, Stopped> {
        let (squares, mut cycles) = (&self.graph.squares, Vec::new());
        let node = |square: Square| squares.partition_point(|&each| each < square);
        let mut is_free = vec![true; squares.len()];
        for _ in 0..PASSES {
            let free: Vec<Square> = squares.iter().copied().filter(|&square| is_free[node(square)]).collect();
            let Some(graph) = MoveGraph::new(self.problem, free, true, self.control)? else { break };
            for block in regions(&graph, self.control)?.into_iter().filter(|block| block.len() >= SMALLEST_BLOCK) {
                // Blocks share their cut vertices.
                let block =
                    block.into_iter().map(|each| graph.squares[each as usize]).filter(|&each| is_free[node(each)]);
                if let Some(cycle) = Longest::quick(self.problem, block.collect(), random.word(), self.control)? {
                    cycle.squares().for_each(|square| is_free[node(square)] = false);
                    cycles.push(cycle.squares().map(|square| node(square) as Node).collect());
                }
            }
        }
        Ok(cycles)
    }

    /// As few of the paths as have the squares that are wanted.
    fn longest_of(&self, mut cover: PathCover<'_>) -> Vec<Tour> {
        let mut lone: Vec<Node> = cover.paths.iter().filter(|path| path.len() == 1).map(|path| path[0]).collect();
        let mut covered = self.graph.node_count() - lone.len();
        // It bounds the time, as each may move a whole path.
        lone.truncate((MOST_WORK / self.graph.node_count() as u64) as usize);
        for node in lone {
            covered += usize::from(covered < self.wanted && cover.take_in(node));
        }
        let (mut paths, mut covered) = (cover.paths.iter().filter(|path| path.len() > 1).collect::<Vec<_>>(), 0);
        paths.sort_by_key(|path| std::cmp::Reverse(path.len()));
        let is_due = |path: &&Vec<Node>| {
            covered += path.len();
            // A longer stroke is a feature of the picture, however large the rest is.
            covered - path.len() < self.wanted || path.len() >= SMALLEST_BLOCK
        };
        let index = |&node: &Node| self.problem.board.index(self.graph.squares[node as usize]) as u32;
        let stroke = |path: &Vec<Node>| Tour {
            closed: cover.closes(path),
            ..self.problem.tour(path.iter().map(index).collect())
        };
        paths.into_iter().filter(is_due).map(stroke).collect()
    }
}
