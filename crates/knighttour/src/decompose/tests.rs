//! Each engine and each reduction alone, against a plain depth-first search.

use num_bigint::BigUint;

use super::gadgets::replace_gadgets;
use super::kernel::{FEWEST_VERTICES, Kernel, Reduced};
use super::multigraph::{Edge, Multigraph, Vertex};
use super::narrow::narrowest;
use super::search::Search;
use super::semiring::{Census, Witness};
use super::split::Splitter;
use super::tables::{Progress, Tables, WIDEST};
use super::{NarrowSearch, ReducedSearch};
use crate::algorithms::cdcl::Satisfiability;
use crate::graph::Way;
use crate::options::Control;
use crate::random::Random;

/// Each cycle in each direction that it may run, as its edges in order of their numbers. It stops at `most`.
fn cycles(graph: &Multigraph, most: usize) -> Vec<Vec<Edge>> {
    fn extend(graph: &Multigraph, path: &mut Vec<(Vertex, Edge)>, found: &mut Vec<Vec<Edge>>, most: usize) {
        let (here, arrival) = *path.last().unwrap();
        let is_open = |vertex: Vertex| vertex == 0 || vertex == here || path.iter().all(|step| step.0 != vertex);
        let ways =
            |vertex| graph.ends().filter(|ends| ends.contains(&vertex) && ends.iter().all(|&end| is_open(end))).count();
        if (1..graph.vertex_count as Vertex).any(|vertex| vertex != here && is_open(vertex) && ways(vertex) < 2) {
            return;
        }
        for (edge, link) in (0..).zip(&graph.links).filter(|(edge, link)| link.ends.contains(&here) && *edge != arrival)
        {
            let (next, way) = if link.ends[0] == here { (link.ends[1], Way::Out) } else { (link.ends[0], Way::In) };
            if ![Way::Both, way].contains(&link.way) || found.len() == most {
                continue;
            }
            path.push((next, edge));
            let mut edges: Vec<Edge> = path[1..].iter().map(|step| step.1).collect();
            edges.sort_unstable();
            if next == 0 && is_cycle(graph, &edges) {
                found.push(edges);
            } else if path.iter().filter(|step| step.0 == next).count() == 1 {
                extend(graph, path, found, most);
            }
            path.pop();
        }
    }
    let mut found = Vec::new();
    extend(graph, &mut vec![(0, Edge::MAX)], &mut found, most);
    found
}

fn is_cycle(graph: &Multigraph, edges: &[Edge]) -> bool {
    let (mut left, mut here, mut seen) = (edges.to_vec(), 0, Vec::new());
    while let Some(place) = left.iter().position(|&edge| graph.links[edge as usize].ends.contains(&here)) {
        let ends = graph.links[left.swap_remove(place) as usize].ends;
        here ^= ends[0] ^ ends[1];
        seen.push(here);
    }
    seen.sort_unstable();
    let has_forced = (0..).zip(&graph.links).all(|(edge, link)| !link.is_forced || edges.contains(&edge));
    here == 0 && left.is_empty() && has_forced && seen.into_iter().eq(0..graph.vertex_count as Vertex)
}

/// Each vertex has `degree` edges, less the loops that are left out.
fn regular(count: usize, degree: usize, random: &mut Random) -> Multigraph {
    let mut ends: Vec<Vertex> = (0..count * degree).map(|end| (end / degree) as Vertex).collect();
    random.shuffle(&mut ends);
    let mut graph = Multigraph { vertex_count: count, links: Vec::new() };
    ends.chunks_exact(2)
        .filter(|pair| pair[0] != pair[1])
        .for_each(|pair| graph.add([pair[0], pair[1]], random.one_in(25)));
    graph
}

/// A graph in which some vertices are replaced by small graphs, and some small graphs hang between two vertices.
fn glued(random: &mut Random) -> Multigraph {
    let mut graph = regular(6 + random.below(8) as usize, 3 + random.below(2) as usize, random);
    for _ in 0..random.below(4) {
        let (piece, first) = (regular(3 + random.below(5) as usize, 4, random), graph.vertex_count as Vertex);
        let (old, other) = (random.below(first), random.below(first));
        if random.one_in(3) {
            [old, other, old, other].into_iter().zip(first..first + 3).for_each(|ends| graph.add(ends.into(), false));
        } else {
            let moved = graph.links.iter_mut().flat_map(|link| &mut link.ends).filter(|end| **end == old);
            moved.skip(1).zip((first..first + 3).cycle()).for_each(|(end, new)| *end = new);
            (first..first + 2).for_each(|new| graph.add([old, new], false));
        }
        piece.links.iter().for_each(|link| graph.add(link.ends.map(|end| first + end), link.is_forced));
        graph.vertex_count += piece.vertex_count;
    }
    graph
}

