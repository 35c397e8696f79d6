//! Telling a grid from a program, whose statements may be broken into lines that look like rows.

use crate::notation::Source;
use crate::notation::problem::lexer::{Lexer, Token};

/// Whether a text is whole statements, without tokens that meet only as cells do.
pub(super) fn is_program(source: &Source) -> bool {
    let (mut lexer, mut last) = (Lexer::new(source, 0), Token::End);
    // The first token of the statement in hand, and whether it has more than a row of a grid would.
    let (mut first, mut has_substance) = (None, false);
    let (mut may_have_weight, mut depth) = (false, 0);
    while let Ok(token) = lexer.advance() {
        depth += i64::from(token == Token::Sign("(")) - i64::from(token == Token::Sign(")"));
        match (last, token) {
            (Token::Sign(")") | Token::Name(_), Token::End) => return first.is_some_and(is_constant),
            (_, Token::End) => return first.is_none(),
            (Token::Digits(_), Token::Digits(_) | Token::Name(_)) => return false,
            (Token::Sign("," | ";" | "|" | "&" | "["), _) if token == last && depth == 0 => return false,
            (_, Token::Sign(".")) if !has_substance => return false,
            (_, Token::Sign(".")) => {
                may_have_weight = matches!(first, Some(Token::Directive(_) | Token::Sign(":~")));
                (first, has_substance) = (None, false);
            }
            (_, Token::Sign("]")) if may_have_weight && first == Some(Token::Sign("[")) => {
                (first, has_substance, may_have_weight) = (None, false, false);
            }
            _ => {
                first.get_or_insert(token);
                has_substance |=
                    is_constant(token) || matches!(token, Token::Directive(_) | Token::Sign(":-" | ":~" | "<" | ">"));
            }
        }
        last = token;
    }
    false
}

fn is_constant(token: Token<'_>) -> bool {
    matches!(token, Token::Name(name) if name.starts_with(|letter: char| letter.is_ascii_lowercase()))
}
