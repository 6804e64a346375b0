from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import cased_letters, initials, mask_of
from textlayer.evidence.layout.spacing import steps_back
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings, severity_of_share, share_of_page
from textlayer.rules._rule import Rule

_ACCENTS = frozenset("`´¨¯¸ˆˇ˘˙˚˛˜˝^~")
WORD_LETTERS = 3
FAILING_ACCENTS = 10  # fewer are a heading or two, however short the page
FEWEST_ACCENTS, NOTICEABLE_SHARE = 3, 0.002  # of a page; fewer are a name or two


def _detached(page: Page, accents: Mask) -> list[int]:
    """Accents drawn over a letter of a word. A hat on a lone letter is mathematics."""
    placements, back = page.placements, steps_back(page)
    found = []
    for second in back[accents[back] | accents[back - 1]].tolist():
        accent, letter = (second - 1, second) if accents[second - 1] else (second, second - 1)
        near = slice(max(0, second - 3), second + 3)
        fonts = page.runs.font[placements.run[near]]
        # Unicode counts some accents as letters.
        letters = cased_letters(page)[near] & ~accents[near] & (fonts == fonts[letter - near.start])
        overlaps = -placements.gap[second] > placements.advance[accent] / 2
        if overlaps and letters[letter - near.start] and letters.sum() >= WORD_LETTERS:
            found.append(accent)
    return found


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not len(steps_back(page)) or _ACCENTS.isdisjoint(page.alphabet):
        return
    accents = np.array([c in _ACCENTS for c in initials(page)]).take(page.placements.glyph)
    if not (rows := _detached(page, accents & page.placements.said)):
        return
    detached = mask_of(page, rows)
    share = share_of_page(page, detached)
    noticeable = len(rows) >= FEWEST_ACCENTS and share >= NOTICEABLE_SHARE
    severity = severity_of_share(share, settings) if noticeable else Severity.INFO
    if severity is Severity.ERROR and len(rows) < FAILING_ACCENTS:
        severity = Severity.WARNING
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
    topic=Topic.CHARACTERS,
    check_page=_check,
)
