//! The proof that no tour fits some clues.
//!
//! The referee works out by itself which steps distance leaves to each square, and takes all others for false. So a
//! step without a square is one empty sum. A complete search is run again, and states each rule that it uses.

use std::sync::Arc;

use super::limits::{WORK_OF_A_TURN, unfounded};
use super::rules::{Literal, OUTSIDE, Rule, Rules, Variable};
use super::writer::{Line, Writer};
use crate::algorithms::adjacency::Lists;
use crate::algorithms::cdcl::Satisfiability;
use crate::clues::{Axiom, Blocks, Candidates, DeadEnd, Meaning, PartialNumbering, Reach, Solver};
use crate::error::Error;
use crate::graph::Instance;
use crate::graph::arcs::{Arcs, FORWARD};
use crate::model::{ClueFault, Problem};
use crate::options::Control;

pub(super) fn proof(problem: &Problem, fault: &ClueFault, control: &Control) -> Result<[String; 2], Error> {
    let present = problem.presence();
    if problem.clue_fault().is_some() {
        let rules = Rules::new(problem, &present, None);
        let mut writer = Writer::new(&rules, control);
        return writer.rule(&Rule::Impossible, 1).and_then(|_| writer.finish());
    }
    let relaxed = problem.without_clues().without_side_constraints();
    let instance = Instance::compile(&relaxed, control)?.map_err(|_| unfounded())?;
    let rules = Rules::new(&relaxed, &present, instance.colouring.as_ref().map(|each| each.of_nodes(problem.board)));
    let (mut writer, arcs) = (Writer::new(&rules, control), Arc::new(Arcs::new(problem, control)?));
    let numbering = PartialNumbering::of(problem, &arcs);
    match (Candidates::new(&arcs, &numbering, control)?, fault) {
        (Err(DeadEnd::Step(step, _)), _) => state(&rules, Axiom::Step(step), &[], &mut writer)?,
        (Err(DeadEnd::Square(square)), _) => state(&rules, Axiom::Square(square), &[], &mut writer)?,
        (Ok(_), ClueFault::Colour(_)) => start_on_the_wrong_colour(&rules, (&arcs, &numbering), &mut writer)?,
        (Ok(candidates), ClueFault::Exhausted | ClueFault::OutOfTurn { .. }) if candidates.can_be_searched() => {
            let tour = crate::solve::search(&relaxed, 0, &control.silent())?.tour().ok_or_else(unfounded)?;
            let (steps, blocks) = (candidates.steps(&arcs, &numbering), Blocks::new(&arcs, &numbering, tour.indices));
            let mut solver = Solver::noting(&arcs, steps.clone(), Some(Vec::new()), control)?;
            write_notes(&rules, &mut solver, &mut writer)?;
            blocks
                .cuts
                .iter()
                .try_for_each(|&cut| begins_with(&rules, &blocks.order, cut as usize, &steps, &mut writer))?;
            for &square in &arcs.squares {
                steps
                    .of(square)
                    .iter()
                    .filter(|step| !blocks.range(square).contains(step))
                    .for_each(|&step| solver.exclude([(square, step)].into_iter()));
            }
            search_again(&rules, solver, &mut writer, control)?;
        }
        _ => return Err(unfounded()),
    }
    writer.finish()
}

/// The first step lies among some squares, and the count of colours leaves none of those an end.
fn start_on_the_wrong_colour(
    rules: &Rules<'_>,
    (arcs, numbering): (&Arcs, &PartialNumbering),
    writer: &mut Writer<'_>,
) -> Result<(), Error> {
    let spans =
        if numbering.has(0) { Vec::new() } else { Reach::new(arcs).spans(arcs, numbering, numbering.gap_at(arcs, 0)) };
    let starts: Vec<u32> = spans.iter().filter(|span| span.first == 0).map(|span| span.square).collect();
    let side = starts.first().and_then(|&start| rules.side(start)).filter(|&side| rules.ends_on(side) == 0);
    writer.rule(&Rule::Side(side.ok_or_else(unfounded)?), -1)?;
    let terms = starts.into_iter().map(|start| (Variable::Move(OUTSIDE, start), 1)).collect();
    writer.rule(&Rule::Written { label: "@first".into(), terms, least: 1 }, 1).map(drop)
}

fn search_again(
    rules: &Rules<'_>,
    mut solver: Solver,
    writer: &mut Writer<'_>,
    control: &Control,
) -> Result<(), Error> {
    loop {
        let verdict = solver.solve(WORK_OF_A_TURN, control)?;
        write_notes(rules, &mut solver, writer)?;
        match verdict {
            Satisfiability::Possible(_) => return Err(unfounded()),
            Satisfiability::Impossible => return Ok(()),
            Satisfiability::Undecided => {}
        }
    }
}

