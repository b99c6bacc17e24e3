"""What each operation takes: its command's options."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from fabula import limits
from fabula.analysis.building import NEIGHBOURS
from fabula.emotion.flow import SEGMENTS
from fabula.errors import InputError
from fabula.library.filters import Filters
from fabula.web.rest.stories import Name, Schema, Sent, SentOrNamed

Method = Literal["overall", "plot", "themes", "tags", "genre", "emotion", "characters", "paper"]
Year = Annotated[int, Field(ge=1, le=9999)]
Labels = Annotated[list[Name], Field(max_length=50, fail_fast=True)]
Aliases = Annotated[dict[Name, Name], Field(max_length=limits.SPEAKERS)]

SYNOPSIS = {
    "id": "island",
    "text": "A widow returns to the island where her husband drowned. When a second body washes "
    "ashore, she begins to suspect that the whole village is hiding a murder.",
}
SCRIPT = {
    "id": "ferry",
    "text": "INT. FERRY - NIGHT\n\nRain beats on the glass.\n\nMARA\nWe should turn back.\n\n"
    "JONAS\nNot tonight.\n\nEXT. DECK - NIGHT\n\nMARA\nThen hold on to something.\n",
}
_OTHER = {"id": "harbour", "text": "A detective hunts a killer through a harbour town in winter."}


def _example(**request: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [request]})


def _batch(most: int = limits.BATCH) -> Any:
    return Field(min_length=1, max_length=most, fail_fast=True)


def check_rows(stories: int, each: int, what: str) -> None:
    if stories * each > limits.ANSWER_ROWS:
        raise InputError(
            f"{each:,} {what} for each of {stories:,} stories are over {limits.ANSWER_ROWS:,}, "
            "the limit for an answer; ask for fewer"
        )


class Request(Schema):
    @property
    def sent(self) -> Sequence[SentOrNamed]:
        """All of its stories."""
        stories: Sequence[SentOrNamed] | None = vars(self)["stories"]
        return stories or ()


class TagRequest(Request):
    model_config = _example(stories=[SYNOPSIS], k=5)

    stories: list[Sent] = _batch()
    k: int | None = Field(None, ge=1, le=limits.TAGS)
    """The most tags for a story: 5, or no limit if there is a threshold."""
    threshold: float | None = Field(None, ge=0, le=1)
    """Give the tags that score at least this, in place of those that the text supports."""
    diverse: bool = False
    """Prefer rarer, more telling tags, at some cost in accuracy."""
    explain: bool = False
    """Give the sentences that show each tag."""
    genres: bool = False
    """Also predict genres."""


class ParseRequest(Request):
    model_config = _example(stories=[SCRIPT])

    stories: list[Sent] = _batch()


class CharactersRequest(Request):
    model_config = _example(stories=[SCRIPT])

    stories: list[Sent] = _batch()
    aliases: Aliases = Field({})
    """Names that are one person, such as `{"YOUNG AL": "AL"}`."""


class EmotionsRequest(CharactersRequest):
    model_config = _example(stories=[SYNOPSIS], segments=5)

    segments: int = Field(SEGMENTS, ge=1, le=limits.SEGMENTS)
    """How many parts of equal length to cut a story into."""
    explain: bool = False
    """Give each emotion's peak, and the words behind it."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        check_rows(len(self.stories), self.segments, "segments")
        return self


class AnalyzeRequest(CharactersRequest):
    model_config = _example(stories=[SYNOPSIS])

    stories: list[Sent] = _batch(limits.REPORTS)
    k: int = Field(NEIGHBOURS, ge=1, le=100)
    """How many similar stories to give."""


class Filtered(Schema):
    title: Name | None = None
    """Only titles that hold these words."""
    tag: Labels = Field([])
    """Only stories with every such tag."""
    genre: Labels = Field([])
    """Only those of every such genre."""
    first_year: Year | None = None
    """Only those of this year or later."""
    last_year: Year | None = None
    """Only those of this year or earlier."""
    id: list[Name] | None = Field(None, max_length=limits.ANSWER_ROWS)
    """Only these stories."""

    @property
    def filters(self) -> Filters:
        span = (self.first_year, self.last_year)
        year = span if any(span) else None
        return Filters(title=self.title, tags=self.tag, genres=self.genre, year=year, ids=self.id)


class SimilarRequest(Filtered, Request):
    model_config = _example(stories=[SYNOPSIS], k=3)

    stories: list[SentOrNamed] = _batch()
    k: int = Field(10, ge=1, le=limits.PAGE_STORIES)
    """How many neighbours for each story."""
    by: Method = "overall"
    """One signal, their blend, or the method of Lee, Jo and Jung (2018)."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        check_rows(len(self.stories), self.k, "neighbours")
        return self


class Pair(Schema):
    a: SentOrNamed
    b: SentOrNamed


class CompareRequest(Request):
    model_config = _example(stories=[SYNOPSIS, _OTHER])

    stories: Annotated[list[SentOrNamed], Field(min_length=2, max_length=2)] | None = None
    """Two stories."""
    pairs: Annotated[list[Pair], _batch()] | None = None
    """Many pairs, in place of `stories`."""
    by: Method = "overall"
    """One signal, their blend, or the method of Lee, Jo and Jung (2018)."""

    @property
    def sent(self) -> Sequence[SentOrNamed]:
        return self.stories or [story for pair in self.pairs or () for story in (pair.a, pair.b)]

    @model_validator(mode="after")
    def _one_or_other(self) -> Self:
        if bool(self.stories) == bool(self.pairs):
            raise ValueError("give either two `stories` or `pairs`")
        return self


class TaxonomyRequest(Request):
    model_config = _example(stories=[SYNOPSIS])

    stories: Annotated[list[SentOrNamed], _batch()] | None = None
    """Stories to place. The other fields are for building a taxonomy, and go without these."""
    clusters: int | None = Field(None, ge=1, le=limits.CLUSTERS)
    """How many clusters to make. By default, Fabula chooses."""
    method: Literal["default", "paper"] | None = None
    """`paper` clusters screenplays by network and genre, as Lee, Jo and Jung (2018) do."""
    seed: int | None = Field(None, ge=0, lt=2**32)
    m: float | None = Field(None, gt=1, le=limits.FUZZINESS)
    """Fuzziness. By default, one that keeps the clusters apart."""
    momentum: float | None = Field(None, ge=0, le=1)
    """For the paper's choice of the number of clusters."""
    offset: int = Field(0, ge=0, le=2**53)
    """How many of the library's stories to pass over, if it has more than one answer holds."""

    @property
    def plan(self) -> dict[str, Any]:
        names = ("clusters", "method", "seed", "m", "momentum")
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        if self.stories and (names := [*self.plan, *["offset"] * bool(self.offset)]):
            raise ValueError(f"`{names[0]}` is for building a taxonomy; give it without `stories`")
        if self.momentum is not None and (self.method != "paper" or self.clusters):
            raise ValueError("`momentum` needs the method `paper`, and no `clusters`")
        return self


class ListRequest(Filtered):
    offset: int = Field(0, ge=0, le=2**53)
    """How many stories to pass over."""
    limit: int = Field(100, ge=1, le=limits.PAGE_STORIES)
    """The most stories to give."""
