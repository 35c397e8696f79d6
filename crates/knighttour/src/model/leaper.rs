//! The piece.

use std::fmt;
use std::str::FromStr;

use super::{Board, Move, Square};
use crate::error::Error;

/// A piece that leaps `a` squares along one axis and `b` along the other.
///
/// Parses from `"2,3"` or a name: `knight`, `zebra`, `giraffe`, `camel`, `antelope`, `wazir`, `ferz`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leaper {
    short: i32,
    long: i32,
}

const NAMED: [(&str, i32, i32); 5] =
    [("knight", 1, 2), ("zebra", 2, 3), ("giraffe", 1, 4), ("camel", 1, 3), ("antelope", 3, 4)];
/// These display by their lengths.
const ALSO_NAMED: [(&str, i32, i32); 2] = [("wazir", 0, 1), ("ferz", 1, 1)];
const COMPOUNDS: [(&str, [Leaper; 2]); 2] =
    [("king", Leaper::KING), ("fiveleaper", [Leaper { short: 0, long: 5 }, Leaper { short: 3, long: 4 }])];

impl Leaper {
    /// The (1,2)-leaper.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };
    pub(crate) const WAZIR: Self = Self { short: 0, long: 1 };
    pub(crate) const KING: [Self; 2] = [Self::WAZIR, Self { short: 1, long: 1 }];

    /// The (a,b)-leaper. A negative leap, or (0,0), is an error.
    pub fn new(a: i32, b: i32) -> Result<Self, Error> {
        if a < 0 || b < 0 || (a, b) == (0, 0) {
            return Err(Error::input(format!("({a},{b}) is not a leaper"))
                .help("give two lengths that are not negative and not both 0, such as 1,2 for a knight"));
        }
        Ok(Self { short: a.min(b), long: a.max(b) })
    }

    /// The leaps of any piece that has a name: one as it parses, or the two of a `king` or a `fiveleaper`.
    pub fn all_of(piece: &str) -> Result<Vec<Self>, Error> {
        match COMPOUNDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(piece.trim())) {
            Some((_, leapers)) => Ok(leapers.into()),
            None => piece.parse().map(|leaper| vec![leaper]).map_err(|error: Error| {
                error.help("give two lengths such as 2,3, not negative and not both 0, or knight, zebra, giraffe, camel, antelope, wazir, ferz, king or fiveleaper")
            }),
        }
    }

    /// The name of the piece that has these leaps, which are sorted.
    pub(crate) fn name_of(leapers: &[Self]) -> String {
        match (leapers, COMPOUNDS.iter().find(|(_, compound)| compound == leapers)) {
            ([leaper], _) => leaper.to_string(),
            (_, Some((name, _))) => (*name).into(),
            _ => {
                let pairs: Vec<String> =
                    leapers.iter().map(|Self { short, long }| format!("({short},{long})")).collect();
                format!("{}-leaper", pairs.join("+"))
            }
        }
    }

    /// The two lengths of the leap, the shorter first.
    pub const fn lengths(self) -> (i32, i32) {
        (self.short, self.long)
    }

    /// The leaps as (rows, columns), in the textbook's order. Leap `d ^ 3` undoes leap `d`.
    pub(crate) fn leaps(self) -> [(i32, i32); 8] {
        let (a, b) = self.lengths();
        [(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)]
    }

    /// A bit for each of [`Self::leaps`] that is no repeat of another.
    pub(crate) fn distinct_leaps(self) -> u8 {
        match self.lengths() {
            (0, _) => 0b1001_1001,
            (a, b) if a == b => 0b0000_1111,
            _ => 0b1111_1111,
        }
    }

    /// Each of [`Self::leaps`] once.
    pub(crate) fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
        let leaps = self.leaps().into_iter().enumerate();
        leaps.filter(move |(leap, _)| self.distinct_leaps() >> leap & 1 == 1).map(|(_, leap)| leap)
    }

    /// What each of [`Self::leaps`] adds to the index of a square, modulo 2^32.
    pub(crate) fn strides(self, board: Board) -> [u32; 8] {
        self.leaps().map(|(rows, columns)| (rows as u32).wrapping_mul(board.columns).wrapping_add(columns as u32))
    }

    /// Which of [`Self::leaps`] a move is.
    pub(crate) fn leap_of(self, step: Move) -> Option<u32> {
        let offset = (step.to.row.checked_sub(step.from.row)?, step.to.column.checked_sub(step.from.column)?);
        let matching =
            self.leaps().iter().enumerate().fold(0, |bits, (leap, &each)| bits | u8::from(each == offset) << leap);
        let matching = matching & self.distinct_leaps();
        (matching != 0).then(|| matching.trailing_zeros())
    }

    #[inline]
    pub(crate) fn allows(self, step: Move) -> bool {
        let (rows, columns) = (step.from.row.abs_diff(step.to.row), step.from.column.abs_diff(step.to.column));
        (rows.min(columns), rows.max(columns)) == (self.short as u32, self.long as u32)
    }

    pub(crate) fn changes_colour(self) -> bool {
        (self.short ^ self.long) & 1 == 1
    }

    /// Whether it can reach every square of an endless board: its lengths have no common factor, and it changes colour.
    pub(crate) fn is_free(self) -> bool {
        let (mut remainder, mut divisor) = self.lengths();
        while remainder > 0 {
            (remainder, divisor) = (divisor % remainder, remainder);
        }
        divisor == 1 && self.changes_colour()
    }

    /// Splits any board in two so that every leap changes sides.
    ///
    /// Measured in units of the largest power of two that divides both lengths, either one length
    /// is odd and the leap changes colour, or both are and it changes the parity of the row.
    #[inline]
    pub(crate) fn side(self, square: Square) -> bool {
        let unit = (self.short | self.long).trailing_zeros();
        let (row, column) = ((square.row - 1) >> unit, (square.column - 1) >> unit);
        let both_odd = (self.short & self.long) >> unit & 1 == 1;
        (if both_odd { row } else { row ^ column }) & 1 == 1
    }
}

impl Default for Leaper {
    fn default() -> Self {
        Self::KNIGHT
    }
}

impl fmt::Display for Leaper {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.iter().find(|&&(_, a, b)| (a, b) == self.lengths()) {
            Some((name, ..)) => out.write_str(name),
            None => write!(out, "({},{})-leaper", self.short, self.long),
        }
    }
}

impl FromStr for Leaper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if let Some(&(_, a, b)) = NAMED.iter().chain(&ALSO_NAMED).find(|(name, ..)| name.eq_ignore_ascii_case(text)) {
            return Self::new(a, b);
        }
        let pair = text.trim_start_matches('(').trim_end_matches(')').split_once(',');
        match pair.map(|(a, b)| (a.trim().parse(), b.trim().parse())) {
            Some((Ok(a), Ok(b))) => Self::new(a, b),
            _ => Err(Error::input(format!("{text:?} is not a leaper"))
                .help("give two lengths such as 2,3, or knight, zebra, giraffe, camel, antelope, wazir or ferz")),
        }
    }
}
