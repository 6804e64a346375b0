"""What a translator needs to know of a file before quoting for it."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any


@dataclass(frozen=True)
class Volume:
    """How much text there is, by how far it can be trusted.

    Scripts written without spaces, such as Chinese and Thai, are counted in characters, and all
    others in words. So the two figures of a pair add up, except in the estimate.
    """

    trusted_words: int = 0
    trusted_characters: int = 0
    suspect_words: int = 0
    """Shown on the page, but copying them may give something else."""
    suspect_characters: int = 0
    hidden_words: int = 0
    """In the file, but not shown on the page."""
    hidden_characters: int = 0
    estimated_words: int = 0
    """Shown only as a picture or as outlines."""
    estimated_characters: int = 0
    """The same text as `estimated_words`, whose script is unknown, in characters."""
    characters_without_spaces: int = 0
    """All that is shown, in every script, with an estimate for what is in pictures."""
    characters_with_spaces: int = 0
    suspect_is_estimate: bool = False
    """Whether some suspect text is so wrong that it could be counted only by its look."""
    is_estimate: bool = False
    """Whether the totals are, for that reason or because of pictures."""

    @classmethod
    def total(cls, volumes: Iterable["Volume"]) -> "Volume":
        parts = list(volumes)
        sums: dict[str, Any] = {
            field.name: (any if field.type is bool else sum)(getattr(p, field.name) for p in parts)
            for field in fields(cls)
        }
        return cls(**sums)

    @property
    def shown_words(self) -> int:
        return self.trusted_words + self.suspect_words + self.estimated_words

    @property
    def shown_characters(self) -> int:
        return self.trusted_characters + self.suspect_characters


class Topic(StrEnum):
    """The questions of the checklist. Each rule bears on one."""

    COMPLETE = "text_complete"
    CHARACTERS = "characters_right"
    READING_ORDER = "reading_order"
    PAGE_ORDER = "page_order"
    HIDDEN = "nothing_hidden"
    OTHER = "other"


class Answer(StrEnum):
    YES = "yes"
    LOOK = "look"
    NO = "no"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Problem:
    summary: str
    pages: str = ""
    """As in `1-3,7`. Empty if it concerns the whole file."""
    rule: str | None = None


@dataclass(frozen=True)
class ChecklistItem:
    topic: Topic
    answer: Answer
    problems: tuple[Problem, ...] = ()
    note: str | None = None
    """What the answer rests on, or why there is none."""


@dataclass(frozen=True)
class LabelRange:
    """Pages that a viewer numbers in one series, as in i-iv or A-1 to A-9."""

    first_page: int
    last_page: int
    prefix: str
    style: str
    """D for digits, R or r for Roman numerals, A or a for letters, or empty for no number."""
    start: int


@dataclass(frozen=True)
class Preflight:
    volume: Volume
    scripts: tuple[str, ...]
    """Those of the trusted text, the commonest first."""
    ocr_pages: str
    """As in `1-3,7`, which OCR programs and print dialogs accept."""
    checklist: tuple[ChecklistItem, ...]
    for_a_person: tuple[str, ...]
    """What textlayer cannot check in this file."""
    labels: tuple[LabelRange, ...] = ()
    """Empty unless the file labels its pages otherwise than 1, 2, 3."""
    uncounted_pages: str = ""
    """Those that could not be checked, or whose content is lost. They make `volume` too low."""
