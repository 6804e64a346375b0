from collections.abc import Callable

import pymupdf

from synthetic_samples.typeset import new_document, write

Mark = Callable[[pymupdf.Page, pymupdf.Rect], object]


def tick(page: pymupdf.Page, box: pymupdf.Rect) -> None:
    corners = ((0.2, 0.5), (0.4, 0.78), (0.82, 0.2))
    page.draw_polyline(
        [(box.x0 + box.width * x, box.y0 + box.height * y) for x, y in corners], width=1.2
    )


def form(
    mark: Mark | None, frame: Mark = pymupdf.Page.draw_rect, side: float = 11
) -> pymupdf.Document:
    """Two questions. `mark` answers Yes to the first, and No to the second."""
    document = new_document()
    page = document[0]
    for row, question in enumerate(("Is the boat insured?", "Is it used for trade?")):
        y = 100 + 30 * row
        write(page, question, top=y)
        for column, answer in enumerate(("Yes", "No")):
            left = 250 + 70 * column
            box = pymupdf.Rect(left, y + 1 - side, left + side, y + 1)
            frame(page, box)
            if mark and row == column:
                mark(page, box)
            write(page, answer, left=box.x1 + 5, top=y)
    return document


def faulty() -> pymupdf.Document:
    return form(tick)


def sound() -> pymupdf.Document:
    """The form before it is filled in."""
    return form(None)
