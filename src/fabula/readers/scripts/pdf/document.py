"""Opening a PDF with PDFium, and finding what each page holds."""

import threading
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from fabula import limits
from fabula.readers.decoding import Source
from fabula.readers.scripts.pdf.font_maps import with_mended_fonts
from fabula.readers.scripts.pdf.runs import Run, is_garbled, read_runs

_PDFIUM = threading.Lock()  # no two threads may be in PDFium at once, even for different files

_PICTURE_SHARE = 0.3  # of the page; a logo takes less
_OUTLINES = 50  # letters turned into shapes; a border or a table takes fewer
_FULL_PAGE_RUNS = 30  # a page with more is read as it is, whatever pictures it has

_REFUSALS = {
    raw.FPDF_ERR_PASSWORD: "this PDF needs a password; open it with that and save a copy without",
    raw.FPDF_ERR_SECURITY: "this PDF is locked to another program; ask for an unprotected copy",
}
_DAMAGED = "this PDF is damaged or cut off, or is no PDF; get it again, or export it anew"


class Page(NamedTuple):
    runs: list[Run]
    pictured: bool = False
    """Much of it is an image or a drawing, which may show text."""
    garbled: bool = False
    """Its fonts do not say which letters they draw."""
    damaged: bool = False


def read_pages(source: Source) -> list[Page]:
    # The stream is spent if the file was read to tell its format.
    data = source.stream.read(limits.PDF_BYTES + 1) or source.read_bytes()
    if len(data) > limits.PDF_BYTES:
        size = limits.PDF_BYTES // limits.MEGABYTE
        raise source.error(f"the file is over {size} MB, the limit for a PDF; split or compress it")
    with _PDFIUM, closing(_open(source, data)) as document:
        if len(document) > limits.PDF_PAGES:
            raise source.error(
                f"it has over {limits.PDF_PAGES:,} pages, the limit for a PDF; split it"
            )
        pages, letters = [], 0
        for index in range(len(document)):
            pages.append(_read_page(document, index))
            letters += sum(len(run.text) for run in pages[-1].runs)
            if letters > limits.STORY_BYTES:
                raise source.too_long("its text")
        return pages


def _open(source: Source, data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(with_mended_fonts(data))
    except pdfium.PdfiumError as error:
        raise source.error(_REFUSALS.get(error.err_code, _DAMAGED)) from error


def _read_page(document: pdfium.PdfDocument, index: int) -> Page:
    try:
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            runs = read_runs(page, text)
            return Page(runs, len(runs) < _FULL_PAGE_RUNS and _is_pictured(page), is_garbled(text))
    except pdfium.PdfiumError:
        return Page([], damaged=True)


def _is_pictured(page: pdfium.PdfPage) -> bool:
    covered, outlines = 0.0, 0
    for drawn in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        if drawn.type == raw.FPDF_PAGEOBJ_PATH:
            outlines += 1
            continue
        while drawn.container is not None:  # inside a form, bounds are in the form's own units
            drawn = drawn.container
        left, bottom, right, top = drawn.get_bounds()
        covered += (right - left) * (top - bottom)
    width, height = page.get_size()
    return bool(covered > _PICTURE_SHARE * width * height or outlines > _OUTLINES)
