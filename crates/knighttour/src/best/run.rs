//! One cooling of a whole board.
//!
//! A small board is one window. On a larger one only the squares near a turn can do any good, and a fresh run has few of
//! those if it sets out from its guide's lines, mended into cycles. Where they are still too many, windows take turns.

use super::anneal::{Cooled, Cooling, ONE_WAY_EDGES_WORTH_A_DIRECTION, SHORT_WORM, cool, keeps_direction};
use super::cover::cover;
use super::energy::{Crossings, Turns};
use super::evaluation::{Cycles, Evaluation};
use super::guide::Guide;
use super::lagrangian::Dual;
use super::move_graph::{MoveGraph, NO_HALF_EDGE, Node};
use super::objective::{Bends, Objective, Weighted};
use super::two_matching::TwoMatching;
use super::window::{Window, ball};
use crate::model::{Angle, Goal, Problem};
use crate::options::Control;
use crate::random::Random;

/// A board of so many squares is cooled as a whole, and may change its crystal.
const LARGEST_SMALL_BOARD: usize = 2600;
/// On a larger one, the squares that are so many moves at most from a turn.
const DEPTH_ROUND_A_TURN: u32 = 1;
/// So many are cooled at once. With more, counting cycles takes longer than changing them, and windows have so many.
const LARGEST_WINDOW: usize = 12_000;
const WINDOW: usize = 4000;
/// With fewer, a window is not much better than at random, so only a part of a huge board is worked on.
const LEAST_STEPS_PER_SQUARE: u64 = 100;
/// A knight's straight lines melt at a temperature of about 0.44 turns. A fresh run begins in the first range, and
/// a guided or warmed one in the second.
const MELTING: [f32; 2] = [0.44, 0.56];
const WARM: [f32; 2] = [0.36, 0.44];
/// Below this hardly anything moves.
const COLD: f32 = 0.25;
/// The temperatures for the fewest crossings and for the most, as multiples of those for turns.
const CROSSING_TEMPERATURES: [f32; 2] = [3.0, 2.0];
/// A piece whose moves are crossed by more is cooled from a higher temperature, by the square root.
const CROSSERS_OF_A_KNIGHTS_MOVE: f32 = 9.0;
/// What a second cycle costs, in turns. With less the best 2-matchings are no tours, and with more they cannot change.
const FAULT_COST: [f32; 2] = [0.6, 1.4];
/// Clues and waypoints that are missed are seldom met again.
const FAULT_COST_WITH_CLUES: f32 = 10.0;
/// The stages in which a fresh run counts no cycles: one of the first three, or with a guide of the last three.
const BLIND_STAGES: [u32; 4] = [0, 2, 2, 6];
/// What an edge against the guide costs at first, in turns.
const GUIDANCE: f32 = 0.6;
/// On a board of so many squares, half of the fresh runs have a guide.
const SQUARES_WORTH_A_GUIDE: u32 = 200;
/// A worm that has not closed after so many steps is undone.
const LONGEST_WORM: u64 = 4000;

/// What all runs on a problem share.
pub(super) struct Ground<'a> {
    pub problem: &'a Problem,
    pub objective: Objective<'a>,
    /// Unless the objective is turns alone, or crossings alone.
    pub bends: Option<Bends>,
    pub graph: MoveGraph,
    pub dual: Dual,
    /// The squares that have a choice of moves.
    pub movable: Vec<Node>,
}

/// A tour and its cost.
#[derive(Clone)]
pub(super) struct Entry {
    pub cost: i64,
    pub matching: TwoMatching,
}

pub(super) struct Run<'a> {
    pub ground: &'a Ground<'a>,
    /// It melts the tour that it is given, and does not merely warm it.
    pub is_fresh: bool,
    pub steps: u64,
    pub random: Random,
    /// Is told the cost of each better tour.
    pub hear: &'a (dyn Fn(i64) + Sync),
    pub control: Control,
}

impl Ground<'_> {
    fn counts_crossings(&self) -> bool {
        self.objective.of_a_crossing().is_some()
    }

    /// Whether the best tours are mostly straight lines.
    fn is_crystalline(&self) -> bool {
        matches!(self.objective.0[0], Goal::FewestTurns | Goal::FewestCrossings | Goal::MostAngles(Angle::Degrees(180)))
    }

    /// So many squares of a knight; or fewer, where each has more moves or is crossed by more.
    fn most_squares(&self, squares: usize) -> usize {
        let reach = self.problem.leapers().map(|leaper| leaper.lengths().1 as usize).max().unwrap_or(1);
        let reach = if self.counts_crossings() { (reach / 2).clamp(1, 32) } else { 1 };
        (squares * 8 / (self.graph.half_edges.len() / self.graph.node_count()).max(8) / reach).max(16)
    }

    pub fn is_small(&self) -> bool {
        self.movable.len() <= self.most_squares(LARGEST_SMALL_BOARD)
    }

    /// The squares that are worth a worm's time.
    pub fn near_turns(&self, matching: &TwoMatching) -> Vec<Node> {
        if self.is_small() || !self.is_crystalline() {
            return self.movable.clone();
        }
        let graph = &self.graph;
        let turns = graph.square_nodes().filter(|&node| graph.turns(matching.at(node)[0], matching.at(node)[1]));
        let is_near = graph.near(turns.collect(), DEPTH_ROUND_A_TURN, |_| true);
        self.movable.iter().copied().filter(|&node| is_near[node as usize]).collect()
    }
}

