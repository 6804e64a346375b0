"""The facts about a converter's output, held against its PDF."""

from dataclasses import dataclass, field

from textlayer.model.findings import Finding
from textlayer.model.report import PageReport

DROPPED_COVERAGE = 0.2  # what is left is then a heading, or words that other pages have too
DROPPED_LETTERS = 20  # a page with fewer has only a number or a label to drop


@dataclass(frozen=True)
class PageText:
    """What a page says, in parts that an output owes to different degrees."""

    body: str = ""
    margins: str = ""
    """The lines near the edges, where running heads are."""
    hidden: str = ""
    suspect: str = ""
    """The words in fonts that fail the page, as copying gives them."""


@dataclass(frozen=True)
class PageWithText(PageReport):
    """A page's report on its way to `verify`. It is never printed."""

    text: PageText = field(default_factory=PageText)
    quotable: bool = True


@dataclass(frozen=True)
class Owed:
    """An output must have a page's trusted text. It may keep or drop its running heads."""

    number: int
    trusted: str
    heads: str = ""
    hidden: str = ""
    suspect: str = ""
    wrong: Finding | None = None
    """Why the suspect text is wrong."""
    unsaid: Finding | None = None
    """Why the PDF does not say all that the page shows."""
    unsaid_words: int = 0
    ocr_layer: bool = False
    printable: bool = True
    has_pictures: bool = False

    @property
    def fault(self) -> Finding | None:
        """The gravest reason why the page needs OCR."""
        faults = filter(None, (self.unsaid, self.wrong))
        return max(faults, key=lambda fault: fault.severity.rank, default=None)


@dataclass(frozen=True)
class Recovery:
    """What the output has for a run of pages whose text the PDF does not give."""

    pages: tuple[int, ...]
    shown: int
    """An estimate of the words that the pages show and do not say rightly."""
    found: int
    """The well-formed words in their place in the output."""


@dataclass(frozen=True)
class PageConversion:
    number: int
    owed: Owed
    trusted: int
    """The letters and digits that the output owes this page."""
    reached: int
    lost_sample: str | None
    has_hidden_text: bool
    passed_through: bool
    """Whether the output repeats the page's wrong text."""
    recovery: Recovery | None

    @property
    def lost(self) -> int:
        return self.trusted - self.reached

    @property
    def coverage(self) -> float | None:
        return _share(self.reached, self.trusted)

    @property
    def dropped(self) -> bool:
        return self.trusted >= DROPPED_LETTERS and self.reached < DROPPED_COVERAGE * self.trusted


@dataclass(frozen=True)
class Artefact:
    kind: str
    count: int
    sample: str


@dataclass(frozen=True)
class Conversion:
    """What conversion rules judge."""

    pages: tuple[PageConversion, ...]
    exists: bool
    characters: int
    paragraphs: int
    unrelated: bool
    """Whether the output has text enough, but not that of this PDF."""
    artefacts: tuple[Artefact, ...]
    sample: str
    """What a second opinion is asked about."""
    called_debris: bool = False

    @property
    def coverage(self) -> float | None:
        return _share(sum(p.reached for p in self.pages), sum(p.trusted for p in self.pages))


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
