"""Finding, refuting, checking, drawing and constructing."""

import re
import statistics
import sys
from pathlib import Path

from harness import HERE, Bench, duration, heading, require, row

PEERS = ("cadical", "clingo", "cpsat", "cpsat-lp")
# The competition's files that are known to have a tour.
HAS_TOUR = re.compile("^0(009|044|054|061|067|092|111|114|117|173|186|247|282|289|296)")


def answers(bench: Bench) -> None:
    heading("Folder", "Tours, all checked", "Refuted", "Slowest")
    for folder in ("competition", "small", "planted", "frontier", "impossible"):
        times: tuple[list[float], list[float]] = ([], [])
        for path in bench.files(folder):
            expected = (
                0 if folder in ("planted", "frontier") or HAS_TOUR.match(path.name) or "-tour" in path.name else 1
            )
            run = bench.ours("solve", path)
            # The competition has further files, whose answers are not known here.
            require(run.code == expected or (folder, run.code) == ("competition", 0), f"{path}: {run}")
            if run.code == 0:
                bench.check_last_tour(path)
            times[run.code].append(run.seconds)
        if any(times):
            row(folder, len(times[0]), len(times[1]), duration(max(times[0] + times[1])))
    for path in bench.files("impossible", "corner"):
        print(f"\n{bench.explained(path)}")


def peers(bench: Bench) -> None:
    plain = bench.scratch / "plain100.lp"
    plain.write_text("size(100).\n")
    heading("Instance", "knighttour", "Fastest peer", "Ratio")
    for path in [plain, *bench.files("competition", "0296"), *bench.files("planted", "^n100-")]:
        if not re.search(bench.only, path.stem):
            continue
        ours = statistics.median(bench.solve_and_verify(path, seed=seed) for seed in range(11))
        fastest, name = bench.cap, "none within"
        for peer in PEERS:
            # A peer that has already lost need not finish.
            run = bench.peer(peer, path, cap=fastest)
            if run.code == 0:
                bench.check_last_tour(path)
                fastest, name = min((fastest, name), (run.seconds, peer))
        row(path.stem, duration(ours), f"{name} {duration(fastest)}", f"{fastest / ours:.0f}")


def tails(bench: Bench) -> None:
    by_side: dict[tuple[int, bool], list[tuple[float, float, float]]] = {}
    for path in bench.files("planted", bench.only):
        figures = {name: int(number) for name, number in re.findall(r"([a-z]+)(\d+)", path.stem)}
        size, given, holes = figures["n"], figures.get("given", 0), figures.get("holes", 0)
        seeded = [bench.solve_and_verify(path, seed=seed) for seed in range(20)]
        median, is_patched, fresh_tail = statistics.median(seeded), "patched" in path.stem, 0.0
        # `generate` makes no board like a patched one.
        if not is_patched:
            seeds = range(20 if size < 300 else 4)
            fresh = [bench.solve_and_verify(bench.generate(size, given, holes, seed)) for seed in seeds]
            fresh_tail = max(fresh) / statistics.median(fresh)
        by_side.setdefault((size, is_patched), []).append((median, max(seeded) / median, fresh_tail))
    heading("Side", "Files", "Median of the seeds", "Slowest seed / median", "Slowest fresh instance / median")
    for (side, is_patched), files in sorted(by_side.items()):
        median, seed_tail, fresh_tail = map(max, zip(*files, strict=True))
        name, fresh_cell = (f"{side}, patched", "") if is_patched else (side, f"{fresh_tail:.1f}")
        row(name, len(files), duration(median), f"{seed_tail:.1f}", fresh_cell)


def against_verify(bench: Bench, path: Path) -> None:
    """The three take turns, as the machine's speed drifts."""
    tour, times = bench.scratch / "dense-tour", []
    for _ in range(11):
        solves = [bench.median("solve", path, *threads, repeats=1) for threads in ([], ["--threads", "1"])]
        (bench.scratch / "output").replace(tour)
        times.append([*solves, bench.median("verify", path, "--tour", tour, "--threads", 1, repeats=1)])
    every, one, verify = map(statistics.median, zip(*times, strict=True))
    for name, seconds in [(path.stem, every), (f"{path.stem}, one thread", one)]:
        row(name, duration(seconds), "verify of its tour", duration(verify), f"{seconds / verify:.3g}")


def scale(bench: Bench) -> None:
    named = {path.stem: path for folder in ("planted", "frontier") for path in bench.files(folder, "^n(300|1000)-")}
    sparse, dense = named["n1000-given1"], named["n1000-given30"]
    times = {name: bench.median("solve", named[name]) for name in ("n300-given30", "n1000-given30", "n1000-given60")}
    times["n1000-given1"] = base = bench.median("solve", sparse)
    tour = (bench.scratch / "output").replace(bench.scratch / "large-tour")
    checker = bench.run(sys.executable, HERE / "check.py", sparse, tour)
    require(checker.code == 0, checker.messages)
    times["check.py"] = checker.seconds
    times["verify"] = bench.median("verify", sparse, "--tour", tour)
    for picture in ("png", "svg"):
        times[f"draw 1000 as {picture}"] = bench.median("draw", 1000, "--format", picture)
    heading("Run", "Time", "Against", "Time", "Ratio")
    for name, other in [
        ("n1000-given30", "n300-given30"),
        ("n1000-given60", "n1000-given30"),
        ("verify", "check.py"),
        ("n1000-given1", "check.py"),
        ("n1000-given30", "check.py"),
        ("draw 1000 as png", "n1000-given1"),
        ("draw 1000 as svg", "n1000-given1"),
    ]:
        row(name, duration(times[name]), other, duration(times[other]), f"{times[name] / times[other]:.3g}")
    against_verify(bench, dense)
    print()
    heading("Problem, with a seed", "Time", "Time a square, against n1000-given1")
    for problem, squares in [
        ("999 --open", 999**2),
        ("3x100000 --open", 3e5),
        ("4x100000 --open", 4e5),
        ("300 --leaper zebra", 9e4),
    ]:
        seconds = statistics.median(bench.solve_and_verify(*problem.split(), seed=seed) for seed in range(5))
        row(f"`{problem}`", duration(seconds), f"{seconds / squares / (base / 1e6):.2f}")
    seconds = bench.median("solve", "4x100000", "--seed", 1, code=1)
    row("`4x100000`, refuted", duration(seconds), f"{seconds / 4e5 / (base / 1e6):.2f}")
    print()
    heading("Instance", "Time", "Peak bytes a square")
    for name, path, side in [
        ("n1000-given30", dense, 1000),
        ("3000x3000, 10% given", bench.generate(3000, 10, 0, 1), 3000),
    ]:
        run, peak = bench.measured("solve", path)
        require(run.code == 0 and bench.ours("verify", path, "--tour", run.output.replace(tour)).code == 0, name)
        row(name, duration(run.seconds), round(peak / side**2))


def construct(bench: Bench) -> None:
    run, peak = bench.measured("construct", 10_000, pipe="| wc -c")
    size = int(run.output.read_text())
    # Each square is written twice, with 11 other characters in each move.
    require(size == 10**8 * 11 + 4 * 10_000 * sum(len(str(line)) for line in range(1, 10_001)), f"{size} bytes")
    floor = bench.run("sh", "-c", f"head -c {size} /dev/zero | wc -c")
    heading("Bytes", "Time", "As many from /dev/zero", "Ratio", "Peak memory")
    row(
        f"{size:,}",
        duration(run.seconds),
        duration(floor.seconds),
        f"{run.seconds / floor.seconds:.2f}",
        f"{peak / 2**20:.1f} MiB",
    )
