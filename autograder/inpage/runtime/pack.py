"""Repack the standard library and NumPy so that they start quickly. Runs in Pyodide, from pack.mjs.

Most of a plain start goes on compiling source, so the modules that every check imports are
compiled here, without the docstrings that would add a megabyte. The archives are left
uncompressed: they are smaller, and quicker to unpack, when compressed as a whole.
"""

import importlib
import marshal
import re
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

ALWAYS_IMPORTED = """
    numpy numpy.linalg numpy.ma numpy.random numpy.typing
    ast dataclasses decimal difflib hashlib json linecache pkgutil reprlib statistics symtable
    tokenize traceback
"""
UNUSED = re.compile(
    r"""
    /(tests|f2py|include|_examples|_pyinstaller)/ | _tests\. | \.(pyi|pxd|a)$  # of NumPy
    # The standard library's terminals, processes, mail and web, which no answer here can use
    | ^(_pyrepl|pdb|bdb|multiprocessing|dbm|email|mailbox|(imap|smtp|ftp|pop)lib)\b
    | ^(http|wsgiref|xml|xmlrpc)/ | ^encodings/(mac_|iso|cp(?!437|1252))
    """,
    re.VERBOSE,
)


def repack(source: Path, target: Path, installed: str) -> None:
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            if UNUSED.search(name):
                continue
            content = old.read(name)
            if name.endswith(".py") and f"{installed}/{name}" in imported:
                code = compile(content, f"{installed}/{name}", "exec", optimize=2)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), content)


def main(work: Path) -> None:
    wheel, (_, stdlib, _, packages) = next(work.glob("numpy-*.whl")), sys.path
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(packages)
    importlib.invalidate_caches()
    for name in ALWAYS_IMPORTED.split():
        importlib.import_module(name)
    repack(Path(stdlib), work / "packed" / "stdlib.zip", stdlib)
    repack(wheel, work / "packed" / "numpy.zip", packages)


if __name__ == "__main__":
    main(Path("/work"))
