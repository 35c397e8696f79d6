//! Hints against brute force, and what is promised of the puzzles that are made.

use std::collections::{HashMap, HashSet};

use knighttour::{
    CountOptions, Difficulty, ErrorKind, Hint, Options, Outcome, Picture, PictureFormat, Problem, Puzzle,
    PuzzleOptions, Style, count, hint, puzzle,
};

use crate::brute_clues::{Clued, clued_cases, numberings, with_clues};
use crate::{brute, problem, squares};

const GRADES: [Difficulty; 4] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Fiendish];

fn made(board: &str, what: &PuzzleOptions, seed: u64) -> Vec<Puzzle> {
    puzzle(&problem(board), what, &Options::new().seed(seed)).unwrap().tour().unwrap()
}

fn graded(grade: Difficulty) -> PuzzleOptions {
    PuzzleOptions::new().difficulty(grade)
}

fn hinted(problem: &Problem) -> Hint {
    hint(problem, &Options::new()).unwrap()
}

fn is_unique(problem: &Problem) -> bool {
    count(problem, &CountOptions::new().limit(2), &Options::new()).unwrap().to_u128() == Some(1)
}

#[test]
fn a_hint_holds_in_every_solution_and_is_missing_only_if_none_does() {
    let mut grades = HashSet::new();
    for Clued { problem, solutions, unclued } in clued_cases(80, 4000) {
        let stated: HashSet<_> =
            problem.clues().map(|clue| clue.0).chain(problem.start()).chain(problem.end()).collect();
        match hinted(&problem) {
            Hint::Next(next) => {
                let is_true = solutions.iter().all(|tour| brute::fits(tour, (next.square(), next.step())));
                assert!(is_true && !solutions.is_empty() && !stated.contains(&next.square()), "{next}\n{problem}");
                grades.insert(next.difficulty());
            }
            Hint::Solved => assert!(solutions.len() == 1 && stated.len() == solutions[0].len(), "{problem}"),
            Hint::Wrong(mistake) => {
                let is_to_blame = |clue: &_| {
                    unclued.iter().any(|tour| problem.clues().all(|other| other == *clue || brute::fits(tour, other)))
                };
                let culprits: Vec<_> = problem.clues().filter(is_to_blame).collect();
                let named: HashSet<_> = mistake.clues().iter().copied().collect();
                assert!(
                    solutions.is_empty() && (culprits.is_empty() || named == culprits.into_iter().collect()),
                    "{mistake}\n{problem}"
                );
            }
            _ => {
                let mut blanks = (0..solutions[0].len()).filter(|&step| !stated.contains(&solutions[0][step]));
                assert!(blanks.all(|step| solutions.iter().any(|tour| tour[step] != solutions[0][step])), "{problem}");
            }
        }
    }
    assert_eq!(grades.len(), 4);
}

#[test]
fn a_hint_says_why() {
    for (grid, sentence) in [
        ("1 . . .\n. . . .\n3 . . .", "2 must be a move from both 1 on (1,1) and 3 on (3,1), and only (2,3) is"),
        (
            "1 . . .\n. . 2 .\n3 . . .",
            "4 must be a move from 3 on (3,1), and (1,2) is the only such square that is empty",
        ),
    ] {
        assert_eq!(hinted(&problem(grid)).to_string(), sentence);
    }
}

#[test]
fn a_wrong_entry_is_blamed_and_the_printed_clues_are_not() {
    let puzzle = made("size(6). open.", &graded(Difficulty::Hard), 1).remove(0);
    let (tour, mut wrong_entries) = (squares(puzzle.solution()), 0);
    let blanks: Vec<usize> =
        (0..36).filter(|&place| puzzle.problem().clues().all(|clue| clue.0 != tour[place])).collect();
    for pair in blanks.windows(2) {
        let entry = (tour[pair[0]], pair[1] as u32 + 1);
        let Hint::Wrong(mistake) = hinted(&with_clues(&problem(&puzzle.to_string()), [entry])) else {
            panic!("{entry:?}")
        };
        assert_eq!(mistake.clues(), [entry]);
        wrong_entries += 1;
    }
    assert!(wrong_entries > 20);
}

