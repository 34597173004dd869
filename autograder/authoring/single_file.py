"""An assignment as one notebook that needs no other file: for Colab, Kaggle, VS Code, Anaconda."""

import ast
import base64
import io
import lzma
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from autograder.authoring.editions import PACKED_FIRST_LINE, PACKED_ID, Edition
from autograder.authoring.exercises import kit_for, to_json, without_written_marks
from autograder.authoring.notebook import Cell, Notebook, code, source_notebook
from autograder.authoring.spec import Assignment
from autograder.errors import UserError
from autograder.nbgrader_bridge.handout import student_notebook
from autograder.paths import PACKAGE

# Kaggle takes a notebook of 1 MB, and the grader 500,000 characters of code.
MAX_PACKED_CHARACTERS = 350_000
PACKAGES = ("coursekit", "autograder", "solutions")

# The data is on one line, so a host that cannot fold the cell still shows only a few.
UNPACK = """\
{first_line}
def _unpack(packed):
    import atexit, base64, io, lzma, os, shutil, sys, tempfile, zipfile

    if sys.version_info < (3, 11):
        raise RuntimeError("This notebook needs Python 3.11 or later.")
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        return  # the course has its own copies
    import numpy

    if not hasattr(numpy, "trapezoid"):  # its name since NumPy 2
        numpy.trapezoid = numpy.trapz
    folder = tempfile.mkdtemp(prefix="outofbag-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    sys.path.insert(0, folder)
    files = zipfile.ZipFile(io.BytesIO(lzma.decompress(base64.b64decode(packed))))
    for name in files.namelist():
        if name.split("/")[0] in {packages!r}:
            files.extract(name, folder)
        elif not os.path.exists(name):
            files.extract(name)


_unpack("{packed}")"""

# Each host has its own way to fold a cell: Jupyter and VS Code, Colab, Kaggle.
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form", "_kg_hide-input": True}


class TooLargeError(UserError):
    """The files do not fit in a notebook."""


def single_file(assignment: Assignment, book_url: str, solutions: bool) -> bytes:
    """A built-in assignment as the site offers it. `solutions` adds the full checks too."""
    edition = Edition.SELF_STUDY if solutions else Edition.COURSE
    assignment = without_written_marks(assignment)
    files = kit_for(assignment, solutions)
    if solutions:
        files |= modules_needed_by("autograder.learner.tutor", module_of(assignment))
    return with_files(student_notebook(source_notebook(assignment, book_url, edition)), files)


def with_files(notebook: Notebook, files: Mapping[str, bytes]) -> bytes:
    """The notebook, with a first code cell that unpacks what would have been beside it."""
    cells = list(notebook["cells"])
    first_code = next(i for i, cell in enumerate(cells) if cell["cell_type"] == "code")
    cells.insert(first_code, _packed_cell(files))
    return to_json(notebook | {"cells": cells})


def module_of(built_in: Assignment) -> str:
    return f"autograder.assignments.{built_in.name.partition('_')[2]}"


def modules_needed_by(*modules: str) -> dict[str, bytes]:
    """The sources of these modules, and of all in autograder and solutions that they import."""
    found: dict[str, bytes] = {}
    pending = list(modules)
    while pending:
        module = pending.pop()
        path = _source_file(module)
        if path and (name := path.relative_to(PACKAGE.parent).as_posix()) not in found:
            found[name] = path.read_bytes()
            pending += [module.rpartition(".")[0], *_imports(found[name])]
    return found


def uncompressed_zip(files: Mapping[str, bytes]) -> bytes:
    """To be compressed as a whole, which takes half the room of a zip's file-by-file way."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _source_file(module: str) -> Path | None:
    if module.partition(".")[0] not in ("autograder", "solutions"):
        return None
    stem = PACKAGE.parent.joinpath(*module.split("."))
    return next(filter(Path.is_file, [stem / "__init__.py", stem.with_suffix(".py")]), None)


def _imports(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _packed_cell(files: Mapping[str, bytes]) -> Cell:
    archive = uncompressed_zip({k: v for k, v in files.items() if k != "requirements.txt"})
    packed = base64.b64encode(lzma.compress(archive)).decode("ascii")
    if len(packed) > MAX_PACKED_CHARACTERS:
        raise TooLargeError(
            f"Its files take {len(packed):,} characters when packed, and a single notebook "
            f"has room for {MAX_PACKED_CHARACTERS:,}."
        )
    source = UNPACK.format(first_line=PACKED_FIRST_LINE, packages=PACKAGES, packed=packed)
    # Not locked: plain nbgrader drops an id that it doesn't know, and then refuses a locked cell.
    cell = code(source, grade_id=PACKED_ID)
    cell["metadata"] |= FOLDED | {"editable": False, "deletable": False}
    return cell | {"id": PACKED_ID}
