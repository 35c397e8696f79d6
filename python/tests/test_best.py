"""The best tour, pictures as boards, and sums."""

import io
import pickle
import signal
import threading

import knighttour
import pytest
from knighttour import InputError, NoTour, Problem
from PIL import Image, ImageDraw


def test_turns_and_crossings():
    best = knighttour.best(6, fewest="turns")
    assert (best.measure, best.value, best.bound, best.optimal, best.left_out) == ("turns", 32, 32, True, ())
    assert best.tour.stats()["turns"] == 32
    assert knighttour.best(6, most="crossings").value == 66
    timed = knighttour.best(60, fewest="turns", time_limit=0.5)
    assert timed.bound < timed.value <= 480 and not timed.optimal


def test_the_longest_is_a_tour_of_what_it_visits():
    best = knighttour.best(8, most="squares", holes="a1 h8")
    assert (len(best.tour), len(best.left_out), repr(best)) == (60, 2, "<Best: 60 squares, optimal>")
    assert set(best.tour.problem.holes) == {(8, 1), (1, 8), *best.left_out}
    assert knighttour.verify(best.tour.problem, best.tour).tour == best.tour
    assert pickle.loads(pickle.dumps(best)) == best
    assert knighttour.draw(best) == knighttour.draw(best.tour)


def test_goals_count_in_the_order_that_they_are_written():
    right = knighttour.best(6, most="angle-90", fewest="crossings")
    assert (right.measure, right.value, right.later, right.optimal) == ("angle-90", 16, (("crossings", 56, 56),), True)
    assert knighttour.best(6, fewest="crossings", most="angle-90").value == 52
    assert knighttour.best(6, goals=["most angle-90", "fewest crossings"]) == right


def test_the_shortest_path_verifies_as_a_partial_one():
    ends = {"start": "a1", "end": "h8", "through": ["a8", (8, 8)]}
    path = knighttour.best(8, fewest="squares", **ends)
    assert (path.value, path.optimal, path.tour.problem.through) == (17, True, [(1, 1), (8, 8)])
    assert knighttour.verify(8, list(path.tour), partial=True, **ends)
    assert not knighttour.verify(8, list(path.tour), **ends)


def test_uncrossed_and_magic_tours():
    longest = knighttour.best(6, most="squares", uncrossed=True, open=True)
    assert (longest.value, longest.optimal, longest.tour.stats()["crossings"]) == (18, True, 0)
    problem = Problem(8, semi_magic=True)
    assert knighttour.solve(problem).sums().rows == (260,) * 8
    assert (problem.semi_magic, problem.magic, problem.uncrossed) == (True, False, False)
    assert pickle.loads(pickle.dumps(problem)) == problem != Problem(8, magic=True)
    with pytest.raises(NoTour, match="twice an odd number"):
        knighttour.solve(10, semi_magic=True)


def test_refusals():
    for goals in ({}, {"fewest": "turns", "most": "turns"}, {"fewest": "angle-60"}, {"goals": ["turns"]}, {"most": ""}):
        with pytest.raises(InputError):
            knighttour.best(6, **goals)
    with pytest.raises(InputError, match="works on any board .*most='squares'"):
        knighttour.best(6, fewest="turns", surface="torus")
    with pytest.raises(NoTour, match="no cycle of any length"):
        knighttour.best(2, most="squares")
    with pytest.raises(NoTour, match="most='squares'"):
        knighttour.solve(7)


def test_ctrl_c_keeps_the_best_so_far():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as stop:
        knighttour.best(40, fewest="turns", time_limit=600)
    signal.signal(signal.SIGINT, before)
    assert len(stop.value.best.tour) == 1600


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_a_picture_from_another_program(mode):
    picture, file = Image.new("RGBA", (120, 80), (0, 0, 0, 0) if "A" in mode else "white"), io.BytesIO()
    ImageDraw.Draw(picture).rectangle((20, 0, 119, 59), fill="black")
    picture.convert(mode).save(file, "png")
    assert Problem.parse(file.getvalue(), across=6, open=True) == Problem.parse("#.....\n" * 3 + "######", open=True)
    with pytest.raises(InputError, match="`across`"):
        Problem.parse(file.getvalue())


def test_sums():
    sums = knighttour.verify(None, "1 4 7 10\n12 9 2 5\n3 6 11 8").tour.sums()
    assert sums == knighttour.Sums((22, 28, 28), (16, 19, 20, 23), None, semi_magic=False, magic=False)
    assert knighttour.solve("2x3x4").sums() is None
