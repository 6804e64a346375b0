"""How well an OCR layer reads the picture under it."""

from collections.abc import Callable
from dataclasses import replace
from unicodedata import bidirectional

import numpy as np

from textlayer.evidence.boxes import around
from textlayer.evidence.ink.render import InkRender
from textlayer.evidence.ocr.comparison import Comparison
from textlayer.evidence.ocr.letters import check_letters
from textlayer.evidence.ocr.matching import CLEAR_MATCH, MATCH, missed_share
from textlayer.evidence.ocr.placing import best_scaling, best_shift, doubled_share
from textlayer.evidence.ocr.sample import Sample
from textlayer.evidence.ocr.scarce_letters import misread_alike
from textlayer.evidence.ocr.searching import found_share
from textlayer.evidence.ocr.tables import unsaid_cells
from textlayer.evidence.ocr.wording import malformed_share
from textlayer.evidence.text import words
from textlayer.model.glyphs import Ints
from textlayer.model.ocr import Fit, Reading
from textlayer.model.page import Page

# Shares of unmatched words, both beyond what a sound layer leaves.
NOISY, UNREADABLE = 0.3, 0.4
PROMISING = 0.6  # of the few words, unmatched: with more, the full sample is not tried
# Words that score within this of unrelated ones have nothing to do with the picture.
NEAR_CHANCE = 0.08
# OCR that cannot read leaves a fifth or more of its words malformed, and sound OCR a thirtieth.
MALFORMED, BADLY_MALFORMED = 0.1, 0.2
# Where a share of the words match clearly, the face is no excuse for as many that score under this.
NO_MATCH = 0.66
SOME_IN_PLACE = 0.06  # of the words: so many clear matches are no chance
# Under this many words, a share is too rough to fail a layer on unless nearly all are unmatched.
FEW_WORDS = 24
# Ems. A layer that is off by less still selects the right line, and most of the right word.
HARMLESS_SHIFT = 0.5, 2  # across the lines, and along them
NO_MOVE = 0.3  # ems: words are sought this far from their places anyway
DOUBLED = 0.2  # of the words: boxes of neighbours overlap by less
# So many phrases are searched for, and this share of them must be found. Another page's can reach
# a fifth of the few, but only a tenth of the many, which are tried if the few leave any hope.
SEARCHES, HOPELESS = ((16, 0.25), (64, 0.16)), 0.05
LONG_LAYER = 600  # glyphs: in fewer, more phrases would only overlap
# Of a table's cells. A page's stray marks and the labels of its figures come to less.
UNSAID_CELLS = 0.3
NOTICEABLE = 0.1  # of the words, misread

Case = Callable[[Comparison], Reading | None]


def read_layer(page: Page, layer: Ints, render: InkRender) -> Reading:
    comparison = Comparison(page, layer, render)
    reading = _first(comparison, _MATCHES) or _unmatched(comparison)
    if reading.fit in (Fit.RUBBISH, Fit.UNRELATED):
        return reading
    if doubled := _doubled(comparison):
        return doubled
    if reading.fit in (Fit.SHIFTED, Fit.ELSEWHERE) or _is_replaced(comparison):
        return reading
    reading = _with_letters_checked(comparison, reading)
    gaps = None if reading.shift else _cells_left_out(comparison)
    if gaps and (reading.fit is not Fit.MISREAD or gaps.share > reading.share):
        return gaps
    return reading


def _first(comparison: Comparison, cases: tuple[Case, ...]) -> Reading | None:
    return next(filter(None, (case(comparison) for case in cases)), None)


def _plainly_sound(comparison: Comparison) -> Reading | None:
    return Reading(Fit.SOUND) if comparison.quick_misses() < NOISY else None


def _in_place(comparison: Comparison) -> Reading | None:
    return Reading(Fit.SOUND) if missed_share(comparison.scores) < NOISY else None


def _moved_as_a_whole(comparison: Comparison) -> Reading | None:
    if np.hypot(*comparison.shift) < NO_MOVE * comparison.em:
        return None
    missed = comparison.shifted.quick_misses()
    if missed > PROMISING or (missed >= NOISY and missed_share(comparison.shifted.scores) >= NOISY):
        return None
    fit = Fit.SOUND if _is_harmless(comparison.shift, comparison.sample) else Fit.SHIFTED
    return Reading(fit, 1, shift=float(np.hypot(*comparison.shift)))


def _drifting(comparison: Comparison) -> Reading | None:
    return Reading(Fit.SOUND) if missed_share(comparison.nearby_scores) < NOISY else None


def _scaled(comparison: Comparison) -> Reading | None:
    """The layer was laid out for another resolution."""
    page, render, few = comparison.page, comparison.render, comparison.quick_sample
    if not len(render.lines):
        return None
    boxes = page.placements.boxes[words(page).inked]  # with the words that lie on bare paper
    across = int(abs(few.down).sum(axis=0).argmax())
    scale, offset = best_scaling(boxes, render, across)
    if abs(scale - 1) * np.ptp(boxes[:, across]) < comparison.em:
        return None
    offset += best_shift(boxes * scale + np.tile(offset, 2), render)
    start = few.start * scale + offset
    scaled = replace(few, start=start, along=few.along * scale, down=few.down * scale)
    if comparison.quick_misses(scaled) >= NOISY:
        return None
    return Reading(Fit.SHIFTED, 1, shift=float(np.median(np.hypot(*(start - few.start).T))))


