"""Fabula reads a story and tells what it is like.

Names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fabula.errors import FabulaError

if TYPE_CHECKING:
    from fabula.characters.api import cast as cast
    from fabula.characters.results import Cast as Cast
    from fabula.emotion.api import emotions as emotions
    from fabula.emotion.results import Flow as Flow
    from fabula.library.api import Library as Library
    from fabula.readers import read as read
    from fabula.readers.many import read_all as read_all
    from fabula.report.api import Report as Report
    from fabula.report.api import analyze as analyze
    from fabula.report.tables import to_table as to_table
    from fabula.story import Screenplay as Screenplay
    from fabula.story import Story as Story
    from fabula.tagging.api import tag as tag
    from fabula.tagging.base import Tagger as Tagger
    from fabula.tagging.baselines import FrequentTagger as FrequentTagger
    from fabula.tagging.baselines import RandomTagger as RandomTagger
    from fabula.tagging.default import DefaultTagger as DefaultTagger
    from fabula.tagging.encoder_tagger import EncoderTagger as EncoderTagger
    from fabula.tagging.evaluation import evaluate as evaluate
    from fabula.tagging.models import load_model as load_model
    from fabula.tagging.models import save_model as save_model
    from fabula.tagging.paper.cnn import CNNTagger as CNNTagger
    from fabula.tagging.paper.cnn import FlowCNNTagger as FlowCNNTagger
    from fabula.tagging.paper.cnn import WeightedCNNTagger as WeightedCNNTagger
    from fabula.tagging.paper.handcrafted import HandcraftedTagger as HandcraftedTagger
    from fabula.tagging.results import Tagging as Tagging
    from fabula.tagging.vocabulary import vocabulary as vocabulary
    from fabula.taxonomy.api import build_taxonomy as build_taxonomy
    from fabula.taxonomy.api import story_type as story_type

__version__ = "1.0.0"

_HOMES = {
    "CNNTagger": "tagging.paper.cnn",
    "Cast": "characters.results",
    "DefaultTagger": "tagging.default",
    "EncoderTagger": "tagging.encoder_tagger",
    "Flow": "emotion.results",
    "FlowCNNTagger": "tagging.paper.cnn",
    "FrequentTagger": "tagging.baselines",
    "HandcraftedTagger": "tagging.paper.handcrafted",
    "Library": "library.api",
    "RandomTagger": "tagging.baselines",
    "Report": "report.api",
    "Screenplay": "story",
    "Story": "story",
    "Tagger": "tagging.base",
    "Tagging": "tagging.results",
    "WeightedCNNTagger": "tagging.paper.cnn",
    "analyze": "report.api",
    "build_taxonomy": "taxonomy.api",
    "cast": "characters.api",
    "emotions": "emotion.api",
    "evaluate": "tagging.evaluation",
    "load_model": "tagging.models",
    "read": "readers",
    "read_all": "readers.many",
    "save_model": "tagging.models",
    "story_type": "taxonomy.api",
    "tag": "tagging.api",
    "to_table": "report.tables",
    "vocabulary": "tagging.vocabulary",
}
__all__ = ["FabulaError"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fabula' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"fabula.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
