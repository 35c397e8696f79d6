//! Strokes for a plotter.

use std::collections::HashSet;

use knighttour::{Goal, Options, Plot, PlotFormat, Plotter, Problem, Setting, Square, Tour, best, plot};

use crate::problem;

/// Some rectangles on an empty board.
fn shape(random: &mut fastrand::Rng, piece: &str) -> Problem {
    let mut cells = [['#'; 40]; 24];
    for _ in 0..random.usize(1..7) {
        let (top, left, rows, columns) =
            (random.usize(..20), random.usize(..36), random.usize(3..12), random.usize(3..14));
        for row in cells.iter_mut().skip(top).take(rows) {
            row.iter_mut().skip(left).take(columns).for_each(|cell| *cell = '.');
        }
    }
    let mask: Vec<String> = cells.iter().map(String::from_iter).collect();
    problem(&format!("{}{piece}", problem(&mask.join("\n"))))
}

/// By flooding, and without the squares that have no move.
fn parts(board: &Problem) -> Vec<HashSet<Square>> {
    let mut parts: Vec<HashSet<Square>> = Vec::new();
    for square in crate::brute::board(board).into_iter().filter(|&square| !board.moves_from(square).is_empty()) {
        if parts.iter().all(|part| !part.contains(&square)) {
            let (mut part, mut due) = (HashSet::from([square]), vec![square]);
            while let Some(square) = due.pop() {
                due.extend(board.moves_from(square).into_iter().filter(|&next| part.insert(next)));
            }
            parts.push(part);
        }
    }
    parts
}

