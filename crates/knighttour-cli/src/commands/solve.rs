use std::io::Write;
use std::path::PathBuf;

use crate::each::Question;
use clap::Args;
use knighttour::files::destination;
use knighttour::{ErrorKind, Format, Outcome, Problem, Reason, Solution, Square};

use crate::input::{ProblemArgs, formats};
use crate::session::{Answer, Exit, Failure, Manner, RunArgs, Session, Status};

/// Find one tour, or say why there is none
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo 'size(8). givenmove(7,5,8,7). givenmove(1,7,3,6).' | knighttour solve
  knighttour solve 8 --start e4 --format grid
  knighttour solve 8 --given \"a1 b3 c5\" --format algebraic
  knighttour solve 8 --open --clue a1=1 --clue h1=40 --format grid
  knighttour solve 10 --leaper zebra --seed 7
  knighttour solve 8 --given \"b3 d4\" --given \"c2 e3\" --explain
  knighttour solve 4x10 --proof why
  echo 'graph { a -- b -- c -- a }' | knighttour solve --start b
  knighttour solve --each 5 6 7 8")]
pub struct Solve {
    /// The notation to write [default: by the extension of -o; else vertices for a graph, grid for a grid of clues, or asp]
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Option<Format>,
    /// Decides which tour is found. With a seed, even a plain board is searched
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// With no tour, print a minimal set of conflicting given moves, clues and waypoints on standard error, as facts, and what follows from them
    #[arg(long)]
    explain: bool,
    /// With no tour, write a proof that VeriPB and referee.py can check: NAME.lp, NAME.opb and NAME.pbp
    #[arg(long, value_name = "NAME")]
    proof: Option<PathBuf>,
    /// Answer as in the 2013 ASP Competition: ANSWER, INCONSISTENT or UNKNOWN, with exit code 10, 20 or 1
    #[arg(long)]
    competition: bool,
    /// Take each INPUT, or each graph of a graph6 stream, as a problem of its own, and write a row of CSV for each. The time limit holds for each
    #[arg(long, conflicts_with_all = ["explain", "proof", "competition"])]
    each: bool,
    /// With --each, keep the tours in this folder
    #[arg(long, value_name = "DIR", requires = "each", value_hint = clap::ValueHint::DirPath)]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

/// For commands whose answer is a tour in this notation, or else `UNKNOWN`.
pub(super) fn answering(format: Format) -> Manner {
    Manner { unknown: format.unknown().into(), ..Manner::default() }
}

/// Says why there is no tour, and what might be asked for instead.
pub(super) fn give_reason(problem: &Problem, reason: &Reason, session: &Session) {
    session.say(&format!("no tour: {reason}"));
    session.suggest(&knighttour::alternatives(problem, reason, &session.options(None)));
}

pub(super) fn say_squares(heading: &str, problem: &Problem, squares: &[Square], session: &Session) {
    let line = |squares: &[Square]| {
        squares.iter().fold(format!("{heading}:"), |line, &square| format!("{line} {}", problem.name_of(square))) + "\n"
    };
    session.say(&squares.chunks(12).map(line).collect::<String>());
}

/// Answers that there is no tour.
pub(super) fn refuse(
    problem: &Problem,
    reason: Reason,
    format: Format,
    session: &Session,
    answer: &mut Answer,
) -> Result<Status, Failure> {
    give_reason(problem, &reason, session);
    <Outcome>::NoTour(reason).write(format, answer.unstoppable())?;
    Ok(Status::No)
}

impl Solve {
    pub fn run(&self) -> Exit {
        if self.each {
            let question = Question::Solve { seed: self.seed, format: self.format, out_dir: self.out_dir.as_deref() };
            return crate::each::run(&self.problem, &self.run, question);
        }
        let format = self.run.format(self.format).ok().flatten().filter(|_| !self.competition);
        let unknown = answering(format.unwrap_or_default()).unknown;
        let manner = Manner { competition: self.competition, commented: self.explain, unknown };
        Session::run(&self.run, manner, |session, answer| self.answer(session, answer))
    }

