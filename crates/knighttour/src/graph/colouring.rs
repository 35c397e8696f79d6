//! Two sides that every move changes between, where there are such, and what a tour's alternating means for its ends.
//!
//! A lone leaper always has them, by a formula, and so do leaps that all change colour. Anything else is
//! coloured by a search, which fails on a cycle of odd length.

use super::{Slots, Table};
use crate::model::{Basis, Board, Cause, Census, Grid, Leaper, Problem, Reason, Sides, Square};
use crate::options::{Control, Stopped};

const UNSEEN: u8 = 2;

enum Rule {
    Leaper(Leaper),
    /// By index.
    Listed(Vec<bool>),
}

pub(crate) struct Colouring {
    rule: Rule,
    pub census: Census,
    /// The side `false` is the census's second kind.
    pub is_swapped: bool,
    /// The sides that an open tour's two ends lie on. If they differ and neither end is fixed,
    /// either may be the start.
    pub end_sides: [bool; 2],
}

impl Colouring {
    pub fn of_leaper(problem: &Problem, present: &[bool], leaper: Leaper) -> Result<Self, Reason> {
        let mut on_true_side = 0;
        for (row, line) in (1..).zip(present.chunks(problem.columns() as usize)) {
            let on_side = |(&here, column): (&bool, i32)| u64::from(here & leaper.side(Square::new(row, column)));
            on_true_side += line.iter().zip(1..).map(on_side).sum::<u64>();
        }
        let sides = Sides::of(leaper);
        Self::counted(problem, Rule::Leaper(leaper), (sides, sides.begins_with_second(problem.board)), on_true_side)
    }

    /// `None` if there is a cycle of odd length.
    pub fn of_table(
        problem: &Problem,
        present: &[bool],
        table: &Table,
        control: &Control,
    ) -> Result<Result<Option<Self>, Reason>, Stopped> {
        if !problem.extra.is_empty() || !problem.grid().is_some_and(Grid::changes_colour) {
            return Self::by_search(problem, present, table, control);
        }
        let dark = problem.board.squares().zip(present).map(|(square, &here)| here && problem.is_dark(square));
        Ok(Self::listed(problem, dark.collect(), (Sides::Colours, false)).map(Some))
    }

    fn listed(problem: &Problem, sides: Vec<bool>, named: (Sides, bool)) -> Result<Self, Reason> {
        let on_true_side = sides.iter().filter(|&&side| side).count() as u64;
        Self::counted(problem, Rule::Listed(sides), named, on_true_side)
    }

    fn by_search(
        problem: &Problem,
        present: &[bool],
        table: &Table,
        control: &Control,
    ) -> Result<Result<Option<Self>, Reason>, Stopped> {
        let Some(root) = present.iter().position(|&present| present) else { return Ok(Ok(None)) };
        let (mut colours, mut queue) = (vec![UNSEEN; present.len()], vec![root as u32]);
        colours[root] = 0;
        let mut place = 0;
        while let Some(&index) = queue.get(place) {
            control.check_at(place)?;
            place += 1;
            let opposite = colours[index as usize] ^ 1;
            for other in table.leap_neighbours(index, 0) {
                if colours[other as usize] != opposite {
                    if colours[other as usize] != UNSEEN {
                        return Ok(Ok(None));
                    }
                    colours[other as usize] = opposite;
                    queue.push(other);
                }
            }
        }
        let squares = || problem.board.squares().zip(&colours).zip(present).filter(|each| *each.1).map(|each| each.0);
        if (queue.len() as u64) < problem.square_count() {
            let is_smaller = 2 * queue.len() as u64 <= problem.square_count();
            let part = squares().filter(|(_, colour)| (**colour != UNSEEN) == is_smaller).map(|each| each.0).collect();
            return Ok(Err(Cause::Disconnected { part, basis: Basis::Board }.into()));
        }
        // Colours that can be seen on the board make a plainer reason.
        let root = problem.board.square(root);
        let follows = |is_second: &dyn Fn(Square) -> bool| {
            let is_swapped = is_second(root);
            squares().all(|(square, &colour)| colour == u8::from(is_second(square) != is_swapped)).then_some(is_swapped)
        };
        let (leaper, own) = (problem.leaper(), Sides::of(problem.leaper()));
        let by_colour = follows(&|square| problem.is_dark(square)).map(|is_swapped| (Sides::Colours, is_swapped));
        let by_leaper = || follows(&|square| leaper.side(square) != own.begins_with_second(problem.board));
        let named = if problem.is_graph() || problem.is_hexagonal() {
            None
        } else if by_colour.is_some() || own == Sides::Colours {
            by_colour
        } else {
            by_leaper().map(|is_swapped| (own, is_swapped))
        };
        let sides = colours.iter().map(|&colour| colour == 1).collect();
        Ok(Self::listed(problem, sides, named.unwrap_or((Sides::Distance(root), false))).map(Some))
    }

    /// A tour alternates between the two sides.
    fn counted(
        problem: &Problem,
        rule: Rule,
        (sides, is_swapped): (Sides, bool),
        on_true_side: u64,
    ) -> Result<Self, Reason> {
        let counts = [problem.square_count() - on_true_side, on_true_side];
        let census = Census { sides, counts: if is_swapped { [counts[1], counts[0]] } else { counts } };
        if counts[0].abs_diff(counts[1]) > u64::from(problem.open) {
            return Err(Cause::Unbalanced { census, open: problem.open }.into());
        }
        let (side, ends) = (|square: Square| rule.side(problem.board, square), problem.fixed_ends());
        let end_sides = match ends.map(|end| end.map(side)) {
            _ if counts[0] != counts[1] => [counts[1] > counts[0]; 2],
            [Some(side), _] => [side, !side],
            [None, Some(side)] => [!side, side],
            [None, None] => [false, true],
        };
        let wrong = |(end, due): (Option<Square>, bool)| end.filter(|&square| side(square) != due);
        let misplaced: Vec<Square> = ends.into_iter().zip(end_sides).filter_map(wrong).collect();
        if misplaced.is_empty() {
            return Ok(Self { rule, census, is_swapped, end_sides });
        }
        let ends = if counts[0] == counts[1] { ends.into_iter().flatten().collect() } else { misplaced };
        Err(Cause::WrongEnds { ends, census }.into())
    }

    #[inline]
    pub fn side(&self, board: Board, square: Square) -> bool {
        self.rule.side(board, square)
    }

    /// The side of each index, and then of the two hubs.
    pub fn of_nodes(&self, board: Board) -> Vec<bool> {
        let mut sides = Vec::with_capacity(board.area() as usize + 2);
        match &self.rule {
            Rule::Listed(listed) => sides.extend(listed),
            Rule::Leaper(leaper) => {
                for row in 1..=board.rows as i32 {
                    sides.extend((0..board.columns as i32).map(|column| leaper.side(Square::new(row, column + 1))));
                }
            }
        }
        sides.extend(self.end_sides.map(|side| !side));
        sides
    }
}

impl Rule {
    #[inline]
    fn side(&self, board: Board, square: Square) -> bool {
        match self {
            Self::Leaper(leaper) => leaper.side(square),
            Self::Listed(sides) => sides[board.index(square)],
        }
    }
}
