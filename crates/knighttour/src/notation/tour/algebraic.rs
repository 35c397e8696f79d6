//! Tours as chess players write them: `a8 b6`, `1. Na8 2. Nb6`, `a8-b6`, `A8 -> B6`, `a8b6`.

use super::Format;
use super::blocks::Notation;
use super::lines::{Line, Role, TOKENS_TALLIED, Tally, Unclaimed};
use super::lists::routes;
use super::reading::{Context, Reading, Unread};
use crate::checks::Naming;
use crate::model::{Square, SquareName};
use crate::notation::names::{is_number, parts, push_names};
use crate::notation::source::clipped;

/// The last file of two letters. A heading such as `col1` is no square, unless the text is long enough to get that far.
const FILE_ZZ: usize = 702;

pub(super) struct Names<'a> {
    context: &'a Context<'a>,
    names: Vec<SquareName>,
    lines: Vec<Line>,
    /// What else the lines hold, each with the place of a name beside it.
    words: Vec<(usize, &'a str)>,
}

fn tally(text: &str, last_file: usize) -> Tally {
    let (mut tally, mut names, mut numbers) = (Tally::default(), Vec::new(), 0);
    for part in parts(text).take(TOKENS_TALLIED) {
        if is_number(part) {
            numbers += 1;
        } else if !push_names(part, last_file, &mut names) {
            tally.add_word(part);
        }
    }
    // Each square may have its step, but among more numbers than that it is a label or a slip.
    Tally { items: if 2 * names.len() > numbers { names.len() } else { 0 }, ..tally }
}

impl<'a> Names<'a> {
    pub fn new(context: &'a Context<'a>, text: &Unclaimed<'a>) -> Self {
        let last_file =
            FILE_ZZ.max(context.board().map_or(context.source.text.len() / 4, |board| board.columns as usize));
        let (mut names, mut words) = (Vec::new(), Vec::new());
        let push = |line: &'a str| {
            let first = names.len();
            for part in parts(line).filter(|part| !is_number(part)) {
                if !push_names(part, last_file, &mut names) {
                    words.push((names.len().saturating_sub(1).max(first), part));
                }
            }
            first..names.len()
        };
        let lines = text.scan(|line| tally(line, last_file), push);
        Self { context, names, lines, words }
    }
}

impl Notation for Names<'_> {
    fn lines(&self) -> &[Line] {
        &self.lines
    }

    fn readings(&self, block: &[Line], usual: bool) -> Vec<Reading<'_>> {
        let names: Vec<SquareName> = block.iter().flat_map(|line| &self.names[line.items.clone()]).copied().collect();
        let board = self.context.board();
        let rows = board.map_or(names.iter().map(|name| name.rank()).max().unwrap_or(1) as u32, |board| board.rows);
        // The first square is often written without the piece, which has not moved yet.
        let piece = names.last().and_then(|name| name.first_letter());
        let is_always_piece =
            piece.is_some() && names.len() > 1 && names[1..].iter().all(|name| name.first_letter() == piece);
        let square = |name: &SquareName| match board {
            Some(board) if usual => name.within(board.rows, board.columns),
            _ if is_always_piece || (!usual && name.may_name_piece()) => name.without_piece().on(rows),
            _ => name.on(rows),
        };
        let squares: Vec<Square> = names.iter().map(square).collect();
        let routes = routes(squares, !usual);
        routes.map(|route| Reading::new(Format::Algebraic, route, Naming::Algebraic).guessed(!usual)).collect()
    }

    fn key(&self, item: usize) -> Option<u64> {
        let Square { row, column } = self.names[item].without_piece().on(0);
        Some(u64::from(row.unsigned_abs()) << 32 | u64::from(column.unsigned_abs()))
    }

    /// A word among many squares is likely to be one of them, mistyped.
    fn unread(&self, block: &[Line]) -> Option<Unread> {
        let lines = block.iter().filter(|line| line.role != Role::Template);
        let before = |item: usize| self.words.partition_point(|word| word.0 < item);
        let words: Vec<_> =
            lines.flat_map(|line| &self.words[before(line.items.start)..before(line.items.end)]).collect();
        if 2 * words.len() > block.iter().map(|line| line.items.len()).sum() {
            return None;
        }
        let word = words.first()?.1;
        Some(Unread {
            offset: self.context.source.offset_of(word),
            message: format!("`{}` is not a square", clipped(word)),
            help: vec!["a square is a file and a rank, such as e2".into()],
        })
    }
}
