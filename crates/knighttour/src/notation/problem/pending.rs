//! Constraints that the caller states. They wait for the board, since a name such as `e2` means nothing without it.

use serde::{Deserialize, Serialize};

use crate::constraints::{Constraint, Form, Terms};
use crate::error::Error;
use crate::model::{Board, Move, Origin, Problem, Square, SquareName};

/// One statement of a constraint in a [`Spec`](crate::Spec), as it is typed or as data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Term {
    /// Rows, columns and steps: the arguments of any number of facts, one after another.
    Numbers(Vec<i32>),
    /// A name such as `half`, a square such as `e2` or `7,5`, a path or a list such as `e2 g1 h3`, or clues such as `e2=5 c3=6`.
    Text(String),
    /// The squares of a path, or a square and its number.
    List(Vec<Term>),
    /// The number of a square, in such a list.
    Number(u32),
    /// Whether a constraint without arguments holds.
    Flag(bool),
}

/// What is said of one constraint.
#[derive(Clone, Debug)]
pub(super) enum Pending {
    Term(Term),
    Square(SquareName, u32),
    Path(Vec<SquareName>),
}

/// Refuses the path of a text if it has no move.
pub(super) fn with_a_move(path: Vec<SquareName>, text: &str) -> Result<Vec<SquareName>, Error> {
    if path.len() < 2 {
        return Err(Error::input(format!("the path {text:?} has no move"))
            .help("give at least two squares or vertices, as in \"e2 g1\"; `start` sets where a tour begins"));
    }
    Ok(path)
}

/// The square and the number of `e2=5`.
pub(super) fn numbered(text: &str) -> Result<(&str, u32), Error> {
    let parts = text.rsplit_once('=').and_then(|(square, step)| Some((square, step.trim().parse().ok()?)));
    parts.ok_or_else(|| {
        Error::input(format!("{text:?} is not a clue")).help("write a square and its step from 1, as in e2=5 or 7,5=5")
    })
}

/// Each clue of a list such as `e2=5, c3 = 6`. A clue ends with the digits after its `=`.
fn each_clue(text: &str) -> Vec<&str> {
    let is_gap = |sign: char| sign.is_whitespace() || ",;".contains(sign);
    let (mut clues, mut rest) = (Vec::new(), text);
    // The name of a vertex may have a `=` of its own.
    let end_of_step = |rest: &str| {
        let after = |(place, _): (usize, &str)| {
            let step = rest[place + 1..].trim_start();
            let after = step.trim_start_matches(|digit: char| digit.is_ascii_digit());
            (after.len() < step.len() && after.starts_with(is_gap)).then_some(rest.len() - after.len())
        };
        rest.match_indices('=').find_map(after)
    };
    while let Some(end) = end_of_step(rest) {
        clues.push(&rest[..end]);
        rest = rest[end..].trim_start_matches(is_gap);
    }
    clues.extend((!rest.is_empty() || clues.is_empty()).then_some(rest));
    clues
}

