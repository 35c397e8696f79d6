//! Tours as text. No reader drops what it does not understand and judges the rest.
//!
//! `lines` sets prose aside, and `blocks` cuts the other lines into blocks. Each notation offers its
//! readings of a block, and the verifier chooses: one valid reading wins, and two that differ are an
//! error. With none, `verdicts` reports the faults of the best, and names what that leaves out.

mod algebraic;
mod asp;
mod blocks;
mod cells;
mod facts;
mod format;
mod grid;
mod json;
mod layout;
mod lines;
mod linkern;
mod lists;
mod model;
mod numbers;
mod reading;
mod tsplib;
mod verdicts;
mod vertices;
mod write;

pub use format::Format;
pub(crate) use write::{write_outcome, write_walk};

use super::{ProblemBuilder, Source};
use crate::checks::Naming;
use crate::error::Error;
use crate::model::Route;
use crate::verify::Verdict;
use algebraic::Names;
use asp::Atoms;
use blocks::{Finding, Notation, Piece, SMALLEST_TOUR_AMONG_OTHERS};
use lines::{Role, Unclaimed, has_word};
use numbers::Numbers;
use reading::{Context, Reading};

/// Reads a tour in any notation, or in `from`, and checks it against a problem.
///
/// If `problem` has been given no size and no text, the board is the tour's bounding rectangle and
/// the tour may be open or closed. A text that is readable but no tour gives a [`Verdict`] with
/// faults; one that fits no notation, or fits two, is an error. Of several tours this gives the first
/// that has a fault, or else the first, with a warning; [`verify_each`] gives them all.
///
/// ```
/// use knighttour::{ProblemBuilder, Source, verify_text};
///
/// let grid = "1 4 7 10\n12 9 2 5\n3 6 11 8";
/// let verdict = verify_text(ProblemBuilder::new(), &Source::new("grid", grid), None)?;
/// assert_eq!(verdict.to_string(), "VALID: an open tour of 12 squares on 3x4");
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn verify_text(problem: ProblemBuilder, tour: &Source, from: Option<Format>) -> Result<Verdict, Error> {
    let mut verdicts = verify_each(problem, tour, from)?;
    let (count, place) = (verdicts.len(), verdicts.iter().position(|verdict| verdict.tour().is_none()).unwrap_or(0));
    let general = if place > 0 { std::mem::take(&mut verdicts[0].warnings) } else { Vec::new() };
    let mut verdict = verdicts.swap_remove(place);
    verdict.warnings.retain(|warning| !general.contains(warning));
    verdict.warnings.extend(general);
    if count > 1 {
        let line = verdict.line.unwrap_or(1);
        verdict.warnings.push(format!("{} holds {count} tours; this is the one on line {line}", tour.name));
    }
    Ok(verdict)
}

/// As [`verify_text`], with a verdict on each tour of the text, in order. There is at least one.
///
/// Of a solver's several answers, the last gets a verdict, and so does any other that is no tour.
/// Warnings about the whole text come with the first verdict.
///
/// ```
/// use knighttour::{ProblemBuilder, Source, verify_each};
///
/// let grids = "1 4 7\n6 # 2\n3 8 5\n\n1 4 7\n6 # 2\n3 5 8";
/// let verdicts = verify_each(ProblemBuilder::new(), &Source::new("grids", grids), None)?;
/// assert!(verdicts[0].tour().is_some() && verdicts[1].tour().is_none());
/// assert_eq!(verdicts[1].line(), Some(5));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn verify_each(problem: ProblemBuilder, tours: &Source, from: Option<Format>) -> Result<Vec<Verdict>, Error> {
    tours.check_is_text()?;
    let context = Context::new(problem, tours, from)?;
    if let Some(verdict) = model::verdict(&context)? {
        return Ok(vec![verdict]);
    }
    let by_name = vertices::verdicts(&context)?;
    let are_tours = |verdicts: &[Verdict]| !verdicts.is_empty() && verdicts.iter().all(|each| each.tour().is_some());
    if by_name.is_empty() {
        return by_place(&context);
    } else if are_tours(&by_name) || from == Some(Format::Vertices) {
        return Ok(by_name);
    }
    // Where vertex v is named v, the text may be a row of step numbers or a list of indices from 0.
    let counts_from_one = context.graph().is_some_and(|graph| graph.count_from_one());
    match (counts_from_one || from.is_some()).then(|| by_place(&context)) {
        Some(Ok(mut verdicts)) if are_tours(&verdicts) => {
            if from.is_none() && matches!(verdicts[0].naming, Naming::Grid { .. }) {
                let (name, choice) = (&tours.name, "read as the step at which each vertex is visited");
                verdicts[0].warnings.push(format!("{name} is no tour as a list of vertices, but is one when {choice}"));
            }
            Ok(verdicts)
        }
        _ => Ok(by_name),
    }
}

