//! Help with a tour that is made by hand: whether it can be finished, and how to go on.

use std::collections::HashSet;
use std::fmt;

use crate::error::Error;
use crate::model::{Clue, Given, Move, Outcome, Problem, Reason, Spelling, Square, SquareName, Tour, counted};
use crate::options::{Control, Options};

/// What [`advise`] has to say. It displays as that, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// The tour can be finished, and this is a way to go on.
    Next(NextSquare),
    /// The path is a whole tour.
    Finished,
    /// It is proved that no tour begins with the path.
    Spoilt(Misstep),
}

impl fmt::Display for Advice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Next(next) => &next.sentence,
            Self::Finished => "the tour is finished",
            Self::Spoilt(misstep) => &misstep.sentence,
        })
    }
}

/// A square after which the tour can still be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextSquare {
    square: Square,
    name: String,
    sentence: String,
}

impl NextSquare {
    /// Where to go.
    pub fn square(&self) -> Square {
        self.square
    }

    /// That square as the sentence names it.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The first step of a path after which no tour is left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misstep {
    step: u32,
    problem: Box<Problem>,
    reason: Reason,
    sentence: String,
}

impl Misstep {
    /// Its place in the path, from 1; or 0 if the problem has no tour at all.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// The problem with the path up to there, as given moves or as clues.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Why [`Self::problem`] has no tour.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }
}

/// Says whether a tour begins with `path`; and if so where to go next, or if not which step spoilt it.
///
/// Of the moves that leave a tour it takes the one with the fewest ways on, as Warnsdorff's rule would. A path that the
/// piece cannot walk is an error.
///
/// ```
/// use knighttour::{Advice, Options, Problem, SquareName, advise};
///
/// let path = SquareName::path("c7 d5 b6 c4")?;
/// let Advice::Spoilt(misstep) = advise(&Problem::new(8, 8)?, path, &Options::new())? else { panic!() };
/// assert_eq!(misstep.step(), 3);
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn advise(
    problem: &Problem,
    path: impl IntoIterator<Item = impl Into<SquareName>>,
    options: &Options,
) -> Result<Advice, Error> {
    let names: Vec<SquareName> = path.into_iter().map(Into::into).collect();
    let mut path: Vec<Square> = names.iter().map(|name| name.within(problem.rows(), problem.columns())).collect();
    // A whole closed tour may repeat its start.
    if !problem.open && path.len() as u64 > problem.square_count().max(1) && path.first() == path.last() {
        path.pop();
    }
    let mut problem = problem.clone();
    if names.first().is_some_and(|name| name.is_algebraic()) && !problem.is_graph() {
        problem.spelling = Spelling::chess(problem.rows());
    }
    problem.held_area()?;
    check_path(&problem, &path)?;
    let adviser = Adviser { problem, control: options.start() };
    Ok(match adviser.finish(&path)? {
        Err(reason) => Advice::Spoilt(adviser.misstep(&path, reason)?),
        Ok(tour) => match tour.squares().nth(path.len()) {
            Some(possible) => Advice::Next(adviser.next(&path, possible)?),
            None => Advice::Finished,
        },
    })
}

/// Where a path may go next: the unvisited squares that are a move from its end, each with its own number of moves to
/// unvisited squares. A path that the piece cannot walk is an error.
pub fn next_squares(problem: &Problem, path: &[Square]) -> Result<Vec<(Square, usize)>, Error> {
    check_path(problem, path).map(|()| ways_on(problem, path))
}

fn check_path(problem: &Problem, path: &[Square]) -> Result<(), Error> {
    let (name, mut visited) = (|square| problem.spelling.square(square), HashSet::new());
    let start = problem.start.filter(|_| problem.open || problem.is_numbered());
    for (place, &square) in path.iter().enumerate() {
        let fault = match (place.checked_sub(1).map(|before| path[before]), start) {
            _ if !problem.has_square(square) => format!("is not on the {}", problem.spelling.nouns().whole),
            _ if !visited.insert(square) => "has been visited before".into(),
            (None, Some(start)) if start != square => format!("is not the start, {}", name(start)),
            (Some(from), _) if !problem.targets(from).any(|to| to == square) => {
                format!("is not a legal move from {}", name(from))
            }
            _ => continue,
        };
        return Err(Error::input(format!("step {} of the path, {}, {fault}", place + 1, name(square))));
    }
    Ok(())
}