/// States each in a draft, and notes there how its squares were typed.
pub(super) fn state_all(
    pending: &[(&'static dyn Constraint, Pending)],
    board: Board,
    draft: &mut Problem,
) -> Result<(), Error> {
    let has_pairs = draft.spelling.has_pairs || draft.given.iter().any(|given| given.origin.line > 0);
    let mut placer = Placer { draft, board, algebraic: draft.spelling.algebraic.to_vec(), has_pairs };
    let mut facts = Vec::new();
    for (constraint, said) in pending {
        facts.extend(placer.facts(*constraint, said)?.into_iter().map(|terms| (constraint, terms)));
    }
    placer.algebraic.sort_unstable();
    let Placer { algebraic, has_pairs, .. } = placer;
    (draft.spelling.rows, draft.spelling.algebraic, draft.spelling.has_pairs) =
        (board.rows, algebraic.into(), has_pairs);
    // They come after every text.
    let origin = Origin { source: draft.sources.names.len() as u32, line: 0 };
    facts.into_iter().try_for_each(|(constraint, terms)| constraint.state(draft, terms, origin))
}

/// Turns names into squares, and remembers which were algebraic.
struct Placer<'a> {
    draft: &'a Problem,
    board: Board,
    algebraic: Vec<Square>,
    has_pairs: bool,
}

impl Placer<'_> {
    fn place(&mut self, name: SquareName) -> Square {
        let square = name.within(self.board.rows, self.board.columns);
        self.algebraic.extend(name.is_algebraic().then_some(square));
        self.has_pairs |= !name.is_algebraic();
        square
    }

    fn square(&mut self, term: &Term) -> Result<Square, Error> {
        Ok(self.place(match term {
            Term::Text(text) if self.draft.is_graph() => match self.draft.path(text)?[..] {
                [name] => name,
                _ => return Err(Error::input(format!("{text:?} is not one vertex"))),
            },
            Term::Text(text) => text.parse()?,
            Term::Numbers(pair) if let [row, column] = pair[..] => Square::new(row, column).into(),
            _ => return Err(Error::input(format!("{term:?} is not a square"))),
        }))
    }

    fn list(&mut self, text: &str) -> Result<Vec<Square>, Error> {
        let lone = text.parse::<SquareName>().ok().filter(|_| !self.draft.is_graph());
        match lone.map_or_else(|| self.draft.path(text), |name| Ok(vec![name]))? {
            names if names.is_empty() => Err(Error::input(format!("{text:?} names no square"))),
            names => Ok(names.into_iter().map(|name| self.place(name)).collect()),
        }
    }

    fn facts<'a>(&mut self, constraint: &dyn Constraint, said: &'a Pending) -> Result<Vec<Terms<'a>>, Error> {
        let notation = constraint.notation();
        let moves = |path: Vec<Square>| path.windows(2).map(|pair| Move::new(pair[0], pair[1]).into()).collect();
        let term = match said {
            Pending::Square(name, number) => return Ok(vec![(self.place(*name), *number).into()]),
            Pending::Path(path) => return Ok(moves(path.iter().map(|&name| self.place(name)).collect())),
            Pending::Term(term) => term,
        };
        Ok(match (notation.form, term) {
            (Form::Flag, Term::Flag(holds)) => holds.then(|| ().into()).into_iter().collect(),
            (form, Term::Numbers(numbers)) if form.arity() > 1 && numbers.len() % form.arity() == 0 => {
                self.has_pairs |= !numbers.is_empty();
                numbers.chunks(form.arity()).map(|each| form.terms(each)).collect::<Result<_, _>>()?
            }
            (Form::Squares, Term::Text(text)) => self.list(text)?.into_iter().map(Into::into).collect(),
            (Form::OneSquare | Form::Squares, square) => vec![self.square(square)?.into()],
            (Form::Moves, Term::Text(text)) => {
                moves(with_a_move(self.draft.path(text)?, text)?.into_iter().map(|name| self.place(name)).collect())
            }
            (Form::Moves, Term::List(path)) => {
                moves(path.iter().map(|each| self.square(each)).collect::<Result<_, _>>()?)
            }
            (Form::OrderedSquares, Term::Text(text)) => {
                self.list(text)?.into_iter().map(|square| (square, Terms::NEXT).into()).collect()
            }
            (Form::OrderedSquares, Term::List(squares)) => {
                squares.iter().map(|each| Ok((self.square(each)?, Terms::NEXT).into())).collect::<Result<_, Error>>()?
            }
            (Form::NumberedSquares, Term::Text(text)) => {
                let clue = |text| {
                    numbered(text)
                        .and_then(|(square, step)| Ok((self.square(&Term::Text(square.into()))?, step).into()))
                };
                each_clue(text).into_iter().map(clue).collect::<Result<_, Error>>()?
            }
            (Form::NumberedSquares, Term::List(pair)) if let [square, Term::Number(number)] = &pair[..] => {
                vec![(self.square(square)?, *number).into()]
            }
            _ => return Err(Error::input(format!("`{}` cannot be {term:?}", notation.key))),
        })
    }
}
