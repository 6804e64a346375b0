"""Invented and real pictures of each kind: documents, figures and photographs.

Each function gives a grey picture, and its width in points on a page.
"""

import os
import random
import re
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import pymupdf
import scenes
import wordless
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps
from sheet import Sheet, worn
from writing import Writer, monospaced_faces

from textlayer.evidence.ink.picture_kind import Kind

Placed = tuple[Image.Image, float]
PIXELS_PER_POINT = 1.8

# Debian packages, unpacked in the folder that PACKAGES names: for training, and kept from it.
SCREENSHOTS = (
    ("gimp-help-en", "kicad-doc-ja", "gnumeric-doc", "debian-handbook", "grass-doc",
     "libreoffice-help-common", "neutron-doc", "python-pandas-doc", "octave-doc"),
    ("gnucash-docs", "wireshark-doc", "mate-user-guide", "debian-edu-doc-es", "nova-doc"),
)  # fmt: skip
TYPESET = (
    ("texlive-latex-recommended-doc", "debian-reference-ja", "debian-reference-de"),
    ("r-doc-pdf", "debian-edu-doc-es"),
)
MIN_FILE_BYTES = 8000  # a smaller picture is an icon


@cache
def files(package: str, suffix: str) -> list[Path]:
    found = Path(os.environ["PACKAGES"], package).rglob(f"*.{suffix}")
    found = (path for path in found if "style" not in path.parts)  # pandas' pictures of tables
    return sorted(path for path in found if path.is_file() and path.stat().st_size > MIN_FILE_BYTES)


def pick(rng: random.Random, packages: tuple[str, ...], suffix: str) -> Path:
    """Large packages weigh more, but not in proportion."""
    weights = [len(files(package, suffix)) ** 0.5 for package in packages]
    return rng.choice(files(rng.choices(packages, weights)[0], suffix))


def new_sheet(rng: random.Random, held_out: bool, width: float, height: float) -> Sheet:
    size = round(width * PIXELS_PER_POINT), round(height * PIXELS_PER_POINT)
    return Sheet(rng, size, rng.uniform(6, 13) * PIXELS_PER_POINT, held_out)


def white_sheet(rng: random.Random, held_out: bool, width: float, height: float) -> Sheet:
    sheet = new_sheet(rng, held_out, width, height)
    sheet.paper, sheet.ink = 255, rng.choice([0, 0, rng.randint(0, 90)])
    sheet.image.paste(255, (0, 0, *sheet.image.size))
    return sheet


def placed(sheet: Sheet) -> Placed:
    return sheet.image, sheet.width / PIXELS_PER_POINT


def on_white(picture: Image.Image) -> Image.Image:
    picture = picture.convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L")


def rendered(page: pymupdf.Page, clip: pymupdf.Rect, scale: float) -> Image.Image:
    pixmap = page.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace="gray", clip=clip)
    return Image.frombytes("L", (pixmap.width, pixmap.height), pixmap.samples)


def photograph(rng: random.Random, held_out: bool, size: tuple[int, int]) -> Image.Image:
    sheet = Sheet(rng, size, 12, held_out)
    wordless.photo(sheet)
    return sheet.image


def typeset(rng: random.Random, held_out: bool) -> Placed:
    """A real page, or a band of it, that has no figure."""
    while True:
        document = pymupdf.open(pick(rng, TYPESET[held_out], "pdf"))
        page = document[rng.randrange(len(document))]
        curves = sum(item[0] == "c" for path in page.get_cdrawings() for item in path["items"])
        if curves < 20 and not page.get_images() and page.rect.height > page.rect.width:
            break
    height = page.rect.height * rng.choice([1, rng.uniform(0.06, 0.25), rng.uniform(0.2, 0.6)])
    top = rng.uniform(0, page.rect.height - height)
    picture = rendered(page, pymupdf.Rect(0, top, page.rect.width, top + height), PIXELS_PER_POINT)
    return picture, page.rect.width * rng.uniform(0.7, 1.1)


