//! What cannot be settled until every input has been read: constants, and whether there is an encoding.

use std::collections::HashSet;
use std::sync::Arc;

use super::grid::Grid;
use super::lexer::{Lexer, Token};
use super::predicates::Predicate;
use super::statements::{Statements, set_once};
use super::terms::{Evaluator, MAX_NESTING};
use crate::error::{Error, ErrorKind};
use crate::model::Origin;
use crate::notation::Source;
use crate::notation::source::clipped;

/// The place of a name in an input.
#[derive(Clone, Debug)]
pub(super) struct Kept {
    pub source: Arc<Source>,
    pub offset: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Postponed {
    evaluator: Evaluator,
    pub constants: Vec<Kept>,
    /// Atoms that may use a constant, each with the fact that it stands for.
    pub facts: Vec<(Kept, Predicate, Origin)>,
    pub moves: MoveRules,
    /// Grids of clues, whose reading depends on the size and the piece.
    pub grids: Vec<Grid>,
    /// Encodings derive a `start` to root their reachability; it matters only to an open or a numbered tour.
    pub derived_start: Option<Error>,
}

/// What the rules say of `move/4`. An encoding says what a tour is, and so can be passed over. But it has
/// no cause to name a square, unless a grounder wrote it out.
#[derive(Clone, Debug, Default)]
pub(super) struct MoveRules {
    pub are_derived: bool,
    pub are_ground: bool,
    /// The first constraint, and the first rule about particular moves that is no fact in disguise.
    pub constraint: Option<Error>,
    pub particular: Option<Error>,
}

impl Kept {
    fn lexer(&self) -> Lexer<'_> {
        Lexer::new(&self.source, self.offset)
    }
}

impl Postponed {
    /// Works out the constants, and the facts that waited for them.
    pub fn finish(&mut self, said: &mut Statements) -> Result<(), Error> {
        match std::mem::take(&mut self.moves) {
            MoveRules { are_derived: false, constraint: Some(error), .. }
            | MoveRules { are_derived: true, are_ground: false, particular: Some(error), .. } => return Err(error),
            _ => {}
        }
        let constants = std::mem::take(&mut self.constants);
        let mut waiting = constants.iter().map(Definition::read).collect::<Result<Vec<_>, _>>()?;
        let overridden: HashSet<&str> = waiting.iter().filter(|each| each.overrides).map(|each| each.name).collect();
        waiting.retain(|each| each.overrides || !overridden.contains(each.name));
        // A constant may use later ones. One that never gets a number is an error only where it is used.
        let evaluator = &mut self.evaluator;
        for _ in 0..MAX_NESTING {
            let is_ready =
                |each: &mut Definition<'_>| each.uses.iter().all(|&used| evaluator.constants.contains_key(used));
            for definition in waiting.extract_if(.., is_ready).collect::<Vec<_>>() {
                definition.evaluate(evaluator)?;
            }
        }
        let facts = std::mem::take(&mut self.facts);
        facts
            .into_iter()
            .try_for_each(|(kept, predicate, origin)| self.state(said, kept.lexer(), predicate, origin))?;
        self.grids.drain(..).try_for_each(|grid| grid.read(said))
    }

    /// States the atom at `lexer` as a fact of `predicate`.
    pub fn state(
        &mut self,
        said: &mut Statements,
        mut lexer: Lexer<'_>,
        predicate: Predicate,
        origin: Origin,
    ) -> Result<(), Error> {
        lexer.advance()?;
        let (source, offset, before) = (lexer.source, lexer.start, [said.extra.len(), said.clues.len()]);
        let placed = |error: Error| error.at(source.place(offset));
        if let Predicate::Surface | Predicate::Symmetry = predicate {
            let name = named_argument(lexer)?.unwrap_or_default();
            match (predicate, name.parse(), name.parse()) {
                (Predicate::Surface, Ok(surface), _) => {
                    return set_once(&mut said.surface, surface, "surface").map_err(placed);
                }
                (Predicate::Symmetry, _, Ok(symmetry)) => {
                    return set_once(&mut said.symmetry, symmetry, "symmetry").map_err(placed);
                }
                _ => {}
            }
        } else {
            match self
                .evaluator
                .arguments(&mut lexer, |arguments| predicate.state(arguments, origin, said).map_err(placed))
            {
                Err(error) if predicate.is_lenient() && error.kind() == ErrorKind::Input => {
                    said.extra.truncate(before[0]);
                    said.clues.truncate(before[1]);
                }
                result => return result,
            }
        }
        pass_over(said, source, origin, predicate, &format!("this {}", predicate.name()));
        Ok(())
    }
}

/// The one argument of an atom, if it is a name, two with a hyphen between them, or a string.
fn named_argument(mut lexer: Lexer<'_>) -> Result<Option<String>, Error> {
    if !lexer.eat("(")? {
        return Ok(None);
    }
    let name = match lexer.advance()? {
        Token::Name(first) if lexer.eat("-")? => match lexer.advance()? {
            Token::Name(second) => format!("{first}-{second}"),
            _ => return Ok(None),
        },
        Token::Name(name) => name.into(),
        _ => lexer.source.text[lexer.start..lexer.position].trim_matches('"').into(),
    };
    Ok(lexer.eat(")")?.then_some(name))
}

/// Warns of something that looks like a fact of a lenient predicate, and is none.
pub(super) fn pass_over(said: &mut Statements, source: &Source, origin: Origin, meant: Predicate, what: &str) {
    said.warn(meant.name(), || {
        format!("{}:{}: {what} is passed over; only the fact {} is read", source.name, origin.line, meant.usage())
    });
}

/// `name = term. [override]`
struct Definition<'a> {
    name: &'a str,
    at_name: Lexer<'a>,
    term: Lexer<'a>,
    uses: Vec<&'a str>,
    overrides: bool,
}

impl<'a> Definition<'a> {
    fn read(kept: &'a Kept) -> Result<Self, Error> {
        let mut lexer = kept.lexer();
        let Token::Name(name) = lexer.advance()? else { return Err(lexer.syntax_error("the name of a constant")) };
        let at_name = lexer;
        lexer.expect("=")?;
        let (term, mut uses) = (lexer, Vec::new());
        loop {
            match lexer.advance()? {
                Token::Name(used) => uses.push(used),
                Token::Sign(".") | Token::End => break,
                _ => {}
            }
        }
        Ok(Self { name, at_name, term, uses, overrides: lexer.eat("[")? && lexer.peek()? == Token::Name("override") })
    }

    fn evaluate(mut self, evaluator: &mut Evaluator) -> Result<(), Error> {
        let name = clipped(self.name);
        let value = evaluator.term(&mut self.term, 0).and_then(|values| match values[..] {
            [value] => self.term.expect(".").map(|()| value),
            _ => Err(self.at_name.error(format!("the constant {name} is not one number"))),
        });
        match (evaluator.constants.get(self.name), value) {
            (Some(&Ok(earlier)), Ok(value)) if earlier != value => {
                let error = self.at_name.error(format!("the constant {name} is both {earlier} and {value}"));
                return Err(error.help("keep one #const, or mark one with [override]"));
            }
            (Some(Ok(_)), _) => {}
            (_, value) => _ = evaluator.constants.insert(self.name.into(), value),
        }
        Ok(())
    }
}
