//! Where the strips and the patches of each family of stencils lie.

use crate::stencil::{Field, Growing, Pair, Piece, Stencil};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Parallel lines, with one strip on each side.
    Plain,
    /// The top and the bottom each have two strips, which meet on the line from a corner.
    Switched,
    /// Each side has four strips, and each half of a diagonal has one.
    Folded,
}

pub struct Family {
    pub measure: &'static str,
    pub layout: Layout,
    /// The fewest rows of a board. Others have an even number more.
    pub rows: i32,
    pub pump: Pair,
    /// The length of a repeat, and the most that one may cost: on a border that the lines meet steeply, and on the
    /// other kind of border or on a diagonal.
    pub repeats: [(i32, u32); 2],
    /// The search goes on until one more row and column cost no more than this. Long searches have found no less.
    pub slope: f64,
}

/// With an odd number of rows, one pattern along the whole top or bottom does not fit both corners.
pub const FAMILIES: [Family; 5] = [
    Family { measure: "turns", layout: Layout::Plain, rows: 20, pump: [8, 4], repeats: [(4, 8), (8, 16)], slope: 8.0 },
    Family {
        measure: "turns",
        layout: Layout::Switched,
        rows: 31,
        pump: [16, 8],
        repeats: [(4, 8), (8, 16)],
        slope: 8.0,
    },
    Family {
        measure: "crossings",
        layout: Layout::Plain,
        rows: 20,
        pump: [8, 4],
        repeats: [(4, 10), (8, 20)],
        slope: 7.5,
    },
    Family {
        measure: "crossings",
        layout: Layout::Switched,
        rows: 31,
        pump: [8, 4],
        repeats: [(4, 10), (8, 20)],
        slope: 7.75,
    },
    Family {
        measure: "crossings",
        layout: Layout::Folded,
        rows: 72,
        pump: [24, 24],
        repeats: [(2, 4), (6, 4)],
        slope: 19.0 / 3.0,
    },
];

/// The squares of a strip from its border, and from a diagonal on either side.
const DEPTH: i32 = 4;
const HALF_BREADTH: i32 = 3;
/// The side of a patch in a corner. One on a border is less deep and longer, and that in the centre larger.
const CORNER: i32 = 8;

/// A picture in which the squares of a piece have a 1, to be replaced by their moves.
fn shape([rows, columns]: Pair, has: impl Fn(i32, i32) -> bool) -> Vec<Vec<u8>> {
    (0..rows).map(|row| (0..columns).map(|column| u8::from(has(row, column))).collect()).collect()
}

/// A row and a column, from what lies along an axis and what lies across it.
fn along<T>(axis: usize, along: T, across: T) -> [T; 2] {
    if axis == 0 { [along, across] } else { [across, along] }
}

impl Family {
    /// The smallest board of each stencil.
    pub fn boards(&self) -> Vec<Pair> {
        let rows = (self.rows..self.rows + self.pump[0]).step_by(2);
        let sizes = rows.flat_map(|rows| (rows..rows + self.pump[1]).map(move |columns| [rows, columns]));
        sizes
            .filter(|[rows, columns]| rows * columns % 2 == 0 && (self.layout != Layout::Folded || rows == columns))
            .collect()
    }

