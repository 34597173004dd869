"""A Moodle assignment, through its web services."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from typing import Any

from autograder.errors import UserError
from autograder.lms.records import Listing, Parcel, Person, Terms
from autograder.submission.archive import Entry
from autograder.sync.connection import Connection
from autograder.sync.moodle_service import Service
from autograder.sync.remote import Feedback, GradeInLms, Snapshot

LMS = "moodle-api"  # its ids are users', which a download's and a worksheet's are not
PAGE = 500
FEEDBACK_FILE = "feedback.html"
Json = dict[str, Any]


class Moodle:
    def __init__(self, connection: Connection, module: str, our_due: datetime | None) -> None:
        self._connection, self._service = connection, Service(connection)
        self._module, self._our_due = int(module), our_due
        self._assignment: Json = {}
        self._feedback: Json = {}  # of the student last looked at

    def fetch(self) -> Snapshot:
        self._assignment = assignment = self._find_assignment()
        snapshot = Snapshot(Listing(LMS, []), assignment["grade"], allows_extra_credit=False)
        in_teams = bool(assignment["teamsubmission"])
        handed_in = self._handed_in(in_teams)
        extensions = {f["userid"]: f["extensionduedate"] for f in self._get_all("user_flags")}
        scores = {grade["userid"]: _score(grade) for grade in self._get_all("grades")}
        parcels = {}
        for user in self._participants():
            id_, person = user["id"], _person(user)
            key = user.get("groupid", 0) if in_teams else id_
            parcel, is_draft = handed_in.get(key, (None, False))
            person.terms = Terms(
                group=user.get("groupname", "Default group" if in_teams and parcel else ""),
                due=_time(assignment["duedate"]),
                allowed_until=_time(extensions.get(id_)) or self._override(id_, parcel),
                draft=is_draft,
            )
            snapshot.listing.people.append(person)
            # The list of grades leaves out any member of a team who has never opened the page.
            is_known = id_ in scores or not in_teams
            version = parcel.version if parcel else ""
            snapshot.shown[person.id] = GradeInLms(scores.get(id_), version, is_known=is_known)
            if parcel:
                parcels[key] = _with_sender(parcel, person, f"group-{key}")
        snapshot.parcels = list(parcels.values())
        return snapshot

    def look(self, user: str) -> GradeInLms:
        status = self._service.call(
            "mod_assign_get_submission_status", assignid=self._assignment["id"], userid=user
        )
        self._feedback = status.get("feedback", {})
        score = _score(self._feedback.get("grade", {}))
        in_gradebook = self._feedback.get("gradefordisplay") and not status.get("previousattempts")
        return GradeInLms(score, is_fixed=bool(in_gradebook) and score is None)

    def post(self, user: str, score: float, feedback: Feedback) -> None:
        """Saving a grade replaces the comment and the files, so a marker's are sent back too."""
        given = {plugin["type"]: plugin for plugin in self._feedback.get("plugins", ())}
        [comment] = given.get("comments", {}).get("editorfields") or [{"text": "", "format": 1}]
        files = [
            (file["filepath"], file["filename"], self._file(file).read())
            for file in _files(given.get("file", {}))
            if file["filename"] != FEEDBACK_FILE
        ]
        plugins = {
            "assignfeedbackcomments_editor": {"text": comment["text"], "format": comment["format"]},
            "files_filemanager": self._service.upload(
                [*files, ("/", FEEDBACK_FILE, feedback.page)]
            ),
        }
        grade = {"userid": user, "grade": score, "plugindata": plugins}
        grade |= {"attemptnumber": -1, "addattempt": 0, "workflowstate": ""}
        self._service.call(
            "mod_assign_save_grades",
            assignmentid=self._assignment["id"],
            applytoall=0,
            grades=[grade],
        )

    def _find_assignment(self) -> Json:
        module = self._service.call("core_course_get_course_module", cmid=self._module)["cm"]
        courses = self._service.call(
            "mod_assign_get_assignments", courseids=[module["course"]], includenotenrolledcourses=1
        )["courses"]
        found = [
            a for course in courses for a in course["assignments"] if a["cmid"] == self._module
        ]
        if not found:
            raise UserError("lms_url is not an assignment that the token's owner can see.")
        assignment: Json = found[0]
        _refuse_what_would_go_wrong(assignment, module)
        return assignment

    def _handed_in(self, in_teams: bool) -> dict[int, tuple[Parcel, bool]]:
        """By the id of the team or the user. A team's own record has no user."""
        return {
            work["groupid" if in_teams else "userid"]: found
            for work in self._get_all("submissions")
            if bool(work["userid"]) != in_teams and (found := self._parcel(work))
        }

    def _get_all(self, kind: str) -> Iterator[Json]:
        answer = self._service.call(
            f"mod_assign_get_{kind}", assignmentids=[self._assignment["id"]]
        )
        if any(warning["warningcode"] == "1" for warning in answer["warnings"]):
            raise UserError("The token's owner may not grade this assignment in Moodle.")
        for assignment in answer["assignments"]:
            yield from assignment[kind.replace("_", "")]

    def _participants(self) -> Iterator[Json]:
        options = {"assignid": self._assignment["id"], "groupid": 0, "filter": "", "limit": PAGE}
        for skip in count(0, PAGE):
            page = self._service.call(
                "mod_assign_list_participants", skip=skip, includeenrolments=0, **options
            )
            yield from page
            if len(page) < PAGE:
                return

    def _override(self, user: int, parcel: Parcel | None) -> datetime | None:
        """It takes a request for each student, so only those who look late are asked about."""
        usual = _time(self._assignment["duedate"])
        due = usual or self._our_due
        if not (parcel and parcel.time and due and parcel.time > due):
            return usual
        own = self._service.call(
            "mod_assign_get_participant", assignid=self._assignment["id"], userid=user
        )
        return _time(own["duedate"]) or (usual and parcel.time)  # an override may lift the date

    def _parcel(self, work: Json) -> tuple[Parcel, bool] | None:
        """And whether it is a draft."""
        files = [file for p in work["plugins"] if p["type"] == "file" for file in _files(p)]
        if work["status"] == "new" or not (files or work["status"] == "submitted"):
            return None
        facts = [(file["filename"], file["filesize"], file["timemodified"]) for file in files]
        version = f"{work['attemptnumber']} {work['timemodified']} {facts}"
        entries, time = [self._file(file) for file in files], _time(work["timemodified"])
        return Parcel(LMS, "", "", entries, time=time, version=version), work["status"] == "draft"

    def _file(self, file: Json) -> Entry:
        return self._connection.file(file["filename"], file["filesize"], file["fileurl"])