#[test]
fn the_grade_is_the_hardest_rule_that_hints_need() {
    let boards = [
        "size(6). open.",
        "size(7). open. forbidden(4,4;1,2).",
        "size(6,7).",
        "size(5,6). surface(cylinder). leaper(2,3). open.",
        "size(2,3,4).",
    ];
    for (board, grade) in boards.into_iter().flat_map(|board| GRADES.map(|grade| (board, grade))) {
        for puzzle in made(board, &graded(grade).number(3), 2) {
            let (mut grid, mut hardest) = (problem(&puzzle.to_string()), Difficulty::Easy);
            assert!(&grid == puzzle.problem() && is_unique(&grid), "{puzzle}");
            while let Hint::Next(next) = hinted(&grid) {
                hardest = hardest.max(next.difficulty());
                grid = with_clues(&grid, [(next.square(), next.step())]);
            }
            assert_eq!((hinted(&grid), hardest, puzzle.difficulty()), (Hint::Solved, grade, Some(grade)), "{puzzle}");
            assert!(brute::is_tour(&grid, &squares(puzzle.solution())));
        }
    }
}

#[test]
fn brute_force_finds_one_solution_of_a_puzzle_on_any_board() {
    let mut counts = HashMap::new();
    for (seed, (board, tours)) in (0..).zip(brute::cases(81, 1200)) {
        let grade = GRADES[seed as usize % 4];
        match puzzle(&board, &graded(grade), &Options::new().seed(seed)) {
            Ok(Outcome::Tour(made)) => {
                let mut solutions = numberings(&board, &tours);
                solutions.retain(|tour| made[0].problem().clues().all(|clue| brute::fits(tour, clue)));
                assert_eq!(solutions, [squares(made[0].solution())], "{board}");
                assert_eq!(Problem::parse(made[0].to_string()).as_ref().ok(), Some(made[0].problem()), "{}", made[0]);
                *counts.entry(grade).or_insert(0) += 1;
            }
            Ok(other) => assert!(matches!(other, Outcome::NoTour(_)) && tours.is_empty(), "{board}"),
            Err(error) => assert!(error.to_string().contains(&format!("found no {grade} puzzle")), "{error}\n{board}"),
        }
    }
    assert!(counts.len() == 4, "{counts:?}");
}

#[test]
fn a_fiendish_puzzle_has_no_clue_to_spare() {
    for board in ["size(6). open.", "size(6).", "size(8). open."] {
        for puzzle in made(board, &graded(Difficulty::Fiendish).number(2), 3) {
            for spared in puzzle.problem().clues() {
                let rest = puzzle.problem().clues().filter(|&clue| clue != spared);
                assert!(!is_unique(&with_clues(&problem(board), rest)), "{spared:?}\n{puzzle}");
            }
        }
    }
}

#[test]
fn the_seed_alone_decides_the_puzzles() {
    let with_threads = |threads, number| {
        let options = Options::new().seed(5).threads(threads);
        puzzle(&problem("size(6). open."), &PuzzleOptions::new().number(number), &options).unwrap().tour().unwrap()
    };
    assert_eq!(with_threads(1, 12)[..5], with_threads(3, 5));
    let solutions = (0..40).map(|seed| made("size(8). open.", &graded(Difficulty::Easy), seed)[0].solution().clone());
    assert_eq!(solutions.collect::<HashSet<_>>().len(), 40);
}

