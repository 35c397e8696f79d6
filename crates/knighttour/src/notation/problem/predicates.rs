//! The predicates of a problem, and the names that are suspiciously like them.

use super::statements::{Statements, set_once};
use crate::error::Error;
use crate::model::{Clue, Given, Leaper, Move, Origin, Size, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Predicate {
    Size,
    GivenMove,
    Forbidden,
    ForbiddenMove,
    Open,
    Start,
    End,
    Leaper,
    ExtraMove,
    Surface,
    Clue,
    Closed,
    Symmetry,
}

/// Each predicate's name, its numbers of arguments, and how it is written.
const PREDICATES: [(Predicate, &str, &[usize], &str); 13] = [
    (Predicate::Size, "size", &[1, 2, 3], "size(N), size(Rows,Columns) or size(Layers,Rows,Columns)"),
    (Predicate::GivenMove, "givenmove", &[4], "givenmove(X1,Y1,X2,Y2)"),
    (Predicate::Forbidden, "forbidden", &[2], "forbidden(X,Y) for a hole, or forbiddenmove(X1,Y1,X2,Y2)"),
    (Predicate::ForbiddenMove, "forbiddenmove", &[4], "forbiddenmove(X1,Y1,X2,Y2)"),
    (Predicate::Open, "open", &[0], "open"),
    (Predicate::Start, "start", &[2], "start(X,Y)"),
    (Predicate::End, "end", &[2], "end(X,Y)"),
    (Predicate::Leaper, "leaper", &[2], "leaper(A,B)"),
    (Predicate::ExtraMove, "extramove", &[4], "extramove(X1,Y1,X2,Y2)"),
    (Predicate::Surface, "surface", &[1], "surface(cylinder), surface(torus), surface(moebius) or surface(klein)"),
    (Predicate::Clue, "clue", &[3], "clue(X,Y,Step)"),
    (Predicate::Closed, "closed", &[0], "closed"),
    (
        Predicate::Symmetry,
        "symmetry",
        &[1],
        "symmetry(half), or the same with quarter, left-right, top-bottom, diagonal or antidiagonal",
    ),
];

impl Predicate {
    pub fn named(name: &str) -> Option<Self> {
        PREDICATES.iter().find(|entry| entry.1.eq_ignore_ascii_case(name)).map(|entry| entry.0)
    }

    /// Whether a line begins as one of our facts does, so that it is no title.
    pub fn begins(line: &str) -> bool {
        let line = line.trim_start();
        let rest = line.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        Self::named(&line[..line.len() - rest.len()]).is_some()
            && rest.trim_start().chars().next().is_none_or(|next| "(.%".contains(next))
    }

    pub fn name(self) -> &'static str {
        PREDICATES[self as usize].1
    }

    pub fn all_names() -> String {
        PREDICATES.map(|entry| entry.1).join(", ")
    }

    pub fn wrong_arity(self, arity: usize) -> Error {
        let (_, name, _, usage) = PREDICATES[self as usize];
        Error::input(format!("{name}/{arity} has the wrong number of arguments")).help(format!("write {usage}"))
    }

    /// The predicate that an unknown one was probably meant to be. Short names are near many real words,
    /// so they count only with the right number of arguments.
    pub fn misspelled(name: &str, arity: usize) -> Option<Self> {
        if name.len() > 20 || name == "side" {
            return None;
        }
        let name = name.to_ascii_lowercase().replace('_', "");
        let near = |&&(_, known, arities, _): &&(Self, &str, &[usize], &str)| match strsim::osa_distance(&name, known) {
            _ if (known, arity) == ("symmetry", 1) && name.starts_with("symmetr") => true,
            distance if known.len() > 8 => {
                distance <= 2 || (name.len() >= 5 && known.starts_with(&name) && arities.contains(&arity))
            }
            // Many encodings have a `site/3` or the like.
            distance => distance <= 1 && arities.contains(&arity) && (known, arity) != ("size", 3),
        };
        PREDICATES.iter().find(near).map(|entry| entry.0)
    }

    /// Adds one fact to a problem.
    pub fn state(self, arguments: &[i32], origin: Origin, said: &mut Statements) -> Result<(), Error> {
        match (self, arguments) {
            (Self::GivenMove, &[a, b, c, d]) => {
                said.given.push(Given { step: Move::from_numbers([a, b, c, d]), origin })
            }
            (Self::ForbiddenMove, &[a, b, c, d]) => said.forbidden.push(Move::from_numbers([a, b, c, d])),
            (Self::Forbidden, &[row, column]) => said.holes.push(Square::new(row, column)),
            (Self::Size, [_] | [_, _] | [_, _, _]) => {
                said.claim_board(origin.source)?;
                said.set_size(Size::of(&arguments.iter().map(|&side| side.into()).collect::<Vec<i64>>())?)?
            }
            (Self::Clue, &[row, column, step]) => {
                let negative = |_| Error::input(format!("this clue has the step {step}")).help("steps count from 1");
                let step = step.try_into().map_err(negative)?;
                said.clues.push(Clue { origin, ..Clue::new(Square::new(row, column), step) })
            }
            (Self::Closed, []) => said.sources.says_closed = true,
            (Self::Open, []) => said.open = true,
            (Self::Start, &[row, column]) => set_once(&mut said.start, Square::new(row, column), "start")?,
            (Self::End, &[row, column]) => set_once(&mut said.end, Square::new(row, column), "end")?,
            (Self::Leaper, &[a, b]) => said.piece.add(Leaper::new(a, b)?)?,
            (Self::ExtraMove, &[a, b, c, d]) => said.extra.push(Move::from_numbers([a, b, c, d])),
            _ => return Err(self.wrong_arity(arguments.len())),
        }
        Ok(())
    }
}
