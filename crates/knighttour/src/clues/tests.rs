//! The engines that only a long search reaches, each alone, against brute force.

use knighttour::brute;

use super::*;
use crate::model::Square;

/// Problems with some steps of one of their tours as clues, and all their tours in each direction that they may run.
fn cases() -> impl Iterator<Item = (Problem, Clued, Vec<Vec<Square>>)> {
    let strips = [
        "size(4,5). open.",
        "size(4,6). open.",
        "size(3,4). open.",
        "size(4,6). open. forbidden(1,1). forbidden(2,1).",
    ];
    let strips = strips.map(|text| Problem::parse(text).unwrap()).map(|problem| (brute::all_tours(&problem), problem));
    let strips = strips.into_iter().flat_map(|(tours, problem)| std::iter::repeat_n((problem, tours), 20));
    let mut random = Random::new(1);
    brute::cases(1, 1500).chain(strips).filter(|case| !case.1.is_empty()).filter_map(move |(problem, mut tours)| {
        let clues = tours[random.below(tours.len() as u32) as usize].iter().zip(1..).filter(|_| random.one_in(7));
        let clued =
            Problem { clues: clues.map(|(&square, step)| Clue::new(square, step)).collect(), ..problem.clone() };
        let reversed = tours.iter().map(|tour| tour.iter().rev().copied().collect::<Vec<_>>());
        tours.extend(reversed.filter(|tour| brute::is_tour(&problem, tour)).collect::<Vec<_>>());
        match prepare(&clued, &Control::default()).ok().filter(|_| !clued.clues.is_empty())? {
            Prepared::Steps(steps) => Some((clued, *steps, tours)),
            Prepared::Moves(_) => None,
            Prepared::Refuted(reason) => panic!("{reason}\n{clued}"),
        }
    })
}

#[test]
fn every_tour_that_fits_the_clues_keeps_to_the_blocks() {
    let mut with_blocks = 0;
    for (problem, Clued { blocks, .. }, tours) in cases() {
        for tour in tours.iter().filter(|tour| brute::is_tour(&problem, tour)) {
            let is_in_turn = |(&square, step)| blocks.range(problem.board.index(square) as u32).contains(&step);
            assert!(tour.iter().zip(0..).all(is_in_turn), "{problem}");
        }
        with_blocks += usize::from(!blocks.cuts.is_empty());
    }
    assert!(with_blocks > 30, "{with_blocks}");
}

#[test]
fn an_outline_meets_the_clues_in_order_and_fills_the_short_gaps() {
    let (control, mut outlines) = (Control::default(), 0);
    for ((problem, clued, _), longest) in cases().zip([0, 3, 100].into_iter().cycle()) {
        let Clued { relaxed, arcs, numbering, blocks, .. } = &clued;
        let outline = Outline::new(arcs, numbering, (&clued.steps(), blocks), longest);
        let Satisfiability::Possible(mut order) = outline.tour(u64::MAX, &mut Random::new(0), &control).unwrap() else {
            panic!("{problem}");
        };
        let places = |order: &[u32]| -> Vec<usize> {
            let place = |step: u32| order.iter().position(|&square| square == numbering.square_at[step as usize]);
            numbering.written().filter_map(place).collect()
        };
        let first = if arcs.closed { places(&order)[0] } else { 0 };
        order.rotate_left(first);
        let squares: Vec<Square> = clued.tour(order.clone()).squares().collect();
        assert!(
            brute::is_tour(&Problem { start: relaxed.start.filter(|_| relaxed.open), ..relaxed.clone() }, &squares),
            "{problem}"
        );
        for (places, steps) in places(&order).windows(2).zip(numbering.written().collect::<Vec<_>>().windows(2)) {
            let moves = steps[1] - steps[0];
            assert!(
                places[0] < places[1] && (moves > longest + 1 || places[1] - places[0] == moves as usize),
                "{problem}"
            );
        }
        outlines += 1;
    }
    assert!(outlines > 100, "{outlines}");
}
