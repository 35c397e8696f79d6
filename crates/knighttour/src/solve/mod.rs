//! The solver. This file chooses among the engines; each of the others holds one technique.
//!
//! Cover, merge and shake find nearly every tour in near-linear time, but can only give up. The
//! cuts, the weights and SAT prove that there is none. Once the shake stalls they take turns, by the
//! `schedule`. Budgets count work and never time, so that the seed alone decides the tour.

pub(crate) mod clues;
mod clusters;
mod cover;
mod cuts;
mod detour;
mod exchange;
mod explain;
mod finders;
mod forest;
mod greedy;
mod learning;
mod matching;
mod mend;
mod merge;
mod narrow;
mod network;
mod order;
mod plainest;
mod plant;
mod proof;
mod provers;
mod prune;
mod sat;
mod schedule;
mod separator;
mod sets;
mod shake;
mod shortage;
mod sketch;
mod stir;
mod symmetric;
#[cfg(test)]
mod tests;
mod weights;

pub use explain::{Explanation, explain};
pub(crate) use explain::{explain_under, try_search};
pub(crate) use learning::Satisfiability;
pub use plant::generate;
pub(crate) use proof::deduce_under;
pub use proof::{Proof, deduce, prove};
pub(crate) use stir::wander;

use crate::error::Error;
use crate::graph::{Edges, Graph, Node, Premises, Strides, Table};
use crate::model::{Motion, Outcome, Problem, Reason, Tour};
use crate::options::{Control, Stopped};
use crate::random::Random;
use cover::Cover;
use cuts::{find_cut, find_pockets};
use matching::find_cover;
use merge::Labels;
use schedule::alternate;
use shake::Shaker;

/// Pruning can feed itself for long, a little at a time; the first rounds find nearly everything.
const PRUNING_ROUNDS: usize = 4;
/// The shake may go without progress for this much work, and so much more for each path, before others first
/// get a turn. That is about what their turn costs: a few passes over the graph.
const LEAST_PATIENCE: u64 = 10_000;
/// See [`LEAST_PATIENCE`].
const PATIENCE_PER_PATH: u64 = 4;

/// Why a search ended without a tour.
enum Halt {
    Refuted(Reason),
    Stopped,
    /// A proof failed its check, which is a bug in an engine.
    Failed(Error),
}

impl Halt {
    /// Why there is no tour, if that is proved. A stop and a bug are errors of their own kinds.
    fn into_reason(self) -> Result<Reason, Error> {
        match self {
            Self::Refuted(reason) => Ok(reason),
            Self::Stopped => Err(Stopped.into()),
            Self::Failed(error) => Err(error),
        }
    }
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Refuted(reason)
    }
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Finds a tour by search, and verifies it.
pub(crate) fn search(problem: &Problem, seed: u64, control: &Control) -> Result<Outcome, Error> {
    if !problem.clues.is_empty() {
        let outcome = clues::search(problem, seed, control.most_work.unwrap_or(u64::MAX), control);
        return Outcome::or_stopped(outcome.and_then(|outcome| outcome.ok_or_else(clues::too_loose)));
    }
    problem.held_area()?;
    if let Some(symmetry) = problem.symmetry {
        return Outcome::or_stopped(symmetric::search(problem, symmetry, seed, control));
    }
    control.report("refute", problem.square_count() as usize, "squares");
    let premises = match Premises::check(problem, control) {
        Ok(Ok(premises)) => premises,
        Ok(Err(reason)) => return Ok(Outcome::NoTour(reason)),
        Err(Stopped) => return Ok(Outcome::Stopped),
    };
    match premises.table {
        None => search_on::<Strides>(&premises, seed, control),
        Some(_) => search_on::<Table>(&premises, seed, control),
    }
}

/// Another search of a problem that is known to have a tour.
pub(crate) fn search_again(problem: &Problem, seed: u64, control: &Control) -> Result<Tour, Error> {
    match search(problem, seed, &control.silent())? {
        Outcome::Tour(tour) => Ok(tour),
        Outcome::NoTour(reason) => Err(Error::internal(format!("a problem with a tour was refuted: {reason}"))),
        Outcome::Stopped => Err(Stopped.into()),
    }
}

fn search_on<E: Edges>(premises: &Premises<'_>, seed: u64, control: &Control) -> Result<Outcome, Error> {
    let problem = premises.problem;
    match find_tour::<E>(premises, seed, control) {
        Ok(tour) => {
            control.report("verify", tour.indices.len(), "squares");
            let checked = crate::verify::certify_until(problem, &tour, |step| Ok(control.check_at(step)?));
            Outcome::or_stopped(checked.map(|()| Outcome::Tour(tour)))
        }
        Err(halt) => Outcome::or_stopped(halt.into_reason().map(|reason| {
            let plainest = plainest::plainest::<E>(premises, reason.clone(), control).unwrap_or(reason);
            Outcome::NoTour(premises.tell(plainest))
        })),
    }
}

