#!/usr/bin/env python3
"""What a user would run instead: three general solvers, each with a good model, one thread.

usage: peers.py clingo|cpsat|cpsat-lp|cadical INSTANCE      (pip install clingo ortools python-sat)
An INSTANCE that ends in .col is a DIMACS graph.
Prints move/4 facts in tour order, or UNSATISFIABLE. Only cpsat-lp, which solves the linear
relaxation with cuts, can count: it is the peer to beat where there is no tour.
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import combinations, pairwise
from pathlib import Path

from check import Instance, Move, Square, parse, parse_graph

Cycle = list[Square]
HUB = (0, 0)  # An open tour is a closed one through this extra square.

REACH = "seen(S) :- root(S). seen(T) :- seen(S), use(S,T). :- sq(S), not seen(S). #show use/2."
UNDIRECTED = """
{ use(S,T) } :- link(S,T).
:- sq(S), #count{ T: use(S,T); T: use(T,S) } != 2.
seen(S) :- seen(T), use(S,T).
"""
DIRECTED = """
{ use(S,T); use(T,S) } 1 :- link(S,T).
:- sq(S), #count{ T: use(S,T) } != 1.
:- sq(T), #count{ S: use(S,T) } != 1.
:- given(S,T), not use(S,T).
"""


def cycles(chosen: list[Move], directed: bool) -> list[Cycle]:
    exits: dict[Square, list[Square]] = {}
    for a, b in chosen:
        exits.setdefault(a, []).append(b)
        if not directed:
            exits.setdefault(b, []).append(a)
    seen: set[Square] = set()
    found = []
    for start in exits:
        cycle = []
        square: Square | None = None if start in seen else start
        while square is not None:
            seen.add(square)
            cycle.append(square)
            square = next((s for s in exits[square] if s not in seen), None)
        if cycle:
            found.append(cycle)
    return found


def run_clingo(instance: Instance, graph: dict[Square, list[Square]]) -> Cycle | None:
    import clingo

    squares = list(graph)
    index = {s: i for i, s in enumerate(squares)}
    program = [REACH, DIRECTED if instance.given else UNDIRECTED, f"root(0). sq(0..{len(index) - 1})."]
    program += [f"link({index[a]},{index[b]})." for a in graph for b in graph[a] if a < b]
    program += [f"given({index[a]},{index[b]})." for a, b in instance.given]
    control = clingo.Control(["--warn=none"])
    control.add("base", [], "\n".join(program))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        for model in models:
            pairs = [atom.arguments for atom in model.symbols(shown=True)]
            chosen = [(squares[a.number], squares[b.number]) for a, b in pairs]
            return cycles(chosen, bool(instance.given))[0]
    return None


def run_cpsat(instance: Instance, graph: dict[Square, list[Square]], linearization: int = 1) -> Cycle | None:
    from ortools.sat.python import cp_model

    index = {s: i for i, s in enumerate(graph)}
    model = cp_model.CpModel()
    arc = {(a, b): model.NewBoolVar("") for a in graph for b in graph[a]}
    model.AddCircuit([(index[a], index[b], used) for (a, b), used in arc.items()])
    model.AddBoolAnd([arc[move] for move in instance.given])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = linearization
    if solver.Solve(model) == cp_model.INFEASIBLE:
        return None
    return cycles([move for move, used in arc.items() if solver.Value(used)], True)[0]


def run_cadical(instance: Instance, graph: dict[Square, list[Square]]) -> Cycle | None:
    """Degree constraints, then a cut for each short cycle of each model until one is a tour."""
    from pysat.card import CardEnc
    from pysat.solvers import Cadical195

    directed = bool(instance.given)
    arcs = [(a, b) for a in graph for b in graph[a] if directed or a < b]
    variable = {move: i + 1 for i, move in enumerate(arcs)}
    if not directed:
        variable |= {(b, a): variable[a, b] for a, b in arcs}
    degree = 1 if directed else 2
    solver = Cadical195()
    for a, near in graph.items():
        for group in {tuple(variable[a, b] for b in near), tuple(variable[b, a] for b in near)}:
            if len(group) > 9:
                solver.append_formula(CardEnc.equals(list(group), degree, max(solver.nof_vars(), len(arcs))).clauses)
                continue
            for some in combinations(group, len(group) - degree + 1):
                solver.add_clause(some)
            for some in combinations(group, degree + 1):
                solver.add_clause([-v for v in some])
        if directed:
            solver.append_formula([-variable[a, b], -variable[b, a]] for b in near if a < b)
    solver.append_formula([variable[move]] for move in instance.given)
    while solver.solve():
        found = cycles([m for m, v in zip(arcs, solver.get_model(), strict=False) if v > 0], directed)
        if len(found) == 1:
            return found[0]
        for inside in map(set, found):
            cut = [(a, b) for a in inside for b in graph[a] if b not in inside]
            solver.add_clause([variable[a, b] for a, b in cut])
            if directed:
                solver.add_clause([variable[b, a] for a, b in cut])
    return None


PEERS: dict[str, Callable[[Instance, dict[Square, list[Square]]], Cycle | None]] = {
    "clingo": run_clingo,
    "cpsat": run_cpsat,
    "cpsat-lp": partial(run_cpsat, linearization=2),
    "cadical": run_cadical,
}


def solve(peer: str, instance: Instance) -> Cycle | None:
    graph = {s: instance.neighbours(s) for s in sorted(instance.squares)}
    if not instance.closed:
        graph = {s: [*near, HUB] for s, near in graph.items()} | {HUB: list(graph)}
        ends = [(a, b) for a, b in ((HUB, instance.start), (instance.end, HUB)) if a and b]
        instance = instance._replace(given=instance.given + ends)
    dead_end = any(len(near) < 2 for near in graph.values())
    if dead_end or any(b not in graph.get(a, []) for a, b in instance.given):
        return None
    return PEERS[peer](instance, graph)


if __name__ == "__main__":
    name, path = sys.argv[1], Path(sys.argv[2])
    if path.suffix == ".col":
        neighbours = parse_graph(path.read_text())
        tour = PEERS[name](Instance(set(neighbours), [], [], True, None, None), neighbours)
    else:
        tour = solve(name, parse(path.read_text()))
    if tour is None:
        print("UNSATISFIABLE")
    else:
        first = tour.index(min(tour))
        tour = tour[first:] + tour[: first + 1]
        print(*(f"move({a[0]},{a[1]},{b[0]},{b[1]})." for a, b in pairwise(tour) if HUB not in (a, b)))
