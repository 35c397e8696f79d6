//! The variables of a proof, and the linear rules that every tour obeys.
//!
//! An open tour is closed through one more *place*, the outside, so that a start is a move from there and an end a
//! move to it. All rules are then about one cycle through all places.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::graph::{Edges, Graph, Node};
use crate::model::{Choice, Move, Problem, Square};

/// The index of a square, or the outside.
pub(super) type Place = u32;
pub(super) const OUTSIDE: Place = Place::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Variable {
    Move(Place, Place),
    /// A move either way between two places, of which the lower comes first.
    Link(Place, Place),
    /// One place comes before another, when the tour is listed from [`Rules::root`].
    Before(Place, Place),
    /// A square is visited at a step, from 1.
    Step(Place, u32),
    /// The last waypoint at a place or before it has this number, from 1. It is 0 if there is none.
    Leg(Place, u32),
    /// One that the proof defines for itself.
    Defined(u32),
}

pub(super) type Literal = (Variable, bool);

/// A sum of variables, and what it comes to: exactly, unless the rule says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    /// One move leaves a place.
    Leaves(Place),
    /// One move enters it.
    Enters(Place),
    /// Two links meet at it.
    Meets(Place),
    /// What a link means.
    Links(Place, Place),
    Given(Place, Place),
    /// The link between two places is made.
    GivenEdge(Place, Place),
    /// Moves or links among some of the places are fewer than those places. At most.
    NoLoop(Vec<Variable>),
    /// If places follow one another, the first comes before the last; they cannot be the same. At most.
    Order(Vec<Variable>, Option<Variable>),
    /// How many ends lie on the squares of one colour. It is no axiom, but a sum of `Meets`.
    Side(bool),
    /// One of the rules about steps, legs, crossings or a symmetry, written out by whoever needs it. At least.
    Written {
        label: String,
        terms: Vec<(Variable, i64)>,
        least: i64,
    },
    /// The facts themselves allow no tour: nothing comes to 1.
    Impossible,
}

/// Rules, each times a factor. A positive one says that the rule's terms come to at least its total, and a
/// negative one that they come to at most that.
pub(super) type Sum = Vec<(Rule, i64)>;

pub(super) struct Rules<'a> {
    pub problem: &'a Problem,
    present: &'a [bool],
    /// Those of a lone leaper, which need no look at the shape of the board.
    leaps: Option<Vec<(i32, i32)>>,
    has_barred_moves: bool,
    /// The colour of each index, if every move changes colour.
    sides: Option<Vec<bool>>,
    /// How many more squares there are of the colour `true`.
    lead: OnceCell<i64>,
}

impl Variable {
    pub fn link(one: Place, other: Place) -> Self {
        Self::Link(one.min(other), one.max(other))
    }

    pub fn places(self) -> Option<[Place; 2]> {
        match self {
            Self::Move(one, other) | Self::Link(one, other) | Self::Before(one, other) => Some([one, other]),
            Self::Step(..) | Self::Leg(..) | Self::Defined(_) => None,
        }
    }

    /// The square that it makes an end of the tour, if any.
    pub fn end(self) -> Option<Place> {
        self.places().filter(|places| places.contains(&OUTSIDE)).map(|[one, other]| one.min(other))
    }
}

impl<'a> Rules<'a> {
    pub fn new(problem: &'a Problem, present: &'a [bool], sides: Option<Vec<bool>>) -> Self {
        let leaps = problem.lone_leaper().map(|leaper| leaper.offsets().collect());
        Self {
            problem,
            present,
            leaps,
            has_barred_moves: problem.barred().next().is_some(),
            sides,
            lead: OnceCell::new(),
        }
    }

    pub fn place(&self, square: Square) -> Place {
        self.problem.board.index(square) as Place
    }

    pub fn square(&self, place: Place) -> Square {
        self.problem.board.square(place as usize)
    }

    pub fn area(&self) -> usize {
        self.present.len()
    }

