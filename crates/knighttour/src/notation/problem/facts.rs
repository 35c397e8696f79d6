//! Problems as ASP facts, alone or inside an encoding.
//!
//! Only facts are understood. A rule or an unknown predicate may change the problem, so it is an error unless the caller
//! asks for the facts alone. Even then, a fact of ours that is misspelt, malformed or derived by a rule is an error.

use std::sync::Arc;

use super::graph::facts::GraphPredicate;
use super::lexer::{Kept, Lexer, Token};
use super::postponed::Postponed;
use super::predicates::Predicate;
use super::rules::{BEGIN_A_RULE, Mention, is_at_disjunction, is_ground, skip_arguments, skip_statement};
use super::statements::Statements;
use crate::constraints::{ForbiddenMoves, GivenMoves};
use crate::error::{Error, Setting};
use crate::model::{Given, Move, Origin, Square};
use crate::notation::Source;
use crate::notation::source::clipped;

struct Reader<'a> {
    said: &'a mut Statements,
    postponed: &'a mut Postponed,
    lexer: Lexer<'a>,
    /// A copy of the source, made when something in it is first postponed.
    kept: Option<Arc<Source>>,
    /// Inside a `#program` part that is grounded only if a script says so.
    in_subprogram: bool,
    facts_only: bool,
}

pub(super) fn read(
    said: &mut Statements,
    postponed: &mut Postponed,
    source: &Source,
    facts_only: bool,
) -> Result<(), Error> {
    let lexer = Lexer::new(source, 0);
    let mut reader = Reader { said, postponed, lexer, kept: None, in_subprogram: false, facts_only };
    loop {
        reader.lexer.skip_blanks()?;
        if reader.lexer.rest().is_empty() {
            return Ok(());
        }
        if reader.in_subprogram || !reader.plain_fact() {
            reader.statement()?;
        }
    }
}

impl<'a> Reader<'a> {
    fn origin(&self) -> Origin {
        Origin { source: self.said.draft.sources.names.len() as u32 - 1, line: self.lexer.line }
    }

    /// The quick way through `givenmove(1,2,3,4).`, `extramove(1,2,3,4).` and `forbidden(1,2).`
    #[inline]
    fn plain_fact(&mut self) -> bool {
        let (mut ahead, origin) = (self.lexer, self.origin());
        let Some(name) = ahead.rest().first_chunk::<9>() else { return false };
        ahead.position += name.len();
        if name == b"givenmove"
            && let Some(numbers) = ahead.plain_arguments()
            && ahead.rest()[0] == b'.'
        {
            self.said.draft.given.push(Given { step: Move::from_numbers(numbers), origin });
        } else if name == b"extramove"
            && let Some(numbers) = ahead.plain_arguments()
            && ahead.rest()[0] == b'.'
        {
            self.said.draft.extra.moves.push(Move::from_numbers(numbers));
        } else if name == b"forbidden"
            && let Some([row, column]) = ahead.plain_arguments()
            && ahead.rest()[0] == b'.'
        {
            self.said.draft.holes.push(Square::new(row, column));
        } else {
            return false;
        }
        self.lexer.position = ahead.position + 1;
        true
    }

    fn statement(&mut self) -> Result<(), Error> {
        let mut ahead = self.lexer;
        match ahead.advance()? {
            Token::Directive(directive) if !BEGIN_A_RULE.contains(&directive) => {
                return self.directive(directive, ahead);
            }
            Token::Name(name) if name != "not" => {
                let arity = skip_arguments(&mut ahead)?;
                // Clingo prints atoms without dots. Words with neither dots nor arguments are prose.
                let dotless = matches!(ahead.peek()?, Token::Name(_) | Token::End)
                    && !is_at_disjunction(ahead)?
                    && (arity > 0 || name.starts_with(|letter: char| letter.is_ascii_lowercase()));
                if dotless || ahead.eat(".")? {
                    self.fact(name, arity, ahead.position)?;
                    self.lexer = ahead;
                    return Ok(());
                }
            }
            _ => {}
        }
        self.rule()
    }

    fn keep(&mut self, offset: usize) -> Kept {
        Kept { source: self.kept.get_or_insert_with(|| Arc::new(self.lexer.source.clone())).clone(), offset }
    }

