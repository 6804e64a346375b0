"""Reads what a TrueType or OpenType program's own tables say its glyphs are."""

import io
import logging
from collections.abc import Iterator
from typing import Any

from textlayer.model.glyphs import is_printable

_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")
_SINGLE, _LIGATURE, _EXTENSION = 1, 4, 7  # GSUB lookup types
_MOST_STEPS = 6  # from a character to a conjunct's variant


def cmap_texts(program: bytes) -> dict[int, str]:
    """Glyph id to character, by the Unicode cmap."""
    if not program.startswith(_SIGNATURES):
        return {}
    try:
        best = _opened(program).getBestCmap() or {}
    except Exception:  # fontTools raises all kinds on a stripped or broken table
        return {}
    return {
        int(name): chr(code) for code, name in sorted(best.items(), reverse=True) if name.isdigit()
    }


def substituted_texts(program: bytes, encoded: dict[int, str]) -> dict[int, str]:
    """Glyph id to text, for the joined forms and ligatures that GSUB makes of `encoded` glyphs."""
    if not encoded:
        return {}
    try:
        rules = list(_substitutions(_opened(program)["GSUB"].table))
    except Exception:  # as above, or there is no such table
        return {}
    texts = {glyph: text for glyph, text in encoded.items() if is_printable(text)}
    made = {}
    for _ in range(_MOST_STEPS):
        for sources, result in rules:
            if result not in texts and all(map(texts.__contains__, sources)):
                made[result] = texts[result] = "".join(map(texts.__getitem__, sources))
        rules = [rule for rule in rules if rule[1] not in texts]
    return made


def _opened(program: bytes) -> Any:
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    font = TTFont(io.BytesIO(program), lazy=True, fontNumber=0)
    # Subsets often lack the table of names; numbers serve as well and cost nothing to read.
    font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))
    return font


def _substitutions(table: Any) -> Iterator[tuple[list[int], int]]:
    for lookup in table.LookupList.Lookup:
        for entry in lookup.SubTable:
            rules = entry.ExtSubTable if lookup.LookupType == _EXTENSION else entry
            if rules.LookupType == _SINGLE:
                yield from (([int(old)], int(new)) for old, new in rules.mapping.items())
            elif rules.LookupType == _LIGATURE:
                for first, ligatures in rules.ligatures.items():
                    for each in ligatures:
                        yield [int(first), *map(int, each.Component)], int(each.LigGlyph)
