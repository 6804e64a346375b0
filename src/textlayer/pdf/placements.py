"""Turns the recorder's raw text into columns, and spaces it as MuPDF's extractor does."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

import numpy as np
from numpy.typing import NDArray

from textlayer.model.glyphs import (
    ASCENT,
    DESCENT,
    SPACE_GAP,
    ActualText,
    Break,
    Floats,
    Font,
    Glyph,
    Ints,
    Mask,
    Placements,
    Runs,
)
from textlayer.pdf.fonts import FontTable
from textlayer.pdf.native import ITEM_FIELDS, SPAN, VERTICAL_FLAG
from textlayer.pdf.recording import ALPHA, MASKED, ODD_SHAPE, Recording, columns

# MuPDF's own distances, in ems. They are facts about the extractor, not ours to tune.
LINE_GAP = 0.8
PARAGRAPH_DROP = 1.5
OVERPRINT_DISTANCE = 0.1

_GLYPH_ID, _UNICODE, _CODE = 3, 4, 5  # an item's fields after x, y and advance
_LAST_CODE = 0xFFFF  # the highest CID that PDF allows
# Inside an ActualText, MuPDF orders and spaces these scripts in another way.
_REORDERED = re.compile("[\u0590-\u1cff\ufb1d-\ufefc]")
_LARGEST_TABLE = 1 << 18  # entries, one for each font and code
_SMALLEST_SIZE = 1e-6  # keeps text of size 0 from dividing by it


@dataclass(frozen=True)
class DrawnText:
    fonts: list[Font]
    glyphs: list[Glyph]
    runs: Runs
    placements: Placements
    actual_texts: list[ActualText]


def read_text(
    recording: Recording, contexts: Floats, fonts: list[Font], table: FontTable
) -> DrawnText:
    """`fonts` are the recorder's, in its order. `contexts` comes from `read_contexts`."""
    spans = np.frombuffer(b"".join(recording.spans), SPAN)
    ctm = np.frombuffer(b"".join(recording.span_matrices), np.float32).reshape(-1, 6)
    items = np.frombuffer(b"".join(recording.items), np.int32).reshape(-1, ITEM_FIELDS)
    font_rows = {address: row for row, address in enumerate(recording.fonts)}
    runs = _runs(recording, spans, ctm, contexts, font_rows)

    # The further characters of a ligature come as items with no glyph.
    drawn = (items[:, _GLYPH_ID] >= 0).nonzero()[0]
    placed = items.take(drawn, axis=0).T
    run = np.arange(len(spans)).repeat(spans["length"])[drawn]
    lengths = np.bincount(run, minlength=len(spans))
    glyphs, glyph = _distinct_glyphs(items, drawn, runs.font.repeat(lengths), fonts, table)

    text_x, text_y, advance = placed[:_GLYPH_ID].view(np.float32).copy()
    a, b, c, d, e, f = ctm.T.repeat(lengths, axis=1)
    x = text_x * a + text_y * c + e
    y = text_x * b + text_y * d + f
    advance = np.abs(advance)
    if any(font.em != 1 for font in fonts):
        em = np.array([font.em for font in fonts], np.float32)[runs.font]
        scale = np.stack((abs(em), abs(em), em, em), axis=1)
        runs = replace(runs, matrix=runs.matrix * scale, size=runs.size * abs(em))
        advance /= abs(em)[run]
    gap, breaks, overprint = _spacing(x, y, advance, glyph, runs, lengths)
    boxes = partial(_boxes, x, y, advance, runs, lengths)
    clipped = _clipped(x, y, runs, lengths, boxes)

    starts = np.concatenate(([0], np.cumsum(lengths))).tolist() if recording.actual_texts else []
    given = [ActualText(starts[i], starts[j], text) for i, j, text in recording.actual_texts]
    actual_texts = _without_echoes(given, glyphs, glyph)
    replaced = np.zeros(len(run), bool)
    for span in actual_texts:
        replaced[span.start : span.stop] = True

    said = ~(clipped | replaced | overprint)
    placements = Placements(glyph, run, x, y, advance, gap, breaks, clipped, replaced, said, boxes)
    return DrawnText(fonts, glyphs, runs, placements, actual_texts)


def _without_echoes(spans: list[ActualText], glyphs: list[Glyph], glyph: Ints) -> list[ActualText]:
    """Office gives each line an ActualText that repeats its glyphs, and so vouches for nothing."""
    drawn = [glyphs[index].text for index in glyph.tolist()] if spans else []
    return [
        span
        for span in spans
        if span.start == span.stop
        or span.text != "".join(drawn[span.start : span.stop])
        or _REORDERED.search(span.text)
    ]


def _runs(
    recording: Recording,
    spans: NDArray[np.void],
    ctm: Floats,
    contexts: Floats,
    font_rows: dict[int, int],
) -> Runs:
    paints = columns(recording.span_paints, 5)
    paint, color, _, context, order = paints.astype(np.intp)
    own, outer, within = spans["matrix"].T.copy(), ctm.T.copy(), contexts.take(context, axis=0)
    matrix = (own[0:4:2, None] * outer[0:2] + own[1:4:2, None] * outer[2:4]).reshape(4, -1).T
    a, b, c, d = matrix.T
    return Runs(
        font=np.array([font_rows[address] for address in spans["font"].tolist()], np.intp),
        matrix=matrix,
        size=np.sqrt(np.abs(a * d - b * c)),
        vertical=(spans["flags"] & VERTICAL_FLAG).astype(bool),
        paint=paint,
        color=color,
        alpha=(paints[2] * within[:, ALPHA]).astype(np.float32),
        masked=within[:, MASKED] > 0,
        clip=within[:, :4],
        odd_clip=within[:, ODD_SHAPE] > 0,
        order=order,
    )


