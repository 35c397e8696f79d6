//! The problem and the tour, as every command takes them.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use knighttour::files::would_replace;
use knighttour::{
    Cells, Format, InputKind, Problem, ProblemBuilder, PuzzleKind, Size, SizeRange, Source, Spec, Surface, Symmetry,
    Term, Tour, Verdict,
};

use crate::session::{Failure, Session};

#[derive(Args, Clone)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// A size (8, 5x6 with rows first, or the box 2x3x4), a file of facts, a mask, a grid of clues, a graph (edges, a matrix, graph6, DOT, DIMACS, HCP or JSON), a PNG or a JPEG, or - for standard input. One states the board, and any others add to it
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    inputs: Vec<OsString>,
    /// What the first file is, where its content leaves doubt
    #[arg(long = "as", value_name = "KIND", ignore_case = true, value_parser = kinds())]
    read_as: Option<InputKind>,
    /// The kind of puzzle, which decides the piece and makes the tour open. The numbers of a Zip are waypoints
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = spelt::<PuzzleKind>(&["knight", "hidato", "numbrix", "zip"], &["hidoku"]))]
    kind: Option<PuzzleKind>,
    /// Moves that the tour must make, as a path such as "e2 g1 h3", "7,5 8,7" or the names of vertices (repeatable)
    #[arg(long, value_name = "PATH")]
    given: Vec<String>,
    /// Moves that the tour must make in either direction, as a path (repeatable)
    #[arg(long, value_name = "PATH")]
    given_edge: Vec<String>,
    /// Moves that the tour must not make in this direction, as a path (repeatable)
    #[arg(long, value_name = "PATH")]
    forbid: Vec<String>,
    /// Moves that the tour must not make in either direction, as a path (repeatable)
    #[arg(long, value_name = "PATH")]
    forbid_edge: Vec<String>,
    /// Squares that the tour must visit in this order, with any others between, as "c3 a1 e5" (repeatable: the list goes on)
    #[arg(long, value_name = "SQUARES")]
    through: Vec<String>,
    /// No two moves may cross
    #[arg(long)]
    uncrossed: bool,
    /// The steps must have one sum in every row, and one in every column
    #[arg(long)]
    semi_magic: bool,
    /// They must have that sum along both diagonals too
    #[arg(long)]
    magic: bool,
    /// Squares that are not on the board, as "e2 c3" or "7,5 6,3" (repeatable)
    #[arg(long, value_name = "SQUARES")]
    hole: Vec<String>,
    /// Squares with their steps from 1, as "e2=5 c3=6" or 7,5=5 (repeatable)
    #[arg(long, value_name = "SQUARE=STEP")]
    clue: Vec<String>,
    /// The tour must return to its start, even that of a grid of clues or a puzzle
    #[arg(long, conflicts_with_all = ["open", "end"])]
    closed: bool,
    /// The tour need not return to its start
    #[arg(long)]
    open: bool,
    /// Where the tour begins; on a closed tour, only where its listing begins
    #[arg(long, value_name = "SQUARE")]
    start: Option<String>,
    /// Where the tour ends; implies --open
    #[arg(long, value_name = "SQUARE")]
    end: Option<String>,
    /// The piece: A,B or knight, zebra, giraffe, camel, antelope, wazir, ferz, king, fiveleaper (repeatable: it has all these leaps)
    #[arg(long, value_name = "PIECE", allow_hyphen_values = true)]
    leaper: Vec<String>,
    /// How the edges of the board are joined
    #[arg(long, value_name = "SURFACE", ignore_case = true, value_parser = surfaces())]
    surface: Option<Surface>,
    /// The shape of the cells. Rows 2, 4, … of hexagons lie half a cell to the right
    #[arg(long, value_name = "SHAPE", ignore_case = true, value_parser = named::<Cells>(&["square", "hex"]))]
    cells: Option<Cells>,
    /// Cut the rows into this many equal layers that lie on one another, as the size LxRxC does
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    layers: Option<u32>,
    /// A turn or a reflection that must leave the tour's moves as they are
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = symmetries())]
    symmetry: Option<Symmetry>,
    /// Ignore rules and unknown predicates, such as those of an encoding. Without it they are errors
    #[arg(long)]
    facts_only: bool,
    /// The character of a hole, in a mask, a grid of clues or a tour's grid
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    hole_char: Option<char>,
    /// The columns of the board that a picture stands for; its dark cells are the squares
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    across: Option<u32>,
    /// The grey below which a cell of the picture is dark: a level up to 255, or a share such as 80% [default: halfway between its two main tones]
    #[arg(long, value_name = "GREY", allow_negative_numbers = true)]
    threshold: Option<String>,
    /// The light cells of the picture are the squares
    #[arg(long)]
    invert: bool,
}

