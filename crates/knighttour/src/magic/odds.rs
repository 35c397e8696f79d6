//! How unlikely it is that the quartes that are left bring a band to its sums, were they dealt out by chance.
//!
//! A tour's quartes lie in *slots*, each of four steps. The four lines of a band have equal sums only if its slots add up
//! to the average, and so do the places along the quartes in each line. Both are counted as twice their excess over the
//! average, which is a whole number. A cost is minus the natural logarithm of a chance.

use std::f32::consts::{LN_2, TAU};

use crate::algorithms::portable_math::log2;

/// The chances for so few quartes are counted exactly, as they are far from normal: a last one cannot leave the sums as they are.
const EXACT: usize = 4;
const SPAN: usize = 3 * EXACT + 1;
/// The variance of the places of one quarte along any axis, and the volume for each point that their sums can come to.
const VARIANCE_OF_PLACES: f32 = 20.0 / 3.0;
const CELL_OF_PLACES: f32 = 16.0;

fn cost(chance: f32) -> f32 {
    if chance > 0.0 { -log2(chance.into()) as f32 * LN_2 } else { f32::INFINITY }
}

/// Of hitting the mean of a normal distribution, whose values lie 2 apart.
fn cost_of_the_mean(variance: f32) -> f32 {
    cost(2.0 / (TAU * variance).sqrt())
}

pub(super) struct PlaceOdds {
    /// For each small number of quartes, by what they add to the first three lines.
    exact: Vec<Vec<f32>>,
    at_the_mean: Vec<f32>,
}

impl PlaceOdds {
    pub fn new(most: usize) -> Self {
        let triples =
            (0..64).map(|code| [code / 16, code / 4 % 4, code % 4]).filter(|[a, b, c]| a != b && b != c && a != c);
        let shifts: Vec<usize> = triples.map(|[a, b, c]| (a * SPAN + b) * SPAN + c).collect();
        let mut chances = vec![(0..SPAN.pow(3)).map(|sums| f32::from(sums == 0)).collect::<Vec<_>>()];
        for quartes in 0..EXACT {
            let earlier = |sums: usize| {
                shifts
                    .iter()
                    .filter_map(|&shift| sums.checked_sub(shift))
                    .map(|rest| chances[quartes][rest])
                    .sum::<f32>()
            };
            chances.push((0..SPAN.pow(3)).map(|sums| earlier(sums) / shifts.len() as f32).collect());
        }
        let at_the_mean =
            |quartes: usize| 3.0 * cost_of_the_mean(quartes as f32 * VARIANCE_OF_PLACES) + cost(CELL_OF_PLACES / 8.0);
        Self {
            exact: chances.into_iter().map(|table| table.into_iter().map(cost).collect()).collect(),
            at_the_mean: (0..=most).map(at_the_mean).collect(),
        }
    }

    #[inline]
    pub fn cost(&self, excesses: [i32; 4], quartes: usize) -> f32 {
        let reach = 3 * quartes as i32;
        match self.exact.get(quartes) {
            _ if excesses.iter().any(|excess| excess.abs() > reach) => f32::INFINITY,
            Some(table) => {
                table[excesses[..3].iter().fold(0, |code, excess| code * SPAN + (reach - excess) as usize / 2)]
            }
            None => {
                let squares: i32 = excesses.iter().map(|excess| excess * excess).sum();
                self.at_the_mean[quartes] + squares as f32 / (2.0 * quartes as f32 * VARIANCE_OF_PLACES)
            }
        }
    }
}

/// The same for sums of some values that are left, each of which can be had once: those of the slots, or of the steps.
pub(super) struct SumOdds {
    /// For each small number of values, by their sum plus `reach`.
    exact: Vec<Vec<f32>>,
    reach: i32,
    /// For each number of values: the least and the greatest sum, twice its variance, and the cost of its mean.
    spreads: Vec<([i32; 2], f32, f32)>,
}

impl SumOdds {
    /// The values are about 0 on average.
    pub fn new(mut values: Vec<i32>, most: usize) -> Self {
        values.sort_unstable();
        let reach = EXACT as i32 * values.iter().map(|value| value.abs()).max().unwrap_or(0);
        let mut ways = vec![vec![0f32; 2 * reach as usize + 1]; EXACT + 1];
        ways[0][reach as usize] = 1.0;
        for &value in &values {
            for count in (0..EXACT).rev() {
                let [fewer, more] = ways.get_disjoint_mut([count, count + 1]).expect("they differ");
                let skipped = [-value, value].map(|shift| shift.max(0) as usize);
                fewer[skipped[0]..].iter().zip(&mut more[skipped[1]..]).for_each(|(fewer, more)| *more += fewer);
            }
        }
        let costs = |ways: Vec<f32>| {
            let all = ways.iter().sum::<f32>().max(1.0);
            ways.into_iter().map(|each| cost(each / all)).collect()
        };
        let mean_square = values.iter().map(|&value| (value * value) as f32).sum::<f32>() / values.len().max(1) as f32;
        let spread = |count: usize| {
            let variance = count as f32 * mean_square * (values.len() + 1 - count) as f32 / values.len().max(1) as f32;
            (
                [values[..count].iter().sum(), values[values.len() - count..].iter().sum()],
                2.0 * variance,
                cost_of_the_mean(variance),
            )
        };
        Self {
            exact: ways.into_iter().map(costs).collect(),
            reach,
            spreads: (0..=most.min(values.len())).map(spread).collect(),
        }
    }

    #[inline]
    pub fn cost(&self, excess: i32, count: usize) -> f32 {
        match (self.spreads.get(count), self.exact.get(count)) {
            (Some(&([least, most], ..)), _) if !(least..=most).contains(&-excess) => f32::INFINITY,
            (Some(_), Some(table)) => table[(self.reach - excess) as usize],
            (Some(&(_, width, at_the_mean)), None) => at_the_mean + (excess * excess) as f32 / width,
            (None, _) => f32::INFINITY,
        }
    }
}
