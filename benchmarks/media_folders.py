"""Media folders for the benchmarks."""

from collections.abc import Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from fabula.story import SPOKEN, Screenplay

_ACTOR = """
  <actor>
    <name>Actor {0}</name>
    <role>Role {0}</role>
    <type>Actor</type>
    <thumb>/config/metadata/People/A/Actor {0}/folder.jpg</thumb>
  </actor>"""
_CAST = "".join(map(_ACTOR.format, range(15)))
_NFO = """<?xml version="1.0" encoding="utf-8" standalone="yes"?>
<movie>
  <plot>{plot}</plot>
  <lockdata>false</lockdata>
  <title>Film {number}</title>
  <year>1999</year>
  <mpaa>PG</mpaa>
  <imdbid>tt{number:07}</imdbid>
  <runtime>101</runtime>
  <genre>Drama</genre>{cast}
</movie>
"""


def make_films(top: Path, plots: Sequence[str], subtitles: Sequence[str] | None) -> None:
    """A folder for each plot, with a video, a poster and an NFO file of 3 kB."""
    for number, plot in enumerate(plots, 1):
        name = f"Film {number} (1999)"
        (folder := top / name).mkdir(parents=True)
        (folder / f"{name}.mkv").touch()
        (folder / "poster.jpg").touch()
        if subtitles:
            (folder / f"{name}.en.srt").write_text(subtitles[number - 1], "utf-8")
        nfo = _NFO.format(plot=escape(plot), number=number, cast=_CAST)
        (folder / "movie.nfo").write_text(nfo, "utf-8")


def blurb(synopsis: str) -> str:
    return " ".join(synopsis.split()[:60])


def subtitles_of(script: Screenplay) -> str:
    lines = (" ".join(e.text.split()) for e in script.elements if e.kind in SPOKEN)
    return "".join(
        f"{n}\n{_time(4 * n)} --> {_time(4 * n + 3)}\n{line}\n\n" for n, line in enumerate(lines, 1)
    )


def _time(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"
