//! Tours at random, each as likely as any other.
//!
//! Few tours are listed, and drawn from the list. Otherwise a cover is drawn until it is one cycle; or, where few are,
//! a tour is drawn from the states of its own count. Every way is exact, and they differ only in what they cost.

use super::count::as_moves;
use super::count_options::CountOptions;
use super::counter::Counter;
use super::list::Tours;
use crate::count::{DecisionDiagram, SweepPlan};
use crate::error::{Error, ErrorKind, Setting};
use crate::graph::with_edges;
use crate::graph::{Edges, Graph, Instance, NO_NODE};
use crate::model::{Clue, Outcome, Problem, Tour};
use crate::options::{Control, Options};
use crate::random::Random;
use crate::support::{Engine, Job};
use crate::verify::{Certifier, certify};

/// A problem whose tours are listed in so many steps, and have so many squares in all, is sampled from the list.
const TRIAL_STEPS: u64 = 1 << 18;
/// The squares in all the tours of that trial.
const TRIAL_SQUARES: u64 = 1 << 20;
/// The same trial has only so many tours where each takes a solver.
const TRIAL_NUMBERINGS: u64 = 200;
/// Draws are made together, as many as have so many nodes.
const NODES_AT_ONCE: usize = 1 << 15;
/// Covers are used if so many draws give so many tours. Tours, of which clues may want few, need only one.
const TRIAL_DRAWS: [usize; 2] = [4096, 16];
/// On a long board a draw takes longer and a cover is seldom a tour, so the trial ends after so many batches.
const MOST_TRIAL_BATCHES: usize = 32;
/// One pass through a long list picks tours of so many squares in all.
const SQUARES_IN_A_PASS: u64 = 1 << 25;

/// What [`sample`] draws, and what it may use.
#[derive(Clone, Copy, Debug)]
pub struct SampleOptions {
    number: u64,
    approximate: bool,
    among: CountOptions,
}

impl SampleOptions {
    /// So many tours, a tour and its reverse being one, in most of the memory that is free.
    pub fn new(number: u64) -> Self {
        Self { number, approximate: false, among: CountOptions::new() }
    }

    /// Takes each direction that meets the problem as a tour of its own, as is always done where there are clues.
    #[must_use]
    pub fn directed(self, directed: bool) -> Self {
        Self { among: self.among.directed(directed), ..self }
    }

    /// Reaches any board that can be solved, by changing a tour at random. The tours are then well mixed, but neither
    /// exactly uniform nor independent.
    #[must_use]
    pub fn approximate(self, approximate: bool) -> Self {
        Self { approximate, ..self }
    }

    /// Fails with [`ErrorKind::Memory`] rather than use more bytes than this for an exact sample.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { among: self.among.memory(bytes), ..self }
    }

    /// As [`Self::memory`], from text such as `500M` or `1.5 GiB`.
    pub fn memory_text(self, text: &str) -> Result<Self, Error> {
        Ok(Self { among: self.among.memory_text(text)?, ..self })
    }
}

/// Draws tours independently, each with the same chance, so that one may come twice; or says why there is none.
///
/// The seed decides them, and each is verified. Where that is out of reach it fails with [`ErrorKind::Memory`]; see
/// [`SampleOptions::approximate`].
///
/// ```
/// use knighttour::{Options, Problem, SampleOptions, sample};
///
/// let tours = sample(&Problem::new(6, 6)?, &SampleOptions::new(3), &Options::new().seed(1))?.tour().unwrap();
/// assert_eq!(tours.count(), 3);
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn sample(problem: &Problem, what: &SampleOptions, options: &Options) -> Result<Outcome<Samples>, Error> {
    let (control, mut random) = (options.start(), Random::new(options.seed.unwrap_or(0)));
    let among = what.among.directed(what.among.directed || problem.is_numbered());
    problem.engine_for(if what.approximate { Job::SampleApproximately } else { Job::Sample })?;
    problem.held_area()?;
    // Without a seed a plain board is constructed, which answers at once.
    let first = match super::solve::solve_under(problem, what.approximate.then(|| random.word()), &control)? {
        Outcome::Tour(tour) => tour,
        Outcome::NoTour(reason) => return Ok(Outcome::NoTour(reason)),
    };
    let mut sampling =
        Sampling { problem: problem.clone(), directed: among.directed, left: what.number, random, control };
    let source = if what.approximate { Ok(Box::new(Chain(first)) as _) } else { exact(&mut sampling, &among) };
    let source = source.map_err(|error| match error.kind() {
        ErrorKind::Memory => Error::new(
            ErrorKind::Memory,
            "an exactly uniform sample of this problem is out of reach in the memory that it may use",
        )
        .help(Setting::Approximate.to("accept tours that are well mixed but not exactly uniform")),
        _ => error,
    })?;
    Ok(Outcome::Tour(Samples { certifier: Certifier::new(problem), sampling, source, ready: Vec::new() }))
}

