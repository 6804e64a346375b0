"""A sample of a layer's words beside the picture. Each measurement is made when first asked for."""

from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from textlayer.evidence.boxes import around
from textlayer.evidence.ink.render import InkRender
from textlayer.evidence.ocr.matching import (
    CLEAR_MATCH,
    FACES,
    SLACK,
    USUAL_MISSES,
    cut_words,
    draw_words,
    likeness,
    missed_share,
)
from textlayer.evidence.ocr.placing import best_shift, skewed_like
from textlayer.evidence.ocr.sample import WORD_EMS, Sample, is_letter, take_sample
from textlayer.evidence.ocr.tables import without_rules
from textlayer.model.glyphs import Floats, Ints
from textlayer.model.page import Page, Raster

# A few words settle most layers. The full sample, in the faces that suit those best, tells a share
# to a tenth.
QUICK_WORDS, FULL_WORDS, FULL_FACES = 12, 48, 2
MIN_LETTERS = 3  # a shorter word matches anything, and a row of dots nothing
# Pixels to the em. Finer print is rendered again at the second, within a bound.
LEGIBLE_EM, CLEAR_EM = 9, 14
# The print's em is between these multiples of its ink's height, whatever size the layer claims.
EMS_PER_INK_HEIGHT = 1.1, 2
# Columns searched on each side of a word: for boxes that are a letter or two off, and for layers
# that place whole lines and let the words drift.
LOOSE_SLACK, DRIFT_SLACK = 22, 96
# Ems searched above and below, for level lines of OCR on a scan that slopes.
WOBBLE = 0.5
ITALIC_SLANT = 0.2

_WHY = "the OCR layer stands for fine print"


