//! The two answers to whether there is a tour.

use super::{Reason, Tour};

/// The answer to "is there a tour?". A job that gives up has no answer, and fails with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T = Tour> {
    /// There is one. This is the tour, or whatever the job makes of the tours.
    Tour(T),
    /// It is proved that there is none.
    NoTour(Reason),
}

impl<T> Outcome<T> {
    /// The tour, or `None` if it is proved that there is none.
    pub fn tour(self) -> Option<T> {
        match self {
            Self::Tour(tour) => Some(tour),
            _ => None,
        }
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Tour(tour) => Outcome::Tour(change(tour)),
            Self::NoTour(reason) => Outcome::NoTour(reason),
        }
    }
}
