"""The result of checking a page's visible text against its shapes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.shapes.cluster_groups import compare_spans, drawn_in_parts, traded_texts
from textlayer.evidence.shapes.cluster_matching import cluster_script
from textlayer.evidence.shapes.font_judgement import FontJudgement, judge_font
from textlayer.evidence.shapes.glyph_matches import matches_of
from textlayer.evidence.shapes.look_alikes import confused_homoglyphs
from textlayer.evidence.shapes.matching import AGREES, VERIFIED, Match
from textlayer.evidence.shapes.other_evidence import (
    objections,
    spells_english,
    widths_are_unrelated,
)
from textlayer.evidence.text import glyph_count, words
from textlayer.model.glyphs import Font, Glyph, Mask
from textlayer.model.page import Page, once_per_page


@dataclass(frozen=True)
class PageShapes:
    checked: Mask
    """The placements that are painted, and whose own glyph answers for what they say."""
    verified_share: float = 0.0
    """Of all the page's text, so that OCR layers and most ActualText count against it."""
    fonts: dict[Font, FontJudgement] = field(default_factory=dict)
    """Those in which some glyph did not agree."""
    wrong: dict[Glyph, Match] = field(default_factory=dict)
    undecided: frozenset[Glyph] = frozenset()
    undecided_spans: Mask | None = None
    """The placements under an ActualText in a shaped script that their shapes do not bear out."""


@once_per_page
def page_shapes(page: Page) -> PageShapes:
    checked, counts, painted = page.placements.said, page.counts, _painted(page)
    if painted is not None:
        checked = checked & painted
    if not all(span.text for span in page.actual_texts):
        checked = checked & ~drawn_in_parts(page)
    if checked is not page.placements.said:
        counts = np.bincount(page.placements.glyph[checked], minlength=len(page.glyphs))
    times = counts.tolist()
    used = dict(compress(zip(page.glyphs, times, strict=True), times))
    if unprintable := unprintable_alphabet(page):
        used = {glyph: n for glyph, n in used.items() if unprintable.isdisjoint(glyph.text)}
    verified, undecided_spans = 0, None
    if any(cluster_script(span.text) for span in page.actual_texts):
        inked = words(page).inked if painted is None else words(page).inked & painted
        agreeing, differing_spans = compare_spans(page)
        verified, undecided_spans = int(np.count_nonzero(agreeing & inked)), differing_spans & inked
    if not used:
        return PageShapes(checked, _share(page, verified), undecided_spans=undecided_spans)

    matches = matches_of(page, used)
    unusual = [glyph for glyph in used if matches[glyph] is not VERIFIED]
    differing = {glyph for glyph in unusual if matches[glyph].doubt >= AGREES}
    homoglyphs = confused_homoglyphs(page, matches, used, unusual)
    if homoglyphs:
        matches = {glyph: homoglyphs.get(glyph, matches[glyph]) for glyph in used}
        unusual = [glyph for glyph in used if matches[glyph] is not VERIFIED]
        differing.update(homoglyphs)
    by_font: defaultdict[Font, dict[Glyph, Match]] = defaultdict(dict)
    if suspects := {glyph.font for glyph in differing}:
        for glyph in used:
            if glyph.font in suspects:
                by_font[glyph.font][glyph] = matches[glyph]
    fonts = {font: judge_font(page, own, used) for font, own in by_font.items()}
    for font, own in _substituted_wrongly(page, used):
        fonts[font] = FontJudgement(objections=objections(page, own))
        differing.update(own)
        unusual = list({*unusual, *own})
    wrong = {glyph: match for font in fonts.values() for glyph, match in font.wrong.items()}
    verified += sum(used.values()) - sum(
        used[g] for g in unusual if g in differing or g.text.isspace()
    )
    for judged in fonts.values():
        if not judged.broken and any(cluster_script(glyph.text) for glyph in judged.wrong):
            traded = traded_texts(page, judged.wrong, checked)
            checked = checked & ~traded
            verified += int(np.count_nonzero(traded))
    undecided = frozenset(differing - wrong.keys())
    return PageShapes(checked, _share(page, verified), fonts, wrong, undecided, undecided_spans)


def _painted(page: Page) -> Mask | None:
    """The placements that leave ink, or None if all do."""
    painted = page.runs.painted
    if painted.all():
        return None
    # MuPDF draws some Type 3 glyphs itself, and then reports their text as invisible.
    painted |= page.type3_runs
    placed: Mask = painted[page.placements.run]
    return placed


def _share(page: Page, verified: int) -> float:
    return round(min(1.0, verified / max(1, glyph_count(page))), 4)


def _substituted_wrongly(page: Page, used: Iterable[Glyph]) -> Iterator[tuple[Font, list[Glyph]]]:
    """A composite font that is not embedded is drawn from its map, so only its widths can tell."""
    for font in page.fonts:
        if not font.embedded and font.type.startswith("CID") and not font.routes:
            own = [glyph for glyph in used if glyph.font is font]
            if widths_are_unrelated(page, own) and not spells_english(page, font):
                yield font, own
