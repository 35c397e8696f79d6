"""Checks a proof that a problem has no tour.

Usage: python3 referee.py NAME

NAME.lp is the problem. This file checks that every tour of it would meet each constraint of NAME.opb, and VeriPB
checks by NAME.pbp that nothing meets them all. It shares no code with the program that wrote them.
The exit code is 0 if the proof is accepted, 1 if it is not, and 2 if a file or veripb is missing.

An open tour is closed through one more place, the outside, so every tour is one cycle through all places.
`3_4` is row 3 and column 4, and `0_0` is the outside. In a graph, `1_4` is the vertex of its fourth `node` fact.
A variable's letter is its kind, and a tour gives it 0 or 1:

    mA_B   it moves from A to B
    lA_B   it moves from A to B, or from B to A
    bA_B   A comes before B, when it is listed from the root
    sA_K   A is visited at step K, from 1
    wA_K   of the waypoints, the K-th is the last that is at A or before it; the outside counts as waypoint 0

The label of a constraint names the rule that makes it true. `RULES` has each rule, and the kinds that it speaks of.
"""

import functools
import itertools
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

Place = tuple[int, int]
Move = tuple[Place, Place]
Variable = tuple[str, Place, Place]
Term = tuple[int, str, Place, Place]
"""A coefficient, and its variable's kind and places. A number K stands as the place (K, -1)."""

OUTSIDE = (0, 0)
ARITIES = {"size": (1, 2, 3), "leaper": (2,), "forbidden": (2,), "start": (2,), "end": (2,), "clue": (3,)}
ARITIES |= {"waypoint": (3,)}
ARITIES |= dict.fromkeys(["givenmove", "forbiddenmove", "givenedge", "forbiddenedge", "extramove"], (4,))
NAMED = r"surface\((?:plane|cylinder|torus|moebius|klein)\)"
NAMED += r"|symmetry\((?:half|quarter|left_right|top_bottom|(?:anti)?diagonal)\)"
NAMED += r"|cells\(hex\)"
FACT = re.compile(rf"open|uncrossed|{NAMED}|([a-z]+)\((-?\d+(?:,-?\d+)*)\)")
STRING = r'"(?:[^"\\\n]|\\["\\])*"'
TOKEN = re.compile(rf"{STRING}|%(?!\*).*|-?\w+|\S", re.ASCII)
NAME = re.compile(rf"{STRING}|0|-?[1-9]\d*|[a-z]\w*", re.ASCII)
TERM = re.compile(r" ([+-]1) ([mlbsw])(\d+)_(\d+)_(\d+)(?:_(\d+))?")
CONSTRAINT = re.compile(r"@([a-z]+)(?:_(\d+)(?:_(\d+))?)?((?: [+-]1 (?:[mlb]\d+_|[sw])\d+_\d+_\d+)*) >= (-?\d+) ;")
# VeriPB has other steps, such as one that assumes whatever it is told.
STEP = re.compile(r"(?:pol|rup|red|del id) [\w ~+*:>=-]* ;")
FRAME = ["pseudo-Boolean proof version 3.0", "output NONE ;", "conclusion UNSAT : -1 ;", "end pseudo-Boolean proof ;"]


class Refused(Exception):
    """Why the proof is not accepted."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Refused(fault)


def facts_in(text: str) -> Iterator[str]:
    """Each statement, without comments and with no spaces but those between two words."""
    tokens = (token for token in TOKEN.findall(text) if token == "%" or not token.startswith("%"))
    for is_dot, run in itertools.groupby(tokens, ".".__eq__):
        if not is_dot:
            pairs = itertools.pairwise(["(", *run])
            yield "".join(token if {before, token} & set("(),") else f" {token}" for before, token in pairs)


def arguments_of(fact: str) -> list[str]:
    """The terms in a fact's brackets. Each must be one that can be written in no other way."""
    tokens, terms, commas = TOKEN.findall(fact)[1:], [""], [0]
    for before, token in itertools.pairwise(tokens[:-1]):
        if token == "(":
            # Brackets that follow no name make a tuple only with a comma.
            commas.append(int(before not in "(,"))
        elif token == ")":
            require(len(commas) > 1 and commas.pop() > 0 and before not in "(,", f"{fact[:60]!r} is no plain fact")
        elif token == ",":
            commas[-1] += 1
        else:
            require(NAME.fullmatch(token) and before in "(,", f"{fact[:60]!r} is no plain fact")
        terms[-1:] = [terms[-1], ""] if token == "," and len(commas) == 1 else [terms[-1] + token]
    require(tokens[:1] + tokens[-1:] == ["(", ")"] and len(commas) == 1, f"{fact[:60]!r} is no plain fact")
    return terms


