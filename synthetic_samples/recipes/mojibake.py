import pymupdf

from synthetic_samples.lettering import (
    RUSSIAN,
    Pen,
    misread,
)


def faulty() -> pymupdf.Document:
    return Pen(says=misread("cp1251")).write(RUSSIAN)


def sound() -> pymupdf.Document:
    """Icelandic, French and German, which crowd accented letters and signs together."""
    return Pen().write(
        "Þýðing á þessu bréfi er góð, því að æðsti þýðandinn réð því.\n"
        "Il a déjà été « créé » à Évry.\nDer Fluß ist „groß“ und „süß“."
    )
