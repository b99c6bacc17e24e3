import json
import random

import numpy as np
import pytest

import fabula
from fabula.story import Element, Form, Kind, Screenplay
from fabula.tagging.adaptation import adapt
from fabula.tagging.models import mpst


@pytest.fixture(scope="module")
def crossing(examples):
    return examples / "screenplays" / "the-last-crossing.fountain"


def test_each_telling_has_its_own_layers_whatever_shares_its_batch(crossing):
    script, model = fabula.read(crossing), mpst()
    stories = [script.text, script, Screenplay.of(script.elements, Form.SUBTITLES)]
    together = model.predict_proba(stories)
    assert np.array_equal(together, np.vstack([model.predict_proba([one]) for one in stories]))
    assert len({row.tobytes() for row in together}) == 3


def test_the_end_of_a_long_script_counts_and_its_footer_does_not(crossing):
    script, model = fabula.read(crossing), mpst()
    words = "The vampire rises from the coffin in the haunted crypt, thirsting for blood. " * 20
    ended, footed = (
        Screenplay.of([*script.elements * 40, Element(kind, words, 1, 1, 1)], Form.LAYOUT)
        for kind in (Kind.ACTION, Kind.OTHER)
    )
    plain = Screenplay.of(script.elements * 40, Form.LAYOUT)
    gothic = model.predict_proba([plain, footed, ended])[:, list(model.classes_).index("gothic")]
    assert gothic[0] == gothic[1] < gothic[2]


def test_evidence_in_a_script_cites_its_scene(run, examples):
    script = fabula.read(file := examples / "screenplays/night-audit.fountain")
    record = json.loads(run("tag", file, "--explain", "--format", "jsonl").stdout)
    assert any(tag["evidence"] for tag in record["tags"])
    for tag in record["tags"]:
        assert len(tag["evidence"]) == len(tag["places"]) <= 3
        for sentence, place in zip(tag["evidence"], tag["places"], strict=True):
            there = " ".join(e.text for e in script.elements if e.scene == place["scene"])
            assert sentence in " ".join(there.split())
    assert "(scene " in " ".join(run("tag", file, "--explain").stdout.split())


def test_evidence_in_subtitles_cites_its_time(examples):
    result = fabula.tag(fabula.read(next((examples / "screenplays").glob("*.srt"))), explain=True)
    assert all(":" in place.time for places in result.places for place in places)


def test_adapting_learns_what_scripts_say_in_other_words_and_is_saved(tmp_path):
    generator = random.Random(0)
    told = {"sea": "ship captain sailor mast harbor", "food": "chef soup oven flour kitchen"}
    shown = {"sea": "chef soup oven", "food": "ship captain mast"}

    def text(words):
        return " ".join(f"The {word} is there." for word in generator.choices(words.split(), k=9))

    def script(tag):
        return Screenplay.of([Element(Kind.DIALOGUE, text(shown[tag]) * 40, 1, 1, 0)], Form.FDX)

    tags = ["sea", "food"] * 30
    synopses = [text(told[tag]) for tag in tags]
    tagger = fabula.DefaultTagger(epochs=6, teachers=1).fit(synopses, tags)
    assert tagger.predict([script("sea")], 1) == [["food"]]
    adapt(tagger, list(map(script, tags)), synopses, tags)
    fabula.save_model(tagger, tmp_path / "model")
    stories = [script("sea"), script("food"), synopses[0]]
    assert fabula.load_model(tmp_path / "model").predict(stories, 1) == [["sea"], ["food"], ["sea"]]


def test_a_fragment_of_a_script_gets_few_tags(run):
    scene = "INT. KITCHEN - DAY\n\nANN\nThe kettle is cold.\n\nBOB\nThen light the stove.\n"
    record = json.loads(run("tag", "-", "--format", "jsonl", stdin=scene).stdout)
    assert len(record["tags"]) <= 1
