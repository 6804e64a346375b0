"""Tells an ActualText that repairs its glyphs' text from one that contradicts the page."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import partial
from itertools import groupby, pairwise, takewhile
from operator import eq
from typing import NamedTuple
from unicodedata import category, normalize

import numpy as np

from textlayer.evidence.excerpts import Rewrite
from textlayer.evidence.printable import unprintable_count
from textlayer.evidence.shapes.alphabet import shape_of, shapes_allowed
from textlayer.evidence.shapes.glyph_matches import matches_of
from textlayer.evidence.shapes.matching import AGREES, LEANS
from textlayer.evidence.text import line_numbers, words
from textlayer.model.glyphs import ActualText, Break, Glyph, Mask, is_printable
from textlayer.model.page import Page, once_per_page

MIN_VERIFIED = 0.75  # of a word's distinct glyphs, before they count as what the page shows
# Shaped scripts are drawn in parts and out of order, so their glyphs seldom spell the text.
# There, a span is in conflict only if it lacks many of the letters drawn.
MIN_UNSAID_LETTERS, UNSAID_SHARE = 2, 0.4
LONG_SHAPED_SPAN = 12  # letters; no shape can bear out a cluster, but so many cannot all be wrong
MOST_ALIGNED_WORDS = 1000  # aligning takes quadratic time, so longer changes are quoted as one
COPY_DISTANCE = 0.3  # ems between a letter and its shadow
PHRASE_WORDS = 3  # fewer, blanked on a line of their own, are a label or a page number

_SHAPED = "[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufefc]"
_MARKUP = r"\\[a-zA-Z]|^\$.+\$$|<math"  # the source of a formula, put there for screen readers
_NUMBER = r"(?:(?<![\w.])-)?\d+(?:[.,]\d+)*"
_SIGNS = "%‰<>≤≥±"  # these change a meaning, as currency signs do
_PUNCTUATION = ".,:;!?-/()[]+="
_LIGATURE_LETTERS = "[fijlth]"


class Effect(Enum):
    """What an ActualText does to some words of the page, the gravest first."""

    CHANGES_NUMBER = auto()
    CHANGES_WORD = auto()
    DROPS_WORD = auto()
    DROPS_LINE = auto()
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
            if _letters(_own_text(page, span)):  # what is mostly junk repairs nothing
                yield Change(Effect.CHANGES_WORD, span)
        else:
            for part in _changed_words(page, span):
                own = _spaced(page, part)
                if not _reads_alike(own, part.text) and _is_shown(page, part):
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
            restored = Counter(_plain(span.text)) - Counter(_plain(_own_text(page, span)))
            marks = (
                c for c in restored.elements() if c.isdecimal() or c in _PUNCTUATION or _is_sign(c)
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
    ]


def _differing(page: Page) -> list[ActualText]:
    """A word's text may sit on one of its parts, as with a drop capital or a line's last word."""
    spans = [span for span in _replacing(page) if _differs(_own_text(page, span), span.text)]
    stretch = np.cumsum([0, *(one.stop != other.start for one, other in pairwise(spans))])
    touching = groupby(zip(stretch.tolist(), spans, strict=False), lambda pair: pair[0])
    groups = [*pairwise(spans), *(tuple(span for _, span in group) for _, group in touching)]
    sound = {
        span
        for group in groups
        if len(group) > 1
        and _key("".join(_own_text(page, span) for span in group))
        == _key("".join(span.text for span in group))
        for span in group
    }
    return [span for span in spans if span not in sound]


def _differs(own: str, said: str) -> bool:
    if re.search(_MARKUP, said) and not re.search(_MARKUP, own):
        return False
    if _changes_numbers(own, said):
        return True
    shown_key, said_key = _key(own), _key(said)
    if not shown_key:  # an icon may be named, but words may not ride on a space or a stop
        return not own.strip(" .,;:") and bool(said_key)
    if not re.search(_SHAPED, own + said):
        return shown_key != said_key
    unsaid = (Counter(shown_key) - Counter(said_key)).total()
    added_word = len(said.split()) > len(own.split()) and len(said_key) > len(shown_key) + 1
    return added_word or unsaid >= max(MIN_UNSAID_LETTERS, UNSAID_SHARE * len(shown_key))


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
    if not shown or re.search(_SHAPED, span.text):
        yield span
        return
    for first, last, start, stop in _differences([word.text for word in shown], said):
        if first == last:
            if last < len(shown):
                last, stop = last + 1, stop + 1
            else:
                first, start = first - 1, start - 1
        part = ActualText(shown[first].start, shown[last - 1].stop, " ".join(said[start:stop]))
        if _differs(_spaced(page, part), part.text):
            yield part


def _differences(shown: list[str], said: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Where two lists of words differ: a start and a stop in each."""
    one, other = ([(_key(word), *_numbers(word)) for word in side] for side in (shown, said))
    if max(len(one), len(other)) > MOST_ALIGNED_WORDS:
        alike = sum(1 for _ in takewhile(bool, map(eq, one, other)))
        yield alike, len(one), alike, len(other)
        return
    for tag, *places in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        if tag != "equal":
            yield places[0], places[1], places[2], places[3]


