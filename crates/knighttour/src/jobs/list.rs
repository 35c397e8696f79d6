//! Every tour of a problem, once each.

use super::classes::Classes;
use super::finder::Finder;
use crate::algorithms::cdcl::Satisfiability;
use crate::clues::{Numberings, Prepared, prepare};
use crate::count::{Enumerate, Enumeration};
use crate::error::Error;
use crate::graph::with_edges;
use crate::graph::{Direction, Edges, Graph, Instance};
use crate::model::{Motion, Problem, Tour};
use crate::options::{Control, Options, Stopped};
use crate::puzzle::solved_by_rules;
use crate::random::Random;
use crate::support::{Engine, Job};
use crate::verify::{Certifier, obeys};
use crate::{magic, side_constraints};

/// Lists every tour of a problem, lazily and in memory that does not grow with their number.
///
/// A tour and its reverse are one tour, which is given in a direction that meets the problem; see
/// [`Tours::directed`]. Each tour is verified. A stop shows as one last item, an error.
///
/// ```
/// use knighttour::{Options, Problem, list};
///
/// assert_eq!(list(&Problem::new(5, 6)?, &Options::new())?.count(), 8);
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn list(problem: &Problem, options: &Options) -> Result<Tours, Error> {
    problem.engine_for(Job::List)?;
    Tours::new(problem, None, options.start())
}

/// The iterator that [`list`] returns.
pub struct Tours {
    problem: Problem,
    control: Control,
    /// One for each way in which a symmetry can keep a tour. The last is under way.
    enumerations: Vec<Box<dyn Enumerate>>,
    /// In their place, for side constraints, sums, and clues that are more than moves.
    finder: Option<Finder>,
    /// The problem with its clues, if it has any. Those that are only moves are so in `problem`.
    clued: Option<Problem>,
    /// A tour that is due before the search goes on.
    waiting: Option<Tour>,
    /// Whether the caller asked for each direction.
    directed: bool,
    direction: Direction,
    classes: Option<Classes>,
    certifier: Option<Certifier>,
    listed: usize,
}

impl Tours {
    /// With `also`, only the tours whose moves it keeps. The problem must then have no clues.
    pub(super) fn new(problem: &Problem, also: Option<&Motion>, control: Control) -> Result<Self, Error> {
        problem.held_area()?;
        if let Some(only) = solved_by_rules(problem, &control)? {
            return Ok(Self { waiting: Some(only), ..Self::of(problem, None, None, control)? });
        }
        let finding = |finder: Option<Finder>, control| Ok(Self { finder, ..Self::of(problem, None, None, control)? });
        let tours = match problem.engine_for(Job::List)? {
            Engine::MagicSearch => {
                return finding(
                    magic::Lister::new(problem, &mut Random::new(0), &control)?
                        .ok()
                        .map(|own| Finder::Magic(own.into())),
                    control,
                );
            }
            Engine::SideSearch => {
                return finding(
                    side_constraints::lister(problem, &control)?.map(|own| Finder::Side(own.into())),
                    control,
                );
            }
            _ if problem.clues.is_empty() => {
                return Self::of(problem, Instance::compile(problem, &control)?.ok().as_ref(), also, control);
            }
            _ => match prepare(problem, &control)? {
                Prepared::Moves(relaxed) => Self::new(&relaxed, None, control),
                Prepared::Refuted(_) => finding(None, control),
                Prepared::Steps(clued) => finding(Some(Finder::Clues(Numberings::new(*clued).into())), control),
            }?,
        };
        Ok(Self { clued: Some(problem.clone()), directed: true, ..tours })
    }

    /// The same for a problem that has been compiled. Without an instance it has no tours.
    pub(super) fn of(
        problem: &Problem,
        instance: Option<&Instance<'_>>,
        also: Option<&Motion>,
        control: Control,
    ) -> Result<Self, Error> {
        // Even a lone square may not be its own image.
        let instance = instance.filter(|instance| instance.symmetric_motions().is_ok());
        let waiting = instance.and_then(Instance::lone_square);
        let enumerations = match instance.filter(|_| waiting.is_none()) {
            Some(instance) => with_edges!(instance, E => enumerate::<E>(instance, also, &control)?),
            None => Vec::new(),
        };
        Ok(Self {
            problem: problem.clone(),
            control,
            enumerations,
            finder: None,
            clued: None,
            waiting,
            directed: false,
            direction: instance.map(|instance| instance.direction).unwrap_or_default(),
            classes: None,
            certifier: None,
            listed: 0,
        })
    }

