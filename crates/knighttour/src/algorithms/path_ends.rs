//! Arcs that are to become one cycle, as paths that know their ends, with undo. It finds the arc that would close a subtour.

pub(crate) struct PathEnds {
    /// Where the arc from each node leads, if it has one.
    next: Vec<u32>,
    /// At each end of a path, its other end.
    far_end: Vec<u32>,
    /// Each arc with its time, and the ends of the path that it made.
    joins: Vec<(usize, [u32; 2], [u32; 2])>,
}

impl PathEnds {
    pub fn new(nodes: usize) -> Self {
        Self { next: vec![0; nodes], far_end: (0..nodes as u32).collect(), joins: Vec::new() }
    }

    /// Adds an arc from the end of one path to the beginning of another, or the last arc of a cycle of so many nodes; and
    /// fails for any other. Gives the arc that would now close a subtour.
    #[inline]
    pub fn join(&mut self, arc @ [from, to]: [u32; 2], time: usize, nodes: usize) -> Result<Option<[u32; 2]>, ()> {
        let [first, last] = arc.map(|end| self.far_end[end as usize]);
        if first == to && self.joins.len() + 1 != nodes {
            return Err(());
        }
        self.joins.push((time, arc, [first, last]));
        (self.next[from as usize], self.far_end[first as usize], self.far_end[last as usize]) = (to, last, first);
        Ok((first != to && self.joins.len() + 1 != nodes).then_some([last, first]))
    }

    /// Takes back the arcs from this time on, and shows `undone` each.
    #[inline]
    pub fn retreat(&mut self, time: usize, mut undone: impl FnMut([u32; 2])) {
        while let Some((_, arc, far)) = self.joins.pop_if(|join| join.0 >= time) {
            for (end, far) in arc.into_iter().zip(far) {
                (self.far_end[end as usize], self.far_end[far as usize]) = (far, end);
            }
            undone(arc);
        }
    }

    /// The nodes along the arcs from one. The caller knows where they end.
    pub fn from(&self, node: u32) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(node), |&node| Some(self.next[node as usize]))
    }

    /// The arcs of the path that another would close.
    pub fn closed_by(&self, [last, first]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.from(first).take_while(move |&node| node != last).map(|node| [node, self.next[node as usize]])
    }
}
