//! The chain of a reason: what each deduction makes or rules out, with its number.

use std::collections::HashSet;

use super::marks::{Shaft, dashes};
use super::{Composer, between, length};
use crate::draw::content::Conclusion;
use crate::draw::scene::{Chains, Form, Point};
use crate::draw::{colour, font};
use crate::model::Move;

/// How far along its move a number may stand, from the square that the deduction is about. It takes the first free place.
const NUMBER_AT: [f32; 6] = [0.3, 0.42, 0.18, 0.72, 0.84, 0.08];
const CROSS_AT: f32 = 0.58;
/// More numbers, or numbers on squares of fewer pixels, would only hide the board.
const MOST_NUMBERS: usize = 2000;
const FEWEST_PIXELS: u32 = 12;

impl Composer<'_> {
    /// The point at a share of the way along a conclusion's move. An end's marks lie along the top of its square.
    fn along(&self, conclusion: &Conclusion, share: f32) -> Option<Point> {
        let step = if conclusion.is_seen_from_its_target { conclusion.step.reversed() } else { conclusion.step };
        if step.from == step.to {
            let [x, y] = self.frame.centre(step.from);
            return Some([x + 1.4 * (share - NUMBER_AT[0]) - 0.25, y - 0.28]);
        }
        self.lines(step).next().map(|line| between(line, share))
    }

    pub(super) fn deduced_moves(&mut self) {
        let (content, width) = (self.content, self.line_width());
        let at_fault: HashSet<Move> = content.moves_at_fault().flat_map(|&step| [step, step.reversed()]).collect();
        let (mut arrows, mut links, mut dropped, mut crosses) =
            (Vec::new(), Chains::default(), Chains::default(), Chains::default());
        for conclusion @ &Conclusion { step, is_made, is_directed, .. } in &content.conclusions {
            if !is_made && let Some([x, y]) = self.along(conclusion, CROSS_AT) {
                for arm in [-0.07, 0.07] {
                    crosses.add([[x - 0.07, y - arm], [x + 0.07, y + arm]]);
                }
            }
            match (is_made, is_directed) {
                _ if step.from == step.to || (is_made && at_fault.contains(&step)) => {}
                (false, _) => self.lines(step).for_each(|line| dropped.add(line)),
                (true, true) => arrows.push(step),
                (true, false) => self.lines(step).flat_map(|line| dashes(line, width)).for_each(|dash| links.add(dash)),
            }
        }
        self.stroke(dropped, 0.35 * width, colour::FAINT_INK);
        self.stroke(crosses, 0.5 * width, colour::INK);
        self.stroke(links, width, colour::BLUE);
        self.arrows(&arrows, width, colour::BLUE, Shaft::Dashed);
    }

    pub(super) fn number_deductions(&mut self) {
        let conclusions = &self.content.conclusions;
        if conclusions.len() > MOST_NUMBERS || self.frame.pixels < FEWEST_PIXELS {
            return;
        }
        let (radius, mut numbers) = ((0.15 * self.unit).min(0.3), Vec::<(Point, String)>::new());
        for conclusion in conclusions {
            let mut places = NUMBER_AT.into_iter().filter_map(|share| self.along(conclusion, share));
            let is_free = |place: &Point| numbers.iter().all(|other| length([*place, other.0]) > 1.8 * radius);
            let place = places.clone().find(is_free).or_else(|| places.next());
            numbers.extend(place.map(|place| (place, conclusion.number.to_string())));
        }
        for (width, colour) in [(2.0 * radius, colour::INK), (1.8 * radius, colour::WHITE)] {
            self.add(Form::Stroke { chains: numbers.iter().map(|number| [number.0; 2]).collect(), width }, colour, 0);
        }
        for (centre, number) in numbers {
            let size = radius * (1.5 / font::width(&number)).min(1.35);
            self.text(number, centre, size, colour::INK, false, 0);
        }
    }
}
