//! The scene as PNG.

use std::io::Write;

use ::png::{ColorType, Compression, DeflateCompression, Encoder, Filter, PixelDimensions, Unit};

use super::palette::Palette;
use super::raster::Canvas;
use super::scene::Scene;
use crate::error::Error;

/// A larger picture has a palette, which makes its file several times smaller.
const MOST_PIXELS_IN_FULL_COLOUR: usize = 2_000_000;
/// The palette is chosen from every so many pixels. As a prime it keeps out of step with the squares.
const SAMPLING: usize = 13;
const BYTES_BETWEEN_CHECKS: usize = 1 << 20;

pub(super) fn file(scene: &Scene) -> Result<Vec<u8>, Error> {
    let mut canvas = Canvas::new(scene, true)?;
    for shape in scene.shapes() {
        canvas.draw(shape)?;
    }
    let [width, height] = scene.pixel_size();
    let (pixels, _) = canvas.pixmap.data().as_chunks::<4>();
    let opaque = |&[red, green, blue, _]: &[u8; 4]| [red, green, blue];
    let mut palette = (pixels.len() > MOST_PIXELS_IN_FULL_COLOUR)
        .then(|| Palette::new(scene, pixels.iter().step_by(SAMPLING).map(opaque)));
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(if palette.is_some() { ColorType::Indexed } else { ColorType::Rgb });
    if let Some(palette) = &palette {
        encoder.set_palette(palette.colours.concat());
        encoder.set_compression(Compression::Fastest);
        encoder.set_deflate_compression(DeflateCompression::Level(1));
        encoder.set_filter(Filter::NoFilter);
    }
    let per_metre = (f64::from(scene.pixels) / scene.millimetres * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }));
    encoder.add_itxt_chunk("Title".into(), scene.title.clone()).map_err(Error::internal)?;
    let mut writer = encoder.write_header().map_err(Error::internal)?;
    let mut stream = writer.stream_writer_with_size(BYTES_BETWEEN_CHECKS).map_err(Error::internal)?;
    for some in pixels.chunks(BYTES_BETWEEN_CHECKS) {
        scene.control.check()?;
        let bytes: Vec<u8> = match &mut palette {
            Some(palette) => some.iter().map(|pixel| palette.index(opaque(pixel))).collect(),
            None => some.iter().flat_map(opaque).collect(),
        };
        stream.write_all(&bytes)?;
    }
    stream.finish().map_err(Error::internal)?;
    writer.finish().map_err(Error::internal)?;
    Ok(file)
}
