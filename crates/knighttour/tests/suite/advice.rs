//! Advice on a path, against all the tours that brute force finds.

use fastrand::Rng;
use knighttour::{Advice, Move, Options, Problem, Square, advise};

use crate::brute::{board, cases, is_leap};
use crate::brute_clues::{clued_cases, numberings};
use crate::{problem, solved};

fn moves_on(problem: &Problem, path: &[Square]) -> Vec<Square> {
    let may_enter = |to: Square| match path.last() {
        Some(&from) => is_leap(problem, from, to) && problem.forbidden_moves().all(|step| step != Move::new(from, to)),
        None => problem.start().is_none_or(|start| start == to),
    };
    board(problem).into_iter().filter(|&to| !path.contains(&to) && may_enter(to)).collect()
}

/// Mostly along a tour, so that it goes wrong late or never.
fn walk(problem: &Problem, tours: &[Vec<Square>], rng: &mut Rng) -> Vec<Square> {
    let mut path = rng.choice(tours).map_or(Vec::new(), |tour| tour[..rng.usize(..=tour.len())].to_vec());
    for _ in 0..rng.u8(..4) {
        path.extend(rng.choice(moves_on(problem, &path)));
    }
    path
}

#[test]
fn advice_agrees_with_brute_force() {
    let bare = cases(41, 500).map(|(problem, tours)| (numberings(&problem, &tours), problem));
    let (mut rng, mut seen) = (Rng::with_seed(5), [0; 3]);
    for (tours, problem) in bare.chain(clued_cases(42, 300).map(|case| (case.solutions, case.problem))) {
        let leaves_a_tour = |path: &[Square]| tours.iter().any(|tour| tour.starts_with(path));
        for path in (0..4).map(|_| walk(&problem, &tours, &mut rng)) {
            let with = |square: Square| [&path[..], &[square]].concat();
            match advise(&problem, path.iter().copied(), &Options::new()).unwrap() {
                Advice::Finished => {
                    assert!(tours.contains(&path), "{problem}{path:?}");
                    seen[0] += 1;
                }
                Advice::Next(next) => {
                    let ways = |square: Square| moves_on(&problem, &with(square)).len();
                    let good = moves_on(&problem, &path).into_iter().filter(|&to| leaves_a_tour(&with(to)));
                    assert!(leaves_a_tour(&with(next.square())), "{problem}{path:?}");
                    assert!(path.is_empty() || good.map(ways).min() == Some(ways(next.square())), "{problem}{path:?}");
                    seen[1] += 1;
                }
                Advice::Spoilt(misstep) => {
                    let first = (0..=path.len()).find(|&steps| !leaves_a_tour(&path[..steps]));
                    assert_eq!(Some(misstep.step() as usize), first, "{problem}{path:?}");
                    assert!(solved(misstep.problem()).is_err(), "{problem}{path:?}");
                    seen[2] += usize::from(misstep.step() > 1);
                }
                other => panic!("{other}"),
            }
        }
    }
    assert!(seen.iter().all(|&times| times > 30), "{seen:?}");
}

#[test]
fn a_closed_tour_may_begin_anywhere_and_repeat_its_start() {
    let board = problem("size(6). start(1,1).");
    let tour: Vec<Square> = solved(&board).unwrap().squares().collect();
    let turned = tour.iter().copied().cycle().skip(5);
    for length in [36, 37] {
        assert_eq!(advise(&board, turned.clone().take(length), &Options::new()).unwrap(), Advice::Finished);
    }
}
