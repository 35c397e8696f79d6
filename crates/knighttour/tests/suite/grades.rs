//! Grading anyone's puzzle, and the editor's controls over those that are made.

use std::collections::BTreeSet;

use knighttour::*;

use crate::brute_clues::{Clued, clued_cases};
use crate::kinds::{GRADES, made, random_zips, samples, solutions};
use crate::{brute, problem, squares};

fn graded(puzzle: &Problem) -> Grading {
    grade(puzzle, &Options::new()).unwrap_or_else(|error| panic!("{puzzle}: {error}"))
}

#[test]
fn a_puzzle_that_was_made_gets_its_own_grade_and_score() {
    for puzzle in samples().chain(made("size(6).", &PuzzleOptions::new().difficulties(GRADES))) {
        let band = GRADES.iter().position(|&grade| Some(grade) == puzzle.difficulty());
        assert_eq!(puzzle.score().map(|score| score as usize / 200), band);
        assert_eq!(graded(&problem(&puzzle.to_string())), Grading::Unique(puzzle.into()));
    }
}

#[test]
fn the_score_does_not_depend_on_how_the_grid_lies() {
    for puzzle in made("size(7). puzzle(numbrix).", &PuzzleOptions::new().difficulties(GRADES[..3].to_vec()).number(9))
    {
        let turned: String = puzzle
            .problem()
            .clues()
            .map(|(at, step)| format!("clue({},{},{step}).", at.column(), 8 - at.row()))
            .collect();
        let Grading::Unique(turned) = graded(&problem(&format!("size(7). puzzle(numbrix). {turned}"))) else {
            panic!("{puzzle}")
        };
        assert_eq!(turned.score(), puzzle.score());
    }
}

#[test]
fn brute_force_agrees_on_each_verdict_and_on_each_clue_that_is_to_settle_a_puzzle() {
    let clued = clued_cases(33, 1500).map(|Clued { problem, solutions, .. }| (problem, solutions));
    let zips = random_zips(2, 300).map(|zip| (zip.clone(), solutions(&zip)));
    let mut seen = [0; 3];
    for (puzzle, all) in clued.chain(zips) {
        seen[all.len().min(2)] += 1;
        match graded(&puzzle) {
            Grading::Unique(unique) => assert_eq!(all, [squares(unique.solution())], "{puzzle}"),
            Grading::Ambiguous(ambiguity) => {
                let [one, other] = ambiguity.solutions().each_ref().map(squares);
                assert!(one != other && all.contains(&one) && all.contains(&other), "{puzzle}");
                assert!(
                    ambiguity
                        .squares()
                        .iter()
                        .any(|&at| one.iter().zip(&other).any(|pair| *pair.0 == at && *pair.1 != at))
                );
                let left: Vec<_> = all.iter().filter(|tour| brute::is_tour(ambiguity.mended(), tour)).collect();
                assert!(left.contains(&&one) && ambiguity.is_settled() == (left.len() == 1), "{puzzle}");
                let is_alone = |(step, at): (usize, &Square)| all.iter().filter(|tour| tour[step] == *at).count() == 1;
                let one_is_enough =
                    puzzle.kind().is_none() && all.iter().any(|tour| tour.iter().enumerate().any(is_alone));
                assert!(!one_is_enough || ambiguity.clues().len() == 1, "{puzzle}");
            }
            _ => assert!(all.is_empty(), "{puzzle}"),
        }
    }
    assert!(seen.iter().all(|&count| count > 40), "{seen:?}");
}

