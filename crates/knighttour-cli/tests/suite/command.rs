use crate::{repository, shell};

/// A script, its exit code, the beginning of its output, and a part of its messages.
pub fn expect(cases: &[(&str, i32, &str, &str)]) {
    for &(script, code, output, message) in cases {
        let ran = shell(script);
        let output_fits = ran.1.starts_with(output) && ran.1.is_empty() == output.is_empty();
        assert!(ran.0 == code && output_fits && ran.2.contains(message), "{script}\n{ran:?}");
    }
}

#[test]
fn both_protocols() {
    expect(&[
        ("echo 'size(8). givenmove(7,5,8,7).' | knighttour solve", 0, "move(1,1,", ""),
        ("knighttour solve 7", 1, "UNSATISFIABLE\n", "--open"),
        ("knighttour solve 300 --seed 1 --time-limit 0", 3, "UNKNOWN\n", "time limit"),
        ("echo 'size(8' | knighttour solve", 2, "", "<stdin>:2:1"),
        ("knighttour solve 8 --bogus", 2, "", "--bogus"),
        ("knighttour solve missing.lp", 2, "", "cannot read missing.lp"),
        ("knighttour solve 8 --competition", 10, "ANSWER\nmove(", ""),
        ("knighttour solve 7 --competition", 20, "INCONSISTENT\n", "25 dark"),
        ("knighttour solve 300 --seed 1 --time-limit 0 --competition", 1, "UNKNOWN\n", ""),
        ("knighttour solve 0 --competition", 128, "", "below 1"),
        ("knighttour solve 8 --competition --bogus", 128, "", "--bogus"),
    ]);
}

#[test]
fn the_other_commands_use_the_same_codes() {
    expect(&[
        ("knighttour solve 6 --format csv | knighttour verify --tour -", 0, "VALID: a closed tour", ""),
        ("echo a1 b3 b4 | knighttour verify 8 --tour -", 1, "INVALID", "b3 to b4"),
        ("echo hello | knighttour verify 8 --tour -", 2, "", "found no tour"),
        ("knighttour verify - --tour -", 2, "", "only once"),
        ("echo a1 b3 b4 | knighttour convert --tour - --format grid", 1, "", "only a valid tour"),
        ("knighttour count 5", 0, "0\n", ""),
        ("knighttour count 8 --limit 2", 0, "2\n", ""),
        ("knighttour count 8 --memory 20M", 3, "UNKNOWN\n", "--memory"),
        ("knighttour count 100", 3, "UNKNOWN\n", "out of reach"),
        ("knighttour list 5", 1, "", "13 dark"),
        ("knighttour list 5x6 --directed | sort -u | wc -l | tr -d ' '", 0, "16\n", ""),
        ("knighttour search 4 --open --stats", 1, "UNSATISFIABLE\n", "visits: "),
        ("knighttour search 8 --method backtrack --time-limit 0.05", 3, "UNKNOWN\n", ""),
        ("knighttour generate 7", 2, "", "holes"),
        ("knighttour construct 4x1000000000", 1, "UNSATISFIABLE\n", "Schwenk"),
        ("knighttour construct 8 --step 65", 2, "", "no step 65"),
        ("knighttour construct 8 --symmetry quarter", 1, "UNSATISFIABLE\n", "quarter turn"),
        ("knighttour draw 7 --format svg", 1, "<svg", "25 dark"),
        ("knighttour draw 5000 --seed 1 -o big.png; code=$?; ls -A; exit $code", 2, "", "--window"),
        ("knighttour draw 8 -o tour.jpeg", 2, "", "--format"),
        ("knighttour completions bash", 0, "_knighttour()", ""),
        ("knighttour man | grep 'KNIGHTTOUR COUNT'", 0, ".SH", ""),
    ]);
}

