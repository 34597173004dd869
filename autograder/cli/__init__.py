"""The `outofbag` command. Each command imports what it needs itself, so that --help is instant."""

import atexit
import gc
import sys
from typing import Any

import click

from autograder.cli import instructor, learner
from autograder.cli.exam import exam
from autograder.cli.output import say
from autograder.errors import explain


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of use

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except Exception as error:
            if not (message := explain(error)):
                raise
            say(f"Error: {message}", err=True)
            ctx.exit(getattr(error, "exit_status", 1))


@click.group(cls=Commands, commands=[*learner.COMMANDS, *instructor.COMMANDS, exam])
@click.version_option(package_name="outofbag")
def outofbag() -> None:
    """Out of Bag: a course on evaluating models, bagging and random forests."""


def main() -> None:
    # An optional extra of jsonschema that nothing here uses. It would be half of nbgrader's
    # import time.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    gc.set_threshold(50_000)  # imports make many objects and little garbage
    atexit.register(gc.freeze)  # nor is there any need to look for it on the way out
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    outofbag(prog_name="outofbag")