#[test]
fn clues_and_walls_keep_a_pattern() {
    for kind in ["knight", "hidato", "numbrix", "zip"] {
        for (name, grade) in ["half", "quarter", "left-right", "diagonal"].into_iter().zip([1, 0, 2, 1]) {
            let (symmetry, board) = (name.parse().unwrap(), format!("size(7). puzzle({kind})."));
            let what = PuzzleOptions::new().pattern(symmetry).difficulty(GRADES[grade]).walls(kind == "zip");
            let puzzle = made(&board, &what).remove(0);
            let (image, places) = (
                |at| brute::image(puzzle.problem(), symmetry, at),
                BTreeSet::from_iter(puzzle.cells().into_iter().map(|cell| cell.0)),
            );
            assert!(places.len() < 36 && places.iter().all(|&at| places.contains(&image(at))), "{puzzle}");
            let barred: BTreeSet<Move> = puzzle.problem().forbidden_moves().collect();
            assert!(
                barred.iter().all(|step| barred.contains(&Move::new(image(step.from()), image(step.to())))),
                "{puzzle}"
            );
            assert_eq!(count(puzzle.problem(), &CountOptions::new(), &Options::new()).unwrap().to_u128(), Some(1));
        }
    }
    let puzzle =
        made("size(4,5). puzzle(hidato). cells(hex).", &PuzzleOptions::new().pattern(Symmetry::Half)).remove(0);
    let places: BTreeSet<Square> = puzzle.cells().into_iter().map(|cell| cell.0).collect();
    assert!(places.iter().all(|at| places.contains(&Square::new(5 - at.row(), 6 - at.column()))), "{puzzle}");
}

#[test]
fn a_chosen_tour_is_the_solution_and_shows_its_ends() {
    let magic = solve(&problem("size(8). semimagic."), &Options::new()).unwrap().tour().unwrap();
    for board in ["size(8). open.", "size(8)."] {
        for puzzle in made(board, &PuzzleOptions::new().tour(magic.clone()).show_ends(true).difficulties(GRADES)) {
            let steps: Vec<u32> = puzzle.problem().clues().map(|clue| clue.1).collect();
            assert!(
                squares(puzzle.solution()) == squares(&magic) && steps.contains(&1) && steps.contains(&64),
                "{puzzle}"
            );
        }
    }
    let zip = made("size(5). puzzle(zip). waypoint(1,1,1;3,3,2;5,5,3).", &PuzzleOptions::new()).remove(0);
    let kept: Vec<Square> =
        zip.problem().waypoints().filter(|at| at.row() == at.column() && at.row() % 2 == 1).collect();
    assert_eq!(kept, [1, 3, 5].map(|line| Square::new(line, line)));
}

#[test]
fn several_grades_share_the_puzzles_and_rise() {
    let book = made(
        "size(6). puzzle(hidato).",
        &PuzzleOptions::new().difficulties([Difficulty::Hard, Difficulty::Easy]).number(7),
    );
    assert!(book.is_sorted_by_key(Puzzle::score) && book[0].score() < book[3].score());
    assert_eq!(book.iter().filter(|puzzle| puzzle.difficulty() == Some(Difficulty::Easy)).count(), 4);
    for format in [PuzzleFormat::Json, PuzzleFormat::Csv] {
        let mut file = Vec::new();
        Puzzle::write_all(&book, format, &mut file).unwrap();
        let each = ProblemBuilder::new().read_each(&Source::new("book", file.clone())).unwrap();
        assert!(
            each.into_iter()
                .map(|mut builder| builder.build().unwrap())
                .eq(book.iter().map(|puzzle| puzzle.problem().clone()))
        );
        assert!(Problem::parse(file).unwrap_err().to_string().contains("holds 7 puzzles"));
    }
}

#[test]
fn a_puzzle_on_any_board_reads_back_from_its_data() {
    for (seed, (board, _)) in (0..).zip(brute::cases(34, 400)) {
        let made = puzzle(&board, &PuzzleOptions::new().difficulty(Difficulty::Easy), &Options::new().seed(seed));
        for (puzzle, format) in made
            .unwrap()
            .tour()
            .iter()
            .flatten()
            .flat_map(|each| [(each, PuzzleFormat::Json), (each, PuzzleFormat::Csv)])
        {
            let mut file = Vec::new();
            puzzle.write(format, &mut file).unwrap();
            assert_eq!(Problem::parse(file).as_ref().ok(), Some(puzzle.problem()), "{format:?}\n{puzzle}");
        }
    }
}

