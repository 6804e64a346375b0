"""Tells an ActualText that repairs its glyphs' text from one that contradicts the page."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from textlayer.evidence.encoding.rewording import (
    SHAPED,
    changes_numbers,
    differs,
    folded,
    is_sign,
    is_symbol,
    letters_in,
    normalised,
    numbers_in,
    reads_alike,
    spells_out,
    unsaid_words,
    word_differences,
)
from textlayer.evidence.encoding.right_to_left import has_right_to_left
from textlayer.evidence.excerpts import Rewrite
from textlayer.evidence.printable import unprintable_count
from textlayer.evidence.shapes.glyph_matches import matches_of
from textlayer.evidence.shapes.matching import AGREES, LEANS
from textlayer.evidence.text import line_numbers, words
from textlayer.model.glyphs import ActualText, Break, Glyph, Mask, is_printable
from textlayer.model.page import Page, once_per_page

MIN_VERIFIED = 0.75  # of a word's distinct glyphs, before they count as what the page shows
LONG_SHAPED_SPAN = 12  # letters; no shape can bear out a cluster, but so many cannot all be wrong
COPY_DISTANCE = 0.3  # ems between a letter and its shadow
PHRASE_WORDS = 3  # fewer, blanked on a line of their own, are a label or a page number

_PUNCTUATION = ".,:;!?-/()[]+="
_PARTNERS = ("<>", "><", "≤≥", "≥≤")


class Effect(Enum):
    """What an ActualText does to some words of the page, the gravest first."""

    CHANGES_NUMBER = auto()
    CHANGES_WORD = auto()
    DROPS_WORD = auto()
    DROPS_LINE = auto()
    LOSES_SYMBOL = auto()
    SPELLS_OUT = auto()
    DROPS_LABEL = auto()


class Change(NamedTuple):
    effect: Effect
    span: ActualText
    """The words that differ, and what is said in their place."""


class _Word(NamedTuple):
    start: int
    stop: int
    text: str


def conflicts(page: Page) -> Iterator[Change]:
    for span in _differing(page):
        if not span.text.strip():
            if (effect := _effect_of_blank(page, span)) and _is_shown(page, span):
                yield Change(effect, span)
        elif 2 * unprintable_count(page, span.text) > len("".join(span.text.split())):
            if letters_in(own := _own_text(page, span)):  # what is mostly junk repairs nothing
                yield Change(Effect.LOSES_SYMBOL if is_symbol(own) else Effect.CHANGES_WORD, span)
        else:
            for part in _changed_words(page, span):
                own = _spaced(page, part)
                is_harmless = reads_alike(own, part.text) or _is_bullet(page, part, own)
                if not is_harmless and _is_shown(page, part):
                    yield Change(_effect(page, part, own), part)


def repairs(page: Page) -> Iterator[tuple[ActualText, str]]:
    """The spans that mend a wrong or missing character, with the digits and marks they restore."""
    spans = _replacing(page)
    glyphs = list(dict.fromkeys(g for span in spans for g in _glyphs(page, span)))
    matches = matches_of(page, glyphs)
    wrong = {g for g in glyphs if matches[g].doubt >= LEANS or not all(map(is_printable, g.text))}
    wrong |= {glyph for glyph in glyphs if glyph.text.isspace() and matches[glyph].shape.strip()}
    for span in spans:
        if not wrong.isdisjoint(_glyphs(page, span)) and not unprintable_count(page, span.text):
            restored = Counter(normalised(span.text)) - Counter(normalised(_own_text(page, span)))
            marks = (
                c for c in restored.elements() if c.isdecimal() or c in _PUNCTUATION or is_sign(c)
            )
            yield span, "".join(marks)


def both_readings(page: Page, spans: list[ActualText]) -> tuple[Mask, Rewrite, Rewrite]:
    """The placements of some spans, and how the page reads with them and without them."""
    affected = np.zeros(len(page.placements), bool)
    said = {}
    for span in spans:
        affected[span.start : span.stop] = True
        said[span.start] = span.text

    def reading(row: int, piece: str, honoured: bool) -> str:
        if not affected[row]:
            return piece
        space = "" if page.placements.breaks[row] == Break.NONE else " "
        return space + (said.get(row, "") if honoured else _drawn(page)[row].copied)

    return affected, partial(reading, honoured=True), partial(reading, honoured=False)


@once_per_page
def _drawn(page: Page) -> list[Glyph]:
    return [page.glyphs[index] for index in page.placements.glyph.tolist()]


def _glyphs(page: Page, span: ActualText) -> list[Glyph]:
    return _drawn(page)[span.start : span.stop]


def _own_text(page: Page, span: ActualText) -> str:
    return "".join([glyph.text for glyph in _glyphs(page, span)])


def _spaced(page: Page, span: ActualText) -> str:
    return " ".join(word.text for word in _shown_words(page, span))


@once_per_page
def _replacing(page: Page) -> list[ActualText]:
    """The spans over glyphs that differ from them by more than white space."""
    return [
        span
        for span in page.actual_texts
        if span.start < span.stop
        and "".join(span.text.split()) != "".join(_own_text(page, span).split())
        and not _is_mirrored(page, span)
    ]


def _is_mirrored(page: Page, span: ActualText) -> bool:
    """Right-to-left text draws a sign such as < with the glyph of its partner."""
    return _own_text(page, span) + span.text in _PARTNERS and has_right_to_left(page)


def _differing(page: Page) -> list[ActualText]:
    """A word's text may sit on one of its parts, as with a drop capital or a line's last word."""
    spans = [
        span
        for span in _replacing(page)
        if differs(_own_text(page, span), span.text)
        or (len(span.text.split()) >= PHRASE_WORDS and re.search(SHAPED, span.text))
    ]
    stretch = np.cumsum([0, *(one.stop != other.start for one, other in pairwise(spans))])
    touching = groupby(zip(stretch.tolist(), spans, strict=False), lambda pair: pair[0])
    groups = [*pairwise(spans), *(tuple(span for _, span in group) for _, group in touching)]
    sound = {
        span
        for group in groups
        if len(group) > 1
        and folded("".join(_own_text(page, span) for span in group))
        == folded("".join(span.text for span in group))
        for span in group
    }
    return [span for span in spans if span not in sound]


def _shown_words(page: Page, span: ActualText) -> list[_Word]:
    found: list[_Word] = []
    breaks = page.placements.breaks[span.start : span.stop].tolist()
    for row, (glyph, gap) in enumerate(zip(_glyphs(page, span), breaks, strict=True), span.start):
        if glyph.text.isspace():
            continue
        if found and found[-1].stop == row and gap == Break.NONE:
            found[-1] = _Word(found[-1].start, row + 1, found[-1].text + glyph.text)
        else:
            found.append(_Word(row, row + 1, glyph.text))
    return found


def _changed_words(page: Page, span: ActualText) -> Iterator[ActualText]:
    """Narrows a span down to the words that differ. An added word goes with its neighbour."""
    shown, said = _shown_words(page, span), span.text.split()
    if not shown or re.search(SHAPED, span.text):
        if differs(_spaced(page, span), span.text):
            yield span
        else:
            for index, instead in unsaid_words([word.text for word in shown], said):
                yield ActualText(shown[index].start, shown[index].stop, instead)
        return
    for first, last, start, stop in word_differences([word.text for word in shown], said):
        if first == last:
            if last < len(shown):
                last, stop = last + 1, stop + 1
            else:
                first, start = first - 1, start - 1
        part = ActualText(shown[first].start, shown[last - 1].stop, " ".join(said[start:stop]))
        if differs(_spaced(page, part), part.text):
            yield part


def _is_bullet(page: Page, span: ActualText, own: str) -> bool:
    """Word's "o" may be given as a bullet, and InDesign gives a list's label on a space."""
    if page.placements.breaks[span.start] < Break.LINE:
        return False
    said = folded(span.text)
    if own:
        return len(own) == 1 and bool(span.text) and not said
    following = _own_text(page, ActualText(span.stop, span.stop + 2 * len(span.text), ""))
    return len(said) == 1 or folded(following).startswith(said)


def _effect(page: Page, span: ActualText, own: str) -> Effect:
    if not span.text:
        return Effect.DROPS_WORD
    if unprintable_count(page, span.text) and is_symbol(
        "".join((Counter(own) - Counter(span.text)).elements())
    ):
        return Effect.LOSES_SYMBOL
    if changes_numbers(own, span.text):
        # Digits that are cut off at the edge of a cell are not all shown.
        is_cut_off = page.placements.clipped[span.start : span.stop].any()
        return (
            Effect.SPELLS_OUT if is_cut_off or not numbers_in(span.text) else Effect.CHANGES_NUMBER
        )
    return Effect.SPELLS_OUT if spells_out(own, span.text) else Effect.CHANGES_WORD


def _effect_of_blank(page: Page, span: ActualText) -> Effect | None:
    shown = _shown_words(page, span)
    if not shown or (_is_a_copy(page, shown[0].start) and _is_a_copy(page, shown[-1].stop - 1)):
        return None
    line = line_numbers(page)
    start, stop = line.searchsorted([line[span.start], line[span.stop - 1] + 1]).tolist()
    given = _given(page)
    before, after = given[start : span.start].any(), given[span.stop : stop].any()
    is_line_number = not before and len(shown) == 1 and shown[0].text.isdecimal()
    if (before or after) and not is_line_number:
        return Effect.DROPS_WORD
    return Effect.DROPS_LINE if len(shown) >= PHRASE_WORDS else Effect.DROPS_LABEL


@once_per_page
def _given(page: Page) -> Mask:
    """The placements with ink that no ActualText blanks."""
    given = words(page).inked.copy()
    for span in page.actual_texts:
        given[span.start : span.stop] &= bool(span.text.strip())
    return given


def _is_a_copy(page: Page, row: int) -> bool:
    """Text drawn twice, for boldness or a shadow, rightly has one copy blanked."""
    placements, drawn = page.placements, _drawn(page)
    reach = COPY_DISTANCE * page.sizes[row]
    near = np.hypot(placements.x - placements.x[row], placements.y - placements.y[row]) < reach
    return any(
        drawn[other].text == drawn[row].text for other in np.flatnonzero(near & _given(page))
    )


def _is_shown(page: Page, span: ActualText) -> bool:
    """Whether the shapes bear out the glyphs' own text. If not, the ActualText is a repair."""
    glyphs = list(dict.fromkeys(_glyphs(page, span)))
    matches = matches_of(page, glyphs)
    is_long = len(letters_in(_own_text(page, span))) >= LONG_SHAPED_SPAN
    doubts = [
        (glyph, matches[glyph].doubt) for glyph in glyphs if all(map(is_printable, glyph.text))
    ]
    wrong = len(glyphs) - sum(doubt < LEANS for _, doubt in doubts)
    if re.search(SHAPED, _own_text(page, span)):
        unsure = wrong if is_long else len(glyphs) - sum(doubt < AGREES for _, doubt in doubts)
        return unsure <= is_long * len(glyphs) // 10
    unsure_glyphs = [glyph for glyph, doubt in doubts if doubt >= AGREES]
    few = len(unsure_glyphs) <= (1 - MIN_VERIFIED) * len(glyphs)
    return not wrong and few and not any(glyph.text.isdecimal() for glyph in unsure_glyphs)
