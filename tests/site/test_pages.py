"""Every page of the built site, in Chromium with no network."""

import re

import pytest
from playwright.sync_api import expect

from autograder.paths import BOOK_ROOT
from tests.browser import offline_page, serious_findings

pytestmark = pytest.mark.xdist_group("site")

SOURCES = sorted([*BOOK_ROOT.glob("book/*.md"), *BOOK_ROOT.glob("book/[0-9]*/*.md")])
PAGES = [source.relative_to(BOOK_ROOT).with_suffix("").as_posix() for source in SOURCES]
PHONE = {"width": 375, "height": 700}
DESKTOP = {"width": 1280, "height": 800}
LAPTOP = {"width": 1366, "height": 657}  # what a 1366×768 screen leaves for the page
MAX_BYTES = 3_000_000

SETTLE = """async () => {
    const images = [...document.images];
    images.forEach(image => image.loading = "eager");
    await Promise.all(images.map(image => image.decode()));
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
}"""
BYTES_LOADED = """() => performance.getEntries()
    .reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"""
TEX_ERRORS = """() => [...document.querySelectorAll("mjx-merror, mjx-mtext[style*=red]")]
    .map(error => error.closest("mjx-container").textContent)"""
WIDE_FORMULAS = """() => [...document.querySelectorAll("div.math")]
    .filter(box => box.querySelector("mjx-math").offsetWidth > box.clientWidth + 2)
    .map(box => box.textContent)"""
CUT_FORMULAS = """() => [...document.querySelectorAll("span.math mjx-math")]
    .filter(math => !math.closest("table") && [...math.children].some(symbol =>
        symbol.getBoundingClientRect().right
            > math.closest("p, li, dd, article").getBoundingClientRect().right + 2))
    .map(math => math.parentElement.textContent)"""
WIDE_CODE = """() => [...document.querySelectorAll("article pre")]
    .filter(box => box.scrollWidth > box.clientWidth).map(box => box.textContent)"""
