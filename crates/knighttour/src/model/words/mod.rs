//! Reasons as sentences.

mod clues;
mod side_constraints;
mod symmetry;

use std::fmt::{self, Display, Formatter};

use super::{Basis, Board, Cause, EndPlace, Ends, Fact, MoveFault, Nouns, Passage, Reason, Square, Theorem, counted};

impl Display for Basis {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Board => "",
            Self::Given => "once the given moves are made, ",
            Self::Forced => "once all forced moves are made, ",
            Self::Pruned => "once we rule out the moves after which the rest could not be covered by cycles, ",
        })
    }
}

impl Display for Reason {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.word_cause(out)?;
        out.write_str(match self.1.reads_clues_as_moves {
            true => {
                ". Clues that follow one another count as given moves here, and the first and last number as the ends"
            }
            false => "",
        })
    }
}

impl Reason {
    fn word_cause(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Nouns { node, nodes, edge, edges, whole } = self.1.spelling.nouns();
        let name = |square: &Square| self.1.spelling.square(*square);
        match &*self.0 {
            Cause::TooFewSquares { squares: 0 } => write!(out, "the {whole} has no {nodes}"),
            Cause::TooFewSquares { squares } => {
                write!(out, "a closed tour has at least 3 {nodes}, and the {whole} has {squares}")
            }
            Cause::BadMove { fact, fault } => self.bad_move(out, fact, fault),
            Cause::Clash { first, second } => self.clash(out, first, second),
            Cause::BadEdge { edge: given, crowded } => {
                write!(out, "the given edge between {} and {} ", name(&given.from), name(&given.to))?;
                match crowded {
                    Some(square) => {
                        write!(out, "is one too many at {}, which has two given {edges} already", name(square))
                    }
                    None => write!(out, "cannot be made in either direction"),
                }
            }
            Cause::MissingEnd { square, role, board } if board.contains(*square) => {
                write!(out, "the {role} {} is a hole", name(square))
            }
            Cause::MissingEnd { square, role, board } => {
                write!(
                    out,
                    "the {role} {} is off the {board} board{}",
                    name(square),
                    self.1.spelling.counting(&[*square])
                )
            }
            Cause::SameEnds { square } => write!(out, "an open tour cannot both start and end on {}", name(square)),
            Cause::Unbalanced { census, open } => {
                let rule = if *open {
                    "in an open tour they differ by at most 1"
                } else {
                    "a closed tour needs as many of each"
                };
                write!(out, "{}; {rule}", census.words(&self.1.spelling))
            }
            Cause::WrongEnds { ends, census } => {
                let ([first, second], ends, counts) = (census.sides.names(), self.named(ends), census.counts);
                write!(out, "{}, so ", census.words(&self.1.spelling))?;
                if counts[0] == counts[1] {
                    write!(out, "one end of the tour must be {first} and the other {second}, but {ends} are alike")
                } else {
                    write!(
                        out,
                        "both ends must be {}, unlike {ends}",
                        if counts[0] > counts[1] { first } else { second }
                    )
                }
            }
            Cause::DeadEnd { square, passage, neighbours, basis } => {
                write!(out, "{basis}{} is a dead end: ", name(square))?;
                let role = match (passage, neighbours.as_slice()) {
                    (Passage::Entry, _) => write!(out, "no {edge} can enter it").map(|()| "the start")?,
                    (Passage::Exit, _) => write!(out, "no {edge} can leave it").map(|()| "the end")?,
                    (Passage::Either, []) => return write!(out, "no {edge} joins it to another {node}"),
                    (Passage::Either, [only, ..]) => {
                        write!(out, "it needs two {edges}, and has only the one to {}", name(only))
                            .map(|()| "an end")?
                    }
                };
                if self.1.ends.is_some() {
                    write!(out, ", and it cannot be {role} of the tour")?;
                }
                self.recall_ends(out)
            }
            Cause::NoEnd { basis } => {
                write!(out, "{basis}too few {nodes} are left to be the ends of the tour")?;
                self.recall_ends(out)
            }
            Cause::Loop { squares, total, through_ends, basis } => {
                let (count, kind) = (squares.len(), if *basis <= Basis::Given { "given" } else { "forced" });
                if *basis == Basis::Pruned {
                    write!(out, "{basis}")?;
                }
                if *through_ends {
                    write!(
                        out,
                        "{kind} moves lead from one end of the tour to the other after {count} of {total} {nodes}"
                    )?;
                } else if count as u64 == *total {
                    write!(out, "these {count} {kind} moves close a loop, which an open tour does not")?;
                } else {
                    let missed = self.1.spelling.count(total - count as u64);
                    write!(out, "these {count} {kind} moves close a loop that misses the other {missed}")?;
                }
                write!(out, ": {}", self.named(squares))?;
                if *through_ends { self.recall_ends(out) } else { Ok(()) }
            }
            Cause::Shortage { squares, neighbours, passage, needed, available, ends: [among, beyond], basis } => {
                let more = &format!("{}{edge}", if *basis == Basis::Board { "" } else { "more " });
                let way = match passage {
                    Passage::Either => "",
                    Passage::Entry => " in",
                    Passage::Exit => " out",
                };
                let (needed, available) = (needed - beyond, available.saturating_sub(among + beyond));
                let (verb, them) = if squares.len() == 1 { ("needs", "on it") } else { ("need", "among them") };
                write!(out, "{basis}{} {verb} {}{way}", self.counted_and_named(squares), counted(needed, more))?;
                match (self.1.ends, among) {
                    (None, _) => Ok(()),
                    (_, 0) => write!(out, ", as no end of the tour can save one"),
                    (_, 1) => write!(out, ", or {} with the one end of the tour that can lie {them}", needed - 1),
                    _ => write!(out, ", or {} with both ends of the tour {them}", needed - 2),
                }?;
                match (neighbours.is_empty(), beyond) {
                    (true, _) => out.write_str(", but no neighbour has one to give"),
                    (_, 0) => {
                        write!(out, ", but only {available} can be had from the neighbours {}", self.named(neighbours))
                    }
                    _ => write!(
                        out,
                        ", but only {available} can be had from {}, which must hold {} of the tour",
                        self.counted_and_named(neighbours),
                        counted(*beyond, "end")
                    ),
                }?;
                if *among < 2 && *passage == Passage::Either || *among + *beyond != 1 {
                    self.recall_ends(out)
                } else {
                    Ok(())
                }
            }
            Cause::Disconnected { part, basis } => {
                write!(
                    out,
                    "{basis}the {whole} falls apart: no {edge} joins {} to the rest",
                    self.counted_and_named(part)
                )
            }
            Cause::Bottleneck { square, part, open, basis } => {
                write!(
                    out,
                    "{basis}the tour would have to pass {} twice: it is the only way to and from {}{}",
                    name(square),
                    self.counted_and_named(part),
                    if *open { ", where the tour can neither start nor end" } else { "" }
                )?;
                self.recall_ends(out)
            }
            Cause::Pockets { gates, behind, parts, ends, basis } => {
                write!(
                    out,
                    "{basis}{parts} parts of the {whole} each hang on a single {node} ({}), so each must hold an end of the tour, but {}; they are {}",
                    self.named(gates),
                    if *ends == 2 { "it has only 2" } else { "only one end can lie in them" },
                    self.counted_and_named(behind)
                )?;
                if *ends < 2 { self.recall_ends(out) } else { Ok(()) }
            }
            Cause::Separator { gates, parts, open, basis, .. } => write!(
                out,
                "{basis}without {} the {whole} falls into {parts} parts, but {} tour that loses {} falls into at most {}",
                self.counted_and_named(gates),
                if *open { "an open" } else { "a closed" },
                self.1.spelling.count(gates.len() as u64),
                gates.len() + usize::from(*open)
            ),
            Cause::Weights { squares, weights, tour, connection, open, given } => {
                self.weigh(out, squares, weights)?;
                match open {
                    true => {
                        write!(out, ". An open tour makes two moves at each {node} but its ends, so it weighs at most")
                    }
                    false => write!(out, ". A closed tour makes two moves at each {node}, so it weighs exactly"),
                }?;
                write!(
                    out,
                    " {tour}. But the lightest moves that {}join all {nodes}{} weigh {connection}",
                    if *given { "include the given ones and " } else { "" },
                    if *open { "" } else { ", with one more to close the tour," }
                )
            }
            Cause::Region { squares } => write!(
                out,
                "a complete search of {} found no way to pass through them all without closing a loop",
                self.counted_and_named(squares)
            ),
            Cause::Exhausted => out.write_str("a complete search found no tour"),
            Cause::NoLength { open } => {
                write!(out, "a complete search found no {} of any length", if *open { "path" } else { "cycle" })
            }
            Cause::Asymmetric { symmetry, fault, squares } => fault.word(out, *symmetry, squares, &self.1.spelling),
            Cause::Side { fault, squares } => fault.word(out, squares, &self.1.spelling),
            Cause::Sums { magic, fault } => fault.word(out, *magic),
            Cause::Theorem { board, theorem } => cite(out, *board, *theorem),
            Cause::Clues { fault, clues, squares } => fault.word(out, clues, squares, &self.1.spelling),
        }
    }

