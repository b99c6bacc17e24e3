"""Options that several commands share."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import click

from fabula.errors import OutputError
from fabula.files import reporting_failure
from fabula.readers.decoding import suffix_of
from fabula.readers.tables.columns import USUAL_NAMES, Columns
from fabula.readers.urls import is_url, reaching

F = TypeVar("F", bound=Callable[..., Any])

# Paths are not checked here: one that cannot be read is an exit 1, not wrong usage.
PATH = click.Path(path_type=Path, readable=False)

_SUFFIXES = {
    "table": (".txt",),
    "text": (".txt",),
    "jsonl": (".jsonl", ".ndjson"),
    "html": (".html", ".htm"),
    "fountain": (".fountain", ".spmd", ".txt"),
}
"""The extensions of each format that has others than its own name."""


class Commands(click.Group):
    """A group whose help lists its commands as they were added, the likeliest first."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


def _inherited(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """The option may also come before the command or the subcommand."""
    key = f"fabula.{option.name}"
    context.meta[key] = path = path or context.meta.get(key)
    return path


model = click.option(
    "--model",
    type=PATH,
    metavar="DIR",
    callback=_inherited,
    help="A model's folder.  [default: the shipped model]",
)
library = click.option(
    "--library",
    type=PATH,
    metavar="FILE",
    callback=_inherited,
    help="A library.  [default: $FABULA_LIBRARY, or one in your data folder]",
)


def output_to(help: str) -> Callable[[F], F]:
    return click.option(
        "-o",
        "--output",
        type=PATH,
        metavar="FILE",
        callback=lambda context, option, path: None if path == Path("-") else path,
        help=help,
    )


output = output_to("Write here; the extension picks the format.")
jobs = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Cores to use.  [default: all]"
)
diverse = click.option(
    "--diverse", is_flag=True, help="Prefer rarer, more telling tags, at some cost in accuracy."
)


def own_tags(command: F) -> F:
    """`--tag` and `--vocabulary`."""
    named = click.option(
        "--tag",
        "tags",
        multiple=True,
        metavar="NAME",
        help="A tag of your own, or 'NAME: its description'. May be repeated.",
    )
    listed = click.option(
        "--vocabulary",
        metavar="FILE|mpst",
        help="Your own tags, one on each line or in a table; or the 71 of the MPST benchmark.",
    )
    return named(listed(command))


def check_own_tags(model: Path | None, tags: Sequence[str], vocabulary: str | None) -> None:
    if model and (tags or vocabulary):
        raise click.UsageError("a model gives only its own tags; leave out --tag and --vocabulary")
    if tags and vocabulary == "mpst":
        raise click.UsageError("--vocabulary mpst gives only its own tags; leave out --tag")
    if not all(tag.partition(": ")[0].strip() for tag in tags) or vocabulary == "":
        raise click.UsageError("--tag and --vocabulary cannot be empty")


def _hush_dask(context: click.Context, option: click.Parameter, address: str | None) -> str | None:
    """A cluster's troubles are told once, as an error."""
    if address is not None:
        with suppress(ModuleNotFoundError):  # which connecting reports
            import_module("distributed")  # it sets up its logs as it loads
        for name in list(logging.root.manager.loggerDict):
            if name.partition(".")[0] in ("distributed", "tornado", "asyncio"):
                noisy = logging.getLogger(name)
                noisy.handlers, noisy.propagate = [logging.NullHandler()], False
    return address


scheduler = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_hush_dask,
    help="Work on a Dask cluster: tcp://HOST:8786.",
)


def _check_encoding(
    context: click.Context, option: click.Parameter, name: str | None
) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, UnicodeError) as error:
        raise click.BadParameter(f"{name!r} is not an encoding; try cp1251 or shift_jis") from error
    return name


encoding = click.option(
    "--encoding",
    metavar="NAME",
    callback=_check_encoding,
    help="For files that are not UTF-8, UTF-16 or Windows-1252.",
)