fn write_notes(rules: &Rules<'_>, solver: &mut Solver, writer: &mut Writer<'_>) -> Result<(), Error> {
    let notes = solver.take_notes();
    // What distance has ruled out is false, and is left out.
    let meaning = |variable| {
        solver.encoding().meaning(variable).map(|meaning| match meaning {
            Meaning::At { square, step } => Variable::Step(square, step + 1),
            Meaning::Move([from, to]) => Variable::Move(from, to),
        })
    };
    writer.notes(notes, meaning, |axiom, clause, writer| state(rules, axiom, clause, writer))
}

/// Shows that every tour begins with the first `cut` squares of `order`, as `clues/blocks` argues. Propagation then
/// rules out the other steps of each square. The rules of the steps must have been stated.
fn begins_with(
    rules: &Rules<'_>,
    order: &[u32],
    cut: usize,
    steps: &Lists,
    writer: &mut Writer<'_>,
) -> Result<(), Error> {
    // The squares of the start's colour that come later, and those of the other colour that come first.
    let counted: Vec<u32> =
        (0..order.len()).filter(|place| (place % 2 == 0) == (*place >= cut)).map(|place| order[place]).collect();
    let of_step = Lists::new(
        order.len(),
        counted.iter().flat_map(|&square| steps.of(square).iter().map(move |&step| (step, square))),
    );
    let (mut is_counted, mut bounds) = (Vec::new(), [Vec::new(), Vec::new()]);
    for step in 0..order.len() as u32 {
        let literals: Vec<Literal> =
            of_step.of(step).iter().map(|&square| (Variable::Step(square, step + 1), true)).collect();
        let (variable, line) = writer.either(&literals)?;
        is_counted.push(variable);
        bounds[step as usize % 2].push((line, 1));
    }
    for &square in counted.iter().filter(|&&square| steps.of(square).len() > 1) {
        let variables = steps.of(square).iter().map(|&step| Variable::Step(square, step + 1)).collect();
        bounds[steps.of(square)[0] as usize % 2]
            .push((at_most_one(square_label(rules, square), variables, writer)?, 1));
    }
    // Of two steps in a row one is counted. There are just enough for the pairs from the start, so none has two.
    let pairs = is_counted.windows(2).map(|pair| Ok((writer.clause([(pair[0], true), (pair[1], true)])?, 1)));
    let pairs: Vec<(Line, u64)> = pairs.collect::<Result<Vec<_>, Error>>()?.into_iter().step_by(2).collect();
    let both = [(writer.add(&bounds[0])?, 1), (writer.add(&bounds[1])?, 1)];
    for left_out in 0..pairs.len() {
        writer.add(&[&both[..], &pairs[..left_out], &pairs[left_out + 1..]].concat())?;
    }
    writer.clause([(is_counted[cut - 2], false)]).map(drop)
}

fn square_label(rules: &Rules<'_>, square: u32) -> String {
    format!("@square_{}_{}", rules.square(square).row, rules.square(square).column)
}

fn at_most_one(label: String, mut variables: Vec<Variable>, writer: &mut Writer<'_>) -> Result<Line, Error> {
    variables.sort_unstable();
    writer.rule(
        &Rule::Written { label, terms: variables.into_iter().map(|variable| (variable, -1)).collect(), least: -1 },
        1,
    )
}

/// States a clause; and of a group, that no more than one is true.
fn state(rules: &Rules<'_>, axiom: Axiom, clause: &[Literal], writer: &mut Writer<'_>) -> Result<(), Error> {
    let name = |square: u32| format!("{}_{}", rules.square(square).row, rules.square(square).column);
    let (label, is_group) = match axiom {
        Axiom::NoLoop => return writer.rule(&Rule::NoLoop(clause.iter().map(|each| each.0).collect()), -1).map(drop),
        Axiom::Given => ("@given".into(), false),
        Axiom::Square(square) => (square_label(rules, square), true),
        Axiom::Step(step) => (format!("@step_{}", step + 1), true),
        Axiom::Passes(square, FORWARD) => (format!("@after_{}", name(square)), true),
        Axiom::Passes(square, _) => (format!("@before_{}", name(square)), true),
        Axiom::Beside(FORWARD) => ("@next".into(), false),
        Axiom::Beside(_) => ("@previous".into(), false),
        Axiom::Symmetry => ("@symmetry".into(), false),
        Axiom::Joins => ("@joins".into(), false),
        Axiom::Waypoints => ("@waypoints".into(), false),
        Axiom::Uncrossed => ("@uncrossed".into(), false),
    };
    if is_group && clause.len() > 1 {
        at_most_one(label.clone(), clause.iter().map(|literal| literal.0).collect(), writer)?;
    }
    writer.axiom(label, clause)
}
