import re
import subprocess
import sys

import pytest

from fabula.readers.layout import looks_like_script

SENTENCE = "Mara keeps the light for forty years, until a boat comes in with nobody aboard.\n"

PROSE = {
    "nothing": "",
    "synopsis": SENTENCE * 5,
    "shouted": SENTENCE.upper() * 5,
    "novel": "".join(f"CHAPTER {n}\nTHE BOAT\n{SENTENCE * 3}\n" for n in ("I", "II", "III")),
    "outline": "".join(f"{part}\n{SENTENCE}\n" for part in ("SETUP", "THE TURN", "PAYOFF")),
    "poem": "LAMP\n\nThe sea is wide\n    And I am old\n\nThe sea is wide\n    And it is cold\n",
    "song": "Verse 1\nit is wide\nChorus\nrow, row\nVerse 2\nit is cold\nChorus\nrow, row\n",
    "notes": f"Title: The Lamp\nGenre: Drama\nPlot: {SENTENCE}\n" * 3,
    "cast": f"Mara: a keeper.\nTom: her brother.\nIda: a pilot.\n\n{SENTENCE}",
    "quoting": SENTENCE.strip() * 5 + "\nMara: Hello.\nTom: Go away.\nMara: No.\n",
    "interior": "Interior designers love the lighthouse.\nExterior walls are another matter.\n",
    "days": f"THE LAMP - DAY ONE\n{SENTENCE * 5}",
    "subtitled": f"THE LAMP - NIGHT\n{SENTENCE * 30}",
}

SCRIPTS = {
    "one scene": "INT. ROOM - DAY\n\nMARA\nHello.\n",
    "no speech": "EXT. SEA - DAY\n\nThe boat drifts.\n",
    "no heading": "MARA\nHello.\n\nTOM\nGo away.\n\nMARA\nNo.\n",
    "set in": "          MARA\n     Hello.\n\n          TOM\n     Go away.\n",
    "run in": "Mara : Hello.\nTom : Go away.\nMara : No.\n",
    "cyrillic": "АННА\nПривет.\n\nИВАН\nУходи.\n\nАННА\nНет.\n",
}


@pytest.mark.parametrize("name", PROSE)
def test_prose_is_no_script(name):
    assert not looks_like_script(PROSE[name])


@pytest.mark.parametrize("name", SCRIPTS)
def test_short_scripts_are_scripts(name):
    assert looks_like_script(SCRIPTS[name])


def test_layout_does_not_matter(script):
    assert looks_like_script(re.sub(r"(?m)^ +", "", script))
    assert looks_like_script(" ".join(script.split() * 9))
    assert looks_like_script(SENTENCE * 200 + script * 60)


def test_no_kernel_is_loaded():
    code = (
        "import sys; from fabula.readers.layout import looks_like_script;"
        "looks_like_script('A tale.'); sys.exit('fabula.readers.layout.scanning' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
