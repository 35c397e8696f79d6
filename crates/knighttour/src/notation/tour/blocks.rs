//! Cutting the lines of one notation into blocks, each of which is a tour or fails to be one.
//!
//! The whole is tried first. If no reading of it is a tour, it is cut in each way that its layout
//! suggests, and a cut stands if it finds a tour or accounts for many more of the moves.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::Format;
use super::lines::{Line, Role};
use super::reading::{Context, Merit, Reading, Unread};
use crate::error::{Error, Setting};
use crate::verify::Verdict;

/// Any stray pair of numbers is a tour of one square, so a part of a text counts only from this size.
pub(super) const SMALLEST_TOUR_AMONG_OTHERS: usize = 4;
/// How many lines above and below a tour may be something else, although they look like data.
const MOST_LINES_TRIMMED: usize = 3;

pub(super) trait Notation {
    /// The lines that have items, prose included.
    fn lines(&self) -> &[Line];

    /// The readings of a block: the `usual` ones, or those that are tried when none of these is a tour.
    fn readings(&self, block: &[Line], usual: bool) -> Vec<Reading<'_>>;

    /// Something that tells apart the items of one tour.
    fn key(&self, item: usize) -> Option<u64>;

    /// Whether some lines could be what is left of a tour like `whole`, if it was cut short.
    fn may_be_part_of(&self, part: &[Line], whole: &[Line]) -> bool {
        let keys = |block: &[Line]| -> Vec<Option<u64>> {
            block.iter().flat_map(|line| line.items.clone()).map(|item| self.key(item)).collect()
        };
        let (own, mut spare) = (keys(part), HashMap::<Option<u64>, isize>::new());
        for key in keys(whole) {
            *spare.entry(key).or_default() += 1;
        }
        // The last item may have lost some digits.
        let mut sure = own.iter().take(own.len().max(2) - 1);
        let has_same_items =
            sure.all(|key| spare.get_mut(key).map(|left| std::mem::replace(left, *left - 1)) > Some(0));
        let lengths: HashSet<usize> = whole.iter().map(|line| line.items.len()).collect();
        let odd_lines = part.iter().filter(|line| !lengths.contains(&line.items.len())).count();
        let is_ruler = own.len() > 2 && own.windows(2).all(|pair| pair[0].map(|key| key + 1) == pair[1]);
        has_same_items && odd_lines <= 1 && !is_ruler
    }

    /// Why a block may have no good reading.
    fn obstacle(&self, _block: &[Line]) -> Option<Unread> {
        None
    }

    /// What no reading of a block takes in.
    fn unread(&self, _block: &[Line]) -> Option<Unread> {
        None
    }

    /// The blocks that stand side by side in a block.
    fn side_by_side(&self, _block: &[Line]) -> Vec<Vec<Line>> {
        Vec::new()
    }
}

/// A block and what it came to.
pub(super) struct Piece<'a> {
    pub offset: usize,
    pub lines: RangeInclusive<usize>,
    pub merit: Merit,
    pub finding: Finding<'a>,
    pub obstacle: Option<Unread>,
    /// It was meant as a tour however little of one it is, and so is never ignored.
    pub is_meant: bool,
}

#[derive(Default)]
pub(super) enum Finding<'a> {
    Tour(Format, Box<Verdict>),
    /// It is two different tours.
    Ambiguous(Error),
    /// The best reading, which is no tour or has a doubt.
    Faulty(Box<Reading<'a>>),
    #[default]
    Nothing,
}

impl<'a> Piece<'a> {
    pub fn is_tour(&self) -> bool {
        matches!(self.finding, Finding::Tour(..) | Finding::Ambiguous(_))
    }

    pub fn meant(self) -> Self {
        Self { is_meant: true, ..self }
    }

    pub fn format(&self) -> Option<Format> {
        match &self.finding {
            Finding::Tour(format, _) => Some(*format),
            Finding::Faulty(reading) => Some(reading.format),
            _ => None,
        }
    }

