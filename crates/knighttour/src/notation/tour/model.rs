//! Tours as a SAT solver prints a model of the problem's CNF: lines that begin with `v`, of literals that end in 0.

use super::Format;
use super::reading::{Context, Reading};
use crate::checks::Naming;
use crate::error::Error;
use crate::model::Route;
use crate::notation::cnf::arcs;
use crate::notation::source::clipped;
use crate::verify::Verdict;

/// `None` if the text is no model. The variables have a meaning only for a stated problem.
pub(super) fn verdict(context: &Context<'_>) -> Result<Option<Verdict>, Error> {
    let source = context.source;
    let is_answer = |line: &str| line.split_whitespace().eq(["s", "SATISFIABLE"]);
    if context.from.is_some() || !source.text.contains("SATISFIABLE") || !source.text.lines().any(is_answer) {
        return Ok(None);
    }
    let Some(problem) = &context.stated else {
        return Err(Error::input(format!("{} is a SAT solver's model, so give the problem too", source.name)));
    };
    let (arcs, mut moves) = (arcs(problem), Vec::new());
    let lines = source.text.lines().filter_map(|line| line.trim_start().strip_prefix("v"));
    for word in lines.filter(|line| line.starts_with([' ', '\t'])).flat_map(str::split_whitespace) {
        let unlike = || source.error(source.offset_of(word), format!("`{}` is not a literal", clipped(word)));
        match word.parse::<i64>().map_err(|_| unlike())? {
            0 => {
                return Reading::new(Format::Asp, Route::Moves(moves.into()), Naming::Facts).verdict(context).map(Some);
            }
            literal => moves.extend(usize::try_from(literal).ok().and_then(|variable| arcs.get(variable - 1))),
        }
    }
    Err(source.error(source.offset_of(source.end()), "the model is missing or cut short: its `v` lines must end in 0"))
}
