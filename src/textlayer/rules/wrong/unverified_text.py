from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.shapes.page_shapes import page_shapes
from textlayer.evidence.text import words
from textlayer.model.findings import Finding, Severity
from textlayer.model.page import Page
from textlayer.rules._glyph_findings import glyph_findings, share_of_page
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    shapes = page_shapes(page)
    # Under the share that fails a page, it could not matter even if all of it were wrong.
    limit = settings.thresholds.wrong_share
    if 1 - shapes.verified_share < limit:
        return
    undecided = page.where(
        lambda glyph: glyph in shapes.undecided and not shapes.fonts[glyph.font].objections
    )
    undecided &= shapes.checked & words(page).inked
    if shapes.undecided_spans is not None:
        undecided |= shapes.undecided_spans
    if share_of_page(page, undecided) >= limit:
        message = "The shapes could neither confirm nor refute {amount}."
        yield from glyph_findings(RULE, page, undecided, Severity.INFO, message)


RULE = Rule(
    name="unverified-text",
    summary="Some text could not be checked against its shapes.",
    why="Ornate faces, icons, and the whole words that calligraphic Arabic draws as one shape "
    "do not always look like the characters that they stand for. Nothing else speaks against "
    "this text, but it is not counted as verified.",
    remedy="Nothing, as a rule. If the text is critical, copy a line and compare it with the page.",
    action=None,
    check_page=_check,
)
