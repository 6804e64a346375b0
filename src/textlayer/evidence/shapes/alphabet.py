"""Which characters share a shape, and so can never be held against each other."""

import unicodedata
from functools import cache

from textlayer.model.scripts import script_of

# In each group the first character names the shape, and the others are drawn just like it.
_SAME_SHAPE = (
    "AАΑ BВΒ CСϹ EЕΕ HНΗ IІΙӀ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YΥҮ ZΖ aа cс eе hһ iі jј oоο "
    "pр sѕ xх yу gɡ ΓГ ΠП∏ ΦФ Δ∆ Σ∑ ËЁ ëё ÏЇΪ ïї ŸΫ ÐĐƉ əәǝ ƏӘ кĸ óό şș ŞȘ ţț ŢȚ -‐‑\u00ad "
    "–−‒—―─ 'ʹ′ˈ ’ʼ ‘ʻ \"″ʺ ,‚ ·∙⋅・ •●⚫ *∗ /⁄∕ \\∖ |∣│ǀ ~∼〜 :∶ ‖∥ ⟨〈〈 ⟩〉〉 °˚ ○◦∘◯ ■▪◼ □☐◻▫ "
    "◆♦⬥ ◊◇⋄♢ ≤⩽ ≥⩾ →⟶ ←⟵ ⇒⟹ ⇔⟺ ¯ˉ‾ ▶►▸ ★⋆ ✓✔ ×✕ …⋯ ⊥⟂"
)
_GROUP_OF = {member: group for group in _SAME_SHAPE.split(" ") for member in group}
_SHAPE_OF = {other: group[0] for group in _SAME_SHAPE.split(" ") for other in group[1:]}

# These differ in most typefaces, but not in all, or not by enough to be sure from one glyph.
_LOOK_ALIKE = (
    "Il1|ı Oo0 o°○ -–_¯ '’‘`´ \"”“˝ ·• •■◆ .· ,¸ ^ˆ∧Λ ~˜ <‹⟨ >›⟩ «≪ »≫ x× *★ Bв Hн Kкκ Mм Tт "
    "vν∨ Uu∪ ßβ Øø∅ φ∅ ε∈є 3Зз aɑ ıι ıi Δ△ ΛЛ Ðð pρ wω –ー一 I|ー丨 □口ロ ○O〇。 +十 =二ニ "
    "oסه٥०๐ lIוןا١ 'י □ם .·•◆٠ :ःঃઃଃఃಃഃඃးៈ oംంಂං ٢r ٧vV∨ ٨∧Λ ٩9q |। άÁ έÉ ίÍ όÓ ύÝ "
    "۷L бδ "  # as Urdu writes a seven, and Serbian a be
    # Thai sara am is often drawn in two parts, and faces without loops borrow Latin forms.
    "าำ นuU บuU ทn กn รsS ลa หKH ขv พwW ผwW งv ๑9 เlI|"
)

# Right-to-left text draws each bracket as its partner.
_MIRRORED = "() [] {} «» ‹›"
# A number is the same in any script's digits, and Arabic fonts often draw their own for ASCII.
_ZEROS = "0٠۰०๐"

# Compatibility folding would turn these into a space and a mark, or into several characters.
_KEPT_WHOLE = frozenset("´¨¯¸˘˙˛˜˝…™½¼¾№ำ")
MATHS_LETTERS = ("\U0001d400", "\U0001d7ff")
LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
ORNAMENT = "ORNAMENT"  # the shape of icons and dingbats

# In these scripts a glyph's shape depends on its neighbours, and producers share a cluster's
# characters out among its glyphs as they please.
_SHAPED = (
    "ARABIC SYRIAC NKO MONGOLIAN DEVANAGARI BENGALI GURMUKHI GUJARATI ORIYA TAMIL TELUGU KANNADA "
    "MALAYALAM SINHALA TIBETAN MYANMAR KHMER"
)
SHAPED_SCRIPTS = frozenset(_SHAPED.split())


@cache
def shape_of(text: str) -> str:
    """The text that stands for every text drawn like this one."""
    if text not in _SHAPE_OF and text not in _KEPT_WHOLE:
        text = unicodedata.normalize("NFKC", text)
    return _SHAPE_OF.get(text, text)


@cache
def shapes_allowed(text: str) -> frozenset[str]:
    """The shapes that a glyph may have and still be an honest picture of `text`.

    Either case will do, because small capitals and all-capital faces are sound.
    """
    plain = unicodedata.normalize("NFKC", text)
    shapes = {shape_of(form) for form in (text, plain.upper(), plain.lower())}
    if len(plain) == 1 and script_of(plain) == "GREEK":  # its capitals go without accents
        shapes.add(shape_of(unicodedata.normalize("NFD", plain.upper())[0]))
    own = shape_of(text)
    if own.isdecimal() and len(own) == 1:
        shapes.update(chr(ord(zero) + int(own)) for zero in _ZEROS)
    if len(own) == 1:
        shapes.update(*(pair for pair in _MIRRORED.split(" ") if own in pair))
        shapes.update(*(group for group in _LOOK_ALIKE.split(" ") if own in group))
    return frozenset(shapes)


@cache
def spelled_in(script: str, shape: str) -> str:
    """The character of `script` that has this shape, or else the shape's usual character."""
    homoglyphs = (other for other, usual in _SHAPE_OF.items() if usual == shape)
    return next((other for other in homoglyphs if script_of(other) == script != "LATIN"), shape)


def homoglyphs_of(character: str) -> str:
    """The characters that are drawn just like this one."""
    return _GROUP_OF.get(character, character)


def has_many_forms(character: str) -> bool:
    """Marks, box parts, signs that turn in vertical text, and Thai letters that shed a tail."""
    return (
        unicodedata.category(character) in ("Mn", "Mc", "Me", "Lm")
        or "\u2500" <= character <= "\u259f"
        or (unicodedata.east_asian_width(character) in ("W", "F") and not character.isalnum())
        or character in "ญฐ…‥"
    )


def is_doubled_maths(text: str) -> bool:
    """Word maps each letter of a formula to two of itself."""
    return len(text) == 2 and text[0] == text[1] >= MATHS_LETTERS[0]


def is_group(shape: str) -> bool:
    """Whether a shape stands for a whole script, or for ornaments, and so cannot be spelled."""
    return len(shape) > 1 and shape.isupper()


def script_of_shape(shape: str) -> str:
    if shape == ORNAMENT or not shape:
        return ""
    return shape if is_group(shape) else group_of(shape[0])


def group_of(character: str) -> str:
    """The reader's name for a character's script. It takes both kinds of kana as one."""
    script = script_of(character)
    return "KANA" if script in ("HIRAGANA", "KATAKANA") else script
