//! The angle at which the two moves of a square meet.

use std::fmt;

use super::{Move, Tour, offset};

/// A kind of angle between the two moves at a square. Straight on is 180 degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Angle {
    /// This one, to the nearest whole degree. The knight has 37, 53, 90, 127, 143 and 180.
    Degrees(u8),
    /// Below 90 degrees.
    Acute,
    /// Above 90 degrees, straight on included.
    Obtuse,
}

/// The sine and the cosine between two headings, times their lengths.
fn products(one: (i32, i32), other: (i32, i32)) -> [i64; 2] {
    let [a, b, c, d] = [one.0, one.1, other.0, other.1].map(i64::from);
    [(a * d - b * c).abs(), a * c + b * d]
}

/// No angle between two leaps is so near half a degree that platforms would round it differently.
pub(crate) fn degrees(one: (i32, i32), other: (i32, i32)) -> u8 {
    let [sine, cosine] = products(one, other);
    (sine as f64).atan2(cosine as f64).to_degrees().round() as u8
}

impl Angle {
    /// Whether it is that between two moves away from one square, each as its rows and columns.
    pub(crate) fn is_between(self, one: (i32, i32), other: (i32, i32)) -> bool {
        match self {
            Self::Degrees(own) => degrees(one, other) == own,
            Self::Acute => products(one, other)[1] > 0,
            Self::Obtuse => products(one, other)[1] < 0,
        }
    }
}

/// `angle-90`, `acute` or `obtuse`.
impl fmt::Display for Angle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Degrees(degrees) => write!(out, "angle-{degrees}"),
            Self::Acute => out.write_str("acute"),
            Self::Obtuse => out.write_str("obtuse"),
        }
    }
}

impl Tour {
    /// The number of squares at which its two moves meet at such an angle.
    pub fn angles(&self, angle: Angle) -> u64 {
        self.bends().filter(|&[back, on]| angle.is_between(back, on)).count() as u64
    }

    /// For each square with two moves, the headings to the square before and to the next.
    pub(super) fn bends(&self) -> impl Iterator<Item = [(i32, i32); 2]> + '_ {
        let following = self.moves().skip(1).chain(self.moves().take(usize::from(self.closed)));
        self.moves().map(Move::reversed).zip(following).map(|(back, on)| [back, on].map(offset))
    }
}
