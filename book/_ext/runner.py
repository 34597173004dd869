"""Run one page in this process: `python -m book._ext.runner PAGE FOLDER LANGUAGE CHAPTER`.

Its text is on stdin. Unless LANGUAGE is English, each picture is relabelled and saved again.
The pictures go into FOLDER, named by their content, and everything else into FOLDER/run.json.
"""

import ast
import contextlib
import hashlib
import io
import json
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from PIL import Image

from coursekit import language
from coursekit.demos import Choice, Demo
from coursekit.language import shown

from .garbage import collect_seldom
from .page import Step, steps

FIGURE_DPI = 200


class SecondLanguage(NamedTuple):
    """What the pictures are drawn in besides English."""

    name: str
    chapter: str  # whose phrases to use


def run_page(
    text: str, name: str, folder: Path, second: SecondLanguage | None
) -> list[dict[str, Any]]:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    return [
        {
            "outputs": _run_cell(step, name, namespace, folder, second),
            "values": {code: _evaluate(code, namespace) for code in step.expressions},
        }
        for step in steps(text)
    ]


def execute(step: Step, name: str, namespace: dict[str, Any]) -> tuple[str, Any]:
    """What a cell prints, and the value of its last line."""
    # Padded so that a traceback gives the page's own line numbers.
    tree = ast.parse("\n" * step.line + step.code, name)
    last = None
    if tree.body and isinstance(tree.body[-1], ast.Expr) and not step.code.endswith(";"):
        last = ast.Expression(tree.body[-1].value)
        tree.body.pop()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(tree, name, "exec"), namespace)
        value = eval(compile(last, name, "eval"), namespace) if last else None
    return printed.getvalue().rstrip(), value


def _run_cell(
    step: Step, name: str, namespace: dict[str, Any], folder: Path, second: SecondLanguage | None
) -> list[dict]:
    printed, value = execute(step, name, namespace)
    outputs: list[dict] = []
    if printed:
        outputs.append({"kind": "text", "text": printed})
    figures = [plt.figure(number) for number in plt.get_fignums()]
    for figure in figures:
        outputs.append({"kind": "figure", **_figure(figure, folder)})
        if second:
            with _relabelled(figure, second):
                outputs[-1][second.name] = _figure(figure, folder)
    plt.close("all")
    if isinstance(value, Demo):
        outputs.append({"kind": "demo", **_demo(value, folder)})
        if second:
            with _relabelled(value.stage.figure, second):
                value.stage.settle()
                outputs[-1][second.name] = _demo(value, folder)
    elif value is not None and not figures:
        outputs.append({"kind": "text", "text": repr(value)})
    return outputs


def _figure(figure: Figure, folder: Path) -> dict[str, Any]:
    figure.savefig(png := io.BytesIO(), format="png", dpi=FIGURE_DPI)
    return _picture(Image.open(png).convert("RGB"), folder)


@contextlib.contextmanager
def _relabelled(figure: Figure, second: SecondLanguage) -> Iterator[None]:
    with language.speaking(second.name, second.chapter), plt.rc_context():
        shown.relabel(figure)
        yield


def _evaluate(expression: str, namespace: dict[str, Any]) -> str:
    return str(eval(compile(expression, f"{{eval}}`{expression}`", "eval"), namespace))


def _demo(demo: Demo, folder: Path) -> dict[str, Any]:
    still, readout = demo.frame(demo.start)
    frames = {}
    for position in demo.positions():
        image, text = demo.frame(position)
        frames[position] = (_save(image, folder, "webp", lossless=True, method=1, quality=0), text)
    for axis, control in enumerate(demo.controls.values()):
        before, after = demo.start[:axis], demo.start[axis + 1 :]
        if len({frames[(*before, i, *after)][0] for i in range(len(control.values))}) == 1:
            raise ValueError(f"In {demo.name}, {control.label!r} does not change the picture.")
    controls = [
        {"label": c.label, "names": c.names, "start": c.start, "choice": isinstance(c, Choice)}
        for c in demo.controls.values()
    ]
    described = {"alt": demo.alt, "readout": readout, "controls": controls}
    return {**_picture(still, folder), **described, "frames": list(frames.values())}


def _picture(image: Image.Image, folder: Path) -> dict[str, Any]:
    return {"file": _save(image, folder, "png"), "width": image.width, "height": image.height}


def _save(image: Image.Image, folder: Path, kind: str, **options: Any) -> str:
    image.save(data := io.BytesIO(), kind, **options)
    name = f"{hashlib.sha256(data.getvalue()).hexdigest()[:16]}.{kind}"
    (folder / name).write_bytes(data.getvalue())
    return name


def main(name: str, folder: Path, second: SecondLanguage | None) -> None:
    warnings.simplefilter("error")
    for category in (DeprecationWarning, PendingDeprecationWarning, FutureWarning, ResourceWarning):
        warnings.simplefilter("ignore", category)  # a newer library must not stop a reader's build
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")  # from plt.show()
    results = run_page(sys.stdin.read(), name, folder, second)
    files = [
        file for module in list(sys.modules.values()) if (file := getattr(module, "__file__", None))
    ]
    run = {"steps": results, "imported": files, "seconds": time.process_time()}
    run["drawn"] = {second.name: shown.drawn} if second else {}
    (folder / "run.json").write_text(json.dumps(run), encoding="utf-8")


if __name__ == "__main__":
    collect_seldom()
    page, folder, second_language, chapter = sys.argv[1:]
    second = SecondLanguage(second_language, chapter)
    main(page, Path(folder), None if second.name == language.ENGLISH else second)
