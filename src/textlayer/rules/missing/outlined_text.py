from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.characters import mask_of
from textlayer.evidence.excerpts import MAX_BOXES, SAMPLE_GLYPHS, Excerpt, changing, excerpt
from textlayer.evidence.ink.outlined_words import OutlinedWords, outlined_words
from textlayer.evidence.text import glyph_count, words
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule
from textlayer.rules.missing._unsaid_text import unsaid_findings

GAP_MARK = "[…]"
# A letter's width, and a word's with its space, in ems.
LETTER_EMS, WORD_EMS = 0.5, 2.8


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    whole = list(unsaid_findings(RULE, page, settings, outlined=True))
    fails = any(finding.severity is Severity.ERROR for finding in whole)
    if not fails and (found := outlined_words(page)):
        yield _in_sentences(page, found, whole[0] if whole else None)
    else:
        yield from whole


def _in_sentences(page: Page, found: list[OutlinedWords], whole: Finding | None) -> Finding:
    """`whole` counts all of the page's outlines, if they were searched."""
    count = sum(max(1, round(each.ems / WORD_EMS)) for each in found)
    letters = round(sum(each.ems for each in found) / LETTER_EMS)
    # The sample is of a gap with text on both sides, if there is one.
    found = sorted(found, key=lambda each: not (each.before and each.after))
    quoted = _beside(page, found[0])
    return RULE.finding(
        Severity.ERROR,
        f"In {counted(len(found), 'place')}, a sentence has words that are drawn as shapes. "
        "It copies without them.",
        boxes=(quoted.boxes[0], *(each.box for each in found[: MAX_BOXES - 1])),
        sample=quoted.sample,
        shows=quoted.shows,
        share=round(letters / (letters + glyph_count(page)), 3),
        words=max(count, whole.words or 0) if whole else count,
        characters=max(letters, whole.characters or 0) if whole else letters,
    )


def _beside(page: Page, gap: OutlinedWords) -> Excerpt:
    """The live words on both sides if they are drawn in turn, and else on one."""
    side, *others = sorted(filter(None, (gap.before, gap.after)), key=lambda rows: rows.start)
    first, last = abs(page.placements.x[[side[0], side[-1]]] - gap.box[0])
    half, at_end = SAMPLE_GLYPHS // 2, last <= first
    rows = side[-half:] if at_end else side[:half]
    goes_on = at_end and others and not words(page).inked[side.stop : others[0].start].any()
    stop = others[0][:half].stop if goes_on else rows.stop
    next_to_gap = mask_of(page, [side[-1] if at_end else side[0]])
    marked = f"{{}} {GAP_MARK} " if at_end else f"{GAP_MARK} {{}}"
    return excerpt(
        page, next_to_gap, shows=changing(next_to_gap, marked.format), rows=slice(rows.start, stop)
    )


RULE = Rule(
    name="outlined-text",
    summary="The page shows text whose letters are drawn as shapes.",
    why="Design and print programs can turn letters into outlines. These look as sharp as real "
    "text, but extractors give nothing for them.",
    remedy="Ask for an export that keeps text as text, or run OCR on these pages.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    symptom="Text that is drawn as shapes cannot be copied.",
    check_page=_check,
)
