"""The files and libraries that an assignment's grades depend on, and no others."""

import ast
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder import assignments
from autograder.course.folder import Course
from autograder.paths import COURSEKIT, PACKAGE, SOLUTIONS

if TYPE_CHECKING:
    from autograder.authoring.spec import Assignment

ENGINE = [PACKAGE / part for part in ("authoring", "batch", "grading", "sandbox", "submission")]
ENGINE.append(COURSEKIT / "checking")
PACKAGES = {"autograder": PACKAGE, "solutions": SOLUTIONS, "coursekit": COURSEKIT}

_watching = threading.local()


@dataclass(frozen=True)
class Dependencies:
    files: list[str]  # as "solutions/forest.py" or "course/assignments/x.csv", to survive a move
    libraries: list[str]

    def contents(self, course: Course) -> Iterator[bytes]:
        for folder in ENGINE:
            yield from (path.read_bytes() for path in sorted(folder.rglob("*.py")))
        for name in self.files:
            root, _, rest = name.partition("/")
            path = PACKAGES.get(root, course.root) / rest
            yield path.read_bytes() if path.is_file() else b"\0 missing"
        for library in self.libraries:  # their results and random streams change
            yield " ".join(d.version for d in metadata.distributions(name=library)).encode()


def find_dependencies(course: Course, assignment: "Assignment", opened: set[Path]) -> Dependencies:
    """`opened` is what was read while the assignment was loaded and its answers worked out."""
    own = course.own_file(assignment.name)  # listed even if absent, as it may yet be written
    files = _imported([own, *_built_in(assignment.name)], course.own_code)
    files |= {course.own_code / name for name in assignment.files}
    files |= {path for path in opened if _is_data(path, course)}
    libraries = {"numpy"}
    if modules := {module for task in assignment.tasks for module in task.libraries}:
        installed = metadata.packages_distributions()
        libraries.update(name for module in modules for name in installed.get(module, ()))
    return Dependencies(sorted(_portable(path, course) for path in files), sorted(libraries))


@contextmanager
def files_opened() -> Iterator[set[Path]]:
    _listen()
    _watching.opened = opened = set[Path]()
    try:
        yield opened
    finally:
        _watching.opened = None


@cache
def _listen() -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (opened := getattr(_watching, "opened", None)) is not None:
            file, _, flags = arguments
            if not isinstance(file, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                opened.add(Path(os.path.abspath(os.fsdecode(file))))

    sys.addaudithook(note)


def _is_data(path: Path, course: Course) -> bool:
    if path.suffix in (".py", ".pyc"):
        return False
    in_course = path.is_relative_to(course.root) and not path.is_relative_to(sys.prefix)
    return in_course or any(map(path.is_relative_to, (course.own_code, COURSEKIT)))


def _portable(path: Path, course: Course) -> str:
    roots = PACKAGES | {"course": course.root}
    name = next(name for name, root in roots.items() if path.is_relative_to(root))
    return f"{name}/{path.relative_to(roots[name]).as_posix()}"


def _built_in(name: object) -> list[Path]:
    if isinstance(name, str) and name in assignments.NAMES:
        return [PACKAGE / "assignments" / assignments.topic(name) / "__init__.py"]
    return []


def _imported(start: Iterable[Path], own_code: Path) -> set[Path]:
    """These files, and all of the course's and the assignments' code that they lead to."""
    found, pending = set(), list(start)
    while pending:
        if (path := pending.pop()) in found:
            continue
        found.add(path)
        # The engine counts as a whole, so it need not be followed.
        if path.is_file() and not any(map(path.is_relative_to, ENGINE)):
            pending += _imports_of(path, own_code)
    return found


def _imports_of(path: Path, own_code: Path) -> Iterator[Path]:
    tree = ast.parse(path.read_bytes())
    is_own = path.is_relative_to(own_code)
    for node in ast.walk(tree) if is_own else _statements(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _files_of(alias.name, own_code if is_own else None)
        elif isinstance(node, ast.ImportFrom):
            folder = path.parents[node.level - 1] if node.level else own_code if is_own else None
            for alias in node.names:
                yield from _files_of(f"{node.module or ''}.{alias.name}".lstrip("."), folder)
        elif isinstance(node, ast.Constant):  # as in assignments.load("04_pr_roc")
            yield from _built_in(node.value)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Far fewer nodes than ast.walk visits."""
    for field in ("body", "orelse", "handlers", "finalbody", "cases"):
        for child in getattr(node, field, ()):
            yield child
            yield from _statements(child)


def _files_of(module: str, folder: Path | None) -> Iterator[Path]:
    """Those that importing it runs, if it is in one of our packages or in `folder`."""
    parts = module.split(".")
    folder = PACKAGES[parts[0]].parent if parts[0] in PACKAGES else folder
    for part in parts if folder else ():
        folder = Path(folder or "", part)
        yield from filter(Path.is_file, (folder / "__init__.py", folder.with_suffix(".py")))
