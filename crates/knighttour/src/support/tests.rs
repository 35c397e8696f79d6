//! Every job on every feature and every pair of features. Each either is refused as the table says, or agrees with brute force.

use knighttour::*;

use super::{Feature, Job};
use crate::brute;

/// Each with its heading in the docs.
const FEATURES: [(Feature, &str); 18] = [
    (Feature::Graph, "graph"),
    (Feature::Surface, "surface"),
    (Feature::Layers, "box"),
    (Feature::Hexagons, "hexagons"),
    (Feature::OtherPiece, "other pieces"),
    (Feature::ExtraMoves, "extra moves"),
    (Feature::Holes, "holes"),
    (Feature::Open, "open"),
    (Feature::FixedEnd, "fixed ends"),
    (Feature::GivenMoves, "given moves"),
    (Feature::GivenEdges, "given edges"),
    (Feature::ForbiddenMoves, "forbidden moves"),
    (Feature::Symmetry, "symmetry"),
    (Feature::Clues, "clues"),
    (Feature::StepClues, "clues with several gaps"),
    (Feature::Waypoints, "waypoints"),
    (Feature::Uncrossed, "uncrossed"),
    (Feature::Magic, "magic"),
];

/// Each with its command in the docs.
const JOBS: [(Job, &str); 20] = [
    (Job::Solve, "`solve`"),
    (Job::Prove, "`solve --proof`"),
    (Job::List, "`list`"),
    (Job::Count, "`count`"),
    (Job::Sample, "`sample`"),
    (Job::SampleApproximately, "`sample --approximate`"),
    (Job::MostSquares, "`best` for squares"),
    (Job::TextbookSearch, "`search`"),
    (Job::Puzzles, "`puzzle`, `hint` and `grade`"),
    (Job::Zip, "The same for a Zip"),
    (Job::Construct, "`construct`"),
    (Job::CountInFolder, "`count --work-dir`"),
    (Job::CountLengths, "`count` of a range"),
    (Job::CountClasses, "`--classes`"),
    (Job::Estimate, "`count --estimate`"),
    (Job::TurnsAndCrossings, "`best` for turns, crossings or angles"),
    (Job::Plot, "`plot`"),
    (Job::WriteDot, "`graph --format dot`"),
    (Job::WriteEdgeList, "`graph --format dimacs` or `hcp`"),
    (Job::WriteCnf, "`graph --format cnf`"),
];

/// A problem of about 12 squares with these features, whose moves and clues are those of one of its tours if it has any.
/// `None` if the features cannot go together.
fn sample_problem(features: &[Feature]) -> Option<Problem> {
    let stated = |facts: &dyn Fn(Feature) -> String| features.iter().map(|&feature| facts(feature)).collect::<String>();
    let is_graph = features.contains(&Feature::Graph);
    let board = match (is_graph, features.contains(&Feature::Layers)) {
        (true, false) => "p edge 7 11\n1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n7 1\n2 6\n3 5\n2 4\n3 6",
        (false, true) => "size(2,2,3).",
        (false, false) => "size(3,4).",
        (true, true) => return None,
    };
    let read = |facts: &str| {
        ProblemBuilder::new().read(&Source::new("board", board))?.read(&Source::new("facts", facts))?.build()
    };
    let rules = stated(&|feature| {
        match feature {
            Feature::Surface => "surface(cylinder).",
            Feature::Hexagons => "cells(hex).",
            Feature::OtherPiece => "leaper(0,1).",
            Feature::ExtraMoves if is_graph => "extramove(1,1,1,4).",
            Feature::ExtraMoves => "extramove(3,2,1,2;1,2,3,2;3,3,1,3;1,3,3,3;2,1,2,3).",
            Feature::Holes if is_graph => "forbidden(1,1;1,7).",
            Feature::Holes => "forbidden(2,2..3).",
            Feature::Open | Feature::FixedEnd => "open.",
            Feature::Symmetry => "symmetry(half).",
            _ => "",
        }
        .into()
    });
    let loose = read(&rules).ok()?;
    let tour = brute::all_tours(&loose).pop().unwrap_or_else(|| brute::board(&loose));
    let edge = loose.edges().last()?;
    let clues = |steps: &[usize]| {
        steps.iter().map(|&step| format!("clue({},{},{step}).", tour[step - 1].row, tour[step - 1].column)).collect()
    };
    let facts = stated(&|feature| match feature {
        Feature::FixedEnd => format!("start{}.", tour[0]),
        Feature::GivenMoves => Move::new(tour[1], tour[2]).fact("givenmove") + ".",
        Feature::GivenEdges => {
            [3, 5].map(|step| Move::new(tour[step - 1], tour[step - 2]).fact("givenedge") + ".").concat()
        }
        Feature::ForbiddenMoves => {
            format!("{}. {}.", edge.fact("forbiddenmove"), edge.reversed().fact("forbiddenmove"))
        }
        Feature::Clues => clues(&[1, 2]),
        Feature::StepClues => clues(&[1, 3, 5]),
        Feature::Waypoints => {
            [1, 4, 3].map(|step| format!("waypoint({},{},{step}).", tour[step].row, tour[step].column)).concat()
        }
        Feature::Uncrossed => "uncrossed.".into(),
        Feature::Magic => "semimagic.".into(),
        _ => String::new(),
    });
    read(&(rules + &facts)).ok()
}

