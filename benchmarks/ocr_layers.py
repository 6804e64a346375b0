"""Makes scans with sound and faulty OCR layers in many scripts, and counts the verdicts.

    python -m benchmarks.ocr_layers CORPUS [--set-aside] [--tesseract] [--keep FOLDER]

CORPUS is a folder with labels.tsv, whose good pages give the Latin-script scans. The others are
typeset from the system's message catalogues in the system's fonts, so they vary with what is
installed. `--set-aside` takes other languages and pages than the thresholds were chosen on.
"""

import argparse
import csv
import gettext
import io
import random
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pymupdf
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import textlayer
from synthetic_samples.ocr import Word, add_layer, in_one_block, misread

DPI = 200
SCALE = DPI / 72
TUNED_ON = ("ru", "ru", "el", "hi", "ar", "zh_CN", "th", "fr")
SET_ASIDE = ("uk", "bg", "he", "fa", "ta", "bn", "mr", "ja", "ka", "vi")
UNSPACED, RIGHT_TO_LEFT = ("zh_CN", "ja", "th"), ("ar", "fa", "he")
TESSERACT = {"ru": "rus", "bg": "rus", "hi": "hin", "mr": "hin", "el": "ell", "": "eng"}
CORPUS_PAGES = 12
WORDS = range(60, 450)  # on a corpus page


@dataclass
class Sheet:
    language: str
    picture: Image.Image
    cells: list[list[Word]]
    """The words of each line, or of each cell of a table."""

    @property
    def words(self) -> list[Word]:
        return [word for cell in self.cells for word in cell]


@cache
def sentences(language: str) -> list[str]:
    found = {}
    for path in sorted(Path(f"/usr/share/locale/{language}/LC_MESSAGES").glob("*.mo")):
        with path.open("rb") as file:
            for text in gettext.GNUTranslations(file)._catalog.values():
                latin = language in ("fr", "vi") or not re.search("[a-zA-Z]", text)
                if len(text) > 20 and latin and text.isprintable() and not re.search("[%_<]", text):
                    found[text[:8]] = text  # messages that start alike would repeat more than prose
    return list(found.values())


def typeset(language: str, chance: random.Random, table: bool) -> Sheet:
    query = f":lang={language.replace('_', '-').lower()}:charset=30-39 2c 2e"
    listed = subprocess.run(["fc-list", "-f", "%{file}\n", query], capture_output=True, text=True)
    size = chance.uniform(9, 13)
    faces = sorted(listed.stdout.split())
    face = chance.choice(faces) if faces else io.BytesIO(pymupdf.Font("cjk").buffer)
    font = ImageFont.truetype(face, round(size * SCALE))
    text = " ".join(chance.sample(sentences(language), 150))
    tokens = iter(re.findall(r"\S{1,4}[^\w\s]*" if language in UNSPACED else r"\S+", text))
    space = 0 if language in UNSPACED else size / 3
    picture = Image.new("L", (round(595 * SCALE), round(842 * SCALE)), 255)
    draw = ImageDraw.Draw(picture)

    def fill(start: float, stop: float, y: float, source: Iterator[str]) -> list[Word]:
        words, x = [], start
        for token in source:
            length = font.getlength(token) / SCALE
            if x + length > stop:
                break
            left = start + stop - x - length if language in RIGHT_TO_LEFT else x
            draw.text((left * SCALE, y * SCALE), token, font=font, anchor="ls")
            if length:
                words.append((left, y - 0.8 * size, left + length, y + 0.2 * size, token))
            x += length + space
        return words

    cells, pitch = [], size * chance.uniform(1.35, 1.7)
    edges = [50, 85, 260, 330, 470, 545] if table else [60, 535]
    for row in range(chance.randint(12, 24)):
        y = 80 + row * pitch
        for column, (start, stop) in enumerate(pairwise(edges)):
            number = iter([str(chance.randint(1, 99999) if column else row + 1)])
            cells.append(fill(start + 2, stop, y, number if table and column % 2 == 0 else tokens))
            if table:
                box = np.array([start, y + 0.32 * size - pitch, stop, y + 0.32 * size]) * SCALE
                draw.rectangle(box.tolist(), outline=0, width=2)
    return Sheet(language, picture, [cell for cell in cells if cell])


