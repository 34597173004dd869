"""Running an instructor's file in assignments/, as it is on disk now."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib import invalidate_caches
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from autograder.errors import UserError

_helpers: set[str] = set()  # the modules that instructors' files have imported from beside them


def run_file(path: Path) -> dict[str, Any]:
    """Returns the names that it defines. It may import and open the files beside it."""
    spec = spec_from_file_location(f"course_assignment_{path.stem.replace('.', '_')}", path)
    assert spec
    module = module_from_spec(spec)
    sys.modules[module.__name__] = module
    try:
        with _inside(path.parent):
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        detail = "".join(traceback.format_exception(error, limit=-2)[1:]).rstrip()
        raise UserError(f"{path} does not run:\n{detail}") from error
    return vars(module)


@contextmanager
def _inside(folder: Path) -> Iterator[None]:
    """The formgrader's server runs for days, so helpers are imported anew each time.

    No bytecode is kept either, as it can hide an edit made within the same second.
    """
    earlier = {name: sys.modules.pop(name) for name in _helpers & sys.modules.keys()}
    invalidate_caches()
    others = set(sys.modules)
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.append(str(folder))
    try:
        with chdir(folder):
            yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = before
        for name in sys.modules.keys() - others:
            if Path(getattr(sys.modules[name], "__file__", None) or "").is_relative_to(folder):
                _helpers.add(name)
        sys.modules.update(earlier | sys.modules)  # other assignments may still need theirs
