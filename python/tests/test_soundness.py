"""The referee's law: every constraint that it accepts is true of every tour.

Nothing here knows a rule or a label. The labels are read from the referee's source. Constraints come from real proofs
and from plain families of variables; each is tried under every label, and those that are accepted are mutated further.
"""

import ast
import itertools
import random
import re
from collections import Counter
from pathlib import Path

import knighttour
import numpy
from knighttour import Problem, referee
from problems import moves_of, random_problem, read_by_referee

OUTSIDE = (0, 0)
MOST_TOURS = 300
SYMMETRIES = ["half", "quarter", "left-right", "top-bottom", "diagonal", "antidiagonal"]


def possible_labels():
    """Every word that stands as a string in the referee."""
    strings = (node.value for node in ast.walk(ast.parse(Path(referee.__file__).read_text())) if hasattr(node, "kind"))
    return sorted({text for text in strings if isinstance(text, str) and re.fullmatch("[a-z]{2,}", text)})


def problems_with_tours(rng):
    """Problems of every kind, each with all its tours."""
    kinds = ["", "clues", "symmetry", "clues", "symmetry clues", "edge", "edge clues", "through", "through clues"]
    for options in itertools.cycle([*kinds, "through clues", *["uncrossed"] * 4]):
        while True:
            problem = random_problem(rng, 4 if rng.random() < 0.3 else 3)
            if "symmetry" in options:
                try:
                    problem = Problem.parse(str(problem), symmetry=rng.choice(SYMMETRIES))
                except knighttour.InputError:
                    continue
            if "uncrossed" in options:
                problem = Problem((3, rng.randint(2, 3)), leaper="king", open=rng.random() < 0.5, uncrossed=True)
            tours = list(knighttour.tours(problem, directed=True, limit=MOST_TOURS))
            if tours and "through" in options:
                tour = list(rng.choice(tours))
                problem = Problem.parse(
                    str(problem), through=sorted(rng.sample(tour, min(3, len(tour))), key=tour.index)
                )
                tours = list(knighttour.tours(problem, directed=True, limit=MOST_TOURS))
            if tours and "edge" in options and (edges := list(itertools.pairwise(rng.choice(tours)))):
                problem = Problem.parse(str(problem), given_edges=[rng.choice(edges)[::-1]])
                tours = list(knighttour.tours(problem, directed=True, limit=MOST_TOURS))
            if tours and "clues" in options:
                numbering = list(zip(rng.choice(tours), itertools.count(1)))
                problem = Problem.parse(str(problem), clues=rng.choices(numbering, k=rng.randint(1, 2)))
                tours = list(knighttour.tours(problem, directed=True, limit=MOST_TOURS))
            if 0 < len(tours) < MOST_TOURS:
                break
        yield problem, tours


def values_in(tours, is_open, waypoints):
    """Each variable, with its value in each tour, by the definitions in docs/proofs.md."""
    places = [OUTSIDE] * is_open + sorted(tours[0])
    steps = {a: numpy.array([0 if a == OUTSIDE else list(tour).index(a) + 1 for tour in tours]) for a in places}
    position = {a: (steps[a] - steps[places[0]]) % len(places) for a in places}
    values = {("s", a, (step, -1)): steps[a] == step for a in tours[0] for step in range(1, len(tours[0]) + 1)}
    for a, b in itertools.permutations(places, 2):
        values["m", a, b] = (position[b] - position[a]) % len(places) == 1
        values["l", a, b] = values["m", a, b] | ((position[a] - position[b]) % len(places) == 1)
        values["b", a, b] = position[a] < position[b]
    stops = {number: stop for number, stop in enumerate([OUTSIDE, *waypoints]) if waypoints and stop in places}
    for a in places:
        since = {number: (position[a] - position[stop]) % len(places) for number, stop in stops.items()}
        values |= {("w", a, (k, -1)): own == numpy.min(list(since.values()), axis=0) for k, own in since.items()}
    return {variable: value.astype(int) for variable, value in values.items()}