#[test]
fn stored_data_opens_and_damaged_data_is_refused() {
    let (json, csv) = (include_str!("../data/puzzle-v1.json"), include_str!("../data/puzzle-v1.csv"));
    let with_notes: String = csv.lines().map(|line| format!("note,{line}\n")).collect();
    assert_eq!(problem(&with_notes), problem(csv));
    let Grading::Unique(puzzle) = graded(&problem(json)) else { panic!() };
    assert!(
        problem(csv) == *puzzle.problem()
            && problem(&csv.replace(',', ";").replace("(2;2;2;3)", "(2,2,2,3)")) == problem(csv)
    );
    assert_eq!(
        (puzzle.problem().kind(), puzzle.problem().walls().len(), puzzle.problem().holes().len()),
        (Some(PuzzleKind::Zip), 1, 1)
    );
    for (text, words) in [
        (json.replace("\"version\": 1", "\"version\": 2, \"new\": 0"), "version 2"),
        (json.replace("\"walls\"", "\"wall\""), "unknown field `wall`"),
        (json.replace("\"rows\": 3", "\"rows\": 4"), "does not have the 4x3 cells"),
        (json[..json.len() / 2].into(), "bad JSON"),
        (csv.replace("clue 2", "remark"), "not the headings"),
        (csv.replace(",zip,", ",,"), "has no kind"),
        (csv.replace(",2,.", ",3,."), "out of its order"),
        (csv.replace(",2,.", ",2,x"), "`x` is not a clue"),
    ] {
        let error = Problem::parse(text).unwrap_err().to_string();
        assert!(error.contains(words), "{words}: {error}");
    }
}

#[test]
fn a_sheet_has_the_rules_of_its_kind_or_the_editor_s() {
    let svg = |board: &str, style: Style| {
        let (puzzle, mut file) =
            (made(board, &PuzzleOptions::new().difficulty(Difficulty::Easy)).remove(0), Vec::new());
        Picture::of_clues(puzzle.problem(), None).write(&style, PictureFormat::Svg, &mut file).unwrap();
        String::from_utf8(file).unwrap()
    };
    for (kind, title, rule) in
        [("hidato", "Hidato", "diagonally"), ("numbrix", "Numbrix", "never"), ("zip", "Zip", "highest")]
    {
        let board = format!("size(4). puzzle({kind}).");
        assert!([title, rule].iter().all(|words| svg(&board, Style::new()).contains(words)), "{kind}");
        let own = svg(&board, Style::new().title("").unwrap().rules("<b>Go!").unwrap());
        assert!(own.contains("&lt;b") && ![title, rule, "<b>"].iter().any(|words| own.contains(words)), "{own}");
    }
}

#[test]
fn a_text_takes_the_longest_path_of_a_board_without_a_tour() {
    for (board, longest) in [("size(4). open.", 15), ("size(3,5). open.", 14), ("size(3,6). open.", 17)] {
        let fitted = made(board, &PuzzleOptions::new().text("a".repeat(longest))).remove(0);
        assert!(brute::is_tour(fitted.problem(), &squares(fitted.solution())) && fitted.cells().len() == longest);
        let error =
            puzzle(&problem(board), &PuzzleOptions::new().text("a".repeat(longest + 1)), &Options::new()).unwrap_err();
        assert!(error.to_string().contains(&format!("visits {longest} of its {} squares", longest + 1)), "{error}");
    }
}

#[test]
fn controls_that_do_not_fit_are_refused() {
    let (tour, new) = (solve(&problem("size(6)."), &Options::new()).unwrap().tour().unwrap(), PuzzleOptions::new);
    for (board, what, words) in [
        ("size(5,6).", new().pattern(Symmetry::Quarter), "cannot have that pattern"),
        ("size(6). puzzle(hidato).", new().walls(true), "only a Zip"),
        ("size(6). puzzle(hidato).", new().tour(tour), "no solution"),
        ("size(6).", new().difficulties(GRADES).number(3), "at least 4"),
        ("size(6). puzzle(zip). clue(1,1,1).", new(), "waypoints"),
        ("size(6). puzzle(zip). symmetry(half).", new(), "a Zip cannot take a symmetry"),
    ] {
        let error = puzzle(&problem(board), &what, &Options::new()).unwrap_err().to_string();
        assert!(error.contains(words), "{board}: {error}");
    }
}
