//! Graphs as ASP facts, and constraints that name their vertices. A vertex is any ground term.

use std::collections::HashMap;

use super::collector::Collector;
use crate::constraints::{Constraint, Terms};
use crate::error::Error;
use crate::model::{Origin, as_integer, quoted};
use crate::notation::names::{no_vertex, unquoted};
use crate::notation::problem::lexer::{Kept, Lexer, Token};
use crate::notation::problem::predicates::Predicate;
use crate::notation::problem::statements::Statements;
use crate::notation::problem::terms::{Evaluator, MAX_NESTING, too_deep};
use crate::notation::source::clipped;

#[derive(Clone, Copy, Debug)]
pub(in crate::notation::problem) enum GraphPredicate {
    Node,
    /// With whether it is an arc. A third argument is a weight.
    Edge(bool),
    /// A constraint with a vertex in place of each row and column.
    Of(&'static dyn Constraint),
}

impl GraphPredicate {
    pub fn named(name: &str, arity: usize) -> Option<Self> {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        match (arity, Predicate::named(name)) {
            (1, _) if is("node") || is("vtx") || is("vertex") => Some(Self::Node),
            (2 | 3, _) if is("edge") || is("arc") => Some(Self::Edge(is("arc"))),
            (_, Some(Predicate::Of(constraint))) => {
                let form = constraint.notation().form;
                (form.square_count() > 0 && arity == form.arity() - form.square_count()).then_some(Self::Of(constraint))
            }
            _ => None,
        }
    }
}

/// The facts of this kind in all inputs. They wait for the constants, and to see whether the problem is a board.
#[derive(Clone, Debug, Default)]
pub(in crate::notation::problem) struct GraphFacts {
    pub facts: Vec<(Kept, GraphPredicate, Origin)>,
    /// Where a rule that is ignored derives edges, and where one derives arcs.
    pub derived: [Option<Kept>; 2],
    /// On a board they are unknown predicates, which the caller has allowed.
    pub may_be_ignored: bool,
}

/// The name of a vertex, and whether it was written as a string.
type Name = (String, bool);

impl GraphFacts {
    pub fn state(self, said: &mut Statements, evaluator: &mut Evaluator) -> Result<(), Error> {
        let of_graph = || self.facts.iter().filter(|fact| !matches!(fact.1, GraphPredicate::Of(_)));
        match of_graph().next() {
            Some(_) if said.board.is_some() && !said.draft.is_graph() && self.may_be_ignored => {}
            Some((kept, ..)) if said.board.is_some() => {
                return Err(kept
                    .error("this fact belongs to a graph, but the problem already has a board or a graph")
                    .help("give one problem; a board takes more moves as extramove facts"));
            }
            Some((kept, _, origin)) => {
                said.claim_board(origin.source)?;
                self.graph(evaluator)?.finish(said).map_err(|error| kept.locate(error))?;
            }
            None => {}
        }
        for (kept, predicate, origin) in &self.facts {
            let GraphPredicate::Of(constraint) = *predicate else { continue };
            let form = constraint.notation().form;
            let Some(vertices) = said.draft.vertices().cloned() else {
                return Err(kept.locate(Predicate::Of(constraint).wrong_arity(form.arity() - form.square_count())));
            };
            tuples(kept, evaluator, |names| {
                let mut terms = Terms::from(());
                if names.len() != form.arity() - form.square_count() {
                    return Err(Predicate::Of(constraint).wrong_arity(names.len()));
                }
                for (square, (name, _)) in terms.squares.iter_mut().zip(&names[..form.square_count()]) {
                    *square = vertices.find(name).ok_or_else(|| no_vertex(name))?;
                }
                if form.arity() == 3 {
                    terms.number = names[1]
                        .0
                        .parse()
                        .map_err(|_| Error::input(format!("`{}` is not a step", clipped(&names[1].0))))?;
                }
                constraint.state(&mut said.draft, terms, *origin)
            })?;
        }
        Ok(())
    }

