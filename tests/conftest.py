"""Fixtures for every test."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from fabula.cli import fabula

# The same examples on every run and no clock, so that a failure is the code's and repeats.
settings.register_profile(
    "fabula",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("fabula")


class Outcome(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str


@pytest.fixture(scope="session")
def run() -> Callable[..., Outcome]:
    """Run `fabula` in this process. What would be a traceback fails the test."""

    def run(*arguments: object, stdin: str | bytes | None = None) -> Outcome:
        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(fabula, words, input=stdin, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture(scope="session")
def examples() -> Path:
    return Path(__file__).parents[1] / "examples"
