"""Fetch, grade, and post or show what would be posted."""

import re
from dataclasses import dataclass

from tqdm import tqdm

from autograder.batch.grade import grade
from autograder.course.folder import SETTINGS_FILE, Course
from autograder.course.store import open_store
from autograder.errors import UserError
from autograder.lms.collect import Collected, Collector
from autograder.marks.sheet import MarkSheet, mark_sheet
from autograder.sync.canvas import Canvas
from autograder.sync.connection import Connection, token_from_environment
from autograder.sync.ledger import Ledger
from autograder.sync.moodle import Moodle
from autograder.sync.posting import Poster, Step
from autograder.sync.remote import Remote, Snapshot

SITE = r"(?P<site>https?://[^\s@?#]+?)"
CANVAS = re.compile(rf"{SITE}/courses/(?P<course>\d+)/assignments/(?P<assignment>\d+)")
MOODLE = re.compile(rf"{SITE}/mod/assign/view\.php\?(?:.*&)?id=(?P<module>\d+)")


@dataclass
class Synced:
    collected: Collected
    out_of: float
    grades: list[Step]
    notes: list[str]


def sync(course: Course, name: str, post: bool) -> Synced:
    """Hold the course's lock while calling this."""
    course.require(name)
    remote, place = _connect(course, name)
    snapshot = remote.fetch()
    collected = _collect(course, name, snapshot, place)
    sheet = _graded_sheet(course, name, collected)
    with open_store(course, name) as store:
        poster = Poster(sheet, remote, snapshot, Ledger(store, place))
        steps = poster.plan(collected.not_fetched)
        waiting = [step for step in steps if step.action == "to_post"]
        if post and waiting:
            from autograder.reports.feedback import write_pages_of  # slow, and seldom needed

            store.commit()
            pages = write_pages_of(sheet, course, {step.folder for step in waiting})
            list(tqdm(poster.post(waiting, pages), "Posting", len(waiting), disable=None))
    return Synced(collected, snapshot.out_of, steps, sheet.warnings)


def _graded_sheet(course: Course, name: str, collected: Collected) -> MarkSheet:
    """Most runs have nothing to grade, and then need read the class's work only once."""
    if not (collected.new or collected.replaced):
        sheet = mark_sheet(course, name, allow_ungraded=True)
        if all(mark.result and not mark.result.retry for mark in sheet.marks if mark.folder):
            return sheet
    grade(course, name)
    return mark_sheet(course, name, allow_ungraded=True)


def _connect(course: Course, name: str) -> tuple[Remote, str]:
    settings = course.settings
    url = settings.of(name).lms_url.strip()
    if match := CANVAS.match(url):
        connection = Connection(match["site"], token_from_environment(), bearer=True)
        we_deduct = bool(settings.late.percent_per_day)
        return Canvas(connection, match["course"], match["assignment"], we_deduct), match[0]
    if match := MOODLE.match(url):
        connection = Connection(match["site"], token_from_environment(), bearer=False)
        place = f"{match['site']}/mod/assign/view.php?id={match['module']}"
        return Moodle(connection, match["module"], settings.due(name)), place
    raise UserError(
        f"Set lms_url under [assignments.{name}] in {SETTINGS_FILE} to the address of the "
        "assignment's page: https://…/courses/12/assignments/345 in Canvas, or "
        "https://…/mod/assign/view.php?id=345 in Moodle."
    )


def _collect(course: Course, name: str, snapshot: Snapshot, place: str) -> Collected:
    with open_store(course, name) as store:
        collector = Collector(course, name, store)
        collector.register.take(snapshot.listing)
        collector.take(snapshot.parcels, place, {})
    collector.report.lms = snapshot.listing.lms
    return collector.report
