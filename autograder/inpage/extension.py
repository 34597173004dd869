"""The Sphinx extension that puts the tasks into the book. _config.yml names it.

It is apart from book/_ext because the book does not import the autograder.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from autograder import assignments
from autograder.authoring.prose import translated
from autograder.authoring.spec import Assignment
from autograder.inpage import markup, progress, publish
from autograder.inpage.runtime import NoRuntimeError, runtime_folder
from autograder.paths import LOCAL_BOOK

NO_RUNTIME = """\
Pyodide, NumPy and CodeMirror are missing, so this site shows its tasks but cannot check them.
{cause}
All else is built as usual. Build again with a network to add them."""


@dataclass
class Site:
    course: list[Assignment]
    runtime: Path | None
    sections: dict[str, str]  # the Markdown to add, by page


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("with_solutions", True, "env")
    app.connect("builder-inited", begin)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def begin(app: Sphinx) -> None:
    app.env.find_files(app.config, app.builder)
    chapters = {page.split("/")[-2] for page in app.env.found_docs if "/" in page}
    course = [assignments.load(name) for name in assignments.NAMES if name in chapters]
    is_html = app.builder.format == "html"
    runtime = _runtime() if course and is_html else None
    for_readers = [translated(assignment) for assignment in course]
    sections = markup.task_sections(for_readers, app.config.with_solutions, bool(runtime))
    site = Site(course, runtime, sections)
    app.connect("env-get-outdated", partial(changed_pages, site))
    app.connect("source-read", partial(add_tasks, site), priority=900)
    app.connect("doctree-read", progress.note_quizzes)
    if not is_html:
        app.connect("doctree-resolved", drop_from_print, priority=100)
    elif course:
        app.connect("env-updated", progress.write_again)
        app.connect("doctree-resolved", partial(add_links, site))
        app.connect("doctree-resolved", partial(progress.fill_in, for_readers, bool(runtime)))
        app.connect("build-finished", partial(add_files, site))
        app.add_css_file("inpage/tasks.css")
        app.add_js_file("inpage/main.js", type="module")


def _runtime() -> Path | None:
    try:
        return runtime_folder()
    except NoRuntimeError as error:
        print(NO_RUNTIME.format(cause=error), flush=True)
        return None


def changed_pages(site: Site, app: Sphinx, env: BuildEnvironment, *_: Any) -> list[str]:
    """A page is read again when its tasks change, and so is the rest of its chapter."""
    before = env.domaindata["std"].get("task_sections", {})
    env.domaindata["std"]["task_sections"] = site.sections
    changed = {page.rpartition("/")[0] for page, _ in before.items() ^ site.sections.items()}
    return [page for page in env.found_docs if page.rpartition("/")[0] in changed]


def add_tasks(site: Site, app: Sphinx, page: str, source: list[str]) -> None:
    source[0] += site.sections.get(page, "")


def add_links(site: Site, app: Sphinx, tree: nodes.document, page: str) -> None:
    for assignment in (a for a in site.course if page.startswith(f"book/{a.name}/")):
        for box in tree.findall(nodes.admonition):
            if "box-exercises" in box["classes"]:
                links = markup.render("links.html", assignment=assignment)
                box.insert(len(box) - 1, nodes.raw("", links, format="html"))


def drop_from_print(app: Sphinx, tree: nodes.document, page: str) -> None:
    for section in list(tree.findall(nodes.section)):
        if any(name.startswith(("your-turn-", "your-progress")) for name in section["ids"]):
            section.parent.remove(section)
    for link in list(tree.findall(nodes.reference)):
        if link.get("refuri") == f"%{progress.PAGE}":
            link.parent.replace(link, link.children)


def add_files(site: Site, app: Sphinx, error: Exception | None) -> None:
    if not error:
        html, solutions = Path(app.outdir), app.config.with_solutions
        book_url = app.config.html_baseurl.rstrip("/") or LOCAL_BOOK
        publish.write_scripts_and_runtime(html, site.course, site.runtime, solutions)
        publish.write_notebooks(html, site.course, book_url, solutions)
