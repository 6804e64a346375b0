"""Recognises fonts from before Unicode, which draw one script on the codes of another."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from textlayer.evidence.characters import font_rows, initials, text_of_font, uses
from textlayer.evidence.text import words
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page

MIN_TELLTALES = 3  # distinct ones, where the font's name gives nothing away
MIN_TELLTALE_SHARE = 0.02  # of the font's glyphs; real text has several times as many
COMMONEST_GLYPHS = 4  # of a page, the space among them
MIN_ENGLISH_WORDS = 2  # distinct ones, which show that a font only shares a legacy font's name
_ENGLISH = r"\b(?:the|and|with|that|from|this|for)\b"


class Legacy(NamedTuple):
    name: str
    font_names: str
    telltales: str
    """The language's commonest words or syllables, as they copy."""
    latin: bool = False
    """Whether its ASCII letters are themselves, so that only the rest are wrong."""


def _words(listed: str) -> str:
    return rf"(?<!\S)(?:{'|'.join(map(re.escape, listed.split()))})(?![a-zA-Z])"


_ZAWGYI = Legacy("Zawgyi (Burmese)", "zawgyi", "(?<![က-ှ])[ေျၾ-ႄ]+[က-အ]|[က-အ]္(?![က-အ])|ေ[ျၾ-ႄ][က-အ]")
_LEGACIES = (
    Legacy(
        "Kruti Dev (Hindi)",
        "kruti ?dev|devlys|chanakya|^k0[12]0$",
        _words("ds gS gSa esa dh dk vkSj ls dks ij fd ,d Hkh ugha fy, ;g"),
    ),
    Legacy(
        "Preeti (Nepali)",
        "preeti|kantipur|himali|pcs ?nepali",
        r"sf\](?!\S)|x¿|x\?|g\]kfn|ug\{|ePsf|nflu|tyf|df(?= [a-z;/])",
    ),
    Legacy("Bijoy (Bengali)", "sutonny|[a-z]mj(?:-|,|$)", "Ges|Kiv|n‡e|K‡i|Rb¨|†_‡K|evsjv|Avgv"),
    Legacy(
        "FM (Sinhala)",
        "^fm[-_ ]?(?:abhaya|malithi|bindumathi|gemunu|derana|emanee|samantha|ganganee)|^dl[-_]",
        _words("iy lr w;r fuu i|yd ,o tu úiska hq;=h nj we;"),
    ),
    Legacy("Bamini (Tamil)", "bamini|baamini", r"Wk;|f;f|j;j|g;g|fs;|k;(?!\S)"),
    Legacy("VNI (Vietnamese)", "^vni[-_ ]", "öô|aø|aù|oâ|eâ|uû|aï|ñö|oä|eä", latin=True),
    Legacy("TCVN3 (Vietnamese)", r"^\.?vn(?:time|arial)", "vµ|cña|®\xad|c¸c|lµ|kh«ng|nh÷ng", True),
    _ZAWGYI,
)
# The vowel aa is the commonest character of these scripts, and sits on a letter that is rare in
# most languages: k in Kruti Dev, f in Preeti, v in Bijoy. Tamil's is the dot, on a semicolon.
_COMMONEST_CODES = "kfv;"
_VIETNAMESE_CODES = (frozenset("øùöâñ"), frozenset("µ¸®«"))


def legacy_text(page: Page) -> Iterator[tuple[Legacy, Mask]]:
    """The wrong placements of each legacy font."""
    named = [_by_name(font.name) for font in page.fonts]
    if not (any(named) or _is_suspect(page)):
        return
    for index, by_name in enumerate(named):
        own = text_of_font(page, index)
        if legacy := _confirmed(by_name, own) or _by_telltales(own):
            wrong = (font_rows(page) == index) & words(page).inked & page.placements.said
            if legacy.latin or legacy is _ZAWGYI:
                wrong &= page.where(lambda glyph: not glyph.text.isascii())
            yield legacy, wrong


@lru_cache(maxsize=1024)
def _by_name(font_name: str) -> Legacy | None:
    return next((x for x in _LEGACIES if re.search(x.font_names, font_name.lower())), None)


def _is_suspect(page: Page) -> bool:
    if not page.glyphs:
        return False
    commonest = (
        initials(page)[index] for index in page.counts.argsort()[-COMMONEST_GLYPHS:].tolist()
    )
    return (
        any(character in _COMMONEST_CODES for character in commonest)
        or any(codes <= page.alphabet for codes in _VIETNAMESE_CODES)
        or uses(page, "ေ", "ေ")
    )


def _confirmed(legacy: Legacy | None, text: str) -> Legacy | None:
    """A name is not proof: the font may have been given a sound map, or a Unicode edition."""
    if legacy is None or re.search(legacy.telltales, text):
        return legacy
    letters = "".join(filter(str.isalpha, text))
    in_latin_codes = bool(letters) and max(letters) < "\u0900"
    english = has_english_words(text)
    return legacy if in_latin_codes and not (english or legacy.latin or legacy is _ZAWGYI) else None


def has_english_words(text: str) -> bool:
    return len(set(re.findall(_ENGLISH, text.lower()))) >= MIN_ENGLISH_WORDS


def _by_telltales(text: str) -> Legacy | None:
    for legacy in _LEGACIES:
        found = re.findall(legacy.telltales, text)
        if len(set(found)) >= MIN_TELLTALES and len(found) >= MIN_TELLTALE_SHARE * len(text):
            return legacy
    return None
