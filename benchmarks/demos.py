"""Each live demo's redraw against a plain `interact`: `python -m benchmarks.demos [CHAPTER]`.

Both sides go from a setting that has not been shown to PNG bytes. The plain side does what an
`interact` callback does: it computes everything, makes a figure and saves it. Some demos compute
all their settings on opening, so that time is given too. Others do so in the background, while
the reader looks at each picture for a second.
"""

import io
import random
import statistics
import sys
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from unittest.mock import patch

import matplotlib as mpl
import matplotlib.pyplot as plt

from book._ext.page import steps
from book._ext.results import ROOT
from book._ext.runner import execute
from coursekit import style
from coursekit.demos import Demo
from coursekit.demos.controls import Position
from coursekit.demos.forest import boosting, friedman, in_advance
from coursekit.demos.live import png_frame

SETTINGS_TRIED = 10
LOOK_SECONDS = 1.0


def demos(chapter: str) -> Iterator[Demo]:
    """The demos as the pages call them."""
    for page in sorted(ROOT.glob(f"book/{chapter}*/*.md")):
        text = page.read_text(encoding="utf-8")
        if "coursekit.demos" not in text:
            continue
        namespace: dict[str, Any] = {}
        for step in steps(text):
            _, value = execute(step, str(page), namespace)
            plt.close("all")
            if isinstance(value, Demo):
                yield value


def plain(demo: Demo, position: Position) -> None:
    # These are the only results that outlive a demo's figure.
    friedman.forests.cache_clear()
    boosting.boosting_curves.cache_clear()
    figure = plt.figure(figsize=(style.WIDTH, demo.height))
    with patch.object(in_advance, "ThreadPoolExecutor"):
        demo.set_up(figure)(**demo.values(position))
    figure.savefig(io.BytesIO(), format="png")
    plt.close(figure)


def milliseconds(action: Callable[[], object]) -> float:
    for thread in threading.enumerate():  # with none at work, waiting would change nothing
        if thread.name.startswith("ThreadPoolExecutor"):
            thread.join(LOOK_SECONDS)
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def main(chapter: str = "[0-9]") -> None:
    mpl.use("agg")
    print("| Demo | Opening (ms) | Redraw (ms) | Slowest redraw (ms) | Plain (ms) | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    for demo in demos(chapter):
        opening = milliseconds(partial(png_frame, demo.frame, demo.start))
        others = [position for position in demo.positions() if position != demo.start]
        tried = random.Random(0).sample(others, min(SETTINGS_TRIED, len(others)))
        live = [milliseconds(partial(png_frame, demo.frame, position)) for position in tried]
        slow = [milliseconds(partial(plain, demo, position)) for position in tried]
        ratios.append(sum(slow) / sum(live))
        times = opening, statistics.mean(live), max(live), statistics.mean(slow)
        cells = [f"{ms:.0f}" for ms in times]
        print(f"| {demo.name} | {' | '.join(cells)} | {ratios[-1]:.1f}× |", flush=True)
    print(f"\nLeast {min(ratios):.1f}×, median {statistics.median(ratios):.1f}×")


if __name__ == "__main__":
    main(*sys.argv[1:])
