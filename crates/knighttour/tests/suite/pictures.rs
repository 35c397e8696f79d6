//! A PNG as a board.

use knighttour::{Error, ErrorKind, Problem, ProblemBuilder, Source};
use png::{BitDepth, ColorType, Encoder};

use crate::{judged, problem};

const MASK: &str = "#..#.\n.....\n..##.\n#....";

/// The mask, with so many pixels to a square. `pixel` gives the bytes of a dark one or a light one.
fn png(scale: usize, (colour, depth): (ColorType, BitDepth), pixel: impl Fn(bool) -> Vec<u8>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 5 * scale as u32, 4 * scale as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 0, 0, 160, 255, 255, 200][..]);
        encoder.set_trns(&[0][..]);
    }
    let line = |text: &str| text.chars().flat_map(|cell| pixel(cell == '.').repeat(scale)).collect::<Vec<u8>>();
    let packed = |line: Vec<u8>| match depth {
        BitDepth::One => {
            line.chunks(8).map(|bits| (0..).zip(bits).map(|(place, bit)| bit << (7 - place)).sum()).collect()
        }
        _ => line,
    };
    let data: Vec<u8> = MASK.lines().flat_map(|text| packed(line(text)).repeat(scale)).collect();
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}

fn grey(scale: usize, dark: u8, light: u8) -> Vec<u8> {
    png(scale, (ColorType::Grayscale, BitDepth::Eight), |is_dark| vec![if is_dark { dark } else { light }])
}

fn read(file: &[u8], across: u32) -> Result<Problem, Error> {
    ProblemBuilder::new().across(across)?.read(&Source::new("logo.png", file))?.build()
}

#[test]
fn every_kind_of_picture_gives_the_mask() {
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let kinds: [(ColorType, BitDepth, &[u8], &[u8]); 9] = [
        (Grayscale, BitDepth::One, &[0], &[1]),
        (Grayscale, BitDepth::Eight, &[127], &[128]),
        (Grayscale, BitDepth::Sixteen, &[20, 255], &[240, 0]),
        (GrayscaleAlpha, BitDepth::Eight, &[0, 200], &[0, 60]),
        (Rgb, BitDepth::Eight, &[255, 0, 0], &[0, 255, 0]),
        (Rgba, BitDepth::Eight, &[0, 0, 255, 255], &[0, 0, 0, 0]),
        (Rgba, BitDepth::Sixteen, &[0, 0, 0, 0, 0, 0, 255, 0], &[0, 0, 0, 0, 0, 0, 0, 255]),
        (Indexed, BitDepth::Eight, &[1], &[2]),
        (Indexed, BitDepth::One, &[1], &[0]),
    ];
    for (colour, depth, dark, light) in kinds {
        for scale in [1, 7] {
            let file = png(scale, (colour, depth), |is_dark| if is_dark { dark } else { light }.into());
            assert_eq!(read(&file, 5).unwrap(), problem(MASK), "{colour:?} {depth:?} {scale}");
        }
    }
}

#[test]
fn a_cell_goes_by_the_area_that_it_covers() {
    for across in 1..=20 {
        let board = read(&grey(1, 0, 255), across).unwrap();
        let (rows, columns) = (board.rows() as usize, board.columns() as usize);
        assert_eq!((rows, columns), ((0.8 * f64::from(across)).round() as usize, across as usize));
        // Each cell is 4 by 5 points, and each pixel `rows` by `columns`.
        let is_dark =
            |down: usize, along: usize| MASK.lines().nth(down / rows).unwrap().as_bytes()[along / columns] == b'.';
        let dark = |cell: usize| {
            (0..20).filter(|point| is_dark(cell / columns * 4 + point / 5, cell % columns * 5 + point % 5)).count()
        };
        let holes: Vec<usize> =
            board.holes().map(|hole| (hole.row() as usize - 1) * columns + hole.column() as usize - 1).collect();
        assert_eq!(holes, (0..rows * columns).filter(|&cell| dark(cell) <= 10).collect::<Vec<_>>(), "{across}");
    }
}

#[test]
fn no_damage_goes_unnoticed() {
    let file = grey(3, 0, 255);
    for place in 4..file.len() {
        let mut flipped = file.clone();
        flipped[place] ^= 0x10;
        for damaged in [&file[..place], &flipped] {
            let message = read(damaged, 5).unwrap_err().to_string();
            assert!(message.starts_with("logo.png is a damaged PNG"), "{place}: {message}");
        }
    }
}

#[test]
fn what_makes_no_board_is_refused() {
    let file = grey(1, 0, 255);
    let mut huge = file.clone();
    huge[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    let sum = crc32fast::hash(&huge[12..29]);
    huge[29..33].copy_from_slice(&sum.to_be_bytes());
    let sized =
        ProblemBuilder::new().size(8, 8).unwrap().across(5).unwrap().read(&Source::new("a", file.clone())).map(drop);
    for (error, kind, part) in [
        (read(&huge, 5).unwrap_err(), ErrorKind::Limit, "65536x65536 pixels"),
        (read(&file, u32::MAX).unwrap_err(), ErrorKind::Limit, "4,000,000 cells"),
        (read(&file, 0).unwrap_err(), ErrorKind::Input, "0 squares across"),
        (read(&grey(1, 255, 255), 5).unwrap_err(), ErrorKind::Input, "no dark cell"),
        (read(MASK.as_bytes(), 5).unwrap_err(), ErrorKind::Input, "no input is a PNG"),
        (Problem::parse(file.clone()).unwrap_err(), ErrorKind::Input, "(Across(None))"),
        (judged("", file, None).unwrap_err(), ErrorKind::Input, "is a picture"),
        (sized.unwrap_err(), ErrorKind::Input, "two sizes"),
    ] {
        assert!(error.kind() == kind && crate::worded(&error).contains(part), "{error}");
    }
}

#[test]
fn the_threshold_lies_between_the_two_tones_unless_it_is_given() {
    let read_with = |file: &[u8], how: &dyn Fn(&mut ProblemBuilder) -> Result<&mut ProblemBuilder, Error>| {
        how(ProblemBuilder::new().across(5)?)?.read(&Source::new("logo.png", file))?.build()
    };
    for (dark, light) in [(0, 255), (226, 255), (5, 60), (100, 140)] {
        assert_eq!(read(&grey(3, dark, light), 5).unwrap(), problem(MASK), "{dark} {light}");
        assert_eq!(read_with(&grey(3, light, dark), &|builder| Ok(builder.invert())).unwrap(), problem(MASK));
    }
    let white_on_nothing =
        png(2, (ColorType::GrayscaleAlpha, BitDepth::Eight), |is_dark| vec![255, 255 * u8::from(is_dark)]);
    assert_eq!(read_with(&white_on_nothing, &|builder| Ok(builder.invert())).unwrap(), problem(MASK));
    for (grey_level, holes) in [
        ("150", Some(5)),
        ("60%", Some(5)),
        ("0.6", Some(5)),
        ("201", Some(0)),
        ("100", None),
        ("256", None),
        ("-1", None),
        ("nan", None),
    ] {
        let board = read_with(&grey(1, 100, 200), &|builder| builder.threshold(grey_level));
        assert_eq!(board.ok().map(|board| board.holes().len()), holes, "{grey_level}");
    }
}
