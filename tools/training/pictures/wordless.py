"""Invented pictures with no text, many of them made of small marks in rows, as text is."""

import math
import os
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from sheet import Sheet


@cache
def photographs(held_out: bool) -> list[Image.Image]:
    """The pictures in the folder that PHOTOS names. Every fourth is kept from training."""
    paths = enumerate(sorted(Path(os.environ["PHOTOS"]).iterdir()))
    return [Image.open(path).convert("L") for nth, path in paths if (nth % 4 == 0) == held_out]


def photo(sheet: Sheet) -> None:
    rng = sheet.rng
    source = rng.choice(photographs(sheet.held_out))
    zoom = rng.uniform(0.35, 1)
    x, y = (rng.uniform(0, 1 - zoom) * side for side in source.size)
    crop = (x, y, x + zoom * source.width, y + zoom * source.height)
    picture = source.resize(sheet.image.size, Image.Resampling.BILINEAR, crop)
    picture = picture.transpose(rng.choice([Image.Transpose.FLIP_LEFT_RIGHT, 1, 3]))
    if rng.random() < 0.5:
        picture = ImageOps.autocontrast(picture, rng.uniform(0, 12))
    sheet.image.paste(picture.convert("1") if rng.random() < 0.06 else picture)


def texture(sheet: Sheet) -> None:
    rng = sheet.rng
    noise = np.random.default_rng(rng.getrandbits(32))
    grain = [max(2, int(side / sheet.em * rng.uniform(0.4, 5))) for side in sheet.image.size]
    cloud = Image.fromarray(noise.integers(0, 256, grain[::-1], np.uint8))
    cloud = cloud.resize(sheet.image.size, Image.Resampling.BICUBIC)
    cut = rng.randint(20, 128)
    sheet.image.paste(cloud.point(lambda tone: 255 * (tone > cut)) if rng.random() < 0.6 else cloud)


def _mark(sheet: Sheet, kind: int, x: float, y: float, size: float, filled: bool) -> None:
    fill, pen = sheet.ink if filled else None, 1 + int(size / 10)
    if kind == 0:
        sheet.draw.ellipse((x, y, x + size, y + size), fill, sheet.ink, pen)
    elif kind == 1:
        sheet.draw.line((x, y + size, x + size, y), sheet.ink, pen)
        if filled:
            sheet.draw.line((x, y, x + size, y + size), sheet.ink, pen)
    elif kind == 2:
        sheet.draw.arc((x, y, x + size, y + size), 0, 200, sheet.ink, pen)
    else:
        circle = (x + size / 2, y + size / 2, size * 0.6)
        sheet.draw.regular_polygon(circle, kind, 0, fill, sheet.ink)


def pattern(sheet: Sheet) -> None:
    """Rows of dots, rings, crosses or polygons: wallpaper, borders, answer sheets, pictograms."""
    rng = sheet.rng
    size = sheet.em * rng.uniform(0.4, 1.5)
    marks = [(rng.randrange(7), rng.random() < 0.5) for _ in range(rng.choice([1, 1, 2]))]
    across, down, missing = rng.uniform(1.05, 2), rng.uniform(1.2, 4), rng.choice([0, 0, 0.2])
    for y in np.arange(size, sheet.height, size * down):
        for nth, x in enumerate(np.arange(size, sheet.width, size * across)):
            kind, filled = marks[nth % len(marks)]
            if rng.random() >= missing:
                _mark(sheet, kind, x, y, size, filled)


def codes(sheet: Sheet) -> None:
    """Bar codes and matrix codes."""
    rng = sheet.rng
    noise = np.random.default_rng(rng.getrandbits(32))
    for y in range(10, sheet.height, int(sheet.em * 9)):
        for x in range(10, sheet.width, int(sheet.em * 16)):
            bars = rng.random() < 0.5
            cells = noise.random((1, 70) if bars else (rng.randint(14, 40),) * 2) < 0.5
            size = (14, rng.uniform(0.7, 6)) if bars else (8, 8)
            code = Image.fromarray(np.where(cells, sheet.ink, sheet.paper).astype(np.uint8))
            sheet.image.paste(code.resize([int(side * sheet.em) for side in size], 0), (x, y))


