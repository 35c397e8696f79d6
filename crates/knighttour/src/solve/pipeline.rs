//! The order in which the engines are tried on a problem without clues or a symmetry.
//!
//! Finding a cycle cover and patching its cycles together gives nearly every tour in near-linear time, but can only give
//! up. So the refutations that cost a few passes over the graph wait until patching has stalled. If they fail too, the
//! `portfolio` takes over.

use super::cover::cycle_cover::Cover;
use super::cover::push_relabel::find_cover;
use super::halt::Halt;
use super::join::cycle_patching::CyclePatcher;
use super::portfolio::finders::{self, merge, patience};
use super::portfolio::schedule::alternate;
use super::refute::cut_vertices::find_pockets;
use super::refute::toughness::find_cut;
use super::refute::{dulmage_mendelsohn, plainest};
use super::subdivision::Subdivision;
use crate::error::Error;
use crate::graph::Table;
use crate::graph::with_edges;
use crate::graph::{Edges, Graph, Instance};
use crate::model::Cause;
use crate::model::{Outcome, Problem, Tour};
use crate::options::Control;
use crate::random::Random;

/// Pruning can feed itself for long, a little at a time; the first rounds find nearly everything.
const PRUNING_ROUNDS: usize = 4;

/// Finds a tour and verifies it, or proves that there is none.
pub(super) fn search(problem: &Problem, seed: u64, control: &Control) -> Result<Outcome, Error> {
    control.report("refute", problem.square_count() as usize, "squares");
    let instance = match Instance::compile(problem, control)? {
        Ok(instance) => instance,
        Err(reason) => return Ok(Outcome::NoTour(reason)),
    };
    with_edges!(instance, E => search_on::<E>(&instance, seed, control))
}

fn search_on<E: Edges>(instance: &Instance<'_>, seed: u64, control: &Control) -> Result<Outcome, Error> {
    let problem = instance.problem;
    match find_tour::<E>(instance, seed, control) {
        Ok(tour) => {
            control.report("verify", tour.indices.len(), "squares");
            crate::verify::certify_until(problem, &tour, |step| Ok(control.check_at(step)?))?;
            Ok(Outcome::Tour(tour))
        }
        Err(halt) => {
            let reason = halt.into_reason()?;
            let plainest = plainest::plainest::<E>(instance, reason.clone(), control).unwrap_or(reason);
            Ok(Outcome::NoTour(instance.tell(plainest)))
        }
    }
}

fn find_tour<E: Edges>(instance: &Instance<'_>, seed: u64, control: &Control) -> Result<Tour, Halt> {
    control.check()?;
    if let Some(tour) = instance.lone_square() {
        return Ok(tour);
    }
    let (graph, random) = (Graph::<E>::deduced(instance, control)??, &mut Random::new(seed));
    // A board without two colours is split only for the sake of proofs, and its tours are easier to find as it is.
    if !graph.is_bipartite
        && !instance.direction.matters
        && let (Some(mut tour), _) = finders::attempt(&graph, None, patience(&graph), random, control)?
    {
        instance.turn_to_fit(&mut tour);
        instance.direction.orient(instance.problem, &mut tour);
        return Ok(tour);
    }
    let graph = graph.split_if_due(instance, control)??;
    if graph.regular().is_some_and(|graph| !graph.leaper().is_free())
        && let Some(reason) = find_cut(&graph, control)?
    {
        return Err(reason.into());
    }
    let mut tour = match graph.is_split() && !instance.problem.given_edges.is_empty() {
        true => match solve_subdivided(instance.problem, seed, control)? {
            Some(tour) => tour,
            None => {
                return Err(find_cover(&graph, None, random, control)?
                    .err()
                    .unwrap_or_else(|| graph.refutation(Cause::Exhausted, &[]))
                    .into());
            }
        },
        false => solve_graph(graph, Some(instance), random, control)?,
    };
    instance.direction.orient(instance.problem, &mut tour);
    Ok(tour)
}

/// A reason would speak of vertices that the problem does not have, so it is not passed on.
fn solve_subdivided(problem: &Problem, seed: u64, control: &Control) -> Result<Option<Tour>, Halt> {
    let subdivision = Subdivision::new(problem);
    let tour = Instance::compile(&subdivision.problem, control)?
        .map_err(Halt::Refuted)
        .and_then(|instance| find_tour::<Table>(&instance, seed, control));
    match tour {
        Ok(tour) => Ok(Some(subdivision.original_tour(&tour))),
        Err(Halt::Refuted(_)) => Ok(None),
        Err(halt) => Err(halt),
    }
}

pub(super) fn solve_graph<E: Edges>(
    graph: Graph<E>,
    instance: Option<&Instance<'_>>,
    random: &mut Random,
    control: &Control,
) -> Result<Tour, Halt> {
    let patience = patience(&graph);
    control.report("cover", graph.path_count(), "paths");
    let mut cover = find_cover(&graph, None, random, control)??;
    let contacts = merge(&graph, &mut cover, random, control)?;
    if !contacts.is_empty() {
        let mut patcher = CyclePatcher::new(&graph, cover, contacts, random.fork(), control)?;
        let joined = patcher.run(patience, 3 * patience, control)?;
        control.report("work", patcher.work as usize, "units");
        cover = patcher.into_cover();
        if !joined {
            control.report("prune", graph.path_count(), "paths");
            if let Some(reason) = find_cut(&graph, control)? {
                return Err(reason.into());
            }
            // Some moves can be ruled out only when direction is ignored.
            let graph = match instance.filter(|each| each.direction.matters && each.colouring.is_some()) {
                Some(instance) => {
                    drop(graph);
                    let (undirected, _) = tighten(Graph::<E>::deduced(instance, control)??, None, random, control)?;
                    undirected.into_split(instance).settled(control)??
                }
                None => graph,
            };
            let (graph, cover) = tighten(graph, Some(cover), random, control)?;
            return alternate(&graph, instance, cover, patience, random, control);
        }
    }
    control.report("trace", graph.squares as usize, "squares");
    Ok(graph.tour(&cover.links, control)?)
}

/// The refutations that cost a few passes over the board, and so wait until cycle patching has stalled.
pub(crate) fn tighten<E: Edges>(
    mut graph: Graph<E>,
    earlier: Option<Cover>,
    random: &mut Random,
    control: &Control,
) -> Result<(Graph<E>, Cover), Halt> {
    let mut cover = find_cover(&graph, earlier, random, control)??;
    for _ in 0..PRUNING_ROUNDS {
        control.report("prune", graph.path_count(), "paths");
        if !dulmage_mendelsohn::prune(&mut graph, &cover, control)?.map_err(|conflict| graph.explain(conflict))? {
            break;
        }
        cover = find_cover(&graph, Some(cover), random, control)??;
    }
    find_pockets(&graph, control)?.map_or(Ok((graph, cover)), |reason| Err(reason.into()))
}
