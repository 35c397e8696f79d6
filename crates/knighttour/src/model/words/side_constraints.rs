//! Why no tour has its waypoints in order, is uncrossed, or has equal sums, as sentences.

use std::fmt::{self, Formatter};

use crate::model::{Magic, SideFault, Spelling, Square, SumFault};

impl SideFault {
    pub(super) fn word(&self, out: &mut Formatter<'_>, squares: &[Square], spelling: &Spelling) -> fmt::Result {
        match *self {
            Self::End { is_start } => {
                let (verb, side) = if is_start { ("starts", "before") } else { ("ends", "after") };
                let [end, other] = [0, 1].map(|place| spelling.square(squares[place]));
                write!(out, "the tour {verb} on the waypoint {end}, but the waypoint {other} must come {side} that")
            }
            Self::Exhausted { waypoints, uncrossed } => write!(
                out,
                "a complete search found no {}tour{}",
                if uncrossed { "uncrossed " } else { "" },
                if waypoints { " that visits the waypoints in their order" } else { "" }
            ),
        }
    }
}

impl SumFault {
    pub(super) fn word(&self, out: &mut Formatter<'_>, magic: Magic) -> fmt::Result {
        match *self {
            Self::NoDiagonals(board) => {
                write!(out, "only a square has the diagonals of a magic tour, and the board is {board}")
            }
            Self::Indivisible { squares, lines, are_rows } => write!(
                out,
                "the steps from 1 to {squares} add up to {}, which cannot be shared equally among {lines} {}",
                u128::from(squares) * u128::from(squares + 1) / 2,
                if are_rows { "rows" } else { "columns" }
            ),
            Self::Parity => out.write_str(
                "every move changes colour, so the odd steps are all on one colour. Whichever that is, some line has a \
                 number of them that makes its sum odd where it should be even, or the reverse",
            ),
            Self::SinglyEven => out.write_str(
                "every move changes colour, and both sides are twice an odd number. With equal sums, the even steps in \
                 odd rows would add up to half of all even steps, which is an odd number (Jelliss's theorem)",
            ),
            Self::Exhausted => write!(out, "a complete search found no {} tour", magic.adjective()),
        }
    }
}
