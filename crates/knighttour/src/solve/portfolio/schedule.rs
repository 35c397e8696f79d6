//! The turns that the engines take once cycle patching has stalled.
//!
//! Two teams get the same work in each round, and twice as much in the next, so the engine that
//! settles a problem never waits for more than a few times its own need. The *finders* are cycle patching
//! and fresh starts of it. The *provers* are the Held-Karp bound and the complete searches. Neither looks at what the other does
//! within a round, so they can run side by side, and the finders' tour counts first if both have one.
//!
//! A unit of work is a node that cycle patching visits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::finders::Finders;
use super::provers::Provers;
use crate::graph::{Edges, Graph, Instance};
use crate::model::Tour;
use crate::options::Control;
use crate::random::Random;
use crate::solve::cover::cycle_cover::Cover;
use crate::solve::halt::Halt;
use crate::threads::Threads;

/// Rounds with less work do not pay for a thread.
const WORK_WORTH_A_THREAD: u64 = 15_000;

/// Runs rounds, the first of so much `work`, until the problem is settled.
pub(crate) fn alternate<E: Edges>(
    graph: &Graph<E>,
    instance: Option<&Instance<'_>>,
    cover: Cover,
    mut work: u64,
    random: &mut Random,
    control: &Control,
) -> Result<Tour, Halt> {
    let mut finders = Finders::new(graph, instance, cover, random.fork(), control)?;
    let mut provers = Provers::new(graph, instance, random.fork());
    let mut spent = 0;
    loop {
        let (cover, spots) = (finders.patcher.cover().clone(), finders.patcher.trouble_spots(2));
        let threads = Threads(if work < WORK_WORTH_A_THREAD { 1 } else { control.threads.count() });
        control.report("turns", finders.patcher.cycles, "cycles");
        // Phases that overlap cannot be timed apart.
        let teams = if threads.0 > 1 { control.silent() } else { control.clone() };
        let [found, refuted] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        let (finders_say, provers_say) = threads.join(
            || {
                let outcome = finders.turn(work, &teams.until(&refuted));
                found.store(!matches!(outcome, Ok(None)), Ordering::Relaxed);
                outcome
            },
            || {
                let outcome = provers.turn(work, &cover, &spots, &teams.until(&found));
                refuted.store(matches!(outcome, Err(Halt::Refuted(_))), Ordering::Relaxed);
                outcome
            },
            || _ = control.check(),
        );
        spent += work;
        control.report("work", (finders.patcher.work + spent) as usize, "units");
        match (finders_say, provers_say) {
            (Ok(Some(tour)), _) | (Ok(None), Ok(Some(tour))) => return Ok(tour),
            (Ok(None) | Err(Halt::Stopped), Err(halt)) | (Err(halt), _) => return Err(halt),
            (Ok(None), Ok(None)) => work = control.next_round(work)?,
        }
    }
}
