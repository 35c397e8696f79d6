//! Puzzles, hints and grades.

use knighttour::{Advice, Difficulty, Error, Grading, Hint, PuzzleOptions};
use pyo3::prelude::*;

use crate::errors::raised;
use crate::job::Job;
use crate::jobs::{Answer, answer};
use crate::model::{Pair, Path, Problem, Tour, on_pairs, pair};
use crate::reason::Reason;

#[pyclass(frozen, eq, hash, str = "{0}")]
#[derive(PartialEq, Eq, Hash)]
pub struct Puzzle(pub knighttour::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(problem: &Problem, solution: &Tour, difficulty: Option<&str>, cells: Vec<String>) -> PyResult<Self> {
        let grade = difficulty.map(str::parse).transpose().map_err(raised)?;
        let restored = knighttour::Puzzle::restore(problem.0.clone(), solution.0.clone(), grade, cells);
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

    fn score(&self) -> Option<u32> {
        self.0.score()
    }

    fn format(&self, format: &str) -> PyResult<Vec<u8>> {
        let mut file = Vec::new();
        format.parse().and_then(|format| self.0.write(format, &mut file)).map(|()| file).map_err(raised)
    }

    fn cells(&self) -> Vec<(Pair, String)> {
        on_pairs(self.0.cells())
    }

    fn warnings(&self, board: &Problem) -> Vec<String> {
        self.0.warnings(&board.0)
    }
}

#[pyfunction]
pub fn format_puzzles(puzzles: Vec<Py<Puzzle>>, format: &str) -> PyResult<Vec<u8>> {
    let (puzzles, mut file): (Vec<_>, _) = (puzzles.iter().map(|puzzle| puzzle.get().0.clone()).collect(), Vec::new());
    format
        .parse()
        .and_then(|format| knighttour::Puzzle::write_all(&puzzles, format, &mut file))
        .map(|()| file)
        .map_err(raised)
}

/// The keywords of `puzzle`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct What {
    difficulties: Vec<String>,
    number: Option<usize>,
    text: Option<String>,
    pattern: Option<String>,
    tour: Option<Py<Tour>>,
    show_ends: bool,
    walls: bool,
    rising: bool,
}

impl What {
    fn options(self) -> Result<PuzzleOptions, Error> {
        let grades: Vec<Difficulty> = self.difficulties.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        let what =
            PuzzleOptions::new().difficulties(grades).show_ends(self.show_ends).walls(self.walls).rising(self.rising);
        let what =
            self.text.into_iter().fold(self.number.into_iter().fold(what, PuzzleOptions::number), PuzzleOptions::text);
        let what = self.tour.into_iter().fold(what, |what, tour| what.tour(tour.get().0.clone()));
        self.pattern.into_iter().try_fold(what, |what, name| Ok(what.pattern(name.parse()?)))
    }
}

#[pyfunction]
pub fn puzzle(py: Python<'_>, problem: &Problem, what: What, job: &Job) -> PyResult<Answer<Vec<Puzzle>>> {
    let what = what.options().map_err(raised)?;
    let made = job.run(py, |options| knighttour::puzzle(&problem.0, &what, options))?;
    Ok(answer(made, |puzzles| puzzles.into_iter().map(Puzzle).collect()))
}

/// The message; the puzzle, if it has one solution; the solutions, squares and mended problem, if it has several; the clues
/// that are suggested or at fault; and the reason, if it has none.
type GradingParts =
    (String, Option<Puzzle>, Option<(Vec<Tour>, Vec<Pair>, Problem, bool)>, Vec<(Pair, u32)>, Option<Reason>);

#[pyfunction]
pub fn grade(py: Python<'_>, problem: &Problem, job: &Job) -> PyResult<GradingParts> {
    let grading = job.run(py, |options| knighttour::grade(&problem.0, options))?;
    let message = grading.to_string();
    Ok(match grading {
        Grading::Unique(puzzle) => (message, Some(Puzzle(*puzzle)), None, Vec::new(), None),
        Grading::Ambiguous(both) => {
            let (tours, squares) =
                (both.solutions().clone().map(Tour).into(), both.squares().iter().copied().map(pair).collect());
            let parts = (tours, squares, Problem(both.mended().clone()), both.is_settled());
            (message, None, Some(parts), on_pairs(both.clues().iter().copied()), None)
        }
        Grading::Wrong(mistake) => {
            (message, None, None, on_pairs(mistake.clues().iter().copied()), Some(Reason(mistake.reason().clone())))
        }
        _ => (message, None, None, Vec::new(), None),
    })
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
            (
                "next",
                message,
                Some(pair(next.square())),
                Some(next.step()),
                Some(grade),
                on_pairs(next.clues().iter().copied()),
                None,
            )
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
