//! Files, in the command's notations and picture formats.

use knighttour::{Grading, Picture, PictureFormat, Puzzle, PuzzleOptions, Style, Tour};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::check::Inputs;
use crate::explore::refute;
use crate::failure::{Failure, found};
use crate::marks::{Indexer, Route};
use crate::problem::Problem;
use crate::worker::{options, seeded};

/// What a file holds. Each kind has the formats that the command has for it.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    /// `lp`, or a format of graphs.
    Problem(Problem),
    Tour {
        problem: Problem,
        route: Route,
    },
    /// The extension of one of its three files.
    Proof {
        problem: Problem,
        seed: Option<String>,
    },
    BoardPicture(Problem),
    TourPicture {
        problem: Problem,
        route: Route,
    },
    ReasonPicture {
        problem: Problem,
        seed: Option<String>,
    },
    VerdictPicture {
        inputs: Inputs,
        place: usize,
    },
    PuzzlePicture {
        problem: Problem,
        grade: Option<String>,
        solved: bool,
    },
    /// With its solution, grade and score.
    PuzzleData(Problem),
    /// A PDF; the format is its paper.
    Book {
        board: Problem,
        grade: String,
        seed: String,
        number: usize,
        walls: bool,
    },
    Cryptotour {
        board: Problem,
        text: String,
        seed: String,
        solved: bool,
    },
    /// A page of HTML; the format is the method.
    Search(Problem),
}

#[derive(Deserialize, Tsify)]
pub struct Look {
    style: String,
    title: String,
    /// As the page shows them: `chess`, or the number of the first row and column.
    #[tsify(optional)]
    axes: Option<String>,
}

impl Look {
    fn style(&self) -> Result<Style, Failure> {
        let style = Style::named(&self.style)?;
        if self.style == "plotter" {
            return Ok(style);
        }
        // Without a title of the user's, a puzzle has its own.
        let style = if self.title.trim().is_empty() { style } else { style.title(&self.title)? };
        Ok(match self.axes.as_deref() {
            Some("chess") => style.layer("algebraic", true)?,
            Some(first) => style.set("axes-from", first)?,
            None => style,
        })
    }
}

#[wasm_bindgen]
pub fn save(subject: Ts<Subject>, format: &str, look: Ts<Look>) -> Result<Vec<u8>, Failure> {
    let (style, mut file) = (look.to_rust()?.style()?, Vec::new());
    let mut draw =
        |picture: Picture<'_>| picture.write_with(&style, format.parse::<PictureFormat>()?, &options(), &mut file);
    match subject.to_rust()? {
        Subject::Problem(problem) if format == "lp" => file = problem.build()?.to_string().into(),
        Subject::Problem(problem) => problem.build()?.write_graph(format.parse()?, &mut file)?,
        Subject::Tour { problem, route } => verified(&problem.build()?, &route)?.write(format.parse()?, &mut file)?,
        Subject::Proof { problem, seed } => {
            let (problem, options) = (problem.build()?, seeded(seed.as_deref())?);
            let proof = knighttour::prove(&problem, &refute(&problem, &options)?, &options)?;
            file.extend(proof.files().iter().filter(|part| part.0 == format).flat_map(|part| part.1.bytes()));
        }
        Subject::BoardPicture(problem) => draw(Picture::of_board(&problem.build()?))?,
        Subject::TourPicture { problem, route } => {
            let problem = problem.build()?;
            draw(Picture::of_tour(&problem, &verified(&problem, &route)?))?;
        }
        Subject::ReasonPicture { problem, seed } => {
            knighttour::draw(&problem.build()?, &style, format.parse()?, &seeded(seed.as_deref())?, &mut file)?;
        }
        Subject::VerdictPicture { inputs, place } => {
            inputs.verdicts()?.get(place).map(Picture::of_verdict).map(draw).transpose()?;
        }
        Subject::PuzzlePicture { problem, grade, solved } => {
            let (problem, grade) = (problem.build()?, grade.as_deref().map(str::parse).transpose()?);
            if solved {
                let solution = found(knighttour::solve(&problem, &options())?)?;
                draw(Picture::of_solved_puzzle(&Puzzle::restore(problem, solution, grade, Vec::new())?))?;
            } else {
                draw(Picture::of_clues(&problem, grade))?;
            }
        }
        Subject::PuzzleData(problem) => match knighttour::grade(&problem.build()?, &options())? {
            Grading::Unique(puzzle) => puzzle.write(format.parse()?, &mut file)?,
            fault => return Err(Failure::input(fault.to_string())),
        },
        Subject::Book { board, grade, seed, number, walls } => {
            let puzzles = made(
                &board,
                &PuzzleOptions::new().difficulty(grade.parse()?).number(number).walls(walls).rising(true),
                &seed,
            )?;
            knighttour::draw_book(&puzzles, &style.paper(format)?, &options(), &mut file)?;
        }
        Subject::Cryptotour { board, text, seed, solved } => {
            let puzzle = &made(&board, &PuzzleOptions::new().text(text), &seed)?[0];
            draw(if solved { Picture::of_solved_puzzle(puzzle) } else { Picture::of_puzzle(puzzle) })?;
        }
        Subject::Search(problem) => {
            knighttour::search(&problem.build()?, format.parse()?, &options())?.animate(&style, &mut file)?;
        }
    }
    Ok(file)
}

fn made(board: &Problem, what: &PuzzleOptions, seed: &str) -> Result<Vec<Puzzle>, Failure> {
    found(knighttour::puzzle(&board.build()?, what, &seeded(Some(seed))?)?)
}

/// The route has been through the page's hands, so it is checked again.
fn verified(problem: &knighttour::Problem, route: &Route) -> Result<Tour, Failure> {
    let tour = Tour::new(problem.rows(), problem.columns(), route.closed, Indexer(problem).path(&route.squares.0))?;
    let verdict = knighttour::verify(problem, &tour)?;
    if verdict.tour().is_some() { Ok(problem.named(tour)) } else { Err(Failure::input(verdict.to_string())) }
}
