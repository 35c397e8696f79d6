//! Solving a problem and drawing the answer.

use std::io::Write;

use super::solve::{Solution, construct_or_search};
use crate::draw::{Picture, PictureFormat, Style};
use crate::error::Error;
use crate::model::{Outcome, Problem};
use crate::options::Options;
use crate::solve::deduce_under;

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
    let mut draw = |picture: Picture<'_>, outcome| {
        Outcome::or_stopped(picture.write_under(style, format, &control, out).map(|()| outcome))
    };
    let most_held = if style.has_window() { 0 } else { u64::MAX };
    match construct_or_search(problem, options.seed, most_held, &control)? {
        Outcome::Tour(Solution::Held(tour)) => draw(Picture::of_tour(problem, &tour), Outcome::Tour(())),
        Outcome::Tour(Solution::Computed(tour)) => draw(Picture::of_construction(problem, &tour), Outcome::Tour(())),
        Outcome::NoTour(reason) => Outcome::or_stopped(
            deduce_under(problem, &reason, &control)
                .and_then(|reason| draw(Picture::of_reason(problem, &reason), Outcome::NoTour(reason.clone()))),
        ),
        Outcome::Stopped => Ok(Outcome::Stopped),
    }
}
