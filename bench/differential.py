"""Problems that barely have a tour or barely have none, answered by knighttour and by a peer. Each "none" is proved."""

import collections
import json
import multiprocessing
import random
from dataclasses import replace

import check
import families
import peers
from families import Problem
from harness import Bench, heading, require, row

MOST_DRAWS = 100
LEAPERS = [(0, 1), (1, 4), (2, 3), (3, 4), (2, 5), (1, 6)]


def near_miss(bench: Bench, rng: random.Random) -> Problem:
    """A planted instance with a few things changed."""
    rows, columns = rng.randint(6, 16), rng.randint(6, 16)
    given, holes = rng.choice([0, 5, 15, 30, 45, 60]), rng.choice([3, 10, 20, 30, 40])
    planted = check.parse(bench.generate(f"{rows}x{columns}", given, holes, rng.randrange(2**32)).read_text())
    problem = Problem(rows, columns, is_open=rng.random() < 0.5, given=tuple(planted.given))
    problem = replace(problem, holes=frozenset(problem.board()) - planted.squares)
    for _ in range(rng.randint(1, 4) + 3 * problem.is_open):
        problem = families.changed(problem, rng)
    if problem.is_open:
        start, end = (square if rng.random() < 0.2 else None for square in rng.sample(problem.squares(), 2))
        problem = replace(problem, start=start, end=end)
    return problem


def leaper(_bench: Bench, rng: random.Random) -> Problem:
    """About the smallest boards that the piece can tour."""
    short, long = rng.choice(LEAPERS)
    rows, columns = (rng.randint(least, least + 6) for least in (short + long + 1, max(3, 2 * long)))
    problem = Problem(rows, columns, rng.random() < 0.6, (short, long))
    for _ in range(rng.choice([0, 1, 2, 4])):
        problem = families.changed(problem, rng)
    return problem.balanced(rng)


def rooms(_bench: Bench, rng: random.Random) -> Problem:
    while len((problem := families.rooms(rng)).squares()) > 250:
        pass
    return families.changed(problem, rng)


def peer_finds_tour(peer: str, text: str) -> bool:
    return peers.solve(peer, check.parse(text)) is not None


def run(bench: Bench) -> None:
    rng, path = random.Random(bench.seed), bench.scratch / "near-miss.lp"
    outcomes: collections.Counter[str] = collections.Counter()
    pool = multiprocessing.Pool(1)
    for _ in range(bench.cases):
        # Only CP-SAT's relaxation can count, and only CaDiCaL is quick on the rest.
        family, peer = rng.choice([(near_miss, "cadical")] * 3 + [(leaper, "cpsat-lp"), (rooms, "cpsat-lp")])
        # Few problems outlast cycle patching, so one case in five is drawn again until it does.
        for _ in range(MOST_DRAWS if rng.random() < 0.2 else 1):
            path.write_text(text := str(family(bench, rng)))
            if "turns" in bench.ours("solve", path, "--stats").messages:
                break
        theirs = pool.apply_async(peer_finds_tour, [peer, text])
        ours = bench.ours("solve", path)
        require(ours.code in (0, 1), f"{ours}\n{text}")
        if ours.code == 0:
            bench.check_last_tour(path)
            outcome = "tour"
        else:
            proved = bench.ours("solve", path, "--format", "json", "--proof", bench.proof)
            require(proved.code == 1, f"{proved}\n{text}")
            outcome = "none: " + json.loads(proved.output.read_text())["reason"]["kind"]
            bench.referee()
        try:
            require(theirs.get(bench.cap) == (ours.code == 0), f"the peer disagrees with '{outcome}' on\n{text}")
        except multiprocessing.TimeoutError:
            pool.terminate()
            pool, outcome = multiprocessing.Pool(1), "the peer gave no answer"
        outcomes[outcome] += 1
    pool.terminate()
    heading("Agreed answer", "Cases")
    for outcome, cases in outcomes.most_common():
        row(outcome, cases)
