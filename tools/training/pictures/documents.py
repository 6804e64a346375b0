"""Prose, tables, forms and slides. Each function gives a picture, and its width in points."""

import random
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pymupdf
from materials import (
    PIXELS_PER_POINT,
    TYPESET,
    Placed,
    office_files,
    photograph,
    pick,
    placed,
    rendered,
    screenshot,
    white_sheet,
)
from PIL import Image, ImageChops, ImageOps
from sheet import Sheet, worn
from writing import Writer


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


def office_page(rng: random.Random, held_out: bool) -> Placed:
    """A real table or form, cut out or in a band of its page. Most of them have rules."""
    while True:
        page, words, paths, pictures = contents(file := rng.choice(office_files(held_out)))
        height = page.height * rng.choice([rng.uniform(0.1, 0.3), rng.uniform(0.25, 0.7)])
        top = rng.uniform(0, page.height - height)
        band = pymupdf.Rect(0, top, page.width, top + height)
        paths = paths[(top <= paths[:, 3]) & (paths[:, 3] <= band.y1)]
        if len(paths) > 3 and rng.random() < 0.5:
            band &= (*paths[:, :2].min(axis=0) - 2, *paths[:, 2:4].max(axis=0) + 2)
        whole = ((words[:, :2] >= band[:2]) & (words[:, 2:] <= band[2:])).all(axis=1)
        cut = (words[:, 0, None] < band[::2]) & (words[:, 2, None] > band[::2])
        plain = paths[:, 4].sum() < 30 and not any(map(band.intersects, pictures))
        ruled = len(paths) > 3 or rng.random() < 0.15
        if plain and ruled and whole.sum() >= max(20, 4 * cut.sum()):
            picture = rendered(pymupdf.open(file)[0], band, PIXELS_PER_POINT)
            picture = picture if held_out or rng.random() < 0.5 else shaded(rng, picture)
            return picture, min(520, band.width * rng.uniform(0.7, 1.1))


@cache
def contents(file: Path) -> tuple[pymupdf.Rect, np.ndarray, np.ndarray, list]:
    """The boxes of a page, its level words, its paths with their bent strokes, and its pictures."""
    page, paths = pymupdf.open(file)[0], []
    for path in page.get_cdrawings():
        strokes = [np.subtract(item[1], item[-1]) for item in path["items"] if item[0] in "cl"]
        paths.append((*path["rect"], sum(min(abs(stroke)) > 1 for stroke in strokes)))
    words = np.reshape([word[:4] for word in page.get_text("words")], (-1, 4))
    level = (words[:, 2] - words[:, 0] > words[:, 3] - words[:, 1]) & (not page.rotation)
    pictures = [image["bbox"] for image in page.get_image_info()]
    return page.rect, words[level], np.reshape(paths, (-1, 5)), pictures


def shaded(rng: random.Random, picture: Image.Image) -> Image.Image:
    """In a house style: some rows and columns are tinted or dark, and the rules may be pale."""
    pixels = np.asarray(picture, np.float32).copy()
    for view in (pixels, pixels.T):
        ruled = (view < 160).mean(axis=1) > 0.7
        thin = ~np.roll(ruled, 4) & ~np.roll(ruled, -4)
        if rng.random() < 0.4:
            view[ruled & thin] = np.maximum(view[ruled & thin], rng.randint(150, 230))
        tint, share = rng.uniform(0.75, 0.97), rng.choice([0.15, 0.5])
        for start, end in pairwise(np.flatnonzero(ruled)):
            if end - start > 8 and rng.random() < share:
                dark = view is pixels and end - start < 60 and rng.random() < 0.25
                view[start:end] = (
                    255 - view[start:end] * 0.8 * tint if dark else view[start:end] * tint
                )
    return Image.fromarray(pixels.astype(np.uint8))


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


def dark_table(rng: random.Random, held_out: bool) -> Placed:
    """As on a dark slide. Its rules and its face tell it from a terminal."""
    picture, width = rng.choice([styled_table, styled_table, wordy_table])(rng, held_out)
    ground, ink = rng.choice([0, rng.randint(0, 80)]), rng.choice([255, rng.randint(150, 255)])
    return ImageOps.invert(picture).point(lambda tone: ground + tone * (ink - ground) / 255), width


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
