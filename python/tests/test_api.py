import ast
import concurrent.futures
import doctest
import graphlib
import importlib.metadata
import inspect
import itertools
import math
import pickle
import subprocess
import sys
import sysconfig
import typing
from pathlib import Path

import knighttour
import numpy
import pytest
from knighttour import Problem

HERE = Path(__file__).parent
REFERENCE = "size(8). givenmove(7,5,8,7). givenmove(1,7,3,6)."


def test_the_main_job():
    tour = knighttour.solve(Problem.parse(REFERENCE))
    assert "move(7,5,8,7)." in tour.format("asp")
    assert sorted(tour) == list(itertools.product(range(1, 9), repeat=2))
    assert [abs((a - c) * (b - d)) for (a, b), (c, d) in tour.moves()] == [2] * 64


def test_keywords_say_what_facts_say():
    facts = """size(5,6). forbidden(5,1). forbiddenmove(1,1,3,4). givenmove(3,3,1,2;1,2,2,4).
        start(1,1). end(2,2). leaper(2,3)."""
    for given in ["c3 b5 d4", [[(3, 3), (1, 2)], "b5 d4"], numpy.array([[[3, 3], [1, 2], [2, 4]]])]:
        made = Problem(
            "5x6", given=given, holes=["a1"], forbidden_moves=[("a5", [3, 4])], start=(1, 1), end="2,2", leaper="zebra"
        )
        assert made == Problem.parse(facts) and hash(made) == hash(Problem.parse(str(made)))
    assert (made.size, made.holes, made.open, made.end, made.leaper) == ((5, 6), [(5, 1)], True, (2, 2), (2, 3))
    assert Problem.parse(made.graph()) == made


def test_no_tour_and_out_of_time_are_distinct():
    with pytest.raises(knighttour.NoTour, match="24 light squares but 25 dark") as refusal:
        knighttour.solve(7)
    assert (refusal.value.reason.kind, refusal.value.reason.figures) == ("colours", {"light": 24, "dark": 25})
    with pytest.raises(knighttour.OutOfTime):
        knighttour.solve(300, seed=1, time_limit=0)
    with pytest.raises(MemoryError):
        knighttour.count(8, memory="20M")


def test_weights_are_data():
    with pytest.raises(knighttour.NoTour) as refusal:
        knighttour.solve(Problem(22, leaper=(1, 8)))
    reason = refusal.value.reason
    assert (reason.kind, len(reason.weights)) == ("weights", len(reason.squares))
    assert sum(map(sum, reason.weights)) == reason.figures["tour"] < reason.figures["connection"]
    assert pickle.loads(pickle.dumps(reason)) == reason