    fn named(&self, squares: &[Square]) -> String {
        self.1.spelling.squares(squares)
    }

    fn counted_and_named(&self, squares: &[Square]) -> String {
        self.1.spelling.counted(squares)
    }

    /// Why the ends of an open tour are no way out.
    fn recall_ends(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Some(Ends { census, places }) = self.1.ends else { return Ok(()) };
        let [start, end] = places.map(|place| match (place, census) {
            (EndPlace::Square(square), _) => self.1.spelling.square(square),
            (EndPlace::Kind(is_second), Some(census)) => census.sides.names()[usize::from(is_second)].into(),
            _ => String::new(),
        });
        match (places, census.map(|census| census.words(&self.1.spelling))) {
            ([EndPlace::Square(_), EndPlace::Square(_)], _) => {
                write!(out, ". The tour starts on {start} and ends on {end}")
            }
            ([EndPlace::Square(_), _], None) => write!(out, ". The tour starts on {start}"),
            ([_, EndPlace::Square(_)], None) => write!(out, ". The tour ends on {end}"),
            (_, None) => Ok(()),
            ([EndPlace::Square(_), _], Some(census)) => {
                write!(out, ". The tour starts on {start}, and its end is {end}: {census}")
            }
            ([_, EndPlace::Square(_)], Some(census)) => {
                write!(out, ". The tour ends on {end}, and its start is {start}: {census}")
            }
            (_, Some(census)) if start == end => write!(out, ". Both ends of the tour are {start}: {census}"),
            (_, Some(census)) => write!(out, ". One end of the tour is {start} and the other {end}: {census}"),
        }
    }

