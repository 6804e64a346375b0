from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.encoding.clusters import broken_clusters, has_clusters
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings, share_of_page
from textlayer.rules._rule import Rule
from textlayer.rules.wrong._harm import harm

NOTICEABLE_GLYPHS = 2  # a single one may be a slip of the author's


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not has_clusters(page):
        return
    moved, damaged = broken_clusters(page)
    severity, remark = Severity.INFO, ""
    if np.count_nonzero(moved | damaged) >= NOTICEABLE_GLYPHS:
        share = share_of_page(page, moved | damaged)
        severity, _, _, remark = harm(page, share, moved | damaged, settings)
    message = "Vowels copy before the consonants that they follow, which moves {amount}." + remark
    reorder = {} if severity is Severity.INFO else {"action": Action.REVIEW}
    yield from glyph_findings(RULE, page, moved, severity, message, **reorder)
    message = "Syllables are split, or have lost a letter, at {amount}." + remark
    yield from glyph_findings(RULE, page, damaged, severity, message)


RULE = Rule(
    name="broken-clusters",
    summary="Syllables of an Indic or South-East Asian script copy broken.",
    why="These scripts merge and reorder their letters when drawn. The file records the drawn "
    "shapes and not the letters, so vowels move, and conjuncts vanish or turn into stray "
    "signs.",
    remedy="Where vowels have only moved, put each after its consonant. Where letters are lost, "
    "ask for the source file, or run OCR in that language.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
