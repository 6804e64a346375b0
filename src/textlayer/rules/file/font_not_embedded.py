import re
from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.document import Document
from textlayer.model.findings import Blame, Finding, Severity
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule

# The standard fonts that every reader has, and the names that share their widths.
_STANDARD = "(Arial|Helvetica|Times( ?New ?Roman)?|Courier( ?New)?|Symbol|ZapfDingbats)(PS)?(MT)?"


def _check_document(document: Document, settings: Settings) -> Iterator[Finding]:
    for font in document.fonts:
        if not (font.embedded or re.fullmatch(f"{_STANDARD}([-,].*)?", font.name)):
            message = f"The font is not in the file, and draws {counted(font.glyphs, 'glyph')}."
            yield RULE.finding(Severity.INFO, message, font=font.name, font_id=font.id)


RULE = Rule(
    name="font-not-embedded",
    summary="A font is named but not included in the file.",
    why="Each program puts a font of its own in its place. If the widths differ, text can "
    "gain or lose spaces when the file is converted, and its shapes cannot be checked.",
    remedy="Nothing, if the text reads well. Otherwise ask for a new export with its fonts "
    "embedded.",
    action=None,
    blame=Blame.EXTRACTOR,
    ask_for="a new PDF with its fonts embedded",
    check_document=_check_document,
)
