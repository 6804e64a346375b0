"""From what a PDF's pages are owed and an output's text to the facts of the conversion."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from textlayer.conversions.comparison.artefacts import find_artefacts, with_names_replaced
from textlayer.conversions.comparison.letters import Letters, letters_of
from textlayer.conversions.comparison.markup import paragraphs, without_markup
from textlayer.conversions.comparison.matching import Match, match
from textlayer.conversions.comparison.recovery import (
    Need,
    OutputLines,
    count_words,
    find_recoveries,
)
from textlayer.conversions.comparison.wrong_text import passed_through
from textlayer.evidence.excerpts import SAMPLE_GLYPHS
from textlayer.evidence.text import PARAGRAPH_CHARACTERS
from textlayer.model.conversion import Conversion, Owed, PageConversion
from textlayer.model.errors import UnreadableError
from textlayer.model.glyphs import Ints, Mask

# Another document shares this one's common words, but hardly a phrase, and has much else.
UNRELATED_PHRASES = 0.1
UNRELATED_USED = 0.5
UNRELATED_LETTERS = 200  # with fewer, there is too little to tell
MOSTLY = 0.5
SAMPLE_CHARACTERS = 500
MOST_CHARACTERS = 15_000_000  # on either side: some 5,000 full pages, and under 1 GB to match them


class Kind(IntEnum):
    """The parts that each page is matched as."""

    TRUSTED = 0
    HEADS = 1
    HIDDEN = 2
    SUSPECT = 3


def measure_conversion(owed: Sequence[Owed], output: str | None, partial: bool) -> Conversion:
    """`output` is None where there is no file. With `partial`, it may hold other pages too."""
    raw = without_markup(output or "")
    parts = [
        text for page in owed for text in (page.trusted, page.heads, page.hidden, page.suspect)
    ]
    if max(len(raw), sum(map(len, parts))) > MOST_CHARACTERS:
        raise UnreadableError(
            f"the text is over the limit of {MOST_CHARACTERS:,} characters: verify it in parts"
        )
    text = with_names_replaced(raw)
    theirs = letters_of(text.split("\n"))
    ours, part_of_line = _source_letters(parts)
    part = part_of_line.astype(np.int32)[ours.line]
    matched = match(ours, part, np.arange(len(parts)) % len(Kind) == Kind.TRUSTED, theirs)

    def by_part(chosen: Mask | slice) -> Ints:
        return np.bincount(part[chosen], minlength=len(parts)).reshape(-1, len(Kind))

    sizes, in_phrases = by_part(slice(None)), by_part(matched.in_phrase)
    unrelated = _is_unrelated(owed, matched)
    reached = in_phrases if unrelated else by_part(matched.reached)
    shares = reached / np.maximum(1, sizes)
    passed = passed_through(owed, shares[:, Kind.SUSPECT] > MOSTLY, theirs)
    needs = {
        index: _need(page, shares[index, Kind.SUSPECT], passed[index])
        for index, page in enumerate(owed)
        if page.unsaid or (page.wrong and not passed[index])
    }
    numbers = [page.number for page in owed]
    recoveries = find_recoveries(needs, numbers, _output_lines(theirs, matched), partial)
    lost = _lost_samples(ours, part_of_line, matched.reached)
    blocks = paragraphs(text)
    return Conversion(
        pages=tuple(
            PageConversion(
                number=page.number,
                owed=page,
                trusted=int(sizes[index, Kind.TRUSTED]),
                reached=int(reached[index, Kind.TRUSTED]),
                lost_sample=lost.get(index * len(Kind) + Kind.TRUSTED),
                has_hidden_text=bool(shares[index, Kind.HIDDEN] > MOSTLY),
                passed_through=passed[index],
                recovery=recoveries.get(index),
            )
            for index, page in enumerate(owed)
        ),
        exists=output is not None,
        characters=sum(map(len, blocks)),
        paragraphs=sum(len(block) > PARAGRAPH_CHARACTERS for block in blocks),
        unrelated=unrelated,
        artefacts=find_artefacts(raw, "\n".join(page.trusted + page.heads for page in owed)),
        sample=_middle(" ".join(raw.split())),
    )


def _source_letters(parts: Sequence[str]) -> tuple[Letters, Ints]:
    """With the part that each line is in. What looks like markup goes from both sides alike."""
    split = [(part and with_names_replaced(without_markup(part))).split("\n") for part in parts]
    part_of_line = np.repeat(np.arange(len(parts)), [len(lines) for lines in split])
    return letters_of([line for lines in split for line in lines]), part_of_line


def _is_unrelated(owed: Sequence[Owed], matched: Match) -> bool:
    source, output = len(matched.reached), len(matched.used)
    # What is not from the PDF's text may be from OCR, or may describe its pictures.
    if any(p.wrong or p.unsaid or (p.has_pictures and source < UNRELATED_LETTERS) for p in owed):
        return False
    return bool(
        output >= UNRELATED_LETTERS
        and matched.in_phrase.sum() <= UNRELATED_PHRASES * min(source, output)
        and matched.used.mean() < UNRELATED_USED
    )


def _need(page: Owed, suspect_reached: float, passed: bool) -> Need:
    """Of text with a few wrong letters, a right reading matches all the rest."""
    suspect = 0 if passed else count_words(page.suspect)
    return Need(page.unsaid_words + suspect, suspect * suspect_reached)


def _output_lines(output: Letters, matched: Match) -> OutputLines:
    known = matched.origin >= 0
    page = np.full(len(output.lines), -1, np.intp)
    page[output.line[known]] = matched.origin[known] // len(Kind)
    unexplained = output.per_line(~matched.used) / np.maximum(1, output.per_line())
    return OutputLines(output.lines, unexplained.tolist(), page)


def _lost_samples(source: Letters, part_of_line: Ints, reached: Mask) -> dict[int, str]:
    """The start of the line that lost most, for each part that lost any."""
    lost = source.per_line(~reached)
    rows = np.flatnonzero(lost)
    rows = rows[np.argsort(lost[rows], kind="stable")]
    worst = dict(zip(part_of_line[rows].tolist(), rows.tolist(), strict=True))
    return {part: source.lines[row].strip()[:SAMPLE_GLYPHS] for part, row in worst.items()}


def _middle(text: str) -> str:
    """The start is a poor sample, since a title often survives where nothing else does."""
    start = max(0, len(text) - SAMPLE_CHARACTERS) // 2
    return text[start : start + SAMPLE_CHARACTERS]
