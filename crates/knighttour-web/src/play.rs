//! Tours by hand, and puzzles.

use knighttour::{Advice, Hint, ProblemBuilder, PuzzleOptions, Source, Square};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::arrays::Numbers;
use crate::failure::{Failure, Reply, found};
use crate::marks::{Finding, Indexer, Marks, Route};
use crate::problem::{Problem, taken};
use crate::worker::{options, seeded};

#[wasm_bindgen]
pub fn puzzle(board: Ts<Problem>, grade: &str, seed: &str, has_walls: bool) -> Reply<Problem> {
    let what = PuzzleOptions::new().difficulty(grade.parse()?).walls(has_walls);
    let made = found(knighttour::puzzle(&taken(&board)?, &what, &seeded(Some(seed))?)?)?;
    Ok(Problem::of(made[0].problem())?.into_ts()?)
}

/// The grade and the score of anyone's puzzle, or what is wrong with it.
#[wasm_bindgen]
pub fn grade(puzzle: Ts<Problem>) -> Result<String, Failure> {
    Ok(knighttour::grade(&taken(&puzzle)?, &options())?.to_string())
}

/// Where the piece may go from a square.
#[wasm_bindgen]
pub fn targets(problem: Ts<Problem>, from: i32) -> Result<Vec<i32>, Failure> {
    let problem = taken(&problem)?;
    let board = Indexer(&problem);
    Ok(board.squares(problem.moves_from(board.square(from))).0)
}

/// Where it may have come from. That differs where a move is one-way.
#[wasm_bindgen]
pub fn sources(problem: Ts<Problem>, to: i32) -> Result<Vec<i32>, Failure> {
    let problem = taken(&problem)?;
    let (board, area) = (Indexer(&problem), (problem.rows() * problem.columns()) as i32);
    Ok((0..area).filter(|&from| problem.moves_from(board.square(from)).contains(&board.square(to))).collect())
}

#[derive(Serialize, Tsify)]
pub struct Position {
    route: Route,
    /// Each legal next square, and its number of ways on.
    choices: Numbers,
}

impl Position {
    pub fn new(
        problem: &knighttour::Problem,
        path: &[Square],
        rank: impl Fn(Square, usize) -> usize,
    ) -> Result<Self, Failure> {
        let choice = |(square, ways)| Some([Indexer(problem).index(square)?, rank(square, ways) as i32]);
        let choices = knighttour::next_squares(problem, path)?.into_iter().filter_map(choice).collect();
        Ok(Self { route: Route::of_path(problem, path), choices })
    }
}

/// It is an error if the piece cannot walk the path.
#[wasm_bindgen]
pub fn position(problem: Ts<Problem>, path: &[i32]) -> Reply<Position> {
    let problem = taken(&problem)?;
    let path = Indexer(&problem).path(path);

    Ok(Position::new(&problem, &path, |_, ways| ways)?.into_ts()?)
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Counsel {
    /// It can be finished, and this is a way on.
    Next {
        square: i32,
        step: u32,
        message: String,
    },
    /// It can be finished in several ways, which agree on no further number.
    Free {
        message: String,
    },
    Finished {
        route: Route,
    },
    /// In a tour by hand, `step` is the one that spoilt it.
    Spoilt {
        step: Option<u32>,
        finding: Box<Finding>,
    },
}

#[wasm_bindgen]
pub fn advise(problem: Ts<Problem>, path: &[i32]) -> Reply<Counsel> {
    let problem = taken(&problem)?;
    let (board, path) = (Indexer(&problem), Indexer(&problem).path(path));
    let advice = knighttour::advise(&problem, path.iter().copied(), &options())?;
    let message = advice.to_string();
    let counsel = match advice {
        Advice::Next(next) => next_at(board, next.square(), path.len() as u32 + 1, message),
        Advice::Spoilt(misstep) => {
            let marks = Marks::of_reason(&problem, misstep.reason());
            Counsel::Spoilt { step: Some(misstep.step()), finding: Finding { message, marks }.into() }
        }
        _ => {
            let tour = knighttour::Tour::new(problem.rows(), problem.columns(), !problem.is_open(), path)?;
            Counsel::Finished { route: Route::of_tour(&problem, &tour) }
        }
    };
    Ok(counsel.into_ts()?)
}

fn next_at(board: Indexer<'_>, square: Square, step: u32, message: String) -> Counsel {
    Counsel::Next { square: board.index(square).unwrap_or(-1), step, message }
}

/// `entries` has a square and a number for each that the player has written.
#[wasm_bindgen]
pub fn hint(puzzle: Ts<Problem>, entries: Vec<i32>) -> Reply<Counsel> {
    let puzzle = taken(&puzzle)?;
    // The numbers of the first input are trusted, so the puzzle is made one.
    let (board, mut builder) = (Indexer(&puzzle), ProblemBuilder::new());
    builder.read(&Source::new("the puzzle", puzzle.to_string()))?;
    for [square, step] in Numbers(entries).tuples() {
        builder.clue(board.square(square), step as u32);
    }
    let grid = builder.build()?.with_chess_names();
    let hint = knighttour::hint(&grid, &options())?;
    let counsel = match &hint {
        Hint::Next(next) => next_at(board, next.square(), next.step(), hint.to_string()),
        Hint::Solved => {
            Counsel::Finished { route: Route::of_tour(&grid, &found(knighttour::solve(&grid, &options())?)?) }
        }
        Hint::Wrong(mistake) => {
            let marks = Marks::of_fault(&grid, mistake.clues().iter().map(|clue| clue.0), &[]);
            Counsel::Spoilt { step: None, finding: Finding { message: mistake.to_string(), marks }.into() }
        }
        _ => Counsel::Free { message: hint.to_string() },
    };
    Ok(counsel.into_ts()?)
}
