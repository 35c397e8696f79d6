//! What cannot be settled until every input has been read: constants, and grids of clues.

use std::collections::HashSet;

use super::graph::facts::GraphFacts;
use super::grid::Grid;
use super::lexer::{Kept, Lexer, Token};
use super::predicates::Predicate;
use super::rules::skip_arguments;
use super::statements::Statements;
use super::terms::{Evaluator, MAX_NESTING};
use crate::error::Error;
use crate::model::Origin;
use crate::notation::source::clipped;

#[derive(Clone, Debug, Default)]
pub(super) struct Postponed {
    evaluator: Evaluator,
    pub constants: Vec<Kept>,
    /// Atoms that may use a constant, each with the fact that it stands for.
    pub facts: Vec<(Kept, Predicate, Origin)>,
    /// Grids of clues, whose reading depends on the size and the piece.
    pub grids: Vec<Grid>,
    pub graph: GraphFacts,
}

impl Postponed {
    /// Works out the constants, and the facts that waited for them.
    pub fn finish(&mut self, said: &mut Statements) -> Result<(), Error> {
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
        for (kept, predicate, origin) in facts {
            self.state(said, kept.lexer(), predicate, origin)?;
        }
        self.grids.drain(..).try_for_each(|grid| grid.read(said))?;
        std::mem::take(&mut self.graph).state(said, &mut self.evaluator)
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
        let (source, offset) = (lexer.source, lexer.start);
        let placed = |error: Error| error.at(source.place(offset));
        if !predicate.takes_word() {
            let state = |arguments: &[i32]| predicate.state(arguments, origin, said).map_err(placed);
            return self.evaluator.arguments(&mut lexer, state);
        }
        let (start, arity) = (lexer.position, skip_arguments(&mut lexer)?);
        if arity != 1 {
            return Err(placed(predicate.wrong_arity(arity)));
        }
        // The argument is a name, two with a hyphen between them, or a string; or a pool of those.
        let pool = source.text[start..lexer.position]
            .replace(|letter: char| letter.is_whitespace() || "()\"".contains(letter), "");
        pool.split(';').try_for_each(|name| predicate.state_word(&clipped(name), origin, said)).map_err(placed)
    }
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
