"""Every command's time, and grading's memory, on a class and on one ten times its size."""

import io
import os
import random
import tempfile
import time
from contextlib import closing, redirect_stdout
from pathlib import Path

import click
import openpyxl

from autograder import assignments
from autograder.authoring.notebook import Notebook
from autograder.course.catalogue import load_assignment
from autograder.course.folder import SETTINGS_FILE, Course
from autograder.course.init import init
from autograder.sample.downloads import is_late, write_canvas
from autograder.sample.notebooks import Handout, dump
from autograder.sync.connection import TOKEN_VARIABLE
from benchmarks.classes import run_answers, table, timed
from coursekit.workbook import LABELS, State, Workbook
from tests.lms.stand_ins import EARLY, LATE, TOKEN, Canvas, Moodle


def week(folder: Path, name: str, students: int) -> dict[str, str]:
    """With written answers that carry marks, so that there is something for `marks` to do."""
    figures = {"init": f"{timed(folder, 'autograder', 'init', 'course').seconds:.2f} s"}
    configure(folder / "course", name, "written = true")
    course = Course(folder / "course")
    handout, rng = Handout(load_assignment(course, name)), random.Random()
    work = {number: with_written_answers(handout.attempt(rng), rng) for number in range(students)}
    download, roster = write_canvas(folder, name, dict(work))
    (folder / "mine.ipynb").write_bytes(dump(handout.solved()))
    sheet, versions = folder / "marks.xlsx", str(students // 10)
    for label, arguments in {
        "--help": ["--help"],
        "check": ["check", str(folder / "mine.ipynb")],
        "solution": ["solution", handout.assignment.tasks[0].name],
        "release": ["release", name],
        "collect": ["collect", name, str(download), "--roster", str(roster)],
        "grade": ["grade", name],
        "grade, again": ["grade", name],
        "extend": ["extend", name, "1001", "--waive"],
        "marks": ["marks", name, "-o", str(sheet)],
        "marks --import": ["marks", name, "--import", str(sheet)],
        "feedback": ["feedback", name],
        "report": ["report", name],
        "export": ["export", name, "--to", "canvas"],
        "totals": ["totals"],
        "gradescope": ["gradescope", name],
        "exam": ["exam", "final", "--versions", versions],
        "exam --to moodle": ["exam", "final", "--versions", versions, "--to", "moodle"],
        "exam --to qti": ["exam", "final", "--versions", versions, "--to", "qti"],
        "demo": ["demo", str(folder / "demo"), "--students", str(students)],
    }.items():
        timing = timed(course.root, "autograder", *arguments, watch_memory=label == "grade")
        memory = f", {timing.megabytes:.0f} MB" if timing.megabytes else ""
        figures[label] = f"{timing.seconds:.2f} s{memory}"
        if label == "marks":
            mark_all(sheet)
    for lms in (Canvas, Moodle):
        label = f"sync, nothing new, {lms.__name__} stand-in"
        figures[label] = idle_sync(folder / lms.__name__, name, lms(), work)
    return figures


def configure(root: Path, name: str, setting: str) -> None:
    with (root / SETTINGS_FILE).open("a", encoding="utf-8") as settings:
        settings.write(f"\n[assignments.{name}]\n{setting}\n")


def with_written_answers(notebook: Notebook, rng: random.Random) -> bytes:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown" and cell["metadata"].get("nbgrader", {}).get("solution"):
            cell["source"] = f"Synthetic answer, with $p = {rng.random():.6f}$. " + "A word. " * 40
    return dump(notebook)


def mark_all(path: Path) -> None:
    workbook = openpyxl.load_workbook(path)
    header, *rows = workbook.worksheets[0].rows
    column = [cell.value for cell in header].index("mark")
    for row in rows:
        row[column].value = 1
    workbook.save(path)


def idle_sync(folder: Path, name: str, lms: Canvas | Moodle, work: dict[int, bytes]) -> str:
    """Against a server on loopback, so the time is ours and not an LMS's."""
    os.environ[TOKEN_VARIABLE] = TOKEN
    with closing(lms):
        lms.page = 100
        for number, notebook in work.items():
            lms.hand_in([number + 1], notebook, time=LATE if is_late(number) else EARLY)
        root = init(folder, (name,)).root
        configure(root, name, f'lms_url = "{lms.url}"')
        timed(root, "autograder", "sync", name, "--post")
        lms.requests.clear()
        timing = timed(root, "autograder", "sync", name, "--post", watch_memory=True)
        assert not any(map(lms.is_saving, lms.requests)) and None not in lms.scores().values()
    return f"{timing.seconds:.2f} s, {timing.megabytes:.0f} MB, {len(lms.requests)} requests"


def slowest_notebook_check() -> tuple[float, str]:
    times = []
    for assignment in map(assignments.load, assignments.NAMES):
        workbook = Workbook(assignment.name, run_answers(Handout(assignment).solved()))
        for task in assignment.tasks:
            with redirect_stdout(io.StringIO()) as said:
                start = time.perf_counter()
                workbook.check(task.name)
                times.append((time.perf_counter() - start, task.name))
            assert LABELS[State.RIGHT] in said.getvalue(), said.getvalue()
    return max(times)


@click.command(help=__doc__)
@click.argument("name", default="04_pr_roc")
@click.option("--students", default=200, show_default=True)
def main(name: str, students: int) -> None:
    columns = []
    for size in (students, 10 * students):
        with tempfile.TemporaryDirectory() as folder:
            columns.append(week(Path(folder), name, size))
    rows: list[list[object]] = [[f"`{c}`", *(column[c] for column in columns)] for c in columns[0]]
    table(f"Command | {students:,} students | {10 * students:,} students", rows)
    seconds, task = slowest_notebook_check()
    print(f"The slowest check() in a notebook: {task}, {1000 * seconds:.0f} ms")


if __name__ == "__main__":
    main()
