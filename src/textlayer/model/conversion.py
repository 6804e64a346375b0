"""The facts about a converter's or an extractor's output, held against its PDF."""

from dataclasses import dataclass, field

from textlayer.model.findings import Finding
from textlayer.model.report import PageReport

DROPPED_COVERAGE = 0.2  # what is left is then a heading, or words that other pages have too
DROPPED_LETTERS = 20  # a page with fewer has only a number or a label to drop

SOFT_BREAK = "\u2063"
"""Stands in a page's text where the type changes size. An output may have a space there, or not."""


@dataclass(frozen=True)
class PageText:
    """A page's text, sorted by whether an output must have it."""

    body: str = ""
    margins: str = ""
    """The paragraphs near the edges, where running heads are."""
    hidden: str = ""
    suspect: str = ""
    """The words in fonts that fail the page, as copying gives them."""
    repeats: str = ""
    """The second copy of what is drawn twice in one place."""


@dataclass(frozen=True)
class PageWithText(PageReport):
    """A page's report on its way to `verify`. It is never printed."""

    text: PageText = field(default_factory=PageText)
    quotable: bool = True


@dataclass(frozen=True)
class ExpectedText:
    """What an output must have for a page, and what it may have."""

    number: int
    trusted: str
    """This it must have."""
    optional: str = ""
    """Running heads, and words with a glyph that has no character."""
    hidden: str = ""
    suspect: str = ""
    repeats: str = ""
    wrong: Finding | None = None
    """Why the page says wrong text."""
    wrong_share: float = 0
    misread_share: float = 0
    """The part of `wrong_share` in which other characters belong in place of those said."""
    unsaid: Finding | None = None
    """Why the PDF does not say all that the page shows."""
    unsaid_words: int = 0
    pictured_words: int = 0
    """With those in labels and logos, which OCR may read but need not."""
    ocr_layer: bool = False
    printable: bool = True
    has_pictures: bool = False
    doubted_share: float = 0
    """The share of the trusted text whose spaces, accents or ligatures are in doubt."""
    sure_order: bool = True

    @property
    def fault(self) -> Finding | None:
        """The gravest reason why the page needs OCR."""
        faults = filter(None, (self.unsaid, self.wrong if self.suspect else None))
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
class NumberFaults:
    """How many of a page's numbers the output does not have exactly."""

    total: int
    changed: int
    """Another number stands in their place."""
    lost: int
    cut_out: int
    """Those of the lost ones whose sentence is there without them."""
    lost_amounts: int
    """Those of the lost ones that are sums or measurements."""
    lost_counting: int
    """Those of the lost ones that number lines or items."""
    regrouped: int
    """They are joined to a neighbour, or split by a space."""
    shows: str
    sample: str | None


@dataclass(frozen=True)
class Passage:
    """Some letters that only one side has, or that the two spell differently."""

    letters: int
    sample: str
    amounts: int
    """The sums and measurements in it that the page does not have."""


@dataclass(frozen=True)
class PageConversion:
    number: int
    expected: ExpectedText
    trusted: int
    """The letters and digits that the output must have for this page."""
    reached: int
    lost_sample: str | None = None
    longest_loss: int = 0
    """The most letters in a row that the output lacks."""
    backwards: bool = False
    """Whether most of the lost words are in the output, spelt from their last letter."""
    words_reversed: bool = False
    """Whether right-to-left words are spelt right, but come from last to first."""
    numbers: NumberFaults | None = None
    broken_share: float = 0
    """The share of the output's letters for this page that are in words which it does not have."""
    broken_sample: str | None = None
    added: Passage | None = None
    """What neither the page's text nor its pictures account for."""
    added_is_repeated: bool = False
    has_hidden_text: bool = False
    passed_through: bool = False
    """Whether the output repeats the page's wrong text."""
    recovery: Recovery | None = None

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
    characters: int
    paragraphs: int = 0
    exists: bool = True
    unrelated: bool = False
    """Whether the output has text enough, but not that of this PDF."""
    artefacts: tuple[Artefact, ...] = ()
    numbers: int = 0
    """How many the trusted text has."""
    sample: str = ""
    """What a second opinion is asked about."""
    called_debris: bool = False
    subject: str = "The output"
    """What a finding's message calls it."""

    @property
    def coverage(self) -> float | None:
        return _share(sum(p.reached for p in self.pages), sum(p.trusted for p in self.pages))


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
