from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.characters import mask_of
from textlayer.evidence.encoding.right_to_left import (
    has_right_to_left,
    lines_in_pieces,
    placements_of,
)
from textlayer.evidence.excerpts import Excerpt, changing, excerpt, unchanged
from textlayer.evidence.layout.spacing import misjudged_gaps, spaced_letters, unseen_spaces
from textlayer.evidence.text import glyph_count, words
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._glyph_findings import glyph_findings, page_finding
from textlayer.rules._rule import Rule

SPACED_SHARE = 0.08  # of a page; less is a heading or two, spaced out for effect
SPACED_LETTERS = 30
SPLIT_WORD_SHARE = 0.005  # of a page's words
SPLIT_WORDS = 3


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    spaced = spaced_letters(page, SPACED_SHARE)
    if spaced is not None and spaced.sum() >= max(SPACED_LETTERS, SPACED_SHARE * glyph_count(page)):
        message = "Words copy with a space after each letter, in {amount}."
        yield from glyph_findings(RULE, page, spaced, Severity.WARNING, message)

    if has_right_to_left(page) and (lines := lines_in_pieces(page)):
        message = f"MuPDF breaks words into pieces in {counted(len(lines), 'line')}."
        yield page_finding(RULE, page, placements_of(page, lines), Severity.WARNING, message)
    if rows := unseen_spaces(page):
        spaces = mask_of(page, rows)
        quoted = excerpt(page, spaces, shows=changing(spaces, str.strip))
        yield _split_words(page, spaces, quoted, Blame.FILE)
    if rows := misjudged_gaps(page):
        parted = mask_of(page, rows)
        quoted = excerpt(page, parted, says=changing(parted, " {}".format), shows=unchanged)
        yield _split_words(page, parted, quoted, Blame.EXTRACTOR)


def _split_words(page: Page, splits: Mask, quoted: Excerpt, blame: Blame) -> Finding:
    least = max(SPLIT_WORDS, SPLIT_WORD_SHARE * words(page).starts.sum())
    severity = Severity.WARNING if splits.sum() >= least else Severity.INFO
    message = "Words are split where the page shows no space, at {amount}."
    return page_finding(RULE, page, splits, severity, message, quoted, blame=blame)


RULE = Rule(
    name="extra-spaces",
    summary="Words copy with spaces inside them.",
    why="Extractors take any wide gap for a space, so spaced-out letters copy one by one. "
    "Some files also hold real spaces that the next letter is drawn over. Word counts and "
    "searches go wrong.",
    remedy="Raise the extractor's threshold for a space, such as word_margin in pdfminer.six, or "
    "have it ignore the file's own spaces and go by the gaps. OCR is rarely needed.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
