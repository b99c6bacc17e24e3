import pytest

import fabula


@pytest.fixture
def script(tmp_path):
    """A screenplay from scenes, each a list of cues. An item in lower case is action."""

    def script(*scenes):
        paragraphs = []
        for scene in scenes:
            paragraphs.append("INT. ROOM - DAY")
            paragraphs += [f"!{x}" if x.islower() else f"@{x}\nSo it goes." for x in scene]
        path = tmp_path / "draft.fountain"
        path.write_text("\n\n".join(paragraphs), encoding="utf-8")
        return fabula.read(path)

    return script
