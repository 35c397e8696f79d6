//! The scene as pixels.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::colour::{BLACK, Colour};
use super::font::{self, Segment};
use super::scene::{Chains, Form, Point, Scene, Shape};
use crate::error::Error;
use crate::options::Stopped;

/// At this size of square and below, lines between centres are stamped rather than traced.
const LARGEST_STAMPED_SQUARE: u32 = 8;
const LONGEST_STAMP: f32 = 16.0;

/// A line from the centre of one square to that of another. They all look the same, so it is
/// traced once and then copied, which is what makes a million moves quick.
struct Stamp {
    leap: Point,
    width: f32,
    /// Each pixel's column and row from the starting square's top left, and its coverage.
    pixels: Vec<(i32, i32, u32)>,
}

pub(super) struct Canvas<'a> {
    scene: &'a Scene,
    pub pixmap: Pixmap,
    transform: Transform,
    stamps: Vec<Stamp>,
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

fn path<'a>(chains: impl IntoIterator<Item = &'a [Point]>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for chain in chains {
        path.move_to(chain[0][0], chain[0][1]);
        for &[x, y] in &chain[1..] {
            path.line_to(x, y);
        }
    }
    path.finish()
}

/// The outline of a line, finely enough for its size in pixels. Filling this, rather than stroking,
/// keeps thin lines as dark as other readers draw them.
fn outline(line: &[Point], width: f32, pixels: u32) -> Option<Path> {
    path([line])?.stroke(&pen(width), pixels as f32)
}

impl<'a> Canvas<'a> {
    /// A white canvas, or a clear one.
    pub fn new(scene: &'a Scene, white: bool) -> Result<Self, Error> {
        let ([width, height], scale) = (scene.pixel_size(), scene.pixels as f32);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| Error::limit("the picture has too many pixels"))?;
        if white {
            pixmap.data_mut().fill(255);
        }
        Ok(Self {
            scene,
            pixmap,
            transform: Transform::from_scale(scale, scale).pre_translate(-scene.origin[0], -scene.origin[1]),
            stamps: Vec::new(),
        })
    }

    pub fn draw(&mut self, shape: &Shape) -> Result<(), Stopped> {
        match &shape.form {
            Form::Stroke { chains, width } => self.stroke(chains, *width, shape.colour)?,
            Form::Fill(chains) => {
                for some in chains.iter().collect::<Vec<_>>().chunks(256) {
                    self.scene.control.check()?;
                    self.fill(path(some.iter().copied()), shape.colour, self.transform);
                }
            }
            Form::Text { text, at: [x, y], size, .. } => {
                let mut path = PathBuilder::new();
                for (character, offset) in font::set(text) {
                    for segment in font::outline(character) {
                        match segment {
                            Segment::Move([x, y]) => path.move_to(x + offset, y),
                            Segment::Line([x, y]) => path.line_to(x + offset, y),
                            Segment::Curve([first, second, end]) => path.cubic_to(
                                first[0] + offset,
                                first[1],
                                second[0] + offset,
                                second[1],
                                end[0] + offset,
                                end[1],
                            ),
                            Segment::Close => path.close(),
                        }
                    }
                }
                self.fill(
                    path.finish(),
                    shape.colour,
                    self.transform.pre_translate(*x, *y).pre_scale(size / font::UNITS, -size / font::UNITS),
                );
            }
        }
        self.scene.control.check()
    }

    fn fill(&mut self, path: Option<Path>, colour: Colour, transform: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, transform, None);
        }
    }

    fn stroke(&mut self, chains: &Chains, width: f32, colour: Colour) -> Result<(), Stopped> {
        let pixels = self.scene.pixels;
        // Filling slows down with the number of edges that cross a row of pixels.
        for chain in chains.pieces(64) {
            self.scene.control.check()?;
            if pixels > LARGEST_STAMPED_SQUARE {
                self.fill(outline(chain, width, pixels), colour, self.transform);
                continue;
            }
            for line in chain.windows(2) {
                let leap = [line[1][0] - line[0][0], line[1][1] - line[0][1]];
                if line.as_flattened().iter().all(|&length| length as i32 as f32 == length)
                    && leap[0].abs().max(leap[1].abs()) <= LONGEST_STAMP
                {
                    self.stamp(line[0], leap, width, colour);
                } else {
                    self.line([line[0], line[1]], width, colour);
                }
            }
        }
        Ok(())
    }

    /// A thin line, by each pixel's distance from it. Filling its outline takes some twenty times as long.
    fn line(&mut self, ends: [Point; 2], width: f32, colour: Colour) {
        let scale = self.scene.pixels as f32;
        let ends = ends.map(|end| [0, 1].map(|axis| (end[axis] - self.scene.origin[axis]) * scale - 0.5));
        let way = [0, 1].map(|axis| ends[1][axis] - ends[0][axis]);
        let (size, square) =
            ([self.pixmap.width(), self.pixmap.height()], (way[0] * way[0] + way[1] * way[1]).max(1e-9));
        let (reach, darkest) = ((width * scale).max(1.0) / 2.0 + 0.5, 256.0 * (width * scale).min(1.0));
        // It goes along the longer axis, and across the other.
        let [along, across] = if way[0].abs() >= way[1].abs() { [0, 1] } else { [1, 0] };
        let (slope, [first, last]) =
            (if way[along] == 0.0 { 0.0 } else { way[across] / way[along] }, ends.map(|end| end[along]));
        let within = |axis: usize, least: f32, most: f32| least.ceil() as u32..((most + 1.0) as u32).min(size[axis]);
        let (data, _) = self.pixmap.data_mut().as_chunks_mut::<4>();
        for one in within(along, first.min(last) - reach, first.max(last) + reach) {
            let middle = ends[0][across] + slope * (one as f32 - first);
            for other in within(across, middle - 1.42 * reach, middle + 1.42 * reach) {
                let pixel = if along == 0 { [one, other] } else { [other, one] };
                let [x, y] = [0, 1].map(|axis| pixel[axis] as f32 - ends[0][axis]);
                let share = ((x * way[0] + y * way[1]) / square).clamp(0.0, 1.0);
                let [x, y] = [x - share * way[0], y - share * way[1]];
                let coverage = (reach - (x * x + y * y).sqrt()).clamp(0.0, 1.0) * darkest;
                blend(&mut data[pixel[1] as usize * size[0] as usize + pixel[0] as usize], colour, coverage as u32);
            }
        }
    }

    #[inline]
    fn stamp(&mut self, from: Point, leap: Point, width: f32, colour: Colour) {
        let place =
            self.stamps.iter().position(|stamp| stamp.leap == leap && stamp.width == width).unwrap_or_else(|| {
                self.stamps.push(Stamp::new(leap, width, self.scene.pixels));
                self.stamps.len() - 1
            });
        let [left, top] =
            [0, 1].map(|axis| ((from[axis] - 0.5 - self.scene.origin[axis]) * self.scene.pixels as f32 + 0.5) as i32);
        let (columns, rows) = (self.pixmap.width(), self.pixmap.height());
        let (data, _) = self.pixmap.data_mut().as_chunks_mut::<4>();
        for &(right, down, coverage) in &self.stamps[place].pixels {
            let (x, y) = ((left + right) as u32, (top + down) as u32);
            if x < columns && y < rows {
                blend(&mut data[y as usize * columns as usize + x as usize], colour, coverage);
            }
        }
    }
}

