"""The Chinese site's style sheet, and a font for devices that have no Chinese one."""

import hashlib
import logging
from pathlib import Path

from coursekit import language

STYLE_SHEET = "chinese.css"
# A browser fetches the last of these only if the others lack a character.
STYLE = """\
@font-face {{ font-family: "Out of Bag Chinese"; src: url("{file}");
  font-display: swap; unicode-range: U+2E80-9FFF, U+FF00-FFEF; }}
html:lang(zh) {{
  --chinese: "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Out of Bag Chinese";
  --pst-font-family-base: -apple-system, "Segoe UI", "Helvetica Neue", Arial,
    var(--chinese), sans-serif;
  --pst-font-family-heading: var(--pst-font-family-base);
  --pst-font-family-monospace: Menlo, Consolas, "Liberation Mono", "DejaVu Sans Mono",
    var(--chinese), monospace;
}}
:lang(zh) .reveal {{ font-family: var(--pst-font-family-base); }}
:lang(zh) mjx-utext {{ width: auto !important; font-family: var(--chinese), serif !important; }}
:lang(zh) .bd-article {{ line-height: 1.8; }}
:lang(zh) .bd-article em {{ font-style: normal; font-weight: 600; }}
:lang(zh) .cm-editor .cm-scroller {{ font-family: var(--pst-font-family-monospace); }}
"""


def characters(edition: str) -> set[str]:
    """All that a script can put on a page, such as a verdict."""
    files = language.po_files(edition)
    return {c for file in files for c in file.read_text(encoding="utf-8") if c >= "\u2e80"}


def write(static: Path, edition: str) -> None:
    """The font has only the characters that the site uses, and is named for them."""
    pages = static.parent.rglob("*.html")
    used = {c for page in pages for c in set(page.read_text(encoding="utf-8")) if c >= "\u2e80"}
    text = "".join(sorted(used | characters(edition)))
    file = static / f"chinese-{hashlib.sha256(text.encode()).hexdigest()[:8]}.woff"
    if not file.exists():
        from fontTools import subset

        from coursekit.language.shown import packaged_font

        logging.getLogger("fontTools").setLevel(logging.WARNING)
        for old in static.glob("chinese-*.woff"):
            old.unlink()
        options = subset.Options(
            flavor="woff", layout_features=[], hinting=False, desubroutinize=True
        )
        font, subsetter = subset.load_font(packaged_font(), options), subset.Subsetter(options)
        subsetter.populate(text=text)
        subsetter.subset(font)
        subset.save_font(font, file, options)
    (static / STYLE_SHEET).write_text(STYLE.format(file=file.name), encoding="utf-8")
