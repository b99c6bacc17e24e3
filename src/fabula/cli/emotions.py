"""`fabula emotions`."""

import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fabula import limits
from fabula.cli import options
from fabula.cli.messages import Failures
from fabula.cli.watching import Watch

if TYPE_CHECKING:
    from fabula.emotion.results import Flow
    from fabula.readers.inputs import Batch

_FORMATS = {
    "table": (".txt",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv",),
    "parquet": (".parquet",),
    "html": (".html", ".htm"),
}
_FEW = 3


@click.command()
@click.argument("arguments", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--segments",
    type=click.IntRange(1, limits.SEGMENTS),
    default=20,
    show_default=True,
    metavar="N",
    help="How many parts of equal length to cut a story into.",
)
@click.option(
    "--lexicon",
    type=options.PATH,
    metavar="FILE",
    help="NRC's TSV, or nrclex's JSON.  [default: Fabula's own]",
)
@click.option("--explain", is_flag=True, help="Give the words behind each peak, for every story.")
@options.aliases
@options.output
@options.output_format(_FORMATS)
@options.jobs
@options.encoding
@options.column_names("text", "id", "title")
def emotions(
    arguments: tuple[str, ...],
    segments: int,
    lexicon: Path | None,
    explain: bool,
    aliases: dict[str, str],
    output: Path | None,
    kind: str | None,
    jobs: int | None,
    encoding: str | None,
    **column_names: str | None,
) -> None:
    """Show how stories feel from start to end.

    INPUT is a synopsis, a screenplay, subtitles, a table of stories, a folder, or - for standard
    input.
    """
    kind = options.choose_format(_FORMATS, kind, output)
    if explain and kind in ("csv", "parquet"):
        raise click.UsageError("--explain needs --format table, jsonl or html")

    from fabula.emotion.api import Tracer
    from fabula.emotion.lexicon import load_lexicon
    from fabula.parallel import map_in_threads
    from fabula.readers.inputs import Inputs, parts_of

    failures = Failures()
    inputs = Inputs(arguments, failures, encoding)
    options.refuse_overwriting(output, [*inputs.files, *([lexicon] if lexicon else [])])
    tracer = Tracer(load_lexicon(lexicon), segments, explain or kind == "html", aliases)
    watch = Watch(inputs, failures, "Reading", quiet=output is None and sys.stdout.isatty())
    batches = inputs.batches(options.chosen_columns(column_names))
    if kind == "table" and not explain:
        first: list[Batch] = []
        while sum(map(len, first)) <= _FEW and (batch := next(batches, None)) is not None:
            first.append(batch)
        tracer = replace(tracer, explain=sum(map(len, first)) <= _FEW)
        batches = chain(first, batches)
    traced = map_in_threads(lambda batch: tracer.trace(*parts_of(batch)), batches, jobs)
    _write(watch.over(traced, lambda flows: flows, []), output, kind, tracer.explain)
    watch.finish()


def _write(batches: Iterator[list["Flow"]], output: Path | None, kind: str, full: bool) -> None:
    from fabula.emotion import exports
    from fabula.writers.destination import open_destination
    from fabula.writers.jsonl import write_jsonl

    if kind == "table" and full:
        from fabula.cli.flow_table import print_flow
        from fabula.cli.terminal import open_console

        with open_console(output) as console:
            for flow in chain.from_iterable(batches):
                print_flow(console, flow)
        return
    with open_destination(output) as stream:
        if kind == "table":
            from fabula.cli.flow_table import flow_lines

            columns = shutil.get_terminal_size((120, 24)).columns
            stream.writelines("".join(flow_lines(flows, columns)).encode() for flows in batches)
        elif kind == "jsonl":
            write_jsonl(map(exports.as_records, batches), stream)
        elif kind == "html":
            from fabula.report.emotions import write_flows

            write_flows(chain.from_iterable(batches), stream)
        else:
            from fabula.writers.tables import write_table

            write_table(map(exports.as_table, batches), stream, kind)
