"""The files that the tasks add to a built site."""

import gzip
import hashlib
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from autograder.authoring.handed_out_text import language_file
from autograder.authoring.single_file import (
    module_of,
    modules_needed_by,
    single_file,
    uncompressed_zip,
)
from autograder.authoring.spec import Assignment
from autograder.files import read_tree, write_whole
from autograder.paths import COURSEKIT, LOCAL_BOOK, PACKAGE, SOLUTIONS
from coursekit.language import current, po_files

STATIC = Path(__file__).parent / "static"
BROWSER = "autograder.inpage.browser"


def write_scripts_and_runtime(
    html: Path, course: list[Assignment], runtime: Path | None, solutions: bool
) -> None:
    """Python's files are named for their content, so a browser never mixes two versions."""
    folder = html / "_static" / "inpage"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(STATIC, folder)
    manifest: dict[str, object] = {"localBook": LOCAL_BOOK, "language": current()}
    if runtime:
        shutil.copytree(runtime, folder / runtime.name)
        archive = uncompressed_zip(python_files(course, solutions))
        name = f"course-{hashlib.sha256(archive).hexdigest()[:12]}.zip"
        write_whole(folder / f"{name}.packed", gzip.compress(archive, mtime=0))
        checks = "full_checks:FullChecks" if solutions else "public_checks:PublicChecks"
        manifest |= {
            "runtime": runtime.name,
            "course": name,
            "checks": f"{BROWSER}.{checks}",
            "assignmentOf": {task.name: each.name for each in course for task in each.tasks},
        }
    write_whole(folder / "manifest.json", json.dumps(manifest).encode())


def python_files(course: list[Assignment], solutions: bool) -> dict[str, bytes]:
    """What the page imports. Without solutions, that is coursekit and the page's own modules."""
    modules = [f"{BROWSER}.page_api"]
    if solutions:
        modules += [f"{BROWSER}.full_checks", *map(module_of, course)]
    files = modules_needed_by(*modules) | read_tree(COURSEKIT, "coursekit")
    return files | language_file(course, solutions=False)


def write_notebooks(html: Path, course: list[Assignment], book_url: str, solutions: bool) -> None:
    """They are slow to make, so they are kept until something that goes into them changes."""
    sources = [read_tree(folder, "") for folder in (PACKAGE, SOLUTIONS, COURSEKIT)]
    words = [file.read_bytes() for file in po_files(current())]
    inputs = sources, words, book_url, solutions, [each.name for each in course]
    files = ((f"{each.name}.ipynb", single_file(each, book_url, solutions)) for each in course)
    write_if_outdated(html / "exercises", inputs, files)


def write_if_outdated(folder: Path, inputs: object, files: Iterator[tuple[str, bytes]]) -> None:
    """Replace the folder, unless it was made from the same `inputs`. Then `files` is not run."""
    version, stamp = hashlib.sha256(repr(inputs).encode()).hexdigest(), folder / ".version"
    if stamp.exists() and stamp.read_bytes() == version.encode():
        return
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files:
        write_whole(folder / name, content)
    write_whole(stamp, version.encode())
