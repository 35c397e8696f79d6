"""Random programs, grounded by clingo and read by knighttour. Each must mean the same to both, or be refused."""

import collections
import json
import random

import clingo
from harness import Bench, heading, require, row

PREDICATES = {"size": (1, 2), "forbidden": (2,), "givenmove": (4,), "forbiddenmove": (4,), "leaper": (2,)}
PREDICATES |= {"open": (0,), "start": (2,), "end": (2,), "extramove": (4,), "surface": (1,), "clue": (3,)}
SPACING = ["", "", "", "", " ", "\n", "\t", " % forbidden(1,1).\n", "%* ). %* nested *% open. *%", "%* % *%\n *%"]
HARMLESS = [
    'note("forbidden(2,2). % \\" ).").',
    "row(1..3). cell(X,Y) :- row(X), row(Y), not forbidden(X,Y).",
    "#show cell/2. #show.",
    "#show forbidden(3,3) : row(1).",
    "#defined givenmove/4.",
    "seen(forbidden(3,3)). wrapped(open;size(9)).",
    "{ pick(X) : forbidden(X,_) } 1.",
    "a ; b :- size(_).",
    ":~ pick(X), forbidden(X,X). [X@1]",
    "#minimize { X : forbidden(X,X) }.",
    "#program base.",
    "#program other. ignored(1). #program base.",
    "far(|X-Y|) :- forbidden(X,Y).",
    "total(N) :- N = #count { X,Y : forbidden(X,Y) }.",
    "#heuristic pick(1). [1,true]",
    "-forbidden(9,9).",
]
DERIVING = [
    "forbidden(X,X) :- X = 2..3.",
    "{ forbidden(3,4) } = 1.",
    "1 { forbidden(3,4) } 1.",
    "#count { 1 : forbidden(3,4) } = 1.",
    "forbidden(3,4) ; forbidden(3,4).",
    "forbidden(3,4) : #true.",
    "forbidden(3,4) :- not absent.",
    "open :- 1 < 2.",
    "end(2,2) :- .",
    "#external forbidden(3,4). [true]",
    "#program later. forbidden(3,4). #program base.",
    "forbidden(3,4/0). forbidden(a,1).",
]


