"""Reads Arabic and Hebrew as MuPDF hands them over, after it has put them in reading order."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from textlayer.evidence.characters import spelling, uses
from textlayer.evidence.extracted import extracted_text, where_drawn
from textlayer.evidence.text import words
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page, once_per_page

ARABIC_LETTER = "[ء-ؿف-يٮ-ۓ]"
_LETTERS = "א-תء-يٮ-ۓ\ufb1d-\ufdff\ufe70-\ufefc"
_MARKS = "\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670ـ"
LETTER = f"[{_LETTERS}]"
WORD = LETTER + "{2,}"
_MARKED_WORD = f"[{_LETTERS}{_MARKS}]+"
TOKEN = rf"\d+|{_MARKED_WORD}"
_LEFT_TO_RIGHT = r"[\dA-Za-z]+(?:[ .,:/-][\dA-Za-z]+)*"

# Letters that can only end a word, and the commonest short words of Arabic and Persian.
_FINAL_LETTERS = tuple("ךםןףץةىے")
_SHORT_WORDS = frozenset(("في", "من", "عن", "از", "که", "را", "این", "است"))
MIN_BACKWARD_WORDS = 2
MIN_BACKWARD_SHARE = 0.15  # of the telling words; a word split across lines makes a few
FEWEST_LONE_LETTERS, LONE_LETTER_SHARE = 10, 0.15  # of the words; prose has hardly any
FEWEST_MOVED_MARKS, MOVED_MARK_SHARE = 3, 0.1  # of the words; plain prose has a few such marks
PIECES_IN_LINE = 6  # a shorter line may be a list item with its letter
MIN_STEPS, MIN_LINE_WORDS = 2, 3  # less may be the cells of a table


class Line(NamedTuple):
    """A line of MuPDF's text."""

    raw: str
    plain: str
    words: tuple[str, ...]
    """The right-to-left words of `plain`."""


@once_per_page
def has_right_to_left(page: Page) -> bool:
    return uses(page, "א", "ۓ") or uses(page, "\ufb1d", "\ufdff") or uses(page, "\ufe70", "\ufefc")


def plain(text: str) -> str:
    """Without presentation forms, vowel marks and stretching."""
    return re.sub(f"[{_MARKS}]", "", normalize("NFKC", text))


@lru_cache(maxsize=1 << 14)
def letters_of(word: str) -> str:
    """The same for a word whichever way round its letters are."""
    return "".join(sorted(plain(word)))


@once_per_page
def extracted(page: Page) -> str:
    return plain(extracted_text(page))


@once_per_page
def extracted_lines(page: Page) -> list[Line]:
    find_words = re.compile(WORD).findall
    lines = zip(extracted_text(page).split("\n"), extracted(page).split("\n"), strict=False)
    return [Line(raw, text, tuple(find_words(text))) for raw, text in lines]


def in_reading_order(page: Page, rows: slice, text: str) -> str:
    """The text of some placements on a line. MuPDF turns round what is drawn from the left."""
    found = re.search(f"{LETTER}.*{LETTER}[{_MARKS}]*", text)
    placements = page.placements
    if not found or (placements.gap[rows] + placements.advance[rows] < 0).mean() > 0.5:
        return text
    turned = re.sub(_LEFT_TO_RIGHT, lambda match: match[0][::-1], found[0][::-1])
    return text[: found.start()] + turned + text[found.end() :]


def backward_lines(page: Page) -> list[Line]:
    """The lines whose words are spelt from their last letter to their first."""
    lines, backward, telling = [], 0, 0
    for line in extracted_lines(page):
        if not line.words:
            continue
        ahead = sum(map(_reads_forward, line.words))
        behind = sum(map(_reads_backward, line.words))
        telling += ahead + behind
        if behind > ahead:
            lines.append(line)
            backward += behind
    return lines if backward >= max(MIN_BACKWARD_WORDS, MIN_BACKWARD_SHARE * telling) else []


@lru_cache(maxsize=1 << 14)
def _reads_forward(word: str) -> bool:
    return word.endswith(_FINAL_LETTERS) or word in _SHORT_WORDS


@lru_cache(maxsize=1 << 14)
def _reads_backward(word: str) -> bool:
    return _reads_forward(word[::-1])


