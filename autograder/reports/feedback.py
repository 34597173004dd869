"""One page for each student, and a zip of them that their LMS takes back."""

import shutil
from collections.abc import Collection, Iterator
from inspect import cleandoc
from pathlib import Path

from autograder.authoring.notebook import answer_id, section_url
from autograder.authoring.prose import prose
from autograder.batch.autograded import files_with_code
from autograder.course.folder import Course
from autograder.course.store import open_store
from autograder.files import write_if_changed
from autograder.marks.answers import written_answers
from autograder.marks.feedback_zip import write_feedback_zip
from autograder.marks.sheet import MarkSheet, mark_sheet
from autograder.reports.markup import markdown
from autograder.reports.pages import render
from autograder.submission.answers import find_answers
from autograder.submission.archive import folder_entries
from autograder.submission.notebooks import TIMESTAMP_FILE, unpack
from coursekit.language import speaking

# `nbgrader release_feedback` addresses a page by these.
EXCHANGE_FILES = (TIMESTAMP_FILE, "submission_secret.txt")


def feedback(course: Course, name: str) -> tuple[Path, int, list[Path]]:
    """Returns the zip, how many pages there are, and those that the LMS has no way to take."""
    sheet = mark_sheet(course, name)
    pages = write_pages_of(sheet, course)
    archive = course.out / f"{name}-feedback.zip"
    return archive, len(pages), [pages[f] for f in write_feedback_zip(archive, sheet, pages)]


def write_pages(course: Course, name: str, only: Collection[str] | None = None) -> dict[str, Path]:
    return write_pages_of(mark_sheet(course, name), course, only)


def write_pages_of(
    sheet: MarkSheet, course: Course, only: Collection[str] | None = None
) -> dict[str, Path]:
    """One page for each folder of submitted/, so a group has one."""
    with speaking(course.settings.language, sheet.assignment.name):
        return _write_pages(sheet, course, only)


def _write_pages(sheet: MarkSheet, course: Course, only: Collection[str] | None) -> dict[str, Path]:
    name = sheet.assignment.name
    links = {
        task.name: section_url(task.section, course.settings.book_url)
        for task in sheet.assignment.tasks
        if task.section
    }
    prompts = {q.name: markdown(cleandoc(prose(q.prompt))) for q in sheet.assignment.questions}
    pages = {}
    with open_store(course, name) as store:
        for folder, mark in sheet.submissions.items():
            if only is not None and folder not in only:
                continue
            path = course.root / "feedback" / folder / name / f"{name}.html"
            if mark.result is None:
                path.unlink(missing_ok=True)  # it would describe earlier work
                continue
            code = store.get("code", folder)
            shown = [
                q.name for q in sheet.assignment.questions if q.points or mark.comments.get(q.name)
            ]
            page = render(
                "feedback.html",
                sheet=sheet,
                mark=mark,
                results={task.name: task for task in mark.result.tasks},
                code=code,
                copies=[] if code else list(_copies(sheet, course.submitted(name, folder))),
                prompts=prompts,
                written=written_answers(course, name, store, folder, shown),
                links=links,
                answer_id=answer_id,
            )
            write_if_changed(path, page)
            for file in EXCHANGE_FILES:
                if (source := course.submitted(name, folder) / file).is_file():
                    shutil.copyfile(source, path.with_name(file))
            pages[folder] = path
    return pages


def _copies(sheet: MarkSheet, folder: Path) -> Iterator[tuple[str, str]]:
    """When no one file could be chosen, each readable one's name and answers."""
    tasks = [task.name for task in sheet.assignment.tasks]
    for file, cells in files_with_code(unpack(folder_entries(folder)), sheet.assignment):
        if code := [a.code for a in find_answers(cells, tasks).values() if a.attempted]:
            yield file, "\n\n\n".join(code)
