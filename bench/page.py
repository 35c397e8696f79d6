"""The page in Chromium, against the command on one thread. It needs `chromium` and `chromedriver` on the PATH."""

import base64
import json
import os
import re
import shutil
import statistics
import subprocess
import time
import zlib
from pathlib import Path

from harness import HERE, Bench, duration, heading, require, row
from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

WEB = HERE.parent / "web"
ROUNDS = 7
SECONDS_TO_LOOK = 1.5

# The page times each job from the call to the answer's arrival, so the copies to and from the worker count.
TIME_OF_AN_ANSWER = """
const [address, done] = arguments;
new PerformanceObserver((all) => all.getEntriesByName("solve").forEach((entry) => done(entry.duration / 1000)))
  .observe({ type: "measure" });
location.hash = address;
"""
TIMES_OF_FRAMES = """
const [zoom, isPan, done] = arguments;
const canvas = document.querySelector("canvas");
const frame = () => new Promise(requestAnimationFrame);
const wheel = (deltaY) => canvas.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: 450, clientY: 350 }));
(async () => {
  wheel(1e4);
  wheel(-500 * Math.log(zoom));
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const times = [];
  for (let count = 0, last = await frame(); count < 120; count++) {
    const key = count % 60 < 30 ? "ArrowRight" : "ArrowLeft";
    if (isPan) canvas.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true }));
    else wheel(count % 40 < 20 ? -10 : 10);
    const now = await frame();
    times.push((now - last) / 1000);
    last = now;
  }
  done(times);
})();
"""


def chromium(downloads: Path) -> WebDriver:
    """A new browser, which has compiled nothing yet, with the page open as if it had been looked at."""
    options, driver = webdriver.ChromeOptions(), shutil.which("chromedriver")
    require(driver, "chromedriver is not on the PATH")
    options.binary_location = shutil.which("chromium") or ""
    flags = ["headless", "window-size=1280,900", "no-first-run"]
    flags += [f"disable-{part}" for part in ("quic", "background-networking", "component-update", "sync")]
    # Chromium's sandbox cannot start as root.
    for flag in flags + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    browser = webdriver.Chrome(options, webdriver.ChromeService(driver))
    browser.implicitly_wait(30)
    browser.get((WEB / "dist/index.html").as_uri())
    browser.find_element("css selector", ".statement")
    time.sleep(SECONDS_TO_LOOK)
    return browser


def solved(browser: WebDriver, facts: str, seed: int) -> float:
    packed = zlib.compress(json.dumps({"facts": facts, "seed": str(seed)}).encode())
    address = f"#explore/1/{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    seconds = float(browser.execute_async_script(TIME_OF_AN_ANSWER, address))
    time.sleep(0.3)
    return seconds


def saved_tour(browser: WebDriver, downloads: Path) -> str:
    browser.find_element("xpath", "//button[.='Save']").click()
    browser.find_element("xpath", "//fieldset[legend='The tour']//button[.='ASP facts']").click()
    file, deadline = downloads / "tour.lp", time.monotonic() + 30
    while not (file.exists() and file.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.05)
    return file.replace(downloads / "saved").read_text()


def answers(bench: Bench) -> None:
    heading("Instance", "Command", "Its work alone", "Page", "Ratios", "First answer", "Ratio to the command")
    for path in bench.files("planted", "^n100-.*given"):
        if not re.search(bench.only, path.stem):
            continue
        # The command is timed as a whole process, and by its own clock from after its start to before its exit.
        runs, own, pages = [], [], []
        with chromium(bench.scratch) as browser:
            for seed in range(ROUNDS):
                pages.append(solved(browser, path.read_text(), seed))
                runs.append(bench.ours("solve", path, "--threads", 1, "--seed", seed, "--stats"))
                own.append(float(re.findall(r"total +([\d.]+) s", runs[-1].messages)[0]))
            bench.check_last_tour(path)
            require(saved_tour(browser, bench.scratch) == runs[-1].output.read_text(), f"{path}: another tour")
        whole, alone, page = map(statistics.median, ([run.seconds for run in runs], own, pages))
        ratios, first = f"{page / whole:.1f}, {page / alone:.1f}", f"{pages[0] / runs[0].seconds:.1f}"
        row(path.stem, duration(whole), duration(alone), duration(page), ratios, duration(pages[0]), first)


def frames(bench: Bench) -> None:
    heading("1000x1000", "Zooming: median frame", "Slowest in 20", "Panning: median frame", "Slowest in 20")
    with chromium(bench.scratch) as browser:
        solved(browser, "size(1000). givenmove(500,500,501,502).", 0)
        for zoom in (1.5, 5, 10, 30, 60):
            both = [sorted(browser.execute_async_script(TIMES_OF_FRAMES, zoom, is_pan)) for is_pan in (False, True)]
            row(f"{zoom} times", *(duration(times[int(share * len(times))]) for times in both for share in (0.5, 0.95)))


def run(bench: Bench) -> None:
    subprocess.run([WEB / "build"], check=True)
    print()
    answers(bench)
    print()
    frames(bench)
