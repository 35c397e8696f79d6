//! The VSIDS heuristic: decide next the variable that recent conflicts have been most about.
//!
//! A variable that no cut or conflict has touched is never decided.

use super::trail::{Trail, Variable};

/// As in MiniSat.
const DECAY: f64 = 0.95;

const RESCALE_ABOVE: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

pub(crate) struct Vsids {
    scores: Vec<f64>,
    increment: f64,
    /// The share of its score that a variable keeps at each conflict.
    pub decay: f64,
    /// A binary heap, and each variable's place in it.
    heap: Vec<Variable>,
    places: Vec<u32>,
}

impl Vsids {
    pub fn new(variables: usize) -> Self {
        Self {
            scores: vec![0.0; variables],
            increment: 1.0,
            decay: DECAY,
            heap: Vec::new(),
            places: vec![ABSENT; variables],
        }
    }

    pub fn bump(&mut self, variable: Variable) {
        self.scores[variable as usize] += self.increment;
        match self.places[variable as usize] {
            ABSENT => self.restore(variable),
            place => self.rise(variable, place as usize),
        }
    }

    /// Makes all earlier bumps count for less.
    pub fn decay(&mut self) {
        self.increment /= self.decay;
        if self.increment > RESCALE_ABOVE {
            self.increment /= RESCALE_ABOVE;
            let touched = self.scores.iter_mut().filter(|score| **score > 0.0);
            for score in touched {
                *score = (*score / RESCALE_ABOVE).max(f64::MIN_POSITIVE);
            }
        }
    }

    /// Offers a variable again that has lost its value.
    #[inline]
    pub fn restore(&mut self, variable: Variable) {
        if self.places[variable as usize] == ABSENT && self.scores[variable as usize] > 0.0 {
            self.heap.push(variable);
            self.rise(variable, self.heap.len() - 1);
        }
    }

    pub fn next(&mut self, trail: &mut Trail<impl Copy>) -> Option<Variable> {
        loop {
            let (top, last) = (*self.heap.first()?, self.heap.pop()?);
            trail.steps += 8;
            if top != last {
                self.sink(last);
            }
            self.places[top as usize] = ABSENT;
            if trail.value_of(top).is_none() {
                return Some(top);
            }
        }
    }

    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.heap[place] as usize]
    }

    fn put(&mut self, variable: Variable, place: usize) {
        (self.heap[place], self.places[variable as usize]) = (variable, place as u32);
    }

    fn rise(&mut self, variable: Variable, mut place: usize) {
        while place > 0 && self.score_at((place - 1) / 2) < self.scores[variable as usize] {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    /// Finds a place for a variable, from the top down.
    fn sink(&mut self, variable: Variable) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= self.scores[variable as usize] {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }
}
