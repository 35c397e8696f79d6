//! Hexagonal cells. The random problems of the other tests have them too.

use std::collections::BTreeSet;

use knighttour::{CountOptions, Options, Picture, PictureFormat, Problem, Square, Style, count};

use crate::{brute, problem, solved};

fn counted(problem: &Problem, what: CountOptions) -> u128 {
    count(problem, &what, &Options::new()).unwrap().to_u128().unwrap()
}

/// The board whose rows have so many cells each, and are centred.
fn honeycomb(lengths: &[usize], facts: &str) -> Problem {
    let rows: Vec<String> = lengths.iter().map(|&length| ". ".repeat(length)).collect();
    let grid = problem(&format!("cells(hex).\n{}", rows.join("\n").trim_end().trim_end_matches('.').to_owned() + "1"));
    let holes: String = grid.holes().map(|hole| format!("forbidden{hole}.")).collect();
    problem(&format!("size({},{}). cells(hex). {holes} {facts}", grid.rows(), grid.columns()))
}

#[test]
fn triangles_have_the_published_numbers_of_cycles() {
    // OEIS A112676.
    for (side, cycles) in [(3, 1), (4, 3), (5, 26), (6, 474), (7, 17214), (8, 1_371_454)] {
        let triangle = honeycomb(&(1..=side).collect::<Vec<_>>(), "leaper(0,1).");
        assert_eq!(counted(&triangle, CountOptions::new()), cycles, "{side}");
    }
}

#[test]
fn each_leap_goes_where_the_centres_say() {
    for (leap, far_from_edges) in [("0,1", 6), ("1,1", 6), ("1,2", 12), ("0,3", 6), ("2,3", 12)] {
        let board = problem(&format!("size(12,13). cells(hex). leaper({leap})."));
        for from in brute::board(&board) {
            let due: BTreeSet<Square> =
                brute::board(&board).into_iter().filter(|&to| brute::is_leap(&board, from, to)).collect();
            assert_eq!(BTreeSet::from_iter(board.moves_from(from)), due, "{leap} from {from}");
        }
        assert_eq!(board.moves_from(Square::new(6, 6)).len(), far_from_edges);
    }
    for text in ["size(40,41). cells(hex).", "size(33). cells(hex). leaper(0,1). givenmove(2,2,3,3). forbidden(9,9)."] {
        assert!(solved(&problem(text)).is_ok(), "{text}");
    }
}

#[test]
fn classes_are_those_under_all_twelve_turns_and_reflections() {
    for (lengths, facts) in
        [(&[3, 4, 5, 4, 3][..], "leaper(0,1)."), (&[2, 3, 2], "leaper(0,1). open."), (&[1, 2, 3, 4, 5], "leaper(0,1).")]
    {
        let board = honeycomb(lengths, facts);
        let point = |cell: Square| {
            (f64::from(cell.column()) - f64::from(cell.row() % 2) / 2.0, f64::from(cell.row()) * 0.75f64.sqrt())
        };
        let (points, cells) = (brute::board(&board).into_iter().map(point), board.square_count() as f64);
        let centre = points.fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / cells, sum.1 + y / cells));
        let image = |cell: Square, motion: i32| {
            let (x, y) = ((point(cell).0 - centre.0) * f64::from(1 - motion % 2 * 2), point(cell).1 - centre.1);
            let (sine, cosine) = (f64::from(motion / 2) * 60.0).to_radians().sin_cos();
            [x * cosine - y * sine, x * sine + y * cosine].map(|length| (length * 100.0).round() as i32)
        };
        let class = |tour: &Vec<Square>| {
            let moves = || tour.iter().zip(tour.iter().cycle().skip(1)).take(tour.len() - usize::from(board.is_open()));
            let edges = |motion| {
                moves()
                    .map(|(&from, &to)| BTreeSet::from([image(from, motion), image(to, motion)]))
                    .collect::<BTreeSet<_>>()
            };
            (0..12).map(edges).min()
        };
        let classes: BTreeSet<_> = brute::all_tours(&board).iter().map(class).collect();
        assert_eq!(counted(&board, CountOptions::new().classes(true)), classes.len() as u128, "{board}");
    }
}

#[test]
fn what_hexagons_cannot_have_is_refused() {
    for (facts, words) in [
        ("size(4). cells(hex). surface(torus).", "joined edges"),
        ("size(2,3,4). cells(hex).", "layers"),
        ("size(4). cells(hex). symmetry(half).", "a symmetry"),
        ("size(4). cells(hex). semimagic.", "hexagonal 4x4"),
        ("size(4). cells(hex). uncrossed.", "hexagonal 4x4"),
        ("size(4). cells(hex). cells(square).", "two"),
        ("size(4). cells(octagon).", "square, hex"),
        ("edge(a,b). cells(hex).", "graph"),
    ] {
        let error = Problem::parse(facts).unwrap_err().to_string();
        assert!(error.contains(words), "{facts}: {error}");
    }
}

#[test]
fn every_other_row_is_drawn_half_a_cell_to_the_right() {
    let (board, mut text) = (problem("size(3,2). cells(hex)."), Vec::new());
    let style = Style::new().labels("indices").unwrap().layer("coordinates", false).unwrap();
    Picture::of_board(&board).write(&style, PictureFormat::Text, &mut text).unwrap();
    assert_eq!(String::from_utf8(text).unwrap(), "  0   1\n    2   3\n  4   5\n");
}
