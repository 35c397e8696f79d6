//! Local search that moves segments between the stretches of a tour, from one clue to the next, until each has its length.
//! The moves are those of Or-opt and cross-exchange.
//!
//! An exchange takes a piece out of one stretch and puts it into another, perhaps for a short piece in return. It needs
//! the four new moves to be legal, and so keeps the tour whole. Exchanges that bring the lengths nearer are made, and
//! now and then others, as in simulated annealing. Changes within one stretch cost nothing, and mix the tour.
//!
//! An open tour is closed through the outside, which counts as one more clue.

use std::ops::Range;

use super::numbering::PartialNumbering;
use crate::graph::arcs::{Arcs, BACK, FORWARD, NONE};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// The mean of what an exchange may add to the squared errors of the lengths. Without any, segment exchange stalls.
const HEAT: f32 = 3.0;
/// A longer stretch is changed within itself less often, in step with what that costs.
const LONGEST_FREELY_MIXED: u32 = 200;

const OUTSIDE: u32 = NONE;

pub(crate) struct SegmentExchange<'a> {
    arcs: &'a Arcs,
    /// Each from one clue to the next, with both.
    stretches: Vec<Vec<u32>>,
    /// How many squares each has too many, and those for which that is not 0.
    excess: Vec<i64>,
    unsettled: Vec<u32>,
    /// The stretch of each square, and its place there. A clue is at the beginning of its own.
    places: Vec<(u32, u32)>,
    /// The step of the first stretch's first square, in a closed tour.
    first_step: u32,
    pub work: u64,
}

/// Some inner squares of a stretch, perhaps none.
#[derive(Clone)]
struct Piece {
    stretch: usize,
    range: Range<usize>,
}

impl<'a> SegmentExchange<'a> {
    /// `order` meets the steps of the partial numbering in the right order. For a closed tour something must be.
    pub fn new(arcs: &'a Arcs, numbering: &PartialNumbering, order: &[u32]) -> Self {
        let first_step = numbering.written().next().unwrap_or(0);
        let mut round = order.to_vec();
        match order.iter().position(|&square| numbering.step_of[square as usize] == first_step) {
            Some(first) if arcs.closed => round.rotate_left(first),
            _ => round.insert(0, OUTSIDE),
        }
        round.push(round[0]);
        let is_clue = |place: &usize| round[*place] == OUTSIDE || !numbering.is_empty(round[*place]);
        let clues: Vec<usize> = (0..round.len()).filter(is_clue).collect();
        let due = |place: usize| match place {
            _ if place == 0 || place == round.len() - 1 => place as i64,
            _ => i64::from(numbering.step_of[round[place] as usize]) - if arcs.closed { first_step.into() } else { -1 },
        };
        let excess: Vec<i64> =
            clues.windows(2).map(|pair| (pair[1] - pair[0]) as i64 - due(pair[1]) + due(pair[0])).collect();
        let mut exchanger = Self {
            arcs,
            stretches: clues.windows(2).map(|pair| round[pair[0]..=pair[1]].to_vec()).collect(),
            unsettled: (0..).zip(&excess).filter(|each| *each.1 != 0).map(|each| each.0).collect(),
            excess,
            places: vec![(0, 0); arcs.area],
            first_step,
            work: 0,
        };
        for stretch in 0..exchanger.stretches.len() {
            exchanger.index(stretch, 0..usize::MAX);
        }
        exchanger
    }

    /// The square of each step, once every stretch has its length.
    pub fn order(&self) -> Vec<u32> {
        let squares = self.stretches.iter().flat_map(|stretch| &stretch[..stretch.len() - 1]);
        let mut order: Vec<u32> = squares.copied().filter(|&square| square != OUTSIDE).collect();
        order.rotate_right(if self.arcs.closed { self.first_step as usize } else { 0 });
        order
    }

    /// Returns whether every stretch has got its length within so much work.
    pub fn settle(&mut self, work: u64, random: &mut Random, control: &Control) -> Result<bool, Stopped> {
        let last = self.work.saturating_add(work);
        for turn in 0.. {
            if self.unsettled.is_empty() || self.work >= last {
                break;
            }
            control.check_at(turn << 6 | 0x3F)?;
            let stretch = &self.stretches[self.unsettled[random.below(self.unsettled.len() as u32) as usize] as usize];
            let square = stretch[random.below(stretch.len() as u32) as usize];
            // A change within a stretch takes time in step with its length.
            let may_mix = random.below(stretch.len() as u32) < LONGEST_FREELY_MIXED;
            if square != OUTSIDE {
                self.propose(square, (HEAT * random.exponential()) as i64, may_mix, random);
            }
        }
        Ok(self.unsettled.is_empty())
    }

    /// Tries so many changes that keep all lengths.
    pub fn mix(&mut self, turns: usize, random: &mut Random, control: &Control) -> Result<(), Stopped> {
        (0..turns).try_for_each(|turn| {
            self.propose(self.arcs.squares[random.below(self.arcs.steps()) as usize], 0, true, random);
            control.check_at(turn << 6 | 0x3F)
        })
    }

