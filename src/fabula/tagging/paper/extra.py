"""The paper's models need the extra `train`, also to predict, and import it when first used."""

from collections.abc import Iterator
from contextlib import contextmanager

from fabula.errors import MissingExtraError


@contextmanager
def needing_extra(method: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"a '{method}' model", "train") from error