    fn bad_move(&self, out: &mut Formatter<'_>, fact: &Fact, fault: &MoveFault) -> fmt::Result {
        let spelling = &self.1.spelling;
        write!(out, "{} ", spelling.fact(fact))?;
        match fault {
            MoveFault::Illegal(kind) => write!(out, "is not {kind}"),
            MoveFault::OffBoard(board) => {
                write!(out, "leaves the {board} board{}", spelling.counting(&[fact.step.from, fact.step.to]))
            }
            MoveFault::Hole(square) => write!(out, "touches the hole {}", spelling.square(*square)),
            MoveFault::Forbidden => out.write_str("is also a forbidden move"),
            MoveFault::EntersStart => out.write_str("enters the start of an open tour"),
            MoveFault::LeavesEnd => out.write_str("leaves the end of the tour"),
        }
    }

    fn weigh(&self, out: &mut Formatter<'_>, squares: &[Square], weights: &[[u32; 2]]) -> fmt::Result {
        let Nouns { node, nodes, .. } = self.1.spelling.nouns();
        let heaviest = weights.iter().flatten().max().unwrap_or(&0);
        if weights.iter().all(|&both| both == [*heaviest; 2]) {
            write!(out, "give weight {heaviest} to {}, and none to the rest", self.counted_and_named(squares))?;
        } else if weights.iter().all(|[leaving, entering]| leaving == entering) {
            write!(out, "give each {node} a weight from 0 to {heaviest}, as its picture or data shows")?;
        } else {
            write!(out, "give each {node} two weights from 0 to {heaviest}, as its picture or data shows")?;
            return write!(
                out,
                ". Let a move weigh the first of the {node} it leaves and the second of the one it enters"
            );
        }
        write!(out, ". Let a move weigh as much as its two {nodes}")
    }

    fn clash(&self, out: &mut Formatter<'_>, first: &Fact, second: &Fact) -> fmt::Result {
        let spelling = &self.1.spelling;
        write!(out, "{} and {} ", spelling.fact(first), spelling.fact(second))?;
        if first.step.from == second.step.from {
            write!(out, "both leave {}", spelling.square(first.step.from))
        } else if first.step.to == second.step.to {
            write!(out, "both enter {}", spelling.square(first.step.to))
        } else {
            out.write_str("go there and straight back")
        }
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
