"""The English of each catalogue, in reading order."""

import ast
import hashlib
import inspect
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from babel.messages.extract import extract_from_file

from autograder import assignments, questions
from autograder.authoring import prose
from book._ext.page import steps
from book._ext.paragraphs import has_words, translate_page
from translations.code_text import shown_strings

ROOT = Path(__file__).resolve().parent.parent
KIT = ROOT / "exercises" / "coursekit"
COMPUTED_WORDS = ROOT / "translations" / "computed_words.toml"
# The modules whose remarks on a submission reach a student.
GRADER_MODULES = (
    *sorted(ROOT.glob("autograder/submission/*.py")),
    *(
        ROOT / f"autograder/grading/{name}.py"
        for name in ("engine", "history", "marking", "troubles")
    ),
    ROOT / "autograder/learner/check.py",
    ROOT / "autograder/marks/lateness.py",
    *sorted(KIT.glob("checking/*.py")),
)
KEYWORDS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2)}


@dataclass(frozen=True)
class Entry:
    english: str
    is_phrase: bool  # found in code: see coursekit.language.phrases
    place: str = field(default="", compare=False)

    @property
    def id(self) -> str:
        """The same for as long as the English is."""
        return hashlib.sha256(f"{self.is_phrase}{self.english}".encode()).hexdigest()[:6]


def catalogues() -> dict[str, Callable[[], Iterable[Entry]]]:
    """Each catalogue's name, and how to find its English."""
    found: dict[str, Callable[[], Iterable[Entry]]] = {
        "interface": _interface,
        "book/front": _front,
    }
    for name in assignments.NAMES:
        found[f"book/{name}"] = partial(_chapter, name)
        found[f"slides/{name}"] = partial(_page, ROOT / "book" / name / "slides" / "deck.md")
        found[f"exercises/{name}"] = partial(_assignment, name)
    return found | {f"practice/{name}": partial(_practice, name) for name in questions.CHAPTERS}


def entries(catalogue: str) -> list[Entry]:
    listed = tomllib.loads(COMPUTED_WORDS.read_text(encoding="utf-8")).get(catalogue, [])
    computed = [Entry(word, True, _place(COMPUTED_WORDS)) for word in listed]
    return list(dict.fromkeys([*catalogues()[catalogue](), *computed]))


def _front() -> Iterator[Entry]:
    for page in sorted(ROOT.glob("book/*.md")):
        yield from _page(page)


def _chapter(name: str) -> Iterator[Entry]:
    for page in sorted(ROOT.glob(f"book/{name}/*.md"), key=lambda p: (p.stem != "index", p)):
        yield from _page(page)
    shared = [KIT / "clinic_study.py", KIT / "datasets.py"] if name == "07_capstone" else []
    for file in [*_modules(KIT / "demos", name), *_modules(ROOT / "solutions", name), *shared]:
        yield from _phrases(file.read_text(encoding="utf-8"), _place(file))


def _page(file: Path) -> Iterator[Entry]:
    for step in steps(file.read_text(encoding="utf-8")):
        for code in [step.code, *step.expressions]:
            yield from _phrases(code, _place(file))
        yield from _asked_for(partial(translate_page, step.cell + step.prose), _place(file))


def _assignment(name: str) -> Iterator[Entry]:
    assignment = assignments.load(name)
    yield from _asked_for(partial(prose.translated, assignment), "text")
    for task in assignment.tasks:
        yield from _asked_for(partial(prose.statement, task), task.name)
        for text in [*(c.shown_as for c in task.checks), *(m.message for m in task.mistakes)]:
            yield Entry(text, False, task.name)
    for code in [assignment.opening_code, *(part.payoff_code for part in assignment.parts)]:
        yield from _phrases(inspect.cleandoc(code), "payoff code")
    checks = _modules(ROOT / "autograder" / "assignments", name)
    for file in [*_modules(KIT / "properties", name), *checks]:
        for node in _complaints(ast.parse(file.read_text(encoding="utf-8"))):
            found = _phrases(node, _place(file))
            yield from (e for e in found if re.fullmatch(r".* .*[.?]\)?", e.english))  # sentences


def _complaints(module: ast.Module) -> Iterator[ast.AST]:
    """A module of checks, less the declarations, whose words are read from the assignment."""
    declared = ("Task(", "Part(", "Assignment(", "Check(", "Example(", "Question(")
    for node in module.body:
        if isinstance(node, ast.FunctionDef):
            if not node.decorator_list:
                yield from node.body
        elif not any(word in ast.unparse(node) for word in declared):
            yield node


def _practice(name: str) -> Iterator[Entry]:
    for generator in questions.load(name):
        yield from (
            Entry(text, False, generator.name) for text in generator.texts() if has_words(text)
        )


def _interface() -> Iterator[Entry]:
    yield from _marked()
    captions = re.findall(r"- caption: (.*)", (ROOT / "_toc.yml").read_text(encoding="utf-8"))
    yield from (Entry(caption, False, "_toc.yml") for caption in captions)
    for file in GRADER_MODULES:
        yield from (Entry(text, True, _place(file)) for text in _remarks(file))


def _remarks(file: Path) -> Iterator[str]:
    """What the grader says of a submission. It is stored in English, and translated when shown."""
    for text in shown_strings(file.read_text(encoding="utf-8"), with_errors=True):
        if re.match(r"(is|has|holds|points) ", text):  # of a file
            yield from (text, f"{{=file}} {text}.")
        elif re.fullmatch(
            r"[A-Z{].* .* .*[.?]|(\(in|line|cell|tuple|the result) .*|.* array, .*", text
        ):
            yield text


def _marked() -> Iterator[Entry]:
    """The sentences in `_()` and its like."""
    for folder in (KIT, ROOT / "autograder", ROOT / "book" / "_ext"):
        for file in sorted(folder.rglob("*.*")):
            if file.suffix == ".py":
                yield from _marked_in(file, "python")
            elif "templates" in file.parts and file.suffix in (".html", ".md", ".tex"):
                yield from _marked_in(file, "jinja2.ext:babel_extract")


def _marked_in(file: Path, method: str) -> Iterator[Entry]:
    options = {"silent": "false", "trimmed": "true", "newstyle_gettext": "true"}
    for _, found, *_ in extract_from_file(method, file, KEYWORDS, options=options):
        texts = [found] if isinstance(found, str) else found
        yield from (Entry(text, False, _place(file)) for text in texts if text)


def _modules(folder: Path, chapter: str) -> list[Path]:
    topic = assignments.topic(chapter)
    return sorted([*folder.glob(f"{topic}.py"), *folder.glob(f"{topic}/*.py")])


def _phrases(code: str | ast.AST, place: str) -> list[Entry]:
    return [Entry(text, True, place) for text in shown_strings(code)]


def _asked_for(translating: Callable[[prose.Translate], object], place: str) -> list[Entry]:
    """Extraction is a translation that takes notes, so the two cannot disagree."""
    asked: list[Entry] = []

    def note(text: str) -> str:
        asked.append(Entry(text, False, place))
        return text

    translating(note)
    return asked


def _place(file: Path) -> str:
    return file.relative_to(ROOT).as_posix()
