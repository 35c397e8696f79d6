//! Writing tours, and reading them as people save them.

use knighttour::{Format, Options, Tour};

use crate::{brute, judged, problem, solved, squares, utf16};

const FORMATS: [Format; 7] =
    [Format::Asp, Format::Grid, Format::Csv, Format::Algebraic, Format::Index, Format::Json, Format::Tsplib];
const GRID: &str = " 1  4  7 10\n12  9  2  5\n 3  6 11  8";

fn read(problem_text: &str, text: impl Into<Vec<u8>>) -> Tour {
    let text = text.into();
    let shown = String::from_utf8_lossy(&text).into_owned();
    let verdict = judged(problem_text, text, None).unwrap_or_else(|error| panic!("{shown}\n{error}"));
    verdict.tour().unwrap_or_else(|| panic!("{shown}\n{verdict}")).clone()
}

#[test]
fn each_notation_is_written_as_specified() {
    let tour = read("", GRID);
    assert_eq!(tour.format(Format::Grid), GRID);
    assert_eq!(tour.format(Format::Csv), "1,4,7,10\n12,9,2,5\n3,6,11,8");
    assert_eq!(tour.format(Format::Algebraic), "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2");
    assert_eq!(tour.format(Format::Index), "[0, 6, 8, 1, 7, 9, 2, 11, 5, 3, 10, 4]");
    assert!(
        tour.format(Format::Asp).starts_with("move(1,1,2,3). move(2,3,3,1). ")
            && tour.format(Format::Asp).ends_with(" move(3,3,2,1).")
    );
    assert!(
        tour.format(Format::Json)
            .starts_with(r#"{"version":1,"rows":3,"columns":4,"closed":false,"squares":[[1,1],[2,3],"#)
    );
    let ring = read("", "1 4 7\n6 # 2\n3 8 5");
    assert_eq!(ring.format(Format::Index), "[0, 5, 6, 1, 8, 3, 2, 7, 0]");
    assert_eq!(ring.format(Format::Csv), "1,4,7\n6,#,2\n3,8,5");
}

#[test]
fn every_notation_survives_a_round_trip() {
    let larger =
        ["size(30,60).", "size(9,7). open.", "size(7). forbidden(1,1).", "size(10). leaper(2,3).", "size(1). open."]
            .map(problem);
    for problem in brute::cases(30, 400).map(|case| case.0).chain(larger) {
        let Ok(tour) = solved(&problem) else { continue };
        for format in FORMATS {
            let verdict = judged(&problem.to_string(), tour.format(format), Some(format))
                .unwrap_or_else(|error| panic!("{problem}{}\n{error}", tour.format(format)));
            assert_eq!(verdict.tour(), Some(&tour), "{problem}{format}\n{verdict}");
            match judged(&problem.to_string(), tour.format(format), None) {
                Ok(verdict) => assert_eq!(verdict.tour(), Some(&tour), "{problem}{format}"),
                Err(error) => assert!(crate::worded(&error).contains("(Notation("), "{problem}{error}"),
            }
        }
    }
}

#[test]
fn files_as_people_save_them() {
    let tour = knighttour::solve(&problem("size(6,8)."), &Options::new().seed(2)).unwrap().tour().unwrap();
    for format in FORMATS {
        let clean = tour.format(format) + "\n";
        let mut variants: Vec<Vec<u8>> = vec![
            clean.replace('\n', "\r\n").into(),
            format!("\u{FEFF}{clean}").into(),
            utf16(&clean, u16::to_le_bytes),
            utf16(&clean, u16::to_be_bytes),
            format!("Knight's tour of 6 by 8\n\n{clean}").into(),
            clean.replace('\n', "  \n\n").into(),
            format!("```\n{clean}```\n").into(),
        ];
        if format != Format::Json {
            variants.extend(
                [clean.to_uppercase(), clean.replace(' ', "\t"), format!("{clean}Time: 0.3 s\n")]
                    .map(String::into_bytes),
            );
        }
        for variant in variants {
            assert_eq!(read("size(6,8).", variant), tour);
        }
    }
}

#[test]
fn the_other_spellings_of_each_notation() {
    let spellings = [
        "0 3 6 9\n11 8 1 4\n2 5 10 7",
        "01 04 07 10\n12 09 02 05\n03 06 11 08",
        "+--+--+--+--+\n| 1| 4| 7|10|\n+--+--+--+--+\n|12| 9| 2| 5|\n+--+--+--+--+\n| 3| 6|11| 8|\n+--+--+--+--+",
        "   a  b  c  d\n3  1  4  7 10\n2 12  9  2  5\n1  3  6 11  8\n   a  b  c  d",
        "    1  2  3  4\n1 │ 1  4  7 10\n2 │12  9  2  5\n3 │ 3  6 11  8",
        "[[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]",
        "[[ 1  4  7 10]\n [12  9  2  5]\n [ 3  6 11  8]]",
        "My tour;;;\n;;;\n1;4;7;10\n12;9;2;5\n;;;\n3;6;11;8\n",
        "\"1\",\"4\",\"7\",\"10\"\n\"12\",\"9\",\"2\",\"5\"\n\"3\",\"6\",\"11\",\"8\"",
        ",0,1,2,3\n0,1.0,4.0,7.0,10.0\n1,12.0,9.0,2.0,5.0\n2,3.0,6.0,11.0,8.0",
        "1,4,,7,10\n12,9,,2,5\n3,6,,11,8",
        "```csv\n1,4,7,10\n12,9,2,5\n3,6,11,8\n```",
        "col1,col2,col3,col4\n1,4,7,10\n12,9,2,5\n3,6,11,8",
        "\t1,0\t4,0\t7,0\t10,0\n\t12,0\t9,0\t2,0\t5,0\n\t3,0\t6,0\t11,0\t8,0",
        "1. Na3 2. Nc2 3. Na1 4. Nb3 5. Nd2 6. Nb1 7. Nc3 8. Nd1 9. Nb2 10. Nd3 11. Nc1 12. Na2",
        "A3, NC2, NA1, NB3, ND2, NB1, NC3, ND1, NB2, ND3, NC1, NA2",
        "a3-c2-a1-b3 -> d2 -> b1\nc3,d1,b2,d3,c1,a2",
        "Tour: 1 7 9 2 8 10 3 12 6 4 11 5",
        "0\n6\n8\n1\n7\n9\n2\n11\n5\n3\n10\n4",
        "(0,0) (1,2) (2,0) (0,1) (1,3) (2,1) (0,2) (2,3) (1,1) (0,3) (2,2) (1,0)",
        "[[1,1],[2,3],[3,1],[1,2],[2,4],[3,2],[1,3],[3,4],[2,2],[1,4],[3,3],[2,1]]",
        "row,column\n1,1\n2,3\n3,1\n1,2\n2,4\n3,2\n1,3\n3,4\n2,2\n1,4\n3,3\n2,1",
        "clingo version 5.8.0\nReading from move.lp\nSolving...\nAnswer: 1\nmove(3,3,2,1) move(1,4,3,3) remove(1,1,1,1) move(2,2,1,4) move(3,4,2,2) \
         move(1,3,3,4) move(3,2,1,3) move(2,4,3,2) move(1,2,2,4) move(3,1,1,2) move(1, 1, 2, 3) move(2,3,3,1)\nSATISFIABLE\n\nModels       : 1+",
    ];
    for text in spellings {
        assert_eq!(squares(&read("size(3,4). open.", text)), squares(&read("", GRID)), "{text}");
    }
}

#[test]
fn two_valid_readings_name_the_option_that_decides() {
    // Read as a grid and as a list of indices, this gives two different tours of the wazir.
    let wazir = "size(2). leaper(0,1).";
    let error = crate::worded(&judged(wazir, "4 3\n1 2", None).unwrap_err());
    assert!(error.contains("Notation(\"grid\")") && error.contains("Notation(\"index\")"), "{error}");
    assert_ne!(
        judged(wazir, "4 3\n1 2", Some(Format::Grid)).unwrap().tour(),
        judged(wazir, "4 3\n1 2", Some(Format::Index)).unwrap().tour()
    );
}

#[test]
fn what_fits_no_notation_is_an_error() {
    let cases = [
        ("", "found no tour"),
        ("UNSATISFIABLE", "found no tour"),
        ("[0, 6, 8, 1]", "needs the size"),
        ("1 4 7 10\n12 9 2\n3 6 11 8", "3 cells"),
        ("1 4 7 10\n12 9 2O 5\n3 6 11 8", "`2O`"),
        ("move(1,1,2).", "move(X1,Y1,X2,Y2)"),
        ("{\"squares\": [[[[[[", "bad JSON"),
        ("{\"version\": 2, \"squares\": []}", "version 2"),
    ];
    for (text, words) in cases {
        let error = judged("", text, None).expect_err(text).to_string();
        assert!(error.contains(words), "{text}\n{error}");
    }
    assert!(judged("", "[".repeat(1_000_000), None).is_err());
}
