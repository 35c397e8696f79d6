use knighttour::{Format, Options, Outcome, Problem, Square, Symmetry, construct, construct_symmetric};

use crate::existence::{has_closed_tour, has_open_tour};
use crate::{brute, problem};

fn plain(rows: u32, columns: u32, open: bool) -> Problem {
    problem(&format!("size({rows},{columns}). {}", if open { "open." } else { "" }))
}

#[test]
fn every_rectangle_to_60_and_some_larger() {
    let small = (1..=60).flat_map(|rows| (1..=60).map(move |columns| (rows, columns)));
    for (rows, columns) in small.chain([(3, 5001), (5002, 3), (4, 3333), (5, 2000), (1999, 5), (301, 302), (255, 257)])
    {
        for (open, expected) in [(false, has_closed_tour(rows, columns)), (true, has_open_tour(rows, columns))] {
            let problem = plain(rows, columns, open);
            let tour = construct(&problem).unwrap().tour();
            assert_eq!(tour.is_some(), expected, "{problem}");
            let Some(tour) = tour else { continue };
            let squares: Vec<Square> = tour.to_tour().unwrap().squares().collect();
            assert!(brute::is_tour(&problem, &squares), "{problem}");
            assert!(
                squares
                    .iter()
                    .zip(1..)
                    .all(|(&square, step)| tour.step(square) == Some(step) && tour.square(step) == Some(square)),
                "{problem}"
            );
        }
    }
}

#[test]
fn steps_and_squares_are_inverses_on_the_largest_boards() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..2000 {
        let huge = |rng: &mut fastrand::Rng| 1_000_000_000 - rng.u32(..24);
        let mut sides = [huge(&mut rng), if rng.bool() { huge(&mut rng) } else { rng.u32(3..14) }];
        rng.shuffle(&mut sides);
        let [rows, columns] = sides;
        let tour = construct(&plain(rows, columns, !has_closed_tour(rows, columns))).unwrap().tour().unwrap();
        let last = tour.step_count();
        // Squares near the edges are where the pieces of the tour meet.
        let mut line = |side: u32| {
            [rng.u32(..14) % side + 1, side - rng.u32(..14) % side, rng.u32(1..=side)][rng.usize(..3)] as i32
        };
        let square = Square::new(line(rows), line(columns));
        let step = tour.step(square).unwrap();
        let mut walk: Vec<Square> = tour.squares(step..=step + 40).collect();
        assert_eq!(walk[0], square);
        assert!(
            walk.iter()
                .zip(step..)
                .all(|(&square, step)| tour.step(square) == Some(step) && tour.square(step) == Some(square))
        );
        walk.extend(if tour.is_closed() && step + 40 >= last { tour.square(1) } else { None });
        assert!(walk.windows(2).all(|pair| i64::from(pair[0].row() - pair[1].row()).abs()
            * i64::from(pair[0].column() - pair[1].column()).abs()
            == 2));
        assert_eq!(
            (tour.square(0), tour.square(last + 1), tour.square(u64::MAX), tour.step(Square::new(0, 1))),
            (None, None, None, None)
        );
    }
}

#[test]
fn a_stream_is_the_same_as_the_held_tour() {
    for text in ["size(13,20). start(5,7).", "size(21,4). open."] {
        let tour = construct(&problem(text)).unwrap().tour().unwrap();
        assert!(problem(text).start().is_none_or(|start| tour.square(1) == Some(start)));
        for format in [Format::Asp, Format::Grid, Format::Csv, Format::Algebraic, Format::Index, Format::Json] {
            let mut streamed = Vec::new();
            tour.write(format, &mut streamed).unwrap();
            assert_eq!(String::from_utf8(streamed).unwrap(), tour.to_tour().unwrap().format(format) + "\n");
        }
    }
}

#[test]
fn facts_hold_coordinates_of_every_length() {
    for side in (1..=9).flat_map(|power| [10u32.pow(power) - 2, 10u32.pow(power), 10u32.pow(power) / 81 * 10 + 6]) {
        let tour = construct(&problem(&format!("size({side}). start({side},{}).", side / 2))).unwrap().tour().unwrap();
        let mut beginning = [0; 100];
        assert!(tour.write(Format::Asp, &mut &mut beginning[..]).is_err());
        let [from, to] = [1, 2].map(|step| tour.square(step).unwrap());
        assert!(beginning.starts_with(
            format!("move({},{},{},{}). move(", from.row(), from.column(), to.row(), to.column()).as_bytes()
        ));
    }
}

#[test]
fn symmetric_tours_exist_where_they_should() {
    for side in (1..=42).chain([100, 102]) {
        for (symmetry, expected) in
            [(Symmetry::Half, side % 2 == 0 && side >= 6), (Symmetry::Quarter, side % 4 == 2 && side >= 6)]
        {
            let problem = plain(side, side, false);
            match construct_symmetric(&problem, symmetry, &Options::new()).unwrap() {
                Outcome::Tour(tour) => {
                    let tour = tour.to_tour().unwrap();
                    let far = side as i32 + 1;
                    let turned = |square: Square| {
                        if symmetry == Symmetry::Half {
                            Square::new(far - square.row(), far - square.column())
                        } else {
                            Square::new(square.column(), far - square.row())
                        }
                    };
                    let lines: std::collections::HashSet<_> =
                        tour.moves().flat_map(|step| [(step.from(), step.to()), (step.to(), step.from())]).collect();
                    assert!(
                        expected && lines.iter().all(|&(from, to)| lines.contains(&(turned(from), turned(to)))),
                        "{side} {symmetry}"
                    );
                }
                other => assert!(!expected && matches!(other, Outcome::NoTour(_)), "{side} {symmetry}"),
            }
        }
    }
}
