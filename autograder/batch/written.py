"""Finding what a student wrote, among the cells that were handed out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from autograder.authoring.editions import Edition, is_front_matter
from autograder.authoring.exercises import without_written_marks
from autograder.authoring.notebook import answer_id, source_notebook
from autograder.authoring.prose import prose
from autograder.authoring.spec import Assignment, Question
from autograder.submission.notebooks import TIMESTAMP_FILE, Cell, Contents
from autograder.submission.work import Work
from coursekit.language import LANGUAGES, speaking

BLANK = "YOUR ANSWER HERE"
NOT_WORK = {TIMESTAMP_FILE, "submission_secret.txt", "requirements.txt"}


@dataclass(frozen=True)
class Elsewhere:
    """The questions whose answer was not found but may exist, and the files that may hold it."""

    questions: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Written:
    cells: dict[str, list[Cell]]  # by question
    elsewhere: Elsewhere

    def text(self, question: str) -> str | None:
        return "\n\n".join(cell.source for cell in self.cells[question]) or None


class Handout:
    """Knows which cells were handed out, and so which ones a student added."""

    def __init__(self, assignment: Assignment, book_url: str, released: list[str]) -> None:
        self.assignment = assignment
        self.source = source_notebook(assignment, book_url)
        self._texts = set(released)
        self._prompts: dict[str, set[str]] = {q.name: set() for q in assignment.questions}
        # A student may have started from any edition, in any language.
        for language in LANGUAGES:
            with speaking(language, assignment.name):
                self._texts.update(_every_edition(assignment, book_url))
                for question in assignment.questions:
                    self._prompts[question.name].add(" ".join(prose(question.prompt).split())[:60])
        self._handed_out = set(map(_stable_text, self._texts))

    def is_own(self, cell: Cell) -> bool:
        if cell.source in self._texts or cell.source.strip() in ("", BLANK):
            return False
        return not (is_front_matter(cell.source) or _stable_text(cell.source) in self._handed_out)

    def written_answers(self, contents: Contents, work: Work | None) -> Written:
        """A question with no cells, and not among those elsewhere, was surely not answered."""
        cells = work.cells if work else []
        found = {q.name: list(self._cells_after(q, cells)) for q in self.assignment.questions}
        files = list(self._other_files(contents, work))
        unanswered = [name for name, answer in found.items() if not answer]
        may_exist = unanswered and (files or not work or self._wrote_elsewhere(work, found))
        return Written(found, Elsewhere(unanswered if may_exist else [], files))

    def _wrote_elsewhere(self, work: Work, found: dict[str, list[Cell]]) -> bool:
        if not any(BLANK in cell.source for cell in work.cells):
            return True
        placed = {id(cell) for cells in found.values() for cell in cells}
        placed |= {id(work.cells[a.cell - 1]) for a in work.answers.values() if a.cell}
        placed |= {id(cell) for cell in work.cells if _is_for_a_task(cell)}
        # A code cell counts too: an answer may be a comment, or be printed.
        return any(id(cell) not in placed and self.is_own(cell) for cell in work.cells)

    def _other_files(self, contents: Contents, work: Work | None) -> Iterator[str]:
        """A PDF, a photograph or a second notebook, say."""
        known = {*NOT_WORK, *self.assignment.files}
        known |= {PurePosixPath(work.file).name, *work.modules} if work else set()
        for name in (*contents.others, *contents.scripts):
            if PurePosixPath(name).name not in known:
                yield name
        for name, cells in contents.notebooks:
            if work and name == work.file:
                continue
            if not work or any(self.is_own(cell) for cell in cells if not cell.is_code):
                yield name
        yield from contents.unreadable

    def _cells_after(self, question: Question, cells: list[Cell]) -> Iterator[Cell]:
        """Students answer in the cell provided, or in new ones around it."""
        openings, inside = self._prompts[question.name], False
        for cell in cells:
            if any(_has_prompt(cell.source, opening) for opening in openings):
                inside = True
                if self.is_own(cell):
                    yield cell
            elif inside or cell.grade_id == question.name:
                inside = inside and _stable_text(cell.source) not in self._handed_out
                if self.is_own(cell):
                    yield cell


def _every_edition(assignment: Assignment, book_url: str) -> Iterator[str]:
    """The cells, with and without links to the book, and marks for written answers."""
    for shown, url in ((assignment, ""), (without_written_marks(assignment), book_url)):
        for edition in Edition:
            yield from (cell["source"] for cell in source_notebook(shown, url, edition)["cells"])


def _has_prompt(source: str, opening: str) -> bool:
    return opening.partition(" ")[0] in source and opening in " ".join(source.split())


def _is_for_a_task(cell: Cell) -> bool:
    """Even for one that is no longer set."""
    return cell.is_code and cell.grade_id.endswith(answer_id(""))


def _stable_text(source: str) -> str:
    """A cell's text without what differs between one release of it and another."""
    text = source.partition("### BEGIN HIDDEN")[0]
    if text.startswith(("#", "**")):
        text = re.sub(r"\]\(\S+\)|, marked by hand|\bpoints?\b|[\d.() ]", "", text)
    return text.strip()
