"""The languages that `--lang` knows, and what each is written with."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from typing import NamedTuple

from textlayer.model.errors import UsageError

# ISO 639-1 code, Tesseract's name, English name, scripts, letters. A script is the first word of
# its letters' Unicode names. Letters are those beyond the script's basic ones, in lower case:
# a to z, or the Cyrillic letters that nearly all of these languages share.
COMMON_LETTERS = "abcdefghijklmnopqrstuvwxyzабвгдежзиклмнопрстуфхцчш"
_TABLE = """\
af afr Afrikaans LATIN áäèéêëíîïóôöúûüýŉ
am amh Amharic ETHIOPIC
ar ara Arabic ARABIC
as asm Assamese BENGALI
az aze Azerbaijani LATIN çəğıöşü
be bel Belarusian CYRILLIC ёійўыьэюя
bg bul Bulgarian CYRILLIC йщъьюяѝ
bn ben Bengali BENGALI
bo bod Tibetan TIBETAN
bs bos Bosnian LATIN,CYRILLIC čćđšžђјљњћџ
ca cat Catalan LATIN àçèéíïŀòóúü
cs ces Czech LATIN áčďéěíňóřšťúůýž
cy cym Welsh LATIN àáâäèéêëìíîïòóôöùúûüẁẃŵẅỳýŷÿ
da dan Danish LATIN åæéø
de deu German LATIN äöüßé
dv div Dhivehi THAANA
el ell Greek GREEK
en eng English LATIN é
eo epo Esperanto LATIN ĉĝĥĵŝŭ
es spa Spanish LATIN áéíñóúü
et est Estonian LATIN äõöšüž
eu eus Basque LATIN çñü
fa fas Persian ARABIC
fi fin Finnish LATIN åäöšž
fo fao Faroese LATIN áæðíóøúý
fr fra French LATIN àâæçèéêëîïôœùûüÿ
ga gle Irish LATIN áéíóú
gl glg Galician LATIN áéíïñóúü
gu guj Gujarati GUJARATI
he heb Hebrew HEBREW
hi hin Hindi DEVANAGARI
hr hrv Croatian LATIN čćđšž
hu hun Hungarian LATIN áéíóöőúüű
hy hye Armenian ARMENIAN
id ind Indonesian LATIN é
is isl Icelandic LATIN áæðéíóöúýþ
it ita Italian LATIN àèéìíîòóùú
ja jpn Japanese CJK,HIRAGANA,KATAKANA
ka kat Georgian GEORGIAN
kk kaz Kazakh CYRILLIC әғёйқңөұүһщъыіьэюя
km khm Khmer KHMER
kn kan Kannada KANNADA
ko kor Korean HANGUL,CJK
ky kir Kyrgyz CYRILLIC ёйңөүщъыьэюя
la lat Latin LATIN æœāēīōūȳë
lb ltz Luxembourgish LATIN äèéêëöü
lo lao Lao LAO
lt lit Lithuanian LATIN ąčęėįšųūž
lv lav Latvian LATIN āčēģīķļņšūž
mk mkd Macedonian CYRILLIC ѓѕјљњќџѐѝ
ml mal Malayalam MALAYALAM
mn mon Mongolian CYRILLIC,MONGOLIAN ёйөүщъыьэюя
mr mar Marathi DEVANAGARI
ms msa Malay LATIN é
mt mlt Maltese LATIN àċèġħìòùż
my mya Burmese MYANMAR
ne nep Nepali DEVANAGARI
nl nld Dutch LATIN áäèéêëíïĳóöúü
no nor Norwegian LATIN àåæèéêòóôø
or ori Odia ORIYA
pa pan Punjabi GURMUKHI,ARABIC
pl pol Polish LATIN ąćęłńóśźż
ps pus Pashto ARABIC
pt por Portuguese LATIN àáâãçéêíóôõúü
ro ron Romanian LATIN ăâîșțşţ
ru rus Russian CYRILLIC ёйщъыьэюя
sa san Sanskrit DEVANAGARI
si sin Sinhala SINHALA
sk slk Slovak LATIN áäčďéíĺľňóôŕšťúýž
sl slv Slovenian LATIN čćđšž
sq sqi Albanian LATIN çë
sr srp Serbian CYRILLIC,LATIN ђјљњћџčćđšž
sv swe Swedish LATIN àåäéö
sw swa Swahili LATIN
ta tam Tamil TAMIL
te tel Telugu TELUGU
tg tgk Tajik CYRILLIC ғёӣйқӯҳҷъэюя
th tha Thai THAI
ti tir Tigrinya ETHIOPIC
tl fil Filipino LATIN áéíñóú
tr tur Turkish LATIN âçğıîöşûü
uk ukr Ukrainian CYRILLIC ґєіїйщьюя
ur urd Urdu ARABIC
uz uzb Uzbek LATIN,CYRILLIC ёйъьэюяўқғҳ
vi vie Vietnamese LATIN àáảãạăằắẳẵặâầấẩẫậđèéẻẽẹêềếểễệìíỉĩịòóỏõọôồốổỗộơờớởỡợùúủũụưừứửữựỳýỷỹỵ
yi yid Yiddish HEBREW
zh chi_sim Chinese CJK,BOPOMOFO
zh-hant chi_tra Chinese CJK,BOPOMOFO"""
_ALIASES = {"nb": "no", "nn": "no", "zho": "zh", "yue": "zh-hant"} | {
    f"zh-{region}": "zh-hant" for region in ("tw", "hk", "mo")
}
# Tesseract's name, script and letters. Where it has no model for the language in that script,
# that of the nearest language serves.
_VARIANTS = {
    "az-cyrl": ("aze_cyrl", "CYRILLIC", "ғәјҝөүһҹыйэ"),
    "bs-cyrl": ("srp", "CYRILLIC", "ђјљњћџ"),
    "pa-arab": ("urd", "ARABIC", ""),
    "sr-latn": ("srp_latn", "LATIN", "čćđšž"),
    "uz-cyrl": ("uzb_cyrl", "CYRILLIC", "ёйъьэюяўқғҳ"),
}
_WRITTEN_VERTICALLY = ("ja", "ko", "zh", "zh-hant")


class Language(NamedTuple):
    code: str
    tesseract: str
    name: str
    scripts: tuple[str, ...]
    letters: str = ""


def parse_languages(given: str | Iterable[str | Language]) -> tuple[Language, ...]:
    """Reads `de`, `pt-BR`, `deu` or `German`, or several joined by commas or plus signs."""
    parts = re.split(r"[,+\s]+", given.strip(", ")) if isinstance(given, str) else given
    return tuple(dict.fromkeys(p if isinstance(p, Language) else _named(p) for p in parts))


def _named(given: str) -> Language:
    if found := find_language(str(given)):
        return found
    codes = ", ".join(language.code for language in all_languages())
    raise UsageError(f"unknown language {given!r}. Choose from: {codes}.")


@cache
def all_languages() -> tuple[Language, ...]:
    return tuple(
        Language(code, tesseract, name, tuple(scripts.split(",")), *letters)
        for code, tesseract, name, scripts, *letters in map(str.split, _TABLE.splitlines())
    )


@lru_cache(maxsize=256)
def find_language(given: str) -> Language | None:
    known: dict[str, Language] = {}
    for language in all_languages():
        for key in (language.code, language.tesseract.replace("_", "-"), language.name.lower()):
            known.setdefault(key, language)
    tag = given.strip().lower().replace("_", "-")
    subtags: list[str] = []
    while tag:
        if found := known.get(_ALIASES.get(tag, tag)):
            return reduce(_variant, subtags, found)
        tag, _, subtag = tag.rpartition("-")
        subtags.append(subtag)
    return None


def _variant(language: Language, subtag: str) -> Language:
    """The language as written in another script or direction, which has its own OCR model."""
    if subtag == "vert" and language.code in _WRITTEN_VERTICALLY:
        return language._replace(tesseract=f"{language.tesseract}_vert")
    if variant := _VARIANTS.get(f"{language.code}-{subtag}"):
        return language._replace(tesseract=variant[0], scripts=variant[1:2], letters=variant[2])
    return language
