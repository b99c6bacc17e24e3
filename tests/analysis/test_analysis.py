import json

import pytest

import fabula
from fabula.story import Place, Story
from fabula.tagging.models import MPST

BLURB = "A widow returns to the island where her husband vanished."
CALM = "The men walk along the road and then they sit at the table in the house. "


@pytest.fixture(scope="module")
def script(examples):
    return fabula.read(examples / "screenplays" / "the-salt-house.fountain")


def test_its_parts_are_those_of_the_other_functions(script):
    analysis = fabula.analyze(script)
    tagging = fabula.tag(script, explain=True, genres=True)
    assert [(t.tag, t.score) for t in analysis.tags[:5]] == [t[:2] for t in tagging.tags]
    assert [[q.text for q in t.evidence] for t in analysis.tags[:5]] == tagging.evidence
    assert [[q.place for q in t.evidence] for t in analysis.tags[:5]] == tagging.places
    assert analysis.genres == tagging.genres
    assert analysis.flow.segments == fabula.emotions(script).segments
    assert analysis.cast.to_dict() == fabula.cast(script).to_dict()
    assert analysis.story_type == fabula.story_type(script)


def test_a_common_tag_does_not_set_a_story_apart(examples):
    tags = {
        t.tag: t for t in fabula.analyze(examples / "synopses" / "dracula.txt", model=MPST).tags
    }
    assert tags["gothic"].distinctive
    assert not tags["murder"].distinctive
    assert tags["murder"].usual == pytest.approx(0.4, abs=0.05)


def test_passages_lie_at_the_peaks():
    joy = "They laugh with joy and delight at the happy wedding."
    fear = "The terrified child screams in horror and panic at the monster."
    analysis = fabula.analyze(f"{CALM * 8}{joy} {CALM * 22}{fear} {CALM * 8}")
    passages = {passage.peak: passage for passage in analysis.passages}
    assert passages["brightest"].quote.text == passages["joy"].quote.text == joy
    assert passages["darkest"].quote.text == passages["fear"].quote.text == fear
    assert (passages["joy"].segment, passages["fear"].segment) == (5, 16)


def test_one_word_makes_no_passage():
    analysis = fabula.analyze(f"{CALM * 10}Her wedding is on the road. {CALM * 10}")
    assert "joy" not in {passage.peak for passage in analysis.passages}


def test_presence_covers_the_story_and_agrees_with_the_cast(script):
    analysis = fabula.analyze(script)
    scenes = analysis.presence
    assert (scenes[0].start, scenes[-1].end) == (0, 1)
    assert [scene.end for scene in scenes[:-1]] == [scene.start for scene in scenes[1:]]
    for person in analysis.cast.characters:
        said = [scene.speakers[person.name] for scene in scenes if person.name in scene.speakers]
        assert (len(said), sum(said)) == (person.scenes, person.words)


def test_parts_that_do_not_apply_are_left_out(default_library):
    record = fabula.analyze(BLURB).to_dict()
    assert set(record) == {"id", "title", "form", "words", "tags", "genres", "story_type"}
    assert not default_library.exists()


def test_a_script_in_another_language_keeps_its_cast(tmp_path):
    path = tmp_path / "soir.fountain"
    scene = "INT. CUISINE - NUIT\n\nANNE\nJe ne veux pas que tu partes.\n\nLUC\nIl le faut.\n\n"
    path.write_text(scene * 5)
    record = fabula.analyze(path).to_dict()
    assert (record["skipped"], record["tags"]) == ("not English", [])
    assert [person["name"] for person in record["characters"]["characters"]] == ["ANNE", "LUC"]


def test_similar_stories_come_from_the_users_library(examples, default_library):
    dracula = fabula.read(examples / "synopses" / "dracula.txt")
    with fabula.Library() as library:
        library.add(examples / "synopses")
        expected = library.similar(dracula, 3)
    assert fabula.analyze(dracula, k=3).similar == expected
    assert json.dumps(fabula.analyze(dracula, library=default_library).to_dict())


def test_a_stored_story_has_the_type_that_its_genres_give_it(tmp_path):
    (tmp_path / "films.csv").write_text(f"id,genres,plot\n7,Western,{BLURB}\n")
    with fabula.Library() as library:
        library.add(tmp_path / "films.csv")
        stored = fabula.analyze(library.story("7"), library=library).story_type
    western = next(name for name in stored.memberships if name.startswith("western"))
    assert stored.memberships[western] > 2 * fabula.story_type(BLURB).memberships[western]


def test_a_model_that_cannot_explain_still_gives_tags():
    model = fabula.FrequentTagger().fit([BLURB, BLURB], ["eerie", "eerie"])
    analysis = fabula.analyze(BLURB, model=model)
    assert [(tag.tag, tag.evidence) for tag in analysis.tags] == [("eerie", [])]


@pytest.mark.parametrize(
    ("story", "name"),
    [
        (Story("", "x", "Heat"), "Heat"),
        (Story("", "the_big-sleep", source="/films/the_big-sleep.txt"), "The big sleep"),
        (Story("", "The.Sting.v1.2", source="The.Sting.v1.2.pdf"), "The Sting v1.2"),
        (Story("", "tt-007"), "tt-007"),
        (Story("", "stdin", source="stdin"), "Untitled story"),
    ],
)
def test_a_story_goes_by_its_title_or_its_file(story, name):
    assert fabula.analyze(story).name == name


@pytest.mark.parametrize("arguments", [{"story": [BLURB]}, {"story": BLURB, "library": "no.db"}])
def test_a_wrong_argument_is_an_error(arguments):
    with pytest.raises(fabula.FabulaError):
        fabula.analyze(**arguments)


def test_a_script_without_headings_cites_no_scene():
    assert [str(Place(0)), str(Place(0, 3)), str(Place(2, 3))] == ["", "page 3", "scene 2, page 3"]
