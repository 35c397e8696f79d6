//! Hints in words that a child can follow.

use super::pencil::Pencil;
use super::rules::{About, Failure, Finding, Placing, Rule};
use crate::clues::DeadEnd;
use crate::graph::arcs::{BACK, FORWARD};
use crate::model::Nouns;
use crate::model::Problem;

/// "a", "a or b", "a, b or c".
pub(super) fn joined(mut items: Vec<String>, word: &str) -> String {
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub(super) struct Teller<'a> {
    pub problem: &'a Problem,
    pub pencil: &'a Pencil<'a>,
}

impl Teller<'_> {
    fn name(&self, square: u32) -> String {
        self.problem.spelling.square(self.problem.board.square(square as usize))
    }

    fn placing(&self, (square, step): Placing) -> String {
        format!("{} on {}", step + 1, self.name(square))
    }

    pub fn sentence(&self, rule: Rule, finding: &Finding) -> String {
        let Nouns { node, nodes, edges, .. } = self.problem.spelling.nouns();
        let (Pencil { arcs, numbering, .. }, (square, step)) = (self.pencil, finding.placing);
        let (number, name, gap) = (step + 1, self.name(square), numbering.gap_at(arcs, step));
        let squares = || joined(self.pencil.squares(step).into_iter().map(|square| self.name(square)).collect(), "or");
        match rule {
            Rule::Neighbour => {
                let sides = [BACK, FORWARD].into_iter().filter_map(|direction| arcs.beside(step, direction));
                match sides.filter(|&side| numbering.has(side)).map(|side| side + 1).collect::<Vec<_>>()[..] {
                    [before, after] => {
                        format!("{number} must be a move from both {before} and {after}, and only {name} is")
                    }
                    ref sides => format!(
                        "{number} must be a move from {}, and {name} is the only such {node} that is empty",
                        sides[0]
                    ),
                }
            }
            Rule::Count(About::Step) => match gap.sides {
                [Some(after), Some(before)] => format!(
                    "it takes {} {edges} to get from {} to {}, and every way to do that over empty {nodes} has {number} on {name}",
                    gap.length + 1,
                    before + 1,
                    after + 1
                ),
                sides => {
                    let side = sides[FORWARD].or(sides[BACK]).unwrap_or(step);
                    let moves = side.abs_diff(step);
                    format!(
                        "{number} must be {moves} moves from {}, and {name} is the only {node} that can be reached so over empty {nodes}",
                        side + 1
                    )
                }
            },
            Rule::Count(About::Square) => {
                format!(
                    "{name} needs a number, and by counting moves from the numbers on the board, only {number} can land there"
                )
            }
            Rule::Trial(about) | Rule::Chain(about) => {
                let numbers =
                    || joined(self.pencil.steps(square).into_iter().map(|step| (step + 1).to_string()).collect(), "or");
                let choices = match about {
                    About::Step => format!("{number} can only be on {}", squares()),
                    About::Square => format!("{name} can only be {}", numbers()),
                };
                let failures: String = finding.failures.iter().map(|failure| self.failure(failure)).collect();
                format!("{choices}. {failures}So {number} is on {name}")
            }
            Rule::Search => format!(
                "{number} can only be on {}. Unless it is on {name}, every way to fill in the rest gets stuck, though it takes long to try them all",
                squares()
            ),
        }
    }

    fn failure(&self, Failure { choice, chain, dead_end }: &Failure) -> String {
        let Nouns { node, .. } = self.problem.spelling.nouns();
        let forced = match joined(chain.iter().map(|&placing| self.placing(placing)).collect(), "and") {
            none if none.is_empty() => none,
            some => format!("we must put {some}, and then "),
        };
        let end = match *dead_end {
            DeadEnd::Step(_, gap) if let [Some(after), Some(before)] = gap.sides => {
                format!("there is no way from {} to {}", before + 1, after + 1)
            }
            DeadEnd::Step(step, _) => format!("there is no {node} for {}", step + 1),
            DeadEnd::Square(square) => format!("no number can land on {}", self.name(square)),
        };
        format!("With {}, {forced}{end}. ", self.placing(*choice))
    }
}
