import io

import pytest
from rich.cells import cell_len

from fabula.cli.cells import Screen
from fabula.cli.tag_table import write_tag_table
from fabula.tagging.results import Tagging

TAGGED = Tagging("1", "Harbour", ["murder", "dark comedy"], [0.612, 0.3])


def shown(*results, terminal=False):
    stream = io.BytesIO()
    write_tag_table([list(results)], stream, Screen.of(False, terminal))
    return stream.getvalue().decode()


@pytest.fixture(autouse=True)
def wide_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("NO_COLOR", raising=False)


def test_each_story_shows_its_tags_or_why_it_has_none():
    others = Tagging("2", None, [], [], "not English"), Tagging("3", None, [], [])
    assert shown(TAGGED, *others).splitlines() == [
        "Story    Tags",
        "Harbour  murder 0.61  dark comedy 0.30",
        "2        skipped: not English",
        "3        no tag fits well enough",
    ]


def test_the_table_is_the_default_format(run, examples):
    assert run("tag", examples / "catalogue.csv").stdout.split()[:3] == ["Story", "Tags", "Hamlet"]


@pytest.mark.parametrize("width", [30, 45, 80])
def test_no_line_is_wider_than_the_terminal(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    names = ["murder", "dark comedy", "a house's own tag with a very long name"] * 2
    plain = Tagging("1", "東京物語" * 9, names, [0.5] * 6, genres={"crime": 0.9})
    evidence = [["She sails to 東京物語東京物語 and back. " * 9]] * 6
    explained = Tagging("2", "Harbour", names, [0.5] * 6, evidence=evidence)
    assert max(map(cell_len, shown(plain, explained).splitlines())) <= width


def test_colour_is_for_terminals_without_no_color(monkeypatch):
    assert "\x1b[" in shown(TAGGED, terminal=True)
    assert "\x1b[" not in shown(TAGGED)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in shown(TAGGED, terminal=True)


def test_a_title_cannot_command_the_terminal():
    assert shown(Tagging("1", "A\x1b[2J\nB", ["x"], [None])).splitlines()[1:] == ["A [2J B  x"]
