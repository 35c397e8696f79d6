//! A sweep of a graph that some motions must keep, in which a node and its images are decided together.
//!
//! The first node of a *round* has the choice. Each link of the others is the image of one of its own.

use rustc_hash::FxHashMap;

use super::frontier::{Choice, Edge, MOST_SLOTS, SLOTS, Step};
use super::lookahead::Lookahead;
use super::states::State;
use super::vertex_order::{Front, VertexOrder};
use crate::graph::ResidualGraph;
use crate::graph::{Edges, Graph, Instance, Node};
use crate::model::Motion;
use crate::options::{Control, Stopped};

/// A vertex order for the sweeps that keep each state apart.
pub(crate) struct SweepPlan {
    pub(super) vertex_order: VertexOrder,
    /// Where each motion takes each node.
    images: Vec<Vec<Node>>,
}

pub(super) struct Round {
    pub steps: Vec<Step>,
    /// For each edge of each step, a bit for it and its images. A lone step needs none.
    kinds: Vec<Vec<u64>>,
    /// No node lies beyond the frontier that follows.
    may_close: bool,
    lookahead: Option<Lookahead>,
}

/// All that some maps lead to from one thing, which comes first.
fn orbit<T: Copy + PartialEq>(first: T, images: &[Vec<Node>], image: impl Fn(&[Node], T) -> T) -> Vec<T> {
    let (mut members, mut done) = (vec![first], 0);
    while let Some(&member) = members.get(done) {
        for images in images {
            let next = image(images, member);
            if !members.contains(&next) {
                members.push(next);
            }
        }
        done += 1;
    }
    members
}

fn node_orbit(node: Node, images: &[Vec<Node>]) -> Vec<Node> {
    orbit(node, images, |images, node| images[node as usize])
}

impl SweepPlan {
    /// The cheapest way across an undirected graph on which the motions are imposed, unless all are too wide.
    pub fn plan<E: Edges>(
        instance: &Instance<'_>,
        graph: &Graph<E>,
        motions: &[Motion],
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        // A state keeps the last slot for itself.
        let (slots, bridge) = (MOST_SLOTS - 1, graph.node_count() as Node);
        if motions.is_empty() {
            return Ok(VertexOrder::best(instance, graph, slots, control)?
                .map(|vertex_order| Self { vertex_order, images: Vec::new() }));
        }
        let map = |motion| (0..bridge).map(|node| graph.image(motion, node)).chain([bridge]).collect();
        let images: Vec<Vec<Node>> = motions.iter().map(map).collect();
        let with_images = |order: Vec<Node>| {
            let mut is_listed = vec![false; bridge as usize];
            let nodes = order.into_iter().flat_map(|node| node_orbit(node, &images));
            nodes.filter(|&node| !std::mem::replace(&mut is_listed[node as usize], true)).collect()
        };
        let orders = VertexOrder::orders(instance, graph, slots, control)?.into_iter().map(with_images).collect();
        Ok(VertexOrder::cheapest(ResidualGraph::new(instance, graph), orders, slots)
            .map(|vertex_order| Self { vertex_order, images }))
    }

    /// The most nodes on the frontier at once.
    pub fn width(&self) -> usize {
        self.vertex_order.width
    }

    /// Whether the slots fit in a pattern, with that of a step's own node.
    pub fn has_patterns(&self) -> bool {
        self.width() < SLOTS
    }

    pub(super) fn rounds(&self) -> Rounds<'_> {
        Rounds { front: self.vertex_order.front(), sweep_plan: self }
    }
}

pub(super) struct Rounds<'a> {
    pub front: Front<'a>,
    sweep_plan: &'a SweepPlan,
}