def from_proofs(rng, problem, folder):
    """The constraints in the proofs of some variations of a problem that have no tour."""
    moves, squares = sorted(moves_of(problem)), sorted(knighttour.solve(problem))
    for _ in range(6):
        more = {"given": rng.sample(moves, min(len(moves), rng.randint(0, 3)))}
        if problem.clues:
            more["clues"] = {rng.choice(squares): rng.randint(1, len(squares))}
        try:
            knighttour.solve(problem, proof=folder / "why", **more)
        except knighttour.NoTour:
            for line in (folder / "why.opb").read_text().splitlines()[1:]:
                _, row, column, written, least = referee.CONSTRAINT.fullmatch(line).groups("-1")
                found = referee.TERM.findall(written)
                terms = [(int(s), kind, (int(a), int(b)), (int(c), int(d or -1))) for s, kind, a, b, c, d in found]
                yield (int(row), int(column)), terms, int(least)


def from_families(rng, values):
    """A sum over variables that have something in common, a chain of them, or a clause."""
    variables = list(values)
    possible = [variable for variable in variables if values[variable].any()] or variables
    kind, a, b = first = rng.choice(possible)
    kinds, sign, place = {kind, rng.choice("mlbsw")}, rng.choice([1, -1]), rng.choice([a, b])
    pool = rng.choice([variables, possible])
    chain = [first]
    while rng.random() < 0.6 and (onward := [each for each in pool if each[0] in kinds and each[1] == chain[-1][2]]):
        chain.append(rng.choice(onward))
    end = rng.choice([1, 2])
    terms = rng.choice(
        [
            [(sign, *each) for each in pool if each[0] == kind and each[end] == place],
            [(sign, *each) for each in pool if each[0] == kind and place in each],
            [(-1, *each) for each in chain] + [(1, rng.choice("mlb"), a, chain[-1][2])] * rng.randint(0, 1),
            [(-1, *first)] + [(1, *each) for each in pool if each[0] in kinds and each != first],
            [(rng.choice([1, -1]), *each) for each in [first, *rng.choices(pool, k=rng.randint(0, 2))]],
            [],
        ]
    )
    return place, terms, rng.choice([sign, 2 * sign, 0, 1 - sum(term[0] < 0 for term in terms)])


def mutated(rng, constraint, variables):
    place, terms, least = constraint[0], list(constraint[1]), constraint[2]
    sign, kind, a, b = old = terms.pop(where := rng.randrange(len(terms))) if terms else (1, *rng.choice(variables))
    related = [each for each in variables if a in each or b in each] or variables
    changed = rng.choice([rng.choice(related), rng.choice(variables), (rng.choice("mlb"), a, b), (kind, b, a)])
    new = (rng.choice([sign, -sign]), *changed)
    where = where if constraint[1] else 0
    terms[where:where] = rng.choice([[], [old], [new], [new], [old, new], [(-sign, kind, a, b)], [old, old]])
    if rng.random() < 0.1:
        place = rng.choice(rng.choice(variables)[1:])
    return place, terms, rng.choice([least, least, least + 1, least - 1, 1 - sum(term[0] < 0 for term in terms)])


def is_accepted(read, label, constraint):
    try:
        return referee.holds(read, label, *constraint)
    except referee.Refused:
        return False


def test_whatever_the_referee_accepts_is_true_of_every_tour(tmp_path):
    rng, labels, accepted = random.Random(3), possible_labels(), Counter()
    for problem, tours in itertools.islice(problems_with_tours(rng), 210):
        read, values = read_by_referee(problem, tmp_path), values_in(tours, problem.open, problem.through)
        variables, real, kept = list(values), list(from_proofs(rng, problem, tmp_path)), {}
        for turn in range(500):
            if turn < min(len(real), 100):
                constraint = rng.choice(real)
            elif kept and turn % 3:
                constraint = mutated(rng, rng.choice(rng.choice(list(kept.values()))), variables)
            else:
                constraint = from_families(rng, values)
            _, terms, least = constraint
            if any(term[1:] not in values for term in terms):
                continue
            for label in (label for label in labels if is_accepted(read, label, constraint)):
                totals = sum((term[0] * values[term[1:]] for term in terms), numpy.zeros(1))
                assert totals.min() >= least, f"{problem}@{label} {constraint}"
                kept.setdefault(label, []).append(constraint)
                accepted[label] += 1
    # A rule that is never reached has not been tested. One without variables can only say that there is no tour.
    assert all(accepted[label] > 100 for label, (kinds, _) in referee.RULES.items() if kinds), str(accepted)
