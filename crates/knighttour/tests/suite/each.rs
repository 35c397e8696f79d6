//! Many problems at once.

use knighttour::*;

/// In graph6, for up to 62 vertices.
fn graph6(count: usize, mut has_edge: impl FnMut() -> bool) -> String {
    let bits: Vec<bool> = (0..count * (count - 1) / 2).map(|_| has_edge()).collect();
    let letter =
        |six: &[bool]| char::from(63 + (0..).zip(six).map(|(place, &bit)| u8::from(bit) << (5 - place)).sum::<u8>());
    [char::from(63 + count as u8)].into_iter().chain(bits.chunks(6).map(letter)).chain(['\n']).collect()
}

fn stream(text: impl Into<Vec<u8>>) -> Input {
    Input::reader("graphs", std::io::Cursor::new(text.into()))
}

fn rows(inputs: Vec<Input>, rules: &ProblemBuilder, what: Option<CountOptions>, options: &Options) -> Vec<Row> {
    let mut all = Vec::new();
    let found = |rows: Vec<Row>| {
        all.extend(rows);
        Ok(())
    };
    match what {
        Some(what) => count_each(inputs, rules, &what, options, found).unwrap(),
        None => solve_each(inputs, rules, options, found).unwrap(),
    }
    all
}

fn answers(rows: &[Row]) -> Vec<String> {
    rows.iter().map(|row| format!("{} {}", row.input(), row.answer)).collect()
}

/// OEIS A326208: 10,078 of the labelled graphs on 6 vertices are Hamiltonian. Each of the 60 cycles is in 2^9 graphs.
#[test]
fn all_graphs_on_six_vertices() {
    let graph = |edges: u32| {
        let mut bits = (0..).map(|place| edges >> place & 1 == 1);
        graph6(6, || bits.next().unwrap())
    };
    let text: String = (0..1 << 15).map(graph).collect();
    for threads in [1, 3] {
        let run = |what| rows(vec![stream(&*text)], &ProblemBuilder::new(), what, &Options::new().threads(threads));
        let solved = run(None);
        assert!(solved.iter().map(|row| row.line.unwrap()).eq(1..=1 << 15));
        assert_eq!(solved.iter().filter(|row| matches!(row.answer, Reply::Tour(_))).count(), 10_078);
        let counts =
            run(Some(CountOptions::new())).into_iter().map(|row| row.answer.to_string().parse::<u32>().unwrap());
        assert_eq!(counts.sum::<u32>(), 60 << 9);
    }
}

#[test]
fn each_graph_gets_the_answer_that_it_gets_alone() {
    let (mut rng, options) = (fastrand::Rng::with_seed(1), &Options::new());
    let graph = |_| {
        let count = [rng.usize(1..12), rng.usize(1..24), rng.usize(1..63)][rng.usize(..3)];
        graph6(count, || rng.f64() * (count as f64) < 2.0 + (count as f64).ln())
    };
    let graphs: Vec<String> = (0..400).map(graph).collect();
    let what = CountOptions::new().directed(true).limit(101);
    for rules in [ProblemBuilder::new(), ProblemBuilder::new().open().clone()] {
        let [solved, counted] =
            [None, Some(what)].map(|what| rows(vec![stream(graphs.concat())], &rules, what, options));
        for (place, graph) in graphs.iter().enumerate() {
            let alone = rules.clone().read(&Source::new("alone.g6", &**graph)).unwrap().build().unwrap();
            let total = count(&alone, &what, options).unwrap().to_string();
            assert_eq!(counted[place].answer.to_string(), total, "{graph}");
            match &solved[place].answer {
                Reply::Tour(Solution::Held(tour)) => {
                    let written = Source::new("tour", tour.format(Format::Vertices));
                    assert!(verify_text(alone.into(), &written, None).unwrap().tour().is_some(), "{graph}");
                }
                answer => assert_eq!([answer.to_string(), total], ["none", "0"], "{graph}"),
            }
        }
    }
}

#[test]
fn a_bad_input_spoils_no_other() {
    let inputs = vec![
        stream("B!\nBw\n\n>>graph6<<Bg\r\nD\n:Bd\n&BP_\n"),
        Input::named("no such file"),
        Input::reader("facts", &b"size(6). move("[..]),
        Input::reader("towns", &b"from,to\na,b\nb,c\nc,a\n"[..]),
        Input::reader("UTF-16", std::io::Cursor::new(crate::utf16("Bw\nBg\n", u16::to_le_bytes))),
        Input::named("5"),
    ];
    let due = "graphs:1 error, graphs:2 tour, graphs:4 none, graphs:5 error, graphs:6 none, graphs:7 tour, \
               no such file error, facts error, towns tour, UTF-16:1 tour, UTF-16:2 none, 5 none";
    assert_eq!(answers(&rows(inputs, &ProblemBuilder::new(), None, &Options::new())).join(", "), due);
}

#[test]
fn the_time_limit_holds_for_each_and_a_stop_for_all() {
    let (inputs, what) = (|| ["12", "5x6"].map(Input::named), CountOptions::new());
    let options = Options::new().threads(1).time_limit(std::time::Duration::from_millis(700));
    assert_eq!(answers(&rows(inputs().into(), &ProblemBuilder::new(), Some(what), &options)), ["12 unknown", "5x6 8"]);
    let stopped = count_each(inputs(), &ProblemBuilder::new(), &what, &Options::new().stop_when(|| true), |_| panic!());
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn an_endless_stream_ends_with_its_listener() {
    struct Triangles;
    impl std::io::Read for Triangles {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            Ok(buffer.chunks_exact_mut(3).map(|line| line.copy_from_slice(b"Bw\n")).count() * 3)
        }
    }
    let mut seen = 0;
    let ended =
        solve_each([Input::reader("endless", Triangles)], &ProblemBuilder::new(), &Options::new().threads(2), |rows| {
            seen += rows.len();
            if seen < 50_000 { Ok(()) } else { Err(std::io::Error::other("enough").into()) }
        });
    assert_eq!(ended.unwrap_err().kind(), ErrorKind::Write);
}
