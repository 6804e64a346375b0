from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.text import character_count
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.wording import percent
from textlayer.rules._rule import Rule

LITTLE_TEXT = 200  # characters: a stamp or a footer
LARGE_IMAGES = 0.5  # of the page's area
DENSE_PATHS = 200  # fills: a few lines of outlined letters


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if character_count(page) >= LITTLE_TEXT:
        return
    boxes = page.images.box.tolist()
    cover = min(1.0, sum((r - x) * (b - y) for x, y, r, b in boxes) / (page.width * page.height))
    if cover >= LARGE_IMAGES:
        yield RULE.finding(
            Severity.ERROR, f"Pictures cover {percent(cover)} of a page with little text."
        )
    elif len(page.drawings) >= DENSE_PATHS:
        yield RULE.finding(Severity.ERROR, "The page has dense drawings and little text.")


RULE = Rule(
    name="scanned-text",
    summary="The page shows text that is only a picture.",
    why="Extractors give nothing for it, and report no error.",
    remedy="Run OCR on these pages, or ask for the source file.",
    action=Action.OCR,
    blame=Blame.FILE,
    check_page=_check,
)