def invented(scene: Callable, rng: random.Random, held_out: bool) -> Placed:
    sheet = new_sheet(rng, held_out, rng.uniform(220, 520), rng.uniform(70, 380))
    if sheet.paper < sheet.ink and rng.random() < 0.8:  # light on dark is mostly a terminal
        sheet = white_sheet(rng, held_out, sheet.width / 2, sheet.height / 2)
    scene(sheet, Writer(rng, held_out))
    return placed(sheet)


def styled_table(rng: random.Random, held_out: bool) -> Placed:
    """As from a spreadsheet or a report: bands, tinted columns, a grid, and empty cells."""
    sheet = white_sheet(rng, held_out, rng.uniform(180, 520), rng.uniform(60, 330))
    writer, em, draw = Writer(rng, held_out), sheet.em, sheet.draw
    font, pitch = writer.font(em), em * rng.choice([1.3, 1.5, 1.8, 2.2, rng.uniform(2, 3.5)])
    shares = np.cumsum([0, *(rng.uniform(1, 3) for _ in range(rng.randint(2, 9)))])
    edges = (2 + shares / shares[-1] * (sheet.width - 5)).tolist()
    head = rng.choice([255, rng.randint(30, 130), rng.randint(150, 235)])
    tint, rule = rng.randint(195, 245), rng.choice([0, 0, 120, 200, 215, 255])
    striped, tinted = rng.random() < 0.3, rng.choice([-1, -1, 0, rng.randrange(len(edges))])
    level, upright, empty = rng.random() < 0.85, rng.random() < 0.65, rng.choice([0, 0, 0.1, 0.4])
    numbers = rng.choice([0.5, 0.6, 1, 1.5])
    columns = [
        (rng.random() < (numbers if nth else numbers - 0.5), rng.choice([0, 0.5, 1]))
        for nth in range(10)
    ]
    first, digits = rng.choice([0, 0, 1]), rng.choice([1, 2, 3, 12, 12, 12])
    if first:
        sheet.write(writer, writer.words(6), writer.font(em * 1.2), (em, pitch * 0.8, sheet.width))
    for row in range(first, int((sheet.height - 4) / pitch)):
        top, band = 2 + row * pitch, row == first or rng.random() < 0.05
        for nth, (left, right) in enumerate(pairwise(edges)):
            shaded = nth == tinted or (striped and row % 2)
            ground = head if band else tint if shaded else 255
            draw.rectangle((left, top, right, top + pitch), ground)
            if level or band:
                for y in (top, top + pitch):
                    draw.line((left, y, right, y), rule, 2)
            if upright:
                for x in (left, right):
                    draw.line((x, top, x, top + pitch), rule, 2)
            numeric, align = columns[nth]
            words = writer.words(rng.randint(1, 5))
            words = [writer.number()[:digits]] if numeric and not band else words
            spare = max(0, right - left - em / 2 - font.getlength(" ".join(words)))
            place = (left + em / 4 + align * spare, top + pitch / 2 + em / 3, right)
            if rng.random() >= empty:
                sheet.write(writer, words, font, place, 255 if ground < 140 else sheet.ink)
    return placed(sheet)


