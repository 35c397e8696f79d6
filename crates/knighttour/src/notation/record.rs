//! Puzzles as data, in JSON and CSV. `docs/formats.md` has both.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::sink::csv_cell;
use super::source::{Source, clipped};
use crate::error::Error;

/// The latest version of the JSON.
pub(super) const VERSION: u32 = 1;
const FIRST_HEADINGS: [&str; 5] = ["puzzle", "kind", "grade", "score", "row"];

/// Row by row. `None` is a hole.
pub(super) type Rows<T> = Vec<Vec<Option<T>>>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Record {
    pub version: Option<u32>,
    pub kind: Option<String>,
    pub cells: Option<String>,
    pub rows: u32,
    pub columns: u32,
    pub closed: bool,
    /// 0 is a blank.
    pub grid: Rows<u32>,
    pub walls: Vec<[i32; 4]>,
    /// Whatever else the problem says.
    pub facts: String,
    /// The parts of a cryptotour.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub text: Rows<String>,
    pub solution: Rows<u32>,
    pub grade: Option<String>,
    pub score: Option<u32>,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

impl Record {
    /// `None` if the source is of another format.
    pub fn all_in(source: &Source) -> Option<Result<Vec<Self>, Error>> {
        let text = source.text.trim_start();
        if source.is_json() && text.contains("\"grid\"") && !text.contains("\"adjacency\"") {
            return Some(Self::from_json(source));
        }
        // A title and empty rows may stand above the headings.
        let (headings, separator) = source.text.lines().take(10).find_map(|line| {
            let are_headings = |&separator: &char| {
                let has = |due: &str| {
                    line.split(separator).any(|cell| cell.trim_matches([' ', '"']).eq_ignore_ascii_case(due))
                };
                has("row") && (has("puzzle") || has("clue 1"))
            };
            Some((line, [',', ';', '\t'].into_iter().find(are_headings)?))
        })?;
        Some(Self::from_csv(source, source.offset_of(headings), separator as u8))
    }

    fn from_json(source: &Source) -> Result<Vec<Self>, Error> {
        fn all<T: serde::de::DeserializeOwned>(source: &Source) -> Result<Vec<T>, Error> {
            source.json_start().map_or_else(|| source.json(0), |start| source.json(start).map(|one| vec![one]))
        }
        // A later version has keys of its own, and they are not the fault.
        all::<Versioned>(source)?.into_iter().try_for_each(|each| source.check_json_version(each.version, VERSION))?;
        all(source)
    }

    fn from_csv(source: &Source, start: usize, separator: u8) -> Result<Vec<Self>, Error> {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder
            .delimiter(separator)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(&source.text.as_bytes()[start..]);
        let damaged = |error: csv::Error| source.error(start, format!("bad CSV: {error}"));
        let headings: Vec<String> = reader.headers().map_err(damaged)?.iter().map(str::to_lowercase).collect();
        // An editor may move the columns, and add others.
        let number =
            |heading: &String| heading.strip_prefix("clue ").or(heading.strip_prefix("step "))?.parse::<usize>().ok();
        let width = headings.iter().filter_map(number).max().unwrap_or(1).min(headings.len());
        let column = |due: &str| match headings.iter().enumerate().filter(|each| each.1 == due).collect::<Vec<_>>()[..]
        {
            [(place, _)] => Ok(place),
            _ => Err(source
                .error(start, format!("these are not the headings of a puzzle, which has one column `{due}`"))
                .help(format!("write {}", all_headings(width).join(",")))),
        };
        let (kind, row, facts) = (column("kind")?, column("row")?, column("facts")?);
        let clues = (1..=width).map(|each| column(&format!("clue {each}"))).collect::<Result<Vec<_>, _>>()?;
        let steps: Vec<usize> = (1..=width).map(|each| column(&format!("step {each}")).unwrap_or(usize::MAX)).collect();
        let mut records: Vec<Self> = Vec::new();
        for line in reader.records().filter(|line| !line.as_ref().is_ok_and(|line| line.iter().all(str::is_empty))) {
            let line = line.map_err(damaged)?;
            let (field, offset) =
                (|place| line.get(place).unwrap_or(""), line.position().map_or(0, csv::Position::byte));
            let refuse = |fault: String| source.error(start + offset as usize, fault);
            if field(row) == "1" {
                let kind = Some(field(kind).into()).filter(|kind: &String| !kind.is_empty());
                records.push(Self { kind, ..Self::default() });
            }
            let Some(record) = records.last_mut().filter(|record| field(row) == (record.rows + 1).to_string()) else {
                return Err(refuse(format!("the row `{}` is out of its order", clipped(field(row)))));
            };
            // A clue that has been deleted still has its step.
            let length = (0..width).rfind(|&each| !field(clues[each]).is_empty() || !field(steps[each]).is_empty());
            let cell = |column: usize| match field(clues[column]) {
                "#" => Ok(None),
                "" | "." => Ok(Some(0)),
                number => number.parse().map(Some).map_err(|_| refuse(format!("`{}` is not a clue", clipped(number)))),
            };
            record.grid.push((0..length.map_or(0, |last| last + 1)).map(cell).collect::<Result<_, _>>()?);
            (record.rows, record.columns) = (record.rows + 1, record.grid[0].len() as u32);
            record.facts.extend([field(facts), "\n"]);
        }
        if records.is_empty() {
            Err(source.error(start, "there is no puzzle under these headings"))
        } else {
            Ok(records)
        }
    }

    /// A line for each key, and for each row of a table.
    pub fn to_json(&self) -> Result<String, Error> {
        let pretty = serde_json::to_string_pretty(self).map_err(Error::internal)?;
        Ok(pretty.replace(",\n      ", ", ").replace("\n      ", "").replace("\n    ]", "]"))
    }

    /// One table, with a line for each row of each puzzle. Only the kind has a column, so `facts` must say all the rest.
    pub fn to_csv(records: &[Self]) -> String {
        let width = records.iter().map(|record| record.columns as usize).max().unwrap_or(0);
        let mut text = all_headings(width).join(",") + "\n";
        for (number, record) in (1..).zip(records) {
            let [kind, grade] = [&record.kind, &record.grade].map(|word| word.as_deref().unwrap_or(""));
            let score = record.score.map_or(String::new(), |score| score.to_string());
            for row in 0..record.grid.len() {
                let cell = |cell: &Option<u32>| match cell {
                    None => "#".into(),
                    Some(0) => ".".into(),
                    Some(number) => number.to_string(),
                };
                let clues: Vec<String> = match record.text.get(row) {
                    Some(parts) => parts.iter().map(|part| csv_cell(part.as_deref().unwrap_or("#")).into()).collect(),
                    None => record.grid[row].iter().map(cell).collect(),
                };
                let [clues, steps] = [clues, record.solution[row].iter().map(cell).collect()]
                    .map(|cells| cells.join(",") + &",".repeat(width - cells.len()));
                let facts = csv_cell(if row == 0 { &record.facts } else { "" });
                _ = writeln!(text, "{number},{kind},{grade},{score},{},{clues},{steps},{facts}", row + 1);
            }
        }
        text
    }
}

fn all_headings(width: usize) -> Vec<String> {
    let numbered =
        ["clue", "step"].into_iter().flat_map(|name| (1..=width).map(move |column| format!("{name} {column}")));
    FIRST_HEADINGS.into_iter().map(String::from).chain(numbered).chain(["facts".into()]).collect()
}
