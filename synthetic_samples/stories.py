"""Pages that each have text of their own, in the few words that all of them share."""

import random
import re

import pymupdf

from synthetic_samples.typeset import PROSE, new_document, write

_WORDS = re.findall(r"[a-z]+", PROSE.lower())


def story(seed: int, sentences: int = 8) -> str:
    draw = random.Random(seed)
    return " ".join(
        " ".join(draw.choices(_WORDS, k=11)).capitalize() + "." for _ in range(sentences)
    )


def book(pages: int) -> pymupdf.Document:
    """Page `n` holds `story(n)`."""
    document = new_document(pages)
    for number, page in enumerate(document, 1):
        write(page, story(number), top=150)
    return document
