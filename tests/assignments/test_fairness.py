"""Every task gives right answers full marks, and tells wrong ones what is wrong."""

import doctest
import inspect
import itertools
import os
import re
from functools import cache

import numpy as np
import pytest

from autograder import assignments
from autograder.authoring.public import run_trusted
from autograder.authoring.source import standalone_answer
from autograder.grading.judge import judge_in_process
from autograder.grading.key import TaskKey
from autograder.paths import BOOK_ROOT
from coursekit.workbook import Workbook

NAMES = os.environ.get("ASSIGNMENT", "").split() or assignments.NAMES
TASKS = [(name, task) for name in NAMES for task in assignments.load(name).tasks]
BY_NAME = {task.name: task for _, task in TASKS}

each_task = pytest.mark.parametrize(("assignment", "task"), TASKS, ids=list(BY_NAME))


@cache
def key_for(name, seed="one"):
    return TaskKey(BY_NAME[name], seed)


def as_typed(function, task):
    """The function as it would be defined in a notebook, where only NumPy is at hand."""
    namespace = {"np": np, "__name__": "__main__"}
    exec(standalone_answer(function, task.name, BY_NAME), namespace)
    return namespace[task.name]


def public_check(assignment, task, function, capsys):
    Workbook(assignment, {task.name: function}).check(task.name)
    return capsys.readouterr().out


@each_task
def test_the_task_is_complete(assignment, task):
    assert doctest.DocTestParser().get_examples(task.reference.__doc__)
    assert 2 <= len(task.hints) <= 3
    assert len(task.mistakes) >= 3
    assert len(task.alternatives) >= 2
    assert len(task.checks) >= 2
    assert task.explanation


@each_task
def test_its_section_is_a_page_of_the_book(assignment, task):
    assert (BOOK_ROOT / "book" / f"{task.section}.md").is_file()


@each_task
def test_right_answers_earn_full_marks(assignment, task, capsys):
    for function in [task.reference, *task.alternatives]:
        answer = as_typed(function, task)
        for seed in ("one", "two"):
            result = judge_in_process(key_for(task.name, seed), answer)
            assert result.score == task.points, f"{function.__name__}: {result.message}"
        assert "✓" in public_check(assignment, task, answer, capsys), function.__name__


@each_task
def test_wrong_answers_lose_marks_and_are_told_why(assignment, task):
    for mistake in task.mistakes:
        result = judge_in_process(key_for(task.name), as_typed(mistake.function, task))
        assert result.score < task.points, mistake.function.__name__
        hidden_verdict = result.message.partition("For example:")[0]
        assert mistake.message in hidden_verdict, mistake.function.__name__


@each_task
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_notebook_check_names_each_mistake(assignment, task, capsys):
    for mistake in task.mistakes:
        output = public_check(assignment, task, as_typed(mistake.function, task), capsys)
        assert "✗" in output, mistake.function.__name__
        assert mistake.message in output, mistake.function.__name__


@each_task
def test_what_is_unsorted_in_a_hidden_case_is_unsorted_in_an_example(assignment, task):
    """Otherwise sorting it in place would pass check() and then lose marks."""

    def unsorted(cases):
        return {
            (place, axis)
            for case in cases
            for place, argument in enumerate(case.args[: task.reference.__code__.co_argcount])
            for axis in _unsorted_axes(argument)
        }

    key = key_for(task.name)
    probes = {case.probe for case in key.examples}  # another probe may take other arguments
    hidden = [case for cases in key.hidden for case in cases if case.probe in probes]
    assert unsorted(hidden) <= unsorted(key.examples)


def _unsorted_axes(value):
    if isinstance(value, list | tuple) and not all(map(np.isscalar, value)):
        return {axis for item in value for axis in _unsorted_axes(item)}
    if not isinstance(value, list | np.ndarray):
        return set()
    return {axis for axis in (0, -1) if np.any(np.sort(value, axis) != value)}


@each_task
def test_computing_on_a_sorted_copy_fails_an_example_if_it_loses_marks(assignment, task):
    """Its rows no longer line up with those of the other arguments."""
    key = key_for(task.name)

    def passes(function, cases):
        return all(case.is_met_by(*run_trusted(task, function, [case])) for case in cases)

    unseen = [
        slip
        for slip, answer in _answers_that_sort(task.reference)
        if passes(answer, key.examples) and not passes(answer, itertools.chain(*key.hidden))
    ]
    assert unseen == []


def _answers_that_sort(reference):
    """For each array argument, each axis and each direction."""
    parameters = inspect.signature(reference).parameters.values()
    arrays = [(i, p.name) for i, p in enumerate(parameters) if p.annotation is np.ndarray]
    for (place, name), axis, step in itertools.product(arrays, (0, -1), (1, -1)):

        def answer(*args, place=place, axis=axis, step=step):
            copy = np.sort(args[place], axis).swapaxes(0, axis)[::step].swapaxes(0, axis)
            return reference(*args[:place], copy, *args[place + 1 :])

        yield f"{name}, axis {axis}, step {step}", answer


@each_task
def test_remembering_the_public_examples_earns_nothing(assignment, task):
    key = key_for(task.name)
    for case in key.examples:
        if case.rule is None:
            assert judge_in_process(key, lambda *_, known=case.expected: known).score == 0


@each_task
def test_hidden_inputs_follow_the_seed(assignment, task):
    def gate_inputs(key):
        return re.sub(r" at 0x\w+", "", repr([_state(case.args) for case in key.hidden[0]]))

    assert gate_inputs(key_for(task.name)) == gate_inputs(TaskKey(task, "one"))
    assert gate_inputs(key_for(task.name)) != gate_inputs(key_for(task.name, "two"))


def _state(args):
    return [a.bit_generator.state if isinstance(a, np.random.Generator) else a for a in args]
