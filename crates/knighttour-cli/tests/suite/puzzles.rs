//! Grids of clues, `puzzle`, `hint` and traces.

use crate::command::expect;

const GRID: &str = "printf '1 . . .\\n. . . .\\n3 . . .\\n' |";

#[test]
fn every_command_takes_a_grid() {
    expect(&[
        (&format!("{GRID} knighttour solve"), 0, " 1  4  7 10\n", ""),
        (&format!("{GRID} knighttour solve --format asp"), 0, "move(1,1,2,3).", ""),
        (&format!("{GRID} knighttour solve --closed"), 1, "UNSATISFIABLE\n", "no tour"),
        (&format!("{GRID} knighttour solve --clue d1=3 --explain"), 1, "UNSATISFIABLE\n", "clue(3,4,3)"),
        (&format!("{GRID} knighttour count"), 0, "2\n", ""),
        (&format!("{GRID} knighttour list --format index | wc -l | tr -d ' '"), 0, "2\n", ""),
        (&format!("{GRID} knighttour search --format index"), 0, "[0, 6, 8, ", ""),
        (&format!("{GRID} knighttour draw --format svg"), 0, "<svg", ""),
        (&format!("{GRID} knighttour graph | knighttour count"), 0, "2\n", ""),
        (&format!("{GRID} cat > g; knighttour solve g | knighttour verify g --tour -"), 0, "VALID", ""),
        (&format!("{GRID} cat > g; knighttour solve 3x4 --end a3 | knighttour verify g --tour -"), 1, "INVALID", ""),
        ("knighttour solve 6 --clue e2", 2, "", "e2=5"),
    ]);
}

#[test]
fn a_hint_has_a_code_for_each_answer() {
    expect(&[
        (&format!("{GRID} knighttour hint"), 0, "2,3=2\n", "only (2,3) is"),
        (&format!("{GRID} knighttour hint --clue b2=2"), 1, "", "2 on b2 is wrong"),
        ("knighttour hint 6 --open --clue c3=9", 3, "", "no number follows"),
        ("knighttour puzzle 5 --solution | knighttour hint", 0, "SOLVED\n", ""),
    ]);
}

#[test]
fn a_hint_follows_a_path() {
    expect(&[
        ("knighttour hint 3x4 --open --path 'a3 c2'", 0, "3,1=3\n", "(3,1) is the only move that is left"),
        ("knighttour hint 8 --path 'c7 d5 b6 c4'", 1, "", "step 3, from d5 to b6, spoilt the tour"),
        ("knighttour hint 5 --open --path 1,2", 1, "", "no tour starts on (1,2)"),
        ("knighttour hint 5 --path ''", 1, "", "there is no tour, whatever the path"),
        ("knighttour hint 6 --path \"$(knighttour solve 6 --format algebraic)\"", 0, "SOLVED\n", ""),
        ("knighttour hint 8 --path 'a1 b2'", 2, "", "step 2 of the path, b2, is not a legal move from a1"),
        ("knighttour hint 8 --path 'a1 b3 a1'", 2, "", "has been visited before"),
        ("knighttour hint 8 --path i1", 2, "", "is not on the board"),
        ("knighttour hint 8 --open --start a1 --path b3", 2, "", "is not the start, a1"),
    ]);
}

#[test]
fn puzzles_are_made_and_printed() {
    expect(&[
        ("knighttour puzzle 6 --closed --leaper king --difficulty easy | knighttour count", 0, "1\n", ""),
        (
            "knighttour puzzle 6 --seed 3 --solution > s; knighttour puzzle 6 --seed 3 | knighttour solve | cmp - s",
            0,
            "",
            "",
        ),
        ("knighttour puzzle 5 --number 3 | grep -c '^$'", 0, "2\n", ""),
        ("knighttour puzzle 5 --number 3 | knighttour solve", 2, "", "one puzzle at a time"),
        ("knighttour puzzle 4", 1, "", "no tour"),
        ("knighttour puzzle 10 --difficulty fiendish --time-limit 0", 3, "", "time limit"),
        ("knighttour puzzle 5 --number 2 -o b.pdf; head -c 4 b.pdf", 0, "%PDF", ""),
        ("knighttour puzzle 5 --number 2 -o b.svg; ls", 0, "", "for a book"),
        ("knighttour puzzle 3x4 --text 'ten letters' | grep -c '\\[t]'", 0, "1\n", "2 more holes"),
    ]);
}

#[test]
fn an_editor_grades_prints_and_exports() {
    let (zip, square) = ("printf '3 3\\n1 . .\\n. 2 .\\n. . 3\\n' |", "printf '1 . .\\n. . .\\n7 . 9\\n' |");
    expect(&[
        (&format!("{square} knighttour grade --kind numbrix"), 0, "easy ", ""),
        (&format!("{square} knighttour grade --kind hidato"), 1, "AMBIGUOUS\n", "leaves one solution"),
        (&format!("{square} knighttour grade"), 1, "UNSATISFIABLE\n", "no solution"),
        (&format!("{square} knighttour grade --kind numbrix --format json | knighttour solve"), 0, "1 2 3\n", ""),
        (&format!("{square} knighttour hint --kind numbrix"), 0, "3,2=8\n", "next to both 7 on (3,1) and 9 on (3,3)"),
        (&format!("{zip} knighttour count --kind zip"), 0, "2\n", ""),
        (&format!("{zip} knighttour hint --kind zip --clue 1,2=2"), 0, "1,3=3\n", "from (1,2) to (1,3)"),
        (&format!("{zip} knighttour draw --kind zip --unsolved --format svg | grep -c highest"), 0, "1\n", ""),
        (
            "knighttour puzzle 5 --kind zip --difficulty hard,easy --format csv | knighttour grade | cut -c1-4",
            0,
            "easy\nhard\n",
            "",
        ),
        (
            "knighttour puzzle 5 --number 3 -o a.json; knighttour draw a.json --unsolved -o b.pdf; head -c 4 b.pdf",
            0,
            "%PDF",
            "",
        ),
        ("knighttour puzzle 5 --number 3 -o a.json; knighttour draw a.json --unsolved -o b.svg", 2, "", "for a book"),
        ("knighttour puzzle 5 --difficulty easy,hard -o b.pdf --title ''; head -c 4 b.pdf", 0, "%PDF", ""),
        ("knighttour puzzle 5 --format json --solution", 2, "", "data has the solution"),
        (
            "knighttour solve 8 --semi-magic --format grid > t; knighttour puzzle --tour t | knighttour solve | cmp - t",
            0,
            "",
            "",
        ),
        ("knighttour solve 6 > t; knighttour puzzle --tour t --closed --show-ends | head -1", 0, "closed.\n", ""),
        (
            "knighttour solve 4 --kind hidato --cells hex > t; knighttour puzzle --tour t --kind zip --cells hex --difficulty easy | knighttour count",
            0,
            "1\n",
            "",
        ),
        ("knighttour solve 6 > t; knighttour puzzle 6 --tour t --kind numbrix", 2, "", "is no tour"),
    ]);
}

#[test]
fn a_trace_has_a_line_for_each_visit_and_backtrack() {
    let search = "knighttour search 6 --method degree --trace";
    expect(&[
        (&format!("{search} 2>&1 | cut -d' ' -f1 | grep -c place"), 0, "1132\n", ""),
        (&format!("{search} 2>&1 | grep -c ^backtrack"), 0, "1096\n", ""),
        (&format!("{search} -o page.html; grep -c '<svg' page.html"), 0, "1\n", ""),
        (&format!("{search} -o page.png"), 2, "", "only as HTML"),
    ]);
}
