"""Run pages in parallel, and keep each result until something that it depends on changes."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import PathFinder
from importlib.metadata import version
from pathlib import Path
from typing import Any

from coursekit.language import ENGLISH, catalogue, current

from .page import Step, steps
from .translated import chapter_of, translated

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
LIBRARIES = ("matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy")
NO_RESULT: dict[str, Any] = {"values": {}, "outputs": []}
# An edit to these runs no page, as what a figure's words become is compared: see _is_labelled.
WORD_LOOKUP = tuple(
    f"language/{name}.py" for name in ("__init__", "catalogue", "phrases", "widths")
)
PAGE_TIMEOUT = 900  # seconds


class PageError(Exception):
    """A page's code failed."""


class Results:
    """The outputs of the pages under `root`, kept in `cache`. Pages are named as in Sphinx."""

    def __init__(self, root: Path, cache: Path, figures_too_in: str = ENGLISH) -> None:
        """Pages are given in the current language. One run can draw for a second one as well."""
        self.root, self.cache, self.language = root, cache, current()
        self.second_language = figures_too_in if self.language == ENGLISH else self.language
        self.search_path = [str(root), str(root / "exercises"), str(ROOT), str(ROOT / "exercises")]
        # Hashed before anything runs, so a file edited during a build counts as changed next time.
        self.files = self._course_files()
        self.hashes = {name: _hash(path.read_bytes()) for name, path in self.files.items()}
        runner = [(HERE / name).read_text(encoding="utf-8") for name in ("page.py", "runner.py")]
        self.tools = [sys.version, *map(version, LIBRARIES), *runner]

    def update(self, pages: Iterable[str], report: Callable[[str], None]) -> None:
        """Run the pages that are out of date, one process for each core."""
        stale = [page for page in sorted(pages) if self.has_code(page) and not self._is_fresh(page)]
        done: list[str] = []

        def run(page: str) -> str:
            try:
                seconds = self._run(page)
            except (PageError, subprocess.TimeoutExpired) as error:
                return f"{page}.md failed:\n{error}"
            done.append(page)
            report(f"Ran [{len(done)}/{len(stale)}] {page} ({seconds:.1f} CPU s)")
            return ""

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            if errors := [error for error in pool.map(run, stale) if error]:
                raise PageError("\n".join(errors))

    def has_code(self, page: str) -> bool:
        return any(step.code or step.expressions for step in steps(self._text(page)))

    def record(self, page: str) -> Path:
        return self.cache / page / "result.json"

    def pictures(self, page: str) -> list[Path]:
        outputs = [output for _, found in self.steps(page) for output in found if "file" in output]
        frames = [file for output in outputs for file, _ in output.get("frames", ())]
        return [self.cache / page / file for file in {*frames, *(o["file"] for o in outputs)}]

    def steps(self, page: str) -> list[tuple[Step, list[dict[str, Any]]]]:
        """Each step of an up-to-date page, with its numbers filled in, and its outputs."""
        found = steps(self._text(page))
        ran = _read(self.record(page))["steps"] if self.has_code(page) else [NO_RESULT] * len(found)
        pairs = zip(found, ran, strict=True)
        if self.language == ENGLISH:
            return [(step.filled(result["values"]), result["outputs"]) for step, result in pairs]
        return [translated(*pair, self.language, chapter_of(page)) for pair in pairs]

    def _text(self, page: str) -> str:
        return (self.root / f"{page}.md").read_text(encoding="utf-8")

    def _key(self, text: str) -> str:
        code = [(step.code, step.expressions) for step in steps(text)]
        return _hash(json.dumps([self.tools, code]).encode())

    def _is_fresh(self, page: str) -> bool:
        if not self.record(page).exists():
            return False
        record = _read(self.record(page))
        unchanged = record["uses"].items() <= self.hashes.items()
        return (
            unchanged
            and record["key"] == self._key(self._text(page))
            and self._is_labelled(page, record)
        )

    def _is_labelled(self, page: str, record: dict[str, Any]) -> bool:
        """Were its figures drawn in the second language, and with the words that it has now?"""
        outputs = [output for step in record["steps"] for output in step["outputs"]]
        if self.second_language == ENGLISH or not any("file" in output for output in outputs):
            return True
        words = catalogue(self.second_language, chapter_of(page))
        drawn = record["drawn"].get(self.second_language)
        return drawn is not None and all(words.phrase(text) == drawn[text] for text in drawn)

    def _run(self, page: str) -> float:
        folder, text = self.cache / page, self._text(page)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        process = subprocess.run(
            [
                sys.executable,
                "-P",
                "-m",
                "book._ext.runner",
                f"{self.root / page}.md",
                str(folder),
                self.second_language,
                chapter_of(page),
            ],
            input=text,
            capture_output=True,
            encoding="utf-8",
            env=self._environment(),
            timeout=PAGE_TIMEOUT,
        )
        if process.returncode:
            # The runner's own frames say nothing about the page.
            _, own, rest = process.stderr.partition(f'  File "{self.root / page}.md"')
            raise PageError(own + rest or process.stderr)
        run = _read(folder / "run.json")
        imported = {Path(file).resolve() for file in run["imported"]}
        uses = {
            name: self.hashes[name]
            for name, path in self.files.items()
            if (path in imported or path.suffix == ".csv") and not name.endswith(WORD_LOOKUP)
        }
        record = {
            "key": self._key(text),
            "uses": uses,
            "steps": run["steps"],
            "drawn": run["drawn"],
        }
        # Renamed into place, so an interrupted build leaves no half-written record.
        (folder / "run.json").write_text(json.dumps(record), encoding="utf-8")
        (folder / "run.json").replace(self.record(page))
        return run["seconds"]

    def _environment(self) -> dict[str, str]:
        one_thread = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
        return {
            **os.environ,
            **dict.fromkeys(one_thread, "1"),
            "MPLBACKEND": "agg",
            "PYTHONHASHSEED": "0",
            "PYTHONPATH": os.pathsep.join(self.search_path),
            "PYTHONUTF8": "1",
        }

    def _course_files(self) -> dict[str, Path]:
        files = {}
        for package in ("coursekit", "solutions"):
            spec = PathFinder.find_spec(package, self.search_path + sys.path)
            if not spec or not spec.origin:
                raise PageError(f"{package} is missing. Run: pip install -r requirements.txt")
            folder = Path(spec.origin).resolve().parent
            for path in [*folder.rglob("*.py"), *folder.rglob("*.csv")]:
                files[path.relative_to(folder.parent).as_posix()] = path
        return files


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
