"""An analysis as a summary in the terminal."""

import textwrap
from collections.abc import Iterator

import numpy as np
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from fabula.analysis.results import Analysis, Attendance
from fabula.cli.flow_table import sparkline
from fabula.cli.messages import printable
from fabula.emotion.shapes import smoothed
from fabula.report.summary import evidence, facts, lede, notices, percent, reasons
from fabula.story import Quote
from fabula.text.plurals import counted

_WIDEST, _ROOMY = 110, 72
_BAR, _CHARACTERS, _QUOTED = 12, 8, 150

Rows = Iterator[tuple[str | Text, ...]]


def print_analysis(console: Console, analysis: Analysis) -> None:
    console.width = min(console.width, _WIDEST)
    console.print(printable(analysis.name), style="bold")
    console.print(" · ".join(facts(analysis)), style="dim")
    notes = [f"Not judged: {analysis.skipped}."] if analysis.skipped else []
    for paragraph in filter(None, [lede(analysis), *notes, *notices(analysis)]):
        console.print(f"\n{printable(paragraph)}")
    for heading, hint, part in _sections(analysis, console.width):
        console.print(Text.assemble("\n", (heading, "bold"), (f"  {hint}", "dim")))
        console.print(Padding(part, (0, 0, 0, 2)))


def _sections(analysis: Analysis, width: int) -> Iterator[tuple[str, str, RenderableType]]:
    roomy, line = width >= _ROOMY, width // 3
    if analysis.tags:
        apart = any(tag.distinctive for tag in analysis.tags)
        yield "Tags", "★ sets it apart" * apart, _grid(_tags(analysis, roomy))
    elif not analysis.skipped:
        yield "Tags", "", Text("No tag fits this text well enough.", "dim")
    if analysis.genres:
        yield "Genres", "", _scores(analysis.genres, " · ")
    if analysis.story_type:
        yield "Story type", "", _scores(analysis.story_type.leading, "\n")
    if analysis.flow:
        yield "Emotional arc", analysis.flow.shape or "", _grid(_arc(analysis, line))
    if analysis.cast:
        hint = "share of the dialogue" + ", and their scenes" * bool(analysis.presence)
        yield "Characters", hint, _grid(_characters(analysis, line, roomy))
    if analysis.similar:
        yield "Similar stories", "", _grid(_similar(analysis))


def _tags(analysis: Analysis, roomy: bool) -> Rows:
    for tag, quotes in zip(analysis.tags, evidence(analysis), strict=True):
        name = Text.assemble(printable(tag.tag), (" ★" * tag.distinctive, "cyan"))
        yield name, _bar(tag.score, tag.score), *map(_quoted, quotes[:1] if roomy else [])


def _arc(analysis: Analysis, width: int) -> Rows:
    assert analysis.flow
    for name, flow in {"mood": analysis.flow, **(analysis.flow.characters or {})}.items():
        arc = smoothed(flow.mood, np.linspace(0, len(flow.mood) - 1, width))
        curve = sparkline(arc - arc.min(), width)
        yield printable(name), Text(curve, "cyan")
        for passage in analysis.passages if flow is analysis.flow else ():
            if passage.peak in ("brightest", "darkest"):
                yield Text(passage.peak, "dim"), _quoted(passage.quote)


def _characters(analysis: Analysis, width: int, roomy: bool) -> Rows:
    assert analysis.cast
    ranked = sorted(analysis.cast.characters, key=lambda character: -character.words)
    for person in ranked[:_CHARACTERS]:
        bar = _bar(person.words / max(ranked[0].words, 1), person.share)
        timeline = [_timeline(person.name, analysis.presence, width)] if roomy else []
        yield printable(person.name), bar, *timeline
    if others := ranked[_CHARACTERS:]:
        share = sum(person.share for person in others)
        yield Text(counted(len(others), "other"), "dim"), _bar(0, share)


def _similar(analysis: Analysis) -> Rows:
    for match in analysis.similar:
        name = printable(match.title or match.id or "") + (f" ({match.year})" if match.year else "")
        yield (
            name,
            percent(match.similarity or 0),
            Text(printable(". ".join(reasons(match))), "dim"),
        )


def _grid(rows: Rows) -> Table:
    every = list(rows)
    columns = (Column(overflow="fold") for _ in range(max(map(len, every))))
    table = Table.grid(*columns, padding=(0, 2))
    table.columns[0].max_width = 36
    for row in every:
        table.add_row(*row)
    return table


def _scores(scores: dict[str, float], joint: str) -> Text:
    parts = (Text.assemble(printable(n), (f" {percent(s)}", "dim")) for n, s in scores.items())
    return Text(joint).join(parts)


def _bar(length: float, share: float) -> Text:
    filled = "━" * round(length * _BAR)
    return Text.assemble(f"{percent(share):>4} ", (filled, "cyan"), no_wrap=True)


def _timeline(name: str, scenes: list[Attendance], width: int) -> Text:
    cells = ["·"] * width * bool(scenes)
    for scene in scenes:
        if name in scene.speakers:
            first = min(int(scene.start * width), width - 1)
            for cell in range(first, max(round(scene.end * width), first + 1)):
                cells[cell] = "■"
    timeline = Text("".join(cells), "dim")
    timeline.highlight_regex("■+", "not dim cyan")
    return timeline


def _quoted(quote: Quote) -> Text:
    text = textwrap.shorten(printable(quote.text), _QUOTED, placeholder="…")
    return Text.assemble((f"“{text}”", "italic"), (f" {quote.place or ''}", "dim"))
