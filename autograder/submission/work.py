"""Choosing the one notebook that is a student's work."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from autograder.errors import NeedsReviewError
from autograder.submission.answers import Answer, answer_in
from autograder.submission.notebooks import TIMESTAMP_FILE, Cell, Contents
from autograder.submission.parsing import parse
from autograder.submission.program import Program, program_of
from autograder.submission.recognition import defines_any, is_work_on, share_present

MAX_NOTEBOOKS = 50
MAX_COPIES = 3  # that have the same answers, but differ elsewhere
COPY_NUMBER = re.compile(r"(-\d+| \(\d+\))$")  # which an LMS or a browser adds to a name


@dataclass
class Work:
    file: str
    cells: list[Cell]
    program: Program
    answers: dict[str, Answer]
    modules: dict[str, bytes]  # the .py files beside it that it names
    repairs: list[str] = field(default_factory=list)
    rivals: list["Work"] = field(default_factory=list)  # it stands only if they earn the same

    @property
    def attempted(self) -> set[str]:
        return {name for name, answer in self.answers.items() if answer.attempted}

    @property
    def is_worked(self) -> bool:
        return bool(self.modules or self.attempted)

    def is_on(self, assignment: str) -> bool:
        return is_work_on(self.program, assignment, self.answers, bool(self.modules))


def choose_work(
    contents: Contents, assignment: str, tasks: Collection[str], opening_code: str = ""
) -> Work:
    copies = _copies(contents, tasks, opening_code)
    ours = [copy for copy in copies if copy.is_on(assignment)]
    worked = [work for work in ours if work.is_worked]
    if not worked and contents.unreadable:
        raise NeedsReviewError(" ".join(contents.unreadable[:5]))
    if not ours:
        raise NeedsReviewError(_nothing_found(contents, assignment, copies))
    work = (worked or ours)[0]
    _hold_if_there_may_be_more(work, copies, contents)
    work.rivals = _rivals(worked)
    work.repairs = list(_repairs(work, copies, contents, assignment))
    return work


def work_on(contents: Contents, assignment: str, tasks: Collection[str]) -> dict[str, float]:
    """The files that `choose_work` chooses among, each with its share of the tasks."""
    ours = (copy for copy in _copies(contents, tasks) if copy.is_on(assignment))
    return {work.file: share_present(work.program, tasks) for work in ours}


def different_copies(copies: Iterable[Work]) -> NeedsReviewError:
    names = " and ".join([work.file for work in copies][:5])
    return NeedsReviewError(f"There are different worked copies, in no known order: {names}.")


def _copies(contents: Contents, tasks: Collection[str], opening_code: str = "") -> list[Work]:
    """The notebooks, and the scripts that have answers and that no notebook imports."""

    def work(file: str, cells: list[Cell]) -> Work:
        program = program_of(cells, tasks, opening_code)
        answers = {name: answer_in(program, name, tasks) for name in tasks}
        return Work(file, cells, program, answers, _modules(file, program, contents))

    any_task = re.compile(rf"\b({'|'.join(tasks)})\b")  # no other script is worth parsing
    scripts = [
        (name, cells)
        for name, cells in contents.read_scripts()
        if any(any_task.search(cell.source) for cell in cells)
    ]
    if len(contents.notebooks) + len(scripts) > MAX_NOTEBOOKS:
        raise NeedsReviewError(f"There are more than the limit of {MAX_NOTEBOOKS} notebooks.")
    notebooks = [work(name, cells) for name, cells in contents.notebooks]
    exports = [work(name, cells) for name, cells in scripts]
    exports = [export for export in exports if defines_any(export.program, tasks)]
    imported = {name for copy in (*notebooks, *exports) for name in copy.modules}
    return notebooks + [export for export in exports if _module_file(export.file) not in imported]


def _modules(file: str, program: Program, contents: Contents) -> dict[str, bytes]:
    folder = PurePosixPath(file).parent
    beside = {
        _module_file(name): data
        for name, data in contents.scripts.items()
        if PurePosixPath(name).parent == folder and name != file
    }
    found: dict[str, bytes] = {}
    pending = ["\n".join(step.statement.source for step in program.steps)] if beside else []
    while pending:
        words = set(re.findall(r"[\w-]+", pending.pop()))
        for name in [name for name in beside if name.removesuffix(".py") in words]:
            found[name] = beside.pop(name)
            pending.append(found[name].decode(errors="replace"))
    return found


def _module_file(name: str) -> str:
    return COPY_NUMBER.sub("", PurePosixPath(name).stem) + ".py"


def _hold_if_there_may_be_more(work: Work, copies: list[Work], contents: Contents) -> None:
    if not work.is_worked and (unread := [name for name in contents.scripts if name != work.file]):
        raise NeedsReviewError(f"The notebook is blank; the work may be in {unread[0]}.")
    if contents.damaged:
        raise NeedsReviewError(f"{contents.damaged[0]} It may be later work than {work.file}.")
    if fuller := [copy for copy in copies if copy.attempted - work.attempted]:
        raise different_copies([work, *fuller])


def _rivals(worked: list[Work]) -> list[Work]:
    if len(worked) < 2:
        return []
    answers = {
        _without_layout(answer.source for answer in work.answers.values()) for work in worked
    }
    distinct: dict[tuple[str, ...], Work] = {}
    for work in worked:
        distinct.setdefault(
            _without_layout(step.statement.source for step in work.program.steps), work
        )
    if len(answers) > 1 or len(distinct) > MAX_COPIES:
        raise different_copies(worked)
    return list(distinct.values())[1:]


def _repairs(work: Work, copies: list[Work], contents: Contents, assignment: str) -> Iterator[str]:
    if work.file != f"{assignment}.ipynb":
        yield f"The work was found in {work.file}."
    yield from (f"{w.file} was left out: it adds no answer." for w in copies if w is not work)
    yield from contents.unreadable
    yield from work.program.repairs
    for name, answer in work.answers.items():
        if answer.attempted and answer.cell and name not in work.cells[answer.cell - 1].grade_id:
            yield f"{name} was found by its name, in cell {answer.cell}."


def _nothing_found(contents: Contents, assignment: str, copies: list[Work]) -> str:
    for copy in copies:
        if others := [name for name in copy.program.set_up_for if name != assignment]:
            return f"{copy.file} is a notebook for {others[0]}. Is it another assignment?"
    if names := [*(name for name, _ in contents.notebooks), *contents.scripts]:
        return (
            f"{names[0]} defines none of the functions of {assignment}. Is it another assignment?"
        )
    files = [name for name in contents.others if name != TIMESTAMP_FILE]
    return f"No notebook was handed in. The files are: {', '.join(files[:5]) or 'none'}."


def _without_layout(sources: Iterable[str]) -> tuple[str, ...]:
    """Code, apart from comments and layout."""
    trees = map(parse, sources)
    return tuple(ast.dump(tree) if isinstance(tree, ast.Module) else str(tree) for tree in trees)
