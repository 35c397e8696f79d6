//! The engines one at a time, so that none hides another's mistake. Each must be right or give up.

use std::collections::BTreeSet;

use knighttour::brute;

use super::complete::sat;
use super::complete::sat::SatSearch;
use super::complete_graph;
use super::cover::cycle_cover::Cover;
use super::cover::push_relabel::find_cover;
use super::halt::Halt;
use super::join::alternating_cycles::{Aim, AlternatingCycles, Scope};
use super::join::k_opt::Exchange;
use super::join::splay_order::Order;
use super::join::two_opt::CycleLabels;
use super::network::Network;
use super::pipeline::tighten;
use super::portfolio::decomposers::Decomposers;
use super::portfolio::finders::{self, patience};
use super::refute::held_karp::SubgradientAscent;
use super::refute::toughness::find_cut;
use crate::algorithms::cdcl::{self, Satisfiability};
use crate::generate::generate;
use crate::graph::{Edges, Graph, Instance, Node, Strides, Table};
use crate::model::{Problem, Tour};
use crate::options::{Control, Options};
use crate::random::Random;
use crate::verify::certify_weights;

/// Whether there is a tour, or `None` if the engine gave up.
type Engine = fn(&Instance<'_>) -> Option<bool>;

/// Small problems of every kind, and the near misses. Propagation refutes most of those that have no tour, so
/// there are also graphs that it does not.
pub(crate) fn known(seed: u64) -> impl Iterator<Item = (Problem, bool)> {
    let survives =
        |problem: &Problem| instance_of(problem).is_some_and(|instance| graph_of::<Table>(&instance).is_some());
    let stubborn = brute::sparse_graphs(seed).filter(survives).filter(|problem| brute::all_tours(problem).is_empty());
    let small = brute::cases(seed, 1500).map(|(problem, tours)| (problem, !tours.is_empty()));
    small.chain(brute::near_misses()).chain(stubborn.take(100).map(|problem| (problem, false)))
}

/// Runs an engine on strides where it can, and on a table always. Returns how often it said no, and yes.
fn answers(cases: impl Iterator<Item = (Problem, bool)>, on_strides: Engine, on_table: Engine) -> [usize; 2] {
    let mut answers = [0; 2];
    for (problem, has_tour) in cases {
        let Some(mut instance) = instance_of(&problem) else { continue };
        let by_strides = if instance.table.is_none() { on_strides(&instance) } else { None };
        instance.table.get_or_insert_with(|| Table::bare(&problem, &Control::default()).unwrap());
        for answer in [by_strides, on_table(&instance)].into_iter().flatten() {
            assert_eq!(answer, has_tour, "{problem}");
            answers[usize::from(answer)] += 1;
        }
    }
    answers
}

/// `None` if no engine is needed.
pub(crate) fn instance_of(problem: &Problem) -> Option<Instance<'_>> {
    Instance::compile(problem, &Control::default()).unwrap().ok().filter(|instance| instance.lone_square().is_none())
}

pub(crate) fn graph_of<E: Edges>(instance: &Instance<'_>) -> Option<Graph<E>> {
    Graph::propagated(instance, &Control::default()).unwrap().ok()
}

fn undirected_of<E: Edges>(instance: &Instance<'_>) -> Option<Graph<E>> {
    Graph::undirected(instance).ok()?.settled(&Control::default()).unwrap().ok()
}

/// Says yes, once the brute force has accepted the tour.
fn accepted(instance: &Instance<'_>, mut tour: Tour) -> Option<bool> {
    instance.turn_to_fit(&mut tour);
    instance.direction.orient(instance.problem, &mut tour);
    assert!(brute::is_tour(instance.problem, &tour.squares().collect::<Vec<_>>()), "{}", instance.problem);
    Some(true)
}

