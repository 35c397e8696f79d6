//! Puzzles and hints.

use knighttour::{Advice, Difficulty, Hint, PuzzleOptions};
use pyo3::prelude::*;

use crate::errors::raised;
use crate::job::Job;
use crate::jobs::{Answer, answer};
use crate::model::{Pair, Path, Problem, Tour, on_pairs, pair};
use crate::reason::Reason;

fn grade(name: Option<&str>) -> PyResult<Option<Difficulty>> {
    name.map(str::parse).transpose().map_err(raised)
}

#[pyclass(frozen, eq, hash, str = "{0}")]
#[derive(PartialEq, Eq, Hash)]
pub struct Puzzle(pub knighttour::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(problem: &Problem, solution: &Tour, difficulty: Option<&str>, cells: Vec<String>) -> PyResult<Self> {
        let restored = knighttour::Puzzle::restore(problem.0.clone(), solution.0.clone(), grade(difficulty)?, cells);
        restored.map(Self).map_err(raised)
    }

    fn problem(&self) -> Problem {
        Problem(self.0.problem().clone())
    }

    fn solution(&self) -> Tour {
        Tour(self.0.solution().clone())
    }

    fn difficulty(&self) -> Option<String> {
        self.0.difficulty().map(|grade| grade.to_string())
    }

    fn cells(&self) -> Vec<(Pair, String)> {
        on_pairs(self.0.cells())
    }

    fn warnings(&self, board: &Problem) -> Vec<String> {
        self.0.warnings(&board.0)
    }
}

#[pyfunction]
pub fn puzzle(
    py: Python<'_>,
    problem: &Problem,
    difficulty: Option<&str>,
    number: Option<usize>,
    text: Option<&str>,
    job: &Job,
) -> PyResult<Answer<Vec<Puzzle>>> {
    let what = grade(difficulty)?.into_iter().fold(PuzzleOptions::new(), PuzzleOptions::difficulty);
    let what = text.into_iter().fold(number.into_iter().fold(what, PuzzleOptions::number), PuzzleOptions::text);
    let made = job.run(py, |options| knighttour::puzzle(&problem.0, &what, options))?;
    Ok(answer(made, |puzzles| puzzles.into_iter().map(Puzzle).collect()))
}

/// The fields of Python's `Hint`, in order.
type HintParts = (&'static str, String, Option<Pair>, Option<u32>, Option<String>, Vec<(Pair, u32)>, Option<Reason>);

#[pyfunction]
pub fn hint(py: Python<'_>, problem: &Problem, job: &Job) -> PyResult<HintParts> {
    let hint = job.run(py, |options| knighttour::hint(&problem.0, options))?;
    let message = hint.to_string();
    Ok(match hint {
        Hint::Next(next) => {
            let grade = next.difficulty().to_string();
            ("next", message, Some(pair(next.square())), Some(next.step()), Some(grade), Vec::new(), None)
        }
        Hint::Wrong(mistake) => {
            let (clues, reason) = (on_pairs(mistake.clues().iter().copied()), Reason(mistake.reason().clone()));
            ("wrong", message, None, None, None, clues, Some(reason))
        }
        Hint::Solved => ("solved", message, None, None, None, Vec::new(), None),
        _ => ("nothing", message, None, None, None, Vec::new(), None),
    })
}

/// The kind, the message, the next square, its step or the one that spoilt the tour, and the reason with its problem.
type AdviceParts = (&'static str, String, Option<Pair>, Option<u32>, Option<(Reason, Problem)>);

#[pyfunction]
pub fn advise(py: Python<'_>, problem: &Problem, path: Path, job: &Job) -> PyResult<AdviceParts> {
    let path = path.parsed(&problem.0).map_err(raised)?;
    let advice = job.run(py, |options| knighttour::advise(&problem.0, path.iter().copied(), options))?;
    let message = advice.to_string();
    Ok(match advice {
        Advice::Next(next) => ("next", message, Some(pair(next.square())), Some(path.len() as u32 + 1), None),
        Advice::Spoilt(misstep) => {
            let refuted = (Reason(misstep.reason().clone()), Problem(misstep.problem().clone()));
            ("spoilt", message, None, Some(misstep.step()), Some(refuted))
        }
        _ => ("finished", message, None, None, None),
    })
}
