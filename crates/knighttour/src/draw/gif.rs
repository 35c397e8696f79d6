//! The scene as an animated GIF, in which the path grows. Each frame holds only what changed.

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette::Palette;
use super::raster::Canvas;
use super::scene::{Scene, Shape};
use crate::error::Error;
use crate::options::Stopped;

const MOST_FRAMES: usize = 150;
/// Fewer frames are made of a large picture, to keep within this many pixels in all.
const MOST_PIXELS_IN_ALL: usize = 150_000_000;
/// In hundredths of a second: the whole tour, the longest for one move, and the rest at the end.
const DURATION: usize = 1500;
const LONGEST_DELAY: usize = 30;
const FINAL_DELAY: u16 = 300;
const UNCHANGED: u8 = 255;

/// The two layers of a scene, drawn as far as some move.
struct Stage<'a> {
    canvases: [Canvas<'a>; 2],
    /// The shapes of each layer that are yet to appear, the next one last.
    waiting: [Vec<&'a Shape>; 2],
}

impl<'a> Stage<'a> {
    fn new(scene: &'a Scene) -> Result<Self, Error> {
        let waiting = scene.layers.each_ref().map(|layer| {
            let mut shapes: Vec<&Shape> = layer.iter().collect();
            shapes.sort_by_key(|shape| shape.appears);
            shapes.reverse();
            shapes
        });
        Ok(Self { canvases: [Canvas::new(scene, true)?, Canvas::new(scene, false)?], waiting })
    }

    /// The pixels after so many moves.
    fn advance(&mut self, moves: usize) -> Result<impl Iterator<Item = [u8; 3]>, Stopped> {
        for (canvas, waiting) in self.canvases.iter_mut().zip(&mut self.waiting) {
            while let Some(shape) = waiting.pop_if(|shape| shape.appears <= moves) {
                canvas.draw(shape)?;
            }
        }
        let [under, over] = self.canvases.each_ref().map(|canvas| canvas.pixmap.data().as_chunks::<4>().0);
        let blend = |under: u8, over: u8, alpha: u8| {
            over.saturating_add((u16::from(under) * u16::from(255 - alpha) / 255) as u8)
        };
        Ok(under
            .iter()
            .zip(over)
            .map(move |(under, over)| [0, 1, 2].map(|channel| blend(under[channel], over[channel], over[3]))))
    }
}

pub(super) fn file(scene: &Scene) -> Result<Vec<u8>, Error> {
    let [Ok(width), Ok(height)] = scene.pixel_size().map(u16::try_from) else {
        return Err(Error::limit("a GIF has at most 65535 pixels a side"));
    };
    let (moves, area) = (scene.positions.len().saturating_sub(1), usize::from(width) * usize::from(height));
    let frames = moves.min(MOST_FRAMES).min((MOST_PIXELS_IN_ALL / area).max(10));
    let mut palette = Palette::new(scene, Stage::new(scene)?.advance(moves)?);
    let mut table = palette.colours.concat();
    table.resize(3 * 256, 0);
    let mut encoder = Encoder::new(Vec::new(), width, height, &table).map_err(Error::internal)?;
    encoder.set_repeat(Repeat::Infinite).map_err(Error::internal)?;
    let (mut stage, mut shown) = (Stage::new(scene)?, vec![UNCHANGED; area]);
    for frame in 0..=frames {
        let mut change = |(pixel, old): ([u8; 3], &mut u8)| {
            Some(palette.index(pixel)).filter(|&new| new != std::mem::replace(old, new)).unwrap_or(UNCHANGED)
        };
        let changes: Vec<u8> = stage.advance(moves * frame / frames.max(1))?.zip(&mut shown).map(&mut change).collect();
        let delay = if frame == frames { FINAL_DELAY } else { (DURATION / frames).min(LONGEST_DELAY) as u16 };
        encoder
            .write_frame(&Frame {
                delay,
                dispose: DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                ..cropped(&changes, width.into())
            })
            .map_err(Error::internal)?;
    }
    encoder.into_inner().map_err(Error::internal)
}

/// The smallest rectangle that holds all changes; one pixel if there are none.
fn cropped(changes: &[u8], width: usize) -> Frame<'static> {
    let changed = |&index: &u8| index != UNCHANGED;
    let spans = changes
        .chunks(width)
        .enumerate()
        .filter_map(|(row, line)| Some([row, row, line.iter().position(changed)?, line.iter().rposition(changed)?]));
    let [top, bottom, left, right] =
        spans.reduce(|all, span| [all[0], span[1], all[2].min(span[2]), all[3].max(span[3])]).unwrap_or_default();
    let buffer =
        changes.chunks(width).take(bottom + 1).skip(top).flat_map(|line| &line[left..=right]).copied().collect();
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        buffer,
        ..Frame::default()
    }
}
