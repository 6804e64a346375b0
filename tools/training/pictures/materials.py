"""What the pictures of each kind are made from."""

import os
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path
from zlib import crc32

import pymupdf
import wordless
from PIL import Image, ImageOps
from sheet import Sheet
from writing import Writer

Placed = tuple[Image.Image, float]
PIXELS_PER_POINT = 1.8

# Debian packages, unpacked in the folder that PACKAGES names: for training, and kept from it.
SCREENSHOTS = (
    ("gimp-help-en", "kicad-doc-ja", "gnumeric-doc", "debian-handbook", "grass-doc",
     "libreoffice-help-common", "neutron-doc", "python-pandas-doc", "octave-doc", "dyssol-doc",
     "freedombox-doc-en", "jmeter-help", "murano-doc", "python-ezdxf-doc", "topcat-doc", "kile-doc",
     "qtbase5-doc-html", "python-djangorestframework-doc", "python-notebook-doc", "python-silx-doc",
     "qtquickcontrols2-5-doc-html", "gnome-user-docs", "rt5-doc-html", "python-django-doc"),
    ("gnucash-docs", "wireshark-doc", "mate-user-guide", "debian-edu-doc-es", "nova-doc",
     "lemonldap-ng-doc", "icinga2-doc", "python-ara-doc", "zoneminder-doc", "tellico-doc",
     "python-bioxtasraw-doc", "nextcloud-desktop-doc"),
)  # fmt: skip
# Those whose large pictures are nearly all of windows.
PROGRAMS = ("kicad-doc-ja", "gnumeric-doc", "dyssol-doc", "jmeter-help", "kile-doc", "murano-doc")
TYPESET = (
    ("texlive-latex-recommended-doc", "debian-reference-ja", "debian-reference-de"),
    ("r-doc-pdf", "debian-edu-doc-es"),
)
MIN_FILE_BYTES = 8000  # a smaller picture is an icon


def package(name: str) -> Path:
    return Path(os.environ["PACKAGES"], name)


@cache
def files(name: str, suffix: str) -> list[Path]:
    """One of each size, as translated manuals repeat their pictures."""
    found = sorted(path for path in package(name).rglob(f"*.{suffix}") if path.is_file())
    found = [path for path in found if "style" not in path.parts]  # pandas' pictures of tables
    by_size = {path.stat().st_size: path for path in found}
    return [path for size, path in by_size.items() if size > MIN_FILE_BYTES]


@cache
def office_files(held_out: bool) -> list[Path]:
    """The PDFs in the folder that PAGES names. A third are kept from training."""
    found = sorted(Path(os.environ["PAGES"]).glob("*.pdf"))
    # The pages of one document have the same name up to a hyphen, and stay on one side.
    return [
        path for path in found if (crc32(path.stem.split("-")[0].encode()) % 3 == 0) == held_out
    ]


def pick(rng: random.Random, packages: tuple[str, ...], suffix: str) -> Path:
    """Large packages weigh more, but not in proportion."""
    weights = [len(files(name, suffix)) ** 0.5 for name in packages]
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


def screenshot(rng: random.Random, held_out: bool) -> Placed:
    """A real screenshot, diagram, chart or map, in its own theme or a lighter or darker one."""
    picture = on_white(Image.open(pick(rng, SCREENSHOTS[held_out], "png")))
    if not held_out:
        gamma = rng.choice([1, 1, rng.uniform(0.4, 1)])
        picture = picture.point(lambda tone: 255 * (tone / 255) ** gamma)
        picture = ImageOps.invert(picture) if rng.random() < 0.1 else picture
        if rng.random() < 0.4:
            margins = (rng.randrange(side // rng.choice([3, 8]) + 1) for side in picture.size * 2)
            picture = ImageOps.crop(picture, tuple(margins))
    width = min(picture.width * rng.uniform(0.5, 0.9), rng.uniform(400, 520))
    return picture, min(width, 600 * picture.width / picture.height)


@cache
def icon_files() -> list[Path]:
    found = (package(name).rglob("*.png") for name in SCREENSHOTS[0])
    small = (path for paths in found for path in paths if path.is_file())
    return sorted(path for path in small if 400 < path.stat().st_size < MIN_FILE_BYTES / 3)


def paste_icon(sheet: Sheet, x: float, y: float, side: float) -> None:
    icon = on_white(Image.open(sheet.rng.choice(icon_files()))).resize((round(side), round(side)))
    sheet.image.paste(icon, (round(x), round(y)))


def invented(scene: Callable, rng: random.Random, held_out: bool) -> Placed:
    sheet = new_sheet(rng, held_out, rng.uniform(220, 520), rng.uniform(70, 380))
    if sheet.paper < sheet.ink and rng.random() < 0.8:  # light on dark is mostly a terminal
        sheet = white_sheet(rng, held_out, sheet.width / 2, sheet.height / 2)
    scene(sheet, Writer(rng, held_out))
    return placed(sheet)
