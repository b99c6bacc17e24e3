"""`fabula characters`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fabula.cli import options
from fabula.cli.messages import Failures, log, progress_bar, report_skipped

if TYPE_CHECKING:
    from fabula.characters.results import Cast

_FORMATS = {
    "table": (".txt",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv",),
    "gexf": (".gexf",),
    "graphml": (".graphml",),
}


@click.command()
@click.argument("arguments", metavar="SCRIPT...", nargs=-1, required=True)
@options.aliases
@click.option("--nodes", is_flag=True, help="As CSV, give the characters and not the edges.")
@options.output
@options.output_format(_FORMATS)
@options.jobs
@options.encoding
def characters(
    arguments: tuple[str, ...],
    aliases: dict[str, str],
    nodes: bool,
    output: Path | None,
    kind: str | None,
    jobs: int | None,
    encoding: str | None,
) -> None:
    """List a screenplay's cast, and who talks to whom.

    SCRIPT is a file (text, Fountain, FDX, PDF, HTML), a folder, or - for standard input.
    """
    kind = options.choose_format(_FORMATS, kind, output)
    if nodes and kind != "csv":
        raise click.UsageError("--nodes needs --format csv, or -o FILE.csv")

    from fabula.characters.folder import casts_of
    from fabula.characters.names import unused_aliases
    from fabula.readers import STORY_SUFFIXES
    from fabula.readers.inputs import Inputs

    failures = Failures()
    inputs = Inputs(arguments, failures, encoding, STORY_SUFFIXES)
    options.refuse_overwriting(output, inputs.files)
    scrolling = output is None and sys.stdout.isatty() and kind != "table"
    outcomes: Counter[str | None] = Counter()
    names: set[str] = set()

    def watched() -> Iterator["Cast"]:
        count = len(inputs.files)
        with progress_bar("Reading", count, count > 10 and not scrolling) as advance:
            for cast in casts_of(inputs, aliases, jobs):
                outcomes[cast.skipped] += 1
                advance(outcomes.total())
                if (note := cast.skipped or cast.warning) and kind not in ("table", "jsonl"):
                    log.info(f"{cast.id}: {note}")  # these formats have no place for it
                for character in cast.characters if aliases else ():
                    names.update([character.name, *character.aliases])
                yield cast
        if not outcomes:
            failures.exit_if_any()  # before the output takes its place

    _write(watched(), output, kind, nodes)
    for name in unused_aliases(aliases, names):
        log.warning(f"--alias: nobody is called {name}")
    report_skipped(outcomes)
    failures.exit_if_any()


def _write(casts: Iterable["Cast"], output: Path | None, kind: str, nodes: bool) -> None:
    from fabula.characters import exports
    from fabula.writers.destination import open_destination
    from fabula.writers.jsonl import write_jsonl

    if kind == "table":
        from fabula.cli.cast_table import print_casts
        from fabula.cli.terminal import open_console

        with open_console(output) as console:
            print_casts(console, casts)
        return
    with open_destination(output) as stream:
        if kind == "jsonl":
            write_jsonl(([cast.to_dict()] for cast in casts), stream)
        elif kind == "csv":
            from fabula.writers.tables import write_table

            as_table = exports.character_table if nodes else exports.edge_table
            write_table(map(as_table, casts), stream, kind)
        else:
            exports.write_graph(casts, stream, kind)
