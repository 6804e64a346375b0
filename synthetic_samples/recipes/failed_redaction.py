import pymupdf

from synthetic_samples.typeset import prose

SECRET = "the yellow gate"
BLACK = (0, 0, 0)


def faulty() -> pymupdf.Document:
    document = prose()
    page = document[0]
    for box in page.search_for(SECRET):
        page.draw_rect(box, color=None, fill=BLACK)
    return document


def sound() -> pymupdf.Document:
    document = prose()
    page = document[0]
    for box in page.search_for(SECRET):
        page.add_redact_annot(box, fill=BLACK)
    page.apply_redactions()
    return document
