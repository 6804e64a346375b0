"""Builds scans with OCR layers, without an OCR engine."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from unicodedata import bidirectional, category

import pymupdf

from synthetic_samples.typeset import PROSE, prose, scan_of, write

INVISIBLE = 3  # the render mode
Word = tuple[float, float, float, float, str]  # its box and its text

# The kind of text that OCR makes of PROSE when the scan is upside down.
UPSIDE_DOWN = (
    "‘KEME UDAIS UIY] SI PUR ‘YSOTY OY} PUIYEq WOOL dy} UI SABP O¢ 10J ydoy sI A10do1d ysoT "
    "‘peg] B UO SSOp Op Sk ‘dIJ [OALI] XIS JOpUN UAIP]IYD “96 $]SO UA} JO YOO B PUR ‘SUMOID Z] "
    "$]SO9 19491) 9]3uIs Y ‘1o3UO] I OYLUI Ud BOJ YSnoy) ‘soynutU Cp jnoge soye} SUISSOID 94) "
    "JOJUIM UT ‘9783 MOTIOA ay} Aq ananb prnoys sojoAdIq YIM sIasuasseg “19}e] INOY uv Jo "
    "JoyeNnb v soared] Aro JsIy ay} pure ‘sKepyoom UO UdAdS Je suodo do1jJO Mnoqrey oY"
)


def recognised(layer: str = PROSE, shown: str = PROSE, **options: object) -> pymupdf.Document:
    """A scan of some text, with a layer on it. `options` go to `write`."""
    document = scan_of(prose(shown), dpi=150)
    write(document[0], layer, **{"render_mode": INVISIBLE, **options})
    return document


def add_layer(page: pymupdf.Page, words: Iterable[Word], space: str = " ") -> None:
    """Stretches each word to its box, as Tesseract does: in any script, with equal letters."""
    document, height = page.parent, page.rect.height
    commands, letters = [], {" ": 1}
    for left, top, right, bottom, text in words:
        size = bottom - top
        backwards = any(bidirectional(letter) in ("R", "AL") for letter in text)
        shown = (text[::-1] if backwards else text) + space
        codes = "".join(f"{letters.setdefault(letter, len(letters) + 1):04x}" for letter in shown)
        matrix = f"{2 * (right - left) / len(text):.2f} 0 0 {size:.2f}"
        commands.append(f"{matrix} {left:.2f} {height - bottom + size / 5:.2f} Tm <{codes}> Tj")

    def add_stream(content: str) -> int:
        xref = document.get_new_xref()
        document.update_object(xref, "<<>>")
        document.update_stream(xref, content.encode())
        return xref

    pairs = "".join(
        f"1 beginbfchar <{code:04x}> <{letter.encode('utf-16-be').hex()}> endbfchar\n"
        for letter, code in letters.items()
    )
    to_unicode = add_stream(f"1 begincodespacerange <0000> <ffff> endcodespacerange\n{pairs}")
    font = page.insert_font(fontname="Layer", fontbuffer=pymupdf.Font("cour").buffer)
    document.xref_set_key(font, "ToUnicode", f"{to_unicode} 0 R")
    descendant = int(document.xref_get_key(font, "DescendantFonts")[1].strip("[]").split()[0])
    document.xref_set_key(descendant, "W", "[0 65535 500]")
    streams = *page.get_contents(), add_stream(f"BT 3 Tr /Layer 1 Tf {' '.join(commands)} ET")
    document.xref_set_key(page.xref, "Contents", f"[{' '.join(f'{n} 0 R' for n in streams)}]")


def misread(words: Sequence[Word], share: float, chance: random.Random) -> list[Word]:
    """Replaces this share of the letters with others of their kind from the same page."""
    kinds = defaultdict(list)
    for letter in "".join(word[4] for word in words):
        kinds[category(letter)].append(letter)

    def read(letter: str) -> str:
        if category(letter)[0] not in "LMN" or chance.random() >= share:
            return letter
        return chance.choice([other for other in kinds[category(letter)] if other != letter] or "?")

    return [(*word[:4], "".join(map(read, word[4]))) for word in words]


def in_one_block(words: Sequence[Word], size: float, width: float) -> list[Word]:
    """The same words, flowed from the page's corner."""
    flowed, x, y = [], 0.0, 10.0
    for *_, text in words:
        length = len(text) * size / 2
        if x and x + length > width:
            x, y = 0, y + 1.2 * size
        flowed.append((10 + x, y, 10 + x + length, y + size, text))
        x += length + size / 2
    return flowed
