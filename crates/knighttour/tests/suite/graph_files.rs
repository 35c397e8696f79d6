//! Graphs in the files of other programs. The graph6 lines are those that nauty writes.

use std::collections::BTreeSet;

use knighttour::*;

fn read(text: &str, kind: &str) -> Result<(Problem, Vec<String>), Error> {
    let mut builder = ProblemBuilder::new();
    kind.parse().into_iter().fold(&mut builder, ProblemBuilder::read_as);
    Ok((builder.read(&Source::new("graph", text))?.build()?, builder.warnings().into()))
}

/// The arcs by the names of their ends, each edge once: `a-b`, or `a>b` if it is one-way.
fn arcs(text: &str, kind: &str) -> String {
    let (problem, _) = read(text, kind).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert!(problem.is_graph(), "{text}");
    let all: BTreeSet<[String; 2]> =
        problem.extra_moves().map(|arc| [arc.from(), arc.to()].map(|end| problem.name_of(end))).collect();
    let word = |[from, to]: &[String; 2]| match all.contains(&[to.clone(), from.clone()]) {
        true => (from < to).then(|| format!("{from}-{to}")),
        false => Some(format!("{from}>{to}")),
    };
    all.iter().filter_map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn one_graph_in_every_format() {
    let edges = [["a", "b"], ["b", "c"], ["c", "d"], ["d", "a"], ["a", "c"]];
    let listed = |line: &dyn Fn(&str, &str) -> String| edges.map(|[one, other]| line(one, other)).concat();
    let mut named = vec![
        listed(&|one, other| format!("{one} {other} {{'colour': 'red', 'size': 2}}\n")),
        format!("Roads\nSource,Target,Label\n{}", listed(&|one, other| format!("{one},{other},\"a, b\"\n"))),
        format!("[{}]", listed(&|one, other| format!("('{one}', '{other}'), "))),
        listed(&|one, other| format!("edge({one},{other}). ")),
        format!("vtx(a;b;c;d). {}", listed(&|one, other| format!("arc({one},{other}). arc({other},{one}).\n"))),
        "strict graph G { /* c -- d */ node [shape=box]; a -- {b; c \"d\"} subgraph s { b -- c -- d [color=red] } }"
            .into(),
        ",a,b,c,d\na,0,1,1,1\nb,1,0,1,0\nc,1,1,0,1\nd,1,0,1,0".into(),
    ];
    named.extend(
        [" ", "\t", ",", ";", " -- ", " | "].map(|between| listed(&|one, other| format!("{one}{between}{other}\r\n"))),
    );
    for text in named {
        assert_eq!(arcs(&text, ""), "a-b a-c a-d b-c c-d", "{text}");
    }
    for text in ["C|", ">>graph6<<C|\n", ":CcKV", "0 1\n1 2\n2 3\n3 0\n0 2", "4 5\n0 1\n1 2\n2 3\n3 0\n0 2"] {
        assert_eq!(arcs(text, ""), "0-1 0-2 0-3 1-2 2-3", "{text}");
    }
    for text in [
        "0 1 1 1\n1 0 1 0\n1 1 0 1\n1 0 1 0",
        "[[0, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 1, 0]]",
        "0 5 7 9\n5 0 2 0\n7 2 0 4\n9 0 4 0",
        "p edge 4 10\nn 1 7\nv 2 0 0\nd 2 EUC\nx NAME 3\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 1 3",
    ] {
        assert_eq!(arcs(text, ""), "1-2 1-3 1-4 2-3 3-4", "{text}");
    }
}

#[test]
fn directed_graphs() {
    for (text, kind) in [
        ("0 1\n1 2\n2 0", "arcs"),
        ("0 -> 1\n1 -> 2\n2 -> 0", ""),
        ("digraph { 0 -> 1 -> 2 -> 0 }", ""),
        ("arc(0,1;1,2;2,0).", ""),
        ("&BP_", ""),
    ] {
        assert_eq!(arcs(text, kind), "0>1 1>2 2>0", "{text}");
    }
    assert_eq!(arcs("0 1 0\n0 0 1\n1 0 0", ""), "1>2 2>3 3>1");
    assert_eq!(arcs("0 1 0\n1 0 1\n0 1 0", ""), "1-2 2-3");
}

#[test]
fn weights_are_said_not_to_be_minimised() {
    for text in
        ["a b 1.5\nb c 2\nc a 7", "a b {'weight': 2}\nb c {}\nc a {}", "edge(a,b,3).", "graph { a -- b [weight=2] }"]
    {
        assert!(read(text, "").unwrap().1.concat().contains("not minimised"), "{text}");
    }
    assert!(read("a b\nb c\nc a", "").unwrap().1.is_empty());
}

#[test]
fn doubt_and_damage_are_errors_at_their_place() {
    for (text, line, words) in [
        ("a b\nb c\nc a\nc d\nd", 5, ""),
        ("5 7\n0 1\n1 2\n2 3\n3 4", 1, "cut short"),
        ("graph {\n a -- b\n b -- ", 3, ""),
        ("graph { a -> b }", 1, ""),
        ("Ash,Elm\nElm,Oak\nOak,ASH", 3, "spelt in two ways"),
        ("IheA@GU", 1, "cut short"),
        ("C|\nC|", 2, "second graph"),
        ("node(1..3).\nedge(1,4).", 2, "not a vertex"),
        ("edge(a,B).", 1, "variable"),
    ] {
        let error = read(text, "").unwrap_err();
        assert!(error.to_string().contains(words) && error.position().unwrap().0 == line, "{text}\n{error}");
    }
    let doubt = read("a b\nb a\nb c\nc a", "").unwrap_err();
    assert!(doubt.worded(|setting| Some(format!("{setting:?}"))).contains("InputKind(\"arcs\")"), "{doubt}");
    assert_eq!(read(&format!("a {}\nb a\nc a", "x".repeat(1001)), "edges").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_file_that_is_cut_anywhere_is_no_panic() {
    for text in [
        "digraph \"G\" { a [pos=\"1,2!\", label=<<b>é</b>>]; a:n -> {b c} [weight=2]; subgraph { c -> \"d\" + \"e\" } }",
        "source,target\n\"é, \"\"f\"\"\",b\nb,c\n",
        "node(f(\"é\",(1,2));2). edge(f(\"é\",(1,2)),2). start(2).",
        ">>sparse6<<:CcKV\n",
        ",a,b,c\na,0,1,1\nb,1,0,1\nc,1,1,0\n",
    ] {
        assert!(read(text, "").is_ok(), "{text}");
        for (end, kind) in
            text.char_indices().flat_map(|each| ["", "edges", "matrix", "graph6", "dot"].map(|kind| (each.0, kind)))
        {
            assert_ne!(read(&text[..end], kind).err().map(|error| error.kind()), Some(ErrorKind::Internal));
        }
    }
}

#[test]
fn json_graphs_of_each_version_still_open() {
    let old = Problem::parse(include_str!("../data/graph-v4-vertices.json")).unwrap();
    assert_eq!(old, Problem::parse("node(1..4). edge(1,2;2,3;3,4;4,1). givenmove(1,2).").unwrap());
    let new = Problem::parse(include_str!("../data/graph-v5.json")).unwrap();
    assert_eq!(new, Problem::parse("node(a;b;c). edge(a,b). arc(b,c;c,a). givenedge(a,b).").unwrap());
    assert_eq!(new.spec().positions, [[0.0, 0.0], [2.0, 0.0], [0.0, 1.0]]);
}
