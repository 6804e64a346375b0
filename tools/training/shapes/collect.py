"""Draw training examples from unpacked Debian font packages: collect.py FONTS WORK."""

import random
import re
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from fontTools import agl
from fontTools.ttLib import TTFont
from pymupdf import mupdf
from shapes import ASCII, COMMON, INDEX, MATCHED, ORNAMENT, label

from textlayer.evidence.shapes.alphabet import SHAPED_SCRIPTS, group_of
from textlayer.evidence.shapes.features import features
from textlayer.model.bitmap import Bitmap
from textlayer.pdf.glyph_raster import draw_distorted, draw_fitted, draw_reference

# Documents are mostly set in faces like these, so they get more examples.
EVERYDAY = re.compile("urw|liberation|cmu|lmodern|texgyre|dejavu|crosextra|stix|katex|freefont")
# Their maps do not say what their glyphs show.
MISLABELLED = re.compile("StandardSymbols|Keyboard|_K\\.|Initials|KacstOne|Outline|Shadow|Guides")
ICONS = re.compile("awesome|D050000L", re.IGNORECASE)
SMALL_CAPITAL = re.compile(r"\.(sc|smcp|small)")
# Variants that are whole letters. Others are parts, enclosed forms or decorations.
VARIANT = re.compile(
    r"[^.]+(\.(sc|smcp|c2sc|small|(tab|prop)?oldstyle|onum|t?osf|tf|lf|pnum|tnum|slash|zero|alt\d?"
    r"|ss0\d|case|sups|superior|liga|init|medi|fina|isol|ital|locl\w*|BGR|SRB|swash))*"
)
FACES_PER_PACKAGE = 8
EXAMPLES_PER_SCRIPT = 150
MATCHED_INDEX = {character: index for index, character in enumerate(MATCHED)}


def faces(fonts: Path, package: str) -> list[Path]:
    """A package's font files."""
    found = (p for p in (fonts / package).rglob("*") if p.suffix in {".ttf", ".otf", ".ttc"})
    return sorted(p for p in found if not p.is_symlink() and not MISLABELLED.search(p.name))


def labelled_glyphs(path: Path, font: Any) -> Iterator[tuple[int, str, str]]:
    """Each glyph that can be labelled, with its text and its shape."""
    tables = TTFont(path, fontNumber=0, lazy=True)
    codes = tables["cmap"].getBestCmap() or {}
    if ICONS.search(path.name):
        yield from ((glyph, "", ORNAMENT) for glyph in range(3, font.m_internal.glyph_count))
        return
    for code, name in codes.items():
        if shape := label(chr(code)):
            yield tables.getGlyphID(name), chr(code), shape
    script = Counter(group_of(chr(c)) for c in codes if c > 0x24F).most_common(1)
    encoded = set(codes.values())
    for glyph, name in enumerate(tables.getGlyphOrder()):
        if name in encoded or not glyph:
            continue
        text = agl.toUnicode(name) if VARIANT.fullmatch(name) else ""
        if text and (shape := label(text.upper() if SMALL_CAPITAL.search(name) else text)):
            yield glyph, "", shape
        elif script and script[0][0] in SHAPED_SCRIPTS and not agl.toUnicode(name):
            yield glyph, "", script[0][0]


def example(font: Any, glyph: int, rng: random.Random, *, may_float: bool) -> Bitmap | None:
    """One drawing of a glyph, varied as typefaces and PDF producers vary it."""
    if rng.random() < 0.12:
        return draw_fitted(font, glyph)
    height = rng.uniform(0.62, 0.85) if rng.random() < 0.12 else rng.uniform(0.87, 1.13)
    width = height * (rng.uniform(0.6, 1.35) if rng.random() < 0.3 else rng.uniform(0.9, 1.1))
    slant = rng.uniform(-0.08, 0.28) if rng.random() < 0.2 else 0
    bitmap = draw_distorted(font, glyph, width, height, slant)
    if bitmap is None:
        return None
    lift = rng.randint(-12, 12) if may_float and rng.random() < 0.04 else round(rng.gauss(0, 0.5))
    return bitmap._replace(top=bitmap.top + lift, to_scale=rng.random() > 0.08)


def copies(shape: str, weight: float, rng: random.Random) -> int:
    """How many examples a glyph gives: more for the shapes that documents are full of."""
    if len(shape) == 1 and shape in ASCII:
        weight *= 7 if shape.isalnum() else 5
    elif len(shape) == 1 and group_of(shape) in {"HEBREW", "ARABIC", "DEVANAGARI", "THAI"}:
        weight = 6
    elif shape in COMMON or shape.startswith("f"):
        weight *= 2.5
    return int(weight + rng.random())


def collect(fonts: Path, packages: list[str], target: Path) -> None:
    """Write the examples for both networks from these packages."""
    rng = random.Random(0)
    sets: dict[str, list[Any]] = defaultdict(list)

    def keep(name: str, drawn: list[tuple[Bitmap | None, int]]) -> None:
        inked = [(bitmap, index) for bitmap, index in drawn if bitmap and any(bitmap.ink)]
        if inked:
            sets[name].append(features([bitmap for bitmap, _ in inked]).astype(np.uint8))
            sets[f"{name}_labels"].append(np.array([index for _, index in inked]))

    for package in packages:
        paths = faces(fonts, package)
        share = 1.3 if EVERYDAY.search(package) else min(1.5, FACES_PER_PACKAGE / len(paths))
        weight = 0.7 if "noto" in package else share
        for path in paths:
            font = mupdf.fz_new_font_from_file(None, str(path), 0, 1)
            glyphs = list(labelled_glyphs(path, font))
            crowd = Counter(shape for _, _, shape in glyphs)
            read, matched = [], []
            for glyph, text, shape in glyphs:
                count = copies(shape, weight * min(1, 3 / crowd[shape]), rng)
                if shape.isupper() and len(shape) > 1:
                    count = int(min(2, EXAMPLES_PER_SCRIPT / crowd[shape]) + rng.random())
                    count *= 1 + 3 * (crowd[shape] > 1000)
                for _ in range(count):
                    bitmap = example(font, glyph, rng, may_float=shape.isalnum())
                    read.append((bitmap, INDEX[shape]))
                for _ in range(2 if text in MATCHED_INDEX else 0):
                    bitmap = example(font, glyph, rng, may_float=False)
                    matched.append((bitmap, MATCHED_INDEX[text]))
            keep("reader", read)
            keep("matcher", matched)
    keep("references", [(draw_reference(c), index) for c, index in MATCHED_INDEX.items()])
    arrays: dict[str, Any] = {name: np.concatenate(parts) for name, parts in sets.items()}
    np.savez(target, **arrays)
    print(target.name, {name: len(array) for name, array in arrays.items()})


if __name__ == "__main__":
    fonts_folder, work = map(Path, sys.argv[1:])
    lists = tomllib.loads(Path(__file__).with_name("fonts.toml").read_text())
    collect(fonts_folder, lists["training"], work / "training.npz")
