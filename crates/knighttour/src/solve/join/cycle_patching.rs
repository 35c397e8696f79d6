//! Cycle patching by stochastic local search, for the cycles that no 2-opt exchange joins.
//!
//! The work list holds *sites*: edges between two cycles, enough to connect all cycles. At a site
//! the search brings in an edge that leaves the smaller cycle, by the best of a few exchanges. One
//! that lowers the number of cycles is always made. Others are made by the Metropolis rule, with
//! short cycles costing more than long ones, because a long cycle has many places to be joined.
//! A site that resists grows hot: its search reaches further, and accepts worse. All of this is
//! local, so the time goes with the number of cycles and not with the size of the board.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::alternating_cycles::{Aim, AlternatingCycles, Scope};
use super::k_opt::Exchange;
use super::splay_order::{Order, Place};
use super::two_opt::square_through;
use crate::graph::{Edges, Graph, Node};
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::solve::cover::cycle_cover::{Cover, new_partner};

/// After so many failures in a row a site goes to the back of the list.
const TURN: u32 = 8;
/// A cycle of up to this many nodes is simply broken up, most of the time.
const SHORT_CYCLE: u32 = 12;
/// Hotter than this, a site makes short cycles faster than it joins them.
const HIGHEST_TEMPERATURE: f32 = 0.6;
/// The most exchanges that are weighed for one edge.
const MOST_CANDIDATES: u32 = 8;
/// The work between two questions to the caller.
const WORK_BETWEEN_CHECKS: u64 = 1 << 15;
/// A site's temperature for each failure, so that it takes some dozens of them to reach the highest.
const WARMING: f32 = 0.02;
/// Every cycle costs this much, so that fewer are better whatever their lengths.
const COST_OF_A_CYCLE: f32 = 0.4;
/// And this over the root of its length, as a short cycle has few places to be joined.
const COST_OF_SHORTNESS: f32 = 4.0;
/// The nodes that a search for an exchange visits at a cool site. Most exchanges are found in far fewer.
const USUAL_REACH: usize = 64;
/// The same in breaking up a short cycle, where the way round may be long.
const NEGOTIATING_REACH: usize = 4096;

/// No graph has as many nodes, and it fits in 32 bits.
const LONGEST_REACH: u64 = 1 << 30;

#[derive(Clone, Copy)]
struct Site {
    edge: [Node; 2],
    /// The failures here, and at the sites that this one came from.
    heat: u32,
}

pub(crate) struct CyclePatcher<'a, E: Edges> {
    graph: &'a Graph<E>,
    cover: Cover,
    pub cycles: usize,
    order: Order,
    sites: VecDeque<Site>,
    alternating_cycles: AlternatingCycles,
    exchange: Exchange,
    /// The exchange that is being considered.
    ring: Vec<Node>,
    /// Scratch space: the cycles that an exchange made, each with the group it is connected to.
    groups: Vec<(u32, u32)>,
    /// Nodes visited so far, which unlike time is the same in every run.
    pub work: u64,
    random: Random,
}

/// The cost of having a cycle of this many nodes.
fn cost(length: u32) -> f32 {
    COST_OF_A_CYCLE + COST_OF_SHORTNESS / (length as f32).sqrt()
}

impl<'a, E: Edges> CyclePatcher<'a, E> {
    /// `contacts` must connect all cycles of the cover.
    pub fn new(
        graph: &'a Graph<E>,
        cover: Cover,
        contacts: Vec<[Node; 2]>,
        random: Random,
        control: &Control,
    ) -> Result<Self, Stopped> {
        Ok(Self {
            graph,
            order: Order::new(graph, &cover, control)?,
            cover,
            cycles: contacts.len() + 1,
            sites: contacts.into_iter().map(|edge| Site { edge, heat: 0 }).collect(),
            alternating_cycles: AlternatingCycles::new(graph),
            exchange: Exchange::default(),
            ring: Vec::new(),
            groups: Vec::new(),
            work: 0,
            random,
        })
    }

    /// Runs until one cycle is left, or `patience` work has passed without fewer cycles than ever, or
    /// `most_work` has been done in all.
    pub fn run(&mut self, patience: u64, most_work: u64, control: &Control) -> Result<bool, Stopped> {
        let (mut fewest, mut give_up, mut next_check) = (self.cycles, self.work.saturating_add(patience), self.work);
        while self.cycles > 1
            && self.work < give_up.min(most_work)
            && let Some(site) = self.sites.pop_front()
        {
            if self.work >= next_check {
                control.check()?;
                control.report("patch", self.cycles, "cycles");
                next_check = self.work + WORK_BETWEEN_CHECKS;
            }
            self.visit(site);
            if self.cycles < fewest {
                (fewest, give_up) = (self.cycles, self.work.saturating_add(patience));
            }
        }
        self.cover.check_invariants(self.graph);
        self.alternating_cycles.check_invariants();
        Ok(self.cycles == 1)
    }

    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    pub fn into_cover(self) -> Cover {
        self.cover
    }

