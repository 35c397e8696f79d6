//! The engines that can only find tours: the shake, and fresh starts of it.
//!
//! A cover can be wrong in the large, as when the ends of an open tour lie where no tour has them, and
//! local changes take very long to mend that. A fresh start costs little and is often right. Where
//! direction matters, every other one sets out from a tour that ignores it: such a tour is far easier to
//! find, and is wrong only near the given moves that it makes backwards.

use super::cover::Cover;
use super::matching::find_cover;
use super::shake::Shaker;
use super::{Halt, merge, patience};
use crate::graph::{Graph, Premises};
use crate::model::Tour;
use crate::options::Control;
use crate::random::Random;
use crate::tuning::finders::SETUP_PER_PATH;

pub(super) struct Finders<'a> {
    graph: &'a Graph,
    /// If direction matters.
    directed: Option<&'a Premises<'a>>,
    undirected: Option<Graph>,
    pub shaker: Shaker<'a>,
    starts: u64,
    /// The work that fresh starts have been given, and have done.
    granted: u64,
    spent: u64,
    random: Random,
}

fn shaker<'a>(graph: &'a Graph, mut cover: Cover, random: &mut Random, control: &Control) -> Result<Shaker<'a>, Halt> {
    let contacts = merge(graph, &mut cover, random, control)?;
    Ok(Shaker::new(graph, cover, contacts, random.fork(), control)?)
}

impl<'a> Finders<'a> {
    pub fn new(
        graph: &'a Graph,
        premises: Option<&'a Premises<'a>>,
        cover: Cover,
        mut random: Random,
        control: &Control,
    ) -> Result<Self, Halt> {
        let (shaker, directed) = (shaker(graph, cover, &mut random, control)?, premises.filter(|each| each.directed));
        Ok(Self { graph, directed, undirected: None, shaker, starts: 0, granted: 0, spent: 0, random })
    }

    /// The shake goes on for as long as it makes progress.
    pub fn turn(&mut self, work: u64, control: &Control) -> Result<Option<Tour>, Halt> {
        if self.shaker.run(if self.starts == 0 { work } else { work / 2 }, u64::MAX, control)? {
            return Ok(Some(self.graph.tour(&self.shaker.cover().links, control)?));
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
        let mut attempt = |graph: &Graph, earlier: Option<Cover>| -> Result<Option<Tour>, Halt> {
            let cover = find_cover(graph, earlier, random, control)??;
            let (mut shaker, patience) = (shaker(graph, cover, random, control)?, patience(graph) << doublings);
            let joined = shaker.run(patience, 8 * patience, control)?;
            *spent += SETUP_PER_PATH * graph.path_count() as u64 + shaker.work;
            Ok(joined.then(|| graph.tour(&shaker.cover().links, control)).transpose()?)
        };
        let (Some(premises), 1) = (self.directed, self.starts % 2) else { return attempt(graph, None) };
        let undirected = match &mut self.undirected {
            Some(graph) => graph,
            None => self.undirected.insert(Graph::undirected(premises)?.settled(control)??),
        };
        let Some(mut tour) = attempt(undirected, None)? else { return Ok(None) };
        let (forwards, backwards) = tour.moves().fold((0, 0), |(forwards, backwards), step| {
            (forwards + u32::from(!premises.permits(step.reversed())), backwards + u32::from(!premises.permits(step)))
        });
        if backwards > forwards && !premises.problem.has_fixed_end() {
            tour.reverse();
        }
        attempt(graph, Some(Cover { links: graph.links(&tour) }))
    }
}
