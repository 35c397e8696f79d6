//! One way of understanding a part of a text, how much of a tour it is, and its verdict.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

use super::Format;
use crate::checks::{Naming, is_legal};
use crate::error::{Error, Suggestion};
use crate::model::Vertices;
use crate::model::{Board, Geometry, Grid, Move, Problem, Route, Square};
use crate::notation::{ProblemBuilder, Source};
use crate::verify::{Verdict, judge};

/// What is known before the tour is read.
pub(super) struct Context<'a> {
    pub source: &'a Source,
    pub from: Option<Format>,
    /// The problem, if a size or a text was given. Otherwise `builder` waits for the tour's own board.
    pub stated: Option<Problem>,
    pub builder: ProblemBuilder,
    /// How the piece moves if no problem is stated.
    leaps: Grid,
    pub hole: Option<char>,
    is_partial: bool,
    stated_bounds: OnceCell<Option<[Square; 2]>>,
}

#[derive(Clone)]
pub(super) struct Reading<'a> {
    pub format: Format,
    pub route: Route<'a>,
    pub naming: Naming,
    /// The board, if the text shows it.
    pub shape: Option<Board>,
    pub holes: Vec<Square>,
    /// Nothing but the verifier speaks for it, so its faults are of interest only if most of its moves are legal.
    pub is_guess: bool,
    /// Why it cannot be believed even if it is a tour.
    pub doubt: Option<Unread>,
    /// What to say if it is none.
    pub hint: Option<String>,
    /// What it could not read. If it is no tour, that is the likelier cause.
    pub unread: Option<Unread>,
}

/// An error that is not placed yet, as finding its line takes a pass over the text.
#[derive(Clone)]
pub(super) struct Unread {
    pub offset: usize,
    pub message: String,
    pub help: Vec<Suggestion>,
}

/// How much of a tour a route is, by measures that need no board.
#[derive(Clone, Copy, Default)]
pub(super) struct Merit {
    /// The squares that it names.
    pub size: usize,
    /// The cells that it spans, with or without a number.
    pub extent: usize,
    pub legal_moves: usize,
    /// Its distinct squares, or its distinct step numbers that are not too large.
    pub sound: usize,
    /// It is one walk, or one numbering without a gap, so no part of it is a thing apart.
    pub is_seamless: bool,
    /// It only counts the squares, as a ruler or a legend does.
    pub is_counting: bool,
}

/// The top left and bottom right corners of the rectangle round some squares.
pub(super) fn bounds(squares: impl Iterator<Item = Square>) -> Option<[Square; 2]> {
    squares.map(|square| [square; 2]).reduce(|[least, most], [square, _]| {
        [
            Square::new(least.row.min(square.row), least.column.min(square.column)),
            Square::new(most.row.max(square.row), most.column.max(square.column)),
        ]
    })
}

impl<'a> Context<'a> {
    pub fn new(mut builder: ProblemBuilder, source: &'a Source, from: Option<Format>) -> Result<Self, Error> {
        let (leaps, hole, is_partial) = (builder.said.grid(), builder.hole_character, builder.is_partial);
        let stated = builder.has_input().then(|| builder.build()).transpose()?;
        stated.as_ref().map(Problem::held_board).transpose()?;
        Ok(Self { source, from, stated, builder, leaps, hole, is_partial, stated_bounds: OnceCell::new() })
    }

    pub fn board(&self) -> Option<Board> {
        self.stated.as_ref().map(|stated| stated.board)
    }

    pub fn graph(&self) -> Option<&Vertices> {
        self.stated.as_ref()?.vertices().map(Arc::as_ref)
    }

    pub fn stated_squares(&self) -> Option<usize> {
        self.stated.as_ref().map(|stated| stated.square_count() as usize)
    }

    /// The rectangle round the stated problem's squares.
    pub fn stated_bounds(&self) -> Option<[Square; 2]> {
        let stated = self.stated.as_ref()?;
        let present = || stated.board.squares().zip(stated.presence()).filter(|each| each.1).map(|each| each.0);
        *self.stated_bounds.get_or_init(|| bounds(present()))
    }

