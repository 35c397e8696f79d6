//! The two ways in which people name a square.

use std::fmt;
use std::str::FromStr;

use super::Square;
use crate::error::Error;

/// A square as a person names it: `7,5` (row, column) or `e2`.
///
/// Algebraic names count ranks from the bottom, so they mean a [`Square`] only once the board is
/// known. Files go on `z`, `aa`, `ab`.
#[derive(Clone, Copy, Debug, Eq)]
pub struct SquareName {
    /// The row is a rank if `algebraic`.
    square: Square,
    algebraic: bool,
    /// Its first letter looks like that of a piece, as in `Nf3` or `SC5`.
    may_name_piece: bool,
}

impl PartialEq for SquareName {
    fn eq(&self, other: &Self) -> bool {
        (self.square, self.algebraic) == (other.square, other.algebraic)
    }
}

impl SquareName {
    /// The square that this names on a board of so many rows, with every letter taken for the file's.
    pub fn on(self, rows: u32) -> Square {
        let mirrored = (i64::from(rows) + 1 - i64::from(self.square.row)).clamp(i32::MIN.into(), i32::MAX.into());
        Square::new(if self.algebraic { mirrored as i32 } else { self.square.row }, self.square.column)
    }

    /// The square that this names on a board. The `N` of `Nf3` is the piece, unless the board has a file `nf`.
    pub fn within(self, rows: u32, columns: u32) -> Square {
        let names_piece = self.may_name_piece && self.square.column as u32 > columns;
        if names_piece { self.without_piece() } else { self }.on(rows)
    }

    pub(crate) fn algebraic(square: Square, rows: u32) -> Self {
        let name = Self { square, algebraic: true, may_name_piece: false };
        Self { square: name.on(rows), ..name }
    }

    pub(crate) fn is_algebraic(self) -> bool {
        self.algebraic
    }

    pub(crate) fn may_name_piece(self) -> bool {
        self.may_name_piece
    }

    /// The first of several letters, from 1, and the file that the others spell.
    fn split_file(self) -> Option<(i32, i32)> {
        let (mut first, mut rest, mut weight) = (self.square.column, 0, 1);
        while first > 26 {
            (rest, weight) = (rest + ((first - 1) % 26 + 1) * weight, weight * 26);
            first = (first - 1) / 26;
        }
        (self.algebraic && rest > 0).then_some((first, rest))
    }

    pub(crate) fn first_letter(self) -> Option<i32> {
        self.split_file().map(|split| split.0)
    }

    pub(crate) fn without_piece(self) -> Self {
        let column = self.split_file().map_or(self.square.column, |split| split.1);
        Self { square: Square { column, ..self.square }, may_name_piece: false, ..self }
    }

    /// The first file that it may mean.
    pub(crate) fn least_file(self) -> i32 {
        if self.may_name_piece { self.without_piece() } else { self }.square.column
    }

    /// The rank of an algebraic name.
    pub(crate) fn rank(self) -> i32 {
        self.square.row
    }

    /// Reads letters and digits, such as `e2` or `AB10`. A figurine or a letter of another alphabet before them is the piece.
    pub(crate) fn parse_algebraic(text: &str) -> Option<Self> {
        let text = text.strip_prefix(|piece: char| !piece.is_ascii()).unwrap_or(text);
        let (file, rank) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let digit = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a' + 1);
        let column =
            file.bytes().try_fold(0i32, |column, letter| column.checked_mul(26)?.checked_add(digit(letter)))?;
        if column == 0 || !rank.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let row = rank.parse().ok()?;
        let may_name_piece =
            matches!(file.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..] | [b'N' | b'n' | b'S' | b's', _, ..]);
        Some(Self { square: Square::new(row, column), algebraic: true, may_name_piece })
    }
}

/// Appends the letters of a file, from 1.
pub(crate) fn push_file(column: i32, text: &mut Vec<u8>) {
    let (start, mut rest) = (text.len(), column);
    while rest > 0 {
        text.push(b'a' + ((rest - 1) % 26) as u8);
        rest = (rest - 1) / 26;
    }
    text[start..].reverse();
}

pub(crate) fn file_name(column: i32) -> String {
    let mut letters = Vec::new();
    push_file(column, &mut letters);
    letters.into_iter().map(char::from).collect()
}

impl From<Square> for SquareName {
    fn from(square: Square) -> Self {
        Self { square, algebraic: false, may_name_piece: false }
    }
}

impl FromStr for SquareName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        let pair = || {
            let (row, column) = bare.split_once(',')?;
            Some(Square::new(row.trim().parse().ok()?, column.trim().parse().ok()?).into())
        };
        Self::parse_algebraic(bare).or_else(pair).ok_or_else(|| {
            Error::input(format!("{text:?} is not a square")).help("write row,column as in 7,5, or a name such as e2")
        })
    }
}

impl fmt::Display for SquareName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Square { row, column } = self.square;
        if self.algebraic && column > 0 {
            write!(out, "{}{row}", file_name(column))
        } else {
            write!(out, "{row},{column}")
        }
    }
}
