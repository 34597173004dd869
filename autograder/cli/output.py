"""Printing."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def say(text: str, err: bool = False) -> None:
    """Students' names and messages must not be able to drive the terminal."""
    click.echo(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text), err=err)


def say_list(title: str, lines: Iterable[str]) -> None:
    if listed := [f"  {line}" for line in lines]:
        say("\n".join([f"{title} ({len(listed)}):", *listed]))


def say_json(data: object) -> None:
    click.echo(json.dumps(data))


def short_path(path: Path) -> str:
    """Relative to the working folder, if it is inside that."""
    here = Path.cwd()
    return os.path.relpath(path) if path.resolve().is_relative_to(here) else str(path)
