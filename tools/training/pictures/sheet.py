"""A grey picture that remembers the words drawn on it, and the wear that scanning adds."""

import io
import random
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from writing import Writer


@dataclass(frozen=True)
class Word:
    box: tuple[float, float, float, float]
    letters: int


class Sheet:
    def __init__(
        self, rng: random.Random, size: tuple[int, int], em: float, held_out: bool
    ) -> None:
        self.held_out = held_out
        self.rng, self.em, self.words = rng, em, list[Word]()
        self.width, self.height = size
        self.paper = rng.choice([255, 255, rng.randint(170, 255)])
        self.ink = rng.choice([0, rng.randint(0, self.paper - 90)])
        if rng.random() < 0.12:
            self.paper, self.ink = 255 - self.paper, 255 - self.ink
        self.image = Image.new("L", size, self.paper)
        self.draw = ImageDraw.Draw(self.image)

    def write(
        self,
        writer: Writer,
        words: list[str],
        font: ImageFont.FreeTypeFont,
        place: tuple[float, float, float],
        ink: int | None = None,
    ) -> float:
        """Set words from x on the baseline y, as many as end before the limit. Gives the end."""
        x, y, limit = place
        space = font.getlength(" ") * writer.space
        for word in words:
            width = font.getlength(word)
            if x + width > limit or y > self.height:
                break
            self.draw.text((x, y), word, self.ink if ink is None else ink, font, "ls")
            box = (x - space / 2, y - 0.85 * font.size, x + width + space / 2, y + 0.2 * font.size)
            self.words.append(Word(box, len(word)))
            x += width + space
        return x


def worn(image: Image.Image, rng: random.Random) -> Image.Image:
    """The picture after some of: blur, uneven light, noise, thresholding, specks and JPEG."""
    noise = np.random.default_rng(rng.getrandbits(32))
    if rng.random() < 0.5:
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1.1)))
    pixels = np.asarray(image, np.float32)
    if rng.random() < 0.5:
        pixels = pixels + noise.standard_normal(pixels.shape, np.float32) * rng.uniform(2, 18)
    if rng.random() < 0.3:
        low, high = np.percentile(pixels[::3, ::3], [0.3, 99.7])
        if high - low > 80 and np.mean(pixels < (low + high) / 2) < 0.25:  # or it would blot out
            pixels = 255.0 * (pixels > low + (high - low) * rng.uniform(0.4, 0.72))
    elif rng.random() < 0.3:
        pixels = pixels * np.linspace(rng.uniform(0.55, 1), rng.uniform(0.7, 1), pixels.shape[1])
    if rng.random() < 0.25:
        pixels = np.where(noise.random(pixels.shape) < 10 ** rng.uniform(-4, -1.7), 0, pixels)
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if rng.random() < 0.5:
        packed = io.BytesIO()
        image.save(packed, "JPEG", quality=rng.randint(20, 85))
        image = Image.open(packed)
    return image