# Punctuation that is on a lower line than the formula before it.
STRANDED_MARKS = """() => [...document.querySelectorAll("article span.math")].filter(math => {
    const next = math.nextSibling, mark = new Range();
    if (!/^[.,;:?)]/.test(next?.data ?? "") || !math.offsetWidth) return false;
    mark.setStart(next, 0);
    mark.setEnd(next, 1);
    return mark.getBoundingClientRect().top >= math.getBoundingClientRect().bottom - 2;
}).map(math => math.textContent)"""
# The demos that cannot be seen whole below the theme's header, or whose picture spills out.
TALL_DEMOS = """() => [...document.querySelectorAll(".demo")].filter(demo => {
    const [whole, picture, readout] = [demo, ...demo.querySelectorAll("img, output")]
        .map(part => part.getBoundingClientRect());
    return readout.bottom - whole.top > innerHeight - 56 || picture.bottom > readout.top
        || picture.height < 200;
}).map(demo => demo.querySelector("img").alt)"""
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("pre, code, mjx-container, .demo, .cm-editor")
        .forEach(part => part.remove());
    return article.textContent;
}"""
# Moves each control through its values, and gives the number of pictures that it showed.
PICTURES_BY_CONTROL = """async () => {
    const counts = [];
    for (const control of document.querySelectorAll(".demo .control")) {
        const form = control.closest("form"), picture = form.querySelector("img");
        const inputs = [...control.querySelectorAll("input")], seen = new Set();
        for (const value of JSON.parse(control.dataset.names).keys()) {
            const input = inputs[value] ?? inputs[0];
            if (input.type === "radio") input.checked = true; else input.value = value;
            input.dispatchEvent(new Event("input", {bubbles: true}));
            seen.add(picture.src);
        }
        await picture.decode();
        form.reset();
        counts.push(seen.size);
    }
    return counts;
}"""


def visit(page, site, name):
    page.goto(f"{site}/{name}.html")
    page.evaluate(SETTLE)
    expect(page.locator(".task-starter:visible")).to_have_count(0, timeout=30_000)


def first_page_with(html, marker):
    return next(p for p in PAGES if marker in (html / f"{p}.html").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def page(browser):
    """One tab for all the pages: a new one for each would take a third longer."""
    with offline_page(browser) as tab:
        yield tab


@pytest.mark.parametrize("name", PAGES)
def test_page_works_offline_on_a_phone(page, site, name):
    page.problems.clear()
    page.set_viewport_size(PHONE)
    visit(page, site, name)
    assert 0 < page.evaluate(BYTES_LOADED) < MAX_BYTES
    assert page.evaluate(TEX_ERRORS) == []
    assert page.locator("article .math:not(:has(mjx-container))").count() == 0
    leftovers = r".{0,30}(?:\\[a-zA-Z(\[]|\$\$|:::|\{(?:eval|cite)|\*\*).{0,30}"
    assert re.findall(leftovers, page.evaluate(PROSE)) == []
    page.evaluate("document.querySelectorAll('details.folded').forEach(d => d.open = true)")
    page.evaluate("document.querySelectorAll('.right input').forEach(i => i.checked = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate(WIDE_FORMULAS) == []
    assert page.evaluate(CUT_FORMULAS) == []
    assert page.evaluate(STRANDED_MARKS) == []
    assert page.locator("mjx-container[tabindex='0']").count() == 0
    assert serious_findings(page) == []
    assert all(count > 1 for count in page.evaluate(PICTURES_BY_CONTROL))
    page.set_viewport_size(LAPTOP)
    assert page.evaluate(TALL_DEMOS) == []
    assert page.evaluate(WIDE_CODE) == []
    assert page.problems == []


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_the_formula_sheet_prints_on_one_page(page, site, edition):
    visit(page, site, f"{edition}book/formulas")
    for paper in ("A4", "Letter"):
        pdf = page.pdf(
            format=paper, margin=dict.fromkeys(["top", "right", "bottom", "left"], "1cm")
        )
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, paper


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_theme_follows_the_system_and_is_accessible_on_a_desktop(browser, html, site, scheme):
    with offline_page(browser, viewport=DESKTOP, color_scheme=scheme) as page:
        visit(page, site, first_page_with(html, 'class="demo'))
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert serious_findings(page) == []


def test_keyboard_moves_a_slider_and_only_then_are_frames_loaded(browser, html, site):
    with offline_page(browser) as page:
        frames = []
        page.on("request", lambda request: frames.extend(re.findall(r"\w+\.webp", request.url)))
        visit(page, site, first_page_with(html, 'type="range"'))
        assert frames == []
        demo = page.locator(".demo:has([type=range])").first
        slider, seen = demo.get_by_role("slider").first, []
        for key in ("Home", "End"):
            slider.press(key)
            seen.append((demo.locator("img").screenshot(), slider.get_attribute("aria-valuetext")))
        assert all(first != last for first, last in zip(*seen, strict=True))
        assert frames


def test_a_frame_that_fails_to_load_is_explained_and_leaves_no_broken_image(browser, html, site):
    with offline_page(browser) as page:
        visit(page, site, first_page_with(html, 'type="range"'))
        demo = page.locator(".demo:has([type=range])").first
        page.route("**/*.webp", lambda route: route.abort())
        for key in ("Home", "End"):
            demo.get_by_role("slider").first.press(key)
        expect(demo.get_by_role("alert")).to_contain_text("did not load")
        expect(demo.locator("img")).not_to_have_js_property("naturalWidth", 0)
        page.unroute("**/*.webp")
        demo.get_by_role("slider").first.press("Home")
        expect(demo.locator("img")).to_have_attribute("src", re.compile("webp$"))
        expect(demo.get_by_role("alert")).to_be_hidden()


def test_no_page_links_to_an_index(html):
    assert "genindex" not in (html / "book" / "intro.html").read_text(encoding="utf-8")


def test_quiz_explains_the_chosen_option_and_then_all(browser, html, site):
    with offline_page(browser) as page:
        visit(page, site, first_page_with(html, "box-quiz"))
        quiz = page.locator(".box-quiz").first
        shown = quiz.locator(".quiz-why:visible")
        expect(shown).to_have_count(0)
        quiz.locator(".wrong input").first.press("Space")
        expect(shown).to_contain_text("No.")
        quiz.locator(".right label").click()
        expect(shown).to_have_count(quiz.get_by_role("radio").count())
        page.reload()
        expect(quiz.locator(".right input")).to_be_checked()


def test_search_finds_a_page(browser, site):
    with offline_page(browser, viewport=DESKTOP) as page:
        page.goto(site)
        page.wait_for_url("**/intro.html")
        page.keyboard.press("Control+k")
        page.keyboard.type("prevalence\n")
        expect(page.locator("ul.search a[href*='04_pr_roc']").first).to_be_visible(timeout=20_000)
        assert page.problems == []


def test_menu_opens_on_a_phone(browser, site):
    with offline_page(browser, viewport=PHONE) as page:
        visit(page, site, "book/intro")
        page.locator(".primary-toggle:visible").click()
        page.get_by_role("link", name="Glossary").locator("visible=true").first.click(timeout=9000)
        page.wait_for_url("**/glossary.html")


def test_mathjax_has_one_address_and_only_pages_with_formulas_load_it(html):
    addresses = {
        name: re.findall(r"mathjax/tex-chtml[^\"]*", (html / f"{name}.html").read_text("utf-8"))
        for name in PAGES
    }
    assert not addresses["book/intro"] and not addresses["book/04_pr_roc/index"]
    assert len({address for found in addresses.values() for address in found}) == 1
