//! Finds the tours that `best` stretches into large ones with few turns, and prints `src/construct/weaves.txt`.
//!
//! `cargo run --release --example weaves -- SECONDS TRIES SIDE...` keeps for each side the best tour whose middle repeats.
//! The searches go by the clock, so each run prints other tours. Only some can be joined on larger boards: the test in
//! `construct/straight.rs` tells which.

#[path = "../src/construct/stencil.rs"]
#[expect(dead_code, reason = "the library reads stencils, and this program writes them")]
mod stencil;

use std::time::Duration;

use knighttour::{Error, Goal, Options, Problem, Tour, best};
use stencil::{Field, Growing, Piece, Sheet, Stencil};

fn main() -> Result<(), Error> {
    let numbers: Vec<u32> = std::env::args().skip(1).filter_map(|word| word.parse().ok()).collect();
    let [seconds, tries, ref sides @ ..] = numbers[..] else { panic!("give the seconds, the tries and the sides") };
    println!("Written by examples/weaves.");
    for &side in sides {
        let mut found = Vec::new();
        for _ in 0..tries {
            let options = Options::new().seed(fastrand::u64(..)).time_limit(Duration::from_secs(seconds.into()));
            let tour = best(&Problem::new(side, side)?, Goal::FewestTurns, &options)?.tour();
            found.extend(tour.and_then(|best| as_stencil(best.tour())));
        }
        let saved = found.iter().map(|each| (8 * side as i32 - each.cost.0[0], each.pump[0]));
        eprintln!("{side}: the turns below 8n, and the pumps, are {:?}", saved.collect::<Vec<_>>());
        if let Some(stencil) = found.iter().min_by_key(|stencil| stencil.cost.0[0]) {
            print!("\n{stencil}");
        }
    }
    Ok(())
}

/// One picture of the whole tour, if its middle repeats.
fn as_stencil(tour: &Tour) -> Option<Stencil> {
    let side = tour.rows() as i32;
    let steps = tour.moves().map(|step| [step.from(), step.to()].map(|square| [square.row() - 1, square.column() - 1]));
    let sheet = Sheet::of_moves([side; 2], steps);
    // Which lines meet depends on the side modulo 4 too.
    let pump = (4..).step_by(4).find({
        let period = sheet.period()?;
        move |pump| pump % period == 0
    })?;
    let picture = sheet.moves.chunks(side as usize).map(Vec::from).collect();
    let pieces = vec![Piece { place: [Growing([0; 3]); 2], step: [0, 0], times: Growing([1, 0, 0]), picture }];
    let cost = Growing([tour.turns() as i32, 4 * pump, 4 * pump]);
    Some(Stencil {
        measure: "turns".into(),
        cost,
        field: Field::Parallel,
        smallest: [side; 2],
        pump: [pump; 2],
        pieces,
    })
}
