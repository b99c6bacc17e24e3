"""A small library, and tables to add to one."""

import csv

import pytest

import fabula


@pytest.fixture
def library(tmp_path):
    with fabula.Library(tmp_path / "films.db") as library:
        yield library


@pytest.fixture(scope="session")
def plots(examples):
    return {path.stem: path.read_text() for path in sorted((examples / "synopses").iterdir())}


@pytest.fixture
def table(tmp_path):
    def table(name, *rows):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return path

    return table


@pytest.fixture
def script(examples):
    return examples / "screenplays" / "night-audit.fountain"
