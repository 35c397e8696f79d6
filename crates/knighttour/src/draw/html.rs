//! The scene as one page that steps through a tour, or a search for one.

use super::scene::Scene;
use super::{colour, svg};
use crate::options::Stopped;

const TEMPLATE: &str = include_str!("player.html");

pub(super) fn page(scene: &Scene) -> Result<String, Stopped> {
    let radius = (scene.extent[0].max(scene.extent[1]) / 80.0).max(0.38);
    let piece = format!(
        "<circle id=\"piece\" r=\"{radius}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"/>",
        colour::BAD.hex(),
        radius / 4.0
    );
    let positions: Vec<String> = scene.positions.iter().map(|([x, y], name)| format!("[{x},{y},\"{name}\"]")).collect();
    let (title, picture, positions) = (svg::escaped(&scene.title), svg::element(scene, &piece)?, positions.join(","));
    let depths = scene.depths.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    // The template is split once, so that nothing in the user's title can pass for a placeholder.
    let fill = |(place, part): (usize, &'static str)| match (place % 2, part) {
        (0, _) => part,
        (_, "title") => title.as_str(),
        (_, "picture") => picture.as_str(),
        (_, "depths") => depths.as_str(),
        _ => positions.as_str(),
    };
    Ok(TEMPLATE.split("@@").enumerate().map(fill).collect())
}
