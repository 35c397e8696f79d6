//! The rules by which a person finds the next number.
//!
//! Each looks only at what is written, and still applies when more is. So the numbers that some rules can find do not
//! depend on the order in which they are tried, and a puzzle's grade is well defined.

use super::pencil::Pencil;
use super::score::Effort;
use crate::clues::{DeadEnd, PartialNumbering};
use crate::graph::arcs::{Arcs, BACK, FORWARD};
use crate::model::Difficulty;
use crate::options::{Control, Stopped};

/// A trial is of a number with so many squares at most, or of a square with so many numbers.
const MOST_CHOICES: u32 = 3;
/// A choice that takes more numbers than this to fail is too long to tell.
const LONGEST_CHAIN: usize = 8;

/// A square and its step.
pub(super) type Placing = (u32, u32);

/// Whether a rule asks which square a step has, or which step a square.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum About {
    Step,
    Square,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    /// One empty square is a move from the numbers beside a step.
    Neighbour,
    /// Distance leaves one choice.
    Count(About),
    /// All choices but one leave some number without a square, or some square without a number.
    Trial(About),
    /// The same, once the numbers are written that counting then gives.
    Chain(About),
    /// A complete search finds no way to go on from any square but one.
    Search,
}

/// From the simplest. The search is not among them, as it needs more than a pencil.
pub(super) const RULES: [Rule; 7] = [
    Rule::Neighbour,
    Rule::Count(About::Step),
    Rule::Count(About::Square),
    Rule::Trial(About::Step),
    Rule::Trial(About::Square),
    Rule::Chain(About::Step),
    Rule::Chain(About::Square),
];

/// A choice, what follows from it, and how that ends.
pub(super) struct Failure {
    pub choice: Placing,
    pub chain: Vec<Placing>,
    pub dead_end: DeadEnd,
}

pub(super) struct Finding {
    pub placing: Placing,
    pub failures: Vec<Failure>,
}

impl Rule {
    pub fn difficulty(self) -> Difficulty {
        match self {
            Self::Neighbour => Difficulty::Easy,
            Self::Count(_) => Difficulty::Medium,
            Self::Trial(_) => Difficulty::Hard,
            Self::Chain(_) | Self::Search => Difficulty::Fiendish,
        }
    }

    fn about(self) -> About {
        match self {
            Self::Count(about) | Self::Trial(about) | Self::Chain(about) => about,
            Self::Neighbour | Self::Search => About::Step,
        }
    }

    /// What it finds of one step, or of one square by its place among all.
    pub fn apply(self, pencil: &mut Pencil<'_>, index: u32) -> Option<Finding> {
        let only = |placing: Placing| Finding { placing, failures: Vec::new() };
        match self {
            Self::Neighbour => {
                only_neighbour(pencil.arcs, &pencil.numbering, index).map(|square| only((square, index)))
            }
            Self::Count(about) => choices(pencil, about, index, 1)?.pop().map(only),
            Self::Trial(about) => eliminate(pencil, about, index, 0),
            Self::Chain(about) => eliminate(pencil, about, index, LONGEST_CHAIN),
            Self::Search => None,
        }
    }
}

#[inline]
fn only_neighbour(arcs: &Arcs, numbering: &PartialNumbering, step: u32) -> Option<u32> {
    let side = |direction| {
        arcs.beside(step, direction).filter(|&side| numbering.has(side)).map(|side| numbering.square_at[side as usize])
    };
    let (near, after) = match (side(BACK), side(FORWARD)) {
        _ if numbering.has(step) => return None,
        (Some(before), after) => (arcs.near[FORWARD].of(before), after),
        (None, after) => (arcs.near[BACK].of(after?), None),
    };
    let mut squares = near
        .iter()
        .filter(|&&square| numbering.is_empty(square) && after.is_none_or(|after| arcs.allows(square, after)));
    let first = *squares.next()?;
    squares.next().is_none().then_some(first)
}

/// `None` if there are more than `most`.
#[inline]
fn choices(pencil: &Pencil<'_>, about: About, index: u32, most: u32) -> Option<Vec<Placing>> {
    match (about, pencil.arcs.squares[index as usize]) {
        (About::Step, _) => (!pencil.numbering.has(index) && pencil.squares_of[index as usize] <= most)
            .then(|| pencil.squares(index).into_iter().map(|square| (square, index)).collect()),
        (About::Square, square) => (pencil.numbering.is_empty(square) && pencil.steps_of[square as usize] <= most)
            .then(|| pencil.steps(square).into_iter().map(|step| (square, step)).collect()),
    }
}

fn eliminate(pencil: &mut Pencil<'_>, about: About, index: u32, longest: usize) -> Option<Finding> {
    let (mut left, mut failures) = (None, Vec::new());
    for choice in choices(pencil, about, index, MOST_CHOICES)? {
        match pencil.trying(|pencil| fail(pencil, choice, longest)) {
            Some(failure) => failures.push(failure),
            None if left.replace(choice).is_some() => return None,
            None => {}
        }
    }
    Some(Finding { placing: left?, failures })
}