class Comparison:
    def __init__(
        self, page: Page, layer: Ints, render: InkRender, offset: tuple[float, float] = (0, 0)
    ) -> None:
        self.page, self.layer, self.render = page, layer, render
        self._offset = np.array(offset, np.float32)
        self.boxes: Floats = page.placements.boxes[layer] + np.tile(self._offset, 2)
        self.quick_sample = self.take(layer, QUICK_WORDS)
        self._quick_drawn: dict[str, Floats] = {}

    def quick_misses(self, sample: Sample | None = None) -> float:
        """The share of the few words that do not match, in their own frames or in these.

        Faces are tried until the words plainly match, both as they lie and at the scan's slope.
        """
        sample, raster = sample or self.quick_sample, self.render.raster
        seen, best = [cut_words(sample, raster, LOOSE_SLACK)], np.zeros(len(sample), np.float32)
        for face, skewed in product(FACES, (False, True)):
            if skewed and len(seen) == 1:  # cut only once it is needed
                seen.append(cut_words(skewed_like(sample, self.render), raster, LOOSE_SLACK))
            best = np.maximum(best, likeness(self._few_in(face), seen[skewed]))
            if missed_share(best) <= USUAL_MISSES:
                break
        return missed_share(best)

    def _few_in(self, face: str) -> Floats:
        if face not in self._quick_drawn:
            self._quick_drawn[face] = draw_words(self.page, self.quick_sample.texts, [face])
        return self._quick_drawn[face]

    @cached_property
    def faces(self) -> list[str]:
        """Those that suit the print, the best first."""
        seen = cut_words(skewed_like(self.quick_sample, self.render), self.raster, LOOSE_SLACK)
        ranked = sorted(FACES, key=lambda face: -likeness(self._few_in(face), seen).mean())
        return ranked[:FULL_FACES]

    @cached_property
    def ink_height(self) -> float | None:
        """That of the picture's usual line, in points. None if too few were found to go by."""
        lines = self.render.lines
        if 4 * lines.letters.sum() < len(self.layer):
            return None
        return float(np.median(np.repeat(lines.height, np.ceil(lines.letters).astype(np.intp))))

    @cached_property
    def em(self) -> float:
        """The size of the print, in points."""
        size, height = float(np.median(np.hypot(*self.quick_sample.down.T))), self.ink_height
        return float(np.clip(size, *height * np.array(EMS_PER_INK_HEIGHT))) if height else size

    @cached_property
    def raster(self) -> Raster:
        """The picture, at a scale at which its words can be told apart."""
        em, render = self.em, self.render
        if em * render.raster.scale >= LEGIBLE_EM or em * render.closest_scale < LEGIBLE_EM:
            return render.raster
        region = around(self.page, self.boxes, margin=CLEAR_EM * em)
        scale = min(CLEAR_EM / em, render.closest_scale)
        return self.page.source.render(_WHY, scale, region, text=False)

    @cached_property
    def sample(self) -> Sample:
        sample = self.take(self.layer, FULL_WORDS)
        telling = np.array([_letters_in(text) >= MIN_LETTERS for text in sample.texts])
        return sample[telling] if 4 * telling.sum() >= len(sample) else sample

    @cached_property
    def drawn(self) -> Floats:
        return draw_words(self.page, self.sample.texts, self.faces)

    @cached_property
    def view(self) -> tuple[Sample, Raster, Floats]:
        """The frames and picture that suit the page best, and the words' scores in them.

        The words may be turned to the scan's slope or slanted as italics, and the picture may be
        rid of its rules. Each is kept if it helps the page as a whole, so that no wrong word gets
        a try of its own. None is tried once the words plainly match.
        """
        sample, raster = self.sample, self.raster
        best = sample, raster, self.score(sample, raster)
        for change in (self._skewed, self._unruled, self._slanted):
            if missed_share(best[2]) <= USUAL_MISSES:
                break
            sample, raster = change(*best[:2])
            if (scores := self.score(sample, raster)).mean() > best[2].mean():
                best = sample, raster, scores
        return best

    @property
    def scores(self) -> Floats:
        """Of each word, where the layer puts it."""
        return self.view[2]

    @cached_property
    def nearby_scores(self) -> Floats:
        """Of each word, at the best place along its line, or just above or below it."""
        sample, raster, scores = self.view
        best = scores.copy()
        for ems, slack in ((0, DRIFT_SLACK), (-WOBBLE, SLACK), (WOBBLE, SLACK)):
            if missed_share(best) <= USUAL_MISSES:
                break
            missed = best < CLEAR_MATCH
            moved = replace(sample, start=sample.start + np.float32(ems) * sample.down)[missed]
            found = likeness(self.drawn[:, missed], cut_words(moved, raster, slack))
            best[missed] = np.maximum(best[missed], found)
        return best

    @cached_property
    def chance_scores(self) -> Floats:
        """Of each word, at another word's place."""
        return likeness(np.roll(self.drawn, 1, axis=1), cut_words(*self.view[:2]))

    @cached_property
    def shift(self) -> tuple[float, float]:
        """The move, in points, that puts most of the layer on ink."""
        return best_shift(self.boxes, self.render)

    @cached_property
    def shifted(self) -> "Comparison":
        """The comparison once the layer has been moved by `shift`."""
        moved = Comparison(self.page, self.layer, self.render, self.shift)
        moved._quick_drawn = self._quick_drawn  # the words are the same
        return moved

    @property
    def is_level(self) -> bool:
        x, y = abs(self.quick_sample.along).sum(axis=0)
        return bool(x >= y)

    def take(self, rows: Ints, most: int, lengths: tuple[float, float] = WORD_EMS) -> Sample:
        sample = take_sample(self.page, rows, most, lengths)
        return replace(sample, start=sample.start + self._offset)

    def score(self, sample: Sample, raster: Raster) -> Floats:
        return likeness(self.drawn, cut_words(sample, raster))

    def _skewed(self, sample: Sample, raster: Raster) -> tuple[Sample, Raster]:
        return skewed_like(sample, self.render), raster

    def _unruled(self, sample: Sample, raster: Raster) -> tuple[Sample, Raster]:
        return sample, without_rules(raster, self.em)

    def _slanted(self, sample: Sample, raster: Raster) -> tuple[Sample, Raster]:
        backwards = sample.down[:, ::-1] * np.array([-1, 1], np.float32)
        return replace(sample, down=sample.down + np.float32(ITALIC_SLANT) * backwards), raster


def _letters_in(text: str) -> int:
    return sum(map(is_letter, text))
