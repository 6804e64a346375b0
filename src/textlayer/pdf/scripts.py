"""Unicode's Script property, which Python lacks and fontTools has."""

from functools import cache

from fontTools import unicodedata


@cache
def script_name(character: str) -> str | None:
    """None for digits, punctuation and whatever else several scripts share."""
    code = unicodedata.script(character)
    return None if code in ("Zyyy", "Zinh", "Zzzz") else str(unicodedata.script_name(code))
