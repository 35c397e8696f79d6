//! Finds the stencils that `best` builds large tours from, and prints `src/construct/stencils.txt`.
//!
//! `cargo run --release --example stencils` takes about ten minutes. The numbers of some families, from 0, may
//! follow. The searches are random and go by the clock, so each run prints other stencils.

mod choice;
mod layouts;
#[path = "../../src/construct/steady.rs"]
mod steady;
#[path = "../../src/construct/stencil.rs"]
#[expect(dead_code, reason = "the library reads stencils, and this program writes them")]
mod stencil;
mod strips;

use std::time::Duration;

use choice::{Chooser, clear_patches};
use knighttour::{Error, Goal, Options, ProblemBuilder, Square, best};
use layouts::{FAMILIES, Family};
use stencil::{Field, Growing, LEAPS, Pair, Sheet, Stencil};

/// The choices of strips that are tried for each stencil, and the time that `best` has for each patch of one.
const ATTEMPTS: usize = 3;
const TIME_PER_PATCH: Duration = Duration::from_millis(200);

fn main() -> Result<(), Error> {
    let (wanted, mut random): (Vec<String>, _) = (std::env::args().skip(1).collect(), fastrand::Rng::new());
    println!("Written by examples/stencils.");
    for (_, family) in
        FAMILIES.iter().enumerate().filter(|each| wanted.is_empty() || wanted.contains(&each.0.to_string()))
    {
        let (first, costs) = family.blank(family.boards()[0]);
        let patterns = choice::patterns(&first, &costs);
        for board in family.boards() {
            let (mut chooser, mut found) = (Chooser::new(family.blank(board).0, &patterns), Vec::new());
            while found.len() < ATTEMPTS {
                chooser.anneal(family, &mut random);
                found.extend(patched(family, &chooser, patterns.len(), random.u64(..))?);
            }
            eprintln!(
                "{} of {board:?}: {:?}",
                family.measure,
                found.iter().map(|each| each.cost.0[0]).collect::<Vec<_>>()
            );
            if let Some(stencil) = found.iter().min_by_key(|stencil| stencil.cost.0[0]) {
                print!("\n{stencil}");
            }
        }
    }
    Ok(())
}

/// The stencil with the best patches that are found for its strips, unless there are none that serve every board.
fn patched(family: &Family, chooser: &Chooser<'_>, strips: usize, seed: u64) -> Result<Option<Stencil>, Error> {
    let mut stencil = chooser.stencil.clone();
    let (mut sheet, mut builder) = (stencil.sheet([0, 0]), ProblemBuilder::new());
    clear_patches(&stencil, strips, [0, 0], &mut sheet);
    builder.size(sheet.size[0] as u32, sheet.size[1] as u32)?;
    let named = |[row, column]: Pair| Square::new(row + 1, column + 1);
    // Outside the patches, each square is left only its two moves.
    for from in (0..sheet.size[0]).flat_map(|row| (0..sheet.size[1]).map(move |column| [row, column])) {
        let moves = sheet.index(from).map_or(0, |index| sheet.moves[index]);
        for [down, right] in (0..8).filter(|leap| moves != 0 && moves >> leap & 1 == 0).map(|leap| LEAPS[leap]) {
            let to = [from[0] + down, from[1] + right];
            if sheet.index(to).is_some() {
                builder.forbid(named(from), named(to)).forbid(named(to), named(from));
            }
        }
    }
    let options = Options::new().seed(seed).time_limit(TIME_PER_PATCH * (stencil.pieces.len() - strips) as u32);
    let Some(found) = best(&builder.build()?, Goal::fewest(family.measure)?, &options)?.tour() else { return Ok(None) };
    let steps =
        found.tour().moves().map(|step| [step.from(), step.to()].map(|square| [square.row() - 1, square.column() - 1]));
    let sheet = Sheet::of_moves(sheet.size, steps);
    for patch in &mut stencil.pieces[strips..] {
        let moves: Vec<u8> =
            patch.squares([0, 0], 0).map(|each| sheet.index(each.0).map_or(0, |index| sheet.moves[index])).collect();
        for (old, new) in patch.picture.iter_mut().flatten().zip(moves) {
            *old = new;
        }
    }
    let [by_rows, by_columns] = chooser.growth();
    stencil.cost = Growing([found.value() as i32, by_rows, by_columns]);
    // On the smallest board a ladder may be too short to show how its paths are joined.
    let pumps: &[Pair] = if stencil.field == Field::Folded {
        &[[1, 1], [2, 2], [6, 6]]
    } else {
        &[[0, 1], [1, 2], [1, 4], [2, 4], [0, 8], [6, 12]]
    };
    Ok(pumps.iter().all(|&pumps| is_one_cycle(&stencil.sheet(pumps))).then_some(stencil))
}

fn is_one_cycle(sheet: &Sheet) -> bool {
    sheet.walk([0, 0], 0).position(|square| square == [0, 0]) == Some(sheet.moves.len() - 1)
}
