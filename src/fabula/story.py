"""What the readers give and everything else takes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Story:
    """A story told in prose, such as a synopsis."""

    text: str
    id: str | None = None
    title: str | None = None
