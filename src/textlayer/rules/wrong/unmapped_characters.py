from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.findings import Action, Blame, Finding
from textlayer.model.glyphs import Glyph, is_printable
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule
from textlayer.rules.wrong._lost_glyphs import lost_glyph_findings
from textlayer.rules.wrong.private_use_characters import is_private_use


def _is_unmapped(glyph: Glyph) -> bool:
    return not (all(map(is_printable, glyph.text)) or is_private_use(glyph))


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    return lost_glyph_findings(RULE, page, settings, _is_unmapped, "junk or nothing")


RULE = Rule(
    name="unmapped-characters",
    summary="The file does not say which characters some of its shapes stand for.",
    why="A font draws these shapes, but has no working route from them to Unicode. Extractors "
    "give U+FFFD, (cid:41), control characters or unrelated letters, and report no error.",
    remedy="Ask for the source file, or for a new export with its fonts embedded. "
    "Failing that, run OCR on these pages.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    symptom="Some text looks right, but copies as nonsense or not at all.",
    check_page=_check,
)
