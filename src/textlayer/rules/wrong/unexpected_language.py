from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.encoding.language import language_fit
from textlayer.evidence.shapes.page_shapes import page_shapes
from textlayer.evidence.text import glyph_count
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings, severity_of_share, share_of_page
from textlayer.rules._rule import Rule

MIN_LETTERS = 20  # fewer in another script are a name, a caption or a code
# Quotations, addresses and references leave a page less than half in another script.
MOSTLY = 0.5
WHOLLY = 0.9
MIN_FOREIGN_LETTERS = 3
FOREIGN_SHARE = 0.005  # of a page; loan words stay below it


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not (settings.lang and len(page.placements)):
        return
    expected = " or ".join(dict.fromkeys(language.name for language in settings.lang))
    native, other_script, foreign = language_fit(page, settings.lang)
    shapes = page_shapes(page)
    # Where the shapes bear the text out, the page really is in another language.
    shown = shapes.verified_share >= WHOLLY and not shapes.wrong
    others = int(other_script.sum())
    if others >= MIN_LETTERS and (share := others / (others + int(native.sum()))) >= MOSTLY:
        severity = Severity.ERROR if share >= WHOLLY and not shown else Severity.WARNING
        message = f"The script is not that of {expected} in {{amount}}."
        yield from glyph_findings(RULE, page, other_script, severity, message)
    if foreign.sum() >= max(MIN_FOREIGN_LETTERS, FOREIGN_SHARE * glyph_count(page)):
        share = share_of_page(page, foreign)
        severity = Severity.WARNING if shown else severity_of_share(share, settings)
        message = f"Letters that are foreign to {expected} make up {{amount}}."
        yield from glyph_findings(RULE, page, foreign, severity, message)


RULE = Rule(
    name="unexpected-language",
    summary="The text is not in the script or the letters of the language that you expect.",
    why="OCR in the wrong language, a legacy font or a wrong map gives letters that the "
    "language does not have. The page may also simply be in another language. Checked "
    "only with --lang.",
    remedy="Compare the sample with the page. If they differ, run OCR in the right language, or "
    "ask for the source file. If they agree, add that language to --lang.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    symptom="The text does not copy in the alphabet of the expected language.",
    check_page=_check,
)