/// Coverage is out of 256. It takes two channels at a time, in the even and the odd bytes of a word.
#[inline(always)]
fn blend(pixel: &mut [u8; 4], Colour([red, green, blue]): Colour, coverage: u32) {
    let lanes = |pixel: [u8; 4]| [0, 8].map(|shift| u32::from_le_bytes(pixel) >> shift & 0x00FF_00FF);
    let [old, ink] = [*pixel, [red, green, blue, 255]].map(lanes);
    let [even, odd] = [0, 1].map(|lane| (old[lane] * (256 - coverage) + ink[lane] * coverage) & 0xFF00_FF00);
    *pixel = (even >> 8 | odd).to_le_bytes();
}

impl Stamp {
    fn new(leap: Point, width: f32, pixels: u32) -> Self {
        let reach = ((leap[0].abs().max(leap[1].abs()) + width).ceil() as u32 + 1) * pixels;
        let (side, centre) = (2 * reach + pixels, reach as f32 + pixels as f32 / 2.0);
        let traced =
            Pixmap::new(side, side).zip(outline(&[[0.0; 2], leap], width, pixels)).map(|(mut pixmap, path)| {
                pixmap.fill_path(
                    &path,
                    &paint(BLACK),
                    FillRule::Winding,
                    Transform::from_translate(centre, centre).pre_scale(pixels as f32, pixels as f32),
                    None,
                );
                pixmap
            });
        let covered = (0..).zip(traced.iter().flat_map(Pixmap::pixels)).filter(|(_, pixel)| pixel.alpha() > 0);
        let offset = |position: u32| position as i32 - reach as i32;
        Self {
            leap,
            width,
            pixels: covered
                .map(|(place, pixel)| (offset(place % side), offset(place / side), u32::from(pixel.alpha()) + 1))
                .collect(),
        }
    }
}
