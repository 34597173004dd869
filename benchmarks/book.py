"""Building the book in a new clone, and building it again: `python -m benchmarks.book`."""

import os
import subprocess
import tempfile
from pathlib import Path

from autograder.paths import BOOK_ROOT
from benchmarks.classes import table, timed

PAGE = Path("book/04_pr_roc/2_curves.md")
ADDED = "This sentence was added by the benchmark."


def main() -> None:
    rows: list[list[object]] = []

    def step(label: str, *arguments: str) -> None:
        seconds = timed(clone, "autograder", *arguments).seconds
        rows.append([f"`{' '.join(arguments)}`", label, f"{seconds:.0f}"])

    def append(text: str) -> None:
        with (clone / PAGE).open("a", encoding="utf-8") as page:
            page.write(f"\n{text}\n")

    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "--quiet", BOOK_ROOT, clone], check=True)
        os.environ["PYTHONPATH"] = os.pathsep.join(map(str, [clone, clone / "exercises"]))
        step("The first time", "book")
        step("With no change", "book")
        append(ADDED)
        step("After an edit to a page's text", "book")
        append("```{code-cell}\nprint(6 * 7 * 1001)\n```")
        step("After an edit to its code", "book")
        built = (clone / "_build" / "html" / PAGE.with_suffix(".html")).read_text(encoding="utf-8")
        assert ADDED in built and "42042" in built
        step("After `book`", "study", "--no-open")
        step("After `book`", "book", "--pdf")
        step("After `book`", "book", "--language", "zh")
    table("Command | When | Seconds", rows)


if __name__ == "__main__":
    main()
