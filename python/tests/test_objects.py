"""What a notebook user holds: paths, puzzles, arrays and lists."""

import pickle
from pathlib import Path

import knighttour
import nbformat
import numpy
import pytest
from IPython.core.interactiveshell import InteractiveShell
from knighttour import InputError, NoTour, Problem, Tour

EXAMPLES = Path(__file__).parents[2] / "examples"
RING = numpy.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])


def test_paths_puzzles_and_masks_are_problems_for_every_job(tmp_path):
    puzzle, path = knighttour.puzzle(5, seed=1), tmp_path / "ring.txt"
    path.write_text("...\n.#.\n...\n")
    ring = Problem(3, holes="b2")
    masks = [RING, RING.astype(bool), RING.tolist(), numpy.ma.masked_equal(RING, 0), numpy.where(RING, 1, numpy.nan)]
    for held, problem in [(puzzle, puzzle.problem), (path, ring), *((mask, ring) for mask in masks)]:
        tour = knighttour.solve(held)
        assert Problem(held) == problem == tour.problem and knighttour.verify(held, tour)
        assert knighttour.count(held) == 1 and knighttour.explain(held) is None
        assert set(next(knighttour.tours(held))) == set(next(knighttour.sample(held, 1))) == set(tour)
        assert knighttour.best(held, fewest="turns").optimal and knighttour.advise(held, tour[:2]).kind == "next"
        assert [row.answer for row in knighttour.count_each([held])] == [1]
        assert knighttour.draw(held).startswith(b"<svg")
    assert knighttour.solve(path, start="a1", open=True)[0] == (3, 1)
    assert knighttour.count(EXAMPLES / "horse.png", across=6) == 0


def test_a_graph_in_a_file_keeps_its_vertices(tmp_path):
    (path := tmp_path / "g.txt").write_text("1 2\n2 3\n3 1\n")
    assert knighttour.solve(path, read_as="arcs", start=2) == [2, 3, 1]
    assert not knighttour.verify(path, [3, 2, 1], read_as="arcs") and knighttour.verify(
        path, [3, 2, 1], read_as="edges"
    )


def test_a_mask_takes_any_true_value_but_a_doubtful_array_is_refused():
    assert Problem.from_mask(RING * 255, open=True, holes="a1") == Problem(3, open=True, holes="a1 b2")
    triangle = 1 - numpy.eye(3, dtype=int)
    assert len(Problem.from_mask(triangle).holes) == len(Problem(triangle.astype(bool)).holes) == 3
    for array, cause in [(triangle, "adjacency matrix"), (RING * 2, "`clues`"), ([[1, 1], [1]], "row 2")]:
        with pytest.raises(InputError, match=cause):
            knighttour.solve(array)
    with pytest.raises(TypeError, match=r"2-D.*\(2, 2, 3\)"):
        Problem.from_mask(numpy.ones((2, 2, 3)))


@pytest.mark.parametrize("wrong", [None, 8.0, True, {"size": 8}, b"size(8).", ["a1", "b3"], knighttour.solve(6)])
def test_another_type_is_told_what_is_taken(wrong):
    with pytest.raises(TypeError, match=r"not a problem.*Puzzle.*Path.*mask"):
        knighttour.count(wrong)


def test_clues_are_rows_or_an_array():
    rows, text = [[1, 0, 0, 0], [0, 0, 0, 2], [3, 0, 0, 0]], "1 . . .\n. . . 2\n3 . . ."
    floats = numpy.where(rows, rows, numpy.nan)
    for grid in [rows, numpy.array(rows), floats, [[step or None for step in row] for row in rows]]:
        assert Problem((3, 4), clues=grid) == Problem.parse(text)
        assert Problem((3, 4), clues=grid, kind="zip") == Problem.parse(text, kind="zip")
    assert Problem((2, 2), clues=[[1, 0], [0, 3]], leaper="wazir").clues == [((1, 1), 1), ((2, 2), 3)]
    assert not Problem((3, 4), clues=rows, closed=True).open and not Problem(Problem((3, 4)), clues=rows).open
    assert Problem.from_edges([(1, 2), (2, 3), (3, 1)], clues=[(3, 1), (1, 2)]).clues == [(3, 1), (1, 2)]
    with pytest.raises(InputError, match="is 3x4, but the board is 5x5"):
        Problem(5, clues=rows)


def test_forbidden_moves_are_written_as_given_ones():
    pairs = Problem(6, forbidden_moves=[("a1", "b3"), ((4, 2), (2, 3))])
    assert all(Problem(6, forbidden_moves=moves) == pairs for moves in ["a1 b3 c5", ["a1 b3", ["b3", "c5"]]])


def test_a_tour_goes_to_a_grid_and_to_a_list_and_back():
    for problem in [Problem(6), Problem((3, 4), open=True)]:
        tour = knighttour.solve(problem)
        assert all(tour.grid[row - 1][column - 1] == step for step, (row, column) in enumerate(tour, 1))
        assert Tour(list(tour)) == Tour(tour.grid) == Tour(numpy.array(tour), problem) == tour
    ring = knighttour.solve(RING)
    assert ring.grid[1][1] is None and Tour(ring.grid) == Tour(list(ring), RING) == ring
    assert not Tour(list(knighttour.solve(6)), open=True).closed
    with pytest.raises(InputError, match="b3 to b4"):
        Tour(["a1", "b3", "b4"], 8)


def test_things_show_themselves_in_a_notebook():
    shown = InteractiveShell.instance().display_formatter.format
    with pytest.raises(NoTour) as refusal:
        knighttour.solve(8, given="c7 d5 b6")
    reason, graph = refusal.value.reason, Problem.from_edges([(1, 2), (2, 3)])
    for thing in [Problem(8), Problem(10**6), Problem((2, 3, 4)), graph, knighttour.puzzle(5), reason]:
        assert shown(thing)[0]["image/svg+xml"].startswith("<svg")
    assert pickle.loads(pickle.dumps(reason)) == reason
    kinds = {
        "svg": "image/svg+xml",
        "png": "image/png",
        "pdf": "application/pdf",
        "gif": "text/html",
        "html": "text/html",
    }
    for name, kind in kinds.items():
        drawing = knighttour.draw(6, format=name)
        assert isinstance(drawing, bytes) and set(shown(drawing)[0]) == {kind, "text/plain"}
        assert len(shown(drawing)[0]["text/plain"]) < 50 and pickle.loads(pickle.dumps(drawing)).format == name


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook, shell = nbformat.read(EXAMPLES / "notebook.ipynb", as_version=4), InteractiveShell.instance()
    nbformat.validate(notebook)
    results = [shell.run_cell(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    assert all(result.success for result in results)
    assert {type(result.result).__name__ for result in results} >= {"Problem", "Tour", "Drawing", "int", "Puzzle"}