fn fail(pencil: &mut Pencil<'_>, choice: Placing, longest: usize) -> Option<Failure> {
    let (mut chain, mut next) = (Vec::new(), choice);
    loop {
        if let Some(dead_end) = pencil.write(next.0, next.1) {
            return Some(Failure { choice, chain, dead_end });
        } else if chain.len() == longest {
            return None;
        }
        let only = |about| (0..pencil.arcs.steps()).find_map(|index| choices(pencil, about, index, 1)?.pop());
        next = only(About::Step).or_else(|| only(About::Square))?;
        chain.push(next);
    }
}

/// A step that is wanted, and then the only others at which the rules beyond the easy one are tried. Each has its
/// square beside it, by its place among all.
pub(super) type Focus = Vec<(u32, u32)>;

/// Writes in what the rules up to a grade can find, until they have found the steps that are wanted. The partial numbering
/// must have a solution, and something written on it.
pub(super) fn fill_in(
    arcs: &Arcs,
    mut numbering: PartialNumbering,
    grade: Difficulty,
    foci: &[Focus],
    control: &Control,
) -> Result<PartialNumbering, Stopped> {
    let mut wanted: Vec<u32> = foci.iter().map(|focus| focus[0].0).collect();
    // The easy rule needs no pencil marks. A step is looked at again when a square beside its neighbours is taken.
    let mut due: Vec<u32> = (0..arcs.steps()).filter(|&step| !numbering.has(step)).chain(wanted.clone()).collect();
    while !wanted.is_empty()
        && let Some(step) = due.pop()
    {
        if let Some(square) = only_neighbour(arcs, &numbering, step) {
            numbering.write(square, step);
            while wanted.pop_if(|step| numbering.has(*step)).is_some() {}
            for direction in [FORWARD, BACK] {
                let written = arcs.near[1 - direction].of(square).iter().filter(|&&near| !numbering.is_empty(near));
                let steps = written.map(|&near| numbering.step_of[near as usize]).chain([step]);
                due.extend(steps.filter_map(|step| arcs.beside(step, direction)).filter(|&step| !numbering.has(step)));
            }
        }
    }
    if grade == Difficulty::Easy || wanted.is_empty() {
        return Ok(numbering);
    }
    let mut pencil = Pencil::new(arcs, numbering);
    for focus in foci {
        let (is_done, mut place) = (|pencil: &Pencil<'_>| pencil.numbering.has(focus[0].0), 1);
        while let Some(rule) = RULES.get(place).filter(|rule| rule.difficulty() <= grade && !is_done(&pencil)) {
            control.check()?;
            let blanks = pencil.numbering.blanks;
            for &(step, square) in focus {
                let index = if rule.about() == About::Step { step } else { square };
                if is_done(&pencil) {
                    break;
                } else if let Some(Finding { placing: (square, step), .. }) = rule.apply(&mut pencil, index) {
                    pencil.write(square, step);
                }
            }
            place = if pencil.numbering.blanks < blanks { 1 } else { place + 1 };
        }
    }
    Ok(pencil.numbering)
}

/// Solves a puzzle in rounds, each of which writes all that the simplest rule finds. Where no hard rule helps, the number
/// with the fewest squares is taken from the solution.
pub(super) fn effort(
    arcs: &Arcs,
    mut numbering: PartialNumbering,
    solution: &[u32],
    control: &Control,
) -> Result<Effort, Stopped> {
    let mut effort = Effort::NONE;
    if numbering.blanks == arcs.steps() {
        numbering.write(solution[0], 0);
        effort.add(if solution.len() > 1 { Difficulty::Fiendish } else { Difficulty::Easy }, 1);
    }
    let mut pencil = Pencil::new(arcs, numbering);
    let blanks =
        |pencil: &Pencil<'_>| (0..arcs.steps()).filter(|&step| !pencil.numbering.has(step)).collect::<Vec<_>>();
    while pencil.numbering.blanks > 0 {
        control.check()?;
        let found = RULES.iter().take_while(|rule| rule.difficulty() <= Difficulty::Hard).find_map(|rule| {
            let findings = (0..arcs.steps()).filter_map(|index| rule.apply(&mut pencil, index));
            Some((rule.difficulty(), findings.map(|finding| finding.placing.1).collect::<Vec<_>>()))
                .filter(|each| !each.1.is_empty())
        });
        let tightest = || blanks(&pencil).into_iter().min_by_key(|&step| pencil.squares_of[step as usize]);
        let (difficulty, steps) = found.unwrap_or_else(|| (Difficulty::Fiendish, tightest().into_iter().collect()));
        effort.add(difficulty, steps.len());
        for step in steps {
            pencil.write(solution[step as usize], step);
        }
    }
    Ok(effort)
}
