"""The catalogues are in step with the English, and the check that says so can fail."""

import pytest
from babel.messages.pofile import read_po
from fontTools.ttLib import TTFont
from matplotlib import font_manager

from book._ext.paragraphs import translate_page
from coursekit import language
from coursekit.language.catalogue import Catalogue, for_chapter, from_json, to_json
from coursekit.language.phrases import Phrases
from coursekit.language.shown import packaged_font
from coursekit.language.widths import width
from translations import sources, store, worksheet
from translations.faults import faults
from translations.sources import Entry


@pytest.mark.parametrize("name", sources.catalogues())
def test_every_entry_has_a_sound_translation(name):
    problems = list(store.Store(name).problems())
    assert not problems, "\n".join([*problems[:20], f"Run: python -m translations todo {name}"])


def test_our_reader_agrees_with_babel():
    [file] = language.po_files("zh", "interface")
    with file.open("rb") as opened:
        theirs = {m.id: m.string for m in read_po(opened) if m.id and m.string and not m.context}
    assert Catalogue.from_po([file]).sentences == theirs != {}


def test_the_fonts_have_every_character():
    fonts = (packaged_font(), font_manager.findfont("DejaVu Sans"))
    drawable = {chr(point) for font in fonts for point in TTFont(font).getBestCmap()}
    words = Catalogue.from_po(language.po_files("zh"))
    used = set("".join([*words.sentences.values(), *words.phrases.values()]))
    assert used - drawable - {"\n"} == set()


def test_a_changed_paragraph_and_a_new_one_are_named(tmp_path, monkeypatch):
    english = [Entry("A forest is many trees.", False, "page.md")]
    monkeypatch.setattr(store, "ROOT", tmp_path)
    monkeypatch.setattr(sources, "entries", lambda name: english)
    first = store.Store("x")
    first.texts[english[0]] = "森林由许多树组成。"
    first.save()
    assert list(store.Store("x").problems()) == []

    english = [Entry("A forest is many deep trees.", False, "page.md"), Entry("Recap", False)]
    changed, new = store.Store("x").problems()
    assert "page.md" in changed and "has changed" in changed and "missing" in new


@pytest.mark.parametrize(
    ("english", "chinese", "fault"),
    [
        ("It is $n + 1$.", "它是 $n - 1$。", "maths"),
        ("It is {eval}`a`.", "它是 {eval}`b`。", "computed values"),
        ("See [this](a.md).", "见[这里](b.md)。", "links"),
        ("It has {count}.", "有 {number} 个。", "placeholders"),
        ("About 0.632 of them.", "约 0.623。", "numbers"),
        ("The **bias** is low.", "**偏差（bias）**很低。", "emphasis"),
        ("| a | bc |", "| 甲乙 |", "cells"),
    ],
)
def test_a_translation_that_differs_is_refused(english, chinese, fault):
    [found] = faults(Entry(english, False), chinese)
    assert fault in found


def test_a_translator_retypes_nothing():
    entry = Entry("It is {eval}`f(x)`; see [this](a.md).", False)
    assert worksheet.question(entry).endswith("<1>{eval}`f(x)`; see [this]<2>(a.md).")
    [answer] = worksheet.answers(f"#{entry.id} 见[这里]<2>：<1>\n").values()
    assert worksheet.expanded(entry, answer) == "见[这里](a.md)：{eval}`f(x)`"


def test_only_the_words_of_a_page_change():
    page = (
        "(label)=\n# {0}\n\n{0}\n\n$$\nJ_\\text{{train}} = \\text{{{0} }} x\n$$\n\n"
        "```{{code-cell}}\n:alt: {0}\nprint('some words')\n```\n\n"
        ":::{{quiz}} {0}\n- [x] {0}\n\n  {0}\n:::\n"
    )
    assert translate_page(page.format("Some words"), lambda text: "字") == page.format("字")


def test_text_that_code_put_together_is_translated_with_its_numbers():
    known = {"{=n} of {=all} {=what} found.": "{=all} 例{=what}中查出 {=n} 例。", "cancers": "癌症"}
    translate = Phrases(known | {"Well done.": "很好。"}).translate
    assert translate("3 of 4 cancers found. Well done.") == "4 例癌症中查出 3 例。很好。"
    assert translate("| cancers | 0.5 |") == "| 癌症 | 0.5 |"
    assert width(translate("cancers     0.5")) == len("cancers     0.5")
    assert translate("Nothing known, (here).") == "Nothing known, (here)."


def test_of_two_templates_that_fit_the_one_that_leaves_no_english_wins():
    known = {"recall: {=low} to {=high}": "召回率：{=low} 到 {=high}", "recall": "召回率"}
    known["{=name}: {=k} of {=n}, {=low} to {=high}"] = "{=name}：{=k}/{=n}，{=low} 到 {=high}"
    assert Phrases(known).translate("recall: 3 of 4, 1 to 2") == "召回率：3/4，1 到 2"


def test_a_phrase_of_one_chapter_never_reaches_another():
    chapters = {
        "one": Catalogue({"Recap": "小结"}, {"{=n} trees": "{=n} 棵树"}),
        "two": Catalogue({}, {"Cost": "代价"}),
        "interface": Catalogue({}, {"the result": "结果"}),
    }
    for stored in (chapters, from_json(to_json(chapters))):
        one, two = for_chapter(stored, "one"), for_chapter(stored, "two")
        assert one.phrase("3 trees") == "3 棵树"
        assert two.phrase("Bias of the trees") == "Bias of the trees"
        assert (two.phrase("the result"), two.sentences["Recap"]) == ("结果", "小结")
