"""Reading people from a table by its columns' titles."""

import re

from autograder.errors import UserError
from autograder.lms.dates import read_times
from autograder.lms.names import bare
from autograder.lms.records import Person, Terms
from autograder.lms.tables import NO_VALUE, Table, cell, columns

IDS = ("id", "studentid", "username", "userid", "login", "idnumber", "sisloginid", "sisuserid")
EMAILS = ("email", "emailaddress")
NAMES = ("name", "fullname", "student", "studentname")
TIMES = ("lastmodifiedsubmission", "submitted", "submittedat", "submissiontime", "timestamp")
GROUPS = ("group", "groupname", "team", "pair")


def read_people(table: Table, first_ids: list[int] | None = None) -> list[Person]:
    """A person's id is the first that their row has, looking in `first_ids` before the rest."""
    path, header = table.path, table.header
    ids = list(dict.fromkeys([*(first_ids or ()), *columns(header, *IDS, *EMAILS)]))
    names, halves = columns(header, *NAMES), columns(header, "firstname", "lastname")
    sections, groups = columns(header, "section", "sections"), columns(header, *GROUPS)
    timed = columns(header, *TIMES)
    times = read_times(path, {line: cell(row, timed) for line, row in table.rows})
    people = []
    for line, row in table.rows:
        name = cell(row, names) or " ".join(row[place] for place in halves).strip()
        aliases = [alias for place in ids if bare(alias := _as_typed(row[place]))]
        if not aliases:
            if name:
                raise UserError(f"{path}, line {line}: {name} has no id.")
            continue
        if re.fullmatch(r"[\d.,]+E\+\d+", aliases[0], re.IGNORECASE):
            raise UserError(f"{path}, line {line}: a spreadsheet has spoilt the id {aliases[0]!r}.")
        terms = Terms(group=group_name(cell(row, groups))) if groups else Terms()
        section = cell(row, sections) if sections else None
        people.append(Person(aliases[0], name, aliases, section, times.get(line), terms, row))
    return people


def group_name(text: str) -> str:
    return "" if text.casefold() in NO_VALUE else _as_typed(text)


def _as_typed(id_: str) -> str:
    """Without Brightspace's # in front, or the decimals that a spreadsheet gives a number."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", id_.removeprefix("#"))


def points(text: str) -> float | None:
    """With two decimals at most, so that a comma before three digits groups thousands."""
    text = re.sub(r"[.,](?=\d{3}(\D|$))|\s", "", text.lower()).replace(",", ".")
    return float(text) if re.fullmatch(r"\d+(\.\d+)?(e\+\d\d)?", text) else None
