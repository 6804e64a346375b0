"""Sort a page's unsaid lines by the picture that they are in, and say what each picture is."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textlayer.evidence.boxes import areas, around, holds_centres
from textlayer.evidence.groups import components
from textlayer.evidence.ink.captions import has_numbered_caption
from textlayer.evidence.ink.layout import MAX_LINES, SENTENCE_LENGTH
from textlayer.evidence.ink.lines import Lines
from textlayer.evidence.ink.margins import body_glyphs, has_body
from textlayer.evidence.ink.picture_kind import Kind, kind_scores
from textlayer.evidence.ink.search_area import said_letters
from textlayer.evidence.ink.unsaid import Unsaid
from textlayer.evidence.text import words
from textlayer.model.findings import Box
from textlayer.model.glyphs import Break, Floats, Ints, Mask
from textlayer.model.page import Raster
from textlayer.model.scripts import is_wide

# Tiles of one picture meet within this many points. More pictures than the second number are
# taken for the tiles of one, without being compared in pairs.
SEAM, MAX_PICTURES = 1.5, 400
# A picture with fewer words, and a side under so many points, may be a piece of a line. Its words
# go with those that are in no picture.
MIN_PICTURE_WORDS, LINE_PICTURE = 5, 40
# Around lines that are in no picture, this many of their heights may belong to their drawing.
SURROUNDINGS = 3
# A scan is at least this share of the page's width, and holds the second share of its text.
EDGE_TO_EDGE, SCAN_SHARE = 0.9, 0.6
# A line is flush with this many live lines that start within so many points of it, if its ink is
# between these heights in their ems.
MIN_FLUSH_LINES, FLUSH, INK_HEIGHTS = 2, 2, (0.45, 0.9)
# A filled form has this share of the live text, and at least so many lines, among its labels.
VALUES_SHARE, MIN_VALUES = 0.5, 4
# This share of the lines at the top, and at the bottom, may be a logo's and no part of the form.
STRAY_LINES = 0.1
# Text over this many of a picture's words is an OCR layer, and no stamp that fell on a line.
OCR_WORDS = 20
# Fewer live letters between the margins are a title or a caption, and no text of the page's own.
CAPTION_LETTERS = 120
# A Chinese, Japanese or Korean character says as much as this many letters.
WIDE_LETTER = 2.5
# With under this share of the page's text unsaid, a picture has to be plainly a document.
SMALL_PART = 0.3
# A photograph's signs have at most this many words, and fewer the less surely it is one.
SIGN_WORDS, WORDS_PER_ODDS = 60, 25

# What a picture's place on the page adds to its log odds of being a document, and not a figure.
JOINED_TO_TEXT_ODDS, STAMPED_SHEET_ODDS, EDGE_TO_EDGE_ODDS = 6, 4, 1
CAPTIONED_ODDS, BESIDE_TEXT_ODDS, SMALL_PART_ODDS, NUMBERED_ODDS = -0.5, -1, -1.75, -3.25
# Screenshots come together. A picture with so many words, and no more than these log odds, takes
# the third number from those of the page's other pictures.
PLAIN_FIGURE_WORDS, PLAIN_FIGURE_ODDS, AMONG_FIGURES_ODDS = 20, -1, 1.25
# The log odds from which a picture is a photograph. Its words are not reported, so it must be sure.
PHOTOGRAPH_ODDS = 0.5
# Less so behind a title, whose size is this share of the page's shorter side.
TITLE_PICTURE_ODDS, TITLE_SIZE = -1.5, 1 / 25


@dataclass(frozen=True)
class Region:
    """A picture, or a drawing, and the unsaid lines in it."""

    unsaid: Unsaid
    box: Box
    members: Mask
    """Over the page's unsaid lines."""
    is_picture: bool

    @cached_property
    def lines(self) -> Lines:
        return self.unsaid.lines[self.members]

    @cached_property
    def is_plain_figure(self) -> bool:
        document, figure, _ = self.scores
        wordy = self.lines.words.sum() >= PLAIN_FIGURE_WORDS
        return bool(wordy and self.is_picture and document - figure <= PLAIN_FIGURE_ODDS)

    def kind(self, among_figures: bool) -> Kind:
        """By what it looks like, and by how it stands to the live text and to other pictures."""
        document, figure, photograph = self.scores
        photograph_odds = photograph - max(document, figure)
        if photograph_odds >= TITLE_PICTURE_ODDS and self.is_behind_a_title:
            return Kind.PHOTOGRAPH
        if photograph_odds >= PHOTOGRAPH_ODDS and self._has_only_signs(photograph_odds):
            return Kind.PHOTOGRAPH
        odds = document - figure + self._odds_by_place() - AMONG_FIGURES_ODDS * among_figures
        return Kind.DOCUMENT if odds > 0 else Kind.FIGURE

    def _odds_by_place(self) -> float:
        if self.is_all_the_text:
            return np.inf
        if self.is_stamped_sheet:
            return STAMPED_SHEET_ODDS
        if self.is_partly_said or self.goes_on_from_live_text or self.is_filled_in:
            return JOINED_TO_TEXT_ODDS
        if self.is_edge_to_edge:
            return EDGE_TO_EDGE_ODDS
        if has_numbered_caption(self.unsaid.page, self.box):
            return NUMBERED_ODDS
        if self.has_only_a_caption:
            return CAPTIONED_ODDS
        return SMALL_PART_ODDS if self.is_small_part else BESIDE_TEXT_ODDS

    def _has_only_signs(self, photograph_odds: float) -> bool:
        """A photographed or badly worn document has more words, or longer lines."""
        lines = self.lines
        few = lines.words.sum() <= min(SIGN_WORDS, WORDS_PER_ODDS * photograph_odds)
        return bool(few and (lines.length < SENTENCE_LENGTH * lines.height).all())

    @cached_property
    def scores(self) -> Floats:
        render, lines = self.unsaid.render, Lines.joined([self.lines, self._said_lines])
        if (key := (self.box, lines.boxes.tobytes())) not in render.kinds:
            render.kinds[key] = kind_scores(_cropped(render.raster, self.box), lines)
        return render.kinds[key]

    @cached_property
    def _said_lines(self) -> Lines:
        said = self.unsaid.said_lines
        return said[holds_centres(np.array([self.box], np.float32), said.boxes)[0]]

    @property
    def is_partly_said(self) -> bool:
        """A scan, of which an OCR layer has only some lines."""
        said, left_out = self._said_lines.words.sum(), self.lines.words.sum()
        return self.unsaid.fills_page and bool(said >= OCR_WORDS and left_out >= MIN_PICTURE_WORDS)

    @property
    def is_all_the_text(self) -> bool:
        """Where nothing is live, even a figure's words are the page's content."""
        return not said_letters(self.unsaid.page)

    @property
    def is_stamped_sheet(self) -> bool:
        return self.unsaid.fills_page and self._holds_most and not has_body(self.unsaid.page)

    @property
    def is_behind_a_title(self) -> bool:
        """The live text is large, level and solid, as a watermark is not."""
        page, runs = self.unsaid.page, self.unsaid.page.runs
        title = (runs.size >= TITLE_SIZE * min(page.width, page.height)) & (runs.alpha == 1)
        title &= runs.matrix[:, 1] == 0
        return self.unsaid.fills_page and has_body(page) and title[page.placements.run].mean() > 0.5

    @property
    def is_edge_to_edge(self) -> bool:
        """A scan, or a part of one, leaves no margin, and a figure does."""
        wide = self.box[2] - self.box[0] >= EDGE_TO_EDGE * self.unsaid.page.width
        return self.is_picture and wide and (self._holds_most or not self.unsaid.fills_page)

    @property
    def has_only_a_caption(self) -> bool:
        page = self.unsaid.page
        wide = page.where_any(lambda glyph: is_wide(glyph.text))
        worth = np.where(wide[words(page).inked], WIDE_LETTER, 1).mean()
        return bool(body_glyphs(page) * worth < CAPTION_LETTERS)

    @property
    def is_small_part(self) -> bool:
        return self.unsaid.share() < SMALL_PART

    @property
    def goes_on_from_live_text(self) -> bool:
        """Most of its lines start where live lines do, in their size. A figure's labels do not."""
        page, lines = self.unsaid.page, self.lines
        x, _, size = self._live_lines[:MAX_LINES].T
        ink = lines.height[:, None] / size.clip(1)
        alike = abs(lines.boxes[:, :1] - x) < FLUSH
        alike &= (ink > INK_HEIGHTS[0]) & (ink < INK_HEIGHTS[1])
        flush = alike.sum(axis=1) >= MIN_FLUSH_LINES
        return has_body(page) and bool(2 * lines.letters[flush].sum() > lines.letters.sum())

    @property
    def is_filled_in(self) -> bool:
        """The live text stands among its lines, as values do among a form's printed labels."""
        x, y, _ = self._live_lines.T
        top, bottom = np.quantile(self.lines.boxes[:, 1::2], (STRAY_LINES, 1 - STRAY_LINES))
        among = np.count_nonzero((y > top) & (y < bottom) & (x > self.box[0]))
        is_sheet = not self.is_picture or self.unsaid.fills_page
        return is_sheet and int(among) >= max(MIN_VALUES, VALUES_SHARE * len(y))

    @property
    def _holds_most(self) -> bool:
        return self.unsaid.share(self.members) >= SCAN_SHARE

    @cached_property
    def _live_lines(self) -> Floats:
        """Rows of the x, y and size at which each starts."""
        page = self.unsaid.page
        placements = page.placements
        first = (placements.breaks >= Break.LINE) & words(page).inked
        size = page.runs.size[placements.run[first]]
        return np.column_stack([placements.x[first], placements.y[first], size])


