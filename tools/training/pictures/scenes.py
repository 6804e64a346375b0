"""Invented pictures with text in them. Each function draws one kind on a sheet."""

from itertools import pairwise

import wordless
from sheet import Sheet
from writing import Writer


def prose(sheet: Sheet, writer: Writer) -> None:
    rng, em = sheet.rng, sheet.em
    columns = rng.choice([1, 1, 2, 3]) if sheet.width > 45 * em else 1
    margin, leading = sheet.width * rng.uniform(0.02, 0.1), rng.choice([1.1, 1.2, 1.2, 1.4, 2])
    leading += 0.25 * (writer.language in ("ar", "hi", "bn", "ta", "te", "th"))
    pitch, font = (sheet.width - 2 * margin) / columns, writer.font(em)
    capitals, underline = rng.random() < 0.1, rng.choice([0, 0, 0.1, 0.5])
    for column in range(columns):
        x, y = margin + column * pitch, margin + em
        while y < sheet.height - margin:
            limit = x + pitch - 1.5 * em
            if rng.random() < 0.06:
                y += 1.5 * em
                heading = writer.font(em * rng.uniform(1.1, 2))
                sheet.write(writer, writer.words(rng.randint(1, 5)), heading, (x, y, limit))
                y += em / 2
            else:
                words = writer.words(rng.choice([60, 60, 60, rng.randint(1, 8)]))
                words = [word.upper() for word in words] if capitals else words
                end = sheet.write(writer, words, font, (x, y, limit))
                if rng.random() < underline:
                    sheet.draw.line((x, y + em / 8, end, y + em / 8), sheet.ink, 1 + int(em / 20))
            y += em * leading


def handwriting(sheet: Sheet, _: Writer) -> None:
    rng, em = sheet.rng, sheet.em * 1.7
    writer, ruled = Writer(rng, sheet.held_out, "en", handwritten=True), rng.random() < 0.4
    fonts = [writer.font(em * size) for size in (0.9, 1, 1.12)]
    for y in range(int(2 * em), sheet.height, int(em * rng.uniform(1.2, 1.9))):
        if ruled:
            sheet.draw.line((0, y, sheet.width, y), (2 * sheet.paper + sheet.ink) // 3)
        x, drift = em * rng.uniform(1, 2), rng.gauss(0, 0.008)
        for word in writer.words(rng.randint(6, 20)):
            place = (x, y + x * drift + rng.gauss(0, em / 16), sheet.width - em)
            x = sheet.write(writer, [word], rng.choice(fonts), place) + em * rng.random() / 3


def table(sheet: Sheet, writer: Writer) -> None:
    rng, em, font = sheet.rng, sheet.em, writer.font(sheet.em)
    pitch, rule = em * rng.uniform(1.25, 2.4), 1 + int(em / 18)
    level_rules, upright_rules, stripes = (rng.random() < odds for odds in (0.6, 0.5, 0.3))
    edges = [em, em * rng.uniform(8, 16)]
    while edges[-1] < sheet.width - 6 * em:
        edges.append(min(edges[-1] + em * rng.uniform(5, 11), sheet.width - em / 2))
    numeric = [column > 0 and rng.random() < 0.7 for column in range(len(edges))]
    for row in range(int((sheet.height - 2 * em) / pitch)):
        top, ink = em + row * pitch, sheet.ink
        band = (edges[0], top, edges[-1], top + pitch)
        if stripes and row == 0:
            sheet.draw.rectangle(band, ink)
            ink = sheet.paper
        elif stripes and row % 2:
            sheet.draw.rectangle(band, (5 * sheet.paper + ink) // 6)
        if level_rules:
            sheet.draw.line((edges[0], top, edges[-1], top), sheet.ink, rule)
        for column, (left, right) in enumerate(pairwise(edges)):
            words = [writer.number()] if numeric[column] else writer.words(rng.randint(1, 4))
            x = max(left, right - font.getlength(words[0]) - em / 2) if numeric[column] else left
            sheet.write(writer, words, font, (x + em / 4, top + pitch / 2 + em / 3, right), ink)
            if upright_rules:
                sheet.draw.line((left, top, left, top + pitch), sheet.ink, rule)


def form(sheet: Sheet, writer: Writer) -> None:
    rng, em, font = sheet.rng, sheet.em, writer.font(sheet.em)
    y = 3 * em
    while y < sheet.height - em:
        words = writer.words(rng.randint(1, 7))
        x = sheet.write(writer, words, font, (3 * em, y, sheet.width - em))
        sheet.draw.rectangle((em, y - 0.8 * em, 1.8 * em, y), outline=sheet.ink)
        dash, step = rng.choice([(0.1, 0.3), (0.1, 0.6), (0.4, 0.6), (1, 1)])
        for nth in range(2, 40):
            left = x + nth * step * em
            sheet.draw.line((left, y, left + dash * em, y), sheet.ink, 1 + int(em / 12))
        y += em * rng.uniform(1.6, 3.5)


def slide(sheet: Sheet, writer: Writer) -> None:
    """A few large lines, as on a slide or certificate, on a plain or faintly pictured ground."""
    rng, em = sheet.rng, sheet.em
    if rng.random() < 0.6:
        wordless.photo(sheet)
        veil = rng.uniform(0.5, 0.85)
        sheet.image.paste(sheet.image.point(lambda tone: tone + (sheet.paper - tone) * veil))
    y = 0.0
    while (y := y + (size := em * rng.choice([1.3, 1.6, 2, 3])) * 1.6) < sheet.height - em:
        place = (sheet.width * rng.uniform(0.04, 0.2), y, sheet.width - em)
        sheet.write(writer, writer.words(rng.randint(3, 9)), writer.font(size), place)


def chart(sheet: Sheet, writer: Writer) -> None:
    rng, em, font = sheet.rng, sheet.em, writer.font(sheet.em)
    wordless.plot(sheet)
    sheet.draw.rectangle((0, 0, 4.5 * em, sheet.height), sheet.paper)
    sheet.draw.rectangle((0, sheet.height - 3 * em, sheet.width, sheet.height + 1), sheet.paper)
    sheet.draw.rectangle((0, 0, sheet.width, 2.5 * em), sheet.paper)
    sheet.write(writer, writer.words(rng.randint(2, 6)), font, (6 * em, 1.6 * em, sheet.width))
    for tick in range(1, 7):
        x, y = sheet.width * tick / 7, sheet.height * tick / 7.5
        sheet.write(writer, [writer.number()[:3]], font, (2 * em, y, sheet.width))
        sheet.write(writer, writer.words(1), font, (x, sheet.height - em, x + sheet.width / 8))


def labelled_map(sheet: Sheet, writer: Writer) -> None:
    rng, em, font = sheet.rng, sheet.em, writer.font(sheet.em)
    rng.choice([wordless.scribbles, wordless.shapes])(sheet)
    for y in range(int(2 * em), sheet.height, int(3 * em)):
        x, words = rng.uniform(0, sheet.width * 0.8), writer.words(rng.randint(1, 2))
        right = x + font.getlength(" ".join(words)) + em
        sheet.draw.rectangle((x - em / 3, y - 1.1 * em, right, y + em / 2), sheet.paper)
        sheet.write(writer, words, font, (x, y, sheet.width))


RUNNING_TEXT = (prose, handwriting, table, form, slide)
FIGURES = (chart, labelled_map)
