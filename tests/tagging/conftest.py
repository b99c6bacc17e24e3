"""A small shelf of generated books, and a model of it."""

import random
from typing import NamedTuple

import pytest
import torch

import fabula

THEMES = {
    "seafaring": "ship captain sailor harbour storm mast voyage anchor whale deck",
    "cookery": "kitchen recipe chef oven butter soup bakery flour dinner spice",
    "courtroom": "judge jury lawyer verdict witness trial appeal testimony prosecutor bail",
    "space": "rocket planet orbit astronaut galaxy comet alien moon satellite meteor",
    "gardening": "garden rose seed soil orchard blossom hedge greenhouse weed tulip",
    "music": "violin orchestra piano concert melody choir opera composer drum song",
    "winter": "snow ice frost blizzard glacier sled cold avalanche ski freeze",
}
FILLER = """
    letter window brother morning village promise road table stranger coat door friend city
    cousin secret summer bridge clock money teacher river paper horse street mirror bag lamp
    uncle market train chair neighbour hill key photograph box tower doctor wall shoe
""".split()


class Shelf(NamedTuple):
    texts: list[str]
    tags: list[list[str]]


def write_books(count, seed):
    generator, shelf = random.Random(seed), Shelf([], [])
    for _ in range(count):
        tags = generator.sample(list(THEMES), generator.choice([1, 2]))
        nouns = [generator.sample(THEMES[tag].split(), 3) for tag in tags]
        nouns += [generator.sample(FILLER, 3) for _ in range(3)]
        shelf.texts.append(" ".join(f"The {a} and {b} find the {c}." for a, b, c in nouns))
        shelf.tags.append(tags)
    return shelf


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """PyTorch's threads wait by spinning, which makes small trainings slow on a busy machine."""
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def books():
    return write_books(300, seed=1)


@pytest.fixture(scope="session")
def new_books():
    return write_books(100, seed=2)


@pytest.fixture(scope="session")
def book_tagger(books):
    genres = [["science" if "space" in tags else "life"] for tags in books.tags]
    return fabula.DefaultTagger(epochs=8, teachers=2).fit(*books, genres)
