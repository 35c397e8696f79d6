"""Pictures."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import cast

from . import _native
from ._best import Best
from ._count import MoveCounts
from ._drawing import Drawing
from ._errors import InputError
from ._keywords import ProblemOptions, Unpack
from ._places import BOARD, SquareLike
from ._problem import ProblemLike, as_problem
from ._puzzle import Puzzle
from ._running import Stats, job, natural
from ._tour import _Squares
from ._verify import Verdict


def _layers(option: str, names: str | Iterable[str]) -> list[tuple[str, str]]:
    return [(option, name) for name in ([names] if isinstance(names, str) else names)]


def _corner(square: SquareLike) -> str:
    name = BOARD.name(square)
    return name if isinstance(name, str) else f"{name[0]},{name[1]}"


def _book(subject: object, paper: str | None) -> list[_native.Puzzle]:
    """The puzzles, if they are to be a book."""
    each = subject if isinstance(subject, list | tuple) else [] if paper is None else [subject]
    puzzles = [puzzle._inner for puzzle in each if isinstance(puzzle, Puzzle)]
    if (puzzles or paper is not None) and len(puzzles) < len(each):
        raise InputError("only puzzles make a book, and only a book has `paper`")
    return puzzles


def draw(
    subject: _Squares | Best | Verdict | MoveCounts | Puzzle | Sequence[Puzzle] | ProblemLike,
    output: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    no_tour: bool = False,
    unsolved: bool = False,
    solution: bool = False,
    paper: str | None = None,
    style: str = "default",
    board: str | None = None,
    labels: str | None = None,
    show: str | Iterable[str] = (),
    hide: str | Iterable[str] = (),
    colour: str | None = None,
    origin: str | None = None,
    axes_from: int | None = None,
    title: str | None = None,
    rules: str | None = None,
    square_pixels: int | None = None,
    width_mm: float | None = None,
    window: tuple[SquareLike, SquareLike] | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Drawing:
    """Draw a Tour, a Construction, a Best, a Verdict with its faults, or a problem; and save it to any `output`.

    A problem is solved first, unless `no_tour`; if it has no tour, the reason is drawn. The format is
    "svg", "png", "pdf", "ps", "eps", "tikz", "gif", "html" or "text": by default the extension of `output`,
    or else SVG. The other options are those of the command, and for a problem the keywords of `Problem`.

    MoveCounts are drawn as a heat map, in any format that is neither text nor animated.

    A Puzzle is drawn to be filled in, or with its `solution`. A list of them, or one with `paper` ("a4" or
    "letter"), is a book: a PDF with the solutions at the back. With `unsolved`, a problem is drawn as a puzzle. `rules`
    and `title` take the place of a puzzle's own, and "" leaves them out.
    """
    subject = subject.tour if isinstance(subject, Best) else subject
    book = _book(subject, paper)
    if options and (book or isinstance(subject, _Squares | Verdict | MoveCounts | Puzzle)):
        raise TypeError(f"got an unexpected keyword argument {next(iter(options))!r}")
    if solution and (book or not isinstance(subject, Puzzle)):
        raise InputError("`solution` is for one Puzzle; a book has its solutions at the back")
    if unsolved and (solution or no_tour or isinstance(subject, _Squares | Verdict | MoveCounts)):
        raise InputError("`unsolved` is for a problem or a Puzzle, without `solution` or `no_tour`")
    numbers = {
        "axes-from": natural(axes_from, "first number of the axes"),
        "square-pixels": natural(square_pixels, "side of a square"),
        "width-mm": width_mm,
    }
    texts = {"paper": paper, "board": board, "labels": labels, "colour": colour, "origin": origin, "title": title}
    texts |= {option: str(number) for option, number in numbers.items() if number is not None}
    texts["rules"] = rules
    texts["window"] = None if window is None else "..".join(map(_corner, window))
    settings = [(option, text) for option, text in texts.items() if text is not None]
    settings += _layers("show", show) + _layers("hide", hide)
    format = format or (("pdf" if book else "svg") if output is None else Path(output).suffix[1:])
    look = format, style, settings
    if book:
        if format.lower() != "pdf" or no_tour:
            raise InputError("a book is a PDF of whole puzzles")
        picture = _native.draw_book(book, look, job(time_limit, threads, stats))
    else:
        content: _native._Subject
        if isinstance(subject, _Squares | MoveCounts):
            problem, content = subject.problem, subject._inner
        elif isinstance(subject, Verdict):
            problem, content = subject.problem, subject._question()
        elif isinstance(subject, Puzzle):
            problem, content = subject.problem, (subject._inner, solution)
        else:
            problem, content = as_problem(cast(ProblemLike, subject), options), "unsolved" if unsolved else "solved"
        running = job(time_limit, threads, stats, seed)
        picture = _native.draw(problem._inner, "board" if no_tour else content, look, running)
    if output is not None:
        _native.write_whole(Path(output), picture)
    drawing = Drawing(picture)
    drawing.format = format.strip().lower()
    return drawing