fn text(plot: &Plot, plotter: &Plotter, format: PlotFormat) -> String {
    let mut file = Vec::new();
    plot.write(plotter, format, &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

#[test]
fn strokes_are_legal_share_no_square_and_reach_every_part() {
    let mut random = fastrand::Rng::with_seed(1);
    for turn in 0..24 {
        let board = shape(&mut random, ["", "", "leaper(0,1).", "leaper(1,3). open."][turn % 4]);
        let (plotted, parts) = (plot(&board, &Options::new().seed(turn as u64)).unwrap(), parts(&board));
        let visited: Vec<Square> = plotted.strokes().iter().flat_map(Tour::squares).collect();
        assert!(
            plotted
                .strokes()
                .iter()
                .flat_map(Tour::moves)
                .all(|step| board.moves_from(step.from()).contains(&step.to()))
        );
        assert_eq!(visited.iter().collect::<HashSet<_>>().len() as u64, plotted.covered());
        assert_eq!((plotted.parts(), plotted.pen_lifts() + 1), (parts.len(), plotted.strokes().len()));
        assert!(parts.iter().all(|part| visited.iter().any(|square| part.contains(square))), "{board}");
        assert!(turn % 4 == 3 || plotted.coverage() >= 0.88, "{plotted}\n{board}");
        assert_eq!(plotted, plot(&board, &Options::new().seed(turn as u64).threads(1)).unwrap());
    }
}

#[test]
fn a_part_gets_a_cycle_if_it_has_a_good_one_and_else_a_path() {
    for (size, covered, is_closed) in [("8,8", 64, true), ("9,9", 80, true), ("3,4", 12, false), ("4,5", 20, false)] {
        let plotted = plot(&problem(&format!("size({size}).")), &Options::new()).unwrap();
        let [stroke] = plotted.strokes() else { panic!("{size}: {plotted}") };
        assert_eq!((plotted.covered(), stroke.is_closed()), (covered, is_closed), "{size}");
    }
    // Its moves make four paths.
    assert_eq!(plot(&problem("size(2,40)."), &Options::new()).unwrap().strokes().len(), 4);
}

#[test]
fn the_pen_goes_from_each_island_to_a_near_one() {
    let islands = problem(&(1..=6).fold("size(48).".to_owned(), |facts, gap| {
        format!("{facts} forbidden(1..48,{0}..{1};{0}..{1},1..48).", 8 * gap - 1, 8 * gap)
    }));
    let plotted = plot(&islands, &Options::new()).unwrap();
    // From centre to centre it would be 8.
    assert!(plotted.pen_lifts() == 35 && plotted.travel() < 35.0 * 7.0, "{}", plotted.travel());
}

#[test]
fn the_two_formats_have_the_same_moves_on_the_paper() {
    let plotted = plot(&problem("size(6,14). forbidden(1..6,7..8;5..6,9..14)."), &Options::new()).unwrap();
    let plotter = Plotter::new().set("paper", "A5 landscape").unwrap().set("pen-width", "1mm").unwrap();
    let (svg, gcode) = (text(&plotted, &plotter, PlotFormat::Svg), text(&plotted, &plotter, PlotFormat::Gcode));
    let numbers =
        |text: &str| text.split(['M', 'L', 'X', 'Y', ' ']).filter_map(|word| word.parse().ok()).collect::<Vec<f64>>();
    let drawn: Vec<f64> =
        svg.split(" d=\"").skip(1).flat_map(|path| numbers(path.split('"').next().unwrap())).collect();
    let moved: Vec<f64> = gcode.lines().filter(|line| line.contains('X')).flat_map(numbers).collect();
    assert!(
        svg.contains("width=\"210mm\" height=\"148mm\"") && svg.matches('<').count() == plotted.strokes().len() + 2
    );
    assert_eq!(gcode.matches("G1 ").count(), plotted.strokes().iter().flat_map(Tour::moves).count());
    assert_eq!((drawn.len() + 2, gcode.matches("G0 Z0").count()), (moved.len(), plotted.strokes().len()));
    let squares =
        plotted.strokes().iter().flat_map(|each| each.squares().chain(each.squares().take(each.is_closed().into())));
    for ((drawn, moved), square) in drawn.chunks(2).zip(moved.chunks(2)).zip(squares) {
        // 14 squares fill 210 mm, less the margins and the pen.
        let (x, y) = (10.5 + 13.5 * (f64::from(square.column()) - 0.5), 74.0 + 13.5 * (f64::from(square.row()) - 3.5));
        assert!(
            [drawn[0] - x, drawn[1] - y, moved[0] - x, 148.0 - moved[1] - y].iter().all(|error| error.abs() < 0.002)
        );
    }
}

#[test]
fn what_cannot_be_plotted_is_refused() {
    for (facts, cause) in [
        ("size(2,2).", "nothing to plot"),
        ("size(8). givenmove(1,1,2,3).", "given moves"),
        ("size(3000).", "too large"),
    ] {
        assert!(plot(&problem(facts), &Options::new()).unwrap_err().to_string().contains(cause), "{facts}");
    }
    for (option, value) in [
        ("paper", "a9"),
        ("paper", "5x5"),
        ("paper", "nanxinf"),
        ("pen-width", "0"),
        ("feed", "nan"),
        ("pen-up", "M5\nM3"),
    ] {
        assert!(Plotter::new().set(option, value).is_err(), "{option} {value}");
    }
    let fine = plot(&problem("size(60)."), &Options::new()).unwrap();
    let advice = |pen| fine.suggestions_for(&Plotter::new().set("pen-width", pen).unwrap()).len();
    assert_eq!([advice("1"), advice("2")], [0, 1]);
}

#[test]
fn the_longest_cycle_of_a_board_in_parts_points_to_a_plot() {
    let settings = |facts: &str| {
        let board = problem(facts);
        let longest = best(&board, Goal::MostSquares, &Options::new()).unwrap().tour().unwrap();
        longest.suggestions(&board).iter().map(|each| each.setting().cloned()).collect::<Vec<_>>()
    };
    assert_eq!(settings("size(6,14). forbidden(1..6,7..8)."), [Some(Setting::Plot)]);
    assert_eq!(settings("size(6,14). forbidden(1..6,7..8). givenmove(1,1,2,3)."), [None]);
    assert_eq!(settings("size(3)."), []);
}
