//! A proof from each engine alone, whichever would have been first. The referee and VeriPB judge them.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use super::history::History;
use super::writer::Writer;
use crate::graph::{Edges, with_edges};
use knighttour::brute;

use super::frontier::FrontierProof;
use super::*;
use crate::engine::search;
use crate::graph::{Graph, Instance};
use crate::model::{Clue, Square};
use crate::notation::ProblemBuilder;
use crate::random::Random;
use crate::solve::cover::push_relabel::find_cover;
use crate::solve::halt::Halt;
use crate::solve::network::Network;
use crate::solve::pipeline::tighten;
use crate::solve::refute::held_karp::SubgradientAscent;
use crate::solve::refute::toughness::find_cut;
use crate::solve::tests::{graph_of, instance_of, known, published, sat_on};
use crate::verify::certify_weights;

/// Prints what the referee says of each proof that it does not accept, and then how many it judged.
const JUDGE_ALL: &str = "
import contextlib, io, pathlib, runpy, sys
main, paths = runpy.run_path(sys.argv[1])['main'], sorted(pathlib.Path(sys.argv[2]).glob('*.lp'))
for path in paths:
    with contextlib.redirect_stdout(io.StringIO()) as said:
        code = main([str(path.with_suffix(''))])
    if code:
        print(said.getvalue(), path.read_text().split())
print(len(paths))
";

fn assert_accepted(proofs: impl IntoIterator<Item = Proof>) -> usize {
    let (folder, mut count) = (tempfile::tempdir().unwrap(), 0);
    for proof in proofs {
        proof.save(folder.path().join(count.to_string())).unwrap();
        count += 1;
    }
    let referee = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../python/knighttour/referee.py");
    let run = Command::new("python3").args(["-c", JUDGE_ALL]).arg(referee).arg(folder.path()).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&run.stdout).trim(),
        count.to_string(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );
    count
}