#[test]
fn solutions_show_no_trace_of_a_tiling() {
    // In a tiling, a square's place in its 4x4 block decides its move. Here all 16 x 8 cases must be about equally common.
    let mut counts = HashMap::new();
    for puzzle in made("size(64). open.", &PuzzleOptions::new().text("a".repeat(4096)).number(8), 4) {
        for pair in squares(puzzle.solution())
            .windows(2)
            .filter(|pair| [pair[0].row(), pair[0].column()].iter().all(|line| (9..=56).contains(line)))
        {
            let (row, column) = (pair[0].row(), pair[0].column());
            *counts.entry((row % 4, column % 4, pair[1].row() - row, pair[1].column() - column)).or_insert(0.0) += 1.0;
        }
    }
    let expected = 8.0 * 48.0 * 48.0 / 128.0;
    let chi_squared: f64 = counts.values().map(|count| (count - expected) * (count - expected) / expected).sum();
    assert!(counts.len() == 128 && chi_squared < 180.0, "{chi_squared}");
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (board, what, kind, words) in [
        ("size(1,5). leaper(0,1). open.", graded(Difficulty::Hard), ErrorKind::Input, "found no hard puzzle"),
        (
            "size(1,2). leaper(0,1). open.",
            graded(Difficulty::Easy).number(9),
            ErrorKind::Input,
            "found only 4 different",
        ),
        ("size(101). open.", PuzzleOptions::new(), ErrorKind::Limit, "10,000 squares"),
        ("size(6).", PuzzleOptions::new().number(0), ErrorKind::Limit, "from 1 to 1000"),
        (
            "size(6).",
            PuzzleOptions::new().text("too short"),
            ErrorKind::Input,
            "8 letters and 2 words, but the board has 36",
        ),
        ("size(6).", graded(Difficulty::Easy).text("a".repeat(36)), ErrorKind::Input, "neither clues nor a difficulty"),
    ] {
        let error = puzzle(&problem(board), &what, &Options::new()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
    }
    let stopped =
        puzzle(&problem("size(10). open."), &graded(Difficulty::Fiendish), &Options::new().stop_when(|| true));
    assert_eq!(stopped.unwrap_err().kind(), knighttour::ErrorKind::Stopped);
}

#[test]
fn a_text_is_read_along_its_tour() {
    for (text, parts) in [
        ("Cafe\u{301}, all night!", "C a f e\u{301}, a l l n i g h t!"),
        ("Ev-ery square is vis-it-ed once by the gal-lant", "Ev- ery square is vis- it- ed once by the gal- lant"),
        (
            "one two three four five six seven eight nine ten <b> &c",
            "one two three four five six seven eight nine ten <b> &c",
        ),
        ("ten letters", "t e n l e t t e r s"),
    ] {
        let puzzle = made("size(3,4). open.", &PuzzleOptions::new().text(text), 1).remove(0);
        let (path, cells): (Vec<_>, Vec<_>) = puzzle.cells().into_iter().unzip();
        assert!(brute::is_tour(puzzle.problem(), &path) && puzzle.problem().start() == Some(path[0]));
        assert!(cells.join(" ") == parts && puzzle.to_string().contains(&format!("[{}]", cells[0])), "{puzzle}");
        assert_eq!(puzzle.warnings(&problem("size(3,4).")).len(), usize::from(cells.len() < 12));
        for format in [PictureFormat::Svg, PictureFormat::Html] {
            let mut picture = Vec::new();
            Picture::of_puzzle(&puzzle).write(&Style::new(), format, &mut picture).unwrap();
            let picture = String::from_utf8(picture).unwrap();
            assert!(!picture.contains("<b>") && picture.contains("&lt;b") == text.contains("<b>"));
        }
    }
}

#[test]
fn the_puzzles_of_one_seed_do_not_share_a_solution() {
    let grades = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Fiendish];
    let mut kinds: Vec<PuzzleOptions> = grades.map(|grade| PuzzleOptions::new().difficulty(grade)).into();
    kinds.extend(["a", "b"].map(|letter| PuzzleOptions::new().text(letter.repeat(36))));
    let mut solutions = std::collections::HashSet::new();
    for kind in kinds {
        let book = knighttour::puzzle(&problem("size(6). open."), &kind.number(3), &Options::new().seed(1));
        assert!(book.unwrap().tour().unwrap().iter().all(|puzzle| solutions.insert(puzzle.solution().clone())));
    }
}