def lines_in_pieces(page: Page) -> list[Line]:
    """The lines whose words MuPDF breaks up, as it does where Nastaliq steps up and down."""
    if not re.search(ARABIC_LETTER, extracted(page)):
        return []
    lines, lone, total = [], 0, 0
    for line in extracted_lines(page):
        found = re.findall(rf"(?<!\S){ARABIC_LETTER}+(?!\S)", line.plain)
        letters = sum(len(word) == 1 and word != "و" for word in found)  # it means "and"
        total += len(found)
        if 0 < letters < len(found) and len(found) >= PIECES_IN_LINE:
            lines.append(line)
            lone += letters
    return lines if lone >= max(FEWEST_LONE_LETTERS, LONE_LETTER_SHARE * total) else []


def misplaced_stops(page: Page) -> list[Line]:
    """The lines in which a stop or comma comes before its word."""
    stop_first = re.compile(rf"(?<!\S)[.,:?!،؟]{LETTER}")
    return [line for line in extracted_lines(page) if stop_first.search(line.plain)]


def lines_with_moved_marks(page: Page) -> list[Line]:
    """The lines in which a word's last vowel mark comes after its space, if many words' do."""
    moved = re.compile(f"{LETTER} (?!ـ)[{_MARKS}]+{LETTER}")
    count = len(moved.findall(extracted_text(page)))
    lines = extracted_lines(page)
    if count < max(FEWEST_MOVED_MARKS, MOVED_MARK_SHARE * sum(len(line.words) for line in lines)):
        return []
    return [line for line in lines if moved.search(line.raw)]


def lines_from_the_left(page: Page) -> list[Line]:
    """The lines whose words are spelt right, but whose words or phrases come from the left."""
    steps = {line: _steps_to_the_right(page, line) for line in extracted_lines(page)}
    return [line for line in steps if steps[line]] if sum(steps.values()) >= MIN_STEPS else []


def _steps_to_the_right(page: Page, line: Line) -> int:
    """How often a word is followed by one that is drawn to its right."""
    if len(line.words) < MIN_LINE_WORDS or not (places := where_drawn(page, line.raw)):
        return 0
    said = list(map(letters_of, line.words))
    a, b, _, _ = page.runs.matrix[page.placements.run[places[0].start]]
    starts = {letters: span[0] for letters, span in _drawn_words(page, places[0])}
    rows = spelling(page).rows.take([starts[w] for w in said if w in starts and said.count(w) == 1])
    along = a * page.placements.x[rows] + b * page.placements.y[rows]
    return int(np.count_nonzero(along[:-1] < along[1:]))


def _drawn_words(page: Page, rows: slice) -> list[tuple[str, tuple[int, int]]]:
    """The letters of each word among some placements, and its span in the page's spelling."""
    drawn = spelling(page)
    start, stop = drawn.rows.searchsorted([rows.start, rows.stop]).tolist()
    matches = re.compile(_MARKED_WORD).finditer(drawn.text, start, stop)
    return [(letters_of(match[0]), match.span()) for match in matches]


def reversed_numbers(page: Page) -> dict[tuple[int, int], str]:
    """The numbers that MuPDF turns round: their spans in the spelling, and how they read."""
    if not uses(page, "٠", "۹"):
        return {}
    drawn, placements = spelling(page), page.placements
    shown = {}
    for match in re.finditer("[٠-٩۰-۹]{2,}", drawn.text):
        last = drawn.rows[match.end() - 1]
        leftwards = placements.gap[last] + placements.advance[last] < 0
        shown[match.span()] = match[0][::-1] if leftwards else match[0]
    every, given = " ".join(shown.values()), extracted_text(page)
    turned = {
        number
        for number in set(shown.values())
        if given.count(number) < every.count(number)
        and given.count(number[::-1]) > every.count(number[::-1])
    }
    return {span: number for span, number in shown.items() if number in turned}


def placements_of(page: Page, lines: list[Line], word: str | None = None) -> Mask:
    """Where some extracted lines are drawn, or just those of their words that match a pattern."""
    drawn = spelling(page)
    found = np.zeros(len(page.placements), bool)
    for line in lines:
        # Where MuPDF gives other characters than we count, the line's words are sought anywhere.
        places = where_drawn(page, line.raw)
        if places and word is None:
            for rows in places:
                found[rows] = True
            continue
        wanted = {letters_of(w) for w in line.words if re.search(word or "", w)}
        for rows in places or [slice(0, len(found))]:
            spans = [span for letters, span in _drawn_words(page, rows) if letters in wanted]
            found |= drawn.covering(spans)
    found &= words(page).inked
    return found if found.any() else drawn.matching(LETTER)
