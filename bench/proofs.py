"""Proofs: what they cost to write, how large they are, and how long they take to check."""

import re
import statistics
from pathlib import Path

from harness import Bench, duration, heading, require, row

CORNER = "size(1000). givenmove(2,3,4,4). givenmove(4,4,3,2)."


def petersen(ring: int) -> str:
    """The generalised Petersen graph, which has no tour if `ring` is 5 more than a multiple of 6."""
    edges = [e for i in range(ring) for e in [(i, (i + 1) % ring), (i, ring + i), (ring + i, ring + (i + 2) % ring)]]
    return f"p edge {2 * ring} {len(edges)}\n" + "".join(f"e {one + 1} {other + 1}\n" for one, other in edges)


def measure(bench: Bench, path: Path) -> float:
    """Prints a row, and returns how many times as long the command takes with a proof."""
    pairs = [
        [bench.median("solve", path, *proof, code=1, repeats=1) for proof in ([], ["--proof", bench.proof])]
        for _ in range(7)
    ]
    without, with_proof = map(statistics.median, zip(*pairs, strict=True))
    formula, steps = (bench.proof.with_suffix(extension) for extension in (".opb", ".pbp"))
    size, ratio = formula.stat().st_size + steps.stat().st_size, float(with_proof / without)
    checks = [bench.referee().seconds, bench.run("veripb", formula, steps, cap=10 * bench.cap).seconds]
    row(
        path.stem.removesuffix("-none"),
        duration(without),
        f"{ratio:.1f}",
        f"{size / 1000:,.1f}",
        *map(duration, checks),
    )
    return ratio


def run(bench: Bench) -> None:
    heading("Instance", "Solve", "With a proof, times", "Proof, kB", "Referee", "VeriPB alone")
    ratios = [measure(bench, path) for path in bench.files("hard", bench.only) if path.stem.endswith("-none")]
    others = {"petersen-202": petersen(101), "plain-4x30000": "size(4,30000).", "plain-351": "size(351)."}
    for name, text in (others | {"corner-1000": CORNER}).items():
        (path := bench.scratch / f"{name}.lp").write_text(text)
        measure(bench, path)
    places = re.findall(r"[ _mlb](\d+)_(\d+)", bench.proof.with_suffix(".opb").read_text())
    print(f"\nOn `hard`, the geometric mean is {statistics.geometric_mean(ratios):.2f}.", end=" ")
    print(f"The corner's proof names no line beyond {max(int(number) for place in places for number in place)}.")
    for folder in ("impossible", "small", "competition"):
        accepted = 0
        for path in bench.files(folder, bench.only):
            solved = bench.ours("solve", path, "--proof", bench.proof)
            require(solved.code in (0, 1), f"{path}: {solved}")
            accepted += solved.code == 1 and bench.referee().code == 0
        print(f"In `{folder}`, {accepted} have no tour, and the referee accepts each proof.")