/// Does the job, and holds its answer to all the problem's tours, each in each direction.
fn run(job: Job, problem: &Problem, tours: &[Vec<Square>]) -> Result<(), Error> {
    let (options, directed) = (&Options::new().seed(1).threads(1), &CountOptions::new().directed(true).memory(1 << 30));
    let is_tour = |tour: &Tour| brute::is_tour(problem, &tour.squares().collect::<Vec<_>>());
    let is_answer = |found: Option<Tour>| found.map_or(tours.is_empty(), |tour| is_tour(&tour));
    let is_total = |count: Count| count.to_u128() == Some(tours.len() as u128);
    let sampled = |approximate| sample(problem, &SampleOptions::new(1).approximate(approximate), options);
    let read_back = |format| {
        let mut file = Vec::new();
        problem.write_graph(format, &mut file).map(|()| file)
    };
    let is_right = match job {
        Job::Solve => is_answer(solve(problem, options)?.tour()),
        Job::Construct => is_answer(construct(problem)?.tour().map(|tour| tour.to_tour()).transpose()?),
        Job::Prove => match check_provable(problem).and_then(|()| solve(problem, options))? {
            Outcome::NoTour(reason) => prove(problem, &reason, options).map(|_| tours.is_empty())?,
            Outcome::Tour(_) => !tours.is_empty(),
        },
        Job::List => {
            let listed = list(problem, options)?.directed(true).collect::<Result<Vec<_>, _>>()?;
            listed.len() == tours.len() && listed.iter().all(is_tour)
        }
        Job::Count => is_total(count(problem, directed, options)?),
        Job::CountInFolder => is_total(count_in_folder(problem, tempfile::tempdir()?.path(), directed, options)?),
        Job::CountLengths => is_total(count_lengths(problem, problem.columns(), directed, options)?.next().unwrap()?.1),
        Job::CountClasses => {
            let classes = count(problem, &directed.classes(true), options)?.to_u128().unwrap() as usize;
            classes == list(problem, options)?.directed(true).classes()?.count()
                && (classes..=16 * classes).contains(&tours.len())
        }
        Job::Estimate => {
            let estimate = estimate(problem, directed, options)?;
            (estimate.value() - tours.len() as f64).abs() <= 5.0 * estimate.standard_error() + 1e-6
        }
        Job::Sample | Job::SampleApproximately => {
            is_answer(sampled(job == Job::SampleApproximately)?.tour().and_then(|mut tours| tours.next()).transpose()?)
        }
        Job::TurnsAndCrossings => {
            let fewest = tours.iter().map(|tour| brute::turns_and_crossings(tour, problem.open)[0]).min();
            best(problem, Goal::FewestTurns, options)?.tour().map(|best| best.value()) == fewest
        }
        Job::MostSquares => {
            let most = best(problem, Goal::MostSquares, options)?.tour().map_or(0, |best| best.value());
            most as usize == brute::longest(problem).len()
        }
        Job::Plot => plot(problem, options)?
            .strokes()
            .iter()
            .flat_map(Tour::moves)
            .all(|step| problem.moves_from(step.from).contains(&step.to)),
        Job::TextbookSearch => is_answer(search(problem, Method::Warnsdorff, options)?.next().transpose()?),
        Job::Puzzles => match hint(problem, options)? {
            Hint::Next(next) => {
                !tours.is_empty() && tours.iter().all(|tour| brute::fits(tour, (next.square(), next.step())))
            }
            hint => matches!(hint, Hint::Wrong(_)) == tours.is_empty(),
        },
        // Only a few of these problems can be a Zip. The tests of puzzles have all sorts that are.
        Job::Zip => problem.engine_for(job).map(|_| true)?,
        Job::WriteDot => {
            String::from_utf8_lossy(&read_back(GraphFormat::Dot)?).matches(" -- ").count() == problem.edges().count()
        }
        Job::WriteCnf => brute::models(&String::from_utf8_lossy(&read_back(GraphFormat::Cnf)?)).len() == tours.len(),
        Job::WriteEdgeList => is_total(count(&Problem::parse(read_back(GraphFormat::Dimacs)?)?, directed, options)?),
    };
    assert!(is_right, "{job:?} is wrong about {problem}");
    Ok(())
}

