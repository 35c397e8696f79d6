//! Pictures. `content` gathers what is to be shown, `compose` lays it out as one `scene`, and there
//! is a file for each format.

mod book;
mod colour;
mod compose;
mod content;
mod font;
mod format;
mod frame;
mod gif;
mod html;
mod layout;
mod lines;
mod palette;
mod paper;
mod pdf;
mod places;
mod plotter;
mod png;
mod postscript;
mod puzzle;
mod raster;
mod scene;
mod style;
mod svg;
mod terminal;
mod tikz;

use std::io::Write;

use num_bigint::BigUint;

pub use book::draw_book;
pub use format::PictureFormat;
pub use plotter::{PlotFormat, Plotter};
pub use style::Style;

use crate::checks::Naming;
use crate::construct::Construction;
use crate::error::Error;
use crate::model::{Difficulty, Event, Move, Outcome, Problem, Puzzle, Reason, Square, Tour};
use crate::options::{Control, Options};
use crate::verify::Verdict;
use content::{Content, Subject};
use frame::Frame;
use places::Places;
use style::{Backdrop, Layer, Theme};

/// A board and what is to be shown on it. No outside program and no installed font is needed.
///
/// ```
/// use knighttour::{Options, Picture, PictureFormat, Problem, Style, solve};
///
/// let problem = Problem::new(8, 8)?;
/// let tour = solve(&problem, &Options::new())?.tour().expect("8x8 has a tour");
/// let mut svg = Vec::new();
/// Picture::of_tour(&problem, &tour).write(&Style::named("classic")?, PictureFormat::Svg, &mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), knighttour::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    problem: &'a Problem,
    subject: Subject<'a>,
}

impl<'a> Picture<'a> {
    /// The board alone, with its holes, given moves, clues and waypoints.
    pub fn of_board(problem: &'a Problem) -> Self {
        Self { problem, subject: Subject::Board }
    }

    /// A tour of a problem.
    pub fn of_tour(problem: &'a Problem, tour: &'a Tour) -> Self {
        Self { problem, subject: Subject::Tour(tour) }
    }

    /// A constructed tour. With [`Style::window`] the cost goes with the window, not the board.
    pub fn of_construction(problem: &'a Problem, tour: &'a Construction) -> Self {
        Self { problem, subject: Subject::Construction(tour) }
    }

    /// Why a problem has no tour.
    pub fn of_reason(problem: &'a Problem, reason: &'a Reason) -> Self {
        Self { problem, subject: Subject::Reason(reason) }
    }

    /// A tour that has been checked, with its bad steps marked if it has any.
    pub fn of_verdict(verdict: &'a Verdict) -> Self {
        Self { problem: verdict.problem(), subject: verdict.tour().map_or(Subject::Broken(verdict), Subject::Tour) }
    }

    /// A puzzle, with its grade and what is to be done. In plain text it is the puzzle's own grid.
    pub fn of_puzzle(puzzle: &'a Puzzle) -> Self {
        Self { problem: &puzzle.problem, subject: Subject::Puzzle { puzzle, is_solved: false } }
    }

    /// Anyone's clues as a puzzle, which is not solved for this.
    pub fn of_clues(problem: &'a Problem, grade: Option<Difficulty>) -> Self {
        Self { problem, subject: Subject::Unsolved(grade) }
    }

    /// A puzzle with its solution filled in.
    pub fn of_solved_puzzle(puzzle: &'a Puzzle) -> Self {
        Self { problem: &puzzle.problem, subject: Subject::Puzzle { puzzle, is_solved: true } }
    }

    /// Only HTML can play it.
    pub(crate) fn of_trace(problem: &'a Problem, events: &'a [Event], outcome: Option<&'a Outcome>) -> Self {
        Self { problem, subject: Subject::Trace(events, outcome) }
    }

    /// The share of so many tours that make each move.
    pub(crate) fn of_shares(problem: &'a Problem, shares: &'a [(Move, f32)], total: &'a BigUint) -> Self {
        Self { problem, subject: Subject::Shares(shares, total) }
    }

    /// Fails at once if a heat map of this board could not be drawn, which saves a count that would be in vain.
    pub fn check_heat_map(problem: &Problem, style: &Style, format: PictureFormat) -> Result<(), Error> {
        if format.is_text() || matches!(format, PictureFormat::Gif | PictureFormat::Html) {
            return Err(Error::input("a heat map of moves cannot be text or an animation")
                .help("use svg, png, pdf, ps, eps or tikz"));
        }
        Picture::of_board(problem).check(style, format)
    }

    /// Fails at once if the picture would pass a size limit, the window is off the board, or the title cannot be drawn.
    pub fn check(&self, style: &Style, format: PictureFormat) -> Result<(), Error> {
        let places = self.has_places(format).then(|| Places::on_circle(self.problem, std::iter::empty()));
        Frame::new(self.problem, places, style, format).map(drop)
    }

    fn has_places(&self, format: PictureFormat) -> bool {
        self.problem.is_graph() && !format.is_text()
    }

