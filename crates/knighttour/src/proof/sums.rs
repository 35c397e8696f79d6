//! Each kind of reason, but for weights and searches, as one sum of rules that cannot be met.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::history::History;
use super::rules::{OUTSIDE, Place, Rule, Rules, Sum, Variable};
use crate::graph::{Edges, Graph, Node};
use crate::model::{Move, Square};

impl Rules<'_> {
    fn given(&self, step: Move) -> (Rule, i64) {
        (Rule::Given(self.place(step.from), self.place(step.to)), 1)
    }

    /// A given edge is made in one direction or the other.
    pub fn given_edge(&self, edge: Move) -> Sum {
        let [one, other] = [edge.from, edge.to].map(|end| self.place(end));
        vec![(Rule::GivenEdge(one, other), 1), (Rule::Links(one.min(other), one.max(other)), 1)]
    }

    fn of_move(&self, step: Move) -> Variable {
        Variable::Move(self.place(step.from), self.place(step.to))
    }

    pub fn clash(&self, first: Move, second: Move) -> Sum {
        let at_most_one = if first.from == second.from {
            Rule::Leaves(self.place(first.from))
        } else if first.to == second.to {
            Rule::Enters(self.place(first.to))
        } else {
            Rule::NoLoop(vec![self.of_move(first), self.of_move(second)])
        };
        vec![self.given(first), self.given(second), (at_most_one, -1)]
    }

    pub fn enters_start(&self, step: Move) -> Sum {
        vec![self.given(step), (Rule::Leaves(OUTSIDE), 1), (Rule::Enters(self.place(step.to)), -1)]
    }

    pub fn leaves_end(&self, step: Move) -> Sum {
        vec![self.given(step), (Rule::Enters(OUTSIDE), 1), (Rule::Leaves(self.place(step.from)), -1)]
    }

    pub fn same_ends(&self, square: Square) -> Sum {
        let place = self.place(square);
        let there_and_back = vec![Variable::Move(OUTSIDE, place), Variable::Move(place, OUTSIDE)];
        vec![(Rule::Leaves(OUTSIDE), 1), (Rule::Enters(OUTSIDE), 1), (Rule::NoLoop(there_and_back), -1)]
    }

    /// One colour has room for fewer ends than are stated on it, or than none.
    pub fn colours(&self) -> Option<Sum> {
        [false, true].into_iter().find_map(|side| {
            let ends = self.problem.fixed_ends().into_iter().zip([Rule::Leaves(OUTSIDE), Rule::Enters(OUTSIDE)]);
            let on_side = ends.filter(|end| end.0.is_some_and(|square| self.side(self.place(square)) == Some(side)));
            let stated: Sum = on_side.map(|end| (end.1, 1)).collect();
            (stated.len() as i64 > self.ends_on(side)).then(|| [stated, vec![(Rule::Side(side), -1)]].concat())
        })
    }

    pub fn given_loop(&self, moves: &[Move]) -> Sum {
        let links = moves.iter().map(|step| Variable::link(self.place(step.from), self.place(step.to)));
        vec![(Rule::NoLoop(links.collect()), -1)]
    }

    /// The path that ends at a node, with the edge that closes it.
    pub fn forced_loop<E: Edges>(&self, graph: &Graph<E>, end: Node) -> Sum {
        let mut variables = self.of_path(graph, &graph.path_from(end).collect::<Vec<_>>());
        variables.push(self.of_edge(graph, [end, graph.far_end(end)]));
        vec![(Rule::NoLoop(variables), -1)]
    }

    /// What some nodes need, less what each neighbour can give that has more edges to them than that.
    pub fn shortage<E: Edges>(&self, graph: &Graph<E>, nodes: &[Node]) -> Sum {
        let mut reached: Vec<Node> = nodes.iter().flat_map(|&node| graph.neighbours(node)).collect();
        reached.sort_unstable();
        let overdrawn = reached.chunk_by(Node::eq).filter(|edges| edges.len() > graph.need(edges[0]));
        let signed = nodes.iter().map(|&node| (node, 1)).chain(overdrawn.map(|edges| (edges[0], -1)));
        signed.map(|(node, sign)| (self.of_node(graph, node), sign)).collect()
    }

    /// The moves among some places close no loop.
    pub fn no_loop(&self, places: &[Place], directed: bool, factor: i64) -> Option<(Rule, i64)> {
        let members: FxHashSet<Place> = places.iter().copied().collect();
        let mut inside = Vec::new();
        for &place in places.iter().filter(|&&place| place != OUTSIDE) {
            let later = self.neighbours(place).into_iter().filter(|other| *other > place && members.contains(other));
            inside.extend(later.flat_map(|other| self.between(place, other, directed)));
        }
        (!inside.is_empty()).then(|| (Rule::NoLoop(inside), -factor))
    }

    /// At least two moves cross between some places and the rest. With the outside among them, this says instead that
    /// no fewer moves cross than they hold ends, which needs no word of any other square.
    fn crossings(&self, places: &[Place], directed: bool) -> Sum {
        let squares = places.iter().filter(|&&place| place != OUTSIDE);
        squares.flat_map(|&place| Self::degree(place, directed, 1)).chain(self.no_loop(places, directed, 2)).collect()
    }
}

