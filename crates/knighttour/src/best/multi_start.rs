//! Multi-start annealing, for the fewest or most turns, crossings or angles.
//!
//! Which crystal a cooling ends in is luck, and the best are only a few turns ahead of the rest. So each round has *fresh*
//! runs, which melt the first tour, and others that warm one of the best so far too little to melt it. The runs of a round
//! do not hear of each other, so they may go side by side.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};

use super::bounded_sweep::BoundedSweep;
use super::lagrangian::Dual;
use super::move_graph::{HalfEdgeId, MoveGraph, Node};
use super::objective::{Bends, Objective};
use super::prover::Prover;
use super::run::{Entry, Ground, Run};
use super::two_matching::TwoMatching;
use super::{FIXED_ROUNDS, MOST_DOUBLINGS, local_bounds};
use crate::error::Error;
use crate::model::{Goal, Problem, Square, Tour};
use crate::options::Control;
use crate::random::Random;

/// The steps of the worms in such a round: about a second on two cores. A small board needs fewer.
const ROUND_STEPS: u64 = 16_000_000;
const ROUND_STEPS_PER_SQUARE: u64 = 60_000;
/// A run of so many steps a square mostly finds the best border of its crystal.
const STEPS_PER_SQUARE: u64 = 2000;
/// Beyond this, more runs do more good than longer ones.
const LONGEST_STEPS_PER_SQUARE: u64 = 8000;
/// The runs of a round, and so the most cores that the fixed effort uses.
const MOST_RUNS: u64 = 32;
/// The tours that are kept to be warmed again.
const LEADERS: usize = 4;
/// The squares so far from the edge of a plain board are all that its bounds look at.
const BORDER_DEPTH: i32 = 6;
/// The most squares that the complete search is tried on.
const LARGEST_SWEPT: usize = 1000;

pub(crate) struct MultiStart<'a> {
    pub(super) ground: Ground<'a>,
    first: Entry,
    /// The best of different descent, the very best first.
    leaders: Vec<Entry>,
    rounds: u32,
    random: Random,
}

fn bound(graph: &MoveGraph, goal: Goal, counted: impl Fn(Node) -> bool, control: &Control) -> Result<Dual, Error> {
    Ok(match goal {
        Goal::FewestTurns => Dual::new(graph, None, counted, control),
        Goal::FewestCrossings => Dual::without_multipliers(local_bounds::fewest_crossings(graph, counted)),
        Goal::MostTurns => Dual::without_multipliers(-local_bounds::most_turns(graph)),
        Goal::MostCrossings => Dual::without_multipliers(-local_bounds::most_crossings(graph)),
        _ => Dual::new(graph, Some((&Bends::new(Objective(&[goal]), graph)?, goal.sign() < 0)), counted, control),
    })
}

/// The least that a tour of a plain board can cost, judged by its border alone.
pub(crate) fn bound_by_border(problem: &Problem, goal: Goal, control: &Control) -> Result<i64, Error> {
    let (rows, columns) = (problem.rows() as i32, problem.columns() as i32);
    let depth = |at: Square| at.row.min(at.column).min(rows + 1 - at.row).min(columns + 1 - at.column);
    let squares = problem.board.squares().filter(|&square| depth(square) <= BORDER_DEPTH + 2).collect();
    let graph = MoveGraph::new(problem, squares, false, control)?;
    graph.map_or(Ok(0), |graph| {
        Ok(bound(&graph, goal, |node| depth(graph.squares[node as usize]) <= BORDER_DEPTH, control)?.bound)
    })
}

impl<'a> MultiStart<'a> {
    /// Sets out from a tour of at least three squares.
    pub fn new(
        problem: &'a Problem,
        objective: Objective<'a>,
        tour: &Tour,
        seed: u64,
        control: &Control,
    ) -> Result<Self, Error> {
        let graph = MoveGraph::new(problem, problem.squares(), false, control)?;
        let matching = graph.as_ref().and_then(|graph| TwoMatching::of_tour(graph, tour));
        let (graph, matching) =
            graph.zip(matching).ok_or_else(|| Error::internal("a tour has a move that its problem lacks"))?;
        let (goal, is_alone) = (objective.goal(), objective.0.len() == 1);
        let dual = bound(&graph, goal, |_| true, control)?;
        let bends = (!is_alone || goal.angle().is_some()).then(|| Bends::new(objective, &graph)).transpose()?;
        let is_movable = |&node: &Node| {
            graph.half_edges_from(node).len() > 2
                && matching.at(node).iter().any(|&half| !graph.half_edge(half).is_forced)
        };
        let movable = graph.square_nodes().filter(is_movable).collect();
        let (ground, first) = (
            Ground { problem, objective, bends, graph, dual, movable },
            Entry { cost: objective.cost_of(tour), matching },
        );
        Ok(Self { ground, leaders: vec![first.clone()], first, rounds: 0, random: Random::new(seed) })
    }

