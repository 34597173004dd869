"""Write the pages as live notebooks: `python -m book._ext.notebooks FOLDER CACHE LANGUAGE`."""

import ast
import base64
import os
import posixpath
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from filelock import FileLock
from nbformat import NotebookNode, v4

from coursekit.datasets import DATA
from coursekit.demos.live import STILL
from coursekit.language import ENGLISH, N_, _, current, use

from . import bibliography
from .garbage import collect_seldom
from .page import Step
from .plain_markdown import LABEL, Converter
from .results import ROOT, PageError, Results
from .translated import chapter_of

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
START = "00_start_here"  # named as pages are, so it lies beside the folder of chapters
OWN_TABLE, EXAMPLE_TABLE = "book/own_table", DATA / "penguins.csv"  # a page, and what it reads
SPEAK = 'from coursekit.language.shown import print, start\n\nstart("{language}", "{chapter}")'
BEFORE_CHAPTER = {"intro": "01", "own_table": "08"}  # other pages outside a chapter come last
SITE_ONLY = re.compile(r"^% site only\n.*?^% end\n?", re.MULTILINE | re.DOTALL)
PREVIOUS, HOME, NEXT = (
    N_("← Previous: {title}"),
    N_("All chapters and exercises"),
    N_("Next: {title} →"),
)


def write_missing(root: Path, folder: Path, cache: Path) -> None:
    """Write each page that `folder` lacks. A notebook that is there may hold someone's work."""
    texts = {
        file.relative_to(root).with_suffix("").as_posix(): file.read_text(encoding="utf-8")
        for file in _reading_order(root)
    }
    targets = {page: folder / f"{page.removeprefix('book/')}.ipynb" for page in texts}
    if OWN_TABLE in texts and not (folder / EXAMPLE_TABLE.name).exists():
        shutil.copyfile(EXAMPLE_TABLE, folder / EXAMPLE_TABLE.name)
    missing = [page for page, target in targets.items() if not target.exists()]
    if not missing:
        return
    print(_("Writing {count} live pages.").format(count=len(missing)), flush=True)
    results = Results(root, cache)
    converter = Converter(texts, bibliography.merged(root))

    def write(page: str) -> str:
        try:
            results.update([page], lambda message: None)
        except PageError as error:
            return str(error)  # the other pages are still worth having
        notebook = page_notebook(page, results, converter)
        notebook.cells.append(v4.new_markdown_cell(_footer(page, texts), id="page-links"))
        targets[page].parent.mkdir(parents=True, exist_ok=True)
        # Renamed into place: JupyterLab is open already, and may be shut down at any moment.
        partial = targets[page].with_name(f".{targets[page].name}.partial")
        partial.write_text(nbformat.writes(notebook), encoding="utf-8")
        partial.replace(targets[page])
        return ""

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        # Pages with nothing to run come first, so that every chapter can be opened at once.
        if errors := list(filter(None, pool.map(write, sorted(missing, key=results.has_code)))):
            raise PageError("\n".join(errors))
    print(_("The live chapters are ready."), flush=True)


def _reading_order(root: Path) -> list[Path]:
    def place(file: Path) -> tuple[str, bool, Path]:
        is_in_a_chapter = file.parent.name != "book"
        folder = file.parent.name if is_in_a_chapter else BEFORE_CHAPTER.get(file.stem, "99")
        return folder, file.stem != "index", file

    files = {*root.glob("book/*.md"), *root.glob("book/[0-9]*/*.md")}
    site_only = {root / "book/progress.md", root / "book/review.md"}  # they live in the browser
    return sorted(files - site_only, key=place)


def _footer(page: str, texts: dict[str, str]) -> str:
    def link(text: str, target: str) -> str:
        title = re.findall(r"^# (.*)", texts.get(target, "# "), re.MULTILINE)[0]
        address = posixpath.relpath(target, posixpath.dirname(page))
        return f"[{_(text).format(title=_(title))}]({address}.ipynb)"

    pages = list(texts)
    at = pages.index(page)
    before = [link(PREVIOUS, other) for other in pages[:at][-1:]]
    after = [link(NEXT, other) for other in pages[at + 1 : at + 2]]
    return "---\n\n" + " · ".join([*before, link(HOME, START), *after])


