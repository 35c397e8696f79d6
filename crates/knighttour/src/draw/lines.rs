//! A move as lines: one, or two stubs if it crosses a join. What leaves the window is cut off at its edge.

use super::frame::Frame;
use super::scene::Point;
use crate::model::{Move, Problem, Square, Surface};

/// The length of the stub of a move to a square that has no place in the picture.
const STUB: f32 = 0.6;
/// A level move to another layer bends up by this much, or it would seem to visit every square of its row.
const BEND: f32 = 0.5;

/// From its first square to its second. A move that touches the window has at least one.
#[inline(always)]
pub(super) fn lines(
    problem: &Problem,
    frame: &Frame,
    step: Move,
) -> impl DoubleEndedIterator<Item = [Point; 2]> + use<> {
    let is_plane = problem.surface() == Surface::Plane && problem.layers() == 1;
    let lines = if is_plane && frame.contains(step.from) && frame.contains(step.to) {
        [Some([frame.centre(step.from), frame.centre(step.to)]), None]
    } else {
        any_lines(problem, frame, step)
    };
    lines.into_iter().flatten()
}

#[inline(never)]
fn any_lines(problem: &Problem, frame: &Frame, step: Move) -> [Option<[Point; 2]>; 2] {
    let [from, to] = [step.from, step.to].map(|square| frame.contains(square).then(|| frame.centre(square)));
    match (problem.leap_across_join(step), from.zip(to)) {
        (None, Some((from, to))) if from[1] == to[1] && changes_layer(problem, step) => {
            let bend = [from[0].midpoint(to[0]), from[1] - BEND];
            [Some([from, bend]), Some([bend, to])]
        }
        (None, Some(line)) => [Some(line.into()), None],
        (None, None) if problem.is_hexagonal() => {
            let stub = |centre: Point, beyond: Square| {
                towards(problem, frame, centre, [0, 1].map(|axis| frame.centre(beyond)[axis] - centre[axis]))
            };
            [from.map(|from| [from, stub(from, step.to)]), to.map(|to| [stub(to, step.from), to])]
        }
        (leaps, _) => {
            let [out, back] = leaps.unwrap_or_else(|| [step, step.reversed()].map(|step| apart(problem, step)));
            let stub = |centre: Point, [rows, columns]: [i32; 2]| {
                towards(problem, frame, centre, frame.layout.drawn(rows, columns))
            };
            [from.map(|from| [from, stub(from, out)]), to.map(|to| [stub(to, back), to])]
        }
    }
}

fn changes_layer(problem: &Problem, step: Move) -> bool {
    let layer = |square: Square| (square.row - 1) / problem.height() as i32;
    problem.layers() > 1 && layer(step.from) != layer(step.to)
}

/// The rows and columns between two squares, whatever their layers.
fn apart(problem: &Problem, step: Move) -> [i32; 2] {
    let height = problem.height() as i32;
    let row = |square: Square| {
        if problem.layers() > 1 { square.row.saturating_sub(1).rem_euclid(height) } else { square.row }
    };
    [row(step.to).saturating_sub(row(step.from)), step.to.column.saturating_sub(step.from.column)]
}

/// Where a line from a square's centre leaves the window. In a box or a graph it is only a short stub.
fn towards(problem: &Problem, frame: &Frame, centre: Point, way: Point) -> Point {
    let way = if way == [0.0; 2] { [1.0, -1.0] } else { way };
    let share = |axis: usize| match (centre[axis] + way[axis]).clamp(-0.5, frame.extent[axis] - 0.5) {
        edge if edge == centre[axis] + way[axis] => 1.0,
        edge => (edge - centre[axis]) / way[axis],
    };
    let is_rectangle = problem.layers() == 1 && !frame.is_graph();
    let share = if is_rectangle { share(0).min(share(1)) } else { STUB / way[0].hypot(way[1]) };
    [0, 1].map(|axis| centre[axis] + way[axis] * share)
}
