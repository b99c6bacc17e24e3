"""Figures 2 and 3, as SVG."""

import numpy as np

from fabula.emotion.flow import SEGMENTS, flows
from fabula.emotion.lexicon import EMOTIONS, Lexicon
from fabula.tagging.corpus import Corpus
from reproductions.folksonomication.published import FIGURE_3_FILMS
from reproductions.folksonomication.runs import FLOW, WEIGHTED
from reproductions.folksonomication.trial import Trial

_WIDTH = 720
_MOST_CHANGED = 20
_COLOURS = {
    "anger": "#d55e00",
    "disgust": "#999999",
    "fear": "#000000",
    "joy": "#e69f00",
    "sadness": "#0072b2",
    "trust": "#009e73",
}


def recall_changes(test: Trial) -> str:
    """A bar for the mean change of each tag that changes most, and a dot for each seed's."""
    gains = (test.recalls(FLOW) - test.recalls(WEIGHTED)).T
    means = gains.mean(1)
    shown = sorted(np.argsort(-abs(means))[:_MOST_CHANGED], key=lambda tag: -means[tag])
    zero, scale = 460, 240 / max(abs(gains[shown]).max(), 1)
    shapes = [_text(10, 20, "Change in recall at five with the flow, in points. Dots are seeds.")]
    for row, tag in enumerate(shown):
        y, colour = 45 + 20 * row, _COLOURS["trust" if means[tag] > 0 else "anger"]
        label = f"{test.tags[tag]} ({test.true[:, tag].sum()} films)"
        shapes += [_text(10, y + 4, label), _text(210, y + 4, f"{means[tag]:+.1f}", "end")]
        shapes.append(_line([zero, zero + scale * means[tag]], [y, y], colour, 12))
        shapes += [f'<circle cx="{zero + scale * g:.0f}" cy="{y}" r="2.5"/>' for g in gains[tag]]
    bottom = 35 + 20 * len(shown)
    return _svg([*shapes, _line([zero, zero], [35, bottom], "#999999", 1)], bottom + 10)


def two_flows(corpus: Corpus, lexicon: Lexicon) -> str:
    rows = np.array([corpus.ids.index(id) for id in FIGURE_3_FILMS.values()])
    values = flows(corpus.texts.take(rows), lexicon)[..., [*map(EMOTIONS.index, _COLOURS)]]
    xs, top = np.linspace(50, 610, SEGMENTS).tolist(), 5 * int(np.ceil(values.max() / 5))
    shapes = []
    for panel, (title, flow) in enumerate(zip(FIGURE_3_FILMS, values, strict=True)):
        floor = 200 + 230 * panel
        shapes.append(_text(10, floor - 178, f"{title}: percentage of words, by segment"))
        shapes += [_text(x, floor + 16, str(i), "middle") for i, x in enumerate(xs, 1)]
        for level in range(0, top + 1, 5):
            y = floor - 160 * level / top
            shapes.append(_line([xs[0], xs[-1]], [y, y], "#dddddd", 1))
            shapes.append(_text(40, y + 4, str(level), "end"))
        for series, colour in zip(flow.T, _COLOURS.values(), strict=True):
            shapes.append(_line(xs, (floor - 160 * series / top).tolist(), colour, 1.5))
    for row, (emotion, colour) in enumerate(_COLOURS.items()):
        y = 50 + 18 * row
        shapes += [_line([630, 645], [y, y], colour, 3), _text(650, y + 4, emotion)]
    return _svg(shapes, 230 * len(values))


def _line(xs: list[float], ys: list[float], colour: str, width: float) -> str:
    points = " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(xs, ys, strict=True))
    return f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def _svg(shapes: list[str], height: int) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
        'font-family="sans-serif" font-size="12">'
    )
    return "\n".join(
        [opening, '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"]
    )
