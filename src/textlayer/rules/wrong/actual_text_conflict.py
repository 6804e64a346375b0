from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.encoding.actual_text import Effect, both_readings, conflicts
from textlayer.evidence.excerpts import excerpt
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._glyph_findings import page_finding, share_of_page
from textlayer.rules._rule import Rule

_EFFECTS = {
    Effect.CHANGES_NUMBER: (Severity.ERROR, "gives other numbers than are shown"),
    Effect.CHANGES_WORD: (Severity.ERROR, "gives other words or signs than are shown"),
    Effect.DROPS_WORD: (Severity.ERROR, "takes words out of a line"),
    Effect.DROPS_LINE: (Severity.WARNING, "leaves out a line"),
    Effect.LOSES_SYMBOL: (Severity.WARNING, "gives junk for a symbol"),
    Effect.SPELLS_OUT: (Severity.WARNING, "gives in full what is shown in short"),
    Effect.DROPS_LABEL: (Severity.INFO, "leaves out a label or a line number"),
}


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not page.actual_texts:
        return
    changes = list(conflicts(page))
    _, replaced, own = both_readings(page, [change.span for change in changes])
    for effect, (severity, outcome) in _EFFECTS.items():
        if spans := [change.span for change in changes if change.effect is effect]:
            affected, _, _ = both_readings(page, spans)
            blanked = not any(span.text.strip() for span in spans)
            if blanked and share_of_page(page, affected) >= settings.thresholds.missing_share:
                severity = Severity.ERROR
            message = f"Replacement text {outcome} in {counted(len(spans), 'place')}."
            quoted = excerpt(page, affected, says=replaced, shows=own)
            yield page_finding(RULE, page, affected, severity, message, quoted)


RULE = Rule(
    name="actual-text-conflict",
    summary="The file tells extractors to give other words than the page shows.",
    why="ActualText replaces the text of some glyphs. It usually repairs a ligature or a "
    "wrong map, and is then honoured. Here the glyphs are sound, and it adds, drops or swaps a "
    "word, a number or a sign, so the text varies with the extractor.",
    remedy="Compare both readings with the page. Use an extractor that ignores ActualText, such "
    "as pdfminer.six or pypdf, and ask the sender why the two differ.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    symptom="Copying gives other words than the page shows.",
    check_page=_check,
)
