//! The engines that can prove that there is no tour: the Held-Karp bound, SAT on regions and on the whole graph, and
//! those that take it apart.

use super::decomposers::Decomposers;
use crate::algorithms::cdcl::Satisfiability;
use crate::error::Error;
use crate::graph::{Edges, Graph, Instance, Node};
use crate::model::{Cause, Tour};
use crate::options::Control;
use crate::random::Random;
use crate::solve::complete::sat::SatSearch;
use crate::solve::cover::cycle_cover::Cover;
use crate::solve::halt::Halt;
use crate::solve::network::Network;
use crate::solve::refute::held_karp::SubgradientAscent;
use crate::verify::certify_weights;

/// Propagation has seen all that a smaller region holds.
const SMALLEST_REGION: u64 = 32;
/// A region gets at least this much work for each node.
const WORK_PER_REGION_NODE: u64 = 30;
/// About the work of setting up SAT on everything, for each path.
const SETUP_PER_PATH: u64 = 20;
/// The same for taking the graph apart.
const DECOMPOSING_PER_PATH: u64 = 100;
/// On a board it waits for so much more, which is some tens of milliseconds.
const LEAD_ON_A_BOARD: u64 = 1_000_000;
/// The longer the others fail, the likelier that is to win. So its share of the work grows, up to this.
const GREATEST_SHARE: u64 = 16;
/// The weights begin once they can take this many steps in a turn, which is about what setting them up costs.
const FEWEST_STEPS: u64 = 8;
/// The weights get up to this many steps to replace "a search found nothing" by a reason, for as much work
/// as the last turn's or as follows.
const STEPS_FOR_A_REASON: u64 = 200;
/// The least work that those steps may take: a few milliseconds.
const WORK_FOR_A_REASON: u64 = 400_000;

pub(crate) struct Provers<'a, E: Edges> {
    graph: &'a Graph<E>,
    /// Weights are checked against the problem, so a graph that is only part of one gets none.
    instance: Option<&'a Instance<'a>>,
    ascents: Vec<SubgradientAscent<E>>,
    /// The steps that each ascent has been given so far.
    steps: u64,
    whole: Option<SatSearch<'a, E>>,
    decomposers: Option<Decomposers<'a, E>>,
    random: Random,
}

impl<'a, E: Edges> Provers<'a, E> {
    pub fn new(graph: &'a Graph<E>, instance: Option<&'a Instance<'a>>, random: Random) -> Self {
        Self { graph, instance, ascents: Vec::new(), steps: 0, whole: None, decomposers: None, random }
    }

    /// `cover` is that of cycle patching, which is stuck at `spots`.
    pub fn turn(&mut self, work: u64, cover: &Cover, spots: &[Node], control: &Control) -> Result<Option<Tour>, Halt> {
        let (graph, share) = (self.graph, work / 3);
        control.check()?;
        self.search_regions(work / 4, cover, spots, control)?;
        self.weigh(work / 2 / SubgradientAscent::work_per_step(graph), control)?;
        if share < SETUP_PER_PATH * graph.path_count() as u64 {
            return Ok(None);
        }
        match self.decompose(work, control)? {
            Satisfiability::Possible(tour) => return Ok(Some(tour)),
            Satisfiability::Impossible => return Err(self.exhausted(work, control)),
            Satisfiability::Undecided => {}
        }
        control.report("sat", graph.path_count(), "paths");
        let whole = match &mut self.whole {
            Some(search) => search,
            None => self.whole.insert(SatSearch::new(graph, Network::whole(graph, control)?, cover, control)?),
        };
        match whole.find_tour(share, &mut self.random, control)? {
            Satisfiability::Possible(cover) => Ok(Some(graph.tour(&cover.links, control)?)),
            Satisfiability::Undecided => Ok(None),
            Satisfiability::Impossible => Err(self.exhausted(work, control)),
        }
    }