    /// Takes each direction that meets the problem as a tour of its own. With clues it always is, and with sums unless
    /// [classes](Self::classes) are asked for.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = directed || !self.clued.as_ref().unwrap_or(&self.problem).clues.is_empty();
        self
    }

    /// Gives just one of the tours that differ by a turn or a reflection that keeps the problem. A graph has none,
    /// and is refused.
    pub fn classes(mut self) -> Result<Self, Error> {
        self.classes = Some(Classes::new(self.clued.as_ref().unwrap_or(&self.problem))?);
        Ok(self)
    }

    /// Whether the tours are those of a graph, so that a sweep would find the same.
    pub(super) fn may_be_swept(&self) -> bool {
        !self.enumerations.is_empty()
    }

    /// About how many steps the whole search takes.
    pub(super) fn estimate_steps(&self) -> Result<f64, Stopped> {
        self.enumerations.iter().map(|enumeration| enumeration.estimate_steps(&self.control)).sum()
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.enumerations.is_empty() && self.finder.is_none() && self.waiting.is_none()
    }

    /// The next tour, unverified. Gives up, with `None`, once the search has taken `last_step` steps.
    pub(super) fn advance(&mut self, last_step: u64) -> Result<Option<Tour>, Error> {
        while let Some(tour) = self.advance_to_any(last_step)? {
            if self.classes.as_mut().is_none_or(|classes| classes.is_first(&tour, self.directed)) {
                return Ok(Some(tour));
            }
        }
        Ok(None)
    }

    /// Whether the finder gives the reverse of a tour too, which stands for both.
    fn is_repeat(&self, tour: &Tour) -> bool {
        let is_numbered = self.problem.is_numbered();
        if self.directed || is_numbered && (self.classes.is_none() || !self.problem.clues.is_empty()) {
            return false;
        }
        let mut reverse = tour.clone();
        reverse.indices[usize::from(tour.closed && !is_numbered)..].reverse();
        reverse.indices < tour.indices && obeys(&self.problem, &reverse)
    }

    fn advance_to_any(&mut self, last_step: u64) -> Result<Option<Tour>, Error> {
        while let Some(finder) = &mut self.finder {
            match finder.next(&self.problem, last_step, &self.control)? {
                Satisfiability::Possible(tour) if self.is_repeat(&tour) => {}
                Satisfiability::Possible(tour) => return Ok(Some(tour)),
                Satisfiability::Impossible => self.finder = None,
                Satisfiability::Undecided => return Ok(None),
            }
        }
        while self.waiting.is_none() {
            let Some(enumeration) = self.enumerations.last_mut() else { break };
            let Some(mut tour) = enumeration.next(&self.problem, last_step, &self.control)? else {
                match self.enumerations.pop_if(|enumeration| enumeration.is_exhausted()) {
                    Some(_) => continue,
                    None => break,
                }
            };
            if self.direction.is_repeat(&self.problem, &tour, self.directed) {
                continue;
            }
            self.direction.orient(&self.problem, &mut tour);
            if self.directed && self.direction.hides_reverse(&self.problem, &tour) {
                self.waiting.insert(tour.clone()).reverse();
            }
            return Ok(Some(tour));
        }
        Ok(self.waiting.take())
    }
}

fn enumerate<E: Edges>(
    instance: &Instance<'_>,
    also: Option<&Motion>,
    control: &Control,
) -> Result<Vec<Box<dyn Enumerate>>, Error> {
    let Ok(graph) = Graph::<E>::propagated(instance, control)? else { return Ok(Vec::new()) };
    let ways = instance.ways_to_keep(also, graph.is_split());
    // The solver of a symmetric graph has none of the quick proofs that there is no tour at all.
    if ways.iter().any(|motions| !motions.is_empty())
        && crate::solve::complete_graph(graph.clone(), None, &[], control)?.is_none()
    {
        return Ok(Vec::new());
    }
    let enumeration = |(mut graph, motions): (Graph<E>, Vec<Motion>)| {
        graph.impose(&motions).ok()?;
        let oracle = also.is_none().then_some(crate::solve::complete_graph as _);
        Some(Box::new(Enumeration::new(graph, instance.problem, motions, oracle)) as _)
    };
    Ok(std::iter::repeat_n(graph, ways.len()).zip(ways).filter_map(enumeration).collect())
}

impl Iterator for Tours {
    type Item = Result<Tour, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.listed.is_multiple_of(1024) {
            self.control.report("list", self.listed, "tours");
        }
        self.listed += 1;
        let next = self.advance(u64::MAX).inspect_err(|_| (self.enumerations, self.finder) = (Vec::new(), None));
        let problem = self.clued.as_ref().unwrap_or(&self.problem);
        Some(next.transpose()?.and_then(|mut tour| {
            problem.begin_by_clues(&mut tour);
            self.certifier.get_or_insert_with(|| Certifier::new(problem)).certify(problem, &tour).map(|()| tour)
        }))
    }
}

impl std::fmt::Debug for Tours {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Tours").field("directed", &self.directed).finish_non_exhaustive()
    }
}
