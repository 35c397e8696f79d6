//! Patterns of straight lines, for a large board to freeze into.
//!
//! Lines of two headings can fill a board together. Those of the first are numbered across the board, and a step of the
//! second always adds the same to that number. So the squares fall into classes by its remainder, and each class may
//! have either heading. Lines of two headings cross, though. For few crossings the board is cut into eight sectors
//! instead, each with one heading.

use super::move_graph::{HalfEdgeId, MoveGraph};
use crate::model::{Board, Square, offset};
use crate::random::Random;

type Heading = (i32, i32);

#[derive(Clone, Debug)]
pub(super) enum Guide {
    /// A bit for each class that has the second heading.
    Classes([Heading; 2], u64),
    Sectors(Board, [Heading; 8]),
}

impl Guide {
    pub fn of_classes(headings: &[Heading], random: &mut Random) -> Self {
        let pair = [(); 2].map(|()| headings[random.below(headings.len() as u32) as usize]);
        Self::Classes(pair, random.word())
    }

    /// Either one heading, or in each sector one that meets its border as steeply as any.
    pub fn of_sectors(board: Board, headings: &[Heading], random: &mut Random) -> Self {
        if random.one_in(2) {
            return Self::Sectors(board, [headings[random.below(headings.len() as u32) as usize]; 8]);
        }
        let steepest = |sector: usize| {
            let steepness = |&(rows, columns): &Heading| if sector & 1 == 1 { columns.abs() } else { rows };
            let most = headings.iter().map(steepness).max();
            let steepest: Vec<&Heading> = headings.iter().filter(|each| Some(steepness(each)) == most).collect();
            *steepest[random.below(steepest.len() as u32) as usize]
        };
        Self::Sectors(board, std::array::from_fn(steepest))
    }

    fn heading(&self, Square { row, column }: Square) -> Heading {
        match *self {
            Self::Classes([first, second], bits) => {
                let across = |(rows, columns): Heading| {
                    i64::from(rows) * i64::from(first.1) - i64::from(columns) * i64::from(first.0)
                };
                let class = across((row, column)).rem_euclid(across(second).abs().max(1));
                if bits >> (class % 64) & 1 == 1 { second } else { first }
            }
            Self::Sectors(board, headings) => {
                let [rows, columns] =
                    [(row, board.rows), (column, board.columns)].map(|(at, side)| [at, side as i32 + 1 - at]);
                let is_beside = columns[0].min(columns[1]) < rows[0].min(rows[1]);
                headings[4 * usize::from(rows[0] > rows[1])
                    + 2 * usize::from(columns[0] > columns[1])
                    + usize::from(is_beside)]
            }
        }
    }

    /// Whether a move has the heading of neither of its squares.
    pub fn is_against(&self, graph: &MoveGraph, half: HalfEdgeId) -> bool {
        graph
            .line(half)
            .is_some_and(|line| [line.from, line.to].iter().all(|&square| self.heading(square) != offset(line)))
    }
}
