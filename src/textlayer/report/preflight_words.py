"""The wording of the translation pre-flight, which the terminal, HTML and CSV share."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from textlayer.model.findings import Action, Verdict
from textlayer.model.page_ranges import MAX_RANGES, PageRanges, named_pages
from textlayer.model.preflight import Answer, LabelRange, Problem, Topic, Volume
from textlayer.model.report import Report, files_in
from textlayer.model.wording import counted

TOPICS = {
    Topic.COMPLETE: "Text is complete",
    Topic.CHARACTERS: "Characters are right",
    Topic.READING_ORDER: "Reading order is right",
    Topic.PAGE_ORDER: "Pages are in order",
    Topic.HIDDEN: "Nothing is hidden",
    Topic.OTHER: "Nothing else in the way",
}
ANSWERS = {Answer.YES: "Yes", Answer.LOOK: "Look", Answer.NO: "No", Answer.UNKNOWN: "Unknown"}
ANSWER_VERDICTS = {  # for their colours and signs
    Answer.YES: Verdict.PASS,
    Answer.LOOK: Verdict.WARN,
    Answer.NO: Verdict.FAIL,
    Answer.UNKNOWN: Verdict.ERROR,
}
CHARACTERS_NOTE = "Scripts without spaces, such as Chinese and Thai, are counted in characters."

MAX_SPELT_NUMBER = 3999  # the last Roman numeral; a file can ask for billions
_ROMAN = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)


class VolumeRow(NamedTuple):
    name: str
    words: str
    characters: str
    meaning: str


def has_characters(volume: Volume) -> bool:
    return bool(volume.shown_characters or volume.hidden_characters)


def size_phrase(volume: Volume) -> str:
    """All that the pages show."""
    words = "about " * bool(volume.estimated_words) + counted(volume.shown_words, "word")
    if not volume.shown_characters:
        return words
    return f"{words} and {counted(volume.shown_characters, 'character')}"


def volume_rows(volume: Volume) -> list[VolumeRow]:
    about = "about " if volume.estimated_words else ""
    pictured = "Shown, but cannot be copied."
    if volume.estimated_words and (has_characters(volume) or not volume.trusted_words):
        pictured = f"Or, if it is Chinese or Japanese, {volume.estimated_characters:,} characters."
    return [
        _row("Trusted", volume.trusted_words, volume.trusted_characters, "Copies as it is shown."),
        _row("Suspect", volume.suspect_words, volume.suspect_characters, "May copy wrongly."),
        VolumeRow("In pictures", f"{about}{volume.estimated_words:,}", "", pictured),
        VolumeRow(
            "Total shown",
            f"{about}{volume.shown_words:,}",
            f"{volume.shown_characters:,}",
            "The size of the job.",
        ),
        _row("Hidden", volume.hidden_words, volume.hidden_characters, "In the file, but unseen."),
    ]


def _row(name: str, words: int, characters: int, meaning: str) -> VolumeRow:
    return VolumeRow(name, f"{words:,}", f"{characters:,}", meaning)


@dataclass
class Total:
    """The volume of a batch, with the PDFs inside its portfolios."""

    volume: Volume = field(default_factory=Volume)
    files: int = 0
    pages: int = 0
    uncounted: int = 0
    has_counts: bool = False
    """False if no file could be opened, and for `verify`, which counts no words."""

    def add(self, report: Report) -> None:
        for part in files_in(report):
            self.files += 1
            self.pages += len(part.pages)
            self.uncounted += not is_fully_counted(part)
            if part.preflight:
                self.has_counts = True
                self.volume = Volume.total([self.volume, part.preflight.volume])

    @property
    def shortfall(self) -> str:
        files = counted(self.uncounted, "file")
        return f"This is too low: {files} could not be counted in full." if self.uncounted else ""


def is_fully_counted(report: Report) -> bool:
    if report.preflight is None or report.error or report.partial:
        return False
    # A placeholder, a lost page or a failed export hides an amount that nobody can estimate.
    return not any(page.action is Action.REPLACE for page in report.pages) or bool(report.members)


def problem_sentence(problem: Problem) -> str:
    if not problem.pages:
        return problem.summary
    numbers = PageRanges.parse(problem.pages).within(sys.maxsize)
    return f"{named_pages(numbers).capitalize()}: {problem.summary}"


def labels_sentence(labels: Sequence[LabelRange]) -> str:
    """It may quote the document, since a label can start with any text."""
    parts = [
        f"{_span(str(r.first_page), str(r.last_page))} as "
        + _span(_label(r, 0), _label(r, r.last_page - r.first_page))
        for r in labels[:MAX_RANGES]
    ]
    more = ", and so on" if len(labels) > MAX_RANGES else ""
    return f"Viewers label pages {', '.join(parts)}{more}. This report counts from 1."


def _span(first: str, last: str) -> str:
    if first == last:
        return first
    return f"{first}-{last}" if (first + last).isalnum() else f"{first} to {last}"


def _label(labels: LabelRange, offset: int) -> str:
    number, style = labels.start + offset, labels.style
    if not style:
        return labels.prefix or "nothing"
    if style == "D" or number > MAX_SPELT_NUMBER:
        return f"{labels.prefix}{number}"
    spelt = _roman(number) if style in "Rr" else _letters(number)
    return labels.prefix + (spelt.upper() if style.isupper() else spelt)


def _roman(number: int) -> str:
    spelt = ""
    for value, numeral in _ROMAN:
        times, number = divmod(number, value)
        spelt += numeral * times
    return spelt


def _letters(number: int) -> str:
    """PDF counts a to z, then aa to zz."""
    rounds, letter = divmod(number - 1, 26)
    return chr(ord("a") + letter) * (rounds + 1)
