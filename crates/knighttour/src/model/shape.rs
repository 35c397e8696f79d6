//! The geometry of a tour: its turns, crossings and symmetries.

use super::{Move, Square, Symmetry, Tour};

pub(crate) fn offset(step: Move) -> (i32, i32) {
    (step.to.row - step.from.row, step.to.column - step.from.column)
}

/// Whether a tour turns between two headings from one square.
pub(super) fn is_turn(one: (i32, i32), other: (i32, i32)) -> bool {
    one != (-other.0, -other.1)
}

/// Whether two moves meet at a point inside both.
pub(crate) fn cross(one: Move, other: Move) -> bool {
    let side = |line: Move, point: Square| {
        let ((rows, columns), (to_rows, to_columns)) = (offset(line), offset(Move::new(line.from, point)));
        (i64::from(rows) * i64::from(to_columns) - i64::from(columns) * i64::from(to_rows)).signum()
    };
    side(one, other.from) * side(one, other.to) < 0 && side(other, one.from) * side(other, one.to) < 0
}

impl Tour {
    /// The number of squares at which the tour does not go straight on.
    pub fn turns(&self) -> u64 {
        self.bends().filter(|&[back, on]| is_turn(back, on)).count() as u64
    }

    /// The number of pairs of moves that cross, drawn as straight lines between centres.
    pub fn crossings(&self) -> u64 {
        let lines = || self.moves().map(|step| if step.from < step.to { step } else { step.reversed() });
        let mut kinds: Vec<(i32, i32)> = Vec::new();
        for line in lines() {
            if !kinds.contains(&offset(line)) && kinds.len() <= 8 {
                kinds.push(offset(line));
            }
        }
        let reach = kinds.iter().map(|&(rows, columns)| rows.max(columns.abs())).max().unwrap_or(0);
        if kinds.len() > 8 || 16 * (reach as u64).pow(2) > self.indices.len() as u64 {
            let mut sorted: Vec<Move> = lines().collect();
            sorted.sort_unstable();
            let later_crossings = |(place, &one): (usize, &Move)| {
                sorted[place + 1..]
                    .iter()
                    .take_while(|other| other.from.row < one.to.row)
                    .filter(|&&other| cross(one, other))
                    .count() as u64
            };
            return sorted.iter().enumerate().map(later_crossings).sum();
        }
        // With few kinds of line, each kind is crossed by others only from a few places near it.
        let kind_of = |line: Move| kinds.iter().position(|&kind| kind == offset(line)).unwrap_or(0);
        let mut starting = vec![0u8; self.board.area() as usize];
        for line in lines() {
            starting[self.board.index(line.from)] |= 1 << kind_of(line);
        }
        let line_from = |at: (i32, i32), kind: (i32, i32)| {
            Move::new(Square::new(at.0, at.1), Square::new(at.0, at.1).shifted(kind))
        };
        let crossers = |&kind: &(i32, i32)| -> Vec<((i32, i32), u8)> {
            let places = (-reach..=reach).flat_map(|row| (-2 * reach..=2 * reach).map(move |column| (row, column)));
            let crossing = |at| {
                (0..)
                    .zip(&kinds)
                    .map(|(bit, &other)| u8::from(cross(line_from((0, 0), kind), line_from(at, other))) << bit)
                    .sum()
            };
            places.map(|at| (at, crossing(at))).filter(|place| place.1 != 0).collect()
        };
        let crossers: Vec<_> = kinds.iter().map(crossers).collect();
        let at = |square: Square| if self.board.contains(square) { starting[self.board.index(square)] } else { 0 };
        let met = |line: Move| {
            crossers[kind_of(line)]
                .iter()
                .map(|&(shift, bits)| u64::from((at(line.from.shifted(shift)) & bits).count_ones()))
                .sum::<u64>()
        };
        lines().map(met).sum::<u64>() / 2
    }

    /// The symmetries of the board that leave the drawing of the tour as it is.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let steps = self.steps();
        Symmetry::all().filter(|&symmetry| self.is_kept_by(symmetry, &steps)).collect()
    }

    /// `steps` are its own.
    pub(crate) fn is_kept_by(&self, symmetry: Symmetry, steps: &[u32]) -> bool {
        let step_of_image = |square: Square| {
            let image = symmetry.image(self.board, square);
            self.board.contains(image).then(|| steps[self.board.index(image)]).filter(|&step| step > 0)
        };
        let joined = |gap: u32| gap == 1 || (self.closed && gap as usize + 1 == self.indices.len());
        self.moves().all(|step| {
            step_of_image(step.from).zip(step_of_image(step.to)).is_some_and(|(from, to)| joined(from.abs_diff(to)))
        }) && self.squares().take(1).all(|square| step_of_image(square).is_some())
    }
}
