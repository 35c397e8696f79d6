//! How many tours make each move.

use std::collections::BTreeMap;
use std::io::Write;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::count::{Count, as_moves, count_under};
use super::count_options::CountOptions;
use super::counter::{Counter, NARROW};
use super::list::Tours;
use crate::count::SweepPlan;
#[cfg(feature = "draw")]
use crate::draw::Picture;
use crate::error::{Error, ErrorKind};
use crate::graph::with_edges;
use crate::graph::{Edges, Graph, Instance, Node};
use crate::model::{Move, Problem};
use crate::notation::csv_cell;
use crate::options::{Control, Options};

/// What [`count_moves`] finds. [`Picture::of_move_counts`] draws it.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveCounts {
    problem: Problem,
    directed: bool,
    total: Count,
    moves: Vec<(Move, Count)>,
    shares: Vec<(Move, f32)>,
}

impl MoveCounts {
    /// The number of all tours.
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// Whether a move and its reverse are counted apart.
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// Each move that the problem allows, in order, with the tours that make it. Without direction the smaller square is first.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (Move, &Count)> {
        self.moves.iter().map(|(step, count)| (*step, count))
    }

    /// Writes a line `X1,Y1,X2,Y2,TOURS` for each move; on a graph, `FROM,TO,TOURS`.
    pub fn write(&self, out: &mut dyn Write) -> Result<(), Error> {
        let mut out = std::io::BufWriter::new(out);
        for (step, count) in self.moves() {
            let [from, to] = [step.from, step.to].map(|square| match self.problem.vertices() {
                Some(graph) => csv_cell(&graph.name(square).unwrap_or_default()).into_owned(),
                None => format!("{},{}", square.row, square.column),
            });
            writeln!(out, "{from},{to},{count}")?;
        }
        Ok(out.flush()?)
    }
}

#[cfg(feature = "draw")]
impl<'a> Picture<'a> {
    /// A heat map, in which a move is the darker and thicker, the more tours make it in either direction. It cannot be
    /// text, and nothing in it moves.
    pub fn of_move_counts(counts: &'a MoveCounts) -> Self {
        Self::of_shares(&counts.problem, &counts.shares, &counts.total.0)
    }
}

/// Each pair of squares that some tour joins, with the share of all tours that do.
fn shares(moves: &[(Move, Count)], total: &BigUint) -> Vec<(Move, f32)> {
    let mut sums = BTreeMap::<Move, BigUint>::new();
    for (step, count) in moves.iter().filter(|each| each.1.0 != BigUint::ZERO) {
        *sums.entry(step.reversed().min(*step)).or_default() += &count.0;
    }
    let share = |sum: BigUint| u64::try_from((sum << 40u8) / total).unwrap_or(0) as f32 / (1u64 << 40) as f32;
    sums.into_iter().map(|(step, sum)| (step, share(sum))).collect()
}

/// The total, and the tours of each move that has any.
type Found = (BigUint, FxHashMap<Move, BigUint>);

/// Counts, for each move, the tours that make it. A limit and classes are refused.
///
/// ```
/// use knighttour::{CountOptions, Move, Options, Problem, Square, count_moves};
///
/// let counts = count_moves(&Problem::new(6, 6)?, &CountOptions::new(), &Options::new())?;
/// let middle = Move::new(Square::new(3, 3), Square::new(4, 5));
/// assert_eq!(counts.moves().find(|each| each.0 == middle).unwrap().1.to_u128(), Some(620));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn count_moves(problem: &Problem, what: &CountOptions, options: &Options) -> Result<MoveCounts, Error> {
    what.refuse_limit_and_classes("the count of each move")?;
    let (control, (relaxed, directed)) = (&options.start(), as_moves(problem, what.directed));
    let what = &what.directed(directed);
    let mut counter = Counter::new(&relaxed, None, what, control)?;
    let instance = if counter.is_search_short()? { None } else { counter.instance.take() };
    drop(counter);
    let both_ways = |edge: Move| [edge, edge.reversed()].into_iter().filter(|&step| !problem.bars(step));
    let mut moves: Vec<Move> =
        if directed { problem.edges().flat_map(both_ways).collect() } else { problem.edges().collect() };
    moves.sort_unstable();
    moves.dedup();

    let (total, mut found) = match &instance {
        None => by_listing(&relaxed, directed, control)?,
        Some(instance) => with_edges!(instance, E => by_diagram::<E>(instance, what, control)?)
            .map_or_else(|| one_by_one(instance, &moves, what, control), Ok)?,
    };
    let moves: Vec<_> = moves.into_iter().map(|step| (step, Count(found.remove(&step).unwrap_or_default()))).collect();
    Ok(MoveCounts { problem: problem.clone(), directed, shares: shares(&moves, &total), total: Count(total), moves })
}

