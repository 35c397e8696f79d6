//! Where the vertices of a graph stand: at the file's positions, in a stress layout, or on a circle.

use std::f64::consts::TAU;

use rustc_hash::FxHashMap;

use super::scene::Point;
use crate::algorithms::adjacency::Lists;
use crate::algorithms::stress::{self, apart};
use crate::model::{Problem, Square};
use crate::options::{Control, Stopped};

/// The length of an edge, and the least distance between two vertices, until the picture is as large as it gets.
const EDGE: f32 = 1.6;
const PITCH: f32 = 1.2;
const SIDES: [f32; 2] = [3.0, 500.0];
const LARGEST_CIRCLE: f32 = 200.0;
const SPREADING_ROUNDS: usize = 25;
/// Up to so many edges, the crossings of two layouts are compared. Beyond, the lengths of their edges are.
const MOST_EDGES_CROSSED: usize = 1000;
const LONGEST_MEAN_EDGE: f32 = 6.0;
/// A larger graph is not worth the seconds that a stress layout would take.
const MOST_VERTICES_LAID_OUT: usize = 250_000;

#[derive(Clone)]
pub(super) struct Places {
    /// From (0,0), with y downwards.
    pub points: Vec<Point>,
    pub is_circle: bool,
}

impl Places {
    /// A circle goes clockwise from the top along the `route`, and then through the other vertices.
    pub fn on_circle(problem: &Problem, route: impl Iterator<Item = Square>) -> Self {
        let (board, mut placed) = (problem.board, 0.0);
        let radius = f64::from((board.columns as f32 * PITCH / TAU as f32).clamp(SIDES[0] / 2.0, LARGEST_CIRCLE / 2.0));
        let mut points = vec![None; board.columns as usize];
        for vertex in route.filter(|&vertex| board.contains(vertex)).chain(board.squares()) {
            points[board.index(vertex)].get_or_insert_with(|| {
                let (sine, cosine) = (TAU * placed / f64::from(board.columns)).sin_cos();
                placed += 1.0;
                [(radius + radius * sine) as f32, (radius - radius * cosine) as f32]
            });
        }
        Self { points: points.into_iter().flatten().collect(), is_circle: true }
    }

    /// A stress layout shows the shape of a graph that has one. In any other, only a circle lets the route be seen.
    pub fn of(problem: &Problem, route: impl Iterator<Item = Square>, control: &Control) -> Result<Self, Stopped> {
        let (board, circle) = (problem.board, Self::on_circle(problem, route));
        let index = |vertex: Square| board.index(vertex);
        let edges: Vec<[usize; 2]> = problem.edges().map(|edge| [edge.from, edge.to].map(index)).collect();
        if let Some(places) = problem.vertices().and_then(|graph| Self::from_file(&graph.positions, &edges)) {
            return Ok(places);
        } else if edges.is_empty() || circle.points.len() > MOST_VERTICES_LAID_OUT {
            return Ok(circle);
        }
        let mut graph = Lists::default();
        for vertex in board.squares() {
            graph.push(problem.extra.neighbours(vertex).map(|other| index(other) as u32));
        }
        let mut points: Vec<Point> =
            stress::layout(&graph, control)?.into_iter().map(|point| point.map(|each| each * EDGE)).collect();
        level(&mut points, &edges);
        // Where many vertices are a few edges apart, they need more room than their edges give them.
        let room = (points.len() as f32).sqrt() * PITCH * 1.4 / side(&points).max(1e-3);
        points.iter_mut().flatten().for_each(|each| *each *= room.max(1.0));
        spread(&mut points, control)?;
        let stressed = Self::fitted(points, 1.0);
        let is_clearer = match edges.len() {
            ..=MOST_EDGES_CROSSED => {
                3 * stressed.crossings(&edges) < 2 * circle.crossings(&edges)
                    || stressed.crossings(&edges) == 0 && edges.len() > 40
            }
            _ => stressed.lengths(&edges).sum::<f32>() < LONGEST_MEAN_EDGE * edges.len() as f32,
        };
        Ok(if is_clearer { stressed } else { circle })
    }

    fn from_file(positions: &[Point], edges: &[[usize; 2]]) -> Option<Self> {
        // Halving keeps the distance between any two of them finite.
        let side = side(&positions.iter().map(|point| point.map(|each| each / 2.0)).collect::<Vec<_>>());
        let places = Self {
            points: positions.iter().map(|&[x, y]| [x / side / 2.0, -y / side / 2.0]).collect(),
            is_circle: false,
        };
        if !side.is_normal() || !places.points.as_flattened().iter().all(|each| each.is_finite()) {
            return None;
        }
        let mut lengths: Vec<f32> = places.lengths(edges).collect();
        lengths.sort_unstable_by(f32::total_cmp);
        let short = lengths.get(lengths.len() / 10).map_or(0.0, |&length| length);
        let root = (positions.len() as f32).sqrt();
        Some(Self::fitted(places.points, (PITCH / short).clamp(PITCH * root, 4.0 * root)))
    }

