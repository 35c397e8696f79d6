//! Tours with a symmetry.
//!
//! Whatever rules out every tour comes first, and then what the symmetry cannot do to any. After that three engines take
//! turns. The `quotient` finds tours by the usual engines, on one square of each set of images. SAT, with a clause from
//! each edge to its images, is complete. So is the `sweep`, on a narrow board.

mod clauses;
mod quotient;
mod sweep;

pub(crate) use clauses::{require_edge, require_symmetry};

use std::cell::OnceCell;

use super::complete::sat::SatSearch;
use super::cover::push_relabel::find_cover;
use super::halt::Halt;
use super::network::Network;
use super::portfolio::finders::patience;
use crate::algorithms::cdcl::Satisfiability;
use crate::error::Error;
use crate::graph::with_edges;
use crate::graph::{Edges, Graph, Instance, Node};
use crate::model::{Asymmetry, Cause, Motion, Move, Outcome, Problem, Provenance, Symmetry, Tour};
use crate::options::{Control, Stopped};
use crate::random::Random;
use sweep::SymmetricSweep;

/// The quotient's work for each unit of SAT's. SAT cannot merge cycles here, so it finds little on a large board.
const FINDERS_SHARE: u64 = 1;
/// SAT joins in once a round has so much work for each path.
const SAT_SETUP_PER_PATH: u64 = 40;

/// Likewise the sweep.
const SWEEP_SETUP_PER_PATH: u64 = 400;
/// Its share of the work grows with each round, up to this.
const GREATEST_SHARE_OF_A_SWEEP: u64 = 4;

/// As [`crate::engine::search`], for a problem without clues.
pub(crate) fn search(problem: &Problem, symmetry: Symmetry, seed: u64, control: &Control) -> Result<Outcome, Error> {
    let instance = match Instance::compile(problem, control)? {
        Ok(instance) => instance,
        Err(reason) => return Ok(Outcome::NoTour(reason)),
    };
    let motions = instance.symmetric_motions();
    if let Err(reason) = &motions
        && let Cause::Asymmetric { fault: Asymmetry::Shape(_), .. } = *reason.0
    {
        return Ok(Outcome::NoTour(reason.clone()));
    }
    // The colours of a board that falls apart say nothing that a proof could use, so they wait for this.
    let motions = match (super::pipeline::search(&problem.without_symmetry(), seed, control)?, motions) {
        (Outcome::Tour(_), Err(reason)) => return Ok(Outcome::NoTour(reason)),
        (Outcome::Tour(_), Ok(motions)) if !motions.is_empty() => motions,
        (outcome, _) => return Ok(outcome),
    };
    let random = &mut Random::new(seed);
    let found = with_edges!(instance, E => find::<E>(&instance, symmetry, &motions, random, control));
    match found {
        Ok(tour) => crate::verify::certify(problem, &tour).map(|()| Outcome::Tour(tour)),
        Err(halt) => halt.into_reason().map(Outcome::NoTour),
    }
}

fn find<E: Edges>(
    instance: &Instance<'_>,
    symmetry: Symmetry,
    motions: &[Motion],
    random: &mut Random,
    control: &Control,
) -> Result<Tour, Halt> {
    let graph = Graph::<E>::propagated(instance, control)??;
    let stuck = match complete(&graph, Some(instance), motions, random, control)? {
        Ok(mut tour) => {
            instance.direction.orient(instance.problem, &mut tour);
            return Ok(tour);
        }
        Err(stuck) => stuck.filter(|&node| !graph.is_hub(node)).map(|node| graph.square(node)),
    };
    let fault = if stuck.is_some() { Asymmetry::Forced } else { Asymmetry::Exhausted };
    let reason = fault.reason(instance.problem, symmetry, stuck.into_iter().collect());
    Err(reason.with(Provenance { stages: graph.stages, ..Provenance::default() }).into())
}

/// A tour of a propagated graph that one of the motions maps onto itself. If there is none, the node at which forced
/// moves alone show that, if they do. `instance` is its own, if nothing but propagation has changed it.
pub(crate) fn complete<E: Edges>(
    graph: &Graph<E>,
    instance: Option<&Instance<'_>>,
    motions: &[Motion],
    random: &mut Random,
    control: &Control,
) -> Result<Result<Tour, Option<Node>>, Stopped> {
    // A split graph does not hold the given edges.
    let edges: Vec<Move> =
        instance.iter().filter(|_| graph.is_split()).flat_map(|instance| instance.problem.given_edges()).collect();
    let has_edges = |tour: &Tour| {
        edges.is_empty()
            || tour.moves().filter(|step| edges.binary_search(&step.undirected()).is_ok()).count() == edges.len()
    };
    let (mut imposed, mut stuck) = (Vec::new(), None);
    for motion in motions {
        control.report("symmetry", graph.path_count(), "paths");
        let mut copy = graph.clone();
        match copy.impose(std::slice::from_ref(motion)) {
            Ok(()) if copy.is_complete() => match copy.completed_tour(control)? {
                tour if has_edges(&tour) => return Ok(Ok(tour)),
                _ => {}
            },
            Ok(()) => imposed.push((motion, copy.snapshot())),
            Err(node) => stuck = Some(node),
        }
    }
    if imposed.is_empty() {
        return Ok(Err(stuck));
    }
    let sweep = OnceCell::new();
    let (mut work, mut sat, mut sweeping) = (patience(graph), None, None);
    loop {
        let mut spent = 0;
        while spent < FINDERS_SHARE * work {
            let (motion, imposed) = &imposed[random.below(imposed.len() as u32) as usize];
            control.report("quotient", imposed.path_count(), "paths");
            if let Some(tour) =
                quotient::attempt(imposed, motion, &mut spent, random, &control.silent())?.filter(has_edges)
            {
                return Ok(Ok(tour));
            }
        }
        if sat.is_none() && work >= SAT_SETUP_PER_PATH * graph.path_count() as u64 {
            let Ok(cover) = find_cover(graph, None, random, control)? else { return Ok(Err(None)) };
            let mut search = SatSearch::new(graph, Network::whole(graph, control)?, &cover, control)?;
            require_symmetry(graph, motions, &mut search, |_, _| Ok::<(), Stopped>(()))?;
            edges.iter().for_each(|&edge| require_edge(graph, edge, &mut search));
            sat = Some(search);
        }
        if let Some(search) = &mut sat {
            control.report("sat", graph.path_count(), "paths");
            match search.search_region(work, control)? {
                Satisfiability::Possible(()) => return graph.tour(&search.model().links, control).map(Ok),
                Satisfiability::Impossible => return Ok(Err(None)),
                Satisfiability::Undecided => {}
            }
        }
        if let Some(instance) =
            instance.filter(|_| sweep.get().is_none() && work >= SWEEP_SETUP_PER_PATH * graph.path_count() as u64)
        {
            let planned = SymmetricSweep::<E>::new(instance, control)?;
            sweeping = sweep.get_or_init(|| planned).as_ref().and_then(SymmetricSweep::begin);
        }
        if let Some(Some(sweep)) = sweep.get() {
            let share = (work / (SWEEP_SETUP_PER_PATH * graph.path_count() as u64)).min(GREATEST_SHARE_OF_A_SWEEP);
            match sweep.run(&mut sweeping, work.saturating_mul(share), random, control)? {
                Satisfiability::Possible(tour) => return Ok(Ok(tour)),
                Satisfiability::Impossible => return Ok(Err(None)),
                Satisfiability::Undecided => {}
            }
        }
        work = control.next_round(work)?;
    }
}
