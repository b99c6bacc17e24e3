"""Flows of emotions as charts."""

import math
from collections.abc import Iterable
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabula.emotion.lexicon import EMOTIONS
from fabula.emotion.results import Flow, Peak
from fabula.report.pages import write_page

_ORDER = ("joy", "trust", "anticipation", "surprise", "fear", "sadness", "anger", "disgust")


class Bar(NamedTuple):
    value: float
    height: float
    """As a percentage of the chart's top value."""


class Chart(NamedTuple):
    top: int
    bars: list[Bar]


class Panel(NamedTuple):
    emotion: str
    mean: float
    chart: Chart
    peak: Peak | None


def write_flows(flows: Iterable[Flow], stream: BinaryIO) -> None:
    write_page(stream, "emotions.html", flows=flows, mood_chart=mood_chart, panels=panels)


def mood_chart(flow: Flow) -> Chart:
    return _chart(flow.mood, np.abs(flow.mood).max())


def panels(flow: Flow) -> list[Panel]:
    """The eight emotions, on one scale."""
    columns = flow.values[:, [EMOTIONS.index(emotion) for emotion in _ORDER]].T
    peaks = {peak.emotion: peak for peak in flow.peaks or ()}
    return [
        Panel(emotion, float(values.mean()), _chart(values, columns.max()), peaks.get(emotion))
        for emotion, values in zip(_ORDER, columns, strict=True)
    ]


def _chart(values: NDArray[np.float32], largest: float) -> Chart:
    top = max(math.ceil(largest), 1)
    return Chart(top, [Bar(value, round(100 * abs(value) / top, 1)) for value in values.tolist()])