    fn fitted(mut points: Vec<Point>, scale: f32) -> Self {
        let ([least, _], side) = (bounds(&points), side(&points).max(1e-6));
        let scale = (side * scale).clamp(SIDES[0], SIDES[1]) / side;
        points.iter_mut().for_each(|point| *point = [0, 1].map(|axis| (point[axis] - least[axis]) * scale));
        Self { points, is_circle: false }
    }

    /// The points, for a picture that can be zoomed and so has no largest size.
    pub fn roomy(self) -> Vec<Point> {
        let count = self.points.len() as f32;
        let due = if self.is_circle { 2.0 * count * PITCH / TAU as f32 } else { count.sqrt() * PITCH };
        let scale = (due / side(&self.points).max(SIDES[0])).max(1.0);
        self.points.into_iter().map(|point| point.map(|each| each * scale)).collect()
    }

    /// The corner that is opposite to (0,0).
    pub fn far_corner(&self) -> Point {
        let [_, most] = bounds(&self.points);
        if self.is_circle { [2.0 * self.radius(); 2] } else { most }
    }

    /// Of the circle, whose top is the highest point.
    pub fn radius(&self) -> f32 {
        self.points.iter().min_by(|one, other| one[1].total_cmp(&other[1])).map_or(0.0, |top| top[0])
    }

    fn lengths(&self, edges: &[[usize; 2]]) -> impl Iterator<Item = f32> {
        edges.iter().map(|ends| apart(ends.map(|end| self.points[end])).1)
    }

    fn crossings(&self, edges: &[[usize; 2]]) -> usize {
        let lines: Vec<[Point; 2]> = edges.iter().map(|ends| ends.map(|end| self.points[end])).collect();
        let before = |place: usize| {
            lines[..place].iter().filter(|&&other| super::scene::crossing(lines[place], other).is_some()).count()
        };
        (0..lines.len()).map(before).sum()
    }
}

fn bounds(points: &[Point]) -> [Point; 2] {
    let widen = |[least, most]: [Point; 2], point: &Point| {
        [[0, 1].map(|axis| least[axis].min(point[axis])), [0, 1].map(|axis| most[axis].max(point[axis]))]
    };
    points.iter().fold([points.first().copied().unwrap_or_default(); 2], widen)
}

fn side(points: &[Point]) -> f32 {
    let [least, most] = bounds(points);
    (most[0] - least[0]).max(most[1] - least[1])
}

/// Turns the points so that the edges lie along the axes, as far as they have two common directions.
fn level(points: &mut [Point], edges: &[[usize; 2]]) {
    let directions =
        edges.iter().map(|ends| apart(ends.map(|end| points[end])).0).map(|[x, y]| (4.0 * y.atan2(x)).sin_cos());
    let (sines, cosines) = directions.fold((0.0, 0.0), |sums: (f32, f32), each| (sums.0 + each.0, sums.1 + each.1));
    let (sine, cosine) = (sines.atan2(cosines) / 4.0).sin_cos();
    points
        .iter_mut()
        .for_each(|point| *point = [cosine * point[0] + sine * point[1], cosine * point[1] - sine * point[0]]);
}

/// Pushes apart the points that are too close. Each looks at a few in its own and the next cells of a grid.
fn spread(points: &mut [Point], control: &Control) -> Result<(), Stopped> {
    for _ in 0..SPREADING_ROUNDS {
        control.check()?;
        let (mut cells, mut has_moved) = (FxHashMap::<[i32; 2], Vec<usize>>::default(), false);
        for one in 0..points.len() {
            let cell @ [x, y] = points[one].map(|each| (each / PITCH).floor() as i32);
            let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| [x, y]));
            for &other in around.filter_map(|cell| cells.get(&cell)).flat_map(|cell| cell.iter().rev().take(4)) {
                let (way, length) = apart([points[other], points[one]]);
                if length < 0.9 * PITCH {
                    let push =
                        if length > 1e-4 { way.map(|each| each * (PITCH / length - 1.0) / 2.0) } else { [0.4, 0.3] };
                    points[one] = [0, 1].map(|axis| points[one][axis] + push[axis]);
                    points[other] = [0, 1].map(|axis| points[other][axis] - push[axis]);
                    has_moved = true;
                }
            }
            cells.entry(cell).or_default().push(one);
        }
        if !has_moved {
            break;
        }
    }
    Ok(())
}
