import pymupdf

from synthetic_samples.lettering import (
    RUSSIAN,
)
from synthetic_samples.ocr import recognised
from synthetic_samples.typeset import prose

OPTIONS = {"lang": "ru"}


def faulty() -> pymupdf.Document:
    """What English OCR makes of a Russian page."""
    return recognised(
        "Kontopa nopta oTKpbIBaeTca B cemb 4acoB yTpa, u nepBbIu napom OTXOANT 4epe3", RUSSIAN[:76]
    )


def sound() -> pymupdf.Document:
    return prose(RUSSIAN)
