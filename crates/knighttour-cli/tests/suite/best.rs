use crate::command::expect;
use crate::{repository, shell};

#[test]
fn the_best_tour_and_its_figures() {
    let logo = repository().join("examples/horse.png").display().to_string();
    expect(&[
        ("knighttour best 6 --fewest turns", 0, "move(1,1,", "turns: 32\nbound: 32\noptimal: yes\n"),
        (
            "knighttour best 6 --most CROSSINGS --format json",
            0,
            "{\"version\":1,\"status\":\"tour\"",
            "crossings: 66\n",
        ),
        (
            "knighttour best 3 --most squares --format csv | sed -n 2p | cut -d, -f2",
            0,
            "#\n",
            "left out: (2,2)\nsquares: 8\n",
        ),
        (
            "knighttour best 7 --most squares --format grid | knighttour verify --tour -",
            0,
            "VALID: a closed tour of 48",
            "",
        ),
        ("knighttour best 60 --fewest turns --time-limit 1 | knighttour verify 60 --tour -", 0, "VALID", "optimal: no"),
        ("knighttour best 7 --fewest turns", 1, "UNSATISFIABLE\n", "best --most squares"),
        ("knighttour best 2 --most squares", 1, "UNSATISFIABLE\n", "no cycle of any length"),
        ("knighttour best 300 --hole 1,1 --hole 1,2 --fewest turns --time-limit 0", 3, "UNKNOWN\n", "time limit"),
        ("knighttour best 6 --surface torus --fewest turns", 2, "", "cannot take a board with joined edges"),
        // No cycle of a wazir makes two moves side by side in one direction, but only a narrow board is searched in time.
        (
            "knighttour best 9 --leaper wazir --given 'd4 e4' --given 'd5 e5' --most squares",
            1,
            "UNSATISFIABLE\n",
            "any length",
        ),
        (
            "knighttour best 21 --leaper wazir --given 'j10 k10' --given 'j11 k11' --most squares",
            3,
            "UNKNOWN\n",
            "fixed effort",
        ),
        (
            "knighttour best 12 --open --symmetry left-right --most squares",
            1,
            "UNSATISFIABLE\n",
            "no path of any length",
        ),
        ("knighttour best 6", 2, "", "--fewest"),
        ("knighttour best 6 --fewest turns --most squares", 0, "move(1,1,", "turns: 32\nbound: 32\nsquares: 36\n"),
        ("knighttour best 6 --fewest turns --style plotter", 2, "", "only a picture"),
        ("knighttour best 5 --most squares --format svg", 0, "<svg", "squares: 24"),
        (
            &format!("knighttour best '{logo}' --across 20 --most squares -o a.pdf && head -c 4 a.pdf"),
            0,
            "%PDF",
            "left out: ",
        ),
        (&format!("knighttour solve '{logo}'"), 2, "", "--across N"),
        (&format!("knighttour solve - --across 20 < '{logo}'"), 1, "UNSATISFIABLE\n", "best --most squares"),
    ]);
    for hopeless in ["knighttour solve 8 --given 'a1 a2'", "knighttour best 2 --most squares"] {
        assert!(!shell(hopeless).2.contains("--most squares"), "{hopeless}");
    }
}

#[test]
fn sums_need_rows_and_columns_alone() {
    let stats =
        |board: &str| shell(&format!("knighttour solve {board} | knighttour verify {board} --tour - --stats")).2;
    assert!(stats("6 --surface torus").starts_with("row sums: "));
    assert!(stats("5x6").contains("\nsemi-magic: no\nmagic: no\n") && !stats("5x6").contains("diagonal sums"));
    assert!(!stats("2x3x4").contains("magic"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_the_search_and_the_best_is_written() {
    let script = format!(
        "knighttour best 40 --fewest crossings --time-limit 600 -o out & {}; sleep 0.3; kill $!; wait $!; echo $?; \
         knighttour verify 40 --tour out",
        crate::stopping::AWAIT_DRAFT
    );
    expect(&[(&script, 0, "143\nVALID", "optimal: no")]);
}
