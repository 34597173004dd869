"""nbgrader's steps from a source notebook to the one that students get."""

from typing import Any

from coursekit.language import N_, _

Notebook = dict[str, Any]

CODE_PLACEHOLDER = N_("# YOUR CODE HERE")  # nbgrader's; no mark depends on it


def without_answers(source: Notebook) -> Notebook:
    """What the gradebook records: the hidden tests are still there."""
    cleared = _apply(source, "LockCells", "ClearSolutions", "ClearOutput")
    for cell in cleared["cells"]:
        cell["source"] = cell["source"].replace(CODE_PLACEHOLDER, _(CODE_PLACEHOLDER))
    return _apply(cleared, "ComputeChecksums")


def student_notebook(source: Notebook) -> Notebook:
    return _apply(
        without_answers(source), "ClearHiddenTests", "ClearMarkScheme", "ComputeChecksums"
    )


def _apply(source: Notebook, *steps: str) -> Notebook:
    import nbformat
    from nbgrader import preprocessors

    notebook = nbformat.from_dict(source)
    for cell in notebook.cells:
        cell.source = "".join(cell.source)
    for step in steps:
        notebook = getattr(preprocessors, step)().preprocess(notebook, {})[0]
    return dict(notebook)
