"""Random problems of the kinds that have made solvers stall."""

import collections
import random
from dataclasses import dataclass, replace

import check
from check import Move, Square


@dataclass(frozen=True)
class Problem:
    rows: int
    columns: int
    is_open: bool = False
    leaper: tuple[int, int] = (1, 2)
    holes: frozenset[Square] = frozenset()
    given: tuple[Move, ...] = ()
    start: Square | None = None
    end: Square | None = None
    clues: tuple[tuple[Square, int], ...] = ()
    symmetry: str = ""

    def __str__(self) -> str:
        facts = [f"size({self.rows},{self.columns}).", f"leaper({self.leaper[0]},{self.leaper[1]})."]
        facts += ["open."] * self.is_open
        facts += [f"{name}({s[0]},{s[1]})." for name, s in (("start", self.start), ("end", self.end)) if s]
        facts += [f"forbidden({r},{c})." for r, c in sorted(self.holes)]
        facts += [f"givenmove({a},{b},{c},{d})." for (a, b), (c, d) in self.given]
        facts += [f"clue({r},{c},{step})." for (r, c), step in self.clues]
        facts += [f"symmetry({self.symmetry})."] * bool(self.symmetry)
        return "\n".join(facts) + "\n"

    def board(self) -> list[Square]:
        return [(r, c) for r in range(1, self.rows + 1) for c in range(1, self.columns + 1)]

    def squares(self) -> list[Square]:
        return [square for square in self.board() if square not in self.holes]

    def free_moves(self) -> list[Move]:
        """The moves that clash with no given one."""
        instance, given = check.parse(str(self)), set(self.given)
        left, entered = {a for a, _ in given}, {b for _, b in given}
        moves = ((a, b) for a in self.squares() if a not in left for b in instance.neighbours(a))
        return [(a, b) for a, b in moves if b not in entered and (b, a) not in given]

    def balanced(self, rng: random.Random) -> "Problem":
        """With further holes, so that counting colours settles nothing."""
        used = {square for move in self.given for square in move}
        colours = [[s for s in self.squares() if sum(s) % 2 == colour] for colour in (0, 1)]
        fewer, more = sorted(colours, key=len)
        spare = [square for square in more if square not in used]
        excess = max(0, len(more) - len(fewer) - self.is_open)
        return replace(self, holes=self.holes | set(rng.sample(spare, min(excess, len(spare)))))


def rooms(rng: random.Random) -> Problem:
    """A grid of rooms. Their walls are too thick to leap, but for a few gate squares."""
    side, down, across = rng.randint(5, 13), rng.randint(1, 4), rng.randint(2, 4)
    empty = Problem(down * (side + 2) - 2, across * (side + 2) - 2, is_open=rng.random() < 0.7)
    walls: dict[tuple[int, int, bool], list[Square]] = {}
    holes = set()
    for r, c in empty.board():
        (room_row, row), (room_column, column) = divmod(r - 1, side + 2), divmod(c - 1, side + 2)
        if row >= side or column >= side:
            holes.add((r, c))
        if (row >= side) != (column >= side):
            walls.setdefault((room_row, room_column, row >= side), []).append((r, c))
    fewest = rng.choice([1, 1, 2, 2, 3])
    for wall in walls.values():
        holes -= set(rng.sample(wall, rng.randint(fewest, fewest + 2)))
    return replace(empty, holes=frozenset(holes)).balanced(rng)


def changed(problem: Problem, rng: random.Random) -> Problem:
    """With a pair of holes or a given move more or fewer, or a given move reversed."""
    change = rng.choice(["hole", "hole", "fill", "give", "give", "take", "reverse"])
    if change == "give" and (moves := problem.free_moves()):
        return replace(problem, given=(*problem.given, rng.choice(moves)))
    if change == "take" and problem.given:
        return replace(problem, given=tuple(rng.sample(problem.given, len(problem.given) - 1)))
    ends = collections.Counter(square for move in problem.given for square in move)
    if change == "reverse" and (lone := [(a, b) for a, b in problem.given if ends[a] == ends[b] == 1]):
        turned = rng.choice(lone)
        return replace(problem, given=tuple((b, a) if (a, b) == turned else (a, b) for a, b in problem.given))
    pool = sorted(problem.holes) if change == "fill" else [s for s in problem.squares() if s not in ends]
    colours = [[square for square in pool if sum(square) % 2 == colour] for colour in (0, 1)]
    return replace(problem, holes=problem.holes ^ {rng.choice(colour) for colour in colours if all(colours)})
