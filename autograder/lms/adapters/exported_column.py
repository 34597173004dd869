"""What Blackboard and Brightspace share: grades go in a column that the LMS has exported."""

import re
from abc import abstractmethod

from autograder.course.folder import SETTINGS_FILE
from autograder.errors import UserError
from autograder.lms.adapters.base import Adapter, Grade, Upload
from autograder.lms.people import points
from autograder.lms.tables import Cells, Row


class ExportedColumnAdapter(Adapter):
    grade_column: re.Pattern[str]  # its whole heading, with the assignment's as `title`
    points_in_heading: re.Pattern[str]
    last_columns: tuple[tuple[str, str], ...] = ()  # each with the value that every row has

    @abstractmethod
    def identifying_columns(self, header: Row) -> list[int]:
        """Those that go back with the grades."""

    def grade_columns(self, header: Row) -> dict[str, str]:
        matches = filter(None, map(self.grade_column.fullmatch, header))
        return {match.string: match["title"] for match in matches}

    def points_by_column(self, header: Row) -> dict[str, float]:
        matches = filter(None, map(self.points_in_heading.search, self.grade_columns(header)))
        return {match.string: worth for match in matches if (worth := points(match[1]))}

    def grade_rows(
        self, upload: Upload, grades: list[Grade]
    ) -> tuple[list[Cells], dict[str, Cells]]:
        column, out_of, file = self._column_to_fill(upload), upload.worth(), upload.file
        places, last = self.identifying_columns(file.header), dict(self.last_columns)
        rows: dict[str, Cells] = {
            grade.student: [*(row[p] for p in places), grade.share * out_of, *last.values()]
            for grade in grades
            if (row := file.rows.get(grade.student))
        }
        return [[*(file.header[p] for p in places), column, *last]], rows

    def _column_to_fill(self, upload: Upload) -> str:
        columns = self.grade_columns(upload.file.header)
        if not columns:
            raise UserError(
                f"{self.lms.title()} takes grades in a column that it has exported. Download its "
                f"grades, and add them with `outofbag collect {upload.assignment} --roster FILE`."
            )
        if upload.column is None:
            titles = ", ".join(columns.values())
            raise UserError(f"Set lms_title in {SETTINGS_FILE} to one of: {titles}.")
        return upload.column
