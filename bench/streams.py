"""Many graphs at once, against nauty's programs; and directed graphs, against clingo."""

import shutil
import statistics
import sys
from collections import Counter
from pathlib import Path

import check
from harness import HERE, Bench, Run, duration, heading, require, row

# Those without a Hamiltonian cycle: all graphs (OEIS A003216), and connected cubic ones (A164919).
STREAMS: list[tuple[str, str, str, int | None]] = [
    ("All on 9 vertices", "geng 9", "hamheuristic", 274_668 - 177_083),
    ("Connected cubic on 18", "geng -c -d3 -D3 18", "cubhamg", 1666),
    ("Random cubic on 60", "genrang -r3 -S1 60 20000", "cubhamg", None),
    ("Random cubic on 200", "genrang -r3 -S1 200 20000", "cubhamg", None),
]


def nauty(command: str) -> list[str]:
    """Debian puts a prefix before each program's name."""
    name, *arguments = command.split()
    return [shutil.which(f"nauty-{name}") or name, *arguments]


def timing(run: Run, bench: Bench) -> str:
    return duration(run.seconds) if run.code >= 0 else f"not within {bench.cap:g} s"


def run(bench: Bench) -> None:
    if shutil.which(nauty("geng")[0]) is None:
        return print("Skipped: nauty is not installed.")
    heading("Graphs", "Number", "Without a cycle", "knighttour, one thread", "nauty", "Its time")
    for name, maker, peer, without in STREAMS:
        stream = bench.run(*nauty(maker), "-q", cap=600).output.replace(bench.scratch / "stream.g6")
        ours = bench.ours("solve", "--each", "--threads", 1, stream)
        answers = Counter(line.split(",")[1] for line in ours.output.read_text().splitlines()[1:])
        require(ours.code == 0 and without in (None, answers["none"]), f"{name}: {answers}")
        theirs = bench.run(*nauty(peer), stream)
        # Both write the graphs in which they find no cycle, but only one of them is exact.
        if theirs.code == 0 and peer == "cubhamg":
            require(len(theirs.output.read_text().split()) == answers["none"], f"{name}: {peer} disagrees")
        row(name, answers.total(), answers["none"], duration(ours.seconds), peer, timing(theirs, bench))


def check_cycle(path: Path, answer: str) -> None:
    arcs, steps = set(check.facts(path.read_text(), "arc")), check.facts(answer, "hc")
    following, seen = {tail: head for tail, head in steps}, [steps[0][0]]
    while len(seen) < len(steps):
        seen.append(following[seen[-1]])
    is_whole = sorted(seen) == sorted({end for arc in arcs for end in arc}) and following[seen[-1]] == seen[0]
    require(set(steps) <= arcs and is_whole, f"{path}: no cycle")


def digraphs(bench: Bench) -> None:
    heading("Graph", "Cycle", "knighttour", "clingo")
    ratios, facts = [], bench.scratch / "facts.lp"
    for path in sorted((bench.instances / "digraphs").glob("*.asp")):
        ours = bench.ours("solve", path, "--format", "asp")
        if ours.code == 0:
            check_cycle(path, ours.output.read_text())
        bench.ours("graph", path, "-o", facts)
        theirs = bench.run(sys.executable, "-m", "clingo", "-Wnone", facts, HERE.parent / "examples/encodings/tour.lp")
        if min(ours.code, theirs.code) >= 0:
            require(("UNSATISFIABLE" in theirs.output.read_text()) == (ours.code == 1), f"{path}: clingo disagrees")
        ratios.append(theirs.seconds / ours.seconds)
        row(path.stem, {0: "yes", 1: "no"}.get(ours.code, "?"), timing(ours, bench), timing(theirs, bench))
    if ratios:
        print(f"\nclingo takes {statistics.geometric_mean(ratios):.3g} times as long in geometric mean.")
