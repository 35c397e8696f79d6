//! Many problems at once: a row for each, in order, on all threads and in flat memory.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use super::count::{Count, count_under};
use super::count_options::CountOptions;
use super::solve::{LARGEST_HELD_CONSTRUCTION, Solution, construct_or_search};
use crate::error::{Error, ErrorKind};
use crate::model::{Names, Outcome, Problem, Tour, Vertices};
use crate::notation::{Batch, Batches, Input, InputKind, Part, ProblemBuilder, Source, csv_cell, graph6};
use crate::options::{Control, Options};
use crate::solve::small::{self, MOST_VERTICES};
use crate::verify::certify_small;

/// A thread takes more lines of a stream at a time until they last about this long.
const BATCH_TIME: Duration = Duration::from_millis(2);
const MOST_LINES: usize = 1024;

/// What became of one problem. It displays as a line of CSV under [`Row::HEADER`], without a newline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The name of the input.
    pub name: Arc<str>,
    /// The problem's line, from 1, if the input is a stream.
    pub line: Option<u64>,
    /// The answer.
    pub answer: Reply,
    /// The time that it took, reading included.
    pub time: Duration,
    /// What was ignored in reading it.
    pub warnings: Vec<String>,
}

/// The answer in a [`Row`]. It displays as `tour`, `none`, a number, `unknown` or `error`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reply {
    /// A tour.
    Tour(Solution),
    /// It is proved that there is none.
    NoTour,
    /// The number of tours.
    Count(Count),
    /// Time or memory ran out.
    Unknown(Error),
    /// The input is bad, or the job refuses it.
    Error(Error),
}

impl Row {
    /// The names of the columns.
    pub const HEADER: &str = "input,answer,seconds";

    /// The name of the input, and after a colon any line.
    pub fn input(&self) -> String {
        self.line.map_or_else(|| self.name.to_string(), |line| format!("{}:{line}", self.name))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{},{},{}.{:06}",
            csv_cell(&self.input()),
            self.answer,
            self.time.as_secs(),
            self.time.subsec_micros()
        )
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Tour(_) => "tour",
            Self::NoTour => "none",
            Self::Count(count) => return count.fmt(out),
            Self::Unknown(_) => "unknown",
            Self::Error(_) => "error",
        })
    }
}

/// Solves each input, or each graph of a stream in graph6, as a problem of its own.
///
/// Each is read by a copy of `rules`, and has the whole time limit. `found` gets the rows in the order of the inputs, as
/// soon as they are known. A bad input gets its row. Only a stop or an error from `found` ends the job early.
///
/// ```
/// use knighttour::{Input, Options, ProblemBuilder, solve_each};
///
/// let (inputs, mut answers) = ([Input::named("6"), Input::reader("graphs", &b"Bw\nBg\n"[..])], Vec::new());
/// solve_each(inputs, &ProblemBuilder::new(), &Options::new(), |rows| {
///     answers.extend(rows.iter().map(|row| format!("{} {}", row.input(), row.answer)));
///     Ok(())
/// })?;
/// assert_eq!(answers, ["6 tour", "graphs:1 tour", "graphs:2 none"]);
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn solve_each(
    inputs: impl IntoIterator<Item = Input, IntoIter: Send>,
    rules: &ProblemBuilder,
    options: &Options,
    found: impl FnMut(Vec<Row>) -> Result<(), Error>,
) -> Result<(), Error> {
    Each::new(rules, None, options).run(inputs.into_iter(), found)
}

/// As [`solve_each`], with the number of tours for an answer.
pub fn count_each(
    inputs: impl IntoIterator<Item = Input, IntoIter: Send>,
    rules: &ProblemBuilder,
    what: &CountOptions,
    options: &Options,
    found: impl FnMut(Vec<Row>) -> Result<(), Error>,
) -> Result<(), Error> {
    Each::new(rules, Some(*what), options).run(inputs.into_iter(), found)
}

struct Each<'a> {
    rules: &'a ProblemBuilder,
    /// `None` to solve.
    counting: Option<CountOptions>,
    options: Options,
    threads: usize,
    /// The rules add nothing to a graph, so a small one needs no [`Problem`].
    is_bare: bool,
    /// The bytes that each count may take at first. One that needs more is begun again, and holds `memory` alone.
    share: u64,
    memory: RwLock<()>,
    abandoned: Arc<AtomicBool>,
}

impl<'a> Each<'a> {
    fn new(rules: &'a ProblemBuilder, counting: Option<CountOptions>, options: &Options) -> Self {
        let is_bare = rules.is_blank() && counting.is_none_or(|what| !what.classes);
        let (threads, memory, abandoned) = (options.threads.count(), RwLock::default(), Arc::default());
        let share = counting.map_or(0, |what| what.bytes() / threads as u64);
        Self { rules, counting, options: options.clone().threads(1), threads, is_bare, share, memory, abandoned }
    }

