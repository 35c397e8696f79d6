//! The engines that can only find tours: cycle patching, and fresh starts of it.
//!
//! A cover can be wrong in the large, as when the ends of an open tour lie where no tour has them, and
//! local changes take very long to mend that. A fresh start costs little and is often right. Where
//! the graph is split, every other one sets out from a tour that ignores direction: such a tour is far easier to
//! find, and is wrong only near the given moves that it makes backwards.

use crate::graph::{Edges, Graph, Instance, Node};
use crate::model::Tour;
use crate::options::Control;
use crate::random::Random;
use crate::solve::cover::cycle_cover::Cover;
use crate::solve::cover::greedy::greedy_cover;
use crate::solve::cover::push_relabel::find_cover;
use crate::solve::halt::Halt;
use crate::solve::join::cycle_patching::CyclePatcher;
use crate::solve::join::two_opt::CycleLabels;
use crate::solve::refute::toughness::find_cut;

/// About the work of finding a cover and merging it, for each path.
const SETUP_PER_PATH: u64 = 20;

/// Cycle patching may go without progress for this much work, and so much more for each path, before others first
/// get a turn. That is about what their turn costs: a few passes over the graph.
const LEAST_PATIENCE: u64 = 10_000;
/// See [`LEAST_PATIENCE`].
const PATIENCE_PER_PATH: u64 = 4;

pub(crate) struct Finders<'a, E: Edges> {
    graph: &'a Graph<E>,
    /// If the graph is split.
    directed: Option<&'a Instance<'a>>,
    undirected: Option<Graph<E>>,
    pub patcher: CyclePatcher<'a, E>,
    starts: u64,
    /// The work that fresh starts have been given, and have done.
    granted: u64,
    spent: u64,
    random: Random,
}

/// Covers, merges and patches with so much patience. Returns the tour if that gives one, and the work that it took.
pub(crate) fn attempt<E: Edges>(
    graph: &Graph<E>,
    earlier: Option<Cover>,
    patience: u64,
    random: &mut Random,
    control: &Control,
) -> Result<(Option<Tour>, u64), Halt> {
    let setup = SETUP_PER_PATH * graph.path_count() as u64;
    control.report("cover", graph.path_count(), "paths");
    let mut cover = if graph.is_bipartite {
        find_cover(graph, earlier, random, control)??
    } else {
        let (mut cover, gaps) = greedy_cover(graph, earlier, random, control)?;
        if !gaps.is_empty() {
            return Ok((None, setup + patience));
        }
        cover.tie_paths(graph);
        cover
    };
    let (contacts, mut work) = (merge(graph, &mut cover, random, control)?, 0);
    let patching = random.fork();
    if !contacts.is_empty() {
        let mut patcher = CyclePatcher::new(graph, cover, contacts, patching, control)?;
        if !patcher.run(patience, 8 * patience, control)? {
            return Ok((None, setup + patcher.work));
        }
        (work, cover) = (patcher.work, patcher.into_cover());
    }
    control.report("trace", graph.squares as usize, "squares");
    Ok((Some(graph.tour(&cover.links, control)?), setup + work))
}

/// The work that cycle patching may spend without progress before others first get a turn.
pub(crate) fn patience<E: Edges>(graph: &Graph<E>) -> u64 {
    LEAST_PATIENCE + PATIENCE_PER_PATH * graph.path_count() as u64
}

/// Merges what it can, and returns edges that connect the cycles that remain.
pub(crate) fn merge<E: Edges>(
    graph: &Graph<E>,
    cover: &mut Cover,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<[Node; 2]>, Halt> {
    control.report("merge", graph.path_count(), "paths");
    let mut labels = CycleLabels::new(graph, cover, control)?;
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

impl<'a, E: Edges> Finders<'a, E> {
    pub fn new(
        graph: &'a Graph<E>,
        instance: Option<&'a Instance<'a>>,
        mut cover: Cover,
        mut random: Random,
        control: &Control,
    ) -> Result<Self, Halt> {
        let contacts = merge(graph, &mut cover, &mut random, control)?;
        let (patcher, directed) = (
            CyclePatcher::new(graph, cover, contacts, random.fork(), control)?,
            instance.filter(|each| each.direction.splits),
        );
        Ok(Self { graph, directed, undirected: None, patcher, starts: 0, granted: 0, spent: 0, random })
    }

    /// Cycle patching goes on for as long as it makes progress.
    pub fn turn(&mut self, work: u64, control: &Control) -> Result<Option<Tour>, Halt> {
        if self.patcher.run(if self.starts == 0 { work } else { work / 2 }, u64::MAX, control)? {
            return Ok(Some(self.graph.tour(&self.patcher.cover().links, control)?));
        }
        self.granted = self.granted.saturating_add(work / 2);
        while self.spent + SETUP_PER_PATH * self.graph.path_count() as u64 + patience(self.graph) <= self.granted {
            if let Some(tour) = self.start_afresh(control)? {
                return Ok(Some(tour));
            }
        }
        Ok(None)
    }

    fn start_afresh(&mut self, control: &Control) -> Result<Option<Tour>, Halt> {
        self.starts += 1;
        // Each length of patience gets about the same work in all.
        let doublings = self.starts.div_ceil(2).trailing_zeros();
        let Self { graph, random, spent, .. } = self;
        let mut attempt = |graph: &Graph<E>, earlier: Option<Cover>| -> Result<Option<Tour>, Halt> {
            let (tour, work) = attempt(graph, earlier, patience(graph) << doublings, random, control)?;
            *spent += work;
            Ok(tour)
        };
        let (Some(instance), 1) = (self.directed, self.starts % 2) else { return attempt(graph, None) };
        let undirected = match &mut self.undirected {
            Some(graph) => graph,
            None => self.undirected.insert(Graph::<E>::deduced(instance, control)??),
        };
        let Some(mut tour) = attempt(undirected, None)? else { return Ok(None) };
        instance.turn_to_fit(&mut tour);
        if !instance.direction.matters {
            return Ok(Some(tour));
        }
        attempt(graph, Some(Cover { links: graph.links(&tour) }))
    }
}
