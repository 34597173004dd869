"""`outofbag sync`, against stand-ins that refuse, throttle, hang and page."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from autograder.sample.notebooks import dump
from autograder.sync import connection, moodle
from tests.lms.stand_ins import EXTENDED, HANG, LATE, TOKEN, Canvas, Moodle, Seat
from tests.support import HW, auc_that, mark_by_hand

only_canvas = pytest.mark.parametrize("lms", [Canvas], indirect=True)
only_moodle = pytest.mark.parametrize("lms", [Moodle], indirect=True)


@pytest.fixture(params=[Canvas, Moodle])
def lms(request, policy, monkeypatch):
    monkeypatch.setenv("OUTOFBAG_TOKEN", TOKEN)
    monkeypatch.setattr(connection, "FIRST_WAIT", 0.001)
    monkeypatch.setattr(moodle, "PAGE", 2)
    with closing(request.param()) as server:
        policy(f'lms_url = "{server.url}"')
        yield server
    assert not any(TOKEN.encode() in request.raw for request in server.storage.requests)


@pytest.fixture
def sync(run):
    def sync(*options):
        grades = run("sync", HW, "--json", *options)["grades"]
        return {int(step["user"]): step["action"] for step in grades}

    return sync


def test_a_week(lms, run, sync, right, blank):
    lms.hand_in([1, 2], right, time=LATE, due=EXTENDED)
    lms.hand_in([3], right, time=LATE, comment="- neat plot", feedback=["marker.txt"])
    lms.hand_in([4], b"{cut short")
    lms.hand_in([5], blank)
    lms.seats[6] = Seat()
    assert "Sample 3: 80 / 100. 2 days late" in run("sync", HW)
    assert not any(map(lms.is_saving, lms.requests))

    others = {4: "held", 6: "missing"}
    assert sync("--post") == dict.fromkeys([1, 2, 3, 5], "posted") | others
    assert lms.scores() == {1: 100, 2: 100, 3: 80, 4: None, 5: 0, 6: None}
    assert [len(seat.feedback) for seat in lms.seats.values()] == [1, 1, 2, 0, 1, 0]
    assert (lms.seats[3].comment, lms.seats[3].feedback[0]) == ("- neat plot", "marker.txt")

    lms.requests.clear(), lms.storage.requests.clear()
    assert sync("--post") == dict.fromkeys([1, 2, 3, 5], "up_to_date") | others
    assert not lms.storage.requests
    assert not any(map(lms.is_saving, lms.requests))

    lms.seats[1].score, lms.seats[2].score, lms.seats[3].due = 95, None, EXTENDED
    lms.hand_in([1, 5], right, time=LATE)
    assert sync("--post") == {1: "kept", 2: "kept", 3: "posted", 5: "posted"} | others
    assert lms.scores() == {1: 95, 2: None, 3: 100, 4: None, 5: 80, 6: None}


@only_canvas
def test_changed_checks_regrade_work_that_is_not_new(lms, sync, policy, handout):
    lms.hand_in([1], dump(handout.filled({"roc_auc": auc_that()})))
    sync("--post")
    policy(f'lms_url = "{lms.url}"\ntasks = ["roc_auc"]')
    assert sync("--post") == {1: "posted"}
    assert lms.scores() == {1: 100}


def test_work_that_was_withdrawn_is_not_posted(lms, sync, right):
    lms.hand_in([1], right)
    sync()
    lms.seats[1].file = 0
    assert sync("--post") == {1: "held"}


def test_a_person_s_grade_is_never_replaced(lms, run, sync, right):
    lms.hand_in([1, 2, 3], right)
    lms.seats[1].score, lms.seats[2].score = 50, 100

    def mark_meanwhile(request):
        if lms.is_saving(request):
            lms.seats[3].score = 60

    lms.interfere = mark_meanwhile
    assert sync("--post") == {1: "kept", 2: "posted", 3: "kept"}
    [second] = Path("submitted").glob("*2")
    mark_by_hand(second.name, "roc_auc", 0)
    assert sync("--post") == {1: "kept", 2: "kept", 3: "kept"}
    assert lms.scores() == {1: 50, 2: 100, 3: 60}


def test_a_group_is_fetched_and_marked_once(lms, sync, right, blank):
    lms.hand_in([1, 2], blank, group=3)
    lms.hand_in([3, 4], right, group=1, time=LATE)
    sync("--post")
    assert lms.scores() == {1: 0, 2: 0, 3: 80, 4: 80}
    assert sum(request.method == "GET" for request in lms.storage.requests) == 2
    mark_by_hand("group-Team_3", "roc_auc", 2.2)
    lms.seats[3].due = EXTENDED
    if isinstance(lms, Canvas):  # which would give the second member's grade to both
        assert sync("--post") == {1: "posted", 2: "posted", 3: "held", 4: "held"}
        lms.settings["grade_group_students_individually"] = True
    sync("--post")
    assert lms.scores() == {1: 10, 2: 10, 3: 100, 4: 80}


def test_it_waits_out_throttling_and_silence(lms, run, sync, right, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT", 0.5)
    lms.hand_in([1], right)
    troubles = [HANG, (429, b"", {"Retry-After": "0"}), (403, b"(Rate Limit Exceeded)", {})]
    turns = count()
    lms.interfere = lambda _: troubles.pop(0) if troubles else next(turns) % 2 and (503, b"", {})
    assert sync("--post") == {1: "posted"}
    assert len(lms.seats[1].feedback) == 1
    lms.interfere = lambda _: (429, b"", {})
    assert "stays busy (HTTP 429)" in run("sync", HW, status=1)
    monkeypatch.setattr(connection, "TIMEOUT", 0.02)
    lms.interfere = lambda _: HANG
    assert "does not answer (ReadTimeout)" in run("sync", HW, status=1)


def test_a_run_killed_before_the_answer_is_finished_by_the_next(lms, sync, right):
    lms.hand_in([1, 2], right)
    sync()

    def save_and_kill(request):
        if lms.is_saving(request):
            lms.answer(request)
            os.kill(process.pid, signal.SIGKILL)
            return HANG

    lms.interfere = save_and_kill
    process = subprocess.Popen([sys.executable, "-m", "autograder", "sync", HW, "--post"])
    assert process.wait() == -signal.SIGKILL
    assert lms.scores() == {1: 100, 2: None}
    lms.interfere = lambda _: None
    lms.seats[1].time = LATE  # so the grade that was never confirmed must be known for ours
    assert sync("--post") == {1: "posted", 2: "posted"}
    assert lms.scores() == {1: 80, 2: 100}


@only_canvas
def test_feedback_whose_answer_was_lost_is_not_attached_twice(lms, run, sync, right, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT", 0.5)
    lms.hand_in([1], right)
    lms.interfere = lambda request: lms.is_saving(request) and lms.answer(request) and HANG
    assert "does not answer" in run("sync", HW, "--post", status=1)
    lms.interfere = lambda _: None
    assert sync("--post") == {1: "posted"}
    assert len(lms.seats[1].feedback) == 1


def test_one_failure_is_reported_and_stops_nobody_else(lms, run, sync, right, blank):
    lms.hand_in([1, 2], right)
    lms.hand_in([3], blank)
    sync()
    lms.seats[1].locked = True
    lms.hand_in([3, 4], right)
    lms.storage.interfere = lambda request: request.method == "GET" and (200, right[:99], {})
    said = run("sync", HW, "--post", status=1)
    assert "did not save it" in said
    assert said.count("could not be fetched") == 2
    assert lms.scores() == {1: None, 2: 100, 3: None, 4: None}
    lms.seats[1].locked, lms.storage.interfere = False, lambda _: None
    sync("--post")
    assert set(lms.scores().values()) == {100}


def test_a_bad_token_is_named_and_never_shown(lms, run, monkeypatch):
    for token, problem in [
        ("wrong", "refused the token in"),
        ("a b\nc", "a space"),
        ("", "not set"),
    ]:
        monkeypatch.setenv("OUTOFBAG_TOKEN", token)
        said = run("sync", HW, status=1)
        assert problem in said
        assert "OUTOFBAG_TOKEN" in said
    monkeypatch.setenv("OUTOFBAG_TOKEN", TOKEN)
    status = 200 if isinstance(lms, Moodle) else 403
    lms.interfere = lambda _: (status, {"errorcode": "nopermission", "message": f"no {TOKEN}"}, {})
    said = run("sync", HW, status=1)
    assert "refused" in said
    assert TOKEN not in said
    lms.interfere = lambda _: (200, b"<html>Please sign in", {})
    assert "does not answer as" in run("sync", HW, status=1)


@only_moodle
def test_the_token_reaches_no_student_file_or_other_host(lms, run, sync, handout):
    looks = auc_that("import os", "assert 'OUTOFBAG_TOKEN' not in os.environ")
    lms.hand_in([1], dump(handout.solved(roc_auc=looks)))
    sync("--post")
    assert lms.scores() == {1: 100}
    assert not [p for p in Path().rglob("*") if p.is_file() and TOKEN.encode() in p.read_bytes()]
    lms.interfere = lambda _: (307, b"", {"Location": lms.storage.site})
    assert "another host: refused" in run("sync", HW, status=1)


@only_canvas
def test_what_canvas_would_get_wrong_is_refused(lms, run, sync, policy, right):
    lms.hand_in([1], right, excused=True)
    assert sync("--post") == {1: "excused"}
    for setting, words in [("deducts", "pay twice"), ("anonymize_students", "anonymous")]:
        lms.settings = {setting: True}
        assert words in run("sync", HW, status=1)
    lms.settings = {}
    elsewhere = (200, [], {"Link": f'<{lms.storage.site}/more>; rel="next"'})
    lms.interfere = lambda request: request.path.endswith("/submissions") and elsewhere
    assert "goes on at another host" in run("sync", HW, status=1)
    policy(f'lms_url = "{lms.site}/courses/1"')
    assert "Set lms_url" in run("sync", HW, status=1)


@only_canvas
def test_the_token_is_not_sent_in_the_clear(lms, run, monkeypatch):
    monkeypatch.setattr(connection, "LOOPBACK", ())
    assert "must start with https://" in run("sync", HW, status=1)
    assert not lms.requests
