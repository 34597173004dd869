"""Whether a notebook is work on an assignment.

A task's name alone proves little. Another week's notebook may define it as a helper, and any
notebook may have a variable called `rates` or import a `roc_curve`.
"""

import re
from collections.abc import Collection

from autograder.submission.program import Program

ALIAS = re.compile(r"(?P<name>\w+)\s*=\s*(?P<function>\w+)")


def share_present(program: Program, tasks: Collection[str]) -> float:
    """The share of the tasks that it checks, or whose names it binds in any way."""
    bound = {name for step in program.steps for name in step.statement.binds}
    return len({*bound, *program.stubs, *program.checks} & {*tasks}) / len(tasks)


def defines_any(program: Program, tasks: Collection[str]) -> bool:
    """As a stub, a function, a lambda, or another name for a function of its own."""
    statements = [step.statement for step in program.steps]
    functions = {name for statement in statements for name in statement.defines}
    aliases = filter(None, (ALIAS.fullmatch(statement.source) for statement in statements))
    names = {alias["name"] for alias in aliases if alias["function"] in functions}
    return not {*program.stubs, *functions, *names}.isdisjoint(tasks)


def is_work_on(
    program: Program, assignment: str, tasks: Collection[str], has_helpers: bool
) -> bool:
    """`has_helpers` if it uses .py files that were handed in with it."""
    share = share_present(program, tasks)
    if program.checks or share > 1 / 2:
        return True
    if program.set_up_for:
        return assignment in program.set_up_for and share > 0
    return defines_any(program, tasks) or (has_helpers and share > 0)
