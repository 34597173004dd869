"""Our plain SQL on nbgrader's tables."""

from autograder.course.folder import Course
from autograder.course.store import open_store
from tests.support import HW


def test_finding_one_students_grades_takes_no_more_steps_in_a_larger_class(course):
    def steps_with(students):
        for number in range(students):
            book.add_student(f"s{number}", "")
            book.add_submission(f"s{number}", None)
        steps = []
        book.connection.set_progress_handler(lambda: steps.append(1), 1)
        found = book.grades("s1")
        book.connection.set_progress_handler(None, 1)
        assert list(found) == ["s1"] and "roc_auc" in {grade.cell for grade in found["s1"]}
        return len(steps)

    with open_store(Course(course), HW) as store:
        book = store.gradebook
        assert steps_with(2) * 1.5 > steps_with(200)
