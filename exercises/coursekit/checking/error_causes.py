"""What Python's and NumPy's commonest errors usually mean in these exercises.

An error that is worded otherwise in some version is still shown, only without this advice.
"""

import re

from coursekit.checking.findings import Finding, finding
from coursekit.language import N_

# An id, a pattern in the error's first line, and the advice. The first that matches is given.
CAUSES = [
    (
        "endless_recursion",
        r"^RecursionError",
        N_(
            "A function calls itself without end. Each call must get a smaller job. A lambda "
            "that uses the name it is given, as in `f = lambda x: f(x) + 1`, calls itself too."
        ),
    ),
    (
        "division_by_zero",
        r"^ZeroDivisionError",
        N_("A denominator is 0 here. Test for that first, and return what the task says."),
    ),
    (
        "array_as_condition",
        r"truth value of an (empty )?array",
        N_(
            "`if`, `and`, `or`, `max` and `a < x < b` need one value, but get an array. "
            "For arrays, use `np.where`, `np.maximum`, `&` or `|`. Put brackets round each "
            "comparison: `(a < x) & (x < b)`."
        ),
    ),
    (
        "compared_with_none",
        r"not supported between instances of .*'NoneType'|operand type.* 'NoneType'",
        N_("You compare or calculate with None. Deal with that case first, using `is None`."),
    ),
    (
        "none_as_value",
        # The last is what np.array_split(None, k) says in newer NumPy.
        r"'NoneType' object|object of type 'NoneType'|axis1: axis 0 .* dimension 0",
        N_(
            "A value is None. `rng.shuffle`, `.sort()` and `.append()` work in place and return "
            "None, and so does a function with no `return`."
        ),
    ),
    (
        "old_random_method",
        r"Generator' object has no attribute",
        N_("`rng` has no such method. It has `integers`, `random`, `choice` and `permutation`."),
    ),
    (
        "function_as_model",
        r"'function' object has no attribute '(fit|predict)",
        N_("Here a model is a plain function. Call `predict = fit(X, y)`, then `predict(X_new)`."),
    ),
    (
        "float_as_index",
        r"indices must be integers or slices, not (numpy.)?float|slice indices must be|"
        r"only integers, slices|indices must be of integer|float\d*' object cannot be interpreted",
        N_("An index or a size must be an integer. `/` and `np.ceil` give floats: use `int`."),
    ),
    (
        "list_as_array",
        r"'(list|tuple)' object has no attribute|list indices must be|only integer scalar arrays|"
        r"can't multiply sequence|(operand type|between instances of).* 'list'",
        N_("A list, or another plain Python value, is used where NumPy needs an array or an axis."),
    ),
    (
        "set_as_result",
        r"^UnusableResultError: .* set;|^TypeError: iteration over a 0-d array$",
        N_("The result holds a set, or `np.array` of a set. Use `sorted` on the set first."),
    ),
    (
        "boolean_subtraction",
        r"numpy boolean (subtract|negative)",
        N_("Arrays of booleans cannot be subtracted. Convert them first, with `.astype(float)`."),
    ),
    (
        "caret_as_power",
        r"for \^:|ufunc 'bitwise_xor'",
        N_("In Python a power is written `**`, not `^`."),
    ),
    (
        "missing_brackets",
        r"ufunc 'bitwise_(and|or)'",
        N_("`&` and `|` act before a comparison does. Use brackets: `(a < x) & (x < b)`."),
    ),
    (
        "integers_in_place",
        r"Cannot cast ufunc .* output",
        N_("`+=`, `-=` and `/=` cannot put fractions into an integer array. Use a float copy."),
    ),
    (
        "shape_in_pieces",
        r"Cannot interpret '\d+' as a data type",
        N_("A shape is one argument: write `np.zeros((a, b))`, not `np.zeros(a, b)`."),
    ),
    (
        "uneven_split",
        r"does not result in an equal division",
        N_("`np.split` makes only equal pieces. `np.array_split` allows leftover rows."),
    ),
    (
        "nothing_to_reduce",
        r"zero-size array|(of|is) an empty sequence|iterable argument is empty",
        N_("You take the largest or smallest of nothing. Deal with the empty case first."),
    ),
    (
        "unequal_pieces",
        r"inhomogeneous shape",
        N_("Pieces of different lengths do not fit in one array. Keep them in a list."),
    ),
    (
        "shapes_differ",
        r"could not (be )?broadcast",
        N_(
            "Two arrays are combined entry by entry, but their shapes differ. Check each `axis`. "
            "A matrix product is `a @ b`, and `a[:, None]` pairs every `a` with every `b`."
        ),
    ),
    (
        "index_into_nothing",
        r"^IndexError: .* with size 0",
        N_("You take an entry of an empty array. Does your condition leave out the equal case?"),
    ),
    (
        "index_past_the_end",
        r"^IndexError: .*(out of bounds|out of range)",
        N_(
            "An index is past the end. The last entry has the index length - 1. Check, too, "
            "that the index was made for this array, and for this axis."
        ),
    ),
    (
        "no_such_axis",
        r"^AxisError",
        N_(
            "The array has no such axis. Note that the second argument of `np.min` and `np.max` "
            "is an axis: to compare two values, use `np.minimum` or `np.maximum`."
        ),
    ),
    (
        "unknown_name",
        r"^NameError",
        N_("A name is not defined. Check its spelling, and run the cell that defines it."),
    ),
    (
        "unset_variable",
        r"^UnboundLocalError",
        N_("A variable is used before it has a value. Set it before the loop or the `if`."),
    ),
]


def usual_cause(detail: str) -> Finding | None:
    for id_, pattern, message in CAUSES:
        if re.search(pattern, detail[:400]):
            return finding("mistake", id=f"error.{id_}", message=message)
    return None
