"""Tags from the scripts of MPST's test films, and what each part of a script contributes.

Each part gets its own adaptation, fitted as the shipped ones are, on train and val films.
"""

from collections.abc import Container
from copy import copy
from pathlib import Path

from common import parser_with_mpst, print_table, read_mpst

import fabula
from fabula.story import SPOKEN, TOLD, Form, Kind, Screenplay
from fabula.tagging.adaptation import adapt
from fabula.tagging.corpus import with_scripts
from fabula.tagging.models import mpst

PARTS = {
    "Action alone": {Kind.ACTION},
    "Headings alone": {Kind.HEADING},
    "All but dialogue": TOLD - SPOKEN,
    "All but action": TOLD - {Kind.ACTION},
    "All but headings": TOLD - {Kind.HEADING},
}


def main() -> None:
    parser = parser_with_mpst(__doc__)
    parser.add_argument("index", type=Path, help="a table with file and imdb_id")
    parser.add_argument("scripts", type=Path, help="the folder of those files")
    arguments = parser.parse_args()
    corpus = read_mpst(arguments.mpst)
    (taught, taught_scripts), (test, scripts) = (
        with_scripts(corpus.where(rows), arguments.index, arguments.scripts)
        for rows in (corpus.splits != "test", corpus.splits == "test")
    )
    model = mpst()
    trials = {
        "The synopsis": (test.texts, model),
        "The script": (scripts, model),
        "The script, read as prose": ([script.text for script in scripts], model),
        "Dialogue alone, as subtitles": (only(scripts, SPOKEN, Form.SUBTITLES), model),
    }
    for name, kinds in PARTS.items():
        adapt(partial := copy(model), only(taught_scripts, kinds), taught.texts, taught.tags)
        trials[name] = only(scripts, kinds), partial
    trials["Most frequent tags"] = (
        test.texts,
        fabula.FrequentTagger().fit(taught.texts, taught.tags),
    )

    rows = []
    for name, (stories, tagger) in trials.items():
        result = fabula.evaluate(stories, test.tags, model=tagger)
        f1, recall, learned = result.top[5].values()
        interval = f"{f1.value:.1f} ({f1.low:.1f} to {f1.high:.1f})"
        gap = f"{result.calibration_gap:.3f}"
        rows.append([name, result.skipped, interval, recall.value, int(learned.value), gap])
    print_table([f"Tags from ({len(test)} films)", "Skipped", "F1@5", "TR@5", "TL@5", "Gap"], rows)


def only(
    scripts: list[Screenplay], kinds: Container[Kind], form: Form = Form.LAYOUT
) -> list[Screenplay]:
    return [Screenplay.of([e for e in s.elements if e.kind in kinds], form) for s in scripts]


if __name__ == "__main__":
    main()
