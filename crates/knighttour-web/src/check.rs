//! Reading what is pasted or dropped, as the command reads its inputs.

use knighttour::{Fault, Outcome, Picture, ProblemBuilder, Source, Spec, Tour, Verdict};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::arrays::{Bytes, Numbers};
use crate::explore::{Answer, answer};
use crate::failure::{Failure, Reply};
use crate::marks::{Finding, Indexer, Marks, Route};
use crate::problem::Problem;
use crate::worker::options;

const MOST_LISTED_TOURS: usize = 1000;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Inputs {
    problem: Bytes,
    tour: Bytes,
    /// As the command's `--as`, `--hole-char`, `--from` and `--facts-only`.
    kind: Option<String>,
    hole: Option<char>,
    notation: Option<String>,
    facts_only: bool,
    /// What stands for the tour is a problem, or more of it.
    has_no_tour: bool,
}

impl Inputs {
    fn empty_builder(&self) -> Result<ProblemBuilder, Failure> {
        let mut spec = Spec::default();
        (spec.read_as, spec.hole_char, spec.facts_only) = (self.kind.clone(), self.hole, self.facts_only);
        let mut builder = ProblemBuilder::new();
        builder.specify(spec)?;
        Ok(builder)
    }

    fn builder(&self) -> Result<ProblemBuilder, Failure> {
        let mut builder = self.empty_builder()?;
        for (name, bytes) in
            [("problem", &self.problem)].into_iter().chain(self.has_no_tour.then_some(("tour", &self.tour)))
        {
            builder.read_typed(&Source::new(name, &*bytes.0))?;
        }
        Ok(builder)
    }

    pub fn verdicts(self) -> Result<Vec<Verdict>, Failure> {
        let notation = self.notation.as_deref().map(str::parse).transpose()?;
        Ok(knighttour::verify_each(self.builder()?, &Source::new("tour", self.tour.0), notation)?)
    }
}

/// Whether what stands for the tour is plainly a problem.
#[wasm_bindgen(js_name = holdsProblem)]
pub fn holds_problem(inputs: Ts<Inputs>) -> Result<bool, Failure> {
    let inputs = inputs.to_rust()?;
    Ok(inputs.empty_builder()?.takes_for_problem(&Source::new("tour", inputs.tour.0)))
}

/// A file as text, in which the places of errors are counted.
#[wasm_bindgen]
pub fn decode(name: &str, file: Vec<u8>) -> Result<String, Failure> {
    let source = Source::new(name, file);
    if source.is_picture() {
        return Err(Failure::input(format!(
            "{name} is a picture, and numbers in a picture must be typed out; drop it on Explore for a board of its shape"
        )));
    }
    Ok(source.text()?.into())
}

#[derive(Serialize, Tsify)]
pub struct Reading {
    /// None if it is too large to show.
    problem: Option<Problem>,
    warnings: Vec<String>,
}

#[wasm_bindgen(js_name = readProblem)]
pub fn read_problem(inputs: Ts<Inputs>) -> Reply<Reading> {
    let mut builder = inputs.to_rust()?.builder()?;
    let problem = Problem::of(&builder.build()?).ok();
    Ok(Reading { problem, warnings: builder.warnings().into() }.into_ts()?)
}

/// From the text, so that a reason names its lines.
#[wasm_bindgen(js_name = solveText)]
pub fn solve_text(inputs: Ts<Inputs>) -> Reply<Answer> {
    let problem = inputs.to_rust()?.builder()?.build()?;
    if Problem::of(&problem).is_ok() {
        return Ok(answer(&problem, &options())?.into_ts()?);
    }
    let answer = match knighttour::solve_to_write(&problem, &options())? {
        Outcome::NoTour(reason) => {
            Answer::None { reason: Finding { message: reason.to_string(), marks: Marks::default() }.into() }
        }
        Outcome::Tour(_) => Answer::Tour { route: None },
    };
    Ok(answer.into_ts()?)
}

