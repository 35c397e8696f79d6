//! What lies round the board: coordinates, sums, the title, the caption and its key.

use super::Composer;
use crate::draw::scene::Point;
use crate::draw::style::Layer;
use crate::draw::{colour, font};
use crate::model::Square;

/// Breaks a text at spaces into lines no wider than `width`, at size 1, where it can.
pub(in crate::draw) fn wrapped(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if font::width(line) + font::width(" ") + font::width(word) <= width => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}

impl Composer<'_> {
    /// Adds what lies round the board, and returns the corners of the whole picture.
    pub(super) fn margins(&mut self) -> [Point; 2] {
        let (unit, padding) = (self.unit, 0.3 * self.unit);
        let (mut near, mut far) = ([-0.5 - padding; 2], self.board.map(|length| length - 0.5 + padding));
        if self.frame.shows(Layer::Coordinates) || self.frame.shows(Layer::Algebraic) {
            if self.frame.is_graph() {
                self.names(&mut near, &mut far);
            } else {
                self.frame.layout.corners().for_each(|corner| self.coordinates(corner, &mut near, &mut far));
            }
        }
        self.sums(&mut near, &mut far);
        let middle = (self.board[0] - 1.0) / 2.0;
        let texts = [(self.style.heading(), 0.45 * unit, true), (self.content.caption.as_ref(), 0.26 * unit, false)];
        for (text, size, is_title) in texts {
            let lines = text.map_or(Vec::new(), |text| wrapped(text, self.board[0].max(6.0 * unit) / size));
            let height = 1.35 * size * lines.len() as f32;
            let top = if is_title { near[1] - height + padding / 2.0 } else { far[1] - padding / 2.0 };
            if !lines.is_empty() {
                (near[1], far[1]) = (near[1].min(top - padding), far[1].max(top + height + padding / 2.0));
            }
            // One long word must not make the picture wider without limit.
            let size = size
                .min(self.board[0].max(6.0 * unit) / lines.iter().map(|line| font::width(line)).fold(0.0, f32::max));
            for (place, line) in (0u16..).zip(lines) {
                let half = font::width(&line) * size / 2.0 + padding;
                (near[0], far[0]) = (near[0].min(middle - half), far[0].max(middle + half));
                self.text(
                    line,
                    [middle, top + 1.35 * size * (f32::from(place) + 0.5)],
                    size,
                    if is_title || self.content.is_plain_caption { colour::INK } else { colour::BAD },
                    true,
                    0,
                );
            }
        }
        self.key(&mut near, &mut far);
        [near, far]
    }

    /// Those of the rows on the right. Those of the columns are above or below, wherever their names are not, and those of
    /// magic diagonals at the two ends of that line.
    fn sums(&mut self, near: &mut Point, far: &mut Point) {
        let (Some(sums), frame) = (&self.content.sums, self.frame) else { return };
        let (last, width) =
            (frame.size.columns as i32, font::width(&sums.rows()[0].max(sums.columns()[0]).to_string()));
        let (size, is_below) = ((0.8 / width).min(0.3), frame.shows(Layer::Algebraic) == frame.flipped);
        let (right, line) = (self.board[0] - 0.05, if is_below { self.board[1] - 0.15 } else { -0.85 });
        let rows = (1..).zip(sums.rows()).map(|(row, &sum)| ([right, frame.centre(Square::new(row, last))[1]], sum));
        let columns =
            (1..).zip(sums.columns()).map(|(column, &sum)| ([frame.centre(Square::new(1, column))[0], line], sum));
        let diagonals = [-0.95, right].into_iter().filter(|_| sums.is_magic()).map(|x| ([x, line], sums.rows()[0]));
        for ([x, y], sum) in rows.chain(columns).chain(diagonals) {
            (*near, *far) =
                ([near[0].min(x - 0.55), near[1].min(y - 0.4)], [far[0].max(x + 0.55), far[1].max(y + 0.4)]);
            self.text(sum.to_string(), [x, y], size, colour::BLUE, false, 0);
        }
    }

    /// Each line hangs from its number.
    fn key(&mut self, near: &mut Point, far: &mut Point) {
        let (size, width) = (0.22 * self.unit, self.board[0].max(6.0 * self.unit));
        let (left, indent) = ((self.board[0] - 1.0 - width) / 2.0, 2.0 * size);
        for (number, words) in self.content.key.iter().filter_map(|entry| entry.split_once(' ')) {
            let lines = wrapped(words, (width - indent) / size);
            let (top, height) = (far[1] + 0.3 * size, 1.35 * size * lines.len() as f32);
            let mut write = |text: String, left: f32, top: f32| {
                let half = font::width(&text) * size / 2.0;
                (near[0], far[0]) = (near[0].min(left - size), far[0].max(left + 2.0 * half + size));
                self.text(text, [left + half, top], size, colour::INK, true, 0);
            };
            write(number.into(), left, top);
            for (place, line) in (0u16..).zip(lines) {
                write(line, left + indent, top + 1.35 * size * f32::from(place));
            }
            far[1] = top + height;
        }
    }

    /// Those of one panel. Rows down the left. Columns go beside the first row, or under the board as in chess.
    fn coordinates(&mut self, corner: Square, near: &mut Point, far: &mut Point) {
        let (frame, size, algebraic) = (self.frame, 0.26 * self.unit, self.frame.shows(Layer::Algebraic));
        let last = corner.shifted((frame.layout.panel.rows as i32 - 1, frame.layout.panel.columns as i32 - 1));
        let ([left, first], [_, other]) = (frame.centre(corner), frame.centre(last));
        let (left, reach) = if frame.layout.is_hexagonal { (0.0, 0.58) } else { (left, 0.5) };
        let spacing = |room: f32| {
            (0..10)
                .flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)))
                .find(|&squares| squares as f32 >= room)
                .unwrap_or(1)
        };
        let ticks = |first: i32, last: i32, room: f32| {
            let spacing = spacing(room);
            (first..last + 1).filter(move |&line| i64::from(line - 1 + frame.axes_from) % spacing == 0)
        };
        let rows: Vec<(i32, String)> =
            ticks(corner.row, last.row, 1.6 * size).map(|row| (row, frame.row_name(row))).collect();
        let column_room = (font::width(&frame.column_name(last.column)) + 0.5) * size;
        let columns: Vec<(i32, String)> =
            ticks(corner.column, last.column, column_room).map(|column| (column, frame.column_name(column))).collect();
        for (row, name) in rows {
            let width = font::width(&name) * size;
            near[0] = near[0].min(-0.5 - width - 1.3 * size);
            self.text(
                name,
                [left - 0.5 - 0.6 * size - width / 2.0, frame.centre(Square::new(row, corner.column))[1]],
                size,
                colour::FAINT_INK,
                false,
                0,
            );
        }
        let y =
            if algebraic != frame.flipped { first.max(other) + reach + size } else { first.min(other) - reach - size };
        let nearest_row = if algebraic { last.row } else { corner.row };
        (near[1], far[1]) = (near[1].min(y - 1.1 * size), far[1].max(y + 1.5 * size));
        for (column, name) in columns {
            let (x, half) = (frame.centre(Square::new(nearest_row, column))[0], column_room / 2.0);
            (near[0], far[0]) = (near[0].min(x - half), far[0].max(x + half));
            self.text(name, [x, y], size, colour::FAINT_INK, false, 0);
        }
    }
}
