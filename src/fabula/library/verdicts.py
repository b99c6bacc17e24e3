"""The user's word on a story's tags, as rows for training and evaluation."""

from typing import Any

from fabula.errors import InputError
from fabula.labels import NONE, parse_labels
from fabula.library.records import Record, storable

COLUMNS = ("id", "title", "genres", "tags", "accepted", "rejected", "synopsis")
"""Without a `split`, `evaluate` measures on every row and `train` holds out its own fifth."""


def tag_name(tag: str) -> str:
    """As it will be read back from a table."""
    for name in parse_labels([storable(str(tag))]):
        return name
    raise InputError(f"{tag!r} would be read as no tag at all; give a word or a short phrase")


def exported(record: Record) -> dict[str, Any]:
    """`tags` are all that the user holds true, since a tag that a row lacks counts as wrong."""
    accepted = tuple(tag for tag, verdict in record.verdicts.items() if verdict)
    rejected = tuple(tag for tag, verdict in record.verdicts.items() if not verdict)
    tags = tuple(tag for tag in dict.fromkeys(record.tags + accepted) if tag not in rejected)
    return {
        "id": record.id,
        "title": record.shown_title,
        "genres": record.genres,
        "tags": tuple(tag for tag in tags if tag != NONE) or tags,
        "accepted": accepted,
        "rejected": rejected,
        "synopsis": record.synopsis or record.story.text,
    }
