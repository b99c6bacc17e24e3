"""Kometa's YAML, which gives Plex labels, and collections by story type."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple

import yaml

from fabula.media.choosing import WITHHELD, Chooser, batches_of, told
from fabula.media.plans import deleted_tags
from fabula.readers.media.nfo import Added
from fabula.readers.media.titles import MOVIE, SHOW, Title
from fabula.similarity.profiling import Subject, profile
from fabula.similarity.signals import Comparer, Weights
from fabula.story import Screenplay, Story
from fabula.tagging.models import mpst
from fabula.taxonomy.scheme import shipped_scheme

_MAPPED_SITES = {MOVIE: ("imdb", "tmdb"), SHOW: ("imdb", "tvdb")}
"""`mapping_id` takes a bare number for TMDB's in a library of films, and TVDB's in one of shows."""
_BUILDERS = {
    MOVIE: {"imdb": "imdb_id", "tmdb": "tmdb_movie"},
    SHOW: {"imdb": "imdb_id", "tvdb": "tvdb_show", "tmdb": "tmdb_show"},
}
_NOUNS = {MOVIE: "Film", SHOW: "Series"}
_LEAST_MEMBERSHIP = 0.5
_UNFIT_FOR_A_NAME = WITHHELD | {"sexual"}


class Verdict(NamedTuple):
    title: Title
    tags: list[str]
    story_type: str | None
    skipped: str | None


def judge(titles: Sequence[Title], chooser: Chooser) -> list[Verdict]:
    verdicts = []
    for batch in batches_of(titles, "Reading plots and subtitles"):
        plots, subtitles = told(batch)
        choices, types = chooser.choose_for(plots, subtitles), _story_types(batch, plots, subtitles)
        for title, (tags, skipped), story_type in zip(batch, choices, types, strict=True):
            kept = [name for name in tags if name not in deleted_tags(title.nfos)]
            verdicts.append(Verdict(title, kept, story_type, skipped))
    return verdicts


def labels(verdicts: Sequence[Verdict], prefix: str) -> dict[str, Any]:
    """A metadata file's `metadata`. `label` adds to a film's labels, as `label.sync` would not."""
    definitions: dict[str, Any] = {}
    for title, tags, *_ in verdicts:
        site = next((site for site in _MAPPED_SITES[title.kind] if site in title.ids), None)
        if tags and (site or title.name):
            match = {"mapping_id": _id(title, site)} if site else _by_name(title, "title")
            # Kometa would take a key that is a number, or that begins with "tt", for an id.
            key = f"{_NOUNS[title.kind]} {title.label}" + (f" {title.ids[site]}" if site else "")
            names = [_Text(Added(prefix, name).tag) for name in tags]
            definition = {"run_definition": title.kind, "match": match, "label": names}
            definitions.setdefault(_Text(key), definition)
    return definitions


def collections(verdicts: Sequence[Verdict], prefix: str) -> dict[str, Any]:
    """A collection file's `collections`."""
    members = defaultdict[tuple[str, str], dict[str, list[Any]]](lambda: defaultdict(list))
    for title, _, story_type, _ in verdicts:
        builders = _BUILDERS[title.kind]
        site = next((site for site in builders if site in title.ids), None)
        if story_type and site:
            members[title.kind, story_type][builders[site]].append(_id(title, site))
        elif story_type and title.name:
            search = _by_name(title, "title.is") | {"title.is": [_Text(title.name)]}
            members[title.kind, story_type]["plex_search"].append({"all": search})
    definitions: dict[str, Any] = {}
    for (kind, story_type), builds in sorted(members.items()):
        name = _Text(f"{prefix.strip()} {story_type}".strip())
        key = _Text(f"{name} (series)") if kind == SHOW else name
        definitions[key] = {"name": name, "run_definition": kind, **builds}
    return definitions


def write_yaml(document: dict[str, Any], stream: BinaryIO) -> None:
    yaml.dump(
        document, stream, _Dumper, encoding="utf-8", allow_unicode=True, sort_keys=False, width=9999
    )


def _story_types(
    titles: Sequence[Title], plots: list[str], subtitles: list[Screenplay | None]
) -> list[str | None]:
    """The shipped type that each belongs to more than to all others together, if any."""
    scheme, tagger = shipped_scheme(), mpst()
    subjects = list(map(Subject, plots, subtitles, (title.genres for title in titles)))
    profiles, reasons = profile(subjects, tagger)
    comparer = Comparer(scheme.tags, tagger.prior_, Weights.default())
    places = scheme.place([Story("")] * len(titles), profiles, comparer, reasons).placements()
    return [
        ", ".join(word for word in place.name.split(", ") if word not in _UNFIT_FOR_A_NAME)
        if place.name and not reason and place.memberships[place.name] > _LEAST_MEMBERSHIP
        else None
        for place, reason in zip(places, reasons, strict=True)
    ]


def _id(title: Title, site: str) -> str | int:
    return title.ids[site] if site == "imdb" else int(title.ids[site])


def _by_name(title: Title, key: str) -> dict[str, Any]:
    return {key: _Text(title.name)} | ({"year": title.year} if title.year else {})


class _Text(str):
    """Always quoted: Kometa reads YAML 1.2, in which other words are numbers than in PyYAML."""


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    _Text,
    lambda dumper, text: yaml.ScalarNode(
        "tag:yaml.org,2002:str", text.encode(errors="replace").decode(), style='"'
    ),
)
