//! Strokes for a plotter.

use knighttour::{PlotFormat, Plotter, Tour};
use pyo3::prelude::*;

use crate::errors::worded;
use crate::job::Job;
use crate::model::{Pair, Problem, pair};

/// The squares covered, their share, the parts, the pen's lifts, its travel, and the threshold.
type Figures = (u64, f64, usize, usize, f64, Option<f64>);
/// The file, a preview, the strokes, the figures, and any advice.
type Plotted = (Vec<u8>, String, Vec<Vec<Pair>>, Figures, Vec<String>);

#[pyfunction]
pub fn plot(
    py: Python<'_>,
    problem: &Problem,
    format: &str,
    settings: Vec<(String, String)>,
    job: &Job,
) -> PyResult<Plotted> {
    job.run(py, |options| {
        let plotter =
            settings.iter().try_fold(Plotter::new(), |plotter, (option, value)| plotter.set(option, value))?;
        let (format, mut file): (PlotFormat, _) = (format.parse()?, Vec::new());
        let plot = knighttour::plot(&problem.0, options)?;
        plot.write(&plotter, format, &mut file)?;
        let squares = |stroke: &Tour| {
            stroke.squares().chain(stroke.squares().take(stroke.is_closed().into())).map(pair).collect()
        };
        let figures = (
            plot.covered(),
            plot.coverage(),
            plot.parts(),
            plot.pen_lifts(),
            plot.travel_on(&plotter),
            plot.threshold(),
        );
        Ok((
            file,
            plot.preview(),
            plot.strokes().iter().map(squares).collect(),
            figures,
            worded(&plot.suggestions_for(&plotter)),
        ))
    })
}
