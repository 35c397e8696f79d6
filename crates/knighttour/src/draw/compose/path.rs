//! The path: one line, or in the classic style moves that pass over and under.

use super::{Composer, between, length};
use crate::draw::colour::{self, Colour};
use crate::draw::scene::crossing;
use crate::draw::scene::{Chains, Form, Point};
use crate::draw::style::{Layer, Theme};
use crate::model::{Move, Square};
use crate::options::Stopped;

/// A still picture's gradient has this many colours, each drawn as one line.
const SHADES: usize = 200;
/// A longer leap crosses so many others that gaps would leave nothing of it.
const LONGEST_WOVEN_LEAP: i32 = 4;

impl Composer<'_> {
    pub(super) fn path(&mut self) -> Result<(), Stopped> {
        let (frame, theme) = (self.frame, self.style.theme);
        let moves = if frame.shows(Layer::Path) { self.content.moves.as_slice() } else { &[] };
        let fixed = self.style.colour.unwrap_or(match theme {
            Theme::Plotter => Some(colour::BLACK),
            Theme::Classic => Some(colour::BLUE),
            Theme::Default => None,
        });
        let per_line = match fixed {
            _ if frame.animated => 1,
            Some(_) => moves.len().max(1),
            None => moves.len().div_ceil(SHADES).max(1),
        };
        // Only then do all the lines that cross a move begin near it.
        let is_local = self.problem.is_flat() && self.problem.extra.is_empty();
        let is_woven = theme == Theme::Classic && is_local && self.reach() <= LONGEST_WOVEN_LEAP;
        let mut laid = vec![Vec::new(); if is_woven { frame.size.area() as usize } else { 0 }];
        for (first, line) in (0..).step_by(per_line).zip(moves.chunks(per_line)) {
            let mut chains = Chains::default();
            for (place, &step) in (first..).zip(line) {
                self.control.check_at(place)?;
                for line in self.lines(step) {
                    if is_woven {
                        self.weave(step, line, &mut laid, &mut chains);
                    } else {
                        chains.connect(line);
                    }
                }
            }
            let colour = fixed.unwrap_or_else(|| Colour::along(first as f32 / moves.len() as f32));
            let width = if self.content.has_discs { 0.36 } else { self.line_width() };
            self.add(Form::Stroke { chains, width }, colour, first + 1);
        }
        Ok(())
    }

    fn reach(&self) -> i32 {
        self.problem.leapers().map(|leaper| leaper.lengths().1).max().unwrap_or(0)
    }

    /// Adds a move with a gap wherever it passes under one that is `laid` already, which are kept by a square of each.
    /// Nothing is painted over, so the board and the other moves stay whole.
    fn weave(&self, step: Move, line: [Point; 2], laid: &mut [Vec<[Point; 2]>], chains: &mut Chains) {
        let (frame, span) = (self.frame, 2 * self.reach());
        let anchor = frame.layout.local(if frame.contains(step.from) { step.from } else { step.to });
        let near = (-span..=span).flat_map(|down| (-span..=span).map(move |right| anchor.shifted((down, right))));
        let lines_at = |square: Square| &laid[frame.size.index(square)];
        let others = near.filter(|&square| frame.size.contains(square)).flat_map(lines_at);
        let (width, length) = (self.line_width() / length(line), length(line));
        // A stub at each end keeps the move joined to its squares.
        let stub = ((self.disc_radius() + 0.06) / length).min(0.5);
        let gap = |(share, sine): (f32, f32)| {
            [-1.0, 1.0].map(|side| (share + side * 1.5 * width / sine).clamp(stub, 1.0 - stub))
        };
        let mut gaps: Vec<[f32; 2]> = others.filter_map(|&other| crossing(line, other)).map(gap).collect();
        gaps.sort_by(|one, other| one[0].total_cmp(&other[0]));
        let mut drawn = 0.0;
        for [start, end] in gaps {
            if drawn == 0.0 || start > drawn + width {
                chains.connect([between(line, drawn), between(line, start)]);
            }
            drawn = end.max(drawn);
        }
        chains.connect([between(line, drawn), line[1]]);
        laid[frame.size.index(anchor)].push(line);
    }
}
