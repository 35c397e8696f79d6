//! The engines one at a time, so that none hides another's mistake.

#[path = "../../tests/suite/brute.rs"]
mod brute;

use super::detour::{Aim, Detours, Scope};
use super::exchange::Exchange;
use super::network::Network;
use super::order::Order;
use super::sat::{SatSearch, Verdict};
use super::*;

fn graph_of(premises: &Premises<'_>) -> Option<Graph> {
    Graph::propagated(premises, &Control::default()).unwrap().ok()
}

/// Each node with no edge at all, so that SAT must find its own cover.
fn sat_on<'a>(graph: &'a Graph, network: Network) -> SatSearch<'a> {
    SatSearch::new(graph, network, &Cover::empty(graph), &Control::default()).unwrap()
}

/// SAT with cuts, after nothing but propagation.
fn sat_alone(problem: &Problem) -> bool {
    let control = Control::default();
    let Ok(premises) = Premises::check(problem) else { return false };
    if premises.lone_square().is_some() {
        return true;
    }
    let Some(graph) = graph_of(&premises) else { return false };
    let mut search = sat_on(&graph, Network::whole(&graph, &control).unwrap());
    match search.find_tour(u64::MAX, &mut Random::new(0), &mut |_| (), &control).unwrap() {
        Verdict::Possible(cover) => {
            let mut tour = graph.tour(&cover.links, &control).unwrap();
            orient(problem, premises.directed, &mut tour);
            assert!(brute::is_tour(problem, &tour.squares().collect::<Vec<_>>()), "{problem}");
            true
        }
        Verdict::Impossible => false,
        Verdict::Undecided => panic!("the budget was unlimited"),
    }
}

fn region_is_refuted(graph: &Graph, centre: Node, size: usize) -> bool {
    let control = Control::default();
    sat_on(graph, Network::around(graph, centre, size, &control).unwrap()).refute(100_000, &control).unwrap().is_some()
}

#[test]
fn sat_alone_agrees_with_brute_force() {
    for (problem, tours) in brute::cases(1, 1500) {
        assert_eq!(sat_alone(&problem), !tours.is_empty(), "{problem}");
    }
}

#[test]
fn sat_alone_answers_the_near_misses() {
    for (problem, has_tour) in brute::near_misses() {
        assert_eq!(sat_alone(&problem), has_tour, "{problem}");
    }
}

/// These run only after the shake has stalled, so the other tests seldom try them on a problem with a tour.
#[test]
fn late_refutations_never_lose_a_tour() {
    let control = Control::default();
    let with_tours = brute::cases(2, 1500).filter(|case| !case.1.is_empty()).map(|case| case.0);
    for problem in with_tours.chain(brute::near_misses().filter(|case| case.1).map(|case| case.0)) {
        let premises = Premises::check(&problem).unwrap();
        if premises.lone_square().is_some() {
            continue;
        }
        let Ok((graph, _)) = tighten(graph_of(&premises).unwrap(), None, &mut Random::new(0), &control) else {
            panic!("{problem}")
        };
        for (centre, size) in graph.unfinished().step_by(17).zip([6, 15, 40]) {
            assert!(!region_is_refuted(&graph, centre, size), "{problem}");
        }
        assert!(complete(graph, &control).unwrap().is_some(), "{problem}");
    }
}

#[test]
fn regions_refute_what_propagation_misses() {
    let refuted_locally = |(problem, _): &(Problem, bool)| {
        let graph = Premises::check(problem).ok().and_then(|premises| graph_of(&premises));
        graph.is_some_and(|graph| graph.unfinished().any(|centre| region_is_refuted(&graph, centre, 40)))
    };
    assert!(brute::near_misses().filter(|case| !case.1).any(|case| refuted_locally(&case)));
}

#[test]
fn the_order_follows_the_cycles_through_random_exchanges() {
    let (control, mut random) = (Control::default(), Random::new(3));
    for text in ["size(16).", "size(14). givenmove(5,5,6,7). givenmove(9,9,8,7).", "size(13). open."] {
        let problem = Problem::parse(text).unwrap();
        let graph = graph_of(&Premises::check(&problem).unwrap()).unwrap();
        let mut cover = find_cover(&graph, None, &mut random, &control).unwrap().unwrap();
        let (mut order, mut detours, mut exchange) =
            (Order::new(&graph, &cover, &control).unwrap(), Detours::new(&graph), Exchange::default());
        let nodes: Vec<Node> = graph.unfinished().collect();
        let mut cycles = Labels::new(&graph, &cover, &control).unwrap().count as isize;
        for _ in 0..400 {
            let node = nodes[random.below(nodes.len() as u32) as usize];
            let scope = Scope { budget: 300, may_move_ends: true, scramble: random.bits() };
            let mut rings = Vec::new();
            detours.search(&graph, &cover, Aim::Drop([node, cover.links[node as usize][0]]), scope, |ring| {
                rings.push(ring.to_vec());
                std::ops::ControlFlow::Continue(())
            });
            random.shuffle(&mut rings);
            let Some(ring) = rings.pop() else { continue };
            exchange.weigh(&mut order, &ring);
            exchange.make(&mut order, &mut cover, &ring);
            cycles += exchange.gain();
            assert_eq!(cycles, Labels::new(&graph, &cover, &control).unwrap().count as isize);
            let places: Vec<_> = cover.cycle(node).map(|node| order.place(node)).collect();
            assert!(
                places.iter().all(|place| (place.cycle, place.cycle_length) == (places[0].cycle, places.len() as u32))
            );
            assert!(
                places
                    .windows(2)
                    .all(|pair| [1, places.len() as u32 - 1].contains(&pair[0].rank.abs_diff(pair[1].rank)))
            );
        }
    }
}