impl Rounds<'_> {
    /// A lookahead takes time to work out, which only a layer of some size repays.
    pub fn next(&mut self, with_lookahead: bool) -> Option<Round> {
        let (first, images) = (self.front.next()?, &self.sweep_plan.images);
        let others = node_orbit(first.node, images).len() - 1;
        let steps: Vec<Step> = std::iter::once(first).chain(self.front.by_ref().take(others)).collect();
        let kinds = if images.is_empty() { Vec::new() } else { kinds(&steps, images) };
        let may_close = steps[others].remaining == self.front.nodes().count();
        let lookahead = (with_lookahead && self.sweep_plan.has_patterns()).then(|| Lookahead::new(&self.front));
        Some(Round { steps, kinds, may_close, lookahead })
    }
}

fn kinds(steps: &[Step], images: &[Vec<Node>]) -> Vec<Vec<u64>> {
    let sorted = |[one, other]: [Node; 2]| [one.min(other), one.max(other)];
    let mut bits = FxHashMap::default();
    for (place, edge) in steps[0].edges.iter().enumerate() {
        let own = sorted([steps[0].node, edge.link.node]);
        for pair in orbit(own, images, |images, pair| sorted(pair.map(|node| images[node as usize]))) {
            bits.entry((pair, edge.link.forced)).or_insert(1 << place);
        }
    }
    let bit = |step: &Step, edge: &Edge| bits[&(sorted([step.node, edge.link.node]), edge.link.forced)];
    steps.iter().map(|step| step.edges.iter().map(|edge| bit(step, edge)).collect()).collect()
}

impl Round {
    /// Gives `found` each choice that the degrees of the first node and its neighbours allow.
    #[inline]
    pub fn for_each_choice(&self, state: &impl State, found: impl FnMut(Choice)) {
        self.steps[0].for_each_choice(|slot| state.degree(slot), found);
    }

    /// Whether there are no images to take care of.
    #[inline]
    pub fn is_lone(&self) -> bool {
        self.kinds.is_empty()
    }

    fn kinds_of(&self, choice: Choice) -> u64 {
        choice.into_iter().flatten().fold(0, |bits, place| bits | self.kinds[0][usize::from(place)])
    }

    /// Gives `taken` each edge that a choice takes, with its step.
    #[inline]
    pub fn for_each_edge(&self, choice: Choice, mut taken: impl FnMut(&Step, &Edge)) {
        if self.is_lone() {
            return self.steps[0].chosen(choice).for_each(|edge| taken(&self.steps[0], edge));
        }
        let chosen = self.kinds_of(choice);
        for (step, kinds) in self.steps.iter().zip(&self.kinds) {
            for each in step.edges.iter().zip(kinds).filter(|each| each.1 & chosen != 0) {
                taken(step, each.0);
            }
        }
    }

    /// What a choice makes of a state, unless that can be seen to lead nowhere.
    #[inline]
    pub fn apply<S: State>(&self, state: &S, choice: Choice) -> Option<S> {
        let mut state = *state;
        if self.is_lone() {
            let step = &self.steps[0];
            step.chosen(choice).try_for_each(|edge| state.join(step.slot, edge, self.may_close))?;
            state.free(step.slot);
        } else {
            self.apply_to_all(&mut state, self.kinds_of(choice))?;
        }
        self.lookahead.as_ref().is_none_or(|lookahead| lookahead.is_hopeful(state.pattern())).then_some(state)
    }

    fn apply_to_all(&self, state: &mut impl State, chosen: u64) -> Option<()> {
        for (step, kinds) in self.steps.iter().zip(&self.kinds) {
            for (edge, kind) in step.edges.iter().zip(kinds) {
                if kind & chosen != 0 {
                    (state.degree(step.slot) < 2 && state.degree(edge.slot) < 2).then_some(())?;
                    state.join(step.slot, edge, self.may_close)?;
                } else if edge.link.forced {
                    return None;
                }
            }
            let fits = |edge: &Edge| (edge.least..=edge.most).contains(&state.degree(edge.slot));
            (state.degree(step.slot) == 2 && step.edges.iter().all(fits)).then_some(())?;
            state.free(step.slot);
        }
        Some(())
    }
}