    /// A complete search has found nothing, but the weights may still say why.
    fn exhausted(&mut self, work: u64, control: &Control) -> Halt {
        let affordable = work.max(WORK_FOR_A_REASON) / SubgradientAscent::work_per_step(self.graph);
        match self.weigh(affordable.min(STEPS_FOR_A_REASON.saturating_sub(self.steps)), control) {
            Ok(()) | Err(Halt::Stopped) => self.graph.refutation(Cause::Exhausted, &[]).into(),
            Err(better) => better,
        }
    }

    fn decompose(&mut self, work: u64, control: &Control) -> Result<Satisfiability<Tour>, Halt> {
        let setup = DECOMPOSING_PER_PATH * self.graph.path_count().max(1) as u64;
        let share = |growth: u64| work.saturating_mul((work / growth).clamp(1, GREATEST_SHARE));
        // The shape of a board suits the engines that count, so there these begin later and get less.
        let [first_turn, for_tables, for_kernel] = match self.instance.is_some_and(|each| each.problem.is_graph()) {
            true => [setup, share(setup / 4), share(setup / 4)],
            false => [4 * setup + LEAD_ON_A_BOARD, share(4 * setup), work / GREATEST_SHARE],
        };
        let decomposers = match &mut self.decomposers {
            Some(decomposers) => decomposers,
            None if work < first_turn || self.graph.is_complete() => return Ok(Satisfiability::Undecided),
            None => self.decomposers.insert(Decomposers::new(self.graph, self.instance, self.random.fork(), control)?),
        };
        let verdict = decomposers.run_tables(for_tables, control)?;
        let for_kernel = if decomposers.is_narrow() { for_kernel / 8 } else { for_kernel };
        match verdict {
            Satisfiability::Undecided if for_kernel >= setup => Ok(decomposers.run_reduced(for_kernel, control)?),
            verdict => Ok(verdict),
        }
    }

    /// Regions of all sizes round the places where cycle patching is stuck, with equal work for each.
    fn search_regions(&self, work: u64, cover: &Cover, spots: &[Node], control: &Control) -> Result<(), Halt> {
        let (graph, each) = (self.graph, work / 8);
        control.report("sat", graph.path_count(), "paths");
        let largest = (each / WORK_PER_REGION_NODE).min(graph.path_count() as u64 / 2);
        for size in (0..).map(|doublings| SMALLEST_REGION << doublings).take_while(|&size| size <= largest) {
            for &centre in spots {
                let region = Network::around(graph, &[centre], size as usize, control)?;
                if let Some(nodes) = SatSearch::new(graph, region, cover, control)?.refute(each, control)? {
                    let squares = graph.squares_of(nodes.iter().copied());
                    return Err(graph.refutation(Cause::Region { squares }, &nodes).into());
                }
            }
        }
        Ok(())
    }

    /// Where direction matters, weights that ignore it are tried as well: they are found sooner, and are plainer.
    fn weigh(&mut self, steps: u64, control: &Control) -> Result<(), Halt> {
        // The verifier's count of weights knows no given edges.
        let instance = self.instance.filter(|instance| instance.problem.given_edges.is_empty());
        let (Some(instance), FEWEST_STEPS..) = (instance, steps) else { return Ok(()) };
        control.report("held-karp", self.steps as usize, "steps");
        self.steps += steps;
        for split in 0..=usize::from(instance.direction.matters) {
            if self.ascents.len() == split {
                let graph = Graph::<E>::undirected(instance)?;
                self.ascents.push(SubgradientAscent::new(
                    if split == 1 { graph.into_split(instance) } else { graph },
                    instance,
                    control,
                )?);
            }
            if let Some(weights) = self.ascents[split].run(self.steps, control)? {
                let failed = || Halt::Failed(Error::internal("its weights do not rule out a tour"));
                return Err(certify_weights(instance.problem, weights).map_or_else(failed, Halt::Refuted));
            }
        }
        Ok(())
    }
}
