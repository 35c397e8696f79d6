//! The tokens of an answer-set program.

use crate::error::Error;
use crate::notation::Source;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// A predicate, a constant or a variable.
    Name(&'a str),
    Digits(&'a str),
    /// `#const` and the like, without the `#`.
    Directive(&'a str),
    Quoted,
    /// An operator or a bracket. `.` ends a statement, and `..` is a range.
    Sign(&'a str),
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Lexer<'a> {
    pub source: &'a Source,
    pub position: usize,
    /// Where the last token began.
    pub start: usize,
    /// The line of `position`, if the lexer began at the top.
    pub line: u32,
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'\''
}

fn line_length(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte != b'\n').count()
}

fn block_comment_length(text: &[u8], with_line_comments: bool) -> Option<usize> {
    let (mut length, mut depth) = (2, 1usize);
    while depth > 0 {
        match &text[length..] {
            [b'%', b'*', ..] => (depth, length) = (depth + 1, length + 2),
            [b'*', b'%', ..] => (depth, length) = (depth - 1, length + 2),
            rest @ [b'%', ..] if with_line_comments => length += line_length(rest),
            [] => return None,
            _ => length += 1,
        }
    }
    Some(length)
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a Source, position: usize) -> Self {
        Self { source, position, start: position, line: 1 }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.source.text.as_bytes()[self.position..]
    }

    /// An error at the last token.
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.source.error(self.start, message)
    }

    pub fn syntax_error(&self, expected: &str) -> Error {
        let found = match self.source.text.get(self.start..self.position) {
            Some("") | None => "the end of the input".into(),
            Some(token) => format!("`{}`", crate::notation::source::clipped(token)),
        };
        self.error(format!("expected {expected}, but found {found}"))
            .help("facts look like size(8). givenmove(1,1,2,3).")
    }

    /// Moves past spaces and comments.
    #[inline]
    pub fn skip_blanks(&mut self) -> Result<(), Error> {
        loop {
            match self.rest() {
                [b'\n', ..] => self.line = self.line.saturating_add(1),
                [b' ' | b'\t' | 0x0B | 0x0C | 0x1A, ..] => {}
                [b'%', ..] | [b'#', b'!', ..] => {
                    self.skip_comment()?;
                    continue;
                }
                _ => return Ok(()),
            }
            self.position += 1;
        }
    }

    /// As in clingo, block comments nest, and a `%` inside one hides the rest of its line. Where that
    /// would leave the comment open, as in `%* 50% *%`, it does not.
    pub fn skip_comment(&mut self) -> Result<(), Error> {
        let (rest, loose) = (self.rest(), &self.source.loose_comments);
        let length = if rest.starts_with(b"%*") {
            let is_strict = loose.get().is_none_or(|&first| self.position < first);
            let loosely = || {
                loose.get_or_init(|| self.position);
                block_comment_length(rest, false)
            };
            let unclosed = || self.source.error(self.position, "this comment is never closed").help("end it with *%");
            is_strict.then(|| block_comment_length(rest, true)).flatten().or_else(loosely).ok_or_else(unclosed)?
        } else {
            line_length(rest)
        };
        self.line = self.line.saturating_add(rest[..length].iter().filter(|&&byte| byte == b'\n').count() as u32);
        self.position += length;
        Ok(())
    }

    pub fn peek(&self) -> Result<Token<'a>, Error> {
        self.clone().advance()
    }

    /// Takes the next token if it is this sign.
    pub fn eat(&mut self, sign: &str) -> Result<bool, Error> {
        let mut ahead = *self;
        let found = ahead.advance()? == Token::Sign(sign);
        if found {
            *self = ahead;
        }
        Ok(found)
    }

    pub fn expect(&mut self, sign: &str) -> Result<(), Error> {
        if self.advance()? == Token::Sign(sign) { Ok(()) } else { Err(self.syntax_error(&format!("`{sign}`"))) }
    }

    pub fn advance(&mut self) -> Result<Token<'a>, Error> {
        self.skip_blanks()?;
        self.start = self.position;
        let rest = self.rest();
        let name_length = |bytes: &[u8]| bytes.iter().take_while(|&&byte| is_name_byte(byte)).count();
        Ok(match rest {
            [] => Token::End,
            [b'0', b'x' | b'o' | b'b', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] => {
                Token::Digits(self.take(name_length(rest)))
            }
            [b'0'..=b'9', ..] => Token::Digits(self.take(rest.iter().take_while(|byte| byte.is_ascii_digit()).count())),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Token::Name(self.take(name_length(rest))),
            [b'#', b'a'..=b'z', ..] => Token::Directive(&self.take(1 + name_length(&rest[1..]))[1..]),
            [b'"', ..] => self.quoted()?,
            [b'.', b'.', ..] | [b':', b'-' | b'~', ..] | [b'*', b'*', ..] => Token::Sign(self.take(2)),
            [byte, ..] if byte.is_ascii_punctuation() && !b"#'`".contains(byte) => Token::Sign(self.take(1)),
            _ => {
                self.position = self.source.text.ceil_char_boundary(self.position + 1);
                return Err(self.syntax_error("a fact"));
            }
        })
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.position += length;
        &self.source.text[self.position - length..self.position]
    }

    fn quoted(&mut self) -> Result<Token<'a>, Error> {
        self.position += 1;
        loop {
            match self.rest() {
                [b'"', ..] => break,
                [b'\\', b'"' | b'\\', ..] => self.position += 2,
                [] | [b'\n', ..] => {
                    return Err(self.error("this string is never closed").help("end it with \" on the same line"));
                }
                _ => self.position += 1,
            }
        }
        self.position += 1;
        Ok(Token::Quoted)
    }

    /// Reads `(1,2,3)` of exactly `N` short numbers without blanks, or else nothing. Nearly all of a
    /// large input is like that, and this is many times faster than tokens. It reads nothing in the
    /// last 48 bytes of a text, which are left to tokens.
    #[inline]
    pub fn plain_arguments<const N: usize>(&mut self) -> Option<[i32; N]> {
        let window: &[u8; 48] = self.rest().first_chunk()?;
        let (mut numbers, mut place) = ([0; N], 0);
        for (index, number) in numbers.iter_mut().enumerate() {
            if window[place] != if index == 0 { b'(' } else { b',' } {
                return None;
            }
            place += 1;
            let first = place;
            while place < first + 9 && window[place].is_ascii_digit() {
                *number = *number * 10 + i32::from(window[place] - b'0');
                place += 1;
            }
            if place == first {
                return None;
            }
        }
        (window[place] == b')').then(|| {
            self.position += place + 1;
            numbers
        })
    }
}

/// The place of a name in an input.
#[derive(Clone, Debug)]
pub(super) struct Kept {
    pub source: Arc<Source>,
    pub offset: usize,
}

impl Kept {
    pub fn lexer(&self) -> Lexer<'_> {
        Lexer::new(&self.source, self.offset)
    }

    pub fn locate(&self, error: Error) -> Error {
        error.at(self.source.place(self.offset))
    }

    pub fn error(&self, message: &str) -> Error {
        self.locate(Error::input(message))
    }
}
