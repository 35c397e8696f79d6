//! Every tour of a problem, once each.

use super::classes::Classes;
use crate::clues::{Numberings, Prepared, prepare};
use crate::count::{Enumerate, Enumeration};
use crate::error::Error;
use crate::graph::with_edges;
use crate::graph::{Direction, Edges, Graph, Instance};
use crate::model::{Motion, Problem, Tour};
use crate::options::{Control, Options, Stopped};
use crate::support::Job;
use crate::verify::Certifier;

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
    /// In their place, for clues that are more than moves.
    numberings: Option<Box<Numberings>>,
    /// The problem with its clues, if it has any. Those that are only moves are so in `problem`.
    clued: Option<Problem>,
    /// A tour that is due before the search goes on.
    waiting: Option<Tour>,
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
        if problem.clues.is_empty() {
            return Self::of(problem, Instance::compile(problem, &control)?.ok().as_ref(), also, control);
        }
        let tours = match prepare(problem, &control)? {
            Prepared::Moves(relaxed) => Self::new(&relaxed, None, control)?,
            Prepared::Refuted(_) => Self::of(problem, None, None, control)?,
            Prepared::Steps(clued) => {
                Self { numberings: Some(Numberings::new(*clued).into()), ..Self::of(problem, None, None, control)? }
            }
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
            numberings: None,
            clued: None,
            waiting,
            directed: false,
            direction: instance.map(|instance| instance.direction).unwrap_or_default(),
            classes: None,
            certifier: None,
            listed: 0,
        })
    }

    /// Takes each direction that meets the problem as a tour of its own. With clues it always is.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = directed || self.clued.is_some();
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
        self.enumerations.is_empty() && self.numberings.is_none() && self.waiting.is_none()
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

    fn advance_to_any(&mut self, last_step: u64) -> Result<Option<Tour>, Error> {
        if let Some(numberings) = &mut self.numberings {
            return numberings.next(&self.control).inspect(|tour| _ = self.numberings.take_if(|_| tour.is_none()));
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
        let next = self.advance(u64::MAX).inspect_err(|_| (self.enumerations, self.numberings) = (Vec::new(), None));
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
