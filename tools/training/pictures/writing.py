"""Real phrases in many scripts, and faces to set them in, from what the system has installed.

Phrases come from programs' translation catalogues, and faces from fontconfig. A third of the
font families is kept from training, so that the benchmark meets faces that the network has not.
"""

import gettext
import random
import re
import subprocess
import zlib
from functools import cache
from pathlib import Path
from pydoc_data.topics import topics

from fontTools.ttLib import TTFont
from PIL import ImageFont

# Language, and how often it is drawn.
LANGUAGES = {
    "en": 14, "de": 3, "fr": 3, "es": 2, "fi": 1, "pl": 1, "vi": 1, "tr": 1, "ru": 3, "el": 1,
    "ar": 3, "he": 1, "hi": 2, "bn": 1, "ta": 1, "te": 1, "th": 1, "ka": 1, "am": 1,
    "zh_CN": 3, "zh_TW": 1, "ja": 2, "ko": 2,
}  # fmt: skip
# Words are counted by their script's own habits, so here the rarer scripts weigh more.
COUNTED_LANGUAGES = {language: max(2, odds) for language, odds in LANGUAGES.items()} | {
    "en": 8, "he": 4, "ta": 3, "am": 4, "hy": 3, "fa": 3, "ur": 1, "si": 1, "gu": 1,
}  # fmt: skip
# Letters to a word, in scripts that are written without spaces.
UNSPACED = {"zh_CN": 2, "zh_TW": 2, "ja": 2, "th": 5}
ETHIOPIC_WORDSPACE = "\u1361"
HANDWRITTEN = re.compile("dkg|Breip|Ecolier|Kristi|Rufscript|Delphine|Steve|Joscelyn|Dancing|Z003")
NOT_FOR_TEXT = re.compile("D050000L|Symbol|Keyboard|Math|Initials")


@cache
def phrases(language: str) -> list[str]:
    if language == "en":
        found = re.split(r"(?<=\.)\s+", " ".join(topics.values()))
    else:
        found = []
        for path in sorted(Path("/usr/share/locale", language).glob("LC_MESSAGES/*.mo")):
            with path.open("rb") as file:
                try:
                    found += gettext.GNUTranslations(file)._catalog.values()
                except (ValueError, IndexError):  # a catalogue with a broken header
                    continue
    latin = language in ("en", "de", "fr", "es", "fi", "pl", "vi", "tr")
    code = re.compile(r"[%_<>=*|\\{}\[\]]|--" + ("" if latin else "|[A-Za-z]"))
    return [" ".join(text.split()) for text in found if len(text) > 6 and not code.search(text)]


@cache
def families(language: str, held_out: bool, handwritten: bool) -> list[list[str]]:
    query = [f":lang={language.replace('_', '-').lower()}", "-f", "%{family[0]}\t%{file}\n"]
    listing = subprocess.run(["fc-list", *query], capture_output=True, text=True, check=True)
    files: dict[str, list[str]] = {}
    for row in sorted(listing.stdout.splitlines()):
        family, file = row.split("\t")
        wanted = bool(HANDWRITTEN.search(family)) == handwritten and not NOT_FOR_TEXT.search(family)
        if wanted and file.endswith(("ttf", "otf", "ttc")):
            files.setdefault(family, []).append(file)
    chosen = [name for name in files if (zlib.crc32(name.encode()) % 3 == 0) == held_out]
    return [files[name] for name in chosen or files]


@cache
def monospaced_faces() -> list[str]:
    query = ["fc-list", ":lang=en:spacing=mono:slant=roman", "-f", "%{file}\n"]
    listing = subprocess.run(query, capture_output=True, text=True, check=True)
    return sorted(file for file in listing.stdout.splitlines() if file.endswith(("ttf", "otf")))


@cache
def characters(face: str) -> frozenset[str]:
    return frozenset(map(chr, TTFont(face, fontNumber=0, lazy=True).getBestCmap() or ()))


class Writer:
    """One language in one face."""

    def __init__(
        self,
        rng: random.Random,
        held_out: bool,
        language: str | None = None,
        handwritten: bool = False,
    ) -> None:
        self.rng = rng
        self.language = language or rng.choices(list(LANGUAGES), list(LANGUAGES.values()))[0]
        if not (phrases(self.language) and families(self.language, held_out, handwritten)):
            self.language = "en"  # the system lacks that language
        self.face = rng.choice(rng.choice(families(self.language, held_out, handwritten)))
        self.space = 0 if self.language in UNSPACED else rng.choice([1, 1, rng.uniform(0.85, 2.4)])
        self.word_end = ""
        if self.language == "am" and rng.random() < 0.5:
            self.space, self.word_end = 0, ETHIOPIC_WORDSPACE

    def font(self, size: float) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(self.face, max(4, round(size)))

    def words(self, count: int) -> list[str]:
        words: list[str] = []
        while len(words) < count:
            phrase = self.rng.choice(phrases(self.language))
            phrase = "".join(filter(characters(self.face).__contains__, phrase))
            if step := UNSPACED.get(self.language):
                words += re.findall(f".{{1,{step}}}", phrase.replace(" ", ""))
            else:
                words += [word + self.word_end for word in phrase.split()]
        return words[:count]

    def number(self) -> str:
        if not characters(self.face).issuperset("0,.%"):
            return self.words(1)[0]
        value = 10 ** self.rng.uniform(1, 6)
        return self.rng.choice([f"{value:.0f}", f"{value:,.2f}", f"{value % 100:.1f}%"])
