//! The textbook searches: plain backtracking, and two orders of trying the moves. They are here for
//! teaching and comparison, so they prune nothing that the textbook does not.

mod choices;
mod method;
mod walk;

pub use method::Method;

use crate::error::Error;
use crate::graph::contradiction;
use crate::model::{Cause, Event, Problem, Reason, Tour};
use crate::options::{Control, Options};
use crate::support::Job;
use choices::{Listed, Packed};
use walk::{Effort, Walker};

/// A textbook search under way: an iterator over the tours that it finds.
///
/// It finds a closed tour once in each direction that meets the problem. A stop shows as one last
/// item, an error; if the iterator just ends, the search was exhausted.
pub struct Search {
    pub(crate) problem: Problem,
    method: Method,
    pub(crate) control: Control,
    /// Set when the facts contradict each other, so that there is nothing to search.
    refuted: Option<Reason>,
    /// `None` once there is nothing more to search.
    walker: Option<Box<dyn Walker>>,
    effort: Effort,
    /// The tour that the last event completed.
    waiting: Option<Tour>,
    /// A tour or a stop has been yielded.
    has_yielded: bool,
}

/// Begins a textbook search of any problem.
///
/// It starts at the problem's start; else, except for [`Method::Backtrack`], at (2,3); else at the
/// first square. For an open tour without a start it goes on to every other square, and so it does where there are
/// clues. A square with a clue is tried only at its own step.
///
/// ```
/// use knighttour::{Method, Options, Problem, search};
///
/// let mut search = search(&Problem::new(6, 6)?, Method::Degree, &Options::new())?;
/// search.next().expect("6x6 has a tour")?;
/// assert_eq!(search.visits(), 1132);
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn search(problem: &Problem, method: Method, options: &Options) -> Result<Search, Error> {
    problem.engine_for(Job::TextbookSearch)?;
    problem.held_area()?;
    // Counting colours is a proof of another kind, which these searches do not know.
    let refuted = problem.clue_fault().or_else(|| {
        let relaxed = problem.without_clues();
        Some(contradiction(&relaxed)?.of_relaxed(problem, &relaxed))
    });
    let control = options.start();
    let walker = match problem.lone_leaper() {
        _ if refuted.is_some() => None,
        Some(leaper) => Some(walk::begin(problem, method, Packed::new(problem.board, leaper), &control)?),
        None => Some(walk::begin(problem, method, Listed::new(problem.board), &control)?),
    };
    Ok(Search {
        problem: problem.clone(),
        method,
        control,
        refuted,
        walker,
        effort: Effort::default(),
        waiting: None,
        has_yielded: false,
    })
}

impl Search {
    /// Goes on by one placing or backtrack, or gives the tour that the last one completed. It ends as the iterator does.
    ///
    /// ```
    /// use knighttour::{Method, Options, Problem, search};
    ///
    /// let mut search = search(&Problem::new(6, 6)?, Method::Backtrack, &Options::new())?;
    /// assert_eq!(search.next_event().expect("it has a start")?.to_string(), "place 1 on (1,1)");
    /// # Ok::<(), knighttour::Error>(())
    /// ```
    pub fn next_event(&mut self) -> Option<Result<Event, Error>> {
        if self.waiting.is_some() {
            return self.next().map(|tour| tour.map(Event::Tour));
        }
        let walker = self.walker.as_mut()?;
        if let Err(stopped) = self.control.check_at((self.effort.visits as usize) << 6 | 0x3F) {
            (self.walker, self.has_yielded) = (None, true);
            return Some(Err(stopped.into()));
        }
        let (event, tour) = walker.event(&self.problem, &mut self.effort)?;
        self.waiting = tour;
        Some(Ok(event))
    }

    /// How often a square has been placed on the path, the start included.
    pub fn visits(&self) -> u64 {
        self.effort.visits
    }

    /// How often a square has been taken off the path.
    pub fn backtracks(&self) -> u64 {
        self.effort.backtracks
    }

    /// Why there is no tour, once the search is exhausted without having found one.
    pub fn reason(&self) -> Option<Reason> {
        let proved = !self.has_yielded && self.walker.as_ref().is_none_or(|walker| walker.is_exhausted());
        proved.then(|| self.refuted.clone().unwrap_or_else(|| Cause::Exhausted.into()))
    }
}

impl Iterator for Search {
    type Item = Result<Tour, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = match self.waiting.take() {
            None => self.walker.as_mut()?.advance(&self.problem, &mut self.effort, &self.control),
            waiting => Ok(waiting),
        };
        self.has_yielded |= !matches!(found, Ok(None));
        match found {
            Ok(tour) => tour.map(|tour| crate::verify::certify(&self.problem, &tour).map(|()| tour)),
            Err(stopped) => {
                self.walker = None;
                Some(Err(stopped.into()))
            }
        }
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Search").field("method", &self.method).field("visits", &self.visits()).finish_non_exhaustive()
    }
}