/// Each node with no edge at all, so that SAT must find its own cover.
pub(crate) fn sat_on<E: Edges>(graph: &Graph<E>, network: Network) -> SatSearch<'_, E> {
    SatSearch::new(graph, network, &Cover::empty(graph), &Control::default()).unwrap()
}

#[test]
fn propagation_alone() {
    fn engine<E: Edges>(instance: &Instance<'_>) -> Option<bool> {
        let Some(graph) = graph_of::<E>(instance) else { return Some(false) };
        accepted(instance, graph.is_complete().then(|| graph.completed_tour(&Control::default()).unwrap())?)
    }
    assert!(answers(known(6), engine::<Strides>, engine::<Table>).iter().all(|&times| times > 100));
}

#[test]
fn sat_alone() {
    fn engine<E: Edges>(instance: &Instance<'_>) -> Option<bool> {
        let (control, graph) = (Control::default(), graph_of::<E>(instance)?);
        let mut search = sat_on(&graph, Network::whole(&graph, &control).unwrap());
        match search.find_tour(u64::MAX, &mut Random::new(0), &control).unwrap() {
            Satisfiability::Possible(cover) => accepted(instance, graph.tour(&cover.links, &control).unwrap()),
            Satisfiability::Impossible => Some(false),
            Satisfiability::Undecided => panic!("the budget was unlimited"),
        }
    }
    assert!(answers(known(1).chain(published()), engine::<Strides>, engine::<Table>).iter().all(|&times| times > 30));
}

#[test]
fn cycle_cover_and_patching_alone() {
    fn engine<E: Edges>(instance: &Instance<'_>) -> Option<bool> {
        let graph = if instance.direction.matters { graph_of::<E>(instance) } else { undirected_of(instance) }?;
        match finders::attempt(&graph, None, patience(&graph), &mut Random::new(2), &Control::default()) {
            Ok((tour, _)) => accepted(instance, tour?),
            Err(halt) => Some(!matches!(halt, Halt::Refuted(_))),
        }
    }
    let [no, yes] = answers(known(7), engine::<Strides>, engine::<Table>);
    assert!(no > 0 && yes > 500, "{no} {yes}");
}

/// Pruning runs only after cycle patching has stalled, so the other tests seldom try it on a problem with a tour.
#[test]
fn pruning_alone_never_loses_a_tour() {
    fn engine<E: Edges>(instance: &Instance<'_>) -> Option<bool> {
        let control = Control::default();
        let Ok((graph, _)) = tighten(graph_of::<E>(instance)?, None, &mut Random::new(0), &control) else {
            return Some(false);
        };
        complete_graph(graph, None, &[], &control).unwrap().map_or(Some(false), |tour| accepted(instance, tour))
    }
    assert!(answers(known(2), engine::<Strides>, engine::<Table>).iter().all(|&times| times > 30));
}

#[test]
fn regions_alone() {
    fn engine<E: Edges>(instance: &Instance<'_>) -> Option<bool> {
        let (control, graph) = (Control::default(), graph_of::<E>(instance)?);
        let is_refuted = |(centre, size): (Node, usize)| {
            let region = Network::around(&graph, &[centre], size, &control).unwrap();
            sat_on(&graph, region).refute(100_000, &control).unwrap().is_some()
        };
        graph.unfinished().step_by(5).zip([40, 6, 15].into_iter().cycle()).any(is_refuted).then_some(false)
    }
    let [small, near] = [known(8).take(1500).collect::<Vec<_>>(), brute::near_misses().collect()]
        .map(|cases| answers(cases.into_iter(), engine::<Strides>, engine::<Table>)[0]);
    assert!(small > 0 && near > 0, "{small} {near}");
}

