//! Keeping one of each two states that are mirror images.
//!
//! When the nodes that are done are their own mirror image, and so is the graph, a state and its image have the same
//! future. Each group is then moved to the lower of its two patterns, and the next step merges those that meet there.

use super::frontier::{Pattern, SLOTS};
use super::group::Group;
use super::pairing::{Code, Layout, code_words, relabel};
use super::vertex_order::Front;
use crate::graph::ResidualGraph;
use crate::graph::{Bits, Node};
use crate::model::Symmetry;
use crate::threads::Threads;

/// The work of one thread at a time, as mirror images are turned over.
const GROUPS_FOLDED_AT_ONCE: usize = 1024;

/// A reflection of the board that keeps a graph without direction.
#[derive(Clone, Copy)]
pub(super) struct Mirror {
    symmetry: Symmetry,
    swaps_hubs: bool,
    /// How many nodes are done while their images are not.
    unmatched: usize,
}

impl Mirror {
    pub fn all(residual: &ResidualGraph) -> Vec<Self> {
        let of = |symmetry: Symmetry| {
            let both = [false, true].map(|swaps_hubs| Self { symmetry, swaps_hubs, unmatched: 0 });
            both.into_iter().find(|mirror| !residual.direction.matters && mirror.keeps(residual))
        };
        [Symmetry::LeftRight, Symmetry::TopBottom].into_iter().filter_map(of).collect()
    }

    pub fn image(self, residual: &ResidualGraph, node: Node) -> Node {
        let (board, bridge) = (residual.board, residual.bridge());
        match node {
            _ if residual.is_square(node) => {
                board.index(self.symmetry.image(board, board.square(node as usize))) as Node
            }
            _ if self.swaps_hubs && node != bridge => 2 * bridge - 3 - node,
            _ => node,
        }
    }

    fn keeps(self, residual: &ResidualGraph) -> bool {
        (0..residual.node_count() as Node).all(|node| {
            let [mut own, mut theirs] = [node, self.image(residual, node)]
                .map(|node| residual.links(node).iter().map(|link| (link.node, link.forced)).collect::<Vec<_>>());
            for link in &mut own {
                link.0 = self.image(residual, link.0);
            }
            own.sort_unstable();
            theirs.sort_unstable();
            own == theirs
        })
    }

    /// Hears that a node is done, and says whether all that are done now have their images.
    pub fn pass(&mut self, front: &Front<'_>, node: Node) -> bool {
        match self.image(front.residual, node) {
            image if image == node => {}
            image if front.is_done(image) => self.unmatched -= 1,
            _ => self.unmatched += 1,
        }
        self.unmatched == 0
    }

    pub fn fold(self, front: &Front<'_>) -> Fold {
        let mut images = [0; SLOTS];
        for (slot, node) in front.nodes() {
            let image = front.slot_of(self.image(front.residual, node));
            images[slot as usize] = image.expect("the frontier is its own image too") as u8;
        }
        Fold { images }
    }
}

pub(super) struct Fold {
    /// The slot that each slot of the frontier is reflected to.
    images: [u8; SLOTS],
}

impl Fold {
    pub fn apply(&self, layer: &mut [Group], threads: Threads) {
        threads.map(layer.chunks_mut(GROUPS_FOLDED_AT_ONCE), |groups| {
            let (mut narrow, mut wide) = (Layout::<u64>::new(), Layout::<u128>::new());
            for group in groups {
                let moved =
                    Bits(group.pattern).map(|bit| 1 << (2 * u32::from(self.images[bit as usize / 2]) + bit % 2));
                match moved.sum() {
                    image if image >= group.pattern => {}
                    image if code_words(image, false) <= 2 => self.turn_over(group, image, &mut narrow),
                    image => self.turn_over(group, image, &mut wide),
                }
            }
        });
    }

    fn turn_over<C: Code>(&self, group: &mut Group, image: Pattern, layout: &mut Layout<C>) {
        let (pattern, code_words) = (std::mem::replace(&mut group.pattern, image), code_words(image, false));
        let length = code_words + group.digits as usize;
        layout.set(image, false);
        for state in group.words_mut().chunks_exact_mut(length) {
            let words = &mut state[..code_words];
            relabel(C::read(words), pattern, &self.images, layout).write(words);
        }
    }
}