/// The iterator that [`sample`] gives. A stop shows as one last item, an error.
pub struct Samples {
    sampling: Sampling,
    source: Box<dyn Source>,
    ready: Vec<Tour>,
    certifier: Certifier,
}

struct Sampling {
    problem: Problem,
    directed: bool,
    left: u64,
    random: Random,
    control: Control,
}

trait Source: Send + Sync {
    /// Some more samples, which may be none.
    fn more(&mut self, sampling: &mut Sampling) -> Result<Vec<Tour>, Error>;
}

impl Samples {
    fn draw(&mut self) -> Result<Tour, Error> {
        loop {
            if let Some(mut tour) = self.ready.pop() {
                self.sampling.problem.begin_by_clues(&mut tour);
                return self.certifier.certify(&self.sampling.problem, &tour).map(|()| tour);
            }
            self.sampling.control.check()?;
            self.sampling.control.report("sample", self.sampling.left as usize, "tours to go");
            self.ready = self.source.more(&mut self.sampling)?;
        }
    }
}

impl Iterator for Samples {
    type Item = Result<Tour, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let tour = (self.sampling.left > 0).then(|| self.draw())?;
        self.sampling.left = if tour.is_ok() { self.sampling.left - 1 } else { 0 };
        Some(tour)
    }
}

impl std::fmt::Debug for Samples {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Samples").field("left", &self.sampling.left).finish_non_exhaustive()
    }
}

impl Sampling {
    fn tours(&self) -> Result<Tours, Error> {
        Ok(Tours::new(&self.problem, None, self.control.clone())?.directed(self.directed))
    }
}

fn exact(sampling: &mut Sampling, among: &CountOptions) -> Result<Box<dyn Source>, Error> {
    let (problem, control) = (&sampling.problem.clone(), &sampling.control.clone());
    crate::count::check_graph_fits(problem.held_area()?, among.bytes())?;
    let most = match problem.engine_for(Job::Sample)? {
        Engine::Rejection => TRIAL_NUMBERINGS,
        _ => TRIAL_SQUARES.div_ceil(problem.square_count()),
    };
    let mut tours = sampling.tours()?;
    let listed =
        std::iter::from_fn(|| tours.advance(TRIAL_STEPS).transpose()).take(most as usize).collect::<Result<_, _>>()?;
    if tours.is_exhausted() {
        return Ok(Box::new(List(listed)));
    }
    drop((listed, tours));
    if let Ok(instance) = Instance::compile(&problem.without_clues(), control)?
        && let Some(source) = with_edges!(instance, E => by_diagram::<E>(&instance, among.bytes(), sampling)?)
    {
        return Ok(source);
    }
    Ok(Box::new(LongList(Counter::new(&as_moves(problem, true).0, None, among, control)?.by_search()?)))
}