/// `PROOF_ROUNDS=20` makes a longer run, in which the referee sees every proof.
fn without_tours(seed: u64) -> impl Iterator<Item = Problem> {
    let rounds = std::env::var("PROOF_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let cases = (0..rounds).flat_map(move |round| known(seed + 100 * round)).chain(published());
    // Propagation completes the undirected cycle, so a dropped move's two squares are then joined both ways round.
    let closes = Problem::parse("size(3,2). leaper(0,1). givenmove(3,2,3,1). givenmove(1,1,2,1).").unwrap();
    cases.filter(|case| !case.1).map(|case| case.0).chain([closes])
}

fn proved(problem: &Problem, reason: &Reason) -> Proof {
    let proof = deduce(problem, reason, &Options::new()).and_then(|reason| prove(problem, &reason, &Options::new()));
    proof.unwrap_or_else(|error| panic!("{error}\n{reason}\n{problem}"))
}

/// What each engine but SAT says of each graph that it could be given.
fn quick_reasons<E: Edges>(instance: &Instance<'_>) -> Vec<Reason> {
    let (control, random) = (Control::default(), &mut Random::new(0));
    let Ok(bare) = Graph::<E>::undirected(instance) else { return Vec::new() };
    let (mut graphs, mut reasons) = (vec![bare.clone(), bare.into_split(instance)], Vec::new());
    if graphs[1].dead_end().is_none() && find_cut(&graphs[1], &control).unwrap().is_none() {
        for graph in &graphs[..=usize::from(instance.direction.matters)] {
            let weights =
                SubgradientAscent::new(graph.clone(), instance, &control).unwrap().run(120, &control).unwrap();
            reasons.extend(weights.map(|weights| certify_weights(instance.problem, weights).unwrap()));
        }
    }
    let mut unpruned: Vec<_> =
        Graph::deduced(instance, &control).unwrap().into_iter().chain(graph_of::<E>(instance)).collect();
    while let Some(graph) = unpruned.pop() {
        graphs.push(graph.clone());
        match graph.is_bipartite.then(|| tighten(graph, None, random, &control)) {
            Some(Err(Halt::Refuted(reason))) => reasons.push(reason),
            Some(Ok((graph, _))) if !graph.is_split() => {
                graphs.push(graph.clone());
                graph
                    .into_split(instance)
                    .settled(&control)
                    .unwrap()
                    .map_or_else(|reason| reasons.push(reason), |split| unpruned.push(split));
            }
            Some(Ok((graph, _))) => graphs.push(graph),
            _ => {}
        }
    }
    for graph in graphs {
        reasons.extend(graph.dead_end().into_iter().chain(find_cut(&graph, &control).unwrap()));
        reasons.extend(graph.is_bipartite.then(|| find_cover(&graph, None, random, &control).unwrap().err()).flatten());
    }
    reasons
}

/// SAT on everything, and on the first region that it can refute.
fn searches<E: Edges>(instance: &Instance<'_>) -> Vec<Reason> {
    let control = Control::default();
    let has_cover = |graph: &Graph<E>| find_cover(graph, None, &mut Random::new(0), &control).unwrap().is_ok();
    let Some(graph) = graph_of::<E>(instance).filter(has_cover) else { return Vec::new() };
    let region = graph.unfinished().step_by(5).zip([40, 6, 15].into_iter().cycle()).find_map(|(centre, size)| {
        let nodes = sat_on(&graph, Network::around(&graph, &[centre], size, &control).unwrap())
            .refute(100_000, &control)
            .unwrap()?;
        Some(graph.refutation(Cause::Region { squares: graph.squares_of(nodes.iter().copied()) }, &nodes))
    });
    region.into_iter().chain([graph.refutation(Cause::Exhausted, &[])]).collect()
}

/// Every reason for each problem, grouped by its kind, its stages, and whether the tour is open.
fn grouped(
    problems: impl Iterator<Item = Problem>,
    reasons: impl Fn(&Problem) -> Vec<Reason>,
) -> BTreeMap<(&'static str, String), Vec<Proof>> {
    let mut groups = BTreeMap::<_, Vec<Proof>>::new();
    for problem in problems {
        for reason in reasons(&problem) {
            let group = (
                reason.kind(),
                format!("{:?} {} {}", reason.provenance().stages, problem.open, problem.has_fixed_end()),
            );
            groups.entry(group).or_default().push(proved(&problem, &reason));
        }
    }
    groups
}

/// Making a proof checks its last sum, so all are made; the referee sees some of each group.
fn assert_kinds(groups: BTreeMap<(&'static str, String), Vec<Proof>>, most: usize, kinds: &str) {
    let mut found: Vec<&str> = groups.keys().map(|group| group.0).collect();
    found.dedup();
    let most = if std::env::var("PROOF_ROUNDS").is_ok() { usize::MAX } else { most };
    assert_accepted(groups.into_values().flat_map(|proofs| proofs.into_iter().rev().take(most)));
    assert_eq!(found.join(" "), kinds);
}

#[test]
#[ignore = "needs veripb and python3"]
fn the_solver_s_own_reasons_are_proved() {
    let reasons = |problem: &Problem| match search(problem, 0, &Control::default()).unwrap() {
        Outcome::NoTour(reason) => vec![reason],
        _ => panic!("{problem}"),
    };
    let kinds = "bad-end bad-move bottleneck clash colours dead-end disconnected loop pockets search separator shortage too-few-squares weights";
    assert_kinds(grouped(without_tours(11), reasons), 25, kinds);
}

#[test]
#[ignore = "needs veripb and python3"]
fn the_reasons_of_each_quick_engine_are_proved() {
    let reasons = |problem: &Problem| match instance_of(problem) {
        Some(instance) => with_edges!(instance, E => quick_reasons::<E>(&instance)),
        None => Vec::new(),
    };
    let more = brute::cases(5, 6000).filter(|case| case.1.is_empty()).map(|case| case.0);
    let kinds = "bad-end bottleneck dead-end disconnected loop pockets separator shortage weights";
    assert_kinds(grouped(without_tours(12).chain(more), reasons), 8, kinds);
}

#[test]
#[ignore = "needs veripb and python3"]
fn searches_by_sat_are_proved() {
    let reasons = |problem: &Problem| match instance_of(problem) {
        Some(instance) => with_edges!(instance, E => searches::<E>(&instance)),
        None => Vec::new(),
    };
    assert_kinds(grouped(without_tours(13), reasons), 30, "region search");
}

#[test]
#[ignore = "needs veripb and python3"]
fn sweeps_are_proved() {
    fn sweep<E: Edges>(instance: &Instance<'_>) -> Option<Proof> {
        let (problem, control, motions) = (instance.problem, Control::default(), instance.symmetric_motions().ok()?);
        let sides = instance.colouring.as_ref().map(|colouring| colouring.of_nodes(problem.board));
        let rules = rules::Rules::new(problem, &instance.present, sides);
        let (mut history, mut writer) = (History::<E>::new(&rules, Some(instance)), Writer::new(&rules, &control));
        history.replay(graph_of::<E>(instance)?.stages, &control).unwrap();
        let mut sweep = FrontierProof::new(&history, instance, &motions, &control).unwrap();
        sweep.run(100_000, &control).unwrap().then(|| sweep.write(&mut writer, &control).unwrap())?;
        Some(Proof::new(problem, writer.finish().unwrap()))
    }
    let proof =
        |problem: Problem| instance_of(&problem).and_then(|instance| with_edges!(instance, E => sweep::<E>(&instance)));
    assert!(assert_accepted(without_tours(14).filter_map(proof)) > 100);
    let hindered = |(problem, _): (Problem, _)| {
        let tour = search(&problem.without_symmetry(), 0, &Control::default()).unwrap().tour()?;
        let problem = Problem { given: tour.moves().step_by(7).map(Into::into).collect(), ..problem };
        search(&problem, 0, &Control::default()).unwrap().tour().is_none().then_some(problem)
    };
    let symmetric = brute::symmetric_cases(16, 3000, true).filter_map(hindered);
    let branched = assert_accepted((0..20).filter_map(|seed| proof(branching(seed))));
    let symmetric = assert_accepted(symmetric.filter_map(proof).take(80));
    assert!(branched > 8 && symmetric > 30, "{branched} {symmetric}");
}

/// The Petersen graph, which has no Hamiltonian cycle, with other cubic graphs in the place of some vertices. A cycle
/// would pass once through each of those. Some edges have a direction.
fn branching(seed: u64) -> Problem {
    let (mut random, mut count) = (Random::new(seed), 10);
    let petersen = (0..5).flat_map(|one| [[one, (one + 1) % 5], [one, one + 5], [one + 5, (one + 2) % 5 + 5]]);
    let mut edges: Vec<[u32; 2]> = petersen.collect();
    for _ in 0..8 {
        // A ring of 16 with its diameters, less one vertex.
        let old = random.below(count);
        let new = |place: u32| if place == 1 { old } else { count + place - 2 };
        edges
            .iter_mut()
            .flatten()
            .filter(|end| **end == old)
            .zip([1, 8, 15])
            .for_each(|(end, place)| *end = new(place));
        edges.extend(
            (1..15)
                .map(|place| [place, place + 1])
                .chain((1..8).map(|place| [place, place + 8]))
                .map(|ends| ends.map(new)),
        );
        count += 14;
    }
    let fact = |[one, other]: [u32; 2]| format!("{}({one},{other}).", if random.one_in(30) { "arc" } else { "edge" });
    Problem::parse(edges.into_iter().map(fact).collect::<String>()).unwrap()
}

#[test]
#[ignore = "needs veripb and python3"]
fn the_reasons_of_a_symmetry_are_proved() {
    let reasons = |problem: &Problem| match search(problem, 0, &Control::default()).unwrap() {
        Outcome::NoTour(reason)
            if search(&problem.without_symmetry(), 0, &Control::default()).unwrap().tour().is_some() =>
        {
            vec![reason]
        }
        _ => Vec::new(),
    };
    // Parts of a tour that need not be symmetric, as given moves or as clues.
    let hindered = |(place, (problem, _)): (usize, (Problem, _))| {
        let Some(tour) = search(&problem.without_symmetry(), place as u64, &Control::default()).unwrap().tour() else {
            return problem;
        };
        match place % 3 {
            0 => Problem { given: tour.moves().step_by(4).map(Into::into).collect(), ..problem },
            1 => Problem {
                clues: tour.squares().zip(1..).step_by(3).map(|(square, step)| Clue::new(square, step)).collect(),
                ..problem
            },
            _ => problem,
        }
    };
    let larger = ["size(5,6). symmetry(half).", "size(8). symmetry(quarter).", "size(3,12). symmetry(half)."];
    let problems = brute::symmetric_cases(15, 1000, true).enumerate().map(hindered);
    let groups = grouped(problems.chain(larger.map(|text| Problem::parse(text).unwrap())), reasons);
    assert_kinds(groups, 20, "search symmetry");
}

#[test]
#[ignore = "needs veripb and python3"]
fn squares_that_must_come_first_are_proved() {
    let (mut random, mut problems) = (Random::new(17), Vec::new());
    for columns in (5..9).cycle().take(120) {
        let mut problem = Problem::parse(format!("size(4,{columns}). open.")).unwrap();
        let tour = search(&problem, random.word(), &Control::default()).unwrap().tour().unwrap();
        for step in [0, 2 * columns].map(|half| half + random.below(2 * columns)) {
            let wrong = step % 2 + 2 * random.below(2 * columns);
            let square = tour.squares().nth(if random.one_in(2) { step } else { wrong } as usize).unwrap();
            problem.clues.push(Clue::new(square, step + 1));
        }
        problems.push(problem);
    }
    let reasons = |problem: &Problem| match search(problem, 0, &Control::default()).unwrap() {
        Outcome::NoTour(reason) if ["no-step", "search"].contains(&reason.kind()) => vec![reason],
        _ => Vec::new(),
    };
    assert_kinds(grouped(problems.into_iter(), reasons), 15, "no-step search");
}

#[test]
#[ignore = "needs veripb and python3"]
fn the_reasons_of_given_edges_are_proved() {
    let mut random = Random::new(18);
    let with_edges = |(place, (problem, tours)): (usize, (Problem, Vec<Vec<Square>>))| {
        let (squares, mut builder) = (problem.squares(), ProblemBuilder::from(problem.clone()));
        for _ in 0..=random.below(4) {
            let from = *squares.get(random.below(squares.len().max(1) as u32) as usize)?;
            let near = problem.moves_from(from);
            builder.given_edge(near.get(random.below(8) as usize % near.len().max(1)).copied().unwrap_or(from), from);
        }
        for (&square, step) in tours.first()?.iter().zip(1..).step_by(4).filter(|_| place % 5 == 0) {
            builder.clue(square, step);
        }
        builder.build().ok()
    };
    let problems =
        brute::cases(18, 8000).chain(brute::symmetric_cases(18, 1500, true)).enumerate().filter_map(with_edges);
    let reasons = |problem: &Problem| match search(problem, 0, &Control::default()).unwrap() {
        Outcome::NoTour(reason) => vec![reason],
        _ => Vec::new(),
    };
    let groups = grouped(problems, reasons);
    assert!(["bad-move", "dead-end", "loop", "search"].iter().all(|kind| groups.keys().any(|group| group.0 == *kind)));
    assert_accepted(groups.into_values().flat_map(|proofs| proofs.into_iter().take(8)));
}

#[test]
#[ignore = "needs veripb and python3"]
fn the_reasons_of_side_constraints_are_proved() {
    let larger = [
        "size(6). leaper(0,1). waypoint(1,1,1;6,6,2;1,6,3;6,1,4).",
        "size(5,6). leaper(0,1). open. waypoint(1,1,1;5,6,2;1,6,3;5,1,4;3,3,5;1,3,6).",
        "size(8). open. uncrossed.",
    ];
    let problems = brute::side_cases(19, 4000).filter(|case| case.1.is_empty()).map(|case| case.0);
    let reasons = |problem: &Problem| match search(problem, 0, &Control::default()).unwrap() {
        Outcome::NoTour(reason) => vec![reason],
        _ => Vec::new(),
    };
    let groups = grouped(larger.map(|facts| Problem::parse(facts).unwrap()).into_iter().chain(problems), reasons);
    assert!(["bad-end", "waypoints", "search"].iter().all(|kind| groups.keys().any(|group| group.0 == *kind)));
    assert_accepted(
        groups
            .into_iter()
            .flat_map(|(group, proofs)| proofs.into_iter().take(if group.0 == "search" { 80 } else { 5 })),
    );
}
