//! A problem as DIMACS CNF, with one model for each tour in each direction that meets it.
//!
//! The first variables are the arcs. Each square has one arc out and one in. To rule out short cycles, each has its
//! position in binary, and an arc makes its head's position one more than its tail's (Zhou, 2020). An open tour is
//! closed through one more node, the hub. Every other variable is a function of the arcs.

use super::sink::Sink;
use crate::error::Error;
use crate::model::{Move, Problem, Square};

/// Up to so many literals, "at most one" is a clause for each pair. Beyond, it is a sequential counter (Sinz, 2005).
const MOST_PAIRED: usize = 8;

type Literal = i64;

/// The moves that may be made, in order. Variable k says that the kth is made.
pub(super) fn arcs(problem: &Problem) -> Vec<Move> {
    let from = |from: Square| problem.targets(from).map(move |to| Move::new(from, to));
    let mut arcs: Vec<Move> = problem.squares().into_iter().flat_map(from).collect();
    arcs.sort_unstable();
    arcs
}

pub(super) fn write(problem: &Problem, sink: &mut Sink<'_>) -> Result<(), Error> {
    let arcs = arcs(problem);
    // The heading has the numbers of variables and clauses, so the formula is made twice and never held.
    let mut clauses = 0;
    let variables = Formula::encode(problem, &arcs, &mut |_| {
        clauses += 1;
        sink.ask_at(clauses)
    })?;
    sink.text("c a tour makes the moves whose variables are true:\n");
    for (variable, &arc) in (1u64..).zip(&arcs) {
        let fact = problem.spelling.move_fact(if problem.is_graph() { "hc" } else { "move" }, arc);
        sink.text("c ").number(variable).text(" ").text(&fact).text("\n").drain()?;
    }
    sink.text(&format!("p cnf {variables} {clauses}\n"));
    let mut line = |clause: &[Literal]| {
        clause.iter().fold(&mut *sink, |sink, &literal| sink.number(literal).text(" ")).text("0\n").drain()
    };
    Formula::encode(problem, &arcs, &mut line).map(drop)
}

struct Formula<'a> {
    problem: &'a Problem,
    arcs: &'a [Move],
    /// Node k is the kth of these, and the hub comes after them.
    squares: Vec<Square>,
    variables: Literal,
    emit: &'a mut dyn FnMut(&[Literal]) -> Result<(), Error>,
}

impl<'a> Formula<'a> {
    /// Gives each clause to `emit`, and returns the number of variables.
    fn encode(
        problem: &'a Problem,
        arcs: &'a [Move],
        emit: &'a mut dyn FnMut(&[Literal]) -> Result<(), Error>,
    ) -> Result<Literal, Error> {
        let mut formula = Self { problem, arcs, squares: problem.squares(), variables: arcs.len() as Literal, emit };
        if formula.is_plainly_impossible() {
            (formula.emit)(&[])?;
        } else {
            let links = formula.links();
            formula.degrees(&links)?;
            formula.positions(&links)?;
            formula.moves()?;
        }
        Ok(formula.variables)
    }

    /// Whether a fact speaks of a square or a step that has no variable.
    fn is_plainly_impossible(&self) -> bool {
        let (problem, count) = (self.problem, self.squares.len());
        let named = problem.clues().map(|clue| clue.0).chain(problem.start).chain(problem.end);
        let images =
            problem.symmetry.iter().flat_map(|each| self.squares.iter().map(|&one| each.image(problem.board, one)));
        count < if problem.open { 1 } else { 3 }
            || named.chain(images).any(|square| !problem.has_square(square))
            || problem.clues().any(|(_, step)| !(1..=count).contains(&(step as usize)))
    }

    fn node(&self, square: Square) -> usize {
        self.squares.partition_point(|&other| other < square)
    }

    fn node_count(&self) -> usize {
        self.squares.len() + usize::from(self.problem.open)
    }

