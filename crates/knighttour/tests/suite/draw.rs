//! What can be told of pictures without an outside reader. `.ci/run` also renders them with real ones.

use knighttour::{ErrorKind, Picture, PictureFormat, Square, Style, construct};

use crate::{judged, problem, solved};

fn drawn(picture: Picture<'_>, style: &Style, format: PictureFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write(style, format, &mut bytes).unwrap();
    bytes
}

fn text(picture: Picture<'_>, style: &Style, format: PictureFormat) -> String {
    String::from_utf8(drawn(picture, style, format)).unwrap()
}

const SIDE: f32 = 60.0;
const WHITE: [u8; 3] = [255; 3];
const ORANGE: [u8; 3] = [230, 159, 0];
const RED: [u8; 3] = [213, 60, 0];

/// The colour at a row and column of the board, whose squares have their centres at whole numbers.
fn colours(picture: Picture<'_>, style: Style) -> impl Fn(f32, f32) -> [u8; 3] {
    let style = style.square_pixels(SIDE as u32).unwrap();
    let svg = text(picture, &style, PictureFormat::Svg);
    let view: Vec<f32> = svg.split("viewBox=\"").nth(1).unwrap().split(' ').take(2).flat_map(str::parse).collect();
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(drawn(picture, &style, PictureFormat::Png))).read_info().unwrap();
    let mut data = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut data).unwrap().width as usize;
    move |row, column| {
        let [x, y] = [column - 1.0 - view[0], row - 1.0 - view[1]].map(|length| (length * SIDE) as usize);
        data.as_chunks().0[y * width + x]
    }
}

#[test]
fn an_arrowhead_shows_beside_its_label() {
    // The move from 7 down to 8 passes under the label 2.
    let verdict = judged("", "1 4 7 10\n12 9 2 5\n3 6 8 11", None).unwrap();
    let at = colours(Picture::of_verdict(&verdict), Style::new());
    assert_eq!([at(2.53, 3.08), at(2.53, 4.08), at(2.53, 3.92)], [RED; 3]);
    assert_ne!(at(1.5, 4.08), RED);
}

#[test]
fn given_moves_look_unlike_deduced_ones() {
    let problem = problem("size(8). givenmove(2,3,4,4). givenmove(4,4,3,2).");
    let reason = solved(&problem).unwrap_err();
    let at = colours(Picture::of_reason(&problem, &reason), Style::new());
    let along = |[row, column]: [f32; 2], [down, right]: [f32; 2]| -> Vec<_> {
        (10..35u8)
            .map(|part| f32::from(part) / 50.0)
            .map(|share| at(row + share * down, column + share * right))
            .collect()
    };
    assert_eq!(along([2.0, 3.0], [2.0, 1.0]), [ORANGE; 25]);
    assert!((8..22).contains(&along([1.0, 1.0], [1.0, 2.0]).iter().filter(|&&colour| colour == RED).count()));
    let svg = text(Picture::of_reason(&problem, &reason), &Style::new(), PictureFormat::Svg);
    let caption: Vec<&str> = svg.split("</text>").flat_map(|part| part.rsplit('>').next()).collect();
    assert!(caption.join(" ").contains(&reason.to_string()));
}

#[test]
fn the_classic_style_paints_over_nothing() {
    let problem = problem("size(6).");
    let tour = solved(&problem).unwrap();
    let style = Style::named("classic").unwrap().board("chequered").unwrap();
    let at = colours(Picture::of_tour(&problem, &tour), style.layer("graph", false).unwrap());
    let places = || (30..190u8).map(|place| f32::from(place) / 30.0);
    assert!(places().all(|row| places().all(|column| at(row, column) != WHITE)));
    let gaps = tour.moves().filter(|step| {
        let place = |side: fn(Square) -> i32, share: f32| {
            side(step.from()) as f32 + share * (side(step.to()) - side(step.from())) as f32
        };
        (0..50u8)
            .map(|part| f32::from(part) / 50.0)
            .any(|share| at(place(Square::row, share), place(Square::column, share))[0] > 200)
    });
    assert!((10..36).contains(&gaps.count()));
}

#[test]
fn a_shaped_board_is_outlined_and_only_its_inner_holes_are_filled() {
    let problem = problem("size(6). forbidden(1,1;1,2;2,2;4,4).");
    for (origin, row) in [("top", 1.0), ("bottom", 6.0)] {
        let at = colours(Picture::of_board(&problem), Style::new().origin(origin).unwrap());
        let inward = (3.5f32 - row).signum();
        assert_eq!([at(row, 1.0), at(row, 0.5), at(row + inward, 2.0)], [WHITE; 3]);
        assert!(at(row, 2.5)[0] < 220 && at(row + 3.0 * inward, 4.0)[0] < 100);
    }
}

