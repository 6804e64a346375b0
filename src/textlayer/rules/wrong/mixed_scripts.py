from collections.abc import Iterator
from functools import cache

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import cased_letters, code_points, font_rows, uses
from textlayer.evidence.shapes.alphabet import homoglyphs_of
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Break, Ints, Mask
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.scripts import script_of
from textlayer.rules._glyph_findings import glyph_findings, severity_of_share
from textlayer.rules._rule import Rule

_BITS = {"LATIN": 1, "CYRILLIC": 2, "GREEK": 4}
_FIRST_GREEK, _LAST_CYRILLIC = "\u0386", "\u04ff"
_SYMBOLS = "ΔΣΩμ"  # Greek letters that any language sets against its own
FEWEST_JOINS = 3  # of two scripts; fewer are a typist's slip
NOTICEABLE_SHARE = 0.01  # of a page's letters
WORD_LETTERS = 4  # a shorter mixture is a unit or a formula, such as ΔT


@cache
def _tables() -> tuple[Ints, Ints]:
    """By code point, a bit for each script: the letter's own, and those that have its shape."""
    own, shared = np.zeros((2, ord(_LAST_CYRILLIC) + 2), np.intp)
    for code in range(len(own) - 1):
        if chr(code) not in _SYMBOLS and (bit := _BITS.get(script_of(chr(code)))):
            own[code] = bit
            shared[code] = sum(
                {_BITS.get(script_of(other), 0) for other in homoglyphs_of(chr(code))}
            )
    return own, shared


def _intruders(page: Page) -> Mask | None:
    """Letters in a word that only another script can spell, and which that script has too."""
    placements = page.placements
    own, shared = (table.take(code_points(page), mode="clip") for table in _tables())
    script = own.take(placements.glyph) * placements.said
    joined = (script[1:] * script[:-1] > 0) & (placements.breaks[1:] == Break.NONE)
    if np.count_nonzero(joined & (script[1:] != script[:-1])) < FEWEST_JOINS:
        return None
    first = np.append(True, ~joined | (np.diff(font_rows(page)) != 0))
    word = np.cumsum(first) - 1
    spelling = np.bitwise_and.reduceat(shared.take(placements.glyph), np.flatnonzero(first))[word]
    found: Mask = (spelling > 0) & (spelling & script == 0) & (script > 0)
    found &= np.bincount(word)[word] >= WORD_LETTERS
    return found & ~_scientific_names(page, word, script)


def _scientific_names(page: Page, word: Ints, script: Ints) -> Mask:
    """The words, such as IKKα, whose Latin letters are capitals and whose Greek ones are small."""
    capital = page.where_text(str.isupper)
    latin, greek = script == _BITS["LATIN"], script == _BITS["GREEK"]
    fitting = latin & capital | greek & ~capital
    named = (np.bincount(word, ~fitting) == 0) & (np.bincount(word, latin) > 1)
    names: Mask = named[word]
    return names


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not uses(page, _FIRST_GREEK, _LAST_CYRILLIC) or (found := _intruders(page)) is None:
        return
    share = int(found.sum()) / max(1, int(cased_letters(page).sum()))
    severity = Severity.WARNING if share >= NOTICEABLE_SHARE else Severity.INFO
    # One letter is put right by one replacement, and old Ukrainian and Greek text often has one.
    if share >= NOTICEABLE_SHARE and len(set(code_points(page)[page.placements.glyph[found]])) > 1:
        severity = severity_of_share(share, settings)
    message = "Letters copy as their look-alikes from another alphabet: {amount}."
    yield from glyph_findings(RULE, page, found, severity, message)


RULE = Rule(
    name="mixed-scripts",
    summary="Words copy with look-alike letters from another alphabet.",
    why="Latin, Cyrillic and Greek share shapes such as a, e and o. These words mix them, so "
    "the copied text looks right, but searches, spelling checks and translation miss it.",
    remedy="Replace each look-alike with the letter of its word's alphabet, or ask for a new "
    "export. OCR is not needed.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
