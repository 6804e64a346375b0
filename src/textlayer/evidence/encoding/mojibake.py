"""Finds text whose bytes are in one encoding while its font declares another."""

import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from textlayer.evidence.characters import font_rows, initials, text_of_font, uses
from textlayer.evidence.text import touching
from textlayer.model.glyphs import REPLACEMENT, Mask
from textlayer.model.page import Page

_DECLARED = ("cp1252", "mac_roman")  # WinAnsiEncoding and MacRomanEncoding

# Each encoding's commonest characters, and roughly the share of its text that they make up.
_COMMONEST = {
    "cp1251": ("оеаинтсрвлкі", 0.7),
    "koi8_r": ("оеаинтсрвлкі", 0.7),
    "cp1253": ("αοιετσνηυρπκάέίό", 0.8),
    "cp1255": ("יוהלמארבתש", 0.72),
    "cp1256": ("اليمونرتبة", 0.68),
    "cp874": ("านรอกเงม่้ยัวี", 0.62),
    "gbk": (
        "的一是在不了有和人这中大为上个国我以要他时来用们生到作地于出就分对成会可主发年文，。",
        0.3,
    ),
    "big5": (
        "的一是在不了有和人這中大為上個國我以要他時來用們生到作地於出就分對成會可主發年文，。",
        0.3,
    ),
    "cp932": ("のにはをたがでてとしれさるいかなすまっ日本、。", 0.38),
    "euc_kr": ("이다는의에을를하가고한지로은기서사리도자시", 0.38),
}
_ALPHABETS = ("cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874")  # a byte to a letter
MIN_FIT = 0.65  # of that share; a table of accented letters reaches about half
MAX_MIXED_CASE = 0.4  # of Greek and Cyrillic letters, in words whose case changes after the first
MAX_IN_LATIN_WORDS = 0.5  # of another alphabet's letters
MAX_UNSPELT = 0.25  # of a font's characters beyond ASCII; misread bytes all fit their code page
MIN_BYTES = 6
MIN_DISTINCT_BYTES = 4  # fewer make a leader or a row of bullets
# Of a font's bytes beyond ASCII. French and German punctuation forms a valid sequence by chance.
MIN_COVERAGE = 0.6
MIN_CHANCE_MATCHES = 2
MIN_SIGNS_IN_WORDS = 3
MIN_NATIVE = 0.9  # of the bytes beyond ASCII, which must suit Polish, or Czech and Slovak
_CP1250 = ("ąćęłńóśźż„”–", "áäčďéěíĺľňóôřšťúůýž„“–")

_UTF8 = rb"[\xc2-\xc8\xce-\xdb][\x80-\xbf]|[\xe0-\xed\xef][\x80-\xbf]{2}"
# No language in the Latin script strings four accented letters together as a habit.
_STRETCH = rb"(?=[\x80-\xff])(?:[\x80-\xff]{4,}|(?:[\x81-\xfe][\x40-\x7e\x80-\xfe]){4,})"
# Polish and Czech letters, where the Western code page has signs.
_CENTRAL_EUROPEAN = rb"[\xb3\xb9\xbf\xbe](?<=[a-z\xe0-\xff].)(?=[a-z\xe0-\xff])"
# Sorts bytes into ASCII, signs (which are UTF-8's trail bytes too), and accented letters.
_SORTS = b"a" * 0x80 + b"s" * 0x40 + b"l" * 0x40


class Mojibake(NamedTuple):
    placements: Mask
    declared: str
    actual: str

    def mended(self, text: str) -> str:
        return _as_bytes(text, self.declared).decode(self.actual, "ignore")


