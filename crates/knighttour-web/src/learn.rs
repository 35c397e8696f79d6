//! The three textbook searches, side by side.

use std::cell::RefCell;

use knighttour::{Event, Method, Options, Search, Square, Tour};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Reply};
use crate::marks::{Indexer, Route};
use crate::play::Position;
use crate::problem::{Problem, taken};

const METHODS: [Method; 3] = [Method::Backtrack, Method::Degree, Method::Warnsdorff];

thread_local! {
    /// Only a short cut: any other race, or an earlier step of this one, is run from its beginning.
    static LAST_RACE: RefCell<Option<Race>> = const { RefCell::new(None) };
}

struct Race {
    problem: knighttour::Problem,
    step: u64,
    runners: Vec<Runner>,
}

struct Runner {
    search: Search,
    path: Vec<Square>,
    taken_back: Option<Square>,
    tour: Option<Tour>,
    is_over: bool,
}

impl Runner {
    fn new(problem: &knighttour::Problem, method: Method) -> Result<Self, Failure> {
        let search = knighttour::search(problem, method, &Options::new())?;
        Ok(Self { search, path: Vec::new(), taken_back: None, tour: None, is_over: false })
    }

    fn run(&mut self, steps: u64) -> Result<(), Failure> {
        for _ in 0..steps {
            if self.is_over {
                break;
            }
            self.taken_back = None;
            match self.search.next_event().transpose()? {
                Some(Event::Place(square, _)) => self.path.push(square),
                Some(Event::Backtrack(..)) => self.taken_back = self.path.pop(),
                Some(Event::Tour(tour)) => (self.tour, self.is_over) = (Some(tour), true),
                _ => self.is_over = true,
            }
        }
        Ok(())
    }

    fn lane(&self, problem: &knighttour::Problem, method: Method) -> Result<Lane, Failure> {
        let rank = |square, ways| if method == Method::Degree { problem.moves_from(square).len() } else { ways };
        Ok(Lane {
            position: Position::new(problem, &self.path, rank)?,
            taken_back: self.taken_back.and_then(|square| Indexer(problem).index(square)),
            visits: self.search.visits() as f64,
            backtracks: self.search.backtracks() as f64,
            tour: self.tour.as_ref().map(|tour| Route::of_tour(problem, tour)),
            reason: self.search.reason().filter(|_| self.is_over && self.tour.is_none()).map(|why| why.to_string()),
        })
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Lane {
    /// Each choice comes with the number that this method sorts by.
    position: Position,
    taken_back: Option<i32>,
    visits: f64,
    backtracks: f64,
    /// One of these two, once the search is over.
    tour: Option<Route>,
    reason: Option<String>,
}

/// Backtracking, the degree heuristic and Warnsdorff's rule after so many placings and backtracks each.
#[wasm_bindgen]
pub fn race(problem: Ts<Problem>, step: f64) -> Result<Vec<Ts<Lane>>, Failure> {
    let (problem, step) = (taken(&problem)?, step as u64);
    let mut race = match LAST_RACE.take() {
        Some(race) if race.problem == problem && race.step <= step => race,
        _ => {
            let runners = METHODS.iter().map(|&method| Runner::new(&problem, method)).collect::<Result<_, _>>()?;
            Race { problem, step: 0, runners }
        }
    };
    for runner in &mut race.runners {
        runner.run(step - race.step)?;
    }
    let lane =
        |(runner, method): (&Runner, Method)| -> Reply<Lane> { Ok(runner.lane(&race.problem, method)?.into_ts()?) };
    let lanes = race.runners.iter().zip(METHODS).map(lane).collect();
    LAST_RACE.set(Some(Race { step, ..race }));
    lanes
}