    /// Lets the verifier choose among readings, a list at a time.
    pub fn judged(
        context: &Context<'_>,
        (offset, lines): (usize, RangeInclusive<usize>),
        smallest: usize,
        lists: impl Iterator<Item = Vec<Reading<'a>>>,
    ) -> Self {
        let (merit, finding) = Default::default();
        let mut piece = Self { offset, lines, merit, finding, obstacle: None, is_meant: false };
        for readings in lists {
            if let Some((size, finding)) = choose_tour(context, &readings, smallest) {
                let merit = Merit {
                    size,
                    extent: size,
                    legal_moves: size - 1,
                    sound: size,
                    is_seamless: true,
                    is_counting: false,
                };
                return Self { merit, finding, ..piece };
            }
            for reading in readings {
                let merit = reading.merit(context);
                let is_better = match &piece.finding {
                    Finding::Faulty(best) => {
                        (merit.legal_moves, reading.unread.is_none()) > (piece.merit.legal_moves, best.unread.is_none())
                    }
                    _ => true,
                };
                if is_better && (!reading.is_guess || merit.is_mostly_legal()) {
                    (piece.merit, piece.finding) = (merit, Finding::Faulty(reading.into()));
                }
            }
        }
        piece
    }
}

/// One valid reading wins. Two that differ are for the user to choose from.
fn choose_tour<'a>(context: &Context<'_>, readings: &[Reading<'_>], smallest: usize) -> Option<(usize, Finding<'a>)> {
    let is_hopeful =
        |reading: &&Reading<'_>| reading.size() >= smallest && reading.doubt.is_none() && reading.may_be_tour(context);
    let verdicts =
        readings.iter().filter(is_hopeful).filter_map(|reading| Some((reading.format, reading.verdict(context).ok()?)));
    let mut tours = verdicts.filter(|judged| judged.1.tour().is_some());
    let (format, verdict) = tours.next()?;
    let size = verdict.problem().square_count() as usize;
    Some(match tours.find(|other| other.0 != format && other.1.tour() != verdict.tour()) {
        None => (size, Finding::Tour(format, verdict.into())),
        Some((other, _)) => {
            let error = Error::input(format!("{} is one tour as {format} and another as {other}", context.source.name));
            let choice = |format: Format| Setting::Notation(format.to_string()).to(format!("read it as {format}"));
            (size, Finding::Ambiguous(error.help(choice(format)).or(choice(other))))
        }
    })
}

/// The pieces of some of a notation's lines.
pub(super) fn pieces<'a>(context: &'a Context<'a>, notation: &'a dyn Notation, lines: &[Line]) -> Vec<Piece<'a>> {
    let data: Vec<Line> = lines.iter().filter(|line| line.role != Role::Prose).cloned().collect();
    let mut pieces = if data.is_empty() { Vec::new() } else { Cutter { context, notation }.cut(&data, 1) };
    let lines_of = |piece: &Piece<'_>| {
        let before = |number: usize| data.partition_point(|line| line.number < number);
        &data[before(*piece.lines.start())..before(piece.lines.end() + 1)]
    };
    let Some(whole) = pieces.iter().find(|piece| piece.is_tour()).map(lines_of) else { return pieces };
    // A file is most often cut at its end, and may then stop in the middle of a line.
    let text = &context.source.text;
    let (last_line, fewest_at_end) = (text.trim_end().lines().count(), if text.ends_with('\n') { 2 } else { 1 });
    for piece in pieces.iter_mut().filter(|piece| !piece.is_tour()) {
        let part = lines_of(piece);
        let fewest = if *piece.lines.end() == last_line { fewest_at_end } else { SMALLEST_TOUR_AMONG_OTHERS };
        piece.is_meant =
            (fewest..item_count(whole)).contains(&item_count(part)) && notation.may_be_part_of(part, whole);
    }
    pieces
}

struct Cutter<'a> {
    context: &'a Context<'a>,
    notation: &'a dyn Notation,
}

fn item_count(block: &[Line]) -> usize {
    block.iter().map(|line| line.items.len()).sum()
}

