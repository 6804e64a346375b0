from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import glyphs_at
from textlayer.evidence.encoding.clusters import broken_clusters, has_clusters
from textlayer.evidence.encoding.lost_glyphs import lost_glyphs
from textlayer.evidence.figures import running_text
from textlayer.evidence.shapes.alphabet import is_group
from textlayer.evidence.shapes.page_shapes import page_shapes
from textlayer.evidence.shapes.places import WrongPlaces, wrong_places
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Font, Mask
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import (
    by_font,
    share_of_page,
)
from textlayer.rules._rule import Rule
from textlayer.rules.wrong._harm import harm
from textlayer.rules.wrong._lost_glyphs import NOTICEABLE_SYMBOLS
from textlayer.rules.wrong._shape_findings import shape_findings

# Short of failing, a font warns only of what a reader of the text would miss.
TEXT_FONT_LETTERS = 8  # distinct letters; a font with fewer sets formulas or ornaments
FEWEST_ODD_GLYPHS = 4  # in a text font's words, where none is plainly another letter
NOTICEABLE_SIGNS = 0.01  # of a page, for a symbol font's glyphs within formulas
FEWEST_LONE_LETTERS = 3  # fewer, outside any word, are an odd symbol in a formula
FEWEST_WRONG_LETTERS = 10  # fewer are too few to stand for the words of a page


def _share_of_letters(page: Page, places: WrongPlaces) -> float:
    """Leaders and columns of numbers must not water down the words beside them."""
    wrong = running_text(page, places.in_words & places.letters)
    if wrong.sum() < FEWEST_WRONG_LETTERS:
        return 0
    return int(wrong.sum()) / int(np.count_nonzero(places.letters))


def _spoiling(page: Page, places: WrongPlaces) -> Mask:
    """The placements that misspell a word, in whichever way."""
    found = places.in_words & (places.letters | page.where_text(str.isalpha))
    if has_clusters(page):
        found = np.logical_or.reduce((found, *broken_clusters(page)))
    return running_text(page, found)


def _is_noticeable(page: Page, font: Font, text: Mask, places: WrongPlaces) -> bool:
    if share_of_page(page, text) >= NOTICEABLE_SIGNS:
        return True
    if sum(g.font is font and g.text.isalpha() for g in page.glyphs) < TEXT_FONT_LETTERS:
        return False
    in_words, wrong = text & places.in_words, page_shapes(page).wrong
    shown = [wrong[glyph].shape for glyph in glyphs_at(page, in_words & places.letters)]
    return int(in_words.sum()) >= FEWEST_ODD_GLYPHS or not all(map(is_group, shown))


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    places = wrong_places(page)
    if places is None:
        return
    # A broken map often gives junk for some glyphs and wrong letters for the others.
    lost = lost_glyphs(page)
    share = share_of_page(page, running_text(page, places.text)) + (lost.share if lost else 0)
    share = round(min(1.0, max(share, _share_of_letters(page, places))), 4)
    done = harm(page, share, _spoiling(page, places), settings)
    for font, placements in by_font(page, places.text | places.symbols):
        text = placements & places.text & ~places.numbers
        if (text & places.in_words).any() or text.sum() >= FEWEST_LONE_LETTERS:
            matters = done.severity is Severity.ERROR or _is_noticeable(page, font, text, places)
            yield from shape_findings(
                RULE,
                page,
                placements,
                done.severity if matters else Severity.INFO,
                f"Copying gives other characters than the page shows, for {{amount}}.{done.remark}",
                value=done.value,
                threshold=done.threshold,
            )
        elif (symbols := placements & ~places.numbers).any():
            noticeable = share_of_page(page, symbols & ~places.ornaments) >= NOTICEABLE_SYMBOLS
            yield from shape_findings(
                RULE,
                page,
                symbols,
                Severity.WARNING if noticeable else Severity.INFO,
                "Copying gives other symbols than the page shows, for {amount}, all outside words.",
            )


RULE = Rule(
    name="wrong-characters",
    summary="The text that you copy is not the text that the page shows.",
    why="The font's map gives real characters, but not those that its shapes are. It may be "
    "shifted, shuffled, or wrong for a few letters such as the accented ones. Word often gives "
    "Indic vowel signs the text of consonants. Every extractor follows the map and reports no "
    "error, so searches, word counts and translations go wrong unnoticed.",
    remedy="Ask for the source file, or for a new export. Failing that, run OCR on these pages "
    "and make it replace the existing text, as `ocrmypdf --force-ocr` does. If only a few "
    "characters are wrong, `textlayer fonts` lists them so that you can replace each.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    symptom="Some text looks right, but copies as other letters.",
    check_page=_check,
)