    /// The strips whose lines meet, by their places among the pieces: left, right, top, bottom and the diagonals.
    pub fn zones(&self) -> &'static [&'static [usize]] {
        match self.layout {
            Layout::Plain => &[&[0, 1, 2, 3]],
            Layout::Switched => &[&[0, 4], &[2, 5], &[1, 3]],
            Layout::Folded => {
                &[&[0, 8, 16], &[4, 11, 17], &[3, 12, 18], &[7, 15, 19], &[1, 2], &[5, 6], &[9, 10], &[13, 14]]
            }
        }
    }

    /// A stencil without moves, and the most that a repeat of each strip may cost. The patches follow the strips.
    pub fn blank(&self, smallest: Pair) -> (Stencil, Vec<u32>) {
        // So many quarters of the way along an axis, and a few squares more.
        let at = |axis: usize, quarters: i32, more: i32| {
            let mut place = Growing([smallest[axis] * quarters / 4 + more, 0, 0]);
            place.0[1 + axis] = self.pump[axis] * quarters / 4;
            place
        };
        let less = |one: Growing, other: Growing| Growing([0, 1, 2].map(|part| one.0[part] - other.0[part]));
        let moved = |place: Growing, by: i32| less(place, Growing([-by, 0, 0]));
        let times = |span: Growing, length: i32| Growing(moved(span, length - 1).0.map(|each| each / length));
        let patch =
            |place, size| Piece { place, step: [0, 0], times: Growing([1, 0, 0]), picture: shape(size, |_, _| true) };
        let (is_folded, mut strips, mut patches) = (self.layout == Layout::Folded, Vec::new(), Vec::new());
        for (axis, side) in [(0, 0), (0, 4), (1, 0), (1, 4)] {
            let (length, most) = self.repeats[usize::from(axis == 0 && !is_folded)];
            let inwards = |depth: i32| at(1 - axis, side, -depth * side / 4);
            let ends: Vec<Growing> = match (self.layout, axis, side) {
                (Layout::Folded, ..) => (0..=4).map(|quarters| at(axis, quarters, 0)).collect(),
                (Layout::Switched, 1, 0) => vec![at(1, 0, 0), less(at(1, 4, 0), at(0, 2, 0)), at(1, 4, 0)],
                (Layout::Switched, 1, _) => vec![at(1, 0, 0), at(0, 2, 0), at(1, 4, 0)],
                _ => vec![at(axis, 0, 0), at(axis, 4, 0)],
            };
            for (number, span) in ends.windows(2).enumerate() {
                let (place, step) = (along(axis, span[0], inwards(DEPTH)), along(axis, length, 0));
                let picture = shape(along(axis, length, DEPTH), |_, _| true);
                strips.push((Piece { place, step, times: times(less(span[1], span[0]), length), picture }, most));
                patches.extend(
                    (number > 0).then(|| patch(along(axis, moved(span[0], -5), inwards(6)), along(axis, 10, 6))),
                );
            }
        }
        for sides in [[0, 0], [0, 4], [4, 0], [4, 4]] {
            let corner = |size: i32, out: i32| {
                [0, 1].map(|axis| at(axis, sides[axis], if sides[axis] == 0 { -out } else { out - size }))
            };
            patches.push(patch(corner(CORNER, 0), [CORNER; 2]));
            let ((length, most), out) = (self.repeats[1], HALF_BREADTH / 2);
            let size = length + HALF_BREADTH;
            let has = |row: i32, column: i32| {
                let [down, across] = [(row, sides[0]), (column, sides[1])]
                    .map(|(at, side)| if side == 0 { at } else { size - 1 - at } - out);
                (0..2 * length).contains(&(down + across)) && (down - across).abs() <= HALF_BREADTH
            };
            let step = sides.map(|side| if side == 0 { length } else { -length });
            let diagonal = Piece {
                place: corner(size, out),
                step,
                times: times(at(0, 2, 0), length),
                picture: shape([size; 2], has),
            };
            strips.extend(is_folded.then_some((diagonal, most)));
        }
        patches.extend(is_folded.then(|| patch([0, 1].map(|axis| at(axis, 2, -CORNER)), [2 * CORNER; 2])));
        let (mut pieces, costs): (Vec<Piece>, _) = strips.into_iter().unzip();
        pieces.append(&mut patches);
        let (measure, cost, field) =
            (self.measure.into(), Growing([0; 3]), if is_folded { Field::Folded } else { Field::Parallel });
        (Stencil { measure, cost, field, smallest, pump: self.pump, pieces }, costs)
    }
}
