//! Every tour of a problem, once each.

use crate::count::{Enumerate, Enumeration};
use crate::error::Error;
use crate::graph::{Direction, Edges, Graph, Premises, Strides, Table};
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
    enumeration: Option<Box<dyn Enumerate>>,
    /// A tour that is due before the search goes on.
    waiting: Option<Tour>,
    directed: bool,
    direction: Direction,
    listed: usize,
}

impl Tours {
    pub(super) fn new(problem: &Problem, control: Control) -> Result<Self, Error> {
        problem.held_area()?;
        let mut tours = Self {
            problem: problem.clone(),
            control,
            enumeration: None,
            waiting: None,
            directed: false,
            direction: Direction::default(),
            listed: 0,
        };
        let Ok(premises) = Premises::check(problem, &tours.control)? else { return Ok(tours) };
        (tours.waiting, tours.direction) = (premises.lone_square(), premises.direction);
        if tours.waiting.is_none() {
            tours.enumeration = match premises.table {
                None => enumerate::<Strides>(&premises, &tours.control)?,
                Some(_) => enumerate::<Table>(&premises, &tours.control)?,
            };
        }
        Ok(tours)
    }

    /// Takes each direction that meets the problem as a tour of its own.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = directed;
        self
    }

    pub(super) fn enumeration(&self) -> Option<&dyn Enumerate> {
        self.enumeration.as_deref()
    }

    /// The next tour, unverified. Gives up, with `None`, once the search has taken `last_step` steps.
    pub(super) fn advance(&mut self, last_step: u64) -> Result<Option<Tour>, Stopped> {
        while self.waiting.is_none() {
            let Some(enumeration) = &mut self.enumeration else { break };
            let Some(mut tour) = enumeration.next(&self.problem, last_step, &self.control)? else {
                self.enumeration.take_if(|enumeration| enumeration.is_exhausted());
                break;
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

fn enumerate<E: Edges>(premises: &Premises<'_>, control: &Control) -> Result<Option<Box<dyn Enumerate>>, Stopped> {
    let graph = Graph::<E>::propagated(premises, control)?.ok();
    Ok(graph.map(|graph| Box::new(Enumeration::new(graph, crate::solve::complete)) as _))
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
