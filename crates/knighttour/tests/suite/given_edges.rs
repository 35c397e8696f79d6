//! Moves that must be made in either direction, against brute force.

use knighttour::*;

use crate::brute;

/// Problems of every kind with a few given edges, which most often are those of one tour.
pub fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Problem, Vec<Vec<Square>>)> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let graphs = brute::sparse_graphs(seed).take(count / 10).map(|graph| (brute::all_tours(&graph), graph));
    let all = brute::cases(seed, count).chain(brute::symmetric_cases(seed, count / 4, true));
    all.chain(graphs.map(|(tours, graph)| (graph, tours))).map(move |(problem, tours)| {
        let (squares, planted) = (brute::board(&problem), rng.choice(tours).unwrap_or_default());
        let mut builder = ProblemBuilder::from(problem.clone());
        for _ in 0..rng.u8(1..5) {
            let from = rng.choice(&squares).copied().unwrap_or(Square::new(1, 1));
            let any = [from, rng.choice(problem.moves_from(from)).unwrap_or(Square::new(1, 2))];
            let of_tour = rng.choice(planted.windows(2)).filter(|_| rng.u8(..5) > 0);
            let [one, other] = of_tour.map_or(any, |pair| [pair[1], pair[0]]);
            builder.given_edge(one, other);
        }
        let problem = builder.build().unwrap();
        let tours = brute::all_tours(&problem);
        (problem, tours)
    })
}

#[test]
fn solving_listing_and_counting_agree_with_brute_force() {
    let (options, directed, mut with_tours) = (&Options::new(), &CountOptions::new().directed(true), 0);
    for (problem, tours) in cases(1, 2000) {
        let is_tour = |tour: &Tour| brute::is_tour(&problem, &tour.squares().collect::<Vec<_>>());
        let listed = list(&problem, options).unwrap().directed(true).collect::<Result<Vec<_>, _>>().unwrap();
        assert!(listed.len() == tours.len() && listed.iter().all(is_tour), "{problem}");
        // A small limit is reached by search, and otherwise most are swept.
        for (what, most) in [(*directed, usize::MAX), (directed.limit(1000), 1000)] {
            assert_eq!(
                count(&problem, &what, options).unwrap().to_u128(),
                Some(tours.len().min(most) as u128),
                "{problem}"
            );
        }
        let undirected = count(&problem, &CountOptions::new(), options).unwrap().to_u128();
        assert_eq!(undirected, Some(list(&problem, options).unwrap().count() as u128), "{problem}");
        match solve(&problem, options).unwrap() {
            Outcome::Tour(tour) => assert!(is_tour(&tour), "{problem}"),
            Outcome::NoTour(reason) => {
                assert!(tours.is_empty(), "{problem}");
                let told =
                    explain(&problem, &reason, options).unwrap_or_else(|error| panic!("{error}\n{problem}{reason}"));
                assert!(!told.reason().to_string().is_empty());
            }
        }
        with_tours += usize::from(!tours.is_empty());
    }
    assert!(with_tours > 500, "{with_tours}");
}

#[test]
fn many_edges_on_a_large_board_whose_direction_matters() {
    let options = Options::new().seed(1);
    let planted = solve(&Problem::new(40, 40).unwrap(), &options).unwrap().tour().unwrap();
    let mut builder = ProblemBuilder::from(Problem::new(40, 40).unwrap());
    for (place, step) in planted.moves().enumerate() {
        match place % 200 {
            0 => _ = builder.given_path([step.from(), step.to()]),
            each if each % 7 == 3 => _ = builder.given_edge(step.to(), step.from()),
            _ => {}
        }
    }
    let problem = builder.build().unwrap();
    assert!(solve(&problem, &Options::new().seed(2)).unwrap().tour().is_some());
}

#[test]
fn an_impossible_edge_is_named() {
    for (facts, words) in [
        ("size(6). givenedge(1,1,1,2).", "between (1,1) and (1,2) cannot be made"),
        ("edge(a,(b;c;d)). edge(b,c;c,d). givenedge(a,(b;c;d)).", "one too many at a"),
    ] {
        let reason = crate::solved(&crate::problem(facts)).unwrap_err().to_string();
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn a_forbidden_edge_is_two_forbidden_moves() {
    for (edge, moves) in [
        ("size(6). forbiddenedge(2,2,4,3).", "size(6). forbiddenmove(2,2,4,3). forbiddenmove(4,3,2,2)."),
        ("arc(a,b;b,c;c,a). forbiddenedge(b,a).", "arc(a,b;b,c;c,a). forbiddenmove(a,b)."),
    ] {
        let mut builder = ProblemBuilder::new();
        assert_eq!(builder.read(&Source::new("facts", edge)).unwrap().build().unwrap(), crate::problem(moves));
        assert!(builder.warnings().is_empty());
    }
}
