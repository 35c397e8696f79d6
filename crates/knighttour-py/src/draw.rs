//! Pictures.

use knighttour::{Error, Outcome, Picture, Style};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::job::{Job, out_of_time};
use crate::jobs::judge;
use crate::model::{Construction, Name, Problem, Tour};

/// The options of `draw`, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Look {
    format: String,
    style: String,
    board: Option<String>,
    labels: Option<String>,
    colour: Option<String>,
    origin: Option<String>,
    title: Option<String>,
    layers: Vec<(String, bool)>,
    square_pixels: Option<u32>,
    width_mm: Option<f64>,
    window: Option<[Name; 2]>,
}

#[derive(FromPyObject)]
pub enum Subject {
    Tour(Py<Tour>),
    Construction(Py<Construction>),
    /// A tour as it was written, and its notation if that was stated.
    Text(PyBackedBytes, Option<String>),
    /// Whether to solve the problem, or to draw the board alone.
    Solve(bool),
}

impl Look {
    fn style(&self) -> Result<Style, Error> {
        let mut style = Style::named(&self.style)?;
        style = self.board.as_deref().into_iter().try_fold(style, Style::board)?;
        style = self.labels.as_deref().into_iter().try_fold(style, Style::labels)?;
        style = self.colour.as_deref().into_iter().try_fold(style, Style::colour)?;
        style = self.origin.as_deref().into_iter().try_fold(style, Style::origin)?;
        style = self.title.as_deref().into_iter().try_fold(style, Style::title)?;
        style = self.layers.iter().try_fold(style, |style, (layer, shown)| style.layer(layer, *shown))?;
        style = self.square_pixels.into_iter().try_fold(style, Style::square_pixels)?;
        style = self.width_mm.into_iter().try_fold(style, Style::width_mm)?;
        self.window
            .iter()
            .try_fold(style, |style, [corner, opposite]| Ok(style.window(corner.parsed()?, opposite.parsed()?)))
    }
}

#[pyfunction]
pub fn draw(
    py: Python<'_>,
    problem: &Problem,
    subject: Subject,
    look: Look,
    seed: Option<u64>,
    time_limit: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Vec<u8>> {
    let drawn = Job::new(seed, time_limit)?.threads(threads).run(py, |options| {
        let (style, format) = (look.style()?, look.format.parse()?);
        let draw = |picture: Picture<'_>| {
            let mut bytes = Vec::new();
            picture.write(&style, format, &mut bytes).map(|()| Some(bytes))
        };
        Picture::of_board(&problem.0).check(&style, format)?;
        match &subject {
            Subject::Tour(tour) => draw(Picture::of_tour(&problem.0, &tour.get().0)),
            Subject::Construction(tour) => draw(Picture::of_construction(&problem.0, &tour.get().0)),
            Subject::Text(text, notation) => {
                draw(Picture::of_verdict(&judge(Some(problem), text, notation.as_deref())?))
            }
            Subject::Solve(false) => draw(Picture::of_board(&problem.0)),
            Subject::Solve(true) => match knighttour::solve(&problem.0, options)? {
                Outcome::Tour(tour) => draw(Picture::of_tour(&problem.0, &tour)),
                Outcome::NoTour(reason) => draw(Picture::of_reason(&problem.0, &reason)),
                _ => Ok(None),
            },
        }
    });
    drawn?.ok_or_else(out_of_time)
}