def find_regions(unsaid: Unsaid) -> list[Region]:
    """Letterheads and tiled watermarks are in none."""
    lines, pictures = unsaid.lines, _whole_pictures(unsaid.area.pictures)
    loose = ~unsaid.layout.tiled() if said_letters(unsaid.page) else np.ones(len(lines), bool)
    regions = []
    smallest_first = pictures[np.argsort(areas(pictures), kind="stable")]
    for box, held in zip(smallest_first, holds_centres(smallest_first, lines.boxes), strict=True):
        members = held & loose & ~unsaid.outlined
        # A picture that reaches into the body is no letterhead, but a background may have one.
        count = lines.words[members & ~unsaid.letterhead].sum()
        if count >= MIN_PICTURE_WORDS or (count and min(box[2:] - box[:2]) > LINE_PICTURE):
            regions.append(Region(unsaid, tuple(box.tolist()), members, is_picture=True))
            loose &= ~members
    # A short or a first line lies in the margin, but starts where those in the body do.
    starts = (lines.boxes[:, 0] / FLUSH).round()
    in_body = np.isin(starts, starts[loose & ~unsaid.letterhead][:, None] + (-1, 0, 1))
    loose &= in_body | unsaid.headings
    if loose.any():
        reach = SURROUNDINGS * float(lines.height[loose].mean())
        box = around(unsaid.page, lines.boxes[loose], reach)
        regions.append(Region(unsaid, box, loose, is_picture=False))
    return regions


