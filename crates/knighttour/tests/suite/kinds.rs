//! Hidato, Numbrix and Zip: reading them, making them, and their hints. A plain depth-first search judges each.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use knighttour::*;

use crate::brute_clues::with_clues;
use crate::{brute, problem, squares};

pub const GRADES: [Difficulty; 4] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Fiendish];

/// Every solution of an open puzzle.
pub fn solutions(puzzle: &Problem) -> Vec<Vec<Square>> {
    fn extend(
        puzzle: &Problem,
        near: &HashMap<Square, Vec<Square>>,
        path: &mut Vec<Square>,
        found: &mut Vec<Vec<Square>>,
    ) {
        let (last, step) = (path[path.len() - 1], path.len() as u32);
        let mut unmet = puzzle.waypoints().skip_while(|waypoint| path.contains(waypoint));
        let is_enclosed =
            |cell: &Square| !path.contains(cell) && near[cell].iter().all(|next| *next != last && path.contains(next));
        if puzzle.clues().any(|clue| (clue.0 == last) != (clue.1 == step))
            || unmet.any(|waypoint| waypoint == last)
            || near.keys().any(is_enclosed)
        {
            return;
        } else if path.len() == near.len() && brute::is_tour(puzzle, path) {
            found.push(path.clone());
        }
        for &next in near[&last].iter().filter(|_| puzzle.end() != Some(last)) {
            if !path.contains(&next) {
                path.push(next);
                extend(puzzle, near, path, found);
                path.pop();
            }
        }
    }
    let (cells, barred, mut found) =
        (brute::board(puzzle), HashSet::<Move>::from_iter(puzzle.forbidden_moves()), Vec::new());
    let is_move = |from: Square, to: Square| brute::is_leap(puzzle, from, to) && !barred.contains(&Move::new(from, to));
    let near =
        cells.iter().map(|&from| (from, cells.iter().copied().filter(|&to| is_move(from, to)).collect())).collect();
    for &first in cells.iter().filter(|&&first| puzzle.start().is_none_or(|start| start == first)) {
        extend(puzzle, &near, &mut vec![first], &mut found);
    }
    found
}

pub fn made(board: &str, what: &PuzzleOptions) -> Vec<Puzzle> {
    puzzle(&problem(board), what, &Options::new().seed(1))
        .unwrap_or_else(|error| panic!("{board}: {error}"))
        .tour()
        .unwrap()
}

/// Two puzzles of each kind and grade, on squares and on hexagons.
pub fn samples() -> impl Iterator<Item = Puzzle> {
    let boards = [
        "size(4,5). puzzle(hidato).",
        "size(5,6). puzzle(numbrix).",
        "size(6). puzzle(zip).",
        "size(4,5). puzzle(hidato). cells(hex). forbidden(2,3).",
        "size(4,5). puzzle(zip). cells(hex).",
    ];
    let what = PuzzleOptions::new().difficulties(GRADES).number(8);
    let walled = made("size(6). puzzle(zip).", &what.clone().walls(true));
    assert!(walled.iter().filter(|puzzle| !puzzle.problem().walls().is_empty()).count() > 4);
    boards.into_iter().flat_map(move |board| made(board, &what)).chain(walled)
}

fn read(kind: &str, text: &str) -> Result<Problem, Error> {
    ProblemBuilder::new().kind(kind.parse()?)?.read(&Source::new("grid", text))?.build()
}

#[test]
fn each_puzzle_has_one_solution_and_reads_back_from_each_format() {
    for puzzle in samples() {
        let (own, path) = (puzzle.problem(), squares(puzzle.solution()));
        assert_eq!(solutions(own), std::slice::from_ref(&path), "{puzzle}");
        let cells = puzzle.cells();
        assert_eq!([cells[0].0, cells[cells.len() - 1].0], [path[0], path[path.len() - 1]]);
        assert_eq!(&problem(&puzzle.to_string()), own, "{puzzle}");
        assert_eq!(&problem(&own.to_string()), own);
        for format in [PuzzleFormat::Json, PuzzleFormat::Csv] {
            let mut file = Vec::new();
            puzzle.write(format, &mut file).unwrap();
            assert_eq!(&Problem::parse(file).unwrap(), own, "{puzzle}");
        }
    }
}