def corpus_pages(corpus: Path, set_aside: bool) -> Iterator[Sheet]:
    with (corpus / "labels.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["label"] == "good"]
    random.Random(3).shuffle(rows)
    for row in rows[set_aside::2]:
        page = pymupdf.open(corpus / row["file"])[0]
        text = page.get_text()
        plain = sum(ord(character) > 0xFF for character in text) < 10 and not page.rotation
        if plain and len(text.split()) in WORDS and page.rect.width < 900:
            lines = defaultdict(list)
            for word in page.get_text("words"):
                lines[word[5:7]].append(word[:5])
            yield Sheet(
                "", page.get_pixmap(dpi=DPI, colorspace="gray").pil_image(), [*lines.values()]
            )


def scanned(sheet: Sheet, chance: random.Random, wear: float = 1) -> tuple[bytes, Sheet]:
    """A JPEG that is askew, blurred and grainy or black and white, and where the words went."""
    degrees = chance.uniform(-1, 1)
    picture = sheet.picture.rotate(degrees, Image.Resampling.BILINEAR, center=(0, 0), fillcolor=255)
    levels = np.array(picture.filter(ImageFilter.GaussianBlur(wear * chance.uniform(0.4, 1))))
    grain = np.random.default_rng(chance.getrandbits(32)).standard_normal(levels.shape, np.float32)
    levels = 30 + 0.8 * levels + wear * chance.uniform(3, 12) * grain
    if chance.random() < 0.5:
        levels = 255 * (levels > chance.uniform(140, 175))
    Image.fromarray(levels.clip(0, 255).astype(np.uint8)).save(file := io.BytesIO(), "JPEG")
    turn = np.radians(degrees)

    def moved(word: Word) -> Word:
        left, top, right, bottom, text = word
        x, y = turn * top + chance.gauss(0, 0.4), chance.gauss(0, 0.6) - turn * (left + right) / 2
        return left + x, top + y - chance.gauss(0, 0.6), right + x, bottom + y, text

    return file.getvalue(), Sheet(sheet.language, picture, [[*map(moved, c)] for c in sheet.cells])


def with_layer(scan: bytes, words: list[Word], language: str) -> bytes:
    document = pymupdf.open()
    width, height = Image.open(io.BytesIO(scan)).size
    page = document.new_page(width=width / SCALE, height=height / SCALE)
    page.insert_image(page.rect, stream=scan)
    add_layer(page, words, "" if language in UNSPACED else " ")
    return document.tobytes()


def always_misread(words: list[Word], chance: random.Random) -> list[Word]:
    """Some letters, a fifth of the text between them, are always read as the same others."""
    counts = Counter(filter(str.isalpha, "".join(word[4] for word in words)))
    letters, wrong = chance.sample(sorted(counts), len(counts)), {}
    while sum(counts[letter] for letter in wrong) < counts.total() / 5:
        letter = letters.pop()
        wrong[letter] = chance.choices(letters, [counts[other] for other in letters])[0]
    return [(*word[:4], word[4].translate(str.maketrans(wrong))) for word in words]


def by_lines(sheet: Sheet) -> list[Word]:
    """Each line is spread evenly over its box, so its words drift."""
    lines = []
    for words in sheet.cells:
        left, right = min(word[0] for word in words), max(word[2] for word in words)
        _, top, _, bottom, _ = words[len(words) // 2]
        space = "" if sheet.language in UNSPACED else " "
        lines.append((left, top, right, bottom, space.join(word[4] for word in words)))
    return lines


def prose_layers(sheet: Sheet, other: Sheet, chance: random.Random) -> dict[str, list[Word]]:
    words = sheet.words
    x, y = chance.uniform(-30, 30), chance.choice((-1, 1)) * chance.uniform(10, 60)
    block = chance.choice((2, 5, 9)), chance.uniform(300, 550)
    return {
        "Sound": words,
        "A letter in a hundred wrong": misread(words, 0.01, chance),
        "A fifth of the letters wrong": misread(words, 0.2, chance),
        "A fifth wrong, each always alike": always_misread(words, chance),
        "Placed by lines, sound": by_lines(sheet),
        "Placed by lines, a fifth of the letters wrong": misread(by_lines(sheet), 0.2, chance),
        "Another page's words": other.words,
        "Shifted by 10 to 60 pt": [(a + x, b + y, c + x, d + y, t) for a, b, c, d, t in words],
        "Right words in one block": in_one_block(words, *block),
        "Another page's words in one block": in_one_block(other.words, *block),
    }


def table_layers(sheet: Sheet, chance: random.Random) -> dict[str, list[Word]]:
    halved = [word for cell in sheet.cells if chance.random() < 0.5 for word in cell]
    return {
        "Ruled table, sound": sheet.words,
        "Ruled table, a fifth of the letters wrong": misread(sheet.words, 0.2, chance),
        "Ruled table, half of the cells": halved,
        "Ruled table, no numbers": [word for word in sheet.words if not word[4].isdigit()],
    }


def recognised(sheet: Sheet, chance: random.Random, wear: float) -> tuple[str, bytes]:
    """Tesseract's own PDF, named by the share of the letters that it got wrong or lost."""
    command = ["tesseract", "-", "-", "--dpi", str(DPI), "-l", TESSERACT[sheet.language], "pdf"]
    scan, _ = scanned(sheet, chance, wear)
    content = subprocess.run(command, input=scan, capture_output=True, check=True).stdout
    said = "".join(pymupdf.open(stream=content)[0].get_text().split())
    true = "".join(word[4] for word in sheet.words)
    wrong = 1 - SequenceMatcher(None, true, said, autojunk=False).ratio()
    band = "under 2%" if wrong < 0.02 else "2% to 15%" if wrong < 0.15 else "15% or more"
    return f"Tesseract, {band} wrong", content


def layers(corpus: Path, set_aside: bool, tesseract: bool) -> Iterator[tuple[str, str, bytes]]:
    """The language, the kind of layer and the PDF."""
    chance, real = random.Random(int(set_aside)), corpus_pages(corpus, set_aside)
    for language in [*(SET_ASIDE if set_aside else TUNED_ON) * 2, *[""] * CORPUS_PAGES]:
        sheet, other = (typeset(language, chance, False) if language else next(real) for _ in "12")
        if tesseract:
            if language in TESSERACT:
                for wear in (1, 2.2):
                    yield language, *recognised(sheet, chance, wear)
            continue
        scan, sheet = scanned(sheet, chance)
        for kind, words in prose_layers(sheet, other, chance).items():
            yield language, kind, with_layer(scan, words, language)
        if language:
            scan, sheet = scanned(typeset(language, chance, True), chance)
            for kind, words in table_layers(sheet, chance).items():
                yield language, kind, with_layer(scan, words, language)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--set-aside", action="store_true")
    parser.add_argument("--tesseract", action="store_true", help="use layers that it recognises")
    parser.add_argument("--keep", type=Path, help="write the PDFs here, and do not check them")
    options = parser.parse_args()
    verdicts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    made = layers(options.corpus, options.set_aside, options.tesseract)
    for nth, (language, kind, content) in enumerate(made):
        if options.keep:
            (options.keep / f"{kind}={language}={nth}.pdf").write_bytes(content)
        else:
            verdicts[kind][textlayer.check(content).verdict] += 1
    print("| Layer | Pass | Warn | Fail |\n|-|-|-|-|")
    for kind, counts in verdicts.items():
        print(f"| {kind} | {counts['pass']} | {counts['warn']} | {counts['fail']} |")


if __name__ == "__main__":
    main()
