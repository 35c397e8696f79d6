//! The engines that can prove that there is no tour: the weights, and SAT on regions and on everything.

use super::Halt;
use super::cover::Cover;
use super::network::Network;
use super::sat::{SatSearch, Satisfiability};
use super::weights::Ascent;
use crate::error::Error;
use crate::graph::{Graph, Node, Premises};
use crate::model::{Cause, Reason, Tour};
use crate::options::Control;
use crate::random::Random;
use crate::tuning::provers::{
    FEWEST_STEPS, SETUP_PER_PATH, SMALLEST_REGION, STEPS_FOR_A_REASON, WORK_FOR_A_REASON, WORK_PER_REGION_NODE,
};
use crate::verify::certify_weights;

pub(super) struct Provers<'a> {
    graph: &'a Graph,
    /// Weights are checked against the problem, so a graph that is only part of one gets none.
    premises: Option<&'a Premises<'a>>,
    ascents: Vec<Ascent>,
    /// The steps that each ascent has been given so far.
    steps: u64,
    whole: Option<SatSearch<'a>>,
    random: Random,
}

impl<'a> Provers<'a> {
    pub fn new(graph: &'a Graph, premises: Option<&'a Premises<'a>>, random: Random) -> Self {
        Self { graph, premises, ascents: Vec::new(), steps: 0, whole: None, random }
    }

    /// `cover` is the shake's, which is stuck at `spots`.
    pub fn turn(&mut self, work: u64, cover: &Cover, spots: &[Node], control: &Control) -> Result<Option<Tour>, Halt> {
        let (graph, share) = (self.graph, work / 3);
        control.check()?;
        self.search_regions(work / 4, cover, spots, control)?;
        self.weigh(work / 2 / Ascent::work_per_step(graph), control)?;
        if share < SETUP_PER_PATH * graph.path_count() as u64 {
            return Ok(None);
        }
        control.report("sat", graph.path_count(), "paths");
        let whole = match &mut self.whole {
            Some(search) => search,
            None => self.whole.insert(SatSearch::new(graph, Network::whole(graph, control)?, cover, control)?),
        };
        match whole.find_tour(share, &mut self.random, &mut |_| (), control)? {
            Satisfiability::Possible(cover) => Ok(Some(graph.tour(&cover.links, control)?)),
            Satisfiability::Undecided => Ok(None),
            Satisfiability::Impossible => {
                let affordable = work.max(WORK_FOR_A_REASON) / Ascent::work_per_step(graph);
                match self.weigh(affordable.min(STEPS_FOR_A_REASON.saturating_sub(self.steps)), control) {
                    Ok(()) | Err(Halt::Stopped) => Err(Reason::from(Cause::Exhausted).into()),
                    Err(better) => Err(better),
                }
            }
        }
    }

    /// Regions of all sizes round the places where the shake is stuck, with equal work for each.
    fn search_regions(&self, work: u64, cover: &Cover, spots: &[Node], control: &Control) -> Result<(), Halt> {
        let (graph, each) = (self.graph, work / 8);
        control.report("sat", graph.path_count(), "paths");
        let largest = (each / WORK_PER_REGION_NODE).min(graph.path_count() as u64 / 2);
        for size in (0..).map(|doublings| SMALLEST_REGION << doublings).take_while(|&size| size <= largest) {
            for &centre in spots {
                let region = Network::around(graph, centre, size as usize, control)?;
                if let Some(nodes) = SatSearch::new(graph, region, cover, control)?.refute(each, control)? {
                    return Err(Reason::from(Cause::Region { squares: graph.squares_of(nodes) }).into());
                }
            }
        }
        Ok(())
    }

    /// Where direction matters, weights that ignore it are tried as well: they are found sooner, and are plainer.
    fn weigh(&mut self, steps: u64, control: &Control) -> Result<(), Halt> {
        let (Some(premises), FEWEST_STEPS..) = (self.premises, steps) else { return Ok(()) };
        control.report("weigh", self.steps as usize, "steps");
        self.steps += steps;
        for split in 0..=usize::from(premises.directed) {
            if self.ascents.len() == split {
                let graph = Graph::undirected(premises)?;
                self.ascents.push(Ascent::new(if split == 1 { graph.into_split(premises) } else { graph }, control)?);
            }
            if let Some(weights) = self.ascents[split].run(self.steps, control)? {
                let failed = || Halt::Failed(Error::internal("its weights do not rule out a tour"));
                return Err(certify_weights(premises.problem, weights).map_or_else(failed, Halt::Refuted));
            }
        }
        Ok(())
    }
}