def as_one_row(facts: list[str]) -> Iterator[str]:
    """The facts of a graph, as those of a board whose squares are its vertices and whose extra moves are its arcs."""
    nodes = dict.fromkeys(tuple(arguments_of(fact)) for fact in facts if fact.startswith("node("))
    squares = {node: f"1,{column}" for column, node in enumerate(nodes, 1)}
    yield f"size(1,{len(nodes)})"
    for fact in facts:
        name = fact.partition("(")[0]
        terms = [] if fact == "open" else arguments_of(fact)
        count = 2 if name in ("edge", "arc") or ARITIES.get(name) == (4,) else 1
        require(name not in ("size", "leaper", "surface", "symmetry", "cells"), f"a graph has no {name}")
        if len(terms) == count + (name in ("clue", "waypoint")):
            require(all((term,) in squares for term in terms[:count]), f"{fact[:60]!r} names no node")
            terms[:count] = (squares[(term,)] for term in terms[:count])
            if name == "edge":
                yield f"extramove({terms[1]},{terms[0]})"
            if name != "node":
                yield f"{'extramove' if name in ('edge', 'arc') else name}({','.join(terms)})"
        else:
            yield fact


class Problem:
    """The places of a problem, and the moves between them."""

    def __init__(self, path: Path) -> None:
        facts: dict[str, set[tuple[int, ...]]] = {name: set() for name in ARITIES}
        words = set()
        stated = list(facts_in(path.read_text("utf-8-sig")))
        is_graph = any(fact.startswith("node(") for fact in stated)
        for fact in as_one_row(stated) if is_graph else stated:
            if (found := FACT.fullmatch(fact)) and not found[1]:
                words.add(fact)
            elif found and found[2].count(",") + 1 in ARITIES.get(found[1], ()):
                facts[found[1]].add(tuple(map(int, found[2].split(","))))
            else:
                raise Refused(f"{path}: {fact[:60]!r} is no plain fact of a problem")
        surfaces, symmetries = (
            {word[len(name) : -1] for word in words if word.startswith(name)} for name in ("surface(", "symmetry(")
        )
        require(len(facts["size"]) == 1, f"{path} needs one size")
        most = max(len(surfaces), len(symmetries), len(facts["start"]), len(facts["end"]))
        require(most <= 1, f"{path} contradicts itself")
        (size,) = facts["size"]
        self.layers, self.rows, self.columns = (1, size[0], size[-1]) if len(size) < 3 else size
        self.surface = surfaces.pop() if surfaces else "plane"
        self.symmetry = Symmetry(self, symmetries.pop()) if symmetries else None
        require(min(size) >= 1 and (self.layers == 1 or self.surface == "plane"), f"{path} has no such board")
        self.is_open = "open" in words or bool(facts["end"])
        is_plane, self.is_hexagonal = self.surface == "plane" and self.layers == 1, "cells(hex)" in words
        require(not self.is_hexagonal or (is_plane and not self.symmetry), f"{path} has no such board")
        self.is_uncrossed = "uncrossed" in words and is_plane and not self.is_hexagonal
        self.waypoints = [(row, column) for row, column, _ in sorted(facts["waypoint"], key=lambda fact: fact[2])]
        numbers = {fact[2] for fact in facts["waypoint"]}
        require(len(self.waypoints) == len(set(self.waypoints)) == len(numbers), f"{path} repeats a waypoint")
        self.legs = {place: leg for leg, place in enumerate([OUTSIDE, *self.waypoints]) if leg or self.is_open}
        self.holes, self.starts, self.ends = ({(r, c) for r, c in facts[k]} for k in ("forbidden", "start", "end"))
        moves = {k: {((a, b), (c, d)) for a, b, c, d in facts[k]} for k in ARITIES if ARITIES[k] == (4,)}
        self.given, self.given_edges, extra = moves["givenmove"], moves["givenedge"], moves["extramove"]
        self.forbidden = moves["forbiddenmove"] | {edge[::way] for edge in moves["forbiddenedge"] for way in (1, -1)}
        leapers = set() if is_graph else facts["leaper"] or {(1, 2)}
        # A leap goes along any two of the three axes: layers, rows and columns.
        signed = [(x, y, 0) for a, b in leapers for x in (a, -a) for y in (b, -b)]
        self.leaps = {leap for each in signed for leap in itertools.permutations(each) if abs(leap[0]) < self.layers}
        if self.is_hexagonal:
            # The six ways, in rows and half cells. A leap goes one of them, and then one beside it.
            ways = [(0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)]
            turns = [(ways[k], ways[(k + side) % 6]) for k in range(6) for side in (1, -1)]
            self.leaps = {(0, a * u[0] + b * v[0], a * u[1] + b * v[1]) for a, b in leapers for u, v in turns}
        self.extra: dict[Place, list[Move]] = {}
        for move in extra:
            for end in move:
                self.extra.setdefault(end, []).append(move)
        self.count = self.layers * self.rows * self.columns - sum(map(self.is_on_board, self.holes))
        self.places = self.count + self.is_open
        self.is_place = functools.lru_cache(1 << 16)(lambda p: self.is_open if p == OUTSIDE else self.is_square(p))
        self.root = OUTSIDE if self.is_open else next(self.squares(), OUTSIDE)
        # With clues, the start and the end are two more. Those whose steps follow one another are given moves.
        self.clues = {(step, (row, column)) for row, column, step in facts["clue"]}
        if self.clues:
            self.clues |= {(1, start) for start in self.starts} | {(self.count, end) for end in self.ends}
            written = dict(self.clues)
            self.given |= {(a, written[k]) for step, a in self.clues if (k := self.beside(step, 1)) in written}
            self.starts, self.ends = ({a for step, a in self.clues if step == k} for k in (1, self.count))
        self.beyond = {1: dict(self.given), -1: {b: a for a, b in self.given}}
        """Where a given move leads from a square, and where one comes from."""

    def beside(self, step: int, way: int) -> int:
        """The step after or before another. Past the ends of an open tour it is 0."""
        if self.is_open:
            return step + way if 1 <= step + way <= self.count else 0
        return (step + way - 1) % max(self.count, 1) + 1

    @functools.cached_property
    def steps(self) -> "Steps | None":
        return Steps(self) if self.clues and self.has_sound_clues() else None

    def is_on_board(self, place: Place) -> bool:
        return 1 <= place[0] <= self.layers * self.rows and 1 <= place[1] <= self.columns

    def is_square(self, place: Place) -> bool:
        return self.is_on_board(place) and place not in self.holes

    def squares(self) -> Iterator[Place]:
        board = ((r + 1, c + 1) for r in range(self.layers * self.rows) for c in range(self.columns))
        return filter(self.is_square, board)

    def landings(self, square: Place) -> set[Place]:
        """Where the leaps from a square land. Each can be made backwards too."""
        found = set()
        for up, down, right in self.leaps:
            layer, row = divmod(square[0] - 1, self.rows)
            layer, row, column = layer + up, row + down, square[1] - 1 + right
            if self.is_hexagonal:
                column = (2 * (square[1] - 1) + (square[0] - 1) % 2 + right) // 2
            if self.surface != "plane":
                joins, column = divmod(column, self.columns)
                if self.surface in ("moebius", "klein") and joins % 2 == 1:
                    row = self.rows - 1 - row
                if self.surface in ("torus", "klein"):
                    row %= self.rows
            if 0 <= layer < self.layers and 0 <= row < self.rows and 0 <= column < self.columns:
                found.add((layer * self.rows + row + 1, column + 1))
        return found

    def may_make(self, one: Place, other: Place) -> bool:
        """Whether a tour may go from one place to another, if the piece can."""
        if one == other or not self.is_place(one) or not self.is_place(other):
            return False
        if OUTSIDE in (one, other):
            return self.starts <= {other} if one == OUTSIDE else self.ends <= {one}
        return (one, other) not in self.forbidden

    def moves_at(self, place: Place) -> Iterator[Move]:
        """Every move that a tour may make from a place or to it."""
        near = self.squares() if place == OUTSIDE else self.landings(place) | {OUTSIDE}
        leaps = (move for other in near for move in [(place, other), (other, place)])
        return (move for move in itertools.chain(leaps, self.extra.get(place, ())) if self.may_make(*move))

    def leaves_possible(self, a: Place, b: Place) -> bool:
        """Whether there is a move from one place to another, and neither a given move nor the clues rule it out."""
        is_free = self.beyond[1].get(a, b) == b and self.beyond[-1].get(b, a) == a
        is_move = is_free and self.is_place(max(a, b)) and (a, b) in self.moves_at(max(a, b))
        return is_move and (self.steps is None or OUTSIDE in (a, b) or ("m", a, b) in self.steps.group("after", a))

    def is_impossible(self) -> bool:
        """Whether there are too few squares, or a given move or edge, a named square or a symmetry cannot be."""
        is_move = (all(map(self.is_square, move)) and move in self.moves_at(move[0]) for move in self.given)
        has_ends = all(map(self.is_square, [*self.starts, *self.ends, *self.waypoints]))
        for a, b in self.given_edges:
            if not (self.is_square(a) and self.is_square(b) and {(a, b), (b, a)} & set(self.moves_at(a))):
                return True
        if not self.has_enough_squares() or not has_ends or not all(is_move) or not self.has_sound_clues():
            return True
        return self.symmetry is not None and not self.symmetry.ways

    def has_enough_squares(self) -> bool:
        """An open tour needs one square. A closed one needs more than three, or three that it can go round."""
        if self.is_open or self.count != 3:
            return self.count >= (1 if self.is_open else 3)
        a, b, c = self.squares()
        moves = {*self.moves_at(a), *self.moves_at(b)}
        return any(self.given <= cycle <= moves for cycle in ({(a, b), (b, c), (c, a)}, {(a, c), (c, b), (b, a)}))

    def has_sound_clues(self) -> bool:
        """Whether each clue has a step and a square that are there, and has them to itself."""
        steps = {step for step, _ in self.clues if 1 <= step <= self.count}
        return len(steps) == len({a for _, a in self.clues if self.is_square(a)}) == len(self.clues)