#[test]
fn hints_solve_each_puzzle_by_the_rules_of_its_grade_and_name_their_clues() {
    for puzzle in samples() {
        let (mut grid, mut hardest) = (puzzle.problem().clone(), Difficulty::Easy);
        while let Hint::Next(next) = hint(&grid, &Options::new()).unwrap() {
            let (sentence, shown) =
                (next.to_string(), grid.clues().chain(grid.waypoints().zip(1..)).collect::<Vec<_>>());
            assert!(brute::fits(&squares(puzzle.solution()), (next.square(), next.step())), "{puzzle}");
            let is_named =
                |clue: &(Square, u32)| shown.contains(clue) && sentence.contains(&format!("{} on {}", clue.1, clue.0));
            assert!(!next.clues().is_empty() && next.clues().iter().all(is_named), "{sentence}");
            assert!(!["leaper", "move", "square"].iter().any(|word| sentence.contains(word)), "{sentence}");
            hardest = hardest.max(next.difficulty());
            grid = with_clues(&grid, [(next.square(), next.step())]);
        }
        assert_eq!(
            (hint(&grid, &Options::new()).unwrap(), Some(hardest)),
            (Hint::Solved, puzzle.difficulty()),
            "{puzzle}"
        );
    }
}

/// Zips with numbers and walls at random, most of them from a path.
pub fn random_zips(seed: u64, count: usize) -> impl Iterator<Item = Problem> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let (cells, most) = if rng.bool() { ("square", 5) } else { ("hex", 4) };
        let hole = if rng.u8(..4) == 0 { "forbidden(2,2)." } else { "" };
        let board =
            problem(&format!("size({},{}). puzzle(zip). cells({cells}). {hole}", rng.u8(2..=most), rng.u8(3..=most)));
        let path = sample(&board, &SampleOptions::new(1).directed(true), &Options::new().seed(rng.u64(..))).unwrap();
        let mut path = path.tour().map_or(brute::board(&board), |mut tours| squares(&tours.next().unwrap().unwrap()));
        let (mut builder, numbers) = (ProblemBuilder::from(board.clone()), rng.usize(2..8));
        for _ in 0..rng.u8(..3) {
            let from = path[rng.usize(..path.len())];
            if let Some(to) = rng.choice(board.moves_from(from)) {
                builder.forbid(from, to).forbid(to, from);
            }
        }
        while path.len() > numbers {
            path.remove(rng.usize(1..path.len() - 1));
        }
        if rng.u8(..8) == 0 {
            rng.shuffle(&mut path);
        }
        builder.through(path).build().unwrap()
    })
}

