"""The languages that `--lang` knows, and what each is written with."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from textlayer.model.errors import UsageError

# ISO 639-1 code, Tesseract's name, English name, scripts, letters. A script is the first word of
# its letters' Unicode names. Letters are those beyond the script's common stock, in lower case:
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
    known: dict[str, Language] = {}
    for code, tesseract, name, scripts, *letters in map(str.split, _TABLE.splitlines()):
        language = Language(code, tesseract, name, tuple(scripts.split(",")), *letters)
        for key in (code, tesseract.replace("_", "-"), name.lower()):
            known.setdefault(key, language)
    tag = str(given).strip().lower().replace("_", "-")
    while tag:
        if found := known.get(_ALIASES.get(tag, tag)):
            return found
        tag = tag.rpartition("-")[0]
    codes = ", ".join(dict.fromkeys(language.code for language in known.values()))
    raise UsageError(f"unknown language {given!r}. Choose from: {codes}.")
