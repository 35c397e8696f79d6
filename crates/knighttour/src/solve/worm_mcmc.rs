//! Randomising a tour by Markov chain Monte Carlo, with the worm algorithm.
//!
//! A *worm* opens a gap in a cover and lets it wander, by edges that are drawn without bias, until it closes again. That
//! is as likely as its reverse, so in the long run all covers are equally likely, and so are the tours among them. Where
//! a tour does not come up soon, the cycles of a cover are merged, and that favours some.

use super::cover::cycle_cover::Cover;
use super::cover::push_relabel::find_cover;
use super::halt::Halt;
use super::portfolio::finders::{self, patience};
use crate::error::Error;
use crate::graph::with_edges;
use crate::graph::{Edges, Graph, Instance, NO_NODE, Node};
use crate::model::{Problem, Tour};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// The steps of the worms for each node. After so many, a move is as likely to be there as in any other cover.
const STEPS_PER_NODE: usize = 16;
/// On a graph of up to so many nodes, a tour comes up by itself often enough to wait for it.
const LARGEST_WAITED_FOR: usize = 256;
/// How many worms it is waited for, and how many run before each look.
const WORMS_WAITED: usize = 2048;
/// See [`WORMS_WAITED`].
const WORMS_BETWEEN_LOOKS: usize = 32;

/// Another tour of a problem that has this one, or now and then the same. It must have no symmetry, and no clues
/// that say more than moves do.
pub(crate) fn wander(problem: &Problem, tour: Tour, random: &mut Random, control: &Control) -> Result<Tour, Error> {
    let relaxed = problem.without_clues();
    let instance = Instance::compile(&relaxed, control)?.ok().filter(|_| tour.indices.len() > 1);
    let Some(instance) = instance else { return Ok(tour) };
    let mut tour = with_edges!(instance, E => wander_on::<E>(&instance, tour, random, control))?;
    instance.direction.orient(&relaxed, &mut tour);
    problem.begin_by_clues(&mut tour);
    Ok(tour)
}

fn wander_on<E: Edges>(
    instance: &Instance<'_>,
    tour: Tour,
    random: &mut Random,
    control: &Control,
) -> Result<Tour, Stopped> {
    match Graph::<E>::propagated(instance, control)? {
        Ok(graph) => randomised(&graph, tour, random, &control.silent()),
        Err(_) => Ok(tour),
    }
}

/// The same for a bipartite graph that is propagated.
pub(crate) fn randomised<E: Edges>(
    graph: &Graph<E>,
    tour: Tour,
    random: &mut Random,
    control: &Control,
) -> Result<Tour, Stopped> {
    let nodes: Vec<Node> = graph.unfinished().collect();
    let mut steps = STEPS_PER_NODE * nodes.len();
    while steps > 0
        && let Ok(cover) = find_cover(graph, Some(Cover { links: graph.links(&tour) }), random, control)?
    {
        let mut worms = Worms { graph, nodes: &nodes, cover, steps: 0 };
        if nodes.len() <= LARGEST_WAITED_FOR {
            for _ in 0..WORMS_WAITED / WORMS_BETWEEN_LOOKS {
                for _ in 0..WORMS_BETWEEN_LOOKS {
                    worms.run_one(random, control)?;
                }
                if worms.cover.cycle(nodes[0]).count() == nodes.len() {
                    return graph.tour(&worms.cover.links, control);
                }
            }
        }
        while worms.steps < steps {
            worms.run_one(random, control)?;
        }
        worms.cover.check_invariants(graph);
        match finders::attempt(graph, Some(worms.cover), patience(graph), random, control) {
            Ok((Some(other), _)) => return Ok(other),
            Err(Halt::Stopped) => return Err(Stopped),
            // Where tours are scarce, a cover that is nearer to one is merged more easily.
            _ => steps /= 8,
        }
    }
    Ok(tour)
}

struct Worms<'a, E: Edges> {
    graph: &'a Graph<E>,
    nodes: &'a [Node],
    cover: Cover,
    steps: usize,
}

impl<E: Edges> Worms<'_, E> {
    fn run_one(&mut self, random: &mut Random, control: &Control) -> Result<(), Stopped> {
        let (graph, cover) = (self.graph, &mut self.cover);
        let origin = self.nodes[random.below(self.nodes.len() as u32) as usize];
        let (mut node, mut arrival) = (origin, NO_NODE);
        loop {
            // `node` gives up an edge, and the far end of that takes another.
            let place = random.below(graph.need(node) as u32) as usize;
            let gap = std::mem::replace(&mut cover.links[node as usize][place], arrival);
            let is_spare = |other: &Node| !cover.chosen(graph, gap).contains(other);
            let spare = random.below((graph.degree(gap) - graph.need(gap)) as u32) as usize;
            let next = graph.neighbours(gap).filter(is_spare).nth(spare).expect("propagation leaves an edge to spare");
            let own = cover.chosen(graph, gap).iter().position(|&each| each == node).unwrap_or(0);
            cover.links[gap as usize][own] = next;
            self.steps += 1 + graph.degree(gap) / 16;
            control.check_at(self.steps)?;
            if next == origin {
                cover.replace(origin, NO_NODE, gap);
                return Ok(());
            }
            (node, arrival) = (next, gap);
        }
    }
}
