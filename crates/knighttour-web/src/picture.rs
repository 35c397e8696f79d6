//! A picture as a board, and a board as strokes for a plotter.

use knighttour::{PlotFormat, Plotter, ProblemBuilder, Source, Spec};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Reply, worded};
use crate::problem::{Problem, taken};
use crate::worker::seeded;

/// How a picture is cut into squares.
#[derive(Deserialize, Tsify)]
pub struct Cut {
    name: String,
    across: u32,
    /// Empty for the picture's own.
    threshold: String,
    invert: bool,
}

impl Cut {
    fn read(self, file: Vec<u8>, mut spec: Spec) -> Result<knighttour::Problem, Failure> {
        let (source, name) = (Source::new(&self.name, file), self.name);
        if !source.is_picture() {
            let message = format!("{name} is not a PNG or a JPEG; export it as one to take its shape as a board");
            return Err(Failure::input(message));
        }
        (spec.across, spec.invert) = (Some(self.across), self.invert);
        spec.threshold = Some(self.threshold).filter(|typed| !typed.trim().is_empty());
        Ok(ProblemBuilder::new().specify(spec)?.read(&source)?.build()?)
    }
}

/// The dark cells of a picture as a board, for the piece and the kind of tour of a problem.
#[wasm_bindgen(js_name = readPicture)]
pub fn read_picture(problem: Ts<Problem>, file: Vec<u8>, cut: Ts<Cut>) -> Reply<Problem> {
    let shape = cut.to_rust()?.read(file, Spec::default())?;
    Ok(Problem::of(&shape)?.with_piece_of(problem.to_rust()?).into_ts()?)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Plotted {
    preview: String,
    svg: String,
    gcode: String,
    coverage: f64,
    parts: usize,
    strokes: usize,
    pen_lifts: usize,
    advice: Vec<String>,
}

/// If the board is still that of a picture, the advice knows how thick its lines are.
#[wasm_bindgen]
pub fn plot(
    problem: Ts<Problem>,
    seed: Option<String>,
    paper: &str,
    pen_width: &str,
    file: Option<Vec<u8>>,
    cut: Ts<Cut>,
) -> Reply<Plotted> {
    let (board, cut) = (taken(&problem)?, cut.to_rust()?);
    let plotter = Plotter::new().set("paper", paper)?.set("pen-width", pen_width)?;
    let mut piece = board.spec();
    piece.size = None;
    piece.constraints.retain(|key, _| key == "open");
    let scanned = file.and_then(|file| cut.read(file, piece).ok()).filter(|scanned| *scanned == board);
    let plot = knighttour::plot(&scanned.unwrap_or(board), &seeded(seed.as_deref())?)?;
    let text = |format: PlotFormat| {
        let mut file = Vec::new();
        plot.write(&plotter, format, &mut file).map(|()| String::from_utf8_lossy(&file).into_owned())
    };
    let plotted = Plotted {
        preview: plot.preview(),
        svg: text(PlotFormat::Svg)?,
        gcode: text(PlotFormat::Gcode)?,
        coverage: plot.coverage(),
        parts: plot.parts(),
        strokes: plot.strokes().len(),
        pen_lifts: plot.pen_lifts(),
        advice: worded(&plot.suggestions_for(&plotter)),
    };
    Ok(plotted.into_ts()?)
}
