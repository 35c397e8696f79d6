"""Running, timing and checking whole processes."""

import lzma
import os
import re
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import check

HERE = Path(__file__).resolve().parent
KNIGHTTOUR = Path(os.environ.get("KNIGHTTOUR") or HERE.parent / "target/release/knighttour")
REFEREE = HERE.parent / "python/knighttour/referee.py"


@dataclass(frozen=True)
class Run:
    seconds: float
    code: int
    """Negative if the run was stopped at its cap."""
    output: Path
    """Standard output, until the next run."""
    messages: str


def require(condition: object, fault: object) -> None:
    if not condition:
        sys.exit(f"WRONG: {fault}")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    print("|" + "---|" * len(cells))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


@dataclass(frozen=True)
class Bench:
    instances: Path
    scratch: Path
    cap: float
    only: str
    cases: int
    seed: int

    @property
    def proof(self) -> Path:
        return self.scratch / "proof"

    def files(self, folder: str, pattern: str = "") -> list[Path]:
        """The instances of a folder, unpacked. Only that of the competition may be missing."""
        require(folder == "competition" or (self.instances / folder).is_dir(), f"no {folder} in {self.instances}")
        found = []
        for path in sorted((self.instances / folder).glob("*")):
            if path.suffix in (".lp", ".asp", ".xz") and re.search(pattern, path.name.split(".")[0]):
                found.append(self.scratch / path.stem if path.suffix == ".xz" else path)
                if not found[-1].exists():
                    found[-1].write_bytes(lzma.decompress(path.read_bytes()))
        return found

    def run(self, *command: object, cap: float | None = None) -> Run:
        output, messages = self.scratch / "output", self.scratch / "messages"
        with output.open("wb") as out, messages.open("wb") as err:
            began = time.perf_counter()
            process = subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=out, stderr=err)
            # Waiting with a timeout polls, which would blur runs of a few milliseconds.
            timer = threading.Timer(cap or self.cap, process.kill)
            timer.start()
            code = process.wait()
            seconds = time.perf_counter() - began
            timer.cancel()
        return Run(seconds, code, output, messages.read_text())

    def ours(self, *arguments: object, cap: float | None = None) -> Run:
        return self.run(KNIGHTTOUR, *arguments, cap=cap)

    def median(self, *arguments: object, code: int = 0, repeats: int = 5) -> float:
        runs = [self.ours(*arguments) for _ in range(repeats)]
        require(all(run.code == code for run in runs), f"{arguments}: {runs[-1]}")
        return statistics.median(run.seconds for run in runs)

    def measured(self, *arguments: object, cap: float | None = None, pipe: str = "") -> tuple[Run, int]:
        """A run and its peak memory in bytes. A child of Python would inherit Python's peak, so GNU time reads it."""
        peak, limit = self.scratch / "peak", cap or self.cap
        timed = ["time", "-f", "%M", "-o", peak, KNIGHTTOUR, *arguments, "--time-limit", limit]
        run = self.run("sh", "-c", f'env "$@" {pipe}', "sh", *timed, cap=limit + 5)
        return run, 1024 * int(peak.read_text().split()[-1])

    def peer(self, name: str, instance: Path, cap: float | None = None) -> Run:
        run = self.run(sys.executable, HERE / "peers.py", name, instance, cap=cap)
        require(run.code <= 0, run.messages)
        return run

    def check_last_tour(self, instance: Path) -> None:
        fault = check.fault(check.parse(instance.read_text()), (self.scratch / "output").read_text())
        require(fault is None, f"{instance}: {fault}")

    def referee(self) -> Run:
        """Checks the proof that was last written to `self.proof`."""
        run = self.run(sys.executable, REFEREE, self.proof, cap=10 * self.cap)
        require(run.code == 0, f"{run.output.read_text()}{run.messages}{self.proof.with_suffix('.lp').read_text()}")
        return run

    def generate(self, size: int | str, given: float, holes: float, seed: int) -> Path:
        path = self.scratch / "generated.lp"
        run = self.ours(
            "generate", size, "--given-percent", given, "--holes-percent", holes, "--seed", seed, "-o", path, cap=600
        )
        require(run.code == 0, run.messages)
        return path

    def explained(self, instance: Path) -> str:
        run = self.ours("solve", instance, "--explain")
        require(run.code == 1 and "may not be minimal" not in run.messages, run)
        conflict = [line for line in run.messages.splitlines() if not line.startswith("%")]
        given = instance.read_text().count("givenmove")
        return f"{instance.stem}: --explain cuts {given} given moves to {len(conflict)} in {duration(run.seconds)}"

    def solve_and_verify(self, *problem: object, seed: int = 0) -> float:
        """One timed solve, checked by `verify`, which is quick and knows every kind of problem."""
        run = self.ours("solve", *problem, "--seed", seed)
        if run.code < 0:
            return self.cap
        tour = run.output.replace(self.scratch / "tour")
        require(run.code == 0 and self.ours("verify", *problem, "--tour", tour).code == 0, f"{problem}: {run}")
        return run.seconds
