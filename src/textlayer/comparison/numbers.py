"""Compares numbers exactly, with their signs and decimal points, in whatever order they come.

Numbers are counted first, and only those that the output has too seldom are looked at singly.
Each is then paired with one in the same surroundings, found in pieces, or left as changed or lost.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from operator import attrgetter
from sys import intern
from unicodedata import category, decimal, normalize

from textlayer.comparison.letters import CharacterMap, bare
from textlayer.comparison.matching import contained
from textlayer.evidence.encoding.right_to_left import LETTER as RIGHT_TO_LEFT
from textlayer.model.conversion import SOFT_BREAK, NumberFaults

CONTEXT = 8  # letters and digits on either side of a number: a word or two
_REACH = 64  # characters in which that many are looked for, since tables are padded
DISTINCTIVE_DIGITS = 3  # a spare number that is one digit from one so long is seldom chance
FEW = 3  # spare numbers; among more, it may well be
MASKED_CONTEXT = 4  # of the context, with all digits alike
FEWEST_MASKED_MATCHES = 2  # on a page, since one may be chance
QUOTED = 16  # characters on either side of a number in a sample

AMOUNT_DIGITS = 3  # significant ones: more than the ticks of a chart's scale have
COUNTED_RUN = 3  # numbers that go up by one, as those of lines and items do

# A hyphen after a subscript is no sign, and the last dot of a leader is no decimal point.
_NUMBER = re.compile(
    r"(?=[-.\d])(?:(?<![\w)%.-])(?<!\x1f\w\x1f)-)?"
    r"(?:(?<![\w.,)])(?<!\. \. )\.)?\d++(?:[.,]\d++)*+"
)
_AMOUNT = re.compile(r"-?\d{1,3}(?:[.,]\d{3})*[.,]\d+|-?\d+[.,]\d+")
_LABEL = re.compile(r"^[ \t>#]*+(?P<item>\d{1,3})[.)]\s|\[\^(?P<note>\d++)\]", re.MULTILINE)
# A table's bar may split a number, and a dash that ends a line may be taken for a hyphen.
_NEXT_PIECE = re.compile(r"(?:- *\n)?[\s|]*+([.,]?)[\s|]*+(\d++(?:[.,]\d++)*+)")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_BARE_POINT = re.compile(r"(?<!\d)\.")
_SIGN_BEFORE = re.compile(r"([-.])\s*+\Z")
_DIGITS = re.compile(r"\d")
_BREAK = "\x1f"  # SOFT_BREAK as white space
_SAME = {**dict.fromkeys("−–‐‑‒", "-"), "٫": ".", "٬": ",", "،": ",", SOFT_BREAK: _BREAK}
_MARKUP = "*_`{}\\"


def _plain_character(character: str) -> str:
    if character in _SAME:
        return _SAME[character]
    if character in _MARKUP or category(character) in ("Sc", "Cf"):  # "-$5" is -5
        return ""
    plain = "".join(str(decimal(c, _SAME.get(c, c))) for c in normalize("NFKC", character))
    is_script = category(character) == "No" or character in "⁻₋"  # as in 10⁻²
    return f"{_BREAK}{plain}{_BREAK}" if is_script else plain


_PLAIN = CharacterMap(_plain_character)


def _plain(text: str) -> str:
    """The signs of one superscript stay together."""
    return text.translate(_PLAIN).replace(2 * _BREAK, "")


def numbers_in(text: str) -> list[str]:
    return _NUMBER.findall(_plain(text))


def is_amount(value: str) -> bool:
    """A sum or a measurement, as opposed to a year, a label or a round figure."""
    return bool(_AMOUNT.fullmatch(value)) and len(bare(value).strip("0")) >= AMOUNT_DIGITS


@dataclass(eq=False, slots=True)
class _Number:
    text: str
    start: int
    stop: int
    part: int
    value: str
    before: str
    after: str
    """The nearest letters and digits on either side."""

    def around(self, reach: int) -> tuple[str, str]:
        """The rest of its line, on either side."""
        before = self.text[max(0, self.start - reach) : self.start].rpartition("\n")[2]
        return before, self.text[self.stop : self.stop + reach].partition("\n")[0]

    def starts_line(self) -> bool:
        return not bare(self.around(_REACH)[0])

    def quoted(self) -> str:
        before, after = self.around(QUOTED)
        # A word that the sample cut short would look like part of the fault.
        before = before.split(" ", 1)[-1] if len(before) == QUOTED else before
        after = after.rsplit(" ", 1)[0] if len(after) == QUOTED else after
        return " ".join(f"{before}{self.value}{after}".split())


Pairs = list[tuple[_Number, _Number]]
"""Each has the page's number first, and then the output's."""


@dataclass
class _Unpaired:
    ours: list[_Number]
    theirs: list[_Number]

    def pair(
        self, key: Callable[[_Number], Hashable], only: Callable[[_Number], bool] = lambda _: True
    ) -> Pairs:
        """Takes out those of ours that pass `only` and have a partner with the same key."""
        if not (self.ours and self.theirs):
            return []
        free = defaultdict(list)
        for number in reversed(self.theirs):
            free[key(number)].append(number)
        pairs = [(n, alike.pop()) for n in filter(only, self.ours) if (alike := free.get(key(n)))]
        self.remove(chain.from_iterable(pairs))
        return pairs

    def remove(self, numbers: Iterable[_Number]) -> None:
        gone = set(numbers)
        for side in (self.ours, self.theirs):
            side[:] = [number for number in side if number not in gone]


def compare_numbers(
    parts: Sequence[str], required: Sequence[bool], output: str
) -> dict[int, NumberFaults]:
    """The faults in each required part that has any."""
    parts, output = list(map(_plain, parts)), _plain(output)
    balance = Counter(found[0] for found in _NUMBER.finditer(output))
    for part in parts:
        balance.subtract(_NUMBER.findall(part))
    if not -balance:
        return {}
    differing = {value for value, count in balance.items() if count}
    # A page number that was rightly dropped may even out the count of a wrong number.
    differing.update(*(_NUMBER.findall(p) for p, r in zip(parts, required, strict=True) if not r))
    ours = [n for index, part in enumerate(parts) for n in _numbers(part, index, differing)]
    ours.sort(key=lambda number: not required[number.part])
    left = _Unpaired(ours, list(_numbers(output, 0, differing)))

    left.pair(lambda n: (n.value, n.before, n.after))
    regrouped = _regrouped(left)
    left.pair(lambda n: (_with_zero(n), n.before))
    left.pair(lambda n: (_with_zero(n), n.after))
    # The punctuation of right-to-left text may land on either side of a number.
    right_to_left = [bool(re.search(RIGHT_TO_LEFT, part)) for part in parts]
    if any(right_to_left):
        left.pair(lambda n: n.value.lstrip("-."), lambda n: right_to_left[n.part])
    labels = _take_labels(left, output)
    # Where the output lacks a value and has another in its very place, it is no reordering.
    replaced = left.pair(lambda n: (n.before, n.after), lambda n: balance[n.value] < 0)
    left.theirs += labels
    left.pair(lambda n: n.value)
    left.remove(labels)
    replaced += left.pair(_without_thousands) + _replaced(left)
    regrouped += [both for both in replaced if len(set(map(_without_thousands, both))) == 1]
    changed = [both for both in replaced if len(set(map(_without_thousands, both))) == 2]
    lost = [number for number in left.ours if required[number.part] and not _is_script(number)]
    return _by_part(parts, required, changed, regrouped, lost, _cut_out(lost, output))


def _take_labels(left: _Unpaired, output: str) -> list[_Number]:
    """Takes out the output's own numbering of items and footnotes, which changes no number.

    A footnote's label, and the "1." that Markdown allows for every item, stand for any number.
    """
    free, counted, last = set(), set(), 0
    for label in _LABEL.finditer(output):
        if label["note"] or label["item"] == "1":
            free.add(label.start("note" if label["note"] else "item"))
        elif int(label["item"]) == last + 1:
            counted.add(label.start("item"))
        last = int(label["item"] or last)
    firsts = [number for number in left.ours if number.value.isdecimal() and number.starts_line()]
    items = _Unpaired(firsts, [number for number in left.theirs if number.start in free])
    left.remove(chain.from_iterable(items.pair(attrgetter("after"))))
    labels = [number for number in left.theirs if number.start in free or number.start in counted]
    left.remove(labels)
    return labels


def _regrouped(left: _Unpaired) -> Pairs:
    """Takes out the numbers that are only split or joined, and gives those worth a mention."""
    split = _in_pieces(left.ours, left.theirs)
    left.remove(number for whole, pieces in split for number in (whole, *pieces))
    joined = _in_pieces(left.theirs, left.ours)
    left.remove(number for whole, pieces in joined for number in (whole, *pieces))
    pairs = [(whole, pieces[0]) for whole, pieces in split if _is_spaced(pieces)]
    return pairs + [(pieces[0], whole) for whole, pieces in joined if _is_spaced(pieces)]


def _replaced(left: _Unpaired) -> Pairs:
    """Takes out the numbers that another stands in for, where the text about them has moved."""
    pairs: Pairs = []
    for likeness in (bare, _masked):  # the same digits, or else the same form
        for context in (attrgetter("before"), attrgetter("after")):
            pairs += left.pair(
                lambda n: (likeness(n.value), context(n)),  # noqa: B023 (used at once)
                lambda n: bool(context(n)) and not _is_script(n),  # noqa: B023
            )
    # Where its neighbours are changed too, only the look of a number's surroundings is left.
    alike = left.pair(
        lambda n: (_masked(n.before)[-MASKED_CONTEXT:], _masked(n.after)[:MASKED_CONTEXT])
    )
    times = Counter(number.part for number, _ in alike)
    for ours, theirs in alike:
        if times[ours.part] >= FEWEST_MASKED_MATCHES:
            pairs.append((ours, theirs))
        else:
            left.ours.append(ours)
            left.theirs.append(theirs)
    # In a table that is read by columns, nothing but the value tells.
    pairs += left.pair(lambda n: bare(n.value), _is_distinctive)
    if max(len(left.ours), len(left.theirs)) <= FEW:
        for place in range(max((len(number.value) for number in left.ours), default=0))[:_REACH]:
            pairs += left.pair(partial(_with_gap, place), _is_distinctive)
    return pairs


def _is_distinctive(number: _Number) -> bool:
    return len(bare(number.value)) >= DISTINCTIVE_DIGITS and not _is_script(number)


def _with_gap(place: int, number: _Number) -> tuple[int, str, str]:
    return len(number.value), number.value[:place], number.value[place + 1 :]


def _numbers(text: str, part: int, values: Collection[str]) -> Iterator[_Number]:
    for found in _NUMBER.finditer(text):
        if found[0] in values:
            start, stop = found.span()
            before = bare(text[max(0, start - _REACH) : start])[-CONTEXT:]
            after = bare(text[stop : stop + _REACH])[:CONTEXT]
            yield _Number(text, start, stop, part, intern(found[0]), before, after)


def _masked(context: str) -> str:
    return _DIGITS.sub("0", context)


def _with_zero(number: _Number) -> str:
    """0.5 for .5, which is the same."""
    return _BARE_POINT.sub("0.", number.value)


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


def _counting(lost: Sequence[_Number]) -> list[_Number]:
    """Those that number lines or items."""
    firsts = [n for n in lost if n.value.isdecimal() and n.starts_line()]
    firsts = [n for n in firsts if len(n.value) <= CONTEXT]
    values = {int(number.value) for number in firsts}
    starts = {v for v in values if values.issuperset(range(v, v + COUNTED_RUN))}
    in_runs = {start + step for start in starts for step in range(COUNTED_RUN)}
    return [number for number in firsts if int(number.value) in in_runs]


def _by_part(
    parts: Sequence[str],
    required: Sequence[bool],
    changed: Pairs,
    regrouped: Pairs,
    lost: Sequence[_Number],
    cut_out: Sequence[_Number],
) -> dict[int, NumberFaults]:
    kinds = {  # by their fields in `NumberFaults`, the gravest first
        "changed": [ours for ours, _ in changed],
        "cut_out": cut_out,
        "lost_amounts": [number for number in lost if is_amount(number.value)],
        "lost": lost,
        "regrouped": [ours for ours, _ in regrouped],
        "lost_counting": _counting(lost),
    }
    counts = {kind: Counter(number.part for number in kinds[kind]) for kind in kinds}
    partners = dict([*changed, *regrouped])
    gravest: dict[int, _Number] = {}
    for number in chain.from_iterable(kinds.values()):
        gravest.setdefault(number.part, number)
    return {
        part: NumberFaults(
            total=len(_NUMBER.findall(parts[part])),
            **{kind: counts[kind][part] for kind in kinds},
            shows=number.quoted(),
            sample=partners[number].quoted() if number in partners else None,
        )
        for part, number in gravest.items()
        if required[part]
    }