#[derive(Args)]
pub struct TourArgs {
    /// The tour or tours, in any notation; - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub tour: Option<PathBuf>,
    /// The tour's notation, where it cannot be detected
    #[arg(long, value_name = "FORMAT", requires = "tour", ignore_case = true, value_parser = formats())]
    from: Option<Format>,
    /// The tour may leave squares out, as those of `best --fewest squares` and `--most squares` do
    #[arg(long, requires = "tour")]
    partial: bool,
}

/// A parser for a setting that the library knows by name, with the names for help and completions.
pub fn named<T>(names: &'static [&'static str]) -> impl clap::builder::TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = knighttour::Error> + Clone + Send + Sync + 'static,
{
    spelt(names, &[])
}

/// The same with other spellings, which are taken but not shown.
fn spelt<T>(
    names: &'static [&'static str],
    others: &'static [&'static str],
) -> impl clap::builder::TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = knighttour::Error> + Clone + Send + Sync + 'static,
{
    use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
    let others = others.iter().map(|name| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(names.iter().map(PossibleValue::new).chain(others)).try_map(|name| name.parse())
}

pub const NOTATIONS: &[&str] = &["asp", "grid", "csv", "algebraic", "index", "json", "tsplib", "vertices"];

pub fn formats() -> impl clap::builder::TypedValueParser<Value = Format> {
    named(NOTATIONS)
}

fn kinds() -> impl clap::builder::TypedValueParser<Value = InputKind> {
    let names = &["facts", "mask", "clues", "edges", "arcs", "matrix", "graph6", "dot", "dimacs", "hcp", "json"];
    spelt(names, &["sparse6", "digraph6"])
}

pub fn symmetries() -> impl clap::builder::TypedValueParser<Value = Symmetry> {
    spelt(&["half", "quarter", "left-right", "top-bottom", "diagonal", "antidiagonal"], &["left_right", "top_bottom"])
}

fn surfaces() -> impl clap::builder::TypedValueParser<Value = Surface> {
    spelt(&["plane", "cylinder", "torus", "moebius", "klein"], &["mobius", "möbius", "Möbius"])
}

pub fn parse_rectangle(text: &str) -> Result<(u32, u32), knighttour::Error> {
    text.parse::<Size>()?.rectangle()
}

fn check_standard_input<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<(), Failure> {
    if paths.filter(|&path| path == "-").count() > 1 {
        return Err(Failure::Usage("standard input can be read only once, but - is given twice".into()));
    }
    Ok(())
}

fn check_is_kept(path: &Path, session: &Session) -> Result<(), Failure> {
    let input = if path == "-" { Path::new("/dev/stdin") } else { path };
    if let Some(output) = session.output_path().filter(|output| would_replace(output, input)) {
        let output = output.display();
        return Err(Failure::Usage(format!("the answer would replace its input {output}\nhelp: give -o another name")));
    }
    Ok(())
}

fn read(path: &Path, session: &Session) -> Result<Source, Failure> {
    check_is_kept(path, session)?;
    if path == "-" {
        let length =
            std::fs::metadata("/dev/stdin").ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len());
        return Ok(Source::read("<stdin>", std::io::stdin().lock(), length)?);
    }
    let file = File::open(path).map_err(|error| Failure::Usage(format!("cannot read {}: {error}", path.display())))?;
    Ok(Source::read_file(path.display().to_string(), file)?)
}

fn built(builder: &mut ProblemBuilder, session: &Session) -> Result<Problem, Failure> {
    let problem = builder.build();
    session.warn(builder.warnings());
    Ok(problem?)
}

impl ProblemArgs {
    /// The problem, from standard input if no input is named.
    pub fn problem(&self, session: &Session) -> Result<Problem, Failure> {
        self.build(session, |builder| builder)
    }

