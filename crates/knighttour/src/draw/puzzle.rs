//! How a puzzle looks, and what is written beside it.

use std::collections::BTreeSet;

use super::style::{Backdrop, Labels, Layer, Style, Theme};
use super::{PictureFormat, colour, font};
use crate::error::Error;
use crate::model::{Difficulty, Grid, Problem, Puzzle, PuzzleKind, Surface};

/// A style with the defaults of a puzzle filled in. It is an error if the format cannot show the puzzle's text.
pub(super) fn style(puzzle: &Puzzle, is_solved: bool, chosen: &Style, format: PictureFormat) -> Result<Style, Error> {
    let (problem, mut style) = (&puzzle.problem, chosen.clone());
    let (is_text, is_graph) = (puzzle.is_text(), problem.is_graph());
    if let PuzzleKind::Text(parts) = &puzzle.kind {
        check_letters(parts, chosen, format)?;
    }
    // A hint names squares as in chess where it can.
    let has_own_axes = chosen.axes_from.is_some() || chosen.layers[Layer::Coordinates as usize].is_some();
    let defaults = [
        (Layer::Coordinates, !is_text),
        (Layer::Algebraic, !is_text && problem.has_lettered_files() && !has_own_axes),
        (Layer::Graph, has_special_moves(puzzle) || style.theme == Theme::Classic),
        (Layer::Path, is_solved && is_text),
        (Layer::Ends, is_text && format.is_text()),
        (Layer::Dots, false),
    ];
    for (layer, shown) in defaults {
        style.layers[layer as usize].get_or_insert(shown);
    }
    style.backdrop = style.backdrop.or((!is_graph && !format.is_text()).then_some(Backdrop::Grid));
    style.labels = style.labels.or(Some(Labels::None));
    style.colour = style.colour.or(Some(Some(colour::NEIGHBOUR_SQUARE)));
    Ok(style)
}

pub(super) fn titled(puzzle: &Puzzle, is_solved: bool, style: Style) -> Style {
    let title = style.title.clone().unwrap_or_else(|| name(puzzle).into());
    Style { title: Some(if is_solved && style.title.is_none() { title + ": the solution" } else { title }), ..style }
}

pub(super) fn name(puzzle: &Puzzle) -> &'static str {
    match puzzle.kind {
        PuzzleKind::Text(_) => "Cryptotour",
        _ if !has_special_moves(puzzle) && puzzle.problem.grid().is_some_and(|grid| grid.piece() == "knight") => {
            "Knight's tour puzzle"
        }
        _ => "Tour puzzle",
    }
}

/// "Medium".
pub(super) fn grade(puzzle: &Puzzle) -> Option<String> {
    let name = puzzle.difficulty()?.to_string();
    Some(name[..1].to_uppercase() + &name[1..])
}

fn has_special_moves(puzzle: &Puzzle) -> bool {
    !puzzle.problem.forbidden.is_empty() || !puzzle.problem.extra.is_empty()
}

pub(super) fn instructions(puzzle: &Puzzle) -> String {
    let (problem, last) = (&puzzle.problem, puzzle.problem.square_count());
    let step = problem.grid().filter(|_| !has_special_moves(puzzle)).map_or("a grey line".into(), Grid::step);
    let mut words = match (&puzzle.kind, problem.open) {
        (PuzzleKind::Text(_), _) => format!(
            "Begin on the framed square, and go by {step} each time, to every square once, so that you read a text."
        ),
        (_, true) => format!("Number the squares from 1 to {last}, so that each is {step} from the one before."),
        (_, false) => format!(
            "Number the squares from 1 to {last}, so that each is {step} from the one before, and 1 is {step} from {last}."
        ),
    };
    words.push_str(match problem.surface() {
        _ if problem.layers() > 1 => " The boards lie on one another, and a move may go from one to another.",
        Surface::Plane => "",
        Surface::Cylinder => " The left and right edges are joined.",
        Surface::Torus => " The left and right edges are joined, and so are the top and bottom.",
        Surface::Moebius => " The left and right edges are joined, upside down.",
        Surface::Klein => " The left and right edges are joined upside down, and the top and bottom straight.",
    });
    words.extend(problem.symmetry.map(|symmetry| format!(" The tour looks the same after {}.", symmetry.noun())));
    words.push_str(if problem.given.is_empty() { "" } else { " Each arrow is one of the moves." });
    words + if problem.has_one_way_move() { " Some lines may be used in one direction only." } else { "" }
}

fn check_letters(parts: &[String], style: &Style, format: PictureFormat) -> Result<(), Error> {
    for part in parts {
        font::check("the text", part, format)?;
    }
    let letters = parts.iter().chain(&style.title).flat_map(|text| text.chars());
    let others: BTreeSet<char> = letters.filter(|letter| !letter.is_ascii()).collect();
    let embeds_font = matches!(format, PictureFormat::Pdf | PictureFormat::Ps | PictureFormat::Eps);
    if embeds_font && others.len() > font::MOST_OTHER_CHARACTERS {
        return Err(Error::input(format!(
            "the text has more than {} different letters beyond ASCII",
            font::MOST_OTHER_CHARACTERS
        ))
        .help("draw it as SVG or HTML, which can use your own fonts"));
    }
    Ok(())
}

/// Anyone's clues as a puzzle that is only to be drawn unsolved. Solving could take long, so its solution is empty. `None`
/// if the clues cannot be written on the board.
pub(super) fn unsolved(problem: &Problem, grade: Option<Difficulty>) -> Option<Puzzle> {
    let solution = problem.tour(Vec::new());
    // A puzzle shows its start and its end as numbers.
    let clues = problem.anchors();
    let mut squares = BTreeSet::new();
    let fits = clues.iter().all(|clue| problem.has_square(clue.square) && squares.insert(clue.square));
    let problem = Problem { clues, start: None, end: None, ..problem.clone() };
    fits.then_some(Puzzle { problem, solution, kind: PuzzleKind::Clues(grade) })
}
