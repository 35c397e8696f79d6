//! Belief propagation for the covers of a graph: what each node tells each neighbour about the edge between them.
//!
//! A *message* is the odds that the edge is taken, if only the teller's side of the graph mattered. On a tree they would
//! be exact, and on a board they are near enough to guide a beam.

use rustc_hash::FxHashMap;

use crate::graph::Node;
use crate::graph::ResidualGraph;
use crate::options::{Control, Stopped};

/// The messages have settled well before so many passes.
const SWEEPS_OF_BELIEF: usize = 100;
/// No message is surer than this, either way.
const LONGEST_ODDS: f64 = 1e4;

/// The weights of leaving an edge out and of taking it.
pub(super) type Message = [f64; 2];

/// The weights of taking none, one and two of some edges.
pub(super) fn by_number_taken(messages: impl Iterator<Item = Message>) -> [f64; 3] {
    messages.fold([1.0, 0.0, 0.0], |[none, one, two], [out, taken]| {
        [none * out, one * out + none * taken, two * out + one * taken]
    })
}

/// For each node, each neighbour by a free link with the odds that it tells. All are positive.
pub(super) struct Beliefs(Vec<Vec<(Node, f64)>>);

impl Beliefs {
    pub fn new(residual: &ResidualGraph, control: &Control) -> Result<Self, Stopped> {
        let nodes = 0..residual.node_count() as Node;
        let free = |node| residual.links(node).iter().filter(|link| !link.forced).map(|link| (link.node, 1.0));
        let mut heard: Vec<Vec<(Node, f64)>> = nodes.clone().map(|node| free(node).collect()).collect();
        let places_at = |node| free(node).enumerate().map(move |(place, link)| ([node, link.0], place));
        let places: FxHashMap<[Node; 2], usize> = nodes.clone().flat_map(places_at).collect();
        for _ in 0..SWEEPS_OF_BELIEF {
            control.check()?;
            for node in nodes.clone() {
                let own = std::mem::take(&mut heard[node as usize]);
                let [_, one, two] = by_number_taken(own.iter().map(|&(_, odds)| [1.0, odds]));
                let is_tied = own.len() < residual.links(node).len();
                for &(other, odds) in &own {
                    let rest = one - odds;
                    let (taken, out) = if is_tied { (1.0, rest) } else { (rest, two - odds * rest) };
                    let fresh = (taken / out.max(f64::MIN_POSITIVE)).clamp(1.0 / LONGEST_ODDS, LONGEST_ODDS);
                    let told = &mut heard[other as usize][places[&[other, node]]].1;
                    *told = (*told * fresh).sqrt();
                }
                heard[node as usize] = own;
            }
        }
        Ok(Self(heard))
    }

    pub fn heard_by(&self, node: Node) -> &[(Node, f64)] {
        &self.0[node as usize]
    }
}
