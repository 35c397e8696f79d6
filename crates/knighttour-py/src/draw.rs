//! Pictures.

use std::path::PathBuf;

use crate::reason::Reason;
use knighttour::{Error, Picture, Style};
use pyo3::prelude::*;

use crate::count::MoveCounts;
use crate::errors::os_error;
use crate::job::Job;
use crate::model::{Construction, Problem, Tour};
use crate::puzzle::Puzzle;
use crate::verify::Question;

/// The format, the named style, and each setting as the command spells it.
#[derive(FromPyObject)]
pub struct Look(String, String, Vec<(String, String)>);

#[derive(FromPyObject)]
#[allow(clippy::large_enum_variant, reason = "there is one for each call")]
pub enum Subject {
    Tour(Py<Tour>),
    Construction(Py<Construction>),
    MoveCounts(Py<MoveCounts>),
    Reason(Py<Reason>),
    /// A puzzle, and whether it is solved.
    Puzzle(Py<Puzzle>, bool),
    /// A text of tours, and which of its verdicts.
    Text(Question, usize),
    /// `solved`, `unsolved`, or else the board alone.
    Problem(String),
}

impl Look {
    fn style(&self) -> Result<Style, Error> {
        self.2.iter().try_fold(Style::named(&self.1)?, |style, (option, value)| style.set(option, value))
    }
}

#[pyfunction]
pub fn draw(py: Python<'_>, problem: &Problem, subject: Subject, look: Look, job: &Job) -> PyResult<Vec<u8>> {
    let (problem, mut bytes) = (&problem.0, Vec::new());
    job.run(py, |options| {
        let (style, format) = (look.style()?, look.0.parse()?);
        let mut draw = |picture: Picture<'_>| picture.write_with(&style, format, options, &mut bytes);
        match &subject {
            Subject::Tour(tour) => draw(Picture::of_tour(problem, &tour.get().0)),
            Subject::Construction(tour) => draw(Picture::of_construction(problem, &tour.get().0)),
            Subject::MoveCounts(counts) => draw(Picture::of_move_counts(&counts.get().0)),
            Subject::Reason(reason) => draw(Picture::of_reason(problem, &reason.get().0)),
            Subject::Puzzle(puzzle, false) => draw(Picture::of_puzzle(&puzzle.get().0)),
            Subject::Puzzle(puzzle, true) => draw(Picture::of_solved_puzzle(&puzzle.get().0)),
            Subject::Text(question, place) => {
                Picture::of_board(problem).check(&style, format)?;
                let verdicts = question.verdicts()?;
                draw(Picture::of_verdict(verdicts.get(*place).unwrap_or(&verdicts[0])))
            }
            Subject::Problem(state) => match state.as_str() {
                "solved" => knighttour::draw(problem, &style, format, options, &mut bytes).map(drop),
                "unsolved" => draw(Picture::of_clues(problem, None)),
                _ => draw(Picture::of_board(problem)),
            },
        }
    })?;
    Ok(bytes)
}

#[pyfunction]
pub fn draw_book(py: Python<'_>, puzzles: Vec<Py<Puzzle>>, look: Look, job: &Job) -> PyResult<Vec<u8>> {
    let (puzzles, mut bytes): (Vec<_>, _) = (puzzles.iter().map(|puzzle| puzzle.get().0.clone()).collect(), Vec::new());
    job.run(py, |options| knighttour::draw_book(&puzzles, &look.style()?, options, &mut bytes))?;
    Ok(bytes)
}

#[pyfunction]
pub fn write_whole(py: Python<'_>, path: PathBuf, contents: &[u8]) -> PyResult<()> {
    py.detach(|| knighttour_cli::write_whole(&path, contents)).map_err(|error| os_error(error, &path))
}
