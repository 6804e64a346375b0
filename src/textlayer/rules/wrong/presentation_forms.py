from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.characters import uses
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings
from textlayer.rules._rule import Rule

# Without the signs and honorifics from U+FD3E, which writers type on purpose.
_FORMS = (("\ufb50", "\ufd3d"), ("\ufe70", "\ufefc"))
NOTICEABLE_LETTERS = 20  # fewer make a greeting or a name


def _is_form(glyph: Glyph) -> bool:
    return any(first <= glyph.text[:1] <= last for first, last in _FORMS)


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if uses(page, *_FORMS[0]) or uses(page, *_FORMS[1]):
        forms = page.where(_is_form)
        severity = Severity.WARNING if forms.sum() >= NOTICEABLE_LETTERS else Severity.INFO
        message = "Arabic copies as positional shapes, not as letters, in {amount}."
        yield from glyph_findings(RULE, page, forms, severity, message)


RULE = Rule(
    name="presentation-forms",
    summary="Arabic copies as letter shapes that a search does not match.",
    why="The font maps each joined shape to a code of its own, not to the letter. The text "
    "looks right, but searches, spelling checks and translation memories miss it.",
    remedy="Normalise the extracted text with NFKC, once it is in reading order. OCR is not "
    "needed.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
