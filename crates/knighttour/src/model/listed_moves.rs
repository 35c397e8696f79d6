//! Moves that are listed one by one: the arcs of a graph, or the extra moves of a board.

use super::{Move, Square};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ListedMoves {
    /// Each is between two squares that no leap joins; sorted and distinct.
    pub moves: Vec<Move>,
    /// The reverse of each that is one-way; sorted.
    pub against: Vec<Move>,
}

impl ListedMoves {
    pub fn new(mut moves: Vec<Move>) -> Self {
        moves.sort_unstable();
        moves.dedup();
        let mut against: Vec<Move> = moves.iter().map(|step| step.reversed()).collect();
        against.sort_unstable();
        let mut later = moves.iter().peekable();
        against.retain(|step| {
            while later.next_if(|&own| own < step).is_some() {}
            later.peek() != Some(&step)
        });
        against.shrink_to_fit();
        Self { moves, against }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn contains(&self, step: Move) -> bool {
        self.moves.binary_search(&step).is_ok()
    }

    /// Whether a move leads the other way, and none this way.
    #[inline]
    pub fn runs_against(&self, step: Move) -> bool {
        self.against.binary_search(&step).is_ok()
    }

    pub fn targets(&self, from: Square) -> impl Iterator<Item = Square> + '_ {
        targets(&self.moves, from)
    }

    /// The squares that a move joins to this one, in either direction.
    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        self.targets(square).chain(targets(&self.against, square))
    }
}

fn targets(sorted: &[Move], from: Square) -> impl Iterator<Item = Square> + '_ {
    let later = &sorted[sorted.partition_point(|step| step.from < from)..];
    later.iter().take_while(move |step| step.from == from).map(|step| step.to)
}