#[test]
fn a_partly_filled_grid_keeps_its_numbers_and_axes_count_from_0() {
    let verdict = judged("", "0 . . 9\n. 8 1 .\n2 5 . 7", None).unwrap();
    let style = Style::new().axes_from(0).unwrap();
    let board = text(Picture::of_verdict(&verdict), &style, PictureFormat::Text);
    assert_eq!(board, "   0  1  2  3\n0  0  .  .  9\n1  .  8  1  .\n2  2  5  .  7\n");
    assert!(
        text(Picture::of_verdict(&verdict), &style.labels("pairs").unwrap(), PictureFormat::Text).contains("2,3\n")
    );
    assert!(Style::new().axes_from(2).is_err());
}

#[test]
fn the_png_is_dark_along_each_move_and_white_elsewhere() {
    // Small squares are stamped and large ones traced.
    for (pixels, origin) in [(8, "top"), (40, "top"), (40, "bottom")] {
        let problem = problem("size(5,6).");
        let tour = solved(&problem).unwrap();
        let style = Style::named("plotter").unwrap().square_pixels(pixels).unwrap().origin(origin).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(drawn(
            Picture::of_tour(&problem, &tour),
            &style,
            PictureFormat::Png,
        )))
        .read_info()
        .unwrap();
        let mut data = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut data).unwrap().width as usize;
        let (pixels, margin) = (pixels as usize, (width - 6 * pixels as usize) / 2);
        let place = |square: Square| {
            [if origin == "top" { square.row() } else { 6 - square.row() }, square.column()]
                .map(|line| margin + (2 * line as usize - 1) * pixels / 2)
        };
        for step in tour.moves() {
            let [row, column] = [0, 1].map(|axis| (3 * place(step.from())[axis] + place(step.to())[axis]) / 4);
            assert!(
                [0, 1, width, width + 1].iter().any(|back| data[3 * (row * width + column - back)] < 245),
                "{step}"
            );
        }
        assert!(data[..3 * width * margin].iter().all(|&channel| channel == 255));
    }
}

#[test]
fn the_gif_has_a_frame_for_each_move() {
    let problem = problem("size(6).");
    let bytes = drawn(Picture::of_tour(&problem, &solved(&problem).unwrap()), &Style::new(), PictureFormat::Gif);
    assert_eq!(gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).count(), 37);
}

#[test]
fn a_title_stays_text() {
    let problem = problem("size(6).");
    let style = Style::new().title("</title><script>alert(1)</script> & ) showpage (\n%%EOF @@picture@@").unwrap();
    for format in [PictureFormat::Svg, PictureFormat::Html] {
        let markup = text(Picture::of_board(&problem), &style, format);
        assert!(!markup.contains("<script>alert") && markup.contains("&lt;script&gt;alert(1)&lt;/script&gt; &amp; "));
        assert_eq!(markup.matches("<svg").count(), 1);
    }
    let program = text(Picture::of_board(&problem), &style, PictureFormat::Ps);
    assert_eq!(
        program
            .lines()
            .filter(|line| !line.starts_with("%%Title") && (line.contains("showpage") || line.contains("%%EOF")))
            .count(),
        2
    );
}

