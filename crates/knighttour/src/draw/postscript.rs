//! The scene as PostScript. Text is shown in a Type 3 font made of the built-in outlines, and is
//! written as hexadecimal strings, in which nothing can be taken for an operator.

use super::font::{self, Segment};
use super::scene::{Chains, Form, Point, Scene, push_number};
use crate::options::Stopped;

/// Old printers refuse longer paths.
const LONGEST_PATH: usize = 1000;

pub(super) fn document(scene: &Scene, encapsulated: bool) -> Result<String, Stopped> {
    let ([width, height], matrix) = scene.page(1.0);
    let title: String = scene
        .title
        .chars()
        .take(200)
        .map(|letter| if letter.is_ascii_graphic() || letter == ' ' { letter } else { '?' })
        .collect();
    let mut text = format!(
        "%!PS-Adobe-3.0{}\n%%Creator: knighttour\n%%Title: {title}\n%%BoundingBox: 0 0 {} {}\n%%HiResBoundingBox: 0 0 {width} {height}\n\
         %%LanguageLevel: 2\n%%Pages: 1\n%%EndComments\n%%BeginProlog\n%%EndProlog\n",
        if encapsulated { " EPSF-3.0" } else { "" },
        width.ceil(),
        height.ceil()
    );
    if !encapsulated {
        text.push_str(&format!("%%BeginSetup\n<< /PageSize [{width} {height}] >> setpagedevice\n%%EndSetup\n"));
    }
    text.push_str(
        "%%Page: 1 1\nsave 10 dict begin\n/m { moveto } bind def /l { lineto } bind def /c { curveto } bind def\n",
    );
    let characters = scene.characters();
    push_font(&mut text, &characters);
    text.push_str(&format!(
        "[{}] concat 1 setlinecap 1 setlinejoin\n",
        matrix.map(|entry| entry.to_string()).join(" ")
    ));
    if scene.has_background {
        text.push_str(&format!(
            "1 setgray {} {} {} {} rectfill\n",
            scene.origin[0], scene.origin[1], scene.extent[0], scene.extent[1]
        ));
    }
    for shape in scene.shapes() {
        scene.control.check()?;
        let [red, green, blue] = shape.colour.fractions();
        text.push_str(&format!("{red} {green} {blue} setrgbcolor\n"));
        match &shape.form {
            Form::Stroke { chains, width } => {
                text.push_str(&format!("{width:.3} setlinewidth\n"));
                push_chains(&mut text, chains, "stroke\n", scene)?;
            }
            Form::Fill(chains) => push_chains(&mut text, chains, "fill\n", scene)?,
            Form::Text { text: words, at, size, .. } => {
                let codes: Vec<String> =
                    words.chars().map(|character| format!("{:02x}", font::code(&characters, character))).collect();
                let lines: Vec<String> = codes.chunks(40).map(<[String]>::concat).collect();
                push_points(&mut text, &[*at], "m\n");
                text.push_str(&format!(
                    "/KnightTourSans [{size} 0 0 -{size} 0 0] selectfont <{}> show\n",
                    lines.join("\n")
                ));
            }
        }
    }
    Ok(text + "end restore showpage\n%%EOF\n")
}

#[inline]
fn push_points(text: &mut String, points: &[Point], operator: &str) {
    for &number in points.as_flattened() {
        push_number(text, number);
        text.push(' ');
    }
    text.push_str(operator);
}

fn push_chains(text: &mut String, chains: &Chains, paint: &str, scene: &Scene) -> Result<(), Stopped> {
    for chain in chains.pieces(LONGEST_PATH) {
        scene.control.check()?;
        push_points(text, &chain[..1], "m\n");
        for &point in &chain[1..] {
            push_points(text, &[point], "l\n");
        }
        text.push_str(paint);
    }
    Ok(())
}

fn push_font(text: &mut String, characters: &[char]) {
    let bounds = font::BOUNDS.map(|bound| bound.to_string()).join(" ");
    let scale = 1.0 / font::UNITS;
    text.push_str(&format!("/KnightTourSans << /FontType 3 /FontMatrix [{scale} 0 0 {scale} 0 0] /FontBBox [{bounds}]\n/Encoding [256 {{ /.notdef }} repeat]\n"));
    let name = |character: char| {
        format!("/{}{:04X}", if u32::from(character) > 0xFFFF { "u" } else { "uni" }, u32::from(character))
    };
    for &character in characters {
        text.push_str(&format!("dup {} {} put\n", font::code(characters, character), name(character)))
    }
    text.push_str("/Glyphs << /.notdef { 0 0 setcharwidth }\n");
    for &character in characters {
        text.push_str(&format!("{} {{ {} 0 setcharwidth\n", name(character), font::advance(character)));
        for segment in font::outline(character) {
            match segment {
                Segment::Move(point) => push_points(text, &[point], "m\n"),
                Segment::Line(point) => push_points(text, &[point], "l\n"),
                Segment::Curve(points) => push_points(text, &points, "c\n"),
                Segment::Close => text.push_str("closepath\n"),
            }
        }
        text.push_str("fill }\n");
    }
    text.push_str(">>\n/BuildGlyph { exch /Glyphs get exch get exec }\n/BuildChar { 1 index /Encoding get exch get 1 index /BuildGlyph get exec }\n>> definefont pop\n");
}
