//! Tours as programs print them and people paste them: in any dress, among other text, and several at once.

use knighttour::{Format, Options, ProblemBuilder, Source, Square, Tour, Verdict, verify_each};

use crate::{brute, judged, problem, solved, squares};

const FORMATS: [Format; 6] = [Format::Asp, Format::Grid, Format::Csv, Format::Algebraic, Format::Index, Format::Json];

fn builder(facts: &str) -> ProblemBuilder {
    if facts.is_empty() { ProblemBuilder::new() } else { problem(facts).into() }
}

fn each(builder: ProblemBuilder, text: &str) -> Vec<Verdict> {
    verify_each(builder, &Source::new("tour", text), None).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn validity(facts: &str, text: &str) -> Vec<bool> {
    each(builder(facts), text).iter().map(|verdict| verdict.tour().is_some()).collect()
}

fn assert_reads(builder: ProblemBuilder, text: &str, expected: &[Square]) -> Verdict {
    let mut verdicts = each(builder, text);
    let found: Vec<_> = verdicts.iter().map(|verdict| verdict.tour().map(squares)).collect();
    assert_eq!(found, [Some(expected.to_vec())], "{text}\n{}\n{:?}", verdicts[0], verdicts[0].warnings());
    verdicts.remove(0)
}

fn tour(facts: &str, seed: u64) -> Tour {
    knighttour::solve(&problem(facts), &Options::new().seed(seed)).unwrap().tour().unwrap()
}

/// Fills in a pattern for each square: its step `K` or `k` from 1 or 0, its name `@`, its row and column
/// `R` and `C` or `r` and `c`, and its index `I` or `i`. All are written after a `$`.
fn listed(path: &[Square], pattern: &str, separator: &str) -> String {
    let item = |(step, square): (usize, &Square)| {
        let (row, column) = (square.row() as usize - 1, square.column() as usize - 1);
        let name = format!("{}{}", char::from(b'a' + column as u8), 5 - row);
        let numbers = [("k", step), ("r", row), ("c", column), ("i", 6 * row + column)];
        numbers.into_iter().fold(pattern.replace("$@", &name), |text, (key, number)| {
            text.replace(&format!("${key}"), &number.to_string())
                .replace(&format!("${}", key.to_uppercase()), &(number + 1).to_string())
        })
    };
    path.iter().enumerate().map(item).collect::<Vec<_>>().join(separator)
}

/// Ways to write a path on 5x6, and whether each needs the size.
fn lists(path: &[Square]) -> Vec<(String, bool)> {
    let dresses = [
        ("", "$@", "", ""),
        ("{", "\"$@\"", ", ", "}"),
        ("", "Step $K: horse on $@", "\n", ""),
        ("", "$K.S$@", " ", ""),
        ("", "$K. C$@", " ", " 1-0"),
        ("", "♘$@", " ", ""),
        ("", "К$@", "—", ""),
        ("Moves: ", "$@", "->", "\nThis is an open tour"),
        ("", "$@", " to ", ""),
        ("step,square\n", "$K,$@", "\n", ""),
        ("", "The knight goes to $@.", "\n", ""),
        ("", "$R/$C", " ", ""),
        ("X = [", "$r/$c", ", ", "] ;\nfalse."),
        ("'(", "($r . $c)", " ", ")"),
        ("[", "{$r,$c}", ",\n ", "]"),
        ("", "Step $K: ($r, $c)", "\n", ""),
        ("", "$k: ($r, $c)", "\n", ""),
        ("", "$K) [$R][$C]", "\n", ""),
        ("", "Move $K -> row $R, col $C", "\n", ""),
        ("", "x=$r y=$c", "\n", ""),
        ("step,row,col\n", "$K,$R,$C", "\n", ""),
        ("row;col;step\n", "$r;$c;$k", "\n", ""),
        ("", "$R,$C", " -> ", ""),
        ("", "$r $c", " ", ""),
        ("", "$R-$C", ", ", ""),
        ("", "pos($R,$C)", " ", ""),
        ("[", "{\"x\": $r, \"y\": $c}", ", ", "]"),
        ("{\"path\": [", "[$r, $c]", ", ", "]}"),
        ("5 6\n", "$K $R $C", "\n", "\nDone in 0.2 s"),
        ("", "$I", "-", ""),
        ("", "$i", " -> ", ""),
        ("", "$K $I", "\n", ""),
        ("NAME : t\nTYPE : TOUR\nDIMENSION : 30\nTOUR_SECTION\n", "$I", "\n", "\n-1\nEOF"),
        ("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19\n[", "$i", ", ", "]"),
    ];
    let dressed = |(head, pattern, separator, tail): (&str, &str, &str, &str)| {
        (format!("{head}{}{tail}\n", listed(path, pattern, separator)), pattern.to_lowercase().contains("$i"))
    };
    let mut texts: Vec<(String, bool)> = dresses.map(dressed).into();
    for (pattern, joint) in [("$@", ""), ("$@", "-"), ("$R,$C", ","), ("($r,$c)", " -> ")] {
        let moves = path.windows(2).map(|pair| listed(pair, pattern, joint));
        texts.push((moves.collect::<Vec<_>>().join("\n"), false));
    }
    let wrapped = path.chunks(4).map(|some| listed(some, "$@", " "));
    texts.push((format!("Moves: {}", wrapped.collect::<Vec<_>>().join("\n       ")), false));
    texts
}

/// The rows of a grid, each cell filled into `cell` at `$` and each row into `row`, where `#` is its number.
fn grid(path: &[Square], hole: &str, [cell, separator, row]: [&str; 3]) -> String {
    let extent = |side: fn(Square) -> i32| 1..=path.iter().map(|&square| side(square)).max().unwrap();
    let text = |square: Square| {
        path.iter().position(|&each| each == square).map_or(hole.into(), |step| (step + 1).to_string())
    };
    let filled = |square: Square| {
        cell.replace("$>", &format!("{:>3}", text(square)))
            .replace("$<", &format!("{:<3}", text(square)))
            .replace('$', &text(square))
    };
    let line = |number: i32| {
        let cells: Vec<String> = extent(Square::column).map(|column| filled(Square::new(number, column))).collect();
        row.replace('#', &number.to_string()).replace('$', &cells.join(separator)).trim_end_matches(' ').to_owned()
            + "\n"
    };
    extent(Square::row).map(line).collect()
}

fn grids(path: &[Square]) -> Vec<String> {
    let (plain, dressed) = (grid(path, "", ["$>", "", "$"]), |dress| grid(path, "", dress));
    let zeros = "  0  0  0  0  0  0\n".repeat(5);
    vec![
        format!("{zeros}\n{plain}"),
        format!("Start:\n{}Solution:\n{plain}", zeros.replacen('0', "1", 1)),
        format!("Opening move (2, 1) worked:\n{plain}"),
        format!("| tries | done |\n| 0 | 0.0 % |\n| 4 | 41.5 % |\nSAT\n{plain}"),
        format!("5 6\n{plain}1204\n"),
        format!("Board size=5\nTour length=30\nStart: (3, 1)\n{plain}0.005 sec\n"),
        format!("* * * * * * * * *\n{plain}* * * * * * * * *\n"),
        format!("     [,1] [,2] [,3] [,4] [,5] [,6]\n{}", dressed(["$>", "  ", "[#,] $"])),
        format!("array([{}], dtype=int32)", dressed(["$>", ",", "[$],"]).trim_end().trim_end_matches(',')),
        format!("board = [{}]", dressed(["$", " ", "$;"]).replace('\n', " ")),
        format!("| A | B | C | D | E | F |\n|---|---|---|---|---|---|\n{}", dressed(["$", " | ", "| $ |"])),
        format!("Tour = {plain}"),
        format!("[{}]", plain.trim_end()),
        dressed(["$>", "", "%@ $"]),
        dressed(["$>", "", "// $"]),
        dressed(["$>", "", "> $"]),
        dressed(["$>", "", "INFO:root: $"]),
        dressed(["$>", "", "Row #: $"]),
        dressed(["$>", "", "r# $"]),
        dressed(["$>", "", "$   <- row"]),
        dressed(["[$>]", "", "$"]),
        dressed(["$", " & ", "$ \\\\"]),
        dressed(["$.", " ", "[$]"]),
        dressed(["$> ", " ", "$ ."]).replace("  1 ", " -1-").replace(" .", ""),
        plain.replace(" 30", " end").replace("  1 ", " *1 "),
    ]
}

#[test]
fn a_tour_is_read_in_any_dress() {
    for seed in 0..8 {
        let path = squares(&tour("size(5,6). open.", seed));
        for (text, needs_size) in lists(&path).into_iter().chain(grids(&path).into_iter().map(|text| (text, false))) {
            assert_reads(builder("size(5,6). open."), &text, &path);
            if !needs_size {
                assert_reads(builder(""), &text, &path);
            }
        }
    }
}

#[test]
fn a_broken_tour_is_invalid_in_any_dress_and_for_the_right_move() {
    for seed in 0..8 {
        let mut path = squares(&tour("size(5,6). open.", seed));
        // Two squares in a row differ in colour, so the moves into and out of them become illegal.
        path.swap(10, 11);
        for text in lists(&path).into_iter().map(|list| list.0).chain(grids(&path)) {
            let verdicts = each(builder("size(5,6). open."), &text);
            let moves: Vec<_> = verdicts.iter().flat_map(Verdict::faults).flat_map(|fault| fault.moves()).collect();
            let moves: Vec<_> = moves.iter().map(|step| (step.from(), step.to())).collect();
            assert_eq!(moves, [(path[9], path[10]), (path[11], path[12])], "{text}\n{}", verdicts[0]);
        }
    }
}

#[test]
fn a_table_of_successors_and_a_flattened_grid() {
    let closed = tour("size(5,6).", 1);
    let path = squares(&closed);
    for first in 0..2 {
        let mut moves: Vec<_> = closed.moves().collect();
        moves.sort();
        let next: Vec<i32> = moves.iter().map(|step| 6 * step.to().row() + step.to().column() - 7 + first).collect();
        assert_reads(builder("size(5,6)."), &format!("circuit = {next:?}"), &path);
        assert_reads(builder(""), &format!("{:?}", next.chunks(6).collect::<Vec<_>>()), &path);
    }
    assert_reads(builder("size(5,6)."), &closed.format(Format::Grid).replace('\n', " "), &path);
}

#[test]
fn a_shaped_board_is_read_however_its_holes_are_shown() {
    let shapes = [
        "size(4). forbidden(1,1;1,4;4,1;4,4).".to_owned(),
        "size(9,8). forbidden(5,1..8).".into(),
        "size(8,9). forbidden(1..8,5).".into(),
        "size(7). forbidden(1..7,1;1,1..7).".into(),
    ];
    let carved =
        (0..10).map(|seed| knighttour::generate(9, 9, 0.0, 40.0, &Options::new().seed(seed)).unwrap().to_string());
    for facts in shapes.into_iter().chain(carved) {
        let path = squares(&tour(&facts, 1));
        let from_corner = |path: &[Square]| {
            let least = |side: fn(Square) -> i32| path.iter().map(|&square| side(square)).min().unwrap();
            let (top, left) = (least(Square::row), least(Square::column));
            path.iter().map(|square| (square.row() - top, square.column() - left)).collect::<Vec<_>>()
        };
        let dresses = [
            ["$>", "", "$"],
            ["$<", "", "$"],
            ["$", ",", "$"],
            ["$", "\t", "$"],
            ["$>", "│", "│$│"],
            ["$>", "", " #| $"],
        ];
        for hole in ["", "#", "-", "--", ".", "_", "__", "*", "X", "¢", "0", "-1"] {
            for dress in dresses {
                let (text, mut told) = (grid(&path, hole, dress), ProblemBuilder::new());
                assert_reads(builder(&facts), &text, &path);
                told.hole_char(hole.chars().next().unwrap_or(' '));
                let verdict = each(told, &text).remove(0);
                assert_eq!(
                    verdict.tour().map(|tour| from_corner(&squares(tour))),
                    Some(from_corner(&path)),
                    "{text}\n{verdict}"
                );
            }
        }
    }
}

#[test]
fn a_cell_without_a_number_is_a_hole_only_if_that_is_said() {
    let rows = "  - 10  1  -\n  8  5 12  3\n 11  2  9  6\n  -  7  4  -";
    for mark in ["-", ".", "0", " "] {
        let error = crate::worded(&judged("", rows.replace('-', mark), None).unwrap_err());
        assert!(
            error.contains("a hole, or a square") && error.contains(&format!("HoleChar(Some('{mark}'))")),
            "{error}"
        );
    }
    assert!(judged("", rows.replacen('-', "#", 1), None).unwrap().to_string().contains("misses 3 squares"));
    let blank = rows.replace('-', " ");
    assert!(judged("size(4). open.", blank, None).unwrap().to_string().contains("misses 4 squares"));
    let half = judged("size(3,4). open.", ",,,\n,9,,5\n,6,,", None).unwrap();
    assert!(half.to_string().contains("the numbers 1 to 4 are missing"), "{half}");
}

#[test]
fn whatever_list_writes_verify_reads() {
    let larger = ["size(5,6).", "size(5). open. start(1,1).", "size(3,10)."].map(problem);
    for problem in brute::cases(50, 300).map(|case| case.0).chain(larger) {
        let tours: Vec<Tour> =
            knighttour::list(&problem, &Options::new()).unwrap().directed(true).take(20).map(Result::unwrap).collect();
        if tours.len() < 2 {
            continue;
        }
        for format in FORMATS.into_iter().chain([Format::Tsplib]) {
            let gap = if matches!(format, Format::Grid | Format::Csv) { "\n\n" } else { "\n" };
            let text = tours.iter().map(|tour| tour.format(format)).collect::<Vec<_>>().join(gap);
            let verdicts = verify_each(problem.clone().into(), &Source::new("list", &*text), Some(format)).unwrap();
            let read: Vec<_> = verdicts.iter().filter_map(Verdict::tour).cloned().collect();
            assert_eq!(read, tours, "{problem}{text}");
        }
    }
}

#[test]
fn each_of_several_tours_gets_its_own_verdict() {
    let [one, mut broken, other] = [1, 2, 3].map(|seed| squares(&tour("size(5,6). open.", seed)));
    broken.swap(10, 11);
    let [one, broken, other] = [one, broken, other].map(|path| Tour::new(5, 6, false, path).unwrap());
    for format in FORMATS {
        let texts = [&one, &broken, &other].map(|tour| tour.format(format));
        let mut joined: Vec<String> =
            ["\n", "\n\n", "\n\nAnother one:\n", "\n-----\n"].map(|gap| texts.join(gap)).into();
        joined.push(texts.iter().zip(1..).map(|(text, number)| format!("Solution {number}: {text}\n")).collect());
        if matches!(format, Format::Grid | Format::Csv) {
            let row = |row: usize| {
                texts.each_ref().map(|text| text.lines().nth(row).unwrap()).join(if format == Format::Csv {
                    ",,"
                } else {
                    "      "
                })
            };
            joined.push((0..5).map(row).collect::<Vec<_>>().join("\n"));
            joined.push(texts.each_ref().map(|text| text.replace('\n', "\n\n")).join("\n\n\n"));
        } else {
            joined.push(format!("[{}]", texts.join(", ")));
        }
        for text in joined {
            assert_eq!(validity("size(5,6). open.", &text), [true, false, true], "{text}");
            assert!(format == Format::Index || validity("", &text) == [true, false, true], "{text}");
        }
        assert_eq!(validity("size(5,6). open.", &format!("{0}\n\n{0}", texts[1])), [false; 2]);
        let first_faulty = judged("size(5,6). open.", texts.join("\n\n"), None).unwrap();
        assert!(first_faulty.tour().is_none() && first_faulty.warnings()[0].contains("holds 3 tours"));
    }
    let mixed = FORMATS.iter().zip([&one, &other].repeat(3)).map(|(&format, tour)| tour.format(format) + "\n\n");
    assert_eq!(validity("size(5,6). open.", &mixed.collect::<String>()), [true; 6]);
    assert_eq!(validity("", &format!("{}\n{}", one.format(Format::Algebraic), one.format(Format::Grid))), [true]);
}

#[test]
fn of_a_solvers_answers_the_last_is_kept_and_any_that_is_wrong() {
    let [first, last] = [1, 2].map(|seed| tour("size(6).", seed));
    let [earlier, later] = [&first, &last].map(|tour| tour.format(Format::Asp).replace('.', ""));
    let quoted = |atoms: &str| format!("{{\"Value\": {:?}}}", atoms.split(' ').collect::<Vec<_>>());
    for text in [
        format!("{earlier}\n{later}\nSATISFIABLE"),
        format!("Answer: 1\n{earlier}\nAnswer: 2\n{later}\nSATISFIABLE\n\nModels : 2+\nTime : 0.01s"),
        format!("{{{earlier}}}\n{{{later}}}"),
        format!(
            "{{\n\"Solver\": \"clingo\",\n\"Call\": [{{\"Witnesses\": [{},\n{}]}}]}}",
            quoted(&earlier),
            quoted(&later)
        ),
    ] {
        assert!(assert_reads(builder("size(6)."), &text, &squares(&last)).warnings()[0].contains("2 answers"));
        let first_move = earlier.split(' ').next().unwrap();
        assert_eq!(validity("size(6).", &text.replacen(first_move, "move(1,1,1,2)", 1)), [false, true], "{text}");
    }
}

#[test]
fn a_list_that_is_cut_short_is_never_all_valid() {
    for facts in ["size(5,6).", "size(3,4). open.", "size(4). forbidden(1,1;1,4;4,1;4,4)."] {
        let tours: Vec<Tour> = knighttour::list(&problem(facts), &Options::new())
            .unwrap()
            .directed(true)
            .take(2)
            .map(Result::unwrap)
            .collect();
        for format in FORMATS.into_iter().chain([Format::Tsplib]) {
            let [one, other] = [0, 1].map(|place| tours[place].format(format));
            let gap = if matches!(format, Format::Grid | Format::Csv) { "\n\n" } else { "\n" };
            // Only a digit or a keyword shows that a tour has begun. A first square alone may repeat the last tour's start.
            let begun = match format {
                Format::Tsplib => "NAME".len(),
                Format::Algebraic => "a1 b3".len(),
                _ => other.find(|each: char| each.is_ascii_digit()).unwrap() + 2,
            };
            for (length, stated) in (begun..other.len()).flat_map(|length| [(length, facts), (length, "")]) {
                let text = format!("{one}{gap}{}", &other[..length]);
                let Ok(verdicts) = verify_each(builder(stated), &Source::new("list", &*text), None) else { continue };
                let found: Option<Vec<_>> = verdicts.iter().map(|verdict| verdict.tour().map(squares)).collect();
                assert!(found.is_none_or(|found| found == tours.iter().map(squares).collect::<Vec<_>>()), "{text}");
            }
        }
    }
}

#[test]
fn a_tour_must_close_if_that_is_asked_with_or_without_a_size() {
    let (open, closed) = (tour("size(3,4). open.", 1), tour("size(5,6).", 1));
    for format in [Format::Asp, Format::Grid, Format::Algebraic, Format::Json] {
        let is_valid =
            |tour: &Tour| each(ProblemBuilder::new().closed().clone(), &tour.format(format))[0].tour().is_some();
        assert_eq!([&open, &closed].map(is_valid), [false, true], "{format}");
    }
}

#[test]
fn a_garbled_tour_is_refused_for_that_cause() {
    let cases: [(&[u8], &str); 4] = [
        ("１,４,７,１０\n１２,９,２,５\n３,６,１１,８".as_bytes(), "full-width"),
        ("1,4,7,10\n１２,９,２,５\n3,6,11,8".as_bytes(), "full-width"),
        (b"\x1b[31m1\x1b[0m 4 7 10\n12 9 2 5\n3 6 11 8", "colour codes"),
        (b"1 4 7\n6 \xd7 2\n3 8 5", "not UTF-8"),
    ];
    for (bytes, cause) in cases {
        assert!(judged("", bytes, None).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn what_is_left_out_is_named() {
    let whole = solved(&problem("size(5,6). open.")).unwrap();
    let grid = " 1  4  7 10\n12  9  2  5\n 3  6 11  8";
    for extra in ["13 14 15 16", " 1  2  3  4\n 1  2  3  5", "13"] {
        assert_eq!(validity("", &format!("{grid}\n{extra}")), [false], "{extra}");
    }
    for (slip, typo) in [("11", "ll"), (" 1 ", " l "), ("10", "1O"), ("12", "I2"), (" 8", " B")] {
        for text in [
            grid.replace(slip, typo),
            grid.replace(slip, typo).replace("  ", " ").replace(' ', ",").replace("\n,", "\n")[1..].into(),
        ] {
            let error = judged("", &*text, None).map(|verdict| verdict.to_string()).expect_err(&text).to_string();
            assert!(error.contains(&format!("`{}`", typo.trim())), "{text}\n{error}");
        }
    }
    let among_others = each(builder(""), &format!("{grid}\n\n{}", grid.replace("11", "ll")));
    assert!(among_others[1].tour().is_none() && among_others[1].warnings()[0].contains("tour:7: `ll`"));
    let steps = listed(&squares(&whole), "Step $K: ($R, $C)", "\n").replace("Step 9:", "Oops, was it");
    let verdict = judged("size(5,6). open.", steps.replace("Oops, was it (", "Oops, was it 9, ("), None).unwrap();
    assert!(verdict.warnings().concat().contains("line 9 "), "{verdict}{:?}", verdict.warnings());
    let misspelled = judged("size(5,6). open.", whole.format(Format::Asp).replacen("move", "mvoe", 1), None).unwrap();
    assert!(misspelled.warnings()[0].contains("mvoe("));
}

#[test]
fn a_letter_is_a_piece_only_where_it_cannot_be_a_file() {
    for (name, columns, column) in
        [("Nf3", 8, 6), ("sc3", 8, 3), ("Kb3", 8, 2), ("Nf3", 400, 370), ("ab3", 8, 28), ("♞f3", 400, 6)]
    {
        let mut builder = ProblemBuilder::new();
        builder.size(3, columns).unwrap().start(name.parse::<knighttour::SquareName>().unwrap());
        let typed = builder.given_text(&format!("{name} a1")).unwrap().build().unwrap();
        assert_eq!([typed.start().unwrap(), typed.given_moves().next().unwrap().from()], [Square::new(1, column); 2]);
    }
    let wide = tour("size(3,800).", 1);
    for text in [wide.format(Format::Algebraic), wide.format(Format::Algebraic).to_uppercase()] {
        assert_reads(builder(""), &text, &squares(&wide));
    }
}

#[test]
fn a_tour_that_counts_up_is_no_ruler() {
    assert_eq!(validity("size(1,4). leaper(0,1). open.", "1 2 3 4\n\n4 3 2 1"), [true; 2]);
}

#[test]
fn a_binary_file_is_named_for_what_it_is() {
    let zipped = |entry: &str| [b"PK\x03\x04", &[0; 26][..], entry.as_bytes(), &[0; 100]].concat();
    let files = [
        (b"GIF89a\x01\0\x01\0".to_vec(), "a picture (GIF)"),
        (zipped("xl/workbook.xml"), "a spreadsheet (XLSX)"),
        (zipped("tour.csv"), "an archive (ZIP)"),
        (b"%PDF-1.7\n".to_vec(), "a document (PDF)"),
        (b"1\0,\x002\0".to_vec(), "a NUL byte"),
    ];
    for (bytes, kind) in files {
        let source = Source::new("file", bytes);
        let as_tour = verify_each(ProblemBuilder::new(), &source, None).unwrap_err();
        let as_problem = ProblemBuilder::new().read(&source).map(drop).unwrap_err();
        assert!(
            [&as_tour, &as_problem].iter().all(|error| error.to_string().contains(kind)),
            "{as_tour}\n{as_problem}"
        );
    }
    // These titles begin as a bitmap and a Windows program do.
    for title in ["BMW's tour", "MZ club"] {
        assert_eq!(validity("", &format!("{title}\n1 4 7 10\n12 9 2 5\n3 6 11 8\n")), [true]);
    }
}
