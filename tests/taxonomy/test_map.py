import io

import numpy as np
import pytest
from lxml import html

from fabula.report.honeycomb import arrange
from fabula.report.taxonomy import write_taxonomy
from fabula.story import Story
from fabula.taxonomy.results import Cluster, Taxonomy

MARKUP = '<img src="x"> & </title>'


def page_of(stories, clusters, title="A title", placed=False):
    shares = np.random.default_rng(0).dirichlet([0.2] * clusters, stories).astype(np.float32)
    sizes = np.bincount(shares.argmax(1), minlength=clusters).tolist()
    named = [
        Cluster(f"{title} {n}", size, [], [title], [], [title]) for n, size in enumerate(sizes)
    ]
    taxonomy = Taxonomy(
        named, [Story("", "1", title)] * stories, shares, [None] * stories, "default"
    )
    write_taxonomy(taxonomy, stream := io.BytesIO(), placed)
    return stream.getvalue()


@pytest.mark.parametrize("count", [1, 2, 7, 24, 200])
def test_no_two_clusters_share_a_cell(count):
    kinship = np.random.default_rng(0).random((count, count))
    assert len(np.unique(arrange(kinship + kinship.T), axis=0)) == count


def test_kin_lie_side_by_side():
    places = arrange(np.roll(np.eye(12), 6, axis=1))
    assert np.linalg.norm(places[:6] - places[6:], axis=1).max() < 1.2


@pytest.mark.parametrize(("stories", "clusters"), [(1, 1), (3, 5), (200, 8)])
def test_each_story_is_a_dot_and_each_link_leads_to_a_cluster(stories, clusters):
    page = html.fromstring(page_of(stories, clusters))
    assert len(page.xpath("//circle/title")) == stories
    assert set(page.xpath("//@href")) == {f"#{id}" for id in page.xpath("//figure/@id")}


def test_a_map_of_very_many_stories_stays_small():
    assert len(page_of(100_000, 24)) < 300_000


@pytest.mark.parametrize("placed", [False, True])
def test_users_text_stays_text(placed):
    page = html.fromstring(page_of(5, 2, MARKUP, placed))
    assert MARKUP in page.text_content()
    assert not page.xpath("//@src | //script | //link")
