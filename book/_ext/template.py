"""A Sphinx extension that puts "Your own table" on the site as a notebook that stands alone."""

import re
import shutil
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

from .hooks import cache_folder
from .notebooks import EXAMPLE_TABLE, OWN_TABLE, page_notebook
from .plain_markdown import Converter
from .results import Results

LINK_TO_A_PAGE = re.compile(r"\[([^\]]+)\]\([^)]+\.ipynb\)")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("build-finished", write_template)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def write_template(app: Sphinx, error: Exception | None) -> None:
    """The page's live notebook, without the example's results or links to the other pages."""
    if error or app.builder.format != "html" or OWN_TABLE not in app.env.found_docs:
        return
    notebook = page_notebook(
        OWN_TABLE, Results(Path(app.srcdir), cache_folder(app)), Converter({}, "")
    )
    # It stands alone, so it does without the cell that has coursekit translate its output.
    notebook.cells = [cell for cell in notebook.cells if "coursekit.language" not in cell.source]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
        else:
            cell.source = LINK_TO_A_PAGE.sub(r"\1", cell.source)
    target = Path(app.outdir) / f"{OWN_TABLE}.ipynb"
    nbformat.write(notebook, target)
    shutil.copyfile(EXAMPLE_TABLE, target.with_name(EXAMPLE_TABLE.name))