    /// A node of the smaller cycle at each of the hottest sites.
    pub fn trouble_spots(&mut self, most: usize) -> Vec<Node> {
        let mut sites: Vec<Site> = self.sites.iter().copied().collect();
        sites.sort_by_key(|site| std::cmp::Reverse(site.heat));
        sites.into_iter().filter_map(|site| self.smaller_end(site.edge)).map(|(edge, _)| edge[0]).take(most).collect()
    }

    /// An edge between two cycles, turned to start on the smaller.
    fn smaller_end(&mut self, [one, other]: [Node; 2]) -> Option<([Node; 2], Place)> {
        let (ours, theirs) = (self.order.place(one), self.order.place(other));
        let turned =
            if ours.cycle_length <= theirs.cycle_length { ([one, other], ours) } else { ([other, one], theirs) };
        (ours.cycle != theirs.cycle).then_some(turned)
    }

    fn visit(&mut self, site: Site) {
        self.work += 1;
        let Some((edge, small)) = self.smaller_end(site.edge) else { return };
        let found = self.negotiate(edge[0], small, site.heat) || self.find_simple_merge(edge[0], small, site.heat) || {
            let wanted = self.choose_edge(edge, small, site.heat);
            self.find_exchange(wanted, site.heat)
        };
        let site = Site { edge, heat: site.heat.saturating_add(1) };
        if !found {
            return self.enlist(site);
        }
        self.exchange.weigh(&mut self.order, &self.ring);
        self.exchange.make(&mut self.order, &mut self.cover, &self.ring);
        self.cycles = self.cycles.saturating_add_signed(self.exchange.gain());
        self.work += 2 * self.ring.len() as u64;
        self.reconnect(site);
    }

    fn enlist(&mut self, site: Site) {
        if site.heat.is_multiple_of(TURN) { self.sites.push_back(site) } else { self.sites.push_front(site) }
    }

    /// Keeps the sites connecting all cycles. The edges just dropped connect those just made.
    fn reconnect(&mut self, site: Site) {
        self.groups.clear();
        let dropped = if self.exchange.new_lengths.len() > 1 { self.ring.len() / 2 } else { 0 };
        for index in 0..=dropped {
            let edge = if index == 0 { site.edge } else { [self.ring[2 * index - 2], self.ring[2 * index - 1]] };
            let [one, other] = edge.map(|node| {
                let cycle = self.order.place(node).cycle;
                let known = self.groups.iter().find(|group| group.0 == cycle).map(|group| group.1);
                known.unwrap_or_else(|| {
                    self.groups.push((cycle, cycle));
                    cycle
                })
            });
            if one != other {
                for group in self.groups.iter_mut().filter(|group| group.1 == one) {
                    group.1 = other;
                }
                self.enlist(Site { edge, ..site });
            }
        }
    }

    /// A number that is mostly near `base`, and now and then up to `base << levels`.
    fn heavy_tailed(&mut self, base: usize, levels: u32) -> usize {
        ((base as u64) << self.random.bits().trailing_zeros().min(levels)).min(LONGEST_REACH) as usize
    }

