//! Finding every model once.
//!
//! Only the first is shut out by a blocking clause, which leaves the search free to prove that it is alone. From then on
//! the decisions are turned one by one, which takes no memory.

use super::{Cdcl, Literal};

#[derive(Default)]
pub(super) struct Branch {
    /// The decisions that bound the part of the search in hand, each with whether its other value is done.
    decisions: Vec<(Literal, bool)>,
    /// The levels at which the first of those were found to hold.
    levels: Vec<u32>,
    has_found: bool,
}

impl Branch {
    #[inline]
    pub fn retreat(&mut self, level: u32) {
        while self.levels.pop_if(|own| *own > level).is_some() {}
    }
}

impl<R: Copy> Cdcl<R> {
    /// The level to go back to, or else the blocking clause.
    pub(super) fn leave_model(&mut self) -> Result<u32, Vec<Literal>> {
        let Self { trail, branch, .. } = self;
        let decided = trail.decisions().skip(branch.levels.last().map_or(0, |&level| level as usize));
        if !std::mem::replace(&mut branch.has_found, true) {
            return Err(decided.map(|literal| !literal).collect());
        }
        for literal in decided {
            branch.decisions.push((literal, false));
            branch.levels.push(trail.assignment(literal).level);
        }
        Ok(self.turn_branch())
    }

    /// Makes the next decision of the branch, if it has one. Gives the level to go on from.
    #[inline]
    pub(super) fn follow_branch(&mut self) -> Option<u32> {
        let &(literal, _) = self.branch.decisions.get(self.branch.levels.len())?;
        match self.trail.value(literal) {
            Some(false) => {
                self.branch.decisions.truncate(self.branch.levels.len() + 1);
                return Some(self.turn_branch());
            }
            Some(true) => {}
            None => self.trail.decide(literal),
        }
        self.branch.levels.push(self.trail.level());
        Some(self.trail.level())
    }

    /// All that the branch allows has been seen.
    fn turn_branch(&mut self) -> u32 {
        let Branch { decisions, levels, .. } = &mut self.branch;
        let Some(place) = decisions.iter().rposition(|decision| !decision.1) else {
            self.refuted = true;
            return 0;
        };
        decisions.truncate(place + 1);
        decisions[place] = (!decisions[place].0, true);
        levels.truncate(place);
        levels.last().copied().unwrap_or(0)
    }
}
