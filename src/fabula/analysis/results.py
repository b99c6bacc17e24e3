"""All that Fabula can tell of one story."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fabula.characters.results import Cast
from fabula.emotion.results import Flow
from fabula.library.results import Match
from fabula.story import Quote, Screenplay, Story
from fabula.taxonomy.results import Placement

_UNTITLED = "Untitled story"
_BETWEEN_WORDS = re.compile(r"[-_\s]+|(?<=[^\W\d]{2})\.(?=\w)")  # the dot of `v1.2` stays


class ExplainedTag(NamedTuple):
    tag: str
    kind: str
    score: float
    usual: float
    """The share of stories that have this tag, among those that the model learned from."""
    distinctive: bool
    """Whether it sets this story apart."""
    evidence: list[Quote]

    def to_dict(self) -> dict[str, Any]:
        record = self._asdict() | {"evidence": [quote.text for quote in self.evidence]}
        places = [quote.place.to_dict() for quote in self.evidence if quote.place]
        return record | ({"places": places} if places else {})


class Passage(NamedTuple):
    """The sentence that most carries a peak."""

    peak: str
    """An emotion, or the `brightest` or `darkest` point of the mood."""
    segment: int
    """From 1."""
    quote: Quote

    def to_dict(self) -> dict[str, Any]:
        text, place = self.quote
        record = {"peak": self.peak, "segment": self.segment, "text": text}
        return record | (place.to_dict() if place else {})


class Attendance(NamedTuple):
    """A scene's place in the story, and who speaks in it."""

    scene: int
    heading: str | None
    page: int | None
    start: float
    end: float
    """As shares of the story's length."""
    speakers: dict[str, int]
    """The words that each one says."""


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """A part that does not apply is empty, or None."""

    story: Story
    words: int
    skipped: str | None = None
    """Why the text could not be judged. A screenplay may have a cast all the same."""
    tags: list[ExplainedTag] = field(default_factory=list)
    genres: dict[str, float] = field(default_factory=dict)
    flow: Flow | None = None
    passages: list[Passage] = field(default_factory=list)
    cast: Cast | None = None
    presence: list[Attendance] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Why a part that one would expect is missing, or says little."""
    story_type: Placement | None = None
    similar: list[Match] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Its title, or else its file's name as words."""
        story = self.story
        if story.title or not story.source:
            return story.title or story.id or _UNTITLED
        words = "" if story.source == "stdin" else _BETWEEN_WORDS.sub(" ", story.id or "").strip()
        return words[:1].upper() + words[1:] or _UNTITLED

    @property
    def form(self) -> str:
        """`synopsis`, `screenplay` or `subtitles`."""
        if not isinstance(self.story, Screenplay):
            return "synopsis"
        return "subtitles" if self.story.form == "subtitles" else "screenplay"

    @property
    def pages(self) -> int | None:
        elements = self.story.elements if isinstance(self.story, Screenplay) else ()
        return elements[-1].page if elements else None

    def to_dict(self) -> dict[str, Any]:
        """The record that `fabula analyze --format json` prints."""
        passages = [passage.to_dict() for passage in self.passages]
        parts = {
            "pages": self.pages,
            "genres": [{"genre": genre, "score": score} for genre, score in self.genres.items()],
            "story_type": self.story_type and _unnamed(self.story_type.to_dict()),
            "emotions": self.flow and _unnamed(self.flow.to_dict()) | {"passages": passages},
            "characters": self.cast and _unnamed(self.cast.to_dict()),
            "presence": [scene._asdict() for scene in self.presence],
            "similar": [match.to_dict() for match in self.similar],
            "notes": self.notes,
            "warnings": list(self.story.warnings),
            "skipped": self.skipped,
        }
        return {
            "id": self.story.id,
            "title": self.story.title,
            "form": self.form,
            "words": self.words,
            "tags": [tag.to_dict() for tag in self.tags],
        } | {name: part for name, part in parts.items() if part}

    def __repr__(self) -> str:
        found = ", ".join(tag.tag for tag in self.tags) or "no tags"
        found = f"skipped ({self.skipped})" if self.skipped else found
        return f"<{type(self).__name__} of {self.name!r}: {found}>"


def _unnamed(record: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if key not in ("id", "title")}
