"""Synthetic students' notebooks, put together from each task's known right and wrong answers."""

import json
import random
import re
from collections.abc import Callable, Mapping
from functools import cache

from autograder.authoring.notebook import Cell, Notebook, answer_id, code, source_notebook
from autograder.authoring.source import standalone_answer
from autograder.authoring.spec import Assignment, Function
from autograder.nbgrader_bridge.handout import student_notebook

_answer = cache(standalone_answer)


class Handout:
    """An assignment's blank notebook, and copies of it with answers filled in."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._names = tuple(task.name for task in assignment.tasks)
        self._blank = json.dumps(student_notebook(source_notebook(assignment)))

    def filled(self, answers: Mapping[str, Function | str]) -> Notebook:
        """The released notebook with these answers, as functions or as text, typed in."""
        notebook: Notebook = json.loads(self._blank)
        cells = {_id(c): c for c in notebook["cells"]}
        for name, answer in answers.items():
            text = answer if isinstance(answer, str) else _answer(answer, name, self._names)
            cells[answer_id(name) if name in self._names else name]["source"] = text
        return notebook

    def solved(self, **instead: Function | str) -> Notebook:
        return self.filled({task.name: task.reference for task in self.assignment.tasks} | instead)

    def attempt(self, rng: random.Random) -> Notebook:
        """A student of random ability. No two share the text of an answer."""
        ability = rng.betavariate(5, 1.5)
        answers = {}
        for task in self.assignment.tasks:
            if rng.random() < ability:
                function = rng.choice(task.alternatives or [task.reference])
            elif task.mistakes and rng.random() < 0.8:
                function = rng.choice(task.mistakes).function
            else:
                continue
            text = _answer(function, task.name, self._names)
            # Helpers of one name in different cells would overwrite each other under nbgrader.
            for helper in set(re.findall(r"^def (\w+)", text, re.MULTILINE)) - {task.name}:
                text = re.sub(rf"(?<![\w.]){helper}\b", f"{helper}_for_{task.name}", text)
            answers[task.name] = f"{text}\n\n# Synthetic answer {rng.getrandbits(48):x}"
        return self.filled(answers)


def _id(cell: Cell) -> str:
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def dump(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1).encode()


def _with_cell(source: str) -> Callable[[Notebook], bytes]:
    def add(notebook: Notebook) -> bytes:
        notebook["cells"].insert(3, code(source) | {"id": "added"})
        return dump(notebook)

    return add


def _stripped(notebook: Notebook) -> bytes:
    cells = [cell | {"metadata": {}} for cell in notebook["cells"]]
    return dump(notebook | {"cells": cells, "metadata": {}})


def _endless(notebook: Notebook) -> bytes:
    last = [c for c in notebook["cells"] if _id(c).endswith(answer_id(""))][-1]
    last["source"] = last["source"].partition("\n")[0] + "\n    while True:\n        pass"
    return dump(notebook)


# Ways in which real notebooks arrive. The last two cannot be graded, and are held.
AWKWARD: list[Callable[[Notebook], bytes]] = [
    _with_cell("!pip install seaborn\nfrom google.colab import drive\ndrive.mount('/content')"),
    _with_cell("name = input('Your name? ')\nexit()"),
    _with_cell("while True:\n    print('still training')"),
    _with_cell("def notes(:\n    check = 3"),
    _stripped,
    lambda notebook: b"\xef\xbb\xbf" + dump(notebook),
    lambda notebook: dump(notebook | {"cells": notebook["cells"][::-1]}),
    _endless,
    lambda notebook: dump(notebook)[:5000],
    lambda notebook: b"%PDF-1.7\n",
]
