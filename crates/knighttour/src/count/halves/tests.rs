//! The halves alone, on boards that are far smaller than those that they are chosen for.

use num_bigint::BigUint;

use super::ranks::{PAIRINGS, Rewiring};
use super::{Halves, Pool};
use crate::count::Sweep;
use crate::graph::{Instance, Strides};
use crate::model::Problem;
use crate::options::Control;

fn sweep(facts: &str) -> Option<Sweep> {
    let problem = Problem::parse(facts).unwrap();
    let instance = Instance::compile(&problem, &Control::default()).unwrap().ok()?;
    Sweep::plan::<Strides>(&instance, &Control::default()).unwrap()
}

fn counted(sweep: &Sweep, memory: u64) -> Option<BigUint> {
    Halves::of(sweep)?.count(false, memory, &Control::default()).ok()
}

#[test]
fn they_give_the_published_counts() {
    for (size, tours) in
        [("6,6", 9862u64), ("6,7", 1_067_638), ("8,6", 55_488_142), ("5,12", 4_557_702_762), ("7,8", 34_524_432_316)]
    {
        assert_eq!(counted(&sweep(&format!("size({size}).")).unwrap(), 1 << 30), Some(tours.into()), "{size}");
    }
}

#[test]
fn they_agree_with_a_single_sweep_on_random_boards() {
    let (mut random, mut with_tours) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..400 {
        let (rows, columns) = (random.u32(4..7), random.u32(6..9));
        let mut facts = format!("size({rows},{columns}). {}", if rows < 6 && random.bool() { "open." } else { "" });
        let [flips, mirrors] = [(); 2].map(|()| random.u32(..2));
        for _ in 0..random.u32(..3) {
            let (row, column, is_hole) = (random.u32(1..=rows), random.u32(1..=columns), random.bool());
            let to = [row + 1, column + 2];
            for (flip, mirror) in (0..=flips).flat_map(|flip| (0..=mirrors).map(move |mirror| (flip, mirror))) {
                let name = |[row, column]: [u32; 2]| {
                    format!(
                        "{},{}",
                        [row, rows + 1 - row][flip as usize],
                        [column, columns + 1 - column][mirror as usize]
                    )
                };
                if is_hole {
                    facts += &format!("forbidden({}).", name([row, column]));
                } else if to[0] <= rows && to[1] <= columns {
                    facts += &format!(
                        "{}({},{}).",
                        if row % 2 == 0 { "givenedge" } else { "forbiddenedge" },
                        name([row, column]),
                        name(to)
                    );
                }
            }
        }
        let Some((sweep, found)) = sweep(&facts).and_then(|sweep| counted(&sweep, 1 << 30).map(|found| (sweep, found)))
        else {
            continue;
        };
        assert_eq!(found, sweep.count(false, 1 << 30, &Control::default()).unwrap()[0], "{facts}");
        with_tours += usize::from(found > BigUint::ZERO);
    }
    assert!(with_tours > 60, "{with_tours}");
}

#[test]
fn little_memory_and_any_split_into_shards_change_nothing() {
    let (sweep, control, tours) =
        (sweep("size(6,10).").unwrap(), Control::default(), BigUint::from(239_187_240_144u64));
    let found: Vec<_> = (56..80).step_by(2).filter_map(|halves_of_mib| counted(&sweep, halves_of_mib << 19)).collect();
    assert!((1..12).contains(&found.len()) && found.iter().all(|each| *each == tours), "{found:?}");
    let (halves, pool) = (Halves::of(&sweep).unwrap(), Pool::new(1 << 30));
    let pieces = halves.branches().into_iter().flat_map(|all| [all.start..all.start + 11, all.start + 11..all.end]);
    assert_eq!(
        halves.begin(&pool, &control).unwrap().count(&pieces.collect::<Vec<_>>(), |_, _| Ok(())).unwrap(),
        tours
    );
}

#[test]
fn rewirings_undo_each_other_at_any_number_of_ends() {
    let mut random = fastrand::Rng::with_seed(2);
    for ends in (2..=20).step_by(2).flat_map(|ends| [ends; 50]) {
        let (rank, [one, other]) = (random.u64(..PAIRINGS[ends]), [(); 2].map(|()| random.u8(..ends as u8)));
        assert_eq!(Rewiring::Extend([other, one]).apply(Rewiring::Extend([one, other]).apply(rank, ends), ends), rank);
        // A new path that is joined to an end only lengthens that end's path.
        let opened = Rewiring::Open([one + 1, one + 2]).apply(rank, ends);
        assert_eq!(Rewiring::Join([one, one + 1]).apply(opened, ends + 2), rank);
        assert_eq!(Rewiring::Join([one + 1, one + 2]).apply(opened, ends + 2), PAIRINGS[ends]);
    }
}
