use fastrand::Rng;
use knighttour::{CountOptions, Options, Size, count, count_lengths};

use crate::problem;

#[test]
fn a_range_gives_what_each_length_does_by_itself() {
    let mut rng = Rng::with_seed(1);
    let pieces = [
        "",
        "",
        "",
        "leaper(0,1).",
        "leaper(0,1). leaper(1,1).",
        "leaper(1,2). leaper(0,2).",
        "leaper(0,1). surface(cylinder).",
    ];
    let extras = [
        "",
        "",
        "open.",
        "open.",
        "open. start(1,1).",
        "open. start(2,1). end(1,3).",
        "givenmove(1,1,2,3).",
        "givenmove(2,2,2,3). open.",
        "givenmove(1,1,2,3). givenmove(2,1,1,3). open.",
        "symmetry(top_bottom).",
        "clue(1,2,1).",
        "extramove(1,1,2,2). extramove(2,1,1,3).",
    ];
    for _ in 0..400 {
        let (piece, extra) = (rng.choice(pieces).unwrap(), rng.choice(extras).unwrap());
        let (rows, longest) =
            if piece.is_empty() { (rng.i32(3..5), rng.i32(7..12)) } else { (rng.i32(2..4), rng.i32(4..8)) };
        let mut far: Vec<(i32, String)> = Vec::new();
        for _ in 0..rng.u8(..3) {
            let (row, column) = (rng.i32(1..=rows), rng.i32(2..=longest));
            let (down, right) = if piece.starts_with("leaper(0,1)") { (0, 1) } else { (1, 2) };
            if rng.bool() {
                far.push((column, format!("forbidden({row},{column}).")));
            } else if column > right && row > down {
                far.push((column, format!("forbiddenmove({},{},{row},{column}).", row - down, column - right)));
            }
        }
        let board = |columns: i32| {
            let facts: String = far.iter().filter(|fact| fact.0 <= columns).map(|fact| fact.1.as_str()).collect();
            problem(&format!("size({rows},{columns}). {piece} {extra} {facts}"))
        };
        let what = CountOptions::new().directed(rng.bool()).classes(rng.u8(..10) == 0);
        let Ok(counts) = count_lengths(&board(longest), 3, &what, &Options::new()) else {
            assert!(piece.contains("surface") && extra.contains("extramove"));
            continue;
        };
        let alone =
            (3..=longest).map(|columns| (columns as u32, count(&board(columns), &what, &Options::new()).unwrap()));
        assert_eq!(
            counts.map(Result::unwrap).collect::<Vec<_>>(),
            alone.collect::<Vec<_>>(),
            "{what:?} {}",
            board(longest)
        );
    }
}

/// OEIS A175855 and A083386.
#[test]
fn published_rows() {
    let row = |text: &str, shortest| {
        let counts = count_lengths(&problem(text), shortest, &CountOptions::new(), &Options::new()).unwrap();
        counts.map(|each| each.unwrap().1.to_u128().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(row("size(5,12).", 4), [0, 0, 8, 0, 44_202, 0, 13_311_268, 0, 4_557_702_762]);
    assert_eq!(row("size(5,8). open.", 4), [82, 864, 18_784, 622_868, 18_061_054]);
}

#[test]
fn a_range_is_read_or_its_fault_is_named() {
    let read = |text: &str| {
        Size::range(text).map(|range| {
            range
                .map(|range| {
                    format!("{} {}{}", range.largest, range.first, if range.is_square { " square" } else { "" })
                })
                .map_err(|error| error.to_string())
        })
    };
    for text in ["5x6..20", " 5X6..5x20", "5×6..20", "5 × 6 .. 20"] {
        assert_eq!(read(text), Some(Ok("5x20 6".into())));
    }
    assert_eq!(read("2x3x4..9"), Some(Ok("2x3x9 4".into())));
    assert!(["5..8", "5x5..8x8"].into_iter().all(|text| read(text) == Some(Ok("8x8 5 square".into()))));
    assert_eq!(read("5x5..8"), Some(Ok("5x8 5".into())));
    assert!(["5x6", "../5x6", "a..b"].into_iter().all(|text| read(text).is_none()));
    assert!(
        ["6..20x30", "5x6..6x7"].into_iter().all(|text| read(text).unwrap().unwrap_err().contains("only the columns"))
    );
    let refusal = |text: &str, shortest| {
        count_lengths(&problem(text), shortest, &CountOptions::new(), &Options::new()).unwrap_err().to_string()
    };
    assert!(refusal("size(5,8). givenmove(1,5,2,7).", 6).contains("begin the range at 7"));
    assert!(refusal("size(5,8).", 9).contains("no range"));
    assert!(refusal("size(3,200000).", 1).contains("100,000"));
}

#[test]
fn square_boards_have_their_published_counts() {
    let row = |facts: &str, smallest| {
        let counts =
            knighttour::count_sides(&problem(facts), smallest, &CountOptions::new().directed(true), &Options::new())?;
        counts.map(|each| Ok(each?.1.to_u128().unwrap())).collect::<Result<Vec<_>, knighttour::Error>>()
    };
    // A165134 in the OEIS, and twice A003763 for the wazir.
    assert_eq!(row("size(6). open.", 1).unwrap(), [1, 0, 0, 0, 1728, 6_637_920]);
    assert_eq!(row("size(8). leaper(0,1).", 4).unwrap(), [12, 0, 2144, 0, 9_277_152]);
    assert!(row("size(6). givenmove(5,1,6,3).", 5).unwrap_err().to_string().contains("begin the range at 6"));
    assert!(row("size(5,6).", 5).is_err());
}
