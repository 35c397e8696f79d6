//! The fewest turns or angles, proved by a sweep that carries the least cost and prunes by the Lagrangian bound.
//!
//! Under the multipliers each square has a cheapest pair of moves, and a tour costs the bound plus what its squares pay above
//! that: their *reduced costs*, none of which is negative. So a sweep for the tours of at most some cost drops each state whose
//! reduced costs pass the gap. If no state is left, the bound is one higher.
//!
//! If a half turn keeps the graph, one of each tour and its image spends at most half of the gap in the first half of the board,
//! and only that one is looked for. If a mirror does too, one spends at most a quarter in the first corner.
//!
//! It ignores direction, symmetry and order, so its bound holds with them too. A tour that it finds may break them.

use rustc_hash::FxHashMap;

use super::move_graph::{HalfEdgeId, MoveGraph, Node};
use super::relaxation::{UNIT, multipliers, priced};
use super::sweep_plan::{Link, SLOTS, Step, place, plan};
use crate::model::Square;
use crate::options::{Control, Stopped};

/// The most half-edges of a square.
const MOST_HALF_EDGES: usize = 16;
const STATES_BETWEEN_CHECKS: usize = 4096;

/// A frontier node is untouched, full, or the end of a path. An end has the slot of the other end, and the place of its one
/// half-edge among those of its node.
type Seat = u16;
const UNTOUCHED: Seat = 0;
const FULL: Seat = 1;
const END: Seat = 1 << 15;

type State = [Seat; SLOTS];

fn end(mate: usize, half_edge: usize) -> Seat {
    END | (mate as Seat) << 4 | half_edge as Seat
}

fn mate(seat: Seat) -> usize {
    usize::from(seat >> 4 & 63)
}

/// A bit for the half-edge that a node has, if it has just one.
fn held(seat: Seat) -> u16 {
    (seat >> 15) << (seat & 15)
}