def _distinct_glyphs(
    items: NDArray[np.int32], drawn: Ints, font: Ints, fonts: list[Font], table: FontTable
) -> tuple[list[Glyph], Ints]:
    """Each distinct font and code as a Glyph, and each placement's index among them."""
    codes = items[:, _CODE][drawn] & _LAST_CODE
    stride = int(codes.max(initial=0)) + 1
    distinct, index = _unique(font * stride + codes, len(fonts) * stride)

    font_rows, own_codes = (column.tolist() for column in np.divmod(distinct, stride))
    known = [table.glyphs_of(font) for font in fonts]
    found = list(map(dict.get, map(known.__getitem__, font_rows), own_codes))
    if not all(found):
        examples = np.empty(len(distinct), np.intp)
        examples[index] = np.arange(len(index))
        bounds = np.concatenate((drawn, [len(items)]))
        starts, stops = bounds[examples].tolist(), bounds[examples + 1].tolist()
        glyph_ids, text = items[starts, _GLYPH_ID].tolist(), _as_text(items[:, _UNICODE])
        for row in [row for row, glyph in enumerate(found) if glyph is None]:
            found[row] = table.add_glyph(
                fonts[font_rows[row]],
                glyph_ids[row],
                own_codes[row],
                text[starts[row] : stops[row]],
            )
    return cast(list[Glyph], found), index


def _as_text(codepoints: NDArray[np.int32]) -> str:
    """A character for each, which is U+FFFD where it is none of Unicode's."""
    return codepoints.astype("<u4").tobytes().decode("utf-32-le", "replace")


def _unique(keys: Ints, bound: int) -> tuple[Ints, Ints]:
    """The distinct keys, all of which are under `bound`, and each key's index among them."""
    if bound > _LARGEST_TABLE:
        return np.unique(keys, return_inverse=True)
    # Marking a table is several times as fast as sorting.
    present = np.zeros(bound, bool)
    present[keys] = True
    distinct = present.nonzero()[0]
    slots = np.empty(bound, np.intp)
    slots[distinct] = np.arange(len(distinct))
    return distinct, slots[keys]


def _spacing(
    x: Floats, y: Floats, advance: Floats, glyph: Ints, runs: Runs, lengths: Ints
) -> tuple[Floats, NDArray[np.int8], Mask]:
    step = np.where(runs.vertical[:, None], -runs.matrix[:, 2:], runs.matrix[:, :2]).T
    size = np.maximum(runs.size, _SMALLEST_SIZE)
    per_em = step / (np.maximum(np.hypot(*step), _SMALLEST_SIZE) * size)
    step_x, step_y, along_x, along_y = np.concatenate((step, per_em)).repeat(lengths, axis=1)

    dx = x[1:] - (x + advance * step_x)[:-1]
    dy = y[1:] - (y + advance * step_y)[:-1]
    gap = np.zeros(len(x), np.float32)
    gap[1:] = dx * along_x[1:] + dy * along_y[1:]
    drop = np.abs(dy * along_x[1:] - dx * along_y[1:])

    breaks = (gap > SPACE_GAP).astype(np.int8)
    # Right-to-left text in logical order steps back over two glyphs at a time.
    backwards = gap[1:] + advance[1:] + advance[:-1] < -LINE_GAP
    breaks[1:][(gap[1:] > LINE_GAP) | backwards | (drop > LINE_GAP)] = Break.LINE
    breaks[1:][drop > PARAGRAPH_DROP] = Break.PARAGRAPH
    breaks[:1] = Break.PARAGRAPH

    overprint = np.zeros(len(x), bool)
    overprint[1:] = (glyph[1:] == glyph[:-1]) & (
        np.abs(gap[1:] + advance[:-1]) + drop < OVERPRINT_DISTANCE
    )
    return gap, breaks, overprint


def _boxes(x: Floats, y: Floats, advance: Floats, runs: Runs, lengths: Ints) -> Floats:
    a, b, c, d = runs.matrix.T.repeat(lengths, axis=1)
    # MuPDF moves a vertical glyph's origin to where a horizontal one has it, so one box fits both.
    boxes = np.empty((4, len(x)), np.float32)
    for axis, (origin, across, up) in enumerate(((x, a * advance, c), (y, b * advance, d))):
        middle = origin + across / 2 + up * ((ASCENT - DESCENT) / 2)
        reach = (np.abs(across) + np.abs(up) * (ASCENT + DESCENT)) / 2
        boxes[axis], boxes[axis + 2] = middle - reach, middle + reach
    return boxes.T


def _clipped(
    x: Floats, y: Floats, runs: Runs, lengths: Ints, measure_boxes: "partial[Floats]"
) -> Mask:
    left, top, right, bottom = runs.clip.T.repeat(lengths, axis=1)
    outside: Mask = ~((x > left) & (x < right) & (y > top) & (y < bottom))
    if outside.any():
        x0, y0, x1, y1 = measure_boxes().T
        outside &= ~(
            (np.minimum(x1, right) > np.maximum(x0, left))
            & (np.minimum(y1, bottom) > np.maximum(y0, top))
        )
    return outside
