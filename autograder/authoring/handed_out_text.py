"""The translations that travel with a copy of coursekit, where the catalogues are not."""

from collections.abc import Iterable

from autograder.authoring import prose
from autograder.authoring.spec import Assignment
from coursekit import language
from coursekit.language.catalogue import INTERFACE, Catalogue, by_chapter, to_json


def language_file(course: Iterable[Assignment], solutions: bool) -> dict[str, bytes]:
    """In the current language. Explanations and model answers go only where solutions do."""
    if (spoken := language.current()) == language.ENGLISH:
        return {}
    chapters = by_chapter(language.po_files(spoken))
    kept = {INTERFACE: chapters[INTERFACE], "front": Catalogue(phrases=chapters["front"].phrases)}
    for assignment in course:
        own = chapters.get(assignment.name, Catalogue())
        texts = _feedback_texts(assignment) + (_paragraphs(assignment) if solutions else [])
        sentences = {text: own.sentences[text] for text in texts if text in own.sentences}
        kept[assignment.name] = Catalogue(sentences, own.phrases)
    return {f"coursekit/language/{spoken}.json": to_json(kept)}


def _feedback_texts(assignment: Assignment) -> list[str]:
    texts: list[str] = []
    for task in assignment.tasks:
        texts += task.hints
        texts += [mistake.message for mistake in task.mistakes]
        texts += [check.shown_as for check in task.checks]
    return texts


def _paragraphs(assignment: Assignment) -> list[str]:
    """All that `prose` would look up to translate the assignment and its statements."""
    asked: list[str] = []

    def note(english: str) -> str:
        asked.append(english)
        return english

    prose.translated(assignment, note)
    for task in assignment.tasks:
        prose.statement(task, note)
    return asked
