"""Time limits, Ctrl-C and threads."""

import signal
import subprocess
import sys
import threading
import time

import knighttour
import pytest
from knighttour import Problem

LONG_CALLS = {
    "count": lambda **limit: knighttour.count("8x10", **limit),
    "search": lambda **limit: next(knighttour.search(9, method="backtrack", **limit)),
    "solve": lambda **limit: knighttour.solve(10000, **limit),
    "gif": lambda **limit: knighttour.draw(500, format="gif", **limit),
    "png": lambda **limit: knighttour.draw(
        knighttour.construct(500), format="png", labels="steps", square_pixels=19, **limit
    ),
    "json graph": lambda **limit: Problem(10000).graph("json", **limit),
    "dimacs graph": lambda **limit: Problem(10000).graph("dimacs", **limit),
}


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """Tests run as a background job would ignore it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(call):
    # The timer can fire only if the call has released the GIL.
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[call]()


@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_long_call_runs_out_of_time(call):
    with pytest.raises(knighttour.OutOfTime):
        LONG_CALLS[call](time_limit=0.02)


@pytest.mark.parametrize("format", ["svg", "png", "pdf", "ps", "gif", "html", "text"])
def test_no_picture_is_drawn_without_time(format, tmp_path):
    with pytest.raises(knighttour.OutOfTime):
        knighttour.draw(knighttour.solve(8), tmp_path / "picture", format=format, time_limit=0)
    assert not list(tmp_path.iterdir())


def test_threads_that_share_an_iterator_get_each_tour_once():
    program = """
import concurrent.futures, knighttour
for shared in [knighttour.tours(6), knighttour.tours(6, limit=500), knighttour.search(5, open=True, start="a1")]:
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        tours = sum(pool.map(list, [shared] * 8), [])
    print(len(tours), len(set(tours)))
"""
    counts = subprocess.check_output([sys.executable, "-X", "dev", "-c", program], text=True)
    assert counts.split() == ["9862", "9862", "500", "500", "304", "304"]


@pytest.mark.parametrize("begin", [knighttour.tours, knighttour.search])
def test_an_iterator_that_was_stopped_never_looks_exhausted(begin):
    tours = begin(8, time_limit=0.2)
    for _ in range(3):
        with pytest.raises(knighttour.OutOfTime):
            all(tours)


def test_an_interrupted_iterator_says_so_and_lets_a_waiting_thread_go():
    search = knighttour.search(9, method="backtrack")
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        next(search)
    with pytest.raises(RuntimeError, match="interrupted"):
        next(search)
    search = knighttour.search(9, method="backtrack", time_limit=2)
    other = threading.Thread(target=pytest.raises, args=[knighttour.OutOfTime, next, search])
    other.start()
    time.sleep(0.1)
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        next(search)
    other.join()


def test_the_command_leaves_an_ignored_interrupt_ignored():
    command = [sys.executable, "-m", "knighttour", "list", "8", "--time-limit", "0.5"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN)
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.stdout.read()
    assert process.returncode == 3
