import numpy as np
import pytest

from fabula.labels import GENRES
from fabula.similarity.profiles import profile_type
from fabula.similarity.signals import Comparer, Weights

TAGS = ["murder", *(f"tag {number}" for number in range(1, 20))]


@pytest.fixture(scope="session")
def comparer():
    return Comparer(TAGS, np.linspace(0.4, 0.02, len(TAGS), dtype=np.float32), Weights.default())


@pytest.fixture(scope="session")
def planted():
    """Profiles of up to four kinds. All have murders, and each kind has its own tags and cast."""

    def planted(sizes, genres=("horror", "western", "comedy", "war"), noise=0.02):
        generator, kinds = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
        profiles = np.zeros(len(kinds), profile_type(len(TAGS)))
        profiles["tags"] = 0.01 + noise * generator.random(profiles["tags"].shape)
        for row, kind in enumerate(kinds):
            profiles["tags"][row, [0, *range(1 + 4 * kind, 5 + 4 * kind)]] += 0.5
            profiles["genres"][row, GENRES.index(genres[kind])] = True
            profiles["network"][row, : 1 + 3 * kind] = (1 + 3 * kind) ** -0.5
        profiles["genre"] = 127 * profiles["genres"]
        profiles["network"] += noise * generator.random(profiles["network"].shape)
        return profiles, kinds

    return planted
