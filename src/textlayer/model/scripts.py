"""What kind of character this is: its script, its width, and whether it can be displayed."""

from functools import lru_cache
from unicodedata import category, east_asian_width, name, normalize

# The scripts that put no spaces between words, and about how many glyphs make a word in each.
UNSPACED_SCRIPTS = {
    **dict.fromkeys(("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN"), 5),
    **dict.fromkeys(("CJK", "HIRAGANA", "KATAKANA"), 2),
}

_ALIASES = {"IDEOGRAPHIC": "CJK", "KATAKANA-HIRAGANA": "KATAKANA"}
_SHARED = ("CARON", "COMBINING", "MODIFIER", "VARIATION")
_USUAL_NAMES = {"CJK": "Han", "CANADIAN": "Canadian Aboriginal", "OL": "Ol Chiki"}


@lru_cache(maxsize=1 << 16)
def script_of(character: str) -> str:
    """The first word of a letter's or vowel sign's Unicode name, such as LATIN or CJK.

    Empty for digits, punctuation and the accents that scripts share. Unlike Unicode's Script
    property, it counts Arabic vowel marks and the Japanese length mark with their letters.
    """
    letter = normalize("NFKC", character)[0]  # ligatures, and wide or styled letters
    if category(character)[0] not in "LM" or category(letter)[0] not in "LM":
        return ""
    word = name(letter, "").partition(" ")[0]
    return "" if word in _SHARED else _ALIASES.get(word, word)


def script_name(character: str) -> str:
    """The same script as a report names it, such as Latin or Han."""
    script = script_of(character)
    return _USUAL_NAMES.get(script, script.title())


def is_wide(text: str) -> bool:
    """Whether it starts with a full-width character, as of Chinese, Japanese or Korean."""
    return east_asian_width(text[:1] or " ") == "W"


def is_displayable(character: str) -> bool:
    """Spaces of any width are, as are the joiners of Persian and Indic spelling."""
    return character.isprintable() or character in "\u200c\u200d" or category(character) == "Zs"
