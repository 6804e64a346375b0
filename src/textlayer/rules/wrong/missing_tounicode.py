from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.document import Document
from textlayer.model.findings import Finding, Severity
from textlayer.model.fonts import ToUnicode
from textlayer.rules._rule import Rule

_FLAWS = {
    ToUnicode.MISSING: "has no ToUnicode map",
    ToUnicode.UNREADABLE: "has a ToUnicode map that is empty or does not parse",
    ToUnicode.IDENTITY: "has a ToUnicode map that only repeats its codes",
    ToUnicode.PARTIAL: "has a ToUnicode map that lacks some of the codes drawn",
}


def _check(document: Document, settings: Settings) -> Iterator[Finding]:
    for font in document.fonts:
        if flaw := _FLAWS.get(font.to_unicode):
            outcome = (
                f"and {font.unmapped:,} of its {font.glyphs:,} glyphs reach no character"
                if font.unmapped
                else "but every glyph reaches a character"
            )
            message = f"The font {flaw}, {outcome}."
            yield RULE.finding(Severity.INFO, message, font=font.name, font_id=font.id)


RULE = Rule(
    name="missing-tounicode",
    summary="A font lacks a complete table of what its shapes mean.",
    why="ToUnicode is the usual route from a font's codes to characters. Its absence is harmless "
    "where a standard encoding, glyph names or a CJK collection serves instead. Where none does, "
    "the pages are reported under unmapped-characters.",
    remedy="Nothing, unless pages in this font have other findings.",
    action=None,
    check_document=_check,
)
