from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from autograder.files import write_all
from autograder.lms.adapters.disguises import as_comments
from autograder.reports.markup import markdown
from tests.support import AUC, AUC_WITHOUT_TIES, HW, hand_in, mark_by_hand


def page(student):
    return BeautifulSoup(Path("feedback", student, HW, f"{HW}.html").read_bytes(), "html.parser")


def text(student):
    return " ".join(page(student).main.get_text().split())


def test_an_answer_is_rendered_and_can_do_nothing(course, run):
    run("feedback", HW)
    answer = page("007").select_one(".answer")
    assert answer.strong.text == "stays"
    assert [number.text for number in answer.mfrac("mn")] == ["0.45", "0.475"]
    assert answer.select_one("math[display=block] mo").text == "<"
    assert "costs $5 or $6" in answer.text
    assert [image["src"][:22] for image in answer("img")] == ["data:image/png;base64,"]
    assert not answer.select("script, [onerror], [href]")
    assert rb"$\frac{0.45}{0.475}$" in as_comments(page("007").encode())


@pytest.mark.parametrize("tex", [r"\frac{", r"\nosuch x", r"\def\a{\a\a}\a", "x+" * 1001])
def test_a_formula_that_cannot_be_shown_stays_as_typed(tex):
    assert markdown(f"${tex}$") == f"<p><code>${tex}$</code></p>\n"


def test_a_comment_keeps_its_lines_and_no_tags():
    text = "<b>One</b> $\\text{&#60;b&#62;}$ $\\style{color:red}{x}$\n[two](javascript:alert(1))"
    soup = BeautifulSoup(markdown(text, breaks=True), "html.parser")
    assert soup.br and soup.text.startswith("<b>One</b>")
    assert not soup.select("b, a, [style]")


def test_lateness_and_overrides(course, run):
    run("feedback", HW)
    assert "18.99 so far, of 26" in text("007")
    assert "✗ roc_auc: 2.1 / 3" in text("007")
    times = "deadline was 2026-03-01 23:59:00 UTC. You handed it in at 2026-03-02 10:30:00 UTC."
    assert times in text("007")
    mark_by_hand("007", "roc_auc", 3)
    mark_by_hand("s2", "roc_auc", 1)
    run("feedback", HW)
    assert "✓ roc_auc: 3 / 3" in text("007") and not page("007").select(".wrong")
    assert "✗ roc_auc: 1 / 3" in text("s2")


def test_held_work_is_shown_without_what_is_meant_for_markers(course, run, handout):
    hand_in("s6", handout.solved()).rename(f"submitted/s6/{HW}/one.ipynb")
    hand_in("s6", handout.solved(roc_auc=AUC_WITHOUT_TIES)).rename(f"submitted/s6/{HW}/two.ipynb")
    run("grade", HW)
    run("feedback", HW)
    assert "Not marked yet" in text("s5") and "import no_such_module" in text("s5")
    assert "Your code in two.ipynb" in text("s6") and "gaps.size" in text("s6")
    for student in ("s3", "s5", "s6"):
        assert "Left to mark" not in text(student) and "Not found here" not in text(student)


@pytest.mark.parametrize(
    "files",
    [
        {"one.py": AUC.encode(), "two.py": AUC_WITHOUT_TIES.encode()},
        {"one.py": AUC_WITHOUT_TIES.encode(), "hw.ipynb": b'{"cells": ['},
        {"one.py": f"{AUC_WITHOUT_TIES}\n# 完成".encode("gbk")},
        {**{f"helper{n}.py": b"x = 1" for n in range(5)}, "one.py": AUC.encode(), "z.ipynb": b""},
    ],
    ids=["two exports", "beside a damaged notebook", "not UTF-8", "among helpers"],
)
def test_a_held_script_is_shown_to_the_marker_and_the_student(course, run, files):
    write_all(Path("submitted", "s6", HW), files)
    results = {result["student"]: result for result in run("grade", HW, "--json")}
    assert results["s6"]["status"] == "needs_review"
    assert "gaps.size" in Path("autograded", "s6", HW, f"{HW}.ipynb").read_text(encoding="utf-8")
    run("feedback", HW)
    assert "Your code in one.py" in text("s6") and "gaps.size" in text("s6")
