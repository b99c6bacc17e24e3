"""One identity for each person. Merging two people is worse than missing a typo."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from fabula.characters.typos import Evidence, find_typos
from fabula.errors import InputError
from fabula.readers.scripts.cues import cue_name, is_english

_SAME_WORD = {"DOCTOR": "DR", "MISTER": "MR", "SERGEANT": "SGT", "LIEUTENANT": "LT"}
_SAME_WORD |= {"CAPTAIN": "CAPT", "PROFESSOR": "PROF", "DETECTIVE": "DET", "COLONEL": "COL"}
_SAME_WORD |= {"1ST": "FIRST", "2ND": "SECOND", "3RD": "THIRD", "&": "AND"}
_NUMBERS = {word: str(n) for n, word in enumerate("ONE TWO THREE FOUR FIVE SIX".split(), 1)}
_NUMBER_SIGN = re.compile(r"\b(?:NO\.?|NUMBER) ?(?=\d)")
_ACCENT = re.compile(r"(?<=[A-Z])[\u0300-\u036f]+")
_MARKS = re.compile(r"""[\s.,:;!?'"#*_-]+""")
_MEDIUM = re.compile(r" ON (?:THE )?(?:TV|T\.V\.|RADIO|(?:TELE)?PHONE|SCREEN|MONITOR|VIDEO|TAPE)$")
_JOINT = re.compile(r" ?[/&+,] ?(?:AND )?| AND ")


def identities(evidence: Evidence, aliases: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """The people behind each name that a cue gives: one, or several for `ANN AND BOB`."""
    renamed = _followed(aliases)
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for name, _ in evidence.speeches.most_common():
        groups[spelling(name)].append(name)
    person = {}
    for usual, *others in groups.values():
        person[usual] = usual
        person |= {name: name if evidence.converse(name, usual) else usual for name in others}

    pinned = {spelling(cue_name(name)) for pair in aliases.items() for name in pair}
    for typo, meant in find_typos(_totals(evidence.speeches, person), evidence):
        if spelling(typo) not in pinned:
            person = {name: person[meant] if who == typo else who for name, who in person.items()}

    for name in person:  # JOAN ON TV is Joan, but MAN ON TV may be any man
        heard = _MEDIUM.sub("", name)
        if (
            heard != name
            and heard in person
            and spelling(name) not in pinned
            and not is_english(heard.split()[-1])
        ):
            person[name] = person[heard]

    # An alias may name its target in any of the script's spellings, or give a new name.
    chosen = {spelling(target): target for target in renamed.values()}
    for name, who in person.items():
        person[name] = renamed.get(spelling(who)) or chosen.get(spelling(who), who)
    by_spelling = {spelling(name): who for name, who in person.items()}
    return {
        name: (who,) if spelling(name) in pinned else _people(name, who, by_spelling)
        for name, who in person.items()
    }


def unused_aliases(aliases: Iterable[str], names: Iterable[str]) -> list[str]:
    known = set(map(spelling, names))
    return [alias for alias in aliases if spelling(cue_name(alias)) not in known]


@lru_cache(maxsize=1 << 14)
def spelling(name: str) -> str:
    """What the spellings of one name share: `DR. ÉTIENNE` and `DOCTOR ETIENNE` agree."""
    plain = name if name.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", name))
    words = _MARKS.sub(" ", _NUMBER_SIGN.sub("", plain)).split()
    if len(words) > 1:
        words[-1] = _NUMBERS.get(words[-1], words[-1])
        words = words[1:] if words[0] == "THE" else words
    key = " ".join(_SAME_WORD.get(word, word) for word in words)
    return re.sub(r"(?<!\d) | (?!\d)", "", key) or name


def _followed(aliases: Mapping[str, str]) -> dict[str, str]:
    """Each alias's spelling, and the name at the end of its chain."""
    steps = {spelling(cue_name(old)): cue_name(new) for old, new in aliases.items()}
    if not all(steps) or not all(steps.values()):
        raise InputError("an alias needs a name on both sides, as in 'YOUNG AL=AL'")
    ends = {}
    for start, name in steps.items():
        seen = {start}
        while steps.get(key := spelling(name), name) != name:
            if key in seen:
                raise InputError(f"the aliases of {name} go round in a circle; keep one name")
            seen.add(key)
            name = steps[key]
        ends[start] = name
    return ends


def _totals(speeches: Counter[str], person: Mapping[str, str]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for name, count in speeches.items():
        totals[person[name]] += count
    return totals


def _people(name: str, who: str, by_spelling: Mapping[str, str]) -> tuple[str, ...]:
    """A joint cue stands for its parts only if each of them also speaks alone."""
    found = [by_spelling.get(spelling(part), "") for part in _JOINT.split(name)]
    return tuple(dict.fromkeys(found)) if len(found) > 1 and all(found) else (who,)
