//! Each graph search against its definition, on small random graphs.

use std::collections::BTreeSet;

use super::adjacency::Lists;
use super::biconnected::LowpointSearch;
use super::edge_cuts::small_cuts;
use super::elimination::Elimination;
use super::strong_components::strong_components;
use crate::options::Options;

const NODES: u32 = 9;

fn random_graphs(is_directed: bool) -> impl Iterator<Item = Vec<Vec<u32>>> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..500).map(move |_| {
        let mut lists = vec![Vec::new(); NODES as usize];
        for _ in 0..random.u32(..2 * NODES) {
            let (one, other) = (random.u32(..NODES), random.u32(..NODES));
            lists[one as usize].push(other);
            lists[other as usize].extend((!is_directed).then_some(one));
        }
        lists
    })
}

fn reached(graph: &[Vec<u32>], from: u32, avoiding: Option<u32>) -> BTreeSet<u32> {
    let (mut found, mut stack) = (BTreeSet::from([from]), vec![from]);
    while let Some(node) = stack.pop() {
        stack.extend(graph[node as usize].iter().filter(|&&other| Some(other) != avoiding && found.insert(other)));
    }
    found
}

#[test]
fn nodes_share_a_strong_component_if_each_reaches_the_other() {
    for graph in random_graphs(true) {
        let components = strong_components(&graph, graph.len(), 0..NODES, &Options::new().start()).unwrap();
        for (one, other) in (0..NODES).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let are_mutual = reached(&graph, one, None).contains(&other) && reached(&graph, other, None).contains(&one);
            assert_eq!(components[one as usize] == components[other as usize], are_mutual, "{graph:?}");
        }
    }
}

#[test]
fn the_subtrees_reported_are_the_parts_that_one_node_cuts_from_the_root() {
    for graph in random_graphs(false) {
        let (mut found, mut expected) = (BTreeSet::new(), BTreeSet::new());
        let report = |cut_vertex, visited: &[u32], first| {
            found.insert((cut_vertex, BTreeSet::from_iter(visited[first..].iter().copied())));
        };
        LowpointSearch::new(graph.len()).run(&graph, 0, &Options::new().start(), report).unwrap();
        for node in reached(&graph, 0, None) {
            let parts = graph[node as usize]
                .iter()
                .filter(|&&other| other != node)
                .map(|&other| reached(&graph, other, Some(node)));
            expected.extend(parts.filter(|part| !part.contains(&0)).map(|part| (node, part)));
        }
        assert_eq!(found, expected, "{graph:?}");
    }
}

fn edges_of(graph: &[Vec<u32>]) -> Vec<[u32; 2]> {
    (0..)
        .zip(graph)
        .flat_map(|(one, list)| list.iter().filter(move |&&other| one < other).map(move |&other| [one, other]))
        .collect()
}

#[test]
fn an_elimination_is_a_tree_decomposition() {
    for graph in random_graphs(false) {
        let (edges, ranks) = (edges_of(&graph), Vec::from_iter(0..NODES));
        let by_fill_in = Elimination::by_fill_in(edges.iter().copied(), &ranks, 9, &Options::new().start()).unwrap();
        for Elimination { order, separators } in [by_fill_in, Elimination::along(9, edges.iter().copied(), &ranks, 9)] {
            assert_eq!(BTreeSet::from_iter(order.iter().copied()).len(), 9);
            // A bag has the later vertices that its own reaches through earlier ones.
            for (place, &vertex) in order.iter().enumerate() {
                let is_early = |node: u32| order[..=place].contains(&node);
                let early: Vec<Vec<u32>> = (0..NODES)
                    .map(|node| if is_early(node) { graph[node as usize].clone() } else { Vec::new() })
                    .collect();
                let later: BTreeSet<u32> =
                    reached(&early, vertex, None).into_iter().filter(|&node| !is_early(node)).collect();
                assert_eq!(BTreeSet::from_iter(separators.of(place as u32).iter().copied()), later, "{graph:?}");
            }
        }
    }
}

#[test]
fn each_small_cut_is_one_and_every_bridge_is_found() {
    let (mut random, mut sizes) = (fastrand::Rng::with_seed(2), [0; 4]);
    for graph in random_graphs(false) {
        let edges = edges_of(&graph);
        let both = (0..).zip(&edges).flat_map(|(edge, &[one, other])| [(one, (other, edge)), (other, (one, edge))]);
        let cuts = small_cuts(&Lists::new(9, both), 0, &edges.iter().map(|_| random.u64(..)).collect::<Vec<_>>());
        let mut found = BTreeSet::new();
        for [outer, inner] in cuts.sides {
            let side: Vec<u32> =
                outer.filter(|place| !inner.contains(place)).map(|place| cuts.order[place as usize]).collect();
            let crossing: Vec<usize> = (0..edges.len())
                .filter(|&edge| side.contains(&edges[edge][0]) != side.contains(&edges[edge][1]))
                .collect();
            sizes[crossing.len()] += 1;
            found.insert(crossing);
        }
        for (edge, &[one, other]) in edges.iter().enumerate().filter(|each| cuts.order.contains(&each.1[0])) {
            let mut without = graph.clone();
            let place = without[one as usize].iter().position(|&each| each == other).unwrap();
            without[one as usize].remove(place);
            assert_eq!(found.contains(&vec![edge]), !reached(&without, one, None).contains(&other), "{graph:?}");
        }
    }
    assert!(sizes[0] == 0 && sizes[1..].iter().all(|&times| times > 100), "{sizes:?}");
}