#[test]
fn several_tours_get_a_line_each() {
    let broken = "knighttour list 5x6 --format grid | sed '8s/^/99/' |";
    expect(&[
        ("knighttour list 5x6 | knighttour verify 5x6 --tour - | grep -c ^VALID", 0, "8\n", ""),
        (
            &format!("{broken} knighttour verify 5x6 --tour - > out; echo $?; cut -c1 out"),
            0,
            "1\nV\nI\nV\n",
            "tour 2, on line 7:",
        ),
        (
            "knighttour list 5x6 --format csv > a; knighttour list 5x6 | knighttour convert --tour - --format csv | cmp - a",
            0,
            "",
            "",
        ),
        (&format!("{broken} knighttour convert --tour - --format csv"), 1, "", "nothing is written"),
    ]);
}

#[test]
fn advice_can_be_taken() {
    assert!(!shell("knighttour construct 8 --symmetry quarter; knighttour solve 5 --start b1").2.contains("--open"));
    expect(&[("knighttour construct 8 --square Nf3 > a; knighttour construct 8 --square 6,6 | cmp - a", 0, "", "")]);
}

#[test]
fn threads_change_no_answer() {
    // The larger answers are written by a second thread.
    for job in ["solve 500 --seed 2", "construct 700 --format grid", "solve 22 --leaper 1,8 --format json", "count 6"] {
        let [one, three] = [1, 3].map(|threads| shell(&format!("knighttour {job} --threads {threads}")));
        assert!(one == three && !one.1.is_empty(), "{job}");
    }
    expect(&[
        ("knighttour solve 8 --threads 0", 2, "", "from 1"),
        ("knighttour solve 8 --threads 1000000", 0, "move(", ""),
    ]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failed_write() {
    expect(&[
        ("knighttour solve 8 > /dev/full", 2, "", "cannot write"),
        ("knighttour solve 600 --threads 2 > /dev/full", 2, "", "No space"),
    ]);
}

#[test]
fn inputs_and_options_are_merged() {
    let script = "echo 'forbidden(1,1). colour(red).' > holes.lp; echo 'givenmove(4,4,2,3).' | knighttour solve 7 holes.lp - --start d4";
    expect(&[
        (script, 2, "", "holes.lp:1:17: unknown predicate colour/1"),
        (&format!("{script} --facts-only"), 0, "move(4,4,2,3). ", ""),
        ("echo 'size(6).' | tee a.lp > b.lp; knighttour solve *.lp", 2, "", "a.lp and b.lp each state a board"),
        ("knighttour solve 6 --hole 7,1", 2, "", "the hole (7,1) is off"),
        ("knighttour count 6 --memory 1GBB", 2, "", "such as 500M"),
        ("knighttour count 6 --memory '0.5 GiB'", 0, "9862", ""),
    ]);
}

#[test]
fn json_gives_the_status_and_the_reason() {
    let json = |arguments: &str| {
        serde_json::from_str::<serde_json::Value>(&shell(&format!("knighttour solve --format json {arguments}")).1)
            .unwrap()
    };
    assert_eq!(json("6")["status"], "tour");
    assert_eq!(json("7")["reason"]["figures"], serde_json::json!({"light": 24, "dark": 25}));
    assert_eq!(json("300 --seed 1 --time-limit 0")["status"], "unknown");
}

#[test]
fn an_explanation_can_be_fed_back() {
    let script =
        "echo 'size(8). forbiddenmove(1,1,1,2). givenmove(7,5,8,7;2,3,4,4;3,2,5,3).' | knighttour solve --explain --stats 2> why.lp
        grep -v '^%' why.lp; knighttour solve 8 why.lp";
    expect(&[(script, 1, "UNSATISFIABLE\ngivenmove(2,3,4,4).\ngivenmove(3,2,5,3).\nUNSATISFIABLE\n", "dead end")]);
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    expect(&[
        ("knighttour solve 6 -o tour && ls -A && knighttour verify 6 --tour tour", 0, "tour\nVALID", ""),
        ("echo old > tour; knighttour solve 0 -o tour; ls -A; cat tour", 0, "tour\nold\n", "below 1"),
        (
            "echo old > tour; knighttour list 8 --time-limit 0.05 -o tour; echo $?; ls -A; cat tour",
            0,
            "3\ntour\nold\n",
            "",
        ),
        (
            "echo old > real; chmod 600 real; ln -s real link; knighttour count 6 -o link; cat real; ls -l real",
            0,
            "9862\n-rw-------",
            "",
        ),
        ("knighttour solve 6 -o missing/tour", 2, "", "cannot write missing/tour"),
        ("knighttour count 6 -o /dev/stdout | cat", 0, "9862\n", ""),
        ("echo keep > f; knighttour count 6 -o /dev/stdout >> f; cat f", 0, "keep\n9862\n", ""),
        ("echo keep > f; knighttour count 6 -o /dev/fd/3 3>> f; cat f", 0, "keep\n9862\n", ""),
        ("(echo a; knighttour count 6 -o /dev/stdout; echo b) > f; cat f", 0, "a\n9862\nb\n", ""),
        ("ln -s a b; ln -s b a; knighttour count 6 -o a", 2, "", "cannot write a"),
        ("(ulimit -f 1; knighttour solve 100 -o tour); echo $?; ls -A; echo end", 0, "2\nend\n", "cannot write"),
    ]);
}

#[test]
fn the_extension_chooses_the_format_unless_one_is_given() {
    let tours = [("csv", "csv"), ("JSON", "json"), ("lp", "asp"), ("tour", "tsplib"), ("txt", "asp")];
    let graphs = [("dot", "dot"), ("col", "dimacs"), ("hcp", "hcp"), ("out", "json")];
    let jobs =
        ["solve 6", "list 5x6", "sample 6", "search 6", "construct 6", "best 5x6 --most turns", "convert --tour t"];
    let cases = jobs.iter().flat_map(|job| tours.map(|each| (job, each))).chain(graphs.map(|each| (&"graph 4", each)));
    for (job, (extension, format)) in cases {
        let script = format!(
            "knighttour solve 6 > t; knighttour {job} -o a.{extension} && knighttour {job} --format {format} | cmp - a.*"
        );
        assert_eq!(shell(&script).0, 0, "{script}");
    }
    for job in [
        "solve 6 -o a.png",
        "list 6 -o a.dot",
        "graph 6 -o a.csv",
        "puzzle 6 -o a.dot",
        "generate 6 -o a.json",
        "count 6 --moves -o a.json",
        "count 6 -o a.svg",
        "hint 6 -o a.pdf",
        "best 6 --most turns -o a.jpg",
    ] {
        expect(&[(&format!("knighttour {job}; code=$?; ls -A; exit $code"), 2, "", "names the format")]);
    }
    expect(&[
        ("knighttour solve 6 --format algebraic -o a.json; cat a.json", 0, "a6 ", ""),
        ("knighttour graph 6 --given 'a1 b3' -o a.col", 2, "", "cannot take given moves"),
    ]);
}

#[test]
fn an_answer_never_replaces_its_input() {
    let files = "echo 'size(6).' > a.lp; ln -s a.lp link; knighttour solve 6 > t; cat a.lp t > before";
    for job in [
        "solve a.lp -o ./a.lp",
        "solve a.lp -o link",
        "count link -o a.lp --moves --format svg",
        "solve -o a.lp < a.lp",
        "convert --tour t -o t",
    ] {
        let script = format!("{files}; knighttour {job}; echo $?; cat a.lp t | cmp - before");
        expect(&[(&script, 0, "2\n", "would replace its input")]);
    }
}

#[test]
fn the_examples_in_the_help_work() {
    let files =
        "knighttour generate 8 --given-percent 20 -o instance.lp; knighttour solve instance.lp -o clingo-output.txt
        knighttour solve 6 --format csv -o spreadsheet.csv; knighttour puzzle 5 --kind hidato | sed 1d > mine.txt";
    let commands = shell("knighttour --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\) .*/\\1/p' | grep -v help").1;
    for command in commands.split_whitespace() {
        let examples = shell(&format!("knighttour {command} --help | sed '1,/^Examples/d'")).1;
        assert!(examples.contains("knighttour"), "{command}");
        for example in examples.lines() {
            let ran = shell(&format!(
                "{files}\ncp '{}' logo.png\n{example}",
                repository().join("examples/horse.png").display()
            ));
            assert_eq!(
                ran.0,
                i32::from(example.contains("--explain") || example.contains("--proof")),
                "{example}\n{}",
                ran.2
            );
        }
    }
    assert_eq!(commands.split_whitespace().count(), 18);
}
