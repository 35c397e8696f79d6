//! The clause database, with two watched literals for each clause (Moskewicz and others, 2001).

use std::ops::Range;

use super::trail::{Because, Literal, Trail};

/// Learnt clauses that span at most this many decisions are kept for good (Audemard and Simon).
const PRECIOUS_GLUE: u32 = 3;

struct Clause {
    literals: Range<usize>,
    /// The number of decisions that it spanned when it was learnt; 0 if it was not.
    glue: u32,
    /// The number of the conflict that it was learnt from; 0 if it was not.
    conflict: u32,
    /// Whether it has taken part in a conflict since the last thinning.
    used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// While this literal of the clause is true, the clause need not be looked at.
    blocker: Literal,
}

pub(crate) struct Clauses {
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    /// For each literal, the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// How much of the trail has been propagated.
    pub head: usize,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { literals: Vec::new(), clauses: Vec::new(), watches: vec![Vec::new(); 2 * variables], head: 0 }
    }

    /// The first two literals must be the last to have become false, if any has.
    pub fn add(&mut self, literals: &[Literal], glue: u32, conflict: u32) -> u32 {
        let (clause, first) = (self.clauses.len() as u32, self.literals.len());
        self.literals.extend(literals);
        self.clauses.push(Clause { literals: first..self.literals.len(), glue, conflict, used: true });
        for watched in 0..2 {
            self.watches[literals[watched].0 as usize].push(Watch { clause, blocker: literals[1 - watched] });
        }
        clause
    }

    /// The literals of a clause that is taking part in a conflict.
    pub fn consult(&mut self, clause: u32) -> &[Literal] {
        let clause = &mut self.clauses[clause as usize];
        clause.used = true;
        &self.literals[clause.literals.clone()]
    }

    /// Makes true the last literal of each clause that has only one left. Fails with a clause that has none.
    pub fn propagate(&mut self, trail: &mut Trail<impl Copy>) -> Result<(), u32> {
        while let Some(&literal) = trail.literals.get(self.head) {
            self.head += 1;
            let mut watches = std::mem::take(&mut self.watches[(!literal).0 as usize]);
            trail.steps += 1 + watches.len() as u64;
            let (mut result, mut kept, mut next) = (Ok(()), 0, 0);
            while result.is_ok()
                && let Some(&(mut watch)) = watches.get(next)
            {
                next += 1;
                if trail.value(watch.blocker) != Some(true) {
                    match self.revisit(&mut watch, !literal, trail) {
                        Ok(true) => {}
                        Ok(false) => continue,
                        Err(clause) => result = Err(clause),
                    }
                }
                watches[kept] = watch;
                kept += 1;
            }
            watches.drain(kept..next);
            self.watches[(!literal).0 as usize] = watches;
            result?;
        }
        Ok(())
    }

    /// Moves a watch away from a literal that has become false, or returns that it must stay.
    #[inline]
    fn revisit(&mut self, watch: &mut Watch, falsified: Literal, trail: &mut Trail<impl Copy>) -> Result<bool, u32> {
        let literals = &mut self.literals[self.clauses[watch.clause as usize].literals.clone()];
        let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
        watch.blocker = other;
        if trail.value(other) == Some(true) {
            return Ok(true);
        }
        let found = literals[2..].iter().position(|&literal| trail.value(literal) != Some(false));
        trail.steps += 2 + found.unwrap_or(literals.len()) as u64 / 4;
        if let Some(place) = found {
            (literals[0], literals[1], literals[2 + place]) = (other, literals[2 + place], falsified);
            self.watches[literals[1].0 as usize].push(*watch);
            return Ok(false);
        }
        if trail.value(other) == Some(false) {
            return Err(watch.clause);
        }
        trail.assign(other, Because::Clause(watch.clause));
        Ok(true)
    }

    /// Forgets the less useful half of the learnt clauses, and all that facts have settled. Nothing
    /// may be decided, and everything must be propagated. `forgotten` hears the conflict of each that was learnt.
    pub fn thin(&mut self, trail: &mut Trail<impl Copy>, mut forgotten: impl FnMut(u32)) {
        let worth = |clause: &Clause| (!clause.used, clause.glue, clause.literals.len());
        let mut ranked: Vec<_> = self.clauses.iter().filter(|clause| clause.glue > PRECIOUS_GLUE).map(worth).collect();
        ranked.sort_unstable();
        let middle = ranked.get(ranked.len() / 2).copied();
        let (clauses, literals) = (std::mem::take(&mut self.clauses), std::mem::take(&mut self.literals));
        self.watches.iter_mut().for_each(Vec::clear);
        trail.steps += (literals.len() + self.watches.len()) as u64 / 4;
        let mut open = Vec::new();
        for clause in &clauses {
            open.clear();
            if clause.glue <= PRECIOUS_GLUE || Some(worth(clause)) < middle {
                open.extend(
                    literals[clause.literals.clone()].iter().filter(|&&literal| trail.value(literal) != Some(false)),
                );
            }
            if !open.is_empty() && open.iter().all(|&literal| trail.value(literal).is_none()) {
                let kept = self.add(&open, clause.glue, clause.conflict);
                self.clauses[kept as usize].used = false;
            } else if clause.conflict > 0 {
                forgotten(clause.conflict);
            }
        }
    }
}
