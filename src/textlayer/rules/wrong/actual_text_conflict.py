from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.actual_text import Conflict, conflicts
from textlayer.evidence.characters import mask_of
from textlayer.evidence.excerpts import MAX_BOXES, SAMPLE_GLYPHS, enclosing
from textlayer.evidence.text import glyph_count, words
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted, percent
from textlayer.rules._glyph_findings import severity_of_share, share_of_page
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not page.actual_texts:
        return
    found = sorted(conflicts(page), key=lambda conflict: not conflict.changes_number)
    if changed := [conflict for conflict in found if conflict.span.text.strip()]:
        if changed[0].changes_number:
            yield _finding(page, changed, Severity.ERROR, "gives other numbers than are shown")
        else:
            severity = _severity(page, changed, settings)
            yield _finding(page, changed, severity, "gives other words than are shown")
    if blanked := [conflict for conflict in found if not conflict.span.text.strip()]:
        # Line numbers and ornaments are blanked on purpose.
        lost = _share(page, blanked) >= settings.thresholds.missing_share
        severity = Severity.ERROR if lost else Severity.INFO
        yield _finding(page, blanked, severity, "leaves out what is shown")


def _severity(page: Page, found: list[Conflict], settings: Settings) -> Severity:
    counts = zip(*(conflict.letters_affected() for conflict in found), strict=True)
    changed, added = (sum(letters) / max(1, glyph_count(page)) for letters in counts)
    # Words that are only added, as to name an icon, are hidden text and weigh as that does.
    if added >= settings.thresholds.hidden_share:
        return Severity.ERROR
    return severity_of_share(changed, settings)


def _share(page: Page, found: list[Conflict]) -> float:
    rows = [row for conflict in found for row in range(conflict.span.start, conflict.span.stop)]
    return share_of_page(page, mask_of(page, rows) & words(page).inked)


def _finding(page: Page, found: list[Conflict], severity: Severity, effect: str) -> Finding:
    spans, share = [conflict.span for conflict in found[:MAX_BOXES]], _share(page, found)
    font = page.glyphs[page.placements.glyph[spans[0].start]].font
    places = counted(len(found), "place")
    return RULE.finding(
        severity,
        f"Replacement text {effect} in {places} ({percent(share)} of the page).",
        font=font.name,
        font_id=font.id,
        boxes=tuple(enclosing(page.placements.boxes[span.start : span.stop]) for span in spans),
        sample=spans[0].text[:SAMPLE_GLYPHS],
        shows=found[0].shows[:SAMPLE_GLYPHS],
        share=share,
    )


RULE = Rule(
    name="actual-text-conflict",
    summary="The file tells extractors to give other words than the page shows.",
    why="ActualText replaces the text of some glyphs. It usually repairs a ligature or a "
    "wrong map, and is then honoured. Here the glyphs are sound and it changes them, so "
    "the text varies with the extractor.",
    remedy="Compare both readings with the page. Use an extractor that ignores ActualText, such "
    "as pdfminer.six or pypdf, and ask the sender why the two differ.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    symptom="Copying gives other words than the page shows.",
    check_page=_check,
)
