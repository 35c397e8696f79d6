"""Symmetry, samples and the kinds of count, as Python has them. The library's own tests hold them to brute force."""

import logging
import os
import pickle
import signal
import threading
import time
from pathlib import Path

import knighttour
import pytest
from distributed import Client, LocalCluster
from knighttour import InputError, Problem

HERE = Path(__file__).parent


def test_a_symmetry_is_part_of_any_problem():
    problem = Problem(6, symmetry="quarter")
    assert problem == Problem.parse("size(6). symmetry(quarter).") and problem.symmetry == "quarter"
    assert knighttour.count(problem) == len(list(knighttour.tours(problem))) == 10
    assert "quarter" in knighttour.solve(problem).stats()["symmetry"]
    assert not knighttour.verify(problem, knighttour.solve(6, symmetry="half", given="c3 e4 f6"))
    assert knighttour.verify(problem, knighttour.construct(6, symmetry="quarter"))
    with pytest.raises(knighttour.NoTour) as refusal:
        knighttour.solve(8, symmetry="left-right")
    assert refusal.value.reason.kind == "symmetry"


def test_advice_and_puzzles_keep_a_symmetry():
    plain = next(tour for tour in knighttour.tours(6) if not tour.stats()["symmetry"])
    assert knighttour.advise(6, list(plain), symmetry="half").kind == "spoilt"
    puzzle = knighttour.puzzle(6, closed=True, symmetry="half", seed=1)
    assert "half" in puzzle.solution.stats()["symmetry"]
    assert list(knighttour.tours(puzzle.problem)) == [puzzle.solution]


def test_version_4_pickles_still_open():
    problem, tour, estimate = pickle.loads((HERE / "pickles-v4.pickle").read_bytes())
    assert problem == tour.problem == Problem(6, symmetry="half") and knighttour.verify(problem, tour)
    assert (problem.__getstate__()[0], estimate.value, str(estimate)) == (5, 16, "1.6e1 0")


def test_classes_lengths_and_moves():
    assert knighttour.count("5x6", classes=True) == len(list(knighttour.tours("5x6", classes=True))) == 3
    assert knighttour.count_lengths("3x10..12") == knighttour.count_lengths((3, 12), 10) == {10: 16, 11: 0, 12: 176}
    counts = knighttour.count(6, moves=True)
    assert (counts[(3, 3), (4, 5)], counts.total, sum(counts.values())) == (620, 9862, 36 * 9862)
    assert knighttour.draw(counts, format="png")[:4] == b"\x89PNG"


def test_samples():
    tours = list(knighttour.sample("6x7", 5, seed=1, given="a1 b3 c5"))
    assert len(set(tours)) == 5 and tours == list(knighttour.sample("6x7", 5, seed=1, given="a1 b3 c5"))
    assert len(next(knighttour.sample(40, approximate=True))) == 1600
    with pytest.raises(MemoryError, match="`approximate`"):
        knighttour.sample(40)
    with pytest.raises(knighttour.NoTour):
        knighttour.sample(7)


def test_an_estimate_gives_what_it_has_when_its_time_is_up():
    estimate = knighttour.count("6x8", estimate=True, seed=1, time_limit=1)
    assert abs(estimate.value - 55_488_142) < 6 * estimate.standard_error < 55_488_142
    assert list(map(float, str(estimate).split())) == pytest.approx([estimate.value, estimate.standard_error], rel=0.06)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"estimate": True, "moves": True}, "only one"),
        ({"estimate": True, "classes": True}, "classes"),
        ({"moves": True, "limit": 2}, "limit"),
        ({"seed": 1}, "`estimate`"),
        ({"client": object()}, "`work_dir`"),
        ({"work_dir": "unused", "symmetry": "half"}, "symmetry"),
    ],
)
def test_options_that_do_not_combine_say_so(options, words):
    with pytest.raises(InputError, match=words):
        knighttour.count(6, **options)


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, silence_logs=logging.CRITICAL)
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


def test_a_cluster_outlasts_a_killed_worker(client, tmp_path):
    before, killed = client.run(os.getpid), []

    def kill_one_at_work():
        while not killed:
            for address, tasks in client.processing().items():
                if tasks and not killed and len(list(tmp_path.glob("states-*"))) > 4:
                    os.kill(before[address], signal.SIGKILL)
                    killed.append(address)
            time.sleep(0.005)

    threading.Thread(target=kill_one_at_work, daemon=True).start()
    assert knighttour.count("6x8", work_dir=tmp_path, client=client, memory="4M") == 55_488_142
    client.wait_for_workers(2)
    assert killed and killed[0] not in client.run(os.getpid)


def test_a_cluster_and_a_process_take_turns_at_one_folder(client, tmp_path):
    with pytest.raises(knighttour.OutOfTime):
        knighttour.count("7x8", work_dir=tmp_path, client=client, memory="8M", time_limit=0.5)
    with pytest.raises(InputError, match="another problem"):
        knighttour.count("6x8", work_dir=tmp_path, client=client)
    assert knighttour.count("7x8", work_dir=tmp_path) == 34_524_432_316


def test_no_task_runs_on_after_the_time_limit(client, tmp_path):
    def count_for_minutes(task, running):
        knighttour._native.count(Problem((7, 5000))._inner, (False, False, None, None), None, running)

    def use_for_tasks(run):
        vars(knighttour._native).setdefault("usual", knighttour._native.run_task)
        knighttour._native.run_task = run or knighttour._native.usual

    client.run(use_for_tasks, count_for_minutes)
    with pytest.raises(knighttour.OutOfTime):
        knighttour.count("6x8", work_dir=tmp_path, client=client, memory="4M", time_limit=1)
    client.run(use_for_tasks, None)
    # Each worker has one thread, which a task that ran on would hold.
    assert [client.submit(abs, -1, workers=[each], pure=False).result(30) for each in client.nthreads()] == [1, 1]


def test_workers_that_keep_dying_are_explained(client, tmp_path, monkeypatch):
    monkeypatch.setattr(client.cluster.scheduler, "allowed_failures", 0)
    monkeypatch.setattr("knighttour._cluster._run", lambda task, batch: os._exit(1))
    with pytest.raises(RuntimeError, match="ended each worker"):
        knighttour.count("6x8", work_dir=tmp_path, client=client, memory="4M")
    client.wait_for_workers(2)
    assert knighttour.count("6x8", work_dir=tmp_path) == 55_488_142


def test_a_worker_s_error_reaches_the_caller(client, tmp_path):
    for sample in (HERE / "../../crates/knighttour/tests/data/work-folder-v1").iterdir():
        (tmp_path / sample.name).write_bytes(sample.read_bytes())
    for path in tmp_path.glob("states-*"):
        whole = path.read_bytes()
        last = whole.rindex(b'{"origin"') - 1
        path.write_bytes(whole[:last] + bytes([whole[last] ^ 1]) + whole[last + 1 :])
    with pytest.raises(InputError, match="states-.* is damaged: its states"):
        knighttour.count(6, work_dir=tmp_path, client=client)
