//! Union-find (disjoint sets), with union by size and path halving. An operation takes nearly constant time.

#[derive(Clone, Default)]
pub(crate) struct UnionFind {
    parent: Vec<u32>,
    size: Vec<u32>,
}

impl UnionFind {
    /// From the root of each member's set. Every set counts as of size 1.
    pub fn from_roots(roots: Vec<u32>) -> Self {
        Self { size: vec![1; roots.len()], parent: roots }
    }

    pub fn add(&mut self, size: u32) {
        self.parent.push(self.parent.len() as u32);
        self.size.push(size);
    }

    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parent[member as usize];
            if parent == member {
                return member;
            }
            let grandparent = self.parent[parent as usize];
            self.parent[member as usize] = grandparent;
            member = grandparent;
        }
    }

    pub fn member_count(&self) -> u32 {
        self.parent.len() as u32
    }

    pub fn size(&self, root: u32) -> u32 {
        self.size[root as usize]
    }

    /// Joins the sets of two members, unless they are one already.
    #[inline]
    pub fn unite(&mut self, one: u32, other: u32) {
        let (one, other) = (self.find(one), self.find(other));
        if one != other {
            self.join(one, other);
        }
    }

    /// Copies sets of as many members, without allocating.
    pub fn reset_to(&mut self, other: &Self) {
        self.parent.copy_from_slice(&other.parent);
        self.size.copy_from_slice(&other.size);
    }

    /// Joins two distinct roots, and returns the one that remains.
    pub fn join(&mut self, one: u32, other: u32) -> u32 {
        let (small, large) = if self.size(one) < self.size(other) { (one, other) } else { (other, one) };
        self.parent[small as usize] = large;
        self.size[large as usize] += self.size(small);
        large
    }
}
