"""Builds sound pages from the fonts inside MuPDF, so that no system font is needed."""

import textwrap

import pymupdf

PROSE = (
    "The harbour office opens at seven on weekdays, and the first ferry leaves a quarter of an "
    "hour later. Passengers with bicycles should queue by the yellow gate. In winter the "
    "crossing takes about 45 minutes, though fog can make it longer. A single ticket costs 12 "
    "crowns, and a book of ten costs 96. Children under six travel free, as do dogs on a lead. "
    "Lost property is kept for 30 days in the room behind the kiosk, and is then given away."
)
MARGIN = 72


def new_document(pages: int = 1) -> pymupdf.Document:
    document = pymupdf.open()
    for _ in range(pages):
        document.new_page()
    return document


def write(
    page: pymupdf.Page,
    text: str = PROSE,
    *,
    font: str = "tiro",
    top: float = MARGIN,
    left: float = MARGIN,
    size: float = 11,
    width: int = 80,
    **options: object,
) -> int:
    """Sets wrapped text in an embedded Identity-H font, and gives the font's object number.

    `font` is a name that `pymupdf.Font` knows. `options` go to `Page.insert_text`.
    """
    xref = page.insert_font(fontname=f"F{font}", fontbuffer=pymupdf.Font(font).buffer)
    lines = [line for part in text.split("\n") for line in textwrap.wrap(part, width) or [""]]
    page.insert_text((left, top), lines, fontname=f"F{font}", fontsize=size, **options)
    return xref


def prose(text: str = PROSE, pages: int = 1) -> pymupdf.Document:
    document = new_document(pages)
    for page in document:
        write(page, text)
    return document


def scan_of(source: pymupdf.Document, dpi: int = 100) -> pymupdf.Document:
    """Each page as a picture of itself."""
    scan = new_document(len(source))
    for original, page in zip(source, scan, strict=True):
        page.insert_image(page.rect, pixmap=original.get_pixmap(dpi=dpi, colorspace="gray"))
    return scan


def to_bytes(document: pymupdf.Document, **options: object) -> bytes:
    """The same bytes on every run, with the fonts cut down to the glyphs drawn."""
    document.subset_fonts()
    return document.tobytes(garbage=3, deflate=True, no_new_id=True, **options)