def boxed_form(rng: random.Random, held_out: bool) -> Placed:
    """Labels with boxes or lines to fill in, under section headings."""
    sheet = white_sheet(rng, held_out, rng.uniform(380, 540), rng.uniform(180, 520))
    writer, em, draw = Writer(rng, held_out), sheet.em, sheet.draw
    font, style, y = writer.font(em), rng.randrange(4), 0.0
    pitch, bar = em * rng.uniform(2, 4), rng.choice([255, 255, 40, 210])
    ground = rng.choice([255, 255, rng.randint(205, 245)])
    field = rng.choice([255, 255, 235]) if ground == 255 else 255
    sheet.image.paste(ground, (0, 0, *sheet.image.size))
    pitch, fields = pitch * rng.choice([1, 0.8]), rng.choice([[2, 2, 3, 4], [2, 3, 5, 7]])
    while y + pitch < sheet.height:
        if not y or rng.random() < 0.15:
            draw.rectangle((0, y + em / 3, sheet.width, y + 1.9 * em), bar)
            place, ink = (em, y + 1.5 * em, sheet.width), 255 * (bar < 100)
            sheet.write(writer, writer.words(rng.randint(2, 12)), font, place, ink)
        else:
            for left, right in pairwise(np.linspace(2, sheet.width - 3, rng.choice(fields))):
                if style == 0:
                    draw.rectangle((left, y, right, y + pitch), field, sheet.ink, 2)
                words = writer.words(rng.randint(1, 4))
                end = sheet.write(writer, words, font, (left + em / 3, y + 1.2 * em, right - em))
                start = min(max(end, left + (right - left) / 3), right - em)
                if rng.random() < 0.12:
                    draw.rectangle((start, y + em / 4, start + em, y + 1.25 * em), field, sheet.ink)
                elif style == 1:
                    draw.line((start, y + 1.4 * em, right - em, y + 1.4 * em), sheet.ink, 1)
                elif style == 2:
                    draw.rectangle((start, y, right - em, y + 1.7 * em), field, sheet.ink, 1)
                elif style == 3:
                    for x in np.arange(start, right - 2 * em, 1.4 * em):
                        draw.rectangle((x, y, x + 1.4 * em, y + 1.7 * em), field, sheet.ink, 1)
        y += pitch
    return placed(sheet)


def bullet_slide(rng: random.Random, held_out: bool) -> Placed:
    """A title over a list, or a letter's few lines, with or without a band or a logo."""
    sheet = white_sheet(rng, held_out, rng.uniform(400, 560), rng.uniform(280, 420))
    writer, em, width = Writer(rng, held_out), sheet.em * rng.uniform(1, 1.8), sheet.width
    band, pitch = rng.choice([255, 255, rng.randrange(256)]), rng.uniform(1.3, 2.2)
    sheet.draw.rectangle((0, 0, width, 4 * em), band)
    place = (width * rng.uniform(0.05, 0.3), 2.8 * em, width)
    sheet.write(
        writer, writer.words(rng.randint(2, 6)), writer.font(1.7 * em), place, 255 * (band < 130)
    )
    if rng.random() < 0.3:
        sheet.image.paste(photograph(rng, held_out, (int(4 * em),) * 2), (width - int(5 * em), 9))
    for y in np.arange(6 * em, sheet.height * rng.uniform(0.7, 1), pitch * em):
        x, size = em * rng.choice([3, 3, 5, 7]), em * rng.choice([1, 1, 0.8])
        if words := writer.words(rng.choice([0, 1, 3, 5, 8, 14])):
            sheet.draw.ellipse((x - em, y - em / 2, x - 0.7 * em, y - em / 5), sheet.ink)
            sheet.write(writer, words, writer.font(size), (x, y, width - em))
    return placed(sheet)


def wordy_table(rng: random.Random, held_out: bool) -> Placed:
    """Cells of several lines, in rows of uneven height."""
    sheet = white_sheet(rng, held_out, rng.uniform(380, 520), rng.uniform(120, 330))
    writer, em, top = Writer(rng, held_out), sheet.em * 0.8, 2.0
    shares = np.cumsum([0, *(rng.choice([1, 1.5, 2, 5]) for _ in range(rng.randint(2, 7)))])
    edges = (2 + shares / shares[-1] * (sheet.width - 5)).tolist()
    font, rule, most = writer.font(em), rng.choice([0, 0, 150, 255]), rng.choice([2, 4, 9])
    ground, middle = rng.choice([255, rng.randint(180, 235)]), rng.choice([0, 0.5])
    while top < sheet.height:
        rows = rng.randint(1, most)
        bottom = top + em * (1.25 * rows + 0.6)
        for left, right in pairwise(edges):
            sheet.draw.rectangle((left, top, right, bottom), ground, rule, rng.choice([1, 1, 2]))
            count = rows if right - left > sheet.width / 4 else rng.randint(1, min(rows, 3))
            for row in range(count):
                y = top + 1.25 * em * (row + 1 + middle * (rows - count))
                words = writer.words(12) if count > 1 or rng.random() < 0.5 else [writer.number()]
                sheet.write(writer, words, font, (left + em / 3, y, right))
        top, ground = bottom, 255
    return placed(sheet)


