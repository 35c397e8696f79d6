//! The next step of a Zip's path, with the deductions that it rests on.

use std::collections::BTreeSet;

use super::links::{Decision, Fault, Sides, Why};
use super::rules::Solver;
use crate::error::Error;
use crate::model::{Difficulty, Given, Move, Outcome, Problem, Square, counted, joined};
use crate::options::Control;
use crate::puzzle::next::NextNumber;

/// Of more deductions, only the last are told.
const MOST_TOLD: usize = 5;

/// `path` has the steps that are known, and then that of a solution. `None` if another solution goes on elsewhere.
pub(in crate::puzzle) fn next_step(
    problem: &Problem,
    path: &[u32],
    control: &Control,
) -> Result<Option<NextNumber>, Error> {
    let (sides, last) = (Sides::new(problem), [path[path.len() - 2], path[path.len() - 1]]);
    let [head, next] = last.map(|cell| problem.board.square(cell as usize));
    let wanted = sides.between(last).ok_or_else(|| Error::internal("a solution crosses a wall"))?;
    // What is found near the end of the path is shortest to tell.
    let mut order: Vec<u32> = (0..sides.ends.len() as u32).collect();
    let distance = |at: Square| at.row.abs_diff(head.row) + at.column.abs_diff(head.column);
    order.sort_by_key(|&side| {
        sides.ends[side as usize].map(|end| distance(problem.board.square(end as usize))).iter().sum::<u32>()
    });
    let mut solver = Solver::of(problem, &sides, control)?;
    for grade in Difficulty::all() {
        solver.exhaust(grade, &order, |links| links.state[wanted as usize].is_some())?;
    }
    let is_deduced = solver.links.state[wanted as usize].is_some();
    if !is_deduced && has_other_way(problem, Move::new(head, next), control)? {
        return Ok(None);
    }
    let difficulty = if is_deduced { solver.effort.difficulty } else { Difficulty::Fiendish };
    let mut teller = Teller { problem, is_needed: vec![false; sides.ends.len()], solver, named: BTreeSet::new() };
    teller.is_needed[wanted as usize] = true;
    let passed =
        teller.solver.links.numbers.iter().take_while(|number| path[..path.len() - 1].contains(number)).count();
    let mut told = teller.deductions(0, MOST_TOLD);
    let earlier = told.iter().filter(|each| each.is_empty()).count();
    told.retain(|each| !each.is_empty());
    told.extend((earlier > 0).then(|| format!("After {}", counted(earlier as u64, "earlier deduction"))));
    told.reverse();
    let why = match (is_deduced, told.len(), earlier) {
        (false, ..) => "Every other way gets stuck, though it takes long to try them all".into(),
        (_, 0, _) => "That move is given".into(),
        (_, _, 0) => told.join(". "),
        _ => format!("{}: {}", told[0], told[1..].join(". ")),
    };
    let [from, to] = [passed - 1, passed].map(|number| teller.number(number as u32));
    let [head_name, name] = last.map(|cell| teller.name(cell));
    let sentence = format!("on its way from {from} to {to}, the path goes from {head_name} to {name}. {why}");
    let clues = teller.named.iter().map(|&number| problem.waypoints[number as usize]).collect();
    Ok(Some(NextNumber { square: next, step: path.len() as u32, difficulty, clues, sentence }))
}

