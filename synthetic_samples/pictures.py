"""Pages whose content is pictures or paths, with and without text in them."""

import numpy as np
import pymupdf

from synthetic_samples.typeset import new_document


def outlines_of(source: pymupdf.Document) -> pymupdf.Document:
    """The first page with each letter turned into a path."""
    drawing = pymupdf.open(
        stream=source[0].get_svg_image(text_as_path=True).encode(), filetype="svg"
    )
    return pymupdf.open(stream=drawing.convert_to_pdf(), filetype="pdf")


def pixmap_of(grey: np.ndarray) -> pymupdf.Pixmap:
    height, width = grey.shape
    samples = grey.clip(0, 255).astype(np.uint8).tobytes()
    return pymupdf.Pixmap(pymupdf.csGRAY, width, height, samples, False)


def landscape() -> pymupdf.Document:
    """A page that is a picture of hills under a shaded sky."""
    y, x = np.mgrid[:240, :170]
    hills = sum(y > 90 + 40 * nth + 14 * np.sin(x / (11 + 5 * nth)) for nth in range(3))
    document = new_document()
    document[0].insert_image(document[0].rect, pixmap=pixmap_of(250 - y // 4 - 55 * hills))
    return document


def draw_markers(page: pymupdf.Page, top: float = 300) -> None:
    """Rows of letter-sized rings, discs and triangles, as in a pictogram."""
    shape = page.new_shape()
    for nth in range(240):
        x, y = 80 + nth % 40 * 11, top + nth // 40 * 16
        if nth // 40 % 3 == 2:
            shape.draw_polyline([(x - 4, y + 4), (x, y - 4), (x + 4, y + 4)])
        else:
            shape.draw_circle((x, y), 4)
        shape.finish(fill=(0, 0, 0) if nth // 40 % 3 else (1, 1, 1))
    shape.commit()
