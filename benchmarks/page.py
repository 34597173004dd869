"""The page's tasks beside a plain Pyodide and NumPy load: `python -m benchmarks.page`.

Both are served from this machine to a fresh Chromium profile, in turn. Build the book first.
"""

import shutil
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from autograder import assignments
from autograder.inpage import runtime
from autograder.inpage.markup import solution
from autograder.learner.book import site_server
from autograder.paths import BOOK_ROOT

ROUNDS = 5
FIRST_PAGE, FIRST_TASK = "book/01_advice/1_costs.html", "half_mse"
ANSWER = "def half_mse(y, y_pred):\nreturn np.mean((y - y_pred) ** 2) / 2"  # the editor indents
KEY_DELAY = 100  # milliseconds: 120 words a minute, with no time to think

PLAIN_WORKER = """
import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs";
const python = await loadPyodide();
await python.loadPackage(new URL("WHEEL", import.meta.url).href);
postMessage(python.runPython("import numpy; numpy.__version__"));
"""
PLAIN_LOAD = """() => new Promise((resolve, reject) => {
    const start = performance.now(), worker = new Worker("plain.js", {type: "module"});
    worker.onmessage = () => resolve((performance.now() - start) / 1000);
    worker.onerror = reject;
})"""
# From pressing Check to the verdict on the page.
CHECK = """task => new Promise(resolve => {
    const element = document.querySelector(`[data-task=${task}]`), start = performance.now();
    element.querySelector("[data-do=check]").click();
    new MutationObserver(() => {
        const {state} = element.dataset;
        if (state) resolve([state, (performance.now() - start) / 1000]);
    }).observe(element, {attributes: true});
})"""


@contextmanager
def served(folder: Path) -> Iterator[str]:
    with site_server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def fetch_plain(folder: Path) -> None:
    """The same versions, as their makers ship them."""
    for file in runtime.RECIPE:
        shutil.copy(file, folder)
    download = ["download", "--no-deps", "--only-binary=:all:", "-r", "numpy.txt"]
    subprocess.run([*runtime.PIP, *download, *runtime.PYODIDE_PLATFORM], cwd=folder, check=True)
    subprocess.run(["npm", "ci", "--silent", "--omit=dev"], cwd=folder, check=True)
    wheel = next(folder.glob("numpy-*.whl"))
    (folder / "plain.js").write_text(PLAIN_WORKER.replace("WHEEL", wheel.name))


def plain_load(browser: Browser, address: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        return page.evaluate(PLAIN_LOAD)


def seconds_to_check(page: Page, task: str) -> float:
    state, seconds = page.evaluate(CHECK, task)
    assert state == "right", task
    return seconds


def first_verdict(browser: Browser, site: str, typed: bool) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site}/{FIRST_PAGE}", wait_until="networkidle")
        editor = page.locator(f"[data-task={FIRST_TASK}]").get_by_role("textbox")
        if typed:
            editor.click()
            page.keyboard.press("Control+a")
            page.keyboard.type(ANSWER, delay=KEY_DELAY)
            return seconds_to_check(page, FIRST_TASK)
        editor.scroll_into_view_if_needed()
        start = time.perf_counter()
        editor.fill(ANSWER.replace("\n", "\n    "))
        seconds_to_check(page, FIRST_TASK)
        return time.perf_counter() - start


def later_checks(browser: Browser, site: str) -> dict[str, float]:
    """The second check of each task's worked solution."""
    seconds = {}
    with browser.new_context() as context:
        page = context.new_page()
        for assignment in map(assignments.load, assignments.NAMES):
            for task in assignment.tasks:
                if page.url != (address := f"{site}/book/{task.section}.html"):
                    page.goto(address)
                editor = page.locator(f"[data-task={task.name}]").get_by_role("textbox")
                editor.fill(solution(task, assignment))
                seconds_to_check(page, task.name)
                seconds[task.name] = seconds_to_check(page, task.name)
    return seconds


def main() -> None:
    html = BOOK_ROOT / "_build" / "html"
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        fetch_plain(Path(folder))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with served(Path(folder)) as plain, served(html) as site:
            rounds = [
                [
                    plain_load(browser, plain),
                    *(first_verdict(browser, site, t) for t in (True, False)),
                ]
                for _ in range(ROUNDS)
            ]
            base, typed, pasted = map(statistics.median, zip(*rounds, strict=True))
            print(f"Medians of {ROUNDS}. Plain Pyodide and NumPy load: {base:.2f} s")
            print(f"First verdict after typing the answer: {typed:.2f} s ({typed / base:.2f}×)")
            print(
                f"First verdict, pasted and checked at once: {pasted:.2f} s ({pasted / base:.2f}×)"
            )
            later = later_checks(browser, site)
    slowest = max(later, key=later.__getitem__)
    print(f"Later checks, {len(later)} tasks: median {statistics.median(later.values()):.3f} s,")
    print(f"  slowest {later[slowest]:.2f} s ({slowest})")
    size = sum(file.stat().st_size for file in (html / "_static" / "inpage").rglob("*.*"))
    print(f"All that the tasks can load: {size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
