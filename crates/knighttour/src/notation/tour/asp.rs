//! Tours as `move/4` atoms, picked out of whatever a solver printed around them.

use super::Format;
use super::blocks::Notation;
use super::lines::{Line, Role};
use super::reading::Reading;
use crate::checks::Naming;
use crate::error::Error;
use crate::model::{Move, Route};
use crate::notation::Source;
use crate::notation::problem::lexer::{Lexer, Token, is_name_byte};

/// The moves of a text, which may be a solver's several answers.
#[derive(Default)]
pub(super) struct Atoms {
    moves: Vec<Move>,
    lines: Vec<Line>,
    /// Where each answer begins, among the lines.
    answer_starts: Vec<usize>,
    pub is_from_solver: bool,
    /// The first atom that is no move of four numbers, and has no variable. Without any other, it may be mere prose.
    pub malformed: Option<Error>,
    /// The first atom whose name is nearly `move`, with its line.
    misspelled: Option<String>,
}

impl Atoms {
    pub fn read(source: &Source) -> Result<Self, Error> {
        let (mut atoms, mut lexer) = (Self::default(), Lexer::new(source, 0));
        if !source.text.contains('(') {
            return Ok(atoms);
        }
        let (mut answer_ended, mut malformed) = (true, None);
        while let Some(&byte) = lexer.rest().first() {
            let rest = lexer.rest();
            if byte == b' ' || byte == b'.' {
                lexer.position += 1;
            } else if let Some(step) = plain_move(&mut lexer) {
                atoms.push(
                    step,
                    source.text.len() - rest.len(),
                    lexer.line as usize,
                    std::mem::take(&mut answer_ended),
                );
            } else if byte == b'%' {
                lexer.skip_comment()?;
            } else if !is_name_byte(byte) {
                // DLV puts each answer in braces, and so does clingo's JSON.
                (answer_ended, atoms.is_from_solver) =
                    (answer_ended | (byte == b'{'), atoms.is_from_solver | (byte == b'{'));
                lexer.line = lexer.line.saturating_add(u32::from(byte == b'\n'));
                lexer.position += 1;
            } else {
                let (offset, line) = (lexer.position, lexer.line as usize);
                let name = &rest[..rest.iter().take_while(|&&byte| is_name_byte(byte)).count()];
                let name = &name[name.iter().take_while(|&&byte| byte == b'\'').count()..];
                lexer.position = name.as_ptr() as usize - source.text.as_ptr() as usize + name.len();
                if !name.eq_ignore_ascii_case(b"move") || source.text[..offset].ends_with('-') {
                    answer_ended |= atoms.note_word(name, lexer);
                    continue;
                }
                let mut ahead = lexer;
                match spaced_arguments(&mut ahead, malformed.is_none()) {
                    Some(Ok(numbers)) => {
                        lexer = ahead;
                        atoms.push(Move::from_numbers(numbers), offset, line, std::mem::take(&mut answer_ended));
                    }
                    Some(Err(error)) => _ = malformed.get_or_insert(error),
                    None => {}
                }
            }
        }
        Ok(Self { malformed, ..atoms })
    }

    /// The lines of each answer.
    pub fn answers(&self) -> impl Iterator<Item = &[Line]> {
        let ends = self.answer_starts.iter().copied().skip(1).chain([self.lines.len()]);
        self.answer_starts.iter().zip(ends).map(|(&start, end)| &self.lines[start..end])
    }

    #[inline]
    fn push(&mut self, step: Move, offset: usize, number: usize, begins_answer: bool) {
        if begins_answer {
            self.answer_starts.push(self.lines.len());
        }
        let item = self.moves.len();
        self.moves.push(step);
        match self.lines.last_mut() {
            Some(line) if line.number == number && !begins_answer => line.items.end += 1,
            last => {
                let distance = last.map_or(0, |last| (number - last.number).saturating_sub(1).min(3) as u8);
                self.lines.push(Line { offset, number, items: item..item + 1, distance, role: Role::Data });
            }
        }
    }

    /// Returns whether the word, which `after` follows, heads an answer.
    fn note_word(&mut self, word: &[u8], mut after: Lexer<'_>) -> bool {
        let heads_answer = word == b"ANSWER" || (word == b"Answer" && after.rest().starts_with(b":"));
        self.is_from_solver |= heads_answer || word == b"SATISFIABLE" || word == b"OPTIMUM";
        if self.misspelled.is_none()
            && word.len() <= 5
            && let Some(numbers) = after.plain_arguments()
            && let name = String::from_utf8_lossy(word)
            && strsim::osa_distance(&name, "move") == 1
        {
            let atom = Move::from_numbers(numbers).fact(&name);
            self.misspelled =
                Some(format!("{}:{}: {atom} is not a move, as its name is not `move`", after.source.name, after.line));
        }
        heads_answer
    }
}

impl Notation for Atoms {
    fn lines(&self) -> &[Line] {
        &self.lines
    }

    fn readings(&self, block: &[Line], usual: bool) -> Vec<Reading<'_>> {
        let moves = &self.moves[block[0].items.start..block[block.len() - 1].items.end];
        let reading = Reading::new(Format::Asp, Route::Moves(moves.into()), Naming::Facts);
        if usual { vec![Reading { hint: self.misspelled.clone(), ..reading }] } else { Vec::new() }
    }

    /// A move is a move, however few there are.
    fn may_be_part_of(&self, _: &[Line], _: &[Line]) -> bool {
        true
    }

    fn key(&self, item: usize) -> Option<u64> {
        let from = self.moves[item].from;
        Some(u64::from(from.row.unsigned_abs()) << 32 | u64::from(from.column.unsigned_abs()))
    }
}

/// The quick way through `move(1,2,3,4). `, unless it is negated.
#[inline]
fn plain_move(lexer: &mut Lexer<'_>) -> Option<Move> {
    if !lexer.rest().starts_with(b"move") || lexer.source.text.as_bytes()[..lexer.position].ends_with(b"-") {
        return None;
    }
    let mut ahead = *lexer;
    ahead.position += "move".len();
    let numbers = ahead.plain_arguments()?;
    lexer.position = ahead.position + if ahead.rest().starts_with(b". ") { 2 } else { 0 };
    Some(Move::from_numbers(numbers))
}

/// `None` if no bracket follows, since "move" may be just a word; or if the atom has a variable, as in a solver's messages.
/// Only the first error is worth making.
fn spaced_arguments(lexer: &mut Lexer<'_>, wants_error: bool) -> Option<Result<[i32; 4], Error>> {
    let rest = lexer.rest().trim_ascii_start();
    let inside = || rest.iter().skip(1).take(200).take_while(|&&byte| byte != b')');
    let is_well_formed =
        || inside().filter(|&&byte| byte == b',').count() == 3 && !inside().any(u8::is_ascii_alphabetic);
    if !rest.starts_with(b"(")
        || inside().any(|&byte| byte.is_ascii_uppercase() || byte == b'_')
        || (!wants_error && !is_well_formed())
    {
        return None;
    }
    let mut numbers = [0; 4];
    let mut read = || {
        for (number, sign) in numbers.iter_mut().zip(["(", ",", ",", ","]) {
            lexer.expect(sign)?;
            let negative = lexer.eat("-")?;
            let Token::Digits(digits) = lexer.advance()? else { return Err(lexer.syntax_error("a number")) };
            *number = digits.parse::<i32>().map_err(|_| lexer.error("this number is too large"))?
                * if negative { -1 } else { 1 };
        }
        lexer.expect(")")
    };
    Some(read().map(|()| numbers).map_err(|error| error.help("a move is written move(X1,Y1,X2,Y2)")))
}
