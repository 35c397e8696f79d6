//! The seed alone decides the tour: not the run, the number of threads or the platform.

use std::collections::HashSet;

use knighttour::{Format, Options, generate, solve};

use crate::{brute, problem};

const STRIP: &str = "size(4,600). open. givenmove(4,150,3,152). givenmove(1,450,3,449).";

#[test]
fn different_seeds_give_different_tours() {
    let problem = problem("size(20). givenmove(7,5,8,7). givenmove(1,7,3,6).");
    let tour = |seed| solve(&problem, &Options::new().seed(seed)).unwrap().tour().unwrap();
    assert_eq!((0..20).map(tour).collect::<HashSet<_>>().len(), 20);
}

#[test]
fn threads_change_neither_the_tour_nor_the_reason() {
    let stalling =
        [STRIP, "size(25,26). leaper(1,12).", "size(22). leaper(1,8).", "size(400). givenmove(7,5,8,7;1,7,3,6)."];
    for (seed, problem) in (0..).zip(stalling.map(problem).into_iter().chain(brute::near_misses().map(|case| case.0))) {
        let outcome = |threads| solve(&problem, &Options::new().seed(seed).threads(threads)).unwrap();
        let alone = outcome(1);
        assert!([2, 5].into_iter().all(|threads| outcome(threads) == alone), "{problem}");
    }
}

/// FNV-1a.
fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

/// A change to an engine may change these, and then they are pinned anew. A change of platform must not.
#[test]
fn pinned_seeds_give_their_tours() {
    let tour = |text: &str, seed| solve(&problem(text), &Options::new().seed(seed)).unwrap().tour().unwrap();
    let planted = generate(40, 40, 20.0, 20.0, &Options::new().seed(3)).unwrap().to_string();
    let texts =
        ["size(6).", "size(51). open.", &planted, STRIP, "size(25,26). leaper(1,12).", "size(34,47). leaper(6,11)."];
    let prints: Vec<u64> =
        (1..).zip(texts).map(|(seed, text)| fingerprint(&tour(text, seed).format(Format::Index))).collect();
    assert_eq!(
        prints,
        [
            8522216236857685765,
            16209638919975334283,
            8373687304215450391,
            1681715190928491,
            16652990653449590658,
            15582848032594558380
        ]
    );
}
