import json
import os

import numpy as np
import pytest

import fabula
from fabula.errors import ModelError, OutputError
from fabula.tagging.models import FORMAT, save_model


@pytest.fixture
def folder(book_tagger, tmp_path):
    save_model(book_tagger, tmp_path / "books")
    return tmp_path / "books"


def edit(folder, **changes):
    config = json.loads((folder / "model.json").read_bytes())
    (folder / "model.json").write_text(json.dumps(config | changes))


def weights(folder):
    (path,) = folder.glob("*.safetensors")
    return path


def refusal(folder):
    with pytest.raises(ModelError) as caught:
        fabula.load_model(folder)
    assert str(caught.value).startswith(f"{folder}: ")
    return str(caught.value)


def test_a_saved_model_gives_the_very_same_results(book_tagger, folder, new_books):
    options = {"genres": True, "diverse": True, "explain": True}
    loaded = fabula.tag(new_books.texts, model=folder, **options)
    assert loaded == fabula.tag(new_books.texts, model=book_tagger, **options)
    assert fabula.load_model(folder).get_params() == book_tagger.get_params()


def test_saving_over_a_model_leaves_only_the_new_one_and_the_users_files(folder, books):
    (folder / "notes.txt").write_text("mine")
    save_model(fabula.RandomTagger(seed=np.int64(4)).fit(*books), folder)
    assert repr(fabula.load_model(folder)) == "RandomTagger(seed=4)"
    names = {path.name for path in folder.iterdir()}
    assert names == {"README.md", "model.json", "notes.txt", weights(folder).name}


@pytest.mark.parametrize("writes", [0, 1, 2])
def test_a_save_that_fails_leaves_the_old_model_and_no_new_folder(
    folder, books, monkeypatch, writes
):
    def fill_disk(descriptor):
        if next(room, None) is None:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_disk)
    for target in (folder, folder.with_name("new")):
        room = iter(range(writes))
        with pytest.raises(OutputError, match="No space left"):
            save_model(fabula.FrequentTagger().fit(*books), target)
    assert fabula.load_model(folder).method == "default"
    assert list(folder.parent.iterdir()) == [folder]


def test_saving_never_overwrites_what_is_not_a_model(book_tagger, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    for target in (tmp_path, tmp_path / "README.md"):
        with pytest.raises(OutputError, match="other than a model"):
            save_model(book_tagger, target)
    assert (tmp_path / "README.md").read_text() == "mine"


def test_an_unfitted_tagger_is_neither_saved_nor_measured(tmp_path, books):
    with pytest.raises(ModelError, match="call fit first"):
        save_model(fabula.DefaultTagger(), tmp_path / "model")
    with pytest.raises(ModelError, match="call fit first"):
        fabula.evaluate(*books, model=fabula.DefaultTagger())


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    assert "no model.json" in refusal(tmp_path)
    assert "no such folder" in refusal(tmp_path / "typo")


@pytest.mark.parametrize("change", [{"fabula_format": FORMAT + 1}, {"method": "telepathy"}])
def test_a_model_from_a_newer_version_asks_for_an_upgrade(folder, change):
    edit(folder, **change)
    assert "upgrade Fabula" in refusal(folder)


@pytest.mark.parametrize(
    "change",
    [
        {"tags": ["one"]},
        {"tags": list(range(7))},
        {"genres": []},
        {"params": {"colour": 1}},
        {"params": {"seed": "one"}},
        {"weights": None},
        {"fabula_format": "one"},
    ],
)
def test_a_config_that_does_not_fit_is_refused(folder, change):
    edit(folder, **change)
    assert "damaged" in refusal(folder)


@pytest.mark.parametrize(
    "content", [b"", b'{"fabula_format": 1', b"{}", b"[]", b"\xff", b"[" * 99_999], ids=len
)
def test_an_unreadable_config_is_refused(folder, content):
    (folder / "model.json").write_bytes(content)
    assert "damaged" in refusal(folder)


def test_weights_that_are_changed_cut_or_gone_are_refused(folder):
    path = weights(folder)
    data = path.read_bytes()
    for damaged in (data[:-1] + bytes([data[-1] ^ 1]), data[:1000]):
        path.write_bytes(damaged)
        assert f"{path.name} fails its checksum" in refusal(folder)
    path.unlink()
    assert path.name in refusal(folder)
