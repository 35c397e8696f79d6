use std::collections::HashSet;

use knighttour::{CountOptions, ErrorKind, Options, Problem, Square, count, generate, list};

use crate::{brute, problem, squares};

pub fn counted(problem: &Problem, what: CountOptions) -> u128 {
    count(problem, &what, &Options::new()).unwrap().to_u128().unwrap()
}

/// The same for a tour and its reverse.
pub fn undirected(problem: &Problem, tour: &[Square]) -> Vec<Square> {
    let mut reversed = tour.to_vec();
    reversed[usize::from(!problem.is_open())..].reverse();
    reversed.min(tour.to_vec())
}

#[test]
fn count_list_and_brute_force_agree() {
    for (problem, tours) in brute::cases(50, 4000).chain(brute::symmetric_cases(50, 1500, true)) {
        let listed = |directed| {
            list(&problem, &Options::new())
                .unwrap()
                .directed(directed)
                .map(|tour| squares(&tour.unwrap()))
                .collect::<Vec<_>>()
        };
        let sorted = |mut tours: Vec<Vec<Square>>| {
            tours.sort();
            tours
        };
        assert_eq!(sorted(listed(true)), sorted(tours.clone()), "{problem}");
        let distinct: HashSet<_> = tours.iter().map(|tour| undirected(&problem, tour)).collect();
        assert_eq!(
            sorted(listed(false).iter().map(|tour| undirected(&problem, tour)).collect()),
            sorted(distinct.iter().cloned().collect()),
            "{problem}"
        );
        assert_eq!(counted(&problem, CountOptions::new()), distinct.len() as u128, "{problem}");
        assert_eq!(counted(&problem, CountOptions::new().directed(true)), tours.len() as u128, "{problem}");
        assert_eq!(counted(&problem, CountOptions::new().limit(2)), distinct.len().min(2) as u128, "{problem}");
    }
}

#[test]
fn the_sweep_and_the_search_agree_on_larger_problems() {
    for seed in 0..36 {
        let planted =
            generate(6, 7, 8.0 + seed as f64 / 2.0, (seed / 6 % 3 * 5) as f64, &Options::new().seed(seed)).unwrap();
        let extras = [
            "",
            "forbiddenmove(3,3,4,5).",
            "open. start(3,3).",
            "open. start(1,1). end(6,7).",
            "open.",
            "open. end(2,5).",
        ];
        let extra = extras[seed as usize % 6];
        let problem = problem(&format!("{planted}{extra}"));
        let directed = seed % 5 == 0;
        let swept = counted(&problem, CountOptions::new().directed(directed));
        let listed = list(&problem, &Options::new()).unwrap().directed(directed).take(30_000).count();
        assert_eq!(swept.min(30_000), listed as u128, "{problem}");
    }
}

/// OEIS A001230, A169764, A175855, A175881, A169696, A079137 and A083386.
#[test]
fn published_counts() {
    let cases = [
        ("size(3,4).", 0),
        ("size(3,4). open.", 8),
        ("size(3,10).", 16),
        ("size(3,10). open.", 3048),
        ("size(20,3).", 1_448_416),
        ("size(4,8).", 0),
        ("size(4,8). open.", 31_088),
        ("size(5).", 0),
        ("size(5). open.", 864),
        ("size(5,6).", 8),
        ("size(5,6). open.", 18_784),
        ("size(5,8).", 44_202),
        ("size(5,8). open.", 18_061_054),
        ("size(5,14).", 1_495_135_512_514),
        ("size(6).", 9862),
        ("size(6). open.", 3_318_960),
        ("size(6,7).", 1_067_638),
        ("size(6,8).", 55_488_142),
        ("size(5). open. start(1,1).", 304),
        ("size(5). open. start(3,3).", 64),
        ("size(6). open. start(1,1).", 524_486),
    ];
    for (text, expected) in cases {
        assert_eq!(counted(&problem(text), CountOptions::new()), expected, "{text}");
    }
    assert_eq!(
        list(&problem("size(6)."), &Options::new()).unwrap().map(Result::unwrap).collect::<HashSet<_>>().len(),
        9862
    );
}

#[test]
fn counts_never_wrap() {
    // The Hamiltonian cycles of a 3 x 2n grid number 2^(n-1).
    let tours = count(&problem("size(3,602). leaper(0,1)."), &CountOptions::new(), &Options::new()).unwrap();
    assert_eq!(tours.to_le_bytes(), [vec![0; 37], vec![1 << 4]].concat());
}

#[test]
fn wide_boards_are_counted_by_search_when_tight_or_limited() {
    let tight = generate(40, 40, 90.0, 0.0, &Options::new().seed(1)).unwrap();
    assert_eq!(counted(&tight, CountOptions::new()), list(&tight, &Options::new()).unwrap().count() as u128);
    assert_eq!(counted(&generate(40, 40, 100.0, 0.0, &Options::new()).unwrap(), CountOptions::new().limit(2)), 1);
    assert_eq!(counted(&generate(60, 60, 30.0, 20.0, &Options::new()).unwrap(), CountOptions::new().limit(2)), 2);
    assert_eq!(counted(&problem("size(100)."), CountOptions::new().limit(50)), 50);
    assert_eq!(counted(&problem("size(7,60)."), CountOptions::new().limit(5000)), 5000);
    assert_eq!(counted(&problem("size(5,14)."), CountOptions::new().limit(1 << 40)), 1 << 40);
    assert_eq!(counted(&problem("size(4,300)."), CountOptions::new().limit(2)), 0);
}

#[test]
fn a_count_gives_up_rather_than_pass_its_memory_or_time() {
    let failure = |text: &str, options: Options| {
        count(&problem(text), &CountOptions::new().memory(20 << 20), &options).unwrap_err().kind()
    };
    assert_eq!(failure("size(8).", Options::new()), ErrorKind::Memory);
    assert_eq!(failure("size(30).", Options::new()), ErrorKind::Memory);
    assert_eq!(failure("size(6).", Options::new().stop_when(|| true)), ErrorKind::Stopped);
}
