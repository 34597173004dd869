"""Whether a stored result still stands: it does until the submission or the checks change."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from autograder.course.dependencies import Dependencies
from autograder.course.folder import Course
from autograder.course.store import Store
from autograder.grading.results import Result
from autograder.nbgrader_bridge.gradebook import Grade
from autograder.submission.archive import UnreadableError, folder_entries

GRADED_SETTINGS = {"tasks", "questions", "points", "written"}  # due dates change no grade


@dataclass(frozen=True)
class Freshness:
    """A class's stored results that are current, and the digests of the work that is not."""

    checks: str | None  # their digest, if they are as they were when `grade` last ran
    current: dict[str, Result]
    stale: dict[str, str]
    grades: dict[str, list[Grade]]  # the gradebook's, as they were when this was decided


def freshness(course: Course, name: str, store: Store, students: Iterable[str]) -> Freshness:
    found = Freshness(_unchanged_checks(course, name, store), {}, {}, store.gradebook.grades())
    for student in students:
        digest = submission_digest(course.submitted(name, student))
        stored = store.get("result", student)
        is_current = stored and (stored["submission"], stored["checks"]) == (digest, found.checks)
        is_intact = is_current and _are_ours(found.grades[student], stored)
        if is_intact and course.autograded(name, student).exists():
            found.current[student] = Result.from_dict(stored["result"])
        else:
            found.stale[student] = digest
    return found


def _are_ours(grades: list[Grade], stored: dict[str, Any]) -> bool:
    """Plain nbgrader can overwrite a score, and `nbgrader db` can remove a submission."""
    return bool({grade.cell: grade.auto_score for grade in grades} == stored["scores"])


def remember_checks(course: Course, name: str, store: Store, needs: Dependencies) -> str:
    """Record what the checks depend on, so that it can be looked at without loading them."""
    digest = _checks_digest(course, name, needs)
    store.put("depends", {"": {"digest": digest, "on": asdict(needs)}})
    return digest


def _unchanged_checks(course: Course, name: str, store: Store) -> str | None:
    known = store.get("depends")
    digest = known and _checks_digest(course, name, Dependencies(**known["on"]))
    return digest if known and digest == known["digest"] else None


def _checks_digest(course: Course, name: str, needs: Dependencies) -> str:
    """Of all that decides a grade apart from the submission."""
    settings = course.settings.of(name).model_dump_json(include=GRADED_SETTINGS)
    return digest_of([course.seed.encode(), settings.encode(), *needs.contents(course)])


def digest_of(pieces: Iterable[bytes]) -> str:
    total = hashlib.sha256()
    for piece in pieces:
        total.update(hashlib.sha256(piece).digest())
    return total.hexdigest()


def submission_digest(folder: Path) -> str:
    def pieces() -> Iterable[bytes]:
        for entry in folder_entries(folder):
            if not entry.was_handed_out:
                yield f"{entry.path!r} {entry.size}".encode()
                with suppress(UnreadableError):
                    yield entry.read()

    return digest_of(pieces())