    /// The vertices in the order in which a circle shows them. That of a puzzle must not give its solution away.
    fn route(&self) -> Vec<Square> {
        match self.subject {
            Subject::Tour(tour) => tour.squares().collect(),
            Subject::Broken(verdict) => verdict.moves().iter().flat_map(|step| [step.from, step.to]).collect(),
            _ => Vec::new(),
        }
    }

    /// Where it draws each vertex of a graph, with y downwards, on a scale at which a vertex has about a unit square to itself. A board has none.
    pub fn positions(&self, options: &Options) -> Result<Vec<[f32; 2]>, Error> {
        let places =
            self.problem.is_graph().then(|| Places::of(self.problem, self.route().into_iter(), &options.start()));
        Ok(places.transpose()?.map_or(Vec::new(), Places::roomy))
    }

    /// Draws the picture.
    pub fn write(&self, style: &Style, format: PictureFormat, out: &mut dyn Write) -> Result<(), Error> {
        self.write_with(style, format, &Options::new(), out)
    }

    /// As [`Self::write`], but `options` can stop it, with an error of the kind [`Stopped`](crate::ErrorKind::Stopped)
    /// and before anything is written.
    pub fn write_with(
        &self,
        style: &Style,
        format: PictureFormat,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        self.write_under(style, format, &options.start(), out)
    }

    pub(crate) fn write_under(
        &self,
        style: &Style,
        format: PictureFormat,
        control: &Control,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        if let Some(holes) = &self.problem.sources.stated_holes {
            let mut board = Problem { holes: holes.to_vec(), ..self.problem.clone() };
            board.sources.stated_holes = None;
            return Picture { problem: &board, subject: self.subject }.write_under(style, format, control, out);
        }
        let style = &match self.subject {
            Subject::Unsolved(grade) if let Some(puzzle) = puzzle::unsolved(self.problem, grade) => {
                return Picture::of_puzzle(&puzzle).write_under(style, format, control, out);
            }
            Subject::Unsolved(_) => return Self::of_board(self.problem).write_under(style, format, control, out),
            Subject::Puzzle { puzzle, is_solved: false } if format == PictureFormat::Text => {
                return Ok(write!(out, "{puzzle}")?);
            }
            Subject::Puzzle { puzzle, is_solved } => {
                puzzle::titled(puzzle, is_solved, puzzle::style(puzzle, is_solved, style, format)?)
            }
            Subject::Shares(..) => Self::check_heat_map(self.problem, style, format).map(|()| style.clone())?,
            _ if format.is_text() => style.clone(),
            Subject::Board if style.theme == Theme::Plotter => self.with_lines_of_board(style.clone()),
            _ => self.with_axes_of_caption(style.clone()),
        };
        self.check(style, format)?;
        let places = self.has_places(format).then(|| Places::of(self.problem, self.route().into_iter(), control));
        let frame = Frame::new(self.problem, places.transpose()?, style, format)?;
        control.report("draw", frame.size.area() as usize, "squares");
        let content = Content::gather(self.problem, self.subject, style, &frame, control)?;
        let scene = || {
            let scene = compose::compose(self.problem, &content, style, &frame, control)?;
            scene.check_names(self.problem, format).map(|()| scene)
        };
        let file = match format {
            PictureFormat::Svg => svg::document(&scene()?)?.into_bytes(),
            PictureFormat::Png => png::file(&scene()?)?,
            PictureFormat::Pdf => pdf::document(&[scene()?])?,
            PictureFormat::Ps | PictureFormat::Eps => {
                postscript::document(&scene()?, format == PictureFormat::Eps)?.into_bytes()
            }
            PictureFormat::Tikz => tikz::picture(&scene()?)?.into_bytes(),
            PictureFormat::Gif => gif::file(&scene()?)?,
            PictureFormat::Html => html::page(&scene()?)?.into_bytes(),
            PictureFormat::Text | PictureFormat::Ansi => {
                terminal::text(self.problem, &content, style, &frame, format == PictureFormat::Ansi, control)?
                    .into_bytes()
            }
        };
        Ok(out.write_all(&file)?)
    }

    /// The plotter style draws nothing but the tour, so a board without one would be blank.
    fn with_lines_of_board(&self, mut style: Style) -> Style {
        let is_graph = self.problem.is_graph();
        style.backdrop = style.backdrop.or((!is_graph).then_some(Backdrop::Grid));
        for (layer, shown) in [(Layer::Graph, is_graph), (Layer::Holes, true), (Layer::Given, true)] {
            style.layers[layer as usize].get_or_insert(shown);
        }
        style
    }

    /// A caption names squares as the user typed them, so the axes do too unless they were chosen.
    fn with_axes_of_caption(&self, mut style: Style) -> Style {
        let [coordinates, algebraic] = [Layer::Coordinates, Layer::Algebraic].map(|layer| layer as usize);
        if style.layers[coordinates].is_none() && style.layers[algebraic].is_none() && style.axes_from.is_none() {
            match self.subject {
                Subject::Reason(_) => style.layers[algebraic] = Some(self.problem.spelling.is_algebraic()),
                Subject::Broken(verdict) if verdict.naming == (Naming::Pair { first: 0 }) => style.axes_from = Some(0),
                Subject::Broken(verdict) => style.layers[algebraic] = Some(verdict.naming == Naming::Algebraic),
                _ => {}
            }
        }
        style
    }
}
