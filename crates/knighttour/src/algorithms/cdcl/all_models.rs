//! Finding every model once.
//!
//! Only the first is shut out by a blocking clause, which leaves the search free to prove that it is alone. From then on
//! the decisions are turned one by one, which takes no memory.

use super::trail::{Literal, Trail};

#[derive(Default)]
pub(super) struct Branch {
    /// The decisions that bound the part of the search in hand, each with whether its other value is done.
    decisions: Vec<(Literal, bool)>,
    /// The levels at which the first of those were found to hold.
    levels: Vec<u32>,
    has_found: bool,
    /// Every model has been seen.
    pub is_exhausted: bool,
}

impl Branch {
    #[inline]
    pub fn retreat(&mut self, level: u32) {
        while self.levels.pop_if(|own| *own > level).is_some() {}
    }

    /// The level to go back to, or else the blocking clause.
    pub fn leave_model(&mut self, trail: &Trail<impl Copy>) -> Result<u32, Vec<Literal>> {
        let decided = trail.decisions().skip(self.levels.last().map_or(0, |&level| level as usize));
        if !std::mem::replace(&mut self.has_found, true) {
            return Err(decided.map(|literal| !literal).collect());
        }
        for literal in decided {
            self.decisions.push((literal, false));
            self.levels.push(trail.assignment(literal).level);
        }
        Ok(self.turn())
    }

    /// Makes the next decision, if it has one. Gives the level to go on from.
    #[inline]
    pub fn follow(&mut self, trail: &mut Trail<impl Copy>) -> Option<u32> {
        let &(literal, _) = self.decisions.get(self.levels.len())?;
        match trail.value(literal) {
            Some(false) => {
                self.decisions.truncate(self.levels.len() + 1);
                return Some(self.turn());
            }
            Some(true) => {}
            None => trail.decide(literal),
        }
        self.levels.push(trail.level());
        Some(trail.level())
    }

    /// All that the branch allows has been seen.
    fn turn(&mut self) -> u32 {
        let Some(place) = self.decisions.iter().rposition(|decision| !decision.1) else {
            self.is_exhausted = true;
            return 0;
        };
        self.decisions.truncate(place + 1);
        self.decisions[place] = (!self.decisions[place].0, true);
        self.levels.truncate(place);
        self.levels.last().copied().unwrap_or(0)
    }
}
