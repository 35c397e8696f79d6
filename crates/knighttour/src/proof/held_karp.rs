//! A refutation by weights as one sum.
//!
//! Let `top` be the weight of the last move that Kruskal's algorithm chooses. Count every move `top` times, and take
//! off each square's weights: a move is then left with `top` less its own weight. Each part that the algorithm forms has
//! fewer moves than squares, and that rule is taken off once for each unit of weight for which the part lasts. No
//! move is left with more than nothing, and the totals come to the weight of the tree less that of a tour.

use super::history::History;
use super::rules::{OUTSIDE, Place, Rule, Sum, Variable};
use crate::algorithms::union_find::UnionFind;
use crate::error::Error;
use crate::graph::Edges;
use crate::model::Square;
use crate::options::Control;

/// Less than any coefficient of an end, even after a shift.
const UNUSABLE: i64 = -(1 << 38);

impl<E: Edges> History<'_, E> {
    pub fn weighing(&self, squares: &[Square], weights: &[[u32; 2]], control: &Control) -> Result<Sum, Error> {
        let rules = self.rules;
        let mut by_place = vec![[0; 2]; rules.area()];
        for (&square, both) in squares.iter().zip(weights) {
            by_place[rules.place(square) as usize] = both.map(i64::from);
        }
        let (mut sum, top) = self.parts_of_a_tree(&by_place, control)?;
        // Of leaving and of entering each square, and so of ending and of starting there.
        let factors = |square: Place, shift: i64| match (by_place[square as usize], rules.side(square)) {
            ([leaving, entering], Some(true)) => [top - leaving, -entering - shift],
            ([leaving, entering], _) => [top - leaving + shift, -entering],
        };
        let mut shift = 0;
        if rules.problem.open {
            let mut most = [[UNUSABLE; 2]; 2];
            for square in rules.squares() {
                for (way, (from, to)) in [(square, OUTSIDE), (OUTSIDE, square)].into_iter().enumerate() {
                    if rules.allows(from, to) && self.is_possible(Variable::Move(from, to)) {
                        let most = &mut most[way][usize::from(rules.side(square) == Some(true))];
                        *most = factors(square, 0)[way].max(*most);
                    }
                }
            }
            // Raising the exits of one colour and lowering the entries of the other changes no move, but only the ends.
            let [ends, starts] = most;
            let costs = |shift: i64| [(ends[0] + shift).max(ends[1]), starts[0].max(starts[1] - shift)];
            if rules.side(rules.squares().next().unwrap_or(0)).is_some() {
                let loss = |&shift: &i64| costs(shift).iter().sum::<i64>() - shift * (rules.ends_on(false) - 1);
                shift = [0, ends[1] - ends[0], starts[1] - starts[0]].into_iter().min_by_key(loss).unwrap_or(0);
            }
            sum.extend([Rule::Enters(OUTSIDE), Rule::Leaves(OUTSIDE)].into_iter().zip(costs(shift).map(|cost| -cost)));
        }
        sum.extend(
            rules.squares().flat_map(|square| {
                [Rule::Leaves(square), Rule::Enters(square)].into_iter().zip(factors(square, shift))
            }),
        );
        sum.retain(|part| part.1 != 0);
        Ok(sum)
    }

    /// The rule of each part, times the weight for which it lasts; and the weight at which all squares are one.
    fn parts_of_a_tree(&self, weights: &[[i64; 2]], control: &Control) -> Result<(Sum, i64), Error> {
        let (rules, mut moves) = (self.rules, Vec::new());
        for from in rules.squares() {
            control.check_at(from as usize)?;
            for to in rules.neighbours(from).into_iter().filter(|&to| to != OUTSIDE && rules.allows(from, to)) {
                if self.is_stated(from, to) {
                    moves.push((0, from, to));
                } else if self.is_possible(Variable::Move(from, to)) {
                    moves.push((weights[from as usize][0] + weights[to as usize][1], from, to));
                }
            }
        }
        moves.sort_unstable();
        let (mut sets, mut sum, mut top, mut terms) = (UnionFind::default(), Sum::new(), 0, 0);
        let mut parts: Vec<(Vec<Place>, i64)> = (0..rules.area() as Place).map(|place| (vec![place], 0)).collect();
        for _ in &parts {
            sets.add(1);
        }
        for (weight, from, to) in moves {
            let [one, other] = [from, to].map(|place| sets.find(place));
            if one == other {
                continue;
            }
            let [mut larger, mut smaller] = [one, other].map(|root| {
                let (members, since) = std::mem::take(&mut parts[root as usize]);
                if since < weight && members.len() > 1 {
                    terms += members.len() as u64;
                    sum.extend(rules.no_loop(&members, true, weight - since));
                }
                members
            });
            if larger.len() < smaller.len() {
                std::mem::swap(&mut larger, &mut smaller);
            }
            larger.append(&mut smaller);
            (parts[sets.join(one, other) as usize], top) = ((larger, weight), weight);
            super::check_squares(terms)?;
            control.check_at(terms as usize | 0xFFF)?;
        }
        Ok((sum, top))
    }
}
