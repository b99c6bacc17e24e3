import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fabula.tagging.choosing import ALIKE, EXCLUDES, IMPLIES, choose


def plainly(scores, floors, weights, overlaps, k):
    passing = [tag for tag in range(len(scores)) if scores[tag] >= floors[tag]]
    kept = [
        tag for tag in passing if not any(overlaps[a, tag] in (IMPLIES, EXCLUDES) for a in passing)
    ]
    chosen = []
    for tag in sorted(kept, key=lambda tag: -(scores * weights)[tag]):
        if len(chosen) < k and not any(overlaps[a, tag] == ALIKE for a in chosen):
            chosen.append(tag)
    return chosen + [-1] * (k - len(chosen))


@given(st.integers(0, 10_000), st.integers(1, 40), st.integers(1, 45), st.booleans())
def test_the_choice_follows_its_rule(seed, tags, k, overlapping):
    generator = np.random.default_rng(seed)
    scores = generator.random((3, tags), np.float32).round(1)  # with ties
    floors, weights = (
        generator.random(tags, np.float32),
        generator.choice([1, 2], tags).astype("f4"),
    )
    overlaps = (
        generator.choice([0] * 20 + [IMPLIES, ALIKE, EXCLUDES], (tags, tags)).astype("u1")
        * overlapping
    )
    chosen = choose(scores, floors, weights, overlaps if overlapping else overlaps[:0], k)
    assert chosen.tolist() == [plainly(row, floors, weights, overlaps, k) for row in scores]
