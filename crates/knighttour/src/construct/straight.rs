//! Tours of large plain boards with few turns or crossings, from the stencils that `examples/stencils` found.

use super::stencil::{Pair, Sheet, Stencil};
use super::woven::{Woven, weaves};
use crate::model::{Board, Goal, Problem, Tour};
use crate::options::Control;

/// Each after an empty line.
const STENCILS: &str = include_str!("stencils.txt");

fn stencils() -> impl Iterator<Item = Stencil> {
    STENCILS.split("\n\n").skip(1).filter_map(Stencil::parse)
}

/// The tour of a stencil, if one fits. Like any closed tour, it also gives an open one from any square. It is not verified.
pub(crate) fn straight_tour(problem: &Problem, goal: Goal) -> Option<Tour> {
    let size = plain_size(problem).filter(|_| goal.sign() > 0)?;
    let fitted = |stencil: Stencil| stencil.pumps_for(size).map(|pumps| (stencil, pumps));
    let fitting = stencils().filter(|stencil| stencil.measure == goal.measure()).filter_map(fitted);
    let (stencil, pumps) = fitting.min_by_key(|(stencil, pumps)| stencil.cost.at(*pumps))?;
    Some(tour_of(problem, &stencil.sheet(pumps)))
}

/// The same for a stretched tour that has fewer turns than this. It takes a search, which may fail or be stopped.
pub(crate) fn woven_tour(problem: &Problem, turns: u64, control: &Control) -> Option<Tour> {
    let size = plain_size(problem)?;
    let fitting = weaves().take_while(|_| control.check().is_ok()).filter_map(|weave| Woven::new(&weave, size));
    // An open tour may have lost a turn at each end.
    let mut better = fitting.filter(|cover| cover.turns() < turns + 2 * u64::from(problem.open));
    better.find_map(|cover| cover.joined(control)).map(|sheet| tour_of(problem, &sheet))
}

/// The shorter side and the longer, unless there is more to the problem than its start.
fn plain_size(problem: &Problem) -> Option<Pair> {
    let Board { rows, columns, .. } = problem.board;
    Problem { open: false, ..problem.clone() }
        .is_plain()
        .then_some([rows.min(columns) as i32, rows.max(columns) as i32])
}

fn tour_of(problem: &Problem, sheet: &Sheet) -> Tour {
    let mut tour = traced(sheet, problem.board);
    if let Some(start) = problem.start {
        tour.begin_at(start);
    }
    Tour { closed: !problem.open, ..tour }
}

/// A sheet has no more rows than columns, and so may have to be turned.
fn traced(sheet: &Sheet, board: Board) -> Tour {
    let index = |[down, across]: Pair| {
        let [row, column] = if board.rows <= board.columns { [down, across] } else { [across, down] };
        row as u32 * board.columns + column as u32
    };
    let squares = [[0, 0]].into_iter().chain(sheet.walk([0, 0], 0)).take(sheet.moves.len());
    Problem::plain(board).tour(squares.map(index).collect())
}

#[cfg(test)]
mod tests {
    use super::super::steady::{is_steady, roomy_pumps};
    use super::super::stencil::Field;
    use super::*;

    /// Nothing proves that the cycles can be joined on every board, so a wide range is tried.
    #[test]
    fn stretched_tours_have_the_turns_that_are_claimed() {
        for side in (48..=170).step_by(2).chain([402, 404, 406, 410, 504]) {
            let problem = Problem::new(side, side).unwrap();
            let tour = woven_tour(&problem, u64::MAX / 2, &Control::default()).unwrap();
            crate::verify::certify(&problem, &tour).unwrap();
            assert!(
                tour.turns() <= u64::from(8 * side - if side % 4 == 2 { 20 } else { 17 }),
                "{side}: {}",
                tour.turns()
            );
        }
    }

    /// With the ladders steady, any larger board is one of these with some blocks more.
    #[test]
    fn every_stencil_gives_a_tour_of_every_board_that_it_fits() {
        assert_eq!(stencils().count(), STENCILS.matches("\n\n").count());
        for stencil in stencils() {
            let (sheet, goal) = (stencil.sheet(roomy_pumps(&stencil)), Goal::fewest(&stencil.measure).unwrap());
            let mut strips = (0..stencil.pieces.len()).filter(|&piece| stencil.pieces[piece].step != [0, 0]);
            assert!(strips.all(|strip| is_steady(&stencil, strip, &sheet)), "{stencil}");
            let pumps = (0..=6).flat_map(|rows| (0..=2 * rows + 8).map(move |columns| [rows, columns]));
            let pumps = pumps.filter(|pumps| pumps[0] <= 3 || stencil.field == Field::Folded);
            for pumps in pumps.chain([roomy_pumps(&stencil)]) {
                let size = [0, 1].map(|axis| stencil.smallest[axis] + pumps[axis] * stencil.pump[axis]);
                if stencil.pumps_for(size).is_some() {
                    let problem = Problem::new(size[0] as u32, size[1] as u32).unwrap();
                    let tour = traced(&stencil.sheet(pumps), problem.board);
                    crate::verify::certify(&problem, &tour).unwrap();
                    assert_eq!(goal.cost_of(&tour), i64::from(stencil.cost.at(pumps)), "{size:?}");
                }
            }
        }
    }

    #[test]
    fn the_stencils_cover_the_boards_that_are_claimed_at_the_costs_that_are() {
        let all: Vec<Stencil> = stencils().collect();
        let cost = |measure: &str, size: Pair| {
            let fitting = all.iter().filter(|stencil| stencil.measure == measure);
            fitting.filter_map(|stencil| Some(stencil.cost.at(stencil.pumps_for(size)?))).min().unwrap()
        };
        // Costs grow evenly, so what holds over several pumps holds for ever.
        for short in (20..100).filter(|short| short % 2 == 0 || *short > 30) {
            for long in (short..short + 40).filter(|long| short * long % 2 == 0) {
                let (saved, quarters) =
                    if short % 2 == 0 { (14, 18 * short + 12 * long + 52) } else { (12, 17 * short + 14 * long + 92) };
                assert!(cost("turns", [short, long]) <= 4 * (short + long) - saved, "{short}x{long}");
                assert!(4 * cost("crossings", [short, long]) <= quarters, "{short}x{long}");
            }
        }
        assert!((20..400).step_by(2).all(|side| 3 * cost("crossings", [side; 2]) <= 19 * side + 3 * 118));
    }
}
