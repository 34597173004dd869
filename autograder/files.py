"""Writing files so that a reader never finds half of one."""

import os
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` when it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with _replacing(path) as partial:
        partial.write_bytes(content)


def write_if_changed(path: Path, content: bytes) -> None:
    """Replacing a file waits for the disk, which adds up over many."""
    if not path.is_file() or path.read_bytes() != content:
        write_whole(path, content)


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        write_if_changed(folder / name, content)


def write_zip(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with _replacing(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name, content in files:
            info = zipfile.ZipInfo(name)
            info.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)


def read_tree(folder: Path, prefix: str) -> dict[str, bytes]:
    """Every file under `folder`, by its path under `prefix`."""
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
