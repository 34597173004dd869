"""Part 1: one threshold, four counts."""

from typing import Any

import numpy as np

from autograder.assignments.pr_roc import inputs
from autograder.authoring.spec import Check, Example, Part, Task
from solutions import pr_roc

EXAMPLES = [
    Example("np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0]), np.array([1, 0, 0, 0, 1, 1, 0, 0, 0, 0])"),
    Example("np.array([1, 0, 0]), np.array([0, 0, 0])"),
    Example("np.array([0, 0, 0]), np.array([True, False, False])"),
    Example("np.array([1, 1]), np.array([1, 0])"),
    Example("np.array([True, False, True]), np.array([False, False, True])"),
]
CHECKS = [
    Check("ordinary predictions", inputs.predictions, weight=6),
    Check("empty cells and absent classes", inputs.lopsided_predictions, weight=3),
    Check("boolean labels", inputs.boolean_predictions, weight=1),
]

confusion_counts = Task(
    pr_roc.confusion_counts,
    points=1,
    labels=("tp", "fp", "tn", "fn"),
    section="04_pr_roc/1_counts",
    motivation="Accuracy hides which mistakes were made. These four counts keep them apart.",
    hints=[
        "The second letter says what was predicted; the first says whether that was right.",
        "`(y == 1) & (y_pred == 0)` is True at each false negative, and `np.sum` counts Trues.",
    ],
    explanation="Two boolean masks split the cases four ways, and summing a mask counts it.",
    examples=EXAMPLES,
    checks=CHECKS,
)


@confusion_counts.mistake("FP and FN are swapped. A false positive is a negative that was flagged.")
def swaps_the_errors(y: Any, y_pred: Any) -> Any:
    return [np.sum((y == a) & (y_pred == b)) for a, b in [(1, 1), (1, 0), (0, 0), (0, 1)]]


@confusion_counts.mistake("That is scikit-learn's order, (tn, fp, fn, tp). Use (tp, fp, tn, fn).")
def library_order(y: Any, y_pred: Any) -> Any:
    return np.bincount(2 * y + y_pred, minlength=4)


@confusion_counts.mistake("`~` means 'not' only for booleans: `~1` is -2. Compare with 0 instead.")
def inverts_integers(y: Any, y_pred: Any) -> Any:
    return np.sum(y & y_pred), np.sum(~y & y_pred), np.sum(~y & ~y_pred), np.sum(y & ~y_pred)


@confusion_counts.mistake("Labels may be False/True, and NumPy cannot subtract those. Use `==`.")
def subtracts_booleans(y: Any, y_pred: Any) -> Any:
    gap = y - y_pred
    return np.sum(y[gap == 0]), np.sum(gap == -1), np.sum(y[gap == 0] == 0), np.sum(gap == 1)


@confusion_counts.mistake("TN and FN are swapped. The order is (tp, fp, tn, fn).")
def reads_the_matrix_by_rows(y: Any, y_pred: Any) -> Any:
    return [np.sum((y == a) & (y_pred == b)) for a, b in [(1, 1), (0, 1), (1, 0), (0, 0)]]


@confusion_counts.mistake("`len` of a mask counts every row. Count its True entries with `np.sum`.")
def length_of_a_mask(y: Any, y_pred: Any) -> Any:
    return [len(y == y_pred)] * 4


@confusion_counts.also_right
def counts_in_a_loop(y: Any, y_pred: Any) -> Any:
    pairs = [(int(a), int(b)) for a, b in zip(y, y_pred, strict=True)]
    return [pairs.count(pair) for pair in [(1, 1), (0, 1), (0, 0), (1, 0)]]


@confusion_counts.also_right
def counts_by_code(y: Any, y_pred: Any) -> Any:
    return np.bincount(2 * y + y_pred, minlength=4)[[3, 1, 0, 2]]


precision_recall_f1 = Task(
    pr_roc.precision_recall_f1,
    points=2,
    labels=("precision", "recall", "f1"),
    section="04_pr_roc/1_counts",
    motivation="""
        A patient who is called back asks "how likely is it that I am ill?" A doctor asks "how
        many of the ill do we find?" Those are precision and recall.
    """,
    hints=[
        "Both have TP on top. Precision divides by all that were flagged, recall by all positives.",
        "F1 is 2PR / (P + R). That makes three divisions, and each denominator can be 0.",
    ],
    explanation="All three are ratios of the counts, and each needs its own guard against 0 / 0.",
    examples=EXAMPLES,
    checks=CHECKS,
)


@precision_recall_f1.mistake(
    "Precision and recall are swapped. Precision divides by the number of cases flagged."
)
def swaps_precision_and_recall(y: Any, y_pred: Any) -> Any:
    tp = np.sum(y * y_pred)
    return tp / max(y.sum(), 1), tp / max(y_pred.sum(), 1), 2 * tp / max(y.sum() + y_pred.sum(), 1)


