//! A PNG as a board: its dark cells are the squares.
//!
//! The picture is laid on white and cut into cells that are as nearly square as they can be. A cell is dark if it is, on
//! average, darker than the middle grey. All sums are in whole numbers.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Transformations};

use super::statements::Statements;
use crate::error::set_once;
use crate::error::{Error, Setting};
use crate::model::Board;

const MOST_PIXELS: u64 = 50_000_000;
const MOST_CELLS: u64 = 4_000_000;
/// The darkness of a black pixel that hides what is behind it.
const BLACK: u64 = 255 * 1000 * 255;

pub(super) fn read(said: &mut Statements, name: &str, file: &[u8], across: Option<u32>) -> Result<(), Error> {
    let damaged = |error: DecodingError| {
        let cause = if let DecodingError::IoError(_) = error { "it is cut short".into() } else { error.to_string() };
        Error::input(format!("{name} is a damaged PNG: {}", cause.trim_end_matches('.'))).help("save or copy it again")
    };
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if u64::from(width) * u64::from(height) > MOST_PIXELS || width.max(height) > 1_000_000 {
        return Err(Error::limit(format!(
            "{name} is too large, at {width}x{height} pixels: the limit is 50,000,000 pixels, and 1,000,000 a side"
        ))
        .help("scale it down; a few pixels for each square are enough"));
    }
    let board = board(name, [height, width], across)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    reader.finish().map_err(damaged)?;
    let mut darkness = vec![0; board.area() as usize];
    let (down, along) = (shares(frame.height, board.rows), shares(frame.width, board.columns));
    let mut of_line = vec![0; board.columns as usize];
    for (line, shares) in pixels.chunks(frame.line_size).zip(down.chunk_by(|one, other| one.0 == other.0)) {
        of_line.fill(0);
        for &(pixel, column, share) in &along {
            of_line[column] += share * darkness_of(frame.color_type, &line[pixel * frame.color_type.samples()..]);
        }
        for &(_, row, share) in shares {
            for (sum, part) in darkness[row * of_line.len()..].iter_mut().zip(&of_line) {
                *sum += share * part;
            }
        }
    }
    let half = BLACK * u64::from(frame.width) * u64::from(frame.height) / 2;
    if darkness.iter().all(|&sum| sum <= half) {
        return Err(Error::input(format!("{name} has no dark cell at {board}, and the dark cells are the squares"))
            .help("darken or invert the picture, in which transparent counts as white")
            .or(Setting::Across.to("if its lines are thin, give it more columns")));
    }
    set_once(&mut said.board, board, "size")?;
    said.draft.holes.extend(board.squares().zip(darkness).filter(|cell| cell.1 <= half).map(|cell| cell.0));
    Ok(())
}

fn board(name: &str, [height, width]: [u32; 2], across: Option<u32>) -> Result<Board, Error> {
    let columns = u64::from(across.ok_or_else(|| {
        Error::input(format!("{name} is a picture, so its board needs a number of columns"))
            .help(Setting::Across.to("give that number, such as 40"))
    })?);
    let rows = ((2 * columns * u64::from(height) + u64::from(width)) / (2 * u64::from(width))).max(1);
    if rows.saturating_mul(columns) > MOST_CELLS {
        return Err(Error::limit(format!(
            "{name} would be a board of {rows}x{columns}: the limit for a picture is 4,000,000 cells"
        ))
        .help(Setting::Across.to("give it fewer columns")));
    }
    Board::new(rows as i64, columns as i64)
}

/// Each pixel of a line with each cell that it overlaps, and by how much. A cell's shares add up to `pixels`.
fn shares(pixels: u32, cells: u32) -> Vec<(usize, usize, u64)> {
    let (pixels, cells) = (u64::from(pixels), u64::from(cells));
    let of_pixel = |pixel: u64| {
        let (start, end) = (pixel * cells, (pixel + 1) * cells);
        let overlap = move |cell: u64| end.min((cell + 1) * pixels) - start.max(cell * pixels);
        (start / pixels..end.div_ceil(pixels)).map(move |cell| (pixel as usize, cell as usize, overlap(cell)))
    };
    (0..pixels).flat_map(of_pixel).collect()
}

/// Of the first pixel of some samples, by the luma of ITU-R BT.601.
fn darkness_of(kind: ColorType, samples: &[u8]) -> u64 {
    let sample = |place: usize| u64::from(samples[place]);
    let luma = if kind.samples() >= 3 { 299 * sample(0) + 587 * sample(1) + 114 * sample(2) } else { 1000 * sample(0) };
    (255 * 1000 - luma) * if kind.samples().is_multiple_of(2) { sample(kind.samples() - 1) } else { 255 }
}
