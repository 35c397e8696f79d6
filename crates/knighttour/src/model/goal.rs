//! What makes one tour better than another.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::angle::degrees;
use super::shape::is_turn;
use super::{Angle, Problem, Tour};
use crate::error::{Error, choose};

/// What [`best`](crate::best()) looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The fewest [turns](Tour::turns).
    FewestTurns,
    /// The most turns.
    MostTurns,
    /// The fewest [crossings](Tour::crossings).
    FewestCrossings,
    /// The most crossings.
    MostCrossings,
    /// The longest cycle, or the longest path if the problem is open. It may leave squares out.
    MostSquares,
    /// The shortest cycle or path that obeys the rest of the problem, such as from its start to its end.
    FewestSquares,
    /// The fewest squares with such an [angle](Tour::angles).
    FewestAngles(Angle),
    /// The most squares with such an angle.
    MostAngles(Angle),
}

/// So that one goal will do where several are taken.
impl AsRef<[Goal]> for Goal {
    fn as_ref(&self) -> &[Goal] {
        std::slice::from_ref(self)
    }
}

/// Such as `fewest turns` or `most angle-90`.
impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_lowercase().split_once(' ') {
            Some(("fewest", measure)) => Self::fewest(measure.trim()),
            Some(("most", measure)) => Self::most(measure.trim()),
            _ => Err(Error::input(format!("{text:?} is not a goal"))
                .help("write one such as \"fewest turns\" or \"most squares\"")),
        }
    }
}

impl Goal {
    /// The fewest `turns`, `crossings`, `squares` (on a graph, `vertices`), `acute` or `obtuse` angles, or such as `angle-90`.
    pub fn fewest(measure: &str) -> Result<Self, Error> {
        Self::named(
            "measure to lower",
            measure,
            [Self::FewestTurns, Self::FewestCrossings, Self::FewestSquares],
            Self::FewestAngles,
        )
    }

    /// The most of a measure that is named as for [`Self::fewest`].
    pub fn most(measure: &str) -> Result<Self, Error> {
        Self::named(
            "measure to raise",
            measure,
            [Self::MostTurns, Self::MostCrossings, Self::MostSquares],
            Self::MostAngles,
        )
    }

    fn named(
        what: &str,
        name: &str,
        [turns, crossings, squares]: [Self; 3],
        angles: fn(Angle) -> Self,
    ) -> Result<Self, Error> {
        let lower = name.to_lowercase();
        let number = lower.strip_prefix("angle").map(|rest| rest.trim_start_matches(['-', '_', ' ']).parse());
        if let Some(Ok(degrees @ 0..=180)) = number {
            return Ok(angles(Angle::Degrees(degrees)));
        }
        let [right, acute, obtuse] = [Angle::Degrees(90), Angle::Acute, Angle::Obtuse].map(angles);
        let plain = [("turns", turns), ("crossings", crossings), ("squares", squares), ("vertices", squares)];
        choose(what, name, &[&plain[..], &[("acute", acute), ("obtuse", obtuse), ("angle-90", right)]].concat())
    }

    /// `turns`, `crossings`, `squares` or `angles`.
    pub fn measure(self) -> &'static str {
        match self {
            Self::FewestTurns | Self::MostTurns => "turns",
            Self::FewestCrossings | Self::MostCrossings => "crossings",
            Self::MostSquares | Self::FewestSquares => "squares",
            Self::FewestAngles(_) | Self::MostAngles(_) => "angles",
        }
    }

    /// The name that [`Self::fewest`] or [`Self::most`] takes for it.
    pub fn name(self) -> String {
        self.angle().map_or_else(|| self.measure().into(), |angle| angle.to_string())
    }

    pub(crate) fn angle(self) -> Option<Angle> {
        if let Self::FewestAngles(angle) | Self::MostAngles(angle) = self { Some(angle) } else { None }
    }

    /// Refuses a list that is empty or repeats a measure, and an angle that the piece cannot make.
    pub(crate) fn check_all(goals: &[Self], problem: &Problem) -> Result<(), Error> {
        let headings =
            || problem.grid().into_iter().flat_map(|grid| grid.offsets()).map(|[_, rows, columns]| (rows, columns));
        let pairs = headings()
            .flat_map(|one| headings().filter(move |&other| other != one).map(move |other| degrees(one, other)));
        let possible: BTreeSet<u8> = pairs.collect();
        for (place, goal) in goals.iter().enumerate() {
            if goals[..place].iter().any(|earlier| earlier.name() == goal.name()) {
                return Err(Error::input(format!("two goals are about {}", goal.name()))
                    .help("keep one; a later goal only breaks ties"));
            } else if let Some(Angle::Degrees(wanted)) = goal.angle()
                && problem.is_flat()
                && problem.extra.is_empty()
                && !possible.contains(&wanted)
            {
                let all = possible.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
                return Err(Error::input(format!("no two moves of this piece meet at {wanted} degrees"))
                    .help(format!("its angles are {all}")));
            }
        }
        if goals.is_empty() { Err(Error::input("the best tour needs a goal")) } else { Ok(()) }
    }

    pub(crate) fn counts_crossings(self) -> bool {
        matches!(self, Self::FewestCrossings | Self::MostCrossings)
    }

    /// Whether it counts a square whose two moves have these headings from there.
    pub(crate) fn counts_bend(self, one: (i32, i32), other: (i32, i32)) -> bool {
        matches!(self, Self::FewestTurns | Self::MostTurns) && is_turn(one, other)
            || self.angle().is_some_and(|angle| angle.is_between(one, other))
    }

    pub(crate) fn may_leave_out(self) -> bool {
        matches!(self, Self::MostSquares | Self::FewestSquares)
    }

    /// Times this, a measure is a cost: lower is better.
    pub(crate) fn sign(self) -> i64 {
        if matches!(self, Self::FewestTurns | Self::FewestCrossings | Self::FewestSquares | Self::FewestAngles(_)) {
            1
        } else {
            -1
        }
    }

    /// No tour of so many squares costs less.
    pub(crate) fn trivial_bound(self, squares: u64) -> i64 {
        let squares = squares as i64;
        match self {
            Self::FewestTurns | Self::FewestCrossings | Self::FewestAngles(_) => 0,
            Self::FewestSquares => 1,
            Self::MostTurns | Self::MostSquares | Self::MostAngles(_) => -squares,
            Self::MostCrossings => -squares * (squares - 1) / 2,
        }
    }

    pub(crate) fn cost_of(self, tour: &Tour) -> i64 {
        let measure = match self {
            Self::FewestTurns | Self::MostTurns => tour.turns(),
            Self::FewestCrossings | Self::MostCrossings => tour.crossings(),
            Self::MostSquares | Self::FewestSquares => tour.indices.len() as u64,
            Self::FewestAngles(angle) | Self::MostAngles(angle) => tour.angles(angle),
        };
        self.sign() * measure as i64
    }
}
