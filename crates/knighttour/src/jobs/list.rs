//! Every tour of a problem, once each.

use crate::count::Enumeration;
use crate::error::Error;
use crate::graph::{Graph, Premises, orient};
use crate::model::{Problem, Tour};
use crate::options::{Control, Options, Stopped};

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
    Tours::new(problem, options.start())
}

/// The iterator that [`list`] returns.
pub struct Tours {
    problem: Problem,
    control: Control,
    enumeration: Option<Enumeration>,
    /// A tour that is due before the search goes on.
    waiting: Option<Tour>,
    directed: bool,
    /// The graph is split, so it yields each direction that meets the problem.
    split: bool,
    /// The graph's two hubs are alike, so it yields each open tour from both ends.
    twin_hubs: bool,
    listed: usize,
}

impl Tours {
    pub(super) fn new(problem: &Problem, control: Control) -> Result<Self, Error> {
        problem.board.held_area()?;
        let mut tours = Self {
            problem: problem.clone(),
            control,
            enumeration: None,
            waiting: None,
            directed: false,
            split: false,
            twin_hubs: false,
            listed: 0,
        };
        let Ok(premises) = Premises::check(problem) else { return Ok(tours) };
        tours.waiting = premises.lone_square();
        if tours.waiting.is_none() {
            tours.enumeration = Graph::propagated(&premises, &tours.control)?
                .ok()
                .map(|graph| Enumeration::new(graph, crate::solve::complete));
            (tours.split, tours.twin_hubs) = (premises.directed, premises.has_twin_hubs() && !premises.directed);
        }
        Ok(tours)
    }

    /// Takes each direction that meets the problem as a tour of its own.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = directed;
        self
    }

    pub(super) fn enumeration(&mut self) -> Option<&mut Enumeration> {
        self.enumeration.as_mut()
    }

    /// The next tour, unverified. Gives up, with `None`, once the search has taken `last_step` steps.
    pub(super) fn advance(&mut self, last_step: u64) -> Result<Option<Tour>, Stopped> {
        while self.waiting.is_none() {
            let Some(enumeration) = &mut self.enumeration else { break };
            let Some(mut tour) = enumeration.next(&self.problem, last_step, &self.control)? else {
                self.enumeration.take_if(|enumeration| enumeration.is_exhausted());
                break;
            };
            let is_the_lesser_direction = tour.indices[usize::from(tour.closed)] < tour.indices[tour.indices.len() - 1];
            let comes_twice = self.twin_hubs || (self.split && !self.directed && self.is_reversible(&tour));
            if comes_twice && !is_the_lesser_direction {
                continue;
            }
            orient(&self.problem, self.split, &mut tour);
            if self.directed && !self.split && self.is_reversible(&tour) {
                self.waiting.insert(tour.clone()).reverse();
            }
            return Ok(Some(tour));
        }
        Ok(self.waiting.take())
    }

    fn is_reversible(&self, tour: &Tour) -> bool {
        let problem = &self.problem;
        problem.given.is_empty()
            && !problem.has_fixed_end()
            && (!self.split || tour.moves().all(|step| !problem.forbids(step.reversed())))
    }
}

impl Iterator for Tours {
    type Item = Result<Tour, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.listed.is_multiple_of(1024) {
            self.control.report("list", self.listed, "tours");
        }
        self.listed += 1;
        match self.advance(u64::MAX) {
            Ok(tour) => tour.map(|tour| crate::verify::certify(&self.problem, &tour).map(|()| tour)),
            Err(stopped) => {
                self.enumeration = None;
                Some(Err(stopped.into()))
            }
        }
    }
}

impl std::fmt::Debug for Tours {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Tours").field("directed", &self.directed).finish_non_exhaustive()
    }
}
