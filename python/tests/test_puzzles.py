"""Clues, puzzles, hints and traces."""

import json
import pickle
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import knighttour
import numpy
import pytest
from knighttour import Problem

HERE = Path(__file__).parent
GRID = "1 . . .\n. . . .\n3 . . ."
MARKUP = "<script>alert(1)</script> a&b (c) \\d %e \"f\" 'g' ]]> <!-- $h {i} é"


def test_clues_are_given_in_many_ways():
    for clues in [{"a3": 1, (3, 1): numpy.int64(3)}, [((1, 1), 1), "a1=3"], "a3=1 3,1=3"]:
        assert Problem("3x4", open=True, clues=clues) == Problem.parse(GRID)
    assert Problem.parse(GRID).clues == [((1, 1), 1), ((3, 1), 3)] and not Problem.parse(GRID, closed=True).open
    assert knighttour.count(Problem.parse(GRID)) == len(list(knighttour.tours(Problem.parse(GRID)))) == 2
    assert knighttour.solve(6, clues={"c3": 20})[19] == (4, 3)
    assert knighttour.explain(6, clues="a1=1 c3=9 f6=3").clues == (((6, 1), 1), ((1, 6), 3))


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: Problem(6, clues={"a1": -1}), knighttour.InputError, "steps go from 1"),
        (lambda: Problem(6, clues={"a1": 1.5}), TypeError, "integer"),
        (lambda: Problem(6, clues="a1"), knighttour.InputError, "not a clue"),
        (lambda: Problem(6, open=True, closed=True), knighttour.InputError, "closed"),
        (lambda: knighttour.puzzle(6, difficulty="evil"), knighttour.InputError, "choose from easy"),
        (lambda: knighttour.puzzle(6, number=-1), knighttour.InputError, "number of puzzles"),
        (lambda: knighttour.puzzle(Problem(5)), knighttour.NoTour, "13 dark"),
        (lambda: knighttour.puzzle(10, difficulty="fiendish", time_limit=0), knighttour.OutOfTime, "time"),
        (lambda: knighttour.draw(6, paper="a4"), knighttour.InputError, "only puzzles"),
        (lambda: knighttour.draw(6, solution=True), knighttour.InputError, "one Puzzle"),
        (lambda: knighttour.draw([knighttour.puzzle(5)], format="svg"), knighttour.InputError, "PDF"),
    ],
)
def test_bad_input(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_hints_finish_a_puzzle():
    puzzle, entries, grades = knighttour.puzzle(6, difficulty="hard", seed=2), {}, set()
    assert puzzle.problem == Problem.parse(str(puzzle)) and puzzle.problem.open and puzzle.difficulty == "hard"
    while (hint := knighttour.hint(puzzle, clues=entries)).kind == "next":
        assert puzzle.solution[hint.step - 1] == hint.square and str(hint.step) in str(hint)
        entries[hint.square] = hint.step
        grades.add(hint.difficulty)
    assert hint.kind == "solved" and len(entries) + len(puzzle.cells) == 36 and grades - {"easy", "medium"} == {"hard"}
    wrong = knighttour.hint(Problem.parse(GRID), clues={"b2": 2})
    assert (wrong.kind, wrong.clues, wrong.reason.kind) == ("wrong", (((2, 2), 2),), "no-route")
    assert knighttour.hint(6).kind == "nothing" and pickle.loads(pickle.dumps(wrong)) == wrong


def test_version_3_pickles_still_open():
    problem, tour, puzzle, cryptotour = pickle.loads((HERE / "pickles-v3.pickle").read_bytes())
    assert problem == tour.problem == Problem.parse(GRID) and knighttour.verify(problem, tour)
    assert puzzle.difficulty == "hard" and list(knighttour.tours(puzzle.problem)) == [puzzle.solution]
    assert "".join(cryptotour.cells.values()) == "twelvepieces"
    for each in (knighttour.puzzle(6, closed=True), knighttour.puzzle("3x4", text=MARKUP)):
        copy = pickle.loads(pickle.dumps(each))
        assert (copy, hash(copy), knighttour.draw(copy)) == (each, hash(each), knighttour.draw(each))


def pdf_text(path):
    return subprocess.check_output(["pdftotext", "-raw", path, "-"], text=True)


@pytest.mark.parametrize(("paper", "size"), [(None, "(A4)"), ("letter", "(letter)")])
def test_a_book_has_its_grades_and_then_its_solutions(tmp_path, paper, size):
    puzzles = knighttour.puzzle(8, difficulty="easy", number=5) + knighttour.puzzle(6, difficulty="hard", number=2)
    knighttour.draw(puzzles, book := tmp_path / "book.pdf", paper=paper, title="Class 4b")
    assert size in subprocess.check_output(["pdfinfo", book], text=True)
    front, back = pdf_text(book).split("Solutions", 1)
    headings = [f"{number}. {puzzle.difficulty.title()}" for number, puzzle in enumerate(puzzles, 1)]
    assert re.findall(r"\d+\. [EH]\w+", front) == re.findall(r"\d+\. [EH]\w+", back) == headings and "Class 4b" in front


def test_a_text_stays_text(tmp_path):
    puzzle = knighttour.puzzle("3x4", text=MARKUP)
    assert list(puzzle.cells.values()) == MARKUP.split() and list(puzzle.cells) == list(puzzle.solution)
    tags = {element.tag.split("}")[1] for element in ElementTree.fromstring(knighttour.draw(puzzle)).iter()}
    assert "script" not in tags and b"<script>alert" not in knighttour.draw(puzzle, format="html")
    knighttour.draw(puzzle, tmp_path / "direct.pdf")
    knighttour.draw(puzzle, tmp_path / "page.ps", solution=True)
    subprocess.run(["gs", "-q", "-sDEVICE=pdfwrite", "-o", "page.pdf", "page.ps"], cwd=tmp_path, check=True)
    assert all(word in pdf_text(tmp_path / "direct.pdf") for word in MARKUP.split())
    assert all(word in pdf_text(tmp_path / "page.pdf") for word in ["(c)", "\\d", "%e"])
    with pytest.warns(UserWarning, match="2 more holes") as caught:
        knighttour.puzzle("3x4", text="ten letters")
    assert caught[0].filename == __file__


def test_a_search_is_traced_and_animated(tmp_path):
    search = knighttour.search("3x4", open=True, start="a3", method="backtrack")
    events = list(search.trace())
    assert (str(events[0]), events[0].square, events[0].step) == ("place 1 on (1,1)", (1, 1), 1)
    assert {event.tour for event in events} - {None} == set(knighttour.tours("3x4", open=True, start="a3"))
    assert sum(event.kind == "place" for event in events) == search.visits
    begun = knighttour.search(6)
    assert begun.animate(tmp_path / "page.html") == (tmp_path / "page.html").read_bytes()
    for each in (search, begun):
        with pytest.raises(knighttour.InputError, match="from its beginning"):
            each.animate()
    assert len(next(begun)) == 36
    with pytest.warns(UserWarning, match="ends without a tour"):
        knighttour.search(8, method="backtrack").animate()


@pytest.mark.parametrize("kind", ["knight", "hidato", "numbrix", "zip"])
def test_each_kind_is_made_graded_stored_and_drawn(kind, tmp_path):
    book = knighttour.puzzle(6, kind=kind, difficulty=["hard", "easy"], number=4, pattern="half", walls=kind == "zip")
    assert [each.difficulty for each in book] == ["easy", "easy", "hard", "hard"]
    for each in book:
        grading = knighttour.grade(knighttour.Problem.parse(each.format("csv")))
        assert (grading.kind, grading.puzzle, str(grading)) == ("unique", each, f"{each.difficulty} {each.score}")
        assert pickle.loads(pickle.dumps(each)) == each
        assert knighttour.hint(each).clues
        data = json.loads(each.format())
        assert (data["version"], data["kind"], data["grade"], data["score"]) == (1, kind, each.difficulty, each.score)
        assert [data["solution"][row - 1][column - 1] for row, column in each.solution] == list(range(1, 37))
    (tmp_path / "book.json").write_text(knighttour.format_puzzles(book))
    assert knighttour.Problem.read_each(tmp_path / "book.json") == [each.problem for each in book]
    assert b"Off you go" in knighttour.draw(book[0].problem, unsolved=True, rules="Off you go", title="")
    assert knighttour.draw(book, title="").startswith(b"%PDF")


def test_an_ambiguous_puzzle_is_mended_and_a_wrong_one_refuted():
    grading = knighttour.grade(3, kind="hidato", cells="hex", clues={(1, 1): 1, (3, 3): 9})
    assert grading.kind == "ambiguous" and grading.settled and len(set(grading.solutions)) == 2 and grading.squares
    assert (grading.mended.kind, grading.mended.cells) == ("hidato", "hex")
    assert knighttour.grade(grading.mended).puzzle.solution[:] == grading.solutions[0][:]
    assert knighttour.grade(3, kind="numbrix", clues="1,1=1 3,3=2").reason


def test_a_magic_tour_is_the_solution():
    tour = knighttour.solve(8, semi_magic=True)
    made = knighttour.puzzle(tour=tour, show_ends=True)
    assert list(made.solution) == list(tour) and made.problem.open and {"1", "64"} <= set(made.cells.values())
