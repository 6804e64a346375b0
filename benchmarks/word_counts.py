"""Holds the pre-flight's counts against the text that a PDF was typeset from.

    python benchmarks/word_counts.py TEXT...

Each UTF-8 text file is set by LibreOffice, and by Chromium in two justified columns. The first is
then turned into scans. It needs both programs, and fonts for the texts' scripts.
"""

import html
import shutil
import statistics
import subprocess
import sys
import tempfile
import unicodedata
from collections import defaultdict
from pathlib import Path

import pymupdf
from playwright.sync_api import sync_playwright

import textlayer

SETTINGS = textlayer.Settings(profile="translation")
UNSPACED = (
    "CJK",
    "IDEOGRAPHIC",
    "HIRAGANA",
    "KATAKANA",
    "FULLWIDTH",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
)
COLUMNS = "columns: 2; gap: 2em; text-align: justify; font: 10.5pt sans-serif"
SCANS = {"scan, 300 dpi": (300, 0), "scan, 150 dpi, askew": (150, 1.2)}
AIMS = {"LibreOffice": 0.02, "Chromium": 0.02} | dict.fromkeys(SCANS, 0.2)


def source_count(text: str) -> tuple[int, int]:
    """Words and unspaced characters, worked out apart from the code that is measured."""
    unspaced = {c for c in text if unicodedata.name(c, "").startswith(UNSPACED)}
    rest = "".join(" " if c in unspaced or c == "\u1361" else c for c in text)
    return sum(any(map(str.isalnum, word)) for word in rest.split()), sum(
        c in unspaced for c in text
    )


def as_html(text: str) -> str:
    paragraphs = "".join(f"<p dir=auto>{html.escape(line)}</p>" for line in text.splitlines())
    return f'<!doctype html><meta charset=utf-8><body style="{COLUMNS}">{paragraphs}'


def scanned(pdf: Path, dpi: int, degrees: float) -> bytes:
    scan = pymupdf.open()
    for page in pymupdf.open(pdf):
        matrix = pymupdf.Matrix(dpi / 72, dpi / 72).prerotate(degrees)
        picture = page.get_pixmap(matrix=matrix, colorspace="gray").tobytes("jpeg", jpg_quality=60)
        scan.new_page(width=page.rect.width, height=page.rect.height).insert_image(
            page.rect, stream=picture
        )
    return scan.tobytes()


def typeset(texts: dict[str, str], folder: Path) -> None:
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8-sig")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", *folder.glob("*.txt")]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, text in texts.items():
            page.set_content(as_html(text))
            margins = dict.fromkeys(("top", "right", "bottom", "left"), "2cm")
            page.pdf(path=folder / f"{name}.columns.pdf", format="A4", margin=margins)


def errors_of(name: str, text: str, folder: Path) -> dict[str, tuple[float, bool]]:
    """Each version's relative error, and whether the count is one that can be held to its aim."""
    words, characters = source_count(text)
    errors = {}
    for kind, suffix in (("LibreOffice", "pdf"), ("Chromium", "columns.pdf")):
        volume = textlayer.check(folder / f"{name}.{suffix}", settings=SETTINGS).preflight.volume
        counted = volume.shown_words + volume.shown_characters
        all_trusted = counted == volume.trusted_words + volume.trusted_characters
        errors[kind] = counted / (words + characters) - 1, all_trusted
    for kind, (dpi, degrees) in SCANS.items():
        scan = scanned(folder / f"{name}.pdf", dpi, degrees)
        volume = textlayer.check(scan, settings=SETTINGS).preflight.volume
        in_characters = characters > words
        estimate = volume.estimated_characters if in_characters else volume.estimated_words
        errors[kind] = estimate / (characters if in_characters else words) - 1, True
    return errors


def main(paths: list[Path]) -> None:
    texts = {path.stem: path.read_text(encoding="utf-8-sig") for path in paths}
    sizes = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        typeset(texts, Path(folder))
        print(f"{'':12}", *(f"{kind:>21}" for kind in AIMS))
        for name, text in texts.items():
            errors = errors_of(name, text, Path(folder))
            print(
                f"{name:12}", *(f"{e:+20.1%}{' ' if held else '*'}" for e, held in errors.values())
            )
            for kind, (error, held) in errors.items():
                sizes[kind] += [abs(error)] * held
    print("* Not all of the text is trusted, so this is for all that is shown, and is left out.")
    for kind, errors in sizes.items():
        within = sum(error <= AIMS[kind] for error in errors)
        print(
            f"{kind}: {within} of {len(errors)} within {AIMS[kind]:.0%}, "
            f"median {statistics.median(errors):.1%}, worst {max(errors):.1%}"
        )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
