"""What is added to the book's pages, from the assignments and templates/."""

import inspect
import re
from collections import defaultdict
from typing import Any

from docutils.nodes import make_id

from autograder.authoring.prose import statement as statement_of
from autograder.authoring.source import split_function, standalone_answer
from autograder.authoring.spec import Assignment, Task
from autograder.templating import templates_of
from coursekit.language import speaking


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def task_sections(course: list[Assignment], solutions: bool, runtime: bool) -> dict[str, str]:
    """The Markdown that ends each page that teaches a task, by the page's name in Sphinx."""
    sections: dict[str, str] = {}
    for assignment in course:
        by_page = defaultdict(list)
        for task in assignment.tasks:
            by_page[f"book/{task.section}"].append(task)
        for page, tasks in by_page.items():
            with speaking(chapter=assignment.name):
                sections[page] = sections.get(page, "") + render(
                    "tasks.md",
                    assignment=assignment,
                    tasks=tasks,
                    solutions=solutions,
                    runtime=runtime,
                )
    return sections


def anchor(task: Task) -> str:
    return make_id(f"task-{task.name}")


def signature(task: Task) -> str:
    return split_function(task.reference, task.name)[0].partition("\n")[0]


def statement(task: Task) -> str:
    """The docstring as Markdown, so that it fits any screen and stays in sight of the editor."""
    prose, prompt, examples = statement_of(task).partition("\n>>> ")
    paragraphs = [p if p.startswith("    ") else _plain_text(p) for p in prose.split("\n\n")]
    if examples:
        paragraphs.append(f"```pycon{prompt}{examples}\n```")
    return "\n\n".join(paragraphs)


def solution(task: Task, assignment: Assignment) -> str:
    code = standalone_answer(task.reference, task.name, [other.name for other in assignment.tasks])
    return code.replace(split_function(task.reference, task.name)[0], signature(task), 1)


def _plain_text(text: str) -> str:
    """Plain text with `code` and *terms* in it, as Markdown. A bare `x**2` is code too."""

    def protect(match: re.Match[str]) -> str:
        return match["kept"] or (f"`{match['power']}`" if match["power"] else f"\\{match[0]}")

    marked = r"`[^`]+`|(?<!\S)\*[a-z][a-z ]+[a-z]\*(?![\w*])"
    return re.sub(rf"(?P<kept>{marked})|(?P<power>\w+\*\*\w+)|[*_$<\[\\]", protect, text)


_templates = templates_of(
    __package__,
    anchor=anchor,
    signature=signature,
    statement=statement,
    solution=solution,
    cleandoc=inspect.cleandoc,
    plain_text=_plain_text,
)
