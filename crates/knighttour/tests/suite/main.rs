//! The library through its public interface, against brute force, published values and laws.

mod advice;
mod best;
mod boards;
mod brute;
mod brute_clues;
mod clue_grids;
mod clues;
mod construct;
mod count;
mod deductions;
mod draw;
mod each;
mod estimates;
mod existence;
mod export;
mod facts;
mod folders;
mod generate;
mod given_edges;
mod goals;
mod grades;
mod graph_files;
mod graphs;
mod hexagons;
mod kinds;
mod lengths;
mod magic;
mod masks;
mod move_counts;
mod notations;
mod pasted;
mod pictures;
mod plot;
mod proofs;
mod puzzles;
mod reasons;
mod refute;
mod samples;
mod search;
mod seeds;
mod side_constraints;
mod solve;
mod stalls;
mod symmetry;
mod triangles;
mod verify;
mod vertices;
mod warnings;

use knighttour::{Format, Options, Outcome, Problem, ProblemBuilder, Reason, Source, Square, Tour, Verdict};

fn problem(text: &str) -> Problem {
    Problem::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

fn facts_only(text: &str) -> Result<Problem, knighttour::Error> {
    ProblemBuilder::new().facts_only().read(&Source::new("test", text))?.build()
}

/// Solves with a seed, so that the solver does the work, and checks any tour independently.
fn solved(problem: &Problem) -> Result<Tour, Reason> {
    match knighttour::solve(problem, &Options::new().seed(1)).unwrap() {
        Outcome::Tour(tour) => {
            assert!(brute::is_tour(problem, &squares(&tour)), "{problem}");
            Ok(tour)
        }
        Outcome::NoTour(reason) => Err(reason),
    }
}

/// An error's text, with the name of each setting that it suggests.
fn worded(error: &knighttour::Error) -> String {
    error.worded(|setting| Some(format!("{setting:?}")))
}

fn has_tour(text: &str) -> bool {
    solved(&problem(text)).is_ok()
}

fn squares(tour: &Tour) -> Vec<Square> {
    tour.squares().collect()
}

/// An empty `problem_text` leaves the board to the tour.
fn judged(problem_text: &str, tour: impl Into<Vec<u8>>, from: Option<Format>) -> Result<Verdict, knighttour::Error> {
    let builder = if problem_text.is_empty() { ProblemBuilder::new() } else { problem(problem_text).into() };
    knighttour::verify_text(builder, &Source::new("tour", tour), from)
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect()
}
