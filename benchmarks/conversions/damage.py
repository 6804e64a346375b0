"""Takes one page out of an output, without the help of textlayer's own matching."""

import random
import re
from collections import Counter
from pathlib import Path

import pymupdf

pymupdf.TOOLS.mupdf_display_errors(False)

RUNNING_LINES = 5  # a page of running text has at least this many lines
LINE_LETTERS = 40  # with at least this many letters each


def page_of_running_text(pdf: Path, folder: Path) -> Path | None:
    """One such page, drawn at random, as a PDF of its own."""
    with pymupdf.open(pdf) as document:
        numbers = [page.number for page in document if _has_running_text(page)]
        if not numbers:
            return None
        number = random.Random(pdf.name).choice(numbers)
        single = folder / f"{pdf.stem}-page-{number + 1}.pdf"
        if not single.exists():
            folder.mkdir(parents=True, exist_ok=True)
            document.select([number])
            document.save(single, garbage=1)
    return single


def _has_running_text(page) -> bool:
    lengths = (sum(map(str.isalpha, line)) for line in page.get_text().splitlines())
    return sum(length >= LINE_LETTERS for length in lengths) >= RUNNING_LINES


def without_page(output: str, page: str) -> str | None:
    """Cuts the stretch of `output` that best lines up with the page converted alone."""
    spans = list(re.finditer(r"[^\W_]+", output))
    words, wanted = [span[0] for span in spans], re.findall(r"[^\W_]+", page)
    places = {tuple(wanted[i : i + 4]): i for i in range(len(wanted) - 3)}
    offsets = Counter(
        i - places[run] for i in range(len(words)) if (run := tuple(words[i : i + 4])) in places
    )
    if not offsets:
        return None
    start = max(0, offsets.most_common(1)[0][0])
    last = min(len(spans), start + len(wanted)) - 1
    return output[: spans[start].start()] + output[spans[last].end() :]
