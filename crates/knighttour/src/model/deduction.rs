//! One step on the way from a problem to the reason why it has no tour, as data and as a sentence.

use std::fmt;

use super::prose::MOST_LISTED;
use super::{Census, Move, Nouns, Passage, Spelling, Square};

/// A step that settles some moves for every tour. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    inference: Inference,
    spelling: Spelling,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inference {
    pub ground: Ground,
    /// The squares that the ground speaks of; none if it speaks of the tour's ends.
    pub squares: Vec<Square>,
    pub made: Vec<Choice>,
    pub dropped: Vec<Choice>,
    pub given: Vec<Move>,
    pub premises: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// The square has no more moves than it needs. For the ends, entry means the start and exit the end.
    Forced(Passage),
    /// It has all that it needs, which are these.
    Full(Passage, Vec<Choice>),
    /// The squares are a path, in order.
    Loop,
    /// The squares need all the moves that these can give.
    Tight(Vec<Square>),
    /// The numbers of the two kinds of square fix how many ends lie on each kind.
    Colours(Census),
}

/// Something that a tour does or does not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Choice {
    Move(Move),
    /// The move or its reverse.
    Link(Move),
    Start(Square),
    End(Square),
    StartOrEnd(Square),
}

impl Choice {
    fn step(&self) -> Option<Move> {
        match *self {
            Self::Move(step) | Self::Link(step) => Some(step),
            _ => None,
        }
    }

    fn end(&self) -> Option<Square> {
        match *self {
            Self::Start(square) | Self::End(square) | Self::StartOrEnd(square) => Some(square),
            _ => None,
        }
    }
}

impl Deduction {
    pub(crate) fn new(inference: Inference, spelling: &Spelling) -> Self {
        Self { inference, spelling: spelling.clone() }
    }

    /// A stable name for the rule: `"forced"`, `"full"`, `"loop"`, `"tight"` or `"colours"`.
    /// Later versions may add kinds.
    pub fn kind(&self) -> &'static str {
        match self.inference.ground {
            Ground::Forced(_) => "forced",
            Ground::Full(..) => "full",
            Ground::Loop => "loop",
            Ground::Tight(_) => "tight",
            Ground::Colours(_) => "colours",
        }
    }

    /// The squares that the rule is applied to.
    pub fn squares(&self) -> &[Square] {
        &self.inference.squares
    }

    /// The numbers, from 1, of the earlier deductions that it rests on.
    pub fn premises(&self) -> &[usize] {
        &self.inference.premises
    }

    /// The given moves that it rests on.
    pub fn given(&self) -> &[Move] {
        &self.inference.given
    }

    /// The moves that every tour must make.
    pub fn made(&self) -> Vec<Move> {
        self.inference.made.iter().filter_map(Choice::step).collect()
    }

    /// The moves that no tour can make.
    pub fn dropped(&self) -> Vec<Move> {
        self.inference.dropped.iter().filter_map(Choice::step).collect()
    }

    /// If not, a move is made in one direction or the other, or dropped in both.
    pub fn is_directed(&self) -> bool {
        self.inference.made.iter().chain(&self.inference.dropped).any(|choice| matches!(choice, Choice::Move(_)))
    }

    /// The squares where an open tour must start or end. The sentence says which, if that is known.
    pub fn ends(&self) -> Vec<Square> {
        self.inference.made.iter().filter_map(Choice::end).collect()
    }

    /// The squares where it cannot start, or cannot end, or can do neither.
    pub fn dropped_ends(&self) -> Vec<Square> {
        self.inference.dropped.iter().filter_map(Choice::end).collect()
    }

    fn name(&self, choice: Choice) -> String {
        let (name, given) = (|square| self.spelling.square(square), &self.inference.given);
        match choice {
            Choice::Move(step) | Choice::Link(step)
                if let Some(step) = [step, step.reversed()].into_iter().find(|step| given.contains(step)) =>
            {
                format!("the given {} to {}", name(step.from), name(step.to))
            }
            Choice::Move(step) => format!("{} to {}", name(step.from), name(step.to)),
            Choice::Link(step) => format!("{}-{}", name(step.from), name(step.to)),
            Choice::Start(square) => format!("a start on {}", name(square)),
            Choice::End(square) => format!("a finish on {}", name(square)),
            Choice::StartOrEnd(square) => format!("an end on {}", name(square)),
        }
    }

    fn names(&self, choices: &[Choice], joint: &str) -> String {
        in_prose(choices.iter().map(|&choice| self.name(choice)), choices.len(), joint)
    }

    fn ground(&self) -> String {
        let Nouns { node, nodes, edges, .. } = self.spelling.nouns();
        let (squares, spelling) = (&self.inference.squares, &self.spelling);
        match (&self.inference.ground, squares.first().map(|&square| spelling.square(square))) {
            (Ground::Forced(Passage::Either), Some(square)) => {
                format!("{square} has just as many {edges} left as it needs")
            }
            (Ground::Forced(Passage::Entry), Some(square)) => format!("{square} has no other way in"),
            (Ground::Forced(Passage::Exit), Some(square)) => format!("{square} has no other way out"),
            (Ground::Forced(passage), None) => format!("no other {node} is left for the tour's {}", end(*passage)),
            (Ground::Full(passage, has), Some(square)) => {
                let what = match passage {
                    Passage::Either => &format!("two {edges}"),
                    Passage::Entry => "way in",
                    Passage::Exit => "way out",
                };
                format!("{square} has its {what}, {}", self.names(has, "and"))
            }
            (Ground::Full(passage, has), None) => {
                format!("the tour has its {}, {}", end(*passage), self.names(has, "and"))
            }
            (Ground::Loop, _) => {
                format!("the path {} would miss the other {nodes} if it were closed", spelling.squares(squares))
            }
            (Ground::Tight(others), _) => {
                let named = |squares: &[Square]| match squares {
                    [] => "the tour's ends".into(),
                    _ => spelling.counted(squares),
                };
                format!("{} can get enough {edges} only by taking all that {} can give", named(squares), named(others))
            }
            (Ground::Colours(census), _) if self.inference.made.is_empty() => {
                format!("{}. So one kind of {node} already holds all the ends that it can", census.words(spelling))
            }
            (Ground::Colours(census), _) => {
                format!(
                    "{}. So each kind of {node} holds one end, and for one of them only a single {node} is left",
                    census.words(spelling)
                )
            }
        }
    }
}

fn end(passage: Passage) -> &'static str {
    match passage {
        Passage::Either => "ends",
        Passage::Entry => "start",
        Passage::Exit => "finish",
    }
}

/// "a, b and c". The last of a long list stands for all that are left of `total`.
fn in_prose(items: impl Iterator<Item = String>, total: usize, joint: &str) -> String {
    let mut shown: Vec<String> = items.take(MOST_LISTED).collect();
    shown.extend((total > shown.len()).then(|| format!("{} more", total - shown.len())));
    match shown.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {joint} {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Inference { made, dropped, premises, .. } = &self.inference;
        if !premises.is_empty() {
            write!(out, "by {}, ", in_prose(premises.iter().map(usize::to_string), premises.len(), "and"))?;
        }
        write!(out, "{}, so the tour ", self.ground())?;
        let conclusions = [("must have", made, "and"), ("cannot have", dropped, "or")];
        let said = conclusions.iter().filter(|each| !each.1.is_empty());
        let said: Vec<String> =
            said.map(|(verb, choices, joint)| format!("{verb} {}", self.names(choices, joint))).collect();
        out.write_str(&said.join(", and "))
    }
}
