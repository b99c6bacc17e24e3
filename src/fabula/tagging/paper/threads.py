"""Spreading a kernel over as many threads as PyTorch was given."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import TypeVar

import torch
from threadpoolctl import ThreadpoolController

from fabula.parallel import map_in_threads

T = TypeVar("T")
R = TypeVar("R")

_POOLS = ThreadpoolController()
_ONE_AT_A_TIME = Lock()
"""The limit on BLAS is the whole process's, and one call keeps every core busy."""


def spread(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Like `map`. NumPy's BLAS is held to one thread, or its own would fight these for cores."""
    jobs = min(torch.get_num_threads(), len(items))
    with _ONE_AT_A_TIME, _POOLS.limit(limits=1, user_api="blas"):
        return list(map_in_threads(function, items, jobs) if jobs > 1 else map(function, items))


def shares(size: int) -> list[slice]:
    """`range(size)`, cut into a piece for each thread."""
    step = -(-size // torch.get_num_threads()) or 1
    return [slice(start, start + step) for start in range(0, size, step)]