fn by_diagram<E: Edges>(
    instance: &Instance<'_>,
    memory: u64,
    sampling: &mut Sampling,
) -> Result<Option<Box<dyn Source>>, Error> {
    let control = &sampling.control.clone();
    let found = Graph::<E>::symmetric(instance, None, control)?.filter(|found| !found.0.is_complete());
    let Some((graph, motions)) = found else { return Ok(None) };
    let Some(sweep_plan) = SweepPlan::plan(instance, &graph, &motions, control)? else { return Ok(None) };
    for are_covers in [true, false].into_iter().filter(|&are_covers| !are_covers || sweep_plan.has_patterns()) {
        let diagram =
            match if are_covers { sweep_plan.covers(memory, control) } else { sweep_plan.tours(memory, control) } {
                Err(error) if error.kind() == ErrorKind::Memory => break,
                diagram => diagram?,
            };
        let (mut source, mut found) = (Draws { graph: graph.clone(), diagram }, 0);
        for _ in 0..TRIAL_DRAWS[0].div_ceil(source.at_once()).min(MOST_TRIAL_BATCHES) {
            control.check()?;
            found += source.more(sampling)?.len();
            if found >= if are_covers { TRIAL_DRAWS[1] } else { 1 } {
                return Ok(Some(Box::new(source)));
            }
        }
    }
    Ok(None)
}

/// All the tours.
struct List(Vec<Tour>);

impl Source for List {
    fn more(&mut self, sampling: &mut Sampling) -> Result<Vec<Tour>, Error> {
        Ok(vec![self.0[sampling.random.exactly_below(self.0.len() as u64) as usize].clone()])
    }
}

/// The number of tours, which are too many to hold, and so are listed again.
struct LongList(u64);

impl Source for LongList {
    fn more(&mut self, sampling: &mut Sampling) -> Result<Vec<Tour>, Error> {
        let wanted = sampling.left.min(SQUARES_IN_A_PASS.div_ceil(sampling.problem.square_count()));
        let mut ranks: Vec<u64> = (0..wanted).map(|_| sampling.random.exactly_below(self.0)).collect();
        ranks.sort_unstable();
        let (mut tours, mut picked, mut rank) = (sampling.tours()?, Vec::new(), 0);
        while picked.len() < ranks.len() {
            let tour = tours.advance(u64::MAX)?.ok_or_else(|| Error::internal("a second listing was shorter"))?;
            picked.extend(ranks[picked.len()..].iter().take_while(|&&wanted| wanted == rank).map(|_| tour.clone()));
            rank += 1;
        }
        sampling.random.shuffle(&mut picked);
        Ok(picked)
    }
}

/// Uniform draws from more than the tours, of which the tours are kept.
struct Draws<E> {
    graph: Graph<E>,
    diagram: DecisionDiagram,
}

impl<E: Edges> Draws<E> {
    fn at_once(&self) -> usize {
        NODES_AT_ONCE.div_ceil(self.graph.node_count())
    }
}

impl<E: Edges> Source for Draws<E> {
    fn more(&mut self, sampling: &mut Sampling) -> Result<Vec<Tour>, Error> {
        let Sampling { problem, directed, random, control, left: _ } = sampling;
        let (mut links, nodes, relaxed) = (Vec::new(), self.graph.node_count(), problem.without_clues());
        let instance = Instance::compile(&relaxed, control)?.map_err(Error::internal)?;
        self.graph.taken_links(&mut links);
        links = links.repeat(self.at_once());
        self.diagram.draw(self.at_once(), random, |draw, [one, other]| {
            for (node, neighbour) in [(one, other), (other, one)] {
                let pair = &mut links[draw * nodes + node as usize];
                pair[usize::from(pair[1] == NO_NODE)] = neighbour;
            }
        });
        let anchors = if problem.clues.is_empty() { Vec::new() } else { problem.anchors() };
        let fitted = |mut tour: Tour| {
            instance.turn_to_fit(&mut tour);
            // Each direction is tried half the time, so a cycle that can be run both ways is twice as likely to be kept.
            if *directed && !instance.direction.is_fixed && random.one_in(2) {
                tour.reverse();
            }
            if let Some(start) = relaxed.start.filter(|_| tour.closed) {
                tour.begin_at(start);
            }
            problem.begin_by_clues(&mut tour);
            let is_at_its_step =
                |clue: &Clue| tour.indices[clue.step as usize - 1] as usize == problem.board.index(clue.square);
            let meets_clues = anchors.iter().all(is_at_its_step);
            (meets_clues && (!instance.direction.matters || tour.moves().all(|step| instance.permits(step))))
                .then_some(tour)
        };
        let cycles = links.chunks(nodes).map(|links| self.graph.short_tour(links));
        Ok(cycles.filter(|cycle| cycle.indices.len() as u64 == self.graph.squares).filter_map(fitted).collect())
    }
}

