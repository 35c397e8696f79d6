"""Pictures."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from . import _native
from ._problem import ProblemLike, ProblemOptions, SquareLike, Unpack, as_problem, square_name
from ._running import Stats, job, natural
from ._tour import _Squares
from ._verify import Verdict


def _layers(names: str | Iterable[str], shown: bool) -> list[tuple[str, bool]]:
    return [(name, shown) for name in (names.split(",") if isinstance(names, str) else names)]


def draw(
    subject: _Squares | Verdict | ProblemLike,
    output: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    no_tour: bool = False,
    style: str = "default",
    board: str | None = None,
    labels: str | None = None,
    show: str | Iterable[str] = (),
    hide: str | Iterable[str] = (),
    colour: str | None = None,
    origin: str | None = None,
    axes_from: int | None = None,
    title: str | None = None,
    square_pixels: int | None = None,
    width_mm: float | None = None,
    window: tuple[SquareLike, SquareLike] | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> bytes:
    """Draw a Tour, a Construction, a Verdict with its faults, or a problem; and save it, if `output` is given.

    A problem is solved first, unless `no_tour`; if it has no tour, the reason is drawn. The format is
    "svg", "png", "pdf", "ps", "eps", "gif", "html" or "text": by default the extension of `output`, or
    else SVG. The other options are those of the command, and for a problem the keywords of `Problem`.
    """
    content: _native.Tour | _native.Construction | tuple[_native._Question, int] | bool
    if options and isinstance(subject, _Squares | Verdict):
        raise TypeError(f"got an unexpected keyword argument {next(iter(options))!r}")
    if isinstance(subject, _Squares):
        problem, content = subject.problem, subject._inner
    elif isinstance(subject, Verdict):
        problem, content = subject.problem, subject._question()
    else:
        problem, content = as_problem(subject, options), True
    look = {
        "format": format or ("svg" if output is None else Path(output).suffix[1:]),
        "style": style,
        "board": board,
        "labels": labels,
        "colour": colour,
        "origin": origin,
        "axes_from": natural(axes_from, "first number of the axes"),
        "title": title,
        "layers": _layers(show, True) + _layers(hide, False),
        "square_pixels": natural(square_pixels, "side of a square"),
        "width_mm": width_mm,
        "window": window and [square_name(corner) for corner in window],
    }
    picture = _native.draw(problem._inner, False if no_tour else content, look, job(time_limit, threads, stats, seed))
    if output is not None:
        _native.write_whole(Path(output), picture)
    return picture