def page_notebook(page: str, results: Results, converter: Converter) -> NotebookNode:
    cells = []
    steps = results.steps(page)
    for number, (step, outputs) in enumerate(steps):
        if "remove-cell" in step.tags:
            later = [other for other, _outputs in steps[number + 1 :]]
            if code := _needed_code(step, later):
                cells.append(_folded(_("Values used further down"), code))
        elif step.code:
            cells.append(_code_cell(step, outputs, results.cache / page))
        cells += _prose_cells(step.prose, page, converter)
    first_code = next((at for at, cell in enumerate(cells) if cell.cell_type == "code"), None)
    if first_code is not None and current() != ENGLISH:
        code = SPEAK.format(language=current(), chapter=chapter_of(page))
        cells.insert(first_code, _folded(_("Figures and output in your language"), code))
    for number, cell in enumerate(cells):
        cell.id = cell.metadata.pop("label", f"cell-{number}")  # otherwise random
    return v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def _code_cell(step: Step, outputs: list[dict[str, Any]], pictures: Path) -> NotebookNode:
    title = _("The code for this output") if outputs else _("Set-up code")
    cell = _folded(title, step.code) if "hide-input" in step.tags else v4.new_code_cell(step.code)
    cell.outputs = [_output(output, step, pictures) for output in outputs]
    if any(output["kind"] == "demo" for output in outputs):
        cell.outputs.insert(0, v4.new_output("stream", name="stdout", text=_(STILL)))
    return cell


def _prose_cells(prose: str, page: str, converter: Converter) -> list[NotebookNode]:
    """A labelled heading starts a cell, and links go to that cell's id."""
    first, *rest = LABEL.split(SITE_ONLY.sub("", prose))
    sections: list[tuple[dict[str, str], str]] = [({}, first)]
    sections += [
        ({"label": label}, text) for label, text in zip(rest[::3], rest[2::3], strict=True)
    ]
    return [
        v4.new_markdown_cell(converted, metadata=metadata)
        for metadata, text in sections
        if (converted := converter.convert(text, page))
    ]


def _folded(title: str, code: str) -> NotebookNode:
    """JupyterLab shows a folded cell's first line."""
    return v4.new_code_cell(f"# {title}\n{code}", metadata={"jupyter": {"source_hidden": True}})


def _needed_code(step: Step, later: list[Step]) -> str:
    """A hidden cell without its assertions, which a reader's experiments would trip.

    Empty unless a later cell relies on it, for a name or for the state of a generator.
    """
    tree, *later_trees = (_DropAssertions().visit(ast.parse(s.code)) for s in [step, *later])
    used = {name for other in later_trees for name in _names(other, ast.Load)}
    generators = {name for name in _names(tree, ast.Load) if "rng" in name}
    return ast.unparse(tree) if used & (_names(tree, ast.Store) | generators) else ""


class _DropAssertions(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.Pass | None:
        return ast.Pass() if node.col_offset else None


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    found = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
    if use is ast.Store:
        found |= {n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}
        found |= {n.asname or n.name for n in ast.walk(tree) if isinstance(n, ast.alias)}
    return found


def _output(output: dict[str, Any], step: Step, pictures: Path) -> NotebookNode:
    if output["kind"] == "text":
        return v4.new_output("stream", name="stdout", text=output["text"] + "\n")
    png = base64.b64encode((pictures / output["file"]).read_bytes()).decode("ascii")
    alt = output.get("alt") or step.options.get("alt", "")
    data = {"image/png": png, "text/plain": alt}
    return v4.new_output("display_data", data, metadata={"image/png": {"width": 680, "alt": alt}})


if __name__ == "__main__":
    collect_seldom()
    chapters = Path(sys.argv[1])
    use(sys.argv[3])
    try:
        with FileLock(chapters / ".lock"):  # a learner may ask again while the first is at work
            write_missing(ROOT, chapters, Path(sys.argv[2]))
    except PageError as error:
        sys.exit(str(error))
