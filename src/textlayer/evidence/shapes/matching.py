"""Holds one glyph's shape against one text, with no regard to the rest of its font."""

import math
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from textlayer.evidence.shapes.alphabet import (
    ORNAMENT,
    SHAPED_SCRIPTS,
    group_of,
    has_many_forms,
    is_group,
    shape_of,
    shapes_allowed,
)
from textlayer.evidence.shapes.networks import matcher, reader
from textlayer.model.bitmap import Bitmap
from textlayer.model.glyphs import Floats, Glyph

DrawReference = Callable[[str], Bitmap | None]

# Doubt is the natural logarithm of how much likelier the best shape is than the claimed one.
AGREES = 3.0  # under this, a glyph counts as verified
LEANS = 4.5  # from this, it is wrong if its font has other faults
SURE = 7.0  # from this, it is wrong by itself, provided that it is clear
SURE_IF_JOINED = 11.0  # the same where letters join, since sound joined forms reach 9
CLEAR = 0.7  # the probability from which a glyph looks like one known shape

PLAIN_SCORE = -2.0  # a claimed shape that scores this well needs no rival scored
SAME_CHARACTER = 0.55  # the matcher's cosine that stands for a doubt of AGREES
DOUBT_PER_COSINE = 14.0  # the sharpness that the matcher was trained with
STAND_IN_MARGIN = 5.0  # shapes this near the best reading of a reference glyph stand in for it


class Match(NamedTuple):
    doubt: float
    shape: str
    """What the glyph looks most like: a text, a script's name, ORNAMENT, or a space for no ink."""
    clear: bool = False
    """Whether it looks like that shape, and not merely less unlike it than any other."""
    sure: bool = False
    """Whether it is wrong whatever the rest of its font is like."""


VERIFIED = Match(0, "")
UNDECIDED = Match(AGREES, "")

Comparison = Callable[
    [Sequence[Glyph], Sequence[str], Sequence[Bitmap], DrawReference], list[Match]
]


def examine(
    glyphs: Sequence[Glyph],
    texts: Sequence[str],
    bitmaps: Sequence[Bitmap],
    reference: DrawReference,
) -> list[Match]:
    """VERIFIED for each glyph that plainly agrees, and a full comparison of the rest."""
    matches = [VERIFIED] * len(glyphs)
    if rows := [
        row for row, plain in enumerate(_plainly_agree(texts, bitmaps, reference)) if not plain
    ]:
        doubtful = [glyphs[r] for r in rows], [texts[r] for r in rows], [bitmaps[r] for r in rows]
        for row, match in zip(rows, compare_with_all(*doubtful, reference), strict=True):
            matches[row] = match
    return matches


def _plainly_agree(
    texts: Sequence[str], bitmaps: Sequence[Bitmap], reference: DrawReference
) -> list[bool]:
    """Which glyphs plainly are what they say. This settles nearly all of a sound font."""
    plain = [False] * len(texts)
    shapes = list(map(_named_shape, texts))
    if named := [row for row, shape in enumerate(shapes) if shape >= 0]:
        points = reader().points([bitmaps[row] for row in named])
        scores = reader().score_of(points, [shapes[row] for row in named])
        for row, score in zip(named, scores.tolist(), strict=True):
            plain[row] = score >= PLAIN_SCORE
    if len(named) < len(texts) and (
        pairs := {
            row: (bitmaps[row], model)
            for row, text in enumerate(texts)
            if _is_matched(text) and (model := _reference(reference, text))
        }
    ):
        cosines = matcher().likeness(*zip(*pairs.values(), strict=True))
        for row, cosine in zip(pairs, cosines, strict=True):
            plain[row] = cosine > SAME_CHARACTER
    return plain


def compare_with_all(
    glyphs: Sequence[Glyph],
    texts: Sequence[str],
    bitmaps: Sequence[Bitmap],
    reference: DrawReference,
) -> list[Match]:
    """Scores every shape, for glyphs that do not plainly agree with their text."""
    scores = shape_scores(bitmaps)
    readings = _readings(scores)
    matches = [
        _weigh(text, [bitmaps[row]], scores[row], readings[row], reference)
        for row, text in enumerate(texts)
    ]
    # Sound fonts hold glyphs of odd sizes, and sound pages hold mirrored text. So a glyph is let
    # go if it agrees when fitted to a box, the way up that its font has it.
    again = {}
    for row, glyph in enumerate(glyphs):
        if matches[row].doubt > AGREES:
            fitted = glyph.font.source.draw_fitted(glyph.glyph_id, glyph.font.em < 0)
            if fitted and fitted.ink and fitted != bitmaps[row]:
                again[row] = fitted
    if again:
        rescored = shape_scores(list(again.values()))
        for (row, fitted), second in zip(again.items(), rescored, strict=True):
            best = np.maximum(scores[row], second)
            views = [bitmaps[row], fitted]
            matches[row] = _weigh(texts[row], views, best, readings[row], reference)
    return matches


