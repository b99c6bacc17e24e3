"""Casts as tables for people: one script in full, or a row for each of many."""

from collections.abc import Iterable
from itertools import chain, islice

from rich.console import Console

from fabula.characters.network import ties
from fabula.characters.results import Cast
from fabula.cli.messages import printable
from fabula.cli.terminal import plain_table

_ROOMY = 110
_FULL_TABLES = 3
_LEADS = 4


def print_casts(console: Console, casts: Iterable[Cast]) -> None:
    rest = iter(casts)
    first = list(islice(rest, _FULL_TABLES + 1))
    if len(first) > _FULL_TABLES:
        _print_summary(chain(first, rest), console)
    else:
        for cast in first:
            _print_cast(cast, console)


def _print_cast(cast: Cast, console: Console) -> None:
    name = printable(cast.title or cast.id or "")
    if cast.skipped:
        console.print(f"{name}: skipped ({cast.skipped})")
        return
    console.print(f"{name}: {len(cast.characters)} characters, {cast.scenes} scenes", style="bold")
    if cast.warning:
        console.print(f"Note: {cast.warning}.")
    roomy = console.width >= _ROOMY
    numbers = ["Speeches", "Words", "Share", "Scenes", "Span"] + ["Centrality", "Group"] * roomy
    table = plain_table("Character", *numbers)
    table.add_column("Most with", overflow="fold")
    for one, row in zip(cast.characters, ties(cast.matrix), strict=True):
        cells = [f"{one.speeches:,}", f"{one.words:,}", f"{one.share:.1%}", str(one.scenes)]
        cells.append("-".join(dict.fromkeys(map(str, (one.first_scene, one.last_scene)))))
        cells += [f"{one.centrality:.3f}", str(one.community)] * roomy
        partner = cast.characters[row.argmax()].name if row.any() else ""
        table.add_row(printable(one.name), *cells, printable(partner))
    console.print(table)


def _print_summary(casts: Iterable[Cast], console: Console) -> None:
    table = plain_table("Script", "Scenes", "Characters", "Speeches")
    table.add_column("Leads")
    for cast in casts:
        counts = cast.scenes, len(cast.characters), sum(one.speeches for one in cast.characters)
        leads = ", ".join(one.name for one in cast.characters[:_LEADS])
        note = f"skipped: {cast.skipped}" if cast.skipped else leads
        note += f" ({cast.warning})" if cast.warning else ""
        table.add_row(printable(cast.id or ""), *(f"{n:,}" for n in counts), printable(note))
    console.print(table)
