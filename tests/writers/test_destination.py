import gzip

from fabula.writers.destination import open_destination


def test_gzip_output_records_no_name_or_time(tmp_path):
    with open_destination(tmp_path / "a.jsonl.gz") as stream:
        stream.write(b"words")
    data = (tmp_path / "a.jsonl.gz").read_bytes()
    assert gzip.decompress(data) == b"words"
    assert data[3:8] == bytes(5)


def test_no_path_means_standard_output(capsys):
    with open_destination(None) as stream:
        stream.write(b"words")
    assert capsys.readouterr().out == "words"
