"""How well an OCR layer reads the picture under it."""

from dataclasses import replace
from unicodedata import bidirectional

import numpy as np

from textlayer.evidence.boxes import around
from textlayer.evidence.ink.look import Look
from textlayer.evidence.ocr.matching import FACES, cut_words, draw_words, likeness
from textlayer.evidence.ocr.placing import best_scaling, best_shift, doubled_share, skewed_like
from textlayer.evidence.ocr.sample import Sample, take_sample
from textlayer.evidence.ocr.slips import misreading
from textlayer.evidence.ocr.wording import nonsense
from textlayer.evidence.text import words
from textlayer.model.glyphs import Floats, Ints
from textlayer.model.ocr import Fit, Reading
from textlayer.model.page import Page, Raster

# A glance at a few words in two faces settles most sound layers. A study tells a share to a tenth.
GLANCE_WORDS, GLANCE_FACES, STUDY_WORDS = 12, 2, 64
# Right words score about 0.85, upside-down or foreign look-alikes 0.65, and unrelated words 0.55.
MATCH = 0.74
# Shares of unmatched words. Loose boxes, rules and italics leave up to a fifth in a sound layer.
GLANCE_MISSES, NOISY, UNREADABLE = 0.2, 0.3, 0.4
# Words that score within this of unrelated ones have nothing to do with the picture.
NEAR_CHANCE = 0.08
# Wording this far from any language's fails a layer that is merely noisy.
SHEER_NONSENSE = 2
# Where a share of the words score the first, the face is no excuse for as many under the second.
CLEAR_MATCH, NO_MATCH = 0.8, 0.66
# Pixels to the em. Finer print is rendered again at the second, within a bound.
LEGIBLE_EM, CLEAR_EM = 9, 14
# Columns searched on each side of a word: for boxes that are a letter or two off, and for layers
# that place whole lines and let the words drift.
LOOSE_SLACK, DRIFT_SLACK = 22, 96
# Ems searched above and below, for level lines of OCR on a scan that slopes.
WOBBLE = 0.5
# Under this many words, a share is too rough to fail a layer on unless nearly all are unmatched.
FEW_WORDS = 24
# Ems. A layer that is off by less still selects the right line, and most of the right word.
HARMLESS_SHIFT = 0.5, 2  # across the lines, and along them
DOUBLED = 0.2  # of the words: boxes of neighbours overlap by less
MIN_LETTERS = 3  # a shorter word matches anything, and a row of dots nothing

_WHY = "the OCR layer stands for fine print"


def read_layer(page: Page, layer: Ints, look: Look) -> Reading:
    glance = skewed_like(take_sample(page, layer, GLANCE_WORDS), look)
    drawn = draw_words(page, glance, FACES[:GLANCE_FACES])
    if (
        likeness(drawn, cut_words(glance, look.raster, LOOSE_SLACK)) < MATCH
    ).mean() <= GLANCE_MISSES:
        reading = Reading(Fit.SOUND)
    else:
        reading = _study(page, layer, look)
    if reading.fit in (Fit.SOUND, Fit.NOISY) and not reading.shift:
        reading = misreading(page, layer, look) or reading
    if reading.fit not in (Fit.RUBBISH, Fit.UNRELATED) and doubled_share(page, glance) >= DOUBLED:
        sample = take_sample(page, layer, STUDY_WORDS)
        if (share := doubled_share(page, sample)) >= DOUBLED:
            return Reading(Fit.DOUBLED, share)
    return reading


