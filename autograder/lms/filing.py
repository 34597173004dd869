"""Putting a student's files in their folder, if they are the latest. Replaced work is kept."""

import re
import shutil
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import Literal

from autograder.course.folder import Course
from autograder.course.freshness import digest_of
from autograder.course.store import Store
from autograder.course.timestamps import submission_time, timestamp_text
from autograder.errors import NeedsReviewError, UserError
from autograder.files import write_all
from autograder.lms.records import Parcel, Receipt
from autograder.submission.archive import Entry, UnreadableError, folder_entries
from autograder.submission.notebooks import (
    MAX_FILES,
    MAX_TOTAL_BYTES,
    REFUSED_FILE,
    TIMESTAMP_FILE,
    unpack,
)
from autograder.submission.work import work_on

MAX_PATH_DEPTH = 12
SAMPLE = 20  # submissions that are enough to tell which assignment a download is for

# Fields of a receipt: those that send a grade back, and those that say whose a folder is.
ORIGIN = {"lms", "lms_id", "name", "attachment", "address", "version"}
CLAIM = ("lms", "lms_id", "name", "marked_late")

Outcome = Literal["new", "replaced", "unchanged", "older"]


class NotFetchedError(UserError):
    """The LMS would not give a file. That is not the student's doing, so nothing is filed."""


class Filer:
    def __init__(self, course: Course, name: str, store: Store, source: str) -> None:
        self._course, self._name, self._store, self._source = course, name, store, source

    def refuse_another_assignment(self, parcels: Mapping[str, Parcel]) -> None:
        """One student may upload the wrong file. If most did, it is the wrong download."""
        returning = (s for s in parcels if self._course.submitted(self._name, s).exists())
        sample = list(islice(returning, SAMPLE))
        would_lose_work = [
            student
            for student in sample
            if self._is_something_else(parcels[student].files)
            and not self._is_something_else(self._collected(student))
        ]
        if len(would_lose_work) > max(1, len(sample) // 2):
            raise UserError(
                f"Most submissions in {self._source} are not work on {self._name}, and would "
                "replace work that is. Is it for another assignment? Nothing was collected."
            )

    def claim(self, parcels: Mapping[str, Parcel]) -> None:
        """Settle new ids first: after an interruption, a rerun must find the same folders."""
        for student, parcel in parcels.items():
            receipt = Receipt(**{key: getattr(parcel, key) for key in CLAIM})
            self._store.put("receipt", {student: receipt.model_dump(mode="json")})
        self._store.commit()

    def file(
        self, student: str, parcel: Parcel, before: Receipt | None
    ) -> tuple[Outcome, list[str]]:
        """Return what became of the parcel, and the files in it that were refused."""
        files, refused = _read(parcel.files, self._name)
        digest = digest_of(sorted(files.values()))
        route = self._source if parcel.lms == "plain" else parcel.lms
        seen = before.seen if before else {}
        facts = {key: value for key, value in vars(parcel).items() if key not in ("files", "time")}
        receipt = Receipt(**facts, digest=digest, seen=seen | {route: digest})
        outcome: Outcome = "replaced" if before else "new"
        if before and before.digest == digest:
            outcome = "unchanged"  # so an instructor's repairs to it stay
            receipt.marked_late &= before.marked_late
            receipt.attachment = max(receipt.attachment, before.attachment)
        elif before and self._is_older(student, parcel, before, seen.get(route) == digest):
            return "older", refused
        else:
            if parcel.time:
                files[TIMESTAMP_FILE] = timestamp_text(parcel.time)
            _swap_in(self._course, self._course.submitted(self._name, student), files)
        if before and before.lms != "plain" and receipt.lms == "plain":
            # Sent by e-mail, say. Its grade still goes back to the LMS.
            receipt = receipt.model_copy(update=before.model_dump(include=ORIGIN))
        self._store.put("receipt", {student: receipt.model_dump(mode="json")})
        return outcome, refused

    def _is_older(self, student: str, parcel: Parcel, before: Receipt, came_before: bool) -> bool:
        if parcel.version:  # an API gives only what is current
            is_older = came_before
        elif parcel.attachment and before.attachment:
            is_older = parcel.attachment <= before.attachment
        else:
            time = submission_time(self._course.submitted(self._name, student))
            is_older = came_before or bool(parcel.time and time and parcel.time < time)
        # Another week's work, collected by mistake, must not keep this week's out.
        return is_older and (
            not self._is_something_else(self._collected(student))
            or self._is_something_else(parcel.files)
        )

    def _collected(self, student: str) -> Iterable[Entry]:
        return folder_entries(self._course.submitted(self._name, student))

    def _is_something_else(self, entries: Iterable[Entry]) -> bool:
        """Is it certain that none of these files is work on this assignment?"""
        try:
            contents = unpack(entries)
            return not work_on(contents, self._name, self._tasks) and not contents.unreadable
        except (NotFetchedError, NeedsReviewError):
            return False

    @cached_property
    def _tasks(self) -> list[str]:
        from autograder.course.catalogue import load_assignment  # slow, and seldom needed

        return [task.name for task in load_assignment(self._course, self._name).tasks]


def _read(entries: list[Entry], assignment: str) -> tuple[dict[str, bytes], list[str]]:
    files: dict[str, bytes] = {}
    refused: list[str] = []
    size = 0
    notebooks = [entry for entry in entries if entry.path.suffix.lower() == ".ipynb"]
    for entry in entries:
        size += entry.size
        if len(files) + len(refused) == MAX_FILES or len(entry.path.parts) > MAX_PATH_DEPTH:
            refused.append(f"{entry.path.name} and any files after it are too many or too deep.")
            break
        try:
            if size > MAX_TOTAL_BYTES:
                size -= entry.size
                raise UnreadableError(f"is past the limit of {MAX_TOTAL_BYTES // 2**20} MB in all")
            # Plain nbgrader finds a notebook by its name alone.
            path = PurePosixPath(f"{assignment}.ipynb") if notebooks == [entry] else entry.path
            files[_free_name(path, files)] = entry.read()
        except UnreadableError as error:
            refused.append(f"{entry.path} {error}.")
    if refused:
        files[REFUSED_FILE] = "\n".join(refused).encode(errors="replace")
    return files, refused


def _free_name(path: PurePosixPath, files: dict[str, bytes]) -> str:
    """Flat, legal on every system, and not one of the names that the grader trusts."""
    name = re.sub(r'[\x00-\x1f<>:"|?*\\\ud800-\udfff]|^\.', "_", "_".join(path.parts))[-60:]
    taken = {TIMESTAMP_FILE, REFUSED_FILE.casefold(), "", *map(str.casefold, files)}
    candidates = (f"{n}_{name}" if n > 1 else name for n in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)


def _swap_in(course: Course, folder: Path, files: dict[str, bytes]) -> None:
    superseded = course.root / "superseded"
    incoming = superseded / ".incoming"
    shutil.rmtree(incoming, ignore_errors=True)
    incoming.mkdir(parents=True)
    write_all(incoming, files)
    if folder.exists():
        earlier = superseded / folder.parent.name / folder.name
        earlier.mkdir(parents=True, exist_ok=True)
        folder.rename(next(earlier / str(n) for n in count(1) if not (earlier / str(n)).exists()))
    folder.parent.mkdir(parents=True, exist_ok=True)
    incoming.rename(folder)
