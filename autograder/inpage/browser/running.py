"""Running the text of an editor as a notebook runs a cell, and passing on what it prints."""

import ast
import io
import re
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from coursekit.checking import full_width
from coursekit.checking.findings import finding
from coursekit.checking.libraries import OFF_LIMITS
from coursekit.language import N_, _

ANSWER_FILE = "<answer>"  # what Python calls the file that an answer is in
MAX_PRINTED = 5_000  # characters
CUT_SHORT = N_("[The rest is not shown.]")

Show = Callable[[str], None]


class _Printer(io.TextIOBase):
    """Sends text on at once, so that the reader sees it even if the code never ends."""

    def __init__(self, show: Show, room: int) -> None:
        self._show, self._room = show, room

    def write(self, text: str) -> int:
        if self._room > 0:
            self._show(text if len(text) < self._room else text[: self._room] + "\n" + _(CUT_SHORT))
            self._room -= len(text)
        return len(text)


@contextmanager
def printing_to(show: Show | None) -> Iterator[None]:
    printer: Any = _Printer(show, MAX_PRINTED) if show else _Printer(print, 0)
    # catch_warnings also makes Python forget which warnings an earlier check has shown.
    with redirect_stdout(printer), redirect_stderr(printer), warnings.catch_warnings():
        warnings.showwarning = _show_warning
        yield


def _show_warning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: object = None,
    line: str | None = None,
) -> None:
    """With the reader's own line, where Python would give a file deep inside NumPy."""
    own = [frame for frame in traceback.extract_stack() if frame.filename == ANSWER_FILE]
    if own:
        function = "" if own[-1].name == "<module>" else f", in {own[-1].name}"
        place = f"{_line(own[-1].lineno)}{function}: "
    else:  # the compiler warns before the answer runs
        place = f"{_line(lineno)}: " if filename == ANSWER_FILE else ""
    print(f"{place}{category.__name__}: {message}")


def _line(number: object) -> str:
    return _("Line {number}").format(number=number)


def run_cell(code: str, namespace: dict[str, Any]) -> str | None:
    """Run it, and print the value of its last line. Return the error that stopped it, if any."""
    try:
        tree = ast.parse(code, ANSWER_FILE)
        last = tree.body[-1] if tree.body else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compile(tree, ANSWER_FILE, "exec"), namespace)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), ANSWER_FILE, "eval"), namespace)
            if value is not None:
                print(repr(value))
    except BaseException as error:
        return _explain(error)
    return None


def _explain(error: BaseException) -> str:
    library = (error.name or "").partition(".")[0] if isinstance(error, ImportError) else ""
    if library in OFF_LIMITS:
        return str(finding("library", library=library))
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == ANSWER_FILE]
    lines = [*traceback.format_list(own[-1:]), *traceback.format_exception_only(error)]
    text = re.sub(
        rf'  File "{ANSWER_FILE}", line (\d+)',
        lambda found: _line(found[1]),
        "".join(lines),
    )
    advice = full_width.advice(error.msg or "") if isinstance(error, SyntaxError) else ""
    return f"{text[:MAX_PRINTED].strip()}\n{advice}".strip()
