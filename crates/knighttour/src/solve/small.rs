//! A depth-first search of an undirected graph of at most 64 vertices, whose edges are one word for each.
//!
//! It propagates as `graph` does, but has nothing to set up, and so takes a twentieth of the time on a stream of tiny
//! graphs. It gives up early, and leaves a hard graph to the pipeline.

pub(crate) const MOST_VERTICES: usize = 64;

/// The branches of the first try. Each restart sets out from another vertex, and has twice as many.
const FIRST_BUDGET: u32 = 48;
/// The last try takes about as long as the pipeline does on a graph that is no trouble.
const LAST_BUDGET: u32 = FIRST_BUDGET << 8;

/// For each vertex, a bit for each of its neighbours.
pub(crate) type Neighbours = [u64];

/// The search ran out of branches.
pub(crate) struct TooHard;

/// A Hamiltonian cycle, or `None` if there is none.
pub(crate) fn find_cycle(graph: &Neighbours) -> Result<Option<Vec<u32>>, TooHard> {
    let budgets = std::iter::successors(Some(FIRST_BUDGET), |&budget| (budget < LAST_BUDGET).then_some(2 * budget));
    let mut tries = budgets.zip((0..).step_by(37)).map(|(budget, first)| {
        let mut search = Search { budget, taken: [[0; 2]; MOST_VERTICES], found: 0, limit: 1 };
        search.run(graph, first).map(|()| (search.found > 0).then(|| search.cycle(graph.len())))
    });
    tries.find(Result::is_ok).unwrap_or(Err(TooHard))
}

/// The number of Hamiltonian cycles without regard to direction, up to a limit.
pub(crate) fn count_cycles(graph: &Neighbours, limit: u64) -> Result<u64, TooHard> {
    let mut search = Search { budget: LAST_BUDGET, taken: [[0; 2]; MOST_VERTICES], found: 0, limit };
    search.run(graph, 0).map(|()| search.found)
}

/// It is copied at each branch, which costs less than a trail.
#[derive(Clone)]
struct State {
    free: [u64; MOST_VERTICES],
    far_end: [u8; MOST_VERTICES],
    /// The vertices that need an edge, and those that need two.
    unfinished: u64,
    untouched: u64,
    paths: usize,
    /// An end of the path that was last made longer.
    latest: usize,
}

struct Search {
    budget: u32,
    /// The edges of the present branch, each at the number of paths that it left.
    taken: [[u8; 2]; MOST_VERTICES],
    found: u64,
    limit: u64,
}

fn lowest(bits: u64) -> usize {
    bits.trailing_zeros() as usize % MOST_VERTICES
}

fn without_lowest(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}

impl Search {
    fn run(&mut self, graph: &Neighbours, first: usize) -> Result<(), TooHard> {
        if graph.len() < 3 {
            return Ok(());
        }
        let all = u64::MAX >> (MOST_VERTICES - graph.len());
        let mut state = State {
            free: [0; MOST_VERTICES],
            far_end: std::array::from_fn(|vertex| vertex as u8),
            unfinished: all,
            untouched: all,
            paths: graph.len(),
            latest: first % graph.len(),
        };
        state.free[..graph.len()].copy_from_slice(graph);
        self.descend(&mut state, all)
    }

    /// Goes through the cycles that extend a state, in which the `changed` vertices have yet to be looked at.
    fn descend(&mut self, state: &mut State, mut changed: u64) -> Result<(), TooHard> {
        while self.found < self.limit && self.propagate(state, changed) {
            if state.paths == 0 {
                self.found += 1;
                break;
            }
            self.budget = self.budget.checked_sub(1).ok_or(TooHard)?;
            let (vertex, mut child) = (state.latest, state.clone());
            let ends = state.free[vertex] & !state.untouched;
            let other = lowest(if ends != 0 { ends } else { state.free[vertex] });
            changed = self.take(&mut child, vertex, other);
            self.descend(&mut child, changed)?;
            changed = state.drop_edge(vertex, other);
        }
        Ok(())
    }

    /// Returns false on a conflict.
    #[inline(always)]
    fn propagate(&mut self, state: &mut State, mut changed: u64) -> bool {
        while changed & state.unfinished != 0 {
            let vertex = lowest(changed & state.unfinished);
            changed ^= 1 << vertex;
            let free = state.free[vertex];
            let last_needed = if state.untouched >> vertex & 1 == 1 { without_lowest(free) } else { free };
            if last_needed == 0 {
                return false;
            } else if without_lowest(last_needed) == 0 {
                changed |= self.take(state, vertex, lowest(free));
            }
        }
        true
    }

    /// Returns the vertices that have changed.
    #[inline(always)]
    fn take(&mut self, state: &mut State, one: usize, other: usize) -> u64 {
        let mut changed = state.drop_edge(one, other);
        let ends = [one, other].map(|vertex| usize::from(state.far_end[vertex]) % MOST_VERTICES);
        (state.far_end[ends[0]], state.far_end[ends[1]]) = (ends[1] as u8, ends[0] as u8);
        (state.paths, state.latest) = (state.paths - 1, ends[1]);
        self.taken[state.paths] = [one as u8, other as u8];
        for vertex in [one, other] {
            if state.untouched >> vertex & 1 == 0 {
                state.unfinished ^= 1 << vertex;
                let mut others = std::mem::take(&mut state.free[vertex]);
                changed |= others;
                while others != 0 {
                    state.free[lowest(others)] ^= 1 << vertex;
                    others = without_lowest(others);
                }
            }
            state.untouched &= !(1 << vertex);
        }
        changed | if state.paths > 1 { state.drop_edge(ends[0], ends[1]) } else { 1 << ends[0] }
    }

    /// The vertices in order, once all edges are taken.
    fn cycle(&self, length: usize) -> Vec<u32> {
        let mut partners = [0u64; MOST_VERTICES];
        for &[one, other] in &self.taken[..length] {
            partners[usize::from(one)] |= 1 << other;
            partners[usize::from(other)] |= 1 << one;
        }
        let (mut previous, mut vertex) = (0, 0);
        let next = |_| {
            (previous, vertex) = (vertex, lowest(partners[vertex] & !(1 << previous)));
            previous as u32
        };
        (0..length).map(next).collect()
    }
}

impl State {
    #[inline(always)]
    fn drop_edge(&mut self, one: usize, other: usize) -> u64 {
        self.free[one] &= !(1 << other);
        self.free[other] &= !(1 << one);
        1 << one | 1 << other
    }
}
