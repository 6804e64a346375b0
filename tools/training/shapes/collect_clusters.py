"""Draw the cluster reader's examples from unpacked font packages: collect_clusters.py FONTS WORK.

A glyph is labelled with the characters that its font's cmap and GSUB tables make it from.
"""

import random
import re
import sys
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from collect import faces
from pymupdf import mupdf
from shapes import ASCII, CLUSTER_PARTS

from textlayer.evidence.shapes.cluster_parts import parts_of
from textlayer.evidence.shapes.features import features
from textlayer.model.bitmap import Bitmap
from textlayer.pdf.font_tables import cmap_texts, substituted_texts
from textlayer.pdf.glyph_raster import draw_distorted, draw_fitted

# These put other shapes at Unicode's code points, or are pixels and ornaments.
UNFIT = re.compile("Zawgyi|ayar|NK_SSmart|Phiksel|QuranColored")
COLUMNS = 1 + max(map(len, CLUSTER_PARTS.values()))  # the first stands for any other script
FEWEST_GLYPHS = 30  # of a script in a face
EXAMPLES_PER_SCRIPT = 30_000
# Of a face's examples, the share for glyphs of one, two, three and more parts: roughly as in text.
SHARE_BY_PARTS = (0.55, 0.22, 0.17, 0.06)
OTHER_SCRIPT_SHARE = 0.03

Labelled = list[tuple[int, frozenset[str]]]


def example(font: Any, glyph: int, rng: random.Random) -> Bitmap | None:
    """Faces in these scripts differ much in how large they draw on the em."""
    if rng.random() < 0.06:
        return draw_fitted(font, glyph)
    height = rng.uniform(0.58, 1.3) if rng.random() < 0.6 else rng.uniform(0.9, 1.1)
    slant = rng.uniform(-0.08, 0.25) if rng.random() < 0.2 else 0
    bitmap = draw_distorted(font, glyph, height * rng.uniform(0.78, 1.25), height, slant)
    return bitmap and bitmap._replace(top=bitmap.top + round(rng.gauss(0, 1)))


def drawn(
    font: Any, glyphs: Labelled, count: float, rng: random.Random
) -> list[tuple[Bitmap, frozenset[str]]]:
    """Examples of glyphs chosen at random."""
    chosen = rng.choices(glyphs, k=round(count)) if glyphs else []
    examples = [(example(font, glyph, rng), parts) for glyph, parts in chosen]
    return [(bitmap, parts) for bitmap, parts in examples if bitmap and any(bitmap.ink)]


def collect(fonts: Path, packages: list[str], target: Path) -> None:
    """Write each script's examples, and the parts that each shows."""
    rng = random.Random(0)
    by_script: dict[str, list[tuple[Path, Labelled, Labelled]]] = defaultdict(list)
    for path in (p for package in packages for p in faces(fonts, package)):
        program = path.read_bytes()
        texts = cmap_texts(program)
        known = set(texts.values())
        scripts = [s for s, own in CLUSTER_PARTS.items() if len(known & set(own)) >= FEWEST_GLYPHS]
        if not scripts or UNFIT.search(path.name):
            continue
        latin = [(glyph, frozenset[str]()) for glyph, text in texts.items() if text in ASCII]
        texts |= substituted_texts(program, texts)
        labelled = [(glyph, parts) for glyph, text in texts.items() if (parts := parts_of(text))]
        for script in scripts:
            own = set(CLUSTER_PARTS[script])
            by_script[script].append((path, [x for x in labelled if x[1] <= own], latin))

    arrays: dict[str, Any] = {}
    for script, found in by_script.items():
        # A family's weights are nearly one face, so they share its examples.
        families = [re.split(r"-|Bold|Italic|Oblique|UI", path.stem)[0] for path, _, _ in found]
        examples = []
        for (path, glyphs, latin), family in zip(found, families, strict=True):
            font = mupdf.fz_new_font_from_file(None, str(path), 0, 1)
            count = EXAMPLES_PER_SCRIPT / len(set(families)) / families.count(family)
            examples += drawn(font, latin, count * OTHER_SCRIPT_SHARE, rng)
            for size, share in enumerate(SHARE_BY_PARTS, 1):
                sized = [x for x in glyphs if min(len(x[1]), len(SHARE_BY_PARTS)) == size]
                examples += drawn(font, sized, count * share * min(1, len(sized) / 40), rng)
        column = {part: index for index, part in enumerate(CLUSTER_PARTS[script], 1)}
        labels = np.zeros((len(examples), COLUMNS), bool)
        for row, (_, parts) in zip(labels, examples, strict=True):
            row[[column[part] for part in parts] or 0] = True
        arrays[script] = features([bitmap for bitmap, _ in examples]).astype(np.uint8)
        arrays[f"{script}_labels"] = labels
        print(script, len(set(families)), "families", len(examples), "examples", flush=True)
    np.savez(target, **arrays)


if __name__ == "__main__":
    fonts_folder, work = map(Path, sys.argv[1:])
    lists = tomllib.loads(Path(__file__).with_name("fonts.toml").read_text())
    collect(fonts_folder, lists["clusters"], work / "clusters.npz")