class Steps:
    """The variables that a tour of a problem with sound clues may make true, judged by distance from the clues."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.written = problem, dict(problem.clues)
        self.given = problem.beyond
        self.near = functools.cache(self.find_near)
        self.spans: dict[Place, list[range]] = defaultdict(list)
        """Each square's steps. Those of a closed tour may be counted on past the last."""
        steps, self.taken = sorted(self.written), set(self.written.values())
        bounds = [0, *steps, problem.count + 1] if problem.is_open else [*steps, steps[0] + problem.count]
        for before, after in itertools.pairwise(bounds):
            earliest, latest = self.walk(before, after, 1), self.walk(after, before, -1)
            for state in earliest or latest or ():
                first = before + 2 - (before + state[1]) % 2 if earliest is None else earliest.get(state, after)
                last = after - 1 if latest is None else latest.get(state, before)
                self.spans[state[0]].append(range(first, last + 1, 2))
        for step, square in self.written.items():
            self.spans[square].append(range(step, step + 1))

    def find_near(self, square: Place, way: int) -> list[Place]:
        """Where a move leads from a square (1), or comes from (-1). A given move leaves no other."""
        moves = {move[::way] for move in self.problem.moves_at(square) if OUTSIDE not in move}
        is_free = (self.given[way].get(a, b) == b and self.given[-way].get(b, a) == a for a, b in moves)
        return [b for a, b in itertools.compress(moves, is_free) if a == square]

    def walk(self, origin: int, bound: int, way: int) -> dict[tuple[Place, int], int] | None:
        """The first even and odd step, from a clue towards another, at which a walk over empty squares is on each."""
        if self.problem.is_open and origin not in self.written:
            return None
        found: dict[tuple[Place, int], int] = {}
        layer = {self.written[(origin - 1) % self.problem.count + 1]}
        for step in range(origin + way, bound, way):
            layer = {b for a in layer for b in self.near(a, way) if b not in self.taken and (b, step % 2) not in found}
            found |= {(square, step % 2): step for square in layer}
        return found

    def has(self, square: Place, step: int) -> bool:
        later = step if self.problem.is_open else step + self.problem.count
        return step > 0 and any(step in span or later in span for span in self.spans[square])

    def of(self, square: Place) -> set[int]:
        return {(step - 1) % self.problem.count + 1 for span in self.spans[square] for step in span}

    def group(self, rule: str, place: Place) -> set[Variable]:
        """Some variables of which every tour makes exactly one true."""
        problem, way = self.problem, -1 if rule == "before" else 1
        if rule == "step":
            require(1 <= place[0] <= problem.count, f"there is no step {place[0]}")
            return {at(square, place[0]) for square in problem.squares() if self.has(square, place[0])}
        require(problem.is_square(place), f"there is no square {place}")
        steps = self.of(place)
        if rule == "square":
            return {at(place, step) for step in steps}
        near = (b for b in self.near(place, way) if any(self.has(b, problem.beside(k, way)) for k in steps))
        given = [self.given[way][place]] if place in self.given[way] else []
        moves = {("m", place, b) if way == 1 else ("m", b, place) for b in [*near, *given]}
        return moves | {at(place, step) for step in steps if problem.beside(step, way) == 0}

    def are_in_order(self, placed: list[tuple[Place, int]]) -> bool:
        """Whether the waypoints among some squares can have these steps, which rise but for one fall round a cycle."""
        steps = [step for waypoint in self.problem.waypoints for square, step in set(placed) if square == waypoint]
        following = steps[1:] + ([] if self.problem.is_open else steps[:1])
        return sum(a >= b for a, b in zip(steps, following, strict=False)) <= (0 if self.problem.is_open else 1)

    def hold(self, rule: str, place: Place, terms: list[Term], least: int) -> bool:
        problem = self.problem
        true, false = ([term[1:] for term in terms if term[0] == sign] for sign in (1, -1))
        if rule in ("square", "step", "after", "before") and least == -1:
            return not true and len(set(false)) == len(false) and set(false) <= self.group(rule, place)
        # All else is a clause: if the variables that it denies are true, so is one of those that are due.
        moves, steps = [v[1:] for v in false if v[0] == "m"], [(v[1], v[2][0]) for v in false if v[0] == "s"]
        if rule in ("square", "step", "after", "before"):
            due = self.group(rule, place)
        elif rule == "first" and problem.is_open:
            due = {("m", OUTSIDE, square) for _, square, _ in self.group("step", (1, -1))}
        elif rule in ("next", "previous") and steps:
            (a, step), way = steps[0], 1 if rule == "next" else -1
            if (other := problem.beside(step, way)) == 0:
                return False
            due = {at(b, other) for b in self.near(a, way) if self.has(b, other)}
        elif rule == "waypoints":
            orderly = ({at(a, k) for k in self.of(a) if self.are_in_order([*steps, (a, k)])} for a in problem.waypoints)
            return any(each <= set(true) for each in orderly) and least == 1 - len(false)
        elif rule == "joins" and len(steps) == 2:
            (a, one), (b, other) = steps
            if other not in (problem.beside(one, 1), problem.beside(one, -1)):
                return False
            due = {("m", a, b) if other == problem.beside(one, 1) else ("m", b, a)}
        elif rule == "joins" and moves and steps and steps[0][0] in moves[0] and OUTSIDE not in moves[0]:
            way = 1 if steps[0][0] == moves[0][0] else -1
            b, other = moves[0][::way][1], problem.beside(steps[0][1], way)
            due = {at(b, other)} if self.has(b, other) else set()
        else:
            return False
        return due <= set(true) and least == 1 - len(false)


