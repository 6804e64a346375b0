"""Tells an ActualText that repairs its glyphs' text from one that contradicts the page."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from textlayer.evidence.shapes.glyph_looks import looks_at
from textlayer.evidence.shapes.looks import AGREES
from textlayer.evidence.text import page_text
from textlayer.model.glyphs import REPLACEMENT, ActualText, Break, Glyph
from textlayer.model.page import Page, once_per_page

MIN_VERIFIED = 0.9  # of a span's distinct glyphs, before they count as what the page shows
# Shaped scripts are drawn in parts and out of order, so their glyphs never spell the text.
_SHAPED = "[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufefc]"
_MARKUP = r"\\[a-zA-Z]|\$.+\$|<math"  # the source of a formula, put there for screen readers
_NUMBER = r"(?:(?<![\w.])-)?\d+(?:[.,]\d+)*"


class Conflict(NamedTuple):
    span: ActualText
    shows: str
    changes_number: bool

    @property
    def added(self) -> int:
        """How many letters it adds, if it keeps every word that is shown. Else 0."""
        said, shown = (
            [_letters(word) for word in re.findall(r"\w+", text)]
            for text in (self.span.text, self.shows)
        )
        remaining = iter(said)
        keeps = all(word in remaining for word in shown)
        return len("".join(said)) - len("".join(shown)) if keeps else 0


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
                    and _is_shown(page, drawn[span.start : span.stop])
                ):
                    said, own = _numbers(span.text), _numbers(_own_text(span, drawn))
                    yield Conflict(
                        span, _spaced(page, span, drawn), bool(said and own and said != own)
                    )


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
    if own == span.text or not _letters(own) or re.search(_MARKUP, span.text):
        return False
    if _numbers(own) and _numbers(own) != _numbers(span.text):
        return True
    return _letters(own) != _letters(span.text) and not re.search(_SHAPED, own + span.text)


def _letters(text: str) -> str:
    """What is left without case, accents, ligatures, spaces and punctuation."""
    return "".join(filter(str.isalnum, normalize("NFKD", normalize("NFKD", text).casefold())))


def _numbers(text: str) -> list[str]:
    plain = re.sub("[−–]", "-", normalize("NFKC", text))
    return re.findall(_NUMBER, re.sub(r"(?<=\d)\s+(?=\d)", "", plain))


def _is_shown(page: Page, glyphs: list[Glyph]) -> bool:
    """Whether the shapes bear out the glyphs' own text. If not, the ActualText is a repair."""
    inked = [glyph for glyph in dict.fromkeys(glyphs) if not glyph.text.isspace()]
    if not all(glyph.text.isprintable() and REPLACEMENT not in glyph.text for glyph in inked):
        return False
    looks = looks_at(page, inked)
    doubted = [glyph for glyph in inked if looks[glyph].doubt >= AGREES]
    few = len(doubted) <= (1 - MIN_VERIFIED) * len(inked)
    return few and not any(glyph.text.isdecimal() for glyph in doubted)
