import pytest

import fabula
from fabula.similarity.profiling import Subject, profile
from fabula.similarity.signals import Comparer, Weights
from fabula.tagging.models import mpst, shipped


@pytest.fixture(scope="session")
def comparer():
    model = mpst()
    return Comparer(
        model.classes_.tolist(),
        model.prior_,
        Weights.default(),
        fabula.load_model().classes_.tolist(),
    )


@pytest.fixture(scope="session")
def profiles_of():
    return lambda *subjects: profile(subjects, shipped())[0]


@pytest.fixture(scope="session")
def stories(examples):
    paths = [*(examples / "synopses").iterdir(), *(examples / "screenplays").glob("*.fountain")]
    return {path.stem: fabula.read(path) for path in sorted(paths)}


@pytest.fixture(scope="session")
def profiles(stories, profiles_of):
    """The examples, and last a story with no text."""
    subjects = [
        Subject(script=story) if isinstance(story, fabula.Screenplay) else Subject(story.text)
        for story in stories.values()
    ]
    return profiles_of(*subjects, Subject())
