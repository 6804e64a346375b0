"""Sets glyphs one by one, with full control of their order, their gaps and what they say."""

import textwrap
import unicodedata
from collections.abc import Callable

import pymupdf
from pymupdf import mupdf

from synthetic_samples.font_maps import set_to_unicode
from synthetic_samples.typeset import MARGIN, new_document, to_bytes

LEADING = 16
Says = Callable[[str], str | None] | dict[str, str | None]

RUSSIAN = (
    "Контора порта открывается в семь часов утра, и первый паром отходит через четверть часа. "
    "Зимой переправа занимает около 45 минут, но в тумане она длится дольше."
)
HEBREW = "משרד הנמל נפתח בשבע בבוקר בימים רגילים\nנוסעים עם אופניים צריכים לעמוד בתור ליד השער"
ARABIC = "يفتح مكتب الميناء في الساعة السابعة\nوتغادر السفينة بعد ربع ساعة من البوابة"
HINDI = "टिकट की कीमत किसी दिन नहीं बदलती और पहली नाव सात बजे निकलती है"
CHINESE = "港口的办公室每天上午七点开门，第一班船在十五分钟以后出发。人们可以在大门的东方等船。"
LIGATURES = (
    "The ﬁrst ferry of the ﬂeet leaves the oﬃce at ﬁve, and its staﬀ ﬁnd the traﬃc diﬀerent in "
    "winter. A ﬂag conﬁrms that the oﬀer of a ﬁxed fare still holds for the ﬁnal crossing."
)

_SCRIPTS = {
    "arabic": mupdf.UCDN_SCRIPT_ARABIC,
    "devanagari": mupdf.UCDN_SCRIPT_DEVANAGARI,
    "hebrew": mupdf.UCDN_SCRIPT_HEBREW,
    "myanmar": mupdf.UCDN_SCRIPT_MYANMAR,
    "thai": mupdf.UCDN_SCRIPT_THAI,
}


def _face(font: str) -> pymupdf.Font:
    if font == "symbols":  # it has no name or script, so it is reached as the fallback for a box
        face = pymupdf.Font()
        _, face.this = mupdf.fz_encode_character_with_fallback(face.this, ord("☑"), 0, 0)
        return face
    return pymupdf.Font(script=_SCRIPTS[font]) if font in _SCRIPTS else pymupdf.Font(font)


class Pen:
    """Writes in one font on the first page of a document."""

    def __init__(
        self, font: str = "tiro", says: Says | None = None, document: pymupdf.Document | None = None
    ) -> None:
        """`says` gives a character's text. None leaves it out of the map."""
        self.document = document or new_document()
        self.face = _face(font)
        self._name = f"P{font}"
        self.xref = self.document[0].insert_font(fontname=self._name, fontbuffer=self.face.buffer)
        self._says = says if callable(says) else lambda c: (says or {}).get(c, c)
        self._texts: dict[int, str] = {}

    def show(self, *parts: str | float) -> str:
        """The operator that draws some strings, with gaps in ems between them."""
        items = []
        for part in parts:
            if isinstance(part, str):
                codes = [self.face.has_glyph(ord(character)) for character in part]
                assert all(codes), f"the font lacks a character of {part!r}"
                said = zip(codes, map(self._says, part), strict=True)
                self._texts |= {code: text for code, text in said if text is not None}
                items.append(f"<{''.join(f'{code:04x}' for code in codes)}>")
            else:
                items.append(f"{-1000 * part:.1f}")
        return f"[{' '.join(items)}] TJ"

    def shifted(self, text: str, size: float, rise: float) -> str:
        """The operators that draw text at another size, so many points above the baseline."""
        return f"/{self._name} {size} Tf {rise} Ts {self.show(text)} /{self._name} 11 Tf 0 Ts"

    def line(self, operators: str, row: float = 0, left: float = MARGIN) -> pymupdf.Document:
        page = self.document[0]
        y = page.rect.height - MARGIN - LEADING * row
        stream = f"\nq BT /{self._name} 11 Tf {left:.2f} {y:.2f} Td {operators} ET Q"
        xref = self.document.get_new_xref()
        self.document.update_object(xref, "<<>>")
        self.document.update_stream(xref, page.read_contents() + stream.encode())
        page.set_contents(xref)
        set_to_unicode(self.document, self.xref, self._texts)
        return self.document

    def write(
        self, text: str, row: float = 0, left: float = MARGIN, state: str = ""
    ) -> pymupdf.Document:
        for offset, line in enumerate(lines_of(text)):
            self.line(f"{state} {self.show(line)}", row + offset, left)
        return self.document

    def renamed(self, name: str) -> bytes:
        """The finished file, since subsetting would bring the font's old name back."""
        document = pymupdf.open(stream=to_bytes(self.document))
        document.xref_set_key(document[0].get_fonts()[0][0], "BaseFont", f"/{name}")
        return document.tobytes(no_new_id=True)

    def width(self, text: str) -> float:
        return self.face.text_length(text, 1)


def lines_of(text: str, width: int = 70) -> list[str]:
    return [line for part in text.split("\n") for line in textwrap.wrap(part, width)]


def with_actual_text(operators: str, text: str) -> str:
    return f"/Span <</ActualText <feff{text.encode('utf-16-be').hex()}>>> BDC {operators} EMC"


def from_the_left(text: str) -> str:
    """Right-to-left text in the order in which it is drawn."""
    return "\n".join(line[::-1] for line in text.split("\n"))


def joined(text: str) -> str:
    """Arabic in the forms that its letters take beside each other."""

    def form(letter: str, kind: str) -> str | None:
        try:
            return unicodedata.lookup(f"{unicodedata.name(letter, '')} {kind} FORM")
        except KeyError:
            return letter if letter == "ـ" else None

    forms = []
    for before, letter, after in zip(f" {text}", text, f"{text[1:]} ", strict=False):
        follows = form(before, "INITIAL") and form(letter, "FINAL")
        leads = form(letter, "INITIAL") and form(after, "FINAL")
        kind = ("MEDIAL" if leads else "FINAL") if follows else "INITIAL" if leads else "ISOLATED"
        forms.append(form(letter, kind) or letter)
    return "".join(forms)


def as_letters(form: str) -> str:
    return unicodedata.normalize("NFKC", form)


def misread(actual: str, declared: str = "cp1252") -> Callable[[str], str]:
    """Says what a character's bytes mean in another encoding."""
    return lambda character: "".join(
        bytes([byte]).decode(declared, "ignore") or chr(byte) for byte in character.encode(actual)
    )