def report(rng: random.Random, held_out: bool) -> Placed:
    """Part of a page: prose, tables and forms in turn, often shrunk, and some watermarked."""
    page, top = Image.new("L", (1000, rng.randint(300, 800)), 255), 0
    while top < page.height - 40:
        source = rng.choice([typeset, heading, styled_table, styled_table, wordy_table, boxed_form])
        part = source(rng, held_out)[0]
        page.paste(part, (max(0, page.width - part.width) // rng.choice([2, 20]), top))
        top += min(part.height, 500) + rng.randint(0, 30)
    if rng.random() < 0.2:
        mark, writer = Sheet(rng, page.size, 60, held_out), Writer(rng, held_out)
        mark.image.paste(255, (0, 0, *page.size))
        place = (100, page.height / 2, page.width)
        mark.write(writer, writer.words(4), writer.font(60), place, rng.randint(130, 220))
        page = ImageChops.darker(page, mark.image.rotate(rng.uniform(20, 50), fillcolor=255))
    return page, rng.uniform(300, 540)


def heading(rng: random.Random, held_out: bool) -> Placed:
    """A line or two, bare or on a band."""
    sheet = white_sheet(rng, held_out, rng.uniform(250, 520), 110)
    writer, em = Writer(rng, held_out), sheet.em * rng.uniform(1, 2.4)
    rows, band = rng.choice([1, 1, 2]), rng.choice([255, 255, 255, rng.randrange(256)])
    sheet.draw.rectangle((0, 20, sheet.width, 20 + em * (1.3 * rows + 0.6)), band)
    for row in range(rows):
        place, words = (em, 20 + em * (1.2 + 1.3 * row), sheet.width), rng.randint(3, 14)
        sheet.write(writer, writer.words(words), writer.font(em), place, 255 * (band < 130))
    return placed(sheet)


def illustrated(rng: random.Random, held_out: bool) -> Placed:
    """A whole page of text, with a photograph, a figure or a logo on it."""
    page = Image.new("L", (1070, 1510), 255)
    for top in (110, 780):
        part, _ = rng.choice([typeset, typeset, styled_table, boxed_form])(rng, held_out)
        page.paste(part.crop((0, 0, min(part.width, 1000), min(part.height, 650))), (40, top))
    size = rng.randint(100, 600), rng.randint(80, 400)
    inset = photograph(rng, held_out, size)
    if rng.random() < 0.4:
        inset = screenshot(rng, held_out)[0].resize(size)
    page.paste(inset, (rng.randint(0, 1070 - size[0]), rng.randint(0, 1510 - size[1])))
    return page, 595


def scanned(rng: random.Random, held_out: bool) -> Placed:
    """On tinted paper and askew, with the scanner's lid or a desk around it."""
    source = rng.choice([typeset, typeset, styled_table, boxed_form, illustrated])
    picture, width = source(rng, held_out)
    paper, ink = rng.choice([255, rng.randint(150, 250)]), rng.randint(0, 60)
    picture = picture.point(lambda tone: ink + tone * (paper - ink) // 255)
    size = [round(side * rng.uniform(1.02, 1.3)) for side in picture.size]
    desk = Image.new("L", size, rng.choice([paper, paper, 20, rng.randrange(256)]))
    if rng.random() < 0.2:
        desk = photograph(rng, held_out, desk.size)
    turned = picture.convert("LA").rotate(rng.gauss(0, 1.5), Image.Resampling.BILINEAR)
    desk.paste(turned, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2), turned)
    return worn(desk, rng), width


def screenshot(rng: random.Random, held_out: bool) -> Placed:
    """A real screenshot, diagram, chart or map, in its own theme or a lighter or darker one."""
    picture = on_white(Image.open(pick(rng, SCREENSHOTS[held_out], "png")))
    if not held_out:
        gamma = rng.choice([1, 1, rng.uniform(0.4, 1)])
        picture = picture.point(lambda tone: 255 * (tone / 255) ** gamma)
        picture = ImageOps.invert(picture) if rng.random() < 0.1 else picture
        if rng.random() < 0.25:
            picture = ImageOps.crop(
                picture, tuple(rng.randrange(side // 6 + 1) for side in picture.size * 2)
            )
    width = min(picture.width * rng.uniform(0.5, 0.9), rng.uniform(400, 520))
    return picture, min(width, 600 * picture.width / picture.height)


def window(rng: random.Random, held_out: bool) -> Placed:
    """A program or a web page that shows a document between its bars."""
    content, width = rng.choice([typeset, styled_table, boxed_form])(rng, held_out)
    picture = Image.new("L", (content.width, round(content.width * rng.uniform(0.5, 0.8))), 255)
    chrome = screenshot(rng, held_out)[0].resize(picture.size, Image.Resampling.BILINEAR)
    left, top = rng.choice([0.01, 0.2, 0.3]) * picture.width, rng.uniform(0.2, 0.4) * picture.height
    picture.paste(content)
    chrome.paste(
        picture.crop((0, 0, picture.width - left - 8, picture.height * 0.95 - top)),
        (round(left), round(top)),
    )
    return chrome, width * rng.uniform(0.7, 1)


def terminal(rng: random.Random, held_out: bool, printed: bool = False) -> Placed:
    """Commands and their output, or an editor with its colours and line numbers.

    A `printed` listing is in one ink on white, as in a paper.
    """
    sheet = new_sheet(rng, held_out, rng.uniform(180, 480), rng.uniform(40, 280))
    dark, em = rng.random() < 0.45, sheet.em * 0.85
    ground = rng.choice([0, 12, rng.randint(0, 70)] if dark else [255, 255, rng.randint(225, 250)])
    sheet.image.paste(255 if printed else ground, (0, 0, *sheet.image.size))
    font = ImageFont.truetype(rng.choice(monospaced_faces()), round(em))
    inks = [abs(255 * dark - rng.randint(0, 140)) for _ in range(4)]
    inks = inks[:1] if ground < 255 and rng.random() < 0.4 else inks
    inks = [0] if printed else inks
    by_line = rng.random() < 0.4  # a shell colours its output, and an editor single words
    numbered, pitch = rng.random() < 0.3, font.getlength("0")
    lines = rng.choice(listings()).read_text(errors="replace").splitlines()
    lines = lines[rng.randrange(len(lines) + 1) :]
    prompt = rng.choice(["", "", ">>> ", "$ ", "C:\\Users\\me> "])
    rows = np.arange(em * 1.2, sheet.height, em * rng.uniform(1.1, 1.5))
    for nth, (y, line) in enumerate(zip(rows, lines, strict=False)):
        if prompt and not printed:
            line = prompt * (rng.random() < 0.6) + line.strip()[: rng.choice([8, 20, 80])]
        colours = [rng.choice(inks)] if by_line else inks
        for word in re.finditer(r"\S+", f"{nth + 1:2}  " * numbered + line):
            sheet.draw.text((4 + pitch * word.start(), y), word[0], rng.choice(colours), font, "ls")
    if printed:
        return placed(sheet)
    if rng.random() < 0.35:
        title = screenshot(rng, held_out)[0].resize((sheet.width, sheet.width))
        sheet.image.paste(title.crop((0, 0, sheet.width, round(em * rng.uniform(1.5, 4)))))
    frame = rng.choice([255, 255, 120, 200])
    return ImageOps.expand(sheet.image, rng.choice([0, 0, 2, 3]), frame), placed(sheet)[1]


@cache
def listings() -> list[Path]:
    return sorted(Path(os.__file__).parent.glob("*.py"))


def web_page(rng: random.Random, held_out: bool) -> Placed:
    """A banner and a menu over columns of links, teasers, pictures and buttons."""
    sheet = white_sheet(rng, held_out, rng.uniform(300, 520), rng.uniform(160, 400))
    writer, draw, em = Writer(rng, held_out), sheet.draw, sheet.em * rng.uniform(0.55, 0.85)
    ground = rng.choice([255, 255, rng.randint(225, 250), rng.randint(60, 200)])
    sheet.image.paste(ground, (0, 0, *sheet.image.size))
    banner, top = rng.choice([ground, rng.randrange(256)]), round(em * rng.uniform(3, 9))
    draw.rectangle((0, 0, sheet.width, top), banner)
    width = rng.choice([top, 2 * top, sheet.width])
    sheet.image.paste(photograph(rng, held_out, (width, top * 2 // 3)), (0, 2))
    for x in np.arange(sheet.width * rng.uniform(0, 0.4), sheet.width, em * rng.uniform(6, 10)):
        place = (x, top - em / 2, x + 6 * em)
        sheet.write(writer, writer.words(2), writer.font(em), place, 255 * (banner < 130))
    edges = rng.choice([(0, 0.2, 1), (0, 0.2, 0.8, 1), (0, 0.7, 1), (0, 0.33, 0.66, 1), (0.2, 0.8)])
    for start, end in pairwise(edges):
        left, right, y = start * sheet.width + em, end * sheet.width - em, top + em
        while y < sheet.height:
            rows, part = rng.randint(1, 6), rng.random()
            tone, bottom = rng.choice([ground, ground, 255, 238]), y + em * (1.5 * rows + 3)
            draw.rectangle((left, y, right, bottom), tone, rng.choice([None, 200]))
            x, ink = left + em / 2, rng.randint(0, 130) if tone > 150 else 255
            if part < 0.3:
                side = round(min(bottom - y, (right - left) / 2))
                sheet.image.paste(photograph(rng, held_out, (side, side)), (round(left), round(y)))
                x += side
            elif part < 0.5:
                button = (x, bottom - 2 * em, x + 7 * em, bottom - em / 3)
                draw.rounded_rectangle(button, 4, rng.randint(40, 200))
                rows -= 1
            for row in range(rows + 1):
                font = writer.font(em if row else em * rng.choice([1, 1.3, 1.8]))
                words = writer.words(rng.choice([2, 4, 20]) if row else 3)
                sheet.write(writer, words, font, (x, y + em * (1.8 + 1.5 * row), right), ink)
            y = bottom + em
    return placed(sheet)


def logo(rng: random.Random, held_out: bool) -> Placed:
    """An emblem, a signature or a bar code, with a name beside or under it."""
    sheet = white_sheet(rng, held_out, rng.uniform(140, 300), rng.uniform(50, 110))
    writer, side, beside = Writer(rng, held_out), sheet.height - 8, rng.random() < 0.6
    size = (side, side) if beside else (rng.randint(side // 2, sheet.width - 8), side * 3 // 5)
    emblem = Sheet(rng, size, sheet.em * rng.uniform(0.6, 2), held_out)
    emblem.paper, emblem.ink = 255, 0
    emblem.image.paste(255, (0, 0, *size))
    rng.choice([wordless.photo, wordless.shapes, wordless.codes, wordless.texture])(emblem)
    outline = Image.new("L", size, 255 * (rng.random() < 0.4))
    ImageDraw.Draw(outline).ellipse((0, 0, *size), 255)
    sheet.image.paste(emblem.image, (4, 4), outline)
    x, y = (side + 12, side / 8) if beside else (6, size[1] + 4)
    for _ in range(rng.randint(1, 4)):
        em = sheet.em * rng.uniform(0.8, 1.7)
        sheet.write(writer, writer.words(5), writer.font(em), (x, y := y + 1.2 * em, sheet.width))
    return placed(sheet)


def diagram(rng: random.Random, held_out: bool) -> Placed:
    """Boxes of words joined by lines: a flow chart, or classes with their members."""
    sheet = white_sheet(rng, held_out, rng.uniform(280, 520), rng.uniform(160, 520))
    writer, em, draw = Writer(rng, held_out), sheet.em * 0.85, sheet.draw
    font, rows = writer.font(em), rng.choice([1, 2, 3, 8, 12])
    across, down = em * rng.uniform(10, 17), em * (1.3 * rows + rng.uniform(3, 6))
    jitter, fills = (
        rng.choice([0, 1, 2]) * em,
        [rng.choice([255, rng.randint(160, 250)]) for _ in "ab"],
    )
    spots = [
        (x + rng.uniform(0, jitter), y + rng.uniform(0, jitter))
        for x in np.arange(em, sheet.width - 0.7 * across, across)
        for y in np.arange(em, sheet.height - 0.6 * down, down)
        if rng.random() < 0.7
    ]
    for x, y in spots:
        to_x, to_y = min(
            rng.sample(spots, min(4, len(spots))),
            key=lambda to: abs(to[0] - x) + abs(to[1] - y) or 1e9,
        )
        path = [(x, y), *[(x, to_y)] * (rng.random() < 0.6), (to_x, to_y)]
        draw.line([(a + across / 3, b + em) for a, b in path], sheet.ink, rng.choice([1, 2]))
    for x, y in spots:
        count = rng.randint((rows + 2) // 3, rows)
        box = (x, y, x + across * rng.uniform(0.6, 0.75), y + em * (1.3 * count + 1))
        radius = rng.choice([0, 0, em / 2, em])
        draw.rounded_rectangle(box, radius, rng.choice(fills), sheet.ink, rng.choice([1, 2]))
        for nth in range(count):
            place = (x + em / 2, y + em * (1.4 + 1.3 * nth), box[2])
            sheet.write(writer, writer.words(rng.randint(1, 3)), font, place)
    return placed(sheet)


def poster(rng: random.Random, held_out: bool) -> Placed:
    """Panels of colour, with pictures and a few lines in many sizes."""
    sheet = white_sheet(rng, held_out, rng.uniform(220, 480), rng.uniform(150, 380))
    writer, draw = Writer(rng, held_out), sheet.draw
    ground = rng.choice([255, rng.randrange(256)])
    sheet.image.paste(ground, (0, 0, *sheet.image.size))
    for top, bottom in pairwise(np.linspace(0, sheet.height, rng.randint(3, 5)).astype(int)):
        for left, right in pairwise(np.linspace(0, sheet.width, rng.randint(2, 5)).astype(int)):
            tone = rng.choice([ground, rng.randrange(256)])
            draw.rounded_rectangle(
                (left + 4, top + 4, right - 4, bottom - 4), rng.choice([0, 14]), tone
            )
            y, side = float(top), round((bottom - top) * rng.uniform(0.4, 0.7))
            if rng.random() < 0.6:
                if rng.random() < 0.5:
                    sheet.image.paste(photograph(rng, held_out, (side, side)), (left + 9, top + 6))
                else:
                    draw.ellipse((left + 9, top + 6, left + side, top + side), (tone + 110) % 256)
                y += side
            while (y := y + 1.3 * (size := sheet.em * rng.choice([0.8, 1, 1.5, 2.2]))) < bottom - 8:
                place = (left + rng.uniform(8, 30), y, right - 6)
                sheet.write(writer, writer.words(5), writer.font(size), place, 255 * (tone < 130))
    return placed(sheet)


def street(rng: random.Random, held_out: bool) -> Placed:
    """A photograph with fronts, windows and a few signs."""
    sheet = new_sheet(rng, held_out, rng.uniform(300, 590), rng.uniform(220, 460))
    wordless.photo(sheet)
    for _ in range(rng.randint(0, 5)):
        front = Sheet(rng, (rng.randint(80, 300), rng.randint(100, 400)), sheet.em * 2, held_out)
        rng.choice([wordless.grid, wordless.pattern, wordless.texture])(front)
        spot = rng.randrange(sheet.width), rng.randrange(sheet.height)
        sheet.image.paste(front.image, spot, Image.new("L", front.image.size, rng.randint(60, 200)))
    writer = Writer(rng, held_out)
    for _ in range(rng.randint(2, 8)):
        em, rows = sheet.em * rng.uniform(0.9, 2.5), rng.randint(1, 3)
        sign = Sheet(
            rng, (round(em * rng.uniform(6, 12)), round(em * (1.3 * rows + 0.6))), em, held_out
        )
        for row in range(rows):
            sign.write(
                writer,
                writer.words(3),
                writer.font(em),
                (em / 2, em * (1.2 + 1.3 * row), sign.width),
            )
        face = ImageOps.invert(sign.image) if rng.random() < 0.4 else sign.image
        face = face.convert("LA").rotate(
            rng.choice([0, rng.gauss(0, 5)]), Image.Resampling.BILINEAR, True
        )
        sheet.image.paste(
            face, (rng.randrange(sheet.width * 3 // 4), rng.randrange(sheet.height)), face
        )
    return sheet.image.filter(ImageFilter.GaussianBlur(rng.uniform(0, 1))), placed(sheet)[1]


def still_life(rng: random.Random, held_out: bool) -> Placed:
    """A screen or a book, at a slant and partly out of focus, as in a stock photograph."""
    text, _ = rng.choice([terminal, typeset])(rng, held_out)
    size = (900, rng.randint(480, 680))
    text = ImageOps.fit(text, size).rotate(rng.uniform(-25, 25), Image.Resampling.BILINEAR)
    fade = Image.radial_gradient("L").resize(size).point(lambda tone: min(255, tone * 1.6))
    text = Image.composite(text.filter(ImageFilter.GaussianBlur(4)), text, fade)
    picture, light = (
        Image.composite(photograph(rng, held_out, size), text, fade),
        rng.uniform(0.3, 1),
    )
    return picture.point(lambda tone: tone * light), rng.uniform(400, 640)


def dithered(rng: random.Random, held_out: bool) -> Placed:
    """By error diffusion or a screen of dots, coarse enough for the dots to show."""
    size = (rng.randint(200, 700), rng.randint(200, 600))
    picture = photograph(rng, held_out, size)
    if rng.random() < 0.5:
        picture = picture.convert("1").convert("L")
    else:
        y, x = np.mgrid[: size[1], : size[0]] * 2 * np.pi / rng.uniform(3, 9)
        x, y = rng.choice([(x, y), ((x + y) * 0.7, (x - y) * 0.7)])
        screen = 128 + 63 * (np.sin(x) + np.sin(y))
        picture = Image.fromarray(np.uint8(255) * (np.asarray(picture) > screen))
    coarse = picture.resize((3 * size[0], 3 * size[1]), Image.Resampling.NEAREST)
    return coarse, min(590, size[0] * rng.uniform(0.7, 3))


def ornament(rng: random.Random, held_out: bool) -> Placed:
    sheet = new_sheet(rng, held_out, rng.uniform(300, 590), rng.uniform(220, 460))
    rng.choice([wordless.pattern, wordless.texture, wordless.photo, wordless.photo])(sheet)
    return worn(sheet.image, rng), placed(sheet)[1]


# Each source's kind, and how many pictures it gives to training.
SOURCES: dict[str, tuple[Kind, Callable[[random.Random, bool], Placed], int]] = {
    "typeset": (Kind.DOCUMENT, typeset, 600),
    "styled table": (Kind.DOCUMENT, styled_table, 700),
    "boxed form": (Kind.DOCUMENT, boxed_form, 350),
    "bullet slide": (Kind.DOCUMENT, bullet_slide, 200),
    "heading": (Kind.DOCUMENT, heading, 200),
    "wordy table": (Kind.DOCUMENT, wordy_table, 300),
    "report": (Kind.DOCUMENT, report, 450),
    "listing": (Kind.DOCUMENT, partial(terminal, printed=True), 150),
    "illustrated page": (Kind.DOCUMENT, illustrated, 200),
    "scan": (Kind.DOCUMENT, scanned, 300),
    **{each.__name__: (Kind.DOCUMENT, partial(invented, each), 70) for each in scenes.RUNNING_TEXT},
    "screenshot": (Kind.FIGURE, screenshot, 2200),
    "window": (Kind.FIGURE, window, 300),
    "web page": (Kind.FIGURE, web_page, 350),
    "terminal": (Kind.FIGURE, terminal, 500),
    "logo": (Kind.FIGURE, logo, 400),
    "diagram": (Kind.FIGURE, diagram, 250),
    "poster": (Kind.FIGURE, poster, 150),
    **{each.__name__: (Kind.FIGURE, partial(invented, each), 80) for each in scenes.FIGURES},
    "street": (Kind.PHOTOGRAPH, street, 300),
    "still life": (Kind.PHOTOGRAPH, still_life, 150),
    "dithered": (Kind.PHOTOGRAPH, dithered, 250),
    "ornament": (Kind.PHOTOGRAPH, ornament, 150),
}  # fmt: skip
