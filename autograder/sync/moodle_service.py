"""Calling Moodle's web services."""

from collections.abc import Iterator
from typing import Any

from autograder.errors import UserError
from autograder.sync.connection import Connection, RefusedError, bad_token

BAD_TOKEN = ("invalidtoken", "invalidtimedtoken")
ADVICE = {"accessexception": " The token has expired, or its service lacks this."}
# Comments must come back as they were typed, since saving a grade writes them again.
AS_STORED = {"moodlewssettingraw": 1, "moodlewssettingfileurl": 0, "moodlewssettingfilter": 0}


class Service:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def call(self, function: str, **arguments: Any) -> Any:
        form = dict(pair for name, value in arguments.items() for pair in _fields(name, value))
        form |= {"wstoken": self._connection.token, "wsfunction": function}
        form |= {"moodlewsrestformat": "json"} | (AS_STORED if "status" in function else {})
        return self._post("rest/server.php", function, data=form)

    def upload(self, files: list[tuple[str, str, bytes]]) -> int:
        """Each is a folder, a name and the content. Returns the draft area that holds them."""
        area = 0
        for folder, name, content in files:
            form = {"token": self._connection.token, "itemid": area, "filepath": folder}
            [stored] = self._post(
                "upload.php", "an upload", data=form, files={"f": (name, content)}
            )
            if "itemid" not in stored:
                raise RefusedError(f"Moodle refused {name}: {self._connection.quoted(stored)}")
            area = stored["itemid"]
        return area

    def _post(self, script: str, what: str, **body: Any) -> Any:
        site = self._connection.site
        response = self._connection.post(f"{site}/webservice/{script}", **body)
        try:
            answer = response.json()
        except ValueError:
            raise UserError(
                f"{site} does not answer as Moodle does (HTTP {response.status_code}). "
                "Are its web services and the REST protocol turned on?"
            ) from None
        if isinstance(answer, dict) and "errorcode" in answer:  # it comes as HTTP 200
            if answer["errorcode"] in BAD_TOKEN:
                raise bad_token("Moodle")
            said = self._connection.quoted(answer.get("message") or answer.get("error"))
            advice = ADVICE.get(answer["errorcode"], "")
            raise RefusedError(f"Moodle refused {what}: {said} ({answer['errorcode']}).{advice}")
        return answer


def _fields(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """PHP's way with nested values: grades[0][userid]."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(f"{name}[{key}]", item)
    else:
        yield name, value
