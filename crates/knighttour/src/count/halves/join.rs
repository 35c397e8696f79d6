//! The number of ways in which pairings of two halves make one cycle.
//!
//! It is a bilinear form in the matchings connectivity matrix. To try each pair would take too long, so one side is split
//! by the mate of its first end. The other side is *contracted* along that pair: its two paths there become one, and
//! pairings that then agree are merged. That leaves the same question for two ends fewer.

use std::sync::OnceLock;

use super::ranks::{MOST_ENDS, MOST_TABULATED, PAIRINGS, Rewiring, Tables, Tally};

/// With so many ends, and so few pairings on one side, each pair is looked up in the matrix.
const LARGEST_MATRIX: usize = 10;
const FEW: usize = 30;

/// A rank and its ways.
pub(super) type Term = (u64, u64);

/// For each number of ends and each two ranks, all ones if they make one cycle and otherwise 0.
#[derive(Default)]
pub(super) struct Matrices([OnceLock<Vec<i8>>; LARGEST_MATRIX + 1]);

impl Matrices {
    fn of(&self, ends: usize, tables: &Tables) -> &[i8] {
        self.0[ends].get_or_init(|| {
            if ends == 2 {
                return vec![-1];
            }
            let (rest, smaller) = (PAIRINGS[ends - 2] as usize, self.of(ends - 2, tables));
            let row = |rank: usize| {
                let (contracted, own) = (
                    tables.of(Rewiring::Join([0, 1 + (rank / rest) as u8]), ends),
                    &smaller[rank % rest * rest..][..rest],
                );
                contracted.iter().map(move |&other| own.get(other as usize).copied().unwrap_or(0))
            };
            (0..PAIRINGS[ends] as usize).flat_map(row).collect()
        })
    }
}

pub(super) struct Joiner<'a> {
    pub tables: &'a Tables,
    pub matrices: &'a Matrices,
    pub tally: &'a mut Tally,
    /// Lists that are kept to be used again.
    pub spare: Vec<Vec<Term>>,
}

impl Joiner<'_> {
    /// The sum of the products of their ways, over the pairs that make one cycle. Each side's ways must be above 0, and
    /// add up to less than 2^64.
    pub fn join(&mut self, ends: usize, one: &[Term], other: &[Term]) -> u128 {
        let (few, many) = if one.len() <= other.len() { (one, other) } else { (other, one) };
        if few.is_empty() || ends == 0 {
            return 0;
        } else if ends <= LARGEST_MATRIX && few.len() <= FEW {
            let (size, matrix) = (PAIRINGS[ends] as usize, self.matrices.of(ends, self.tables));
            let with = |&(rank, ways): &Term| {
                let row = &matrix[rank as usize * size..][..size];
                u128::from(ways)
                    * u128::from(many.iter().map(|&(rank, ways)| ways & row[rank as usize] as u64).sum::<u64>())
            };
            return few.iter().map(with).sum();
        }
        let [mut parts, mut merged] = [(); 2].map(|()| self.spare.pop().unwrap_or_default());
        // Without a table a contraction is slow, and merges nothing.
        let (split, rest) = if ends <= MOST_TABULATED { (few, many) } else { (many, few) };
        // A constant divisor is much quicker.
        let starts = match ends {
            8 => split_by_first(split, PAIRINGS[6], &mut parts),
            10 => split_by_first(split, PAIRINGS[8], &mut parts),
            12 => split_by_first(split, PAIRINGS[10], &mut parts),
            _ => split_by_first(split, PAIRINGS[ends - 2], &mut parts),
        };
        let mut total = 0;
        for mate in (1..ends).filter(|&mate| starts[mate - 1] < starts[mate]) {
            let rewiring = Rewiring::Join([0, mate as u8]);
            merged.clear();
            if ends <= MOST_TABULATED {
                let table = self.tables.of(rewiring, ends);
                self.tally.add(rest.iter().map(|&(rank, ways)| (table[rank as usize], ways)));
                merged.extend(self.tally.drain(ends - 2).map(|(rank, ways)| (u64::from(rank), ways)));
            } else {
                merged.extend(
                    rest.iter()
                        .map(|&(rank, ways)| (rewiring.apply(rank, ends), ways))
                        .filter(|term| term.0 < PAIRINGS[ends - 2]),
                );
            }
            total += self.join(ends - 2, &parts[starts[mate - 1]..starts[mate]], &merged);
        }
        self.spare.extend([parts, merged]);
        total
    }
}

/// Sorts terms by the first digits of their ranks, which it takes off, and gives where each digit begins.
#[inline(always)]
fn split_by_first(terms: &[Term], unit: u64, parts: &mut Vec<Term>) -> [usize; MOST_ENDS + 1] {
    let mut starts = [0; MOST_ENDS + 1];
    for &(rank, _) in terms {
        starts[(rank / unit) as usize + 2] += 1;
    }
    for digit in 2..starts.len() {
        starts[digit] += starts[digit - 1];
    }
    parts.resize(terms.len(), (0, 0));
    for &(rank, ways) in terms {
        let next = &mut starts[(rank / unit) as usize + 1];
        parts[*next] = (rank % unit, ways);
        *next += 1;
    }
    starts
}
