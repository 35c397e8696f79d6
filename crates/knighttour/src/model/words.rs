//! Reasons as sentences.

use std::fmt::{self, Display, Formatter};

use super::{Basis, Board, Cause, Fact, MoveFault, Passage, Reason, Square, Theorem};

/// Longer lists are cut short in a sentence; the data holds them whole.
const MOST_LISTED: usize = 12;

/// "1 square", "2 squares".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few items, and how many more of `total` there are.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, total: u64) -> String {
    let shown: Vec<String> = items.into_iter().take(MOST_LISTED).map(|item| item.to_string()).collect();
    match total - shown.len() as u64 {
        0 => shown.join(" "),
        more => format!("{} and {more} more", shown.join(" ")),
    }
}

fn named(squares: &[Square]) -> String {
    listed(squares, squares.len() as u64)
}

fn counted_and_named(squares: &[Square]) -> String {
    format!("the {} {}", counted(squares.len() as u64, "square"), named(squares))
}

fn sides([first, second]: [u64; 2], colours: bool) -> String {
    if colours {
        format!("every move changes colour, and the board has {} but {second} dark", counted(first, "light square"))
    } else {
        format!(
            "every move changes between even and odd lines of the board, which hold {} and {second}",
            counted(first, "square")
        )
    }
}

impl Display for Fact {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.step.fact("givenmove"))?;
        if let Some(line) = self.line {
            write!(out, " on line {line}")?;
        }
        self.file.iter().try_for_each(|file| write!(out, " of {file}"))
    }
}

impl Display for MoveFault {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoLeap(leaper) => write!(out, "is no {leaper}'s move"),
            Self::OffBoard(board) => write!(out, "leaves the {board} board"),
            Self::Hole(square) => write!(out, "touches the hole {square}"),
            Self::Forbidden => out.write_str("is also a forbidden move"),
            Self::EntersStart => out.write_str("enters the start of an open tour"),
            Self::LeavesEnd => out.write_str("leaves the end of the tour"),
        }
    }
}

impl Display for Basis {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Board => "",
            Self::Given => "once the given moves are made, ",
            Self::Forced => "once all forced moves are made, ",
            Self::Pruned => "once the moves that fit no choice of two moves a square are dropped, ",
        })
    }
}

