//! Dynamic programming along the vertices of a drawing, for its longest uncrossed cycle or path.
//!
//! Each state keeps the most edges that lead to it. If a layer has too many states, only the most promising go on. It
//! is then a beam search, and proves nothing.

use super::frontier::{Drawing, Fate, Frontier, Reflection, Role, Step};
use crate::options::{Control, Stopped};

/// The states that a thread expands at once, and those of which it drops the repeats at once, which fit its cache.
const PIECE: usize = 1 << 14;
const SHARD: usize = 1 << 12;
/// Their children fit the innermost cache.
const BATCH: usize = 64;
/// A beam is shared among the states with each number of spare ends and of paths, as those cannot be compared.
const MOST_PATHS: usize = 15;
const CLASSES: usize = 3 * (MOST_PATHS + 1);

#[derive(Clone, Copy)]
struct State {
    frontier: Frontier,
    choice: u16,
    edges: u32,
    parent: u32,
    /// Until it is known, whether the state goes on.
    hash: u32,
}

/// How a sweep deals with too many states.
#[derive(Clone, Copy)]
pub(super) enum Plan {
    /// It keeps so many.
    Beam(usize, Guess),
    /// It gives up beyond so many. It finds only the length, and so keeps no way back, and one of two mirror images.
    Proof(usize),
}

/// What makes a state promising, where an edge is worth 1024. These were found by trial on the knight's boards of 11 to 14.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// The costs of an edge that is ruled out, and of a loose end.
    blocked: i64,
    loose_end: i64,
    noise: i64,
    /// The percentage of the beam that is shared equally among the classes.
    shared: usize,
}

pub(super) const GUESSES: [Guess; 2] = [
    Guess { blocked: 200, loose_end: 600, noise: 200, shared: 10 },
    Guess { blocked: 150, loose_end: 300, noise: 50, shared: 30 },
];
const WORTH_OF_A_SPARE_END: i64 = 1500;

#[derive(Default)]
pub(super) struct Swept {
    /// No tour has more edges, unless there were too many states to tell.
    pub bound: Option<u32>,
    /// The edges of the longest tour that a beam found.
    pub edges: Vec<usize>,
    pub states: u64,
}

/// The last choice of a tour.
#[derive(Clone, Copy, Default)]
struct Finish {
    edges: u32,
    vertex: usize,
    parent: u32,
    choice: u16,
}

impl State {
    fn class(&self) -> usize {
        usize::from(self.frontier.loose_ends() / 2).min(MOST_PATHS) * 3 + usize::from(self.frontier.spare_ends)
    }

    fn promise(&self, guess: Guess) -> i64 {
        let Frontier { blocked, spare_ends, .. } = self.frontier;
        let costs =
            i64::from(blocked.count_ones()) * guess.blocked + i64::from(self.frontier.loose_ends()) * guess.loose_end;
        let noise = (i64::from(self.hash >> 16) * guess.noise) >> 16;
        i64::from(self.edges) * 1024 + i64::from(spare_ends) * WORTH_OF_A_SPARE_END - costs + noise
    }
}

pub(super) fn sweep(drawing: &Drawing, plan: Plan, control: &Control) -> Result<Swept, Stopped> {
    let mut layer = vec![vec![State { frontier: drawing.first_frontier(), choice: 0, edges: 0, parent: 0, hash: 0 }]];
    let last_forced =
        drawing.is_forced.iter().rposition(|&is_forced| is_forced).map(|edge| drawing.edges[edge][0] as usize);
    let last_needed =
        [drawing.roles.iter().rposition(|&role| role != Role::Optional), last_forced].map(Option::unwrap_or_default);
    let (mut best, mut is_complete, mut states) = (Finish::default(), true, 0);
    let mut history: Vec<Vec<(u32, u16)>> = Vec::new();
    for vertex in 0..drawing.roles.len() {
        let (step, count) = (drawing.step(vertex, last_needed), layer.iter().map(Vec::len).sum::<usize>());
        states += count as u64;
        let reflection = drawing.reflection(vertex + 1).filter(|_| matches!(plan, Plan::Proof(_)));
        if matches!(plan, Plan::Beam(..)) {
            history.push(layer.iter().flatten().map(|state| (state.parent, state.choice)).collect());
        }
        let shards = count.div_ceil(SHARD).next_power_of_two().min(512);
        let mut pieces: Vec<(u32, Vec<Vec<State>>)> = Vec::new();
        let mut first = 0;
        for shard in layer {
            if pieces.last().is_none_or(|piece| (first - piece.0) as usize >= PIECE.max(count / 64)) {
                pieces.push((first, Vec::new()));
            }
            first += shard.len() as u32;
            pieces.last_mut().expect("one was just added").1.push(shard);
        }
        let expanded = control.threads.map(pieces, |(first, parents)| {
            control.check().map(|()| expand(&step, reflection.as_ref(), first, parents, shards))
        });
        let mut gathered: Vec<Vec<Vec<State>>> = vec![Vec::new(); shards];
        for (children, finish) in expanded.into_iter().collect::<Result<Vec<_>, _>>()? {
            gathered.iter_mut().zip(children).for_each(|(shard, children)| shard.push(children));
            best = if finish.edges > best.edges { Finish { vertex, ..finish } } else { best };
        }
        layer = control.threads.map(gathered, merged);
        match (plan, layer.iter().map(Vec::len).sum::<usize>()) {
            (Plan::Beam(width, guess), count) if count > width => {
                is_complete = false;
                narrow(&mut layer, width, guess, control);
            }
            (Plan::Proof(width), count) if count > width => return Ok(Swept { states, ..Swept::default() }),
            _ => {}
        }
    }
    let edges = (best.edges > 0 && !history.is_empty()).then(|| {
        let back = |&(vertex, (parent, _)): &(usize, (u32, u16))| {
            Some((vertex.checked_sub(1)?, history[vertex][parent as usize]))
        };
        let choices = std::iter::successors(Some((best.vertex, (best.parent, best.choice))), back);
        choices.flat_map(|(vertex, (_, choice))| drawing.chosen(vertex, choice)).collect()
    });
    Ok(Swept { bound: is_complete.then_some(best.edges), edges: edges.unwrap_or_default(), states })
}

