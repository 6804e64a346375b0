"""Check invented PDF pages, in faces and photographs that the network was not trained on.

PACKAGES=folder PHOTOS=folder PAGES=folder PYTHONPATH=tools/training/pictures \\
    python benchmarks/pictured_text.py [PAGES_OF_EACH_KIND [FIRST_SEED]]
"""

import io
import random
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import browser
import documents
import figures
import materials
import numpy as np
import photographs
import pymupdf
import scenes
import wordless
from PIL import Image
from sheet import Sheet, worn
from writing import Writer

import textlayer

A4 = pymupdf.paper_rect("a4")
WORDS_TOLERANCE = 0.2


@dataclass
class Case:
    document: pymupdf.Document
    words: int
    """Those that the page shows and does not say."""


def picture(
    rng: random.Random, scene: Callable, box: pymupdf.Rect, turn: float = 0
) -> tuple[Image.Image, int]:
    scale = rng.choice([75, 100, 150, 150, 200, 300]) / 72
    size = (round(box.width * scale), round(box.height * scale))
    sheet = Sheet(rng, size, rng.uniform(8, 14) * scale, held_out=True)
    if scene in wordless.KINDS:
        scene(sheet)
    else:
        scene(sheet, Writer(rng, held_out=True))
    image = sheet.image.rotate(turn, Image.Resampling.BILINEAR, True, fillcolor=sheet.paper)
    return worn(image, rng) if rng.random() < 0.7 else image, len(sheet.words)


def place(page: pymupdf.Page, image: Image.Image, box: pymupdf.Rect) -> None:
    packed = io.BytesIO()
    image.save(packed, "JPEG", quality=90)
    page.insert_image(box, stream=packed.getvalue())


def write(page: pymupdf.Page, rng: random.Random, top: float, lines: int) -> None:
    writer = Writer(rng, held_out=True, language="en")
    text = [" ".join(writer.words(20))[:85] for _ in range(lines)]
    page.insert_text((60, top), text, fontsize=10)


def scan(scene: Callable, rng: random.Random, turn: float | None = None, stamp: int = 0) -> Case:
    document = pymupdf.open()
    turn = rng.choice([0, rng.gauss(0, 1.5)]) if turn is None else turn
    image, words = picture(rng, scene, A4, turn)
    height = A4.width * (image.height / image.width * A4.height / A4.width) ** 0.5
    page = document.new_page(width=height * image.width / image.height, height=height)
    place(page, image, page.rect)
    write(page, rng, 14, stamp)
    return Case(document, words)


def turned(rng: random.Random) -> Case:
    return scan(
        scenes.prose, rng, rng.choice([90, 180, 270, rng.uniform(3, 15), rng.random() * 90])
    )


def tiled(rng: random.Random) -> Case:
    document = pymupdf.open()
    page, (image, words) = document.new_page(), picture(rng, scenes.prose, A4)
    rows = np.linspace(0, image.height, rng.choice([5, 20, 120])).astype(int).tolist()
    for top, bottom in pairwise(rows):
        box = pymupdf.Rect(0, top, image.width, bottom) * (A4.width / image.width)
        place(page, image.crop((0, top, image.width, bottom)), box)
    write(page, rng, 14, 1)
    return Case(document, words)


def pasted(scene: Callable, rng: random.Random, lines: tuple[int, int]) -> Case:
    document = pymupdf.open()
    page, box = document.new_page(), pymupdf.Rect(50, 400, 545, 400 + rng.uniform(220, 380))
    image, words = picture(rng, scene, box)
    place(page, image, box)
    write(page, rng, 130, rng.randint(*lines))
    return Case(document, words)


def of_kind(source: Callable, rng: random.Random, lines: int = 6) -> Case:
    """A picture from the packages or faces that were kept from training, under some prose."""
    document, (image, width) = pymupdf.open(), source(rng, True)
    page, width = document.new_page(), min(width, 495, 560 * image.width / image.height)
    place(page, image, pymupdf.Rect(50, 230, 50 + width, 230 + width * image.height / image.width))
    write(page, rng, 130, lines)
    return Case(document, 0)


def outlined(rng: random.Random) -> Case:
    writer, source = Writer(rng, held_out=True), pymupdf.open()
    words = writer.words(rng.choice([20, 60, 200]))
    page, pen = source.new_page(), pymupdf.TextWriter(A4)
    font, size = pymupdf.Font(fontfile=writer.face), rng.uniform(8, 30 if len(words) < 99 else 13)
    x, y, space = 50.0, 80.0, " " if writer.space else ""
    for word in words:
        width = font.text_length(word + space, size)
        x, y = (x, y) if x + width < 550 else (50, y + 1.5 * size)
        pen.append((x, y), word, font, size)
        x += width
    pen.write_text(page)
    drawing = pymupdf.open(stream=page.get_svg_image().encode(), filetype="svg")
    document = pymupdf.open(stream=drawing.convert_to_pdf(), filetype="pdf")
    write(document[0], rng, 820, rng.randint(0, 1))
    return Case(document, len(words))


MUST_FAIL = {
    **{f"scan of {scene.__name__}": partial(scan, scene) for scene in scenes.RUNNING_TEXT},
    "scan, turned or skewed": turned,
    "scan under a stamp": partial(scan, scenes.prose, stamp=3),
    "scan in strips": tiled,
    "slide with a live footer": partial(scan, scenes.slide, stamp=1),
    "pasted prose": partial(pasted, scenes.prose, lines=(2, 8)),
    "pasted table": partial(pasted, scenes.table, lines=(2, 6)),
    "outlines": outlined,
    "pasted report": partial(of_kind, documents.report, lines=3),
    "pasted table of phrases": partial(of_kind, documents.wordy_table, lines=3),
    "pasted web or office table": partial(of_kind, browser.pasted_table, lines=3),
    "pasted real table or form": partial(of_kind, documents.office_page, lines=3),
}
MUST_NOT_FAIL = {
    **{
        f"{source.__name__} beside text": partial(of_kind, source)
        for source in (
            materials.screenshot,
            browser.application,
            figures.web_page,
            figures.terminal,
            figures.diagram,
            figures.poster,
        )
    },
    **{
        f"{source.__name__} alone": partial(of_kind, source, lines=0)
        for source in (photographs.street, photographs.dithered)
    },
    **{
        f"{scene.__name__} beside text": partial(pasted, scene, lines=(2, 15))
        for scene in scenes.FIGURES
    },
    **{f"{scene.__name__} alone": partial(scan, scene) for scene in wordless.KINDS},
}


def judged(case: Case) -> tuple[str, int]:
    """The page's verdict, and the words that it is estimated not to say."""
    page = textlayer.check(case.document.tobytes()).pages[0]
    return page.verdict, sum(finding.words or 0 for finding in page.findings)


def main(pages: int = 40, first_seed: int = 0) -> None:
    print("| Kind | Should | Fail | Warn | Pass | Words within 20% |\n|-|-|-|-|-|-|")
    for name, make in (MUST_FAIL | MUST_NOT_FAIL).items():
        verdicts, close = Counter[str](), 0
        for seed in range(first_seed, first_seed + pages):
            case = make(random.Random(f"{name} {seed}"))
            verdict, words = judged(case)
            verdicts[verdict] += 1
            close += abs(words - case.words) <= WORDS_TOLERANCE * case.words
        should, counted = ("fail", close or "") if name in MUST_FAIL else ("not fail", "")
        tally = " | ".join(str(verdicts[verdict]) for verdict in ("fail", "warn", "pass"))
        print(f"| {name} | {should} | {tally} | {counted} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
