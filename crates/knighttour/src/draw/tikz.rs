//! The scene as a `tikzpicture`, which needs no library of TikZ's. Text is set in the document's font.

use super::font;
use super::scene::{Chains, Form, Scene, push_number};
use crate::error::{Error, Setting};

/// TeX holds the whole picture in its main memory, and takes time for a path as the square of its length.
const MOST_POINTS: usize = 100_000;
const POINTS_OF_A_LABEL: usize = 10;
const LONGEST_PATH: usize = 100;
/// TeX's lengths end at 5.7 metres.
const LONGEST_SIDE_MM: f64 = 5000.0;

pub(super) fn picture(scene: &Scene) -> Result<String, Error> {
    check_size(scene)?;
    // Millimetres from the top left corner keep each number within TeX's range, wherever a window lies.
    let (scale, [width, height]) = (scene.millimetres as f32, scene.extent);
    let push_point = |text: &mut String, point: &[f32; 2]| {
        for (axis, sign) in ["(", ","].into_iter().enumerate() {
            text.push_str(sign);
            push_number(text, (point[axis] - scene.origin[axis]) * scale);
        }
        text.push(')');
    };
    let push_chains = |text: &mut String, command: &str, chains: &Chains| {
        for chain in chains.pieces(LONGEST_PATH) {
            text.push_str(command);
            for (place, point) in chain.iter().enumerate() {
                text.push_str(if place == 0 {
                    " "
                } else if place % 6 == 0 {
                    "\n  -- "
                } else {
                    " -- "
                });
                push_point(text, point);
            }
            text.push_str(";\n");
        }
    };
    let mut text = format!(
        "% \\input this in a document that has \\usepackage{{tikz}}.\n\
         \\begin{{tikzpicture}}[x=1mm, y=-1mm, line cap=round, line join=round]\n\
         \\useasboundingbox (0,0) rectangle ({:.3},{:.3});\n",
        width * scale,
        height * scale
    );
    let mut colour = None;
    for shape in scene.shapes() {
        scene.control.check()?;
        if colour.replace(shape.colour) != Some(shape.colour) {
            text += &format!("\\definecolor{{ink}}{{HTML}}{{{}}}\n", shape.colour.hex()[1..].to_uppercase());
        }
        match &shape.form {
            Form::Stroke { chains, width } => {
                push_chains(&mut text, &format!("\\draw[ink, line width={:.3}mm]", width * scale), chains)
            }
            Form::Fill(chains) => push_chains(&mut text, "\\fill[ink]", chains),
            Form::Text { text: words, at: [x, y], size, .. } => {
                // Not every font comes in every size, so one of 10 pt is scaled.
                let factor = size * scale * 72.27 / 25.4 / 10.0;
                text += &format!(
                    "\\node[text=ink, anchor=base, inner sep=0, font=\\fontsize{{10}}{{10}}\\selectfont, scale={factor:.3}] at "
                );
                push_point(&mut text, &[x + font::width(words) * size / 2.0, *y]);
                text += &format!(" {{{}}};\n", escaped(words));
            }
        }
    }
    Ok(text + "\\end{tikzpicture}\n")
}

fn check_size(scene: &Scene) -> Result<(), Error> {
    let points = scene.shapes().map(|shape| match &shape.form {
        Form::Stroke { chains, .. } | Form::Fill(chains) => chains.point_count(),
        Form::Text { .. } => POINTS_OF_A_LABEL,
    });
    if points.sum::<usize>() > MOST_POINTS
        || scene.extent.iter().any(|&side| f64::from(side) * scene.millimetres > LONGEST_SIDE_MM)
    {
        return Err(Error::limit("the picture is too large for TeX: the limit is 100,000 points, and 5 metres a side")
            .help("draw it as a PDF, and include that")
            .or(Setting::Window.to("show a part of it")));
    }
    Ok(())
}

/// Text that stays text in LaTeX.
fn escaped(text: &str) -> String {
    let spelt = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        _ if letter.is_control() => " ".into(),
        _ => letter.into(),
    };
    text.chars().map(spelt).collect()
}
