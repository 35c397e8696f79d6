//! The proof that no tour fits some clues.
//!
//! The referee works out by itself which steps distance leaves to each square, and takes all others for false. So a
//! step without a square is one empty sum. A complete search is run again, and states each rule that it uses.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::limits::{WORK_OF_A_TURN, unfounded};
use super::rules::{Literal, OUTSIDE, Rule, Rules, Variable};
use super::writer::Writer;
use crate::algorithms::cdcl::{self, Satisfiability};
use crate::clues::{Arcs, Axiom, Candidates, DeadEnd, FORWARD, Meaning, Note, PartialNumbering, Reach, Solver};
use crate::error::Error;
use crate::graph::Instance;
use crate::model::{ClueFault, Problem};
use crate::options::Control;

pub(super) fn proof(problem: &Problem, fault: &ClueFault, control: &Control) -> Result<[String; 2], Error> {
    let present = problem.presence();
    if problem.clue_fault().is_some() {
        let rules = Rules::new(problem, &present, None);
        let mut writer = Writer::new(&rules, control);
        return writer.rule(&Rule::Impossible, 1).and_then(|_| writer.finish());
    }
    let relaxed = problem.without_clues();
    let instance = Instance::compile(&relaxed, control)?.map_err(|_| unfounded())?;
    let rules = Rules::new(&relaxed, &present, instance.colouring.as_ref().map(|each| each.of_nodes(problem.board)));
    let (mut writer, arcs) = (Writer::new(&rules, control), Arc::new(Arcs::new(problem, control)?));
    let numbering = PartialNumbering::of(problem, &arcs);
    match (Candidates::new(&arcs, &numbering, control)?, fault) {
        (Err(DeadEnd::Step(step, _)), _) => state(&rules, Axiom::Step(step), &[], &mut writer)?,
        (Err(DeadEnd::Square(square)), _) => state(&rules, Axiom::Square(square), &[], &mut writer)?,
        (Ok(_), ClueFault::Colour(_)) => start_on_the_wrong_colour(&rules, (&arcs, &numbering), &mut writer)?,
        (Ok(candidates), ClueFault::Exhausted) if candidates.can_be_searched() => {
            let solver = Solver::noting(&arcs, candidates.steps(&arcs, &numbering), Some(Vec::new()), control)?;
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
    let mut learnt = FxHashMap::default();
    loop {
        let verdict = solver.solve(WORK_OF_A_TURN, control)?;
        for note in solver.take_notes() {
            // What distance has ruled out is false, and is left out.
            let translated = |clause: &[cdcl::Literal]| {
                let variable = |literal: &cdcl::Literal| match solver.encoding().meaning(literal.variable())? {
                    Meaning::At { square, step } => Some(Variable::Step(square, step + 1)),
                    Meaning::Move([from, to]) => Some(Variable::Move(from, to)),
                };
                clause.iter().filter_map(|each| Some((variable(each)?, each.is_positive()))).collect::<Vec<Literal>>()
            };
            match note {
                Note::Axiom(axiom, clause) => state(rules, axiom, &translated(&clause), writer)?,
                Note::Clause(clause, conflict) => _ = learnt.insert(conflict, writer.clause(translated(&clause))?),
                Note::Forgotten(conflict) => learnt.remove(&conflict).into_iter().for_each(|line| writer.forget(line)),
            }
        }
        match verdict {
            Satisfiability::Possible(_) => return Err(unfounded()),
            Satisfiability::Impossible => return Ok(()),
            Satisfiability::Undecided => {}
        }
    }
}

/// States a clause; and of a group, that no more than one is true.
fn state(rules: &Rules<'_>, axiom: Axiom, clause: &[Literal], writer: &mut Writer<'_>) -> Result<(), Error> {
    let name = |square: u32| format!("{}_{}", rules.square(square).row, rules.square(square).column);
    let (label, is_group) = match axiom {
        Axiom::NoLoop => return writer.rule(&Rule::NoLoop(clause.iter().map(|each| each.0).collect()), -1).map(drop),
        Axiom::Given => ("@given".into(), false),
        Axiom::Square(square) => (format!("@square_{}", name(square)), true),
        Axiom::Step(step) => (format!("@step_{}", step + 1), true),
        Axiom::Passes(square, FORWARD) => (format!("@after_{}", name(square)), true),
        Axiom::Passes(square, _) => (format!("@before_{}", name(square)), true),
        Axiom::Beside(FORWARD) => ("@next".into(), false),
        Axiom::Beside(_) => ("@previous".into(), false),
        Axiom::Symmetry => ("@symmetry".into(), false),
        Axiom::Joins => ("@joins".into(), false),
    };
    let mut terms: Vec<(Variable, i64)> =
        clause.iter().map(|&(variable, value)| (variable, if value { 1 } else { -1 })).collect();
    terms.sort_unstable();
    if is_group && terms.len() > 1 {
        let terms = terms.iter().map(|term| (term.0, -1)).collect();
        writer.rule(&Rule::Written { label: label.clone(), terms, least: -1 }, 1)?;
    }
    let least = 1 - clause.iter().filter(|literal| !literal.1).count() as i64;
    writer.rule(&Rule::Written { label, terms, least }, 1).map(drop)
}
