"""check() and progress() in a learner's own kernel."""

import numpy as np
import pytest

from autograder.learner.solution import worked_solution
from autograder.learner.tutor import Tutor
from coursekit import workbook
from coursekit.workbook import Workbook
from tests.support import AUC, HW, auc_that

# Right on every public example, as those are short.
FAILS_LATER = auc_that("if len(y) > 12: return 0.25")


@pytest.fixture
def said(capsys):
    def said(kind, source, call):
        namespace = {"__name__": "__main__", "np": np}
        exec(source, namespace)
        call(kind(HW, namespace))
        return capsys.readouterr().out

    return said


def check(book):
    book.check("roc_auc")


def progress(book):
    book.progress()


def test_after_a_restart_it_says_which_cells_to_run(said):
    text = said(Workbook, "", progress)
    assert "not attempted" not in text
    assert "Run the cell that defines roc_auc, under Task 6" in text
    assert "Run All Cells" in text


@pytest.mark.parametrize("kind", [Workbook, Tutor])
def test_a_helper_whose_cell_was_not_run_is_named(said, kind):
    text = said(kind, auc_that("outer(y)") + "\ndef outer(y): return [inner(v) for v in y]", check)
    assert "It uses inner, which no cell has defined" in text
    assert "hint(" not in text


@pytest.mark.parametrize("call", [check, progress])
def test_an_endless_loop_is_stopped(said, monkeypatch, call):
    monkeypatch.setattr(workbook, "SECONDS", 0.1)
    assert "loop that never ends" in said(Tutor, auc_that("while True: pass"), call)


def test_the_stop_button_is_not_mistaken_for_the_limit(said):
    with pytest.raises(KeyboardInterrupt):
        said(Workbook, auc_that("raise KeyboardInterrupt"), check)


def test_only_self_study_goes_on_to_the_full_checks(said):
    assert "✓ right" in said(Workbook, FAILS_LATER, check)
    text = said(Tutor, FAILS_LATER, check)
    assert all(part in text for part in ("✗", "roc_auc(np.array(", "expected:", "0.25"))
    assert "1 of 9 tasks pass the full checks. Marks: 3 / 22." in said(Tutor, AUC, progress)


def test_a_library_earns_nothing_here_either(said):
    assert "Marks: 0 / 22" in said(Tutor, auc_that("import sklearn"), progress)


def test_questions_that_share_a_name_are_both_within_reach():
    first, third = (worked_solution(f"{a}/more_data") for a in ("01_advice", "03_bias_variance"))
    assert first != third
    assert first in worked_solution("more_data") and third in worked_solution("more_data")


def test_a_handout_says_why_it_has_no_solution(said):
    assert "has no worked solutions" in said(Workbook, "", lambda book: book.solution("roc_auc"))
    assert "def roc_auc" in said(Tutor, "", lambda book: book.solution("roc_auc"))


def test_validate_has_run_every_cell_so_it_blames_the_cell_and_not_the_student(monkeypatch, capsys):
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    check(Workbook(HW, {}))
    report = capsys.readouterr().err
    assert "under Task 6 stops with an error" in report and "not run yet" not in report
