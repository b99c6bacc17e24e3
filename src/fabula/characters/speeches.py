"""A screenplay's speeches, each with the people who make it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from fabula.characters.names import identities
from fabula.characters.typos import Evidence
from fabula.story import SPOKEN, Element, Kind, Screenplay

_BREAKS = frozenset({Kind.ACTION, Kind.HEADING, Kind.TRANSITION})


class Speech(NamedTuple):
    speakers: tuple[str, ...]
    cue: Element
    paragraphs: list[str]
    """What is said or sung, without the parentheticals."""


def speeches_of(script: Screenplay, aliases: Mapping[str, str] | None = None) -> list[Speech]:
    """Every speech, in order. `aliases` gives a name's person, where only a reader could tell."""
    found: list[tuple[str, Element, list[str]]] = []
    scenes: defaultdict[str, set[int]] = defaultdict(set)
    replies, previous = set(), ""
    paragraphs: list[str] = []
    cue = Kind.CHARACTER
    for element in script.elements:
        kind, name = element.kind, element.character
        if not name:
            previous = "" if kind in _BREAKS else previous
        elif kind is cue:
            found.append((name, element, paragraphs := []))
            scenes[name].add(element.scene)
            replies.add((previous, name))
            previous = name
        elif kind in SPOKEN:
            paragraphs.append(element.text)
    counts = Counter([name for name, _, _ in found])
    people = identities(Evidence(counts, scenes, replies, script.text), aliases or {})
    return [Speech(people[name], element, said) for name, element, said in found]
