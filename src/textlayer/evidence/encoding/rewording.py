"""Compares two readings of a few words, to tell another spelling from another meaning."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from unicodedata import category, normalize

from textlayer.evidence.shapes.alphabet import shape_of, shapes_allowed

# Shaped scripts are drawn in parts and out of order, so their glyphs seldom spell the text.
# There, a span is in conflict only if it lacks many of the letters drawn.
MIN_UNSAID_LETTERS, UNSAID_SHARE = 2, 0.4
MANY_WORDS = 1000  # aligning takes quadratic time, unless it passes over the commonest words
SYMBOL_LENGTH = 2
SHAPED = "[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufefc]"
_MARKUP = r"\\[a-zA-Z]|^\$.+\$$|<math"  # the source of a formula, put there for screen readers
_MATHS = "[\U0001d400-\U0001d7ff]"  # Office gives a formula in a linear form of its own
_NUMBER = r"(?:(?<![\w.])-)?\d+(?:[.,]\d+)*"
_SIGNS = "%‰<>≤≥±"  # these change a meaning, as currency signs do
_LIGATURE_LETTERS = "[fijlth]"


def differs(own: str, said: str) -> bool:
    if re.search(_MATHS, said) or (re.search(_MARKUP, said) and not re.search(_MARKUP, own)):
        return False
    if changes_numbers(own, said):
        return True
    shown_key, said_key = folded(own), folded(said)
    if not shown_key:  # an icon may be named, but words may not ride on a space or a stop
        return not own.strip(" .,;:") and bool(said_key)
    if not re.search(SHAPED, own + said):
        return shown_key != said_key
    unsaid = (Counter(shown_key) - Counter(said_key)).total()
    shown_words, said_words = (Counter(map(_in_any_order, text.split())) for text in (own, said))
    adds_word = shown_words < said_words and said_key != shown_key
    return adds_word or unsaid >= max(MIN_UNSAID_LETTERS, UNSAID_SHARE * len(shown_key))


def _in_any_order(word: str) -> str:
    return "".join(sorted(folded(word)))


def unsaid_words(shown: list[str], said: list[str]) -> Iterator[tuple[int, str]]:
    """In a shaped script, each shown word that is swapped or dropped, and what is said instead.

    Only where most words match, which proves that these glyphs do spell their words.
    """
    shown_keys, said_keys = (Counter(map(_in_any_order, side)) for side in (shown, said))
    unsaid, unshown = shown_keys - said_keys, said_keys - shown_keys
    if 2 * unsaid.total() < len(shown):
        instead = " ".join(word for word in said if _in_any_order(word) in unshown)
        for index, word in enumerate(shown):
            if _in_any_order(word) in unsaid and differs(word, instead):
                yield index, instead


def word_differences(shown: list[str], said: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Where two lists of words differ: a start and a stop in each."""
    one, other = ([(folded(word), *numbers_in(word)) for word in side] for side in (shown, said))
    matcher = SequenceMatcher(None, one, other, autojunk=len(other) > MANY_WORDS)
    for tag, *places in matcher.get_opcodes():
        if tag != "equal":
            yield places[0], places[1], places[2], places[3]


def reads_alike(own: str, said: str) -> bool:
    """Repairs that no shape can confirm: of a look-alike, a ligature, or a hyphenated word."""
    if len(own) == len(said) and all(
        shape_of(meant) in shapes_allowed(drawn) for drawn, meant in zip(own, said, strict=True)
    ):
        return not changes_numbers(own, said) or len(numbers_in(own)) != len(numbers_in(said))
    bare = [re.sub(_LIGATURE_LETTERS, "", folded(text)) for text in (own, said)]
    restores_ligature = len(said) > len(own) and bare[0] == bare[1] and " " not in said
    return (restores_ligature and own.isalpha()) or bool(re.fullmatch(r"[^\W\d]-", own))


def spells_out(own: str, said: str) -> bool:
    """Whether an abbreviation or a sign is given in full, as "Dr.", "WHO", "5 kg" or "€" may be."""
    short, full = letters_in(own), letters_in(said)
    if any(map(is_sign, own)):
        return len(full) > len(short) and not any(map(is_sign, said))
    is_short = own.endswith(".") or own.isupper() or not re.search("[aeiouy]|[^a-z]", short)
    if not (short and is_short) or short[0] != full[:1] or short in map(letters_in, said.split()):
        return False
    rest = iter(full)
    return all(letter in rest for letter in short)


def changes_numbers(own: str, said: str) -> bool:
    """Glyphs need have no spaces between them, so that alone makes no other number."""
    shown = numbers_in(own)
    return bool(shown) and shown != numbers_in(said) and _signed_digits(own) != _signed_digits(said)


def _signed_digits(text: str) -> list[str]:
    return re.findall(r"-?\d+(?:[.,]\d+)*", "".join(normalised(text).split()))


def numbers_in(text: str) -> list[str]:
    return re.findall(_NUMBER, re.sub(r"(?<=\d)\s+(?=\d)", "", normalised(text)))


def normalised(text: str) -> str:
    return re.sub("[−–]", "-", normalize("NFKC", text))


def is_symbol(text: str) -> bool:
    """A Greek letter or a sign, for which Office may give the private code of a symbol font."""
    return len(text) <= SYMBOL_LENGTH and not any(c.isascii() and c.isalnum() for c in text)


def is_sign(character: str) -> bool:
    return character in _SIGNS or category(character) == "Sc"


def letters_in(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text)))


def folded(text: str) -> str:
    """What is left without case, accents, ligatures, spaces and punctuation."""
    bare = normalize("NFKD", normalize("NFKD", text).casefold())
    return "".join([c for c in bare if c.isalnum() or is_sign(c)])