def find_mojibake(page: Page) -> Iterator[Mojibake]:
    """At most one for each font."""
    # Shift JIS begins every hiragana with the byte of a low quotation mark.
    if not (uses(page, "Â", "ÿ") or "‚" in page.alphabet):
        return
    # Some maps give each byte of a character.
    in_bytes = any(len(text) > 1 for text in filterfalse(str.isascii, page.texts))
    suspects = [declared for declared in _DECLARED if in_bytes or _is_suspect(page, declared)]
    if not suspects:
        return
    high = page.placements.said & ~page.where_text(str.isascii)
    for index in np.flatnonzero(np.bincount(font_rows(page)[high])).tolist():
        text = text_of_font(page, index)
        # The code page that can spell more of the text is the likelier.
        spelt = {declared: _as_bytes(text, declared) for declared in suspects}
        for declared in sorted(spelt, key=lambda each: spelt[each].count(b"?")):
            unspelt = spelt[declared].count(b"?") - text.count("?") - text.count(REPLACEMENT)
            if unspelt > MAX_UNSPELT * (unspelt + len(_high_bytes(spelt[declared]))):
                continue
            own = high & (font_rows(page) == index)
            actual = _actual_encoding(spelt[declared])
            if actual and not (actual in _ALPHABETS and _are_in_latin_words(page, own)):
                yield Mojibake(own, declared, actual)
                break


def _are_in_latin_words(page: Page, placements: Mask) -> bool:
    """A maker may put the accented letters in a font of their own, where they seem to be words."""
    after, before = touching(page, page.where_text(lambda text: "a" <= text <= "z"))
    return bool((after | before)[placements].mean() > MAX_IN_LATIN_WORDS)


def _is_suspect(page: Page, declared: str) -> bool:
    table = np.frombuffer(_as_bytes(initials(page), declared), np.uint8)
    drawn = table.take(page.placements.glyph).tobytes()
    sorts = drawn.translate(_SORTS)
    if any(telltale in sorts for telltale in (b"ls", b"llll", b"sas", b"ssss")):
        return True
    return any(sign in drawn for sign in b"\xb3\xb9\xbe")


def _as_bytes(text: str, declared: str) -> bytes:
    """One byte for each character. Controls stand for the bytes that a code page leaves out."""
    parts = re.split("([\x80-\x9f])", text)
    return b"".join(
        part.encode("latin-1" if index % 2 else declared, "replace")
        for index, part in enumerate(parts)
    )


def _actual_encoding(data: bytes) -> str | None:
    needed = MIN_COVERAGE * len(_high_bytes(data))
    sequences = re.findall(_UTF8, data)
    if len(sequences) >= MIN_CHANCE_MATCHES and sum(map(len, sequences)) >= needed:
        return "utf-8"
    stretches = _high_bytes(b"".join(re.findall(_STRETCH, data)))
    if len(stretches) >= max(needed, MIN_BYTES) and len(set(stretches)) >= MIN_DISTINCT_BYTES:
        fit, encoding = max((_fit(data, encoding), encoding) for encoding in _COMMONEST)
        if fit >= MIN_FIT and _has_orderly_case(data, encoding):
            return encoding
    if len(re.findall(_CENTRAL_EUROPEAN, data)) >= MIN_SIGNS_IN_WORDS:
        decoded = _high_bytes(data).decode("cp1250", "replace").lower()
        if max(sum(map(decoded.count, own)) for own in _CP1250) >= MIN_NATIVE * len(decoded):
            return "cp1250"
    return None


def _has_orderly_case(data: bytes, encoding: str) -> bool:
    """A list of signs may decode into common letters by chance, but not into words."""
    found = re.findall("[\u0386-\u04ff]+", data.decode(encoding, "ignore"))
    mixed = [word for word in found if word[1:] not in (word[1:].lower(), word[1:].upper())]
    return len("".join(mixed)) <= MAX_MIXED_CASE * len("".join(found))


def _high_bytes(data: bytes) -> bytes:
    return data.translate(None, bytes(range(0x80)))


def _fit(data: bytes, encoding: str) -> float:
    commonest, usual_share = _COMMONEST[encoding]
    decoded = re.sub("[\0-\x7f]+", "", data.decode(encoding, "replace").lower())
    return sum(map(decoded.count, commonest)) / max(1, len(decoded)) / usual_share
