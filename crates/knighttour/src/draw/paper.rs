//! Sizes of paper, as a width and a height in millimetres.

use crate::error::{Error, choose};

pub(super) const A4: [f32; 2] = [210.0, 297.0];
pub(super) const LETTER: [f32; 2] = [215.9, 279.4];

const NAMED: [(&str, [f32; 2]); 10] = [
    ("a0", [841.0, 1189.0]),
    ("a1", [594.0, 841.0]),
    ("a2", [420.0, 594.0]),
    ("a3", [297.0, 420.0]),
    ("a4", A4),
    ("a5", [148.0, 210.0]),
    ("a6", [105.0, 148.0]),
    ("letter", LETTER),
    ("legal", [215.9, 355.6]),
    ("tabloid", [279.4, 431.8]),
];

/// Reads `a4`, `a4-landscape` or `300x200`. A sheet is never turned unasked, as a machine might then run off it.
pub(super) fn size(text: &str) -> Result<[f32; 2], Error> {
    let text = text.trim().to_lowercase();
    let side = |side: &str| side.trim().trim_end_matches("mm").trim().parse::<f32>().ok();
    let named = |name: &str| {
        choose("size of paper", name.trim_end_matches(['-', ' ']), &NAMED).map_err(|error| {
            error.help("add -landscape to turn it").or("give its width and height in mm, as in 300x200")
        })
    };
    if let Some((Some(width), Some(height))) = text.split_once(['x', '×']).map(|sides| (side(sides.0), side(sides.1)))
    {
        let is_possible = [width, height].iter().all(|side| (40.0..=5000.0).contains(side));
        let refusal = || Error::input(format!("paper cannot be {text}: its sides go from 40 to 5000 mm"));
        return is_possible.then_some([width, height]).ok_or_else(refusal);
    }
    match text.strip_suffix("landscape") {
        Some(name) => named(name).map(|[short, long]| [long, short]),
        None => named(text.strip_suffix("portrait").unwrap_or(&text)),
    }
}
