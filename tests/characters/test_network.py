import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fabula
from fabula.characters.network import centrality, communities
from fabula.story import Element, Form, Kind, Screenplay

NAMES = ["ANN", "BOB", "CY", "DOROTHY", "ED", "FLO"]
SCENES = st.lists(st.lists(st.sampled_from(NAMES), min_size=1, max_size=8), min_size=1, max_size=8)


def screenplay(scenes):
    elements = []
    for number, cues in enumerate(scenes, 1):
        elements.append(Element(Kind.HEADING, "INT. ROOM", 1, 1, number))
        for cue in cues:
            elements.append(Element(Kind.CHARACTER, cue, 1, 1, number, cue))
            elements.append(Element(Kind.DIALOGUE, "Two words", 1, 1, number, cue))
    return Screenplay.of(elements, Form.FOUNTAIN)


@given(SCENES)
def test_an_edge_counts_the_speeches_in_scenes_where_its_target_speaks(scenes):
    plain = {
        (i, j): sum(scene.count(i) for scene in scenes if j in scene)
        for i in NAMES
        for j in NAMES
        if i != j
    }
    edges = fabula.cast(screenplay(scenes)).edges
    assert {(a, b): weight for a, b, weight in edges} == {k: v for k, v in plain.items() if v}


@given(SCENES)
def test_characters_come_most_speeches_first_with_their_counts(scenes):
    cast = fabula.cast(screenplay(scenes))
    assert cast.scenes == len(scenes)
    counts = [one.speeches for one in cast.characters]
    assert counts == sorted(counts, reverse=True) == cast.matrix.diagonal().tolist()
    assert sum(one.share for one in cast.characters) == pytest.approx(1, abs=1e-3)
    for one in cast.characters:
        present = [number for number, scene in enumerate(scenes, 1) if one.name in scene]
        assert one.words == 2 * one.speeches == 2 * sum(s.count(one.name) for s in scenes)
        assert (one.scenes, one.first_scene, one.last_scene) == (
            len(present),
            present[0],
            present[-1],
        )


@pytest.mark.parametrize("seed", range(20))
def test_centrality_and_communities_agree_with_networkx(seed):
    generator = np.random.default_rng(seed)
    upper = np.triu(generator.integers(1, 10_000, (14, 14)) * (generator.random((14, 14)) < 0.2), 1)
    ties = (upper + upper.T).astype(float)
    graph = nx.from_numpy_array(ties)
    ranks = nx.pagerank(graph, tol=1e-12, max_iter=1000)
    assert centrality(ties) == pytest.approx(list(ranks.values()))
    numbers = np.array(communities(ties))
    ours = {frozenset(np.flatnonzero(numbers == number).tolist()) for number in numbers}
    assert ours == set(nx.community.greedy_modularity_communities(graph, "weight"))


def test_python_gets_a_networkx_graph():
    graph = fabula.cast(screenplay([["ANN", "BOB", "ANN"], ["CY"]])).to_networkx()
    assert list(graph.edges(data="weight")) == [("ANN", "BOB", 2), ("BOB", "ANN", 1)]
    assert dict(graph.nodes(data="community")) == {"ANN": 1, "BOB": 1, "CY": 2}


def test_a_script_that_was_read_poorly_gives_no_network():
    poor = Screenplay.of(screenplay([["ANN", "BOB"]]).elements, Form.LAYOUT, flaw="no line breaks")
    cast = fabula.cast(poor)
    assert (cast.characters, cast.edges, cast.skipped) == ([], [], "read poorly: no line breaks")


def test_a_long_script_without_scenes_has_a_warning():
    assert "scene headings" in fabula.cast(screenplay([NAMES * 60])).warning
    assert fabula.cast(screenplay([NAMES * 5])).warning is None


def test_a_cast_beyond_the_limit_is_refused():
    assert "over 2,000" in fabula.cast(screenplay([[f"EXTRA {n}" for n in range(2001)]])).skipped