#[test]
fn each_job_answers_or_refuses_each_pair_of_features_as_the_table_says() {
    let all = FEATURES.map(|entry| entry.0);
    let pairs = (0..all.len()).flat_map(|one| (one..all.len()).map(move |other| [all[one], all[other]]));
    // Few boards of this size have a closed tour, so each pair is tried open too.
    let sets = pairs.flat_map(|pair| [pair.to_vec(), [&pair[..], &[Feature::Open]].concat()]).chain([Vec::new()]);
    let (mut seen, mut with_tours) = (Vec::new(), 0);
    for problem in sets.filter_map(|features| sample_problem(&features)) {
        let (tours, features) = (brute::all_tours(&problem), problem.features());
        for (job, _) in JOBS {
            match (job.engine(&features), run(job, &problem, &tours)) {
                (Ok(_), Ok(())) => {}
                (Err(due), Err(refusal)) => assert_eq!(refusal.to_string(), due.to_string()),
                // These depend on the very moves, which no feature tells.
                (Ok(_), Err(error))
                    if ["one direction only", "given move that cannot", "extra moves on a surface"]
                        .iter()
                        .any(|cause| error.to_string().contains(cause)) => {}
                (due, result) => panic!("{job:?} of {problem}: {due:?} but {result:?}"),
            }
        }
        assert_eq!(ProblemBuilder::new().specify(problem.spec()).unwrap().build().unwrap(), problem);
        assert_eq!(Problem::parse(problem.to_string()).unwrap(), problem);
        with_tours += usize::from(!tours.is_empty());
        seen.extend(features);
    }
    assert!(all.iter().all(|feature| seen.contains(feature)) && with_tours > 80, "{with_tours}");
}

#[test]
fn the_docs_have_the_table() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/boards.md")).unwrap();
    let refused = |job: Job| {
        let names: Vec<&str> =
            FEATURES.iter().filter(|entry| job.engine(&[entry.0]).is_err()).map(|entry| entry.1).collect();
        names.join(", ")
    };
    let rows = JOBS.iter().filter(|entry| !refused(entry.0).is_empty());
    let rows: String = rows.map(|&(job, name)| format!("| {name} | {} |\n", refused(job))).collect();
    let table = format!("| Job | Refuses |\n|---|---|\n{rows}\n");
    assert!(page.contains(&table), "docs/boards.md should have\n{table}");
}
