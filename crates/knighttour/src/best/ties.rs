//! The choice among the longest or the shortest tours by later goals: branch and bound over all of that length.

use super::branch_and_bound::{Exhaustion, Ties};
use super::move_graph::{MoveGraph, Node};
use super::objective::{Bends, Objective};
use super::propagation::narrow;
use super::two_matching::TwoMatching;
use crate::error::Error;
use crate::model::{Goal, Problem, Tour};
use crate::options::Control;

/// The best tour that is as long as this one by all goals but the first, and whether every such tour has been judged.
pub(crate) fn best_of_its_length(
    problem: &Problem,
    goals: &[Goal],
    mut best: Tour,
    work: u64,
    control: &Control,
) -> Result<(Tour, bool), Error> {
    let (length, next) = (best.indices.len() as u64, goals[1]);
    let Some(graph) =
        MoveGraph::new(problem, problem.squares(), true, control)?.and_then(narrow).filter(|_| length > 2)
    else {
        return Ok((best, true));
    };
    let costs = |tour: &Tour| goals[1..].iter().map(|goal| goal.cost_of(tour)).collect::<Vec<_>>();
    let (colours, mut least) = (graph.colours(), costs(&best));
    let bends = (next.sign() > 0).then(|| Bends::new(Objective(&[next]), &graph)).transpose()?;
    let first = least[0];
    let mut judge = |matching: &TwoMatching, root: Node| {
        let tour = matching.tour(&graph, problem, root);
        if let Some(own) = Some(costs(&tour)).filter(|own| *own < least) {
            (best, least) = (tour, own);
        }
        least[0]
    };
    let new = if goals[0] == Goal::FewestSquares { Exhaustion::for_shortest } else { Exhaustion::new };
    let mut search = new(&graph, colours.as_deref(), length);
    search.ties = Some(Ties { judge: &mut judge, bends: bends.as_ref(), least: first });
    let is_complete = search.run(length, work, control);
    Ok((best, is_complete))
}