/// The last tour, from which the next is made.
struct Chain(Tour);

impl Source for Chain {
    fn more(&mut self, sampling: &mut Sampling) -> Result<Vec<Tour>, Error> {
        let Sampling { problem, directed, random, control, left: _ } = sampling;
        self.0 = crate::engine::wander(problem, self.0.clone(), random, control)?;
        let mut tour = self.0.clone();
        if *directed && random.one_in(2) {
            tour.reverse();
            problem.begin_by_clues(&mut tour);
            tour = if certify(problem, &tour).is_ok() { tour } else { self.0.clone() };
        }
        Ok(vec![tour])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use knighttour::brute;

    use super::*;

    /// Every source that a problem could get if it had more tours.
    fn sources<E: Edges>(instance: &Instance<'_>, tours: usize) -> Vec<Box<dyn Source>> {
        let control = &Control::default();
        let (graph, motions) = Graph::<E>::symmetric(instance, None, control).unwrap().unwrap();
        let plan =
            (!graph.is_complete()).then(|| SweepPlan::plan(instance, &graph, &motions, control).unwrap().unwrap());
        let diagrams = plan.iter().flat_map(|plan| [plan.covers(1 << 30, control), plan.tours(1 << 30, control)]);
        let draws = diagrams.map(|diagram| Box::new(Draws { graph: graph.clone(), diagram: diagram.unwrap() }) as _);
        draws.chain([Box::new(LongList(tours as u64)) as _]).collect()
    }

    #[test]
    fn every_source_is_uniform_on_every_kind_of_problem() {
        let (mut chi_squared, mut freedom) = (0.0, 0.0);
        let cases = brute::cases(44, 500)
            .chain(brute::symmetric_cases(44, 300, true))
            .filter(|case| (2..100).contains(&case.1.len()));
        for (seed, (problem, _)) in (0..).zip(cases) {
            let (directed, control) = (seed % 2 == 0, Control::default());
            let mut sampling =
                Sampling { problem: problem.clone(), directed, left: 1000, random: Random::new(seed), control };
            let key = |tour: Tour| {
                let mut moves: Vec<_> =
                    tour.moves().map(|step| if directed { step } else { step.min(step.reversed()) }).collect();
                moves.sort_unstable();
                certify(&problem, &tour).map(|()| moves).unwrap()
            };
            let all: HashMap<_, _> = sampling.tours().unwrap().map(|tour| (key(tour.unwrap()), 0.0)).collect();
            let instance = Instance::compile(&problem, &sampling.control).unwrap().unwrap();
            let each = with_edges!(instance, E => sources::<E>(&instance, all.len()));
            for mut source in each {
                let (mut times, draws) = (all.clone(), std::iter::repeat_with(|| source.more(&mut sampling).unwrap()));
                for tour in draws.flatten().take(1000) {
                    *times.get_mut(&key(tour)).unwrap() += 1.0;
                }
                let (due, free) = (1000.0 / all.len() as f64, all.len() as f64 - 1.0);
                let own: f64 = times.values().map(|times: &f64| (times - due) * (times - due) / due).sum();
                assert!(own < free + 6.0 * (2.0 * free).sqrt() + 12.0, "{directed} {problem}");
                (chi_squared, freedom) = (chi_squared + own, freedom + free);
            }
        }
        assert!(
            freedom > 3000.0 && (chi_squared - freedom).abs() < 3.5 * (2.0 * freedom).sqrt(),
            "{chi_squared} {freedom}"
        );
    }

    #[test]
    fn the_covers_of_6x6_are_as_many_as_an_independent_count_says() {
        let (problem, control) = (Problem::new(6, 6).unwrap(), &Control::default());
        let instance = Instance::compile(&problem, control).unwrap().unwrap();
        let graph = Graph::<crate::graph::Strides>::deduced(&instance, control).unwrap().unwrap();
        let covers =
            SweepPlan::plan(&instance, &graph, &[], control).unwrap().unwrap().covers(1 << 30, control).unwrap();
        assert_eq!(covers.total(), 36_236u32.into());
    }
}