/// The verdicts in the notations that know a square by its place on the board.
fn by_place(context: &Context<'_>) -> Result<Vec<Verdict>, Error> {
    let (tours, from) = (context.source, context.from);
    // The tour of one square has no moves, so its facts are an empty line.
    if context.stated_squares() == Some(1) && context.wants(Format::Asp) && tours.text.trim().is_empty() {
        return Ok(vec![Reading::new(Format::Asp, Route::Moves(Vec::new().into()), Naming::Facts).verdict(context)?]);
    }
    let verdicts = read(context, false)?;
    if verdicts.is_empty() || verdicts.iter().any(|verdict| verdict.tour().is_none()) {
        // The fault may lie in how the text was copied, and not in the tour.
        tours.check_has_no_colour_codes()?;
        for line in tours.text.lines().filter(|line| !line.is_ascii() && !has_word(line)) {
            tours.check_is_legible(line)?;
        }
    }
    if verdicts.is_empty() { Err(no_notation(tours, from)) } else { Ok(verdicts) }
}

/// The notations claim their lines in turn, from the least ambiguous. Comments count only in a text that has nothing else.
fn read(context: &Context<'_>, with_comments: bool) -> Result<Vec<Verdict>, Error> {
    let source = context.source;
    let mut text = Unclaimed { source, claimed: Vec::new(), with_comments };
    let mut pieces = if context.wants(Format::Json) { json::pieces(context)? } else { Vec::new() };
    text.claim(pieces.iter().flat_map(|piece| piece.lines.clone()));
    let lacks_json = pieces.is_empty() && context.wants(Format::Json);
    let sections = if context.wants(Format::Tsplib) { tsplib::pieces(context, &mut text)? } else { Vec::new() };
    pieces.extend(sections);
    if context.wants(Format::Tsplib) {
        pieces.extend(linkern::piece(context, &mut text)?);
    }
    let atoms = if context.wants(Format::Asp) { Atoms::read(source)? } else { Atoms::default() };
    text.claim(atoms.lines().iter().map(|line| line.number));
    let mut answers: Vec<Piece<'_>> =
        atoms.answers().flat_map(|lines| blocks::pieces(context, &atoms, lines)).collect();
    let answer_count = answers.len();
    if atoms.is_from_solver && answer_count > 1 {
        // A solver's last answer is its best, so an earlier one is of interest only if it is wrong.
        let last = answers.pop();
        answers.retain(|answer| !matches!(answer.finding, Finding::Tour(..)));
        answers = answers.into_iter().chain(last).map(Piece::meant).collect();
    }
    let earlier_tours = answer_count - answers.len();
    pieces.extend(answers);
    let names = context.wants(Format::Algebraic).then(|| Names::new(context, &text));
    let lines_of_names = names.iter().flat_map(Notation::lines).filter(|line| line.role != Role::Prose);
    text.claim(lines_of_names.map(|line| line.number));
    let wants_numbers = [Format::Grid, Format::Index, Format::Json].into_iter().any(|format| context.wants(format));
    let numbers = wants_numbers.then(|| Numbers::new(context, &text));
    let mut prose = Vec::new();
    for notation in names.iter().map(|names| names as &dyn Notation).chain(numbers.iter().map(|numbers| numbers as _)) {
        pieces.extend(blocks::pieces(context, notation, notation.lines()));
        prose.extend(notation.lines().iter().filter(|line| line.role == Role::Prose).map(|line| line.number));
    }
    prose.sort_unstable();
    let has_tour = pieces.iter().any(Piece::is_tour);
    let is_empty = pieces.iter().all(|piece| piece.merit.size < SMALLEST_TOUR_AMONG_OTHERS);
    if !has_tour && is_empty && !with_comments && source.text.contains('%') {
        let size = |verdict: &Verdict| verdict.tour().map_or(verdict.trace.steps.len(), |tour| tour.squares().len());
        let commented = read(context, true).unwrap_or_default();
        if commented.iter().any(|verdict| size(verdict) >= SMALLEST_TOUR_AMONG_OTHERS) {
            return Ok(commented);
        }
    }
    let is_hopeless = !has_tour && pieces.iter().all(|piece| !piece.merit.is_mostly_legal());
    match &atoms.malformed {
        Some(error) if is_hopeless || answer_count > 0 => return Err(error.clone()),
        None if is_hopeless
            && lacks_json
            && let Some(error) = json::obstacle(source) =>
        {
            return Err(error);
        }
        _ => {}
    }
    let mut verdicts = verdicts::verdicts(context, pieces, &prose)?;
    if let Some(first) = verdicts.first_mut().filter(|_| earlier_tours > 0) {
        first.warnings.push(format!(
            "{} holds {answer_count} answers; each is checked, but the earlier ones that are tours are left out",
            source.name
        ));
    }
    Ok(verdicts)
}

fn no_notation(tour: &Source, from: Option<Format>) -> Error {
    let notation = from.map_or("any notation".into(), |format| format!("the {format} notation"));
    let start = tour.offset_of(tour.text.trim_start());
    tour.error(start, format!("found no tour in {notation}"))
        .help("the notations are asp, grid, csv, algebraic, index, json, tsplib and vertices")
}