    pub(super) fn cost(&self) -> i64 {
        self.leaders[0].cost
    }

    /// No tour costs less by the goal in hand.
    pub fn bound(&self) -> i64 {
        if self.ground.movable.is_empty() {
            self.ground.objective.goal().cost_of(&self.tour())
        } else {
            self.ground.dual.bound
        }
    }

    pub fn tour(&self) -> Tour {
        self.leaders[0].matching.tour(&self.ground.graph, self.ground.problem, 0)
    }

    /// The complete search for the goal in hand, if that is about turns or angles and the board is narrow enough.
    pub fn prover(&self, control: &Control) -> Result<Option<Prover>, Error> {
        let Ground { graph, objective, .. } = &self.ground;
        let goal = objective.goal();
        if goal.counts_crossings() || graph.node_count() > LARGEST_SWEPT {
            return Ok(None);
        }
        let bends = Bends::new(Objective(&[goal]), graph)?;
        let cost = |pair: [HalfEdgeId; 2]| {
            i64::from(bends.costs(graph.half_edge(pair[0]).heading, graph.half_edge(pair[1]).heading)[0])
        };
        Ok(BoundedSweep::new(graph, &cost, control).map(|sweep| Prover::new(sweep, graph)))
    }

    /// The steps of a round with fixed effort.
    pub fn effort(&self) -> u64 {
        (ROUND_STEPS_PER_SQUARE * self.ground.movable.len() as u64).min(ROUND_STEPS)
    }

    /// Shares so many steps among some runs. If `least_runs` asks for more, those are as long.
    pub fn round(&mut self, effort: u64, least_runs: usize, control: &Control) {
        let (ground, is_alone) = (&self.ground, self.ground.objective.0.len() == 1);
        let bound = if is_alone { self.bound() } else { i64::MIN };
        let squares = ground.near_turns(&self.leaders[0].matching).len().max(1) as u64;
        let longer = self.rounds.saturating_sub(FIXED_ROUNDS - 1).min(MOST_DOUBLINGS);
        let runs = (effort / (STEPS_PER_SQUARE * squares)).clamp(2, MOST_RUNS);
        let steps = ((effort / runs) << longer).min((LONGEST_STEPS_PER_SQUARE * squares).max(effort / runs));
        // A short run does more for a tour that has had some already.
        let has_time = steps >= STEPS_PER_SQUARE * squares / 4;
        let mut plan = |number: usize| {
            let is_fresh = self.rounds == 0 || number.is_multiple_of(2) && has_time;
            ((!is_fresh).then(|| self.random.below(self.leaders.len() as u32) as usize), self.random.fork())
        };
        let plans: Vec<_> = (0..(runs as usize).max(least_runs)).map(|number| (number, plan(number))).collect();
        // A run that meets the bound ends those after it. Those before it go on, as they would have on one thread.
        let flags: Vec<Arc<AtomicBool>> = plans.iter().map(|_| Arc::default()).collect();
        let least = AtomicI64::new(self.cost());
        let hear = |cost: i64| {
            let cost = least.fetch_min(cost, Ordering::Relaxed).min(cost);
            if is_alone {
                control.report("best", cost.unsigned_abs() as usize, ground.objective.goal().measure());
            }
        };
        let results = control.threads.map(plans, |(number, (parent, random))| {
            let control = Some(control.until(&flags[number])).filter(|control| control.check().is_ok())?;
            let run = Run { ground, is_fresh: parent.is_none(), steps, random, hear: &hear, control };
            let entry = run.improve(parent.map_or(&self.first, |parent| &self.leaders[parent]));
            if entry.cost == bound {
                for flag in &flags[number..] {
                    flag.store(true, Ordering::Relaxed);
                }
            }
            Some((parent, entry))
        });
        for (parent, entry) in results.into_iter().flatten() {
            let meets_bound = entry.cost == bound;
            match parent {
                Some(parent) if entry.cost <= self.leaders[parent].cost => self.leaders[parent] = entry,
                Some(_) => {}
                None => self.leaders.push(entry),
            }
            if meets_bound {
                break;
            }
        }
        // Of equals the newer come first, so that the search does not dwell on one.
        self.leaders.reverse();
        self.leaders.sort_by_key(|entry| entry.cost);
        self.leaders.truncate(if ground.is_small() { LEADERS } else { 1 });
        self.rounds += 1;
    }
}
