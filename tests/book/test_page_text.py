"""Rules for the pages' text that the build does not enforce."""

import re
from collections import Counter
from pathlib import Path

import pytest

from book._ext.page import steps

BOOK = Path(__file__).parents[2] / "book"
PAGES = {
    path.relative_to(BOOK).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted(BOOK.glob("[!_]*/*.md"))
}
PROMPTS_AND_ANSWERS = re.compile(
    r"^:::\{try-this\}\n(.*?)^:::\n(?:\n:::\{details\} Answers\n(.*?)^:::$)?",
    re.MULTILINE | re.DOTALL,
)


def numbers(box):
    return re.findall(r"^(\d+)\. ", box, re.MULTILINE)


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if "{try-this}" in text])
def test_every_prompt_has_a_folded_answer(page):
    boxes = PROMPTS_AND_ANSWERS.findall(PAGES[page])
    assert len(boxes) == PAGES[page].count("{try-this}")
    for prompts, answers in boxes:
        assert answers, "A ':::{details} Answers' box must come straight after the prompts."
        assert numbers(answers) == numbers(prompts)


def test_visible_code_fits_the_column():
    cells = [step.code for text in PAGES.values() for step in steps(text) if not step.tags]
    assert [line for code in cells for line in code.splitlines() if len(line) > 80] == []


def test_no_misconception_has_two_boxes():
    titles = Counter(re.findall(r"^:::\{misconception\} (.+)", "\n".join(PAGES.values()), re.M))
    assert [title for title, count in titles.items() if count > 1] == []


@pytest.mark.parametrize("page", [page for page in PAGES if re.match(r"03_\w+/[1-5]", page)])
def test_chapter_3_asks_its_questions_where_it_teaches(page):
    assert ":::{quiz}" in PAGES[page]
