//! The bounds on crossings and on the most turns, each from what single squares can do.

use std::collections::BTreeMap;

use super::move_graph::{HalfEdgeId, MoveGraph, NO_HALF_EDGE, Node};
use crate::model::{Move, Square, cross, offset};

/// A knight's move from a border crosses those from the next three squares along it, and no others.
const CHAIN_MEMORY: usize = 3;
/// A square with four moves has six choices. With more, the crossings can nearly always be avoided.
const MOST_CHOICES_IN_A_CHAIN: usize = 6;
/// The chain takes about half a second for so many.
const MOST_CHAINED_SQUARES: usize = 40_000;
/// The most lines that are tried against those of a piece, for the bound on most crossings.
const MOST_LINES_COMPARED: u64 = 50_000_000;

/// The pairs of moves that a tour may have at a square that is no end.
fn choices(graph: &MoveGraph, node: Node) -> impl Iterator<Item = [HalfEdgeId; 2]> + '_ {
    graph.choices(node).filter(|pair| !graph.meets_hub(pair[1]))
}

/// The squares that can turn, or those that are not ends if that is fewer.
pub(super) fn most_turns(graph: &MoveGraph) -> i64 {
    let can_turn = |&node: &Node| choices(graph, node).any(|[one, other]| graph.turns(one, other));
    let squares = graph.squares.len();
    (0..squares as Node).filter(can_turn).count().min(squares.saturating_sub(2 * usize::from(graph.hub.is_some())))
        as i64
}

/// Each square has two moves, each move can be crossed by only so many, and a crossing is counted at four squares.
pub(super) fn most_crossings(graph: &MoveGraph) -> i64 {
    let squares = graph.squares.len() as i64;
    let all_pairs = squares * (squares - 3).max(0) / 2;
    let kind_of = |half| graph.line(half).map(offset);
    let mut crossers: BTreeMap<(i32, i32), i64> =
        (0..graph.half_edges.len() as HalfEdgeId).filter_map(kind_of).map(|kind| (kind, 0)).collect();
    let (kinds, reach): (Vec<_>, _) =
        (crossers.keys().copied().collect(), crossers.keys().map(|kind| kind.0.max(kind.1.abs())).max());
    let reach = reach.unwrap_or(0);
    if (kinds.len() as u64 * reach as u64).saturating_pow(2).saturating_mul(8) > MOST_LINES_COMPARED {
        return all_pairs;
    }
    let from = |square: Square, kind| Move::new(square, square.shifted(kind));
    for (&kind, count) in &mut crossers {
        let near =
            (-reach..=reach).flat_map(|row| (-2 * reach..=2 * reach).map(move |column| Square::new(row, column)));
        let lines = near.flat_map(|square| kinds.iter().map(move |&other| from(square, other)));
        *count = lines.filter(|&other| cross(from(Square::new(0, 0), kind), other)).count() as i64;
    }
    let at = |node: Node| {
        let counts = graph.moves_from(node).filter_map(kind_of).map(|kind| crossers[&kind]);
        counts.fold([0, 0], |[most, next], count| [most.max(count), next.max(most.min(count))]).iter().sum::<i64>()
    };
    all_pairs.min((0..squares as Node).map(at).sum::<i64>() / 4)
}

/// Squares with few moves, as on a border, are strung into a chain. The fewest crossings among the moves of each and
/// those of the few before it are found exactly, by keeping the cheapest way to each choice of those few.
pub(super) fn fewest_crossings(graph: &MoveGraph, counted: impl Fn(Node) -> bool) -> i64 {
    let is_tight = |node: Node| {
        counted(node)
            && (1..=MOST_CHOICES_IN_A_CHAIN).contains(&choices(graph, node).take(MOST_CHOICES_IN_A_CHAIN + 1).count())
    };
    let tight: Vec<Node> = graph.square_nodes().filter(|&node| is_tight(node)).take(MOST_CHAINED_SQUARES).collect();
    // An edge between two of them belongs to the first, so that no crossing is counted twice.
    let own = |node: Node, half: HalfEdgeId| {
        let to = graph.half_edge(half).to;
        graph.line(if to < node && tight.binary_search(&to).is_ok() { NO_HALF_EDGE } else { half })
    };
    // For each choice of the last few, the least cost with no end so far, with one and with two.
    let (mut recent, mut costs) = (Vec::<Vec<[Option<Move>; 2]>>::new(), vec![[0i64; 3]]);
    for node in chain(graph, &tight) {
        let mut options: Vec<_> = choices(graph, node).map(|pair| pair.map(|half| own(node, half))).collect();
        let passing = options.len();
        // To be an end is at best to have no move at all.
        options.extend(graph.hub.map(|_| [None; 2]));
        let crossings = |one: &[Option<Move>; 2], other: &[Option<Move>; 2]| {
            one.iter()
                .flatten()
                .map(|&one| other.iter().flatten().filter(|&&other| cross(one, other)).count() as i64)
                .sum::<i64>()
        };
        let kept = if recent.len() == CHAIN_MEMORY { costs.len() / recent[0].len() } else { costs.len() };
        let mut next = vec![[i64::MAX / 2; 3]; kept * options.len()];
        for (choice, option) in options.iter().enumerate() {
            let tables: Vec<Vec<i64>> =
                recent.iter().map(|earlier| earlier.iter().map(|each| crossings(each, option)).collect()).collect();
            for (state, cost) in costs.iter().enumerate() {
                let add =
                    |(rest, sum): (usize, i64), table: &Vec<i64>| (rest / table.len(), sum + table[rest % table.len()]);
                let (added, ends) = (tables.iter().rev().fold((state, 0), add).1, usize::from(choice == passing));
                let least = &mut next[state % kept * options.len() + choice];
                for used in ends..3 {
                    least[used] = least[used].min(cost[used - ends] + added);
                }
            }
        }
        recent.drain(..usize::from(recent.len() == CHAIN_MEMORY));
        recent.push(options);
        costs = next;
    }
    costs.iter().flatten().copied().min().unwrap_or(0)
}

/// The nodes, each followed by the nearest that is left, if one is near.
fn chain(graph: &MoveGraph, nodes: &[Node]) -> Vec<Node> {
    const STEPS: [(i32, i32); 12] =
        [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1), (0, 2), (2, 0), (0, -2), (-2, 0)];
    let squares: Vec<_> = nodes.iter().map(|&node| graph.squares[node as usize]).collect();
    let (mut is_chained, mut order) = (vec![false; nodes.len()], Vec::new());
    for first in 0..nodes.len() {
        let mut next = Some(first).filter(|&place| !is_chained[place]);
        while let Some(place) = next {
            is_chained[place] = true;
            order.push(nodes[place]);
            let mut near = STEPS.iter().filter_map(|&step| squares.binary_search(&squares[place].shifted(step)).ok());
            next = near.find(|&other| !is_chained[other]);
        }
    }
    order
}