    /// If any vertex is declared then all must be, so that a slip in a name is found.
    fn graph(&self, evaluator: &mut Evaluator) -> Result<Collector, Error> {
        let (mut graph, mut are_strings) = (Collector::default(), HashMap::new());
        for reads_nodes in [true, false] {
            let declared = graph.vertex_count();
            graph.keeps_order |= declared > 0;
            for (kept, predicate, _) in &self.facts {
                let arity =
                    match (*predicate, reads_nodes) {
                        (GraphPredicate::Node, true) => 1,
                        (GraphPredicate::Edge(is_arc), false) => match &self.derived[usize::from(is_arc)] {
                            Some(rule) => return Err(rule
                                .error("this rule derives more of the graph, and only facts are read")
                                .help(
                                    "state the whole graph as facts, or ground the program first with `gringo --text`",
                                )),
                            None => 2,
                        },
                        _ => continue,
                    };
                tuples(kept, evaluator, |names| {
                    let mut ends = [0; 2];
                    if !(arity..2 * arity).contains(&names.len()) {
                        return Err(Error::input("a pool of this fact has the wrong number of arguments"));
                    }
                    for (end, (name, is_string)) in ends.iter_mut().zip(&names[..arity]) {
                        *end = graph.vertex(name)?;
                        if declared > 0 && *end as usize >= declared {
                            return Err(no_vertex(name).help("declare it with node/1, as the others are"));
                        } else if *are_strings.entry(*end).or_insert(*is_string) != *is_string {
                            return Err(Error::input(format!(
                                "`{}` is the name of two vertices, with and without quotes",
                                clipped(name)
                            )));
                        }
                    }
                    graph.has_weights |= names.len() > 2;
                    if let GraphPredicate::Edge(is_arc) = *predicate { graph.join(ends, is_arc) } else { Ok(()) }
                })?;
            }
        }
        graph.are_strings = are_strings.values().all(|&is_string| is_string);
        Ok(graph)
    }
}

/// Gives `found` the arguments of each fact that an atom stands for.
fn tuples(
    kept: &Kept,
    evaluator: &mut Evaluator,
    mut found: impl FnMut(&[Name]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut lexer = kept.lexer();
    lexer.advance()?;
    evaluator.tuples(&mut lexer, names, |names| found(names).map_err(|error| kept.locate(error)))
}

/// The names that one argument stands for. A string is known by what is inside its quotes.
pub(in crate::notation) fn names(lexer: &mut Lexer<'_>, evaluator: &mut Evaluator) -> Result<Vec<Name>, Error> {
    let name = |term: String| match term.starts_with('"').then(|| unquoted(&term)).flatten() {
        Some((inside, _)) => (inside.into(), true),
        None => (term, false),
    };
    Ok(terms(lexer, evaluator, 0)?.into_iter().map(name).collect())
}

/// The same as terms. A range or a pool may stand for whole names, but not inside one.
fn terms(lexer: &mut Lexer<'_>, evaluator: &mut Evaluator, depth: usize) -> Result<Vec<String>, Error> {
    let mut ahead = *lexer;
    let function = match ahead.advance()? {
        _ if depth > MAX_NESTING => return Err(too_deep(lexer)),
        Token::Quoted => {
            *lexer = ahead;
            return Ok(vec![quoted(&unquoted(&lexer.source.text[lexer.start..lexer.position]).unwrap_or_default().0)]);
        }
        Token::Digits(digits) if as_integer(digits).is_some() && matches!(ahead.rest().first(), Some(b',' | b')')) => {
            *lexer = ahead;
            return Ok(vec![digits.into()]);
        }
        Token::Name(name) if !evaluator.constants.contains_key(name) => {
            if name.starts_with(|letter: char| letter.is_ascii_uppercase()) {
                return Err(ahead
                    .error(format!("`{}` is a variable, as it begins with a capital", clipped(name)))
                    .help("put the name of a vertex in double quotes"));
            }
            *lexer = ahead;
            name
        }
        // A tuple or a pool of names, unless it is numbers in brackets.
        Token::Sign("(") if evaluator.clone().term(&mut lexer.clone(), 0).is_err() => "",
        _ => return Ok(evaluator.term(lexer, 0)?.iter().map(i32::to_string).collect()),
    };
    if !lexer.eat("(")? {
        return Ok(vec![function.into()]);
    }
    let mut arguments = vec![terms(lexer, evaluator, depth + 1)?];
    while function.is_empty() && lexer.eat(";")? {
        arguments[0].extend(terms(lexer, evaluator, depth + 1)?);
    }
    while lexer.eat(",")? {
        arguments.push(terms(lexer, evaluator, depth + 1)?);
    }
    if function.is_empty() && arguments.len() == 1 {
        return lexer.expect(")").map(|()| arguments.concat());
    } else if arguments.iter().any(|each| each.len() != 1) || lexer.peek()? == Token::Sign(";") {
        return Err(lexer.error("a range or a pool inside a name is not read").help("write each vertex out"));
    }
    lexer.expect(")").map(|()| vec![format!("{function}({})", arguments.concat().join(","))])
}
