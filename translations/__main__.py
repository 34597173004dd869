"""`python -m translations`: the translator's commands."""

import sys
from itertools import groupby
from typing import TextIO

import click

from translations import sources, worksheet
from translations.faults import faults
from translations.store import Store

CATALOGUE = click.Choice(list(sources.catalogues()))


@click.group()
def main() -> None:
    """Keep the Chinese catalogues in step with the English."""


@main.command()
@click.argument("catalogue", type=CATALOGUE)
@click.option("--limit", default=25_000, help="Stop after about this many characters.")
@click.option("--skip", default=0, help="Leave out this many entries first.")
def todo(catalogue: str, limit: int, skip: int) -> None:
    """Print the entries that have no translation."""
    store = Store(catalogue)
    missing, place = store.missing(), ""
    for shown, entry in enumerate(missing[skip:], start=skip):
        if limit <= 0:
            click.echo(f"\n{len(missing) - shown} more: add --skip {shown}, or put these first.")
            return
        if entry.place != place:
            click.echo(f"\n== {(place := entry.place)}")
        click.echo(text := worksheet.question(entry))
        if old := store.earlier(entry):
            click.echo(f"   before the English changed: {store.texts[old]}")
        limit -= len(text)


@main.command()
@click.argument("catalogue", type=CATALOGUE)
@click.argument("sheet", type=click.File(encoding="utf-8-sig"), default="-")
def put(catalogue: str, sheet: TextIO) -> None:
    """Take translations, each after its id. Those with a fault are named and left out."""
    store, refused = Store(catalogue), []
    by_id = {entry.id: entry for entry in store.entries}
    for id_, answer in worksheet.answers(sheet.read()).items():
        if not (entry := by_id.get(id_)):
            refused.append(f"#{id_}: no entry has this id. Has its English changed?")
        elif found := list(faults(entry, text := worksheet.expanded(entry, answer))):
            refused.append(f"{worksheet.question(entry)}\n   refused: {'; '.join(found)}")
        elif text:
            store.texts[entry] = text
    store.save()
    click.echo("\n".join([*refused, f"{catalogue}: {len(store.missing())} still to do."]))
    sys.exit(bool(refused))


@main.command()
@click.argument("catalogue", type=CATALOGUE)
@click.option("--place", default="", help="Only where the file's or task's name holds this.")
@click.option("--english/--no-english", default=True, help="Without it, to read for fluency.")
def show(catalogue: str, place: str, english: bool) -> None:
    """Print the translations, to be read over. Correct one with `put`."""
    store = Store(catalogue)
    done = [entry for entry in store.entries if entry in store.texts and place in entry.place]
    for where, group in groupby(done, lambda entry: entry.place):
        click.echo(f"\n== {where}")
        for entry in group:
            first = f"{worksheet.question(entry)}\n" if english else f"#{entry.id} "
            click.echo(first + store.texts[entry])


@main.command()
@click.argument("catalogues", type=CATALOGUE, nargs=-1)
@click.option("--count", is_flag=True, help="Only say how many problems each catalogue has.")
def check(catalogues: tuple[str, ...], count: bool) -> None:
    """Name each entry that is missing, outdated or unlike its English."""
    total = 0
    for name in catalogues or sources.catalogues():
        problems = list(Store(name).problems())
        total += len(problems)
        if problems:
            click.echo(f"{name}: {len(problems)}" if count else "\n".join(problems))
    click.echo(f"{total} problems.")
    sys.exit(bool(total))


if __name__ == "__main__":
    main()
