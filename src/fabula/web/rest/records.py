"""The records in an answer. These only describe them: the commands' own code makes them."""

from typing import Annotated, Literal

from pydantic import Field

from fabula.story import Kind
from fabula.web.rest.stories import Schema

Share = Annotated[float, Field(ge=0, le=1)]


class Skippable(Schema):
    skipped: str | None = None
    """Only for a story that could not be judged: the reason."""


class OfStory(Skippable):
    id: str | None
    title: str | None


class Place(Schema):
    scene: int | None = None
    page: int | None = None
    time: str | None = None
    """In subtitles."""


class ScoredTag(Schema):
    tag: str
    kind: Literal["genre", "theme", "setting", "character", "mood"]
    score: Share
    evidence: list[str] = Field([])
    """With `explain`: the sentences that show the tag."""
    places: list[Place] = Field([])
    """In a script, where each of them stands."""


class ScoredGenre(Schema):
    genre: str
    score: Share


class Tagging(OfStory):
    tags: list[ScoredTag]
    """The most telling first."""
    predicted_genres: list[ScoredGenre] = Field([])


class Element(Schema):
    kind: Kind
    text: str
    lines: list[int] = Field(min_length=2, max_length=2)
    """The first and the last, from 1."""
    character: str | None
    scene: int
    page: int | None = None
    dual: bool = False
    """On a cue: the speech is said at the same time as the one before it."""
    mark: str | None = None
    """A heading's scene number, a section's `#` signs, or the time at which a subtitle shows."""


class TitleField(Schema):
    key: str
    value: str


class Script(Schema):
    id: str | None
    title: str | None
    title_page: list[TitleField] = Field([])
    flaw: str | None = None
    """Why the elements cannot be trusted, if the script was read poorly."""
    elements: list[Element]


class Character(Schema):
    name: str
    speeches: int
    words: int
    scenes: int
    share: Share
    """Of all the words spoken."""
    first_scene: int
    last_scene: int
    first_page: int | None
    last_page: int | None
    centrality: float
    community: int
    aliases: list[str]


class Edge(Schema):
    source: str
    target: str
    weight: int
    """How many speeches of the source the target hears."""


class Network(Schema):
    scenes: int
    characters: list[Character]
    """Most speeches first."""
    edges: list[Edge]
    warning: str | None = None
    """Why the network says little, though the cast is sound."""


class Cast(Network, OfStory):
    pass


class Peak(Place):
    emotion: str
    segment: int
    """From 1."""
    value: float
    words: list[str]


class Arc(Schema):
    words: int
    shape: str | None
    segments: list[dict[str, float]]
    """For each part, the percentage of its words that carry `anger`, `anticipation`, `disgust`,
    `fear`, `joy`, `sadness`, `surprise`, `trust`, `negative` and `positive`."""
    peaks: list[Peak] = Field([])


class CharacterArc(Arc):
    name: str


class Arcs(Arc):
    characters: list[CharacterArc] = Field([])
    """In a screenplay, the flow of what each main character says."""


class Flow(Arcs, OfStory):
    pass


class Likeness(Skippable):
    similarity: Share | None
    shared_tags: list[str]
    parts: dict[str, Share]
    """The similarity by each signal that both stories have."""


class Match(Likeness):
    query: str
    query_title: str | None
    id: str | None
    title: str | None
    year: int | None


class Comparison(Likeness):
    a: str
    b: str
    a_title: str | None
    b_title: str | None


class Cluster(Schema):
    name: str
    size: int
    genres: list[str]
    tags: list[str]
    words: list[str]
    examples: list[str]


class Placement(OfStory):
    memberships: list[Share]
    """One for each cluster."""


class Taxonomy(Schema):
    method: str
    clusters: list[Cluster]
    stories: list[Placement]


class ExplainedTag(ScoredTag):
    usual: Share
    """The share of stories that have this tag, among those that the model learned from."""
    distinctive: bool
    """Whether it sets this story apart."""


class StoryType(Skippable):
    name: str | None
    memberships: dict[str, Share]


class Passage(Place):
    peak: str
    """An emotion, or the `brightest` or `darkest` point of the mood."""
    segment: int
    text: str


class Feeling(Arcs):
    passages: list[Passage]


class Attendance(Schema):
    scene: int
    heading: str | None
    page: int | None
    start: Share
    end: Share
    """As shares of the story's length."""
    speakers: dict[str, int]
    """The words that each one says."""


class Analysis(OfStory):
    """Parts that do not apply are left out."""

    form: Literal["synopsis", "screenplay", "subtitles"]
    words: int
    pages: int | None = None
    tags: list[ExplainedTag]
    genres: list[ScoredGenre] = Field([])
    story_type: StoryType | None = None
    emotions: Feeling | None = None
    characters: Network | None = None
    presence: list[Attendance] = Field([])
    similar: list[Match] = Field([])
    notes: list[str] = Field([])
    """Why a part that one would expect is missing, or says little."""
    warnings: list[str] = Field([])
    """What of its file could not be read."""


class Entry(OfStory):
    year: int | None
    genres: list[str]
    genres_predicted: bool
    tags: list[str]
    """The model's best five."""
    own_tags: list[str]
    has_synopsis: bool
    has_script: bool
