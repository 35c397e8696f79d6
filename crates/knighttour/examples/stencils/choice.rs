//! Choosing a pattern for each strip, by annealing.
//!
//! The choice should be cheap. Its ladders must be steady, and each patch must be left as many moves to make from dark
//! squares as from light ones.

use crate::layouts::Family;
use crate::steady::{is_steady, roomy_pumps};
use crate::stencil::{LEAPS, Pair, Piece, Sheet, Stencil};
use crate::strips::{Pattern, Strip};

/// The patterns of each strip of a blank stencil. They are the same on all boards of its family.
pub fn patterns(stencil: &Stencil, costs: &[u32]) -> Vec<Vec<Pattern>> {
    let pumps = roomy_pumps(stencil);
    let bare = Stencil { pieces: Vec::new(), ..stencil.clone() }.sheet(pumps);
    let field = |square: Pair| bare.index(square).map_or(0, |index| bare.moves[index]);
    let of_strip = |(piece, &most): (&Piece, &u32)| {
        let by_rows: Vec<Pair> = piece.squares(pumps, piece.times.at(pumps) / 2).map(|each| each.0).collect();
        let mut squares = by_rows.clone();
        squares.sort_by_key(|square| square[0] * piece.step[0] + square[1] * piece.step[1]);
        let places: Vec<usize> =
            by_rows.iter().filter_map(|square| squares.iter().position(|each| each == square)).collect();
        let strip = Strip { squares, step: piece.step, field: &field, counts_turns: stencil.measure == "turns" };
        let reordered =
            |pattern: Pattern| Pattern { moves: places.iter().map(|&place| pattern.moves[place]).collect(), ..pattern };
        strip.patterns(most).into_iter().map(reordered).collect()
    };
    stencil.pieces.iter().zip(costs).map(of_strip).collect()
}

pub struct Chooser<'a> {
    pub stencil: Stencil,
    patterns: &'a [Vec<Pattern>],
    chosen: Vec<usize>,
    sheet: Sheet,
}

/// The leaps from a square of a patch that squares outside all patches make to it. Those have no moves on the sheet.
fn moves_into(sheet: &Sheet, [row, column]: Pair) -> u8 {
    let comes = |&leap: &usize| {
        sheet
            .index([row + LEAPS[leap][0], column + LEAPS[leap][1]])
            .is_some_and(|index| sheet.moves[index] >> (leap ^ 4) & 1 == 1)
    };
    (0..8).filter(comes).map(|leap| 1 << leap).sum()
}

/// Takes the moves from the squares of the patches, which follow so many strips.
pub fn clear_patches(stencil: &Stencil, strips: usize, pumps: Pair, sheet: &mut Sheet) {
    for (square, _) in stencil.pieces[strips..].iter().flat_map(|patch| patch.squares(pumps, 0)) {
        if let Some(index) = sheet.index(square) {
            sheet.moves[index] = 0;
        }
    }
}

impl<'a> Chooser<'a> {
    pub fn new(stencil: Stencil, patterns: &'a [Vec<Pattern>]) -> Self {
        let sheet = stencil.sheet(roomy_pumps(&stencil));
        let mut chooser = Self { stencil, patterns, chosen: vec![0; patterns.len()], sheet };
        for strip in 0..patterns.len() {
            chooser.choose(strip, 0);
        }
        chooser
    }

    fn choose(&mut self, strip: usize, pattern: usize) {
        let (pumps, squares) = (roomy_pumps(&self.stencil), self.stencil.pieces[strip].picture.iter_mut().flatten());
        for (moves, new) in squares.filter(|moves| **moves != 0).zip(&self.patterns[strip][pattern].moves) {
            *moves = *new;
        }
        self.chosen[strip] = pattern;
        self.stencil.pieces[strip].paint(pumps, &mut self.sheet);
        clear_patches(&self.stencil, self.patterns.len(), pumps, &mut self.sheet);
    }

    /// What a pump of the rows costs, and what one of the columns does.
    pub fn growth(&self) -> Pair {
        let strips = self.stencil.pieces.iter().zip(self.patterns).zip(&self.chosen);
        [1, 2].map(|axis| {
            strips.clone().map(|((piece, patterns), &chosen)| piece.times.0[axis] * patterns[chosen].cost as i32).sum()
        })
    }

    /// The cost of one more row and column.
    pub fn slope(&self) -> f64 {
        self.growth().iter().zip(self.stencil.pump).map(|(&cost, pump)| f64::from(cost) / f64::from(pump)).sum()
    }

    /// That of a large patch counts for less, so that those of the corners can meet in the centre one at a time.
    fn imbalance(&self) -> f64 {
        let pumps = roomy_pumps(&self.stencil);
        let need = |square: Pair| {
            (2 - moves_into(&self.sheet, square).count_ones() as i32) * (1 - (square[0] + square[1]) % 2 * 2)
        };
        let patches = self.stencil.pieces[self.patterns.len()..].iter();
        let of_patch = |patch: &Piece| f64::from(patch.squares(pumps, 0).map(|each| need(each.0)).sum::<i32>().abs());
        patches.map(|patch| of_patch(patch) * if patch.picture.len() > 12 { 0.2 } else { 1.0 }).sum()
    }

    fn unsteady(&self, zone: &[usize]) -> usize {
        zone.iter().filter(|&&strip| !is_steady(&self.stencil, strip, &self.sheet)).count()
    }

    /// Goes on until the choice is sound, and as cheap as the family asks.
    pub fn anneal(&mut self, family: &Family, random: &mut fastrand::Rng) {
        let zones = family.zones();
        // All strips share the slope, so each matters less where there are many.
        let unit = 4.0 / self.patterns.len() as f64;
        let (mut unsteady, mut energy): (Vec<usize>, _) =
            (zones.iter().map(|zone| self.unsteady(zone)).collect(), f64::MAX);
        for step in 0u32.. {
            let zone = random.usize(..zones.len());
            let strips: Vec<usize> = zones[zone].iter().copied().filter(|_| random.bool()).collect();
            let earlier: Vec<usize> = strips.iter().map(|&strip| self.chosen[strip]).collect();
            for &strip in &strips {
                self.choose(strip, (random.f64().powi(3) * self.patterns[strip].len() as f64) as usize);
            }
            let temperature = unit * (0.6 - 0.5 * f64::from(step % 8000) / 8000.0);
            let allowed = energy - temperature * random.f64().ln();
            let (imbalance, elsewhere) = (self.imbalance(), unsteady.iter().sum::<usize>() - unsteady[zone]);
            let with = |unsteady: usize| self.slope() + 0.8 * imbalance + 1.5 * unit * unsteady as f64;
            match (with(elsewhere) <= allowed)
                .then(|| self.unsteady(zones[zone]))
                .filter(|own| with(elsewhere + own) <= allowed)
            {
                Some(own) => (unsteady[zone], energy) = (own, with(elsewhere + own)),
                None => {
                    for (strip, pattern) in strips.into_iter().zip(earlier) {
                        self.choose(strip, pattern);
                    }
                    continue;
                }
            }
            if imbalance == 0.0 && unsteady.iter().all(|&count| count == 0) && self.slope() <= family.slope + 1e-9 {
                return;
            }
        }
    }
}
