import re
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from textlayer.config.settings import Settings
from textlayer.evidence.characters import initials
from textlayer.evidence.ligatures import lost_ligatures
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Break, Glyph, Paint
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings, severity_of_share, share_of_page
from textlayer.rules._rule import Rule

NOTICEABLE_GLYPHS = 3
_SPACE_CODES = (1, 3, 32)  # where CFF fonts, TrueType fonts and ASCII keep the real space
_INKED: WeakKeyDictionary[Glyph, bool] = WeakKeyDictionary()  # every page asks about its spaces


def _is_inked(glyph: Glyph) -> bool:
    if glyph not in _INKED:
        # Glyph 0 is the box for a missing character, and a substitute's glyphs prove nothing.
        # A Type 3 glyph's ink is whatever box it declares.
        own = glyph.font.embedded and glyph.font.type != "Type3" and glyph.glyph_id > 0
        _INKED[glyph] = own and glyph.text.isspace() and glyph.font.source.has_ink(glyph.glyph_id)
    return _INKED[glyph]


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    spaces = (page.glyphs[match.start()] for match in re.finditer("[ \xa0]", initials(page)))
    if not (inked := {g for g in spaces if g.code not in _SPACE_CODES and _is_inked(g)}):
        return
    placements = page.placements
    lost = page.where(inked.__contains__) & (page.runs.paint[placements.run] != Paint.INVISIBLE)
    if ligatures := lost_ligatures(page):
        lost &= ~ligatures.placements
    # Bullets, leaders and tick boxes touch no word, and are better off as spaces.
    word = page.where(lambda glyph: glyph.text.isalnum())
    joined = placements.breaks == Break.NONE
    lost[1:] &= word[:-1] & joined[1:]
    lost[0] = False
    severity = Severity.INFO
    if lost.sum() >= NOTICEABLE_GLYPHS:
        severity = severity_of_share(share_of_page(page, lost), settings)
    digit = page.where(lambda glyph: glyph.text.isdecimal())
    if (lost[1:-1] & digit[:-2] & digit[2:] & joined[2:]).any():
        severity = Severity.ERROR  # one number becomes two
    message = "Characters that the page shows copy as spaces: {amount}."
    yield from glyph_findings(RULE, page, lost, severity, message)


RULE = Rule(
    name="characters-as-spaces",
    summary="Some visible characters copy as spaces.",
    why="The font maps a shape with ink to a space. Letters, full stops or decimal points "
    "drop out, and nothing in the extracted text marks the loss.",
    remedy="Ask for the source file or a new export. Failing that, run OCR on these pages.",
    action=Action.OCR,
    blame=Blame.FILE,
    incidental=True,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