    fn fact(&mut self, name: &str, arity: usize, end: usize) -> Result<(), Error> {
        let (source, offset, origin) = (self.lexer.source, self.lexer.position, self.origin());
        if let Some(predicate) = GraphPredicate::named(name, arity).filter(|_| !self.in_subprogram) {
            let kept = self.keep(offset);
            self.postponed.graph.facts.push((kept, predicate, origin));
            self.postponed.graph.may_be_ignored = self.facts_only;
            return Ok(());
        }
        let Some(predicate) = Predicate::named(name) else { return self.other_fact(name, arity) };
        if self.in_subprogram {
            return Err(source
                .error(offset, format!("{name} is stated inside a #program part"))
                .help("move it to the base program"));
        } else if source.text[offset + name.len()..end]
            .contains(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
        {
            let kept = self.keep(offset);
            self.postponed.facts.push((kept, predicate, origin));
        } else {
            self.postponed.state(self.said, self.lexer, predicate, origin)?;
        }
        Ok(())
    }

    fn other_fact(&self, name: &str, arity: usize) -> Result<(), Error> {
        let (source, offset) = (self.lexer.source, self.lexer.position);
        self.check_spelling(name, arity, offset)?;
        match (name.to_ascii_lowercase().as_str(), arity) {
            ("move", 4) => Err(source
                .error(offset, "move/4 is the answer, not part of the problem")
                .help("write givenmove to require a move")
                .or(Setting::Tour.to("check it as a tour"))),
            // Generators of instances record their seed.
            ("seed", 1) => Ok(()),
            _ if self.facts_only => Ok(()),
            _ => Err(source
                .error(offset, format!("unknown predicate {}/{arity}", clipped(name)))
                .help(format!(
                    "use the predicates {}, in which a hole is forbidden(X,Y), or for a graph node, edge and arc",
                    Predicate::all_names()
                ))
                .or(Setting::FactsOnly.to("ignore the others"))),
        }
    }

    fn check_spelling(&self, name: &str, arity: usize, offset: usize) -> Result<(), Error> {
        let Some(meant) = Predicate::misspelled(name, arity) else { return Ok(()) };
        let error = self.lexer.source.error(offset, format!("unknown predicate {name}/{arity}"));
        Err(error.help(format!("did you mean {}? If not, rename it", meant.name())))
    }

    fn rule(&mut self) -> Result<(), Error> {
        let (offset, origin, fact) = (self.lexer.position, self.origin(), self.constraint_as_fact()?);
        let mentions = skip_statement(&mut self.lexer)?;
        if let Some((predicate, atom)) = fact {
            let kept = self.keep(atom);
            self.postponed.facts.push((kept, predicate, origin));
            return Ok(());
        }
        self.ignore("rule", offset, &mentions)
    }

    /// If the next statement is `:- move(…).` or `:- not move(…).` without variables: the fact that says the same, and
    /// the offset of the atom.
    fn constraint_as_fact(&self) -> Result<Option<(Predicate, usize)>, Error> {
        let (mut ahead, mut is_required) = (self.lexer, false);
        if self.in_subprogram || !ahead.eat(":-")? {
            return Ok(None);
        }
        while ahead.peek()? == Token::Name("not") {
            is_required = ahead.advance().map(|_| !is_required)?;
        }
        if ahead.advance()? != Token::Name("move") {
            return Ok(None);
        }
        let mut atom = ahead;
        let is_one_move = skip_arguments(&mut ahead)? == 4 && ahead.eat(".")?;
        let (predicate, offset) = (Predicate::Of(if is_required { &GivenMoves } else { &ForbiddenMoves }), atom.start);
        Ok((is_one_move && is_ground(&mut atom)?).then_some((predicate, offset)))
    }

    /// Lets a rule or directive go unread, if the caller has allowed that and it derives no fact of ours.
    fn ignore(&mut self, what: &str, offset: usize, mentions: &[Mention<'_>]) -> Result<(), Error> {
        let source = self.lexer.source;
        for &Mention { name, arity, offset, .. } in mentions.iter().filter(|mention| mention.derived) {
            if Predicate::named(name).is_some() {
                let message = format!("{name} is derived by a rule or directive, and only facts are read");
                return Err(source.error(offset, message).help(
                    "state it as facts, one after another with a dot each, or ground the program first with \
                     `gringo --text`; if it is a predicate of the encoding's own, rename it",
                ));
            }
            self.check_spelling(name, arity, offset)?;
            if let Some(GraphPredicate::Edge(is_arc)) = GraphPredicate::named(name, arity) {
                self.postponed.graph.derived[usize::from(is_arc)] = Some(self.keep(offset));
            }
        }
        if self.facts_only {
            return Ok(());
        }
        Err(source
            .error(offset, format!("this {what} cannot be read, and it may change the problem"))
            .help(Setting::FactsOnly.to("ignore the rules, if they only say what a tour is"))
            .or("state their effect as facts"))
    }

    /// `after` stands after the directive's name.
    fn directive(&mut self, directive: &str, mut after: Lexer<'a>) -> Result<(), Error> {
        let offset = self.lexer.position;
        match directive {
            "include" => return Err(after.error("#include is not followed").help("name that file as another input")),
            "const" => {
                let kept = self.keep(after.position);
                self.postponed.constants.push(kept);
            }
            "script" => {
                let script = &after.source.text[after.position..];
                let length = script
                    .find("#end")
                    .ok_or_else(|| after.error("this script is never closed").help("end it with #end."))?;
                after.line = after.line.saturating_add(script[..length].matches('\n').count() as u32);
                after.position += length;
                self.lexer = after;
            }
            "program" => self.in_subprogram = after.peek()? != Token::Name("base"),
            _ => {}
        }
        let mentions = skip_statement(&mut self.lexer)?;
        match directive {
            "const" | "show" | "defined" => Ok(()),
            "program" if !self.in_subprogram => Ok(()),
            _ => self.ignore("directive", offset, &mentions),
        }
    }
}
