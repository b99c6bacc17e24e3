"""A model's folder: `model.json`, its weights as safetensors, and its card, `README.md`.

The weights' file is named after its checksum, and `model.json` is replaced last, so a folder
holds the old model or the new one at every moment.
"""

import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.errors import InputError, ModelError, OutputError
from fabula.files import draft_beside, reporting_failure, write_atomically
from fabula.tagging.base import Tagger
from fabula.tagging.baselines import FrequentTagger, RandomTagger
from fabula.tagging.default import DefaultTagger
from fabula.tagging.encoder_tagger import EncoderTagger
from fabula.tagging.naming import guess_kinds, named_tagger
from fabula.tagging.paper.cnn import CNNTagger, FlowCNNTagger, WeightedCNNTagger
from fabula.tagging.paper.handcrafted import HandcraftedTagger
from fabula.tagging.vocabulary import definitions

FORMAT = 1
SHIPPED = Path(__file__).parents[1] / "data" / "tagger"
MPST = Path(__file__).parents[1] / "data" / "mpst"
METHODS: dict[str, type[Tagger]] = {
    kind.method: kind
    for kind in (
        EncoderTagger,
        DefaultTagger,
        FrequentTagger,
        RandomTagger,
        HandcraftedTagger,
        CNNTagger,
        WeightedCNNTagger,
        FlowCNNTagger,
    )
}

Names = Iterable[str] | Mapping[str, str]
"""Tags, each with an optional description after `: `; or descriptions by tag."""

_CONFIG = "model.json"
_DAMAGE = (OSError, ValueError, KeyError, TypeError, RecursionError, safetensors.SafetensorError)
_SHIPPED_NAMES: dict[Tagger, str] = {}


@dataclass(frozen=True)
class Portable:
    """A tagger that pickles as its model's files, for a machine that cannot see their folder.

    The shipped models are there already, and do not travel.
    """

    tagger: Tagger

    def __reduce__(self) -> tuple[Callable[..., "Portable"], tuple[Any, ...]]:
        if type(self.tagger) not in METHODS.values():
            return Portable, (self.tagger,)
        return _arrived, (_SHIPPED_NAMES.get(self.tagger) or _files(self.tagger),)

    def __repr__(self) -> str:
        """Differs for any two models."""
        files = b"".join(_files(self.tagger).values())
        return f"<Portable {hashlib.sha256(files).hexdigest()}>"


def load_model(folder: str | PathLike[str] | None = None) -> Tagger:
    """Open a model's folder, or else the shipped model."""
    if not isinstance(folder, str | PathLike | None):
        raise ModelError(f"expected a tagger or a model's folder, not {type(folder).__name__}")
    path = SHIPPED if folder is None else Path(folder)
    try:
        if not (path / _CONFIG).is_file():
            cause = f"it has no {_CONFIG}" if path.is_dir() else "there is no such folder"
            raise ModelError(f"{path}: not a model, as {cause}; give one made by `fabula train`")
        return _load(path, lambda name: (path / name).read_bytes())
    except _DAMAGE as error:
        cause = f"{_CONFIG} lacks {error}" if isinstance(error, KeyError) else str(error)
        raise ModelError(
            f"{path}: the model is damaged ({cause}); copy it again, or train a new one"
        ) from error


def as_tagger(
    model: Tagger | str | PathLike[str] | None,
    tags: Names | None = None,
    vocabulary: str | PathLike[str] | None = None,
) -> Tagger:
    """The tagger that the options `model`, `tags` and `vocabulary` ask for together."""
    if tags is None and vocabulary is None:
        tagger = shipped() if model is None else model
        tagger = tagger if isinstance(tagger, Tagger) else load_model(tagger)
        tagger.check_fitted()
        return tagger
    if model is not None:
        raise InputError("a trained model gives only its own tags; name tags or a model, not both")
    if not isinstance(vocabulary, str | PathLike | None):
        raise InputError("a vocabulary is 'mpst' or a file; give a list of names as `tags`")
    if vocabulary != "mpst":
        return named_tagger(shipped(), definitions(() if tags is None else tags, vocabulary))
    if tags is not None:
        raise InputError("MPST's model gives only its own tags; name tags or mpst, not both")
    return mpst()


@cache
def shipped() -> EncoderTagger:
    """The default model."""
    tagger = load_model()
    assert isinstance(tagger, EncoderTagger)
    _SHIPPED_NAMES[tagger] = "shipped"
    return tagger


@cache
def mpst() -> DefaultTagger:
    """The model of MPST's 71 tags. It also predicts genres, and stories are compared by it."""
    tagger = load_model(MPST)
    assert isinstance(tagger, DefaultTagger)
    tagger.floors = telling_floors(tagger.prior_)
    _SHIPPED_NAMES[tagger] = "mpst"
    return tagger


def is_shipped(tagger: Tagger) -> bool:
    return _SHIPPED_NAMES.get(tagger) == "shipped"


