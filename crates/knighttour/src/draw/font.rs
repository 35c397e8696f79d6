//! The outlines of DejaVu Sans, which is built in so that no installed font is needed.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_bidi::{BidiClass, bidi_class};
use unicode_width::UnicodeWidthChar;

use super::PictureFormat;

use crate::error::Error;

type Point = [f32; 2];

/// The units in which outlines and advances are given, to the size of the text.
pub(super) const UNITS: f32 = 2048.0;
/// The height of capitals and digits, as a share of the size.
pub(super) const CAP_HEIGHT: f32 = 0.73;
/// A box that holds every glyph.
pub(super) const BOUNDS: [f32; 4] = [-2100.0, -950.0, 3700.0, 2550.0];

/// With ASCII, this many other characters still fit in one simple font.
pub(super) const MOST_OTHER_CHARACTERS: usize = 150;

static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is valid"));

/// A part of an outline. Unlike in the scene, y points up.
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

/// Why a text cannot be set from these outlines, one glyph after another from left to right.
pub(super) fn obstacle(text: &str) -> Option<String> {
    let is_right_to_left = |letter: char| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL);
    if text.is_ascii() {
        None
    } else if let Some(letter) = text.chars().find(|&letter| FACE.glyph_index(letter).is_none()) {
        Some(format!("the built-in font has no {letter:?}"))
    } else {
        (text.chars().nth(1).is_some() && text.chars().any(is_right_to_left))
            .then(|| "the built-in font cannot set writing that runs from right to left".into())
    }
}

/// Refuses a text that a format would show wrongly. SVG, HTML and text leave it to the reader's fonts.
pub(super) fn check(what: &str, text: &str, format: PictureFormat) -> Result<(), Error> {
    match obstacle(text).filter(|_| !format.has_readers_fonts()) {
        Some(why) => Err(Error::input(format!("{what} cannot be drawn: {why}"))
            .help("draw it as SVG or HTML, which can use your own fonts")),
        None => Ok(()),
    }
}

/// A character that the font lacks is drawn as a box.
fn glyph(character: char) -> GlyphId {
    FACE.glyph_index(character).unwrap_or(GlyphId(0))
}

pub(super) fn advance(character: char) -> f32 {
    match glyph(character) {
        // The reader's font will give a Chinese or Japanese character a whole em.
        GlyphId(0) if character.width() == Some(2) => UNITS,
        glyph => FACE.glyph_hor_advance(glyph).unwrap_or(0).into(),
    }
}

/// The width of a text of size 1.
pub(super) fn width(text: &str) -> f32 {
    text.chars().map(advance).sum::<f32>() / UNITS
}

/// Each character with its distance from the start, in font units.
pub(super) fn set(text: &str) -> impl Iterator<Item = (char, f32)> {
    text.chars().scan(0.0, |pen, character| Some((character, std::mem::replace(pen, *pen + advance(character)))))
}

/// The one-byte code of a character in a font made of just `characters`, which are sorted. ASCII keeps its own.
pub(super) fn code(characters: &[char], character: char) -> u8 {
    let others_before =
        characters.partition_point(|&each| each < character).saturating_sub(characters.partition_point(char::is_ascii));
    if character.is_ascii() { character as u8 } else { (128 + others_before) as u8 }
}

pub(super) fn outline(character: char) -> Vec<Segment> {
    let mut pen = Pen { segments: Vec::new(), at: [0.0; 2] };
    FACE.outline_glyph(glyph(character), &mut pen);
    pen.segments
}

struct Pen {
    segments: Vec<Segment>,
    at: Point,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.at = [x, y];
        self.segments.push(Segment::Move(self.at));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.at = [x, y];
        self.segments.push(Segment::Line(self.at));
    }

    /// PostScript and PDF have only cubic curves.
    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let towards = |end: f32, control: f32| ((end + 2.0 * control) / 3.0).round();
        self.curve_to(
            towards(self.at[0], control_x),
            towards(self.at[1], control_y),
            towards(x, control_x),
            towards(y, control_y),
            x,
            y,
        );
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.at = [x, y];
        self.segments.push(Segment::Curve([[first_x, first_y], [second_x, second_y], self.at]));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}
