//! A picture as three kinds of shape, which every format can draw. Lengths are in squares, and y points down.

use super::colour::Colour;
use super::font;
use super::format::PictureFormat;
use crate::error::Error;
use crate::model::Problem;
use crate::options::Control;

/// The least side of a page that readers take, in points.
const SHORTEST_PAGE_SIDE: f32 = 3.0;

pub(super) type Point = [f32; 2];

/// Chains of points: lines, or the outlines of polygons.
#[derive(Clone, Default)]
pub(super) struct Chains {
    points: Vec<Point>,
    starts: Vec<usize>,
}

impl Chains {
    pub fn add(&mut self, points: impl IntoIterator<Item = Point>) {
        self.starts.push(self.points.len());
        self.points.extend(points);
    }

    /// Adds a line, as part of the last chain if it begins where that ends.
    #[inline]
    pub fn connect(&mut self, [from, to]: [Point; 2]) {
        if self.points.last() != Some(&from) {
            self.add([from]);
        }
        self.points.push(to);
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Point]> {
        let ends = self.starts.iter().skip(1).copied().chain([self.points.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| &self.points[start..end])
    }

    /// The same lines in chains of at most `most`, each of which begins where the last ends.
    pub fn pieces(&self, most: usize) -> impl Iterator<Item = &[Point]> {
        self.iter().flat_map(move |chain| {
            (0..chain.len() - 1).step_by(most).map(move |start| &chain[start..chain.len().min(start + most + 1)])
        })
    }
}

impl<C: IntoIterator<Item = Point>> FromIterator<C> for Chains {
    fn from_iter<I: IntoIterator<Item = C>>(all: I) -> Self {
        let mut chains = Self::default();
        for chain in all {
            chains.add(chain);
        }
        chains
    }
}

pub(super) enum Form {
    /// Lines with round ends and corners. A line from a point to itself is a dot.
    Stroke {
        chains: Chains,
        width: f32,
    },
    Fill(Chains),
    /// One line of text, from the left end of its baseline. `prose` is worth finding and copying.
    Text {
        text: String,
        at: Point,
        size: f32,
        prose: bool,
    },
}

pub(super) struct Shape {
    pub form: Form,
    pub colour: Colour,
    /// In an animation, the number of moves after which it appears.
    pub appears: usize,
}

impl Shape {
    /// Scales it about the point (0,0), and then shifts it.
    pub fn place(&mut self, scale: f32, shift: Point) {
        let (points, length) = match &mut self.form {
            Form::Stroke { chains, width } => (&mut chains.points[..], Some(width)),
            Form::Fill(chains) => (&mut chains.points[..], None),
            Form::Text { at, size, .. } => (std::slice::from_mut(at), Some(size)),
        };
        for point in points.iter_mut() {
            *point = [0, 1].map(|axis| point[axis] * scale + shift[axis]);
        }
        if let Some(length) = length {
            *length *= scale;
        }
    }
}

pub(super) struct Scene {
    pub control: Control,
    /// The top left corner of the picture.
    pub origin: Point,
    pub extent: Point,
    /// What a square measures on a screen, and on paper.
    pub pixels: u32,
    pub millimetres: f64,
    /// The size on paper is the one that matters.
    pub is_physical: bool,
    pub has_background: bool,
    /// The board and the path, and then what must stay on top of them.
    pub layers: [Vec<Shape>; 2],
    /// In an animation, where the piece is after each number of moves, and what to say of it.
    pub positions: Vec<(Point, String)>,
    /// In the animation of a search, the length of its path at each position.
    pub depths: Vec<u32>,
    pub title: String,
}

impl Scene {
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.layers.iter().flatten()
    }

    pub fn pixel_size(&self) -> [u32; 2] {
        self.extent.map(|length| (length * self.pixels as f32).round().max(1.0) as u32)
    }

    /// The size on paper in units of so many points, and the matrix from squares to those units, whose y points up.
    /// A sliver of a picture lies in the middle of a larger page.
    pub fn page(&self, unit: f32) -> (Point, [f32; 6]) {
        let scale = (self.millimetres * 72.0 / 25.4) as f32 / unit;
        let drawn = self.extent.map(|length| length * scale);
        let size = drawn.map(|length| length.max(SHORTEST_PAGE_SIDE));
        let (left, top) = ((size[0] - drawn[0]) / 2.0, (size[1] + drawn[1]) / 2.0);
        (size, [scale, 0.0, 0.0, -scale, left - self.origin[0] * scale, top + self.origin[1] * scale])
    }

    /// The names of a graph's vertices may be in any script, and stand in captions too.
    pub fn check_names(&self, problem: &Problem, format: PictureFormat) -> Result<(), Error> {
        if !problem.is_graph() {
            return Ok(());
        }
        self.texts().try_for_each(|text| font::check("the name of a vertex", text, format))?;
        let (most, others) =
            (font::MOST_OTHER_CHARACTERS, self.characters().into_iter().filter(|each| !each.is_ascii()));
        if matches!(format, PictureFormat::Pdf | PictureFormat::Ps | PictureFormat::Eps) && others.count() > most {
            let message = format!("the names have too many characters beyond ASCII: the limit is {most}");
            return Err(Error::limit(message).help("draw it as SVG or PNG"));
        }
        Ok(())
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.shapes()
            .filter_map(|shape| if let Form::Text { text, .. } = &shape.form { Some(text.as_str()) } else { None })
    }

    /// Every character that is drawn, once each and in order.
    pub fn characters(&self) -> Vec<char> {
        self.texts().flat_map(str::chars).collect::<std::collections::BTreeSet<char>>().into_iter().collect()
    }
}

/// Appends a number with at most three decimals.
#[inline]
pub(super) fn push_number(text: &mut String, number: f32) {
    if number as i32 as f32 == number {
        text.push_str(itoa::Buffer::new().format(number as i32));
    } else {
        text.push_str(&((f64::from(number) * 1000.0).round() / 1000.0).to_string());
    }
}

pub(super) fn length([from, to]: [Point; 2]) -> f32 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// Where a line crosses another, as a share of its length, and the sine of the angle between them.
pub(super) fn crossing([from, to]: [Point; 2], [other_from, other_to]: [Point; 2]) -> Option<(f32, f32)> {
    let towards = |[x, y]: Point, end: Point| [end[0] - x, end[1] - y];
    let cross = |one: Point, other: Point| one[0] * other[1] - one[1] * other[0];
    let (own, other, apart) = (towards(from, to), towards(other_from, other_to), towards(from, other_from));
    let turn = cross(own, other);
    let shares = [cross(apart, other) / turn, cross(apart, own) / turn];
    let sine = turn.abs() / (length([from, to]) * length([other_from, other_to]));
    shares.iter().all(|&share| 0.001 < share && share < 0.999).then_some((shares[0], sine))
}
