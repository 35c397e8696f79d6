//! The beam's arithmetic, and the beam alone.

use super::odds::{PlaceOdds, SumOdds};
use super::*;

#[test]
fn the_chances_add_up_to_one() {
    let places = PlaceOdds::new(8);
    for quartes in [1, 2, 4, 8i32] {
        let values = || (-3 * quartes..=3 * quartes).step_by(2);
        let all = values().flat_map(|a| values().flat_map(move |b| values().map(move |c| [a, b, c, -a - b - c])));
        let total: f32 = all.map(|excesses| (-places.cost(excesses, quartes as usize)).exp()).sum();
        assert!((total - 1.0).abs() < 0.01, "{quartes} {total}");
    }
    let sums = SumOdds::new((-15..=15).step_by(2).collect(), 8);
    for count in [0, 1, 3, 6i32] {
        let total: f32 =
            (-15 * count..=15 * count).step_by(2).map(|excess| (-sums.cost(excess, count as usize)).exp()).sum();
        assert!((total - 1.0).abs() < 0.01, "{count} {total}");
    }
}

#[test]
fn the_beam_says_whether_it_has_seen_all_tours_of_quartes() {
    let beam = |facts: &str, width: usize| {
        let ground = Ground::new(&Problem::parse(facts).unwrap(), &Control::default()).unwrap().ok().unwrap();
        beam::search(&ground, &Quartes::new(&ground).unwrap(), width, Random::new(1), &Control::default()).unwrap()
    };
    assert!(matches!(beam("size(8). semimagic.", 5000), Satisfiability::Possible(tour) if tour.sums().is_semi_magic()));
    assert!(matches!(beam("size(8). magic.", 100), Satisfiability::Undecided));
    assert!(matches!(beam("size(4,8). start(1,1). end(4,1). semimagic.", 100_000), Satisfiability::Impossible));
}