impl Run<'_> {
    /// The best tour that it comes to, which is no worse than this one.
    pub fn improve(mut self, entry: &Entry) -> Entry {
        let (Ground { graph, objective, problem, .. }, hear, guide) = (self.ground, self.hear, self.choose_guide());
        let cooling = self.choose_cooling(guide.is_some());
        let laid_out = guide.as_ref().and_then(|guide| self.lay_out(guide));
        let Some((mut matching, near_turns)) = laid_out else {
            let (mut matching, near_turns) = (entry.matching.clone(), self.ground.near_turns(&entry.matching));
            let change = self
                .cool_all(&mut matching, &near_turns, (cooling, guide.as_ref()), &|change| hear(entry.cost + change));
            return Entry { cost: entry.cost + change, matching };
        };
        let is_tour = |matching: &TwoMatching| {
            Evaluation::of(graph, &[], matching, &Turns { sign: 1 }, &mut Cycles::default()).score.faults == 0
        };
        self.cool_all(&mut matching, &near_turns, (cooling, None), &|_| {});
        if !is_tour(&matching) {
            let joining = Cooling { blind_stages: 0, fault_cost: 4.0 * cooling.fault_cost, ..cooling };
            self.steps /= 2;
            self.cool_all(&mut matching, &near_turns, (joining, None), &|_| {});
        }
        let cost = is_tour(&matching).then(|| objective.cost_of(&matching.tour(graph, problem, 0)));
        cost.filter(|&cost| cost <= entry.cost)
            .inspect(|&cost| hear(cost))
            .map_or_else(|| entry.clone(), |cost| Entry { cost, matching })
    }

    fn choose_guide(&mut self) -> Option<Guide> {
        let (Ground { problem, objective, graph, movable, .. }, random) = (self.ground, &mut self.random);
        let is_worth_it = random.below(movable.len() as u32 + SQUARES_WORTH_A_GUIDE) < movable.len() as u32;
        let offsets =
            problem.grid().into_iter().flat_map(crate::model::Grid::offsets).map(|[_, rows, columns]| (rows, columns));
        let headings: Vec<(i32, i32)> = offsets.filter(|&offset| offset > (0, 0)).collect();
        (self.is_fresh && self.ground.is_crystalline() && !graph.is_ordered() && is_worth_it).then(|| {
            match objective.0[0].counts_crossings() {
                false => Guide::of_classes(&headings, random),
                true => Guide::of_sectors(problem.board, &headings, random),
            }
        })
    }

    fn choose_cooling(&mut self, is_guided: bool) -> Cooling {
        let (graph, random) = (&self.ground.graph, &mut self.random);
        let scale_of = |goal: Goal| {
            if goal.counts_crossings() { CROSSING_TEMPERATURES[usize::from(goal.sign() < 0)] } else { 1.0 }
        };
        let objective = self.ground.objective;
        let (scale, last_scale) = (objective.warmth() * scale_of(objective.0[0]), scale_of(objective.goal()));
        let mut between = |[least, most]: [f32; 2]| scale * (least + (most - least) * random.fraction());
        let [fault_cost, hot] =
            [FAULT_COST, if self.is_fresh && !is_guided { MELTING } else { WARM }].map(&mut between);
        let is_ordered = graph.is_ordered();
        let blind_stages = BLIND_STAGES[usize::from(is_guided) + random.below(3) as usize];
        Cooling {
            steps_per_node: 0,
            temperatures: [hot, scale.min(last_scale) * COLD],
            fault_cost: if is_ordered { FAULT_COST_WITH_CLUES * scale } else { fault_cost },
            longest_worm: if is_ordered { SHORT_WORM } else { LONGEST_WORM },
            guidance: if is_guided { GUIDANCE * scale } else { 0.0 },
            blind_stages: if self.is_fresh && !is_ordered { blind_stages } else { 0 },
            keeps_direction: keeps_direction(graph, random),
        }
    }

    /// The lines of a guide as cycles, with the squares near their turns; unless the run would be too short to join them.
    fn lay_out(&mut self, guide: &Guide) -> Option<(TwoMatching, Vec<Node>)> {
        let graph = &self.ground.graph;
        if self.ground.is_small() || graph.one_way_count() > ONE_WAY_EDGES_WORTH_A_DIRECTION as usize {
            return None;
        }
        let mut lines = TwoMatching::forced(graph, false)?;
        for half in graph.square_nodes().flat_map(|node| graph.moves_from(node)) {
            let has_room =
                [graph.from(half), graph.half_edge(half).to].iter().all(|&node| lines.at(node).contains(&NO_HALF_EDGE));
            if has_room
                && !graph.half_edge(half).is_settled()
                && !lines.has(graph, half)
                && !guide.is_against(graph, half)
            {
                graph.orbit(half).for_each(|half| lines.link(graph, half, 0));
            }
        }
        let most = self.steps / LEAST_STEPS_PER_SQUARE;
        let gaps = graph.nodes().filter(|&node| lines.gap(graph, node).is_some()).count() as u64;
        let matching =
            (gaps < most / 2).then(|| cover(graph, false, Some(&lines), &mut self.random, &self.control))?.ok()??;
        Some(self.ground.near_turns(&matching))
            .filter(|near_turns| near_turns.len() as u64 <= 2 * most)
            .map(|near_turns| (matching, near_turns))
    }

    /// Cools some squares, or as many as it has the steps for, and returns the change of cost.
    fn cool_all(
        &mut self,
        matching: &mut TwoMatching,
        near_turns: &[Node],
        (cooling, guide): (Cooling, Option<&Guide>),
        hear: &dyn Fn(i64),
    ) -> i64 {
        let (graph, Some(steps_per_node)) = (&self.ground.graph, self.steps.checked_div(near_turns.len() as u64))
        else {
            return 0;
        };
        if near_turns.len() <= self.ground.most_squares(LARGEST_WINDOW) {
            return self.cool(matching, near_turns.into(), (&Cooling { steps_per_node, ..cooling }, guide), hear).0;
        }
        // The windows overlap, so that each square is in about two.
        let cooling = Cooling { steps_per_node: (steps_per_node / 2).max(LEAST_STEPS_PER_SQUARE), ..cooling };
        let mut is_lively = vec![false; graph.node_count()];
        for &node in near_turns {
            is_lively[node as usize] = true;
        }
        let (mut is_due, mut change, mut spent) = (is_lively.clone(), 0, 0);
        let (before, onward) =
            near_turns.split_at(if self.is_fresh { 0 } else { self.random.below(near_turns.len() as u32) as usize });
        for &centre in onward.iter().chain(before) {
            if is_due[centre as usize] {
                let nodes = ball(graph, centre, self.ground.most_squares(WINDOW), |node| is_lively[node as usize]);
                for &node in &nodes[..nodes.len() - nodes.len() / 4] {
                    is_due[node as usize] = false;
                }
                let (own, steps) = self.cool(matching, nodes, (&cooling, guide), &|own| hear(change + own));
                (change, spent) = (change + own, spent + steps);
                if spent >= 2 * self.steps || self.control.check().is_err() {
                    break;
                }
            }
        }
        change
    }

    /// Cools one window, and returns the change of cost and the work that it took.
    fn cool(
        &mut self,
        matching: &mut TwoMatching,
        nodes: Vec<Node>,
        (cooling, guide): (&Cooling, Option<&Guide>),
        hear: &dyn Fn(i64),
    ) -> (i64, u64) {
        let (Ground { graph, dual, objective, bends, .. }, random, control) =
            (self.ground, &mut self.random, &self.control);
        let (window, own) = Window::new(graph, &[], matching, nodes);
        let charges = |half| (dual.gap_charge(half), guide.is_some_and(|guide| guide.is_against(graph, half)));
        let crossings = objective
            .of_a_crossing()
            .map(|[weight, factor]| (Crossings::new(weight, graph, matching, &window), factor));
        let rougher =
            crossings.as_ref().map_or(1.0, |each| (each.0.crowding() / CROSSERS_OF_A_KNIGHTS_MOVE).max(1.0).sqrt());
        let temperatures = cooling.temperatures.map(|each| each * rougher);
        let cooling = &Cooling { temperatures, fault_cost: cooling.fault_cost * rougher, ..*cooling };
        let Cooled { before, after, matching: best, steps } = match (bends, crossings) {
            (Some(bends), crossings) => {
                cool((&window, own, Weighted { bends, crossings }), cooling, charges, hear, random, control)
            }
            (None, Some((crossings, _))) => cool((&window, own, crossings), cooling, charges, hear, random, control),
            (None, None) => cool(
                (&window, own, Turns { sign: objective.goal().sign() as i32 }),
                cooling,
                charges,
                hear,
                random,
                control,
            ),
        };
        window.put_back(&best, matching);
        (after.cost - before.cost, steps + graph.node_count() as u64 / 2)
    }
}
