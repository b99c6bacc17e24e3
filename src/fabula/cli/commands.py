"""The `fabula` command. Commands import what they need when they run, so `--help` is instant."""

from pathlib import Path
from typing import Any

import click

from fabula import __version__
from fabula.cli import options
from fabula.cli.analyze import analyze
from fabula.cli.calibrate import calibrate
from fabula.cli.characters import characters
from fabula.cli.compare import compare
from fabula.cli.emotions import emotions
from fabula.cli.evaluate import evaluate
from fabula.cli.library import library_commands
from fabula.cli.media import media
from fabula.cli.messages import report_error, show_log
from fabula.cli.parse import parse
from fabula.cli.serve import serve
from fabula.cli.similar import similar
from fabula.cli.tag import tag
from fabula.cli.taxonomy import taxonomy
from fabula.cli.train import train
from fabula.cli.vocabulary import vocabulary
from fabula.errors import FabulaError


class _Commands(options.Commands):
    def invoke(self, context: click.Context) -> Any:
        with show_log():
            try:
                return super().invoke(context)
            except FabulaError as error:
                report_error(error)
                context.exit(1)
            except KeyboardInterrupt:  # Click would call it a failure
                context.exit(130)


@click.group(
    cls=_Commands,
    commands=[
        *(analyze, serve, tag, vocabulary, emotions, characters, parse),
        *(library_commands, similar, compare, taxonomy, media, train, evaluate, calibrate),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="fabula")
@options.library
@options.model
def fabula(library: Path | None, model: Path | None) -> None:
    """Read a story, and tell what it is like.

    Start with `fabula analyze FILE`. Every command has its own --help.
    """
