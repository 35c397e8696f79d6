//! Cutting a picture into cells that are as nearly square as they can be. All sums are in whole numbers.

use super::decode::{Greys, decode};
use super::otsu;
use super::settings::{PictureSettings, WHITE};
use crate::error::{Error, Setting, set_once};
use crate::model::{Board, Scan};
use crate::notation::problem::statements::Statements;

const MOST_CELLS: u64 = 4_000_000;

/// A cell is a square of the board if it is, on average, darker than the threshold.
pub(in crate::notation) fn read(
    said: &mut Statements,
    name: &str,
    file: &[u8],
    settings: PictureSettings,
) -> Result<(), Error> {
    let mut greys = decode(name, file, settings.invert)?;
    let board = board(name, [greys.height as u32, greys.width as u32], settings.across)?;
    let stated = settings.threshold.or_else(|| otsu::threshold(&greys.levels)).unwrap_or(WHITE / 2);
    let (threshold, tone) = if settings.invert { (WHITE - stated, "light") } else { (stated, "dark") };
    if settings.invert {
        greys.levels.iter_mut().for_each(|level| *level = 255 - *level);
    }
    let scan = Scan { threshold: stated, lines_across: lines_across(&greys, threshold) };
    let (sums, limit) = (sums(&greys, board), u64::from(threshold) * greys.levels.len() as u64);
    let is_hole = |sum: u64| 100 * sum >= limit;
    if sums.iter().copied().all(is_hole) {
        let error = Error::input(format!("{name} has no {tone} cell at {board}, and the {tone} cells are the squares"));
        return Err(match scan.lines_across {
            0 if settings.threshold.is_some() => {
                error.help(Setting::Threshold.to("let the picture choose its threshold"))
            }
            0 => error.help(Setting::Invert.to("if it is white on nothing, take its light cells")),
            _ => {
                error.help(Setting::Across(Some(scan.columns_for(2))).to("its lines are thin, so give it more columns"))
            }
        });
    }
    set_once(&mut said.board, board, "size")?;
    said.draft.holes.extend(board.squares().zip(sums).filter(|cell| is_hole(cell.1)).map(|cell| cell.0));
    said.draft.sources.scan = Some(scan);
    Ok(())
}

/// The mean level of each cell, times the number of pixels in the picture.
fn sums(greys: &Greys, board: Board) -> Vec<u64> {
    let (down, along) = (shares(greys.height as u32, board.rows), shares(greys.width as u32, board.columns));
    let (mut sums, mut of_line) = (vec![0; board.area() as usize], vec![0; board.columns as usize]);
    for (line, shares) in greys.levels.chunks(greys.width).zip(down.chunk_by(|one, other| one.0 == other.0)) {
        of_line.fill(0);
        for &(pixel, column, share) in &along {
            of_line[column] += share * u64::from(line[pixel]);
        }
        for &(_, row, share) in shares {
            for (sum, part) in sums[row * of_line.len()..].iter_mut().zip(&of_line) {
                *sum += share * part;
            }
        }
    }
    sums
}

/// The width of the picture over that of its lines, or 0 if it has none. A line is as wide as twice its area over its
/// perimeter, and a run of dark pixels in a row or a column has two sides of that.
fn lines_across(Greys { width, levels, .. }: &Greys, threshold: u32) -> u32 {
    let is_dark = |place: usize| 100 * u32::from(levels[place]) < threshold;
    let (mut area, mut runs) = (0, 0);
    for place in (0..levels.len()).filter(|&place| is_dark(place)) {
        area += 1;
        runs +=
            u64::from(place % width == 0 || !is_dark(place - 1)) + u64::from(place < *width || !is_dark(place - width));
    }
    (*width as u64 * runs).div_ceil(u64::max(area, 1)) as u32
}

fn board(name: &str, [height, width]: [u32; 2], across: Option<u32>) -> Result<Board, Error> {
    let columns = u64::from(across.ok_or_else(|| {
        Error::input(format!("{name} is a picture, so its board needs a number of columns"))
            .help(Setting::Across(None).to("give that number, such as 40"))
    })?);
    let rows = ((2 * columns * u64::from(height) + u64::from(width)) / (2 * u64::from(width))).max(1);
    if rows.saturating_mul(columns) > MOST_CELLS {
        return Err(Error::limit(format!(
            "{name} would be a board of {rows}x{columns}: the limit for a picture is 4,000,000 cells"
        ))
        .help(Setting::Across(None).to("give it fewer columns")));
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
