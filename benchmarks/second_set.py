"""Build a timing set that textlayer was not tuned on, from manuals that Debian ships.

    python benchmarks/second_set.py FOLDER

It needs `apt-get` and `dpkg`, and installs nothing. The set has a seeded excerpt of each manual,
and one excerpt in ten again as a colour scan. The files keep their owners' rights.
"""

import argparse
import gzip
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pymupdf

# Prose in Latin, Cyrillic and CJK scripts, mathematics, plots and slides.
PACKAGES = [
    "asymptote-doc",
    "auctex",
    "debian-history",
    "debian-reference-de",
    "debian-reference-ja",
    "debian-reference-zh-cn",
    "gnuplot-doc",
    "maint-guide-ru",
    "octave-doc",
    "packaging-tutorial",
    "r-doc-pdf",
]
EXCERPT_PAGES, SCANNED_PAGES, SCAN_EVERY, SCAN_DPI = 25, 8, 10, 200


def manuals(scratch: Path) -> Iterator[tuple[str, pymupdf.Document]]:
    subprocess.run(["apt-get", "download", "-qq", *PACKAGES], cwd=scratch, check=True)
    for package in scratch.glob("*.deb"):
        subprocess.run(["dpkg", "-x", package, scratch], check=True)
    for path in sorted([*scratch.rglob("*.pdf"), *scratch.rglob("*.pdf.gz")]):
        if not path.is_symlink():
            with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
                yield path.name.partition(".pdf")[0], pymupdf.open(stream=file.read())


def excerpt(manual: pymupdf.Document, chance: random.Random) -> pymupdf.Document:
    first = chance.randint(0, max(0, len(manual) - EXCERPT_PAGES))
    part = pymupdf.open()
    part.insert_pdf(manual, from_page=first, to_page=first + EXCERPT_PAGES - 1)
    return part


def scanned(document: pymupdf.Document) -> pymupdf.Document:
    scan = pymupdf.open()
    for page in document.pages(0, min(SCANNED_PAGES, len(document))):
        picture = page.get_pixmap(dpi=SCAN_DPI).pil_tobytes("JPEG")  # baseline, as scanners write
        scan.new_page(-1, *page.rect.br).insert_image(page.rect, stream=picture)
    return scan


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        for number, (name, manual) in enumerate(manuals(Path(scratch))):
            part = excerpt(manual, chance)
            part.ez_save(folder / f"{number:03}-{name}.pdf")
            if number % SCAN_EVERY == 0:
                scanned(part).ez_save(folder / f"{number:03}-{name}-scan.pdf")


if __name__ == "__main__":
    main()
