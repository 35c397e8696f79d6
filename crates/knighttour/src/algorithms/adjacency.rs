//! Adjacency lists, and what a graph search needs to know of a graph.

use std::ops::Range;

/// The nodes are numbered from 0. A search keeps a cursor for each node on its stack, which may hold every node of the
/// graph, so this takes a small cursor where an iterator would carry references too.
pub(crate) trait Adjacency {
    type Cursor;

    /// Before the first neighbour of a node.
    fn cursor(&self, node: u32) -> Self::Cursor;

    fn next(&self, node: u32, cursor: &mut Self::Cursor) -> Option<u32>;
}

/// A list for each of some keys, all in one array: the compressed sparse row form.
#[derive(Clone)]
pub(crate) struct Lists<T = u32> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// By counting sort, so each key's items keep their order.
    pub fn new(keys: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0u32; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut items = vec![T::default(); starts[keys + 1] as usize];
        for (key, item) in pairs {
            items[starts[key as usize + 1] as usize] = item;
            starts[key as usize + 1] += 1;
        }
        starts.pop();
        Self { starts, items }
    }
}

impl<T> Lists<T> {
    /// Adds the list of the next key.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn key_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a key's items stand among all.
    #[inline]
    pub fn range(&self, key: u32) -> Range<u32> {
        self.starts[key as usize]..self.starts[key as usize + 1]
    }

    #[inline]
    pub fn of(&self, key: u32) -> &[T] {
        let range = self.range(key);
        &self.items[range.start as usize..range.end as usize]
    }

    #[inline]
    pub fn all(&self) -> &[T] {
        &self.items
    }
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
