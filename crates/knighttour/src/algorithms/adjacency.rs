//! What a graph search needs to know of a graph.

/// The nodes are numbered from 0. A search keeps a cursor for each node on its stack, which may hold every node of the
/// graph, so this takes a small cursor where an iterator would carry references too.
pub(crate) trait Adjacency {
    type Cursor;

    /// Before the first neighbour of a node.
    fn cursor(&self, node: u32) -> Self::Cursor;

    fn next(&self, node: u32, cursor: &mut Self::Cursor) -> Option<u32>;
}

/// Plain lists, for the tests of the searches.
#[cfg(test)]
impl Adjacency for Vec<Vec<u32>> {
    type Cursor = usize;

    fn cursor(&self, _: u32) -> usize {
        0
    }

    fn next(&self, node: u32, cursor: &mut usize) -> Option<u32> {
        *cursor += 1;
        self[node as usize].get(*cursor - 1).copied()
    }
}