    /// Whether the board is one row along which the piece can walk, so that `1 2 3 …` is a tour and no ruler.
    pub fn can_count_off(&self) -> bool {
        self.stated.as_ref().is_some_and(|stated @ Problem { board, .. }| {
            let step = |column: i32| Move::new(Square::new(1, column), Square::new(1, column + 1));
            board.rows == 1 && (1..board.columns as i32).all(|column| is_legal(stated, step(column)))
        })
    }

    pub fn wants(&self, format: Format) -> bool {
        self.from.is_none_or(|from| from == format || (from, format) == (Format::Csv, Format::Grid))
    }
}

impl Unread {
    pub fn error(&self, source: &Source) -> Error {
        self.help.iter().cloned().fold(source.error(self.offset, self.message.clone()), Error::or)
    }
}

impl Merit {
    /// The legal moves that reach a new square.
    pub fn progress(self) -> usize {
        self.legal_moves.min(self.sound.saturating_sub(1))
    }

    /// The cells that no such move accounts for.
    pub fn waste(self) -> usize {
        self.extent - self.progress()
    }

    pub fn is_mostly_legal(self) -> bool {
        2 * self.legal_moves >= self.size.max(2)
    }
}

impl<'a> Reading<'a> {
    pub fn new(format: Format, route: Route<'a>, naming: Naming) -> Self {
        let (shape, holes, doubt, hint, unread) = (None, Vec::new(), None, None, None);
        Self { format, route, naming, shape, holes, is_guess: false, doubt, hint, unread }
    }

    pub fn guessed(self, is_guess: bool) -> Self {
        Self { is_guess, ..self }
    }

    /// Notes that the text states another length for it, at `stated`. It is then either no tour or not to be believed.
    pub fn disagrees(&mut self, source: &Source, stated: &str, message: String) {
        self.hint = Some(format!("{}: {message}", source.name));
        let help = vec!["the file may be damaged, or belong to another problem; if not, correct the number".into()];
        self.doubt = Some(Unread { offset: source.offset_of(stated), message, help });
    }

    pub fn size(&self) -> usize {
        match &self.route {
            Route::Squares { squares, .. } => squares.len(),
            Route::Moves(moves) => moves.len() + 1,
            Route::Numbered(numbering) => numbering.cells.len(),
        }
    }

    /// The number of squares of the board that it would be judged on.
    pub fn squares_due(&self, context: &Context<'_>) -> u64 {
        let side = |least: i32, most: i32| u64::from(most.abs_diff(least)) + 1;
        match (&context.stated, self.shape) {
            _ if context.is_partial => self.size() as u64,
            (Some(stated), _) => stated.square_count(),
            (None, Some(shape)) => shape.area() - self.holes.len() as u64,
            (None, None) => bounds(self.route.squares())
                .map_or(0, |[least, most]| side(least.row, most.row).saturating_mul(side(least.column, most.column))),
        }
    }

    /// Which moves are legal. Those across a join depend on the board, which may be the route's own.
    fn legality<'s>(&self, context: &'s Context<'_>) -> impl Fn(Move) -> bool + use<'s> {
        let own_board = || {
            let corner = bounds(self.route.squares()).map_or(Square::new(1, 1), |corners| corners[1]);
            Board { rows: corner.row.max(1) as u32, columns: corner.column.max(1) as u32 }
        };
        let own = || Problem {
            geometry: Geometry::Grid(context.leaps.clone()),
            ..Problem::plain(self.shape.unwrap_or_else(own_board))
        };
        let problem = context.stated.as_ref().map_or_else(|| Cow::Owned(own()), Cow::Borrowed);
        move |step| is_legal(&problem, step)
    }

    /// Whether it is worth the verifier's time, which goes with the board and not with the text.
    pub fn may_be_tour(&self, context: &Context<'_>) -> bool {
        let (size, due) = (self.size() as u64, self.squares_due(context));
        match &self.route {
            // Facts may repeat, but other moves that do are likely to be several tours.
            Route::Moves(_) => size >= due && (self.format == Format::Asp || size <= due + 1),
            Route::Squares { squares, .. } => {
                let is_legal = self.legality(context);
                let is_legal = |pair: &[Square]| is_legal(Move::new(pair[0], pair[1]));
                size >= due.saturating_sub(context.builder.named_count()) && squares.windows(2).all(is_legal)
            }
            Route::Numbered(_) => size <= due && size >= due.saturating_sub(context.builder.named_count()),
        }
    }

