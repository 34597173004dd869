"""`jupyter-book build`, quiet and strict: `python -m book._ext.build OUTPUT html|latex [SETTINGS]`.

SETTINGS is a JSON object of Sphinx settings.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from jupyter_book.sphinx import build_sphinx
from sphinx.util.console import nocolor

from coursekit import language

from .garbage import collect_seldom
from .results import ROOT


def build(source: Path, output: Path, builder: str, **settings: Any) -> bool:
    """Build the book in `source` into `output / builder`. True if there was no warning."""
    nocolor()
    settings |= {"external_toc_path": str(source / "_toc.yml"), "latex_individualpages": False}
    edition = settings.get("edition", language.ENGLISH)
    target, doctrees = output / builder, output / ".doctrees"
    if edition != language.ENGLISH:
        target = target / edition if builder == "html" else output / f"{builder}-{edition}"
        doctrees = output / f".doctrees-{edition}"
        settings["language"] = "zh_CN"  # for the words of Sphinx and the theme
    failed = build_sphinx(
        source,
        target,
        doctreedir=doctrees,
        builder=builder,
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides=settings,
        quiet=True,
        warningiserror=True,
        keep_going=True,
    )
    if failed:
        # Sphinx warns only as it reads a page, so a second build would otherwise pass.
        shutil.rmtree(doctrees, ignore_errors=True)
    return not failed


if __name__ == "__main__":
    collect_seldom()
    folder, kind, *given = sys.argv[1:]
    sys.exit(not build(ROOT, Path(folder), kind, **json.loads("".join(given) or "{}")))
