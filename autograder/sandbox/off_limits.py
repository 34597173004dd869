"""Libraries that answers may not use. A notebook may import them, as its experiments do."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from typing import Any, NoReturn

from coursekit.checking.libraries import OffLimitsError


class StandIn:
    """Stands for a library and all that is in it. It can be named, but not used."""

    __path__: tuple[str, ...] = ()
    __all__: tuple[str, ...] = ()

    def __init__(self, library: str) -> None:
        self._library = library

    def __getattr__(self, name: str) -> "StandIn":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __or__(self, other: object) -> "StandIn":
        return self  # as in the annotation `pd.Series | list`

    __ror__ = __getitem__ = __or__

    def __call__(self, *arguments: object, **options: object) -> NoReturn:
        raise refusal(self._library)

    __instancecheck__ = __iter__ = __mro_entries__ = __float__ = __call__


def refusal(library: str) -> OffLimitsError:
    return OffLimitsError(f"{library} is not allowed in answers", name=library)


class ImportHook:
    """Refuses to import the libraries."""

    def __init__(self, libraries: Collection[str]) -> None:
        self._libraries = libraries
        self._gives_stand_ins = False
        self._stand_ins: list[str] = []

    @contextmanager
    def giving_stand_ins(self) -> Iterator[None]:
        """Let imports succeed, so that the lines after them run as they did for the student."""
        self._gives_stand_ins = True
        try:
            yield
        finally:
            self._gives_stand_ins = False
            while self._stand_ins:
                sys.modules.pop(self._stand_ins.pop(), None)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        library = name.partition(".")[0]
        if library not in self._libraries or os.path.exists(f"{library}.py"):  # a student's own
            return None
        if not (self._gives_stand_ins and _is_imported_by_student()):
            raise refusal(library)
        self._stand_ins.append(name)
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> Any:
        return StandIn(spec.name.partition(".")[0])

    def exec_module(self, module: StandIn) -> None:
        pass

    def invalidate_caches(self) -> None:
        pass


def _is_imported_by_student() -> bool:
    """A library that only tries an import, to see what is installed, must not get a stand-in."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_code.co_filename.startswith("<frozen"):
        frame = frame.f_back
    return "-packages" not in frame.f_code.co_filename