def test_threads_change_no_answer():
    problem = Problem("25x26", leaper=(1, 12))
    assert knighttour.solve(problem, threads=1) == knighttour.solve(problem, threads=3)
    assert knighttour.count(6, threads=1) == 9862
    with pytest.raises(knighttour.InputError, match="threads"):
        knighttour.solve(8, threads=0)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: Problem.parse("size(8). givenmov(1,1,2,3)."), ValueError, "did you mean givenmove"),
        (lambda: Problem(-1), knighttour.InputError, "below 1"),
        (lambda: Problem(10**30), knighttour.InputError, "too large"),
        (lambda: Problem(8, holes=[(1, 2**40)]), knighttour.InputError, "too large"),
        (lambda: Problem(8, holes=[1, 2]), TypeError, "not a square"),
        (lambda: Problem(8, holes=[(9, 9)]), knighttour.InputError, "off the 8x8 board"),
        (lambda: Problem(8, open=True).graph("hcp"), knighttour.InputError, "cannot take an open tour"),
        (lambda: Problem(8.5), TypeError, "of type float, is not a problem"),
        (lambda: Problem(8, leaper=(0, 0)), knighttour.InputError, "not a leaper"),
        (lambda: Problem.read("missing.lp"), FileNotFoundError, "missing.lp"),
        (lambda: knighttour.solve(8, seed=-1), knighttour.InputError, "seed"),
        (lambda: knighttour.solve(8, time_limit=math.nan), knighttour.InputError, "time limit"),
        (lambda: knighttour.solve(8).format("yaml"), knighttour.InputError, "choose from asp"),
        (lambda: knighttour.solve(8)[64], IndexError, "no position 64"),
        (lambda: knighttour.construct(10**9)[:], knighttour.InputError, "too large"),
        (lambda: knighttour.draw(8, labels="names"), knighttour.InputError, "choose from steps"),
    ],
)
def test_bad_input(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_a_fact_without_effect_is_a_warning():
    with pytest.warns(UserWarning, match="changes nothing") as caught:
        Problem(8, forbidden_moves=[("a1", "a2")])
    assert caught[0].filename == __file__


def test_rules_are_refused_unless_only_facts_are_wanted(tmp_path):
    (encoding := tmp_path / "encoding.lp").write_text("size(6). cell(X) :- size(X).")
    with pytest.raises(knighttour.InputError, match="(?s)encoding.lp:1:10.*facts_only=True"):
        Problem.read(encoding)
    assert Problem.read(encoding, facts_only=True) == Problem.parse(encoding.read_text(), facts_only=True) == Problem(6)


def test_not_closed_is_open_and_not_open_is_closed():
    assert not knighttour.solve(5, closed=False).closed and Problem(5, closed=False) == Problem(5, open=True)
    assert (
        not Problem.parse("1 . .\n. . .\n. . 5", open=False).open and not knighttour.puzzle(6, open=False).problem.open
    )
    for options in [{"open": False, "closed": False}, {"open": True, "closed": True}, {"open": False, "end": "a1"}]:
        with pytest.raises(knighttour.InputError, match="closed, and also to be open"):
            Problem(6, **options)


def test_a_tour_is_a_sequence():
    tour = knighttour.solve(Problem(70, start="e4"), seed=1)
    squares = list(tour)
    assert (tour[0], tour[-1], tour[5:90:7], tour[3:2]) == ((67, 5), squares[-1], squares[5:90:7], [])
    assert tour.index(squares[4500]) == 4500 and "e4" in tour and (0, 0) not in tour and None not in tour
    assert list(reversed(tour)) == squares[::-1] and numpy.array(tour).tolist() == list(map(list, squares))
    assert tour._repr_svg_().startswith("<svg")


def test_numpy_is_not_needed():
    program = "import sys; sys.modules['numpy'] = None; import knighttour; print(len(knighttour.solve(6)))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "36\n"


def test_verify():
    tour = knighttour.solve(6)
    for written in [tour, list(tour), numpy.array(tour), tour.format("grid"), tour.format("algebraic").split()]:
        assert knighttour.verify(6, written).tour == knighttour.verify(None, written).tour == tour
    broken = knighttour.verify(6, tour[:10] + tour[11:])
    assert not broken and any("misses 1 square" in fault for fault in broken.faults)
    assert b"Not a tour" in knighttour.draw(broken)


def test_verify_takes_grids_and_indices():
    holed = knighttour.solve(7, holes=["a1"], seed=1)
    rows = [[holed.index((r, c)) + 1 if (r, c) in holed else None for c in range(1, 8)] for r in range(1, 8)]
    floats = numpy.array(rows, float)
    for grid in [rows, floats, floats - 1, numpy.ma.masked_invalid(floats), numpy.nan_to_num(floats).astype(int)]:
        assert knighttour.verify(holed.problem, grid).tour == holed
    assert knighttour.verify(None, rows).tour == holed
    assert knighttour.verify(None, [[cell or "@" for cell in row] for row in rows], hole_char="@").tour == holed
    indices = [7 * (row - 1) + column - 1 for row, column in holed]
    assert knighttour.verify(7, numpy.array(indices), holes=["a1"]).tour == holed
    assert knighttour.verify(None, [[1, 2], [6, 3], [5, 4]], leaper=(0, 1)).tour[:3] == [(1, 1), (1, 2), (2, 2)]
    rows[0][0], rows[0][1] = rows[0][1], rows[0][0]
    assert not knighttour.verify(holed.problem, rows)
    with pytest.raises(knighttour.InputError, match="1.5"):
        knighttour.verify(None, [[1.5, 4, 7], [6, None, 2], [3, 8, 5]])


def test_each_tour_of_a_text_gets_its_verdict_and_its_picture():
    good, bad = "1 4 7\n6 # 2\n3 8 5", "1 4 7\n6 # 2\n3 5 8"
    verdicts = knighttour.verify_each(None, f"{good}\n\n{bad}")
    assert [(bool(verdict), verdict.line) for verdict in verdicts] == [(True, 1), (False, 5)]
    copies = pickle.loads(pickle.dumps(verdicts))
    assert [knighttour.draw(each) for each in copies] == [
        knighttour.draw(knighttour.verify(None, each)) for each in (good, bad)
    ]
    with pytest.warns(UserWarning, match="holds 2 tours") as caught:
        assert not knighttour.verify(None, f"{good}\n\n{bad}")
    assert caught[0].filename == __file__


def test_a_size_takes_the_options_of_a_problem():
    options = {"open": True, "start": "a1", "given": "a1 b3"}
    problem = Problem(5, **options)
    for call in [knighttour.solve, knighttour.count, knighttour.explain, knighttour.draw]:
        assert call(5, **options) == call(Problem(5), **options) == call(problem)
    for call in [knighttour.tours, knighttour.search]:
        assert next(call(5, **options)) == next(call(problem))
    assert (
        knighttour.verify(5, knighttour.solve(problem), **options) and Problem.parse("size(5).", **options) == problem
    )
    assert knighttour.count(5, open=True, directed=True) == 1728 and not knighttour.construct(5, open=True).closed
    for call in [lambda: knighttour.solve(8, opne=True), lambda: knighttour.draw(knighttour.solve(8), open=True)]:
        with pytest.raises(TypeError, match="unexpected keyword argument 'op"):
            call()
    with pytest.warns(UserWarning, match="changes nothing") as caught:
        knighttour.solve(8, forbidden_moves=[("a1", "a2")])
    assert caught[0].filename == __file__


def test_a_window_of_a_huge_board_is_drawn_from_its_size():
    window = [(1, 1), (20, 30)]
    assert knighttour.draw(10**9, window=window) == knighttour.draw(knighttour.construct(10**9), window=window)


def test_stats_are_filled_in_however_a_job_ends():
    stats = knighttour.Stats()
    knighttour.solve(50, seed=1, stats=stats)
    assert 0 < stats.phases["cover"].seconds <= stats.seconds and "total" in str(stats)
    with pytest.raises(knighttour.OutOfTime):
        knighttour.count(8, time_limit=0.2, stats=stats)
    assert stats.phases and stats.seconds >= 0.2


def test_advice_names_no_flag_of_the_command():
    for call, advice in [
        (lambda: knighttour.draw(5000), r"window=\[\(1, 1\), \(40, 40\)\]"),
        (lambda: knighttour.count(8, memory="20M"), r"\(`memory`\)"),
        (lambda: Problem.parse("size(8). givenmov(1,1,2,3). % --window"), "--window"),
    ]:
        with pytest.raises((knighttour.InputError, MemoryError), match=advice):
            call()


def test_no_modules_import_each_other_in_a_circle():
    def imports(path):
        nodes = ast.walk(ast.parse(path.read_text()))
        return {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.level == 1}

    modules = {path.stem: imports(path) for path in Path(knighttour.__file__).parent.glob("*.py")}
    order = list(graphlib.TopologicalSorter(modules).static_order())
    assert order.index("_errors") < order.index("_problem") < order.index("__init__")


def test_explain_generate_count_and_list():
    assert knighttour.explain(8) is None
    explanation = knighttour.explain(Problem(8, given=["e2 g1", "c7 d5", "b6 c4"]))
    assert (explanation.moves, explanation.minimal) == ((((2, 3), (4, 4)), ((3, 2), (5, 3))), True)
    assert len(knighttour.solve(knighttour.generate(20, given_percent=30, holes_percent=10, seed=2))) == 360
    assert knighttour.count(6) == 9862 and knighttour.count(Problem((3, 402), leaper=(0, 1))) == 2**200
    assert len(set(knighttour.tours("5x6", directed=True))) == 16
    assert len(list(itertools.islice(knighttour.tours(20), 3))) == 3
    search = knighttour.search(6, method="degree")
    assert next(search)[0] == (2, 3) and search.visits == 1132


def test_a_construction_is_indexed_in_place():
    tour = knighttour.construct(10**9)
    assert len(tour) == 10**18 and tour.index(tour[10**17]) == 10**17 and next(iter(tour)) == tour[0]
    assert tour._repr_svg_().startswith("<svg")
    assert knighttour.construct(10, symmetry="quarter").to_tour().stats()["symmetry"] == ["half", "quarter"]


def test_draw_writes_a_file_whole(tmp_path):
    picture = tmp_path / "tour.png"
    assert knighttour.draw(8, picture, style="classic", hide="dots") == picture.read_bytes()
    with pytest.raises(knighttour.InputError):
        knighttour.draw(5000, picture)
    assert picture.read_bytes().startswith(b"\x89PNG") and list(tmp_path.iterdir()) == [picture]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev/stdout")
def test_draw_appends_to_the_file_behind_standard_output(tmp_path):
    log = tmp_path / "log"
    log.write_text("before\n")
    with log.open("a") as out:
        program = "import knighttour; knighttour.draw(6, '/dev/stdout', format='svg')"
        subprocess.run([sys.executable, "-c", program], stdout=out, check=True)
    assert log.read_text().startswith("before\n<svg")
    with pytest.raises(FileNotFoundError, match="No such file or directory.*missing"):
        knighttour.draw(6, tmp_path / "missing/tour.svg")


def test_problems_tours_and_refusals_cross_processes():
    problems = [Problem.parse(REFERENCE), Problem(5, open=True), Problem(7, holes=["a1"])]
    with concurrent.futures.ProcessPoolExecutor(2) as pool:
        tours = list(pool.map(knighttour.solve, problems))
        assert pool.submit(knighttour.solve, 7).exception().reason.kind == "colours"
        assert pool.submit(knighttour.construct, 10**9).result()[12345] == knighttour.construct(10**9)[12345]
    assert tours == list(map(knighttour.solve, problems)) and [tour.problem for tour in tours] == problems


def test_version_1_pickles_still_open():
    problem, tour, construction, refusal = pickle.loads((HERE / "pickles-v1.pickle").read_bytes())
    assert problem == tour.problem == Problem.parse(REFERENCE) and knighttour.verify(problem, tour)
    assert knighttour.verify("6x8", construction) and refusal.reason.figures == {"light": 24, "dark": 25}


def test_version_2_pickles_still_open():
    problem, tour, box = pickle.loads((HERE / "pickles-v2.pickle").read_bytes())
    assert problem == tour.problem == Problem(5, surface="torus", leaper="king", extra_moves=[("a1", "c3")])
    assert knighttour.verify(problem, tour) and box == Problem("2x3x4")
    assert [each.__getstate__()[0] for each in (problem, tour, Problem(8, leaper="zebra"))] == [5, 5, 5]


def test_other_boards_and_pieces():
    assert knighttour.count("3x5", surface="cylinder") == 276
    assert knighttour.count((2, 3, 4)) == knighttour.count("6x4", layers=2) == 12132
    assert knighttour.count(4, leaper="king") == knighttour.count(4, leaper=["wazir", (1, 1)]) == 2830
    problem = Problem("2x3x4", leaper=[(0, 1), "knight"], extra_moves=[((1, 1), (6, 4))])
    assert (problem.size, problem.layers, problem.surface) == ((6, 4), 2, "plane")
    assert (problem.leapers, problem.leaper, problem.extra_moves) == ([(0, 1), (1, 2)], (0, 1), [((1, 1), (6, 4))])
    tour = knighttour.solve(problem)
    assert tour.stats() == {"turns": None, "crossings": None, "symmetry": None}
    assert knighttour.verify(problem, tour.format("tsplib")).tour == tour and tour._repr_svg_().startswith("<svg")
    for options in [{"layers": 0}, {"layers": 3}, {"surface": "sphere"}, {"leaper": ["rook"]}]:
        with pytest.raises(knighttour.InputError):
            Problem(8, **options)


def test_a_graph_is_a_problem():
    graph = Problem.parse(Problem(6).graph("hcp"))
    tour = knighttour.solve(graph, start=(1, 7))
    assert graph.size == (1, 36) and tour[0] == 7 and knighttour.count(graph) == 9862
    assert knighttour.verify(6, tour.format("tsplib")) and tour._repr_svg_().startswith("<svg")


def test_the_command_is_installed():
    command = Path(sysconfig.get_path("scripts")) / "knighttour"
    run = subprocess.run([command, "solve", "--competition"], input=REFERENCE, capture_output=True, text=True)
    assert run.returncode == 10 and knighttour.verify(Problem.parse(REFERENCE), run.stdout)


def test_the_package_carries_the_notices_of_what_it_includes():
    (notices,) = (file for file in importlib.metadata.files("knighttour") if file.name == "THIRD-PARTY-NOTICES")
    assert all(name in notices.read_text() for name in ["Bitstream", "tiny-skia", "pyo3", "clap", "WHATWG"])


def test_the_annotations_of_public_functions_resolve():
    functions = filter(inspect.isfunction, (getattr(knighttour, name) for name in knighttour.__all__))
    assert all("return" in typing.get_type_hints(each) for each in [*functions, Problem.parse, Problem.read])


def test_everything_public_has_a_docstring():
    for item in (getattr(knighttour, name) for name in knighttour.__all__):
        members = [member for name, member in vars(item).items() if not name.startswith("_")]
        assert all(inspect.getdoc(each) for each in [item, *members]), item


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_examples_in_the_docs(page, tmp_path, monkeypatch):
    text = (HERE.parent.parent / page).read_text().replace("```", "")
    monkeypatch.chdir(tmp_path)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert results.attempted > 0 and results.failed == 0