class Symmetry:
    """A turn or a reflection that takes the moves of a tour to its moves, direction aside."""

    def __init__(self, problem: Problem, name: str) -> None:
        self.problem, self.name = problem, name

    def image(self, place: Place) -> Place:
        (row, column), problem = place, self.problem
        far_row, far_column = problem.layers * problem.rows + 1 - row, problem.columns + 1 - column
        images = {"half": (far_row, far_column), "quarter": (column, far_row), "left_right": (row, far_column)}
        images |= {"top_bottom": (far_row, column), "diagonal": (column, row), "antidiagonal": (far_column, far_row)}
        return OUTSIDE if place == OUTSIDE else images[self.name]

    def parities(self, square: Place) -> set[int]:
        """Whether a walk from a square to its image can have an even number of moves (0), and an odd one (1)."""
        layer = found = {(square, 0)}
        while layer:
            ends = {(b, 1 - parity) for a, parity in layer for move in self.problem.moves_at(a) for b in move if b != a}
            layer = {end for end in ends if end[0] != OUTSIDE} - found
            found |= layer
        return {parity for parity in (0, 1) if (self.image(square), parity) in found}

    @functools.cached_property
    def ways(self) -> list[int]:
        """How it may map the cycle through all places onto itself: by a shift along it (1), or in reverse (-1).

        A shift is by a half or a quarter of the cycle, and leaves no place where it is. A reversal has two pivots, each
        a place that stays or a move whose ends are swapped. An even number of moves part a square from its image if
        a square is a pivot, and an odd number if none is.
        """
        problem, order = self.problem, 4 if self.name == "quarter" else 2
        images = {square: self.image(square) for square in problem.squares()}
        moved = [square for square, image in images.items() if image != square]
        if not images.keys() >= set(images.values()):
            return []
        if not moved:
            return [1]
        fixed, parities = len(images) - len(moved), self.parities(moved[0])
        swapped = {frozenset(move) for a in moved for move in problem.moves_at(a) if set(move) == {a, images[a]}}
        staying = fixed + problem.is_open
        shifts = staying == 0 and problem.count // order % 2 in parities
        reverses = order == 2 and 2 - len(swapped) <= staying <= 2 and int(fixed == 0) in parities
        return [1] * shifts + [-1] * reverses

    def holds(self, terms: list[Term], least: int) -> bool:
        """If a tour has the one move or link that is denied, it has one of its images."""
        true, false = ([term[1:] for term in terms if term[0] == sign] for sign in (1, -1))
        if len(false) != 1 or least != 0:
            return False
        kind, (a, b) = false[0][0], map(self.image, false[0][1:])
        is_open = self.problem.leaves_possible
        if kind == "l":
            return ("l", a, b) in true or ("l", b, a) in true or not (is_open(a, b) or is_open(b, a))
        return all(("m", *move) in true or not is_open(*move) for way in self.ways for move in [(a, b)[::way]])


