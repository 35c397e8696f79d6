//! Tours that differ by a turn or a reflection are one *class*.

use crate::error::Error;
use crate::model::{Motion, Problem, Tour};
use crate::random::Random;
use crate::support::Job;

/// Picks one tour of each class, and needs no memory of the others for that.
pub(super) struct Classes {
    problem: Problem,
    motions: Option<Vec<Motion>>,
}

impl Classes {
    pub fn new(problem: &Problem) -> Result<Self, Error> {
        problem.engine_for(Job::CountClasses).map(|_| Self { problem: problem.clone(), motions: None })
    }

    /// Whether a tour comes first in its class, by a sum over its moves that is quick, and then by the moves themselves.
    pub fn is_first(&mut self, tour: &Tour, directed: bool) -> bool {
        let motions = self.motions.get_or_insert_with(|| self.problem.motions(directed));
        // Without its last move, a closed tour shows where its numbers begin.
        let numbered = self.problem.magic.map(|_| Tour { closed: false, ..tour.clone() });
        let tour = numbered.as_ref().unwrap_or(tour);
        let sum =
            |motion| moves(tour, motion, directed).fold(0, |sum: u64, step| sum.wrapping_add(Random::new(step).word()));
        let sorted = |motion| {
            let mut moves: Vec<u64> = moves(tour, motion, directed).collect();
            moves.sort_unstable();
            moves
        };
        let (identity, own) = (&motions[0], sum(&motions[0]));
        motions[1..]
            .iter()
            .all(|motion| own.cmp(&sum(motion)).then_with(|| sorted(identity).cmp(&sorted(motion))).is_le())
    }
}

/// A number for each move of a tour's image.
fn moves<'a>(tour: &'a Tour, motion: &'a Motion, directed: bool) -> impl Iterator<Item = u64> + 'a {
    let following = tour.indices[1..].iter().chain(tour.indices.first().filter(|_| tour.closed));
    tour.indices.iter().zip(following).map(move |(&from, &to)| {
        let [from, to] = [from, to].map(|index| u64::from(motion.of(index)));
        if directed || from < to { from << 32 | to } else { to << 32 | from }
    })
}