class Writer:
    """Writes numbers in roundabout ways. What they come to is for clingo to say."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.constants: list[str] = []

    def number(self, value: int, depth: int = 0) -> str:
        rng, other = self.rng, self.rng.randint(1, 4)
        if depth > 2 or rng.random() < 0.55:
            return rng.choice([str, str, str, str, hex, oct, bin])(value)
        if rng.random() < 0.2:
            name, place = f"{rng.choice(['n', '_k', 'sideA'])}{len(self.constants)}", len(self.constants)
            self.constants.append("")
            mark = rng.choice(["", "", " [default]", f" [override] #const {name} = 3."])
            self.constants[place] = f"#const {name} = {self.number(value, depth + 1)}.{mark}"
            return name
        modulus = abs(value) + other
        shape, *operands = rng.choice(
            [
                ("{}+{}", value - other, other),
                ("{}-{}", value + other, other),
                ("{}/{}", value * other + rng.randrange(other), other),
                ("-({}/{})", -value * other - rng.randrange(other), other),
                ("{}\\{}", value + (modulus if value >= 0 else -modulus), modulus),
                ("-({}\\{})", -value - (modulus if value >= 0 else -modulus), modulus),
                ("{}-{}*{}", value + 2 * other, 2, other),
                ("{}-{}**{}", value + other**2, other, 2),
                ("{}+{}**{}**{}", value - 2, 2, 1, 3),
                ("-{}**{}+{}", 2, 2, value - 4),
                ("{}+{}**{}", value, 2, -1),
                ("|{}|" if value >= 0 else "-|{}|", -value),
                ("~{}", ~value),
                ("{}^{}&{}", value ^ other, other, 7),
                ("{}?{}", value & 5, value & ~5),
            ]
        )
        text = str(shape).format(*(self.number(int(operand), depth + 1) for operand in operands))
        return f"({text})" if depth else text

    def values(self, value: int) -> str:
        low, high = self.number(value), self.number(value + self.rng.randint(-1, 2))
        return self.rng.choice([low, low, f"{low}..{high}", f"({low};{high})", f"({low}..{high})+1", f"|{low};{high}|"])

    def fact(self, name: str, *tuples: list[str]) -> str:
        def spaced(sign: str) -> str:
            return self.rng.choice(SPACING) + sign + self.rng.choice(SPACING)

        return name + spaced("(") + spaced(";").join(map(spaced(",").join, tuples)) + spaced(")") + spaced(".")

    def program(self) -> str:
        rng = self.rng

        def square() -> list[int]:
            return [rng.randint(1, 5), rng.randint(1, 5)]

        def move() -> list[str]:
            row, column = square()
            return list(map(self.number, [row, column, row + 1, column + 2]))

        parts = [self.fact("size", [self.number(rng.randint(7, 9)) for _ in range(rng.randint(1, 2))])]
        for _ in range(rng.randint(0, 3)):
            parts.append(self.fact("forbidden", *(list(map(self.values, square())) for _ in range(rng.randint(1, 2)))))
        for name in rng.sample(["givenmove", "forbiddenmove"] * 2, rng.randint(0, 2)):
            parts.append(self.fact(name, *(move() for _ in range(rng.randint(1, 2)))))
        for name in rng.sample(["start", "end", "leaper"], rng.randint(0, 1)):
            parts.append(self.fact(name, list(map(self.number, square()))))
        if rng.random() < 0.2:
            parts.append(self.fact("extramove", list(map(self.values, square() + square()))))
        if rng.random() < 0.2:
            parts.append(self.fact("surface", [rng.choice(["cylinder", "torus", "moebius", "klein"])]))
        if rng.random() < 0.2:
            parts.append(self.fact("clue", [*map(self.values, square()), self.number(rng.randint(1, 40))]))
        parts += rng.sample(["open.", "open().", *HARMLESS], rng.randint(0, 3))
        parts += rng.sample(DERIVING, rng.random() < 0.15) + self.constants
        return "".join(part + rng.choice(["", " ", "\n", "\r\n"]) for part in rng.sample(parts, len(parts)))


def grounded(program: str) -> str | None:
    """The atoms of the problem in clingo's first answer, as plain facts."""
    control = clingo.Control(message_limit=0, logger=lambda _code, _message: None)
    try:
        control.add("base", [], program)
        control.ground([("base", [])])
    except RuntimeError:
        return None
    with control.solve(yield_=True) as answers:
        for answer in answers:
            atoms = (atom for atom in answer.symbols(atoms=True) if atom.positive)
            return "".join(f"{atom}.\n" for atom in atoms if len(atom.arguments) in PREDICATES.get(atom.name, ()))
    return None


def meaning(bench: Bench, text: str) -> dict[str, object] | None:
    path = bench.scratch / "program.lp"
    path.write_bytes(text.encode())
    run = bench.ours("graph", path, "--facts-only")
    require(run.code in (0, 2), f"{run}\n{text}")
    if run.code == 2:
        return None
    graph = json.loads(run.output.read_text())
    return {**graph, "given": sorted(set(map(tuple, graph["given"])))}


def run(bench: Bench) -> None:
    rng, outcomes = random.Random(bench.seed), collections.Counter[str]()
    for _ in range(bench.cases):
        program = Writer(rng).program()
        if (plain := grounded(program)) is None:
            outcomes["clingo refuses it"] += 1
            continue
        ours, theirs = meaning(bench, program), meaning(bench, plain)
        require(ours in (theirs, None), f"this program\n{program}\nis not read as\n{plain}")
        if ours or not theirs:
            outcomes["the same problem" if ours else "no problem to either"] += 1
        else:
            is_derived = any(rule in program for rule in DERIVING)
            outcomes["refused: a rule derives a fact" if is_derived else "refused: a term has no value"] += 1
    heading("Outcome", "Programs")
    for outcome, cases in outcomes.most_common():
        row(outcome, cases)
