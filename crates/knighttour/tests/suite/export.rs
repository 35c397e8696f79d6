//! A problem as CNF: its models are its tours, and read back as those.

use std::collections::HashSet;

use knighttour::*;

use crate::{brute, given_edges};

#[test]
fn the_models_are_the_tours() {
    let clued = brute::short_cases(5, 300).map(|case| case.0).filter(|problem| problem.clues().len() > 0);
    let with_tours = |problem: Problem| {
        let tours = list(&problem, &Options::new()).unwrap().map(|tour| tour.unwrap().squares().collect()).collect();
        (problem, tours)
    };
    let cases = brute::cases(3, 400).chain(brute::symmetric_cases(3, 150, true)).chain(given_edges::cases(3, 100));
    let mut total = 0;
    for (problem, tours) in
        cases.chain(clued.map(with_tours)).filter(|case| case.0.square_count() < 17 && case.1.len() < 100)
    {
        let mut cnf = Vec::new();
        problem.write_graph(GraphFormat::Cnf, &mut cnf).unwrap();
        let models = brute::models(&String::from_utf8(cnf).unwrap());
        let read_back = |model: &Vec<i32>| {
            let literals: String = model.iter().map(|literal| format!("v {literal}\n")).collect();
            let answer = Source::new("answer", format!("c a solver\ns SATISFIABLE\n{literals}v 0\n"));
            verify_text(problem.clone().into(), &answer, None).unwrap().tour().expect("a model is a tour").clone()
        };
        let found: HashSet<Tour> = models.iter().map(read_back).collect();
        assert_eq!([models.len(), found.len()], [tours.len(); 2], "{problem}");
        total += models.len();
    }
    assert!(total > 1000, "{total}");
}

#[test]
fn a_model_that_is_cut_short_is_refused() {
    let error = crate::judged("size(6).", "s SATISFIABLE\nv 1 -2 3", None).unwrap_err();
    assert!(error.to_string().contains("cut short"), "{error}");
}
