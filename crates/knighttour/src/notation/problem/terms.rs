//! The values of a fact's arguments: numbers, constants, arithmetic, ranges and pools.

use std::collections::HashMap;
use std::num::IntErrorKind;

use super::lexer::{Lexer, Token};
use crate::error::Error;
use crate::notation::source::clipped;

/// The most values that ranges and pools may expand to, over all inputs.
const MAX_EXPANSION: u64 = 50_000_000;
pub(super) const MAX_NESTING: usize = 64;
/// Binary operators, the loosest first.
const PRECEDENCE: [&[&str]; 7] = [&[".."], &["^"], &["?"], &["&"], &["+", "-"], &["*", "/", "\\"], &["**"]];

#[derive(Clone, Debug, Default)]
pub(crate) struct Evaluator {
    /// A constant that has no value is an error only where it is used.
    pub constants: HashMap<String, Result<i32, Error>>,
    expanded: u64,
}

impl Evaluator {
    /// Reads the arguments of an atom, if it has any, and calls `emit` with each tuple they stand for.
    pub fn arguments(
        &mut self,
        lexer: &mut Lexer<'_>,
        emit: impl FnMut(&[i32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.tuples(lexer, |lexer, evaluator| evaluator.term(lexer, 0), emit)
    }

    /// The same for arguments of any kind. `values` reads one, and gives all that it stands for.
    pub fn tuples<T: Clone + Default>(
        &mut self,
        lexer: &mut Lexer<'_>,
        values: impl Fn(&mut Lexer<'_>, &mut Self) -> Result<Vec<T>, Error>,
        mut emit: impl FnMut(&[T]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !lexer.eat("(")? || lexer.eat(")")? {
            return emit(&[]);
        }
        loop {
            let mut columns = vec![values(lexer, self)?];
            while lexer.eat(",")? {
                columns.push(values(lexer, self)?);
            }
            let tuples = columns.iter().fold(1u64, |product, values| product.saturating_mul(values.len() as u64));
            self.spend(tuples, lexer)?;
            let mut tuple = vec![T::default(); columns.len()];
            for mut index in 0..tuples as usize {
                for (value, values) in tuple.iter_mut().zip(&columns).rev() {
                    (*value, index) = (values[index % values.len()].clone(), index / values.len());
                }
                emit(&tuple)?;
            }
            match lexer.advance()? {
                Token::Sign(";") => {}
                Token::Sign(")") => return Ok(()),
                _ => return Err(lexer.syntax_error("`,` or `)`")),
            }
        }
    }

    pub fn term(&mut self, lexer: &mut Lexer<'_>, depth: usize) -> Result<Vec<i32>, Error> {
        self.operation(lexer, 0, depth)
    }

    fn operation(&mut self, lexer: &mut Lexer<'_>, level: usize, depth: usize) -> Result<Vec<i32>, Error> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.operand(lexer, depth) };
        let mut left = self.operation(lexer, level + 1, depth)?;
        while let Token::Sign(operator) = lexer.peek()?
            && operators.contains(&operator)
        {
            lexer.advance()?;
            let at_operator = *lexer;
            let right = if operator == "**" {
                self.operation(lexer, level, depth + 1)?
            } else {
                self.operation(lexer, level + 1, depth)?
            };
            self.spend(left.len() as u64 * right.len() as u64, &at_operator)?;
            let mut values = Vec::new();
            for (&one, &other) in left.iter().flat_map(|one| right.iter().map(move |other| (one, other))) {
                if operator == ".." {
                    self.spend((i64::from(other) - i64::from(one) + 1).max(0) as u64, &at_operator)?;
                    values.extend(one..=other);
                } else {
                    values.push(apply(operator, one, other).ok_or_else(|| {
                        at_operator.error(format!("{one} {operator} {other} is undefined or too large"))
                    })?);
                }
            }
            left = values;
        }
        Ok(left)
    }

    fn operand(&mut self, lexer: &mut Lexer<'_>, depth: usize) -> Result<Vec<i32>, Error> {
        let token = lexer.advance()?;
        if depth > MAX_NESTING {
            return Err(too_deep(lexer));
        }
        match token {
            Token::Digits(digits) => Ok(vec![number(digits, lexer)?]),
            Token::Name(name) => match self.constants.get(name) {
                Some(value) => Ok(vec![value.clone()?]),
                None => {
                    let name = clipped(name);
                    let help = format!("write a number, or define a constant with #const {}=8.", name.to_lowercase());
                    Err(lexer.error(format!("`{name}` is not a number")).help(help))
                }
            },
            Token::Sign("-") => Ok(self.operand(lexer, depth + 1)?.into_iter().map(i32::saturating_neg).collect()),
            Token::Sign("~") => Ok(self.operand(lexer, depth + 1)?.into_iter().map(|value| !value).collect()),
            Token::Sign("|") => Ok(self.pool(lexer, "|", depth)?.into_iter().map(i32::saturating_abs).collect()),
            Token::Sign("(") => self.pool(lexer, ")", depth),
            _ => Err(lexer.syntax_error("a number")),
        }
    }

    fn pool(&mut self, lexer: &mut Lexer<'_>, closing: &str, depth: usize) -> Result<Vec<i32>, Error> {
        let mut values = self.term(lexer, depth + 1)?;
        while lexer.eat(";")? {
            values.extend(self.term(lexer, depth + 1)?);
        }
        lexer.expect(closing).map(|()| values)
    }

    /// Counts the values beyond the one that was written out.
    fn spend(&mut self, values: u64, lexer: &Lexer<'_>) -> Result<(), Error> {
        self.expanded = self.expanded.saturating_add(values.saturating_sub(1));
        if self.expanded > MAX_EXPANSION {
            let error = Error::limit("ranges and pools expand too far: the limit is 50 million values")
                .help("use smaller ranges, or a mask");
            return Err(error.at(lexer.source.place(lexer.start)));
        }
        Ok(())
    }
}

pub(super) fn too_deep(lexer: &Lexer<'_>) -> Error {
    Error::limit(format!("nested too deeply: the limit is {MAX_NESTING} levels")).at(lexer.source.place(lexer.start))
}

fn number(digits: &str, lexer: &Lexer<'_>) -> Result<i32, Error> {
    let based = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, base)| Some((digits.strip_prefix(prefix)?, base)));
    let (digits, base) = based.unwrap_or((digits, 10));
    i32::from_str_radix(digits, base).map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow => lexer.error("this number is too large").help("numbers go up to 2147483647"),
        _ => lexer.syntax_error("a number"),
    })
}

fn apply(operator: &str, one: i32, other: i32) -> Option<i32> {
    match operator {
        "+" => one.checked_add(other),
        "-" => one.checked_sub(other),
        "*" => one.checked_mul(other),
        "/" => one.checked_div(other),
        "\\" => one.checked_rem(other),
        "&" => Some(one & other),
        "?" => Some(one | other),
        "^" => Some(one ^ other),
        // To clingo every negative power that is defined is 0.
        _ => other.try_into().map_or((one != 0).then_some(0), |exponent| one.checked_pow(exponent)),
    }
}
