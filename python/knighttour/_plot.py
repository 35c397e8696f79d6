"""Every part of a picture in few strokes, for a pen plotter."""

from __future__ import annotations

import os
from pathlib import Path

from . import _native
from ._drawing import Drawing
from ._keywords import ProblemOptions, Unpack, warn
from ._places import Square
from ._problem import Problem, ProblemLike, as_problem
from ._running import Stats, job


class Plot(Drawing):
    """The bytes of a file for a plotter, with the figures of its strokes."""

    problem: Problem
    """The board."""
    strokes: list[list[Square]]
    """The squares of each, in the order in which they are drawn. A cycle ends with its first again."""
    covered: int
    """The number of squares that they visit."""
    coverage: float
    """That as a share of all."""
    parts: int
    """The number of parts that no move joins."""
    pen_lifts: int
    """How often the pen lifts between strokes."""
    travel: float
    """The way of the lifted pen, in millimetres."""
    threshold: float | None
    """Of a picture, the grey level that parts dark from light."""
    _preview: str

    def _repr_svg_(self) -> str:
        return self._preview


def plot(
    picture: ProblemLike | bytes,
    output: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    paper: str | tuple[float, float] | None = None,
    pen_width: float | None = None,
    feed: float | None = None,
    pen_up: str | None = None,
    pen_down: str | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Plot:
    """Cover a picture or any flat board with knight's moves, lifting the pen seldom; and save it to any `output`.

    The picture is the name or the bytes of a PNG or a JPEG, with `across` and perhaps `invert` and `threshold`. The
    format is "svg" or "gcode": by default the extension of `output`, or else SVG. `paper` is a name such as "a4" or
    "a3-landscape", or a width and a height. Lengths are in millimetres. G-code draws so many of them a minute as `feed`
    says, and has the lines `pen_up` and `pen_down`. A warning says if the lines are too thin, or the pen too wide.
    """
    if isinstance(picture, bytes):
        problem = Problem.parse(picture, **options)
    else:
        is_name = isinstance(picture, str) and not _native.is_size(picture)
        problem = as_problem(Path(str(picture)) if is_name else picture, options)
    sheet = paper if paper is None or isinstance(paper, str) else "x".join(map(str, paper))
    stated = {"paper": sheet, "pen-width": pen_width, "feed": feed, "pen-up": pen_up, "pen-down": pen_down}
    settings = [(option, str(value)) for option, value in stated.items() if value is not None]
    format = (format or ("svg" if output is None else Path(output).suffix[1:])).lower()
    file, preview, strokes, figures, advice = _native.plot(
        problem._inner, format, settings, job(time_limit, threads, stats, seed)
    )
    made = Plot(file)
    made.format, made._preview, made.problem, made.strokes = format, preview, problem, strokes
    made.covered, made.coverage, made.parts, made.pen_lifts, made.travel, made.threshold = figures
    if output is not None:
        _native.write_whole(Path(output), made)
    warn(advice, stacklevel=2)
    return made
