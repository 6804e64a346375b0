from collections.abc import Iterator
from unicodedata import category

from textlayer.config.settings import Settings
from textlayer.model.findings import Action, Blame, Finding
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule
from textlayer.rules.wrong._lost_glyphs import lost_glyph_findings


def is_private_use(glyph: Glyph) -> bool:
    return any(category(character) == "Co" for character in glyph.text)


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    return lost_glyph_findings(RULE, page, settings, is_private_use, "private-use codes")


RULE = Rule(
    name="private-use-characters",
    summary="Some text copies as empty boxes.",
    why="The font maps these shapes to private-use codes, which mean nothing outside that one "
    "font. They cannot be searched, translated or read aloud.",
    remedy="Map the codes back by the font's encoding (for U+F020 to U+F0FF, subtract F000), or "
    "ask for a new export in a Unicode font. Failing that, run OCR on these pages.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
