"""A story's tags, as callers get them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fabula.story import Place


class Tag(NamedTuple):
    tag: str
    score: float | None
    """The chance that a viewer would agree. None for a tag that the story came with."""
    evidence: tuple[str, ...] = ()
    """The sentences that show the tag, strongest first."""


@dataclass(slots=True)
class Tagging:
    """One story's tags, the most telling first. `tags` gives (tag, score, evidence) tuples."""

    id: str | None
    title: str | None
    names: list[str]
    scores: list[float] | list[None]
    skipped: str | None = None
    """Why the story could not be judged."""
    kinds: list[str] | None = None
    """Of each tag: `genre`, `theme`, `setting`, `character` or `mood`. None for given tags."""
    evidence: list[list[str]] | None = None
    genres: dict[str, float] | None = None
    places: list[list[Place]] | None = None
    """In a screenplay or subtitles, where each sentence of `evidence` stands."""

    @property
    def tags(self) -> list[Tag]:
        evidence = self.evidence or [[] for _ in self.names]
        return list(map(Tag, self.names, self.scores, map(tuple, evidence)))

    def to_dict(self) -> dict[str, Any]:
        """The record that `fabula tag --format jsonl` prints."""
        kinds: Sequence[str | None] = self.kinds or [None] * len(self.names)
        tags: list[dict[str, Any]] = [
            {"tag": name, "kind": kind, "score": score}
            for name, kind, score in zip(self.names, kinds, self.scores, strict=True)
        ]
        record: dict[str, Any] = {"id": self.id, "title": self.title, "tags": tags}
        if self.evidence is not None:
            for tag, sentences in zip(tags, self.evidence, strict=True):
                tag["evidence"] = sentences
        if self.places is not None:
            for tag, places in zip(tags, self.places, strict=True):
                tag["places"] = [place.to_dict() for place in places]
        if self.genres is not None:
            record["predicted_genres"] = [{"genre": g, "score": s} for g, s in self.genres.items()]
        if self.skipped:
            record["skipped"] = self.skipped
        return record

    def __repr__(self) -> str:
        if self.skipped:
            return f"<Tagging: skipped ({self.skipped})>"
        tags = (tag if score is None else f"{tag} {score:.2f}" for tag, score, _ in self.tags)
        return f"<Tagging: {', '.join(tags) or 'no tags'}>"
