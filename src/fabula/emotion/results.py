"""A story's flow of emotions, as callers get it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabula.emotion.lexicon import EMOTIONS
from fabula.emotion.shapes import mood
from fabula.story import Place

DIGITS = 4


class Peak(NamedTuple):
    """The segment where an emotion is strongest."""

    emotion: str
    segment: int
    """From 1."""
    value: float
    words: list[str]
    """The words that carry the emotion there, commonest first."""
    place: Place | None = None
    """In a script, where the middle one of those words stands."""

    def to_dict(self) -> dict[str, Any]:
        record = self._asdict()
        place = record.pop("place")
        return record | (place.to_dict() if place else {})


@dataclass(slots=True, eq=False)
class Flow:
    id: str | None
    title: str | None
    values: NDArray[np.float32]
    """A row for each segment, with the percentage of its words that carry each of `EMOTIONS`."""
    words: int
    shape: str | None = None
    """The arc of `mood`, where it has a clear one."""
    skipped: str | None = None
    """Why there are no segments."""
    peaks: list[Peak] | None = None
    characters: dict[str, "Flow"] | None = None
    """In a screenplay, the flow of what each main character says."""

    @property
    def mood(self) -> NDArray[np.float32]:
        """Positive minus negative, for each segment."""
        return mood(self.values)

    @property
    def segments(self) -> list[dict[str, float]]:
        rows = self.values.astype(np.float64).round(DIGITS).tolist()
        return [dict(zip(EMOTIONS, row, strict=True)) for row in rows]

    def to_dict(self, segments: object = None) -> dict[str, Any]:
        """The record that `fabula emotions --format jsonl` prints; `segments` may come encoded."""
        record: dict[str, Any] = {
            "id": self.id,
            "title": self.title,
            "words": self.words,
            "shape": self.shape,
            "segments": segments or self.segments,
        }
        if self.peaks is not None:
            record["peaks"] = [peak.to_dict() for peak in self.peaks]
        if self.characters is not None:
            record["characters"] = [
                {
                    "name": name,
                    **{k: v for k, v in own.to_dict().items() if k not in ("id", "title")},
                }
                for name, own in self.characters.items()
            ]
        if self.skipped:
            record["skipped"] = self.skipped
        return record

    def __repr__(self) -> str:
        if self.skipped:
            return f"<Flow: skipped ({self.skipped})>"
        return f"<Flow of {len(self.values)} segments: {self.shape or 'no clear shape'}>"