def _refuse_what_would_go_wrong(assignment: Json, module: Json) -> None:
    methods = [area["method"] for area in module.get("advancedgrading", ())]
    if assignment["grade"] <= 0 or any(methods):
        raise UserError("In Moodle, grade this assignment in points, with no rubric or guide.")
    is_blind = assignment["blindmarking"] and not assignment["revealidentities"]
    if is_blind or assignment["markingworkflow"]:
        raise UserError(
            "`sync` cannot grade a Moodle assignment with anonymous submissions or a marking "
            "workflow. Use `collect` and the grading worksheet."
        )
    on = {(c["subtype"], c["plugin"], c["name"], c["value"]) for c in assignment["configs"]}
    if ("assignfeedback", "file", "enabled", "1") not in on:
        raise UserError('In Moodle, turn on the feedback type "Feedback files".')


def _files(plugin: Json) -> list[Json]:
    return [file for area in plugin.get("fileareas", ()) for file in area.get("files", ())]


def _with_sender(parcel: Parcel, person: Person, group_id: str) -> Parcel:
    if group := person.terms.group:  # which is found by its name, so a new name is a new version
        return replace(parcel, lms_id=group_id, name=group, version=f"{parcel.version} {group}")
    return replace(parcel, lms_id=person.id, name=person.name)


def _score(grade: Json) -> float | None:
    score = float(grade.get("grade") or -1)
    return score if score >= 0 else None


def _time(seconds: int | None) -> datetime | None:
    return datetime.fromtimestamp(seconds, UTC) if seconds else None


def _person(user: Json) -> Person:
    aliases = [user[key] for key in ("email", "username", "idnumber") if user.get(key)]
    groups = ", ".join(group["name"] for group in user.get("groups", ()))  # they serve as sections
    return Person(str(user["id"]), user["fullname"], aliases, groups or None)