#[test]
fn the_tables_alone_and_the_kernel_alone() {
    fn engine<E: Edges, const TABLES: bool>(instance: &Instance<'_>) -> Option<bool> {
        let (control, graph) = (&Control::default(), graph_of::<E>(instance).filter(|graph| !graph.is_complete())?);
        let mut engines = Decomposers::new(&graph, Some(instance), Random::new(0), control).ok()?;
        // Short turns, so that each is put down and taken up again.
        (4..18).find_map(|doublings| {
            let run = if TABLES { Decomposers::run_tables } else { Decomposers::run_reduced };
            match run(&mut engines, 1 << doublings, control).unwrap() {
                Satisfiability::Possible(tour) => accepted(instance, tour),
                Satisfiability::Impossible => Some(false),
                Satisfiability::Undecided => None,
            }
        })
    }
    let thin = ["size(4,12).", "size(3,8).", "size(4,8). surface(cylinder).", "size(3,6). open."];
    let cases = || known(9).chain(thin.map(|text| (Problem::parse(text).unwrap(), false)));
    let by_tables = answers(cases(), engine::<Strides, true>, engine::<Table, true>);
    for [no, yes] in [by_tables, answers(cases(), engine::<Strides, false>, engine::<Table, false>)] {
        assert!(no > 100 && yes > 200, "{no} {yes}");
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "chosen at both ends")]
fn a_damaged_cover_breaks_its_invariants() {
    let problem = Problem::new(8, 8).unwrap();
    let graph = graph_of::<Strides>(&instance_of(&problem).unwrap()).unwrap();
    let mut cover = find_cover(&graph, None, &mut Random::new(0), &Control::default()).unwrap().unwrap();
    cover.links[27][0] = graph.neighbours(27).find(|&other| !cover.joins(27, other)).unwrap();
    cover.check_invariants(&graph);
}