    fn run(
        &self,
        inputs: impl Iterator<Item = Input> + Send,
        mut found: impl FnMut(Vec<Row>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut batches, most_lines) = (Batches::new(inputs, self.rules), AtomicUsize::new(1));
        let whole = self.options.start_without_clock();
        let work = |batch: Batch, hand_over: &mut dyn FnMut(Vec<Row>) -> bool| {
            let (began, lines) = (Instant::now(), most_lines.load(Ordering::Relaxed));
            self.answer(batch, hand_over);
            let lines = if began.elapsed() < BATCH_TIME { 2 * lines } else { lines / 4 };
            most_lines.store(lines.clamp(1, MOST_LINES), Ordering::Relaxed);
        };
        // A row that a stop has cut short is not an answer of "unknown".
        let found = |rows: Vec<Row>| {
            whole
                .check()
                .map_err(Error::from)
                .and_then(|()| found(rows))
                .inspect_err(|_| self.abandoned.store(true, Ordering::Relaxed))
        };
        let batches = std::iter::from_fn(|| batches.next(most_lines.load(Ordering::Relaxed)));
        crate::threads::Threads(self.threads).in_order(batches, work, found, || _ = whole.check())
    }

    fn answer(&self, Batch { name, part }: Batch, hand_over: &mut dyn FnMut(Vec<Row>) -> bool) {
        let name: Arc<str> = name.into();
        let (bytes, first) = match part {
            Part::Lines(bytes, first) => (bytes, first),
            Part::Whole(whole) => {
                hand_over(vec![self.row(&name, None, || whole?.read(&name, self.rules.clone()))]);
                return;
            }
        };
        let (text, mut rows, mut names) = (String::from_utf8_lossy(&bytes), Vec::new(), Names::default());
        let mut began = Instant::now();
        for (place, text) in graph6::graphs(&text, first.is_none_or(|line| line == 1)) {
            let (line, graph) = (first.map(|first| first + place), graph6::Line::parse(text));
            let quick =
                graph.as_ref().ok().filter(|_| self.is_bare).and_then(|graph| self.answer_small(graph, &mut names));
            if let Some(answer) = quick {
                let before = std::mem::replace(&mut began, Instant::now());
                rows.push(Row { name: Arc::clone(&name), line, answer, time: began - before, warnings: Vec::new() });
                continue;
            }
            // This one may take long, and the rows before it must not wait for it.
            if !rows.is_empty() && !hand_over(std::mem::take(&mut rows)) {
                return;
            }
            rows.push(self.row(&name, line, || {
                graph.map_err(|(_, fault)| Error::input(fault))?;
                let mut builder = self.rules.clone();
                builder.read_as(InputKind::Graph6).read(&Source::new("the graph", text))?;
                Ok(builder)
            }));
            began = Instant::now();
        }
        hand_over(rows);
    }

    fn row(&self, name: &Arc<str>, line: Option<u64>, read: impl FnOnce() -> Result<ProblemBuilder, Error>) -> Row {
        let (began, control, mut warnings) = (Instant::now(), self.control(), Vec::new());
        let answer = read().and_then(|mut builder| {
            let problem = builder.build();
            warnings = builder.warnings().to_vec();
            match &self.counting {
                Some(what) => self.count(&problem?, what, &control),
                None => {
                    Ok(match construct_or_search(&problem?, self.options.seed, LARGEST_HELD_CONSTRUCTION, &control)? {
                        Outcome::Tour(solution) => Reply::Tour(solution),
                        Outcome::NoTour(_) => Reply::NoTour,
                    })
                }
            }
        });
        let answer = answer.unwrap_or_else(|error| match error.kind() {
            ErrorKind::Stopped | ErrorKind::Memory => Reply::Unknown(error),
            _ => Reply::Error(error),
        });
        Row { name: Arc::clone(name), line, answer, time: began.elapsed(), warnings }
    }

    fn control(&self) -> Control {
        self.options.start().silent().until(&self.abandoned)
    }

    fn count(&self, problem: &Problem, what: &CountOptions, control: &Control) -> Result<Reply, Error> {
        let shared = self.memory.read().unwrap_or_else(PoisonError::into_inner);
        let count = match count_under(problem, &what.memory(self.share), control) {
            Err(error) if error.kind() == ErrorKind::Memory => {
                drop(shared);
                let _alone = self.memory.write().unwrap_or_else(PoisonError::into_inner);
                count_under(problem, what, &self.control())
            }
            count => count,
        };
        count.map(|count| Reply::Count(Count(count)))
    }

    /// `None` if the graph needs the whole solver. `names` are those of the last tour, which most often serve again.
    fn answer_small(&self, graph: &graph6::Line<'_>, names: &mut Names) -> Option<Reply> {
        let mut neighbours = [0; MOST_VERTICES];
        let neighbours = neighbours.get_mut(..graph.vertex_count.try_into().ok()?).filter(|each| !each.is_empty())?;
        let join = |one: u32, other: u32| {
            neighbours[one as usize] |= u64::from(one != other) << other;
            neighbours[other as usize] |= u64::from(one != other) << one;
        };
        if graph.is_directed() || !graph.for_each_edge(join) {
            return None;
        } else if let Some(what) = &self.counting {
            let limit = what.limit.unwrap_or(u64::MAX);
            let count = small::count_cycles(neighbours, limit).ok()? << u8::from(what.directed);
            return Some(Reply::Count(Count(count.min(limit).into())));
        }
        let Some(indices) = small::find_cycle(neighbours).ok()? else { return Some(Reply::NoTour) };
        if let Err(error) = certify_small(neighbours, &indices) {
            return Some(Reply::Error(error));
        }
        let vertices = || Vertices::numbered(neighbours.len() as u32, 0);
        let board = vertices().board();
        names.0.take_if(|last| last.board() != board);
        names.0.get_or_insert_with(|| vertices().into());
        Some(Reply::Tour(Solution::Held(Tour { board, closed: true, indices, names: names.clone() })))
    }
}