impl Display for Reason {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Cause::TooFewSquares { squares: 0 } => out.write_str("the board has no squares"),
            Cause::TooFewSquares { squares } => {
                write!(out, "a closed tour has at least 4 squares, and the board has {squares}")
            }
            Cause::BadMove { fact, fault } => write!(out, "{fact} {fault}"),
            Cause::Clash { first, second } => clash(out, first, second),
            Cause::MissingEnd { square, role } => write!(out, "the {role} {square} is a hole or off the board"),
            Cause::SameEnds { square } => write!(out, "an open tour cannot both start and end on {square}"),
            Cause::Unbalanced { sides: counts, colours, open } => {
                let rule = if *open {
                    "in an open tour they differ by at most 1"
                } else {
                    "a closed tour needs as many of each"
                };
                write!(out, "{}; {rule}", sides(*counts, *colours))
            }
            Cause::WrongEnds { ends, sides: [first, second], .. } if first == second => write!(
                out,
                "a tour of {} squares ends on the other colour than it starts, but {} are alike",
                first + second,
                named(ends)
            ),
            Cause::WrongEnds { ends, sides: counts, colours } => {
                write!(
                    out,
                    "{}, so both ends must be of the commoner kind, unlike {}",
                    sides(*counts, *colours),
                    named(ends)
                )
            }
            Cause::DeadEnd { square, passage, neighbours, basis } => {
                write!(out, "{basis}{square} is a dead end: ")?;
                match (passage, neighbours.as_slice()) {
                    (Passage::Entry, _) => out.write_str("no move can enter it"),
                    (Passage::Exit, _) => out.write_str("no move can leave it"),
                    (Passage::Either, []) => out.write_str("no move joins it to another square"),
                    (Passage::Either, _) => {
                        write!(out, "it needs two moves, and has only the one to {}", named(neighbours))
                    }
                }
            }
            Cause::NoEnd => out.write_str("once all forced moves are made, no square is left to be an end of the tour"),
            Cause::Loop { squares, total, through_ends, basis } => {
                let (count, kind) = (squares.len(), if *basis <= Basis::Given { "given" } else { "forced" });
                if *basis == Basis::Pruned {
                    write!(out, "{basis}")?;
                }
                if *through_ends {
                    write!(
                        out,
                        "{kind} moves lead from one end of the tour to the other after {count} of {total} squares"
                    )?;
                } else if count as u64 == *total {
                    write!(out, "these {count} {kind} moves close a loop, which an open tour does not")?;
                } else {
                    write!(
                        out,
                        "these {count} {kind} moves close a loop that misses the other {}",
                        counted(total - count as u64, "square")
                    )?;
                }
                write!(out, ": {}", named(squares))
            }
            Cause::Shortage { squares, neighbours, passage, needed, available, with_ends, basis } => {
                let more = if *basis == Basis::Board { "move" } else { "more move" };
                let way = match passage {
                    Passage::Either => "",
                    Passage::Entry => " in",
                    Passage::Exit => " out",
                };
                write!(out, "{basis}{} need {}{way}, ", counted_and_named(squares), counted(*needed, more))?;
                write!(out, "but only {available} can be had from their neighbours {}", named(neighbours))?;
                out.write_str(if *with_ends { ", counting each end of the tour as a move" } else { "" })
            }
            Cause::Disconnected { part, basis } => {
                write!(out, "{basis}the board falls apart: no move joins {} to the rest", counted_and_named(part))
            }
            Cause::Bottleneck { square, part, open, basis } => write!(
                out,
                "{basis}the tour would have to pass {square} twice: it is the only way to and from {}{}",
                counted_and_named(part),
                if *open { ", where the tour can neither start nor end" } else { "" }
            ),
            Cause::Pockets { gates, behind, parts, ends, basis } => write!(
                out,
                "{basis}{parts} parts of the board each hang on a single square ({}), so each must hold an end of the tour, but {}; they are {}",
                named(gates),
                if *ends == 2 { "it has only 2" } else { "only one end can lie in them" },
                counted_and_named(behind)
            ),
            Cause::Separator { gates, parts, open, basis, .. } => write!(
                out,
                "{basis}without {} the board falls into {parts} parts, but {} tour that loses {} falls into at most {}",
                counted_and_named(gates),
                if *open { "an open" } else { "a closed" },
                counted(gates.len() as u64, "square"),
                gates.len() + usize::from(*open)
            ),
            Cause::Weights { squares, weights, tour, connection, open, given } => {
                weigh(out, squares, weights)?;
                out.write_str(if *open {
                    ". An open tour makes two moves at each square but its ends, so it weighs at most"
                } else {
                    ". A closed tour makes two moves at each square, so it weighs exactly"
                })?;
                write!(
                    out,
                    " {tour}. But the lightest moves that {}join all squares{} weigh {connection}",
                    if *given { "include the given ones and " } else { "" },
                    if *open { "" } else { ", with one more to close the tour," }
                )
            }
            Cause::Region { squares } => write!(
                out,
                "a complete search of {} found no way to pass through them all without closing a loop",
                counted_and_named(squares)
            ),
            Cause::Exhausted => out.write_str("a complete search found no tour"),
            Cause::Theorem { board, theorem } => cite(out, *board, *theorem),
        }
    }
}

fn weigh(out: &mut Formatter<'_>, squares: &[Square], weights: &[[u32; 2]]) -> fmt::Result {
    let heaviest = weights.iter().flatten().max().unwrap_or(&0);
    if weights.iter().all(|&both| both == [*heaviest; 2]) {
        write!(out, "give weight {heaviest} to {}, and none to the rest", counted_and_named(squares))?;
    } else if weights.iter().all(|[leaving, entering]| leaving == entering) {
        write!(out, "give each square a weight from 0 to {heaviest}, as its picture or data shows")?;
    } else {
        write!(out, "give each square two weights from 0 to {heaviest}, as its picture or data shows")?;
        return out
            .write_str(". Let a move weigh the first of the square it leaves and the second of the one it enters");
    }
    out.write_str(". Let a move weigh as much as its two squares")
}

fn clash(out: &mut Formatter<'_>, first: &Fact, second: &Fact) -> fmt::Result {
    write!(out, "{first} and {second} ")?;
    if first.step.from == second.step.from {
        write!(out, "both leave {}", first.step.from)
    } else if first.step.to == second.step.to {
        write!(out, "both enter {}", first.step.to)
    } else {
        out.write_str("go there and straight back")
    }
}

fn cite(out: &mut Formatter<'_>, board: Board, theorem: Theorem) -> fmt::Result {
    let narrow = board.rows.min(board.columns);
    match (theorem, narrow) {
        (Theorem::QuarterTurn, _) => write!(
            out,
            "a quarter turn of {board} changes the colour of every square, but a quarter of the tour is {} moves, an even number, which keeps it",
            board.area() / 4
        ),
        (Theorem::Closed, 3) => {
            write!(out, "by Schwenk's theorem 3x4, 3x6 and 3x8 have no closed tour, and this board is {board}")
        }
        (Theorem::Closed, _) => write!(out, "by Schwenk's theorem no board with a side of {narrow} has a closed tour"),
        (Theorem::Open, 1 | 2) => write!(out, "on a board with a side of {narrow} a knight cannot reach every square"),
        (Theorem::Open, _) => {
            write!(out, "3x3, 3x5, 3x6 and 4x4 are known to have no open tour, and this board is {board}")
        }
    }
}