    fn answer(&self, session: &Session, answer: &mut Answer) -> Result<Status, Failure> {
        self.check_proof_name()?;
        let (format, problem) = (self.run.format(self.format)?, self.problem.problem(session)?);
        if self.proof.is_some() {
            knighttour::check_provable(&problem)?;
        }
        let format = format.unwrap_or(if self.competition { Format::Asp } else { problem.usual_format() });
        let heading: &[u8] = if self.competition { b"ANSWER\n" } else { b"" };
        let outcome = knighttour::solve_to_write(&problem, &session.options(self.seed))?;
        session.finish_phase();
        match outcome {
            Outcome::Tour(solution) => {
                if let Solution::Held(_) = solution {
                    // The tour is complete, so only the watchdog may cut it short.
                    answer.unstoppable();
                }
                answer.write_all(heading)?;
                answer.stream(&problem, |out| solution.write(format, out))?;
                Ok(Status::Yes)
            }
            Outcome::NoTour(mut reason) => {
                if format == Format::Json && !self.competition {
                    match knighttour::deduce(&problem, &reason, &session.options(self.seed)) {
                        Err(error) if error.kind() == ErrorKind::Stopped => {
                            session.warn(&["the reason has no deductions, as the command was stopped first".into()]);
                        }
                        deduced => reason = deduced?,
                    }
                }
                if let Some(name) = &self.proof {
                    let proof = knighttour::prove(&problem, &reason, &session.options(self.seed))?;
                    session.without_interruption(|| proof.save(name))?;
                }
                session.finish_phase();
                if self.competition {
                    session.say(&format!("no tour: {reason}"));
                    answer.unstoppable().write_all(b"INCONSISTENT\n")?;
                } else {
                    give_reason(&problem, &reason, session);
                    <Outcome>::NoTour(reason.clone()).write(format, answer.unstoppable())?;
                }
                if self.explain {
                    session.settle(Status::No)?;
                    self.explain(&problem, &reason, session)?;
                }
                Ok(Status::No)
            }
        }
    }

    /// What can be told before a search that may be long.
    fn check_proof_name(&self) -> Result<(), Failure> {
        let Some(name) = &self.proof else { return Ok(()) };
        let output = self.run.output.as_deref().and_then(|path| destination(path).ok());
        for path in ["lp", "opb", "pbp"].map(|extension| name.with_added_extension(extension)) {
            match destination(&path) {
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                    return Err(Failure::Usage(format!("cannot write {}: {error}", path.display())));
                }
                Ok(file) if Some(&file) == output.as_ref() => {
                    return Err(Failure::Usage("-o and --proof name the same file".into()));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn explain(&self, problem: &Problem, reason: &Reason, session: &Session) -> Result<(), Failure> {
        let explanation = knighttour::explain(problem, reason, &session.options(self.seed))?;
        let count = explanation.fact_count();
        let kinds = [
            (explanation.moves().len(), "given move"),
            (explanation.clues().len(), "clue"),
            (explanation.edges().len(), "given edge"),
            (explanation.waypoints().len(), "waypoint"),
        ];
        let kind = kinds.into_iter().find(|kind| kind.0 == count).map_or("fact", |kind| kind.1);
        let whole = if problem.is_graph() { "graph" } else { "board" };
        session.say(&match (count, explanation.is_minimal()) {
            (0, _) if problem.is_uncrossed() || problem.is_semi_magic() => {
                format!("the {whole} has no such tour, whatever else is given")
            }
            (0, _) if problem.clues().len() > 0 => format!("the {whole} alone is at fault, whatever the clues are"),
            (0, _) => format!("the {whole} alone is at fault, whatever moves are given"),
            (1, true) => format!("this {kind} rules out a tour by itself"),
            (_, true) => format!("these {count} {kind}s conflict, and without any one of them the rest do not"),
            (_, false) => {
                format!("these {count} {kind}s conflict; the search was stopped, so the set may not be minimal")
            }
        });
        if explanation.reason() != reason {
            session.say(&format!("because {}", explanation.reason()));
        }
        let steps = (1..).zip(explanation.reason().deductions());
        session.say(&steps.map(|(number, step)| format!("{number}. {step}\n")).collect::<String>());
        let at_fault = if count == 0 { explanation.reason().squares() } else { &[] };
        say_squares("at fault", problem, at_fault, session);
        crate::output::to_standard_error(&explanation.facts());
        Ok(())
    }
}
