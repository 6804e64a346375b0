"""Holds a page's letters against the languages that the user expects."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from textlayer.config.languages import COMMON_LETTERS, Language
from textlayer.evidence.characters import spelling
from textlayer.evidence.text import words
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.scripts import script_of

_ALPHABETS = ("LATIN", "CYRILLIC")  # the scripts whose letters are listed by language
MIN_WORD = 3  # letters; fewer in another script are a symbol or a unit


class LanguageFit(NamedTuple):
    native: Mask
    """The letters in a script of the languages."""
    other_script: Mask
    foreign: Mask
    """Letters of the right script that none of the languages has, outside names."""


def language_fit(page: Page, languages: Sequence[Language]) -> LanguageFit:
    scripts = {script for language in languages for script in language.scripts}
    letters = set(COMMON_LETTERS).union(*(language.letters for language in languages))
    text = spelling(page)
    # One mark for each character: n for native, f for foreign, o for another script.
    marks = {ord(c): _mark(c, scripts, letters) for c in set(text.text)}
    marked = text._replace(text=text.text.translate(marks))
    names = [word.span() for word in re.finditer(r"\w+", text.text) if word[0].istitle()]
    inked = words(page).inked
    return LanguageFit(
        marked.matching("[nf]+") & inked,
        marked.matching(f"o{{{MIN_WORD},}}") & inked,
        marked.matching("f+") & inked & ~text.covering(names),
    )


def _mark(character: str, scripts: set[str], letters: set[str]) -> str:
    script, letter = script_of(character), normalize("NFKC", character).lower()[0]
    if not script:
        return " "
    if script not in scripts:
        return "o"
    return "f" if script in _ALPHABETS and letter not in letters else "n"
