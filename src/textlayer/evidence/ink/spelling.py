"""Reads the marks of some outlines, to tell words from a formula such as 2πr or cos x."""

import re
from unicodedata import category

import numpy as np

from textlayer.evidence.ink.inline_marks import Marks
from textlayer.evidence.shapes.alphabet import ORNAMENT, script_of_shape
from textlayer.evidence.shapes.matching import CLEAR, shape_scores
from textlayer.evidence.shapes.networks import reader
from textlayer.model.bitmap import PIXELS_PER_EM, Bitmap
from textlayer.model.page import Raster

THIN_SPACE = 0.13  # ems, as between cos and x
# Italics lean by about a quarter of their height. An edge that leans by the second is no stem's.
ITALIC, STEM = 0.13, 0.6
# These have no stem, but while they are upright, they are the same on both sides.
_SYMMETRIC = frozenset("vwxyAVWXY")
_ROUND = frozenset("cegoszCGOQSZ")  # nothing shows whether they lean

_FUNCTION = "[ur]{2,3} ?(?=[vV])"
_VARIABLES = "(?:u|[vVr]{1,2}|[Vr]{3})(?![vVur])"  # more in a row are a word
_FORMULA = re.compile(
    f"[ur]|(?=.*[vV=])(?:{_FUNCTION}|{_VARIABLES}|[^vVurw?])+"
    r"|[(\[{][^uw?]+,[^uw?]+[)\]}]"  # an interval, a point or a set
)


class Spelling:
    """A character for each mark, and spaces.

    `v` is an italic or Greek letter and `V` such a capital, `u` an upright one, and `r` a round
    one. `w` is a letter of another script, and `?` may be one. `0` is a digit, and `=` a sign of
    mathematics. Other signs stand for themselves.
    """

    def __init__(
        self, marks: Marks, raster: Raster, paper: float, baseline: float, size: float
    ) -> None:
        """`paper` is a grey level. `baseline` and `size` are the live text's, in points."""
        bitmaps = _bitmaps(marks, raster, paper, baseline, size)
        spaces = np.append(False, marks.left[1:] - marks.right[:-1] > THIN_SPACE).tolist()
        read = zip(spaces, bitmaps, _read(bitmaps), strict=True)
        spelt = [" " * space + _spelt(bitmap, *shape) for space, bitmap, shape in read]
        self._text, self._length = "".join(spelt), len(spelt)

    def is_formula(self) -> bool:
        return bool(_FORMULA.fullmatch(self._text))

    def is_another_script(self) -> bool:
        return self._text.count("w") > max(1, self._length / 2)

    def is_signs(self) -> bool:
        """Whether it is mostly stars, bullets or the like."""
        return 2 * len(re.findall(r"[\w?]", self._text)) < self._length


def _bitmaps(
    marks: Marks, raster: Raster, paper: float, baseline: float, size: float
) -> list[Bitmap]:
    across = (np.stack([marks.left, marks.right]) * size - raster.left) * raster.scale
    down = (baseline - np.stack([marks.top, marks.bottom]) * size - raster.top) * raster.scale
    places = np.vstack([across, down, marks.top * PIXELS_PER_EM]).round().astype(int)
    bitmaps = []
    for left, right, first, last, top in places.T.tolist():
        ink = abs(raster.pixels[first:last, left:right] - paper)
        levels = (ink * (255 / max(1, ink.max()))).astype(np.uint8)
        bitmaps.append(Bitmap(levels.tobytes(), right - left, last - first, top, True))
    return bitmaps


def _read(bitmaps: list[Bitmap]) -> list[tuple[str, bool]]:
    """Each one's best shape, and whether it is clear."""
    scores = shape_scores(bitmaps)
    clear = np.exp(scores).sum(axis=1) <= 1 / CLEAR
    shapes = [reader().shapes[best] for best in scores.argmax(axis=1).tolist()]
    return list(zip(shapes, clear.tolist(), strict=True))


def _spelt(bitmap: Bitmap, shape: str, clear: bool) -> str:
    if shape == ORNAMENT:
        return "*" if clear else "?"
    if not shape.isalpha():
        is_sign = category(shape[0]) == "Sm" and shape != "|"
        return "0" if shape.isdigit() else "=" if is_sign else shape
    script = script_of_shape(shape)
    if script not in ("LATIN", "GREEK"):
        return "w" if clear else "?"
    if shape in _ROUND:
        return "r"
    if script == "LATIN" and _slant(bitmap, shape in _SYMMETRIC) < ITALIC:
        return "u"
    return "V" if shape.isupper() else "v"


def _slant(bitmap: Bitmap, symmetric: bool) -> float:
    """How far it leans to the right, for its height."""
    ink = np.frombuffer(bitmap.ink, np.uint8).reshape(bitmap.height, bitmap.width).astype(float)
    if symmetric:  # by the line through the middles of its rows, above the tail of a y
        inked = ink[: bitmap.top] > 127
        rows = np.flatnonzero(inked.any(axis=1))
        middles = (inked.argmax(axis=1) - inked[:, ::-1].argmax(axis=1))[rows] / 2
        return -float(np.polyfit(rows, middles, 1)[0]) if len(rows) > 1 else 0
    ink = np.pad(ink, 2)
    down, across = np.gradient(ink[1:, 1:] + ink[1:, :-1] + ink[:-1, 1:] + ink[:-1, :-1])
    if not (stems := abs(down) < STEM * abs(across)).any():
        return 0
    leans, weights = down[stems] / across[stems], across[stems] ** 2
    return float(np.quantile(leans, 0.5, weights=weights, method="inverted_cdf"))
