//! The proof that no tour has its waypoints in order, or is uncrossed. The complete search is run again, and states each
//! rule that it uses.

use super::limits::{WORK_OF_A_TURN, unfounded};
use super::rules::{Literal, OUTSIDE, Rule, Rules, Variable};
use super::writer::Writer;
use crate::algorithms::cdcl::Satisfiability;
use crate::error::Error;
use crate::graph::Instance;
use crate::graph::arcs::FORWARD;
use crate::model::Problem;
use crate::options::Control;
use crate::side_constraints::{Axiom, Meaning, Solver};

pub(super) fn proof(problem: &Problem, control: &Control) -> Result<[String; 2], Error> {
    problem.held_area()?;
    let instance = Instance::compile(problem, control)?.map_err(|_| unfounded())?;
    let rules =
        Rules::new(problem, &instance.present, instance.colouring.as_ref().map(|each| each.of_nodes(problem.board)));
    let (mut writer, mut solver) = (Writer::new(&rules, control), Solver::new(problem, Some(Vec::new()), control)?);
    // The search takes for granted that the colours say where an open tour may end.
    if problem.open && instance.colouring.is_some() {
        [false, true].into_iter().try_for_each(|side| writer.rule(&Rule::Side(side), -1).map(drop))?;
        for square in rules.squares().filter(|_| rules.tells_ends_by_colour()) {
            writer.rule(&Rule::Links(square, OUTSIDE), -1)?;
        }
    }
    let place = |square: Option<u32>| square.unwrap_or(OUTSIDE);
    loop {
        let (verdict, notes) = (solver.solve(problem, WORK_OF_A_TURN, control)?, solver.take_notes());
        let meaning = |variable| {
            Some(match solver.encoding().meaning(variable) {
                Meaning::Move([from, to]) => Variable::Move(place(from), place(to)),
                Meaning::Leg(square, leg) => Variable::Leg(place(square), leg),
            })
        };
        writer.notes(notes, meaning, state)?;
        match verdict {
            Satisfiability::Possible(_) => return Err(unfounded()),
            Satisfiability::Impossible => return writer.finish(),
            Satisfiability::Undecided => {}
        }
    }
}

fn state(axiom: Axiom, clause: &[Literal], writer: &mut Writer<'_>) -> Result<(), Error> {
    let label = match axiom {
        Axiom::Passes(square, direction) => {
            let rule = if direction == FORWARD { Rule::Leaves } else { Rule::Enters }(square.unwrap_or(OUTSIDE));
            return [1, -1].into_iter().try_for_each(|sign| writer.rule(&rule, sign).map(drop));
        }
        Axiom::NoLoop => return writer.rule(&Rule::NoLoop(clause.iter().map(|each| each.0).collect()), -1).map(drop),
        Axiom::Given => "@given",
        Axiom::Symmetry => "@symmetry",
        Axiom::Legs => "@leg",
        Axiom::Uncrossed => "@uncrossed",
    };
    writer.axiom(label.into(), clause)
}
