"""The shipped model. These hold for any good set of weights, so none asserts a score."""

import json

import numpy as np
import pytest

import fabula
from fabula.tagging.vocabulary import KINDS, shipped_vocabulary

HEIST = "A retired safecracker gathers a crew of thieves to rob a Las Vegas casino vault."
FOR_CHILDREN = [
    "A brave puppy and his pals battle a grumpy wizard who has stolen the town's birthday cakes.",
    "Two little detectives follow the clues to find out who took the class hamster.",
    "Sing along with a family of ducklings as they learn about colours, shapes and sharing.",
]


@pytest.fixture(scope="module")
def synopses(examples):
    return {path.stem: path.read_text("utf-8") for path in (examples / "synopses").glob("*.txt")}


def with_implied(result):
    return {name for tag in result.names for name in (tag, *shipped_vocabulary()[tag].implies)}


def test_the_vocabulary_is_the_models_and_every_tag_is_described():
    tags, model = fabula.vocabulary(), fabula.load_model()
    assert [tag.tag for tag in tags] == model.classes_.tolist() and len(tags) >= 400
    assert [tag.kind for tag in tags] == model.kinds_.tolist()
    assert {tag.kind for tag in tags} == set(KINDS)
    assert all(tag.description.endswith(".") and tag.tag.islower() for tag in tags)


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        (HEIST, "heist"),
        (
            "A nurse must relive the same day over and over until she saves one patient.",
            "time loop",
        ),
        ("In 1943, a French schoolteacher hides a pilot from the Nazis.", "world war ii"),
        ("The comedian takes the stage in Denver to riff on marriage and airports.", "comedy"),
        ("Archival footage and interviews trace the history of a famous bridge.", "documentary"),
        (FOR_CHILDREN[2], "children's story"),
    ],
)
def test_a_blurb_gets_the_obvious_tag(text, tag):
    assert tag in with_implied(fabula.tag(text))


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("dracula", "vampires"),
        ("pride-and-prejudice", "romance"),
        ("the-count-of-monte-cristo", "revenge"),
        ("treasure-island", "pirates"),
        ("the-hound-of-the-baskervilles", "mystery"),
        ("the-war-of-the-worlds", "aliens"),
    ],
)
def test_a_synopsis_gets_the_obvious_tag(synopses, name, tag):
    assert tag in with_implied(fabula.tag(synopses[name]))


@pytest.mark.parametrize("text", FOR_CHILDREN)
def test_a_childrens_blurb_gets_no_grown_up_tag(text):
    assert not with_implied(fabula.tag(text)) & {"murder", "horror", "sexuality", "addiction"}


def test_a_text_that_tells_nothing_gets_no_tag_and_is_not_skipped():
    result = fabula.tag("This is the second one of them, and it is there.")
    assert (result.names, result.skipped) == ([], None)


def test_no_tag_stands_beside_one_that_implies_it(synopses):
    for result in fabula.tag(synopses.values(), k=20):
        implied = {name for tag in result.names for name in shipped_vocabulary()[tag].implies}
        assert result.names and not implied & set(result.names)


def test_a_threshold_of_zero_ranks_by_score_and_drops_nothing():
    result = fabula.tag(HEIST, threshold=0)
    assert len(result.names) == len(fabula.vocabulary())
    assert result.scores == sorted(result.scores, reverse=True)
    assert {"heist", "crime"} <= set(result.names[:8])


def test_a_narrow_tag_comes_before_a_broad_one_that_is_as_sure():
    names = fabula.tag("In this hilarious comedy, vampires open a blood bank.").names
    assert names[0] != "comedy" and "vampires" in names


def test_a_person_called_wolf_is_no_werewolf():
    text = "Wolf loses his job at the bank. Wolf moves in with his sister, who tells Wolf to work."
    assert not {"werewolves", "wildlife", "animal heroes"} & set(fabula.tag(text, 20).names)


@pytest.mark.parametrize(
    "disguise",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("'", "’").replace("\n", "\r\n"),
        lambda text: "<p>" + text.replace("'", "&#39;").replace("\n\n", "</p><p>") + "</p>",
    ],
)
def test_letter_case_and_markup_leave_nearly_the_same_tags(synopses, disguise):
    pairs = zip(*(fabula.tag(map(f, synopses.values())) for f in (str, disguise)), strict=True)
    assert np.mean([name in other.names for one, other in pairs for name in one.names]) > 0.85


def test_evidence_is_a_sentence_that_shows_the_tag_or_nothing():
    text = f"It was a Tuesday like any other. {HEIST} Then they all had some lunch."
    result = fabula.tag(text, threshold=0, explain=True)
    evidence = dict(zip(result.names, result.evidence, strict=True))
    assert (evidence["heist"], evidence["mermaids"]) == ([HEIST], [])


def test_genres_are_still_predicted_beside_any_tags():
    assert "Crime" in fabula.tag(HEIST, genres=True).genres
    assert (
        fabula.tag(HEIST, tags=["bees"], genres=True).genres
        == fabula.tag(HEIST, genres=True).genres
    )


def test_it_can_be_saved_and_loaded_like_any_model(tmp_path):
    fabula.save_model(fabula.load_model(), tmp_path / "copy")
    assert fabula.tag(HEIST, model=tmp_path / "copy") == fabula.tag(HEIST)


def test_the_command_lists_the_vocabulary_in_a_form_that_it_takes_back(run, tmp_path):
    lines = run("vocabulary", "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["tag"] for line in lines] == list(shipped_vocabulary())
    assert "A crew plans and pulls off a big theft." in run("vocabulary").stdout
    assert run("vocabulary", "-o", tmp_path / "tags.csv").exit_code == 0
    [own, usual] = (
        json.loads(run("tag", "-", "--format", "jsonl", *options, stdin=HEIST).stdout)
        for options in (["--vocabulary", tmp_path / "tags.csv"], [])
    )
    assert own["tags"][0] == usual["tags"][0] and "'crime'" not in str(own)


def test_a_documentary_is_of_one_kind():
    text = "Through interviews and archival footage, this documentary traces a racing champion."
    assert [n for n in fabula.tag(text).names if "documentary" in n] == ["sports documentary"]
