//! A PNG or a JPEG as grey levels, the right way up.

use std::io::Cursor;

use png::{DecodingError, Transformations};
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::error::Error;

const MOST_PIXELS: u64 = 50_000_000;
const LONGEST_SIDE: usize = 1_000_000;

/// From 0 for black to 255 for white, row by row.
pub(super) struct Greys {
    pub width: usize,
    pub height: usize,
    pub levels: Vec<u8>,
}

/// What a decoder gives: grey or RGB, and then perhaps an opacity.
struct Pixels {
    size: [usize; 2],
    channels: usize,
    samples: Vec<u8>,
    exif: Option<Vec<u8>>,
}

/// What is transparent counts as white. If the light cells are wanted and the rest is light, it counts as black, or a
/// white logo would vanish.
pub(super) fn decode(name: &str, file: &[u8], wants_light: bool) -> Result<Greys, Error> {
    let pixels = if infer::image::is_png(file) { png(name, file)? } else { jpeg(name, file)? };
    let each = || pixels.samples.chunks_exact(pixels.channels).map(luma_and_opacity);
    let is_light =
        || each().map(|[luma, opacity]| (2 * i64::from(luma) - 255_000) * i64::from(opacity)).sum::<i64>() > 0;
    let backdrop = if wants_light && is_light() { 0 } else { 255_000 };
    let level = |[luma, opacity]: [u32; 2]| ((luma * opacity + backdrop * (255 - opacity) + 127_500) / 255_000) as u8;
    let [width, height] = pixels.size;
    Ok(Greys { width, height, levels: each().map(level).collect() }.upright(orientation(pixels.exif).unwrap_or(1)))
}

fn damaged(name: &str, kind: &str, cause: &str) -> Error {
    let cause = cause.trim_matches(|letter: char| letter.is_whitespace() || "\".".contains(letter));
    Error::input(format!("{name} is a damaged {kind}: {cause}")).help("save or copy it again")
}

fn check_size(name: &str, [width, height]: [usize; 2]) -> Result<(), Error> {
    if width as u64 * height as u64 > MOST_PIXELS || width.max(height) > LONGEST_SIDE {
        return Err(Error::limit(format!(
            "{name} is too large, at {width}x{height} pixels: the limit is 50,000,000 pixels, and 1,000,000 a side"
        ))
        .help("scale it down; a few pixels for each square are enough"));
    }
    Ok(())
}

fn png(name: &str, file: &[u8]) -> Result<Pixels, Error> {
    let damaged = |error: DecodingError| match error {
        DecodingError::IoError(_) => damaged(name, "PNG", "it is cut short"),
        error => damaged(name, "PNG", &error.to_string()),
    };
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(name, [width as usize, height as usize])?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    reader.finish().map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    let (size, exif) = ([frame.width as usize, frame.height as usize], reader.info().exif_metadata.as_deref());
    Ok(Pixels { size, channels: frame.color_type.samples(), samples, exif: exif.map(Vec::from) })
}

fn jpeg(name: &str, file: &[u8]) -> Result<Pixels, Error> {
    let damaged = |error: DecodeErrors| match error {
        DecodeErrors::IoErrors(_) | DecodeErrors::ExhaustedData => damaged(name, "JPEG", "it is cut short"),
        error => damaged(name, "JPEG", &error.to_string()),
    };
    // A lenient decoder fills the rest of a file that is cut short with grey.
    let options = DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(LONGEST_SIDE).set_max_height(LONGEST_SIDE);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.output_dimensions().map_or([0; 2], Into::into);
    check_size(name, size)?;
    let samples = decoder.decode().map_err(damaged)?;
    let channels = decoder.output_colorspace().map_or(3, |space| space.num_components());
    Ok(Pixels { size, channels, samples, exif: decoder.exif().cloned() })
}

/// The luma of ITU-R BT.601, in thousandths of a level.
fn luma_and_opacity(samples: &[u8]) -> [u32; 2] {
    let sample = |place: usize| u32::from(samples[place]);
    let luma = if samples.len() >= 3 { 299 * sample(0) + 587 * sample(1) + 114 * sample(2) } else { 1000 * sample(0) };
    [luma, if samples.len().is_multiple_of(2) { sample(samples.len() - 1) } else { 255 }]
}

fn orientation(exif: Option<Vec<u8>>) -> Option<u32> {
    // Cameras write many a faulty field, and those do not matter here.
    let read = exif::Reader::new().continue_on_error(true).read_raw(exif?);
    let fields = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
}

impl Greys {
    /// Undoes one of the eight orientations of Exif.
    fn upright(self, orientation: u32) -> Self {
        if !(2..=8).contains(&orientation) {
            return self;
        }
        let (is_transposed, stored) = (orientation >= 5, &self);
        let (from_right, from_bottom) = (matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
        let (width, height) = if is_transposed { (self.height, self.width) } else { (self.width, self.height) };
        let level = |place: usize| {
            let (x, y) = if is_transposed { (place / width, place % width) } else { (place % width, place / width) };
            let x = if from_right { stored.width - 1 - x } else { x };
            stored.levels[if from_bottom { stored.height - 1 - y } else { y } * stored.width + x]
        };
        Self { width, height, levels: (0..width * height).map(level).collect() }
    }
}