    pub fn merit(&self, context: &Context<'_>) -> Merit {
        let distinct = |mut squares: Vec<Square>| {
            squares.sort_unstable();
            squares.dedup();
            squares.len()
        };
        let is_move = self.legality(context);
        let is_legal = |from: Square, to: Square| is_move(Move::new(from, to));
        let size = self.size();
        let (legal_moves, sound, is_counting) = match &self.route {
            Route::Squares { squares, .. } => (
                squares.windows(2).filter(|pair| is_legal(pair[0], pair[1])).count(),
                distinct(squares.clone()),
                squares.is_sorted(),
            ),
            Route::Moves(moves) => {
                (moves.iter().filter(|step| is_move(**step)).count(), distinct(self.route.squares().collect()), false)
            }
            Route::Numbered(numbering) => {
                let mut cells = numbering.cells.clone();
                cells.sort_unstable();
                let follows = |pair: &&[(u64, Square)]| pair[0].0 + 1 == pair[1].0 && is_legal(pair[0].1, pair[1].1);
                let numbers = cells.chunk_by(|one, other| one.0 == other.0);
                (
                    cells.windows(2).filter(follows).count(),
                    numbers.filter(|same| same[0].0 < numbering.first + size as u64).count(),
                    numbering.cells.is_sorted(),
                )
            }
        };
        let is_seamless = match &self.route {
            Route::Squares { .. } => legal_moves + 1 == size,
            // Whatever stands beside a tour's facts is one more fact.
            Route::Moves(_) => true,
            Route::Numbered(_) => sound == size,
        };
        let extent = self.shape.map_or(0, |shape| shape.area() as usize).max(size);
        Merit { size, extent, legal_moves, sound, is_seamless, is_counting }
    }

    pub fn verdict(&self, context: &Context<'_>) -> Result<Verdict, Error> {
        let (problem, warnings) = match &context.stated {
            Some(stated) => (stated.clone(), context.builder.warnings().to_vec()),
            None => {
                let mut builder = self.own_board(context)?;
                (builder.build()?, builder.warnings().to_vec())
            }
        };
        let may_be_open = context.stated.is_none() && !problem.sources.says_closed;
        let problem = if context.is_partial { problem.only_on(self.route.squares()) } else { problem };
        let mut verdict = judge(problem, self.route.clone(), self.shape, self.naming, may_be_open)?;
        verdict.warnings = warnings.into_iter().chain(self.hint.clone().filter(|_| verdict.tour().is_none())).collect();
        Ok(verdict)
    }

    /// Gives a problem without a size the tour's own board.
    fn own_board(&self, context: &Context<'_>) -> Result<ProblemBuilder, Error> {
        let [least, most] = bounds(self.route.squares()).unwrap_or([Square::new(1, 1); 2]);
        let most = Square::new(most.row.max(1), most.column.max(1));
        let needs_size = |error: Error| {
            let name = &context.source.name;
            error.help(format!("that is the bounding rectangle of {name}; give the board's size to see what is wrong"))
        };
        let board =
            self.shape.map_or_else(|| Board::new(most.row.into(), most.column.into()), Ok).map_err(needs_size)?;
        board.held_area().map_err(needs_size)?;
        let mut builder = context.builder.clone();
        builder.said.board = Some(board);
        builder.said.draft.holes.extend(&self.holes);
        if self.shape.is_none() {
            // Squares keep their coordinates, so what lies above or left of the rectangle is left out.
            let margin = |row: i32| {
                (1..if row < least.row { most.column + 1 } else { least.column })
                    .map(move |column| Square::new(row, column))
            };
            builder.said.draft.holes.extend((1..=most.row).flat_map(margin));
        }
        Ok(builder)
    }
}
