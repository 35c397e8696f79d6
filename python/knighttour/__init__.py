"""Knight's tours: find one or prove that there is none; check, list, count, construct and draw them; make puzzles.

A square is (row, column), both from 1, with row 1 at the top. Wherever one is taken, so is a name
such as "e2". Wherever a Problem is taken, so is a size: 8, (5, 6) or "5x6"; the pathlib.Path of a
file; a Puzzle; a NumPy mask; or a networkx graph, whose nodes then stand for the squares. So are the
keywords of Problem, as in solve(5, open=True).

>>> import knighttour
>>> len(knighttour.solve(8))
64
"""

from . import _native
from ._advise import Advice, advise
from ._best import Best, Measure, best
from ._count import Estimate, MoveCounts, count, count_lengths
from ._draw import draw
from ._drawing import Drawing
from ._each import Row, count_each, solve_each
from ._errors import InputError, OutOfTime
from ._jobs import Explanation, construct, explain, generate, solve
from ._listing import Event, Search, sample, search, tours
from ._plot import Plot, plot
from ._problem import Problem
from ._puzzle import Grading, Hint, Puzzle, format_puzzles, grade, hint, puzzle
from ._reason import Deduction, NoTour, Reason
from ._running import Phase, Stats
from ._tour import Construction, Sums, Tour
from ._verify import Verdict, verify, verify_each

__version__: str = _native.VERSION

__all__ = [
    "Advice",
    "Best",
    "Construction",
    "Deduction",
    "Drawing",
    "Estimate",
    "Event",
    "Explanation",
    "Grading",
    "Hint",
    "InputError",
    "Measure",
    "MoveCounts",
    "NoTour",
    "OutOfTime",
    "Phase",
    "Plot",
    "Problem",
    "Puzzle",
    "Reason",
    "Row",
    "Search",
    "Stats",
    "Sums",
    "Tour",
    "Verdict",
    "advise",
    "best",
    "construct",
    "count",
    "count_each",
    "count_lengths",
    "draw",
    "explain",
    "format_puzzles",
    "generate",
    "grade",
    "hint",
    "plot",
    "puzzle",
    "sample",
    "search",
    "solve",
    "solve_each",
    "tours",
    "verify",
    "verify_each",
]

# Pickles and tracebacks then name the public package, so the private modules are free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__