#[test]
fn the_tables_find_and_count_cycles_with_any_directions() {
    let (random, control, mut answers) = (&mut Random::new(1), &Control::default(), [0; 2]);
    for round in 0..3000 {
        let mut graph = regular(2 + random.below(9) as usize, 3 + round % 3, random);
        for link in graph.links.iter_mut().filter(|_| round % 2 == 1) {
            link.way = *[Way::Out, Way::In, Way::Out, Way::In, Way::Neither]
                .get(random.below(15) as usize)
                .unwrap_or(&Way::Both);
        }
        let (all, elimination) = (cycles(&graph, usize::MAX), || narrowest(&graph, &[], WIDEST, control).unwrap());
        let mut census = Tables::new(graph.clone(), elimination(), Census::default(), usize::MAX);
        assert_eq!(census.run(u64::MAX, control).unwrap(), Progress::Finished);
        let [either_way, one_way] = census.semiring.0;
        assert_eq!(either_way * 2u8 + one_way, BigUint::from(all.len()), "{graph:?}");
        let mut search = Tables::new(graph.clone(), elimination(), Witness::default(), usize::MAX);
        (0..).find(|turn| search.run(search.work + (1 << turn), control).unwrap() == Progress::Finished);
        let mut found = search.semiring.edges();
        found.iter_mut().for_each(|edges| edges.sort_unstable());
        assert!(found.map_or(all.is_empty(), |edges| all.contains(&edges)), "{graph:?}");
        answers[usize::from(all.is_empty())] += 1;
    }
    assert!(answers.iter().all(|&times| times > 500), "{answers:?}");
}

#[test]
fn tables_without_room_give_up() {
    let (graph, control) = (regular(30, 4, &mut Random::new(5)), &Control::default());
    let elimination = narrowest(&graph, &[], WIDEST, control).unwrap();
    assert_eq!(
        Tables::new(graph, elimination, Census::default(), 1000).run(u64::MAX, control).unwrap(),
        Progress::TooLarge
    );
}

/// Checks an answer, by the tables alone where the graph is too large for brute force. Returns whether there is a cycle.
fn judge(graph: &Multigraph, verdict: Satisfiability<Vec<Edge>>) -> bool {
    match verdict {
        Satisfiability::Possible(edges) => assert!(is_cycle(graph, &edges), "{graph:?}"),
        Satisfiability::Impossible => {
            let by_tables =
                || NarrowSearch::new(graph.clone(), &[], &Control::default())?.run(u64::MAX, &Control::default());
            assert!(matches!(by_tables(), Ok(Satisfiability::Impossible)), "{graph:?}");
            assert!(graph.vertex_count > 14 || cycles(graph, 1).is_empty(), "{graph:?}");
            return false;
        }
        Satisfiability::Undecided => panic!("the budget was unlimited"),
    }
    true
}

#[test]
fn each_reduction_alone_keeps_a_cycle_and_lifts_it() {
    type Reduction = fn(&mut Kernel, &mut Random, &Control) -> Reduced<()>;
    let reductions: [Reduction; 4] = [
        |kernel, random, control| Splitter { kernel, random, control, patience: 0, work: 0 }.at_edges(),
        |kernel, random, control| Splitter { kernel, random, control, patience: 0, work: 0 }.at_vertices(100),
        |kernel, random, control| Splitter { kernel, random, control, patience: 100_000, work: 0 }.at_vertices(100),
        |kernel, random, control| Ok(replace_gadgets(kernel, random, control)?.map(drop)),
    ];
    for reduction in reductions {
        let (random, control, mut shrunk) = (&mut Random::new(2), &Control::default(), [0; 2]);
        for _ in 0..2500 {
            let graph = glued(random);
            let Ok(mut kernel) = Kernel::new(&graph) else {
                judge(&graph, Satisfiability::Impossible);
                continue;
            };
            let before = kernel.vertex_count;
            if reduction(&mut kernel, random, control).unwrap().is_err() {
                shrunk[usize::from(judge(&graph, Satisfiability::Impossible))] += 1;
                continue;
            }
            let left = kernel.induced(&kernel.vertices().collect::<Vec<_>>());
            let verdict = NarrowSearch::new(left.graph, &[], control).unwrap().run(u64::MAX, control).unwrap();
            let verdict = verdict.map(|cycle| kernel.lift(cycle.into_iter().map(|edge| left.edges[edge as usize])));
            shrunk[usize::from(judge(&graph, verdict))] += usize::from(kernel.vertex_count < before);
        }
        assert!(shrunk.iter().all(|&times| times > 20), "{shrunk:?}");
    }
}

#[test]
fn cdcl_alone_and_after_all_reductions() {
    let (random, control, mut answers) = (&mut Random::new(3), &Control::default(), [0; 2]);
    for round in 0..4000 {
        let graph = if round % 2 == 0 { glued(random) } else { regular(10 + round % 17, 3, random) };
        let has_cycle = judge(&graph, ReducedSearch::new(&graph, random.fork()).run(u64::MAX, control).unwrap());
        let Some(mut kernel) = Kernel::new(&graph).ok().filter(|kernel| kernel.vertex_count >= FEWEST_VERTICES) else {
            continue;
        };
        let left = kernel.induced(&kernel.vertices().collect::<Vec<_>>());
        let mut search = Search::new(&left.graph, random);
        if round % 4 < 2 {
            search.change_mode();
        }
        let verdict = search.run(u64::MAX, control).unwrap();
        judge(&graph, verdict.map(|cycle| kernel.lift(cycle.into_iter().map(|edge| left.edges[edge as usize]))));
        answers[usize::from(has_cycle)] += 1;
    }
    assert!(answers.iter().all(|&times| times > 100), "{answers:?}");
}