def likenesses(
    bitmaps: Sequence[Bitmap | None], texts: Sequence[str], reference: DrawReference
) -> Floats:
    """The matcher's cosine of each bitmap with each text, or 0 where it cannot tell."""
    drawn = {row: bitmap for row, bitmap in enumerate(bitmaps) if bitmap and bitmap.ink}
    models = {
        column: model
        for column, text in enumerate(texts)
        if _is_matched(text) and (model := _reference(reference, text))
    }
    cosines = np.zeros((len(bitmaps), len(texts)), np.float32)
    if drawn and models:
        table = matcher().table(list(drawn.values()), list(models.values()))
        cosines[np.ix_(list(drawn), list(models))] = table
    return cosines


def shape_scores(bitmaps: Sequence[Bitmap]) -> Floats:
    """A row for each bitmap, in which its best shape scores 0."""
    scores = reader().scores(reader().points(bitmaps))
    scores -= scores.max(axis=1, keepdims=True)
    return scores


def _readings(scores: Floats) -> list[tuple[str, bool]]:
    """Each row's best shape, and whether it is clear."""
    shapes = [reader().shapes[best] for best in scores.argmax(axis=1).tolist()]
    odds = np.exp(scores, dtype=np.float64)
    return [
        (shape, round(sum(own.take(_allowed(shape)).tolist()) / total, 3) >= CLEAR)
        for shape, own, total in zip(shapes, odds, odds.sum(axis=1).tolist(), strict=True)
    ]


def _weigh(
    text: str,
    views: list[Bitmap],
    scores: Floats,
    reading: tuple[str, bool],
    reference: DrawReference,
) -> Match:
    """`scores` holds each shape's best over the views, and `reading` is that of the first view."""
    shape, clear = reading
    if text.isspace():
        return Match(AGREES, shape, clear)  # ink that says it is a space has a rule of its own
    named = _named_shape(text) >= 0
    allowed = _allowed(text) if named else _stand_ins(text, reference)
    doubt = -max(scores.take(allowed).tolist())
    if _is_matched(text) and (model := _reference(reference, text)):
        cosine = max(matcher().likeness(views, [model] * len(views)))
        unlike = AGREES + (SAME_CHARACTER - cosine) * DOUBT_PER_COSINE
        doubt = max(doubt, unlike) if unlike >= AGREES else unlike
        if homoglyphs := _allowed(text):
            doubt = min(doubt, -max(scores.take(homoglyphs).tolist()))
    elif not named:
        doubt = max(doubt, AGREES)  # a stand-in can refute a claim, but not verify it
    return Match(doubt, shape, clear, clear and doubt >= _doubt_needed(text, shape))


def _doubt_needed(text: str, shape: str) -> float:
    """The doubt from which a glyph that clearly has this shape cannot be this text."""
    if "\u0300" <= text[0] <= "\u036f" and shape.isascii() and shape.isalnum():
        return SURE  # an accent has many forms, but a letter is none of them
    if has_many_forms(text[0]) or (len(text) > 1 and _named_shape(text) < 0):
        return math.inf
    script = group_of(shape_of(text)[0])
    if script not in SHAPED_SCRIPTS:
        return SURE
    if is_group(shape) or not shape.isalpha() or len(shape_of(text)) > 1:
        return math.inf
    return SURE_IF_JOINED if shape.isascii() or group_of(shape[0]) == script else math.inf


@cache
def _named_shape(text: str) -> int:
    """The reader's number for a text's shape, or -1."""
    return reader().index.get(shape_of(text), -1) if len(text) <= len("ffi") else -1


@cache
def _is_matched(text: str) -> bool:
    return len(text) == 1 and _named_shape(text) < 0 and group_of(text) in reader().index


@cache
def _allowed(text: str) -> list[int]:
    index = reader().index
    return sorted(
        {index[shape] for shape in (shape_of(text), *shapes_allowed(text)) if shape in index}
    )


@lru_cache(maxsize=4096)
def _stand_ins(text: str, reference: DrawReference) -> list[int]:
    """The shapes that the reader may take a text for, when it has no name for the text itself."""
    index = reader().index
    parts = {*text, *unicodedata.normalize("NFKD", text)}
    allowed = {index[ORNAMENT], *_allowed(text)}
    allowed.update(shape for part in parts for shape in _allowed(part))
    allowed.update(index[script] for script in map(group_of, parts) if script in index)
    if len(text) == 1 and (model := _reference(reference, text)):
        scores = reader().scores(reader().points([model]))[0]
        allowed.update(np.flatnonzero(scores >= scores.max() - STAND_IN_MARGIN).tolist())
    return sorted(allowed)


@lru_cache(maxsize=8192)
def _reference(reference: DrawReference, character: str) -> Bitmap | None:
    model = reference(character)
    return model if model and model.ink else None