def _reads_alike(own: str, said: str) -> bool:
    """Repairs that no shape can confirm: of a look-alike, a ligature, or a hyphenated word."""
    if len(own) == len(said) and all(
        shape_of(meant) in shapes_allowed(drawn) for drawn, meant in zip(own, said, strict=True)
    ):
        return not _changes_numbers(own, said) or len(_numbers(own)) != len(_numbers(said))
    if len(own) == 1 and not own.isdecimal() and set(said) == {own}:
        return True  # InDesign doubles the character of a bullet
    bare = [re.sub(_LIGATURE_LETTERS, "", _key(text)) for text in (own, said)]
    restores_ligature = len(said) > len(own) and bare[0] == bare[1] and " " not in said
    return (restores_ligature and own.isalpha()) or bool(re.fullmatch(r"[^\W\d]-", own))


def _effect(page: Page, span: ActualText, own: str) -> Effect:
    if not span.text:
        return Effect.DROPS_WORD
    if _changes_numbers(own, span.text):
        # Digits that are cut off at the edge of a cell are not all shown.
        is_cut_off = page.placements.clipped[span.start : span.stop].any()
        return Effect.SPELLS_OUT if is_cut_off or not _numbers(span.text) else Effect.CHANGES_NUMBER
    return Effect.SPELLS_OUT if _spells_out(own, span.text) else Effect.CHANGES_WORD


def _spells_out(own: str, said: str) -> bool:
    """Whether an abbreviation or a sign is given in full, as "Dr.", "WHO", "5 kg" or "€" may be."""
    short, full = _letters(own), _letters(said)
    if any(map(_is_sign, own)):
        return len(full) > len(short) and not any(map(_is_sign, said))
    is_short = own.endswith(".") or own.isupper() or not re.search("[aeiouy]|[^a-z]", short)
    if not (short and is_short) or short[0] != full[:1] or short in map(_letters, said.split()):
        return False
    rest = iter(full)
    return all(letter in rest for letter in short)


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
    reach = COPY_DISTANCE * page.runs.size[placements.run[row]]
    near = np.hypot(placements.x - placements.x[row], placements.y - placements.y[row]) < reach
    return any(
        drawn[other].text == drawn[row].text for other in np.flatnonzero(near & _given(page))
    )


def _changes_numbers(own: str, said: str) -> bool:
    """Glyphs need have no spaces between them, so that alone makes no other number."""
    shown = _numbers(own)
    return bool(shown) and shown != _numbers(said) and _signed_digits(own) != _signed_digits(said)


def _signed_digits(text: str) -> list[str]:
    return re.findall(r"-?\d+(?:[.,]\d+)*", "".join(_plain(text).split()))


def _numbers(text: str) -> list[str]:
    return re.findall(_NUMBER, re.sub(r"(?<=\d)\s+(?=\d)", "", _plain(text)))


def _plain(text: str) -> str:
    return re.sub("[−–]", "-", normalize("NFKC", text))


def _is_sign(character: str) -> bool:
    return character in _SIGNS or category(character) == "Sc"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, _key(text)))


def _key(text: str) -> str:
    """What is left without case, accents, ligatures, spaces and punctuation."""
    folded = normalize("NFKD", normalize("NFKD", text).casefold())
    return "".join([c for c in folded if c.isalnum() or _is_sign(c)])


def _is_shown(page: Page, span: ActualText) -> bool:
    """Whether the shapes bear out the glyphs' own text. If not, the ActualText is a repair."""
    glyphs = list(dict.fromkeys(_glyphs(page, span)))
    matches = matches_of(page, glyphs)
    is_long = len(_letters(_own_text(page, span))) >= LONG_SHAPED_SPAN
    doubts = [
        (glyph, matches[glyph].doubt) for glyph in glyphs if all(map(is_printable, glyph.text))
    ]
    wrong = len(glyphs) - sum(doubt < LEANS for _, doubt in doubts)
    if re.search(_SHAPED, _own_text(page, span)):
        unsure = wrong if is_long else len(glyphs) - sum(doubt < AGREES for _, doubt in doubts)
        return unsure <= is_long * len(glyphs) // 10
    unsure_glyphs = [glyph for glyph, doubt in doubts if doubt >= AGREES]
    few = len(unsure_glyphs) <= (1 - MIN_VERIFIED) * len(glyphs)
    return not wrong and few and not any(glyph.text.isdecimal() for glyph in unsure_glyphs)
