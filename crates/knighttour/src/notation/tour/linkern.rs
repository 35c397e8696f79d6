//! Tours as Concorde's `linkern` writes them: the numbers of vertices and of edges, and then a line `FROM TO LENGTH` for
//! each edge in order.

use super::blocks::Piece;
use super::lines::Unclaimed;
use super::reading::Context;
use super::tsplib::Numbering;
use crate::error::Error;
use crate::model::{Move, Route};
use crate::notation::tsplib::words;

/// The numbers of a line that has exactly so many, and nothing else.
fn numbers<const N: usize>(line: &str) -> Option<[u32; N]> {
    words(line).take(N + 1).map(|word| word.parse().ok()).collect::<Option<Vec<u32>>>()?.try_into().ok()
}

/// The tour, if the text is one in this layout. It may follow a title.
pub(super) fn piece<'a>(context: &Context<'_>, text: &mut Unclaimed<'_>) -> Result<Option<Piece<'a>>, Error> {
    let source = context.source;
    let mut lines = (1..).zip(source.text.lines()).filter(|(_, line)| words(line).next().is_some());
    let heading = lines.by_ref().take(2).find_map(|(number, line)| Some((number, line, numbers::<2>(line)?)));
    let Some((first_line, heading, counts)) = heading else { return Ok(None) };
    let edges: Vec<(usize, [u32; 3])> = lines.map_while(|(number, line)| Some((number, numbers(line)?))).collect();
    // Other lists have three numbers a line too, but there one line does not begin where the last has ended.
    let linked = edges.windows(2).filter(|pair| pair[0].1[1] == pair[1].1[0]).count();
    if counts[0] != counts[1] || linked < 2 || 2 * linked <= edges.len() {
        return Ok(None);
    }
    let (offset, own_lines) = (source.offset_of(heading), first_line..=edges[edges.len() - 1].0);
    let vertices: Vec<u32> = edges.iter().flat_map(|&(_, [from, to, _])| [from, to]).collect();
    let numbering = Numbering::new(context, offset, &vertices)?;
    let moves = vertices.chunks(2).map(|ends| Move::new(numbering.square(ends[0]), numbering.square(ends[1])));
    let mut reading = numbering.reading(Route::Moves(moves.collect()));
    if counts[1] as usize != edges.len() {
        reading.disagrees(source, heading, format!("the heading says {} edges, but {} follow", counts[1], edges.len()));
    }
    text.claim(own_lines.clone());
    Ok(Some(Piece::judged(context, (offset, own_lines), 1, std::iter::once(vec![reading])).meant()))
}