impl<E: Edges> History<'_, E> {
    /// The squares that a move which is still possible joins to this one.
    fn within_reach(&self, square: Place, directed: bool) -> impl Iterator<Item = Place> + '_ {
        let is_possible =
            move |&other: &Place| self.rules.between(square, other, directed).any(|each| self.is_possible(each));
        self.rules.neighbours(square).into_iter().filter(|&other| other != OUTSIDE).filter(is_possible)
    }

    /// The parts that such moves join among some squares, each with the other squares that it touches.
    fn parts(&self, squares: &[Square], directed: bool) -> Vec<(Vec<Place>, Vec<Place>)> {
        let places = || squares.iter().map(|&square| self.rules.place(square));
        let (members, mut seen, mut parts): (FxHashSet<Place>, _, _) =
            (places().collect(), FxHashSet::default(), Vec::new());
        for first in places() {
            let (mut part, mut gates, mut next) =
                (Vec::from_iter(seen.insert(first).then_some(first)), BTreeSet::new(), 0);
            while let Some(&square) = part.get(next) {
                next += 1;
                for other in self.within_reach(square, directed) {
                    if !members.contains(&other) {
                        gates.insert(other);
                    } else if seen.insert(other) {
                        part.push(other);
                    }
                }
            }
            parts.extend((next > 0).then(|| (part, gates.into_iter().collect())));
        }
        parts
    }

    /// Each part behind the gates has two crossings, and so has the rest; the gates have too few moves for them.
    pub fn separator(&self, gates: &[Square], behind: &[Square], directed: bool) -> Sum {
        let rules = self.rules;
        let [gates, mut all] =
            [gates, behind].map(|squares| squares.iter().map(|&square| rules.place(square)).collect::<Vec<_>>());
        let mut sum: Sum = match gates[..] {
            [] => rules.crossings(&all, directed),
            _ => self.parts(behind, directed).iter().flat_map(|part| rules.crossings(&part.0, directed)).collect(),
        };
        if rules.problem.open || !gates.is_empty() {
            all.extend(gates.iter().copied().chain(rules.problem.open.then_some(OUTSIDE)));
            sum.extend(rules.crossings(&all, directed));
        }
        sum.extend(gates.into_iter().flat_map(|gate| Rules::degree(gate, directed, -1)));
        sum
    }

    /// A pocket has two crossings, and so has the pocket with its gate. The gate has only two moves, so the pocket
    /// holds an end; and too few ends can lie in the pockets.
    pub fn pockets(&self, behind: &[Square], directed: bool) -> Sum {
        let (rules, mut sum) = (self.rules, Sum::new());
        for (pocket, gates) in self.parts(behind, directed) {
            sum.extend(rules.crossings(&pocket, directed));
            sum.extend(rules.crossings(&[&pocket[..], &gates].concat(), directed));
            sum.extend(gates.into_iter().flat_map(|gate| Rules::degree(gate, directed, -1)));
        }
        let may_lie_behind = |hub: &Rule| {
            let ends = rules.equation(hub).0.into_iter().map(|term| term.0);
            let is_behind =
                |end: &Variable| end.end().is_some_and(|place| behind.binary_search(&rules.square(place)).is_ok());
            ends.filter(is_behind).any(|end| self.is_possible(end))
        };
        let hubs = (0..2 * usize::from(rules.problem.open)).map(|hub| rules.of_hub(hub, directed));
        match &hubs.filter(may_lie_behind).collect::<Vec<Rule>>()[..] {
            [] => {}
            [hub] => sum.push((hub.clone(), -2)),
            _ => sum.extend(Rules::degree(OUTSIDE, directed, -2)),
        }
        sum
    }
}
