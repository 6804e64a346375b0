"""What a rule says, and the scales on which it is said."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in points from the top left of the page as it is displayed."""


class Verdict(StrEnum):
    PASS = "pass"
    WARN = "warn"
    FAIL = "fail"
    ERROR = "error"

    @property
    def rank(self) -> int:
        return _VERDICTS.index(self)

    @classmethod
    def worst(cls, verdicts: Iterable["Verdict"]) -> "Verdict":
        return max(verdicts, key=_VERDICTS.index, default=cls.PASS)


class Severity(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"

    @property
    def rank(self) -> int:
        return _SEVERITIES.index(self)

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self.rank]


_VERDICTS = tuple(Verdict)
_SEVERITIES = tuple(Severity)


class Action(StrEnum):
    """What to do with a page, from the lightest remedy to the heaviest."""

    SKIP = "skip"
    EXTRACT = "extract"
    REVIEW = "review"
    OCR = "ocr"
    REPLACE = "replace"

    @property
    def rank(self) -> int:
        return list(Action).index(self)


class Blame(StrEnum):
    """Whether every extractor meets a fault, or only some."""

    FILE = "file"
    EXTRACTOR = "extractor"


@dataclass(frozen=True)
class WrongGlyph:
    code: int
    says: str
    shows: str | None
    """None where its shape cannot be read."""
    count: int


@dataclass(frozen=True)
class Finding:
    """One thing that a rule found.

    `message` holds our own words and numbers only. Text from the document goes in `font`,
    `sample`, `shows` and `wrong_glyphs`, so that it can be escaped or left out.
    """

    rule: str
    severity: Severity
    message: str
    action: Action | None = None
    blame: Blame | None = None
    font: str | None = None
    font_id: str | None = None
    boxes: tuple[Box, ...] = ()
    sample: str | None = None
    """What copying the first box gives."""
    shows: str | None = None
    """What the page shows there, where the shapes can be read."""
    share: float | None = None
    """The share of the page's text that is affected."""
    words: int | None = None
    """How many words are hidden, or are estimated to be in a picture or in outlines."""
    characters: int | None = None
    """The same text's length without spaces, for scripts that are not counted in words."""
    value: float | None = None
    threshold: float | None = None
    """The limit that `value` was held against."""
    wrong_glyphs: tuple[WrongGlyph, ...] = ()
    """The commonest first, and at most 100."""
    marks: tuple[tuple[int, int], ...] = ()
    """Where in `sample` the fault is: start and stop, in code points."""

    @property
    def is_fault(self) -> bool:
        """A warning or an error, as opposed to a note."""
        return self.severity is not Severity.INFO
