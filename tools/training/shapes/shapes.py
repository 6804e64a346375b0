"""The shapes that the reader learns to name, and the characters that the matcher learns from."""

import string
import unicodedata

from textlayer.evidence.shapes.alphabet import (
    LIGATURES,
    ORNAMENT,
    SHAPED_SCRIPTS,
    script_of,
    shape_of,
)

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
    {c for c in span(0x530, 0x18AF) + span(0x3041, 0x30FA) if script_of(c) in OTHER_SCRIPTS}
    | set(_HAN_AND_HANGUL)
)


def label(text: str) -> str | None:
    """The shape that a glyph for `text` is an example of."""
    shape = shape_of(text)
    if shape in INDEX:
        return shape
    if script_of(shape[0]) in OTHER_SCRIPTS:
        return script_of(shape[0])
    if len(text) == 1 and ("\u2600" <= text <= "\u27bf" or "\U0001f300" <= text <= "\U0001f5ff"):
        return ORNAMENT
    return None
