"""Each format, opened by a real reader and compared with the PNG.

Needs Ghostscript, Poppler, Chromium, libxml2 and librsvg.
"""

import io
import itertools
import os
import re
import shutil
import subprocess

import knighttour
import numpy
import pytest
from knighttour import Problem
from PIL import Image, ImageFilter
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

TITLE = "</svg><b>Łódź</b> & (100%) \\ ) showpage"
CASES = {
    "6x6 classic": (lambda: 6, {"style": "classic", "origin": "bottom"}),
    "8x8 with given moves": (lambda: Problem(8, given=["e2 g1", "g8 f6"]), {"title": TITLE}),
    "holed 30x30": (lambda: knighttour.generate(30, holes_percent=15), {}),
    "a shaped board": (lambda: Problem(8, holes="a8 b8 a7 b7 g1 h1 g2 h2 d5 e5"), {"axes_from": 0}),
    "5x12": (lambda: "5x12", {}),
    "100x100": (lambda: 100, {}),
    "a reason": (lambda: Problem(8, given="c7 d5 b6"), {}),
    "weights": (lambda: Problem(12, leaper=(1, 6), open=True), {}),
}


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    flags = ["headless", "window-size=2000,2100", "no-first-run"]
    flags += [f"disable-{part}" for part in ("gpu", "quic", "background-networking", "component-update", "sync")]
    # Chromium's sandbox cannot start as root.
    for flag in flags + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    driver = shutil.which("chromedriver")
    assert driver, "chromedriver is not on the PATH"
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as session:
        yield session


def difference(one, other):
    """The largest difference in any neighbourhood, from 0 to 255. Blurring hides each reader's anti-aliasing."""
    images = [
        image.convert("RGB").resize(one.size, Image.LANCZOS).filter(ImageFilter.GaussianBlur(4))
        for image in (one, other)
    ]
    return numpy.abs(numpy.asarray(images[0], int) - numpy.asarray(images[1], int)).max()


def rendered(path, width, request):
    if path.suffix == ".svg":
        browser = request.getfixturevalue("browser")
        browser.get(path.as_uri())
        return Image.open(io.BytesIO(browser.find_element("css selector", "svg").screenshot_as_png))
    if path.suffix == ".gif":
        animation = Image.open(path)
        animation.seek(animation.n_frames - 1)
        return animation
    if path.suffix == ".pdf":
        command = ["pdftoppm", "-scale-to-x", str(2 * width), "-scale-to-y", "-1", path]
    else:
        command = [
            "gs",
            "-q",
            "-dSAFER",
            "-dEPSCrop",
            "-sDEVICE=ppmraw",
            "-r400",
            "-dGraphicsAlphaBits=4",
            "-o",
            "-",
            path,
        ]
    run = subprocess.run(command, capture_output=True, check=True)
    assert not run.stderr
    return Image.open(io.BytesIO(run.stdout))


@pytest.mark.parametrize("extension", ["svg", "pdf", "ps", "eps", "gif"])
@pytest.mark.parametrize("case", CASES)
def test_each_format_shows_what_the_png_shows(case, extension, tmp_path, request):
    problem, look = CASES[case]
    look = look | {"seed": 1, "square_pixels": 10 if case == "100x100" else 36}
    expected = Image.open(io.BytesIO(knighttour.draw(problem(), format="png", **look)))
    knighttour.draw(problem(), tmp_path / f"picture.{extension}", **look)
    actual = rendered(tmp_path / f"picture.{extension}", expected.width, request)
    assert abs(actual.width / actual.height - expected.width / expected.height) < 0.01
    assert difference(expected, actual) < 20


def test_the_comparison_notices_another_tour():
    one, other = (
        Image.open(io.BytesIO(knighttour.draw(100, format="png", seed=seed, square_pixels=10))) for seed in (1, 2)
    )
    assert difference(one, other) > 40


def test_the_title_is_text_in_the_pdf(tmp_path):
    knighttour.draw(12, tmp_path / "tour.pdf", title=TITLE)
    assert TITLE in " ".join(subprocess.check_output(["pdftotext", tmp_path / "tour.pdf", "-"], text=True).split())


