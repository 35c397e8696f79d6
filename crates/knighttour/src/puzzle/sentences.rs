//! Hints in words that a child can follow.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::next::NextNumber;
use super::pencil::Pencil;
use super::rules::{About, Failure, Finding, Placing, Rule};
use crate::clues::{DeadEnd, Gap};
use crate::graph::arcs::{BACK, FORWARD};
use crate::model::{Problem, Words, joined};

pub(super) struct Teller<'a> {
    problem: &'a Problem,
    pencil: &'a Pencil<'a>,
    words: Words,
    /// The steps on the board that have been named.
    named: RefCell<BTreeSet<u32>>,
}

impl<'a> Teller<'a> {
    pub fn new(problem: &'a Problem, pencil: &'a Pencil<'a>) -> Self {
        Self { problem, pencil, words: Words::of(problem), named: RefCell::default() }
    }

    pub fn tell(self, rule: Rule, finding: &Finding) -> NextNumber {
        let (sentence, board) = (self.sentence(rule, finding), self.problem.board);
        let clues = self.named.take().into_iter().map(|step| self.pencil.numbering.clue(board, step));
        let clues = clues.map(|clue| (clue.square, clue.step)).collect();
        let (square, step) = (board.square(finding.placing.0 as usize), finding.placing.1 + 1);
        NextNumber { square, step, difficulty: rule.difficulty(), clues, sentence }
    }

    fn name(&self, square: u32) -> String {
        self.problem.spelling.square(self.problem.board.square(square as usize))
    }

    fn placing(&self, (square, step): Placing) -> String {
        format!("{} on {}", step + 1, self.name(square))
    }

    /// A number, with its square if it is on the board.
    fn number(&self, step: u32) -> String {
        if !self.pencil.numbering.has(step) {
            return (step + 1).to_string();
        }
        self.named.borrow_mut().insert(step);
        self.placing((self.pencil.numbering.square_at[step as usize], step))
    }

    /// Where the numbers of a gap must be: "on the way from 14 on c2 to 17 on d5".
    fn stretch(&self, gap: Gap) -> String {
        match gap.sides {
            [Some(after), Some(before)] => format!("on the way from {} to {}", self.number(before), self.number(after)),
            [None, Some(before)] => format!("on the way on from {}", self.number(before)),
            [after, None] => format!("on the way to {}", self.number(after.unwrap_or(gap.first))),
        }
    }

    fn stretch_of(&self, step: u32) -> String {
        self.stretch(self.pencil.numbering.gap_at(self.pencil.arcs, step))
    }

    fn sentence(&self, rule: Rule, finding: &Finding) -> String {
        let Words { cell, cells, steps, beside } = self.words;
        let (Pencil { arcs, numbering, .. }, (square, step)) = (self.pencil, finding.placing);
        let (number, name, gap) = (step + 1, self.name(square), numbering.gap_at(arcs, step));
        let squares = || {
            let squares = joined(self.pencil.squares(step).into_iter().map(|square| self.name(square)), "or");
            format!("{}, {number} can only be on {squares}", self.stretch(gap))
        };
        match rule {
            Rule::Neighbour => {
                let sides = [BACK, FORWARD].into_iter().filter_map(|direction| arcs.beside(step, direction));
                match &sides.filter(|&side| numbering.has(side)).map(|side| self.number(side)).collect::<Vec<_>>()[..] {
                    [before, after] => {
                        format!("{number} must be {beside} both {before} and {after}, and only {name} is")
                    }
                    sides => format!(
                        "{number} must be {beside} {}, and {name} is the only such {cell} that is empty",
                        sides[0]
                    ),
                }
            }
            Rule::Count(About::Step) => match gap.sides {
                [Some(after), Some(before)] => format!(
                    "it takes {} {steps} to get from {} to {}, and every way to do that over empty {cells} has {number} on {name}",
                    gap.length + 1,
                    self.number(before),
                    self.number(after)
                ),
                sides => {
                    let side = sides[FORWARD].or(sides[BACK]).unwrap_or(step);
                    format!(
                        "{number} must be {} {steps} from {}, and {name} is the only {cell} that can be reached so over empty {cells}",
                        side.abs_diff(step),
                        self.number(side)
                    )
                }
            },
            Rule::Count(About::Square) => format!(
                "{name} needs a number, and by counting {steps} over empty {cells}, only {number} can get there, {}",
                self.stretch(gap)
            ),
            Rule::Trial(about) | Rule::Chain(about) => {
                let numbers = || {
                    let each = self.pencil.steps(square).into_iter().map(|step| (step + 1, self.stretch_of(step)));
                    let each: Vec<(u32, String)> = each.collect();
                    let groups = each.chunk_by(|one, other| one.1 == other.1);
                    let groups = groups.map(|group| {
                        format!("{} {}", joined(group.iter().map(|each| each.0.to_string()), "or"), group[0].1)
                    });
                    groups.collect::<Vec<_>>().join(", or ")
                };
                let choices =
                    if about == About::Step { squares() } else { format!("{name} can only be {}", numbers()) };
                let failures: String = finding.failures.iter().map(|failure| self.failure(failure)).collect();
                format!("{choices}. {failures}So {number} is on {name}")
            }
            Rule::Search => format!(
                "{}. Unless it is on {name}, every way to fill in the rest gets stuck, though it takes long to try them all",
                squares()
            ),
        }
    }

    fn failure(&self, Failure { choice, chain, dead_end }: &Failure) -> String {
        let forced = match joined(chain.iter().map(|&placing| self.placing(placing)), "and") {
            none if none.is_empty() => none,
            some => format!("we must put {some}, and then "),
        };
        let end = match *dead_end {
            DeadEnd::Step(_, gap) if let [Some(after), Some(before)] = gap.sides => {
                format!("there is no way from {} to {}", self.number(before), self.number(after))
            }
            DeadEnd::Step(step, gap) => {
                format!("there is no {} for {} {}", self.words.cell, step + 1, self.stretch(gap))
            }
            DeadEnd::Square(square) => format!("no number can get to {}", self.name(square)),
        };
        format!("With {}, {forced}{end}. ", self.placing(*choice))
    }
}
