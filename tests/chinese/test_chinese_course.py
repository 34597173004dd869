"""A course in Chinese, and a class that mixes the languages."""

import json
import os
import re
from pathlib import Path

import nbformat
import pytest

from autograder import assignments
from autograder.authoring.notebook import source_notebook
from autograder.authoring.prose import statement
from autograder.authoring.single_file import single_file
from autograder.course.folder import Course
from autograder.course.store import open_store
from autograder.gradescope.run import for_gradescope
from autograder.inpage.browser.running import run_cell
from autograder.sample.notebooks import Handout, dump
from book._ext.notebooks import write_missing
from coursekit.language import speaking
from tests.support import (
    AUC,
    AUC_WITHOUT_TIES,
    HW,
    WITHOUT_TIES,
    configure,
    gradebook_scores,
    hand_in,
    index_of,
    task_of,
    tool,
)

IN_CHINESE = {'language = "en"': 'language = "zh"'}


def is_chinese(text):
    return bool(re.search("[\u4e00-\u9fff]", text))


@pytest.fixture(scope="module")
def chinese():
    with speaking("zh"):
        return Handout(assignments.load(HW))


def test_a_mixed_class_gets_the_same_marks_and_a_change_of_language_regrades_nothing(
    course, run, handout, chinese
):
    hand_in("ann", handout.solved(roc_auc=AUC_WITHOUT_TIES))
    hand_in("bo", chinese.solved(roc_auc=AUC_WITHOUT_TIES))
    hand_in("cai", chinese.filled({}))
    run("grade", HW)
    assert gradebook_scores() == {"ann": WITHOUT_TIES, "bo": WITHOUT_TIES, "cai": 0}
    graded = {file: file.stat().st_mtime_ns for file in Path("autograded").rglob("*.ipynb")}

    configure("", IN_CHINESE)
    run("release", HW)
    run("grade", HW)
    run("feedback", HW)
    assert {file: file.stat().st_mtime_ns for file in graded} == graded
    page = Path("feedback", "ann", HW, f"{HW}.html").read_text(encoding="utf-8")
    assert 'lang="zh-CN"' in page and "可能的错误" in page and "/zh/book/" in page
    assert "未作答。" in Path("feedback", "cai", HW, f"{HW}.html").read_text(encoding="utf-8")
    released = Path("release", HW, f"{HW}.ipynb").read_text(encoding="utf-8")
    assert (
        "如何提交" in released and "# 在这里写你的代码" in released and "YOUR CODE" not in released
    )

    words = Path("release", HW, "coursekit/language/zh.json").read_text(encoding="utf-8")
    assignment = handout.assignment
    secrets = [q.model_answer for q in assignment.questions] + [assignment.tasks[0].explanation]
    assert not any(" ".join(secret.split())[:40] in words for secret in secrets)

    run("exam", "final", "--chapters", "4")
    assert "学号" in Path("out/exams/final.html").read_text(encoding="utf-8")


def test_a_written_answer_is_found_under_either_prompt(course, run, handout, chinese):
    configure("written = true")
    for student, edition in (("ann", handout), ("bo", chinese)):
        notebook = edition.solved()
        at = index_of(notebook, "rare_disease")
        notebook["cells"].insert(at, {"cell_type": "markdown", "source": "曲线不变。"})
        hand_in(student, {**notebook, "cells": [c | {"metadata": {}} for c in notebook["cells"]]})
    run("grade", HW)
    with open_store(Course.around(course), HW) as store:
        for student in ("ann", "bo"):
            found = store.get("code", student)
            assert (found["rare_disease"], found["which_model"]) == ("曲线不变。", None)
            assert store.get("elsewhere", student)["questions"] == []


@pytest.mark.parametrize(
    ("right", "typed", "english", "name"),
    [
        ("scores):", "scores)：", "full-width colon", "全角冒号"),
        ("y, scores", "y，scores", "full-width comma", "全角逗号"),
        ("roc_auc(", "roc_auc（", "full-width bracket", "全角括号"),
        ("[y == 0]", "【y == 0】", "full-width bracket", "全角括号"),
    ],
)
def test_full_width_punctuation_is_named(grade, chinese, right, typed, english, name):
    answer = AUC.replace(right, typed, 1)
    result = grade(chinese.solved(roc_auc=answer))
    assert english in task_of(result).message and english in run_cell(answer, {})
    with speaking("zh"):
        assert name in json.dumps(for_gradescope(result), ensure_ascii=False)
        assert name in run_cell(answer, {})


