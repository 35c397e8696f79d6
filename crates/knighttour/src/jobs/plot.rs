//! Every part of a shape in few strokes, for a pen plotter.

use std::fmt;

use crate::best::{parts, pen_up_travel, shorten_travel, strokes};
use crate::error::{Error, Setting, Suggestion};
use crate::model::{Problem, Tour, counted};
use crate::options::Options;
use crate::support::Job;
use crate::verify::certify_strokes;

const MOST_SQUARES: u64 = 4_000_000;
const MOST_LEAPS: u64 = 8 * MOST_SQUARES;
/// A shape is too thin for its piece if less of it is covered, or if its strokes are shorter on average.
const LEAST_COVERAGE: f64 = 0.95;
const LEAST_MEAN_STROKE: u64 = 25;

/// What [`plot`] found. It displays as its figures, one on a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plot {
    problem: Problem,
    strokes: Vec<Tour>,
    parts: usize,
}

/// Covers a board with cycles and paths that share no square, in an order that keeps the lifted pen's way short.
///
/// Each part that has a move gets a stroke. It covers at least 95% of the squares where the shape allows that, with as
/// few strokes as a fixed effort finds, so the seed decides the result. The board is flat, has at most 4,000,000 squares,
/// and may have holes and any piece.
///
/// ```
/// use knighttour::{Options, Problem, plot};
///
/// let two_boards = Problem::parse("size(6,14). forbidden(1..6,7..8).")?;
/// let plot = plot(&two_boards, &Options::new())?;
/// assert_eq!((plot.strokes().len(), plot.pen_lifts(), plot.covered()), (2, 1, 72));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn plot(problem: &Problem, options: &Options) -> Result<Plot, Error> {
    problem.engine_for(Job::Plot)?;
    let (area, control) = (problem.board.area(), options.start());
    if area > MOST_SQUARES || area * problem.leap_count() as u64 > MOST_LEAPS {
        return Err(Error::limit(format!(
            "a board of {} is too large to plot: the limit is 4,000,000 squares, and 32,000,000 moves from them all",
            problem.size()
        )));
    }
    let closed = Problem { open: false, ..problem.clone() };
    let parts = parts(&closed, &control)?;
    let mut plot = Plot { problem: problem.clone(), strokes: Vec::new(), parts: parts.len() };
    if parts.is_empty() {
        let error = Error::input("there is nothing to plot, as no two squares are a move apart");
        return Err(plot.suggestions().into_iter().fold(error, Error::help));
    }
    let found = strokes(&closed, parts, options.seed.unwrap_or(0), &control)?;
    control.report("order", found.len(), "strokes");
    plot.strokes = shorten_travel(problem.board, found, &control)?;
    certify_strokes(problem, &plot.strokes).map(|()| plot)
}

impl Plot {
    /// The board.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// In the order and the direction in which they are drawn. Each has been verified, and has at least one move.
    pub fn strokes(&self) -> &[Tour] {
        &self.strokes
    }

    /// The number of parts that no move joins, without the squares that have no move at all.
    pub fn parts(&self) -> usize {
        self.parts
    }

    /// The number of squares that the strokes visit.
    pub fn covered(&self) -> u64 {
        self.strokes.iter().map(|stroke| stroke.indices.len() as u64).sum()
    }

    /// That as a share of the board's squares.
    pub fn coverage(&self) -> f64 {
        self.covered() as f64 / self.problem.square_count().max(1) as f64
    }

    /// How often the pen lifts between strokes.
    pub fn pen_lifts(&self) -> usize {
        self.strokes.len().saturating_sub(1)
    }

    /// The length of the lifted pen's way between strokes, in squares.
    pub fn travel(&self) -> f64 {
        pen_up_travel(&self.strokes)
    }

    /// If the board is a picture, the grey level that parts its dark cells from its light ones.
    pub fn threshold(&self) -> Option<f64> {
        self.problem.sources.scan.map(|scan| f64::from(scan.threshold) / 100.0)
    }

    /// What would give a better plot, if the lines of a picture are too thin for the piece.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        let Some(scan) = self.problem.sources.scan else { return Vec::new() };
        let (leap, columns) = (self.problem.leapers().map(|leaper| leaper.lengths().1).min(), self.problem.columns());
        let wide_enough = scan.columns_for(leap.unwrap_or(2) as u32);
        let is_ragged = self.covered() < LEAST_MEAN_STROKE * self.strokes.len() as u64;
        // Lines of less than a cell are missing from the board, and so from its figures.
        let is_thin =
            self.coverage() < LEAST_COVERAGE || columns < scan.lines_across || is_ragged && columns < wide_enough;
        let better = wide_enough.max((columns + columns / 2).next_multiple_of(10));
        let advice = "the picture's lines are too thin for the piece, so give it more columns";
        is_thin.then(|| Setting::Across(Some(better)).to(advice)).into_iter().collect()
    }
}

impl fmt::Display for Plot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(threshold) = self.threshold() {
            writeln!(out, "threshold: {threshold}")?;
        }
        let (percent, all) =
            ((1000.0 * self.coverage()).floor() / 10.0, counted(self.problem.square_count(), "square"));
        writeln!(out, "covered: {percent}% ({} of {all})\nparts: {}", self.covered(), self.parts)?;
        write!(out, "strokes: {}\npen lifts: {}", self.strokes.len(), self.pen_lifts())
    }
}
