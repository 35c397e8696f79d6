//! Turning side constraints into given and forbidden moves, at the price of most tours.
//!
//! Of any two moves that cross, one is forbidden. A path is laid along every leg between waypoints but one, within which
//! the solver visits all other squares. Where the paths leave it no room for that, the search for the longest makes
//! a short tour through the waypoints grow.

use super::router::Router;
use crate::best::{Longest, Shortest};
use crate::error::Error;
use crate::graph::arcs::{Arcs, FORWARD};
use crate::model::{Lines, Move, Problem, Tour};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// The rounds in which a short tour may grow without getting any longer.
const IDLE_ROUNDS: u32 = 2;

/// One attempt by the solver.
pub(super) fn solved(
    problem: &Problem,
    router: &mut Router,
    random: &mut Random,
    control: &Control,
) -> Result<Option<Tour>, Error> {
    let planar = without_crossings(problem, random);
    let (arcs, mut restricted) = (&Arcs::new(&planar.without_symmetry(), control)?, planar.without_side_constraints());
    if !arcs.waypoints.is_empty() && !lay_legs(&mut restricted, arcs, router, random, control)? {
        return Ok(None);
    }
    router.finish(arcs, &restricted, random, control)
}

/// One attempt by growing, which takes far longer.
pub(super) fn grown(problem: &Problem, random: &mut Random, control: &Control) -> Result<Option<Tour>, Stopped> {
    let planar = without_crossings(problem, random);
    let mut shortest = Shortest::new(&planar, control)?;
    shortest.route(random, control)?;
    let Some(short) = shortest.tour else { return Ok(None) };
    let (mut longest, mut idle) = (Longest::new(&planar, Some(short), random.word(), control)?, 0);
    while idle < IDLE_ROUNDS && longest.length() < problem.square_count() {
        let length = longest.length();
        control.report("grow", length as usize, "squares");
        longest.grow(&control.silent())?;
        idle += u32::from(longest.length() == length);
    }
    Ok(longest.tour.filter(|tour| tour.indices.len() as u64 == problem.square_count()))
}

/// Whether there was room for them.
fn lay_legs(
    problem: &mut Problem,
    arcs: &Arcs,
    router: &mut Router,
    random: &mut Random,
    control: &Control,
) -> Result<bool, Error> {
    let [start, end] = problem.fixed_ends().map(|end| end.map(|square| arcs.board.index(square) as u32));
    let mut stops: Vec<u32> = start.into_iter().chain(arcs.waypoints.iter().copied()).chain(end).collect();
    stops.dedup();
    router.begin(stops.iter().copied());
    let mut legs: Vec<[u32; 2]> =
        stops.iter().zip(stops.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect();
    legs.truncate(legs.len() - usize::from(!arcs.closed));
    random.shuffle(&mut legs);
    // Beyond a loose end there is a leg without a path already. One that a given move spans has no room.
    if arcs.closed || start.is_some() && end.is_some() {
        let roomy = legs.iter().position(|&[from, to]| arcs.given[FORWARD][from as usize] != to);
        legs.swap_remove(roomy.unwrap_or(0));
    }
    for leg in legs {
        control.check()?;
        let Some(path) = router.cheapest(arcs, leg, None, random) else {
            router.make_room(arcs, leg.into_iter());
            return Ok(false);
        };
        router.lay(&path, problem);
    }
    Ok(true)
}

/// Keeps the given moves, and then the others in random order, unless one that is kept crosses them.
fn without_crossings(problem: &Problem, random: &mut Random) -> Problem {
    if !problem.forbids_crossings() {
        return problem.clone();
    }
    let lines = Lines::new(problem.edges().collect());
    let given = problem.given_moves().chain(problem.given_edges()).map(Move::undirected);
    let mut places: Vec<usize> = (0..lines.sorted.len()).collect();
    random.shuffle(&mut places);
    let mut is_crossed = vec![false; places.len()];
    for place in given.filter_map(|line| lines.sorted.binary_search(&line).ok()).chain(places) {
        if !is_crossed[place] {
            lines.crossing(lines.sorted[place]).for_each(|other| is_crossed[other] = true);
        }
    }
    let crossed = lines.sorted.iter().zip(is_crossed).filter(|each| each.1).map(|each| *each.0);
    Problem { uncrossed: false, ..problem.without_edges(crossed) }
}
