//! Problems as ASP facts, alone or inside an encoding.
//!
//! Whatever cannot change the problem is passed over with a warning. Whatever could, and is not
//! understood, is an error: a silent misreading would be a wrong answer.

use std::sync::Arc;

use super::lexer::{Lexer, Token};
use super::postponed::{Kept, Postponed, pass_over};
use super::predicates::Predicate;
use super::rules::{BEGIN_A_RULE, Mention, ground_arguments, is_at_disjunction, skip_arguments, skip_statement};
use super::statements::Statements;
use crate::error::Error;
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
}

pub(super) fn read(said: &mut Statements, postponed: &mut Postponed, source: &Source) -> Result<(), Error> {
    let mut reader = Reader { said, postponed, lexer: Lexer::new(source, 0), kept: None, in_subprogram: false };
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
        Origin { source: self.said.sources.names.len() as u32 - 1, line: self.lexer.line }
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
            self.said.given.push(Given { step: Move::from_numbers(numbers), origin });
        } else if name == b"extramove"
            && let Some(numbers) = ahead.plain_arguments()
            && ahead.rest()[0] == b'.'
        {
            self.said.extra.push(Move::from_numbers(numbers));
        } else if name == b"forbidden"
            && let Some([row, column]) = ahead.plain_arguments()
            && ahead.rest()[0] == b'.'
        {
            self.said.holes.push(Square::new(row, column));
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
        let Some(predicate) = Predicate::named(name) else {
            match Predicate::misspelled(name, arity) {
                Some(meant) if meant.is_lenient() => {
                    pass_over(self.said, source, origin, meant, &format!("{name}/{arity}"));
                    return Ok(());
                }
                Some(meant) => {
                    let error = source.error(offset, format!("unknown predicate {name}/{arity}"));
                    return Err(error.help(format!("did you mean {}? If not, rename it", meant.name())));
                }
                None => {}
            }
            if name.eq_ignore_ascii_case("move") && arity == 4 {
                return Err(source
                    .error(offset, "move/4 is the answer, not part of the problem")
                    .help("write givenmove to require a move, or check a tour with `verify --tour`"));
            }
            self.warn("predicate", origin, &format!("facts of other predicates, such as {}/{arity},", clipped(name)));
            return Ok(());
        };
        if self.in_subprogram && predicate.is_lenient() {
            pass_over(self.said, source, origin, predicate, &format!("{name} inside a #program part"));
        } else if self.in_subprogram {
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

    fn rule(&mut self) -> Result<(), Error> {
        let (source, origin, first) = (self.lexer.source, self.origin(), self.lexer.peek()?);
        let is_constraint = matches!(first, Token::Sign(":-") | Token::Name("not") | Token::Directive("false"));
        let fact = self.constraint_as_fact()?;
        for mention in skip_statement(&mut self.lexer)? {
            if (mention.name, mention.arity) != ("move", 4) {
                self.refuse_derived(&mention)?;
                continue;
            }
            let [a, b, c, d] = ground_arguments(source, mention.offset)?;
            let (is_ground, offset) = (a && b && c && d, mention.offset);
            let error =
                |message: &str| source.error(offset, message).help("write givenmove or forbiddenmove facts instead");
            let moves = &mut self.postponed.moves;
            moves.are_derived |= mention.derived;
            moves.are_ground |= mention.derived && is_ground && !matches!(first, Token::Name(_));
            if is_constraint {
                moves.constraint.get_or_insert_with(|| error("this constraint on move/4 would be ignored"));
            }
            if is_ground && let Some(predicate) = fact {
                let kept = self.keep(offset);
                self.postponed.facts.push((kept, predicate, origin));
                return Ok(());
            } else if first != Token::Sign(":~") && (is_ground || (is_constraint && (a && b || c && d))) {
                moves
                    .particular
                    .get_or_insert_with(|| error("this rule is about particular moves, and would be ignored"));
            }
        }
        self.warn("rule", origin, "rules");
        Ok(())
    }

    /// What `:- move(…).` or `:- not move(…).` says of its move, if the next statement is that.
    fn constraint_as_fact(&self) -> Result<Option<Predicate>, Error> {
        let (mut ahead, mut is_required) = (self.lexer, false);
        if self.in_subprogram || !ahead.eat(":-")? {
            return Ok(None);
        }
        while ahead.peek()? == Token::Name("not") {
            is_required = ahead.advance().map(|_| !is_required)?;
        }
        let is_one_move =
            ahead.advance()? == Token::Name("move") && skip_arguments(&mut ahead)? == 4 && ahead.eat(".")?;
        Ok(is_one_move.then_some(if is_required { Predicate::GivenMove } else { Predicate::ForbiddenMove }))
    }

    fn refuse_derived(&mut self, mention: &Mention<'_>) -> Result<(), Error> {
        let source = self.lexer.source;
        let error = || {
            let message = format!("{} is derived by a rule or directive, and only facts are read", mention.name);
            source.error(mention.offset, message).help("state it as facts, one after another with a dot each, or ground the program first with `gringo --text`")
        };
        match Predicate::named(mention.name) {
            _ if !mention.derived => {}
            Some(Predicate::Start) => _ = self.postponed.derived_start.get_or_insert_with(error),
            Some(Predicate::End | Predicate::Leaper) if mention.arity != 2 => {}
            Some(predicate) if predicate.is_lenient() => {
                let origin = self.origin();
                pass_over(self.said, source, origin, predicate, &format!("a rule that derives {}", mention.name));
            }
            Some(Predicate::Open) if mention.arity != 0 => {}
            Some(_) => return Err(error()),
            None => {}
        }
        Ok(())
    }

    /// `after` stands after the directive's name.
    fn directive(&mut self, directive: &str, mut after: Lexer<'a>) -> Result<(), Error> {
        let origin = self.origin();
        match directive {
            "include" => return Err(after.error("#include is not followed").help("name that file as another input")),
            "const" => {
                let kept = self.keep(after.position);
                self.postponed.constants.push(kept);
                return skip_statement(&mut self.lexer).map(drop);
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
        if directive == "external" {
            mentions.iter().try_for_each(|mention| self.refuse_derived(mention))?;
        }
        self.warn("directive", origin, &format!("directives, such as #{},", clipped(directive)));
        Ok(())
    }

    fn warn(&mut self, kind: &'static str, origin: Origin, what: &str) {
        let name = &self.lexer.source.name;
        self.said.warn(kind, || format!("{name}:{}: {what} are passed over", origin.line));
    }
}
