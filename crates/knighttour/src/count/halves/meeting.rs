//! Taking both halves from their heads to the join, depth first.

use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::BigUint;

use super::join::{Joiner, Matrices};
use super::layer::Stepper;
use super::plan::Plan;
use super::ranks::{MOST_TABULATED, Tables, Tally};
use super::store::{Group, Layer, Pool, View};
use crate::count::frontier::degree;
use crate::error::{Error, ErrorKind};
use crate::options::Control;
use crate::threads::Threads;

/// Fewer groups are not worth splitting, as each part pays for the setting up of each step.
const GROUPS_WORTH_SPLITTING: usize = 200;
/// The bytes of the tables with those for the most ends, and without. They repay their making if the heads are as large.
const BYTES_OF_TABLES: [usize; 2] = [160 << 20, 20 << 20];
/// Each further stage that a key is fixed for saves memory, and repeats the first steps more often.
const MOST_STAGES_AT_ONCE: usize = 5;
/// A layer needs so many times its own memory to be finished.
const ROOM_FOR_A_HALF: usize = 3;
/// So many threads work on different branches. Any more share the parts of those.
const MOST_BRANCHES_AT_ONCE: usize = 4;
/// The largest branch needs about so many times the memory of the heads.
const ROOM_FOR_A_BRANCH: usize = 8;

/// A count that has swept the heads of its halves, and can count any of its shards.
pub(in crate::count) struct Meeting<'a> {
    plan: &'a Plan,
    heads: Vec<Layer<'a>>,
    tables: Tables,
    matrices: Matrices,
    most_tabulated: usize,
    pool: &'a Pool,
    control: &'a Control,
}

/// One thread's way through some shards.
struct Descent<'m, 'a> {
    meeting: &'m Meeting<'a>,
    shards: &'m Range<u32>,
    /// It may share its parts among so many.
    threads: usize,
    stepper: Stepper<'m, 'a>,
}

impl<'a> Meeting<'a> {
    pub(super) fn new(plan: &'a Plan, pool: &'a Pool, control: &'a Control) -> Result<Self, Error> {
        pool.claim(BYTES_OF_TABLES[1])?;
        let (tables, matrices, most_tabulated) = (Tables::new(), Matrices::default(), MOST_TABULATED - 2);
        let mut meeting = Self { plan, heads: Vec::new(), tables, matrices, most_tabulated, pool, control };
        control.report("sweep", plan.heads[0].len(), "squares to go");
        let heads =
            control.threads.map(&plan.heads, |steps| meeting.stepper().advance(Layer::initial(pool)?.view(), steps, 1));
        meeting.heads = heads.into_iter().flat_map(Result::transpose).collect::<Result<_, _>>()?;
        if meeting.bytes() >= BYTES_OF_TABLES[0] as u64 && pool.claim(BYTES_OF_TABLES[0]).is_ok() {
            meeting.most_tabulated = MOST_TABULATED;
        }
        Ok(meeting)
    }

    pub fn bytes(&self) -> u64 {
        self.heads.iter().map(|head| head.bytes() as u64).sum()
    }

    fn stepper(&self) -> Stepper<'_, 'a> {
        let Self { most_tabulated, pool, control, .. } = *self;
        Stepper { tables: &self.tables, most_tabulated, pool, control, tally: Tally::new() }
    }

    /// The cycles of some ranges of shards, each within one branch. `done` hears of each as it ends.
    pub fn count(
        &self,
        ranges: &[Range<u32>],
        done: impl Fn(&Range<u32>, &BigUint) -> Result<(), Error> + Sync,
    ) -> Result<BigUint, Error> {
        let (threads, left, failure) = (self.control.threads.count(), AtomicUsize::new(ranges.len()), OnceLock::new());
        let count = |shards: &Range<u32>, threads: usize| {
            let (key, heads) =
                (self.plan.first_key(shards.start), [0, 1].map(|half| self.heads[half % self.heads.len()].view()));
            let cycles =
                Descent { meeting: self, shards, threads, stepper: self.stepper() }.with_key(heads, 0..=0, key)?;
            let cycles = cycles * self.plan.images(key).len();
            self.control.report("meet", left.fetch_sub(1, Ordering::Relaxed) - 1, "branches to go");
            done(shards, &cycles).map(|()| cycles)
        };
        self.control.report("meet", ranges.len(), "branches to go");
        let fitting = (1..=MOST_BRANCHES_AT_ONCE)
            .rfind(|&count| self.pool.expect(count * ROOM_FOR_A_BRANCH * self.bytes() as usize).is_ok());
        let at_once = threads.min(fitting.unwrap_or(1));
        let beside_others = |shards| match failure.get().is_none().then(|| count(shards, threads.div_ceil(at_once)))? {
            Err(error) if error.kind() == ErrorKind::Memory && threads > 1 => None,
            result => result.map_err(|error| _ = failure.set(error)).ok(),
        };
        let results = Threads(at_once).map(ranges, beside_others);
        if let Some(error) = failure.into_inner() {
            return Err(error);
        }
        // What did not fit beside the others may fit alone.
        results.into_iter().zip(ranges).map(|(cycles, shards)| cycles.map_or_else(|| count(shards, threads), Ok)).sum()
    }
}