def at(square: Place, step: int) -> Variable:
    return "s", square, (step, -1)


def move_counts(problem: Problem, terms: list[Term]) -> Counter[Move]:
    """How often some moves and links count each move."""
    counts: Counter[Move] = Counter()
    for sign, kind, a, b in terms:
        require(kind == "m" or problem.places != 2, "with two places a tour goes there and back, so a link would be 2")
        for move in [(a, b)] if kind == "m" else [(a, b), (b, a)]:
            counts[move] += sign
    return counts


def by_degree(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    """A place is left once and entered once."""
    counts, ends = move_counts(problem, terms), {"leaves": [0], "enters": [1], "meets": [0, 1]}[rule]
    if not problem.is_place(place):
        return False
    if least == -len(ends):
        return all(count == -1 and any(move[end] == place for end in ends) for move, count in counts.items())
    is_counted = all(move in counts for move in problem.moves_at(place) for end in ends if move[end] == place)
    return least == len(ends) and is_counted and set(counts.values()) <= {1}


def by_link(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    """A link is the sum of its two moves, as far as they can be made."""
    counts = move_counts(problem, terms)
    return least == 0 and not any(count and move in problem.moves_at(max(move)) for move, count in counts.items())


def by_given(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    """A given move is made, and so is one of the two moves of a given edge."""
    counts = move_counts(problem, terms)
    if least != 1 or any(term[0] < 0 for term in terms):
        return False
    edges = problem.given_edges & {move[::way] for move in counts for way in (1, -1)} if terms else problem.given_edges
    both_ways = ([(a, b), (b, a)] for a, b in edges)
    has_edge = (all(move in counts or not problem.leaves_possible(*move) for move in moves) for moves in both_ways)
    return not problem.given.isdisjoint(counts) or any(has_edge)


def by_subtour(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    """Among some of the places, but not all, a tour makes fewer moves than there are places."""
    counts = move_counts(problem, terms)
    places = {end for move in counts for end in move}
    return set(counts.values()) == {-1} and len(places) < problem.places and least == 1 - len(places)


def by_order(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    """If each place comes before the next, the first comes before the last, and so is not the last."""
    chain = [(a, b) for sign, _, a, b in terms if sign < 0 and b != problem.root]
    if not chain or any(one[1] != other[0] for one, other in itertools.pairwise(chain)):
        return False
    first, last = chain[0][0], chain[-1][1]
    outcome = [] if first == last else [(1, "b", first, last)]
    return terms[len(chain) :] == outcome and least == 1 - len(chain)


def by_steps(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    return problem.steps is not None and problem.steps.hold(rule, place, terms, least)


def by_legs(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    """A place is in one leg, and a waypoint in its own. A move stays in its leg, or leads to the next waypoint."""
    true, false = ([term[1:] for term in terms if term[0] == sign] for sign in (1, -1))
    legs = list(problem.legs.values())

    def left_to(a: Place) -> set[int]:
        """The legs that a place can be in, if the clause is to be false."""
        stated = {b[0] for kind, each, b in false if (kind, each) == ("w", a)}
        stated |= {problem.legs[a]} if a in problem.legs else set()
        return {k for k in legs if stated <= {k} and ("w", a, (k, -1)) not in true}

    def is_barred(a: Place, b: Place) -> bool:
        return left_to(a).isdisjoint(legs[legs.index(k) - 1] if b in problem.legs else k for k in left_to(b))

    has_no_leg = any(not left_to(a) for kind, a, _ in true + false if kind == "w")
    is_true = has_no_leg or any(is_barred(a, b) for kind, a, b in false if kind == "m")
    return bool(problem.waypoints) and is_true and least == 1 - len(false)


def by_crossing(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    """Of two moves, each of which has its ends on either side of the other, one is not made."""

    def side(a: Place, b: Place, c: Place) -> int:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    moves = [(a, b) for sign, _, a, b in terms if sign < 0 and OUTSIDE not in (a, b)]
    cross = (side(a, b, c) * side(a, b, d) < 0 for (a, b), (c, d) in itertools.permutations(moves))
    return problem.is_uncrossed and len(terms) == len(moves) == 2 and all(cross) and least == -1


def by_symmetry(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    return problem.symmetry is not None and problem.symmetry.holds(terms, least)


def by_impossibility(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    return least == 1 and problem.is_impossible()


RULES: dict[str, tuple[str, Callable[[Problem, str, Place, list[Term], int], bool]]] = {
    "leaves": ("m", by_degree),
    "enters": ("m", by_degree),
    "meets": ("ml", by_degree),
    "link": ("ml", by_link),
    "given": ("ml", by_given),
    "noloop": ("ml", by_subtour),
    "order": ("mb", by_order),
    "square": ("s", by_steps),
    "step": ("s", by_steps),
    "after": ("ms", by_steps),
    "before": ("ms", by_steps),
    "first": ("m", by_steps),
    "next": ("s", by_steps),
    "previous": ("s", by_steps),
    "joins": ("ms", by_steps),
    "waypoints": ("s", by_steps),
    "leg": ("mw", by_legs),
    "uncrossed": ("m", by_crossing),
    "symmetry": ("ml", by_symmetry),
    "impossible": ("", by_impossibility),
}
"""For each label, the kinds of variable that its constraints may have, and their check."""


def is_variable(problem: Problem, kind: str, a: Place, b: Place) -> bool:
    if kind == "w":
        return problem.is_place(a) and (0 if problem.is_open else 1) <= b[0] <= len(problem.waypoints)
    if kind == "s":
        return problem.is_square(a) and 1 <= b[0] <= problem.count
    return a != b and problem.is_place(a) and problem.is_place(b)


def holds(problem: Problem, rule: str, place: Place, terms: list[Term], least: int) -> bool:
    """Whether the terms come to at least `least` in every tour, for the reason that `rule` names."""
    if rule not in RULES:
        return False
    kinds, check = RULES[rule]
    are_its_own = all(kind in kinds and is_variable(problem, kind, a, b) for _, kind, a, b in terms)
    return are_its_own and check(problem, rule, place, terms, least)


def lines_of(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, after its place for a message."""
    with path.open(encoding="ascii", errors="replace") as lines:
        yield from ((f"{path}:{number}", line.rstrip()) for number, line in enumerate(lines, 1) if line.strip())


def check_constraints(problem: Problem, path: Path) -> None:
    lines = lines_of(path)
    headings = [f"* knighttour proof {version}" for version in (1, 2, 3, 4)]
    require(next(lines, ("", ""))[1] in headings, f"{path} does not begin as a proof does, with a version from 1 to 4")
    for where, line in lines:
        if not (found := CONSTRAINT.fullmatch(line)):
            raise Refused(f"{where}: this is not a constraint of a proof")
        rule, row, column, written, least = found.groups("-1")
        terms = [(int(s), v, (int(a), int(b)), (int(c), int(d or -1))) for s, v, a, b, c, d in TERM.findall(written)]
        is_true = holds(problem, rule, (int(row), int(column)), terms, int(least))
        require(is_true, f"{where}: this constraint does not follow from the problem")


def check_steps(veripb: str, formula: Path, steps: Path) -> None:
    due = iter(FRAME)
    for where, line in lines_of(steps):
        require(STEP.fullmatch(line) or line == next(due, None), f"{where}: this has no place in a refutation")
    require(next(due, None) is None, f"{steps} is cut short")
    run = subprocess.run([veripb, "--opb", formula.absolute(), steps.absolute()], capture_output=True, text=True)
    said = [line for line in run.stdout.splitlines() if not line.startswith("Running VeriPB")]
    fault = " ".join((run.stderr.split("Stack backtrace")[0] or run.stdout).split())
    require(run.returncode == 0 and said == ["s VERIFIED UNSATISFIABLE"], f"VeriPB does not accept {steps}: {fault}")


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0] in ("-h", "--help"):
        print(__doc__, file=sys.stderr)
        return 2
    facts, formula, steps = (Path(f"{arguments[0]}.{extension}") for extension in ("lp", "opb", "pbp"))
    try:
        for path in (facts, formula, steps):
            path.open().close()
        if (veripb := shutil.which("veripb")) is None:
            raise OSError("veripb is not on PATH; install it with: cargo install veripb --version 3.0.2 --locked")
        check_constraints(Problem(facts), formula)
        check_steps(veripb, formula, steps)
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except (Refused, ValueError) as fault:
        print(f"REFUSED: {fault}")
        return 1
    print(f"ACCEPTED: {facts} has no tour. Every tour would meet the constraints, and they conflict")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
