"""Tags as a table for people. It is written a batch at a time, however long the catalogue."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import BinaryIO

from rich.cells import cell_len, set_cell_size

from fabula.cli.cells import GAP, Screen, shortened, wrapped
from fabula.cli.messages import printable
from fabula.tagging.results import Tagging


def write_tag_table(batches: Iterable[list[Tagging]], stream: BinaryIO, screen: Screen) -> None:
    layout = None
    for results in batches:
        if layout is None:
            longest = max((cell_len(_name(result)) for result in results), default=0)
            layout = _Layout(screen.width, screen.colour, min(max(longest, 5), screen.width // 3))
            stream.write(layout.header().encode())
        stream.write("".join(line for r in results for line in layout.lines(r)).encode())


@dataclass(frozen=True)
class _Layout(Screen):
    name_width: int

    def header(self) -> str:
        return self.dim(f"{'Story':{self.name_width}}{GAP}Tags") + "\n"

    def lines(self, result: Tagging) -> Iterator[str]:
        left = set_cell_size(shortened(_name(result), self.name_width), self.name_width)
        left = self.styled(left, bold=True)
        for line in self._body(result):
            yield f"{left}{GAP}{line}\n"
            left = " " * self.name_width

    def _body(self, result: Tagging) -> Iterator[str]:
        room = self.width - self.name_width - len(GAP)
        if not result.names:
            note = f"skipped: {result.skipped}" if result.skipped else "no tag fits well enough"
            yield from map(self.dim, wrapped(note, room))
        elif result.evidence is None:
            yield from self._flow(zip(result.names, result.scores, strict=True), room)
        else:
            for index, (name, score, evidence) in enumerate(result.tags):
                yield from self._flow([(name, score)], room)
                cited = map(str, result.places[index] if result.places else ())
                places = [place and f" ({place})" for place in cited]
                for sentence in map(
                    printable, map("".join, zip_longest(evidence, places, fillvalue=""))
                ):
                    for number, line in enumerate(wrapped(sentence, room - 4)):
                        yield self.dim(("    " if number else "  > ") + line)
        if result.genres:
            yield from self._flow([("genres:", None), *result.genres.items()], room)

    def _flow(self, scored: Iterable[tuple[str, float | None]], room: int) -> Iterator[str]:
        """Names with their scores, wrapped between one and the next."""
        line: list[str] = []
        used = 0
        for name, score in scored:
            figure = "" if score is None else f" {score:.2f}"
            name = shortened(printable(name), room - len(figure))
            size = cell_len(name) + len(figure)
            if line and used + size > room:
                yield GAP.join(line)
                line, used = [], 0
            line.append(self.styled(name, fg="cyan") + self.dim(figure))
            used += size + len(GAP)
        yield GAP.join(line)


def _name(result: Tagging) -> str:
    return printable(result.title or result.id or "")
