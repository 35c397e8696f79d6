"""Small random problems of every kind, for the tests of proofs."""

import itertools
import json

import knighttour
from knighttour import Problem, referee


def random_problem(rng, most=5):
    rows, columns = rng.randint(1, most), rng.randint(2, most)
    squares = list(itertools.product(range(1, rows + 1), range(1, columns + 1)))
    facts = [f"size({rows},{columns})"]
    if rng.random() < 0.2 and rows % 2 == 0:
        facts = [f"size(2,{rows // 2},{columns})"]
    elif rng.random() < 0.5:
        facts.append(f"surface({rng.choice(['cylinder', 'torus', 'moebius', 'klein'])})")
    elif rng.random() < 0.3:
        facts.append("cells(hex)")
    facts += [
        f"leaper{leap}" for leap in rng.sample([(0, 1), (1, 1), (1, 2), (0, 2), (2, 3), (1, 7)], rng.randint(0, 2))
    ]
    facts += [f"forbidden{square}" for square in squares if rng.random() < 0.1]
    facts += [f"{end}{rng.choice(squares)}" for end in ("start", "end") if rng.random() < 0.15]
    facts += ["open"] * (rng.random() < 0.3)
    facts += [f"extramove{sum(rng.sample(squares, 2), ())}" for _ in range(rng.choice([0, 0, 2]))]
    moves = sorted(moves_of(Problem.parse(". ".join(facts) + ".")))
    for predicate in ("givenmove", "forbiddenmove"):
        facts += [f"{predicate}{sum(move, ())}" for move in rng.sample(moves, min(len(moves), rng.randint(0, 3)))]
    return Problem.parse(". ".join(facts) + ".")


def moves_of(problem):
    written = json.loads(problem.graph("json"))
    squares = list(itertools.product(range(1, written["rows"] + 1), range(1, written["columns"] + 1)))
    return {
        (square, squares[to]) for square, targets in zip(squares, written["adjacency"], strict=True) for to in targets
    }


def read_by_referee(problem, folder):
    (folder / "problem.lp").write_text(str(problem))
    return referee.Problem(folder / "problem.lp")


def with_random_clues(rng, most):
    """A problem, each square of one of its tours with its step, and some of those."""
    while not (tours := list(knighttour.tours(problem := random_problem(rng, most), directed=True, limit=20))):
        pass
    numbering = list(zip(rng.choice(tours), itertools.count(1)))
    return problem, numbering, rng.sample(numbering, rng.randint(1, min(len(numbering), 5)))
