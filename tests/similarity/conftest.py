import pytest

import fabula
from fabula.similarity.profiling import Subject, profile
from fabula.similarity.signals import Comparer, Weights


@pytest.fixture(scope="session")
def comparer():
    model = fabula.load_model()
    return Comparer(model.classes_.tolist(), model.prior_, Weights.default())


@pytest.fixture(scope="session")
def profiles_of():
    model = fabula.load_model()
    return lambda *subjects: profile(subjects, model)[0]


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
