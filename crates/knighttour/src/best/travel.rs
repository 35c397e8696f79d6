//! Ordering strokes so that the lifted pen has little way to go.
//!
//! It is a travelling salesman's path from the bottom left corner. The strip heuristic gives a first order, and 2-opt and
//! Or-opt improve that. A path may be drawn from either end, and a cycle from any square.

use crate::model::{Board, Square, Tour};
use crate::options::{Control, Stopped};

/// A stroke is compared with so many after it, so that the time grows as their number.
const REACH: usize = 300;
const MOST_PASSES: usize = 20;
/// Less than this is a rounding error.
const LEAST_GAIN: f64 = 1e-9;

/// A stroke's place in the list, and where the pen comes down and lifts.
#[derive(Clone, Copy)]
struct Visit {
    stroke: usize,
    ends: [Square; 2],
}

fn distance(one: Square, other: Square) -> f64 {
    let (down, along) = (f64::from(one.row - other.row), f64::from(one.column - other.column));
    (down * down + along * along).sqrt()
}

fn ends(stroke: &Tour) -> [Square; 2] {
    let last = if stroke.closed { 0 } else { stroke.indices.len() - 1 };
    [0, last].map(|place| stroke.board.square(stroke.indices[place] as usize))
}

/// The way from each stroke to the next, in squares.
pub(crate) fn pen_up_travel(strokes: &[Tour]) -> f64 {
    strokes.windows(2).fold(0.0, |sum, pair| sum + distance(ends(&pair[0])[1], ends(&pair[1])[0]))
}

pub(crate) fn shorten_travel(board: Board, strokes: Vec<Tour>, control: &Control) -> Result<Vec<Tour>, Stopped> {
    let mut visits: Vec<Visit> =
        strokes.iter().enumerate().map(|(stroke, tour)| Visit { stroke, ends: ends(tour) }).collect();
    let strip = (2 * board.area() / visits.len().max(1) as u64).isqrt().max(1) as i32;
    visits.sort_by_key(|&Visit { ends: [first, _], .. }| {
        let number = first.column / strip;
        (number, if number % 2 == 0 { -first.row } else { first.row })
    });
    visits.insert(0, Visit { stroke: usize::MAX, ends: [Square::new(board.rows as i32, 1); 2] });
    for _ in 0..MOST_PASSES {
        let mut has_gained = false;
        for place in 1..visits.len() {
            control.check()?;
            has_gained |= reopen(&mut visits, place, &strokes);
            for last in place..visits.len().min(place + REACH) {
                has_gained |= exchange(&mut visits, place, last);
            }
        }
        if !has_gained {
            break;
        }
    }
    let turned = |visit: &Visit| {
        let mut stroke = strokes[visit.stroke].clone();
        if stroke.closed {
            stroke.begin_at(visit.ends[0]);
        } else if ends(&stroke) != visit.ends {
            stroke.indices.reverse();
        }
        stroke
    };
    Ok(visits[1..].iter().map(turned).collect())
}

/// The way from a square to the visit at a place. The pen need not return after the last.
fn way_to(visits: &[Visit], from: Square, place: usize) -> f64 {
    visits.get(place).map_or(0.0, |next| distance(from, next.ends[0]))
}

/// Begins a cycle at its square that is most on the way.
fn reopen(visits: &mut [Visit], place: usize, strokes: &[Tour]) -> bool {
    let Visit { stroke, ends: [first, _] } = visits[place];
    let detour = |square: Square| distance(visits[place - 1].ends[1], square) + way_to(visits, square, place + 1);
    let choices = strokes[stroke].squares().take_while(|_| strokes[stroke].closed);
    let best = choices.min_by(|&one, &other| detour(one).total_cmp(&detour(other)));
    best.filter(|&best| detour(best) + LEAST_GAIN < detour(first)).map(|best| visits[place].ends = [best; 2]).is_some()
}

/// Turns the visits from `first` to `last` about, or moves the one at either end to the other, if that gains.
fn exchange(visits: &mut [Visit], first: usize, last: usize) -> bool {
    let (before, [one, other]) = (visits[first - 1].ends[1], [visits[first].ends, visits[last].ends]);
    let way = |from: Square, place: usize| way_to(visits, from, place);
    let now = way(before, first) + way(other[1], last + 1) - LEAST_GAIN;
    if distance(before, other[1]) + way(one[0], last + 1) < now {
        visits[first..=last].reverse();
        visits[first..=last].iter_mut().for_each(|visit| visit.ends.reverse());
        return true;
    }
    let rest = visits[last - 1].ends[1];
    for turn in [0, 1].into_iter().filter(|_| first < last) {
        let later = way(before, first + 1) + distance(other[1], one[turn]) + way(one[1 - turn], last + 1);
        let earlier = distance(before, other[turn]) + way(other[1 - turn], first) + way(rest, last + 1);
        if later < now + way(one[1], first + 1) {
            visits[first].ends.rotate_left(turn);
            visits[first..=last].rotate_left(1);
            return true;
        } else if earlier < now + way(rest, last) {
            visits[last].ends.rotate_left(turn);
            visits[first..=last].rotate_right(1);
            return true;
        }
    }
    false
}
