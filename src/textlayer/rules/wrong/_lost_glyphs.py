"""The findings of the rules about glyphs that extract as no real character."""

from collections.abc import Callable, Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import spelling
from textlayer.evidence.encoding.lost_glyphs import WORD_LETTERS, LostGlyphs, lost_glyphs
from textlayer.evidence.figures import running_text
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.shapes.reading import wrong_glyphs
from textlayer.evidence.text import glyph_count, line_numbers, touching, word_numbers
from textlayer.model.findings import Blame, Finding, Severity
from textlayer.model.glyphs import Glyph, Mask
from textlayer.model.page import Page
from textlayer.model.scripts import script_of
from textlayer.rules._glyph_findings import by_font, glyph_findings, share_of_page
from textlayer.rules._rule import Rule
from textlayer.rules.wrong._harm import harm, in_prose, inside_words, loses_numbers
from textlayer.rules.wrong._shape_findings import shape_findings

NOTICEABLE_SYMBOLS = 0.02  # of a page; fewer lost symbols outside words are only noted
FEWEST_SYMBOLS = 5  # however short the page
FEW_SIGNS = 0.01  # of a page; fewer lost signs in formulas are only noted too
GREEK_WORD = 2  # Greek letters that copy; a lost one among them is no variable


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
        yield from _guessed_findings(rule, page, guessed, outcome)
    severity_of_text, value, threshold, spoilt = harm(
        page, round(lost.share, 4), inside_words(page, lost.letters), settings
    )
    numbers = severity_of_text is not Severity.ERROR and loses_numbers(page, lost.digits)
    are_few = share_of_page(page, running_text(page, lost.in_text)) < FEW_SIGNS
    concerned &= lost.in_text | lost.in_lines | lost.ornaments
    for _, placements in by_font(page, concerned):
        in_text = placements & lost.in_text
        digits = placements & lost.digits
        if digits.any() and (numbers or (not in_text.any() and _in_sentences(page, digits))):
            message = f"Copying gives {outcome} for {{amount}}, numbers among them."
            severity = Severity.ERROR if numbers else Severity.WARNING
            yield from shape_findings(rule, page, placements & ~lost.ornaments, severity, message)
        elif in_text.any() and not (are_few and _are_signs(page, lost, in_text)):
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
            severity = _severity_of_symbols(page, placements & lost.in_lines)
            message = f"Copying gives {outcome} for {{amount}}, all of them symbols or spaces."
            yield from glyph_findings(rule, page, placements, severity, message)


def _guessed_findings(rule: Rule, page: Page, guessed: Mask, outcome: str) -> Iterator[Finding]:
    noticeable = share_of_page(page, guessed) >= NOTICEABLE_SYMBOLS
    severity = Severity.WARNING if noticeable else Severity.INFO
    message = f"MuPDF guesses right, but other extractors may give {outcome} for {{amount}}."
    return glyph_findings(rule, page, guessed, severity, message, blame=Blame.EXTRACTOR)


def _in_sentences(page: Page, digits: Mask) -> bool:
    """Whether some stand after a word of prose, and so are no page number or label of a list."""
    line = line_numbers(page)
    letters = np.cumsum(page.where_text(str.isalpha))
    return bool((digits & in_prose(page) & (letters > letters[line.searchsorted(line)])).any())


def _severity_of_symbols(page: Page, symbols: Mask) -> Severity:
    are_many = symbols.sum() >= max(FEWEST_SYMBOLS, NOTICEABLE_SYMBOLS * glyph_count(page))
    matter = are_many or (symbols.any() and _changes_an_amount(page, symbols))
    return Severity.WARNING if matter else Severity.INFO


def _are_signs(page: Page, lost: LostGlyphs, placements: Mask) -> bool:
    """Whether these are a formula's signs, variables or Greek, and in no word or number."""
    word = word_numbers(page)
    letters = np.bincount(word, lost.letters | page.where_text(str.isalpha))
    in_words = placements & (lost.letters | inside_words(page, placements))
    in_words &= (letters >= WORD_LETTERS)[word]
    greek = np.bincount(word, page.where_text(_is_greek))
    return (
        all(_is_greek(glyph.shows) for glyph in wrong_glyphs(page, in_words))
        and not (greek[word[in_words]] >= GREEK_WORD).any()
        and not (placements & lost.digits).any()
        and not _changes_an_amount(page, placements)
    )


def _is_greek(text: str | None) -> bool:
    return script_of((text or " ")[0]) == "GREEK"


def _changes_an_amount(page: Page, placements: Mask) -> bool:
    """Whether a minus, a decimal point or the micro of a unit is among them."""
    after_number = spelling(page).matching(r"(?<=\d) ?\S")
    _, before_digit = touching(page, page.where_text(str.isdecimal))
    return any(
        glyph.shows in shapes
        for near, shapes in ((before_digit, ("-", "–", ".", ",")), (after_number, ("μ",)))
        for glyph in wrong_glyphs(page, placements & near)
    )
