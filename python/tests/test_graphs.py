"""Graphs with Python's own values for vertices, and many problems at once."""

import itertools
import pickle
import random
from pathlib import Path

import knighttour
import networkx
import pytest
from knighttour import Problem, referee

EXAMPLES = Path(__file__).parents[2] / "examples"


def cycles(graph):
    first, *rest = graph
    orders = ([first, *order] for order in itertools.permutations(rest))
    return [order for order in orders if len(order) > 2 and networkx.is_path(graph, [*order, first])]


def random_graphs(count):
    rng = random.Random(1)
    values = [0, "0", (1, 2), (1, 3), frozenset("a"), "a b", 'q"', "", 2.5, -1, "line\nbreak", "a8"]
    for _ in range(count):
        graph = networkx.gnp_random_graph(rng.randint(1, 7), rng.uniform(0.3, 0.8), rng, rng.random() < 0.5)
        yield networkx.relabel_nodes(graph, dict(enumerate(rng.sample(values, len(graph)))))


def test_any_nodes_against_brute_force(tmp_path):
    proofs = 0
    for graph in random_graphs(150):
        due = cycles(graph)
        assert sorted(map(repr, due)) == sorted(repr(list(tour)) for tour in knighttour.tours(graph, directed=True))
        assert knighttour.count(graph, directed=True) == len(due)
        try:
            tour = knighttour.solve(graph, proof=tmp_path / "why")
        except knighttour.NoTour as refusal:
            assert not due and set(refusal.reason.squares) <= set(graph)
            assert all(set(step.squares) <= set(graph) for step in refusal.reason.deductions)
            proofs += 1
            assert referee.main([str(tmp_path / "why")]) == 0
        else:
            assert tour in due and networkx.is_path(graph, tour + tour[:1])
            assert knighttour.verify(graph, list(tour)).tour == tour == pickle.loads(pickle.dumps(tour))
            assert knighttour.verify(graph, str(tour)) and not knighttour.verify(graph, [*tour[1:], "stranger"])
        back = Problem(graph).graph("networkx")
        assert list(back) == list(graph) and set(back.to_directed().edges) == set(graph.to_directed().edges)
    assert proofs > 40


def test_the_proof_of_a_graph_holds_for_no_other(tmp_path):
    with pytest.raises(knighttour.NoTour):
        knighttour.solve(
            Problem.parse('edge("a.%",f(1,(b,2))). arc(f(1,(b,2)),c). edge(c,d). arc("a.%",d).'), proof=tmp_path / "p"
        )
    facts = (tmp_path / "p.lp").read_text()
    assert referee.main([str(tmp_path / "p")]) == 0
    for more in ['arc(d,"a.%").', "edge(d,e).", "size(1,4).", "node((c)).", "edge(c,1..2)."]:
        (tmp_path / "p.lp").write_text(facts + more)
        assert referee.main([str(tmp_path / "p")]) == 1, more


def test_keywords_and_results_have_the_nodes():
    grid = networkx.grid_2d_graph(3, 4)
    tour = knighttour.solve(grid, start=(2, 3), given=[[(0, 1), (0, 0)]], given_edges=[[(1, 1), (2, 1)]])
    assert tour[0] == tour.problem.start == (2, 3) and ((0, 1), (0, 0)) in tour.moves()
    assert tour.index((2, 3)) == 0 and (9, 9) not in tour and tour.problem.given_edges == [((1, 1), (2, 1))]
    assert knighttour.advise(grid, [(0, 0), (0, 1)]).square in grid[0, 1]
    assert knighttour.count(grid, moves=True)[(0, 0), (0, 1)] == 2
    assert set(knighttour.best(grid, most="vertices", holes=[(0, 0)]).left_out) < set(grid)
    assert knighttour.explain(grid, given=[[(0, 1), (1, 1), (1, 0)]]).moves == (((1, 1), (1, 0)),)
    assert next(knighttour.search(grid, start=(1, 1)).trace()).square == (1, 1)
    puzzle = pickle.loads(pickle.dumps(knighttour.puzzle(grid, open=True)))
    assert all(puzzle.solution[int(step) - 1] == node for node, step in puzzle.cells.items())
    assert b">(2, 3)<" in knighttour.draw(grid)
    with pytest.raises(knighttour.InputError, match=r"\(1, 9\) is not a vertex"):
        knighttour.solve(grid, start=(1, 9))


def test_edges_files_positions_and_weights():
    ring = Problem.from_edges([("a", "b"), ("b", "c"), ("c", "a")], directed=True, start="b")
    assert knighttour.solve(ring) == ["b", "c", "a"] and ring.vertices == ["a", "b", "c"]
    assert knighttour.count(Problem.from_edges([(1, 2), (2, 3), (3, 1)], vertices=[4])) == 0
    assert knighttour.solve(Problem.read(EXAMPLES / "petersen.col", start=7), open=True)[0] == 7
    assert knighttour.count(Problem.parse("1 2\n2 3\n1 3", read_as="arcs")) == 0
    board = Problem((3, 4)).graph("networkx")
    assert pickle.loads(pickle.dumps(Problem(board))).graph("networkx").nodes[3, 1]["pos"] == (1, 1)
    with pytest.warns(UserWarning, match="not minimised"):
        Problem.from_edges([(1, 2, 0.5)])
    for bad in (lambda: Problem.from_edges(["ab"]), lambda: Problem(networkx.Graph()), lambda: ring.graph("networkx")):
        with pytest.raises(knighttour.InputError):
            bad()


def test_each(tmp_path):
    atlas = networkx.graph_atlas_g()[1:]
    (tmp_path / "atlas.g6").write_bytes(b"".join(networkx.to_graph6_bytes(graph) for graph in atlas))
    (tmp_path / "atlas.s6").write_bytes(b"".join(networkx.to_sparse6_bytes(graph) for graph in atlas))
    for inputs in (tmp_path / "atlas.g6", [tmp_path / "atlas.s6"], atlas):
        solved = [(graph, row) for graph, row in zip(atlas, knighttour.solve_each(inputs), strict=True) if row.tour]
        assert all(networkx.is_path(graph, row.tour + row.tour[:1]) for graph, row in solved)
        # OEIS A003216
        assert [sum(len(graph) == size for graph, _ in solved) for size in range(3, 8)] == [1, 3, 8, 48, 383]
    rows = list(knighttour.count_each([(5, 6), "missing.lp", 12, networkx.complete_graph(5)], time_limit=1))
    assert [(row.input, row.answer) for row in rows] == [
        ("5x6", 8),
        ("missing.lp", "error"),
        ("12x12", "unknown"),
        ("3", 12),
    ]
    assert "cannot read" in rows[1].error


def test_pickles_of_graphs_still_open():
    old, new = (
        pickle.loads(Path(__file__).with_name(f"pickles-{name}.pickle").read_bytes()) for name in ("v2-graph", "v5")
    )
    assert old.problem == Problem.read(EXAMPLES / "petersen.col", open=True)
    assert sorted(old) == [(1, vertex) for vertex in range(1, 11)] and knighttour.verify(old.problem, old)
    assert new == [(0, 0), "b", 3] and new.problem.given_edges == [("b", 3)]
    assert new.problem._inner.positions() == [(0, 0), (2, 0), (0, 1)]
