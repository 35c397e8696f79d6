//! One problem and one reason: which argument the reason stands for, and whether it holds.

use super::chain::chain;
use super::chain::derive;
use super::clauses::ClauseProof;
use super::deductions::tell;
use super::frontier::FrontierProof;
use super::history::{History, Time};
use super::limits::{WORK_OF_A_TURN, unfounded};
use super::rules::{Literal, OUTSIDE, Rule, Rules, Sum};
use super::writer::Writer;
use crate::error::Error;
use crate::graph::{Conflict, Edges, Instance, Node};
use crate::graph::{Strides, with_edges};
use crate::model::{Asymmetry, Basis, Cause, Deduction, Motion, MoveFault, Problem, Reason, Sides};
use crate::options::Control;
use crate::solve::network::Network;

/// A problem, and a reason that is said to refute it.
pub(super) struct Case<'a> {
    problem: &'a Problem,
    reason: &'a Reason,
    /// If the reason is found before there is one, which squares are present.
    instance: Result<Instance<'a>, Vec<bool>>,
    control: &'a Control,
}

impl<'a> Case<'a> {
    pub fn new(problem: &'a Problem, reason: &'a Reason, control: &'a Control) -> Result<Self, Error> {
        problem.held_area()?;
        let instance = match Instance::compile(problem, control)? {
            Ok(instance)
                if reason.squares().iter().chain(reason.neighbours()).all(|&each| problem.has_square(each)) =>
            {
                Ok(instance)
            }
            Err(own) if own.0 == reason.0 => Err(problem.presence()),
            _ => return Err(unfounded()),
        };
        Ok(Self { problem, reason, instance, control })
    }

    pub fn deductions(&self) -> Result<Vec<Deduction>, Error> {
        match &self.instance {
            Ok(instance) => with_edges!(instance, E => self.deductions_on::<E>()),
            Err(_) => self.deductions_on::<Strides>(),
        }
    }

    pub fn proof(&self) -> Result<[String; 2], Error> {
        match &self.instance {
            Ok(instance) => with_edges!(instance, E => self.proof_on::<E>()),
            Err(_) => self.proof_on::<Strides>(),
        }
    }

