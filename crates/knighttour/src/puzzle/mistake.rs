//! Which numbers of a grid without a solution are to blame.

use std::fmt;

use crate::engine::try_search;
use crate::error::Error;
use crate::explain::explain_under;
use crate::model::{Cause, Clue, ClueFault, Outcome, Problem, Reason, Square, joined};
use crate::options::Control;

/// Why a grid has no solution. It displays as sentences that name the numbers at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    reason: Reason,
    clues: Vec<(Square, u32)>,
    verdict: String,
}

impl Mistake {
    /// Why there is no tour.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// The numbers at fault, with their squares: each whose removal alone leaves a solution; or, if there is none,
    /// some that conflict. Where they come from several inputs, those of the first are trusted if they can be.
    pub fn clues(&self) -> &[(Square, u32)] {
        &self.clues
    }

    pub(crate) fn find(problem: &Problem, reason: Reason, control: &Control) -> Result<Self, Error> {
        let mut suspects = suspects(problem, &reason, control)?;
        let first = problem.clues.iter().map(|clue| clue.origin.source).min().unwrap_or(0);
        let is_entry = |clue: &Clue| clue.origin.source > first;
        if suspects.iter().any(is_entry) {
            suspects.retain(is_entry);
        }
        let are_suspects = !suspects.is_empty();
        if !are_suspects {
            let explanation = explain_under(problem, &reason, 0, control.clone())?;
            suspects = explanation.clues().iter().map(|&(square, step)| Clue::new(square, step)).collect();
        }
        let names = |word: &str| joined(suspects.iter().map(|clue| clue.named(&problem.spelling)), word);
        let verdict = match (suspects.len(), are_suspects) {
            (0, _) if problem.is_zip() => "no path goes through every cell and has the numbers in their order".into(),
            (0, _) => "no number is at fault: there is no tour even without them".into(),
            (1, true) => format!("{} is wrong: without it there is a solution", names("")),
            (_, true) => format!("{} is wrong: without any one of these there is a solution", names("or")),
            (1, false) => format!("{} is wrong, and is not the only mistake", names("")),
            (_, false) => format!("{} cannot all be right, and there is more than one mistake", names("and")),
        };
        Ok(Self { reason, clues: suspects.iter().map(|clue| (clue.square, clue.step)).collect(), verdict })
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n{}", self.reason, self.verdict)
    }
}

/// The clues without any one of which there is a tour. One that is too hard to tell is among them.
fn suspects(problem: &Problem, reason: &Reason, control: &Control) -> Result<Vec<Clue>, Error> {
    let named = match &*reason.0 {
        Cause::Clues {
            fault: ClueFault::Misplaced(_) | ClueFault::OutOfRange { .. } | ClueFault::Clash,
            clues,
            ..
        }
        | Cause::Clues { fault: ClueFault::Apart { moves: 1, .. }, clues, .. } => clues,
        _ => &problem.clues,
    };
    let mut suspects = Vec::new();
    for (count, clue) in named.iter().enumerate().filter(|(_, clue)| problem.clues.contains(clue)) {
        control.report("blame", named.len() - count, "clues to go");
        let clues = problem.clues.iter().copied().filter(|other| other != clue).collect();
        match try_search(&Problem { clues, ..problem.clone() }, 0, &control.silent())? {
            Some(Outcome::NoTour(_)) => {}
            _ => suspects.push(*clue),
        }
    }
    Ok(suspects)
}
