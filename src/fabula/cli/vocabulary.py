"""`fabula vocabulary`."""

from itertools import groupby
from pathlib import Path

import click

from fabula.cli import options

_FORMATS = ("table", "jsonl", "csv")


@click.command()
@options.output
@options.output_format(_FORMATS)
def vocabulary(output: Path | None, kind: str | None) -> None:
    """List the tags that Fabula gives by default.

    Save them with -o tags.csv, edit the table, and give it to `fabula tag --vocabulary`.
    """
    from fabula.library.exports import write_rows
    from fabula.tagging.vocabulary import Definition, shipped_vocabulary
    from fabula.writers.destination import open_destination

    kind, tags = options.choose_format(_FORMATS, kind, output), shipped_vocabulary().values()
    if kind != "table":
        with open_destination(output) as stream:
            write_rows([[tag.to_dict() for tag in tags]], Definition._fields, stream, kind)
        return
    if output:  # as --vocabulary reads a text file
        with open_destination(output) as stream:
            stream.write("".join(f"{tag.tag}: {tag.description}\n" for tag in tags).encode())
        return

    from rich.table import Table

    from fabula.cli.terminal import open_console

    width = max(len(tag.tag) for tag in tags)
    with open_console(None) as console:
        for name, of_kind in groupby(tags, lambda tag: tag.kind):
            table = Table.grid(padding=(0, 2))
            table.add_column(style="cyan", width=width)
            for tag in of_kind:
                table.add_row(tag.tag, tag.description)
            console.print(f"{name.capitalize()} ({table.row_count})", style="bold")
            console.print(table, "")
