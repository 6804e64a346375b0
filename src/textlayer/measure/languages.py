"""Guesses a page's languages from its letters, well enough to choose the models for OCR."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import filterfalse, repeat
from urllib.parse import unquote

from textlayer.config.languages import Language, all_languages, find_language
from textlayer.evidence.characters import beyond_ascii
from textlayer.model.findings import Finding, Severity
from textlayer.model.page import Page
from textlayer.model.scripts import script_of

LEAST_LETTERS = 10  # a stamp or a heading is enough
LEAST_LETTERS_IN_A_NAME = 2  # one may be a symbol, and two are a word in Chinese
LEAST_SCRIPT_SHARE = 0.15  # above that of the Greek letters on a page of mathematics
LEAST_ACCENTED_SHARE = 0.01  # German has 2%, and English with foreign names far less
SLIP_SHARE = 0.05  # of the letters that tell languages apart, so many may belong to foreign names
# Where the letters fit several languages, the more widely written one is taken.
_WIDELY_WRITTEN = ("es", "fr", "de", "pt", "it", "ru", "uk", "ar", "hi", "bn", "he", "am")
# Letters that the language adds to Arabic. Pashto and Urdu have the Persian ones too.
_ADDED_TO_ARABIC = {"ps": "ټځڅډړږښګڼ", "ur": "ٹڈڑںے", "fa": "پچژگک"}
# Glyph numbers that are mistaken for characters land in these, whatever the page shows.
_SCRIPTS_OF_NOISE = ("LATIN", "GREEK", "CYRILLIC", "ARMENIAN")


def guess_languages(page: Page, findings: Iterable[Finding]) -> tuple[str, ...]:
    """Codes as `--lang` takes them. English, which OCR assumes, is left out."""
    garbled = any(f.severity is Severity.ERROR and f.font_id for f in findings)
    guessed: tuple[str, ...] = ()
    if any(map(str.isalpha, beyond_ascii(page))):
        counts = zip(page.texts, page.counts.tolist(), strict=True)
        guessed = _from_letters(counts, _SCRIPTS_OF_NOISE if garbled else (), LEAST_LETTERS)
    if guessed or not (garbled or page.counts.sum() < LEAST_LETTERS):
        return guessed
    declared = find_language(page.catalog.language)
    return (declared.code,) if declared and declared.code != "en" else ()


def guess_from_name(path: str) -> tuple[str, ...]:
    """For a scan that gives no other hint. A few Latin letters tell no language from another."""
    stem = re.split(r"[/\\]", path.partition("?")[0])[-1].rsplit(".", 1)[0]
    return _from_letters(Counter(unquote(stem)).items(), ("LATIN",), LEAST_LETTERS_IN_A_NAME)


def _from_letters(
    counts: Iterable[tuple[str, int]], distrusted: tuple[str, ...], least: int
) -> tuple[str, ...]:
    by_script: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for text, count in counts:
        for script, letter in _letters(text):
            tally = by_script[script]
            tally[letter] = tally.get(letter, 0) + count
    totals = {script: sum(tally.values()) for script, tally in by_script.items()}
    for script in ("HIRAGANA", "HANGUL"):  # Japanese and Korean use Chinese characters too
        if totals.get(script, 0) > SLIP_SHARE * totals.get("CJK", 0):
            totals[script] += totals.pop("CJK", 0) + totals.pop("KATAKANA", 0)
    enough = max(least, LEAST_SCRIPT_SHARE * sum(totals.values()))
    codes = (
        _language(script, by_script[script])
        for script, total in totals.items()
        if script not in distrusted and total >= enough
    )
    return tuple(dict.fromkeys(filter(None, codes)))


@cache
def _letters(text: str) -> tuple[tuple[str, str], ...]:
    """Each letter, in lower case, after its script."""
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", text).lower())
    return tuple((script_of(letter), letter) for letter in letters)


def _language(script: str, letters: dict[str, int]) -> str | None:
    def among(alphabet: Iterable[str]) -> int:
        return sum(map(letters.get, alphabet, repeat(0)))

    if script == "CJK":
        simplified, traditional = (
            among(_encodable(letters, charset)) for charset in ("gb2312", "big5")
        )
        return "zh" if simplified >= traditional else "zh-hant"
    least = LEAST_ACCENTED_SHARE * sum(letters.values())
    if script == "ARABIC":
        return next((code for code, own in _ADDED_TO_ARABIC.items() if among(own) > least), "ar")
    if script == "LATIN" and among(filterfalse(str.isascii, letters)) < least:
        return None
    fits = {language.code: among(language.letters) for language in _written_in(script)}
    enough = (1 - SLIP_SHARE) * max(fits.values(), default=0)
    return next((code for code, fit in fits.items() if fit >= enough), None)


def _encodable(letters: Iterable[str], charset: str) -> str:
    return "".join(letters).encode(charset, "ignore").decode(charset)


@cache
def _written_in(script: str) -> tuple[Language, ...]:
    def rank(language: Language) -> tuple[int, int]:
        return (*_WIDELY_WRITTEN, language.code).index(language.code), len(language.letters)

    # Serbian in Latin letters needs another model, so only a language's first script counts.
    written = (
        language
        for language in all_languages()
        if language.code != "en"
        and (script == language.scripts[0] or (script, language.code) == ("HIRAGANA", "ja"))
    )
    return tuple(sorted(written, key=rank))