/// A graph, with its vertices where the picture of one of its tours has them.
#[wasm_bindgen(js_name = arrangedFor)]
pub fn arranged_for(problem: Ts<Problem>, route: Ts<Route>) -> Reply<Problem> {
    let (problem, route) = (problem.to_rust()?.build()?, route.to_rust()?);
    let tour = Tour::new(problem.rows(), problem.columns(), route.closed, Indexer(&problem).path(&route.squares.0))?;
    Ok(Problem::as_in(&problem, Picture::of_tour(&problem, &tour))?.into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Entry {
    line: Option<usize>,
    valid: bool,
}

/// What can be drawn of a verdict.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Drawing {
    problem: Problem,
    /// The number of the first row and column; none if squares are named as in chess.
    first_of_axes: Option<i32>,
    route: Option<Route>,
    /// Of something that is no tour: its moves, and each square with its number if it is a grid.
    steps: Numbers,
    stubs: Numbers,
    numbers: Numbers,
    marks: Marks,
}

/// Each is missing where it has no meaning.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    turns_and_crossings: Option<(u64, u64)>,
    /// Of the rows and of the columns.
    sums: Option<(Vec<u64>, Vec<u64>)>,
    is_semi_magic: bool,
    is_magic: bool,
}

impl Figures {
    fn of(problem: &knighttour::Problem, tour: &knighttour::Tour) -> Self {
        let sums = problem.has_sums().then(|| tour.sums());
        Self {
            turns_and_crossings: problem.is_flat().then(|| (tour.turns(), tour.crossings())),
            is_semi_magic: sums.as_ref().is_some_and(|sums| sums.is_semi_magic()),
            is_magic: sums.as_ref().is_some_and(|sums| sums.is_magic()),
            sums: sums.map(|sums| (sums.rows().into(), sums.columns().into())),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Report {
    /// The first tours of the text, and how many there are in all.
    entries: Vec<Entry>,
    total: usize,
    invalid: usize,
    warnings: Vec<String>,
    /// The rest is about this one of them.
    place: usize,
    valid: bool,
    verdict: String,
    figures: Option<Figures>,
    faults: Vec<Finding>,
    drawing: Option<Drawing>,
}

/// Judges every tour of the text. Without a `place`, it tells of the first that has a fault, or else the first.
#[wasm_bindgen]
pub fn verify(inputs: Ts<Inputs>, place: Option<usize>) -> Reply<Report> {
    let verdicts = inputs.to_rust()?.verdicts()?;
    let is_faulty = |verdict: &Verdict| verdict.tour().is_none();
    let place = place.or(verdicts.iter().position(is_faulty)).filter(|&place| place < verdicts.len()).unwrap_or(0);
    let (verdict, drawing) = (&verdicts[place], drawing(&verdicts[place]));
    let finding = |fault: &Fault| Finding {
        message: fault.to_string(),
        marks: drawing.as_ref().map_or_else(Marks::default, |_| marks(verdict, std::slice::from_ref(fault))),
    };
    let mut warnings = verdicts[0].warnings().to_vec();
    warnings.extend(verdict.warnings().iter().filter(|warning| !verdicts[0].warnings().contains(warning)).cloned());
    let entry = |verdict: &Verdict| Entry { line: verdict.line(), valid: !is_faulty(verdict) };
    let report = Report {
        entries: verdicts.iter().take(MOST_LISTED_TOURS).map(entry).collect(),
        total: verdicts.len(),
        invalid: verdicts.iter().filter(|verdict| is_faulty(verdict)).count(),
        warnings,
        place,
        valid: !is_faulty(verdict),
        verdict: verdict.to_string().lines().take(1).collect(),
        figures: verdict.tour().map(|tour| Figures::of(verdict.problem(), tour)),
        faults: verdict.faults().iter().map(finding).collect(),
        drawing,
    };
    Ok(report.into_ts()?)
}

fn marks(verdict: &Verdict, faults: &[Fault]) -> Marks {
    let moves: Vec<_> = faults.iter().flat_map(Fault::moves).copied().collect();
    Marks::of_fault(verdict.problem(), faults.iter().flat_map(Fault::squares).copied(), &moves)
}

fn drawing(verdict: &Verdict) -> Option<Drawing> {
    let (problem, board) =
        (Problem::as_in(verdict.problem(), Picture::of_verdict(verdict)).ok()?, Indexer(verdict.problem()));
    let (steps, numbers) = (verdict.moves(), verdict.numbers());
    let numbered = |&(number, square)| Some([board.index(square)?, i32::try_from(number).ok()?]);
    Some(Drawing {
        problem,
        first_of_axes: verdict.counts_from(),
        route: verdict.tour().map(|tour| Route::of_tour(verdict.problem(), tour)),
        steps: board.moves(steps),
        stubs: board.stubs(steps.iter().copied()),
        numbers: numbers.iter().filter_map(numbered).collect(),
        marks: marks(verdict, verdict.faults()),
    })
}