    /// Tries to make a move at a square, for at most `allowance` more in the sum of the squared excesses.
    fn propose(&mut self, square: u32, allowance: i64, may_mix: bool, random: &mut Random) {
        self.work += 8;
        let (bits, arcs) = (random.bits(), self.arcs);
        let (direction, is_own) = (bits as usize & 1, bits & 2 == 0);
        let near = arcs.near[if is_own { direction } else { 1 - direction }].of(square);
        let Some(&other) = near.get(random.below(near.len() as u32) as usize) else { return };
        // The tour is to go on from `kept` to `gained`, in this direction.
        let (kept, gained) = if is_own { (square, other) } else { (other, square) };
        let [(stretch, place), (donor, first)] = [kept, gained].map(|square| self.place(square, direction));
        if stretch == donor && (!may_mix || bits & 4 == 0) {
            let range = place.min(first) + 1 - direction..place.max(first) + 1 - direction;
            return if may_mix {
                self.reverse(Piece { stretch, range })
            };
        }
        let returned = if bits & 8 == 0 { 0 } else { (bits >> 4 & 3) as usize + 1 };
        let range =
            if direction == FORWARD { place + 1..place + 1 + returned } else { place.wrapping_sub(returned)..place };
        let Some(&beyond) =
            self.stretches[stretch].get(if direction == FORWARD { range.end } else { range.start.wrapping_sub(1) })
        else {
            return;
        };
        let ends: &[u32] = match beyond {
            OUTSIDE => {
                let last = (first + (bits >> 6 & 7) as usize).saturating_sub(4);
                &[self.stretches[donor].get(last).copied().filter(|&last| last != OUTSIDE).unwrap_or(gained)]
            }
            _ => arcs.near[1 - direction].of(beyond),
        };
        for &end in ends.iter().cycle().skip((bits >> 9) as usize % ends.len().max(1)).take(ends.len()) {
            let (owner, last) = self.place(end, direction);
            let taken = Piece { stretch: donor, range: first.min(last)..first.max(last) + 1 };
            if owner == donor && self.swap([Piece { stretch, range: range.clone() }, taken], allowance) {
                return;
            }
        }
    }

    /// The stretch that a square is left by in a direction, and its place there.
    #[inline]
    fn place(&self, square: u32, direction: usize) -> (usize, usize) {
        let (stretch, place) = self.places[square as usize];
        if place > 0 || direction == FORWARD {
            return (stretch as usize, place as usize);
        }
        let before = (stretch as usize + self.stretches.len() - 1) % self.stretches.len();
        (before, self.stretches[before].len() - 1)
    }

    #[inline]
    fn allows(&self, from: u32, to: u32) -> bool {
        match (from, to) {
            (OUTSIDE, OUTSIDE) => false,
            (OUTSIDE, _) => self.arcs.given[BACK][to as usize] == NONE,
            (_, OUTSIDE) => self.arcs.given[FORWARD][from as usize] == NONE,
            _ => self.arcs.allows(from, to),
        }
    }

    /// Whether one piece can take the place of another, as it runs or `reversed`.
    #[inline]
    fn fits(&self, piece: &Piece, reversed: bool, place: &Piece) -> bool {
        let (squares, around) = (&self.stretches[piece.stretch][piece.range.clone()], &self.stretches[place.stretch]);
        let (before, after) = (around[place.range.start - 1], around[place.range.end]);
        let (Some(&first), Some(&last)) = (squares.first(), squares.last()) else { return self.allows(before, after) };
        let (first, last) = if reversed { (last, first) } else { (first, last) };
        self.allows(before, first)
            && self.allows(last, after)
            && (!reversed || self.arcs.is_two_way || squares.windows(2).all(|pair| self.arcs.allows(pair[1], pair[0])))
    }

    fn reverse(&mut self, piece: Piece) {
        if piece.range.len() > 1 && self.fits(&piece, true, &piece) {
            self.stretches[piece.stretch][piece.range.clone()].reverse();
            self.index(piece.stretch, piece.range);
        }
    }

    fn swap(&mut self, mut pieces: [Piece; 2], allowance: i64) -> bool {
        self.work += 2;
        // The later piece goes first, so that the other stays where it is.
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.range.start));
        let [one, other] = &pieces;
        let is_inner = |piece: &Piece| piece.range.start > 0 && piece.range.end < self.stretches[piece.stretch].len();
        let gain = other.range.len() as i64 - one.range.len() as i64;
        let is_worthwhile = match one.stretch == other.stretch {
            true => other.range.end < one.range.start,
            false => 2 * gain * (self.excess[one.stretch] - self.excess[other.stretch] + gain) <= allowance,
        };
        let turned = |piece: &Piece, place: &Piece| {
            let is_reversed = [false, true].into_iter().find(|&reversed| self.fits(piece, reversed, place))?;
            Some((is_reversed, piece.clone()))
        };
        let fitted = (is_worthwhile && is_inner(one) && is_inner(other))
            .then(|| Some([turned(other, one)?, turned(one, other)?]));
        let Some(fitted) = fitted.flatten() else { return false };
        let contents = fitted.map(|(is_reversed, piece)| {
            let squares = self.stretches[piece.stretch][piece.range].iter().copied();
            if is_reversed { squares.rev().collect() } else { squares.collect::<Vec<u32>>() }
        });
        for ((piece, squares), gain) in pieces.iter().zip(contents).zip([gain, -gain]) {
            self.stretches[piece.stretch].splice(piece.range.clone(), squares);
            let was_settled = self.excess[piece.stretch] == 0;
            self.excess[piece.stretch] += gain;
            match (was_settled, self.excess[piece.stretch] == 0) {
                (true, false) => self.unsettled.push(piece.stretch as u32),
                (false, true) => self.unsettled.retain(|&each| each as usize != piece.stretch),
                _ => {}
            }
        }
        if one.stretch == other.stretch {
            self.index(one.stretch, other.range.start..one.range.end);
        } else {
            for piece in &pieces {
                self.index(piece.stretch, piece.range.start..usize::MAX);
            }
        }
        true
    }

    fn index(&mut self, stretch: usize, range: Range<usize>) {
        let squares = &self.stretches[stretch];
        let range = range.start.max(usize::from(squares[0] == OUTSIDE))..range.end.min(squares.len() - 1);
        self.work += range.len() as u64 / 4;
        for place in range {
            self.places[squares[place] as usize] = (stretch as u32, place as u32);
        }
    }
}
