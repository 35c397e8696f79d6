//! The names of a graph's vertices, each on the side that its edges leave free.

use std::f32::consts::TAU;

use unicode_segmentation::UnicodeSegmentation;

use super::Composer;
use crate::draw::scene::Point;
use crate::draw::{colour, font};
use crate::model::Square;

/// A longer name is cut short.
const MOST_LETTERS: usize = 24;
/// Names are no larger than this, or they would reach the next vertex.
const LARGEST_SIZE: f32 = 0.42;

impl Composer<'_> {
    /// Widens the picture's corners to hold them.
    pub(super) fn names(&mut self, near: &mut Point, far: &mut Point) {
        let (frame, size) = (self.frame, (0.26 * self.unit).min(LARGEST_SIZE));
        for vertex in frame.squares() {
            let mut name = frame.column_name(vertex.column);
            if let Some((offset, _)) = name.grapheme_indices(true).nth(MOST_LETTERS) {
                name.replace_range(offset.., "…");
            }
            let is_ringed = [self.content.start, self.content.end].contains(&Some(vertex));
            let radius = if self.content.cells.is_empty() { self.disc_radius() } else { 0.45 };
            let clearance = 0.08 + if is_ringed { (radius + 0.12).max(0.27 * self.unit) } else { radius };
            let (way, half) = (self.free_side(vertex), [font::width(&name) * size / 2.0, 0.45 * size]);
            // The name's box touches the circle round the vertex, with its corner if it lies aslant.
            let shift = |axis: usize| way[axis] * clearance + (2.0 * way[axis]).clamp(-1.0, 1.0) * half[axis];
            let at = [0, 1].map(|axis| frame.centre(vertex)[axis] + shift(axis));
            for axis in 0..2 {
                near[axis] = near[axis].min(at[axis] - half[axis] - size);
                far[axis] = far[axis].max(at[axis] + half[axis] + size);
            }
            self.text(name, at, size, colour::INK, true, 0);
        }
    }

    /// Away from the middle of a circle, and otherwise into the widest angle between the vertex's edges.
    fn free_side(&self, vertex: Square) -> Point {
        let [x, y] = self.frame.centre(vertex);
        let angle_to = |other: Point| (other[1] - y).atan2(other[0] - x);
        let mut angles: Vec<f32> = match &self.frame.layout.places {
            Some((places, _)) if places.is_circle => vec![angle_to(self.board.map(|length| (length - 1.0) / 2.0))],
            _ => self.problem.extra.neighbours(vertex).map(|other| angle_to(self.frame.centre(other))).collect(),
        };
        angles.sort_unstable_by(f32::total_cmp);
        angles.extend(angles.first().map(|first| first + TAU));
        let widest = angles.windows(2).max_by(|one, other| (one[1] - one[0]).total_cmp(&(other[1] - other[0])));
        let (sine, cosine) = widest.map_or(0.0, |gap| gap[0].midpoint(gap[1])).sin_cos();
        [cosine, sine]
    }
}