    fn fresh(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    /// The tail and the head of each arc, those of the hub included, in the order of their variables.
    fn links(&mut self) -> Vec<[usize; 2]> {
        let mut links: Vec<[usize; 2]> = self.arcs.iter().map(|arc| [self.node(arc.from), self.node(arc.to)]).collect();
        if self.problem.open {
            let hub = self.squares.len();
            let ends = |fixed: Option<Square>| fixed.map_or(0..hub, |square| self.node(square)..self.node(square) + 1);
            links.extend(ends(self.problem.start).map(|node| [hub, node]));
            links.extend(ends(self.problem.end).map(|node| [node, hub]));
        }
        self.variables = links.len() as Literal;
        links
    }

    fn degrees(&mut self, links: &[[usize; 2]]) -> Result<(), Error> {
        for end in 0..2 {
            let mut at_node = vec![Vec::new(); self.node_count()];
            (1..).zip(links).for_each(|(variable, link)| at_node[link[end]].push(variable));
            at_node.iter().try_for_each(|literals| self.exactly_one(literals))?;
        }
        Ok(())
    }

    fn exactly_one(&mut self, literals: &[Literal]) -> Result<(), Error> {
        (self.emit)(literals)?;
        if literals.len() <= MOST_PAIRED {
            let mut pairs = (0..literals.len()).flat_map(|one| (0..one).map(move |other| [other, one]));
            return pairs.try_for_each(|pair| (self.emit)(&pair.map(|place| -literals[place])));
        }
        let mut earlier = literals[0];
        for &literal in &literals[1..] {
            (self.emit)(&[-earlier, -literal])?;
            earlier = -self.both(-earlier, -literal)?;
        }
        Ok(())
    }

    /// A new variable that is true just when both literals are.
    fn both(&mut self, one: Literal, other: Literal) -> Result<Literal, Error> {
        let both = self.fresh();
        [&[-both, one][..], &[-both, other], &[both, -one, -other]]
            .into_iter()
            .try_for_each(&mut *self.emit)
            .map(|()| both)
    }

    /// The bits of one more than a number, the lowest first.
    fn increment(&mut self, bits: &[Literal]) -> Result<Vec<Literal>, Error> {
        let (mut sums, mut carry) = (vec![-bits[0]], bits[0]);
        for (place, &bit) in bits.iter().enumerate().skip(1) {
            let sum = self.fresh();
            for clause in [[-sum, bit, carry], [-sum, -bit, -carry], [sum, -bit, carry], [sum, bit, -carry]] {
                (self.emit)(&clause)?;
            }
            sums.push(sum);
            if place + 1 < bits.len() {
                carry = self.both(carry, bit)?;
            }
        }
        Ok(sums)
    }

    /// The root is at position 0. A cycle that misses it would need a length that wraps the counter round, and is too short for that.
    fn positions(&mut self, links: &[[usize; 2]]) -> Result<(), Error> {
        let (problem, count) = (self.problem, self.node_count());
        let anchors = if problem.clues.is_empty() { Vec::new() } else { problem.anchors() };
        let (root, root_step) = match anchors.first() {
            Some(clue) if !problem.open => (self.node(clue.square), clue.step as usize),
            _ => (count - 1, 0),
        };
        let width = count.next_power_of_two().ilog2();
        let positions: Vec<Vec<Literal>> = (0..count).map(|_| (0..width).map(|_| self.fresh()).collect()).collect();
        let next = positions.iter().map(|bits| self.increment(bits)).collect::<Result<Vec<_>, _>>()?;
        let fixed = anchors.iter().map(|clue| (self.node(clue.square), clue.step as usize - root_step));
        for (node, position) in fixed.chain([(root, 0)]).collect::<Vec<_>>() {
            for (place, &bit) in positions[node].iter().enumerate() {
                (self.emit)(&[if position >> place & 1 == 1 { bit } else { -bit }])?;
            }
        }
        for (arc, &[tail, head]) in (1..).zip(links).filter(|each| each.1[1] != root) {
            for (&due, &own) in next[tail].iter().zip(&positions[head]) {
                (self.emit)(&[-arc, -due, own])?;
                (self.emit)(&[-arc, due, -own])?;
            }
        }
        Ok(())
    }

    /// Given moves, given edges and the symmetry.
    fn moves(&mut self) -> Result<(), Error> {
        let (problem, arcs) = (self.problem, self.arcs);
        let made = |step: Move| arcs.binary_search(&step).ok().map(|place| place as Literal + 1);
        let either_way = |edge: Move| made(edge).into_iter().chain(made(edge.reversed()));
        problem.given_moves().try_for_each(|step| (self.emit)(made(step).as_slice()))?;
        problem.given_edges().try_for_each(|edge| (self.emit)(&either_way(edge).collect::<Vec<_>>()))?;
        let Some(symmetry) = problem.symmetry else { return Ok(()) };
        for (arc, step) in (1..).zip(arcs) {
            let image = Move::new(symmetry.image(problem.board, step.from), symmetry.image(problem.board, step.to));
            (self.emit)(&either_way(image).chain([-arc]).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}
