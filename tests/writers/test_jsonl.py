import decimal
import io
import json

import pytest

from fabula.writers.jsonl import write_jsonl


@pytest.mark.parametrize(
    ("value", "read_back"),
    [("Zoë\n", "Zoë\n"), (2**70, 2**70), (float("nan"), None), (decimal.Decimal("1.50"), "1.50")],
)
def test_any_value_gives_one_line_of_json(value, read_back):
    stream = io.BytesIO()
    write_jsonl([[{"a": value}], [], [{"a": 1}]], stream)
    assert list(map(json.loads, stream.getvalue().splitlines())) == [{"a": read_back}, {"a": 1}]