def test_the_page_steps_through_the_tour(browser, tmp_path):
    tour = knighttour.solve(6)
    knighttour.draw(tour, tmp_path / "tour.html", title=TITLE, labels="none")
    browser.get((tmp_path / "tour.html").as_uri())
    play, slider, status = (browser.find_element("id", name) for name in ("play", "slider", "status"))

    def moves_shown():
        shown = (
            "[...document.querySelectorAll('[data-move]')].filter((shape) => getComputedStyle(shape).display != 'none')"
        )
        return browser.execute_script(f"return {shown}.length")

    assert browser.title == TITLE and not browser.find_elements("tag name", "b") and moves_shown() == 36
    ActionChains(browser).send_keys(Keys.HOME, Keys.RIGHT * 3, Keys.LEFT).perform()
    assert moves_shown() == 2 and status.text == "Step 3 of 36: ({},{})".format(*tour[2])
    play.click()
    WebDriverWait(browser, 20, 0.05).until(lambda _: moves_shown() > 3)
    play.click()
    assert play.text == "Play" and moves_shown() == int(slider.get_property("value"))
    slider.click()
    assert moves_shown() == 18
    assert not browser.get_log("browser")


def test_the_page_plays_at_the_chosen_speed(browser, tmp_path):
    knighttour.draw(6, tmp_path / "tour.html")
    browser.get((tmp_path / "tour.html").as_uri())
    # A clock that runs only when told to, and adds up the waits.
    play = """let waited = 0, due = null;
        window.setTimeout = (call, delay) => { waited += delay; due = call; return 1; };
        document.getElementById("play").click();
        while (due) { const call = due; due = null; call(); }
        return waited;"""
    waits = []
    for speed in ["1", "4", "0.5"]:
        Select(browser.find_element("id", "speed")).select_by_value(speed)
        waits.append(browser.execute_script(play))
        assert browser.find_element("id", "status").text == "Back at step 1: (1,1)"
    assert waits == [10800, 2700, 21600]


@pytest.mark.parametrize(("size", "width"), [((3, 20000), None), ((20000, 3), None), ((600, 3), 3000), (8, 5000)])
def test_a_pdf_page_is_within_what_readers_take(size, width, tmp_path):
    pdf = knighttour.draw(size, tmp_path / "tour.pdf", width_mm=width)
    info = subprocess.check_output(["pdfinfo", tmp_path / "tour.pdf"], text=True)
    sides = [float(side) for side in re.search(r"Page size: +([\d.]+) x ([\d.]+)", info).groups()]
    assert all(3 <= side <= 14400 for side in sides)
    unit = float((re.findall(rb"/UserUnit ([\d.]+)", pdf) or [1])[0])
    assert width is None or sides[0] * unit * 25.4 / 72 == pytest.approx(width, rel=0.001)


@pytest.mark.parametrize(
    ("size", "look"),
    [(1500, {"style": "plotter"}), (1200, {"board": "chequered"}), (330, {"labels": "steps", "style": "classic"})],
)
def test_a_large_svg_opens_in_libxml2_and_librsvg(size, look, tmp_path):
    svg = knighttour.draw(size, tmp_path / "tour.svg", **look)
    assert len(svg) > 10**7
    subprocess.run(["xmllint", "--noout", tmp_path / "tour.svg"], check=True)
    # Only a corner is rendered, but every reference is followed.
    corner = re.sub(rb'viewBox="[^"]*"', b'viewBox="0 0 9 9"', svg, count=1)
    png = subprocess.run(["rsvg-convert", "--width", "90"], input=corner, capture_output=True, check=True).stdout
    assert numpy.asarray(Image.open(io.BytesIO(png))).std() > 20


def test_a_large_png_has_a_palette_and_looks_like_the_full_one():
    problem = knighttour.generate(60, holes_percent=10, given_percent=1)
    full, large = (
        Image.open(io.BytesIO(knighttour.draw(problem, format="png", square_pixels=side))) for side in (20, 40)
    )
    assert (full.mode, large.mode) == ("RGB", "P") and large.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert difference(full, large) < 30


def test_the_page_of_a_search_shows_the_path_after_each_event(browser, tmp_path):
    def search():
        return knighttour.search("3x4", open=True, start="d2", method="backtrack")

    search().animate(tmp_path / "search.html")
    browser.get((tmp_path / "search.html").as_uri())
    path, counts = [], {"place": 0, "backtrack": 0}
    for event in itertools.takewhile(lambda event: event.tour is None, search().trace()):
        path = [*path, event.square] if event.kind == "place" else path[:-1]
        points = browser.find_element("css selector", "#path polyline").get_attribute("points").split()
        assert points == [f"{column - 1},{row - 1}" for row, column in path]
        counts[event.kind] += 1
        action = f"Place {event.step} on" if event.kind == "place" else f"Take {event.step} off"
        row, column = event.square
        caption = f"{action} ({row},{column}): {counts['place']} on, {counts['backtrack']} off"
        assert browser.find_element("id", "status").text == caption
        browser.find_element("id", "forward").click()
    assert len(path) == 12 and counts["backtrack"] > 0
