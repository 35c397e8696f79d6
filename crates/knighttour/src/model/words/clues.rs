//! What is wrong with clues, as sentences.

use std::fmt::{self, Formatter};

use crate::model::{Clue, ClueFault, Nouns, Spelling, Square};

impl ClueFault {
    pub(super) fn word(
        &self,
        out: &mut Formatter<'_>,
        clues: &[Clue],
        squares: &[Square],
        spelling: &Spelling,
    ) -> fmt::Result {
        let Nouns { node, nodes, edges, whole, .. } = spelling.nouns();
        let named = |place: usize| clues[place].named(spelling);
        match self {
            Self::Misplaced(board) if board.contains(squares[0]) => write!(out, "the number {} is on a hole", named(0)),
            Self::Misplaced(board) => {
                write!(out, "the number {} is off the {board} board{}", named(0), spelling.counting(squares))
            }
            Self::OutOfRange { .. } if clues[0].step == 0 => {
                write!(out, "the number {} is too small: steps count from 1", named(0))
            }
            Self::OutOfRange { squares } => {
                write!(out, "the number {} is too large: the {whole} has {}", named(0), spelling.count(*squares))
            }
            Self::Clash => match [0, 1].map(|place| (clues[place].step, spelling.square(squares[place]))) {
                [(step, one), (same, other)] if step == same => {
                    write!(out, "the number {step} is repeated: it is on {one} and on {other}")
                }
                [(one, square), (other, _)] => write!(out, "{square} has two numbers, {one} and {other}"),
            },
            Self::Apart { moves: 1, kind_of_move, .. } => {
                write!(out, "from {} to {} is not {kind_of_move}", named(0), named(1))
            }
            Self::Apart { moves, has_wrong_colour, .. } => {
                write!(out, "{} is {moves} moves after {}, but ", named(1), named(0))?;
                match (has_wrong_colour, moves % 2) {
                    (true, 0) => out.write_str("every way from the one to the other takes an odd number"),
                    (true, _) => out.write_str("every way from the one to the other takes an even number"),
                    _ => write!(out, "no way over empty {nodes} takes that many"),
                }
            }
            Self::Stuck { step } => write!(out, "no way over empty {nodes} joins {} to a {node} for {step}", named(0)),
            Self::Unreached => write!(
                out,
                "no number fits on {}: each is too far from it, by the {edges} from the clues before and after",
                spelling.square(squares[0])
            ),
            Self::Colour(census) => write!(
                out,
                "{}, so the odd numbers are on the {} {nodes}, which does not agree with {}",
                census.words(spelling),
                census.sides.names()[usize::from(census.counts[1] > census.counts[0])],
                named(0)
            ),
            Self::OutOfTurn { first, last } => write!(
                out,
                "the number {} must be from {first} to {last}: some of the {nodes} for odd numbers have only as many neighbours as \
  they are, so a tour must visit those and their neighbours before all others",
                named(0)
            ),
            Self::Exhausted => out.write_str("a complete search found no tour that fits the clues"),
        }
    }
}
