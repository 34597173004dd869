"""A worked solution, for a learner who asks for one."""

from inspect import cleandoc

from autograder import assignments
from autograder.authoring import prose
from autograder.authoring.source import standalone_answer
from autograder.authoring.spec import Assignment
from autograder.errors import UserError
from coursekit.language import _
from coursekit.language.widths import wrapped


def worked_solution(name: str) -> str:
    """Of `NAME` in each assignment that has one, or of `ASSIGNMENT/NAME`."""
    wanted, _slash, item = name.rpartition("/")
    every = [assignments.load(assignment) for assignment in assignments.NAMES]
    found = {
        f"{assignment.name}/{item}": text
        for assignment in every
        if wanted in ("", assignment.name) and (text := solution_in(assignment, item))
    }
    if not found:
        known = [f"  {assignment.name}: {', '.join(names_in(assignment))}" for assignment in every]
        raise UserError(
            "\n".join(
                [_("There is no task or question {name!r}. There are:").format(name=name), *known]
            )
        )
    if len(found) == 1:
        return found.popitem()[1]
    return "\n\n\n".join(f"# {title}\n\n{text}" for title, text in found.items())


def names_in(assignment: Assignment) -> list[str]:
    return [task.name for task in assignment.tasks] + [q.name for q in assignment.questions]


def solution_in(assignment: Assignment, name: str) -> str | None:
    """Python that can be pasted into the notebook, or a question with its model answer."""
    assignment = prose.translated(assignment)
    for task in assignment.tasks:
        if task.name == name:
            code = standalone_answer(task.reference, name, [t.name for t in assignment.tasks])
            code = prose.with_statement(task, code)
            mistakes = dict.fromkeys(f"- {_(mistake.message)}" for mistake in task.mistakes)
            notes = [_("Mistakes that the checks recognise:"), *mistakes]
            return f"{_comment(task.explanation)}\n\n{code}\n\n" + "\n".join(map(_comment, notes))
    for question in assignment.questions:
        if question.name == name:
            return "\n\n".join(map(cleandoc, (question.prompt, question.model_answer)))
    return None


def _comment(text: str) -> str:
    return "\n".join(f"# {line}" for line in wrapped(" ".join(text.split()), 88) if line)
