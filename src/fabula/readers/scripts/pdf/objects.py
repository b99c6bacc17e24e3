"""A PDF's numbered objects as bytes, for the little that PDFium gives no way to reach.

Only objects that stand unpacked in the file are seen (ISO 32000-1, 7.3.10).
"""

import re
import zlib
from collections.abc import Iterator, Mapping
from functools import cached_property

from fabula import limits

_START = re.compile(rb" 0 obj\b")
_NUMBER = re.compile(rb"\d+\Z")
_DICTIONARY = re.compile(rb"(.{0,4096}?)(?:stream\r?\n|endobj)", re.DOTALL)
_TRAILER = re.compile(rb"trailer\s*<<(.{0,2048}?)>>\s*startxref", re.DOTALL)
_LAST_TABLE = re.compile(rb"startxref\s*(\d+)")
_LARGEST_STREAM = 4 * limits.MEGABYTE


class Objects:
    def __init__(self, data: bytes) -> None:
        self._data = data

    def holding(self, key: bytes) -> Iterator[int]:
        """The objects whose dictionaries have a key."""
        if key in self._data:
            yield from (number for number in self._places if key in self._dictionary(number)[0])

    def follow(self, number: int | None, key: bytes) -> int | None:
        """The object that one refers to under a key."""
        reference = re.search(key + rb"\s+(\d{1,9}) 0 R", self._dictionary(number)[0])
        return int(reference[1]) if reference else None

    def stream(self, number: int | None) -> bytes:
        """An object's data: empty if it has none, or is encrypted or damaged."""
        dictionary, start = self._dictionary(number)
        stop = self._data.find(b"endstream", start, start + _LARGEST_STREAM) if dictionary else -1
        data = self._data[start:stop] if stop >= 0 else b""
        try:
            is_packed = b"/Filter" in dictionary
            return zlib.decompressobj().decompress(data, _LARGEST_STREAM) if is_packed else data
        except zlib.error:
            return b""

    def replacing(self, streams: Mapping[int, bytes]) -> bytes:
        """The file with new data for some objects, added as an incremental update (7.5.6)."""
        trailers = _TRAILER.findall(self._data) if streams else []
        trailers = [trailer for trailer in trailers if b"/Root" in trailer]
        if not trailers or not (tables := _LAST_TABLE.findall(self._data)):
            return self._data
        update, table = b"\n", b"xref\n"
        for number, data in sorted(streams.items()):
            table += b"%d 1\n%010d 00000 n \n" % (number, len(self._data) + len(update))
            update += b"%d 0 obj\n<</Length %d>>\n" % (number, len(data))
            update += b"stream\n%b\nendstream\nendobj\n" % data
        trailer = re.sub(rb"/Prev\s+\d+", b"", trailers[-1]) + b"/Prev " + tables[-1]
        end = b"trailer\n<<%b>>\nstartxref\n%d\n%%%%EOF\n" % (trailer, len(self._data + update))
        return self._data + update + table + end

    @cached_property
    def _places(self) -> dict[int, int]:
        """Where each object begins. A later one takes the place of an earlier of its number."""
        return {
            int(number[0]): start.end()
            for start in _START.finditer(self._data)
            if (number := _NUMBER.search(self._data, max(0, start.start() - 9), start.start()))
        }

    def _dictionary(self, number: int | None) -> tuple[bytes, int]:
        """An object's dictionary, and where its data begins."""
        if number is None or number not in self._places:
            return b"", 0
        found = _DICTIONARY.match(self._data, self._places[number])
        return (found[1], found.end()) if found else (b"", 0)
