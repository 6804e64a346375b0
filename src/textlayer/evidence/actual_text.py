"""Tells an ActualText that repairs its glyphs' text from one that contradicts the page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple
from unicodedata import normalize

from textlayer.evidence.printable import unprintable_count
from textlayer.evidence.shapes.glyph_matches import matches_of
from textlayer.evidence.shapes.matching import AGREES, LEANS
from textlayer.evidence.text import page_text
from textlayer.model.glyphs import ActualText, Break, Glyph
from textlayer.model.page import Page, once_per_page

MIN_VERIFIED = 0.9  # of a span's distinct glyphs, before they count as what the page shows
# Shaped scripts are drawn in parts and out of order, so their glyphs seldom spell the text.
# There, only a long span that lacks many of the letters drawn is in conflict.
MIN_SHAPED_LETTERS, UNSAID_SHARE = 12, 0.4
MOST_ALIGNED_WORDS = 1000  # aligning takes quadratic time, so in longer spans order is overlooked
_SHAPED = "[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufefc]"
_MARKUP = r"\\[a-zA-Z]|\$.+\$|<math"  # the source of a formula, put there for screen readers
_NUMBER = r"(?:(?<![\w.])-)?\d+(?:[.,]\d+)*"


class Conflict(NamedTuple):
    span: ActualText
    shows: str
    changes_number: bool

    def letters_affected(self) -> tuple[int, int]:
        """How many of the letters shown are changed, and how many more are added."""
        shown, said = (
            [_letters(word) for word in re.findall(r"\w+", text)]
            for text in (self.shows, self.span.text)
        )
        letters = len("".join(shown))
        return letters - len("".join(_kept(shown, said))), max(0, len("".join(said)) - letters)


def _kept(shown: list[str], said: list[str]) -> Iterable[str]:
    if max(len(shown), len(said)) > MOST_ALIGNED_WORDS:
        return (Counter(shown) & Counter(said)).elements()
    blocks = SequenceMatcher(None, shown, said).get_matching_blocks()
    return (word for at, _, size in blocks for word in shown[at : at + size])


def conflicts(page: Page) -> Iterator[Conflict]:
    drawn = [page.glyphs[index] for index in page.placements.glyph.tolist()]
    for group in _touching(page.actual_texts):
        # A word's text may sit on its first part, as with a drop capital.
        whole = ActualText(group[0].start, group[-1].stop, "".join(span.text for span in group))
        if _differs(whole, drawn):
            for span in group:
                if (
                    _differs(span, drawn)
                    and not _blanks_a_copy(page, span, drawn)
                    and (_is_junk(page, span) or _is_shown(page, drawn[span.start : span.stop]))
                ):
                    shows = _spaced(page, span, drawn)
                    changes = _changes_numbers(_own_text(span, drawn), span.text)
                    changes &= not page.placements.clipped[span.start : span.stop].any()
                    yield Conflict(span, shows, changes and bool(_numbers(span.text)))


def _is_junk(page: Page, span: ActualText) -> bool:
    """What is mostly no real characters repairs nothing."""
    return 2 * unprintable_count(page, span.text) > len("".join(span.text.split()))


def _blanks_a_copy(page: Page, span: ActualText, drawn: list[Glyph]) -> bool:
    """Text drawn twice, for boldness or a shadow, rightly has one copy blanked."""
    return not span.text.strip() and _letters(_own_text(span, drawn)) in _said_letters(page)


@once_per_page
def _said_letters(page: Page) -> str:
    return _letters(page_text(page))


def _touching(spans: list[ActualText]) -> list[list[ActualText]]:
    groups: list[list[ActualText]] = []
    for span in spans:
        if groups and groups[-1][-1].stop == span.start:
            groups[-1].append(span)
        else:
            groups.append([span])
    return groups


def _own_text(span: ActualText, drawn: list[Glyph]) -> str:
    return "".join([glyph.text for glyph in drawn[span.start : span.stop]])


def _spaced(page: Page, span: ActualText, drawn: list[Glyph]) -> str:
    rows = slice(span.start, span.stop)
    parts = zip(page.placements.breaks[rows].tolist(), drawn[rows], strict=True)
    return "".join(("" if gap == Break.NONE else " ") + glyph.text for gap, glyph in parts).strip()


def _differs(span: ActualText, drawn: list[Glyph]) -> bool:
    own = _own_text(span, drawn)
    if own == span.text or not _letters(own):
        return False
    if re.search(_MARKUP, span.text) and not re.search(_MARKUP, own):
        return False
    if _changes_numbers(own, span.text):
        return True
    shown, said = _letters(own), _letters(span.text)
    if not re.search(_SHAPED, own + span.text):
        return shown != said
    unsaid = (Counter(shown) - Counter(said)).total()
    return len(shown) >= MIN_SHAPED_LETTERS and unsaid >= UNSAID_SHARE * len(shown)


def _changes_numbers(own: str, said: str) -> bool:
    """Glyphs need have no spaces between them, so that alone makes no other number."""
    shown = _numbers(own)
    return bool(shown) and shown != _numbers(said) and _signed_digits(own) != _signed_digits(said)


def _signed_digits(text: str) -> list[str]:
    return re.findall(r"-?\d+(?:[.,]\d+)*", "".join(_plain(text).split()))


def _plain(text: str) -> str:
    return re.sub("[−–]", "-", normalize("NFKC", text))


def _letters(text: str) -> str:
    """What is left without case, accents, ligatures, spaces and punctuation."""
    return "".join(filter(str.isalnum, normalize("NFKD", normalize("NFKD", text).casefold())))


def _numbers(text: str) -> list[str]:
    return re.findall(_NUMBER, re.sub(r"(?<=\d)\s+(?=\d)", "", _plain(text)))


def _is_shown(page: Page, glyphs: list[Glyph]) -> bool:
    """Whether the shapes bear out the glyphs' own text. If not, the ActualText is a repair."""
    inked = [glyph for glyph in dict.fromkeys(glyphs) if not glyph.text.isspace()]
    matches = matches_of(page, inked)
    doubted = [glyph for glyph in inked if matches[glyph].doubt >= AGREES]
    if len(glyphs) >= MIN_SHAPED_LETTERS:  # no shape can bear out a cluster or a mark
        doubted = [
            g for g in doubted if matches[g].doubt >= LEANS or not re.search(_SHAPED, g.text)
        ]
    few = len(doubted) <= (1 - MIN_VERIFIED) * len(inked)
    return few and not any(glyph.text.isdecimal() for glyph in doubted)
