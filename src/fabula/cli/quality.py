"""An evaluation as tables for people."""

from rich.console import Console
from rich.table import Table

from fabula.cli.messages import printable
from fabula.cli.terminal import plain_table
from fabula.tagging.evaluation import Evaluation, Figures
from fabula.text.plurals import counted


def print_quality(
    console: Console, quality: Evaluation, title: str, rival: str, most_tags: int | None = None
) -> None:
    notes = [counted(quality.stories, "story", "stories")]
    if quality.skipped:
        notes.append(f"{quality.skipped:,} of them skipped, which count as missed")
    if quality.unlabelled:
        notes.append(f"{quality.unlabelled:,} rows without tags left out")
    console.print(printable(f"{title}: {'; '.join(notes)}"), style="bold")
    console.print(_figures(quality.top, ""))
    console.print(f"Mean average precision of the tags: {quality.mean_average_precision:.3f}.")
    console.print(f"Top five: scores differ from hit rates by {quality.calibration_gap:.3f}.\n")
    if quality.difference:
        console.print(printable(f"Gain over {rival}, on the same stories"), style="bold")
        console.print(_figures(quality.difference, "+"))

    tags = plain_table("Tag", "Stories", "Predicted", "Precision", "Recall", "F1")
    for tag in quality.tags[:most_tags]:
        percentages = (f"{value:.1f}" for value in (tag.precision, tag.recall, tag.f1))
        tags.add_row(printable(tag.tag), f"{tag.support:,}", f"{tag.predicted:,}", *percentages)
    which = "Each tag" if tags.row_count == len(quality.tags) else "The commonest tags"
    console.print(f"{which}, among the top {quality.tags_depth}", style="bold")
    console.print(tags)


def _figures(figures: Figures, sign: str) -> Table:
    table = plain_table("Top", "Micro-F1 (95% interval)", "Tag recall", "Tags learned")
    for k, estimates in figures.items():
        cells = [
            f"{e.value:{sign}.{digits}f} ({e.low:.{digits}f} to {e.high:.{digits}f})"
            for e, digits in zip(estimates.values(), (1, 1, 0), strict=True)
        ]
        table.add_row(str(k), *cells)
    return table
