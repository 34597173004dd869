"""Tasks written and marked in the page. The tests share one reader, as Python is slow to start."""

import json
import re

import pytest
from playwright.sync_api import expect

from autograder import assignments
from autograder.inpage.markup import anchor, solution
from autograder.learner.check import check
from tests.browser import offline_page, serious_findings

pytestmark = pytest.mark.xdist_group("site")

COURSE = [assignments.load(name) for name in assignments.NAMES]
TASKS = {task.name: task for assignment in COURSE for task in assignment.tasks}
WORKED = {task.name: solution(task, each) for each in COURSE for task in each.tasks}
SLOW = 90_000  # milliseconds, for a busy machine
PHONE = {"width": 375, "height": 700}

# Typed as a reader would: the editor indents by itself.
HALF_MSE = "def half_mse(y, y_pred):\nprint('n is', len(y))\nreturn np.mean((y - y_pred) ** 2)"
TO_PYTHON = """async answers => {
    const { check } = await import("../_static/inpage/python.js");
    const verdicts = {};
    for (const [task, code] of Object.entries(answers)) verdicts[task] = await check(task, code);
    return verdicts;
}"""


@pytest.fixture(scope="module")
def reader(browser):
    with offline_page(browser, viewport=PHONE, color_scheme="dark") as page:
        page.set_default_timeout(SLOW)
        yield page


@pytest.fixture
def page(reader, site):
    """With nothing saved."""
    yield reader
    reader.evaluate("localStorage.clear()")
    assert reader.problems == []


def open_task(page, site, name):
    page.goto(f"{site}/book/{TASKS[name].section}.html")
    task = page.locator(f"[data-task={name}]")
    task.get_by_role("textbox").wait_for()
    return task


def submit(task, code, state):
    task.get_by_role("textbox").fill(code)
    task.get_by_role("button", name="Check").click()
    expect(task).to_have_attribute("data-state", re.compile("."), timeout=SLOW)
    assert task.get_attribute("data-state") == state, task.inner_text()


def test_every_task_is_on_its_page_and_in_its_chapters_box(html):
    assert len(TASKS) == sum(len(assignment.tasks) for assignment in COURSE)  # names are keys
    for assignment in COURSE:
        pages = [p.read_text("utf-8") for p in (html / "book" / assignment.name).glob("*.html")]
        (box,) = re.findall(r"(?s)box-exercises.*?</div>", "".join(pages))
        assert f'href="../../exercises/{assignment.name}.ipynb"' in box
        assert (html / "exercises" / f"{assignment.name}.ipynb").exists()
        for task in assignment.tasks:
            assert f'href="../{task.section}.html#{anchor(task)}"' in box
            text = (html / "book" / f"{task.section}.html").read_text("utf-8")
            assert f'id="{anchor(task)}"' in text
            assert text.count(f'data-task="{task.name}"') == 1


def test_all_that_a_task_can_load_is_under_ten_megabytes(html):
    files = list((html / "_static" / "inpage").rglob("*.*"))
    assert 5e6 < sum(file.stat().st_size for file in files) < 10e6


