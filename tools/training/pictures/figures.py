"""Windows, diagrams, posters and logos. Each function gives a picture, and its width in points."""

import os
import random
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import wordless
from documents import (
    office_page,
    styled_table,
    typeset,
)
from materials import (
    PROGRAMS,
    Placed,
    new_sheet,
    on_white,
    paste_icon,
    photograph,
    pick,
    placed,
    screenshot,
    white_sheet,
)
from PIL import Image, ImageDraw, ImageFont, ImageOps
from sheet import Sheet
from writing import Writer, monospaced_faces


def window(rng: random.Random, held_out: bool) -> Placed:
    """Between the bars of a real program: a table or a document, or a listing that leaves room."""
    source = rng.choice([typeset, styled_table, office_page, terminal, terminal])
    content = np.asarray(ImageOps.scale(source(rng, held_out)[0], 0.75))
    while (picture := on_white(Image.open(pick(rng, PROGRAMS, "png")))).height < 350:
        pass
    picture.thumbnail((1100, 1100))
    left, top = rng.choice([3, 3, picture.width // 4]), rng.randint(55, 140)
    right, bottom = picture.width - rng.choice([3, 18]), picture.height - rng.choice([3, 30])
    if source is terminal:
        top //= 2
        content = np.pad(content, (0, 1100), constant_values=np.median(content))
    content = np.pad(content, (0, 1100), "wrap")[: bottom - top, : right - left]
    picture.paste(Image.fromarray(content), (left, top))
    return ImageOps.invert(picture) if rng.random() < 0.1 else picture, rng.uniform(280, 520)


def terminal(rng: random.Random, held_out: bool, printed: bool = False) -> Placed:
    """Commands and their output, or an editor with its colours and line numbers.

    A `printed` listing is in one ink on white, as in a paper.
    """
    sheet = new_sheet(rng, held_out, rng.uniform(180, 480), rng.uniform(40, 280))
    dark, em = rng.random() < 0.3, sheet.em * 0.85
    ground = rng.choice([0, 12, rng.randint(0, 70)] if dark else [255, 255, rng.randint(225, 250)])
    sheet.image.paste(255 if printed else ground, (0, 0, *sheet.image.size))
    font = ImageFont.truetype(rng.choice(monospaced_faces()), round(em))
    inks = [abs(255 * dark - rng.randint(0, 140)) for _ in range(4)]
    wrapped, prompt = rng.random() < 0.25, rng.choice(["", "", ">>> ", "$ ", "C:\\Users\\me> "])
    inks = inks[:1] if (ground < 255 or wrapped or prompt) and rng.random() < 0.4 else inks
    inks = [0] if printed else inks
    by_line = rng.random() < 0.4  # a shell colours its output, and an editor single words
    numbered, pitch = rng.random() < 0.3, font.getlength("0")
    lines = rng.choice(listings()).read_text(errors="replace").splitlines()
    lines = lines[rng.randrange(len(lines) + 1) :]
    if wrapped and not printed:  # long output breaks at the window's edge
        output = " ".join(" ".join(lines[:200]).split())
        lines = re.findall(f".{{1,{int(sheet.width / pitch)}}}", output)
        lines = [rng.choice([line, line, line[:20]]) for line in lines]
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


def flow_chart(rng: random.Random, held_out: bool) -> Placed:
    """Rows of small boxes or of icons, with arrows between them and often a frame around some."""
    sheet = white_sheet(rng, held_out, rng.uniform(240, 520), rng.uniform(110, 340))
    writer, em, draw = Writer(rng, held_out), sheet.em * 0.8, sheet.draw
    font, icons, words = writer.font(em), rng.random() < 0.35, rng.choice([1, 1, 2, 3])
    step = np.array(
        [em * (3.5 * words + rng.uniform(2, 6)), em * rng.uniform(3.2, 6) * (1 + icons)]
    )
    size = np.array([0.75 * step[0], em * (1.8 + 3 * icons)])
    above, kept = [], rng.uniform(0.45, 0.95)
    for y in np.arange(1.5 * em, sheet.height - size[1], step[1]):
        starts = np.arange(em + rng.choice([0, 0.5]) * step[0], sheet.width - size[0], step[0])
        row = [np.array([x, y]) for x in starts if rng.random() < kept]
        for corner in row:
            if above:
                source = min(above, key=lambda at: abs(at[0] - corner[0]) * rng.uniform(1, 3))
                arrow(sheet, source + size * (0.5, 1), corner + size * (0.5, 0))
            if rng.random() < 0.3:
                arrow(sheet, corner + size * (1, 0.5), corner + size * (1 / 0.75, 0.5))
            if icons:
                paste_icon(sheet, corner[0] + em, corner[1], 3 * em)
            else:
                draw.rectangle((*corner, *(corner + size)), outline=sheet.ink, width=1 + (em > 12))
            place = (corner[0] + em / 3, corner[1] + size[1] - em / 2, corner[0] + size[0])
            sheet.write(writer, writer.words(words), font, place)
        above = row or above
    for left, right in pairwise(np.linspace(0, sheet.width, rng.choice([1, 1, 2, 3, 4]))):
        draw.rectangle((left + 3, 3, right - 6, sheet.height * rng.choice([0.4, 0.99])), None, 90)
    return placed(sheet)


def arrow(sheet: Sheet, start: np.ndarray, end: np.ndarray) -> None:
    back = (start - end) / max(1, np.hypot(*(start - end))) * sheet.em / 2
    side = np.array([-back[1], back[0]]) / 2.5
    sheet.draw.line((*start, *end), sheet.ink, 1 + (sheet.em > 15))
    sheet.draw.polygon([(*end,), (*(end + back + side),), (*(end + back - side),)], sheet.ink)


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