@precision_recall_f1.mistake("F1 is the harmonic mean, 2PR / (P + R), not the ordinary mean.")
def arithmetic_mean(y: Any, y_pred: Any) -> Any:
    tp = np.sum(y * y_pred)
    precision, recall = tp / max(y_pred.sum(), 1), tp / max(y.sum(), 1)
    return precision, recall, (precision + recall) / 2


@precision_recall_f1.mistake("`max(..., 1)` is a safe guard only for counts. P + R can be below 1.")
def guards_a_fraction_like_a_count(y: Any, y_pred: Any) -> Any:
    tp = np.sum(y * y_pred)
    precision, recall = tp / max(y_pred.sum(), 1), tp / max(y.sum(), 1)
    return precision, recall, 2 * precision * recall / max(precision + recall, 1)


@precision_recall_f1.mistake("A denominator can be 0. That ratio should then be 0.0, not NaN.")
def divides_arrays_by_zero(y: Any, y_pred: Any) -> Any:
    tp = np.sum(y * y_pred)
    precision, recall = tp / y_pred.sum(), tp / y.sum()
    return precision, recall, 2 * precision * recall / (precision + recall)


@precision_recall_f1.mistake("A denominator can be 0. Test for that and give 0.0 for that ratio.")
def divides_numbers_by_zero(y: Any, y_pred: Any) -> Any:
    tp = int(np.sum(y * y_pred))
    precision, recall = tp / int(y_pred.sum()), tp / int(y.sum())
    return precision, recall, 2 * precision * recall / (precision + recall)


@precision_recall_f1.mistake(
    "You count every right prediction as a true positive. Count those whose label is 1."
)
def counts_every_match(y: Any, y_pred: Any) -> Any:
    right = np.sum(y == y_pred)
    precision, recall = (right / side.sum() if side.any() else 0.0 for side in (y_pred, y))
    total = precision + recall
    return precision, recall, 2 * precision * recall / total if total else 0.0


@precision_recall_f1.mistake("F1 divides by the whole of P + R. Put brackets round the sum.")
def f1_without_brackets(y: Any, y_pred: Any) -> Any:
    tp = np.sum(y * y_pred)
    precision, recall = (tp / max(side.sum(), 1) for side in (y_pred, y))
    return precision, recall, 2 * precision * recall / precision + recall if tp else 0.0


@precision_recall_f1.also_right
def f1_from_counts(y: Any, y_pred: Any) -> Any:
    tp, flagged, positives = np.sum(y * y_pred), np.sum(y_pred), np.sum(y)
    return np.array([tp, tp, 2 * tp]) / np.maximum([flagged, positives, flagged + positives], 1)


@precision_recall_f1.also_right
def conditional_means(y: Any, y_pred: Any) -> Any:
    if not np.any((y == 1) & (y_pred == 1)):
        return 0, 0, 0
    precision, recall = y[y_pred == 1].mean(), y_pred[y == 1].mean()
    return precision, recall, 2 / (1 / precision + 1 / recall)


rates = Task(
    pr_roc.rates,
    points=2,
    labels=("tpr", "fpr", "tnr", "fnr"),
    section="04_pr_roc/1_counts",
    motivation="""
        Counts grow with the data set. Rates describe what the classifier does to each class,
        whatever that class's size.
    """,
    hints=[
        "Every positive is a TP or an FN. Every negative is an FP or a TN.",
        "Divide each count by the size of the class that its cases truly belong to.",
    ],
    explanation="Each rate is a share of one true class, so TPR + FNR = 1 and FPR + TNR = 1.",
    examples=EXAMPLES,
    checks=CHECKS,
)


@rates.mistake("You divide by the number predicted in each class. Divide by the true class's size.")
def divides_by_predictions(y: Any, y_pred: Any) -> Any:
    cells = [(1, 1), (0, 1), (0, 0), (1, 0)]
    return [np.sum((y == a) & (y_pred == b)) / max(np.sum(y_pred == b), 1) for a, b in cells]


@rates.mistake("TPR + TNR is not 1. The pairs that add up to 1 are TPR + FNR and FPR + TNR.")
def wrong_complements(y: Any, y_pred: Any) -> Any:
    tpr = np.sum(y_pred[y == 1]) / max(np.sum(y == 1), 1)
    fpr = np.sum(y_pred[y == 0]) / max(np.sum(y == 0), 1)
    return tpr, fpr, 1 - tpr, 1 - fpr


@rates.mistake("When a class is absent, both of its rates are 0.0, so `1 - rate` does not work.")
def complements_of_an_absent_class(y: Any, y_pred: Any) -> Any:
    tpr = np.sum(y_pred[y == 1]) / max(np.sum(y == 1), 1)
    fpr = np.sum(y_pred[y == 0]) / max(np.sum(y == 0), 1)
    return tpr, fpr, 1 - fpr, 1 - tpr


