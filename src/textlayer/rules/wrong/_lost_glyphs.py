"""The findings of the rules about glyphs that extract as no real character."""

import re
from collections.abc import Callable, Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.lost_glyphs import MAX_SYMBOL_KINDS, lost_glyphs
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.shapes.reading import wrong_glyphs
from textlayer.evidence.text import glyph_count
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Font, Glyph, Mask
from textlayer.model.page import Page
from textlayer.rules._glyph_findings import (
    by_font,
    glyph_findings,
    inside_words,
    loses_numbers,
    share_of_page,
)
from textlayer.rules._rule import Rule
from textlayer.rules.wrong._shape_findings import harm, shape_findings

NOTICEABLE_SYMBOLS = 0.02  # of a page; fewer lost symbols outside words are only noted
FEWEST_SYMBOLS = 5  # however short the page
FEW_SIGNS = 0.01  # of a page; fewer lost signs in formulas are only noted too
_WORDING = re.compile(
    r"[-–]|(?![\u0370-\u03ff])\w"
)  # a minus, a digit, or a letter other than Greek


def lost_glyph_findings(
    rule: Rule, page: Page, settings: Settings, concerns: Callable[[Glyph], bool], outcome: str
) -> Iterator[Finding]:
    """`outcome` ends the sentence "Copying gives ..."."""
    lost = lost_glyphs(page)
    if lost is None:
        return
    unprintable = unprintable_alphabet(page)
    concerned = page.where(lambda glyph: not unprintable.isdisjoint(glyph.text) and concerns(glyph))
    if (guessed := concerned & lost.guessed).any():
        noticeable = share_of_page(page, guessed) >= NOTICEABLE_SYMBOLS
        yield from glyph_findings(
            rule,
            page,
            guessed,
            Severity.WARNING if noticeable else Severity.INFO,
            f"MuPDF guesses right, but other extractors may give {outcome} for {{amount}}.",
            action=Action.REVIEW if noticeable else None,
            blame=Blame.EXTRACTOR,
        )
    severity_of_text, value, threshold, spoilt = harm(
        page, round(lost.share, 4), inside_words(page, lost.letters), settings
    )
    numbers = severity_of_text is not Severity.ERROR and loses_numbers(page, lost.digits)
    concerned &= lost.in_text | lost.in_lines | lost.ornaments
    for font, placements in by_font(page, concerned):
        in_text = placements & lost.in_text
        if numbers and (placements & lost.digits).any():
            message = f"Copying gives {outcome} for {{amount}}, numbers among them."
            affected = placements & ~lost.ornaments
            yield from shape_findings(rule, page, affected, Severity.ERROR, message)
        elif in_text.any() and not (lost.share < FEW_SIGNS and _are_signs(page, font, in_text)):
            yield from shape_findings(
                rule,
                page,
                in_text | placements & lost.in_lines,
                severity_of_text,
                f"Copying gives {outcome} for {{amount}}.{spoilt}",
                value=value,
                threshold=threshold,
            )
        else:
            symbols = placements & lost.in_lines
            noticeable = symbols.sum() >= max(
                FEWEST_SYMBOLS, NOTICEABLE_SYMBOLS * glyph_count(page)
            )
            severity = Severity.WARNING if noticeable else Severity.INFO
            message = f"Copying gives {outcome} for {{amount}}, all of them symbols or spaces."
            yield from glyph_findings(rule, page, placements, severity, message)


def _are_signs(page: Page, font: Font, placements: Mask) -> bool:
    """Whether these are a symbol font's brackets, operators or Greek, set tight in a formula."""
    if sum(glyph.font is font and glyph.text.isalpha() for glyph in page.glyphs) > MAX_SYMBOL_KINDS:
        return False
    shapes = [glyph.shows or "" for glyph in wrong_glyphs(page, placements)]
    return len(shapes) <= MAX_SYMBOL_KINDS and not any(map(_WORDING.search, shapes))
