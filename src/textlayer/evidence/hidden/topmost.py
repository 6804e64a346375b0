"""What is true of the topmost painted area at each hidden glyph: its paint, size and company.

Each fact is a mask over the page's placements.
"""

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import areas as box_areas
from textlayer.evidence.groups import share_of
from textlayer.evidence.hidden.areas import BLACK, PICTURE, TINTED, channels, grey, painted_areas
from textlayer.evidence.hidden.overlaps import HIDING_SHARE, stack
from textlayer.evidence.hidden.pixels import CORE
from textlayer.evidence.hidden.suspects import Hiding, illegible
from textlayer.evidence.text import line_numbers, word_numbers
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page

# A box is fitted to its text if it is at most this many ems high, or the text takes this share.
MAX_BOX_EMS, MIN_BOX_FILLING = 3, 0.15
# Shares of the page. One that is laid over text may be roomier, and more so if it is black and
# bare. A larger one is a panel, or the background of a slide.
MAX_BOX_AREA, MAX_BLACK_BOX_AREA = 0.08, 0.6
LINE_HEIGHTS = (5, 40)  # points: of a box that stands in for a line of text
ROUND_ASPECT = 1.5  # a shape that is no longer, for its width, is a bubble or a marker
LETTER_EMS = 1.2  # the most that the outline of one letter takes
LABEL_CONTRAST = 60  # levels by which a label is lighter than its box
SAME_LINE_EMS, MOST = 0.3, 2 / 3  # a correction is typed no further off this share of the glyphs


@dataclass(frozen=True)
class Look:
    over: Mask
    """It was painted after the text, and not behind it."""
    solid: Mask
    is_picture: Mask
    is_stroke: Mask
    grey: Floats
    light: Mask
    black: Mask
    round: Mask
    may_be_letters: Mask
    """Bold outlines are as dark as a scribble. They are fills, or strokes beneath their text."""


def look_of(page: Page, area: Ints, hidden: Mask) -> Look:
    """`area` has the row of each placement's topmost area, and 0 for those that show."""
    areas, em = painted_areas(page), page.sizes
    over, solid, color = hidden & (stack(page).cover > 0), areas.solid[area], areas.color[area]
    shorter, longer = np.sort(areas.sides)[area].T
    is_shaped, level = ~solid & (color >= 0), grey(areas.color)[area]
    is_fill = ~areas.stroked[area] & (shorter > HIDING_SHARE * CORE * em)
    return Look(
        over=over,
        solid=solid,
        is_picture=color == PICTURE,
        is_stroke=areas.stroked[area],
        grey=level,
        light=solid & (level > TINTED),
        black=(color >= 0) & (channels(areas.color).max(axis=1) <= BLACK)[area],
        round=is_shaped & (longer < ROUND_ASPECT * shorter),
        may_be_letters=is_shaped & (is_fill | ~over),
    )


@dataclass(frozen=True)
class Company:
    """How the area stands to the text that does show."""

    covers_some: Mask
    """The area's bounds take in some that it was painted after."""
    written_on: Mask
    labelled: Mask
    """It is written on in a lighter colour."""
    retyped: Mask
    """What is written on it stands where the hidden words do."""
    inline: Mask
    """Some of the hidden glyph's line shows."""
    whole_word: Mask
    """None of the hidden glyph's word shows."""


def company_of(page: Page, area: Ints, hidden: Mask, shown: Mask) -> Company:
    areas, layers, placements = painted_areas(page), stack(page), page.placements

    def is_among(rows: Ints) -> Mask:
        return np.asarray(np.bincount(rows, minlength=len(areas))[area] > 0)

    def off_those_on_it(place: Floats) -> Floats:
        count = np.bincount(layers.ground, shown, len(areas)).clip(1)
        mean = np.bincount(layers.ground, place * shown, len(areas)) / count
        return np.asarray(abs(mean[area] - place))

    ground = grey(areas.color.clip(0))[layers.ground]
    lighter = grey(page.runs.color)[placements.run] > ground + LABEL_CONTRAST
    off_line = np.minimum(off_those_on_it(placements.x), off_those_on_it(placements.y))
    on_line = off_line <= SAME_LINE_EMS * page.sizes
    return Company(
        covers_some=is_among(layers.cover[shown]),
        written_on=is_among(layers.ground[shown]),
        labelled=is_among(layers.ground[shown & lighter]),
        retyped=share_of(area, on_line, hidden) > MOST,
        inline=share_of(line_numbers(page), shown, shown | hidden) > 0,
        whole_word=share_of(word_numbers(page), shown, shown | hidden) == 0,
    )


@dataclass(frozen=True)
class Size:
    low: Mask
    """It is no higher than a few lines of its text."""
    line_high: Mask
    """It is low, or no higher than a line of text of any usual size."""
    over_tiny: Mask
    """It is black and as high as a line, and its letters are too small to be a measure of it."""
    fitted: Mask
    """It is low, or its text fills a fair share of it."""
    of_a_letter: Mask
    modest: Mask
    """It is too small to be a panel or a background."""
    unbounded: Mask
    """One path or one clear picture may draw all of a page's boxes, so its bounds say nothing."""


def size_of(page: Page, area: Ints, hidden: Mask, look: Look, company: Company) -> Size:
    sides, runs, run = painted_areas(page).sides, page.runs, page.placements.run
    shorter, extent = sides.min(axis=1)[area], sides.prod(axis=1)[area]
    low = hidden & (shorter <= MAX_BOX_EMS * page.sizes)
    line_high = low | (shorter <= LINE_HEIGHTS[1])
    over_tiny = hidden & (illegible(page) == Hiding.TINY) & look.black & line_high
    low |= over_tiny & (grey(runs.color)[run] <= BLACK)  # pale ones may be a small figure's labels
    text_extent = np.bincount(area, box_areas(page.placements.boxes))[area]
    most = np.where(look.black & ~company.labelled, MAX_BLACK_BOX_AREA, MAX_BOX_AREA)
    return Size(
        low=low,
        line_high=line_high,
        over_tiny=over_tiny,
        fitted=low | hidden & (text_extent >= MIN_BOX_FILLING * extent),
        of_a_letter=look.round & (shorter < LETTER_EMS * page.sizes),
        modest=extent <= most * page.width * page.height,
        unbounded=~look.solid & ~look.is_picture | company.covers_some,
    )
