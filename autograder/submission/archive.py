"""Listing what a folder or zip holds, without trusting its names or sizes."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

MAX_FILE_BYTES = 50 * 2**20
MAX_ENTRIES = 200_000
LITTER = {"__MACOSX", ".ipynb_checkpoints", "__pycache__", ".DS_Store", "Thumbs.db", ".git"}
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError)


class UnreadableError(Exception):
    """A file that cannot be used. The message completes the sentence "This file ..."."""


@dataclass(frozen=True)
class Entry:
    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]
    escapes: bool = False

    @property
    def was_handed_out(self) -> bool:
        return "coursekit" in self.path.parts[:-1]

    def read(self) -> bytes:
        if self.escapes:
            raise UnreadableError("points outside its folder")
        if self.size > MAX_FILE_BYTES:
            raise UnreadableError(f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
        try:
            with self.open() as file:
                return file.read(self.size + 1)
        except DAMAGE as error:
            raise UnreadableError(f"is damaged or encrypted ({error})") from error


def folder_entries(folder: Path) -> Iterator[Entry]:
    """In order of their paths. A link is listed, and never followed."""
    return _entries_under(folder, PurePosixPath())


def _entries_under(folder: Path | str, inside: PurePosixPath) -> Iterator[Entry]:
    # Every command lists every submission, and this is three times quicker than Path.rglob.
    try:
        items = sorted(os.scandir(folder), key=lambda item: item.name)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return
    for item in items:
        path = inside / item.name
        if item.is_dir(follow_symlinks=False):
            yield from _entries_under(item.path, path)
        elif not _is_litter(path) and (item.is_symlink() or item.is_file()):
            yield file_entry(item.path, path, escapes=item.is_symlink())


def file_entry(path: Path | str, name: PurePosixPath, escapes: bool = False) -> Entry:
    size = 0 if escapes else os.path.getsize(path)
    return Entry(name, size, lambda: open(path, "rb"), escapes)


def zip_entries(file: Path | IO[bytes]) -> Iterator[Entry]:
    try:
        # LMSs and macOS write names in UTF-8 without saying so.
        try:
            archive = zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(file)
    except (*DAMAGE, ValueError) as error:
        raise UnreadableError("is not a complete zip file") from error
    if len(archive.filelist) > MAX_ENTRIES:
        raise UnreadableError(f"holds more than the limit of {MAX_ENTRIES:,} files")
    for info in archive.infolist():
        path = PurePosixPath(info.filename.replace("\\", "/"))
        if not info.is_dir() and not _is_litter(path):
            is_link = (info.external_attr >> 16) & 0o170000 == 0o120000
            escapes = is_link or ".." in path.parts or bool(PureWindowsPath(info.filename).anchor)
            yield Entry(path, info.file_size, partial(archive.open, info), escapes)


def _is_litter(path: PurePosixPath) -> bool:
    return path.name.startswith("._") or not LITTER.isdisjoint(path.parts)