def _study(page: Page, layer: Ints, look: Look) -> Reading:
    sample = skewed_like(take_sample(page, layer, STUDY_WORDS), look)
    telling = np.array([sum(map(str.isalnum, text)) >= MIN_LETTERS for text in sample.texts])
    if 4 * telling.sum() >= len(sample):
        sample = sample[telling]
    boxes = page.placements.boxes[layer]
    raster = _legible(page, sample, look, boxes)
    drawn, seen = draw_words(page, sample, FACES), cut_words(sample, raster)
    scores = likeness(drawn, seen)
    missed = _missed(scores)
    if missed < NOISY:
        return Reading(Fit.SOUND)

    shift = best_shift(boxes, look)
    if _missed(likeness(drawn, cut_words(sample, raster, shift=shift))) < NOISY:
        harmless = _is_harmless(shift, sample)
        return Reading(Fit.SOUND if harmless else Fit.SHIFTED, 1, shift=float(np.hypot(*shift)))
    tries = [scores, likeness(drawn, cut_words(sample, raster, DRIFT_SLACK))]
    for ems in (-WOBBLE, WOBBLE):
        moved = replace(sample, start=sample.start + np.float32(ems) * sample.down)
        tries.append(likeness(drawn, cut_words(moved, raster)))
    best = np.max(tries, axis=0)
    if _missed(best) < NOISY:
        return Reading(Fit.SOUND)
    if distance := _distance_if_scaled(page, sample, drawn, look):
        return Reading(Fit.SHIFTED, 1, shift=distance)

    if page.placements.replaced[layer].mean() >= NOISY:  # ActualText speaks for these glyphs
        return Reading(Fit.UNCONFIRMED, missed)
    chance = likeness(np.roll(drawn, 1, axis=1), seen)
    by_chance = np.median(best) < MATCH and np.median(scores - chance) < NEAR_CHANCE
    if _is_rubbish(missed, len(sample), nonsense(page, layer)):
        fit = Fit.RUBBISH
    elif (by_chance or _is_partly_unrelated(best)) and not _is_arabic(sample):
        fit = Fit.UNRELATED
    else:
        fit = Fit.NOISY if missed < 1 - NOISY else Fit.UNCONFIRMED
    return Reading(fit, missed, tuple(sample[scores < MATCH].rows))


def _legible(page: Page, sample: Sample, look: Look, boxes: Floats) -> Raster:
    """The picture, at a scale at which the sampled words can be told apart."""
    em, scale = float(np.median(np.hypot(*sample.down.T))), look.raster.scale
    if em * scale >= LEGIBLE_EM or em * look.closest_scale < LEGIBLE_EM:
        return look.raster
    region = around(page, boxes, margin=CLEAR_EM * em)
    return page.source.render(_WHY, min(CLEAR_EM / em, look.closest_scale), region, text=False)


def _distance_if_scaled(page: Page, sample: Sample, drawn: Floats, look: Look) -> float:
    """How far off a layer lies that was laid out for another resolution. 0 for any other."""
    if not len(look.lines):
        return 0
    boxes = page.placements.boxes[words(page).inked]  # with the words that lie on bare paper
    across = int(abs(sample.down).sum(axis=0).argmax())
    scale, offset = best_scaling(boxes, look, across)
    offset += best_shift(boxes * scale + np.tile(offset, 2), look)
    start = sample.start * scale + offset
    scaled = replace(sample, start=start, along=sample.along * scale, down=sample.down * scale)
    if _missed(likeness(drawn, cut_words(scaled, look.raster, LOOSE_SLACK))) >= NOISY:
        return 0
    return float(np.median(np.hypot(*(start - sample.start).T)))


def _is_rubbish(missed: float, sampled: int, nonsense: float) -> bool:
    if sampled < FEW_WORDS:
        return missed >= 1 - NOISY and nonsense >= 1
    return nonsense >= (1 if missed >= UNREADABLE else SHEER_NONSENSE)


def _is_partly_unrelated(scores: Floats) -> bool:
    shares = (scores >= CLEAR_MATCH).mean(), (scores < NO_MATCH).mean()
    return len(scores) >= FEW_WORDS and min(shares) >= NOISY


def _missed(scores: Floats) -> float:
    return float((scores < MATCH).mean())


def _is_arabic(sample: Sample) -> bool:
    """Its hands differ so much that right words in Nastaliq look like no words in Naskh."""
    text = "".join(sample.texts)
    return 2 * sum(bidirectional(character) == "AL" for character in text) > len(text)


def _is_harmless(shift: tuple[float, float], sample: Sample) -> bool:
    x, y = np.median(sample.down, axis=0).tolist()
    across, along = abs(shift[0] * x + shift[1] * y), abs(shift[0] * y - shift[1] * x)
    em_squared: float = x * x + y * y
    return bool(
        across <= HARMLESS_SHIFT[0] * em_squared and along <= HARMLESS_SHIFT[1] * em_squared
    )
