"""Finds a unit or a sign that copies as another, such as 50 μg as 50 mg, or €5 as $5."""

import re
from collections.abc import Callable
from unicodedata import category, normalize

import numpy as np

from textlayer.evidence.text import text_pieces
from textlayer.model.glyphs import Glyph, Mask
from textlayer.model.page import Page

_PREFIX = "[fpnμumcdhkMGT]"
_BASE = "(?:mol|Hz|Pa|Wh|Ah|eV|Sv|Gy|Bq|Ci|IU|Eq|bar|cal|rad|bit|[gmslLMAVWFHJNSTCKBΩ])"
_UNIT = f"{_PREFIX}?{_BASE}"
# After a number, or with its prefix in a heading such as "Dose (μg/ml)". A lone letter in
# brackets is more likely a formula's.
_SHOWN_UNIT = rf"(?:(?<=\d)|(?<=\d\s)){_UNIT}\b|(?<=[(\[/]){_PREFIX}{_BASE}\b"
_SIGN_KINDS = (frozenset("%‰"), frozenset("<>≤≥=≠"), frozenset("+-–±×÷"))
REACH = 6  # placements around a wrong glyph, which hold its unit and the digit before
MOST_TESTED = 200  # a page with more such wrong letters fails for its words


def changed_units(page: Page, wrong: Mask, shown: Callable[[Glyph], str]) -> Mask:
    """Those of some wrong letters that turn one unit of measure into another."""
    changed = np.zeros(len(wrong), bool)
    says = [normalize("NFKC", glyph.text) for glyph in page.glyphs]
    shows = [normalize("NFKC", shown(glyph)) for glyph in page.glyphs]
    for row in np.flatnonzero(wrong)[:MOST_TESTED].tolist():
        start, stop = max(0, row - REACH), min(len(wrong), row + REACH)
        said, seen = (text_pieces(page, start, stop, texts) for texts in (says, shows))
        at = len("".join(seen[: row - start + 1])) - 1
        changed[row] = any(
            unit.start() <= at < unit.end()
            and re.fullmatch(_UNIT, "".join(said)[slice(*unit.span())])
            for unit in re.finditer(_SHOWN_UNIT, "".join(seen))
        )
    return changed


def is_unit_letter(shape: str) -> bool:
    return bool(re.fullmatch(f"{_PREFIX}|{_BASE}", normalize("NFKC", shape)))


def is_another_sign(shape: str, text: str) -> bool:
    """Whether a sign says another that could stand in its place beside a number."""
    if len(shape) != 1 or len(text) != 1:
        return False
    currencies = category(shape) == category(text) == "Sc"
    return currencies or any({shape, text.replace("−", "–")} <= kind for kind in _SIGN_KINDS)
