"""Splits text in a shaped script into the letters and signs that its glyphs must show."""

from functools import lru_cache
from unicodedata import category, normalize

_SAME_PARTS = str.maketrans(
    {
        # Persian and Urdu letters that join exactly as the Arabic ones do.
        **dict.fromkeys("یى", "ي"),
        **dict.fromkeys("ھہە", "ه"),
        "ک": "ك",
        "ۃ": "ة",
        # Letters that can also be spelt with a virama, and the Assamese ra.
        **{letter: f"{base}്" for letter, base in zip("ൺൻർൽൾൿ", "ണനരലളക", strict=True)},
        "ৎ": "ত্",
        "ৰ": "র",
        # Khmer vowels that are drawn in two parts, which Unicode does not decompose.
        "ោ": "េា",
        "ើ": "េី",
        # Joiners and spaces have no ink.
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060 "),
    }
)
_OPTIONAL = {
    **dict.fromkeys("ឿៀៅ", "េ"),  # Khmer vowels whose left half may be a glyph of its own
    "ဉ": "ဉဥ",  # with a sign, this Burmese letter takes the shape of the other
    "ු": "ුැ",  # so do these Sinhala signs, after ර
    "ූ": "ූෑ",
    "ೕ": "ಿ",  # the Kannada long i, whose first half merges with its consonant
}


@lru_cache(maxsize=1 << 14)
def parts_of(text: str) -> frozenset[str]:
    """Their order is left out, since a glyph does not show it."""
    return frozenset(normalize("NFKD", text).translate(_SAME_PARTS))


def optional_parts(parts: frozenset[str]) -> frozenset[str]:
    """Those that a glyph which says these parts may show or not."""
    return frozenset("".join(_OPTIONAL.get(part, "") for part in parts))


def spelled(parts: frozenset[str]) -> str:
    """A letter with its signs. Empty for several letters, whose order is unknown."""
    letters = [part for part in parts if category(part)[0] != "M"]
    signs = sorted(parts.difference(letters))
    return normalize("NFC", "".join(letters + signs)) if len(letters) <= 1 else ""
