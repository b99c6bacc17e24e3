from collections.abc import Callable

import pytest

from fabula.readers.layout import read_layout

SCRIPT = """\
FADE IN:

INT. LIGHTHOUSE - NIGHT

Rain hammers the glass. MARA, sixty, winds the great lamp by
hand while her brother sleeps in a chair.

                    MARA
          Wake up, Tom. I can't turn this
          thing alone all night.

                    TOM
               (not opening
               his eyes)
          You did it last winter.

She throws a wet rag at him. He catches it without looking.

                    MARA (CONT'D)
          Last winter I was fifty-nine.

                                             CUT TO:

EXT. JETTY - DAWN

A small boat knocks against the stones. Nobody is in it.

                    TOM (O.S.)
          Is that ours?

                    MARA
          We don't have a boat, do we?
"""


@pytest.fixture(scope="session")
def script() -> str:
    return SCRIPT


@pytest.fixture(scope="session")
def told() -> Callable[[str], list[tuple[str, str]]]:
    """The kind and text of each element that is not `other`."""
    return lambda text: [(e.kind, e.text) for e in read_layout(text).elements if e.kind != "other"]


@pytest.fixture(scope="session")
def cues() -> Callable[[str], list[str | None]]:
    """Who has each speech."""
    return lambda text: [e.character for e in read_layout(text).elements if e.kind == "character"]