/// The squares of the tours among some pieces, and the progress of all.
fn worth(pieces: &[Piece<'_>]) -> (usize, usize) {
    let tours = pieces.iter().filter(|piece| piece.is_tour());
    (tours.map(|piece| piece.merit.size).sum(), pieces.iter().map(|piece| piece.merit.progress()).sum())
}

/// Whether a cut sheds most of what is wrong with one faulty piece, and hardly any of its moves.
fn is_cleaner(pieces: &[Piece<'_>], before: &[Piece<'_>]) -> bool {
    let improves = |new: Merit, old: Merit| {
        new.is_mostly_legal() && new.progress() + 1 >= old.progress() && 2 * new.waste() < old.waste()
    };
    matches!(before, [whole] if pieces.iter().any(|piece| improves(piece.merit, whole.merit)))
}

impl<'a> Cutter<'a> {
    fn piece(&self, block: &[Line], smallest: usize) -> Piece<'a> {
        let place = (block[0].offset, block[0].number..=block[block.len() - 1].number);
        let lists = [true, false].into_iter().map(|usual| self.notation.readings(block, usual));
        let mut piece = Piece::judged(self.context, place, smallest, lists);
        if let Finding::Faulty(reading) = &mut piece.finding {
            reading.unread = reading.unread.take().or_else(|| self.notation.unread(block));
        }
        piece.obstacle = if piece.is_tour() { None } else { self.notation.obstacle(block) };
        piece
    }

    fn part(&self, block: &[Line]) -> Piece<'a> {
        self.piece(block, SMALLEST_TOUR_AMONG_OTHERS.min(self.context.stated_squares().unwrap_or(usize::MAX)))
    }

    fn cut(&self, block: &[Line], smallest: usize) -> Vec<Piece<'a>> {
        let whole = if smallest == 1 { self.piece(block, 1) } else { self.part(block) };
        if whole.is_tour() {
            // The moves of several open tours may add up to one closed tour.
            let has_repeats = whole.format() == Some(Format::Asp) && item_count(block) > whole.merit.size;
            let apart = if has_repeats { self.at_widest_gaps(block) } else { Vec::new() };
            return if !apart.is_empty() && apart.iter().all(Piece::is_tour) { apart } else { vec![whole] };
        }
        let whole = self.with_prose(block, whole);
        if whole.is_tour() {
            return vec![whole];
        }
        let parts = |blocks: Vec<Vec<Line>>| blocks.iter().map(|block| self.part(block)).collect();
        let cuts: [&dyn Fn() -> Vec<Piece<'a>>; 5] = [
            &|| self.at_widest_gaps(block),
            &|| self.trimmed(block),
            &|| self.side_by_side(block),
            &|| parts(equal_parts(block, self.repeats(block))),
            &|| parts(equal_parts(block, item_count(block) / self.context.stated_squares().unwrap_or(0).max(1) / 2)),
        ];
        let merit = whole.merit;
        let mut best = vec![whole];
        for pieces in cuts.into_iter().map(|cut| cut()) {
            let (new, old) = (worth(&pieces), worth(&best));
            // A tour that runs on past its last square is a faulty one, and no tour with a fragment beside it.
            let runs_on = merit.is_seamless && merit.size > new.0;
            let explains_more = |than: usize| 3 * new.1 > 4 * than + 3;
            if (new.0 > old.0 && (!runs_on || explains_more(merit.progress())))
                || (new.0 == old.0 && (explains_more(old.1) || is_cleaner(&pieces, &best)))
            {
                best = pieces;
                if best.iter().all(|piece| piece.is_tour() || piece.merit.progress() == 0) {
                    break;
                }
            }
        }
        best
    }

    /// A tour may begin or end in a line of prose, as in `Moves: a1 b3 c5`.
    fn with_prose(&self, block: &[Line], mut best: Piece<'a>) -> Piece<'a> {
        let (lines, last) = (self.notation.lines(), &block[block.len() - 1]);
        let prose = |number: usize| {
            let place = lines.binary_search_by_key(&number, |line| line.number).ok()?;
            (lines[place].role == Role::Prose).then(|| Line { role: Role::Template, ..lines[place].clone() })
        };
        let [above, below] = [prose(block[0].number - 1), prose(last.number + 1)];
        let choices = [(true, false), (false, true), (true, true)].into_iter();
        let possible = choices.filter(|&(up, down)| (!up || above.is_some()) && (!down || below.is_some()));
        let extended = |(up, down): (bool, bool)| {
            let lines = above.iter().take(up.into()).chain(block).chain(below.iter().take(down.into()));
            self.part(&lines.cloned().collect::<Vec<_>>())
        };
        for piece in possible.map(extended) {
            let (new, old) = (piece.merit, best.merit);
            if piece.is_tour() {
                return piece;
            } else if new.is_mostly_legal() && new.progress() > old.progress() + 1 && new.waste() <= old.waste() {
                best = piece;
            }
        }
        best
    }

    fn at_widest_gaps(&self, block: &[Line]) -> Vec<Piece<'a>> {
        let Some(widest) = block[1..].iter().map(|line| line.distance).max() else { return Vec::new() };
        let parts = || block.chunk_by(|_, next| next.distance < widest);
        let worthwhile = self.context.stated_squares().map_or(SMALLEST_TOUR_AMONG_OTHERS, |squares| squares / 2);
        if parts().all(|part| item_count(part) < worthwhile) {
            return Vec::new();
        }
        parts().flat_map(|part| self.cut(part, SMALLEST_TOUR_AMONG_OTHERS)).collect()
    }

    /// Only grids stand side by side. Two columns of squares are the two ends of each move.
    fn side_by_side(&self, block: &[Line]) -> Vec<Piece<'a>> {
        let pieces: Vec<Piece<'a>> = self.notation.side_by_side(block).iter().map(|block| self.part(block)).collect();
        if pieces.iter().any(|piece| piece.format() == Some(Format::Grid)) { pieces } else { Vec::new() }
    }

    /// A tour between lines that are unlike its own, such as a size, a ruler or a time.
    fn trimmed(&self, block: &[Line]) -> Vec<Piece<'a>> {
        let is_unlike = |line: &Line, own: &Line| {
            let keys = || line.items.clone().map(|item| self.notation.key(item));
            let counts_up = keys().zip(keys().skip(1)).all(|(key, next)| key.map(|key| key + 1) == next);
            line.role != own.role || line.items.len() != own.items.len() || (counts_up && line.items.len() > 2)
        };
        let rank = |piece: &Piece<'_>| (piece.merit.progress(), Reverse(piece.merit.waste()));
        let (most, mut best) = (MOST_LINES_TRIMMED.min(block.len() - 1), None::<(Piece<'a>, [&[Line]; 2])>);
        for (above, below) in (0..=most).flat_map(|above| (0..=most).map(move |below| (above, below))).skip(1) {
            let Some(last) = block.len().checked_sub(below + 1).filter(|&last| last >= above) else { continue };
            let (head, tail) = (&block[..above], &block[last + 1..]);
            if head.iter().all(|line| is_unlike(line, &block[above]))
                && tail.iter().all(|line| is_unlike(line, &block[last]))
                && best.as_ref().is_none_or(|best| !best.0.is_tour())
                && let middle = self.part(&block[above..=last])
                && best.as_ref().is_none_or(|best| middle.is_tour() || rank(&middle) > rank(&best.0))
            {
                best = Some((middle, [head, tail]));
            }
        }
        let Some((middle, rest)) = best else { return Vec::new() };
        rest.into_iter().filter(|lines| !lines.is_empty()).map(|lines| self.part(lines)).chain([middle]).collect()
    }

    /// About how often each item comes, which is the number of tours if they run on without a break.
    fn repeats(&self, block: &[Line]) -> usize {
        let items = block.iter().flat_map(|line| line.items.clone());
        let mut keys: Vec<u64> = items.filter_map(|item| self.notation.key(item)).collect();
        keys.sort_unstable();
        let mut times: Vec<usize> = keys.chunk_by(u64::eq).map(<[u64]>::len).collect();
        times.sort_unstable();
        times.get(times.len() / 2).copied().unwrap_or(0)
    }
}

/// The items in so many parts, whatever the lines. Nothing if they do not divide.
fn equal_parts(block: &[Line], count: usize) -> Vec<Vec<Line>> {
    let total = item_count(block);
    if count < 2 || !total.is_multiple_of(count) || total / count < SMALLEST_TOUR_AMONG_OTHERS {
        return Vec::new();
    }
    let (size, mut parts, mut taken) = (total / count, vec![Vec::new(); count], 0);
    for line in block {
        let mut rest = line.items.clone();
        while !rest.is_empty() {
            let length = rest.len().min(size - taken % size);
            parts[taken / size].push(Line { items: rest.start..rest.start + length, ..line.clone() });
            (rest.start, taken) = (rest.start + length, taken + length);
        }
    }
    parts
}
