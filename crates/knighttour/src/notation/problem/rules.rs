//! Skipping rules and directives, and finding the atoms that they derive.

use super::lexer::{Lexer, Token};
use super::terms::{MAX_NESTING, too_deep};
use crate::error::Error;

/// The words after `#` that begin a rule and not a directive.
pub(super) const BEGIN_A_RULE: [&str; 10] =
    ["count", "sum", "min", "max", "false", "true", "inf", "infimum", "sup", "supremum"];

/// An atom in a statement.
pub(super) struct Mention<'a> {
    pub name: &'a str,
    pub arity: usize,
    pub offset: usize,
    /// It is in the head, where it is neither negated nor a mere condition.
    pub derived: bool,
}

/// Whether the rest of a statement is free of variables.
pub(super) fn is_ground(lexer: &mut Lexer<'_>) -> Result<bool, Error> {
    loop {
        match lexer.advance()? {
            Token::Sign(".") | Token::End => return Ok(true),
            Token::Name(name) if is_variable(name) => return Ok(false),
            _ => {}
        }
    }
}

fn is_variable(name: &str) -> bool {
    !name.trim_start_matches('_').starts_with(|letter: char| letter.is_ascii_lowercase())
}

/// Whether DLV's `v`, or an `or`, comes next and joins two atoms.
pub(super) fn is_at_disjunction(mut lexer: Lexer<'_>) -> Result<bool, Error> {
    Ok(matches!(lexer.advance()?, Token::Name("v" | "or"))
        && matches!(lexer.peek()?, Token::Name(_) | Token::Sign("-")))
}

/// Moves past the arguments of an atom, if it has any, and counts those of its first tuple.
pub(super) fn skip_arguments(lexer: &mut Lexer<'_>) -> Result<usize, Error> {
    if !lexer.eat("(")? || lexer.eat(")")? {
        return Ok(0);
    }
    let (mut depth, mut arity, mut in_first_tuple, mut in_bars) = (1, 1, true, false);
    while depth > 0 {
        match lexer.advance()? {
            Token::Sign("(") if depth >= MAX_NESTING => return Err(too_deep(lexer)),
            Token::Sign("(") => depth += 1,
            Token::Sign(")") => depth -= 1,
            Token::Sign(",") if depth == 1 && in_first_tuple => arity += 1,
            Token::Sign("|") => in_bars = !in_bars,
            Token::Sign(";") if depth == 1 && !in_bars => in_first_tuple = false,
            Token::Sign("." | ":-") | Token::End => return Err(lexer.syntax_error("`)`")),
            _ => {}
        }
    }
    Ok(arity)
}

/// Where a statement has got to.
#[derive(Default)]
struct Context<'a> {
    in_body: bool,
    /// The signs that will close what is open, the bars of an absolute value among them.
    open: Vec<&'a str>,
    /// How many colons come before the atom of an element: one in `#count { 1 : atom : condition }`, and
    /// none in a choice. A theory atom's elements have no atom.
    atom_after: Option<usize>,
    colons: usize,
}

impl Context<'_> {
    fn derives(&self) -> bool {
        !self.in_body && matches!(self.open[..], [] | ["}"]) && self.atom_after == Some(self.colons)
    }
}

/// Moves past a statement and its dot, and returns the atoms in it.
pub(super) fn skip_statement<'a>(lexer: &mut Lexer<'a>) -> Result<Vec<Mention<'a>>, Error> {
    let mut mentions = Vec::new();
    let mut context = Context { atom_after: Some(0), ..Context::default() };
    let (mut previous, mut after_operand) = (None, false);
    loop {
        let is_disjunction = after_operand && !context.in_body && is_at_disjunction(*lexer)?;
        let token = lexer.advance().map(|token| if is_disjunction { Token::Sign(";") } else { token })?;
        let is_operand = matches!(token, Token::Name(_) | Token::Digits(_) | Token::Quoted);
        // Without this, a rule that lacks its dot would swallow the fact after it.
        if is_operand && after_operand {
            return Err(lexer.syntax_error("`,` or `.`"));
        }
        let in_term = matches!(context.open.last(), Some(&(")" | "|")));
        let closes_bars = token == Token::Sign("|") && after_operand && context.open.last() == Some(&"|");
        let opens_bars = token == Token::Sign("|") && !after_operand && !matches!(previous, Some(Token::Directive(_)));
        after_operand = (is_operand && token != Token::Name("not")) || token == Token::Sign(")") || closes_bars;
        match token {
            Token::Name(name) if name != "not" => {
                let (offset, arity) = (lexer.start, skip_arguments(lexer)?);
                // A name beside an operator is a term, or is negated.
                let begins =
                    matches!(previous, None | Some(Token::Directive(_) | Token::Sign("{" | ";" | "|" | "," | ":")));
                let ends = arity > 0
                    || matches!(lexer.peek()?, Token::Name(_) | Token::Sign("." | ":-" | ":" | ";" | "|" | "," | "}"));
                if arity > 0 || !is_variable(name) {
                    mentions.push(Mention { name, arity, offset, derived: begins && ends && context.derives() });
                }
            }
            Token::Directive("count" | "sum" | "min" | "max") => context.atom_after = Some(1),
            Token::Sign("&") if previous.is_none() => context.atom_after = None,
            Token::Sign(":-" | ":~") => context.in_body = true,
            Token::Sign(":") => context.colons += 1,
            Token::Sign("(" | "{" | "[" | "|") if context.open.len() >= MAX_NESTING => return Err(too_deep(lexer)),
            // A theory's operators need not come in pairs.
            Token::Sign("|") if opens_bars && !context.in_body && context.atom_after.is_some() => {
                context.open.push("|")
            }
            Token::Sign("|") if closes_bars => _ = context.open.pop(),
            Token::Sign(";" | "|") if !in_term => context.colons = 0,
            Token::Sign("(") => context.open.push(")"),
            Token::Sign("{") => context.open.push("}"),
            Token::Sign("[") => context.open.push("]"),
            Token::Sign(closing @ (")" | "}" | "]")) if context.open.last() == Some(&closing) => _ = context.open.pop(),
            Token::Sign(".") if previous.is_none() || previous == Some(Token::Sign(",")) => {
                return Err(lexer.syntax_error("a fact"));
            }
            Token::Sign(".") if context.open.is_empty() => return skip_weights(lexer).map(|()| mentions),
            Token::Sign("." | ")" | "}" | "]") | Token::End => {
                return Err(lexer.syntax_error(&format!("`{}`", context.open.last().unwrap_or(&"."))));
            }
            _ => {}
        }
        // Of the directives, only #external has a head.
        context.in_body |= previous.is_none()
            && matches!(token, Token::Directive(name) if !BEGIN_A_RULE.contains(&name) && name != "external");
        previous = Some(token);
    }
}

/// Weak constraints and some directives carry their weights after the dot.
fn skip_weights(lexer: &mut Lexer<'_>) -> Result<(), Error> {
    if lexer.eat("[")? {
        while !lexer.eat("]")? {
            if matches!(lexer.advance()?, Token::End | Token::Sign(".")) {
                return Err(lexer.syntax_error("`]`"));
            }
        }
    }
    Ok(())
}