def plot(sheet: Sheet) -> None:
    """Bars, markers or a trace, over grid lines."""
    rng, em, draw = sheet.rng, sheet.em, sheet.draw
    dash, kind, marker = em * rng.uniform(0.2, 1), rng.randrange(3), rng.randrange(6)
    for y in np.linspace(0, sheet.height, rng.randint(2, 9)):
        for x in np.arange(0, sheet.width, 2 * dash):
            draw.line((x, y, x + dash * 1.2, y), sheet.ink, 1 + int(em / 16))
    for _ in range(rng.randint(1, 5)):
        base, step, swing = sheet.height * rng.random(), em * rng.uniform(0.3, 2), rng.random() * 3
        xs = np.arange(0, sheet.width, step)
        points = [(x, base + em * swing * (rng.gauss(0, 0.4) + math.sin(x / 90))) for x in xs]
        tone = rng.randint(*sorted((sheet.ink, sheet.paper)))
        for x, y in points:
            if kind == 0:
                draw.rectangle((x, y, x + step * 0.7, max(y, base + 3 * em)), tone)
            elif kind == 1:
                _mark(sheet, marker, x, y, em * 0.6, swing > 1.5)
        if kind == 2:
            draw.line(points, sheet.ink, 1 + int(em / 12))


def scribbles(sheet: Sheet) -> None:
    """Wandering lines: contours, roads, sketches."""
    rng = sheet.rng
    reach, curl = rng.choice([4, 12, 60]), rng.uniform(0.1, 1)
    for _ in range(rng.randint(200, 2500) // reach):
        x, y, heading = rng.uniform(0, sheet.width), rng.uniform(0, sheet.height), rng.random() * 7
        points = [(x, y)]
        for _ in range(rng.randint(1, reach)):
            heading += rng.gauss(0, curl)
            x, y = x + math.cos(heading) * sheet.em / 2, y + math.sin(heading) * sheet.em / 2
            points.append((x, y))
        sheet.draw.line(points, sheet.ink, rng.randint(1, 3))


def shapes(sheet: Sheet) -> None:
    """Boxes, ovals and hatching: diagrams and plans."""
    rng, em = sheet.rng, sheet.em
    for _ in range(rng.randint(8, 70)):
        x, y = rng.uniform(0, sheet.width), rng.uniform(0, sheet.height)
        box = (x, y, x + em * rng.uniform(0.5, 12), y + em * rng.uniform(0.5, 5))
        fill = rng.choice([None, rng.randrange(256)])
        rng.choice([sheet.draw.rectangle, sheet.draw.ellipse])(box, fill, sheet.ink, 2)
        if rng.random() < 0.2:
            for left in np.arange(x, box[2], em * rng.uniform(0.25, 0.8)):
                sheet.draw.line((left, box[3], left + (box[3] - y) / 2, y), sheet.ink, 2)


def music(sheet: Sheet) -> None:
    rng, gap = sheet.rng, sheet.em * 0.5
    for top in np.arange(4 * gap, sheet.height, 12 * gap):
        for line in range(5):
            sheet.draw.line((0, top + line * gap, sheet.width, top + line * gap), sheet.ink)
        x = 0.0
        while (x := x + gap * rng.uniform(2, 5)) < sheet.width:
            y = top + gap * rng.randint(-1, 8) / 2
            sheet.draw.ellipse((x, y, x + 1.3 * gap, y + gap), sheet.ink)
            sheet.draw.line((x + 1.2 * gap, y + gap / 2, x + 1.2 * gap, y - 3 * gap), sheet.ink, 2)


def grid(sheet: Sheet) -> None:
    """An empty table or squared paper."""
    across, down = (sheet.em * sheet.rng.uniform(0.6, 4) for _ in range(2))
    for x in np.arange(0, sheet.width, across):
        sheet.draw.line((x, 0, x, sheet.height), sheet.ink, 2)
    for y in np.arange(0, sheet.height, down):
        sheet.draw.line((0, y, sheet.width, y), sheet.ink, 2)


def blank(sheet: Sheet) -> None:
    """Dust, and the dirty edge that a scanner leaves."""
    rng = sheet.rng
    for _ in range(rng.randint(0, 900)):
        x = rng.choice([rng.uniform(0, sheet.width), rng.gauss(20, sheet.em / 3)])
        y, size = rng.uniform(0, sheet.height), rng.expovariate(8 / sheet.em)
        sheet.draw.ellipse((x, y, x + size, y + size * rng.uniform(0.5, 3)), sheet.ink)


KINDS = (photo, texture, pattern, codes, plot, scribbles, shapes, music, grid, blank)
