//! A problem in an address. `docs/playground.md` has the format. Anyone may have written a link, so it is read within
//! limits, and its checksum keeps a damaged one from being taken for another problem.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use knighttour::{Cells, Difficulty, ProblemBuilder, Source, Style};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::best::Found;
use crate::failure::{Failure, Reply};
use crate::problem::Problem;
use crate::worker::parse_seed;

const LATEST_VERSION: u16 = 3;
const GOALS_OF_VERSION_2: [&str; 5] =
    ["fewest turns", "most turns", "fewest crossings", "most crossings", "most squares"];
const MOST_BYTES: usize = 16 << 20;

#[derive(Serialize, Deserialize, Tsify)]
pub struct Shared {
    problem: Problem,
    title: String,
    #[tsify(optional)]
    seed: Option<String>,
    /// Only of a puzzle.
    #[tsify(optional)]
    grade: Option<String>,
    #[tsify(optional)]
    best: Option<Found>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    facts: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grade: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<BestTour>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    positions: Vec<[f32; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BestTour {
    goal: String,
    /// The first index, and then each less the one before. A piece has few leaps, so these compress well.
    steps: Vec<i32>,
}

impl BestTour {
    fn of(found: Found) -> Self {
        let steps = found.route.squares.0.iter().scan(0, |last, &index| Some(index - std::mem::replace(last, index)));
        Self { steps: steps.collect(), goal: found.goal }
    }

    fn checked(self, problem: &knighttour::Problem) -> Result<Found, Failure> {
        let squares = self.steps.iter().scan(0i32, |index, &step| {
            *index = index.saturating_add(step);
            Some(*index)
        });
        Found::checked(problem, &self.goal, &squares.collect::<Vec<_>>())
    }
}

/// None if the problem is too large for a link.
#[wasm_bindgen(js_name = writeLink)]
pub fn write_link(shared: Ts<Shared>) -> Result<Option<String>, Failure> {
    let Shared { problem, title, seed, grade, best } = shared.to_rust()?;
    // Saved games are found by their links, so a link that needs no later version stays as it was.
    let (own, row, positions) = (problem.build()?, problem.as_row().build()?, problem.positions);
    let has_new_rule = own.given_edges().len() + own.waypoints().len() > 0
        || own.is_uncrossed()
        || own.is_semi_magic()
        || own.kind().is_some()
        || own.cells() != Cells::Square;
    let has_new_goal = best.as_ref().is_some_and(|best| !GOALS_OF_VERSION_2.contains(&best.goal.as_str()));
    let is_new = row.clone().with_row_as_graph() != own || !positions.is_empty() || has_new_rule || has_new_goal;
    let (version, stated) = if is_new { (LATEST_VERSION, own) } else { (1 + u16::from(best.is_some()), row) };
    let facts = stated.to_string().replace('\n', "");
    let contents = Contents { facts, title, seed, grade, best: best.map(BestTour::of), positions };
    let json = serde_json::to_vec(&contents).ok().filter(|json| json.len() <= MOST_BYTES);
    Ok(json.map(|json| format!("{version}/{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 6)))))
}

#[wasm_bindgen(js_name = readLink)]
pub fn read_link(link: &str) -> Reply<Shared> {
    let shared = unpack(link).and_then(checked);
    Ok(shared.map_err(|why| Failure::input(format!("this link cannot be opened: {}", why.cause())))?.into_ts()?)
}

fn unpack(link: &str) -> Result<(u16, Contents), Failure> {
    let damaged = || Failure::input("it is damaged, or has been cut short");
    let (version, packed) = match link.split_once('/').map(|(version, packed)| (version.parse(), packed)) {
        Some((Ok(version @ 1..=LATEST_VERSION), packed)) => {
            (version, URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?)
        }
        Some((Ok(version @ 1..), _)) => {
            return Err(Failure::input(format!("it has version {version}, and so needs a later edition of this page")));
        }
        _ => return Err(damaged()),
    };
    let json = decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Failure::input("it unpacks to more than the limit of 16 MiB"),
        _ => damaged(),
    })?;
    Ok((version, serde_json::from_slice(&json).map_err(|_| Failure::input("it holds something other than a problem"))?))
}

/// The facts without the names in quotes. `None` if a comment could hide where those begin.
fn without_strings(facts: &str) -> Option<String> {
    let bare: String = facts.replace("\\\\", "").replace("\\\"", "").split('"').step_by(2).collect();
    (!facts.contains('"') || !bare.contains(['%', '#'])).then_some(bare)
}

fn checked(
    (version, Contents { facts, title, seed, grade, best, positions }): (u16, Contents),
) -> Result<Shared, Failure> {
    // Ranges and pools could make millions of facts out of a short link.
    if without_strings(&facts).is_none_or(|facts| facts.contains("..") || facts.contains(';')) {
        return Err(Failure::input("its facts have a range or a pool, and must be written out"));
    }
    seed.as_deref().map(parse_seed).transpose()?;
    let grade = grade.as_deref().map(str::parse::<Difficulty>).transpose()?.map(|grade| grade.to_string());
    Style::new().title(&title)?;
    let mut builder = ProblemBuilder::new();
    let problem = builder.read(&Source::new("facts", facts))?.build()?;
    // No page writes a fact that has no effect, so the link would not be shown as it was meant.
    if let Some(warning) = builder.warnings().first() {
        return Err(Failure::input(warning));
    }
    // Before version 3, a graph was a board of one row.
    let mut problem = if version < 3 { problem.with_row_as_graph() } else { problem };
    if !positions.is_empty() {
        let mut spec = problem.spec();
        spec.positions = positions;
        problem = ProblemBuilder::new().specify(spec)?.build()?;
    }
    let shown = Problem::of(&problem)?;
    let best = best.map(|best| best.checked(&problem)).transpose()?;
    Ok(Shared { problem: shown, title, seed, grade, best })
}
