"""Other solvers, given the exported problem, find the same tours."""

import random
from pathlib import Path

import clingo
import knighttour
import pytest
from knighttour import Problem
from pysat.formula import CNF
from pysat.solvers import Cadical195

ENCODING = Path(__file__).parents[2] / "examples/encodings/tour.lp"
BOARDS = [
    "size(5,6).",
    "size(3,4). open.",
    "size(3). forbidden(2,2).",
    "size(1). open.",
    "size(1,2). leaper(0,1).",
    "size(2,2,2). leaper(0,1).",
    "size(3,4). leaper(0,1). extramove(1,1,2,2). open.",
    *(f"size(3,3). leaper(0,1). surface({name})." for name in ("cylinder", "torus", "moebius", "klein")),
    "size(2,4). surface(moebius). leaper(1,2). leaper(0,5).",
    *(f"size(4). leaper(0,1). symmetry({name})." for name in ("half", "left_right", "top_bottom")),
    *(f"size(3). leaper(0,1). leaper(1,1). open. symmetry({name})." for name in ("diagonal", "antidiagonal")),
    "size(3). forbidden(2,2). symmetry(quarter).",
    'edge(a,"B c";"B c",f(1);f(1),4;4,a). arc(a,f(1)). arc(4,"B c").',
    "node(1..6). edge(1..5,6). arc(1,2;2,3;3,4;4,5;5,1;2,4). open.",
]


def problems():
    rng = random.Random(1)
    for facts in BOARDS:
        problem = Problem.parse(facts)
        yield problem
        for tour in knighttour.tours(problem, limit=3):
            if len(tour) > 3:
                step = rng.randrange(len(tour) - 2)
                yield from (
                    knighttour.verify(problem, tour, **options).problem
                    for options in [
                        {"given": [tour[step : step + 2]], "start": tour[0]},
                        {"given_edges": [tour[step : step + 3][::-1]]},
                        {"forbidden_moves": [tour[step : step + 2]]},
                        {"clues": {tour[step]: step + 1, tour[-1]: len(tour) - rng.choice([0, 0, 1])}},
                        {"end": tour[-1]},
                    ]
                )


def by_clingo(problem):
    control = clingo.Control(["0", "-Wnone"])
    control.add(problem.graph("asp") + ENCODING.read_text())
    control.ground()
    with control.solve(yield_=True) as models:
        return [" ".join(map(str, model.symbols(shown=True))) for model in models]


def by_cadical(problem):
    formula = CNF(from_string=problem.graph("cnf"))
    if [] in formula.clauses:
        return []
    with Cadical195(bootstrap_with=formula) as solver:
        return [f"s SATISFIABLE\nv {' '.join(map(str, model))} 0" for model in solver.enum_models()]


@pytest.mark.parametrize("solver", [by_clingo, by_cadical])
def test_the_models_are_the_tours(solver):
    total = 0
    for problem in problems():
        tours = [knighttour.verify(problem, model).tour for model in solver(problem)]
        assert None not in tours and len(tours) == knighttour.count(problem, directed=True), problem
        assert len({frozenset(tour.moves()) for tour in tours}) == len(tours), problem
        total += len(tours)
    assert total > 1000