def telling_floors(prior: Floats) -> Floats:
    """For a model that only ranks: a tag must score well above its own frequency."""
    return np.minimum(0.18 + 0.95 * prior, 0.9).astype(np.float32)


def genre_tagger(tagger: Tagger) -> Tagger:
    """The model that predicts genres beside this one's tags."""
    return mpst() if isinstance(tagger, EncoderTagger) and not tagger.trained_ else tagger


def kinds_of(tagger: Tagger) -> NDArray[np.object_]:
    """The kind of each of a model's tags. Where the model does not say, its name tells."""
    if not hasattr(tagger, "kinds_"):
        tagger.kinds_ = guess_kinds(shipped(), tagger.classes_.tolist())
    return tagger.kinds_


def save_model(tagger: Tagger, folder: str | PathLike[str], card: str | None = None) -> None:
    """Save a tagger to a new folder, or over an older model."""
    path = Path(folder)
    if not isinstance(tagger, Tagger):
        raise ModelError(f"expected a tagger to save, not {type(tagger).__name__}")
    tagger.check_fitted()
    check_destination(path)
    card = card or f"# A Fabula model\n\n`{tagger!r}`, saved from Python and not measured.\n"
    with reporting_failure(path):
        if path.exists():
            _write(tagger, path, card)
            return
        draft = draft_beside(path)
        try:
            draft.mkdir(parents=True)
            _write(tagger, draft, card)
            draft.rename(path)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def check_destination(path: Path) -> None:
    """Refuse a place where saving would fail, or overwrite anything but a model."""
    with reporting_failure(path):
        ours = (path / _CONFIG).is_file() and b'"fabula_format"' in (path / _CONFIG).read_bytes()
        if path.exists() and not ours and (not path.is_dir() or any(path.iterdir())):
            raise OutputError(f"{path}: this holds something other than a model; name a new folder")
        nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise OutputError(f"{path}: {nearest} is not a writable folder; name another place")


def _arrived(model: dict[str, bytes] | str) -> Portable:
    if isinstance(model, str):
        return Portable(mpst() if model == "mpst" else shipped())
    return Portable(_load(Path(), model.__getitem__))


def _files(tagger: Tagger) -> dict[str, bytes]:
    weights = safetensors.numpy.save({"prior": tagger.prior_, **tagger.tensors()})
    config = {
        "fabula_format": FORMAT,
        "method": tagger.method,
        "params": {name: _plain(value) for name, value in tagger.get_params().items()},
        "weights": _weights_name(weights),
        "tags": tagger.classes_.tolist(),
        "genres": tagger.genres_.tolist(),
    }
    return {
        _weights_name(weights): weights,
        _CONFIG: (json.dumps(config, indent=2, ensure_ascii=False) + "\n").encode(),
    }


def _plain(param: object) -> object:
    return os.fspath(param) if isinstance(param, PathLike) else np.asarray(param).item()


def _write(tagger: Tagger, folder: Path, card: str) -> None:
    contents = _files(tagger)
    contents |= {"README.md": card.encode(errors="replace")}
    contents[_CONFIG] = contents.pop(_CONFIG)  # last
    for name, data in contents.items():
        with write_atomically(folder / name) as stream:
            stream.write(data)
    for old in folder.glob("weights-????????.safetensors"):
        if old.name not in contents:
            old.unlink()


def _load(folder: Path, read: Callable[[str], bytes]) -> Tagger:
    config = json.loads(read(_CONFIG))
    if config["fabula_format"] > FORMAT:
        raise ModelError(
            f"{folder}: the model is of format {config['fabula_format']}, newer than this "
            f"version of Fabula reads ({FORMAT}); upgrade Fabula"
        )
    if config["method"] not in METHODS:
        raise ModelError(f"{folder}: the method {config['method']!r} is unknown; upgrade Fabula")
    weights = read(Path(config["weights"]).name)
    if _weights_name(weights) != config["weights"]:
        raise ValueError(f"{config['weights']} fails its checksum")
    tensors = safetensors.numpy.load(weights)
    tagger = METHODS[config["method"]](**config["params"])
    for name, usual in type(tagger)().get_params().items():
        if not isinstance(getattr(tagger, name), (type(usual), int)):
            raise ValueError(f"its parameter {name!r} is not like {usual!r}")
    tagger.classes_, tagger.genres_ = _names(config["tags"]), _names(config["genres"])
    tagger.prior_ = tensors["prior"]
    if tagger.prior_.shape != tagger.classes_.shape:
        raise ValueError("its list of tags does not fit its weights")
    tagger.restore(tensors)
    return tagger


def _weights_name(weights: bytes) -> str:
    return f"weights-{zlib.crc32(weights):08x}.safetensors"


def _names(names: Any) -> Any:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError("its tags are not a list of names")
    return np.array(names, object)
