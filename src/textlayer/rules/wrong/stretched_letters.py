import re
from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.encoding.right_to_left import ARABIC_LETTER, has_right_to_left
from textlayer.model.findings import Action, Blame, Finding
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings, severity_of_share, share_of_page
from textlayer.rules._rule import Rule

MIN_STRETCHES = 2
STROKE_WIDTH = 0.3  # ems; a word that really repeats a letter does so with wider ones


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not has_right_to_left(page):
        return
    glyph = page.placements.glyph
    narrow = page.where(lambda each: re.fullmatch(ARABIC_LETTER, each.text))
    narrow &= page.placements.advance < STROKE_WIDTH
    thrice = narrow[2:] & (glyph[2:] == glyph[1:-1]) & (glyph[2:] == glyph[:-2])
    strokes = np.bincount(glyph[2:][thrice], minlength=len(page.glyphs)) >= MIN_STRETCHES
    affected = strokes[glyph] & narrow
    severity = severity_of_share(share_of_page(page, affected), settings)
    message = "Strokes that stretch words copy as letters: {amount}."
    yield from glyph_findings(RULE, page, affected, severity, message)


RULE = Rule(
    name="stretched-letters",
    summary="Justified Arabic copies with extra letters inside its words.",
    why="Arabic is justified by drawing strokes, called kashida, between letters. This font "
    "maps the stroke to a letter, so words gain a run of letters that the page does not "
    "show.",
    remedy="Ask for the source file, or for a new export without justification. Failing that, "
    "run OCR on these pages: a single stroke cannot be told from a real letter in the "
    "text.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
