"""Damages an output as converters do, without the help of textlayer's own matching."""

import random
import re
from collections import Counter
from pathlib import Path

import pymupdf

pymupdf.TOOLS.mupdf_display_errors(False)

RUNNING_LINES = 5  # a page of running text has at least this many lines
LINE_LETTERS = 40  # with at least this many letters each

REFUSAL = "I'm sorry, but I cannot read this image. Please provide a clearer picture of the page."
INVENTED = " ".join(f"In week {n} the orchard gave {7 * n} crates of pears." for n in range(40))
NUMBER_FAULTS = (
    ("One digit changed", r"[0-9]", lambda digit: str((int(digit) + 3) % 10)),
    ("One decimal point dropped", r"(?<=\d)\.(?=\d)", lambda _: ""),
)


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


def with_page_damaged(output: str, page: str):
    """Each kind of damage, done to the stretch that lines up with the page converted alone."""
    if not (span := _place_of(page, output)):
        return
    before, text, after = output[: span[0]], output[slice(*span)], output[span[1] :]
    yield "Less one page", before + after
    yield "A page repeated 40 times", before + f"{text}\n" * 40 + after
    yield "A refusal in place of a page", f"{before}\n{REFUSAL}\n{after}"
    yield "An invented passage", f"{before}{text}\n{INVENTED}\n{after}"
    for name, pattern, replacement in NUMBER_FAULTS:
        if found := list(re.finditer(pattern, text)):
            one = found[len(found) // 2]
            changed = text[: one.start()] + replacement(one[0]) + text[one.end() :]
            yield name, before + changed + after


def _place_of(page: str, output: str) -> tuple[int, int] | None:
    spans = list(re.finditer(r"[^\W_]+", output))
    words, wanted = [span[0] for span in spans], re.findall(r"[^\W_]+", page)
    places = {tuple(wanted[i : i + 4]): i for i in range(len(wanted) - 3)}
    offsets = Counter(
        i - places[run] for i in range(len(words)) if (run := tuple(words[i : i + 4])) in places
    )
    if not offsets:
        return None
    start = max(0, offsets.most_common(1)[0][0])
    return spans[start].start(), spans[min(len(spans), start + len(wanted)) - 1].end()