@rates.mistake("Only the absent class's two rates are 0.0. The other class still has its own.")
def gives_up_on_one_class(y: Any, y_pred: Any) -> Any:
    if y.all() or not y.any():
        return 0.0, 0.0, 0.0, 0.0
    return [np.mean(y_pred[y == a] == b) for a, b in [(1, 1), (0, 1), (0, 0), (1, 0)]]


@rates.mistake("When a class is absent, its rates are 0 / 0. Give 0.0 for them, not NaN.")
def rates_of_nobody(y: Any, y_pred: Any) -> Any:
    cells = [(1, 1), (0, 1), (0, 0), (1, 0)]
    return [np.sum((y == a) & (y_pred == b)) / np.sum(y == a) for a, b in cells]


@rates.mistake("FPR is a share of the negatives. You divide it by the number of positives.")
def fpr_over_positives(y: Any, y_pred: Any) -> Any:
    cells = [(1, 1, 1), (0, 1, 1), (0, 0, 0), (1, 0, 1)]
    return [
        np.sum((y == true) & (y_pred == said)) / np.sum(y == base) if np.any(y == base) else 0.0
        for true, said, base in cells
    ]


@rates.mistake("FPR is FP / (FP + TN), a share of the negatives. You divide by the flagged cases.")
def fpr_over_the_flagged(y: Any, y_pred: Any) -> Any:
    positive, flagged = y == 1, y_pred == 1
    tp, fp = np.sum(positive & flagged), np.sum(~positive & flagged)
    tn, fn = np.sum(~positive & ~flagged), np.sum(positive & ~flagged)
    shares = [(tp, tp + fn), (fp, fp + tp), (tn, fp + tn), (fn, tp + fn)]
    return tuple(count / max(total, 1) for count, total in shares)


@rates.mistake(
    "FNR is FN / (TP + FN). A false negative is a positive case, so divide by the positives."
)
def fnr_over_the_negatives(y: Any, y_pred: Any) -> Any:
    positive, flagged = y == 1, y_pred == 1
    tp, fp = np.sum(positive & flagged), np.sum(~positive & flagged)
    tn, fn = np.sum(~positive & ~flagged), np.sum(positive & ~flagged)
    shares = [(tp, tp + fn), (fp, fp + tn), (tn, fp + tn), (fn, fp + tn)]
    return tuple(count / max(total, 1) for count, total in shares)


@rates.mistake("You divide by all the cases. Each rate is a share of one true class.")
def shares_of_all_cases(y: Any, y_pred: Any) -> Any:
    positive, flagged = y == 1, y_pred == 1
    tp, fp = np.sum(positive & flagged), np.sum(~positive & flagged)
    tn, fn = np.sum(~positive & ~flagged), np.sum(positive & ~flagged)
    return tp / len(y), fp / len(y), tn / len(y), fn / len(y)


@rates.also_right
def rates_as_means(y: Any, y_pred: Any) -> Any:
    cells = [(1, 1), (0, 1), (0, 0), (1, 0)]
    return [np.mean(y_pred[y == a] == b) if np.any(y == a) else 0 for a, b in cells]


@rates.also_right
def rates_from_a_matrix(y: Any, y_pred: Any) -> Any:
    matrix = np.bincount(2 * y + y_pred, minlength=4).reshape(2, 2)
    (tnr, fpr), (fnr, tpr) = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    return tpr, fpr, tnr, fnr


part = Part(
    "One threshold, four counts",
    [confusion_counts, precision_recall_f1, rates],
    payoff_text="""
        A logistic regression has scored 300 real breast tumours, and your functions now judge
        it at every threshold. How many cancers does the usual 0.5 miss? Where would you put
        the threshold, and is that where F1 peaks?
    """,
    payoff_code="""
        import matplotlib.pyplot as plt

        from coursekit import style
        from coursekit.demos.pr_roc import tumour_scores

        y, scores = tumour_scores()
        for t in (0.2, 0.5, 0.8):
            tp, fp, tn, fn = confusion_counts(y, scores >= t)
            print(f"Threshold {t}: {tp} cancers found, {fn} missed, {fp} false alarms")

        grid = np.linspace(0, scores.max(), 100)
        precision, recall, f1 = np.transpose([precision_recall_f1(y, scores >= t) for t in grid])
        style.use()
        plt.plot(grid, precision, "--", label="precision")
        plt.plot(grid, recall, "-.", label="recall")
        plt.plot(grid, f1, label="F1")
        plt.plot(grid, [rates(y, scores >= t)[1] for t in grid], ":", label="FPR")
        plt.xlabel("Threshold")
        plt.ylabel("Value")
        plt.legend(loc="center left", bbox_to_anchor=(1, 0.5))
        plt.show()
    """,
)
