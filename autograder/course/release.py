"""From an assignment to nbgrader's source/ and release/ folders, and a zip for the LMS."""

import json
from contextlib import suppress
from pathlib import Path

from autograder.authoring.editions import Edition
from autograder.authoring.exercises import kit_for, to_json
from autograder.authoring.notebook import Notebook, source_notebook
from autograder.authoring.single_file import TooLargeError, with_files
from autograder.authoring.spec import Assignment
from autograder.course.catalogue import load_assignment
from autograder.course.folder import Course
from autograder.course.freshness import digest_of
from autograder.course.store import open_store
from autograder.errors import UserError
from autograder.files import read_tree, write_all, write_whole, write_zip
from autograder.grading.engine import Engine
from autograder.nbgrader_bridge.cells import save_cells
from autograder.nbgrader_bridge.handout import student_notebook, without_answers
from autograder.submission.archive import UnreadableError
from autograder.submission.notebooks import read_cells
from coursekit.language import speaking


def release(course: Course, name: str) -> Path:
    assignment = load_assignment(course, name)
    Engine(assignment, course.seed).prove([course.root])
    generate(course, assignment)
    archive = course.out / f"{name}.zip"
    write_zip(archive, read_tree(course.root / "release" / name, name).items())
    return archive


def write_single_file(course: Course, name: str) -> Path:
    """The released notebook with all that was beside it packed in."""
    path = course.out / f"{name}.ipynb"
    files = {
        k.partition("/")[2]: v for k, v in read_tree(course.root / "release" / name, name).items()
    }
    try:
        write_whole(path, with_files(json.loads(files.pop(path.name)), files))
    except TooLargeError:
        path.unlink(missing_ok=True)  # an earlier release's must not pass for this one's
        raise
    return path


def generate_if_changed(course: Course, assignment: Assignment) -> None:
    with open_store(course, assignment.name) as store:
        generated = store.get("generated")
    if generated != _digest(_source(course, assignment)):
        generate(course, assignment)


def generate(course: Course, assignment: Assignment) -> None:
    """Write the source notebook, and have nbgrader make the students' version."""
    name = assignment.name
    source = write_source(course, assignment)
    texts = handed_out(course, name)
    with open_store(course, name) as store:
        store.put("handed out", {"": texts})
    with speaking(course.settings.language):
        _write_release(course, name)
        recorded = without_answers(source)
    with open_store(course, name) as store:
        book, removed = store.gradebook, dict(store.each("shelved"))
        book.start_writing()
        book.add_assignment(course.settings.name)
        save_cells(book, recorded, removed)
        store.put("shelved", removed)
        store.put("generated", {"": _digest(source)})


def handed_out(course: Course, name: str) -> list[str]:
    """The cells of every release so far. A student may have started from any of them."""
    with open_store(course, name) as store:
        texts = set(store.get("handed out") or ())
    with suppress(OSError, UnreadableError):
        latest = (course.root / "release" / name / f"{name}.ipynb").read_bytes()
        texts.update(cell.source for cell in read_cells(latest))
    return sorted(texts)


def _write_release(course: Course, name: str) -> None:
    """As nbgrader does: the folder's notebooks without their answers, and its other files."""
    files = {}
    for path, content in read_tree(course.source(name), name).items():
        if not path.endswith(".ipynb") and ".ipynb_checkpoints" not in path:
            files[path] = content
        elif path.count("/") == 1:
            try:
                files[path] = to_json(student_notebook(json.loads(content)))
            except (ValueError, AttributeError, RuntimeError) as error:
                raise UserError(f"nbgrader cannot release source/{path}: {error}") from error
    folder = course.root / "release"
    write_all(folder, files)
    for path in read_tree(folder / name, name).keys() - files.keys():
        (folder / path).unlink()


def write_source(course: Course, assignment: Assignment) -> Notebook:
    folder = course.source(assignment.name)
    path = folder / f"{assignment.name}.ipynb"
    if path.exists() and _was_edited(path):
        raise UserError(
            f"{path} is generated, and was edited by hand. Move it out of source/ and run this "
            f"again. To change the assignment, use course.toml or assignments/{path.stem}.py."
        )
    source = _source(course, assignment)
    with speaking(course.settings.language):
        kit = kit_for(assignment) | assignment.read_files()
    handed_out = {*read_tree(folder / "coursekit", "coursekit"), *_own_files(path)}
    write_all(folder, kit | {path.name: to_json(source)})
    for withdrawn in handed_out - kit.keys():
        (folder / withdrawn).unlink(missing_ok=True)
    return source


def _source(course: Course, assignment: Assignment) -> Notebook:
    due = course.settings.due(assignment.name)
    due = due and due.astimezone(course.settings.timezone)
    with speaking(course.settings.language):
        source = source_notebook(assignment, course.settings.book_url, Edition.COURSE, due)
    source["metadata"]["outofbag"] = {"cells": _digest(source), "files": list(assignment.files)}
    return source


def _digest(notebook: Notebook) -> str:
    """Of the cells' text, so that running the notebook is not taken for an edit."""
    texts = ["".join(cell["source"]).encode() for cell in notebook["cells"]]
    return digest_of(filter(None, texts))


def _own_files(path: Path) -> list[str]:
    """The data files that were last put beside this source notebook."""
    recorded = json.loads(path.read_bytes())["metadata"]["outofbag"] if path.exists() else {}
    return list(recorded.get("files", []))


def _was_edited(path: Path) -> bool:
    try:
        notebook = json.loads(path.read_bytes())
        return bool(notebook["metadata"]["outofbag"]["cells"] != _digest(notebook))
    except (ValueError, KeyError, TypeError):
        return True
