import pytest

import fabula
from fabula.tagging.models import mpst
from fabula.taxonomy.api import build_taxonomy, story_type
from fabula.taxonomy.scheme import shipped_scheme


@pytest.mark.parametrize(
    ("name", "term"),
    [
        ("synopses/dracula.txt", "gothic"),
        ("synopses/the-war-of-the-worlds.txt", "sci-fi"),
        ("synopses/alice-in-wonderland.txt", "fantasy"),
        ("screenplays/night-audit.fountain", "mystery"),
    ],
)
def test_a_story_gets_its_type_without_a_library(examples, name, term):
    placement = story_type(fabula.read(examples / name))
    assert term in placement.name
    assert sum(placement.memberships.values()) == pytest.approx(1, abs=0.002)


def test_many_stories_keep_their_order_and_the_unreadable_get_no_guess(examples):
    text = (examples / "synopses" / "dracula.txt").read_text(encoding="utf-8")
    missing, placed, empty = story_type([None, text, ""])
    assert placed == story_type(text)
    assert missing.skipped and empty.to_dict()["skipped"] and empty.name is None
    assert story_type([]) == []


def test_the_shipped_types_fit_the_shipped_model_and_name_no_film():
    scheme = shipped_scheme()
    assert scheme.tags == mpst().classes_.tolist()
    assert not any(cluster.examples for cluster in scheme.clusters)
    assert len({cluster.name for cluster in scheme.clusters}) == len(scheme.centres)


def test_a_library_places_stories_in_the_taxonomy_that_it_kept(examples, tmp_path):
    story = fabula.read(examples / "synopses" / "dracula.txt")
    with fabula.Library(tmp_path / "films.db") as library:
        library.add(examples / "synopses")
        build_taxonomy(library, 2, keep=False)
        assert story_type(story, library) == story_type(story)
        own = {each.id: each for each in build_taxonomy(library, 3).placements()}
        assert story_type(story, library) == own["dracula"]
