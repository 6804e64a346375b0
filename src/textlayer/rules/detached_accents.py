from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import cased_letters, font_rows, mask_of
from textlayer.evidence.spacing import steps_back
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings, severity_of_share, share_of_page
from textlayer.rules._rule import Rule

_ACCENTS = frozenset("`´¨¯¸ˆˇ˘˙˚˛˜˝^~")
NOTICEABLE_SHARE = 0.002  # of a page; fewer are a name or two in a list of references


def _detached(page: Page) -> Mask:
    """Accents drawn over a letter of a word. A hat on a lone letter is mathematics."""
    placements, letters, fonts = page.placements, cased_letters(page), font_rows(page)
    accents = page.where(lambda glyph: glyph.text in _ACCENTS)
    letters = letters & ~accents  # Unicode counts some accents as letters
    found = []
    for second in steps_back(page).tolist():
        first = second - 1
        accent, letter = (first, second) if accents[first] else (second, first)
        overlap = -placements.gap[second]
        if accents[accent] and letters[letter] and overlap > placements.advance[accent] / 2:
            near = slice(max(0, first - 2), second + 3)
            if np.count_nonzero(letters[near] & (fonts[near] == fonts[letter])) >= 3:
                found.append(accent)
    return mask_of(page, found)


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not len(steps_back(page)) or _ACCENTS.isdisjoint(page.alphabet):
        return
    detached = _detached(page)
    share = share_of_page(page, detached)
    severity = severity_of_share(share, settings) if share >= NOTICEABLE_SHARE else Severity.INFO
    message = "Accents copy beside their letters, not on them: {amount}."
    yield from glyph_findings(RULE, page, detached, severity, message)


RULE = Rule(
    name="detached-accents",
    summary="Accents copy apart from their letters.",
    why='Each accent is drawn as a character of its own, as TeX does by default, so "élevé" '
    'copies as "´elev´e". Some extractors put the two together again, and most do not.',
    remedy="Join each accent to the letter that it is drawn over; Unicode normalisation alone "
    "does not. Or use an extractor that does so, such as pdftotext. In LaTeX, load "
    "fontenc with T1.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    incidental=True,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