def _whole_pictures(boxes: Floats) -> Floats:
    """Strips and tiles are joined: they meet along a whole edge."""
    if len(boxes) < 2:
        return boxes
    whole: Ints = np.zeros(len(boxes), np.intp)
    if len(boxes) <= MAX_PICTURES:
        left, top, right, bottom = boxes.T

        def meet(one: Floats, other: Floats) -> Mask:
            return np.asarray(abs(np.subtract.outer(one, other)) < SEAM)

        stacked = meet(bottom, top) & (meet(left, left) | meet(right, right))
        abreast = meet(right, left) & (meet(top, top) | meet(bottom, bottom))
        whole = components(len(boxes), *np.nonzero(stacked | abreast))
    joined = boxes.copy()
    np.minimum.at(joined[:, :2], whole, boxes[:, :2])
    np.maximum.at(joined[:, 2:], whole, boxes[:, 2:])
    return joined[np.flatnonzero(whole == np.arange(len(boxes)))]


def _cropped(raster: Raster, box: Box) -> Raster:
    last = np.array(raster.pixels.shape[::-1]) - 1
    edges = np.rint((np.array(box) - (raster.left, raster.top) * 2) * raster.scale).astype(int)
    left, top = edges[:2].clip(0, last).tolist()
    right, bottom = np.maximum(edges[2:], (left + 1, top + 1)).tolist()
    x, y = raster.left + left / raster.scale, raster.top + top / raster.scale
    return Raster(raster.pixels[top:bottom, left:right], x, y, raster.scale)
