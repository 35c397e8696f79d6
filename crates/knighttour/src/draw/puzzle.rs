//! How a puzzle looks, and what is written beside it.

use std::collections::BTreeSet;

use super::style::{Backdrop, Labels, Layer, Style, Theme};
use super::{PictureFormat, colour, font};
use crate::error::Error;
use crate::model::{Difficulty, Filling, Grid, Problem, Puzzle, PuzzleKind, Surface, Words};

/// A style with the defaults of a puzzle filled in. It is an error if the format cannot show the puzzle's text.
pub(super) fn style(puzzle: &Puzzle, is_solved: bool, chosen: &Style, format: PictureFormat) -> Result<Style, Error> {
    let (problem, mut style) = (&puzzle.problem, chosen.clone());
    let (is_text, is_graph) = (puzzle.is_text(), problem.is_graph());
    check_letters(puzzle, chosen, format)?;
    // The axes name squares as hints do. The kinds that newspapers print have none.
    let has_axes = !is_text && problem.kind.is_none();
    let has_own_axes = chosen.axes_from.is_some() || chosen.layers[Layer::Coordinates as usize].is_some();
    let defaults = [
        (Layer::Coordinates, has_axes || chosen.axes_from.is_some()),
        (Layer::Algebraic, has_axes && problem.spelling.is_algebraic() && !has_own_axes),
        (Layer::Graph, has_special_moves(puzzle) || style.theme == Theme::Classic),
        (Layer::Path, is_solved && (is_text || problem.is_zip())),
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
    match puzzle.filling {
        Filling::Text(_) => "Cryptotour",
        _ if let Some(kind) = puzzle.problem.kind => kind.title(),
        _ if !has_special_moves(puzzle) && puzzle.problem.grid().is_some_and(|grid| grid.piece() == "knight") => {
            PuzzleKind::Knight.title()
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
    puzzle.problem.forbidden.len() > 2 * puzzle.problem.walls().len() || !puzzle.problem.extra.is_empty()
}

/// The editor's own, or else those of its kind.
pub(super) fn instructions(puzzle: &Puzzle, style: &Style) -> String {
    if let Some(own) = &style.rules {
        return own.clone();
    }
    let (problem, last) = (&puzzle.problem, puzzle.problem.square_count());
    let step = problem.grid().filter(|_| !has_special_moves(puzzle)).map_or("a grey line".into(), Grid::step);
    let Words { cell, cells, .. } =
        if problem.is_graph() { Words::of(&Problem::plain(problem.board)) } else { Words::of(problem) };
    let (beside, directions) = match problem.kind.filter(|_| !has_special_moves(puzzle)) {
        None => (format!("{step} from"), ""),
        Some(_) if problem.is_hexagonal() => ("next to".into(), ""),
        Some(PuzzleKind::Hidato) => ("next to".into(), " Steps go across, up and down, or diagonally."),
        Some(_) => ("next to".into(), " Steps go across or up and down, and never diagonally."),
    };
    let mut words = match &puzzle.filling {
        Filling::Text(_) => format!(
            "Begin on the framed {cell}, and go by {step} each time, to every {cell} once, so that you read a text."
        ),
        _ if problem.is_zip() => format!(
            "Draw one path from 1 to the highest number. It goes through every cell once, and meets the numbers in their order.{directions}"
        ),
        _ => {
            let closing = if problem.open { String::new() } else { format!(", and 1 is {beside} {last}") };
            format!(
                "Number the {cells} from 1 to {last}, so that each is {beside} the one before{closing}.{directions}"
            )
        }
    };
    words.push_str(if problem.walls().is_empty() { "" } else { " No step may cross a thick line." });
    words.push_str(if problem.kind.is_some() && has_special_moves(puzzle) {
        " Steps follow the grey lines."
    } else {
        ""
    });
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

fn check_letters(puzzle: &Puzzle, style: &Style, format: PictureFormat) -> Result<(), Error> {
    let parts = if let Filling::Text(parts) = &puzzle.filling { &parts[..] } else { &[] };
    parts.iter().try_for_each(|part| font::check("the text", part, format))?;
    style.rules.iter().try_for_each(|rules| font::check("the text of the rules", rules, format))?;
    let letters = parts.iter().chain(&style.title).chain(&style.rules).flat_map(|text| text.chars());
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
    let problem = problem.with_ends_as_clues();
    let (puzzle, mut squares) =
        (Puzzle { problem, solution, filling: Filling::Clues(grade), score: None }, BTreeSet::new());
    let fits = puzzle.numbers().iter().all(|&(square, _)| puzzle.problem.has_square(square) && squares.insert(square));
    fits.then_some(puzzle)
}
