//! Samples, by Pearson's test against the list of all tours.

use std::collections::{HashMap, HashSet};

use knighttour::{ErrorKind, Options, Problem, SampleOptions, Tour, list, sample};

use crate::brute_clues::with_some_clues;
use crate::count::undirected;
use crate::{brute, problem, squares};

fn drawn(problem: &Problem, what: SampleOptions, options: &Options) -> Vec<Tour> {
    sample(problem, &what, options).unwrap().tour().map_or(Vec::new(), |tours| tours.map(Result::unwrap).collect())
}

/// Chi-squared, in standard deviations from its mean, of so many draws for each tour.
fn deviation(text: &str, each: usize, directed: bool, approximate: bool) -> f64 {
    let problem = problem(text);
    let key = |tour: &Tour| if directed { squares(tour) } else { undirected(&problem, &squares(tour)) };
    let tours = list(&problem, &Options::new()).unwrap().directed(directed);
    let mut times: HashMap<_, _> = tours.map(|tour| (key(&tour.unwrap()), 0.0)).collect();
    let what = SampleOptions::new((each * times.len()) as u64).directed(directed).approximate(approximate);
    for tour in &drawn(&problem, what, &Options::new().seed(5)) {
        *times.get_mut(&key(tour)).unwrap() += 1.0;
    }
    let (each, freedom) = (each as f64, times.len() as f64 - 1.0);
    (times.values().map(|times: &f64| (times - each).powi(2) / each).sum::<f64>() - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn samples_pass_a_chi_squared_test() {
    let cases = [
        ("size(3,10).", 1000, false),
        ("size(6).", 10, false),
        ("size(6).", 5, true),
        ("size(6,7). givenmove(3,3,4,5). givenmove(2,6,4,7).", 5, false),
        ("size(5,8).", 3, false),
        ("size(3,16).", 5, false),
        ("size(5,6). clue(1,1,1). clue(3,3,9). open.", 20, true),
    ];
    for (text, each, directed) in cases {
        assert!(deviation(text, each, directed, false).abs() < 3.5, "{text}");
    }
}

#[test]
fn approximate_samples_of_a_small_board_pass_it_too() {
    assert!(deviation("size(3,12).", 30, false, true).abs() < 3.5);
    assert!(deviation("size(5,6).", 100, true, true).abs() < 3.5);
}

#[test]
fn every_kind_of_problem_gives_its_own_tours_or_its_reason() {
    let clued = with_some_clues(91, brute::cases(91, 300)).map(|case| (case.problem, case.solutions));
    for (place, (problem, tours)) in
        brute::cases(90, 600).chain(brute::symmetric_cases(90, 400, true)).chain(clued).enumerate()
    {
        let what = SampleOptions::new(4).directed(place % 3 == 0).approximate(place % 2 == 0);
        let samples = drawn(&problem, what, &Options::new().seed(place as u64));
        assert_eq!(samples.len(), if tours.is_empty() { 0 } else { 4 }, "{problem}");
        assert!(samples.iter().all(|tour| brute::is_tour(&problem, &squares(tour))), "{problem}");
    }
}

#[test]
fn the_seed_alone_decides_them() {
    let (problem, what) = (problem("size(6,7)."), SampleOptions::new(50));
    let tours = drawn(&problem, what, &Options::new().seed(1).threads(1));
    assert_eq!(tours, drawn(&problem, what, &Options::new().seed(1).threads(3)));
    assert_ne!(tours, drawn(&problem, what, &Options::new().seed(2)));
}

#[test]
fn a_long_board_is_sampled_exactly_and_a_wide_one_approximately() {
    assert_eq!(
        HashSet::<Tour>::from_iter(drawn(&problem("size(3,200)."), SampleOptions::new(20), &Options::new())).len(),
        20
    );
    let wide = problem("size(40). forbidden(9,9). forbidden(9,10). givenmove(5,5,7,6).");
    let error = sample(&wide, &SampleOptions::new(1), &Options::new()).unwrap_err();
    assert!(error.kind() == ErrorKind::Memory && crate::worded(&error).contains("(Approximate)"), "{error}");
    let tours = drawn(&wide, SampleOptions::new(2).approximate(true), &Options::new());
    let shared = tours[0].moves().collect::<HashSet<_>>().intersection(&tours[1].moves().collect()).count();
    assert!(shared < 500, "{shared}");
    let stopped = sample(&wide, &SampleOptions::new(1), &Options::new().stop_when(|| true));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
}
