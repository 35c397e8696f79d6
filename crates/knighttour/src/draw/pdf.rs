//! The scene as PDF. Text is shown in a Type 3 font made of the built-in outlines, with a map back
//! to Unicode so that it can be found and copied.

use std::collections::BTreeSet;

use pdf_writer::types::{LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Null, Pdf, Rect, Ref, Str, TextStr};

use super::font::{self, Segment};
use super::scene::{Chains, Form, Scene};
use crate::options::Stopped;

const FONT: Name<'static> = Name(b"Sans");
/// The longest side of a page that readers take, a little short so that rounding cannot pass it.
const LONGEST_PAGE_SIDE: f32 = 14_399.0;
/// A longer page is measured in units of up to this many points.
const LARGEST_UNIT: f32 = 75_000.0;
/// The contents are compressed in streams of about this many bytes, between which the job can stop.
const STREAM_BYTES: usize = 1 << 21;

/// A page for each scene, of which there is at least one.
pub(super) fn document(scenes: &[Scene]) -> Result<Vec<u8>, Stopped> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, pages, info, font] = [(); 4].map(|()| next.bump());
    let characters: Vec<char> =
        scenes.iter().flat_map(Scene::characters).collect::<BTreeSet<char>>().into_iter().collect();
    let kids: Vec<Ref> = scenes.iter().map(|_| next.bump()).collect();
    pdf.catalog(catalog).pages(pages);
    pdf.document_info(info).title(TextStr(&scenes[0].title)).creator(TextStr("knighttour"));
    pdf.pages(pages).kids(kids.iter().copied()).count(kids.len() as i32);
    for (scene, page) in scenes.iter().zip(kids) {
        let unit = (scene.page(1.0).0.into_iter().fold(0.0, f32::max) / LONGEST_PAGE_SIDE).max(1.0);
        let ([width, height], matrix) = scene.page(unit);
        let drawing = drawing(scene, matrix, &characters)?;
        let (mut streams, mut rest) = (Vec::new(), &drawing[..]);
        while !rest.is_empty() {
            scene.control.check()?;
            // A stream may end only between operators. In a string a line break is escaped.
            let end = (STREAM_BYTES..rest.len()).find(|&place| rest[place] == b'\n').unwrap_or(rest.len());
            streams.push(next);
            pdf.stream(next.bump(), &miniz_oxide::deflate::compress_to_vec_zlib(&rest[..end], 3))
                .filter(Filter::FlateDecode);
            rest = &rest[end..];
        }
        let mut sheet = pdf.page(page);
        sheet.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents_array(streams);
        if unit > 1.0 {
            sheet.user_unit(unit.min(LARGEST_UNIT));
        }
        sheet.resources().fonts().pairs((!characters.is_empty()).then_some((FONT, font)));
    }
    if characters.is_empty() {
        pdf.indirect(font).primitive(Null);
    } else {
        embed_font(&mut pdf, font, next, &characters);
    }
    Ok(pdf.finish())
}

fn drawing(scene: &Scene, matrix: [f32; 6], characters: &[char]) -> Result<Vec<u8>, Stopped> {
    let mut content = Content::new();
    content.transform(matrix).set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    if scene.has_background {
        content
            .set_fill_gray(1.0)
            .rect(scene.origin[0], scene.origin[1], scene.extent[0], scene.extent[1])
            .fill_nonzero();
    }
    for shape in scene.shapes() {
        scene.control.check()?;
        let [red, green, blue] = shape.colour.fractions();
        match &shape.form {
            Form::Stroke { chains, width } => {
                trace(content.set_stroke_rgb(red, green, blue).set_line_width(*width), chains, scene)?.stroke()
            }
            Form::Fill(chains) => trace(content.set_fill_rgb(red, green, blue), chains, scene)?.fill_nonzero(),
            Form::Text { text, at: [x, y], size, .. } => {
                let codes: Vec<u8> = text.chars().map(|character| font::code(characters, character)).collect();
                content.set_fill_rgb(red, green, blue).begin_text().set_font(FONT, 1.0);
                content.set_text_matrix([*size, 0.0, 0.0, -size, *x, *y]).show(Str(&codes)).end_text()
            }
        };
    }
    Ok(content.finish().to_vec())
}

fn trace<'a>(content: &'a mut Content, chains: &Chains, scene: &Scene) -> Result<&'a mut Content, Stopped> {
    for (turn, (place, &[x, y])) in chains.iter().flat_map(|chain| chain.iter().enumerate()).enumerate() {
        scene.control.check_at(turn)?;
        if place == 0 {
            content.move_to(x, y)
        } else {
            content.line_to(x, y)
        };
    }
    Ok(content)
}

/// The objects from `free` on take the font's parts.
fn embed_font(pdf: &mut Pdf, id: Ref, free: Ref, characters: &[char]) {
    let (to_unicode, procedure) = (free, |place: usize| Ref::new(free.get() + 1 + place as i32));
    let names: Vec<String> = characters.iter().map(|&character| format!("uni{:04X}", u32::from(character))).collect();
    let codes: Vec<u8> = characters.iter().map(|&character| font::code(characters, character)).collect();
    let mut widths = [0.0; 256];
    let mut map = UnicodeCmap::<u8>::new(
        Name(b"Custom"),
        SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 },
    );
    let [left, bottom, right, top] = font::BOUNDS;
    for (place, (&character, &code)) in characters.iter().zip(&codes).enumerate() {
        widths[usize::from(code)] = font::advance(character);
        map.pair(code, character);
        let mut glyph = Content::new();
        glyph.start_shape_glyph(font::advance(character), left, bottom, right, top);
        let outline = font::outline(character);
        for segment in &outline {
            match *segment {
                Segment::Move([x, y]) => glyph.move_to(x, y),
                Segment::Line([x, y]) => glyph.line_to(x, y),
                Segment::Curve([first, second, end]) => {
                    glyph.cubic_to(first[0], first[1], second[0], second[1], end[0], end[1])
                }
                Segment::Close => glyph.close_path(),
            };
        }
        if !outline.is_empty() {
            glyph.fill_nonzero();
        }
        pdf.stream(procedure(place), &glyph.finish());
    }
    pdf.cmap(to_unicode, &map.finish());
    let mut font = pdf.type3_font(id);
    font.bbox(Rect::new(left, bottom, right, top)).matrix([1.0 / font::UNITS, 0.0, 0.0, 1.0 / font::UNITS, 0.0, 0.0]);
    font.first_char(0).last_char(255).widths(widths).to_unicode(to_unicode);
    font.char_procs().pairs(names.iter().enumerate().map(|(place, name)| (Name(name.as_bytes()), procedure(place))));
    let mut encoding = font.encoding_custom();
    let mut differences = encoding.differences();
    for (name, code) in names.iter().zip(codes) {
        differences.consecutive(code, [Name(name.as_bytes())]);
    }
}
