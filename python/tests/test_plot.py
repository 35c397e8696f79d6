"""Photographs and lettering, as Pillow writes them."""

import io
import math
import re
import warnings
from itertools import pairwise
from xml.etree import ElementTree

import knighttour
import numpy
import pytest
from knighttour import InputError, Problem
from PIL import Image, ImageDraw, ImageFont, ImageOps

MASK = numpy.random.default_rng(1).random((4, 6)) < 0.5


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def blocks():
    return Image.fromarray(numpy.uint8(255 * ~MASK)).resize((96, 64), Image.Resampling.NEAREST)


def lettering(text, ink="black", paper="white", weight=0):
    font = ImageFont.load_default(150)
    left, top, right, bottom = font.getbbox(text, stroke_width=weight)
    image = Image.new("RGB", (right - left + 20, bottom - top + 20), paper)
    ImageDraw.Draw(image).text((10 - left, 10 - top), text, ink, font, stroke_width=weight)
    return image


@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"quality": 30}, {"keep_rgb": True}])
def test_every_kind_of_jpeg_gives_the_mask(mode, options):
    assert Problem.parse(saved(blocks().convert(mode), **options), across=6) == Problem.from_mask(MASK)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_as_pillow_turns_it(kind, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    file = saved(blocks(), kind, exif=exif)
    upright = numpy.array(ImageOps.exif_transpose(Image.open(io.BytesIO(file))))[8::16, 8::16] < 128
    assert Problem.parse(file, across=upright.shape[1]) == Problem.from_mask(upright)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_is_cut_short_is_refused(progressive):
    file = saved(lettering("Tour"), progressive=progressive)
    for length in range(3, len(file) - 20, 37):
        with pytest.raises(InputError, match="damaged JPEG"):
            Problem.parse(file[:length], across=20)


@pytest.mark.parametrize(
    ("text", "look", "options"),
    [
        ("TOUR", {"weight": 4}, {}),
        ("Hello", {}, {}),
        ("Chess", {"ink": "yellow", "weight": 3}, {}),
        ("Knight", {"ink": "white", "paper": "navy", "weight": 3}, {"invert": True}),
    ],
)
@pytest.mark.filterwarnings("ignore:the picture's lines")
def test_lettering_is_covered(text, look, options):
    plot = knighttour.plot(saved(lettering(text, **look)), across=80, **options)
    shape = lettering(text, weight=look.get("weight", 0)).convert("L")
    dark = numpy.array(shape.resize(plot.problem.size[::-1], Image.Resampling.BOX)) < 128
    visited = {square for stroke in plot.strokes for square in stroke}
    assert len(visited) == plot.covered and plot.coverage >= 0.95 and plot.pen_lifts < 8 * len(text)
    assert sum(dark[row - 1, column - 1] for row, column in visited) > 0.92 * dark.sum()
    paths = list(ElementTree.fromstring(plot))
    assert len(paths) == plot.pen_lifts + 1 and all(path.tag.endswith("}path") for path in paths)
    points = [[tuple(map(float, pair)) for pair in re.findall(r"[ML](\S+) (\S+)", path.get("d"))] for path in paths]
    lengths = [math.dist(*move) for stroke in points for move in pairwise(stroke)]
    assert max(lengths) - min(lengths) < 0.01
    assert sum(math.dist(one[-1], other[0]) for one, other in pairwise(points)) == pytest.approx(plot.travel, abs=0.1)


def test_the_columns_that_are_named_for_thin_lines_do(tmp_path):
    (path := tmp_path / "thin.png").write_bytes(saved(lettering("The Chess Club"), "PNG"))
    with pytest.warns(UserWarning, match="too thin") as caught:
        knighttour.plot(str(path), across=80)
    across = int(re.search(r"across=(\d+)", str(caught[0].message))[1])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        plot = knighttour.plot(path, tmp_path / "thin.gcode", across=across, paper=(600, 200), pen_up="M5")
    assert plot.coverage >= 0.95 and plot == (tmp_path / "thin.gcode").read_bytes()
    assert plot.count(b"M5\n") == plot.pen_lifts + 2 and plot._repr_svg_().startswith("<svg")
    with pytest.warns(UserWarning, match="parts.*`plot`"):
        knighttour.best(path, across=across, most="squares")
