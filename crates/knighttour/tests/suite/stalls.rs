//! Problems that only a decomposition or an outline settles. A test of one that stalled would not end.

use knighttour::*;

use crate::{brute, problem, solved};

#[test]
fn narrow_boards_without_a_tour() {
    for (text, kind) in [
        // A cycle in the plane runs the same way all round the border.
        ("size(8). leaper(0,1). givenmove(1,4,1,5). givenmove(8,4,8,5).", "search"),
        // Either half has two more squares of one colour.
        ("size(11,14). symmetry(left_right). forbidden(8,7). forbidden(8,8). leaper(0,1).", "search"),
        // The outer squares of the start's colour all lie in the first half.
        ("size(4,16). open. clue(1,9,37).", "no-step"),
    ] {
        assert_eq!(solved(&problem(text)).unwrap_err().kind(), kind, "{text}");
    }
}

#[test]
fn few_clues_on_a_narrow_or_crowded_board() {
    for text in [
        "size(4,40). open. clue(2,8,97). clue(4,6,77). clue(4,25,142).",
        "size(15). open. leaper(0,1). clue(8,4,79). clue(14,11,208). clue(10,15,194). clue(14,12,207). clue(8,13,190). \
         clue(4,13,166). clue(6,14,185). clue(6,15,186). clue(12,14,221). clue(15,13,213). clue(12,15,220). clue(7,3,71). \
         clue(4,15,156).",
    ] {
        assert!(brute::is_tour(&problem(text), &solved(&problem(text)).unwrap().squares().collect::<Vec<_>>()));
    }
}

#[test]
fn advice_names_the_step_that_turns_against_a_given_move() {
    let board = problem("size(8). leaper(0,1). givenmove(1,4,1,5).");
    let advice = advise(&board, SquareName::path("d1 e1 e2").unwrap(), &Options::new()).unwrap();
    assert!(matches!(advice, Advice::Spoilt(misstep) if misstep.step() == 2));
}

/// A cycle passes once through each cube. Any two of its three ways in are joined by two paths, as each edge of a cube
/// is in four of its six cycles.
#[test]
fn a_graph_that_branches_like_a_tree_is_counted() {
    let (mut edges, mut vertices, cubes) = (vec![[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]], 4, 1000u32);
    for old in 0..cubes {
        // The cube's corner 0 is left out, and its corner 7 has the old vertex's name.
        let corner = |corner: u32| if corner == 7 { old } else { vertices + corner - 1 };
        edges.iter_mut().flatten().filter(|end| **end == old).zip([1, 2, 4]).for_each(|(end, new)| *end = corner(new));
        let own = (1..8).flat_map(|one| [1, 2, 4].map(|bit| [one, one | bit])).filter(|ends| ends[0] < ends[1]);
        edges.extend(own.map(|ends| ends.map(corner)));
        vertices += 6;
    }
    let graph = problem(&edges.iter().map(|[one, other]| format!("edge({one},{other}).")).collect::<String>());
    let mut expected = vec![0; cubes as usize / 8];
    expected.push(3);
    assert_eq!(count(&graph, &CountOptions::new(), &Options::new()).unwrap().to_le_bytes(), expected);
    assert!(solved(&graph).is_ok());
}
