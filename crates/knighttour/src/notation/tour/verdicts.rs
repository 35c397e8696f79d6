//! From the pieces of a text to a verdict on each tour in it, with a word on all that is left out.

use super::Format;
use super::blocks::{Finding, Piece, SMALLEST_TOUR_AMONG_OTHERS};
use super::reading::Context;
use crate::error::Error;
use crate::model::counted;
use crate::verify::Verdict;

/// A warning names this many stretches of lines, and counts the rest.
const MOST_NAMED: usize = 12;

/// Whether a piece was meant as a tour, and is no fragment, log or legend. `tours` has the format and size of real ones.
fn is_attempt(context: &Context<'_>, piece: &Piece<'_>, tours: &[(Option<Format>, usize)]) -> bool {
    let (Finding::Faulty(reading), merit) = (&piece.finding, piece.merit) else { return false };
    let is_like_a_tour =
        tours.contains(&(piece.format(), merit.size)) && 4 * merit.sound >= 3 * merit.size && !merit.is_counting;
    let due = reading.squares_due(context).min(tours.iter().map(|tour| tour.1 as u64).max().unwrap_or(u64::MAX));
    let covers_enough = 2 * merit.sound as u64 > due && merit.size >= 2 * SMALLEST_TOUR_AMONG_OTHERS;
    // A hint says more than that it is cut short.
    let is_explained = piece.is_meant && reading.hint.is_some();
    is_like_a_tour || is_explained || (covers_enough && merit.is_mostly_legal())
}

/// The verdicts in the order of the text; none if nothing in it has a reading. `prose` is the other lines with items.
pub(super) fn verdicts(
    context: &Context<'_>,
    mut pieces: Vec<Piece<'_>>,
    prose: &[usize],
) -> Result<Vec<Verdict>, Error> {
    pieces.sort_by_key(|piece| piece.offset);
    let largest = pieces.iter().map(|piece| piece.merit.size).max().unwrap_or(0);
    let smallest = SMALLEST_TOUR_AMONG_OTHERS.min(context.stated_squares().unwrap_or(largest));
    let is_tour = |piece: &Piece<'_>| piece.is_tour() && piece.merit.size >= smallest;
    let mut tours: Vec<_> =
        pieces.iter().filter(|piece| is_tour(piece)).map(|piece| (piece.format(), piece.merit.size)).collect();
    tours.dedup();
    let mut chosen: Vec<bool> =
        pieces.iter().map(|piece| is_tour(piece) || is_attempt(context, piece, &tours)).collect();
    if !chosen.contains(&true) {
        let merit = |&place: &usize| (pieces[place].merit.progress(), pieces[place].merit.size);
        if let Some(best) = (0..pieces.len()).rev().max_by_key(merit) {
            chosen[best] = true;
        }
    }
    let is_alone = chosen.iter().filter(|&&chosen| chosen).count() == 1;
    let (mut verdicts, mut left_out) = (Vec::<(Option<Format>, Verdict)>::new(), Vec::new());
    let mut unused = prose.to_vec();
    for (piece, is_chosen) in pieces.into_iter().zip(chosen) {
        if !is_chosen && piece.is_meant {
            let error =
                context.source.error(piece.offset, "this is only a part of a tour, so the text may be cut short");
            return Err(error.help("complete it or delete it; if it is a remark, begin its lines with %"));
        } else if !is_chosen {
            left_out.push((*piece.lines.start(), *piece.lines.end()));
            continue;
        }
        if piece.is_tour() {
            let [first, beyond] = [*piece.lines.start(), piece.lines.end() + 1];
            unused[prose.partition_point(|&line| line < first)..prose.partition_point(|&line| line < beyond)].fill(0);
        }
        let notation = piece.format();
        let Some(verdict) = verdict(context, piece, is_alone)? else { continue };
        // Programs often print one tour in two notations.
        let is_repeat =
            |last: &(_, Verdict)| last.0 != notation && last.1.tour().is_some() && last.1.tour() == verdict.tour();
        if !verdicts.last().is_some_and(is_repeat) {
            verdicts.push((notation, verdict));
        }
    }
    let mut verdicts: Vec<Verdict> = verdicts.into_iter().map(|judged| judged.1).collect();
    if verdicts.iter().any(|verdict| verdict.tour().is_none()) {
        left_out.extend(unused.into_iter().filter(|&line| line > 0).map(|line| (line, line)));
    }
    if let Some(first) = verdicts.first_mut() {
        first.warnings.extend(ignored_lines(context, &mut left_out));
    }
    Ok(verdicts)
}

/// What could not be read is an error in a tour that stands alone, and must not hide the verdicts on others.
fn verdict(context: &Context<'_>, piece: Piece<'_>, is_alone: bool) -> Result<Option<Verdict>, Error> {
    let source = context.source;
    if is_alone
        && !piece.merit.is_mostly_legal()
        && let Some(obstacle) = &piece.obstacle
    {
        return Err(obstacle.error(source));
    }
    let mut verdict = match piece.finding {
        Finding::Nothing => return Ok(None),
        Finding::Ambiguous(error) => return Err(error),
        Finding::Tour(_, verdict) => *verdict,
        Finding::Faulty(reading) => {
            if is_alone && let Some(unread) = &reading.unread {
                return Err(unread.error(source));
            }
            let mut verdict = reading.verdict(context)?;
            if let Some(doubt) = reading.doubt.as_ref().filter(|_| verdict.tour().is_some()) {
                return Err(doubt.error(source));
            }
            let line = |offset: usize| piece.lines.start() + source.text[piece.offset..offset].matches('\n').count();
            let named = reading.unread.map(|unread| (line(unread.offset.max(piece.offset)), unread.message));
            verdict.warnings.extend(named.map(|(line, message)| format!("{}:{line}: {message}", source.name)));
            verdict
        }
    };
    verdict.line = Some(*piece.lines.start());
    Ok(Some(verdict))
}

fn ignored_lines(context: &Context<'_>, stretches: &mut Vec<(usize, usize)>) -> Option<String> {
    stretches.sort_unstable();
    stretches.dedup_by(|next, last| {
        let joins = next.0 <= last.1 + 1;
        last.1 = if joins { last.1.max(next.1) } else { last.1 };
        joins
    });
    let name =
        |&(first, last): &(usize, usize)| if first == last { first.to_string() } else { format!("{first} to {last}") };
    let mut names: Vec<String> = stretches.iter().take(MOST_NAMED).map(name).collect();
    let more: usize = stretches.iter().skip(MOST_NAMED).map(|(first, last)| last - first + 1).sum();
    names.extend((more > 0).then(|| format!("and {}", counted(more as u64, "further line"))));
    let (first, last) = (stretches.first()?.0, stretches.last()?.1);
    let (lines, hold, are) = if first == last { ("line", "holds", "is") } else { ("lines", "hold", "are") };
    Some(format!("{}: {lines} {} {hold} no tour, and {are} ignored", context.source.name, names.join(", ")))
}
