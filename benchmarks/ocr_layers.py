"""Turns sound pages into scans with sound and faulty OCR layers, and counts the verdicts.

    python benchmarks/ocr_layers.py CORPUS [--pages N] [--seed N]

CORPUS is a folder with labels.tsv. Tesseract makes some of the layers, so it must be installed.
"""

import argparse
import csv
import random
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import pymupdf

import textlayer

WORDS = range(60, 450)  # on a page: running text, and quick to recognise
DPI = 200


def recognised(page: pymupdf.Page, degrees: float) -> bytes:
    """Tesseract's PDF of the page, scanned at an angle."""
    matrix = pymupdf.Matrix(DPI / 72, DPI / 72).prerotate(degrees)
    picture = page.get_pixmap(matrix=matrix, colorspace="gray").tobytes("jpg", jpg_quality=70)
    command = ["tesseract", "-", "-", "--dpi", str(DPI), "pdf"]
    return subprocess.run(command, input=picture, capture_output=True, check=True).stdout


def with_layer(
    page: pymupdf.Page, words: list[tuple], shift: tuple[float, float] = (0, 0)
) -> bytes:
    """A scan of the page, with each word invisible and stretched to its box."""
    document = pymupdf.open()
    scan = document.new_page(width=page.rect.width, height=page.rect.height)
    scan.insert_image(scan.rect, pixmap=page.get_pixmap(dpi=DPI, colorspace="gray"))
    shape = scan.new_shape()
    for left, top, right, bottom, text, *_ in words:
        size = (bottom - top) / 1.2
        if length := pymupdf.get_text_length(text, fontsize=size):
            origin = pymupdf.Point(left, bottom - size / 4) + shift
            stretch = origin, pymupdf.Matrix((right - left) / length, 1)
            shape.insert_text(origin, text, fontsize=size, render_mode=3, morph=stretch)
    shape.commit()
    return document.tobytes()


def variants(
    page: pymupdf.Page, other: pymupdf.Page, chance: random.Random
) -> Iterator[tuple[str, bytes]]:
    words = page.get_text("words")
    shift = chance.uniform(-30, 30), chance.choice((-1, 1)) * chance.uniform(10, 60)
    yield "Sound, with the page's own words", with_layer(page, words)
    yield "Tesseract on a scan up to 2° askew", recognised(page, chance.uniform(-2, 2))
    yield "Tesseract on an upside-down scan", recognised(page, 180)
    yield "Another page's words", with_layer(page, other.get_text("words"))
    yield "Doubled", with_layer(page, words * 2)
    yield "First half of the words only", with_layer(page, words[: len(words) // 2])
    yield "Shifted by 10 to 60 pt", with_layer(page, words, shift)


def latin_pages(corpus: Path, chance: random.Random) -> Iterator[pymupdf.Page]:
    with (corpus / "labels.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["label"] == "good"]
    chance.shuffle(rows)
    for row in rows:
        page = pymupdf.open(corpus / row["file"])[0]
        text = page.get_text()
        plain = sum(ord(character) > 0xFF for character in text) < 10 and not page.rotation
        if plain and len(text.split()) in WORDS and page.rect.width < 900:
            yield page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--seed", type=int, default=3)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    pages = latin_pages(options.corpus, chance)
    verdicts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for _ in range(options.pages):
        for kind, content in variants(next(pages), next(pages), chance):
            verdicts[kind][textlayer.check(content).verdict] += 1
    print("| Layer | Pass | Warn | Fail |\n|-|-|-|-|")
    for kind, counts in verdicts.items():
        print(f"| {kind} | {counts['pass']} | {counts['warn']} | {counts['fail']} |")


if __name__ == "__main__":
    main()
