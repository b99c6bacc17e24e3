"""Casts as files for Gephi and for spreadsheets."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, BinaryIO

from fabula.characters.results import Cast, Character

if TYPE_CHECKING:
    import pyarrow as pa


def write_graph(casts: Iterable[Cast], stream: BinaryIO, kind: str) -> None:
    """One graph, as `gexf` or `graphml`. Of several scripts, each keeps its own nodes."""
    import networkx as nx

    every = list(casts)
    graph, seen = nx.DiGraph(), Counter[str | None]()
    for cast in every:
        seen[cast.id] += 1
        script = _for_xml(cast.id or "") + (f" ({seen[cast.id]})" if seen[cast.id] > 1 else "")
        part = cast.to_networkx()
        for name, figures in part.nodes.items():
            figures.update(label=name, script=script)
        if len(every) > 1:
            part = nx.relabel_nodes(part, {name: f"{script}: {name}" for name in part})
        graph.update(part.edges(data=True), part.nodes(data=True))
    if kind == "graphml":
        nx.write_graphml_xml(graph, stream)
    else:
        writer = nx.readwrite.gexf.GEXFWriter(graph)
        writer.xml.find("meta").attrib.clear()  # today's date, by which two runs would differ
        writer.write(stream)


def edge_table(cast: Cast) -> "pa.Table":
    """A row for each edge. The script is not under `id`, which Gephi takes for the edge's own."""
    import pyarrow as pa

    sources, targets, weights = cast.edge_columns()
    text = pa.string()
    schema = pa.schema({"script": text, "source": text, "target": text, "weight": pa.int64()})
    return pa.table([[cast.id] * len(sources), sources, targets, weights], schema=schema)


def character_table(cast: Cast) -> "pa.Table":
    """A row for each character."""
    import pyarrow as pa

    kinds = {"script": pa.string()} | dict.fromkeys(Character._fields, pa.int64())
    kinds |= dict.fromkeys(("name", "aliases"), pa.string())
    kinds |= dict.fromkeys(("share", "centrality"), pa.float64())
    rows = [
        character._asdict() | {"script": cast.id, "aliases": "|".join(character.aliases)}
        for character in cast.characters
    ]
    return pa.Table.from_pylist(rows, pa.schema(kinds))


def _for_xml(text: str) -> str:
    return "".join(filter(str.isprintable, text))