fn has_other_way(problem: &Problem, step: Move, control: &Control) -> Result<bool, Error> {
    for to in problem.targets(step.from).filter(|&to| to != step.to) {
        let mut trial = problem.clone();
        trial.given.push(Given::from(Move::new(step.from, to)));
        if let Outcome::Tour(_) = crate::engine::search(&trial, 0, &control.silent())? {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Teller<'a> {
    problem: &'a Problem,
    solver: Solver<'a>,
    /// The sides whose states some later deduction rests on.
    is_needed: Vec<bool>,
    /// The numbers that have been named, from 0.
    named: BTreeSet<u32>,
}

impl Teller<'_> {
    fn name(&self, cell: u32) -> String {
        self.problem.spelling.square(self.problem.board.square(cell as usize))
    }

    fn number(&mut self, number: u32) -> String {
        self.named.insert(number);
        format!("{} on {}", number + 1, self.name(self.solver.links.numbers[number as usize]))
    }

    /// Takes back all but `kept` decisions, and tells those that are needed, the last first. Past the `most`, each is empty.
    fn deductions(&mut self, kept: usize, most: usize) -> Vec<String> {
        let mut told = Vec::new();
        while let Some(&decision) = self.solver.links.trail[kept..].last() {
            self.solver.links.undo(self.solver.links.trail.len() - 1);
            if std::mem::take(&mut self.is_needed[decision.side as usize]) {
                let (named, sentence) = (self.named.clone(), self.reason(decision));
                if told.len() >= most {
                    self.named = named;
                }
                told.extend(sentence.map(|sentence| if told.len() < most { sentence } else { String::new() }));
            }
        }
        told
    }

    /// `None` for what needs no telling.
    fn reason(&mut self, Decision { side, is_linked, why, .. }: Decision) -> Option<String> {
        let ends = self.solver.links.sides.ends[side as usize];
        let [one, other] = ends.map(|end| self.name(end));
        if matches!(why, Why::Loop | Why::Order | Why::Early) {
            ends.into_iter().for_each(|end| self.need_piece(end, why != Why::Order));
        }
        Some(match why {
            Why::Assumed => return None,
            Why::Full(cell) => {
                self.need_sides(cell, true);
                return None;
            }
            Why::Corridor(cell) => {
                self.need_sides(cell, false);
                let beyond = self.name(self.solver.links.sides.across(side, cell));
                format!("The cell {} has no way to spare, so it joins {beyond}", self.name(cell))
            }
            Why::Loop => format!("Joining {one} to {other} would close a loop"),
            Why::Early => format!("Joining {one} to {other} would end the path with cells left over"),
            Why::Order => {
                let [first, second] = ends.map(|end| self.number(self.solver.links.tips[end as usize].number));
                match ends.iter().all(|end| self.solver.links.numbers.contains(end)) {
                    true => format!("{first} and {second} do not follow one another, so they are not joined"),
                    false => format!("Joining {one} to {other} would lead from {first} straight to {second}"),
                }
            }
            Why::Trial(grade) => {
                let kept = self.solver.links.trail.len();
                let fault =
                    self.solver.attempt(side, !is_linked, grade).err().map_or(String::new(), |fault| self.fault(fault));
                let is_corridor = |each: &&Decision| matches!(each.why, Why::Corridor(_));
                let corridors = self.solver.links.trail[kept..].iter().filter(is_corridor).count();
                self.deductions(kept, 0);
                let after = if corridors > 0 { ", once the corridors that this makes are followed" } else { "" };
                format!("{} {one} to {other} would {fault}{after}", if is_linked { "Not joining" } else { "Joining" })
            }
        })
    }

    fn fault(&mut self, fault: Fault) -> String {
        match fault {
            Fault::DeadEnd(cell) => {
                self.need_sides(cell, false);
                format!("make {} a dead end", self.name(cell))
            }
            Fault::CutOff(mut cells) => {
                cells.iter().for_each(|&cell| self.need_sides(cell, false));
                cells.sort_unstable();
                match cells[..] {
                    [_, _, _, _, ..] => format!("cut off the region round {}", self.name(cells[cells.len() / 2])),
                    _ => format!("cut off {}", joined(cells.iter().map(|&cell| self.name(cell)), "and")),
                }
            }
            Fault::Apart(end, number) => {
                self.need_sides(end, false);
                self.need_piece(end, false);
                let own = self.number(self.solver.links.tips[end as usize].number);
                format!("cut {own} off from {}", self.number(number))
            }
        }
    }

    fn need_sides(&mut self, cell: u32, are_linked: bool) {
        self.solver.links.sides_at(cell, Some(are_linked)).for_each(|side| self.is_needed[side as usize] = true);
    }

    /// All its links, or those as far as its first number.
    fn need_piece(&mut self, end: u32, is_whole: bool) {
        let links = &self.solver.links;
        let mut last = end;
        for (side, _) in links
            .walk(end)
            .take_while(|link| is_whole || !links.numbers.contains(&std::mem::replace(&mut last, link.1)))
        {
            self.is_needed[side as usize] = true;
        }
    }
}
