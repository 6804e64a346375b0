"""Compares numbers exactly, with their signs and decimal points, in whatever order they come.

Numbers are counted first, and only those that the output has too seldom are looked at singly.
Each is then paired with one in the same surroundings, found in pieces, or left as changed or lost.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from unicodedata import category, decimal, normalize

from textlayer.comparison.letters import CharacterMap, bare
from textlayer.comparison.matching import contained
from textlayer.evidence.right_to_left import LETTER as RIGHT_TO_LEFT
from textlayer.model.conversion import SOFT_BREAK, NumberFaults

CONTEXT = 8  # letters and digits on either side of a number: a word or two
_REACH = 64  # characters in which that many are looked for, since tables are padded
LOOK = 4  # of the context, with each number as one digit
LOOK_ALIKES = 2  # on a page, since one may be chance
QUOTED = 16  # characters on either side of a number in a sample

_NUMBER = re.compile(r"(?=[-.\d])(?:(?<![\w)%.-])-)?(?:(?<![\w.,)])\.)?\d++(?:[.,]\d++)*+")
# A table's bar may split a number, and a dash that ends a line may be taken for a hyphen.
_NEXT_PIECE = re.compile(r"(?:- *\n)?[\s|]*+([.,]?)[\s|]*+(\d++(?:[.,]\d++)*+)")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_SIGN_BEFORE = re.compile(r"([-.])\s*+\Z")
_DIGITS = re.compile(r"\d+")
_BREAK = "\x1f"  # SOFT_BREAK as white space
_SAME = {**dict.fromkeys("−–‐‑‒", "-"), "٫": ".", "٬": ",", "،": ",", SOFT_BREAK: _BREAK}
_MARKUP = "*_`{}\\"


def _plain_character(character: str) -> str:
    if character in _SAME:
        return _SAME[character]
    if character in _MARKUP or category(character) in ("Sc", "Cf"):  # "-$5" is -5
        return ""
    plain = "".join(str(decimal(c, _SAME.get(c, c))) for c in normalize("NFKC", character))
    return f"{_BREAK}{plain}{_BREAK}" if category(character) == "No" else plain  # as in 10²


_PLAIN = CharacterMap(_plain_character)


def numbers_in(text: str) -> list[str]:
    return _NUMBER.findall(text.translate(_PLAIN))


@dataclass(eq=False)
class _Number:
    text: str
    start: int
    stop: int
    part: int

    @property
    def value(self) -> str:
        return self.text[self.start : self.stop]

    @cached_property
    def before(self) -> str:
        return bare(self.text[max(0, self.start - _REACH) : self.start])[-CONTEXT:]

    @cached_property
    def after(self) -> str:
        return bare(self.text[self.stop : self.stop + _REACH])[:CONTEXT]

    def around(self, reach: int) -> tuple[str, str]:
        """The rest of its line, on either side."""
        before = self.text[max(0, self.start - reach) : self.start].rpartition("\n")[2]
        return before, self.text[self.stop : self.stop + reach].partition("\n")[0]

    def quoted(self) -> str:
        before, after = self.around(QUOTED)
        return " ".join(f"{before}{self.value}{after}".split())


def compare_numbers(
    parts: Sequence[str], required: Sequence[bool], output: str
) -> dict[int, NumberFaults]:
    """The faults in each required part that has any."""
    parts, output = [part.translate(_PLAIN) for part in parts], output.translate(_PLAIN)
    balance = Counter(found[0] for found in _NUMBER.finditer(output))
    for part in parts:
        balance.subtract(_NUMBER.findall(part))
    lacking = {value for value, count in balance.items() if count < 0}
    if not lacking:
        return {}
    differing = {value for value, count in balance.items() if count}
    ours = [n for index, part in enumerate(parts) for n in _numbers(part, index, differing)]
    ours.sort(key=lambda number: not required[number.part])
    theirs = list(_numbers(output, 0, differing))

    def pair(key: Callable[[_Number], Hashable]) -> list[tuple[_Number, _Number]]:
        """Takes out the numbers that have a partner with the same key, unless that is None."""
        free = defaultdict(list)
        for number in reversed(theirs):
            free[key(number)].append(number)
        free.pop(None, None)
        pairs = [(number, alike.pop()) for number in ours if (alike := free.get(key(number)))]
        remove({number for both in pairs for number in both})
        return pairs

    def remove(numbers: Collection[_Number]) -> None:
        for side in (ours, theirs):
            side[:] = [number for number in side if number not in numbers]

    pair(lambda n: (n.value, n.before, n.after))
    split = _in_pieces(ours, theirs)
    remove({number for whole, pieces in split for number in (whole, *pieces)})
    joined = _in_pieces(theirs, ours)
    remove({number for whole, pieces in joined for number in (whole, *pieces)})
    regrouped = [(whole, pieces[0]) for whole, pieces in split if _is_spaced(pieces)]
    regrouped += [(pieces[0], whole) for whole, pieces in joined if _is_spaced(pieces)]
    pair(lambda n: (n.value, n.before))
    pair(lambda n: (n.value, n.after))
    if re.search(RIGHT_TO_LEFT, output):  # its punctuation may land on either side of a number
        mixed = {i for i, part in enumerate(parts) if re.search(RIGHT_TO_LEFT, part)}
        is_ours = set(ours)
        pair(lambda n: None if n in is_ours and n.part not in mixed else n.value.lstrip("-."))
    ours[:] = [number for number in ours if number.value in lacking]
    # Where one side lacks a value that the other has in the same place, it is no reordering.
    in_place = pair(lambda n: (n.before, n.after))
    pair(lambda n: n.value)
    theirs[:] = [number for number in theirs if number.value not in lacking]
    in_place += pair(lambda n: (bare(n.value), n.before))
    in_place += pair(lambda n: (bare(n.value), n.after))
    regrouped += pair(_without_thousands)
    regrouped += [both for both in in_place if len(set(map(_without_thousands, both))) == 1]
    changed = [both for both in in_place if len(set(map(_without_thousands, both))) == 2]
    # Where its neighbours are changed too, only the look of a number's surroundings is left.
    alike = pair(lambda n: (_masked(n.before)[-LOOK:], _masked(n.after)[:LOOK]))
    times = Counter(number.part for number, _ in alike)
    changed += [both for both in alike if times[both[0].part] >= LOOK_ALIKES]
    ours += [number for number, _ in alike if times[number.part] < LOOK_ALIKES]
    lost = [number for number in ours if required[number.part] and not _is_script(number)]
    return _by_part(parts, required, changed, regrouped, lost, _cut_out(lost, output))


def _numbers(text: str, part: int, values: Collection[str]) -> Iterator[_Number]:
    for found in _NUMBER.finditer(text):
        if found[0] in values:
            yield _Number(text, *found.span(), part)


def _masked(context: str) -> str:
    return _DIGITS.sub("0", context)


def _without_thousands(number: _Number) -> str:
    return number.value.replace(",", "") if _THOUSANDS.fullmatch(number.value) else number.value


def _in_pieces(
    wholes: Sequence[_Number], pieces: Sequence[_Number]
) -> list[tuple[_Number, list[_Number]]]:
    """The wholes that some pieces in a row spell, once white space is left out."""
    free = defaultdict(list)
    for whole in wholes:
        free[whole.value].append(whole)
    values, found, first = sorted(free), [], 0
    while first < len(pieces):
        spellings = _spellings(pieces, first, values)
        value, stop = next((each for each in spellings if free.get(each[0])), ("", first + 1))
        if value:
            found.append((free[value].pop(), list(pieces[first:stop])))
        first = stop
    return found


def _spellings(
    pieces: Sequence[_Number], first: int, values: Sequence[str]
) -> list[tuple[str, int]]:
    """What the pieces from `first` on may add up to, with where each stops. The longest first."""
    piece = pieces[first]
    sign = _SIGN_BEFORE.search(piece.text, max(0, piece.start - CONTEXT), piece.start)
    found = [(sign[1] + piece.value, first + 1)] if sign else []
    for spelling in (piece.value, *(value for value, _ in found)):
        for index in range(first + 1, len(pieces)):
            last, place = pieces[index - 1], bisect_left(values, spelling)
            if place == len(values) or not values[place].startswith(spelling):
                break
            more = _NEXT_PIECE.match(last.text, last.stop)
            if not more or (last.part, more.end()) != (pieces[index].part, pieces[index].stop):
                break
            spelling += more[1] + more[2]
            found.append((spelling, index + 1))
    return found[::-1]


def _is_spaced(pieces: Sequence[_Number]) -> bool:
    """A space before a sign, or at a superscript, is a matter of taste."""
    text = pieces[0].text[pieces[0].start : pieces[-1].stop]
    return len(pieces) > 1 and _BREAK not in text


def _is_script(number: _Number) -> bool:
    """Superscripts and subscripts are joined to their neighbours in ways past counting."""
    return _BREAK in number.text[max(0, number.start - 1) : number.stop + 1]


def _cut_out(lost: Sequence[_Number], output: str) -> list[_Number]:
    """Those that stood between two words of a line, which the output has with nothing between."""
    inner = [number for number in lost if _is_between_words(number)]
    if not inner:
        return []
    closed = contained([number.before + number.after for number in inner], bare(output))
    return [number for number, is_closed in zip(inner, closed, strict=True) if is_closed]


def _is_between_words(number: _Number) -> bool:
    """A footnote's mark touches the word before it, and may rightly go."""
    before, after = number.around(_REACH)
    return before.endswith(" ") and all(any(map(str.isalpha, side)) for side in (before, after))


def _by_part(
    parts: Sequence[str],
    required: Sequence[bool],
    changed: Sequence[tuple[_Number, _Number]],
    regrouped: Sequence[tuple[_Number, _Number]],
    lost: Sequence[_Number],
    cut_out: Sequence[_Number],
) -> dict[int, NumberFaults]:
    kinds = [[ours for ours, _ in changed], cut_out, lost, [ours for ours, _ in regrouped]]
    counts = [Counter(number.part for number in kind) for kind in kinds]
    partners = dict([*changed, *regrouped])
    gravest: dict[int, _Number] = {}
    for kind in kinds:
        for number in kind:
            gravest.setdefault(number.part, number)
    return {
        part: NumberFaults(
            total=len(_NUMBER.findall(parts[part])),
            changed=counts[0][part],
            cut_out=counts[1][part],
            lost=counts[2][part],
            regrouped=counts[3][part],
            shows=number.quoted(),
            sample=partners[number].quoted() if number in partners else None,
        )
        for part, number in gravest.items()
        if required[part]
    }