    /// Breaks up a short cycle by an exchange that doubles back as little as it can, whatever else that does.
    fn negotiate(&mut self, node: Node, small: Place, heat: u32) -> bool {
        let graph = self.graph;
        let longest = if heat > 8 * TURN && self.random.one_in(4) { 8 * SHORT_CYCLE } else { SHORT_CYCLE };
        if !graph.is_split() || heat == 0 || small.cycle_length > longest || self.random.one_in(4) {
            return false;
        }
        self.cover.cycle(node).for_each(|node| self.alternating_cycles.bear_grudge(node));
        let node = self.cover.cycle(node).nth(self.random.below(small.cycle_length) as usize).unwrap_or(node);
        let may_move_ends = graph.open && heat > TURN && self.random.one_in(2);
        let scope = Scope {
            budget: self.heavy_tailed(NEGOTIATING_REACH, heat.min(20)),
            may_move_ends,
            scramble: self.random.bits(),
        };
        let Self { cover, ring, .. } = self;
        let (mut fewest, mut left) = (usize::MAX, MOST_CANDIDATES / 2);
        ring.clear();
        let visited = self.alternating_cycles.search(
            graph,
            cover,
            Aim::Drop([node, cover.links[node as usize][0]]),
            scope,
            |candidate| {
                let doubles_back = |&place: &usize| {
                    cover.doubling_back(graph, candidate[place]) == candidate[new_partner(place, candidate.len())]
                };
                let doubled = (0..candidate.len()).filter(doubles_back).count();
                if doubled < fewest {
                    fewest = doubled;
                    candidate.clone_into(ring);
                }
                left -= 1;
                if left == 0 || doubled == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        self.work += visited as u64;
        !self.ring.is_empty()
    }

    /// Looks along a long cycle for a place where two edges join it to another.
    fn find_simple_merge(&mut self, from: Node, small: Place, heat: u32) -> bool {
        if heat == 0 || small.cycle_length < SHORT_CYCLE {
            return false;
        }
        let reach = self.heavy_tailed(16, heat).min(small.cycle_length as usize);
        let previous = self.cover.links[from as usize][usize::from(self.random.one_in(2))];
        for node in self.cover.walk(previous, from).take(reach) {
            self.work += 2;
            for other in self.graph.leap_neighbours(node, 0).filter(|&other| !self.cover.joins(node, other)) {
                if let Some(ring) = square_through(self.graph, &self.cover, node, other)
                    && self.order.place(other).cycle != small.cycle
                {
                    self.ring.clear();
                    self.ring.extend(ring);
                    return true;
                }
            }
        }
        false
    }

    /// An edge to bring in: mostly one that leaves the small cycle, sometimes any edge nearby.
    fn choose_edge(&mut self, site: [Node; 2], small: Place, heat: u32) -> [Node; 2] {
        let graph = self.graph;
        if heat > TURN && self.random.one_in(4) {
            let mut edge = site;
            for _ in 0..self.heavy_tailed(2, heat.ilog2()) + self.random.below(2) as usize {
                let node = self.cover.links[edge[1] as usize][usize::from(self.random.one_in(2))];
                let unchosen = |&other: &Node| !self.cover.joins(node, other);
                let next = graph.leap_neighbours(node, self.random.bits()).find(unchosen);
                edge = next.map_or([edge[1], edge[0]], |other| [node, other]);
                self.work += 1;
            }
            return edge;
        }
        let reach = self.heavy_tailed(8, heat.min(20)).min(small.cycle_length as usize);
        let skipped = self.random.below(reach as u32) as usize;
        let previous = self.cover.links[site[0] as usize][usize::from(self.random.one_in(2))];
        self.work += skipped as u64 / 4;
        for node in self.cover.walk(previous, site[0]).skip(skipped).take(8) {
            for other in graph.leap_neighbours(node, self.random.bits()) {
                if !self.cover.joins(node, other) && self.order.place(other).cycle != small.cycle {
                    return [node, other];
                }
            }
        }
        site
    }

    /// Looks for an exchange that brings in `edge` and is worth making.
    fn find_exchange(&mut self, edge: [Node; 2], heat: u32) -> bool {
        let scope = Scope {
            budget: self.heavy_tailed(USUAL_REACH, (heat / 2).min(24)),
            may_move_ends: self.graph.open
                && (heat > 4 && self.random.one_in(2) || self.graph.is_hub(edge[0].max(edge[1]))),
            scramble: self.random.bits(),
        };
        let temperature = (heat as f32 * WARMING).min(HIGHEST_TEMPERATURE);
        let mut best = 0.01 + temperature * self.random.exponential();
        let mut left = 1 + self.random.below(MOST_CANDIDATES);
        let Self { order, exchange, ring, work, .. } = self;
        ring.clear();
        let visited = self.alternating_cycles.search(self.graph, &self.cover, Aim::Choose(edge), scope, |candidate| {
            exchange.weigh(order, candidate);
            *work += candidate.len() as u64;
            let total = |lengths: &[u32]| lengths.iter().map(|&length| cost(length)).sum::<f32>();
            let change = total(&exchange.new_lengths) - total(&exchange.old_lengths);
            let joins = exchange.gain() < 0;
            if joins || change < best {
                best = change;
                candidate.clone_into(ring);
            }
            left -= 1;
            if joins || left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.work += visited as u64;
        !self.ring.is_empty()
    }
}
