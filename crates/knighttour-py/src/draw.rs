//! Pictures.

use std::path::PathBuf;

use knighttour::{Error, Outcome, Picture, Style};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::out_of_time;
use crate::job::Job;
use crate::model::{Construction, Name, Problem, Tour};
use crate::verify::Question;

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
    axes_from: Option<u64>,
    title: Option<String>,
    layers: Vec<(String, bool)>,
    square_pixels: Option<u32>,
    width_mm: Option<f64>,
    window: Option<[Name; 2]>,
}

#[derive(FromPyObject)]
#[allow(clippy::large_enum_variant, reason = "there is one for each call")]
pub enum Subject {
    Tour(Py<Tour>),
    Construction(Py<Construction>),
    /// A text of tours, and which of its verdicts.
    Text(Question, usize),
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
        let axes_from = self.axes_from.map(|first| u32::try_from(first).unwrap_or(u32::MAX));
        style = axes_from.into_iter().try_fold(style, Style::axes_from)?;
        style = self.square_pixels.into_iter().try_fold(style, Style::square_pixels)?;
        style = self.width_mm.into_iter().try_fold(style, Style::width_mm)?;
        self.window
            .iter()
            .try_fold(style, |style, [corner, opposite]| Ok(style.window(corner.parsed()?, opposite.parsed()?)))
    }
}

#[pyfunction]
pub fn draw(py: Python<'_>, problem: &Problem, subject: Subject, look: Look, job: &Job) -> PyResult<Vec<u8>> {
    let (problem, mut bytes) = (&problem.0, Vec::new());
    let is_drawn = job.run(py, |options| {
        let (style, format) = (look.style()?, look.format.parse()?);
        let mut draw = |picture: Picture<'_>| picture.write_with(&style, format, options, &mut bytes).map(|()| true);
        match &subject {
            Subject::Tour(tour) => draw(Picture::of_tour(problem, &tour.get().0)),
            Subject::Construction(tour) => draw(Picture::of_construction(problem, &tour.get().0)),
            Subject::Text(question, place) => {
                Picture::of_board(problem).check(&style, format)?;
                let verdicts = question.verdicts()?;
                draw(Picture::of_verdict(verdicts.get(*place).unwrap_or(&verdicts[0])))
            }
            Subject::Solve(false) => draw(Picture::of_board(problem)),
            Subject::Solve(true) => {
                Ok(knighttour::draw(problem, &style, format, options, &mut bytes)? != Outcome::Stopped)
            }
        }
    })?;
    if is_drawn { Ok(bytes) } else { Err(out_of_time()) }
}

#[pyfunction]
pub fn write_whole(py: Python<'_>, path: PathBuf, contents: &[u8]) -> PyResult<()> {
    py.detach(|| knighttour_cli::write_whole(&path, contents)).map_err(|error| match error.raw_os_error() {
        Some(number) => {
            let cause = error.to_string().replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, cause, path.into_os_string()))
        }
        None => error.into(),
    })
}
