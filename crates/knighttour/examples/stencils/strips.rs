//! Every cheap way to fill a strip that repeats, beside the field of straight lines.

use std::collections::{BTreeMap, HashMap};

use crate::stencil::{LEAPS, Pair};

pub struct Strip<'a> {
    /// The squares of one repeat, in order along the step.
    pub squares: Vec<Pair>,
    pub step: Pair,
    /// The moves of any other square; none if it is off the board.
    pub field: &'a dyn Fn(Pair) -> u8,
    pub counts_turns: bool,
}

#[derive(Clone)]
pub struct Pattern {
    /// For each of the strip's squares.
    pub moves: Vec<u8>,
    pub cost: u32,
}

fn moved([row, column]: Pair, [down, right]: Pair, times: i32) -> Pair {
    [row + times * down, column + times * right]
}

fn cross([one, one_end]: [Pair; 2], [other, other_end]: [Pair; 2]) -> bool {
    let side = |from: Pair, to: Pair, at: Pair| {
        ((to[0] - from[0]) * (at[1] - from[1]) - (to[1] - from[1]) * (at[0] - from[0])).signum()
    };
    side(one, one_end, other) * side(one, one_end, other_end) < 0
        && side(other, other_end, one) * side(other, other_end, one_end) < 0
}

/// A move between two squares of the strip.
#[derive(Clone, Default)]
struct Edge {
    to: usize,
    /// The moves of the field that cross it, and those of the strip, as a square and a leap.
    fixed_crossings: u32,
    crossers: Vec<(usize, usize)>,
}

struct Search<'a> {
    strip: &'a Strip<'a>,
    places: HashMap<Pair, (usize, i32)>,
    edges: Vec<[Option<Edge>; 8]>,
    moves: Vec<u8>,
    /// The most that the squares up to each may cost.
    limits: Vec<u32>,
    found: Vec<Pattern>,
}

impl Strip<'_> {
    /// The cheapest pattern of each kind that costs no more than this. Those of one kind join the lines alike, and leave
    /// the same balance of colours at their ends.
    pub fn patterns(&self, most: u32) -> Vec<Pattern> {
        let repeats = (-40..=40).flat_map(|times| {
            (0..).zip(&self.squares).map(move |(place, &square)| (moved(square, self.step, times), (place, times)))
        });
        let places: HashMap<Pair, (usize, i32)> = repeats.collect();
        let is_fixed = |from: Pair, leap: usize| {
            let ends = [(from, leap), (moved(from, LEAPS[leap], 1), leap ^ 4)];
            ends.iter().any(|(square, leap)| !places.contains_key(square) && (self.field)(*square) >> leap & 1 == 1)
        };
        let edge = |from: Pair, leap: usize| {
            let line = [from, moved(from, LEAPS[leap], 1)];
            let mut edge = Edge { to: places.get(&line[1])?.0, ..Edge::default() };
            for square in (-4..=4).flat_map(|down| (-4..=4).map(move |right| moved(from, [down, right], 1))) {
                for other in (0..4).filter(|&other| cross(line, [square, moved(square, LEAPS[other], 1)])) {
                    edge.fixed_crossings += u32::from(is_fixed(square, other));
                    edge.crossers
                        .extend(places.get(&square).filter(|_| !is_fixed(square, other)).map(|place| (place.0, other)));
                }
            }
            Some(edge)
        };
        let edges = self.squares.iter().map(|&from| std::array::from_fn(|leap| edge(from, leap))).collect();
        let moves = self
            .squares
            .iter()
            .map(|&from| (0..8).filter(|&leap| is_fixed(from, leap)).map(|leap| 1 << leap).sum())
            .collect();
        // Some shift of every pattern spends no faster than evenly, but for the moves that reach ahead or wrap round.
        let count = self.squares.len() as u32;
        let limits =
            (1..=count).map(|done| most.min(most * done / count + if self.counts_turns { 3 } else { 5 })).collect();
        let mut search = Search { strip: self, places, edges, moves, limits, found: Vec::new() };
        search.fill(0, 0, 0);
        let mut kinds = BTreeMap::new();
        search.found.sort_by_key(|pattern| pattern.cost);
        let length = self.step[0].abs().max(self.step[1].abs());
        for pattern in &search.found {
            for shift in 0..length {
                let shifted = |&square: &Pair| {
                    pattern.moves[search.places[&moved(square, self.step.map(|step| step / length), shift)].0]
                };
                let moves: Vec<u8> = self.squares.iter().map(shifted).collect();
                match search.kind(&moves) {
                    Some(kind) if shift == 0 && kinds.contains_key(&kind) => break,
                    Some(kind) => _ = kinds.entry(kind).or_insert(Pattern { moves, cost: pattern.cost }),
                    None => break,
                }
            }
        }
        let mut patterns: Vec<Pattern> = kinds.into_values().collect();
        patterns.sort_by_key(|pattern| pattern.cost);
        patterns
    }
}

