import json

import numpy as np
import pytest

from fabula import limits
from fabula.errors import InputError
from fabula.story import Story
from fabula.taxonomy import default
from fabula.taxonomy.building import Plan, build_scheme
from fabula.taxonomy.fuzzy import have_merged
from fabula.taxonomy.naming import Marks, names_of
from fabula.taxonomy.scheme import Scheme

both_methods = pytest.mark.parametrize("method", ["default", "paper"])


@pytest.fixture
def build(comparer):
    def build(profiles, **plan):
        stories = [Story("", str(row)) for row in range(len(profiles))]
        scheme = build_scheme(profiles, comparer, [story.id for story in stories], Plan(**plan))
        return scheme, scheme.place(stories, profiles, comparer, [None] * len(stories))

    return build


@both_methods
def test_planted_kinds_are_found_the_largest_first(build, planted, method):
    profiles, kinds = planted([30, 20, 10])
    _, taxonomy = build(profiles, clusters=3, method=method)
    assert taxonomy.labels.tolist() == kinds.tolist()
    assert [cluster.size for cluster in taxonomy.clusters] == [30, 20, 10]
    assert taxonomy.memberships.sum(1) == pytest.approx(1)
    for kind, cluster in enumerate(taxonomy.clusters):
        assert {kinds[int(id)] for id in cluster.examples} == {kind}


@pytest.mark.parametrize("count", [2, 3, 4])
def test_the_number_of_clear_kinds_is_chosen(build, planted, count):
    assert len(build(planted([30] * count)[0])[1].clusters) == count


def test_stories_of_one_genre_are_split_by_their_tags(build, planted):
    profiles, kinds = planted([30, 20], genres=["drama"] * 2)
    assert build(profiles, clusters=2)[1].labels.tolist() == kinds.tolist()


def test_a_name_leaves_out_what_all_clusters_have(build, planted):
    first, second = build(planted([30, 20])[0], clusters=2)[1].clusters
    assert first.name.startswith("horror, tag") and second.name.startswith("western, tag")
    assert "murder" not in first.name + second.name


def test_names_differ_and_repeat_no_word():
    alike = Marks(["romance"], ["romantic", "cute", "queer"], ["wedding"])
    assert names_of([alike, alike, alike, Marks([], [], [])]) == [
        "romance, cute, wedding",
        "romance, cute, wedding, queer",
        "romance, cute, wedding, queer, type 3",
        "type 4",
    ]


@both_methods
def test_a_kept_scheme_places_a_story_alone_as_it_did_among_the_rest(
    build, planted, comparer, method
):
    profiles, _ = planted([20, 20], noise=0.6)
    scheme, taxonomy = build(profiles, clusters=4, method=method)
    kept = Scheme.from_json(json.loads(json.dumps(scheme.to_json())))
    alone = kept.place([Story("")], profiles[7:8], comparer, [None])
    assert alone.memberships[0] == pytest.approx(taxonomy.memberships[7])
    assert alone.clusters == taxonomy.clusters


@both_methods
def test_a_seed_gives_the_same_taxonomy_every_time(build, planted, method):
    profiles, _ = planted([40, 40], noise=0.9)
    first, second = (build(profiles, method=method, seed=3)[1].to_dict() for _ in range(2))
    assert first == second


@both_methods
@pytest.mark.parametrize("sizes", [[1], [1, 1, 1], [50]])
def test_a_few_stories_or_many_twins_make_one_cluster(build, planted, sizes, method):
    _, taxonomy = build(planted(sizes, noise=0)[0], method=method)
    assert [cluster.size for cluster in taxonomy.clusters] == [sum(sizes)]
    assert (taxonomy.memberships == 1).all()


@both_methods
def test_there_are_as_many_clusters_as_different_stories_at_most(build, planted, method):
    profiles, kinds = planted([3, 2, 1], noise=0)
    assert build(profiles, clusters=3, method=method)[1].labels.tolist() == kinds.tolist()
    with pytest.raises(InputError, match="ask for 3 or fewer"):
        build(profiles, clusters=4, method=method)


@both_methods
def test_a_story_with_nothing_to_go_by_is_skipped(build, planted, method):
    profiles, _ = planted([10, 10])
    profiles[3] = np.zeros((), profiles.dtype)
    record = build(profiles, method=method)[1].to_dict()["stories"][3]
    assert record["memberships"] == [] and record["skipped"].startswith("needs")
    with pytest.raises(InputError, match="no story has"):
        build(profiles[3:4], method=method)


def test_stories_beyond_the_sample_are_placed_too(build, planted, monkeypatch):
    monkeypatch.setattr(limits, "CLUSTERED", 30)
    profiles, kinds = planted([60, 40])
    assert build(profiles, clusters=2)[1].labels.tolist() == kinds.tolist()


def test_m_is_lowered_until_shapeless_clusters_part():
    points = np.random.default_rng(0).normal(size=(600, 60)).astype(np.float32)
    partition, m = default.cluster_apart(points, 4, seed=0)
    assert m < default.M and not have_merged(partition)


def test_an_m_that_merges_clusters_is_obeyed_with_a_warning(build, planted, caplog):
    scheme, _ = build(planted([100], noise=0.9)[0], clusters=4, m=5)
    assert scheme.m == 5 and "merged" in caplog.text
    assert len({cluster.name for cluster in scheme.clusters}) == 4


@pytest.mark.parametrize(
    "plan",
    [{"clusters": 0}, {"clusters": "3"}, {"m": 1}, {"m": np.nan}, {"momentum": 2}, {"method": ""}],
)
def test_a_senseless_plan_is_refused(plan):
    with pytest.raises(InputError):
        Plan(**plan)
