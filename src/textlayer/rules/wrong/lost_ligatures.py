from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.encoding.ligatures import lost_ligatures
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if lost := lost_ligatures(page):
        kinds = ", ".join(sorted(set(lost.letters.values())))
        message = f"Joined letters ({kinds}) do not copy as those letters, in {{amount}}."
        yield from glyph_findings(RULE, page, lost.placements, Severity.WARNING, message)


RULE = Rule(
    name="lost-ligatures",
    summary="Joined letters such as fi and ff drop out of words.",
    why="A ligature is one shape for several letters. This font maps it to nothing, to a "
    'stray character or to one letter, so "office" copies as "o ce" and a search misses '
    "it.",
    remedy="Replace the stray character with the letters that it stands for, or run a spelling "
    "check. For a clean file, ask for a new export with ligatures turned off.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
