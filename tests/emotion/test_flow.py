import json

import numpy as np
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fabula
from fabula.emotion.exports import as_records
from fabula.emotion.flow import flows
from fabula.emotion.lexicon import EMOTIONS, Lexicon
from fabula.emotion.shapes import shapes
from fabula.text.batch import Texts

WORDS = {"grief": {"sadness", "negative"}, "glee": {"joy", "positive"}, "ambush": set(EMOTIONS)}
LEXICON = Lexicon.of({w: sum(1 << EMOTIONS.index(e) for e in felt) for w, felt in WORDS.items()})
STORIES = st.lists(
    st.lists(st.sampled_from([*WORDS, "the", "Glee", "and"]), max_size=90), max_size=4
)


def felt(text, emotion):
    return round(fabula.emotions(text, 1).segments[0][emotion] * len(text.split()) / 100)


@given(STORIES, st.integers(1, 25))
def test_a_value_is_the_percentage_of_a_segments_words(stories, segments):
    found = flows(Texts.of(map(" ".join, stories)), LEXICON, segments)
    for words, values in zip(stories, found, strict=True):
        for segment, row in enumerate(values):
            part = [w.lower() for i, w in enumerate(words) if i * segments // len(words) == segment]
            counts = [sum(emotion in WORDS.get(word, ()) for word in part) for emotion in EMOTIONS]
            assert row == pytest.approx(100 * np.array(counts) / max(len(part), 1))


@given(STORIES, st.integers(1, 25))
def test_the_quick_json_is_the_plain_one(stories, segments):
    traced = fabula.emotions([" ".join(words) for words in stories], segments, lexicon=LEXICON)
    assert json.loads(orjson.dumps(as_records(traced))) == [flow.to_dict() for flow in traced]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no text"),
        (None, "no text"),
        ("She weeps at the grave of her son.", "too short for 20 segments"),
        ("Une veuve revient sur une île où elle a perdu son mari. " * 3, "not English"),
    ],
)
def test_a_text_that_cannot_be_judged_says_why(text, reason):
    flow = fabula.emotions(text, explain=True)
    assert (flow.skipped, flow.segments, flow.shape) == (reason, [], None)


@pytest.mark.parametrize("word", "terrify terrifies terrified terrifying kidnapped fled".split())
def test_inflected_forms_carry_their_emotion(word):
    assert felt(f"and then they {word} the town", "fear") == 1


@pytest.mark.parametrize(
    "text",
    [
        "Joy walks to the station with Hope and her aunt.",
        "Hope walks to the station with her aunt.",
        "Bliss walks to the station, where they meet Bliss again.",
        "They walk to the station with Mr. Love and his aunt.",
        "They meet JOY at the station, and then Joy walks on.",
    ],
)
def test_names_carry_no_emotion(text):
    assert felt(text, "joy") == 0


@pytest.mark.parametrize("case", [str, str.upper, str.lower, str.title])
def test_the_same_words_do_in_any_letter_case_where_they_are_no_names(case):
    assert felt(case("Happiness and joy fill the house with hope."), "joy") == 3


def test_nobody_has_won_in_wont():
    assert fabula.emotions("They won’t say that they won it.", 1).segments[0]["joy"] == 12.5


@pytest.mark.parametrize(
    ("turns", "name"),
    [
        ([-1, 1], "rise"),
        ([1, -1], "fall"),
        ([1, -1, 1], "fall then rise"),
        ([-1, 1, -1], "rise then fall"),
        ([-1, 1, -1, 1], "rise, fall, rise"),
        ([1, -1, 1, -1], "fall, rise, fall"),
        ([1, 1], None),
        ([1, -1] * 10, None),
    ],
)
def test_an_arc_is_named_where_it_is_clear(turns, name):
    arc = np.interp(np.linspace(0, 1, 20), np.linspace(0, 1, len(turns)), turns)
    assert shapes(np.float32([arc])) == [name]


def test_noise_seldom_gets_a_shape():
    named = shapes(np.random.default_rng(0).normal(size=(4000, 20)).astype(np.float32))
    assert named.count(None) > 0.95 * len(named)


def test_a_peak_gives_its_segment_and_its_words():
    text = "the and the glee " + "grief ambush grief the " + "and the and the"
    peaks = {p.emotion: p for p in fabula.emotions(text, 3, lexicon=LEXICON, explain=True).peaks}
    assert peaks["sadness"][1:4] == (2, 75, ["grief", "ambush"])
    assert peaks["joy"][1:4] == (1, 25, ["glee"])