def _in_a_layout_of_its_own(comparison: Comparison) -> Reading | None:
    page, layer = comparison.page, comparison.layer
    # Rubbish looks a little like the words that it was read from, and keeps their order.
    if not _is_near_chance(comparison) or malformed_share(page, layer) >= BADLY_MALFORMED:
        return None
    if (comparison.scores >= CLEAR_MATCH).mean() >= SOME_IN_PLACE:
        return None
    for count, enough in SEARCHES:
        if (found := found_share(page, layer, comparison.render, count)) >= enough:
            return Reading(Fit.ELSEWHERE, 1)
        if found <= HOPELESS or len(layer) < LONG_LAYER:
            break
    return None


# The ways in which a layer can have the picture's words, from the cheapest to test.
_MATCHES: tuple[Case, ...] = (
    _plainly_sound,
    _moved_as_a_whole,
    _in_place,
    _drifting,
    _scaled,
    _in_a_layout_of_its_own,
)


def _unmatched(comparison: Comparison) -> Reading:
    missed = missed_share(comparison.scores)
    if _is_replaced(comparison):
        return Reading(Fit.UNCONFIRMED, missed)
    if _is_rubbish(comparison):
        fit = Fit.RUBBISH
    elif _is_unrelated(comparison):
        fit = Fit.UNRELATED
    else:
        fit = Fit.NOISY if missed < 1 - NOISY else Fit.UNCONFIRMED
    return Reading(fit, missed, tuple(comparison.sample[comparison.scores < MATCH].rows))


def _is_replaced(comparison: Comparison) -> bool:
    """Whether ActualText speaks for the glyphs, so that their own texts do not matter."""
    return bool(comparison.page.placements.replaced[comparison.layer].mean() >= NOISY)


def _is_rubbish(comparison: Comparison) -> bool:
    missed = missed_share(comparison.scores)
    malformed = malformed_share(comparison.page, comparison.layer)
    if len(comparison.sample) < FEW_WORDS:
        return missed >= 1 - NOISY and malformed >= MALFORMED
    return malformed >= (MALFORMED if missed >= UNREADABLE else BADLY_MALFORMED)


def _is_unrelated(comparison: Comparison) -> bool:
    scores = comparison.nearby_scores
    in_part = min((scores >= CLEAR_MATCH).mean(), (scores < NO_MATCH).mean()) >= NOISY
    unrelated = _is_near_chance(comparison) or (in_part and len(scores) >= FEW_WORDS)
    return bool(unrelated and not _is_arabic(comparison.sample))


def _is_near_chance(comparison: Comparison) -> bool:
    lead = np.median(comparison.scores - comparison.chance_scores)
    return bool(np.median(comparison.nearby_scores) < MATCH and lead < NEAR_CHANCE)


def _doubled(comparison: Comparison) -> Reading | None:
    if doubled_share(comparison.page, comparison.quick_sample) < DOUBLED:
        return None
    share = doubled_share(comparison.page, comparison.sample)
    return Reading(Fit.DOUBLED, share) if share >= DOUBLED else None


def _with_letters_checked(comparison: Comparison, reading: Reading) -> Reading:
    """A word with a wrong letter or two still matches the picture as a whole."""
    comparison = comparison.shifted if reading.shift else comparison
    check = check_letters(comparison)
    rows = misread_alike(comparison)
    alike = len(rows) / len(comparison.sample) if rows else 0
    if (share := max(check.wrong_words, alike)) >= NOTICEABLE:
        return Reading(Fit.MISREAD, share, (check.wrong, *rows), reading.shift)
    if check.is_clean and reading.fit is not Fit.SOUND and _has_one_face(comparison.sample):
        reading = Reading(Fit.SOUND)
    return replace(reading, letters_checked=check.is_telling)


def _has_one_face(sample: Sample) -> bool:
    """Scripts without capitals are drawn in a single face, which the print may be quite unlike."""
    text = "".join(sample.texts)
    cased = sum(letter.lower() != letter.upper() for letter in text)
    return 2 * cased < sum(map(str.isalpha, text))


def _cells_left_out(comparison: Comparison) -> Reading | None:
    if not comparison.is_level:
        return None
    cells, said = unsaid_cells(comparison.page, comparison.render, comparison.em)
    share = len(cells) / (len(cells) + said)
    if share < UNSAID_CELLS:
        return None
    return Reading(Fit.PARTIAL, share, box=around(comparison.page, cells))


def _is_arabic(sample: Sample) -> bool:
    """Arabic styles differ so much that right words in Nastaliq do not match ours in Naskh."""
    text = "".join(sample.texts)
    return 2 * sum(bidirectional(character) == "AL" for character in text) > len(text)


def _is_harmless(shift: tuple[float, float], sample: Sample) -> bool:
    x, y = np.median(sample.down, axis=0).tolist()
    across, along = abs(shift[0] * x + shift[1] * y), abs(shift[0] * y - shift[1] * x)
    em_squared: float = x * x + y * y
    return bool(
        across <= HARMLESS_SHIFT[0] * em_squared and along <= HARMLESS_SHIFT[1] * em_squared
    )
