use std::collections::{BTreeMap, BTreeSet};

use knighttour::{CountOptions, Move, Options, Picture, PictureFormat, Square, Style, count_moves};

use crate::brute_clues::with_some_clues;
use crate::count::undirected;
use crate::{brute, problem};

#[test]
fn each_move_is_in_as_many_tours_as_brute_force_says() {
    let clued = with_some_clues(41, brute::cases(41, 300)).map(|case| (case.problem, case.solutions));
    for ((problem, tours), directed) in brute::cases(40, 800).chain(clued).zip([false, true].into_iter().cycle()) {
        let counts = count_moves(&problem, &CountOptions::new().directed(directed), &Options::new()).unwrap();
        let directed = directed || problem.clues().len() > 0;
        let key =
            |from: Square, to: Square| if directed || from < to { Move::new(from, to) } else { Move::new(to, from) };
        let (board, mut expected) = (brute::board(&problem), BTreeMap::new());
        for step in board.iter().flat_map(|&from| board.iter().map(move |&to| Move::new(from, to))) {
            if step.from() != step.to()
                && brute::is_leap(&problem, step.from(), step.to())
                && problem.forbidden_moves().all(|barred| barred != step)
            {
                expected.insert(key(step.from(), step.to()), 0);
            }
        }
        let tours: BTreeSet<_> =
            tours.iter().map(|tour| if directed { tour.clone() } else { undirected(&problem, tour) }).collect();
        for tour in &tours {
            let following = tour.iter().skip(1).chain(tour.first().filter(|_| !problem.is_open()));
            for (&from, &to) in tour.iter().zip(following) {
                *expected.get_mut(&key(from, to)).unwrap() += 1;
            }
        }
        assert!(
            counts.moves().map(|(step, count)| (step, count.to_u128().unwrap())).eq(expected),
            "{directed} {problem}"
        );
        assert_eq!(counts.total().to_u128(), Some(tours.len() as u128), "{problem}");
    }
}

#[test]
fn the_moves_at_each_square_add_up_on_a_board_too_rich_to_list() {
    let counts = count_moves(&problem("size(5,14)."), &CountOptions::new(), &Options::new()).unwrap();
    let mut sums = BTreeMap::new();
    for (step, count) in counts.moves() {
        for end in [step.from(), step.to()] {
            *sums.entry(end).or_insert(0) += count.to_u128().unwrap();
        }
    }
    assert_eq!(sums.into_values().collect::<Vec<_>>(), [2 * 1_495_135_512_514; 70]);
}

#[test]
fn the_heat_map_has_a_line_for_each_move_that_is_made() {
    let counts = count_moves(&problem("size(5,6)."), &CountOptions::new(), &Options::new()).unwrap();
    let drawn = |format| {
        let mut file = Vec::new();
        Picture::of_move_counts(&counts)
            .write(&Style::named("plotter").unwrap(), format, &mut file)
            .map(|()| String::from_utf8(file).unwrap())
    };
    let (svg, made) =
        (drawn(PictureFormat::Svg).unwrap(), counts.moves().filter(|each| each.1.to_u128() > Some(0)).count());
    let strokes = svg.lines().filter(|line| line.contains("stroke-width"));
    assert_eq!(strokes.map(|line| line.matches('M').count()).sum::<usize>(), made, "{svg}");
    assert!(made < counts.moves().len() && svg.contains("Tours: 8."));
    assert!(drawn(PictureFormat::Text).unwrap_err().to_string().contains("svg"));
}
