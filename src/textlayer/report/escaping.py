"""Keeps text from a PDF or a file name from acting on whatever displays it."""

import re

from textlayer.model.scripts import is_displayable

# What CI runners obey in a log. Wrapping can bring any word to the start of a line.
_LOG_COMMAND = re.compile(
    r"#(?=#\w*\[)|:(?=:(error|warning|notice|debug|(end)?group|echo|(add|set|save|stop|remove)-))",
    re.IGNORECASE,
)


def visible(text: str) -> str:
    """Spells out controls, direction overrides, bytes that are not UTF-8, and CI commands."""
    text = text if text.isprintable() else "".join(map(_visible, text))
    return _LOG_COMMAND.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def _visible(character: str) -> str:
    if is_displayable(character):
        return character
    code = ord(character)
    if code < 0x100:
        return f"\\x{code:02x}"
    return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def as_pasted(text: str) -> str:
    """With a box for each character that cannot be displayed, as a word processor shows it."""
    return "".join(c if is_displayable(c) else "□" for c in text)