#[test]
fn a_title_is_drawn_rightly_or_refused() {
    let problem = problem("size(6).");
    for (title, cause) in
        [("騎士の巡歴", "has no '騎'"), ("جولة الحصان", "right to left"), ("מסע הפרש", "right to left")]
    {
        let (picture, style) = (Picture::of_board(&problem), Style::new().title(title).unwrap());
        for format in ["png", "pdf", "ps", "eps", "gif"] {
            let error = picture.write(&style, format.parse().unwrap(), &mut Vec::new()).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
        assert!(text(picture, &style, PictureFormat::Svg).contains(&format!("fill-opacity=\"1\">{title}</text>")));
    }
    let style = Style::new().title("Ход конём, ίππος, Rösselsprung").unwrap();
    assert!(drawn(Picture::of_board(&problem), &style, PictureFormat::Pdf).starts_with(b"%PDF"));
}

#[test]
fn a_plotter_draws_the_lines_of_a_board_without_a_tour() {
    let style = Style::named("plotter").unwrap();
    for facts in ["size(6).", "p edge 3 3\ne 1 2\ne 2 3\ne 1 3"] {
        assert!(text(Picture::of_board(&problem(facts)), &style, PictureFormat::Svg).contains("stroke=\"#"), "{facts}");
    }
}

#[test]
fn the_terminal_shows_tours_reasons_and_faults() {
    let plain =
        |picture: Picture<'_>| text(picture, &Style::new().layer("coordinates", false).unwrap(), PictureFormat::Text);
    assert_eq!(
        plain(Picture::of_verdict(&judged("", "1 4 7\n6 # 2\n3 8 5", None).unwrap())),
        " 1S 4  7\n 6  #  2\n 3  8  5\n"
    );
    assert_eq!(
        plain(Picture::of_verdict(&judged("", "1 4 8\n6 # 2\n3 7 5", None).unwrap())),
        " 1  4  8\n 6! #  2\n 3  7! 5\n"
    );
    let dead_end = problem("size(3,4). forbidden(2,3;2,4).");
    assert!(
        plain(Picture::of_reason(&dead_end, &solved(&dead_end).unwrap_err()))
            .starts_with(" .! .  .  .\n .  .  #  #\n .  .+")
    );
}

#[test]
fn a_window_of_a_construction_is_that_of_the_held_tour() {
    let problem = problem("size(30,41).");
    let tour = construct(&problem).unwrap().tour().unwrap();
    let style = Style::new().window(Square::new(9, 20), Square::new(20, 31)).labels("steps").unwrap();
    assert_eq!(
        text(Picture::of_construction(&problem, &tour), &style, PictureFormat::Svg),
        text(Picture::of_tour(&problem, &tour.to_tour().unwrap()), &style, PictureFormat::Svg)
    );
}

#[test]
fn a_picture_past_the_limits_is_refused() {
    for (size, format) in [("2002", PictureFormat::Svg), ("502", PictureFormat::Html), ("3,100000", PictureFormat::Png)]
    {
        assert_eq!(
            Picture::of_board(&problem(&format!("size({size})."))).check(&Style::new(), format).unwrap_err().kind(),
            ErrorKind::Limit
        );
    }
}

#[test]
fn a_move_across_a_join_is_two_stubs() {
    let bare = || Style::new().board("bare").unwrap().labels("none").unwrap();
    for (surface, to_row, edge_row) in [("cylinder", 3, 2.35), ("moebius", 4, 4.65)] {
        let problem = problem(&format!("size(6). surface({surface}). givenmove(2,6,{to_row},2)."));
        let at = colours(Picture::of_board(&problem), bare());
        assert_eq!([at(2.2, 6.4), at(edge_row, 0.7)], [ORANGE; 2], "{surface}");
        assert_eq!(at(f32::midpoint(2.0, to_row as f32) + 0.05 * (2.0 - to_row as f32), 4.2), WHITE);
    }
}

#[test]
fn layers_stand_side_by_side() {
    let problem = problem("size(2,2,3). forbidden(4,3).");
    let picture = Picture::of_board(&problem);
    let expected = "   1  2  3       1  2  3\n1  .  .  .    3  .  .  .\n2  .  .  .    4  .  .  #\n";
    assert_eq!(text(picture, &Style::new(), PictureFormat::Text), expected);
    let corner = Style::new().set("window", "2,2..4,3").unwrap().set("hide", "coordinates").unwrap();
    assert_eq!(text(picture, &corner, PictureFormat::Text), " .  .     .  #\n");
    let at = colours(picture, Style::new());
    assert_eq!((at(1.4, 3.6), at(1.0, 1.0), at(1.0, 2.0)), (WHITE, at(1.0, 6.0), at(1.0, 5.0)));
    assert!(at(2.0, 7.0).iter().all(|&part| part < 128));
}

#[test]
fn a_graph_stands_on_a_circle() {
    let mut builder = knighttour::ProblemBuilder::from(problem("p edge 4 5\n1 2\n2 3\n3 4\n4 1\n1 3"));
    let problem = builder.given_text("1,2 1,3").unwrap().build().unwrap();
    let at = colours(Picture::of_board(&problem), Style::new());
    assert_eq!(at(3.25, 3.25), ORANGE);
    assert!([at(1.0, 2.5), at(2.5, 1.0)].iter().flatten().all(|&part| part < 128) && at(1.0, 1.0) == WHITE);
    assert!(
        Picture::of_board(&problem)
            .check(&Style::new().set("window", "1,1..1,2").unwrap(), PictureFormat::Svg)
            .is_err()
    );
}

#[test]
fn every_kind_of_problem_is_drawn_in_every_style() {
    let formats = ["svg", "png", "pdf", "html", "text", "gif"].into_iter().cycle();
    let looks = ["default", "classic", "plotter", "default", "classic"].into_iter().cycle();
    for (((problem, tours), format), look) in crate::brute::cases(80, 400).zip(formats).zip(looks) {
        let style = Style::named(look).unwrap().square_pixels(6).unwrap();
        let corner = Square::new(problem.rows().div_ceil(2) as i32, problem.columns() as i32);
        let style = if tours.len() % 3 == 0 { style.window(Square::new(1, 1), corner) } else { style };
        let mut bytes = Vec::new();
        let outcome =
            knighttour::draw(&problem, &style, format.parse().unwrap(), &Default::default(), &mut bytes).unwrap();
        assert!(outcome.tour().is_some() != tours.is_empty() && !bytes.is_empty(), "{problem}");
        assert!(!["svg", "html"].contains(&format) || !String::from_utf8_lossy(&bytes).contains("NaN"), "{problem}");
    }
}
