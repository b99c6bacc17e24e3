"""A screenplay's cast and network, as callers get them."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fabula.characters.network import Counts

if TYPE_CHECKING:
    import networkx as nx


class Character(NamedTuple):
    name: str
    speeches: int
    words: int
    scenes: int
    """How many they speak in."""
    share: float
    """Of all the words spoken."""
    first_scene: int
    last_scene: int
    first_page: int | None
    last_page: int | None
    centrality: float
    community: int
    aliases: list[str]
    """The other names that their cues give."""


class Edge(NamedTuple):
    source: str
    target: str
    weight: int
    """How many speeches of the source the target hears."""


@dataclass(frozen=True, eq=False)
class Cast:
    """The characters who speak, most speeches first, and their network."""

    id: str | None
    title: str | None
    scenes: int = 0
    characters: list[Character] = field(default_factory=list)
    matrix: Counts = field(default_factory=lambda: np.zeros((0, 0), np.int64))
    """The paper's a[i, j], in the order of `characters`. Its diagonal counts their speeches."""
    skipped: str | None = None
    """Why there is no cast."""
    warning: str | None = None
    """Why the network says little, though the cast is sound."""

    @property
    def edges(self) -> list[Edge]:
        return list(map(Edge, *self.edge_columns()))

    def edge_columns(self) -> tuple[list[str], list[str], list[int]]:
        """The sources, targets and weights of the edges between different characters."""
        names = np.array([character.name for character in self.characters], object)
        sources, targets = np.nonzero(self.matrix - np.diag(self.matrix.diagonal()))
        weights = self.matrix[sources, targets]
        return names[sources].tolist(), names[targets].tolist(), weights.tolist()

    def to_networkx(self) -> "nx.DiGraph":
        """A node for each character, with their figures, and the weighted edges."""
        import networkx as nx

        graph = nx.DiGraph(name=self.title or self.id or "")
        for character in self.characters:
            figures = character._asdict() | {"aliases": "|".join(character.aliases)}
            graph.add_node(
                figures.pop("name"), **{k: v for k, v in figures.items() if v is not None}
            )
        graph.add_weighted_edges_from(self.edges)
        return graph

    def to_dict(self) -> dict[str, Any]:
        """The record that `fabula characters --format jsonl` prints."""
        edges = zip(*self.edge_columns(), strict=True)
        notes = {"skipped": self.skipped, "warning": self.warning}
        return {
            "id": self.id,
            "title": self.title,
            "scenes": self.scenes,
            "characters": [character._asdict() for character in self.characters],
            "edges": [{"source": a, "target": b, "weight": weight} for a, b, weight in edges],
        } | {name: note for name, note in notes.items() if note}

    def __repr__(self) -> str:
        if self.skipped:
            return f"<Cast: skipped ({self.skipped})>"
        leads = ", ".join(character.name for character in self.characters[:5])
        return f"<Cast of {len(self.characters)} in {self.scenes} scenes: {leads}>"
