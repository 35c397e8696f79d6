//! Turning side constraints into given and forbidden moves, at the price of most tours.
//!
//! A path is laid along every leg between waypoints but one, within which the solver visits all other squares. Of any
//! two moves that cross, one is forbidden.

use super::router::Router;
use crate::error::Error;
use crate::graph::arcs::{Arcs, FORWARD};
use crate::model::{Move, Problem, Tour};
use crate::options::Control;
use crate::random::Random;

/// One attempt. `bare` is the problem without its side constraints. The paths may cross, so the tour must still be judged.
pub(super) fn tour(
    bare: &Problem,
    arcs: &Arcs,
    router: &mut Router,
    random: &mut Random,
    control: &Control,
) -> Result<Option<Tour>, Error> {
    let mut problem = bare.clone();
    if !arcs.waypoints.is_empty() && !lay_legs(&mut problem, arcs, router, random, control)? {
        return Ok(None);
    }
    router.finish(arcs, &without_crossings(problem, arcs, random), random, control)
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
fn without_crossings(problem: Problem, arcs: &Arcs, random: &mut Random) -> Problem {
    let Some(lines) = &arcs.lines else { return problem };
    let given = problem.given_moves().chain(problem.given_edges()).map(Move::undirected);
    let mut places: Vec<usize> = (0..lines.sorted.len()).collect();
    random.shuffle(&mut places);
    let mut is_crossed = vec![false; places.len()];
    for place in given.filter_map(|line| lines.sorted.binary_search(&line).ok()).chain(places) {
        if !is_crossed[place] {
            lines.crossing(lines.sorted[place]).for_each(|other| is_crossed[other] = true);
        }
    }
    problem.without_edges(lines.sorted.iter().zip(is_crossed).filter(|each| each.1).map(|each| *each.0))
}
