//! What the search writes down when a proof is wanted: each clause, after all that it follows from.

use crate::algorithms::cdcl::Literal;
use crate::solve::network::Vertex;

pub(crate) enum Note {
    /// The edges of this clause would close a cycle, with the paths at their ends.
    Loop(Vec<Literal>),
    /// The vertices of one side are short of edges from the others. Only the next clause needs this.
    Shortage { vertices: Vec<Vertex>, side: bool },
    /// The vertices are a cycle, so some edge leaves those of one side. Only the next clause needs this.
    Cycle { vertices: Vec<Vertex>, side: bool },
    /// It follows by propagation. One that was learnt has the number of its conflict, and the others 0.
    Clause { literals: Vec<Literal>, conflict: u32 },
    /// No later clause needs the one of this conflict.
    Forgotten(u32),
}

#[derive(Default)]
pub(super) struct Notes {
    kept: Option<Vec<Note>>,
    /// How much of the trail has been noted as facts.
    pub facts: usize,
}

impl Notes {
    #[inline]
    pub fn are_kept(&self) -> bool {
        self.kept.is_some()
    }

    #[inline]
    pub fn add(&mut self, note: impl FnOnce() -> Note) {
        if let Some(notes) = &mut self.kept {
            notes.push(note());
        }
    }

    pub fn take(&mut self) -> Vec<Note> {
        self.kept.replace(Vec::new()).unwrap_or_default()
    }
}
