"""Every page's first load, with an empty browser cache. Build the book first."""

import shutil
import statistics
from pathlib import Path
from typing import NamedTuple

import click
from playwright.sync_api import Browser, sync_playwright

from autograder.paths import BOOK_ROOT
from benchmarks.classes import table
from benchmarks.page import served

MEASURE = """async () => {
    await window.MathJax?.startup?.promise;
    await new Promise(requestAnimationFrame);
    const ready = performance.now();
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    const files = ["navigation", "resource"].flatMap(kind => performance.getEntriesByType(kind));
    const bytes = files.reduce((sum, file) => sum + file.transferSize, 0);
    return [(paint?.startTime ?? ready) / 1000, ready / 1000, bytes / 1e6];
}"""


class Load(NamedTuple):
    text: float  # seconds until there is something to read
    ready: float  # and until all is loaded, and the formulas are set
    megabytes: float


def load(browser: Browser, address: str) -> Load:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        return Load(*page.evaluate(MEASURE))


def kind_of(page: str) -> str:
    kind = "Slides" if "slides/" in page else "Pages"
    return f"{kind}, {'Chinese' if page.startswith('zh/') else 'English'}"


@click.command(help=__doc__)
@click.argument("html", type=click.Path(path_type=Path), default=BOOK_ROOT / "_build" / "html")
def main(html: Path) -> None:
    files = [*html.rglob("book/**/*.html"), *html.rglob("slides/*.html")]
    pages = sorted(file.relative_to(html).as_posix() for file in files)
    with sync_playwright() as playwright, served(html) as site:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        loads = {page: load(browser, f"{site}/{page}") for page in pages}
    rows: list[list[object]] = []
    for kind in sorted({*map(kind_of, pages)}):
        found = [loads[page] for page in pages if kind_of(page) == kind]
        spreads = (f"{statistics.median(v):.2f} / {max(v):.2f}" for v in zip(*found, strict=True))
        rows.append([kind, len(found), *spreads])
    table("Median / worst | Count | First text, s | Ready, s | MB", rows)
    for page in sorted(pages, key=lambda page: -loads[page].ready)[:5]:
        print(f"{loads[page].ready:.2f} s, {loads[page].megabytes:.2f} MB: {page}")


if __name__ == "__main__":
    main()