def test_a_task_is_solved_by_keyboard_on_a_dark_phone_and_is_still_there_later(page, site):
    task = open_task(page, site, "half_mse")
    task.get_by_role("textbox").focus()
    page.keyboard.press("Control+a")
    page.keyboard.type(HALF_MSE)
    page.keyboard.press("Shift+Enter")
    expect(task).to_have_attribute("data-state", "wrong", timeout=SLOW)
    expect(task.locator(".task-message")).to_contain_text(re.compile("^Likely.*expected:", re.S))
    expect(task.locator(".task-printed")).to_contain_text("n is")
    expect(task.locator(".task-solution")).to_be_hidden()

    page.keyboard.type(" / 2")
    for key in ("Escape", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(task).to_have_attribute("data-state", "right", timeout=SLOW)
    expect(task.locator(".task-solution")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    task.locator(".task-solution summary").click()
    assert serious_findings(page) == []

    task = open_task(page, site, "half_mse")
    expect(task).to_have_attribute("data-state", "right")
    expect(task.get_by_role("textbox")).to_contain_text("** 2) / 2")
    task.get_by_role("button", name="Start again").click()
    expect(task).not_to_have_attribute("data-state", "right")
    task.get_by_role("textbox").press("Control+z")
    expect(task.get_by_role("textbox")).to_contain_text("** 2) / 2")


def test_hints_come_one_at_a_time_and_a_passing_reader_loads_no_python(page, site):
    task = open_task(page, site, "roc_auc")
    task.get_by_role("textbox").press("Tab")
    expect(task.get_by_role("button", name="Check")).to_be_focused()
    for shown in range(len(TASKS["roc_auc"].hints)):
        expect(task.locator(".task-hint:visible")).to_have_count(shown)
        expect(task.locator(".task-solution")).to_be_hidden()
        task.get_by_role("button", name="Hint").click()
    expect(task.locator(".task-solution")).to_be_visible()
    assert task.locator(".task-solution pre").text_content().strip() == WORKED["roc_auc"]
    assert page.workers == []


def test_an_endless_loop_is_stopped_and_the_next_answer_calls_an_earlier_one(page, site):
    task = open_task(page, site, "confusion_counts")
    submit(task, "def confusion_counts(y, y_pred):\n    while True: print('again')", "wrong")
    expect(task.get_by_role("status")).to_contain_text("never ends", use_inner_text=True)
    expect(task.locator(".task-printed")).to_contain_text("again")
    submit(task, WORKED["confusion_counts"], "right")

    rates = """def rates(y, y_pred):
    tp, fp, tn, fn = confusion_counts(y, y_pred)
    ill, well = max(tp + fn, 1), max(fp + tn, 1)
    return tp / ill, fp / well, tn / well, fn / ill"""
    submit(page.locator("[data-task=rates]"), rates, "right")


def test_every_reference_earns_full_marks_in_pyodide(page, site):
    page.goto(f"{site}/book/progress.html")
    verdicts = page.evaluate(TO_PYTHON, WORKED)
    assert {name: verdict["message"] for name, verdict in verdicts.items()} == dict.fromkeys(
        TASKS, "All checks passed."
    )
    assert all(verdicts[name]["score"] == task.points for name, task in TASKS.items())


def test_answers_leave_as_a_notebook_that_is_marked_alike_and_come_back(page, site, tmp_path):
    gini = "def gini(y):\n    return sum(np.mean(y == k) * np.mean(y != k) for k in set(y))"
    answers = {"gini": gini, "entropy": "def entropy(y):\n    return 0.5"}
    open_task(page, site, "gini")
    for name, code in answers.items():
        page.locator(f"[data-task={name}]").get_by_role("textbox").fill(code)
    page.locator(".box-quiz .right input").first.check()

    page.goto(f"{site}/book/progress.html")
    expect(page.locator("[data-progress=gini]")).to_have_attribute("data-state", "written")
    expect(page.locator("[data-quiz-progress*='1_trees'][data-state=right]")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="06_forest.ipynb").click()
    download.value.save_as(notebook := tmp_path / download.value.suggested_filename)
    assert f"{site}/book/06_forest/1_trees.html" in notebook.read_text("utf-8")
    result = check(notebook)
    assert (result.assignment, result.score) == ("06_forest", TASKS["gini"].points)

    def upload(file, sentence):
        page.locator("input[type=file]").set_input_files(file)
        expect(page.locator(f"#progress [data-say={sentence}]")).to_be_visible(timeout=SLOW)

    def saved(name):
        return json.loads(page.evaluate(f"localStorage['outofbag:task:{name}']"))["code"]

    page.evaluate("""localStorage.clear(); localStorage["outofbag:task:gini"] = '{"code": "1"}'""")
    upload({"name": "a.ipynb", "mimeType": "text/plain", "buffer": b'{"cells'}, "refused")
    upload(notebook, "kept")  # Playwright answers No to "Replace them?"
    assert saved("gini") == "1"
    page.once("dialog", lambda dialog: dialog.accept())
    upload(notebook, "taken")
    assert {name: saved(name) for name in answers} == answers
    expect(page.locator("[data-progress=gini]")).to_have_attribute("data-state", "right")
    expect(page.locator("[data-progress=entropy]")).to_have_attribute("data-state", "wrong")


def test_a_failed_download_is_explained_and_can_be_tried_again(browser, site):
    with offline_page(browser) as page:
        page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
        page.context.route("**/*.wasm.packed", lambda route: route.fulfill(body="cut short"))
        task = open_task(page, site, "half_mse")
        task.get_by_role("textbox").fill(WORKED["half_mse"])
        expect(task.get_by_role("alert")).to_contain_text("not saving")
        task.get_by_role("button", name="Check").click()
        expect(task.locator("[data-say=unavailable]")).to_be_visible(timeout=SLOW)
        assert task.get_attribute("data-state") is None
        page.context.unroute("**/*.wasm.packed")
        submit(task, WORKED["half_mse"], "right")
