"""The files that student code may read: Python, its libraries and coursekit."""

import site
import sys
import sysconfig
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy

from autograder.paths import COURSEKIT, PACKAGE, SOLUTIONS
from coursekit.checking.libraries import off_limits

SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/dev/urandom")


def readable_paths(
    secrets: Iterable[Path], libraries: Collection[str] = ()
) -> dict[str, list[str]]:
    """Folders that hold a secret are only `listable`; their other entries are `readable`."""
    packages = {*map(Path, site.getsitepackages()), Path(numpy.__file__).parents[1]}
    python = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "lib")]
    roots = {path.resolve() for path in (*map(Path, SYSTEM), *python, *packages, COURSEKIT)}
    hidden = _hidden(secrets, libraries, packages, roots)
    ancestors = {parent for path in hidden for parent in path.parents}

    found: dict[str, list[str]] = {"readable": [], "listable": []}
    pending = sorted(root for root in roots if root.exists())
    while pending:
        path = pending.pop()
        if path in ancestors:
            found["listable"].append(str(path))
            pending += [entry for entry in path.iterdir() if not entry.is_symlink()]
        elif path not in hidden:
            found["readable"].append(str(path))
    return found


def _hidden(
    secrets: Iterable[Path], libraries: Collection[str], packages: set[Path], roots: set[Path]
) -> set[Path]:
    # Other installations of the course, in the system's Python or the one this one was made from.
    others = (home for root in roots for home in root.glob("python3*/*-packages"))
    refused = [home / name for home in (*packages, *others) for name in off_limits(libraries)]
    return {path.resolve() for path in (PACKAGE, SOLUTIONS, *secrets, *refused) if path.exists()}