    /// The same where an input may be a range, such as 5x6..20: the problem on its last board, and the range.
    pub fn range(&self, session: &Session) -> Result<(Problem, Option<SizeRange>), Failure> {
        let (mut single, mut range) = (Self { inputs: self.inputs(), ..self.clone() }, None);
        for input in &mut single.inputs {
            if let Some(found) = input.to_str().and_then(Size::range).transpose()? {
                if range.replace(found).is_some_and(|other| other != found) {
                    return Err(Failure::Usage("two ranges are given".into()));
                }
                *input = found.largest.to_string().into();
            }
        }
        Ok((single.problem(session)?, range))
    }

    /// A size such as `8 × 8` comes from the shell in pieces, which are put together again.
    fn inputs(&self) -> Vec<OsString> {
        let mut inputs: Vec<OsString> = Vec::new();
        for input in &self.inputs {
            let whole = inputs.last().and_then(|last| Some(format!("{} {}", last.to_str()?, input.to_str()?)));
            let is_start_of_size = |text: &String| {
                [text.clone(), format!("{text}1")]
                    .iter()
                    .any(|text| Size::is_spelt_by(text) || Size::range(text).is_some())
            };
            match (whole.filter(is_start_of_size), inputs.last_mut()) {
                (Some(whole), Some(last)) => *last = whole.into(),
                _ => inputs.push(input.clone()),
            }
        }
        inputs
    }

    /// The same for a puzzle, whose tour is open unless it is said to be closed.
    pub fn board_of_puzzle(&self, session: &Session) -> Result<Problem, Failure> {
        self.build(session, ProblemBuilder::open_unless_closed)
    }

    /// The problem; or, if the one input is a set of puzzles as `puzzle` writes them, each of those.
    pub fn puzzles(&self, session: &Session) -> Result<Vec<Problem>, Failure> {
        let inputs = self.inputs();
        let path = match &inputs[..] {
            [] if !std::io::stdin().is_terminal() => Path::new("-"),
            [input] if !input.to_str().is_some_and(|text| Size::is_spelt_by(text) || Size::range(text).is_some()) => {
                Path::new(input)
            }
            _ => return Ok(vec![self.board_of_puzzle(session)?]),
        };
        let builders = self.rules()?.read_each(&read(path, session)?)?;
        builders.into_iter().map(|mut builder| built(&mut builder, session)).collect()
    }

    /// The board of a puzzle and the tour that is to be its solution, which gives the board if no input does.
    pub fn with_solution(&self, path: &Path, session: &Session) -> Result<(Problem, Tour), Failure> {
        let verdict = TourArgs { tour: Some(path.into()), from: None, partial: false }.verdict(self, session)?;
        let tour = verdict
            .tour()
            .ok_or_else(|| Failure::Usage(format!("{} is no tour, and so no solution", path.display())))?;
        let mut board = ProblemBuilder::from(verdict.problem().clone());
        Ok((built(board.open_unless_closed(), session)?, tour.clone()))
    }

    fn build(
        &self,
        session: &Session,
        last: fn(&mut ProblemBuilder) -> &mut ProblemBuilder,
    ) -> Result<Problem, Failure> {
        if self.inputs.is_empty() && std::io::stdin().is_terminal() {
            return Err(Failure::NoInput);
        }
        let mut builder =
            self.builder(if self.inputs.is_empty() { vec!["-".into()] } else { self.inputs() }, None, session)?;
        built(last(&mut builder), session)
    }

    fn builder(
        &self,
        inputs: Vec<OsString>,
        tour: Option<&Path>,
        session: &Session,
    ) -> Result<ProblemBuilder, Failure> {
        check_standard_input(inputs.iter().map(Path::new).chain(tour))?;
        let mut builder = self.rules()?;
        for input in &inputs {
            match input.to_str().filter(|text| Size::is_spelt_by(text)) {
                Some(size) => builder.sized(size.parse()?)?,
                None if input.to_str().and_then(Size::range).is_some() => {
                    return Err(Failure::Usage(format!("{} is a range, which only `count` takes", input.display())));
                }
                None => builder.read(&read(Path::new(input), session)?)?,
            };
        }
        Ok(builder)
    }

