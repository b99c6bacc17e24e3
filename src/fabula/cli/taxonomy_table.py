"""Clusters, and stories' places among them, as tables for people."""

from rich.table import Table

from fabula.cli.messages import printable
from fabula.cli.terminal import plain_table
from fabula.taxonomy.results import Taxonomy

_EXAMPLES = 3


def cluster_table(taxonomy: Taxonomy) -> Table:
    table = plain_table("Kind of story", "Stories")
    table.add_column("Typical", overflow="fold")
    for cluster in taxonomy.clusters:
        typical = printable("; ".join(cluster.examples[:_EXAMPLES]))
        table.add_row(printable(cluster.name), f"{cluster.size:,}", typical)
    return table


def placement_table(taxonomy: Taxonomy) -> Table:
    table = plain_table("Story", "Membership")
    table.add_column("Kind of story", overflow="fold")
    for story in taxonomy.placements():
        rows = [(f"{share:.0%}", name) for name, share in story.leading.items()]
        for at, (share, name) in enumerate(rows or [("", f"skipped: {story.skipped}")]):
            title = "" if at else printable(story.title or story.id or "")
            table.add_row(title, share, printable(name))
    return table
