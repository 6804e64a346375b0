"""Keeps text from a PDF or a file name from acting on whatever displays it."""

from unicodedata import category

_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and Indic scripts


def visible(text: str) -> str:
    """Spells out controls, direction overrides, line breaks and bytes that are not UTF-8."""
    return text if text.isprintable() else "".join(map(_visible, text))


def _visible(character: str) -> str:
    if character.isprintable() or character in _JOINERS or category(character) == "Zs":
        return character
    code = ord(character)
    if code < 0x100:
        return f"\\x{code:02x}"
    return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"
