"""The Python behind the page's tasks, run here and not in Pyodide."""

import json

import nbformat
import pytest
from nbformat import v4

from autograder import assignments
from autograder.authoring.exercises import generated_files
from autograder.inpage.browser.page_api import PageApi
from autograder.inpage.markup import solution
from autograder.learner.check import check
from coursekit.language import phrase, speaking
from coursekit.properties.forest import WRONG_COUNT

COURSE = [assignments.load(name) for name in ("01_advice", "06_forest")]
ASSIGNMENT_OF = {task.name: each.name for each in COURSE for task in each.tasks}
GINI = "def gini(y):\n    return sum(np.mean(y == k) * np.mean(y != k) for k in set(y))"
USES_SHARES = "def gini(y):\n    return np.sum(shares(y) * (1 - shares(y)))"
SHARES = "def shares(y):\n    return np.array([*Counter(y.tolist()).values()]) / len(y)"
HALF_MSE = "def half_mse(y, y_pred):\n    return np.mean((y - y_pred) ** 2) / 2"


def api(checks="full_checks:FullChecks", printed=None):
    return PageApi(ASSIGNMENT_OF, f"autograder.inpage.browser.{checks}", (printed or []).append)


def notebook(*sources):
    return nbformat.writes(v4.new_notebook(cells=[*map(v4.new_code_cell, sources)]))


@pytest.mark.parametrize("checks", ["full_checks:FullChecks", "public_checks:PublicChecks"])
@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def gini(y):\n    raise NotImplementedError()", "Replace `raise"),
        ("def gini(y):\n    return (1", "Line 2"),
        ("x = 1 / 0\n" + GINI, "ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ("def Gini(y):\n    return 0", "no function named gini"),
        ("from solutions.forest import gini", "It uses solutions"),
        ("def gini(y):\n    return 0.1", "expected:"),
        ("def gini(y):\n    return entropy(y)", "calls entropy, which you have not written"),
    ],
)
def test_what_is_wrong_is_named(checks, code, said):
    verdict = api(checks).check("gini", {"gini": code})
    assert not verdict["right"]
    assert said in verdict["message"]


def test_only_the_answers_that_are_needed_run():
    answers = {
        "half_mse": "raise AssertionError",
        "gini": f"from collections import Counter\n{SHARES}\n{USES_SHARES}\nprint('not shown')",
        "entropy": "def entropy(y):\n    return -np.sum(shares(y) * np.log2(shares(y)))\n1 + 1",
        "gain_ratio": "def shares(y): return 0",
    }
    printed = [""]
    assert api(printed=printed).check("entropy", answers)["right"]
    assert "".join(printed) == "2\n"


def test_an_error_below_the_function_is_shown_and_costs_nothing():
    printed = [""]
    assert api(printed=printed).check("gini", {"gini": f"{GINI}\nprint('x' * 10**6)"})["right"]
    assert len("".join(printed)) < 6000
    printed = [""]
    assert api(printed=printed).check("gini", {"gini": f"{GINI}\ngini()"})["right"]
    assert "TypeError" in "".join(printed)


def test_an_answer_from_another_assignment_travels_with_the_one_that_calls_it(tmp_path):
    code = "def gini(y):\n    return 2 * half_mse(np.array([np.sqrt(plain(y))]), 0)\n"
    answers = {"half_mse": HALF_MSE, "gini": code + GINI.replace("gini", "plain")}
    assert api().check("gini", answers)["right"]
    handout = generated_files(COURSE[1])["06_forest.ipynb"].decode()
    (file := tmp_path / "mine.ipynb").write_text(
        api().notebook_with_answers(handout, answers), "utf-8"
    )
    nbformat.validate(json.loads(file.read_text("utf-8")))
    assert check(file).score == COURSE[1].tasks[0].points
    assert api().answers_in_notebook(file.read_text("utf-8")) == {"answers": answers}


@pytest.mark.parametrize(
    "cells",
    [
        ["%matplotlib inline\nfrom collections import Counter", USES_SHARES, SHARES, "gini([1])"],
        [f"from collections import Counter\n{SHARES}\n{HALF_MSE}\n{USES_SHARES}"],
        ["def gini(y):\n    return 0", f"%%time\n{GINI}", "def gini(y):\n    raise Exception()"],
    ],
)
def test_an_answer_is_taken_from_any_notebook_with_what_it_needs(cells):
    answers = api().answers_in_notebook(notebook(*cells))["answers"]
    assert api().check("gini", {"gini": answers["gini"]})["right"]


def test_broken_code_is_not_lost_and_a_file_with_no_answers_changes_nothing():
    assert api().answers_in_notebook(notebook("def gini(y:")) == {
        "answers": {"gini": "def gini(y:"}
    }
    handout = generated_files(COURSE[0])["01_advice.ipynb"].decode()
    for text, cause in [(handout, "no answer"), ("", "empty"), (handout[:99], "cut short")]:
        assert cause in api().answers_in_notebook(text)["error"]


def test_a_worked_solution_does_not_repeat_the_statement():
    assert solution(COURSE[0].tasks[0], COURSE[0]).count('"""') == 0


def test_a_warning_names_the_learners_line_and_no_file_of_ours():
    code = GINI.replace("\n", "\n    np.mean([])\n    np.log(0)\n") + "\nnp.ones(1) / 0\n1 is 1"
    printed = [""]
    page = api(printed=printed)
    for _ in range(2):  # Python would show each warning only once
        printed.clear()
        assert page.check("gini", {"gini": code})["right"]
        lines = "".join(printed).splitlines()
        assert "Line 2, in gini: RuntimeWarning: Mean of empty slice" in lines
        assert "Line 3, in gini: RuntimeWarning: divide by zero encountered in log" in lines
        assert "Line 5: RuntimeWarning: divide by zero encountered in divide" in lines
        assert any(line.startswith("Line 6: SyntaxWarning") for line in lines)
        assert not any(".py" in line or "<" in line for line in lines)


def test_a_rules_complaint_is_in_the_readers_language():
    one_tree = "def random_forest(grow, X, y, n_trees, rng):\n    return grow(X, y, rng)"
    with speaking():
        chinese = PageApi(
            ASSIGNMENT_OF, "autograder.inpage.browser.public_checks:PublicChecks", print, "zh"
        )
        chinese.check("half_mse", {"half_mse": HALF_MSE})
        verdict = chinese.check("random_forest", {"random_forest": one_tree})
        assert phrase(WRONG_COUNT) in verdict["message"]
    assert WRONG_COUNT not in verdict["message"]
