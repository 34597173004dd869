"""What the capstone says about the RAND table."""

import re

import numpy as np

from autograder import assignments
from coursekit.clinic_study import development_rows, frequent_visitors, limitation, people, profiles
from solutions.capstone import split_by_profile


def test_every_person_has_one_profile():
    X, _ = frequent_visitors()
    pairs = np.unique(np.column_stack([people(), profiles(X)]), axis=0)
    assert len(pairs) == people().max() + 1 == 5912


def test_a_fractional_limitation_is_unknown():
    values, counts = np.unique(limitation(), return_counts=True)
    assert dict(zip(values, counts, strict=True)) == {"no": 16751, "unknown": 1052, "yes": 2387}


def test_the_stored_development_rows_are_those_that_the_book_draws():
    dev, _ = split_by_profile(frequent_visitors()[0], 0.3, np.random.default_rng(0))
    assert np.array_equal(development_rows(), dev)


def test_a_payoff_before_the_capstone_keeps_to_them():
    parts = [part for name in assignments.NAMES[:6] for part in assignments.load(name).parts]
    codes = [p.payoff_code for p in parts if re.search("randhie|frequent_visitors", p.payoff_code)]
    assert codes and all("development_rows()" in code for code in codes)
