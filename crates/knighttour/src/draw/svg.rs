//! The scene as SVG.

use super::font::{self, Segment};
use super::scene::{Chains, Form, Point, Scene, Shape, push_number};
use crate::options::Stopped;

/// libxml2 refuses an attribute of over 10 MB, so a path is cut up well before that.
const LONGEST_PATH_BYTES: usize = 1_000_000;
/// It also refuses to hold 10 MB of input, and lets go of it only where its reading of 4,000 bytes ends between elements.
const BREATHING_SPACE: usize = 4100;
const LONGEST_CHAIN: usize = 10_000;
/// librsvg follows at most 500,000 references. With more letters than this, labels are left to the reader's fonts.
const MOST_OUTLINED_LETTERS: usize = 400_000;
const FONT_FAMILY: &str = "DejaVu Sans,sans-serif";

/// Text that stays text in XML and HTML, in content and in attributes.
pub(super) fn escaped(text: &str) -> String {
    let visible = text.replace(char::is_control, " ");
    visible
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

pub(super) fn document(scene: &Scene) -> Result<String, Stopped> {
    Ok(element(scene, "")? + "\n")
}

/// The `svg` element, with `extra` as its last content.
pub(super) fn element(scene: &Scene, extra: &str) -> Result<String, Stopped> {
    let ([left, top], [width, height]) = (scene.origin, scene.extent);
    let [shown_width, shown_height] = if scene.is_physical {
        scene.extent.map(|length| format!("{}mm", (f64::from(length) * scene.millimetres * 1000.0).round() / 1000.0))
    } else {
        scene.pixel_size().map(|pixels| pixels.to_string())
    };
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" role=\"img\" width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"{left} {top} {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
         font-family=\"{FONT_FAMILY}\" font-size=\"100\" text-anchor=\"middle\">\n<title>{}</title>\n",
        escaped(&scene.title)
    );
    let characters = scene.characters();
    if !characters.is_empty() {
        text.push_str("<defs>\n");
        for character in characters {
            push_glyph(&mut text, character);
        }
        text.push_str("</defs>\n");
    }
    if scene.has_background {
        text.push_str(&format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n"
        ));
    }
    let letters = |shape: &Shape| if let Form::Text { text, .. } = &shape.form { text.len() } else { 0 };
    let outlines_labels = scene.shapes().map(letters).sum::<usize>() <= MOST_OUTLINED_LETTERS;
    for shape in scene.shapes() {
        push_shape(&mut text, shape, scene, outlines_labels)?;
    }
    Ok(text + extra + "</svg>")
}

#[inline]
fn push_point(text: &mut String, command: char, [x, y]: Point) {
    text.push(command);
    push_number(text, x);
    text.push(' ');
    push_number(text, y);
}

fn push_glyph(text: &mut String, character: char) {
    text.push_str(&format!("<path id=\"kt{}\" d=\"", u32::from(character)));
    for segment in font::outline(character) {
        match segment {
            Segment::Move(point) => push_point(text, 'M', point),
            Segment::Line(point) => push_point(text, 'L', point),
            Segment::Curve(points) => {
                "C  ".chars().zip(points).for_each(|(command, point)| push_point(text, command, point))
            }
            Segment::Close => text.push('Z'),
        }
    }
    text.push_str("\"/>\n");
}

/// Relative steps between centres are single digits.
fn push_paths(text: &mut String, look: &str, chains: &Chains, scene: &Scene) -> Result<(), Stopped> {
    let mut pieces = chains.pieces(LONGEST_CHAIN).peekable();
    while pieces.peek().is_some() {
        scene.control.check()?;
        let start = text.len();
        text.extend(["<path", look, " d=\""]);
        while let Some(chain) = pieces.next_if(|_| text.len() - start < LONGEST_PATH_BYTES) {
            push_point(text, 'M', chain[0]);
            for (place, pair) in chain.windows(2).enumerate() {
                let step = [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]];
                push_point(text, if place == 0 { 'l' } else { ' ' }, step);
            }
        }
        text.push_str("\"/>\n");
        if text.len() / LONGEST_PATH_BYTES > start / LONGEST_PATH_BYTES {
            text.push_str(&" ".repeat(BREATHING_SPACE));
        }
    }
    Ok(())
}

fn push_shape(text: &mut String, shape: &Shape, scene: &Scene, outlines_labels: bool) -> Result<(), Stopped> {
    let (colour, animated) = (shape.colour.hex(), !scene.positions.is_empty());
    let timing =
        if animated && shape.appears > 0 { format!(" data-move=\"{}\"", shape.appears) } else { String::new() };
    match &shape.form {
        Form::Stroke { chains, width } => {
            let look = format!("{timing} fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.3}\"");
            push_paths(text, &look, chains, scene)?;
        }
        Form::Fill(chains) => push_paths(text, &format!("{timing} fill=\"{colour}\""), chains, scene)?,
        Form::Text { text: words, at: [x, y], size, prose: false } if !outlines_labels => {
            // Readers round the size of a tiny font, so a large one is scaled down.
            let (scale, middle) = (size / 100.0, x + font::width(words) * size / 2.0);
            text.push_str(&format!(
                "<text{timing} fill=\"{colour}\" transform=\"matrix({scale} 0 0 {scale} {middle} {y})\">{}</text>\n",
                escaped(words)
            ));
        }
        Form::Text { text: words, at: [x, y], size, prose } => {
            let scale = size / font::UNITS;
            text.push_str(&format!("<g{timing} fill=\"{colour}\" transform=\"matrix({scale} 0 0 -{scale} {x} {y})\">"));
            // The outlines are what is seen, and clear text over them can be found and copied. Where
            // the built-in font will not do, the reader's fonts draw the whole line.
            let is_outlined = font::obstacle(words).is_none();
            for (character, offset) in font::set(if is_outlined { words } else { "" }) {
                text.push_str(&format!("<use xlink:href=\"#kt{}\" x=\"{offset}\"/>", u32::from(character)));
            }
            if *prose || !is_outlined {
                let (middle, opacity) = (font::width(words) * font::UNITS / 2.0, u8::from(!is_outlined));
                text.push_str(&format!(
                    "<text x=\"{middle}\" transform=\"scale(1 -1)\" font-size=\"{}\" fill-opacity=\"{opacity}\">{}</text>",
                    font::UNITS,
                    escaped(words)
                ));
            }
            text.push_str("</g>\n");
        }
    }
    scene.control.check()
}
