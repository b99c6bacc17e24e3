"""PDF: the text of its pages, set out again with spaces as a typewriter would."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from fabula.readers.decoding import Source, stem_of
from fabula.readers.scripts.laid_out import read_laid_out
from fabula.readers.scripts.pdf.document import Page, read_pages
from fabula.readers.scripts.pdf.grid import typewrite
from fabula.readers.scripts.pdf.watermarks import without_watermarks
from fabula.story import Screenplay, Story

_STAMP_LETTERS = 200  # a stamp or a header has fewer, a page of a script five times as many
_MOST_PAGES = 0.5
_MANY_PAGES = 0.1
_RANGES_NAMED = 8

_OCR = "run it through OCR (such as OCRmyPDF), or ask for the file that it was made from"
_SCANNED = ("scanned, with no text to read", _OCR)
_GARBLED = ("set in a font that does not say which letters it draws", _OCR)
_DAMAGED = ("damaged", "get the file again, or export it anew")


def read_pdf(source: Source) -> Story:
    """A screenplay, or the prose of a PDF that is not laid out as one."""
    pages = read_pages(source)
    kept = without_watermarks([page.runs for page in pages])
    pages = [page._replace(runs=runs) for page, runs in zip(pages, kept, strict=True)]
    unread = _report_unread(source, pages)
    text = typewrite([[] if page.garbled else page.runs for page in pages])
    if not text.strip():
        raise source.error(f"this PDF has no text; if it shows some, {_OCR}")
    story = read_laid_out(text, stem_of(source.name))
    if unread and isinstance(story, Screenplay) and _many_unread(pages):
        return replace(story, flaw=unread)
    if unread:
        source.warn(unread)
    return story


def _trouble(page: Page) -> tuple[str, str] | None:
    """Why a page cannot be read, and what to do about it."""
    if page.damaged:
        return _DAMAGED
    if page.garbled:
        return _GARBLED
    if page.pictured and sum(len(run.text) for run in page.runs) < _STAMP_LETTERS:
        return _SCANNED
    return None


def _many_unread(pages: Sequence[Page]) -> bool:
    """A picture on the cover takes nothing from the story."""
    return sum(bool(_trouble(page)) for page in pages[1:]) >= _MANY_PAGES * len(pages)


def _report_unread(source: Source, pages: Sequence[Page]) -> str | None:
    """Name the pages that cannot be read. Refuse the file if they are most of it."""
    troubles = {n: trouble for n, page in enumerate(pages, 1) if (trouble := _trouble(page))}
    reports = []
    for cause, remedy in dict.fromkeys(troubles.values()):
        numbers = [n for n, trouble in troubles.items() if trouble == (cause, remedy)]
        reports.append(f"{_name_pages(numbers)} {cause}; {remedy}")
    if len(troubles) > _MOST_PAGES * len(pages):
        raise source.error(". Also, ".join(reports))
    return ". Also, ".join(reports) or None


def _name_pages(numbers: Sequence[int]) -> str:
    """`page 3 is`, or `pages 3-5, 9 are`."""
    if len(numbers) == 1:
        return f"page {numbers[0]} is"
    ranges = []
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in group)
        ranges.append(f"{first}-{rest[-1]}" if rest else str(first))
    more = " and others" if len(ranges) > _RANGES_NAMED else ""
    return f"pages {', '.join(ranges[:_RANGES_NAMED])}{more} are"
