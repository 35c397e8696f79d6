//! The figures of a verdict and of a best tour, as JSON.

use std::io::Write;

use serde_json::{Map, Value, json};

use super::best::{Best, Measure};
use crate::error::Error;
use crate::model::{Outcome, Problem, Tour};
use crate::notation::Format;
use crate::verify::Verdict;

const JSON_VERDICT_VERSION: u32 = 1;

/// Those that have a meaning on this board.
fn shape_and_sums(problem: &Problem, tour: &Tour) -> Map<String, Value> {
    let shape = problem.is_flat().then(|| {
        let symmetries: Vec<String> = tour.symmetries().iter().map(ToString::to_string).collect();
        [("turns", json!(tour.turns())), ("crossings", json!(tour.crossings())), ("symmetry", json!(symmetries))]
    });
    let sums = problem.has_sums().then(|| tour.sums()).map(|sums| {
        [
            ("row_sums", json!(sums.rows())),
            ("column_sums", json!(sums.columns())),
            ("diagonal_sums", json!(sums.diagonals())),
            ("semi_magic", json!(sums.is_semi_magic())),
            ("magic", json!(sums.is_magic())),
        ]
    });
    shape.into_iter().flatten().chain(sums.into_iter().flatten()).map(|(key, value)| (key.into(), value)).collect()
}

impl Verdict {
    /// One line of JSON. With `has_figures`, a tour's turns, crossings, symmetry and sums are in it.
    pub fn to_json(&self, has_figures: bool) -> String {
        let faults: Vec<String> = self.faults().iter().map(ToString::to_string).collect();
        let mut object = json!({"version": JSON_VERDICT_VERSION, "valid": self.tour().is_some(), "line": self.line(), "faults": faults});
        if let (Some(tour), Some(object)) = (self.tour(), object.as_object_mut()) {
            object.extend([("length".into(), json!(tour.indices.len())), ("closed".into(), json!(tour.closed))]);
            if has_figures {
                object.extend(shape_and_sums(self.problem(), tour));
            }
        }
        object.to_string()
    }
}

impl Best {
    /// Writes the tour. In JSON its object also has the `measures`, `optimal` and the squares that are `left_out`.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        let outcome = Outcome::Tour(self.tour().clone());
        if format != Format::Json {
            return outcome.write(format, out);
        }
        let measure = |each: &Measure| json!({"name": each.goal().name(), "value": each.value(), "bound": each.bound(), "optimal": each.is_optimal()});
        let left_out: Vec<[i32; 2]> = self.left_out().iter().map(|square| [square.row, square.column]).collect();
        let (measures, mut tour) = (Value::from_iter(self.measures().iter().map(measure)), Vec::new());
        outcome.write(format, &mut tour)?;
        out.write_all(tour.strip_suffix(b"}\n").unwrap_or(&tour))?;
        Ok(writeln!(
            out,
            ",\"measures\":{measures},\"optimal\":{},\"left_out\":{}}}",
            self.is_optimal(),
            json!(left_out)
        )?)
    }
}
