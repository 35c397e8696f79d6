"""Hamiltonian cycles of graphs, against CaDiCaL with cuts."""

import lzma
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
    heading("Graph", "Vertices", "Cycle", "knighttour", "CaDiCaL with cuts")
    for path, has_cycle in made(bench):
        if re.search(bench.only, path.stem):
            times = []
            for is_ours in (True, False):
                run = bench.ours("solve", path, "--format", "asp") if is_ours else bench.peer("cadical", path)
                if run.code >= 0:
                    check_answer(path, run, has_cycle)
                times.append(duration(run.seconds) if run.code >= 0 else f"none within {bench.cap:g} s")
            row(path.stem, len(check.parse_graph(path.read_text())), "yes" if has_cycle else "no", *times)


def shuffled(text: str, rng: random.Random) -> str:
    graph = check.parse_graph(text)
    names = dict(zip(graph, rng.sample(range(1, len(graph) + 1), len(graph)), strict=True))
    edges = [rng.sample([names[a], names[b]], 2) for a in graph for b in graph[a] if a < b]
    return f"p edge {len(graph)} {len(edges)}\n" + "".join(f"e {a} {b}\n" for a, b in rng.sample(edges, len(edges)))


def fhcp(bench: Bench) -> None:
    """The FHCP Challenge Set on one thread, with the names of the vertices and the order of the edges shuffled."""
    files = sorted((bench.instances / "fhcp").glob("*.col*"), key=lambda path: (len(path.name), path.name))
    files, path = [file for file in files if re.search(bench.only, file.name)], bench.scratch / "shuffled.col"
    times, peaks = [], [0]
    heading("Graph", "Time", "Peak memory")
    for file in files:
        content = lzma.decompress(file.read_bytes()) if file.suffix == ".xz" else file.read_bytes()
        path.write_text(shuffled(content.decode(), random.Random(f"{bench.seed} {file.name}")))
        run, peak = bench.measured("solve", path, "--format", "asp", "--threads", 1)
        is_solved = run.output.read_text().strip() != "UNKNOWN"
        if is_solved:
            check_answer(path, run, True)
            times.append(run.seconds)
        peaks.append(peak)
        row(file.name.split(".")[0], duration(run.seconds) if is_solved else "none", f"{peak >> 20} MiB")
    counts = [f"{sum(time <= cap for time in times)} within {cap:g} s" for cap in sorted({1, 10, bench.cap})]
    print(f"\nOf {len(files)} graphs: {', '.join(counts)}, in at most {max(peaks) >> 20} MiB.")
