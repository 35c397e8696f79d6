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


def _layers(option: str, names: str | Iterable[str]) -> list[tuple[str, str]]:
    return [(option, name) for name in ([names] if isinstance(names, str) else names)]


def _corner(square: SquareLike) -> str:
    name = square_name(square)
    return name if isinstance(name, str) else f"{name[0]},{name[1]}"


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
    numbers = {
        "axes-from": natural(axes_from, "first number of the axes"),
        "square-pixels": natural(square_pixels, "side of a square"),
        "width-mm": width_mm,
    }
    texts = {"board": board, "labels": labels, "colour": colour, "origin": origin, "title": title}
    texts |= {option: str(number) for option, number in numbers.items() if number is not None}
    texts["window"] = None if window is None else "..".join(map(_corner, window))
    settings = [(option, text) for option, text in texts.items() if text is not None]
    settings += _layers("show", show) + _layers("hide", hide)
    look = format or ("svg" if output is None else Path(output).suffix[1:]), style, settings
    picture = _native.draw(problem._inner, False if no_tour else content, look, job(time_limit, threads, stats, seed))
    if output is not None:
        _native.write_whole(Path(output), picture)
    return picture
