"""Which names a piece of code defines and needs, and so which other answers it leans on."""

import builtins
import symtable
from collections.abc import Iterator

Answers = dict[str, str]  # code, by task
AssignmentOf = dict[str, str]  # each task's assignment, in the course's order

GIVEN = {"np", *vars(builtins)}


def defined(code: str) -> set[str]:
    symbols = _table(code).get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def needed(code: str) -> set[str]:
    return set(_global_names(_table(code))) - defined(code) - GIVEN


def relied_on(task: str, answers: Answers, assignment_of: AssignmentOf) -> list[str]:
    """The other tasks whose answers this one needs, written or not, in the course's order.

    It may call any task's function, and the helpers in earlier answers to the same assignment.
    """
    tasks = list(assignment_of)
    found, pending = {task}, [task]
    while pending:
        user = pending.pop()
        earlier = [t for t in tasks[: tasks.index(user)] if assignment_of[t] == assignment_of[user]]
        homes = {name: t for t in earlier for name in defined(answers.get(t, ""))}
        homes |= {t: t for t in tasks}
        new = {homes[name] for name in needed(answers.get(user, "")) if name in homes} - found
        found |= new
        pending += new
    return [other for other in tasks if other in found - {task}]


def _table(code: str) -> symtable.SymbolTable:
    try:
        return symtable.symtable(code, "<answer>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # reported when it is run
        return _table("")


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from _global_names(inner)
