import re
from collections import Counter
from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.encoding.right_to_left import (
    ARABIC_LETTER,
    extracted,
    extracted_lines,
    has_right_to_left,
    placements_of,
)
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings
from textlayer.rules._rule import Rule

# The article followed by a swapped pair. No word is spelt so.
_TWO_ALEFS = f"(?<!{ARABIC_LETTER})[وبف]?ا[اأإآ]ل"
_LIGATURES = frozenset(("لا", "لأ", "لإ", "لآ", "لله"))


def _swapped_ligatures(page: Page) -> list[str]:
    """The joined letters that MuPDF gives less often than they are drawn, as it gives them."""
    drawn = Counter(span.text for span in page.actual_texts)
    for glyph, count in zip(page.glyphs, page.counts.tolist(), strict=True):
        drawn[glyph.text] += count
    return [
        letters[::-1]
        for letters, count in drawn.items()
        if letters in _LIGATURES and extracted(page).count(letters) < count
    ]


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not has_right_to_left(page):
        return
    swapped = _swapped_ligatures(page)
    # Alef and lam also make the article, which is sound at the start of a word.
    pattern = "|".join([_TWO_ALEFS, *(f"(?<=.){pair}" for pair in swapped)])
    search = re.compile(pattern).search
    hit = [x for x in extracted_lines(page) if search(x.plain) and any(map(search, x.words))]
    if hit:
        message = "Lam and alef change places in words that hold up to {amount}."
        blame = Blame.EXTRACTOR if swapped else Blame.FILE
        affected = placements_of(page, hit, pattern)
        yield from glyph_findings(RULE, page, affected, Severity.WARNING, message, blame=blame)


RULE = Rule(
    name="swapped-lam-alef",
    summary="The Arabic letters lam and alef copy in the wrong order.",
    why="The pair is drawn as one shape. An extractor that turns a line into reading order "
    "letter by letter turns the pair round too, which misspells common words.",
    remedy="Use an extractor that keeps a ligature's letters together, such as pypdf. Do not "
    "swap every pair back: alef and lam also make the article. Or ask for the source "
    "file.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
