"""Each format, opened by a real reader and compared with the PNG. Needs Ghostscript, Poppler and Chromium."""

import io
import os
import shutil
import subprocess

import knighttour
import numpy
import pytest
from knighttour import Problem
from PIL import Image, ImageFilter
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

TITLE = "</svg><b>Łódź</b> & (100%) \\ ) showpage"
CASES = {
    "6x6 classic": (lambda: 6, {"style": "classic", "origin": "bottom"}),
    "8x8 with given moves": (lambda: Problem(8, given=["e2 g1", "g8 f6"]), {"title": TITLE}),
    "holed 30x30": (lambda: knighttour.generate(30, holes_percent=15), {}),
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
    assert moves_shown() == 2 and status.text == "Move 2 of 36: ({},{})".format(*tour[2])
    play.click()
    WebDriverWait(browser, 20, 0.05).until(lambda _: moves_shown() > 3)
    play.click()
    assert play.text == "Play" and moves_shown() == int(slider.get_property("value"))
    slider.click()
    assert moves_shown() == 18
    assert not browser.get_log("browser")
