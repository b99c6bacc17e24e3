import csv
import datetime
import io

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fabula.writers.tables import with_one_schema, write_table


def written(tables, kind="csv"):
    stream = io.BytesIO()
    write_table(map(pa.table, tables), stream, kind)
    text = io.StringIO(stream.getvalue().decode(), newline="")
    return list(csv.reader(text, delimiter="\t" if kind == "tsv" else ","))


@pytest.mark.parametrize("kind", ["csv", "tsv"])
def test_batches_share_one_header_and_cells_come_back_whole(kind):
    cell = 'Zoë, "a"\tb\r\nc'
    assert written([{"a": [cell]}, {"a": ["007"]}], kind) == [["a"], [cell], ["007"]]


@pytest.mark.parametrize("cell", ["=1+1", "+a", "-a", "@a", "\t=a", "-1+1"])
def test_a_formula_opens_as_text(cell):
    assert written([{cell: [cell, "a=b"]}]) == [[f"'{cell}"], [f"'{cell}"], ["a=b"]]


def test_negative_numbers_stay_numbers():
    assert written([{"a": ["-1.5"], "b": [-2], "c": [-0.5]}])[1] == ["-1.5", "-2", "-0.5"]


def test_cells_of_any_type_become_text():
    table = {"a": [["x"]], "b": [{"k": 1}], "c": [datetime.date(2001, 2, 3)], "d": [None]}
    assert written([table])[1] == ['["x"]', '{"k": 1}', "2001-02-03", ""]


def test_parquet_keeps_types_and_formulas():
    stream = io.BytesIO()
    write_table([pa.table({"a": ["=1"], "b": [2]})] * 2, stream, "parquet")
    assert pq.read_table(stream).to_pylist() == [{"a": "=1", "b": 2}] * 2


def test_differing_tables_get_every_column_and_text_where_types_clash():
    tables = [pa.table({"a": [1], "b": [2]}), pa.table({"c": [True], "a": ["x"]})]
    assert pa.concat_tables(with_one_schema(tables)).to_pylist() == [
        {"a": "1", "b": 2, "c": None},
        {"a": "x", "b": None, "c": True},
    ]