impl Descent<'_, '_> {
    /// Takes two layers from the beginning of a stage to the end of the count.
    fn finish(&mut self, views: [View<'_>; 2], stage: usize) -> Result<BigUint, Error> {
        let plan = self.meeting.plan;
        let mut advance =
            |half: usize| self.stepper.advance(views[half], &plan.stages[stage].steps[half], self.threads);
        match advance(0).and_then(|one| Ok([one, advance(1)?])) {
            Ok(made) => self.split([0, 1].map(|half| made[half].as_ref().map_or(views[half], Layer::view)), stage),
            Err(error) if error.kind() == ErrorKind::Memory => {
                // It takes longer to make the states of each key by themselves.
                let (before, gates) = (plan.stages[stage - 1].settled, plan.stages[stage].settled);
                let mut keys: Vec<u64> =
                    views[0].groups.iter().map(|group| plan.key(0, group.pattern, before)).collect();
                keys.dedup();
                let more = 3u64.pow((gates - before) as u32);
                keys.into_iter()
                    .flat_map(|key| key * more..(key + 1) * more)
                    .map(|key| self.with_key(views, stage..=stage, key))
                    .sum()
            }
            Err(error) => Err(error),
        }
    }

    /// The same for the states that end some stages with one key. If they are too many, it takes in the next stage too.
    fn with_key(&mut self, views: [View<'_>; 2], stages: RangeInclusive<usize>, key: u64) -> Result<BigUint, Error> {
        let (all, (first, last)) = (&self.meeting.plan.stages, stages.into_inner());
        match self.only_with_key(views, first..=last, key) {
            Err(error)
                if error.kind() == ErrorKind::Memory && first == 0 && last < MOST_STAGES_AT_ONCE.min(all.len()) - 1 =>
            {
                let more = 3u64.pow((all[last + 1].settled - all[last].settled) as u32);
                (key * more..(key + 1) * more).map(|key| self.with_key(views, first..=last + 1, key)).sum()
            }
            result => result,
        }
    }

    /// No states of other keys are made.
    fn only_with_key(
        &mut self,
        views: [View<'_>; 2],
        stages: RangeInclusive<usize>,
        key: u64,
    ) -> Result<BigUint, Error> {
        let (Meeting { plan, pool, control, .. }, stage) = (self.meeting, *stages.end());
        control.check()?;
        if !overlap(&plan.shards_of(key, plan.stages[stage].settled), self.shards) {
            return Ok(BigUint::ZERO);
        }
        let mut advance = |half: usize| {
            let mut steps: Vec<_> =
                plan.stages[stages.clone()].iter().flat_map(|stage| stage.steps[half].clone()).collect();
            let mut ranges = Vec::new();
            for (gate, wanted) in plan.gates.iter().zip(Plan::degrees(key, plan.stages[stage].settled)) {
                let most = if half == 0 { wanted } else { 2 - wanted };
                let (edges, mut least) = (steps.iter_mut().rev().flat_map(|each| &mut each.step.edges), most);
                for edge in edges.filter(|edge| edge.link.node == gate.nodes[half]) {
                    (edge.least, edge.most) = (edge.least.max(least), edge.most.min(most));
                    least = least.saturating_sub(1);
                }
                ranges.push((gate.slots[half], least..=most));
            }
            let fits =
                |group: &&Group| ranges.iter().all(|(slot, range)| range.contains(&degree(group.pattern, *slot)));
            let groups: Vec<Group> = views[half].groups.iter().filter(fits).copied().collect();
            let layer = self.stepper.advance(View { groups: &groups, ..views[half] }, &steps, self.threads)?;
            // It would be no use to go on without room for the other half, and for the parts of both.
            pool.expect(self.meeting.bytes() as usize + ROOM_FOR_A_HALF * layer.as_ref().map_or(0, Layer::bytes))?;
            Ok::<_, Error>(layer.ok_or(groups))
        };
        let made = [advance(0)?, advance(1)?];
        self.split(
            [0, 1].map(|half| made[half].as_ref().map_or_else(|groups| View { groups, ..views[half] }, Layer::view)),
            stage,
        )
    }

    /// The same from the end of a stage.
    fn split(&mut self, views: [View<'_>; 2], stage: usize) -> Result<BigUint, Error> {
        let Self { meeting, shards, threads, .. } = *self;
        let (gates, is_last) = (meeting.plan.stages[stage].settled, stage + 1 == meeting.plan.stages.len());
        let (groups, starts) = self.matched(views, gates, if is_last { 1 } else { GROUPS_WORTH_SPLITTING });
        let part = |bounds: &[[usize; 2]]| {
            [0, 1].map(|half| View { groups: &groups[half][bounds[0][half]..bounds[1][half]], ..views[half] })
        };
        let parts = starts.windows(2).map(part);
        if is_last {
            return meeting.control.check().map(|()| self.join(parts)).map_err(Error::from);
        } else if threads == 1 {
            return parts.map(|part| self.finish(part, stage + 1)).sum();
        }
        let each = threads.div_ceil(parts.len().max(1));
        let finish =
            |part| Descent { meeting, shards, threads: each, stepper: meeting.stepper() }.finish(part, stage + 1);
        Threads(threads).map(parts, finish).into_iter().sum()
    }

    /// Each part is one pattern and its counterpart.
    fn join<'v>(&mut self, parts: impl Iterator<Item = [View<'v>; 2]>) -> BigUint {
        let Meeting { tables, matrices, .. } = self.meeting;
        let mut joiner = Joiner { tables, matrices, tally: &mut self.stepper.tally, spare: Vec::new() };
        let (mut terms, mut total) = ([Vec::new(), Vec::new()], BigUint::ZERO);
        for part in parts {
            for (terms, view) in terms.iter_mut().zip(part) {
                terms.clear();
                terms.extend(view.terms(&view.groups[0]));
            }
            total += joiner.join(part[0].groups[0].ends.into(), &terms[0], &terms[1]);
        }
        total
    }

    /// The groups of these shards that have a counterpart in the other half, by their keys; and where each part begins.
    fn matched(&self, views: [View<'_>; 2], gates: usize, least: usize) -> ([Vec<Group>; 2], Vec<[usize; 2]>) {
        let (plan, shards) = (self.meeting.plan, self.shards);
        let keyed = [0, 1].map(|half| {
            let mut keyed: Vec<(u64, u32)> = (0..)
                .zip(views[half].groups)
                .map(|(place, group)| (plan.key(half, group.pattern, gates), place))
                .collect();
            keyed.sort_unstable_by_key(|each| each.0);
            keyed
        });
        let [ones, others] = keyed.each_ref().map(|keyed| keyed.chunk_by(|one, other| one.0 == other.0));
        let (mut others, mut groups, mut starts) = (others.peekable(), [Vec::new(), Vec::new()], vec![[0, 0]]);
        for one in ones {
            while others.next_if(|other| other[0].0 < one[0].0).is_some() {}
            let own = plan.shards_of(one[0].0, gates);
            if let Some(other) = others.next_if(|other| other[0].0 == one[0].0 && overlap(&own, shards)) {
                for (half, same) in [one, other].into_iter().enumerate() {
                    groups[half].extend(same.iter().map(|each| views[half].groups[each.1 as usize]));
                }
                starts.extend(
                    (groups[0].len() >= starts[starts.len() - 1][0] + least).then(|| groups.each_ref().map(Vec::len)),
                );
            }
        }
        starts.push(groups.each_ref().map(Vec::len));
        starts.dedup();
        (groups, starts)
    }
}

fn overlap(one: &Range<u32>, other: &Range<u32>) -> bool {
    one.start < other.end && other.start < one.end
}
