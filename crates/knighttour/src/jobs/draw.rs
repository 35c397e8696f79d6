//! Solving a problem and drawing the answer, or the search for it.

use std::io::Write;

use super::plot::Plot;
use super::solve::{Solution, construct_or_search};
use crate::draw::{Picture, PictureFormat, PlotFormat, Plotter, Style};
use crate::error::{Error, Suggestion};
use crate::model::{Event, Outcome, Problem};
use crate::options::Options;
use crate::proof::deduce_under;
use crate::search::Search;

/// A page with so many events takes about 5 MB.
const MOST_ANIMATED_EVENTS: usize = 100_000;

/// Draws a tour of a problem, or the reason why there is none. Nothing is written if it is stopped.
///
/// Without a seed, a [window](Style::window) of a plain board costs the same on any size of board.
///
/// ```
/// use knighttour::{Options, Outcome, PictureFormat, Problem, Square, Style, draw};
///
/// let (huge, mut svg) = (Problem::new(1_000_000, 1_000_000)?, Vec::new());
/// let corner = Style::new().window(Square::new(1, 1), Square::new(20, 30));
/// assert_eq!(draw(&huge, &corner, PictureFormat::Svg, &Options::new(), &mut svg)?, Outcome::Tour(()));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn draw(
    problem: &Problem,
    style: &Style,
    format: PictureFormat,
    options: &Options,
    out: &mut dyn Write,
) -> Result<Outcome<()>, Error> {
    Picture::of_board(problem).check(style, format)?;
    let control = options.start();
    let mut draw = |picture: Picture<'_>, outcome| picture.write_under(style, format, &control, out).map(|()| outcome);
    let most_held = if style.has_window() { 0 } else { u64::MAX };
    match construct_or_search(problem, options.seed, most_held, &control)? {
        Outcome::Tour(Solution::Held(tour)) => draw(Picture::of_tour(problem, &tour), Outcome::Tour(())),
        Outcome::Tour(Solution::Computed(tour)) => draw(Picture::of_construction(problem, &tour), Outcome::Tour(())),
        Outcome::NoTour(reason) => {
            let reason = deduce_under(problem, &reason, &control)?;
            draw(Picture::of_reason(problem, &reason), Outcome::NoTour(reason.clone()))
        }
    }
}

impl Search {
    /// Runs a search that has not begun to its first tour, and writes a page of HTML that plays each placing and backtrack.
    ///
    /// After 100,000 of them the page is written as far as that, and there is no outcome. A stop is an error, and writes
    /// nothing.
    pub fn animate(&mut self, style: &Style, out: &mut dyn Write) -> Result<Option<Outcome>, Error> {
        Picture::of_board(&self.problem).check(style, PictureFormat::Html)?;
        if self.visits() > 0 {
            return Err(Error::input("a search is animated from its beginning, and this one has begun"));
        }
        let mut events = Vec::new();
        let outcome = loop {
            match self.next_event().transpose()? {
                Some(Event::Tour(tour)) => break Some(Outcome::Tour(tour)),
                Some(_) if events.len() == MOST_ANIMATED_EVENTS => break None,
                Some(event) => events.push(event),
                None => break self.reason().map(Outcome::NoTour),
            }
        };
        Picture::of_trace(&self.problem, &events, outcome.as_ref()).write_under(
            style,
            PictureFormat::Html,
            &self.control,
            out,
        )?;
        Ok(outcome)
    }
}

impl Plot {
    /// Writes the strokes for a plotter.
    pub fn write(&self, plotter: &Plotter, format: PlotFormat, out: &mut dyn Write) -> Result<(), Error> {
        Ok(out.write_all(plotter.file(self.strokes(), format).as_bytes())?)
    }

    /// An SVG for a screen, on a sheet of the board's own shape.
    pub fn preview(&self) -> String {
        Plotter::fitting(self.problem().board).file(self.strokes(), PlotFormat::Svg)
    }

    /// [`Self::travel`] in millimetres.
    pub fn travel_on(&self, plotter: &Plotter) -> f64 {
        self.travel() * f64::from(plotter.pitch(self.problem().board))
    }

    /// [`Self::suggestions`], and one more if the pen is too wide for the squares.
    pub fn suggestions_for(&self, plotter: &Plotter) -> Vec<Suggestion> {
        self.suggestions().into_iter().chain(plotter.suggestion(self.problem().board)).collect()
    }
}