/// A tour that agrees with the edges taken and dropped so far in a propagated graph, if there is one.
/// `whole` is its problem, if nothing but propagation has changed it. If there are `motions`, one of them keeps the tour.
pub(crate) fn complete<E: Edges>(
    graph: Graph<E>,
    whole: Option<&Problem>,
    motions: &[Motion],
    control: &Control,
) -> Result<Option<Tour>, Error> {
    if !motions.is_empty() {
        return Ok(symmetric::complete(&graph, motions, &mut Random::new(0), &control.silent())?.ok());
    }
    let premises = whole.map(|problem| Premises::check(problem, control)).transpose()?.and_then(Result::ok);
    match solve_graph(graph, premises.as_ref(), &mut Random::new(0), &control.silent()) {
        Ok(tour) => Ok(Some(tour)),
        Err(halt) => halt.into_reason().map(|_| None),
    }
}

fn find_tour<E: Edges>(premises: &Premises<'_>, seed: u64, control: &Control) -> Result<Tour, Halt> {
    control.check()?;
    if let Some(tour) = premises.lone_square() {
        return Ok(tour);
    }
    let (graph, random) = (Graph::<E>::deduced(premises, control)??, &mut Random::new(seed));
    // A board without two colours is split only for the sake of proofs, and its tours are easier to find as it is.
    if !graph.is_bipartite
        && !premises.direction.matters
        && let (Some(mut tour), _) = finders::attempt(&graph, None, patience(&graph), random, control)?
    {
        premises.turn_to_fit(&mut tour);
        premises.direction.orient(premises.problem, &mut tour);
        return Ok(tour);
    }
    let graph = graph.split_if_due(premises, control)??;
    if graph.regular().is_some_and(|graph| !graph.leaper().is_free())
        && let Some(reason) = find_cut(&graph, control)?
    {
        return Err(reason.into());
    }
    let mut tour = solve_graph(graph, Some(premises), random, control)?;
    premises.direction.orient(premises.problem, &mut tour);
    Ok(tour)
}

fn solve_graph<E: Edges>(
    graph: Graph<E>,
    premises: Option<&Premises<'_>>,
    random: &mut Random,
    control: &Control,
) -> Result<Tour, Halt> {
    let patience = patience(&graph);
    control.report("cover", graph.path_count(), "paths");
    let mut cover = find_cover(&graph, None, random, control)??;
    let contacts = merge(&graph, &mut cover, random, control)?;
    if !contacts.is_empty() {
        let mut shaker = Shaker::new(&graph, cover, contacts, random.fork(), control)?;
        let joined = shaker.run(patience, 3 * patience, control)?;
        control.report("work", shaker.work as usize, "units");
        cover = shaker.into_cover();
        if !joined {
            control.report("prune", graph.path_count(), "paths");
            if let Some(reason) = find_cut(&graph, control)? {
                return Err(reason.into());
            }
            // Some moves can be ruled out only when direction is ignored.
            let graph = match premises.filter(|each| each.direction.matters && each.colouring.is_some()) {
                Some(premises) => {
                    drop(graph);
                    let (undirected, _) = tighten(Graph::<E>::deduced(premises, control)??, None, random, control)?;
                    undirected.into_split(premises).settled(control)??
                }
                None => graph,
            };
            let (graph, cover) = tighten(graph, Some(cover), random, control)?;
            return alternate(&graph, premises, cover, patience, random, control);
        }
    }
    control.report("trace", graph.squares as usize, "squares");
    Ok(graph.tour(&cover.links, control)?)
}

/// The work that the shake may spend without progress before others first get a turn.
fn patience<E: Edges>(graph: &Graph<E>) -> u64 {
    LEAST_PATIENCE + PATIENCE_PER_PATH * graph.path_count() as u64
}

/// Merges what it can, and returns edges that connect the cycles that remain.
fn merge<E: Edges>(
    graph: &Graph<E>,
    cover: &mut Cover,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<[Node; 2]>, Halt> {
    control.report("merge", graph.path_count(), "paths");
    let mut labels = Labels::new(graph, cover, control)?;
    labels.merge(graph, cover, random, control)?;
    let cycles = labels.count;
    if cycles <= 1 {
        return Ok(Vec::new());
    }
    let contacts = labels.contacts(graph, control)?;
    let needs_a_hub = contacts.last().is_some_and(|&[one, other]| graph.is_hub(one.max(other)));
    if (needs_a_hub || contacts.len() + 1 < cycles)
        && let Some(reason) = find_cut(graph, control)?
    {
        return Err(reason.into());
    }
    Ok(contacts)
}

/// The refutations that cost a few passes over the board, and so wait until the shake has stalled.
fn tighten<E: Edges>(
    mut graph: Graph<E>,
    earlier: Option<Cover>,
    random: &mut Random,
    control: &Control,
) -> Result<(Graph<E>, Cover), Halt> {
    let mut cover = find_cover(&graph, earlier, random, control)??;
    for _ in 0..PRUNING_ROUNDS {
        control.report("prune", graph.path_count(), "paths");
        if !prune::prune(&mut graph, &cover, control)?.map_err(|conflict| graph.explain(conflict))? {
            break;
        }
        cover = find_cover(&graph, Some(cover), random, control)??;
    }
    find_pockets(&graph, control)?.map_or(Ok((graph, cover)), |reason| Err(reason.into()))
}
