"""Times a 600 dpi page with an OCR layer in each codec, against one decoding of its picture.

    OMP_NUM_THREADS=1 python -m benchmarks.scan_speed [--pages N] [--seed N]

Each page has a picture of its own, so nothing is saved from the page before. Times are the CPU
time of this process, which checks the pages as a warm worker does, on one thread: the median of N.
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
import pymupdf
from pymupdf import mupdf

import textlayer
from synthetic_samples.ocr import add_layer
from synthetic_samples.stored_pictures import (
    GREY,
    Stored,
    add_picture,
    ccitt,
    jbig2,
    jpeg,
    jpeg_2000,
)
from synthetic_samples.typeset import PROSE, new_document, write
from textlayer.measure.page import measure_page
from textlayer.pdf.decoding import StoredPicture
from textlayer.pdf.document import open_pdf

DPI, WORDS = 600, 450
SIZE_NEEDED = 813, 1150  # the render of an A4 page
CODECS: dict[str, Callable[[np.ndarray], Stored]] = {
    "JBIG2": jbig2,
    "CCITT": ccitt,
    "JPEG": partial(jpeg, quality=60),
    "JPEG 2000": partial(jpeg_2000, quality_layers=[80], irreversible=True),
}


def scans(store: Callable[[np.ndarray], Stored], pages: int, chance: random.Random) -> bytes:
    document = pymupdf.open()
    for _ in range(pages):
        source, scan = new_document(), new_document()
        page = scan[0]
        write(source[0], " ".join(chance.choices(PROSE.split(), k=WORDS)), size=12, width=85)
        pixels = np.array(source[0].get_pixmap(dpi=DPI, colorspace="gray").pil_image())
        page.insert_image(
            page.rect, xref=add_picture(scan, pixels.shape[::-1], GREY, store(pixels))
        )
        add_layer(page, [word[:5] for word in source[0].get_text("words")])
        document.insert_pdf(scan)
    return document.tobytes()


def decoding_times(content: bytes) -> list[float]:
    document, times = pymupdf.open(stream=content), []
    pdf = mupdf.pdf_specifics(document.this)
    for page in document:
        image = mupdf.pdf_load_image(pdf, mupdf.pdf_new_indirect(pdf, page.get_images()[0][0], 0))
        start = time.process_time()
        StoredPicture(image.m_internal).decode(*SIZE_NEEDED)
        times.append(time.process_time() - start)
    return times


def checking_times(content: bytes) -> list[float]:
    settings, times = textlayer.Settings(), []
    pdf = open_pdf(content, None, settings.limits)
    for number in range(1, pdf.catalog().page_count + 1):
        start = time.process_time()
        report = measure_page(*pdf.read_page(number), settings).report
        times.append(time.process_time() - start)
        assert [finding.rule for finding in report.findings] == ["ocr-layer"], report.findings
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    print("| Codec | One decoding | Whole page | Beyond decoding |\n|-|-|-|-|")
    for name, store in CODECS.items():
        # Two sets of pages, or the second timing would find the pictures in the cache.
        decoding, whole = (
            1000 * median(timed(scans(store, options.pages, chance)))
            for timed in (decoding_times, checking_times)
        )
        print(f"| {name} | {decoding:.0f} ms | {whole:.0f} ms | {whole - decoding:.0f} ms |")


if __name__ == "__main__":
    main()
