//! Each graph search against its definition, on small random graphs.

use std::collections::BTreeSet;

use super::biconnected::LowpointSearch;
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
