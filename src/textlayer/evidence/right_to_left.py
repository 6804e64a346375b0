"""Reads Arabic and Hebrew as MuPDF hands them over, after it has put them in reading order."""

import re
from unicodedata import normalize

from textlayer.evidence.characters import spelling, uses
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page, once_per_page

ARABIC_LETTER = "[ء-ؿف-يٮ-ۓ]"
LETTER = "[א-תء-يٮ-ۓ\ufb1d-\ufdff\ufe70-\ufefc]"
WORD = LETTER + "{2,}"
_MARKS = "[\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670ـ]"
_LEFT_TO_RIGHT = r"[\dA-Za-z]+(?:[ .,:/-][\dA-Za-z]+)*"

# Letters that can only end a word, and the commonest short words of Arabic and Persian.
_FINAL_LETTERS = tuple("ךםןףץةىے")
_SHORT_WORDS = frozenset(("في", "من", "عن", "از", "که", "را", "این", "است"))
MIN_BACKWARD_WORDS = 2
MIN_BACKWARD_SHARE = 0.15  # of the telling words; a word split across lines makes a few


@once_per_page
def has_right_to_left(page: Page) -> bool:
    return uses(page, "א", "ۓ") or uses(page, "\ufb1d", "\ufdff") or uses(page, "\ufe70", "\ufefc")


def plain(text: str) -> str:
    """Without presentation forms, vowel marks and stretching."""
    return re.sub(_MARKS, "", normalize("NFKC", text))


@once_per_page
def extracted(page: Page) -> str:
    return plain(page.source.extracted_text())


def in_reading_order(page: Page, rows: slice, text: str) -> str:
    """The text of some placements on a line. MuPDF turns round what is drawn from the left."""
    found = re.search(f"{LETTER}.*{LETTER}{_MARKS}*", text)
    placements = page.placements
    if not found or (placements.gap[rows] + placements.advance[rows] < 0).mean() > 0.5:
        return text
    turned = re.sub(_LEFT_TO_RIGHT, lambda match: match[0][::-1], found[0][::-1])
    return text[: found.start()] + turned + text[found.end() :]


def backward_lines(page: Page) -> list[str]:
    """The lines whose words are spelt from their last letter to their first."""
    lines, backward, telling = [], 0, 0
    for line in extracted(page).splitlines():
        found = re.findall(WORD, line)
        ahead = sum(map(_reads_forward, found))
        behind = sum(_reads_forward(word[::-1]) for word in found)
        telling += ahead + behind
        if behind > ahead:
            lines.append(line)
            backward += behind
    return lines if backward >= max(MIN_BACKWARD_WORDS, MIN_BACKWARD_SHARE * telling) else []


def misplaced_stops(page: Page) -> list[str]:
    """The lines in which a stop or comma comes before its word. Phrases move in the same way."""
    lines = extracted(page).splitlines()
    return [line for line in lines if re.search(rf"(?<!\S)[.,:?!،؟]{LETTER}", line)]


def _reads_forward(word: str) -> bool:
    return word.endswith(_FINAL_LETTERS) or word in _SHORT_WORDS


def placements_of(page: Page, wanted: list[str]) -> Mask:
    """Where some extracted words are drawn, whichever way round their letters are."""
    letters = {"".join(sorted(word)) for word in wanted}
    drawn = spelling(page)
    spans = [
        match.span()
        for match in re.finditer(f"(?:{LETTER}|{_MARKS})+", drawn.text)
        if "".join(sorted(plain(match[0]))) in letters
    ]
    # Where MuPDF parts the words differently, the whole of the script stands for them.
    return drawn.covering(spans) if spans else drawn.matching(LETTER)
