//! `--each`: a row of CSV for each of many problems.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use knighttour::{CountOptions, Error, Format, Input, Reply, Row, Solution};

use crate::input::ProblemArgs;
use crate::session::{Exit, Failure, Manner, RunArgs, Session, Status};

pub enum Question<'a> {
    Solve { seed: Option<u64>, format: Option<Format>, out_dir: Option<&'a Path> },
    Count(Result<CountOptions, Error>),
}

pub fn run(problem: &ProblemArgs, run: &RunArgs, question: Question<'_>) -> Exit {
    let mut whole = run.clone();
    let time_limit = whole.time_limit.take();
    Session::run(&whole, Manner::default(), |session, answer| {
        run.check_format(&["csv"])?;
        let (paths, rules) = (problem.each(session)?, problem.rules()?);
        let input =
            |&path: &&Path| if path == "-" { Input::reader("<stdin>", std::io::stdin()) } else { Input::named(path) };
        let (seed, mut folder, counting) = match question {
            Question::Solve { seed, format, out_dir } => {
                (seed, out_dir.map(|path| Folder::new(path, format, &paths)).transpose()?, None)
            }
            Question::Count(what) => (None, None, Some(what?)),
        };
        let options = time_limit.into_iter().fold(session.options(seed), knighttour::Options::time_limit);
        let (mut has_error, mut has_unknown, mut lines) = (false, false, Vec::new());
        writeln!(answer, "{}", Row::HEADER)?;
        let found = |rows: Vec<Row>| {
            for row in &rows {
                row.warnings.iter().for_each(|warning| session.say(&format!("warning: {}: {warning}", row.input())));
                match (&row.answer, &mut folder) {
                    (Reply::Tour(tour), Some(folder)) => folder.keep(row, tour)?,
                    (Reply::Error(error), _) => {
                        has_error = true;
                        session.say(&format!("error: {}: {}", row.input(), error.worded(crate::flags::spell)));
                    }
                    (Reply::Unknown(_), _) => has_unknown = true,
                    _ => {}
                }
                writeln!(lines, "{row}")?;
            }
            answer.unstoppable().write_all(&lines)?;
            lines.clear();
            Ok(())
        };
        match counting {
            Some(what) => knighttour::count_each(paths.iter().map(input), &rules, &what, &options, found)?,
            None => knighttour::solve_each(paths.iter().map(input), &rules, &options, found)?,
        }
        // The table is whole, whatever its rows say.
        session.settle(Status::Yes)?;
        Ok(if has_error {
            Status::Failed
        } else if has_unknown {
            Status::Unknown
        } else {
            Status::Yes
        })
    })
}

/// Where the tours are kept, each under the name of its input.
struct Folder<'a> {
    path: &'a Path,
    format: Option<Format>,
    /// The stem of each input's tours. Inputs in different folders may have one name, and then get a number.
    stems: HashMap<String, String>,
    inputs: HashSet<PathBuf>,
}

impl<'a> Folder<'a> {
    fn new(path: &'a Path, format: Option<Format>, inputs: &[&Path]) -> Result<Self, Failure> {
        std::fs::create_dir_all(path)
            .map_err(|error| Failure::Usage(format!("cannot make {}: {error}", path.display())))?;
        let (mut stems, mut taken) = (HashMap::new(), HashMap::<String, u32>::new());
        for input in inputs {
            let name = input.file_name().unwrap_or_default().to_string_lossy();
            // Some file systems ignore case.
            let copy = taken.entry(name.to_lowercase()).and_modify(|copies| *copies += 1).or_insert(1);
            let stem = if *copy > 1 { format!("{name}~{copy}") } else { name.into() };
            stems.entry(input.display().to_string()).or_insert(stem);
        }
        Ok(Self { path, format, stems, inputs: inputs.iter().filter_map(|input| input.canonicalize().ok()).collect() })
    }

    fn keep(&mut self, row: &Row, tour: &Solution) -> Result<(), Error> {
        let format = self.format.unwrap_or(tour.usual_format());
        let extension = if matches!(format, Format::Json | Format::Csv) { format.to_string() } else { "txt".into() };
        let (stem, line) = (self.stems.get(&*row.name), row.line.map_or(String::new(), |line| format!("-{line}")));
        let path = self.path.join(format!("{}{line}.{extension}", stem.map_or("stdin", String::as_str)));
        let failed = |cause: &dyn std::fmt::Display| std::io::Error::other(format!("{}: {cause}", path.display()));
        if path.canonicalize().is_ok_and(|path| self.inputs.contains(&path)) {
            return Err(failed(&"it is an input, so give --out-dir another folder").into());
        }
        let (mut file, draft) = crate::output::open(&path).map_err(|error| failed(&error))?;
        tour.write(format, &mut file)?;
        Ok(draft.map_or(Ok(()), knighttour::files::Draft::publish)?)
    }
}
