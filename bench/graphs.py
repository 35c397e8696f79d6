"""Hamiltonian cycles of graphs, against CaDiCaL with cuts."""

import random
import re
from itertools import combinations, pairwise
from pathlib import Path

import check
from harness import Bench, Run, duration, heading, require, row

Edges = list[tuple[int, int]]


def petersen(n: int) -> Edges:
    """GP(n,2). It has three cycles if n is 3 modulo 6, and none if n is 5."""
    return [edge for i in range(n) for edge in [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n)]]


def flower(n: int) -> Edges:
    """The flower snark, for an odd n. It has no cycle."""
    spokes = [(i, k * n + i) for i in range(n) for k in (1, 2, 3)]
    return (
        spokes
        + [(n + i, n + (i + 1) % n) for i in range(n)]
        + [(2 * n + i, 2 * n + (i + 1) % (2 * n)) for i in range(2 * n)]
    )


def sheehan(n: int) -> Edges:
    """The densest graph with just one cycle."""
    return [(a, b) for a, b in combinations(range(n), 2) if b == a + 1 or a % 2 == 1 or b - a == n - 1]


def cubic(n: int, rng: random.Random) -> Edges:
    """A ring and a random matching."""
    pairs = rng.sample(range(n), n)
    return [(i, (i + 1) % n) for i in range(n)] + list(zip(pairs[::2], pairs[1::2], strict=True))


def made(bench: Bench) -> list[tuple[Path, bool]]:
    """Each family's graphs under random names, and whether they have a cycle."""
    rng, files = random.Random(bench.seed), []
    graphs = {f"petersen-{n}": (petersen(n), n % 6 != 5) for n in (47, 303, 305, 3003)}
    graphs |= {"flower-101": (flower(101), False), "sheehan-200": (sheehan(200), True)}
    graphs |= {f"cubic-{n}": (cubic(n, rng), True) for n in (1000, 20_000)}
    for name, (edges, has_cycle) in graphs.items():
        count = 1 + max(map(max, edges))
        names, path = rng.sample(range(1, count + 1), count), bench.scratch / f"{name}.col"
        path.write_text(f"p edge {count} {len(edges)}\n" + "".join(f"e {names[a]} {names[b]}\n" for a, b in edges))
        files.append((path, has_cycle))
    return files


def check_answer(path: Path, run: Run, has_cycle: bool) -> None:
    graph, answer = check.parse_graph(path.read_text()), run.output.read_text()
    if not has_cycle:
        return require(answer.strip() == "UNSATISFIABLE", f"{path}: {run}")
    moves = check.moves(answer) or [((1, a), (1, b)) for a, b in check.facts(answer, "hc")]
    require(sorted(a for a, _ in moves) == sorted(graph), f"{path}: not each vertex once")
    require(all(b == c and b in graph[a] for (a, b), (c, _) in pairwise(moves + moves[:1])), f"{path}: no cycle")


def run(bench: Bench) -> None:
    public = sorted((bench.instances / "graphs").glob("*.col"), key=lambda path: (len(path.stem), path.stem))
    heading("Graph", "Vertices", "Cycle", "knighttour", "CaDiCaL with cuts")
    for path, has_cycle in [(path, True) for path in public] + made(bench):
        if re.search(bench.only, path.stem):
            times = []
            for is_ours in (True, False):
                run = bench.ours("solve", path, "--format", "asp") if is_ours else bench.peer("cadical", path)
                if run.code >= 0:
                    check_answer(path, run, has_cycle)
                times.append(duration(run.seconds) if run.code >= 0 else f"none within {bench.cap:g} s")
            row(path.stem, len(check.parse_graph(path.read_text())), "yes" if has_cycle else "no", *times)