impl Search<'_> {
    /// Gives a square its moves, by leaps from `least` on, and then the later squares theirs.
    fn fill(&mut self, place: usize, least: usize, cost: u32) {
        let Some(&own) = self.moves.get(place) else {
            return self.found.push(Pattern { moves: self.moves.clone(), cost });
        };
        if cost > self.limits[place] {
            return;
        } else if own.count_ones() == 2 {
            let cost = cost + u32::from(self.strip.counts_turns && own >> 4 != own & 15);
            return if cost <= self.limits[place] {
                self.fill(place + 1, 0, cost)
            };
        }
        for leap in (least..8).filter(|leap| own >> leap & 1 == 0) {
            let Some(edge) =
                self.edges[place][leap].as_ref().filter(|edge| edge.to > place && self.moves[edge.to].count_ones() < 2)
            else {
                continue;
            };
            let crossed =
                edge.crossers.iter().filter(|&&(square, leap)| self.moves[square] >> leap & 1 == 1).count() as u32;
            let (to, added) = (edge.to, if self.strip.counts_turns { 0 } else { edge.fixed_crossings + crossed });
            self.moves[place] ^= 1 << leap;
            self.moves[to] ^= 1 << (leap ^ 4);
            self.fill(place, leap + 1, cost + added);
            self.moves[place] ^= 1 << leap;
            self.moves[to] ^= 1 << (leap ^ 4);
        }
    }

    /// Where each line that enters the strip leaves it, and then by how many the moves from one repeat to a later that
    /// begin on dark squares outnumber those on light ones. `None` if some squares lie on no such path.
    fn kind(&self, moves: &[u8]) -> Option<Vec<Pair>> {
        let (mut exits, mut is_seen) = (Vec::new(), vec![false; moves.len()]);
        for (place, &first) in self.strip.squares.iter().enumerate() {
            for entry in (0..8).filter(|&leap| moves[place] >> leap & 1 == 1 && self.edges[place][leap].is_none()) {
                let (mut square, mut back) = (first, entry);
                while let Some(&(place, _)) = self.places.get(&square) {
                    let leap = (moves[place] ^ 1 << back).trailing_zeros() as usize;
                    (is_seen[place], square, back) = (true, moved(square, LEAPS[leap], 1), leap ^ 4);
                }
                exits.push(square);
            }
        }
        let mut surplus = 0;
        for (&square, &moves) in self.strip.squares.iter().zip(moves) {
            let ends = (0..8)
                .filter(|leap| moves >> leap & 1 == 1)
                .filter_map(|leap| self.places.get(&moved(square, LEAPS[leap], 1)));
            surplus += ends.map(|end| end.1.max(0)).sum::<i32>() * (1 - (square[0] + square[1]) % 2 * 2);
        }
        exits.push([surplus; 2]);
        is_seen.iter().all(|&is_seen| is_seen).then_some(exits)
    }
}