#[test]
fn the_order_follows_the_cycles_through_random_exchanges() {
    let (control, mut random) = (Control::default(), Random::new(3));
    for text in ["size(16).", "size(14). givenmove(5,5,6,7). givenmove(9,9,8,7).", "size(13). open."] {
        let problem = Problem::parse(text).unwrap();
        let graph = graph_of::<Strides>(&instance_of(&problem).unwrap()).unwrap();
        let mut cover = find_cover(&graph, None, &mut random, &control).unwrap().unwrap();
        let (mut order, mut alternating_cycles, mut exchange) =
            (Order::new(&graph, &cover, &control).unwrap(), AlternatingCycles::new(&graph), Exchange::default());
        let nodes: Vec<Node> = graph.unfinished().collect();
        let mut cycles = CycleLabels::new(&graph, &cover, &control).unwrap().count as isize;
        for _ in 0..400 {
            let node = nodes[random.below(nodes.len() as u32) as usize];
            let scope = Scope { budget: 300, may_move_ends: true, scramble: random.bits() };
            let mut rings = Vec::new();
            alternating_cycles.search(
                &graph,
                &cover,
                Aim::Drop([node, cover.links[node as usize][0]]),
                scope,
                |ring| {
                    rings.push(ring.to_vec());
                    std::ops::ControlFlow::Continue(())
                },
            );
            random.shuffle(&mut rings);
            let Some(ring) = rings.pop() else { continue };
            exchange.weigh(&mut order, &ring);
            exchange.make(&mut order, &mut cover, &ring);
            cover.check_invariants(&graph);
            alternating_cycles.check_invariants();
            cycles += exchange.gain();
            assert_eq!(cycles, CycleLabels::new(&graph, &cover, &control).unwrap().count as isize);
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
fn edges_of(graph: &Graph<Strides>, network: &Network, tour: &Tour) -> Vec<bool> {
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
        let Some(graph) = instance_of(&problem).and_then(|instance| graph_of::<Strides>(&instance)) else { continue };
        let network = Network::whole(&graph, &control).unwrap();
        let values =
            complete_graph(graph.clone(), None, &[], &control).unwrap().map(|tour| edges_of(&graph, &network, &tour));
        let mut search = sat_on(&graph, network);
        search.take_notes();
        let verdict = search.find_tour(20_000_000, &mut Random::new(1), &control).unwrap();
        assert_eq!([values.is_some(), !matches!(verdict, Satisfiability::Impossible)], [has_tour; 2], "{problem}");
        let learnt = search.take_notes().into_iter().filter_map(|note| match note {
            sat::Note::Clause { literals, conflict: 1.. } | sat::Note::Loop(literals) => Some(literals),
            _ => None,
        });
        // The variables after the edges say where an open tour's ends lie.
        let holds = |literal: &cdcl::Literal| {
            Some(*values.as_ref()?.get(literal.variable() as usize)? == literal.is_positive())
        };
        for literals in learnt.filter_map(|clause| clause.iter().map(holds).collect::<Option<Vec<bool>>>()) {
            assert!(literals.contains(&true) || !has_tour, "{problem}");
            checked += usize::from(has_tour);
        }
    }
    assert!(checked > 5000, "{checked}");
}

/// Boards whose answers are known, and take far more conflicts than the near misses.
pub(crate) fn published() -> impl Iterator<Item = (Problem, bool)> {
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

#[test]
fn weights_alone() {
    fn engine<E: Edges>(instance: &Instance<'_>) -> Option<bool> {
        let (control, undirected) = (Control::default(), Graph::<E>::undirected(instance).ok()?);
        let split = undirected.clone().into_split(instance);
        // The checker needs a board in one piece with room for the ends, as all that the schedule weighs are.
        if split.dead_end().is_some() || find_cut(&split, &control).unwrap().is_some() {
            return None;
        }
        let mut graphs = std::iter::once(undirected).chain(instance.direction.matters.then_some(split));
        let weights = graphs
            .find_map(|graph| SubgradientAscent::new(graph, instance, &control).unwrap().run(120, &control).unwrap())?;
        assert!(
            certify_weights(instance.problem, weights).is_some(),
            "the checker refuses the weights of {}",
            instance.problem
        );
        Some(false)
    }
    assert!(answers(known(3), engine::<Strides>, engine::<Table>)[0] > 30);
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
fn cuts_alone() {
    fn kinds<E: Edges>(instance: &Instance<'_>) -> Vec<&'static str> {
        let graphs = Graph::<E>::undirected(instance).into_iter().chain(graph_of(instance));
        graphs.filter_map(|graph| Some(find_cut(&graph, &Control::default()).unwrap()?.kind())).collect()
    }
    fn engine<E: Edges>(instance: &Instance<'_>) -> Option<bool> {
        kinds::<E>(instance).first().map(|_| false)
    }
    answers(known(5), engine::<Strides>, engine::<Table>);
    let mut found = [BTreeSet::new(), BTreeSet::new()];
    for (problem, _) in brute::cases(5, 6000) {
        match instance_of(&problem) {
            Some(instance) if instance.table.is_some() => found[0].extend(kinds::<Table>(&instance)),
            Some(instance) => found[1].extend(kinds::<Strides>(&instance)),
            None => {}
        }
    }
    assert_eq!(found.map(Vec::from_iter), [["bottleneck", "disconnected", "pockets", "separator"]; 2]);
}

#[test]
fn a_proof_that_fails_its_check_is_a_bug_and_no_stop() {
    use crate::engine::search_again;
    use crate::error::{Error, ErrorKind};

    use crate::solve::halt::Halt;

    let outcome = |halt: Halt| halt.into_reason();
    let failure = outcome(Halt::Failed(Error::internal("its weights are wrong"))).unwrap_err();
    assert!(failure.kind() == ErrorKind::Internal && failure.to_string().contains("a bug"));
    assert_eq!(outcome(Halt::Stopped).unwrap_err().kind(), ErrorKind::Stopped);
    let refuted = search_again(&Problem::new(4, 4).unwrap(), 0, &Control::default()).unwrap_err();
    assert_eq!(refuted.kind(), ErrorKind::Internal);
}
