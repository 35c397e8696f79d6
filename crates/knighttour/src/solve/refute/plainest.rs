//! Choosing the reason that is easiest to follow.

use super::cut_vertices::find_pockets;
use super::toughness::find_cut;
use crate::graph::{Edges, Graph, Instance};
use crate::model::{Basis, Cause, Reason};
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::solve::cover::push_relabel::find_cover;

/// Swaps a reason that rests on a chain of deductions for one that can be seen at a glance, if
/// there is one: a dead end, a shortage or a cut with nothing but the given moves made.
pub(crate) fn plainest<E: Edges>(
    instance: &Instance<'_>,
    mut reason: Reason,
    control: &Control,
) -> Result<Reason, Stopped> {
    // A loop that was found without direction is shown the way its given moves run.
    if matches!(*reason.0, Cause::Loop { .. })
        && !reason.moves().into_iter().all(|step| instance.permits(step))
        && let Cause::Loop { squares, .. } = &mut *reason.0
    {
        squares.reverse();
    }
    if let Cause::Disconnected { basis, .. }
    | Cause::Bottleneck { basis, .. }
    | Cause::Pockets { basis, .. }
    | Cause::Separator { basis, .. } = *reason.0
        && basis >= Basis::Forced
        && let Ok(graph) = Graph::<E>::undirected(instance)
    {
        return Ok(find_cut(&graph, control)?.unwrap_or(reason));
    }
    if !matches!(
        *reason.0,
        Cause::DeadEnd { .. } | Cause::Shortage { .. } | Cause::Loop { basis: Basis::Forced, .. } | Cause::NoEnd { .. }
    ) {
        return Ok(reason);
    }
    let Ok(undirected) = Graph::<E>::undirected(instance) else { return Ok(reason) };
    let split = instance.direction.splits.then(|| undirected.clone().into_split(instance));
    let graphs = || std::iter::once(&undirected).chain(&split);
    if let Some(dead_end) = graphs().find_map(Graph::<E>::dead_end) {
        return Ok(dead_end);
    }
    // A square that no move reaches is no dead end to the graph, in which it could be both ends.
    if instance.problem.open
        && let Some(cut) = find_pockets(&undirected, control)?
    {
        return Ok(cut);
    }
    if !matches!(*reason.0, Cause::Loop { .. }) {
        for graph in graphs().filter(|graph| graph.is_bipartite) {
            if let Err(shortage) = find_cover(graph, None, &mut Random::new(0), control)? {
                return Ok(shortage);
            }
        }
    }
    Ok(reason)
}
