//! The engines one at a time, so that none hides another's mistake.

#[path = "../../tests/suite/brute.rs"]
mod brute;

use super::detour::{Aim, Detours, Scope};
use super::exchange::Exchange;
use super::network::Network;
use super::order::Order;
use super::sat::{SatSearch, Satisfiability};
use super::weights::Ascent;
use super::*;
use crate::options::Options;
use crate::verify::certify_weights;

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
        Satisfiability::Possible(cover) => {
            let mut tour = graph.tour(&cover.links, &control).unwrap();
            orient(problem, premises.directed, &mut tour);
            assert!(brute::is_tour(problem, &tour.squares().collect::<Vec<_>>()), "{problem}");
            true
        }
        Satisfiability::Impossible => false,
        Satisfiability::Undecided => panic!("the budget was unlimited"),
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
fn sat_alone_answers_the_near_misses_and_published_boards() {
    for (problem, has_tour) in brute::near_misses().chain(published()) {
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
        assert!(complete(graph, None, &control).unwrap().is_some(), "{problem}");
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

/// Which of a network's edges a tour uses.
fn edges_of(graph: &Graph, network: &Network, tour: &Tour) -> Vec<bool> {
    let links = graph.links(tour);
    let node = |vertex: u32| network.nodes[vertex as usize];
    network.edges.iter().map(|&[one, other]| links[node(one) as usize].contains(&node(other))).collect()
}

/// Problems that have a tour: planted ones, half of them open, and leapers with so little room that SAT
/// meets thousands of conflicts.
fn tight() -> impl Iterator<Item = (Problem, bool)> {
    let planted = (0..150).map(|seed| {
        let (given, holes) = ([0.0, 10.0, 30.0, 45.0, 55.0][seed as usize % 5], [0.0, 30.0, 45.0][seed as usize % 3]);
        Problem { open: seed % 2 == 1, ..generate(24, 22, given, holes, &Options::new().seed(seed)).unwrap() }
    });
    let leapers = ["size(25,26). leaper(1,12).", "size(26,34). leaper(1,10).", "size(23,30). leaper(4,11). open."];
    planted.chain(leapers.map(|text| Problem::parse(text).unwrap())).map(|problem| (problem, true))
}

#[test]
fn every_learnt_clause_is_reported_and_holds_for_a_tour() {
    let (control, mut checked) = (Control::default(), 0);
    for (problem, has_tour) in brute::near_misses().chain(published()).chain(tight()) {
        let Some(graph) = Premises::check(&problem).ok().and_then(|premises| graph_of(&premises)) else { continue };
        let network = Network::whole(&graph, &control).unwrap();
        let values = complete(graph.clone(), None, &control).unwrap().map(|tour| edges_of(&graph, &network, &tour));
        let mut learnt = Vec::new();
        let mut listener = |clause: &[sat::Literal]| learnt.push(clause.to_vec());
        sat_on(&graph, network).find_tour(20_000_000, &mut Random::new(1), &mut listener, &control).unwrap();
        assert_eq!([values.is_some(), learnt.last() != Some(&Vec::new())], [has_tour; 2], "{problem}");
        // The variables after the edges say where an open tour's ends lie.
        let holds =
            |literal: &sat::Literal| Some(*values.as_ref()?.get(literal.variable() as usize)? == literal.is_positive());
        for literals in learnt.iter().filter_map(|clause| clause.iter().map(holds).collect::<Option<Vec<bool>>>()) {
            assert!(literals.contains(&true) || !has_tour, "{problem}");
            checked += usize::from(has_tour);
        }
    }
    assert!(checked > 5000, "{checked}");
}

/// Boards whose answers are known, and take far more conflicts than the near misses.
fn published() -> impl Iterator<Item = (Problem, bool)> {
    let boards = [
        ("size(12). leaper(2,3).", false),
        ("size(5,18). leaper(2,3).", false),
        ("size(5,16). leaper(2,3).", true),
        ("size(9,10). leaper(1,4).", true),
        ("size(14). leaper(3,4).", true),
        ("size(10). leaper(2,3).", true),
        ("size(13,14). leaper(3,4).", false),
        ("size(4,30).", false),
        ("size(4,30). open.", true),
    ];
    boards.into_iter().map(|(text, has_tour)| (Problem::parse(text).unwrap(), has_tour))
}

fn weights_alone(problem: &Problem, steps: u64) -> Option<Reason> {
    let premises = Premises::check(problem).ok().filter(|premises| premises.lone_square().is_none())?;
    let (control, undirected) = (Control::default(), Graph::undirected(&premises).ok()?);
    let split = undirected.clone().into_split(&premises);
    // The checker needs a board in one piece with room for the ends, as all that the schedule weighs are.
    if split.dead_end().is_some() || find_cut(&split, &control).unwrap().is_some() {
        return None;
    }
    let mut graphs = std::iter::once(undirected).chain(premises.directed.then_some(split));
    let weights = graphs.find_map(|graph| Ascent::new(graph, &control).unwrap().run(steps, &control).unwrap())?;
    Some(certify_weights(problem, weights).unwrap_or_else(|| panic!("the checker refuses the weights of {problem}")))
}

#[test]
fn weights_alone_refute_only_what_has_no_tour() {
    let small = brute::cases(3, 1500).map(|(problem, tours)| (problem, !tours.is_empty()));
    let mut refuted = 0;
    for (problem, has_tour) in small.chain(brute::near_misses()) {
        if let Some(reason) = weights_alone(&problem, 120) {
            assert!(!has_tour, "{reason}\n{problem}");
            refuted += 1;
        }
    }
    assert!(refuted > 15, "{refuted}");
}

#[test]
fn the_checker_accepts_no_weights_where_there_is_a_tour() {
    let mut random = Random::new(4);
    let mut accepted = 0;
    for (problem, tours) in brute::cases(4, 1200) {
        let squares: Vec<_> = problem.board.squares().filter(|&square| problem.has_square(square)).collect();
        for round in 0..40 {
            let mut weigh = |square| {
                let leaving = u32::from(random.one_in(2 + round % 5));
                (square, [leaving, if round % 2 == 0 { leaving } else { random.below(2) }])
            };
            let is_accepted = certify_weights(&problem, squares.iter().copied().map(&mut weigh).collect()).is_some();
            assert!(!is_accepted || tours.is_empty(), "{problem}");
            accepted += u32::from(is_accepted);
        }
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn cuts_alone_refute_only_what_has_no_tour() {
    let mut kinds = std::collections::BTreeSet::new();
    for (problem, tours) in brute::cases(5, 3000) {
        let Some(premises) = Premises::check(&problem).ok().filter(|each| each.lone_square().is_none()) else {
            continue;
        };
        for graph in Graph::undirected(&premises).into_iter().chain(graph_of(&premises)) {
            if let Some(reason) = find_cut(&graph, &Control::default()).unwrap() {
                assert!(tours.is_empty(), "{reason}\n{problem}");
                kinds.insert(reason.kind());
            }
        }
    }
    assert_eq!(Vec::from_iter(kinds), ["bottleneck", "disconnected", "pockets", "separator"]);
}
