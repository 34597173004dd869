"""`collect`, `check` and `grade` agree on whether a file is work on an assignment."""

import re
from pathlib import Path

import pytest

from autograder import assignments
from autograder.authoring.notebook import code
from autograder.authoring.source import standalone_answer
from autograder.errors import NeedsReviewError
from autograder.files import write_all
from autograder.sample.notebooks import Handout, dump
from autograder.submission.archive import folder_entries
from autograder.submission.notebooks import Contents, read_cells, unpack
from autograder.submission.work import choose_work
from tests.engine.test_scripts import from_vs_code
from tests.support import AUC, FULL, HW, with_cells

AREA = AUC.replace("roc_auc", "area")


def bare(*sources):
    return {"cells": [code(source) for source in sources]}


def solved(name):
    return Handout(assignments.load(name)).solved()


def answers():
    tasks = assignments.load(HW).tasks
    return [standalone_answer(t.reference, t.name, tuple(t.name for t in tasks)) for t in tasks]


def as_lambdas():
    lambdas = r"\1 = lambda *given: my_\1(*given)\n\ndef my_\1("
    names = "|".join(task.name for task in assignments.load(HW).tasks)
    return bare(*(re.sub(rf"(?m)^def ({names})\(", lambdas, answer) for answer in answers()))


# The file's name, its notebook, its score for HW if it is work on that, and what `check` calls it.
CASES = {
    "lambdas": ("a.ipynb", as_lambdas, FULL, HW),
    "an export of lambdas": ("a.py", as_lambdas, FULL, HW),
    "an alias": ("a.ipynb", lambda: bare(AREA, "roc_auc = area"), 3, HW),
    "another week, with a variable of a task's name": (
        "a.ipynb",
        lambda: with_cells(solved("01_advice"), "rates = [0.1, 0.01]"),
        None,
        "01_advice",
    ),
    "another week's export, which defines and calls a task": (
        "a.py",
        lambda: with_cells(solved("03_bias_variance"), AUC, "roc_auc"),
        None,
        "03_bias_variance",
    ),
    "another course": (
        "a.ipynb",
        lambda: bare("from sklearn.metrics import roc_curve", "rates = roc_curve([1], [1])"),
        None,
        "",
    ),
}


@pytest.mark.parametrize(("file", "notebook", "score", "name"), CASES.values(), ids=CASES)
def test_the_commands_agree(course, run, engine, launcher, file, notebook, score, name):
    data = dump(notebook()) if file.endswith(".ipynb") else from_vs_code(notebook()).encode()
    write_all(Path("first"), {f"{student}/a.py": AUC.encode() for student in "st"})
    write_all(Path("second"), {f"{student}/{file}": data for student in "st"})
    assert run("check", f"second/s/{file}", "--json")["assignment"] == name
    assert engine.grade(unpack(folder_entries(Path("second/s"))), launcher)[0].score == score
    run("collect", HW, "first")
    run("collect", HW, "second", status=0 if score else 1)


def chosen(name, **notebooks):
    contents = Contents([(file, read_cells(dump(cells))) for file, cells in notebooks.items()])
    return choose_work(contents, name, [task.name for task in assignments.load(name).tasks]).file


def test_a_forest_notebook_is_not_work_on_bagging_though_its_helpers_have_two_tasks_names():
    forest = solved("06_forest")
    with pytest.raises(NeedsReviewError, match="week6 is a notebook for 06_forest"):
        chosen("05_bagging", week6=forest)
    assert chosen("05_bagging", week6=forest, week5=solved("05_bagging")) == "week5"


@pytest.mark.parametrize("cells", [answers, lambda: [AUC, 'check("roc_auc")']])
def test_work_that_is_typed_into_another_week_s_notebook_counts(cells):
    assert chosen(HW, old=with_cells(solved("01_advice"), *cells())) == "old"


def test_a_blank_notebook_is_held_if_another_week_s_has_an_answer(handout):
    with pytest.raises(NeedsReviewError, match="blank and old"):
        chosen(HW, blank=handout.filled({}), old=with_cells(solved("01_advice"), AUC))