fn ways_on(problem: &Problem, path: &[Square]) -> Vec<(Square, usize)> {
    let visited: HashSet<Square> = path.iter().copied().collect();
    let free = |from: Square| problem.targets(from).filter(|to| !visited.contains(to));
    path.last().into_iter().flat_map(|&last| free(last)).map(|to| (to, free(to).count())).collect()
}

struct Adviser {
    problem: Problem,
    control: Control,
}

impl Adviser {
    fn name(&self, square: Square) -> String {
        self.problem.spelling.square(square)
    }

    fn beginning_with(&self, path: &[Square]) -> Problem {
        let mut trial = self.problem.clone();
        if !trial.is_numbered() {
            trial.start = path.first().copied().or(trial.start);
            trial.given.extend(path.windows(2).map(|pair| Given::from(Move::new(pair[0], pair[1]))));
        } else {
            trial.clues.extend(path.iter().zip(1..).map(|(&square, step)| Clue::new(square, step)));
            trial.clues.sort_by_key(Clue::key);
            trial.clues.dedup();
        }
        trial
    }

    /// A tour that begins with the path, or why there is none.
    fn finish(&self, path: &[Square]) -> Result<Result<Tour, Reason>, Error> {
        self.control.report("advise", path.len(), "squares");
        match crate::engine::search(&self.beginning_with(path), 0, &self.control.silent())? {
            Outcome::Tour(tour) => Ok(Ok(tour)),
            Outcome::NoTour(reason) => Ok(Err(reason)),
        }
    }

    /// A longer path has fewer tours, so bisection finds the shortest that has none.
    fn misstep(&self, path: &[Square], mut reason: Reason) -> Result<Misstep, Error> {
        let (mut least, mut step) = (0, path.len());
        while least < step {
            let middle = least.midpoint(step);
            match self.finish(&path[..middle])? {
                Ok(_) => least = middle + 1,
                Err(earlier) => (step, reason) = (middle, earlier),
            }
        }
        let sentence = match path[..step] {
            [] => format!("there is no tour, whatever the path: {reason}"),
            [first] => format!("no tour starts on {}: {reason}", self.name(first)),
            [.., from, to] => format!(
                "step {step}, from {} to {}, spoilt the tour. With the path up to there taken as given, {reason}",
                self.name(from),
                self.name(to)
            ),
        };
        Ok(Misstep { step: step as u32, problem: self.beginning_with(&path[..step]).into(), reason, sentence })
    }

    /// `possible` is known to leave a tour.
    fn next(&self, path: &[Square], possible: Square) -> Result<NextSquare, Error> {
        let mut choices = ways_on(&self.problem, path);
        choices.sort_by_key(|choice| choice.1);
        let (mut trap, nodes) = (None, self.problem.spelling.nouns().nodes);
        for &(square, ways) in &choices {
            if square != possible
                && let Err(reason) = self.finish(&[path, &[square]].concat())?
            {
                trap.get_or_insert((self.name(square), reason));
                continue;
            }
            let (name, ways) = (self.name(square), counted(ways as u64, "way"));
            let sentence = match trap {
                None if choices.len() == 1 => format!("{name} is the only move that is left"),
                None => format!(
                    "{name} has {ways} on, and no other move has fewer. Such {nodes} are best visited before they are cut \
                     off, and the tour can still be finished from there"
                ),
                Some((trap, reason)) => format!(
                    "{name} has {ways} on, and no move with fewer lets the tour be finished. \
                     {trap} looks as good, but with that move taken as given, {reason}"
                ),
            };
            return Ok(NextSquare { square, name, sentence });
        }
        let name = self.name(possible);
        Ok(NextSquare { square: possible, sentence: format!("a tour can start on {name}"), name })
    }
}
