"""The shapes that the reader learns to name, and the characters that the matcher learns from."""

import string
import unicodedata

from textlayer.evidence.shapes.alphabet import (
    LIGATURES,
    ORNAMENT,
    SHAPED_SCRIPTS,
    group_of,
    shape_of,
)
from textlayer.evidence.shapes.cluster_parts import parts_of

# The reader names only the script of these; the matcher checks their characters.
OTHER_SCRIPTS = sorted(
    SHAPED_SCRIPTS
    | {"CJK", "KANA", "HANGUL", "ARMENIAN", "GEORGIAN", "ETHIOPIC", "LAO", "CHEROKEE", "CANADIAN"}
)
SIGNS = (
    "–‘’“”„†‡•…‰‹›€™№₹₽ˆˇ˘˙˛˜˝←↑→↓↔⇐⇒⇔↦∀∂∃∅∇∈∉∓√∝∞∧∨∩∪∫≈≃≅≠≡≤≥≪≫⊂⊃⊆⊇⊕⊗⊥⊢‖⟨⟩⌊⌋⌈⌉"
    "■□▲△▶▼◆◊○★✓♠♣♥、。「」『』《》【】،؛؟।"
)


def span(first: int, last: int) -> str:
    """The assigned characters from `first` to `last`."""
    return "".join(c for c in map(chr, range(first, last + 1)) if unicodedata.name(c, ""))


def _decodable(encoding: str, first_row: int, last_row: int) -> str:
    cells = (bytes([r, c]) for r in range(first_row, last_row + 1) for c in range(0xA1, 0xFF))
    return "".join(cell.decode(encoding, "ignore")[:1] for cell in cells)


ASCII = string.ascii_letters + string.digits + string.punctuation
COMMON = span(0xA1, 0xFF) + span(0x391, 0x3C9) + span(0x410, 0x44F) + "ąćčęěğıłńőřśşšůźżž" + SIGNS
_RARE = (
    span(0x100, 0x17E)
    + span(0x1EA0, 0x1EF9)
    + span(0x386, 0x3CE)
    + span(0x401, 0x45F)
    + "ƠơƯưƏəƒɑɔɛʃŋǎǐǒǔҐґҒғҚқҢңӨөүҰұ"
)
_OTHER_LETTERS = (
    span(0x5D0, 0x5EA)
    + span(0x621, 0x63A)
    + span(0x641, 0x64A)
    + span(0x660, 0x669)
    + "پچژکگیٹڈڑںھہے۴۵۶"
    + span(0x905, 0x939)
    + span(0x93E, 0x94D)
    + span(0x966, 0x96F)
    + span(0xE01, 0xE3A)
    + span(0xE40, 0xE4D)
    + span(0xE50, 0xE59)
)
_NAMED = {shape_of(c) for c in ASCII + COMMON + _RARE + _OTHER_LETTERS}
SHAPES = [*sorted(s for s in _NAMED if len(s) == 1), *LIGATURES, *OTHER_SCRIPTS, ORNAMENT]
INDEX = {shape: index for index, shape in enumerate(SHAPES)}

_HAN_AND_HANGUL = _decodable("gb2312", 0xB0, 0xD7) + _decodable("euc_jp", 0xB0, 0xCF)
_HAN_AND_HANGUL += _decodable("euc_kr", 0xB0, 0xC8)
MATCHED = sorted(
    {c for c in span(0x530, 0x18AF) + span(0x3041, 0x30FA) if group_of(c) in OTHER_SCRIPTS}
    | set(_HAN_AND_HANGUL)
)

# The cluster reader's scripts, each with the spans of its everyday letters, signs and digits.
_CLUSTER_SPANS = {
    "ARABIC": "621-63A 640-655 670-671 679-691 698-699 6A4-6A4 6AF-6AF 6BA-6BA 6D2-6D2",
    "DEVANAGARI": "901-903 905-90B 90D-90D 90F-911 913-939 93C-943 945-945 947-949 94B-94D 950-950",
    "BENGALI": "981-98B 98F-9C3 9C7-9D7 9E6-9F1",
    "GURMUKHI": "A01-A4D A5C-A5C A66-A74",
    "GUJARATI": "A81-A8B A8D-AC3 AC5-AD0 AE6-AEF",
    "ORIYA": "B01-B0B B0F-B43 B47-B4D B56-B5F B66-B6F B71-B71",
    "TAMIL": "B82-BD7",
    "TELUGU": "C01-C03 C05-C0B C0E-C33 C35-C39 C3E-C56 C66-C6F",
    "KANNADA": "C82-C83 C85-C8B C8E-CD6 CE6-CEF",
    "MALAYALAM": "D02-D03 D05-D0B D0E-D28 D2A-D39 D3E-D43 D46-D4D D57-D57",
    "SINHALA": "D82-D8D D91-DDF DF2-DF2",
    "THAI": "E01-E3A E40-E4D",
    "LAO": "E81-E84 E87-E88 E8A-E8A E8D-E8D E94-E97 E99-E9F EA1-EA7 EAA-EAB EAD-EB9 EBB-ED9",
    "MYANMAR": "1000-1049 104C-104F",
    "KHMER": "1780-17A2 17A5-17B3 17B6-17D2 17D7-17D7 17E0-17E9",
}
CLUSTER_PARTS = {
    script: sorted(
        parts_of(
            "".join(span(*(int(end, 16) for end in each.split("-"))) for each in spans.split())
        )
    )
    for script, spans in _CLUSTER_SPANS.items()
}


def label(text: str) -> str | None:
    """The shape that a glyph for `text` is an example of."""
    shape = shape_of(text)
    if shape in INDEX:
        return shape
    if group_of(shape[0]) in OTHER_SCRIPTS:
        return group_of(shape[0])
    if len(text) == 1 and ("\u2600" <= text <= "\u27bf" or "\U0001f300" <= text <= "\U0001f5ff"):
        return ORNAMENT
    return None
