//! Proofs as the library hands them over. Whether they are right is judged by the referee, in the tests of the
//! engines and of the Python package.

use knighttour::{ErrorKind, Options, Outcome, Problem, Proof, deduce, prove, solve};

use crate::{brute, problem, solved};

fn proved(problem: &Problem) -> Result<Proof, knighttour::Error> {
    let Outcome::NoTour(reason) = solve(problem, &Options::new())? else { panic!("{problem}") };
    prove(problem, &reason, &Options::new())
}

#[test]
fn a_reason_proves_nothing_of_a_problem_that_has_a_tour() {
    let (mut without, mut refused) = (Vec::new(), 0);
    for (problem, tours) in brute::cases(31, 1500) {
        without.extend(solved(&problem).err().map(|reason| (problem.clone(), reason)));
        let alike =
            without.iter().rev().filter(|(own, _)| (own.rows(), own.columns()) == (problem.rows(), problem.columns()));
        for (_, reason) in alike.take(8).chain(without.last()) {
            let (proof, _) = (prove(&problem, reason, &Options::new()), deduce(&problem, reason, &Options::new()));
            assert!(proof.is_err() || tours.is_empty(), "{reason}\n{problem}");
            refused += usize::from(proof.is_err_and(|error| error.kind() == ErrorKind::Input));
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn the_facts_of_a_proof_are_its_problem() {
    for (problem, _) in brute::cases(32, 500).filter(|case| case.1.is_empty()) {
        assert_eq!(Problem::parse(proved(&problem).unwrap().files()[0].1).unwrap(), problem);
    }
}

#[test]
fn a_theorem_gets_a_real_proof_or_is_refused() {
    let proof = proved(&problem("size(3,40001).")).unwrap();
    assert_eq!(proof.files()[1].1.matches("@meets").count(), 120_003);
    for text in ["size(3163).", "size(100001).", "size(4,1000000000).", "size(3164). forbidden(1,1)."] {
        let error = proved(&problem(text)).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("10^7 squares"), "{error}");
    }
}

#[test]
fn a_proof_can_be_stopped() {
    let problem = problem("size(4,2000).");
    let error = prove(&problem, &solved(&problem).unwrap_err(), &Options::new().stop_when(|| true)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
}

#[test]
fn a_textbook_search_s_reason_is_proved_too() {
    let problem = problem("size(3,4). leaper(0,1). givenmove(1,1,1,2). givenmove(3,3,3,4).");
    let mut search = knighttour::search(&problem, "backtrack".parse().unwrap(), &Options::new()).unwrap();
    assert!(search.next().is_none());
    let reason = search.reason().unwrap();
    assert_eq!(reason.kind(), "search");
    assert_eq!(prove(&problem, &reason, &Options::new()).unwrap().files(), proved(&problem).unwrap().files());
}
