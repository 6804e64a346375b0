"""Tells an output that repeats a page's wrong text from one that read the page rightly."""

from collections.abc import Sequence

from textlayer.conversions.comparison.letters import Letters, fold
from textlayer.conversions.comparison.matching import contained
from textlayer.model.conversion import Owed
from textlayer.model.findings import Action, Finding
from textlayer.model.glyphs import Mask

# With this share of a page wrong, a right reading no longer matches the text as a whole.
GARBLED_SHARE = 0.5


def passed_through(owed: Sequence[Owed], mostly_reached: Mask, output: Letters) -> list[bool]:
    """With few letters wrong, good OCR matches most of the text too, but not the faulty line."""
    faults = {
        index: page.wrong for index, page in enumerate(owed) if page.wrong and mostly_reached[index]
    }
    repeated = {index for index, fault in faults.items() if _is_garbled(fault)}
    text = " ".join(output.lines)
    # A fault of spacing or accents does not show in the bare letters.
    for spelling, by_ocr in ((_bare, True), (_as_written, False)):
        samples = {
            index: spelling(fault.sample or "")
            for index, fault in faults.items()
            if (fault.action is Action.OCR) is by_ocr
        }
        if samples:
            found = contained(list(samples.values()), spelling(text))
            repeated.update(index for index, there in zip(samples, found, strict=True) if there)
    return [index in repeated for index in range(len(owed))]


def _is_garbled(fault: Finding) -> bool:
    return fault.action is Action.OCR and (fault.share or 0) >= GARBLED_SHARE


def _bare(text: str) -> str:
    return "".join(fold(text).split())


def _as_written(text: str) -> str:
    return " ".join(text.translate(dict.fromkeys(b"*_|")).split())
