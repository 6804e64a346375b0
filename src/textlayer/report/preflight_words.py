"""The wording of the translation pre-flight, which the terminal, HTML and CSV share."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from textlayer.model.findings import Verdict
from textlayer.model.page_ranges import MAX_RANGES, PageRanges, named_pages
from textlayer.model.preflight import Answer, LabelRange, Problem, Topic, Volume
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
    about = "about " * volume.is_estimate
    words = about + counted(volume.shown_words, "word")
    if not volume.shown_characters:
        return words
    return f"{words} and {counted(volume.shown_characters, 'character')}"


def length_sentence(volume: Volume) -> str:
    """For those who quote by the line or the standard page."""
    return (
        f"In all, {'about ' * volume.is_estimate}{volume.characters_with_spaces:,} characters "
        f"with spaces, or {volume.characters_without_spaces:,} without."
    )


def volume_rows(volume: Volume) -> list[VolumeRow]:
    pictured = "Shown, but cannot be copied."
    if volume.estimated_words and (has_characters(volume) or not volume.trusted_words):
        pictured = f"Or about {volume.estimated_characters:,} characters, if Chinese or Japanese."
    suspect = volume.suspect_words, volume.suspect_characters, volume.suspect_is_estimate
    shown = volume.shown_words, volume.shown_characters, volume.is_estimate
    return [
        _row("Trusted", "Copies as it is shown.", volume.trusted_words, volume.trusted_characters),
        _row("Suspect", "May copy wrongly.", *suspect),
        VolumeRow("In pictures", _figure(volume.estimated_words, True), "", pictured),
        _row("Total shown", "The size of the job.", *shown),
        _row("Hidden", "In the file, but unseen.", volume.hidden_words, volume.hidden_characters),
    ]


def _row(name: str, meaning: str, words: int, characters: int, rough: bool = False) -> VolumeRow:
    return VolumeRow(name, _figure(words, rough), _figure(characters, rough), meaning)


def _figure(number: int, is_estimate: bool) -> str:
    return f"about {number:,}" if number and is_estimate else f"{number:,}"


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
