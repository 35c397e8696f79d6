//! The one specification of a problem, which the command, Python and the page all fill in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::builder::ProblemBuilder;
use super::graph::Collector;
use super::pending::{Pending, Term};
use crate::constraints::{CONSTRAINTS, Form, Notation, with_key};
use crate::error::Error;
use crate::model::{Leaper, Origin, Problem};

/// All that a caller can say of a problem, as plain data that can be serialised. Its names are those that people type.
///
/// ```
/// use knighttour::{Problem, ProblemBuilder, Spec, Term};
///
/// let mut spec = Spec::default();
/// spec.size = Some("5x5".into());
/// spec.add("open", [Term::Flag(true)]).add("given", [Term::Text("a1 b3".into())]);
/// let problem = ProblemBuilder::new().specify(spec)?.build()?;
/// assert_eq!(problem, Problem::parse("size(5). open. givenmove(5,1,3,2).")?);
/// assert_eq!(problem.spec().numbers("given"), [5, 1, 3, 2]);
/// # Ok::<(), knighttour::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Spec {
    /// As in `8`, `5x6` or `2x3x4`.
    pub size: Option<String>,
    /// In place of a size, the names of a graph's vertices. Its arcs are the constraint `extra`.
    pub vertices: Vec<String>,
    /// Where each of those is drawn, with y upwards.
    pub positions: Vec<[f32; 2]>,
    /// See [`ProblemBuilder::layers`].
    pub layers: Option<u32>,
    /// The name of a [`Surface`](crate::Surface).
    pub surface: Option<String>,
    /// The whole piece. One leaper then clashes with any other.
    pub leaper: Option<String>,
    /// Pieces whose leaps are added to those of the facts.
    pub leapers: Vec<String>,
    /// See [`ProblemBuilder::closed`].
    pub closed: bool,
    /// See [`ProblemBuilder::open_unless_closed`].
    pub open_unless_closed: bool,
    /// By their keys: `symmetry`, `open`, `start`, `end`, `holes`, `extra`, `forbidden`, `forbidden_edges`, `given`,
    /// `given_edges`, `clues`, `waypoints`, `uncrossed`, `semi_magic`, `magic`, `cells` and `kind`.
    pub constraints: BTreeMap<String, Vec<Term>>,
    /// The name of an [`InputKind`](crate::InputKind); see [`ProblemBuilder::read_as`].
    pub read_as: Option<String>,
    /// See [`ProblemBuilder::hole_char`].
    pub hole_char: Option<char>,
    /// See [`ProblemBuilder::across`].
    pub across: Option<u32>,
    /// See [`ProblemBuilder::threshold`].
    pub threshold: Option<String>,
    /// See [`ProblemBuilder::invert`].
    pub invert: bool,
    /// See [`ProblemBuilder::facts_only`].
    pub facts_only: bool,
    /// See [`ProblemBuilder::partial`].
    pub partial: bool,
}

impl Spec {
    /// States a constraint once for each term.
    pub fn add(&mut self, key: &str, terms: impl IntoIterator<Item = Term>) -> &mut Self {
        self.constraints.entry(key.into()).or_default().extend(terms);
        self
    }

    /// The arguments of a constraint's facts, one after another, as [`Problem::spec`] gives them.
    pub fn numbers(&self, key: &str) -> &[i32] {
        match self.constraints.get(key).map(Vec::as_slice) {
            Some([Term::Numbers(numbers)]) => numbers,
            _ => &[],
        }
    }
}

impl ProblemBuilder {
    /// Adds all that a specification says. Its settings for reading hold for what is read afterwards.
    pub fn specify(&mut self, spec: Spec) -> Result<&mut Self, Error> {
        let Spec {
            size,
            vertices,
            positions,
            read_as,
            layers,
            surface,
            leaper,
            leapers,
            closed,
            open_unless_closed,
            constraints,
            hole_char,
            across,
            threshold,
            invert,
            facts_only,
            partial,
        } = spec;
        self.hole_character = hole_char.or(self.hole_character);
        self.facts_only |= facts_only;
        self.is_partial |= partial;
        self.said.draft.sources.says_closed |= closed;
        self.said.is_open_by_default |= open_unless_closed;
        across.map(|columns| self.across(columns)).transpose()?;
        threshold.map(|grey| self.threshold(&grey)).transpose()?;
        self.picture.invert |= invert;
        size.map(|size| self.sized(size.parse()?)).transpose()?;
        read_as.map(|kind| kind.parse().map(|kind| self.read_as(kind))).transpose()?;
        if !vertices.is_empty() {
            Collector::of_names(&vertices, &positions)?.finish(&mut self.said)?;
        }
        for (piece, is_whole) in
            leaper.iter().map(|piece| (piece, true)).chain(leapers.iter().map(|piece| (piece, false)))
        {
            match Leaper::all_of(piece)?[..] {
                [leaper] if is_whole => self.leaper(leaper).map(drop)?,
                ref several => several.iter().try_for_each(|&leaper| self.add_leaper(leaper).map(drop))?,
            }
        }
        surface.map(|surface| self.surface(surface.parse()?)).transpose()?;
        layers.map(|layers| self.layers(layers)).transpose()?;
        for (key, terms) in constraints {
            let constraint = with_key(&key).ok_or_else(|| Error::input(format!("{key:?} is not a constraint")))?;
            for term in terms {
                match term {
                    // It needs no board, and may decide how an input is read.
                    Term::Text(word) if constraint.notation().form == Form::Word => {
                        constraint.state(&mut self.said.draft, word.as_str().into(), Origin::default())?;
                    }
                    term => self.pending.push((constraint, Pending::Term(term))),
                }
            }
        }
        Ok(self)
    }
}

impl Problem {
    /// The specification that gives this problem again. It has no key for a constraint that the problem lacks.
    pub fn spec(&self) -> Spec {
        let mut spec = Spec { vertices: self.vertex_names(), ..Spec::default() };
        spec.size = self.grid().map(|_| self.size().to_string());
        spec.positions = self.vertices().map_or(Vec::new(), |vertices| vertices.positions.clone());
        spec.surface = Some(self.surface().to_string());
        spec.closed = self.kind.is_some() && !self.open;
        spec.leapers = self.leapers().map(Leaper::lengths).map(|(short, long)| format!("{short},{long}")).collect();
        for constraint in CONSTRAINTS {
            let (Notation { key, form, .. }, mut facts) = (constraint.notation(), constraint.facts(self).peekable());
            let term = match (form, facts.peek()) {
                (_, None) => continue,
                (Form::Flag, _) => Term::Flag(true),
                (Form::Word, Some(terms)) => Term::Text(terms.word.into()),
                // A step beyond the range of a fact is beyond every board.
                _ => Term::Numbers(
                    facts
                        .flat_map(|terms| form.numbers(terms))
                        .map(|each| each.try_into().unwrap_or(i32::MAX))
                        .collect(),
                ),
            };
            spec.add(key, [term]);
        }
        spec
    }
}
