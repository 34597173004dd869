"""The Chinese site, beside the English one."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from book._ext.translated import chapter_of
from coursekit import language
from coursekit.language.catalogue import Catalogue
from tests.browser import offline_page, serious_findings
from tests.support import AUC, AUC_WITHOUT_TIES

pytestmark = pytest.mark.xdist_group("site")

HAN = re.compile("[\u4e00-\u9fff]")
AS_PYTHON_PRINTS = {"array", "class", "inf", "species", "year"}  # the last two are columns
PAGE = "book/04_pr_roc/3_areas.html"


def read(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def test_every_page_has_a_twin_and_the_font_has_its_characters(html):
    [font] = (html / "zh/_static").glob("chinese-*.woff")
    drawable = set(map(chr, TTFont(font).getBestCmap()))
    pages = [file.relative_to(html) for file in (html / "book").rglob("*.html")]
    assert len(pages) > 60
    for page in pages:
        english, chinese = html / page, html / "zh" / page
        for file, other in ((english, chinese), (chinese, english)):
            text = file.read_text(encoding="utf-8")
            [address] = re.findall(r'class="twin [^>]*href="([^"]+)"', text)
            assert (file.parent / address).resolve() == other.resolve()
        text = chinese.read_text(encoding="utf-8")
        title = re.findall(r"<h1>(.*)</h1>", text)[-1]
        assert HAN.search(title) or title.startswith("Out of Bag"), page
        assert set(HAN.findall(text)) <= drawable, page


def test_the_code_is_the_same_and_the_figures_and_readouts_are_not(html):
    pages = [read(root / "book/04_pr_roc/2_curves.html") for root in (html, html / "zh")]
    english, chinese = ([pre.text for pre in p.select(".highlight-python pre")] for p in pages)
    assert english == chinese
    english, chinese = ({img["src"] for img in p.select(".plot img")} for p in pages)
    assert len(english) == len(chinese) > 0 and english.isdisjoint(chinese)
    english, chinese = (json.loads(p.select_one(".demo")["data-frames"]) for p in pages)
    for (_, one), (_, other) in zip(english, chinese, strict=True):
        assert HAN.search(other)
        assert set(re.findall(r"\d\.\d+", one)) == set(re.findall(r"\d\.\d+", other))


def words_in(texts):
    not_prose = r"\{=\w+\}|\$[^$]*\$|'\w+'"  # a placeholder, a formula, a string as Python shows it
    return set(re.findall(r"\b[a-z]{2,}\b", re.sub(not_prose, "", " ".join(texts))))


def shown_by_code(record):
    yield from record["drawn"].get("zh", ())
    for step in record["steps"]:
        yield from step["values"].values()
        for output in step["outputs"]:
            yield from (output[key] for key in ("text", "alt", "readout") if key in output)


def test_no_label_or_printed_line_is_left_partly_in_english(html):
    """A word that the course translates, and that this chapter does not choose to keep."""
    translated = words_in(Catalogue.from_po(language.po_files("zh")).phrases) - AS_PYTHON_PRINTS
    cache, left = html.parent / "cache", {}
    for file in (records := sorted(cache.rglob("result.json"))):
        page = file.parent.relative_to(cache).as_posix()
        own = language.catalogue("zh", chapter_of(page))
        shown = words_in(map(own.phrase, shown_by_code(json.loads(file.read_bytes()))))
        if words := shown & translated - words_in(own.phrases.values()):
            left[page] = words
    assert records and left == {}, "List them in translations/computed_words.toml."


def test_a_task_is_marked_in_chinese_and_its_answer_is_there_in_english(browser, site):
    with offline_page(browser, viewport={"width": 375, "height": 700}) as page:
        page.set_default_timeout(90_000)
        page.goto(f"{site}/zh/{PAGE}")
        task = page.locator("[data-task=roc_auc]")
        tries = {AUC.replace("):", ")：", 1): "全角冒号", AUC_WITHOUT_TIES: "可能的错误"}
        for answer, message in tries.items():
            task.get_by_role("textbox").fill(answer)
            task.get_by_role("button", name="检查").click()
            expect(task.locator(".task-message")).to_contain_text(message, timeout=90_000)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert serious_findings(page) == []
        page.get_by_role("link", name="English").click()
        expect(task.get_by_role("textbox", name="Your answer")).to_contain_text("gaps > 0")

        page.goto(f"{site}/zh/search.html?q=混淆矩阵")
        expect(page.locator(".search-summary")).to_contain_text("找到")
        expect(page.locator("ul.search a[href*='04_pr_roc/1_counts']")).to_have_count(1)
        assert page.problems == []