    pub fn rules(&self) -> Rules<'_> {
        let problem = self.problem;
        match (&self.instance, &*self.reason.0) {
            (Ok(instance), _) => Rules::new(
                problem,
                &instance.present,
                instance.colouring.as_ref().map(|each| each.of_nodes(problem.board)),
            ),
            (Err(present), Cause::Unbalanced { census, .. } | Cause::WrongEnds { census, .. }) => {
                Rules::new(problem, present, Some(sides(&Rules::new(problem, present, None), census.sides)))
            }
            (Err(present), _) => Rules::new(problem, present, None),
        }
    }

    fn deductions_on<E: Edges>(&self) -> Result<Vec<Deduction>, Error> {
        let rules = self.rules();
        let mut history = History::<E>::new(&rules, self.instance.as_ref().ok());
        let known = self.contradiction(&mut history)?.1;
        let census = self.instance.iter().find_map(|instance| Some(instance.colouring.as_ref()?.census));
        Ok(tell(&rules, census, &chain(&history, known, self.control)?))
    }

    fn proof_on<E: Edges>(&self) -> Result<[String; 2], Error> {
        let (rules, control) = (self.rules(), self.control);
        let (mut history, blank) =
            (History::<E>::new(&rules, self.instance.as_ref().ok()), || Writer::new(&rules, control));
        if let Cause::Asymmetric { fault, .. } = &*self.reason.0 {
            let mut writer = blank();
            match (self.instance.as_ref().map_err(|_| unfounded())?.symmetric_motions(), fault) {
                (Err(own), _) if own.0 == self.reason.0 => _ = writer.rule(&Rule::Impossible, 1)?,
                (Ok(motions), Asymmetry::Forced | Asymmetry::Exhausted) if !motions.is_empty() => {
                    return self.search_again(&mut history, &motions);
                }
                _ => return Err(unfounded()),
            }
            return writer.finish();
        } else if let Cause::Region { .. } | Cause::Exhausted = *self.reason.0 {
            return self.search_again(&mut history, &[]);
        }
        let (sum, known) = self.contradiction(&mut history)?;
        let mut writer = blank();
        derive(&history, known, &mut writer, control)?;
        writer.sum(&sum)?;
        writer.finish()
    }

    /// The reason's nodes, which must be in the graph that the history has come to.
    fn nodes<E: Edges>(&self, history: &History<'_, E>) -> Result<&[Node], Error> {
        let (graph, nodes) = (history.graph()?, &self.reason.provenance().nodes);
        let is_there = |&node: &Node| (node as usize) < graph.node_count() && graph.need(node) > 0;
        if nodes.iter().all(is_there) { Ok(nodes) } else { Err(unfounded()) }
    }

    /// A sum that cannot be met, and the known literals that keep it from that.
    fn contradiction<E: Edges>(&self, history: &mut History<'_, E>) -> Result<(Sum, Vec<Literal>), Error> {
        let (rules, stages) = (history.rules, self.reason.provenance().stages);
        let needs_graph =
            matches!(*self.reason.0, Cause::DeadEnd { .. } | Cause::NoEnd { .. } | Cause::Shortage { .. });
        let conflict = if needs_graph || stages.settled { history.replay(stages, self.control)? } else { None };
        let sum = match (conflict, &*self.reason.0) {
            (Some(Conflict::Loop(node)), _) => rules.forced_loop(history.graph()?, node),
            (Some(Conflict::DeadEnd(node)), _) => rules.shortage(history.graph()?, &[node]),
            _ if needs_graph => rules.shortage(history.graph()?, self.nodes(history)?),
            (_, Cause::Loop { basis: Basis::Given, .. }) => rules.given_loop(&self.reason.moves()),
            (_, Cause::Disconnected { part, .. }) => history.separator(&[], part, stages.split),
            (_, Cause::Separator { gates, behind, .. }) => history.separator(gates, behind, stages.split),
            (_, Cause::Bottleneck { part: behind, .. } | Cause::Pockets { behind, .. }) => {
                history.pockets(behind, stages.split)
            }
            (_, Cause::Weights { squares, weights, .. }) => {
                history.knows_colours = false;
                history.weighing(squares, weights, self.control)?
            }
            (_, Cause::BadEdge { edge, crowded }) if self.instance.is_ok() => {
                crowded.map_or_else(|| rules.given_edge(*edge), |square| vec![(Rule::Meets(rules.place(square)), -1)])
            }
            _ if self.instance.is_ok() => return Err(unfounded()),
            _ if self.problem.square_count() < 3 && !self.problem.open => vec![(Rule::Impossible, 1)],
            _ if self
                .problem
                .fixed_ends()
                .into_iter()
                .flatten()
                .chain(self.problem.waypoints())
                .any(|end| !self.problem.has_square(end)) =>
            {
                vec![(Rule::Impossible, 1)]
            }
            (_, Cause::Unbalanced { .. } | Cause::WrongEnds { .. }) => rules.colours().ok_or_else(unfounded)?,
            (_, Cause::Clash { first, second }) => rules.clash(first.step, second.step),
            (_, Cause::BadMove { fact, fault: MoveFault::EntersStart }) => rules.enters_start(fact.step),
            (_, Cause::BadMove { fact, fault: MoveFault::LeavesEnd }) => rules.leaves_end(fact.step),
            (_, Cause::SameEnds { square }) => rules.same_ends(*square),
            _ => vec![(Rule::Impossible, 1)],
        };
        let (known, cannot_be_met) = history.against(&sum, Time::MAX);
        if cannot_be_met { Ok((sum, known)) } else { Err(unfounded()) }
    }

    /// SAT takes turns with the sweeps, unless the reason is about a region. Each has its own text.
    fn search_again<E: Edges>(&self, history: &mut History<'_, E>, motions: &[Motion]) -> Result<[String; 2], Error> {
        history.replay(self.reason.provenance().stages, self.control)?.map_or(Ok(()), |_| Err(unfounded()))?;
        let (graph, control, blank) = (history.graph()?, self.control, || Writer::new(history.rules, self.control));
        let (network, whole) = match &*self.reason.0 {
            _ if !graph.is_bipartite => return Err(unfounded()),
            Cause::Region { .. } => (Network::around(graph, self.nodes(history)?, 0, control)?, None),
            _ => (Network::whole(graph, control)?, self.instance.as_ref().ok()),
        };
        let (mut writer, mut sweeps) = (blank(), None);
        let mut sat = ClauseProof::new(history, network, &mut writer, control)?;
        if !motions.is_empty() {
            sat.require_symmetry(history, motions, &mut writer, control)?;
        }
        if graph.is_split() && whole.is_some() {
            sat.require_edges(history, &mut writer, control)?;
        }
        while !sat.run(WORK_OF_A_TURN, &mut writer, control)? {
            let Some(instance) = whole else { continue };
            let mut own = sweeps.map_or_else(|| FrontierProof::new(history, instance, motions, control), Ok)?;
            if own.run(WORK_OF_A_TURN, control)? {
                writer = blank();
                own.write(&mut writer, control)?;
                break;
            }
            sweeps = Some(own);
        }
        writer.finish()
    }
}

/// The colour of each index, in a problem whose colours do not fit.
fn sides(rules: &Rules<'_>, kind: Sides) -> Vec<bool> {
    let problem = rules.problem;
    let Sides::Distance(root) = kind else {
        let side =
            |square| if kind == Sides::Colours { problem.is_dark(square) } else { problem.leaper().side(square) };
        return problem.board.squares().map(side).collect();
    };
    let (mut sides, mut unexplored) = (vec![None; rules.area()], vec![(rules.place(root), false)]);
    while let Some((place, side)) = unexplored.pop() {
        if place != OUTSIDE && sides[place as usize].replace(side).is_none() {
            unexplored.extend(rules.neighbours(place).into_iter().map(|other| (other, !side)));
        }
    }
    sides.into_iter().map(|side| side == Some(true)).collect()
}