fn by_listing(problem: &Problem, directed: bool, control: &Control) -> Result<Found, Error> {
    let (mut tours, mut total) = (Tours::new(problem, None, control.clone())?.directed(directed), 0u64);
    let mut found = FxHashMap::<Move, u64>::default();
    while let Some(tour) = tours.advance(u64::MAX)? {
        total += 1;
        for step in tour.moves() {
            *found.entry(if directed { step } else { step.min(step.reversed()) }).or_default() += 1;
        }
    }
    Ok((total.into(), found.into_iter().map(|(step, tours)| (step, tours.into())).collect()))
}

/// All at once, from a sweep there and back. `None` if that is too wide, or cannot tell the directions apart.
fn by_diagram<E: Edges>(
    instance: &Instance<'_>,
    what: &CountOptions,
    control: &Control,
) -> Result<Option<Found>, Error> {
    let (direction, found) = (instance.direction, Graph::<E>::symmetric(instance, None, control)?);
    let has_direction = what.directed && (direction.matters || direction.is_fixed);
    let Some((graph, motions)) = found.filter(|found| !found.0.is_complete() && !has_direction) else {
        return Ok(None);
    };
    let sweep_plan = SweepPlan::plan(instance, &graph, &motions, control)?;
    let diagram = match sweep_plan
        .filter(|plan| plan.width() <= NARROW || !motions.is_empty())
        .map(|plan| plan.tours(what.bytes(), control))
    {
        None => return Ok(None),
        Some(Err(error)) if error.kind() == ErrorKind::Memory => return Ok(None),
        Some(diagram) => diagram?,
    };
    let (mut uses, total, copies) = (diagram.uses(control)?, diagram.total(), 1 + u8::from(direction.has_twin_hubs));
    let mut found = FxHashMap::default();
    for edge in graph.possible_edges().filter(|edge: &[Node; 2]| !graph.is_hub(edge[1])) {
        let tours = if graph.is_taken(edge) { total.clone() } else { uses.remove(&edge).unwrap_or_default() } / copies;
        let step = Move::new(graph.square(edge[0]), graph.square(edge[1]));
        found.extend([(step.reversed(), tours.clone()), (step, tours)]);
    }
    Ok(Some((total * (1 + u8::from(what.directed)) / copies, found)))
}

/// A count for one of each set of moves that are images of each other.
fn one_by_one(instance: &Instance<'_>, moves: &[Move], what: &CountOptions, control: &Control) -> Result<Found, Error> {
    let (problem, direction) = (instance.problem, instance.direction);
    let is_reversible = !direction.matters && !direction.is_fixed;
    let (total, motions) = (count_under(problem, what, control)?, problem.motions(what.directed));
    let mut found = FxHashMap::default();
    for (done, &step) in moves.iter().enumerate() {
        if found.contains_key(&step) {
            continue;
        }
        control.report("moves", moves.len() - done, "moves to go");
        // A given move has a direction, which must not be at odds with the rest of the problem where none is asked for.
        let tours = if what.directed || is_reversible {
            let given = problem.given.iter().copied().chain([step.into()]).collect();
            count_under(&Problem { given, ..problem.clone() }, what, &control.silent())?
        } else {
            &total - count_under(&problem.without_edges(std::iter::once(step)), what, &control.silent())?
        };
        for image in motions.iter().map(|motion| motion.step(problem, step)) {
            found.insert(image, tours.clone());
            found.extend((is_reversible || !what.directed).then(|| (image.reversed(), tours.clone())));
        }
    }
    Ok((total, found))
}

#[cfg(test)]
mod tests {
    use knighttour::brute;

    use super::*;

    /// Small problems are always listed, and the tests of the interface hold that to brute force.
    #[test]
    fn the_diagram_and_the_single_counts_agree_with_the_list() {
        let (control, mut diagrams) = (&Control::default(), 0);
        let cases = brute::cases(42, 500)
            .chain(brute::symmetric_cases(42, 300, false))
            .chain(brute::symmetric_cases(43, 400, true));
        for ((problem, _), directed) in cases.filter(|case| !case.1.is_empty()).zip([false, true].into_iter().cycle()) {
            let (what, instance) = (
                &CountOptions::new().directed(directed).memory(1 << 30),
                Instance::compile(&problem, control).unwrap().unwrap(),
            );
            let listed = count_moves(&problem, what, &Options::new()).unwrap();
            let moves: Vec<Move> = listed.moves().map(|each| each.0).collect();
            let swept = match instance.lone_square() {
                Some(_) => None,
                None => with_edges!(instance, E => by_diagram::<E>(&instance, what, control).unwrap()),
            };
            diagrams += usize::from(swept.is_some());
            for (total, found) in swept.into_iter().chain([one_by_one(&instance, &moves, what, control).unwrap()]) {
                assert_eq!(total, listed.total.0, "{directed} {problem}");
                assert!(
                    listed.moves().all(|(step, count)| found.get(&step).cloned().unwrap_or_default() == count.0),
                    "{directed} {problem}"
                );
            }
        }
        assert!(diagrams > 150, "{diagrams}");
    }
}