    /// All places but the outside.
    pub fn squares(&self) -> impl Iterator<Item = Place> + '_ {
        (0..).zip(self.present).filter(|each| *each.1).map(|each| each.0)
    }

    pub fn root(&self) -> Place {
        if self.problem.open { OUTSIDE } else { self.squares().next().unwrap_or(OUTSIDE) }
    }

    pub fn side(&self, square: Place) -> Option<bool> {
        Some(self.sides.as_ref()?[square as usize])
    }

    fn lead(&self) -> i64 {
        *self
            .lead
            .get_or_init(|| self.squares().map(|square| if self.side(square) == Some(true) { 1 } else { -1 }).sum())
    }

    /// Whether the hubs of the undirected graph are "the end on one colour" and "the end on the other". Otherwise
    /// they are the start and the end.
    pub fn tells_ends_by_colour(&self) -> bool {
        self.problem.open && !self.problem.has_fixed_end() && self.sides.is_some() && self.lead() == 0
    }

    /// Whether a move may be made between two [`Self::neighbours`].
    #[inline]
    pub fn allows(&self, from: Place, to: Place) -> bool {
        let may_be = |end: Option<Square>, place: Place| end.is_none_or(|square| square == self.square(place));
        match (from, to) {
            (OUTSIDE, _) => may_be(self.problem.start, to),
            (_, OUTSIDE) => may_be(self.problem.end, from),
            _ => !self.has_barred_moves || !self.problem.bars(Move::new(self.square(from), self.square(to))),
        }
    }

    /// The places that a move joins to this one, in either direction.
    pub fn neighbours(&self, place: Place) -> Vec<Place> {
        let (Problem { board, open, .. }, mut near) = (self.problem, Vec::new());
        if place == OUTSIDE {
            near.extend(self.squares());
        } else {
            let from = self.square(place);
            near.reserve(9);
            let mut add =
                |square: Square| near.extend(Some(self.place(square)).filter(|&other| self.present[other as usize]));
            match &self.leaps {
                Some(leaps) => {
                    leaps.iter().map(|&leap| from.shifted(leap)).filter(|&to| board.contains(to)).for_each(add)
                }
                None => {
                    self.problem.landings(from).for_each(&mut add);
                    self.problem.extra.neighbours(from).for_each(add);
                }
            }
            near.extend(open.then_some(OUTSIDE));
        }
        near.retain(|&other| self.allows(place, other) || self.allows(other, place));
        near
    }

    /// Whether a tour could make a move or a link, as far as the piece and the board go.
    pub fn exists(&self, variable: Variable) -> bool {
        let is_near = |one: Place, other: Place| self.neighbours(one.min(other)).contains(&one.max(other));
        match variable {
            Variable::Move(from, to) => is_near(from, to) && self.allows(from, to),
            Variable::Link(one, other) => is_near(one, other),
            _ => true,
        }
    }

    /// The variables that stand for the moves between two neighbours, with direction or without.
    #[inline]
    pub fn between(&self, one: Place, other: Place, directed: bool) -> impl Iterator<Item = Variable> + use<> {
        let as_move = |from: Place, to: Place| self.allows(from, to).then_some(Variable::Move(from, to));
        let as_moves = directed || (one.max(other) == OUTSIDE && !self.tells_ends_by_colour());
        let both = if as_moves {
            [as_move(one, other), as_move(other, one)]
        } else {
            [Some(Variable::link(one, other)), None]
        };
        both.into_iter().flatten()
    }

    /// The rules that count the moves at a place.
    pub fn degree(place: Place, directed: bool, factor: i64) -> Sum {
        match directed {
            true => vec![(Rule::Leaves(place), factor), (Rule::Enters(place), factor)],
            false => vec![(Rule::Meets(place), factor)],
        }
    }

    /// Each variable of a rule with its coefficient, which is 1 or -1, and their total.
    pub fn equation(&self, rule: &Rule) -> (Vec<(Variable, i64)>, i64) {
        fn ones(variables: impl IntoIterator<Item = Variable>) -> Vec<(Variable, i64)> {
            let mut terms = Vec::with_capacity(10);
            for variable in variables {
                terms.push((variable, 1));
            }
            terms
        }
        let near = |place: Place| self.neighbours(place).into_iter();
        match *rule {
            Rule::Leaves(from) => {
                (ones(near(from).filter(|&to| self.allows(from, to)).map(|to| Variable::Move(from, to))), 1)
            }
            Rule::Enters(to) => {
                (ones(near(to).filter(|&from| self.allows(from, to)).map(|from| Variable::Move(from, to))), 1)
            }
            Rule::Meets(place) => (ones(near(place).flat_map(|other| self.between(place, other, false))), 2),
            Rule::Links(one, other) => {
                ([ones(self.between(one, other, true)), vec![(Variable::link(one, other), -1)]].concat(), 0)
            }
            Rule::Given(from, to) => (ones([Variable::Move(from, to)]), 1),
            Rule::GivenEdge(one, other) => (ones([Variable::link(one, other)]), 1),
            Rule::NoLoop(ref variables) => {
                let mut places: Vec<Place> =
                    variables.iter().filter_map(|variable| variable.places()).flatten().collect();
                places.sort_unstable();
                places.dedup();
                (ones(variables.iter().copied()), places.len() as i64 - 1)
            }
            Rule::Order(ref chain, outcome) => {
                let terms = ones(chain.iter().copied()).into_iter().chain(outcome.map(|variable| (variable, -1)));
                (terms.collect(), chain.len() as i64 - 1)
            }
            Rule::Side(side) => {
                let squares = if self.problem.open { self.neighbours(OUTSIDE) } else { Vec::new() };
                let on_side = squares.into_iter().filter(|&square| self.side(square) == Some(side));
                (ones(on_side.flat_map(|square| self.between(square, OUTSIDE, false))), self.ends_on(side))
            }
            Rule::Written { ref terms, least, .. } => (terms.clone(), least),
            Rule::Impossible => (Vec::new(), 1),
        }
    }

    /// The total of [`Rule::Side`].
    pub fn ends_on(&self, side: bool) -> i64 {
        i64::from(self.problem.open) + if side { self.lead() } else { -self.lead() }
    }

    /// Twice [`Rule::Side`]: each move between squares is counted once on either colour.
    pub fn colour_count(&self, side: bool, factor: i64) -> Sum {
        let signed =
            |square: Place| (Rule::Meets(square), if self.side(square) == Some(side) { factor } else { -factor });
        self.squares().map(signed).chain(self.problem.open.then_some((Rule::Meets(OUTSIDE), factor))).collect()
    }

    /// The terms that do not cancel, in order, and the least that they come to.
    pub fn add_up(&self, sum: &[(Rule, i64)]) -> (Vec<(Variable, i64)>, i128) {
        let (mut left, mut least) = (FxHashMap::default(), 0);
        for (rule, factor) in sum {
            let (terms, total) = self.equation(rule);
            for (variable, sign) in terms {
                *left.entry(variable).or_insert(0) += sign * factor;
            }
            least += i128::from(total) * i128::from(*factor);
        }
        let mut terms: Vec<(Variable, i64)> = left.into_iter().filter(|term| term.1 != 0).collect();
        terms.sort_unstable();
        (terms, least)
    }

    /// The rule that gives one of the two hubs its edge.
    pub fn of_hub(&self, hub: usize, directed: bool) -> Rule {
        match hub {
            _ if !directed && self.tells_ends_by_colour() => Rule::Side(hub == 1),
            0 => Rule::Leaves(OUTSIDE),
            _ => Rule::Enters(OUTSIDE),
        }
    }

    pub fn place_of<E: Edges>(&self, graph: &Graph<E>, node: Node) -> Place {
        if graph.is_hub(node) { OUTSIDE } else { self.place(graph.square(node)) }
    }

    /// The rule that counts a node's edges.
    pub fn of_node<E: Edges>(&self, graph: &Graph<E>, node: Node) -> Rule {
        match (graph.hub_number(node), self.place_of(graph, node)) {
            (Some(hub), _) => self.of_hub(hub, graph.is_split()),
            (None, square) if !graph.is_split() => Rule::Meets(square),
            (None, square) if graph.side(node) => Rule::Enters(square),
            (None, square) => Rule::Leaves(square),
        }
    }

    pub fn of_edge<E: Edges>(&self, graph: &Graph<E>, [one, other]: [Node; 2]) -> Variable {
        let (low, high) = (one.min(other), one.max(other));
        let [own, far] = [low, high].map(|node| self.place_of(graph, node));
        match graph.hub_number(high).map(|hub| self.of_hub(hub, graph.is_split())) {
            Some(Rule::Leaves(_)) => Variable::Move(OUTSIDE, own),
            Some(Rule::Enters(_)) => Variable::Move(own, OUTSIDE),
            _ if !graph.is_split() => Variable::link(own, far),
            _ if graph.side(low) => Variable::Move(far, own),
            _ => Variable::Move(own, far),
        }
    }

    /// The variables of a path of nodes. The ties within a square, and between the hubs, have none.
    pub fn of_path<E: Edges>(&self, graph: &Graph<E>, nodes: &[Node]) -> Vec<Variable> {
        let edges = nodes.windows(2).filter(|pair| self.place_of(graph, pair[0]) != self.place_of(graph, pair[1]));
        edges.map(|pair| self.of_edge(graph, [pair[0], pair[1]])).collect()
    }

    /// What a move or a link means to a person.
    pub fn choice(&self, variable: Variable) -> Option<Choice> {
        let step = |from: Place, to: Place| Move::new(self.square(from), self.square(to));
        Some(match variable {
            Variable::Move(OUTSIDE, square) => Choice::Start(self.square(square)),
            Variable::Move(square, OUTSIDE) => Choice::End(self.square(square)),
            Variable::Link(square, OUTSIDE) => Choice::StartOrEnd(self.square(square)),
            Variable::Move(from, to) => Choice::Move(step(from, to)),
            Variable::Link(one, other) => Choice::Link(step(one, other)),
            Variable::Before(..) | Variable::Step(..) | Variable::Leg(..) | Variable::Defined(_) => return None,
        })
    }
}