#[test]
fn any_zip_is_counted_and_hinted_as_brute_force_has_it() {
    let mut seen = HashSet::new();
    for mut zip in random_zips(1, 400) {
        let all = solutions(&zip);
        assert_eq!(
            count(&zip, &CountOptions::new(), &Options::new()).unwrap().to_u128(),
            Some(all.len() as u128),
            "{zip}"
        );
        assert_eq!(solve(&zip, &Options::new()).unwrap().tour().is_some(), !all.is_empty(), "{zip}");
        let mut known = 1;
        let last = loop {
            match hint(&zip, &Options::new()).unwrap() {
                Hint::Next(next) => {
                    known += 1;
                    assert!(
                        next.step() == known && all.iter().all(|path| brute::fits(path, (next.square(), known))),
                        "{zip}"
                    );
                    zip = with_clues(&zip, [(next.square(), known)]);
                }
                last => break last,
            }
        };
        match &last {
            Hint::Solved => assert_eq!(all.len(), 1, "{zip}"),
            Hint::Wrong(_) => assert!(all.is_empty(), "{zip}"),
            _ => assert!(all.iter().any(|path| path[known as usize] != all[0][known as usize]), "{zip}"),
        }
        seen.insert(std::mem::discriminant(&last));
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_zip_s_hints_tell_of_corridors_dead_ends_and_regions() {
    let mut told = String::new();
    for puzzle in made("size(6). puzzle(zip).", &PuzzleOptions::new().number(12)) {
        let mut grid = puzzle.problem().clone();
        while let Hint::Next(next) = hint(&grid, &Options::new()).unwrap() {
            told += &next.to_string();
            grid = with_clues(&grid, [(next.square(), next.step())]);
        }
    }
    for words in ["has no way to spare", "a dead end", "would cut off", "off from", "close a loop", "straight to"] {
        assert!(told.contains(words), "{words}");
    }
}

#[test]
fn large_puzzles_have_one_solution_by_the_complete_search_too() {
    for kind in ["knight", "hidato", "numbrix", "zip"] {
        let puzzle = made(&format!("size(18). puzzle({kind})."), &PuzzleOptions::new()).remove(0);
        // Without its kind, a Zip is left to the search.
        let bare = problem(&puzzle.problem().to_string().replace("puzzle(zip).", ""));
        assert_eq!(count(&bare, &CountOptions::new(), &Options::new()).unwrap().to_u128(), Some(1), "{puzzle}");
        assert!(puzzle.cells().len() < 150, "{puzzle}");
    }
}

#[test]
fn a_published_grid_is_read_as_it_is_pasted() {
    let clean = read("hidato", "1 . .\n. # .\n8 . 5").unwrap();
    for text in [
        "3 3\n1 . .\n. # .\n8 . 5",
        "3\n1 0 0\n0 # 0\n8 0 5",
        "Hidato 3x3\n1 __ __\n__ . __\n8 __ 5",
        "3 3\n1 . .\n. X .\n8 . 5",
        "3,3\n1,0,0\n0,-1,0\n8,0,5",
    ] {
        assert_eq!(read("HIDOKU", text).unwrap_or_else(|error| panic!("{text}: {error}")), clean, "{text}");
    }
    assert_eq!(
        read("numbrix", "4 3\n1 . . 4\n. . . .\n9 . . 12").unwrap(),
        problem("leaper(0,1). puzzle(numbrix).\n1 . . 4\n. . . .\n9 . . 12")
    );
    let honeycomb = read("hidato", "cells(hex).\n 1 .\n. . .\n . 7").unwrap();
    assert_eq!(honeycomb, read("hidato", "cells(hex).\n# 1 .\n . . .\n# . 7").unwrap());
}

#[test]
fn what_is_no_puzzle_of_its_kind_is_refused() {
    for (kind, text, words) in [
        ("zip", "1 . .\n. . .\n. . 9", "no 2"),
        ("zip", "1 . .\n. . .\n. . .", "at least two"),
        ("zip", "closed.\n1 . .\n. . .\n. . 2", "cannot be closed"),
        ("zip", "start(2,2).\n1 . .\n. . .\n. . 2", "cannot have an end on (2,2)"),
        ("hidato", "size(4). leaper(1,2).", "not those of the knight"),
        ("hidato", "size(4). puzzle(zip).", "two"),
        ("knight", "edge(a,b).", "graph"),
        ("hidato", "1 _ _\n_ . _\n6 _ 5", "one of them may be a hole"),
    ] {
        let error = read(kind, text).unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn a_closed_puzzle_stays_closed_in_every_format() {
    let closed = problem("size(4). puzzle(numbrix). closed. cells(hex).");
    let mut json = Vec::new();
    closed.write_graph(GraphFormat::Json, &mut json).unwrap();
    assert!(!closed.is_open() && problem(&closed.to_string()) == closed && Problem::parse(json).unwrap() == closed);
    assert_eq!(ProblemBuilder::new().specify(closed.spec()).unwrap().build().unwrap(), closed);
}
