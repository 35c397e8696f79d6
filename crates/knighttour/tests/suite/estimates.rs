use std::time::Duration;

use knighttour::{CountOptions, ErrorKind, Estimate, Options, estimate};

use crate::count::counted;
use crate::{brute, problem};

/// So little memory leaves the narrowest beam, which is the quickest and the hardest test.
const NARROWEST: u64 = 1;

fn estimated(text: &str, what: CountOptions, options: &Options) -> Estimate {
    estimate(&problem(text), &what, options).unwrap()
}

#[test]
fn a_beam_that_drops_nothing_is_exact() {
    for (place, (problem, _)) in brute::cases(60, 400).chain(brute::symmetric_cases(60, 500, true)).enumerate() {
        let what = CountOptions::new().directed(place % 2 == 0);
        let (found, tours) =
            (estimate(&problem, &what, &Options::new().threads(1)).unwrap(), counted(&problem, what) as f64);
        assert!(
            (found.value() - tours).abs() <= 5.0 * found.standard_error() + 1e-9 * tours,
            "{found} {tours} {problem}"
        );
    }
    assert_eq!(estimated("size(3,12).", CountOptions::new(), &Options::new()).to_string(), "1.76e2 0");
    assert_eq!(estimated("size(4,30).", CountOptions::new(), &Options::new()).to_string(), "0 0");
}

#[test]
fn it_is_unbiased_and_its_error_is_honest() {
    let texts = [
        "size(6,8).",
        "size(5,6). open. givenmove(2,2,3,4). givenmove(4,5,2,4).",
        "size(4,5). surface(torus).",
        "size(6,9). symmetry(half).",
    ];
    for text in texts {
        let tours = counted(&problem(text), CountOptions::new()) as f64;
        let found: Vec<Estimate> = (0..100)
            .map(|seed| estimated(text, CountOptions::new().memory(NARROWEST), &Options::new().seed(seed).threads(1)))
            .collect();
        let covered = found.iter().filter(|found| (found.value() - tours).abs() < 2.0 * found.standard_error()).count();
        let [sum, variance] = found
            .iter()
            .fold([0.0; 2], |[sum, variance], found| [sum + found.value(), variance + found.standard_error().powi(2)]);
        assert!(
            (87..100).contains(&covered) && (sum - 100.0 * tours).abs() < 3.5 * variance.sqrt(),
            "{text} {covered} {sum}"
        );
    }
}

#[test]
fn a_count_beyond_any_float_is_estimated() {
    let found = estimated("size(3,1000).", CountOptions::new().memory(NARROWEST), &Options::new());
    let digits =
        knighttour::count(&problem("size(3,1000)."), &CountOptions::new(), &Options::new()).unwrap().to_string();
    assert!(found.value().is_infinite() && (found.log10() - digits.len() as f64).abs() < 2.0, "{found}");
}

#[test]
fn threads_change_nothing_and_a_time_limit_is_no_failure() {
    let with = |options: Options| estimated("size(7,8).", CountOptions::new().memory(1 << 20), &options.seed(3));
    assert_eq!(with(Options::new().threads(1)), with(Options::new().threads(3)));
    let (batches, timed) =
        (std::sync::atomic::AtomicUsize::new(0), Options::new().time_limit(Duration::from_secs(3600)));
    let found = with(timed.stop_when(move || batches.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 8000));
    assert!((found.value() - 34_524_432_316.0).abs() < 4.0 * found.standard_error(), "{found}");
}

#[test]
fn what_it_cannot_do_is_refused() {
    let refusal = |text: &str, what: CountOptions| estimate(&problem(text), &what, &Options::new()).unwrap_err().kind();
    assert_eq!(refusal("size(8).", CountOptions::new().classes(true)), ErrorKind::Input);
    assert_eq!(refusal("size(8).", CountOptions::new().limit(5)), ErrorKind::Input);
    assert_eq!(refusal("size(8). clue(1,1,1). clue(4,4,9).", CountOptions::new()), ErrorKind::Input);
    assert_eq!(refusal("size(101).", CountOptions::new()), ErrorKind::Limit);
    assert_eq!(refusal("size(40).", CountOptions::new()), ErrorKind::Memory);
}
