import codecs

import pymupdf

from synthetic_samples.strange_face import in_strange_face
from synthetic_samples.typeset import PROSE


def faulty() -> pymupdf.Document:
    """Shapes that cannot be read, which say nothing like words."""
    return in_strange_face(
        codecs.encode(PROSE, "rot13").translate(str.maketrans("aeiouy", "QXZkWJ"))
    )


def sound() -> pymupdf.Document:
    """The same shapes, which say sound prose."""
    return in_strange_face(PROSE)
