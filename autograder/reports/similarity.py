"""Whole submissions that match the reference or each other. This never affects a grade."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix, diags
from scipy.sparse.csgraph import connected_components

from autograder.submission.parsing import parse

PHRASE = 8  # syntax nodes in a row
ENOUGH = 120  # phrases: several functions' worth, so no short function counts by itself
CLOSE = 0.85
UNREAD = {"ctx", "returns"}  # fields of a node: whether a name is read or set, and an annotation


@dataclass(frozen=True)
class Matches:
    reference: dict[str, float]  # the cosine similarity of each student who is close to it
    groups: list[list[str]]


def find_matches(
    code: Mapping[str, Iterable[str]], reference: Iterable[str], teams: Mapping[str, str]
) -> Matches:
    """Compare syntax trees, so that comments, layout and renamed variables make no difference.

    Members of one team are meant to match each other.
    """
    students = list(code)
    uses = _phrases_used([*code.values(), reference])
    work, model = uses[:-1], uses[-1]

    to_model = (_unit_rows(work) @ _unit_rows(model).T).toarray().ravel()
    copied = (to_model >= CLOSE) & (work.getnnz(axis=1) >= ENOUGH)

    # What many students write alike is evidence of nothing.
    rare = work[:, work.getnnz(axis=0) <= max(5, len(students) // 10)]
    compared = np.flatnonzero((rare.getnnz(axis=1) >= ENOUGH) & ~copied)
    groups: dict[int, list[str]] = {}
    if len(compared):
        vectors = _unit_rows(rare[compared])
        _, labels = connected_components(vectors @ vectors.T >= CLOSE, directed=False)
        for index, label in zip(compared, labels, strict=True):
            groups.setdefault(label, []).append(students[index])
    return Matches(
        {students[index]: float(to_model[index]) for index in np.flatnonzero(copied)},
        across_teams(groups.values(), teams),
    )


def across_teams(groups: Iterable[list[str]], teams: Mapping[str, str]) -> list[list[str]]:
    return [group for group in groups if len({teams.get(s) or (s,) for s in group}) > 1]


def _phrases_used(works: list[Iterable[str]]) -> csr_matrix:
    """A row for each work, and a column for each phrase. scikit-learn takes a second to import."""
    rows = [np.fromiter(set(_phrases(sources)), dtype=np.int64) for sources in works]
    phrases, columns = np.unique(np.concatenate(rows), return_inverse=True)
    starts = np.cumsum([0, *map(len, rows)])
    ones = np.ones(len(columns), dtype=np.float32)
    return csr_matrix((ones, columns, starts), shape=(len(rows), len(phrases)))


def _unit_rows(uses: csr_matrix) -> csr_matrix:
    return diags(np.maximum(uses.getnnz(axis=1), 1) ** -0.5, dtype=np.float32) @ uses


def _phrases(sources: Iterable[str]) -> Iterator[int]:
    for source in sources:
        tree = parse(source)
        for statement in tree.body if isinstance(tree, ast.Module) else ():
            words = list(_words(statement))
            yield from map(hash, zip(*(words[i:] for i in range(PHRASE)), strict=False))


def _words(root: ast.AST) -> Iterator[str]:
    pending: list[object] = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += reversed(node)
        elif isinstance(node, ast.AST) and not _says_nothing(node):
            yield getattr(node, "attr", type(node).__name__)
            pending += [getattr(node, f, None) for f in reversed(node._fields) if f not in UNREAD]


def _says_nothing(node: ast.AST) -> bool:
    return isinstance(node, ast.arguments) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)  # a docstring
    )
