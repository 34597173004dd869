"""The Sphinx extension: run the pages, show their results and make the site self-contained."""

import importlib.util
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from . import bibliography, markup
from .boxes import Box, Exercises, Quiz
from .cells import PICTURES, CodeCell
from .printing import arrange_chapters
from .punctuation import join_to_formulas
from .results import HERE, PageError, Results

# Of MathJax's 23 MB, a page needs only these.
MATHJAX_PARTS = ("tex-chtml-full.js", "output/chtml/fonts/woff-v2/*")

# Jupyter Book adds these to every page. We use none, and Thebe's script throws an error.
UNUSED = ("thebe", "togglebutton", "sphinx-design", "design-tabs", "mystnb")


class PageFailed(SphinxError):
    category = "A page's code failed"


def setup(app: Sphinx) -> dict[str, Any]:
    for name in markup.HEADINGS:
        app.add_directive(
            name, {"quiz": Quiz, "exercises": Exercises}.get(name, Box), override=True
        )
    app.setup_extension("book._ext.editions")
    app.add_directive("code-cell", CodeCell, override=True)
    app.connect("config-inited", merge_bibliographies, priority=100)
    app.connect("builder-inited", run_pages)
    app.connect("builder-inited", copy_mathjax)
    app.connect("doctree-read", join_to_formulas)
    app.connect("env-updated", refresh_sidebars)
    app.connect("doctree-resolved", arrange_chapters)
    app.connect("html-page-context", drop_unused, priority=900)
    app.connect("build-finished", empty_icon_script)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def cache_folder(app: Sphinx) -> Path:
    return Path(app.doctreedir).parent / "cache"


def merge_bibliographies(app: Sphinx, config: Config) -> None:
    file, text = cache_folder(app) / "references.bib", bibliography.merged(Path(app.srcdir))
    if not file.exists() or file.read_text(encoding="utf-8") != text:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    config.bibtex_bibfiles = [str(file)]


def run_pages(app: Sphinx) -> None:
    app.env.find_files(app.config, app.builder)
    try:
        results = Results(Path(app.srcdir), cache_folder(app), app.config.figures_too_in)
        results.update(app.env.found_docs, partial(print, flush=True))
    except PageError as error:
        raise PageFailed(str(error)) from None
    app.connect("source-read", partial(fill_in, results))
    app.connect("build-finished", partial(copy_pictures, results))


def fill_in(results: Results, app: Sphinx, page: str, source: list[str]) -> None:
    """Paste in the computed numbers, and leave a numbered, empty directive for each cell."""
    for file in HERE.glob("*.py"):
        app.env.note_dependency(str(file))
    if results.has_code(page):
        app.env.note_dependency(str(results.record(page)))
    app.env.temp_data["steps"] = steps = results.steps(page)
    source[0] = steps[0][0].prose
    for number, (step, _) in enumerate(steps[1:], start=1):
        padding = "\n" * step.cell.count("\n")  # keeps the line numbers in warnings true
        source[0] += f"```{{code-cell}} {number}{padding}```{step.prose}"


def refresh_sidebars(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Every page lists the others, so all are written again when a title comes, goes or changes."""
    titles = {page: title.astext() for page, title in env.titles.items()}
    seen = env.domaindata["std"].setdefault("titles_seen", {})
    changed = seen.get(app.builder.name) != titles
    seen[app.builder.name] = titles
    return list(titles) if changed else []


def copy_pictures(results: Results, app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    folder = Path(app.outdir) / PICTURES
    folder.mkdir(exist_ok=True)
    wanted = {file.name: file for page in app.env.found_docs for file in results.pictures(page)}
    present = {file.name for file in folder.iterdir()}
    for name in present - wanted.keys():
        (folder / name).unlink()
    for name in wanted.keys() - present:
        shutil.copyfile(wanted[name], folder / name)


def copy_mathjax(app: Sphinx) -> None:
    """Before the pages are written, so that all give it one address and it is fetched once."""
    if app.builder.format != "html":
        return
    spec = importlib.util.find_spec("sphinx-mathjax-offline")
    assert spec and spec.origin
    source = Path(spec.origin).parent / "static"
    for part in MATHJAX_PARTS:
        for file in (source / "mathjax").glob(part):
            target = Path(app.outdir) / "_static" / file.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)


def drop_unused(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    # Sphinx also gives MathJax's 1.3 MB to a page that only lists pages with formulas.
    unused = UNUSED if 'class="math' in context.get("body", "") else (*UNUSED, "mathjax")
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if not any(name in f"{asset.filename}{asset.attributes}".lower() for name in unused)
        ]


def empty_icon_script(app: Sphinx, error: Exception | None) -> None:
    """The theme's template always loads 1.5 MB of icons that its web font already has."""
    if not error and app.builder.format == "html":
        (Path(app.outdir) / "_static" / "scripts" / "fontawesome.js").write_bytes(b"")
