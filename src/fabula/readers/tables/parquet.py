"""Parquet."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet

from fabula import limits
from fabula.readers.decoding import Source
from fabula.readers.tables.columns import Columns, distinct_names


def read_parquet(source: Source, columns: Columns) -> Iterator[pa.Table]:
    try:
        # A buffer, and no reading ahead, keep a large row group from being held whole.
        file = pyarrow.parquet.ParquetFile(
            source.raw, buffer_size=limits.MEGABYTE, pre_buffer=False
        )
        names = distinct_names(file.schema_arrow.names)
        columns.require(names, source)
        for batch in file.iter_batches(batch_size=1024, use_threads=False):
            yield pa.table(batch.columns, names)
    except (pa.ArrowException, OSError) as error:
        raise source.error(
            "this is not Parquet, or is cut off or damaged; export it again"
        ) from error
