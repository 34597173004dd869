"""All that a page asks of Python. Requests and replies are JSON."""

import json
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np

from autograder.inpage.browser.dependencies import Answers, AssignmentOf, relied_on
from autograder.inpage.browser.public_checks import PublicChecks, Verdict
from autograder.inpage.browser.running import Show, printing_to, run_cell
from coursekit.checking.examples import try_examples
from coursekit.language import ENGLISH, N_, _, current, use
from coursekit.workbook import WRITE_IT

NO_FUNCTION = N_("There is no function named {task}. Keep the line that starts with `def {task}(`.")
UNWRITTEN = N_("It calls {task}, which you have not written yet. Do that task first.")
BROKEN = N_(
    "It calls {task}, and your answer to that task stops with an error. Mend that one first."
)
RELIES = N_("It also runs your answers to these tasks, so the fault may be there: {tasks}.")


class PageApi:
    def __init__(
        self, assignment_of: AssignmentOf, checks: str, show: Show, language: str = ENGLISH
    ) -> None:
        """`checks` names the class to mark with. `show` receives what an answer prints."""
        use(language)
        self._assignment_of, self._show = assignment_of, show
        self._checks_for = cache(lambda task: resolve_name(checks)(assignment_of[task], task))

    def reply(self, request: str) -> str:
        method, arguments = json.loads(request)
        return json.dumps(getattr(self, method)(**arguments))

    def prepare(self, task: str) -> None:
        """Work out the task's key while the reader is still typing."""
        self._checks_for(task)

    def check(self, task: str, answers: Answers) -> dict[str, Any]:
        use(current(), self._assignment_of[task])
        namespace = {"__name__": "__main__", "np": np}
        others = relied_on(task, answers, self._assignment_of)
        with printing_to(None):
            notes = [_run_other(other, answers, namespace) for other in others]
        right, message, score = self._judge(task, answers[task], namespace)
        if any(notes) and not right:
            message = "\n".join([*filter(None, notes), "", message])
        elif others and not right:
            message += "\n\n" + _(RELIES).format(tasks=", ".join(others))
        return {"right": right, "message": message, "score": score}

    def notebook_with_answers(self, handout: str, answers: Answers) -> str:
        from autograder.inpage.browser.notebook_answers import with_answers

        return with_answers(handout, answers, self._assignment_of)

    def answers_in_notebook(self, notebook: str) -> dict[str, Any]:
        from autograder.inpage.browser.notebook_answers import answers_in

        return answers_in(notebook, self._assignment_of)

    def _judge(self, task: str, code: str, namespace: dict[str, Any]) -> Verdict:
        checks: PublicChecks = self._checks_for(task)
        namespace.pop(task, None)  # another answer may have a function of this name
        with printing_to(self._show):
            error = run_cell(code, namespace)
            function = namespace.get(task)
            if not callable(function):
                return Verdict(False, error or _(NO_FUNCTION).format(task=task))
            if error:  # in a line below the function, which still counts, as in a notebook
                print(error)
            findings = try_examples(checks.task, function)
        if findings and findings[0].code == "not_attempted":
            return Verdict(False, _(WRITE_IT))
        if findings and findings[0].code == "library":
            return Verdict(False, str(findings[0]))
        with printing_to(None):  # hundreds of further calls would bury the first few
            return checks.verdict(function, findings)


def _run_other(task: str, answers: Answers, namespace: dict[str, Any]) -> str | None:
    """Define another task's function, or say why that cannot be done."""
    if task not in answers:
        return _(UNWRITTEN).format(task=task)
    run_cell(answers[task], namespace)
    return None if task in namespace else _(BROKEN).format(task=task)