/// The children of some states in so many shards, and the longest tour that one of them finishes.
fn expand(
    step: &Step,
    reflection: Option<&Reflection>,
    first: u32,
    parents: Vec<Vec<State>>,
    shards: usize,
) -> (Vec<Vec<State>>, Finish) {
    let room = 2 * parents.iter().map(Vec::len).sum::<usize>() / shards;
    let (mut children, mut best) =
        ((0..shards).map(|_| Vec::with_capacity(room)).collect::<Vec<_>>(), Finish::default());
    let (mut batch, mut parent) = (Vec::<State>::new(), first);
    // Each of these loops reads what the one before has written long ago, so that none waits for its stores.
    for states in parents.iter().flat_map(|states| states.chunks(BATCH)) {
        for state in states {
            step.choices(&state.frontier, |choice| {
                let edges = state.edges + u32::from(choice != 0) + u32::from(choice & choice.wrapping_sub(1) != 0);
                batch.push(State { frontier: state.frontier, choice, edges, parent, hash: 1 });
            });
            parent += 1;
        }
        for State { frontier, choice, edges, parent, hash } in &mut batch {
            if let Err(fate) = step.draw(frontier, *choice) {
                *hash = 0;
                if matches!(fate, Fate::Finished) && *edges > best.edges {
                    best = Finish { edges: *edges, vertex: 0, parent: *parent, choice: *choice };
                }
            }
        }
        batch.retain(|state| state.hash != 0);
        if let Some(reflection) = reflection {
            batch.iter_mut().for_each(|state| state.frontier = reflection.canonical(state.frontier));
        }
        for state in batch.drain(..) {
            let hash = state.frontier.hash();
            children[(hash >> 32) as usize & (shards - 1)].push(State { hash: hash as u32, ..state });
        }
    }
    (children, best)
}

/// Each state once, with its most edges.
fn merged(parts: Vec<Vec<State>>) -> Vec<State> {
    let count: usize = parts.iter().map(Vec::len).sum();
    let (mut states, mut table) = (Vec::<State>::with_capacity(count), vec![u32::MAX; (2 * count).next_power_of_two()]);
    for state in parts.iter().flatten() {
        let mut place = state.hash as usize;
        loop {
            place &= table.len() - 1;
            match states.get_mut(table[place] as usize) {
                Some(known) if known.hash != state.hash || known.frontier != state.frontier => place += 1,
                Some(known) => break *known = if state.edges > known.edges { *state } else { *known },
                None => {
                    table[place] = states.len() as u32;
                    break states.push(*state);
                }
            }
        }
    }
    states
}

fn narrow(layer: &mut [Vec<State>], width: usize, guess: Guess, control: &Control) {
    let ranks = control
        .threads
        .map(layer.iter(), |shard| shard.iter().map(|state| (state.class(), state.promise(guess))).collect::<Vec<_>>());
    let mut classes = vec![Vec::new(); CLASSES];
    ranks.iter().flatten().for_each(|&(class, promise)| classes[class].push(promise));
    let mut all: Vec<i64> = classes.concat();
    let cutoff = |promises: &mut Vec<i64>, share: usize| {
        if promises.len() > share {
            *promises.select_nth_unstable_by(share, |one, other| other.cmp(one)).1
        } else {
            i64::MIN
        }
    };
    let share = width * guess.shared / 100 / classes.iter().filter(|class| !class.is_empty()).count();
    let common = cutoff(&mut all, width * (100 - guess.shared) / 100);
    let cutoffs: Vec<i64> = classes.iter_mut().map(|class| cutoff(class, share).min(common)).collect();
    control.threads.map(layer.iter_mut().zip(ranks), |(shard, ranks)| {
        let mut ranks = ranks.into_iter();
        shard.retain(|_| ranks.next().is_some_and(|(class, promise)| promise > cutoffs[class]));
    });
}
