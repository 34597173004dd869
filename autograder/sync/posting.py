"""Deciding what to post, posting it, and reading it back."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from autograder.course.freshness import digest_of
from autograder.lms.filing import NotFetchedError
from autograder.marks.export import note_on
from autograder.marks.sheet import Mark, MarkSheet
from autograder.sync.connection import RefusedError
from autograder.sync.ledger import Ledger, Posted, same
from autograder.sync.remote import Feedback, GradeInLms, Remote, Snapshot

Action = Literal["to_post", "posted", "up_to_date", "kept", "held", "missing", "excused", "failed"]
CHANGED_THERE = "A person set or cleared this grade in the LMS."


@dataclass
class Step:
    """What happens to one student's grade."""

    student: str
    name: str
    action: Action
    score: float | None = None
    in_lms: float | None = None
    note: str = ""
    user: str = ""  # their id in the LMS
    folder: str = ""


class Poster:
    def __init__(
        self, sheet: MarkSheet, remote: Remote, snapshot: Snapshot, ledger: Ledger
    ) -> None:
        self._sheet, self._remote, self._snapshot, self._ledger = sheet, remote, snapshot, ledger

    def plan(self, not_fetched: Collection[str]) -> list[Step]:
        steps = {mark.student: self._step(mark, not_fetched) for mark in self._sheet.marks}
        if self._snapshot.one_grade_a_group:
            for members in self._sheet.members.values():
                _hold_unless_alike([steps[mark.student] for mark in members])
        return list(steps.values())

    def _step(self, mark: Mark, not_fetched: Collection[str]) -> Step:
        listed = self._sheet.roster.students.get(mark.student)
        user = listed.lms_ids.get(self._snapshot.listing.lms, "") if listed else ""
        shown = self._snapshot.shown.get(user)
        in_lms = shown.score if shown else None
        step = Step(mark.student, mark.name, "held", None, in_lms, mark.reason, user)
        if mark.folder in not_fetched or (shown and shown.version and mark.state == "missing"):
            return replace(step, action="failed", note="Their work could not be fetched.")
        if mark.state == "missing" or mark.state == "excused":
            return replace(step, action=mark.state)
        if shown is None:
            return replace(step, note="They are not on the LMS's list.")
        if mark.receipt and mark.receipt.version and not shown.version:
            return replace(step, note="The LMS no longer has their work.")
        return self._scored(step, mark, shown) if mark.state == "ready" else step

    def _scored(self, step: Step, mark: Mark, shown: GradeInLms) -> Step:
        share = mark.final / self._sheet.max_score
        share = max(0, share if self._snapshot.allows_extra_credit else min(1, share))
        step.score = round(share * self._snapshot.out_of, 2)
        step.folder, step.note = mark.folder or "", note_on(mark)
        return self._compare(step, shown)

    def _compare(self, step: Step, shown: GradeInLms) -> Step:
        before = self._ledger.of(step.user)
        was_sent = not before.pending and before.fingerprint == self._fingerprint(step)
        if not shown.is_known:
            if was_sent and same(before.score, step.score):
                return replace(step, action="up_to_date")
            shown = self._snapshot.shown[step.user] = self._look(step.user)
        step.in_lms, agrees = shown.score, same(shown.score, step.score)
        if agrees and was_sent:
            return replace(step, action="up_to_date")
        if agrees or before.may_replace(shown):
            return replace(step, action="to_post")
        return replace(step, action="kept", note=CHANGED_THERE)

    def _look(self, user: str) -> GradeInLms:
        return replace(self._remote.look(user), version=self._snapshot.shown[user].version)

    def _fingerprint(self, step: Step) -> str:
        """Of what the page says. Writing every page to compare it would take far longer."""
        mark = self._sheet.submissions[step.folder]
        messages = [task.message for task in mark.result.tasks] if mark.result else []
        comments = sorted(item for item in mark.comments.items() if item[1])
        work = mark.receipt and mark.receipt.digest
        facts = [work, sorted(mark.scores.items()), messages, comments, mark.late.percent]
        return digest_of([repr(facts).encode()])[:8]

    def post(self, steps: list[Step], pages: dict[str, Path]) -> Iterator[Step]:
        """Carry out each step, and yield it with its outcome."""
        intended = {}
        for step in steps:
            intended[step.user] = before = self._ledger.of(step.user)
            # A person's grade stays theirs, even while it agrees with ours.
            if step.score is not None and before.may_replace(self._snapshot.shown[step.user]):
                before.pending = sorted({*before.pending, step.score})
        self._ledger.write(intended)
        for step in steps:
            try:
                self._post(step, intended[step.user], pages[step.folder])
            except (RefusedError, NotFetchedError) as error:
                step.action, step.note = "failed", str(error)
            yield step

    def _post(self, step: Step, before: Posted, page: Path) -> None:
        assert step.score is not None
        # Grading takes a while, and a person may have been at work meanwhile.
        now = self._look(step.user)
        if not (same(now.score, step.score) or before.may_replace(now)):
            step.action, step.in_lms, step.note = "kept", now.score, CHANGED_THERE
            return
        fingerprint = self._fingerprint(step)
        self._remote.post(step.user, step.score, Feedback(page.read_bytes(), fingerprint))
        step.in_lms = self._look(step.user).score
        if not same(step.in_lms, step.score):
            raise RefusedError("The LMS did not save it. Is the grade locked or overridden there?")
        ours = step.score if before.pending else before.score
        self._ledger.write(
            {step.user: Posted(score=ours, version=now.version, fingerprint=fingerprint)}
        )
        step.action = "posted"


def _hold_unless_alike(members: list[Step]) -> None:
    counted = [step for step in members if step.action != "excused"]
    if len({step.score for step in counted}) > 1 or any(s.action == "kept" for s in counted):
        for step in (step for step in counted if step.action == "to_post"):
            step.action = "held"
            step.note = (
                "The members' grades differ, and the LMS gives a group one. "
                'Turn on "Assign grades to each student individually".'
            )
