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

# OCR's words against the estimate. That can be a fifth out, and OCR also reads labels and logos.
FEWEST_WORDS = 0.6
MOST_WORDS = 2.5
SPARE_WORDS = 30  # on top of the most, since a small estimate is a rough one


def loss_findings(
    rule: Rule, conversion: Conversion, settings: Settings, ocr_layer: bool
) -> Iterator[Placed]:
    if not conversion.exists or conversion.coverage is None:
        return
    limit = settings.thresholds.missing_share
    widespread = 1 - conversion.coverage >= limit
    for page in conversion.pages:
        if not page.lost or page.owed.ocr_layer is not ocr_layer:
            continue
        share = round(page.lost / page.trusted, 4)
        much = page.lost >= FAILING_LETTERS
        if share >= limit and (much or widespread or page.dropped):
            severity = Severity.ERROR
        elif share >= limit or (much and share >= WARNING_SHARE * limit):
            severity = Severity.WARNING
        else:
            continue
        finding = rule.finding(
            severity,
            f"The output lacks {percent(share)} of the page's text: "
            f"{page.lost:,} of {counted(page.trusted, 'letter')}.",
            shows=page.lost_sample,
            share=share,
            value=share,
            threshold=limit,
        )
        yield page.number, finding


def fits(recovery: Recovery) -> bool:
    most = MOST_WORDS * recovery.shown + SPARE_WORDS
    return FEWEST_WORDS * recovery.shown <= recovery.found <= most


def recovery_phrase(recovery: Recovery) -> str:
    pages = f"{named_pages(recovery.pages)} show" if len(recovery.pages) > 1 else "the page shows"
    return (
        f"The output has {counted(recovery.found, 'word')} where {pages} about {recovery.shown:,}."
    )