def test_check_and_solution_speak_chinese_only_when_asked(run, chinese, tmp_path):
    (file := tmp_path / "作业.ipynb").write_bytes(dump(chinese.solved(roc_auc=AUC_WITHOUT_TIES)))
    result = run("check", file, "--json", "--language", "zh")
    assert result["score"] == WITHOUT_TIES and "可能的错误" in result["tasks"][5]["message"]
    assert "检查能识别的错误" in run("solution", "roc_auc", "--language", "zh")
    assert not is_chinese(run("solution", "roc_auc"))


@pytest.mark.parametrize("name", assignments.NAMES)
def test_a_statement_keeps_its_examples_and_its_function_still_compiles(name):
    assignment = assignments.load(name)
    with speaking("zh"):
        cells, translated = source_notebook(assignment), [*map(statement, assignment.tasks)]
    for task, text in zip(assignment.tasks, translated, strict=True):
        assert is_chinese(text)
        assert text.partition(">>>")[2] == statement(task).partition(">>>")[2]
        source = cells["cells"][index_of(cells, f"{task.name}_answer")]["source"]
        compile(source, task.name, "exec")
        assert is_chinese(source)


def test_the_single_file_carries_its_own_translations(tmp_path):
    with speaking("zh"):
        notebook = json.loads(single_file(assignments.load(HW), "", solutions=True))
    cells = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
    proof = "import coursekit; print(coursekit.__file__)"
    (tmp_path / "cells.py").write_text("\n".join([*cells, proof]), encoding="utf-8")
    printed = tool("cells", cwd=tmp_path, encoding="utf-8").stdout
    assert "○ 未作答" in printed and "outofbag-" in printed.splitlines()[-1]


def test_a_payoff_draws_and_prints_in_chinese(chinese, tmp_path):
    cells = [c["source"] for c in chinese.solved()["cells"] if c["cell_type"] == "code"]
    labels = "print([plt.figure(n).axes[0].get_xlabel() for n in plt.get_fignums()])"
    # A character that the font lacks is a warning.
    start = "import warnings, matplotlib.pyplot as plt; warnings.filterwarnings('error', 'Glyph')"
    end = "[plt.figure(n).canvas.draw() for n in plt.get_fignums()]"
    (tmp_path / "cells.py").write_text("\n".join([start, *cells, end, labels]), encoding="utf-8")
    options = {"cwd": tmp_path, "encoding": "utf-8", "env": os.environ | {"MPLBACKEND": "agg"}}
    printed = tool("cells", **options).stdout
    assert "✓ 正确" in printed and is_chinese(printed.splitlines()[-1])


def test_a_live_page_is_in_chinese_before_and_after_it_is_run(tmp_path):
    page = tmp_path / "book" / HW / "1_page.md"
    page.parent.mkdir(parents=True)
    page.write_text('# Recap\n\n```{code-cell}\nprint("malignant")\n```\n', encoding="utf-8")
    with speaking("zh"):
        write_missing(tmp_path, tmp_path / "live", tmp_path / "cache")
    title, start, cell, _links = nbformat.read(tmp_path / "live" / HW / "1_page.ipynb", 4).cells
    assert (title.source, cell.outputs[0].text) == ("# 小结", "恶性\n")
    (tmp_path / "cells.py").write_text(f"{start.source}\n{cell.source}", encoding="utf-8")
    assert tool("cells", cwd=tmp_path, encoding="utf-8").stdout == "恶性\n"


def test_plain_nbgrader_knows_an_unanswered_question_in_either_language(handout, chinese):
    def checksum(edition):
        notebook = edition.filled({})
        return notebook["cells"][index_of(notebook, "rare_disease")]["metadata"]["nbgrader"][
            "checksum"
        ]

    assert checksum(chinese) == checksum(handout)
    assert "换成你的回答" in json.dumps(chinese.filled({}), ensure_ascii=False)