    /// What the options say, apart from the inputs.
    pub fn rules(&self) -> Result<ProblemBuilder, Failure> {
        let mut builder = ProblemBuilder::new();
        self.read_as.into_iter().fold(builder.specify(self.spec())?, ProblemBuilder::read_as);
        Ok(builder)
    }

    /// The inputs, where each is a problem of its own.
    pub fn each(&self, session: &Session) -> Result<Vec<&Path>, Failure> {
        if self.inputs.is_empty() && std::io::stdin().is_terminal() {
            return Err(Failure::NoInput);
        }
        let paths =
            if self.inputs.is_empty() { vec![Path::new("-")] } else { self.inputs.iter().map(Path::new).collect() };
        check_standard_input(paths.iter().copied())?;
        paths.iter().try_for_each(|path| check_is_kept(path, session)).map(|()| paths)
    }

    fn spec(&self) -> Spec {
        let mut spec = Spec::default();
        (spec.hole_char, spec.across, spec.facts_only) = (self.hole_char, self.across, self.facts_only);
        (spec.leapers, spec.layers, spec.closed) = (self.leaper.clone(), self.layers, self.closed);
        (spec.threshold, spec.invert) = (self.threshold.clone(), self.invert);
        spec.surface = self.surface.map(|surface| surface.to_string());
        let symmetry = self.symmetry.map(|symmetry| symmetry.to_string());
        let (cells, kind) = (self.cells.map(|cells| cells.to_string()), self.kind.map(|kind| kind.to_string()));
        let typed = [
            ("given", self.given.as_slice()),
            ("given_edges", &self.given_edge),
            ("forbidden", &self.forbid),
            ("forbidden_edges", &self.forbid_edge),
            ("holes", &self.hole),
            ("clues", &self.clue),
            ("waypoints", &self.through),
            ("start", self.start.as_slice()),
            ("end", self.end.as_slice()),
            ("symmetry", symmetry.as_slice()),
            ("cells", cells.as_slice()),
            ("kind", kind.as_slice()),
        ];
        for (key, texts) in typed {
            spec.add(key, texts.iter().cloned().map(Term::Text));
        }
        let flags = [
            ("open", self.open),
            ("uncrossed", self.uncrossed),
            ("semi_magic", self.semi_magic),
            ("magic", self.magic),
        ];
        for (key, holds) in flags {
            spec.add(key, [Term::Flag(holds)]);
        }
        spec
    }
}

impl TourArgs {
    fn inputs(&self, problem: &ProblemArgs, session: &Session) -> Result<(ProblemBuilder, Source), Failure> {
        let path = self
            .tour
            .as_deref()
            .ok_or_else(|| Failure::Usage("no tour is given\nhelp: name its file with --tour FILE".into()))?;
        let mut builder = problem.builder(problem.inputs(), Some(path), session)?;
        if self.partial {
            builder.partial();
        }
        Ok((builder, read(path, session)?))
    }

    /// Reads one tour and judges it. Its faults go to standard error.
    pub fn verdict(&self, problem: &ProblemArgs, session: &Session) -> Result<Verdict, Failure> {
        let (builder, tour) = self.inputs(problem, session)?;
        let verdict = knighttour::verify_text(builder, &tour, self.from)?;
        report(std::slice::from_ref(&verdict), session);
        Ok(verdict)
    }

    /// The same for each tour of the file.
    pub fn verdicts(&self, problem: &ProblemArgs, session: &Session) -> Result<Vec<Verdict>, Failure> {
        let (builder, tours) = self.inputs(problem, session)?;
        let verdicts = knighttour::verify_each(builder, &tours, self.from)?;
        report(&verdicts, session);
        Ok(verdicts)
    }
}

fn report(verdicts: &[Verdict], session: &Session) {
    let mut warned = HashSet::new();
    for (number, verdict) in (1..).zip(verdicts) {
        for warning in verdict.warnings().chunks(1).filter(|&warning| warned.insert(warning)) {
            session.warn(warning);
        }
        if let Some((_, faults)) = verdict.to_string().split_once('\n') {
            match verdict.line() {
                Some(line) if verdicts.len() > 1 => session.say(&format!("tour {number}, on line {line}:\n{faults}")),
                _ => session.say(faults),
            }
        }
    }
    if verdicts.iter().any(Verdict::is_partial) {
        session.say("help: if it is meant to leave squares out, give --partial");
    }
}