def _parse_aliases(
    context: click.Context, option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    aliases: dict[str, str] = {}
    for pair in pairs:
        name, _, person = (part.strip() for part in pair.upper().partition("="))
        if not (name and person):
            raise click.BadParameter(f"{pair!r} is not of the form 'YOUNG AL=AL'")
        if aliases.setdefault(name, person) != person:
            raise click.BadParameter(f"{name} cannot be both {aliases[name]} and {person}")
    return aliases


aliases = click.option(
    "--alias",
    "aliases",
    multiple=True,
    metavar="NAME=NAME",
    callback=_parse_aliases,
    help="Count the first name as the second: 'YOUNG AL=AL'. May be repeated.",
)


def output_format(formats: Sequence[str]) -> Callable[[F], F]:
    """`--format`. The first is the default."""
    return click.option(
        "--format",
        "kind",
        type=click.Choice(formats),
        help=f"The form of the results.  [default: {formats[0]}]",
    )


def choose_format(formats: Sequence[str], kind: str | None, path: Path | None) -> str:
    if kind or path is None:
        return kind or formats[0]
    known = {suffix: name for name in formats for suffix in _SUFFIXES.get(name, [f".{name}"])}
    if suffix_of(path) in known:
        return known[suffix_of(path)]
    if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110
        return formats[0]  # a device or a pipe, such as /dev/null
    raise click.UsageError(
        f"cannot tell a format from {path.name!r}; use {' '.join(known)} or give --format"
    )


@dataclass(frozen=True)
class Run:
    """What a command reads, where it works, and what it writes."""

    arguments: tuple[str, ...]
    kind: str
    file: Path | str | None
    """A path or a URL. With no `folder` either, standard output."""
    folder: str | None
    scheduler: str | None
    jobs: int | None
    encoding: str | None

    @property
    def to_terminal(self) -> bool:
        return not (self.file or self.folder) and sys.stdout.isatty()


def running(formats: Sequence[str]) -> Callable[[Callable[..., Any]], Any]:
    """The options of a command that can run on a cluster, which it gets as one `run`."""

    def decorate(command: Callable[..., Any]) -> Any:
        @click.option(
            "-o",
            "--output",
            metavar="FILE|DIR/",
            help="Write here; the extension picks the format. A folder gets partitions.",
        )
        @output_format(formats)
        @jobs
        @scheduler
        @encoding
        @wraps(command)
        def gather(arguments: tuple[str, ...], **values: Any) -> None:
            target = _target(formats, values.pop("kind"), values.pop("output"))
            rest = (values.pop(name) for name in ("scheduler", "jobs", "encoding"))
            command(run=Run(arguments, *target, *rest), **values)

        return gather

    return decorate


def _target(
    formats: Sequence[str], kind: str | None, name: str | None
) -> tuple[str, Path | str | None, str | None]:
    """The format, and the file or else the folder."""
    if name is None or name == "-":
        return choose_format(formats, kind, None), None, None
    if not name:
        raise click.BadParameter("give a file or a folder", param_hint="--output")
    if name.endswith(("/", os.sep)) or _is_folder(name):
        fit = [form for form in ("parquet", "jsonl", "csv", "tsv") if form in formats]
        if kind and kind not in fit:
            raise click.UsageError(f"a folder of partitions needs --format {' or '.join(fit)}")
        return kind or fit[0], None, name
    kind = choose_format(formats, kind, Path(name))
    if is_url(name) and kind == "table":
        raise click.UsageError("a table for people goes to no URL; give another --format")
    return kind, name if is_url(name) else Path(name), None


def _is_folder(name: str) -> bool:
    if not is_url(name):
        return os.path.isdir(name)  # noqa: PTH112
    with reporting_failure(name), reaching(name, OutputError) as (system, path):
        return bool(system.isdir(path))


def refuse_overwriting(path: Path | None, inputs: Iterable[str | Path]) -> None:
    if path and path.is_file() and any(Path(i).is_file() and path.samefile(i) for i in inputs):
        raise OutputError(f"{path}: this is also an input, and would be lost; write somewhere else")


def column_names(*roles: str) -> Callable[[F], F]:
    """`--text-column` and the like. `chosen_columns` gathers their values."""

    def decorate(command: F) -> F:
        for role in reversed(roles):
            usual = ", ".join(USUAL_NAMES[role])
            help = f"A table's {role} column.  [default: {usual}]"
            command = click.option(f"--{role}-column", metavar="NAME", help=help)(command)
        return command

    return decorate


def chosen_columns(values: Mapping[str, str | None], *required: str) -> Columns:
    chosen = {name.removesuffix("_column"): value for name, value in values.items() if value}
    return Columns(chosen, ("text", *required))
