import pymupdf

from synthetic_samples.typeset import new_document, write


def faulty() -> pymupdf.Document:
    document = new_document(40)
    write(document[0], "Annual report", size=24)
    return document


def sound() -> pymupdf.Document:
    """Printed on one side only."""
    document = new_document(24)
    for number in range(0, 24, 2):
        write(document[number], f"Plate {number // 2 + 1}")
    return document
