"""What several rules about a converter's output share."""

from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion, Recovery
from textlayer.model.findings import Severity
from textlayer.model.page_ranges import named_pages
from textlayer.model.wording import counted, percent
from textlayer.rules._rule import Placed, Rule

FAILING_LETTERS = 100  # less, from a page that is otherwise there, is a caption or some labels
WARNING_SHARE = 0.25  # of the share that fails a page
SENTENCE_LETTERS = 16  # in a row: a short sentence, which may be the one that matters

# OCR's words against the estimate: the fewest and the most that fit. OCR also reads labels.
ROUGH_FIT = (0.6, 2.5)
SPARE_WORDS = 30  # on top of the most
CLOSE_FROM = 300  # words; an estimate of as many is seldom a tenth out
CLOSE_FIT = (0.75, 1.8)
DOUBTFUL_FIT = 0.85


def loss_findings(
    rule: Rule, conversion: Conversion, settings: Settings, ocr_layer: bool
) -> Iterator[Placed]:
    if not conversion.exists or conversion.coverage is None:
        return
    limit = settings.thresholds.missing_share
    widespread = 1 - conversion.coverage >= limit
    for page in conversion.pages:
        if not page.lost or page.expected.ocr_layer is not ocr_layer:
            continue
        share = round(page.lost / page.trusted, 4)
        much = page.lost >= FAILING_LETTERS
        if share >= limit and (much or widespread or page.dropped or page.backwards):
            severity = Severity.ERROR
        elif (
            share >= limit
            or (much and share >= WARNING_SHARE * limit)
            or page.longest_loss >= SENTENCE_LETTERS
        ):
            severity = Severity.WARNING
        else:
            continue
        what = "spells backwards" if page.backwards else "lacks"
        finding = rule.finding(
            severity,
            f"{conversion.subject} {what} {percent(share)} of the page's text: "
            f"{page.lost:,} of {counted(page.trusted, 'letter')}.",
            shows=page.lost_sample,
            share=share,
            value=share,
            threshold=limit,
        )
        yield page.number, finding


def fitting_words(recovery: Recovery) -> tuple[int, int]:
    fewest, most = CLOSE_FIT if recovery.shown >= CLOSE_FROM else ROUGH_FIT
    return round(fewest * recovery.shown), round(most * recovery.shown) + SPARE_WORDS


def fits(recovery: Recovery) -> bool:
    fewest, most = fitting_words(recovery)
    return max(fewest, bool(recovery.shown)) <= recovery.found <= most


def falls_short(recovery: Recovery) -> bool:
    """It may fit, but a page or two in ten may as well be missing."""
    return recovery.shown >= CLOSE_FROM and recovery.found < DOUBTFUL_FIT * recovery.shown


def recovery_phrase(recovery: Recovery) -> str:
    pages = f"{named_pages(recovery.pages)} show" if len(recovery.pages) > 1 else "the page shows"
    return (
        f"The output has {counted(recovery.found, 'word')} where {pages} about {recovery.shown:,}."
    )
