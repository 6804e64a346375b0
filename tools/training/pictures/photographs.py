"""Pictures whose text is there by chance. Each function gives one, and its width in points."""

import random

import numpy as np
import wordless
from documents import typeset
from figures import terminal
from materials import (
    Placed,
    new_sheet,
    photograph,
    placed,
)
from PIL import Image, ImageFilter, ImageOps
from sheet import Sheet, worn
from writing import Writer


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
