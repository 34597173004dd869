"""What a notebook says and sets up before its first task, which depends on who it is for."""

from datetime import datetime
from enum import Enum, auto
from functools import cache

from coursekit.language import ENGLISH, LANGUAGES, N_, _, catalogue, current


class Edition(Enum):
    PLAIN = auto()  # exercises/, which needs only coursekit
    SELF_STUDY = auto()  # with the full checks and the worked solutions
    COURSE = auto()  # for marks, so with neither


# How the cell that carries a single file's packed files is known. Colab shows only the title.
PACKED_ID = "packed_files"
PACKED_FIRST_LINE = "# @title Course files: run this cell first. You need not read it."

HOW_TO_WORK = N_("""\
**How to work.** Run the cells from the top. For each task, replace `raise NotImplementedError()`
with your code, run that cell, and run the `check` below it. If you are stuck, run
`hint("{first}")`, with the task's name, in a new cell: each call shows one more hint.
When you come back to saved work, run all the cells again.""")

RULES = N_("""\
**Rules.** Answers use {libraries} and the standard library only, and leave their arguments
unchanged. Lists and arrays are equally good as results, and so are loops. You may add cells and
helper functions, and call your own earlier answers.""")

MARKS = {
    Edition.PLAIN: N_("""\
**Marks.** `check` tries a few public examples. Marks come from hidden inputs, which test only
what each docstring promises. With the whole course installed, save, then run
`outofbag check {name}.ipynb` in a terminal for the full checks, and
`outofbag solution {first}` for a worked solution."""),
    Edition.SELF_STUDY: N_("""\
**Marks.** `check` tries a few examples and then the full checks, which test only what each
docstring promises. It shows the smallest call that fails. `progress()` adds up your marks, and
`workbook.solution("{first}")` shows a worked solution."""),
    Edition.COURSE: N_("""\
**Marks.** `check` tries a few public examples. Marks come from hidden inputs, which test only
what each docstring promises, so try some inputs of your own too. Jupyter's Validate button, if
you have one, tries only the same public examples."""),
}

MODEL_ANSWER = {
    Edition.PLAIN: N_("For a model answer, run `outofbag solution {assignment}/{question}`."),
    Edition.SELF_STUDY: N_('For a model answer, run `workbook.solution("{question}")`.'),
    Edition.COURSE: "",
}

DUE = N_("**Due:** {day} at {time} ({zone}).")
WRITTEN = N_("**Written questions** carry {points:g} of the points, and are marked by hand.")
HAND_IN = N_("""\
**How to hand in.** Restart the kernel, run all the cells and save. Then hand in this one
`.ipynb` file, with all your answers in it, where your course collects work. In Colab, get the
file with File > Download > Download .ipynb.""")

IMPORT_WORKBOOK = "from coursekit.workbook import Workbook"
IMPORT_TUTOR = f"""\
try:
    from autograder.learner.tutor import Tutor as Workbook  # adds the full checks
except ImportError:
    {IMPORT_WORKBOOK}"""

SETUP = """\
import numpy as np

{imports}

workbook = Workbook("{name}", globals(){language})
check, hint, progress, ready = workbook.check, workbook.hint, workbook.progress, workbook.ready"""


def instructions(edition: Edition, name: str, first_task: str, libraries: list[str]) -> str:
    text = "\n\n".join([_(HOW_TO_WORK), _(RULES), _(MARKS[edition])])
    return text.format(name=name, first=first_task, libraries=", ".join(["NumPy", *libraries]))


def handing_in(due: datetime | None, written_points: float) -> str:
    paragraphs = [_(HAND_IN)]
    if due:
        paragraphs.append(_(DUE).format(day=due.date(), time=f"{due:%H:%M}", zone=due.tzinfo))
    if written_points:
        paragraphs.append(_(WRITTEN).format(points=written_points))
    return "\n\n".join(paragraphs)


def setup_code(edition: Edition, name: str) -> str:
    imports = IMPORT_TUTOR if edition is Edition.SELF_STUDY else IMPORT_WORKBOOK
    language = "" if current() == ENGLISH else f', language="{current()}"'
    return SETUP.format(imports=imports, name=name, language=language)


def is_front_matter(source: str) -> bool:
    """Is it one of our opening cells whose text differs from one handout to the next?"""
    return source.startswith(_openings())


@cache
def _openings() -> tuple[str, ...]:
    """In every language, the bold words that such a cell starts with."""
    texts = [
        catalogue(name).sentences.get(t, t) for name in LANGUAGES for t in (HOW_TO_WORK, HAND_IN)
    ]
    return PACKED_FIRST_LINE, *(text[: text.index("**", 2) + 2] for text in texts)
