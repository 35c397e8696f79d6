//! A goal together with the earlier ones, whose ties it is to break, as one cost.
//!
//! A tour is judged with so much weight on the earlier goals that they come first. That would freeze a worm, which is
//! guided by a far smaller weight.

use super::energy::{Crossings, Energy, STEEPEST};
use super::move_graph::{HalfEdgeId, MoveGraph};
use crate::error::Error;
use crate::model::{Goal, Move, Tour, offset};

/// The weight of an earlier goal in guiding, and in judging.
const GUIDING: i32 = 4;
const JUDGING: i32 = 1 << 12;
/// The table has an entry for each pair.
const MOST_HEADINGS: usize = 2000;

/// The last is the goal in hand. None counts squares.
#[derive(Clone, Copy)]
pub(crate) struct Objective<'a>(pub &'a [Goal]);

impl<'a> Objective<'a> {
    pub fn goal(self) -> Goal {
        self.0[self.0.len() - 1]
    }

    /// Each goal with its weights, in guiding and in judging.
    fn weighted(self) -> impl Iterator<Item = (Goal, [i32; 2])> + 'a {
        self.0.iter().map(move |&goal| (goal, if goal == self.goal() { [1, 1] } else { [GUIDING, JUDGING] }))
    }

    pub fn cost_of(self, tour: &Tour) -> i64 {
        self.weighted().map(|(goal, [_, weight])| i64::from(weight) * goal.cost_of(tour)).sum()
    }

    /// The weight of a crossing in guiding, with its sign, and how many times more it has in judging.
    pub fn of_a_crossing(self) -> Option<[i32; 2]> {
        let (goal, [guiding, judging]) = self.weighted().find(|each| each.0.counts_crossings())?;
        Some([guiding * goal.sign() as i32, judging / guiding])
    }

    /// So many times the usual temperature leaves the earlier goals a little room to move.
    pub fn warmth(self) -> f32 {
        if self.0.len() > 1 { GUIDING as f32 } else { 1.0 }
    }
}

/// What the turns and angles of an objective cost, by the headings of a graph.
pub(super) struct Bends {
    /// The number of each heading, from the lowest that there could be. The hub's is 0.
    numbers: Vec<u16>,
    count: usize,
    costs: Vec<[i32; 2]>,
}

impl Bends {
    pub fn new(objective: Objective<'_>, graph: &MoveGraph) -> Result<Self, Error> {
        let reach = graph.half_edges.iter().map(|half| half.heading.unsigned_abs() as usize).max().unwrap_or(0);
        let (mut numbers, mut offsets) = (vec![0; 2 * reach + 1], vec![None]);
        for (from, half) in
            graph.square_nodes().flat_map(|node| graph.moves_from(node).map(move |half| (node, graph.half_edge(half))))
        {
            let number = &mut numbers[reach.wrapping_add_signed(half.heading as isize)];
            if *number == 0 && offsets.len() == MOST_HEADINGS {
                return Err(Error::limit("the moves have too many headings to weigh their angles: the limit is 2,000"));
            } else if *number == 0 {
                *number = offsets.len() as u16;
                offsets.push(Some(offset(Move::new(graph.squares[from as usize], graph.squares[half.to as usize]))));
            }
        }
        let cost = |pair: Option<_>| {
            let counted =
                || objective.weighted().filter(|each| pair.is_some_and(|(one, other)| each.0.counts_bend(one, other)));
            let [guiding, judging] =
                [0, 1].map(|which| counted().map(|(goal, weights)| weights[which] * goal.sign() as i32).sum::<i32>());
            [guiding.clamp(-STEEPEST, STEEPEST), judging]
        };
        let costs = offsets.iter().flat_map(|one| offsets.iter().map(move |&other| one.zip(other))).map(cost).collect();
        Ok(Self { numbers, count: offsets.len(), costs })
    }

    /// In guiding, and in judging.
    #[inline]
    pub fn costs(&self, one: i32, other: i32) -> [i32; 2] {
        let number =
            |heading: i32| usize::from(self.numbers[(self.numbers.len() / 2).wrapping_add_signed(heading as isize)]);
        self.costs[number(one) * self.count + number(other)]
    }
}

/// The energy of any objective. `Turns` and `Crossings` are faster where one of them is all.
pub(super) struct Weighted<'a> {
    pub bends: &'a Bends,
    /// With how many times more they weigh in judging.
    pub crossings: Option<(Crossings, i32)>,
}

impl Energy for Weighted<'_> {
    const COUNTS_BENDS: bool = true;
    const COUNTS_EDGES: bool = true;

    #[inline]
    fn bend(&self, one: i32, other: i32) -> i32 {
        self.bends.costs(one, other)[0]
    }

    #[inline]
    fn judged_bend(&self, one: i32, other: i32) -> i32 {
        self.bends.costs(one, other)[1]
    }

    #[inline]
    fn load(&self, half: HalfEdgeId) -> i32 {
        self.crossings.as_ref().map_or(0, |(crossings, _)| crossings.load(half))
    }

    #[inline]
    fn share(&self, half: HalfEdgeId) -> i32 {
        self.crossings.as_ref().map_or(0, |(crossings, factor)| crossings.share(half).saturating_mul(*factor))
    }

    #[inline]
    fn change(&mut self, half: HalfEdgeId, by: i32) {
        self.crossings.iter_mut().for_each(|(crossings, _)| crossings.change(half, by));
    }
}
