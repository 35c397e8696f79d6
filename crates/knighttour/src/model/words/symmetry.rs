//! Why no tour has a symmetry, as sentences.

use std::fmt::{self, Formatter};

use crate::model::{Asymmetry, Spelling, Square, Symmetry, counted};

impl Asymmetry {
    pub(super) fn word(
        &self,
        out: &mut Formatter<'_>,
        symmetry: Symmetry,
        named: &[Square],
        spelling: &Spelling,
    ) -> fmt::Result {
        let noun = symmetry.noun();
        match *self {
            Self::Shape(board) => match symmetry.image(board, named[0]) {
                image if board.contains(image) => {
                    write!(out, "{noun} takes {} to the hole {}", spelling.square(named[0]), spelling.square(image))
                }
                _ => write!(out, "{noun} takes {} off the {board} board", spelling.square(named[0])),
            },
            Self::Neither { open, squares, swapped, changes_colour } => {
                let (effect, moves) = (if changes_colour { "changes" } else { "keeps" }, squares / symmetry.order());
                match named {
                    _ if open => write!(out, "{noun} would have to reverse the tour, as that has ends")?,
                    [] => write!(
                        out,
                        "{noun} {effect} the colour of a square, so it cannot shift the tour along by {moves} moves, an {} number",
                        if changes_colour { "even" } else { "odd" }
                    )?,
                    _ => write!(
                        out,
                        "{noun} leaves {} in place, so it would have to reverse the tour",
                        spelling.counted(named)
                    )?,
                }
                let (fixed, pivots) = (named.len() as u64, 2 - u64::from(open));
                let reversal = if open { "one point, its middle" } else { "two points, half a tour apart" };
                match symmetry {
                    Symmetry::Quarter => {
                        out.write_str(". A quarter turn reverses no tour, or a half turn would move nothing")
                    }
                    _ if fixed > pivots => {
                        write!(
                            out,
                            ". A tour that it reverses stays in place only at {reversal}, and not at {}",
                            counted(fixed, "square")
                        )
                    }
                    _ if fixed + swapped < pivots => write!(
                        out,
                        ". A tour that it reverses has {reversal}, where a square or a move is its own image. \
                         This board has {}",
                        if fixed + swapped == 0 { "no such square or move" } else { "only one" }
                    ),
                    _ => write!(
                        out,
                        ". A reversal about a {} would not do, as the map {effect} the colour of a square",
                        if fixed == 0 { "move" } else { "square" }
                    ),
                }
            }
            Self::Forced => write!(
                out,
                "once all forced moves are made, each with its image under {noun}, no way is left through {}",
                spelling.square(named[0])
            ),
            Self::Exhausted => write!(out, "a complete search found no tour that is unchanged by {noun}"),
        }
    }
}
