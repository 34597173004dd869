"""Canvas's REST API.

It goes through canvasapi's Requester, and not its objects: they keep every page in memory, and
try to read every field of every submission as a date.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from canvasapi import exceptions
from canvasapi.requester import Requester
from canvasapi.util import combine_kwargs

from autograder.course.folder import SETTINGS_FILE
from autograder.errors import UserError
from autograder.lms.adapters.canvas import TEST_STUDENT, reply_to
from autograder.lms.records import Listing, Parcel, Person, Terms
from autograder.sync.connection import Connection, RefusedError, bad_token
from autograder.sync.remote import Feedback, GradeInLms, Snapshot

Json = dict[str, Any]


class Canvas:
    def __init__(
        self, connection: Connection, course: str, assignment: str, we_deduct: bool
    ) -> None:
        self._connection, self._we_deduct = connection, we_deduct
        self._api = Requester(connection.site, "")  # the connection adds the token
        self._api._session = connection
        self._course = f"courses/{course}"
        self._assignment = f"{self._course}/assignments/{assignment}"
        self._feedback_names: set[str] = set()  # in the comments of the student last looked at

    def fetch(self) -> Snapshot:
        assignment = self._ask("GET", self._assignment, override_assignment_dates=False)[0]
        self._refuse_what_would_go_wrong(assignment)
        snapshot = Snapshot(Listing("canvas", []), assignment["points_possible"])
        snapshot.one_grade_a_group = not assignment.get("grade_group_students_individually")
        sections = self._sections()
        groups: dict[tuple[int, str], list[tuple[Person, Parcel]]] = defaultdict(list)
        for work in self._pages(f"{self._assignment}/submissions", include=["user", "group"]):
            person = _person(work, _time(assignment.get("due_at")))
            if person.name in TEST_STUDENT:
                continue
            person.section = ", ".join(sections[person.id])
            snapshot.listing.people.append(person)
            snapshot.shown[person.id] = _shown(work)
            group = work.get("group") or {}
            if work.get("submitted_at") and group.get("id"):
                groups[group["id"], group["name"]].append((person, self._parcel(person, work)))
            elif work.get("submitted_at"):
                snapshot.parcels.append(self._parcel(person, work))
        for (id_, name), members in groups.items():
            snapshot.parcels += _group_parcels(id_, name, members)
        return snapshot

    def look(self, user: str) -> GradeInLms:
        path = f"{self._assignment}/submissions/{user}"
        work = self._ask("GET", path, include=["submission_comments"])[0]
        files = (c.get("attachments") or () for c in work.get("submission_comments", ()))
        self._feedback_names = {file["display_name"] for own in files for file in own}
        return _shown(work)

    def post(self, user: str, score: float, feedback: Feedback) -> None:
        path, name = f"{self._assignment}/submissions/{user}", f"feedback-{feedback.fingerprint}"
        changes: Json = {"submission": {"posted_grade": str(score)}}
        # An interrupted run may have attached it already.
        if not any(attached.startswith(name) for attached in self._feedback_names):
            file = self._upload(f"{path}/comments/files", f"{name}.html", feedback.page)
            changes["comment"] = {"text_comment": "Your feedback is attached.", "file_ids": [file]}
        self._ask("PUT", path, **changes)

    def _upload(self, path: str, name: str, page: bytes) -> int:
        slot = self._ask("POST", path, name=name, size=len(page), content_type="text/html")[0]
        response = self._connection.post(
            slot["upload_url"], data=slot["upload_params"], files={"file": (name, page)}
        )
        try:
            return int(response.json()["id"])
        except (ValueError, KeyError):
            raise RefusedError(f"Canvas refused the page (HTTP {response.status_code}).") from None

    def _refuse_what_would_go_wrong(self, assignment: Json) -> None:
        in_points = assignment.get("grading_type") not in ("pass_fail", "not_graded")
        if not (in_points and assignment.get("points_possible")):
            raise UserError("In Canvas, give this assignment points, and grade it in them.")
        if assignment.get("anonymize_students") or assignment.get("moderated_grading"):
            raise UserError("`sync` cannot grade an anonymous or moderated Canvas assignment.")
        if self._we_deduct and self._canvas_deducts():
            raise UserError(
                "Canvas has a late policy too, so late work would pay twice. "
                f"Turn that off, or set percent_per_day = 0 in {SETTINGS_FILE}."
            )

    def _canvas_deducts(self) -> bool:
        try:
            policy = self._ask("GET", f"{self._course}/late_policy")[0]["late_policy"]
        except RefusedError as error:
            if isinstance(error.__cause__, exceptions.ResourceDoesNotExist):
                return False
            raise
        return bool(policy["late_submission_deduction_enabled"])

    def _sections(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for section in self._pages(f"{self._course}/sections", include=["students"]):
            for student in section.get("students") or ():
                found[str(student["id"])].append(section["name"])
        return found

    def _parcel(self, person: Person, work: Json) -> Parcel:
        files = [
            (file["id"], self._connection.file(file["display_name"], file["size"], file["url"]))
            for file in work.get("attachments") or ()
        ]
        return Parcel(
            "canvas",
            person.id,
            person.name,
            [entry for _, entry in files],
            time=_time(work["submitted_at"]),
            attachment=max((id_ for id_, _ in files), default=0),
            address=reply_to(files) if files else "",
            version=_shown(work).version,
        )

    def _pages(self, path: str, **query: Any) -> Iterator[Json]:
        page, following = self._ask("GET", path, per_page=100, **query)
        yield from page
        while following:
            if not self._connection.is_the_lms(following):
                raise UserError("Canvas says that its list goes on at another host. Check lms_url.")
            page, following = self._ask("GET", path, following)
            yield from page

    def _ask(self, method: str, path: str, url: str = "", **query: Any) -> tuple[Any, str]:
        """The answer, and the address of its next page if there is one."""
        try:
            response = self._api.request(method, path, _url=url, _kwargs=combine_kwargs(**query))
            return response.json(), response.links.get("next", {}).get("url", "")
        except exceptions.InvalidAccessToken:
            raise bad_token("Canvas") from None
        except exceptions.CanvasException as error:
            said = self._connection.quoted(error)
            raise RefusedError(
                f"Canvas refused {path}: {said}. Check lms_url, and that the token is a teacher's."
            ) from error
        except ValueError:
            raise UserError(f"{self._connection.site} does not answer as Canvas does.") from None


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _shown(work: Json) -> GradeInLms:
    files = sorted(file["id"] for file in work.get("attachments") or ())
    version = f"{work['submitted_at']} {files}" if work.get("submitted_at") else ""
    score = work.get("entered_score", work.get("score"))  # before Canvas's own late policy
    if work.get("late_policy_status") == "missing" and (work.get("grader_id") or 0) <= 0:
        score = None  # Canvas's automatic mark for missing work is nobody's decision
    return GradeInLms(score, version, bool(work.get("excused")))


def _person(work: Json, usual: datetime | None) -> Person:
    user, own = work["user"], _time(work.get("cached_due_date"))
    forgiven = work.get("late_policy_status") in ("none", "extended") or (usual and not own)
    limits = [own, _time(work.get("submitted_at")) if forgiven else None]
    terms = Terms(
        group="",
        due=min(filter(None, (usual, own)), default=None),
        allowed_until=max(filter(None, limits), default=None),
        excused=bool(work.get("excused")),
    )
    aliases = [str(user[key]) for key in ("id", "login_id", "sis_user_id") if user.get(key)]
    return Person(str(user["id"]), user.get("sortable_name") or user["name"], aliases, terms=terms)


def _group_parcels(id_: int, name: str, members: list[tuple[Person, Parcel]]) -> list[Parcel]:
    """Each member has a copy of the work. One who has left the group keeps an older copy."""
    latest = max((parcel for _, parcel in members), key=lambda parcel: parcel.version)
    for person, parcel in members:
        person.terms.group = name if parcel.version == latest.version else ""
    alone = [parcel for person, parcel in members if not person.terms.group]
    version = f"{latest.version} {name}"
    return [
        replace(latest, lms_id=f"group-{id_}", name=name, attachment=0, version=version),
        *alone,
    ]
