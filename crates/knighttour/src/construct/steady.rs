//! Why a stencil that gives a tour of one board gives one of every larger.
//!
//! The lines and strips between two patches form a ladder, and a pump puts one more *block* of rungs into it. Suppose the
//! path through each square of a block comes, within about a block, to the same square of the next. Then a block has no
//! cycle, and each path leaves it just as it came in. So a block more or less changes only the lengths of the paths.
//!
//! The tests prove this of every stencil, and the program that finds them shares this file.

use super::stencil::{Field, Pair, Sheet, Stencil};

/// How far a path may stray, in blocks, as a fraction.
const REACH: [i32; 2] = [5, 2];

/// A board whose ladders have several blocks each way from the middle of every strip.
pub fn roomy_pumps(stencil: &Stencil) -> Pair {
    match stencil.field {
        Field::Folded => [6, 6],
        // The middle of the top then lies between the lines from the corners.
        Field::Parallel => [8, 24 * stencil.pump[0] / stencil.pump[1]],
    }
}

/// Whether every path through the middle block of a strip comes to the next in that way. The sheet has the stencil's
/// [`roomy_pumps`].
pub fn is_steady(stencil: &Stencil, strip: usize, sheet: &Sheet) -> bool {
    let (strip, pumps) = (&stencil.pieces[strip], roomy_pumps(stencil));
    let (repeats, times) = (strip.times.0[1].max(strip.times.0[2]), strip.times.at(pumps));
    let squares = |repeat: i32| strip.squares(pumps, repeat).map(|each| each.0);
    let mut block: Vec<Pair> = (0..repeats).flat_map(|repeat| squares((times - repeats) / 2 + repeat)).collect();
    let shift = strip.step.map(|step| step * repeats);
    let [along, across] =
        [shift, [shift[1], -shift[0]]].map(|axis| move |[row, column]: Pair| row * axis[0] + column * axis[1]);
    let extent = |place: &dyn Fn(Pair) -> i32| {
        let ends = || squares(0).chain(squares(times - 1)).map(place);
        ends().min().unwrap_or(0)..=ends().max().unwrap_or(0)
    };
    let (length, breadth) = (extent(&along), extent(&across));
    let is_on_strip = |square: &Pair| breadth.contains(&across(*square)) && length.contains(&along(*square));
    while let Some(from) = block.pop() {
        let (moves, image) =
            (sheet.index(from).map_or(0, |index| sheet.moves[index]), [from[0] + shift[0], from[1] + shift[1]]);
        // A path is followed only so far, lest it come to the image by way of a patch.
        let is_near = |square: &Pair| {
            *square != from && (along(*square) - along(from)).abs() <= along(shift) * REACH[0] / REACH[1]
        };
        let path_to_image = |leap: u32| {
            let mut path = Vec::new();
            let mut near =
                sheet.walk(from, leap).filter(is_on_strip).take_while(is_near).inspect(|&square| path.push(square));
            near.any(|square| square == image).then_some(path)
        };
        let Some(path) = (0..8).filter(|leap| moves >> leap & 1 == 1).find_map(path_to_image) else { return false };
        block.retain(|square| !path.contains(square));
    }
    true
}
