"""Tells an output that repeats a page's wrong text from one that read the page rightly."""

from collections import Counter
from collections.abc import Sequence

from textlayer.comparison.letters import CharacterMap, bare
from textlayer.comparison.matching import contained, shares_contained
from textlayer.model.conversion import SOFT_BREAK, ExpectedText
from textlayer.model.findings import Action
from textlayer.model.glyphs import Mask, is_printable

MEASURABLE_SHARE = 0.02  # of a page; a smaller fault is lost among differences of layout
# A right reading differs from wrong text by at least the share that is wrong, less some for error.
CHANGED = 0.8
NEW_CHARACTERS = 0.2  # for each misread one; the others are common letters that were also written


def passed_through(
    expected: Sequence[ExpectedText], mostly_reached: Mask, lines: Sequence[str]
) -> list[bool]:
    """Whether the output has each page's wrong text, and not a correction of it or nothing."""
    faulty = {index: page for index, page in enumerate(expected) if page.wrong}
    if not faulty:
        return [False] * len(expected)
    output = "\n".join(lines)
    there = {i: page for i, page in faulty.items() if mostly_reached[i] or not page.suspect}
    repeated = _with_sample(there, output)
    measurable = {
        index: page
        for index, page in faulty.items()
        if page.suspect and page.wrong_share >= MEASURABLE_SHARE
    }
    if measurable:
        squeezed = output.translate(_SQUEEZED)
        repeated |= _hardly_changed(measurable, squeezed) & set(there)
        if _has_same_characters(expected, squeezed):
            repeated.update(index for index, page in measurable.items() if page.misread_share)
    return [index in repeated for index in range(len(expected))]


def _with_sample(pages: dict[int, ExpectedText], output: str) -> set[int]:
    """With few letters wrong, good OCR matches most of the text too, but not the faulty line."""
    repeated: set[int] = set()
    # A fault of spacing or accents does not show in the bare letters.
    for spelling, by_ocr in ((bare, True), (as_written, False)):
        samples = {
            index: spelling(page.wrong.sample or "")
            for index, page in pages.items()
            if page.wrong and (page.wrong.action is Action.OCR) is by_ocr
        }
        if samples:
            found = contained(list(samples.values()), spelling(output))
            repeated.update(index for index, there in zip(samples, found, strict=True) if there)
    return repeated


def _hardly_changed(pages: dict[int, ExpectedText], squeezed: str) -> set[int]:
    """Another extractor may break the sample's line elsewhere, so the whole page is compared."""
    kept = shares_contained(
        [page.suspect.translate(_SQUEEZED) for page in pages.values()], squeezed
    )
    return {
        index
        for (index, page), share in zip(pages.items(), kept, strict=True)
        if 1 - share < CHANGED * page.wrong_share
    }


def _has_same_characters(expected: Sequence[ExpectedText], squeezed: str) -> bool:
    """An extractor that drops or moves the misread glyphs changes the text, but corrects none."""
    balance, misread = Counter(squeezed), 0.0
    for page in expected:
        text = (page.trusted + page.running_heads + page.suspect).translate(_SQUEEZED)
        balance.subtract(Counter(text))
        misread += page.misread_share * len(text)
    new = sum(count for c, count in (+balance).items() if c.isalnum() or not c.isascii())
    suspect = sum(len(page.suspect) for page in expected)
    return new < NEW_CHARACTERS * misread and 2 * (-balance).total() < suspect


def as_written(text: str) -> str:
    return " ".join(text.translate(dict.fromkeys(b"*_|")).split())


def _squeezed(character: str) -> str:
    is_layout = character.isspace() or character in f"*_|#`\\{SOFT_BREAK}"
    return "" if is_layout or not is_printable(character) else character


_SQUEEZED = CharacterMap(_squeezed)
