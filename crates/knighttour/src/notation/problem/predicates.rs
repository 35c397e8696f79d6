//! The predicates of a problem, and the names that are suspiciously like them.

use std::ops::RangeInclusive;

use super::statements::Statements;
use crate::constraints::{CONSTRAINTS, Constraint, Form};
use crate::error::{Error, set_once};
use crate::model::{Leaper, Origin, Size};

#[derive(Clone, Copy, Debug)]
pub(super) enum Predicate {
    Size,
    Leaper,
    Surface,
    Closed,
    Of(&'static dyn Constraint),
}

impl Predicate {
    fn all() -> impl Iterator<Item = Self> {
        let constraints = CONSTRAINTS.iter().map(|&constraint| Self::Of(constraint));
        [Self::Size, Self::Leaper, Self::Surface, Self::Closed].into_iter().chain(constraints)
    }

    /// Its name, its numbers of arguments, and how it is written.
    fn entry(self) -> (&'static str, RangeInclusive<usize>, &'static str) {
        match self {
            Self::Size => ("size", 1..=3, "size(N), size(Rows,Columns) or size(Layers,Rows,Columns)"),
            Self::Leaper => ("leaper", 2..=2, "leaper(A,B)"),
            Self::Surface => {
                ("surface", 1..=1, "surface(cylinder), surface(torus), surface(moebius) or surface(klein)")
            }
            Self::Closed => ("closed", 0..=0, "closed"),
            Self::Of(constraint) => {
                let notation = constraint.notation();
                (notation.predicate, notation.form.arity()..=notation.form.arity(), notation.usage)
            }
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|predicate| predicate.name().eq_ignore_ascii_case(name))
    }

    /// Whether a line begins as one of our facts does, so that it is no title.
    pub fn begins(line: &str) -> bool {
        let line = line.trim_start();
        let rest = line.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        Self::named(&line[..line.len() - rest.len()]).is_some()
            && rest.trim_start().chars().next().is_none_or(|next| "(.%".contains(next))
    }

    pub fn name(self) -> &'static str {
        self.entry().0
    }

    pub fn all_names() -> String {
        Self::all().map(Self::name).collect::<Vec<_>>().join(", ")
    }

    pub fn wrong_arity(self, arity: usize) -> Error {
        let (name, _, usage) = self.entry();
        Error::input(format!("{name}/{arity} has the wrong number of arguments")).help(format!("write {usage}"))
    }

    /// The predicate that an unknown one was probably meant to be. Short names are near many real words,
    /// so they count only with the right number of arguments.
    pub fn misspelled(name: &str, arity: usize) -> Option<Self> {
        if name.len() > 20 || ["side", "cell", "calls"].contains(&name) {
            return None;
        }
        let name = name.to_ascii_lowercase().replace('_', "");
        let near = |(known, arities, _): (&str, RangeInclusive<usize>, &str)| match strsim::osa_distance(&name, known) {
            _ if (known, arity) == ("symmetry", 1) && name.starts_with("symmetr") => true,
            distance if known.len() > 8 => {
                distance <= 2 || (name.len() >= 5 && known.starts_with(&name) && arities.contains(&arity))
            }
            // Many encodings have a `site/3` or the like.
            distance => distance <= 1 && arities.contains(&arity) && (known, arity) != ("size", 3),
        };
        Self::all().find(|predicate| near(predicate.entry()))
    }

    /// Whether its argument is a name, and no number.
    pub fn takes_word(self) -> bool {
        matches!(self, Self::Surface)
            || matches!(self, Self::Of(constraint) if constraint.notation().form == Form::Word)
    }

    /// Adds one fact to a problem.
    pub fn state(self, arguments: &[i32], origin: Origin, said: &mut Statements) -> Result<(), Error> {
        match self {
            _ if !self.entry().1.contains(&arguments.len()) => Err(self.wrong_arity(arguments.len())),
            Self::Of(constraint) => {
                constraint.state(&mut said.draft, constraint.notation().form.terms(arguments)?, origin)
            }
            Self::Leaper => said.piece.add(Leaper::new(arguments[0], arguments[1])?),
            Self::Size => {
                said.claim_board(origin.source)?;
                said.set_size(Size::of(&arguments.iter().map(|&side| side.into()).collect::<Vec<i64>>())?)
            }
            Self::Closed => {
                said.draft.sources.says_closed = true;
                Ok(())
            }
            Self::Surface => Err(self.wrong_arity(arguments.len())),
        }
    }

    /// The same for a predicate that [takes a word](Self::takes_word).
    pub fn state_word(self, word: &str, origin: Origin, said: &mut Statements) -> Result<(), Error> {
        match self {
            Self::Of(constraint) => constraint.state(&mut said.draft, word.into(), origin),
            _ => set_once(&mut said.surface, word.parse()?, "surface"),
        }
    }
}
