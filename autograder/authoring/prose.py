"""An assignment's words, a paragraph at a time, in the current language."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import replace
from inspect import cleandoc, getdoc

from autograder.authoring.spec import Assignment, Task
from coursekit.language import _
from coursekit.language.widths import wrapped

Translate = Callable[[str], str]

COLUMNS = 88
LIST_ITEM = re.compile(r"^(?:[-*]|\d+\.) ", re.MULTILINE)


def prose(text: str, translate: Translate = _) -> str:
    """`text` with each paragraph translated. What has no translation is left exactly as it is."""
    written = cleandoc(text).split("\n\n")
    translated = [_paragraph(paragraph, translate) for paragraph in written]
    return text if translated == written else "\n\n".join(translated)


def statement(task: Task, translate: Translate = _) -> str:
    """Its docstring. The examples at the end of that are code."""
    words, prompt, examples = (getdoc(task.reference) or "").partition("\n>>> ")
    return prose(words, translate).rstrip() + "\n" * words.endswith("\n") + prompt + examples


def with_statement(task: Task, code: str) -> str:
    """`code` starts with the task's function. Give that its docstring in the current language."""
    if (text := statement(task)) == (getdoc(task.reference) or ""):
        return code
    words, prompt, examples = text.partition("\n>>> ")
    lines = [part for line in words.split("\n") for part in _fitted(line)]
    text = ("\n".join(lines) + prompt + examples).replace("\\", "\\\\").replace('"""', r'\"""')
    docstring = textwrap.indent(f'"""{text}\n"""', "    ").lstrip()
    return re.sub(r'r?""".*?"""', lambda match: docstring, code, count=1, flags=re.DOTALL)


def _fitted(line: str) -> list[str]:
    return [line] if line.startswith(" ") else wrapped(line, COLUMNS)


def translated(assignment: Assignment, translate: Translate = _) -> Assignment:
    """A copy for people to read. It is never graded with, so results hold no language."""

    def say(text: str) -> str:
        return prose(text, translate)

    def task(old: Task) -> Task:
        return replace(
            old,
            motivation=say(old.motivation),
            hints=[*map(say, old.hints)],
            explanation=say(old.explanation),
        )

    title, introduction = say(assignment.title), say(assignment.introduction)
    parts = [
        replace(p, title=say(p.title), tasks=[*map(task, p.tasks)], payoff_text=say(p.payoff_text))
        for p in assignment.parts
    ]
    questions = [
        replace(q, prompt=say(q.prompt), rubric=say(q.rubric), model_answer=say(q.model_answer))
        for q in assignment.questions
    ]
    return replace(
        assignment, title=title, introduction=introduction, parts=parts, questions=questions
    )


def _paragraph(text: str, translate: Translate) -> str:
    if not re.search(r"[a-z]{2}", text):
        return text
    # Where the author's line breaks mean something, the translator sees them.
    laid_out = LIST_ITEM.search(text) or re.search(r"^[ |]", text, re.MULTILINE)
    english = textwrap.dedent(text).strip() if laid_out else " ".join(text.split())
    if (translation := translate(english)) == english:
        return text
    return textwrap.indent(translation, "    " if text.startswith("    ") else "")
