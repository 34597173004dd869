"""The full checks on one notebook, whatever its name."""

import re
from contextlib import closing
from pathlib import Path, PurePosixPath

from autograder import assignments
from autograder.authoring.spec import Assignment
from autograder.errors import NeedsReviewError
from autograder.grading.engine import Engine
from autograder.grading.key import SELF_STUDY_SEED
from autograder.grading.results import Result
from autograder.submission.archive import MAX_FILE_BYTES, file_entry
from autograder.submission.notebooks import Contents, unpack
from autograder.submission.work import work_on


def check(path: Path) -> Result:
    contents = unpack([file_entry(path, PurePosixPath(path.name))])
    helpers = _imported_from_beside(path, contents.text())
    contents.scripts |= helpers
    try:
        engine = Engine(_recognise(contents, helpers.keys() - {path.name}), SELF_STUDY_SEED)
    except NeedsReviewError as error:
        return Result("", "needs_review", 0.0, reason=str(error))
    with closing(engine.launcher_for_own_work()) as launcher:
        return engine.grade(contents, launcher)[0]


def _imported_from_beside(notebook: Path, text: str) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    pending = [text]
    while pending:
        lines = re.findall(r"^.*(?:import|run).*$", pending.pop(), re.MULTILINE)
        for word in set(re.findall(r"[\w-]{1,200}", "\n".join(lines))):
            file = notebook.with_name(f"{word}.py")
            if file.name not in found and file.is_file() and file.stat().st_size < MAX_FILE_BYTES:
                found[file.name] = file.read_bytes()
                pending.append(found[file.name].decode("latin-1"))
    return found


def _recognise(contents: Contents, helpers: set[str]) -> Assignment:
    """The assignment with the largest share of its functions here."""

    def share(assignment: Assignment) -> float:
        shares = work_on(contents, assignment.name, [task.name for task in assignment.tasks])
        return max((shares[file] for file in shares.keys() - helpers), default=0)

    best = max(map(assignments.load, assignments.NAMES), key=share)
    if not share(best):
        unknown = "It is not a notebook with any of the course's functions in it."
        raise NeedsReviewError(" ".join(contents.unreadable) or unknown)
    return best
