"""What a check found, as a code and values, and the sentence that tells a person."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from coursekit.checking import full_width
from coursekit.language import N_, _, phrase
from coursekit.language.widths import width

SENTENCES = {
    "passed": N_("All checks passed."),
    "not_attempted": N_("Not attempted."),
    "not_found": N_("No function named {name} was found."),
    "hidden_by_variable": N_(
        "A variable named {name} hides your function. Rename it and run again."
    ),
    "library": N_("It uses {library}, which is not allowed in these answers. Write it with NumPy."),
    "syntax": N_("It has a syntax error.\n{detail}"),
    "earlier_error": N_("Cell {cell} has a line that it may need, and that line failed: {detail}"),
    "upstream": N_("It calls your {tasks}, which lost marks too. Start there."),
    "mistake": N_("Likely mistake: {message}"),
    # What is wrong with one result
    "none": N_("It returns None. Is a `return` missing?"),
    "shape": N_("The result has the wrong length or shape."),
    "value": N_("The result has the wrong value."),
    "form": N_("The result does not have the form that the task describes."),
    "rule": "{message}",
    "raises": N_("It raises {error}."),
    "raises_own": N_("It raises an error."),
    "changed": (
        N_("It changes one of its arguments. Work on a copy: the caller still needs the original.")
    ),
    "gate": N_("The other checks earn marks only once '{title}' passes."),
    "call": N_("For example:\n{call}"),
    # Limits
    "cpu": N_("It used more than {seconds} seconds of CPU time. Is there a loop that never ends?"),
    "idle": N_("It waits for something that never comes."),
    "memory": N_("It needs more than {megabytes} MB of memory."),
    "threads": N_("It started more than {threads} threads."),
    "files": N_("It wrote too many files, or too much to them."),
    "too_large": N_("Its result is far too large."),
    "too_deep": N_("Its result nests too deeply."),
    "crashed": N_("It ended the Python process, by exiting or crashing."),
}
FAILS = N_("Fails {titles}: {fault}")
ROWS = {"expected": N_("expected:"), "got": N_("got:"), "raised": N_("raised:")}


@dataclass(frozen=True)
class Finding:
    """Logic and stored keys use `code`, and the ids among `values`; never the sentence."""

    code: str
    values: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        text = _(SENTENCES[self.code]).format_map(_translated(self.values))
        if self.code in ("syntax", "earlier_error"):
            text = f"{text}\n{full_width.advice(self.values['detail'])}".rstrip()
        if titles := self.values.get("titles"):
            text = _(FAILS).format(
                titles=_(", ").join(_("'{title}'").format(title=_(t)) for t in titles), fault=text
            )
        return "\n".join([text, *(_row(*row) for row in self.values.get("rows", ()))])


def finding(code: str, **values: Any) -> Finding:
    return Finding(code, values)


def sentences(findings: Iterable[Finding]) -> str:
    return "\n".join(map(str, findings))


def _translated(values: dict[str, Any]) -> dict[str, Any]:
    """These values are English, from an assignment or from the grader."""
    words = {name: values[name] for name in ("message", "title", "detail") if name in values}
    return values | {
        name: _(text) if _(text) != text else phrase(text) for name, text in words.items()
    }


def _row(role: str, label: str, value: str, kind: str) -> str:
    heading = _(ROWS[role])
    value = phrase(value) if role == "raised" else value
    named = f"{label} = {value}" if label else value
    row = f"  {heading}{' ' * (len(ROWS['expected']) - width(heading))} {named}"
    return f"{row}  ({phrase(kind)})" if kind else row
