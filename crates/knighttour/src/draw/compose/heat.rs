//! Heat maps: the weights of a refutation by counting, and the tours that make each move.

use super::Composer;
use crate::draw::colour::Colour;
use crate::draw::scene::{Chains, Form};
use crate::draw::style::Labels;
use crate::draw::{colour, font};
use crate::model::Square;

/// Weights up to this get a shade each.
const DARKEST_SHADE: u32 = 32;
/// On a longer side the numbers would be too small to read.
const LONGEST_NUMBERED_SIDE: f32 = 50.0;

impl Composer<'_> {
    fn weighed_squares(&self) -> Vec<(Square, [u32; 2])> {
        let weighed = self.frame.squares().zip(self.content.weights.iter().copied());
        weighed.filter(|&(square, _)| !self.problem.is_hole(square)).collect()
    }

    /// Where a square's two weights differ, that of entering covers its bottom right half.
    pub(super) fn heat_map(&mut self) {
        let heaviest = self.content.heaviest.max(1);
        let darkest = heaviest.min(DARKEST_SHADE);
        let shade = |weight: u32| (u64::from(weight) * u64::from(darkest) / u64::from(heaviest)) as usize;
        let mut layers = [(); 2].map(|()| vec![Chains::default(); darkest as usize + 1]);
        for (square, [leaving, entering]) in self.weighed_squares() {
            let outline: Vec<_> = self.frame.layout.outline(square).collect();
            layers[0][shade(leaving)].add(outline.iter().copied());
            if entering != leaving {
                layers[1][shade(entering)].add(outline[1..outline.len() / 2 + 2].iter().copied());
            }
        }
        for (shade, chains) in layers.into_iter().flat_map(|layer| (0u8..).zip(layer)) {
            let colour = colour::LIGHT_SQUARE.towards(colour::HEAVY_SQUARE, f32::from(shade) / darkest as f32);
            self.add(Form::Fill(chains), colour, 0);
        }
    }

    /// The moves that most tours make lie on top.
    pub(super) fn heated_moves(&mut self) {
        let mut shades = vec![Chains::default(); DARKEST_SHADE as usize + 1];
        for &(step, share) in &self.content.shares {
            let shade = (share / self.content.greatest_share * DARKEST_SHADE as f32).round() as usize;
            for line in self.lines(step) {
                shades[shade].add(line);
            }
        }
        for (shade, chains) in (0u8..).zip(shades) {
            let heat = f32::from(shade) / DARKEST_SHADE as f32;
            let colour = self.style.colour.flatten().unwrap_or(Colour::along(1.0 - heat));
            self.stroke(chains, self.line_width() * (0.2 + 1.4 * heat), colour);
        }
    }

    /// The numbers take the place of a tour's steps.
    pub(super) fn number_weights(&mut self) {
        let fits = self.board[0].max(self.board[1]) <= LONGEST_NUMBERED_SIDE;
        if !self.style.labels.map_or(fits, |labels| labels == Labels::Steps) {
            return;
        }
        let size = (0.8 / font::width(&self.content.heaviest.to_string())).min(0.45);
        for (square, [leaving, entering]) in self.weighed_squares() {
            let both = [(leaving, -0.23, 0.7), (entering, 0.23, 0.7)];
            let numbers = if leaving == entering { &[(leaving, 0.0, 1.0)][..] } else { &both };
            for &(weight, shift, scale) in numbers {
                let at = self.frame.centre(square).map(|coordinate| coordinate + shift);
                self.text(weight.to_string(), at, size * scale, colour::INK, false, 0);
            }
        }
    }
}
