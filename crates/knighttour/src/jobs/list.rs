//! Every tour of a problem, once each.

use crate::count::{Enumerate, Enumeration};
use crate::error::Error;
use crate::graph::{Direction, Edges, Graph, Premises, Strides, Table};
use crate::model::{Problem, Tour};
use crate::options::{Control, Options, Stopped};
use crate::solve::clues::{Numberings, Prepared, prepare};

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
    /// In its place, for clues that are more than moves.
    numberings: Option<Box<Numberings>>,
    /// The problem with its clues, if it has any. Those that are only moves are so in `problem`.
    clued: Option<Problem>,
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
            numberings: None,
            clued: None,
            waiting: None,
            directed: false,
            direction: Direction::default(),
            listed: 0,
        };
        if !problem.clues.is_empty() {
            match prepare(problem, &tours.control)? {
                Prepared::Refuted(_) => {}
                Prepared::Moves(relaxed) => tours = Self::new(&relaxed, tours.control)?,
                Prepared::Steps(clued) => tours.numberings = Some(Numberings::new(*clued).into()),
            }
            return Ok(Self { clued: Some(problem.clone()), directed: true, ..tours });
        }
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

    /// Takes each direction that meets the problem as a tour of its own. With clues it always is.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = directed || self.clued.is_some();
        self
    }

    pub(super) fn enumeration(&self) -> Option<&dyn Enumerate> {
        self.enumeration.as_deref()
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.enumeration.is_none() && self.numberings.is_none()
    }

    /// The next tour, unverified. Gives up, with `None`, once the search has taken `last_step` steps.
    pub(super) fn advance(&mut self, last_step: u64) -> Result<Option<Tour>, Error> {
        if let Some(numberings) = &mut self.numberings {
            return numberings.next(&self.control).inspect(|tour| _ = self.numberings.take_if(|_| tour.is_none()));
        }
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
        let next = self.advance(u64::MAX).inspect_err(|_| (self.enumeration, self.numberings) = (None, None));
        let problem = self.clued.as_ref().unwrap_or(&self.problem);
        Some(next.transpose()?.and_then(|mut tour| {
            problem.begin_by_clues(&mut tour);
            crate::verify::certify(problem, &tour).map(|()| tour)
        }))
    }
}

impl std::fmt::Debug for Tours {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Tours").field("directed", &self.directed).finish_non_exhaustive()
    }
}