/// The same on every platform, so that the same states meet.
fn hash(state: &State) -> u64 {
    let word = |seats: &[Seat; 4]| seats.iter().fold(0, |word, &seat| word << 16 | u64::from(seat));
    state
        .as_chunks()
        .0
        .iter()
        .fold(0, |hash, seats| (hash ^ word(seats)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}

/// What is left of the gap: in all, for the first half, and for the first corner. Where two ways lead to one state, it has the
/// larger of each.
type Slack = [i64; 3];

pub(super) enum Finding {
    /// No tour costs so little.
    None,
    /// The cheapest does: its nodes in order.
    Cycle(Vec<Node>),
    OutOfWork,
    TooWide,
}

pub(super) struct BoundedSweep {
    steps: Vec<Step>,
    /// For each square, 1 for each part of a `Slack` that it pays from.
    shares: Vec<Slack>,
    /// For each node its pairs of half-edges, as bits, from the lowest reduced cost.
    choices: Vec<Vec<(u16, i64)>>,
    hub: Option<Node>,
    /// The sum of the cheapest.
    least: i64,
    /// The states of the last sweep.
    pub work: u64,
}

impl BoundedSweep {
    /// `None` if the graph is too wide. `cost` is that of a square with two half-edges.
    pub fn new(graph: &MoveGraph, cost: &dyn Fn([HalfEdgeId; 2]) -> i64, control: &Control) -> Option<Self> {
        let is_sparse = graph.square_nodes().all(|node| graph.half_edges_from(node).len() <= MOST_HALF_EDGES);
        let (steps, by_columns) = is_sparse.then(|| plan(graph)).flatten()?;
        let (mut multipliers, mut shares) = (multipliers(graph, cost, control), vec![[1, 0, 0]; graph.squares.len()]);
        for (part, flips) in [(1, [true, true]), (2, [by_columns, !by_columns])] {
            let Some((images, halves)) = reflection(graph, flips) else { break };
            multipliers =
                multipliers.iter().zip(halves).map(|(own, image)| (own + multipliers[image as usize]) / 2).collect();
            for (node, image) in graph.square_nodes().zip(images) {
                let [own, image] = [node, image].map(|node| place(graph, node, by_columns)[part - 1]);
                shares[node as usize][part] = shares[node as usize][part - 1] * i64::from(own < image);
            }
        }
        let mut least = graph.hub.map_or(0, |hub| 2 * multipliers[graph.half_edges_from(hub).start as usize]);
        let mut choices = Vec::new();
        for node in graph.square_nodes() {
            let bit = |half: HalfEdgeId| 1 << (half - graph.half_edges_from(node).start);
            let mut own: Vec<(u16, i64)> = priced(graph, node, cost, &multipliers)
                .map(|(pair, cost)| (bit(pair[0]) | bit(pair[1]), cost))
                .collect();
            own.sort_by_key(|choice| choice.1);
            let cheapest = own.first().map_or(0, |choice| choice.1);
            own.iter_mut().for_each(|choice| choice.1 -= cheapest);
            least += cheapest;
            choices.push(own);
        }
        Some(Self { steps, shares, choices, hub: graph.hub, least, work: 0 })
    }

    /// No tour costs less, by the multipliers alone.
    pub fn bound(&self) -> i64 {
        (self.least + UNIT - 1).div_euclid(UNIT)
    }

    /// Looks for a tour that costs at most so much, with so many states in all and in one layer.
    pub fn run(&mut self, cost: i64, [most_work, widest]: [u64; 2], control: &Control) -> Result<Finding, Stopped> {
        let gap = cost * UNIT - self.least;
        let mut layer = vec![([UNTOUCHED; SLOTS], [gap, gap / 2, gap / 4])];
        // For each state of each layer: the one before it, and the half-edges that its step's node has.
        let mut history: Vec<Vec<(u32, u16)>> = Vec::new();
        self.work = 0;
        for (number, step) in self.steps.iter().enumerate() {
            // Two states with one hash stay apart, which costs only time.
            let (mut places, mut origins) = (FxHashMap::<u64, u32>::default(), Vec::new());
            let mut next: Vec<(State, Slack)> = Vec::new();
            for (place, (state, slack)) in layer.iter().enumerate() {
                if place.is_multiple_of(STATES_BETWEEN_CHECKS) {
                    control.check()?;
                }
                self.successors(step, state, *slack, number + 1 == self.steps.len(), |state, slack, taken| {
                    let known = *places.entry(hash(&state)).or_insert(next.len() as u32) as usize;
                    match next.get_mut(known).filter(|known| known.0 == state) {
                        Some((_, most)) => {
                            if slack[0] > most[0] {
                                origins[known] = (place as u32, taken);
                            }
                            *most = [0, 1, 2].map(|part| most[part].max(slack[part]));
                        }
                        None => {
                            next.push((state, slack));
                            origins.push((place as u32, taken));
                        }
                    }
                });
                if next.len() as u64 > widest.min(most_work - self.work) {
                    return Ok(if next.len() as u64 > widest { Finding::TooWide } else { Finding::OutOfWork });
                }
            }
            (self.work, layer) = (self.work + next.len() as u64, next);
            history.push(origins);
            if layer.is_empty() {
                return Ok(Finding::None);
            }
        }
        Ok(Finding::Cycle(self.trace(&history)))
    }

    /// What is left, if anything, once a square has paid a reduced cost.
    #[inline]
    fn pay(&self, slack: Slack, node: Node, cost: i64) -> Option<Slack> {
        let left = [0, 1, 2].map(|part| slack[part] - cost * self.shares[node as usize][part]);
        (left[0] | left[1] | left[2] >= 0).then_some(left)
    }

    /// Gives `found` each state that follows within the gap, its slack, and the half-edges that the step's node has taken.
    #[inline]
    fn successors(
        &self,
        step: &Step,
        state: &State,
        slack: Slack,
        is_last: bool,
        mut found: impl FnMut(State, Slack, u16),
    ) {
        let (own, mut settle) = (state[step.slot], |mut state: State, slack: Slack, taken: u16| {
            state[step.slot] = UNTOUCHED;
            if self.is_hopeful(step, &state, slack) && (!is_last || state.iter().all(|&seat| seat & END == 0)) {
                found(state, slack, taken);
            }
        });
        if own == FULL {
            return settle(*state, slack, 0);
        }
        let open = step
            .links
            .iter()
            .filter(|link| state[link.slot] != FULL)
            .fold(held(own), |bits, link| bits | 1 << link.own);
        let choices = self.choices[step.node as usize].iter();
        for (bits, slack) in choices.map_while(|&(bits, cost)| Some((bits, self.pay(slack, step.node, cost)?))) {
            if bits & !open == 0 && bits & held(own) == held(own) {
                let (mut next, mut links) = (*state, step.links.iter().filter(|link| bits >> link.own & 1 == 1));
                if let Some(slack) = links.try_fold(slack, |slack, link| self.join(step, &mut next, link, slack)) {
                    settle(next, slack, bits);
                }
            }
        }
    }

    /// Takes a link, and has its far node pay if that is now full. `None` if no tour can come of it.
    #[inline]
    fn join(&self, step: &Step, state: &mut State, link: &Link, slack: Slack) -> Option<Slack> {
        let (own, far, is_hub) = (state[step.slot], state[link.slot], Some(link.to) == self.hub);
        let [tail, head] =
            [(own, step.slot), (far, link.slot)].map(|(seat, slot)| if seat & END == 0 { slot } else { mate(seat) });
        let pair = held(far) | 1 << link.theirs;
        let slack = if far == UNTOUCHED || is_hub {
            slack
        } else {
            self.pay(slack, link.to, self.choices[link.to as usize].iter().find(|choice| choice.0 == pair)?.1)?
        };
        (state[step.slot], state[link.slot]) = (FULL, FULL);
        if tail == link.slot {
            // A cycle is a tour if every square is on it.
            let is_whole = step.sees_all && step.frontier.iter().all(|each| state[each.slot] == FULL);
            return is_whole.then_some(slack);
        }
        let half_edge = |slot: usize| if slot == link.slot { link.theirs } else { usize::from(state[slot] & 15) };
        (state[tail], state[head]) = (end(head, half_edge(tail)), end(tail, half_edge(head)));
        Some(slack)
    }

    /// Whether the frontier can be finished within the gap, if each of its squares takes its cheapest pair that is left.
    #[inline]
    fn is_hopeful(&self, step: &Step, state: &State, slack: Slack) -> bool {
        let mut waiting = step.frontier.iter().filter(|each| state[each.slot] != FULL && Some(each.node) != self.hub);
        let left = waiting.try_fold(slack, |slack, each| {
            let has = held(state[each.slot]);
            let closed = each.on_frontier.iter().filter(|other| state[other.1] == FULL);
            let open = closed.fold(each.open | has, |bits, other| bits & !other.0);
            let mut choices = self.choices[each.node as usize].iter();
            self.pay(slack, each.node, choices.find(|choice| choice.0 & !open == 0 && choice.0 & has == has)?.1)
        });
        left.is_some()
    }

    fn trace(&self, history: &[Vec<(u32, u16)>]) -> Vec<Node> {
        let (mut neighbours, mut place) = (vec![Vec::new(); self.steps.len() + 1], 0);
        for (step, origins) in self.steps.iter().zip(history).rev() {
            let (before, bits) = origins[place];
            for link in step.links.iter().filter(|link| bits >> link.own & 1 == 1) {
                neighbours[step.node as usize].push(link.to);
                neighbours[link.to as usize].push(step.node);
            }
            place = before as usize;
        }
        let first = self.hub.unwrap_or(0);
        let onward = |&(before, node): &(Node, Node)| {
            neighbours[node as usize].iter().find(|&&next| next != before).map(|&next| (node, next))
        };
        let walk = std::iter::successors(Some((first, neighbours[first as usize][0])), onward);
        walk.take(self.steps.len()).map(|(_, node)| node).collect()
    }
}

/// What becomes of each square and each half-edge when the rows, the columns or both are reversed, if that keeps the graph.
fn reflection(graph: &MoveGraph, flips: [bool; 2]) -> Option<(Vec<Node>, Vec<HalfEdgeId>)> {
    let along = |axis: usize| graph.square_nodes().map(move |node| place(graph, node, false)[axis]);
    let sums = [along(0).min()? + along(0).max()?, along(1).min()? + along(1).max()?];
    let of_square = |node: Node| {
        let own = place(graph, node, false);
        let [row, column] = [0, 1].map(|axis| if flips[axis] { sums[axis] - own[axis] } else { own[axis] });
        Some(graph.squares.binary_search(&Square::new(row, column)).ok()? as Node)
    };
    let images: Vec<Node> = graph.square_nodes().map(of_square).chain(graph.hub.map(Some)).collect::<Option<_>>()?;
    let of_half = |half: HalfEdgeId| {
        let image = graph.between(images[graph.from(half) as usize], images[graph.half_edge(half).to as usize])?;
        (graph.half_edge(image).is_forced == graph.half_edge(half).is_forced).then_some(image)
    };
    let halves = std::iter::once(Some(0)).chain((1..graph.half_edges.len() as HalfEdgeId).map(of_half));
    halves.collect::<Option<_>>().map(|halves| (images, halves))
}
