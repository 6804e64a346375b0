"""Finds which letters of a PDF's text reached an output, in whatever order.

Long phrases are matched first, then words, then short stretches, each among the letters that are
still free. A letter of the output is used up once matched, so the rest of a book cannot stand in
for a dropped page. Each pass hashes and sorts once: nothing is compared pair by pair.
Of a long text only some stretches are sorted. Their hashes pick them, so both sides pick alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textlayer.conversions.comparison.letters import Letters, code_points
from textlayer.model.glyphs import Ints, Mask

# Both are powers of two, since hashes are built by doubling.
PHRASE = 32  # letters: about six words, which seldom meet by chance
STRETCH = 8  # letters: for words that were run together, and scripts without spaces

PRESENT_SHARE = 0.25  # of the text that a part alone has: a dropped one keeps next to none

SORTED_STRETCHES = 500_000  # on each side; the text of some 200 pages has as many
SPARSEST = 8  # with one phrase in 8 picked, nearly 99% of the letters lie in one
HASHED_AT_ONCE = 1 << 16  # letters: their hashes fit the processor's cache

_OWED_CLAIM = 3  # above any claim of a part that is not owed, which stays under 2
_SCATTER = (5**0.5 - 1) / 2  # its multiples, less their whole part, are spread evenly
_MULTIPLIER = 0x9E3779B97F4A7C15  # odd, with well-mixed bits

Hashes = NDArray[np.uint64]


@dataclass(frozen=True)
class Match:
    reached: Mask
    """For each letter of the source."""
    in_phrase: Mask
    """Those of them that a phrase accounts for, which chance cannot do."""
    used: Mask
    """For each letter of the output."""
    origin: NDArray[np.int32]
    """The part that a letter of the output is from, where a unique phrase tells. Else -1."""


@dataclass(frozen=True)
class _Pieces:
    """Stretches of the free letters, to be matched whole."""

    free: Mask
    start: Ints
    stop: Ints
    """Both count the free letters only."""
    hash: Hashes

    def rows(self, pieces: Ints | slice, offset: int = 0) -> Ints:
        """The letters at this offset into the pieces."""
        return np.flatnonzero(self.free)[self.start[pieces] + offset]

    def mark(self, chosen: Ints, taken: Mask) -> None:
        edges = np.zeros(np.count_nonzero(self.free) + 1, np.int8)
        edges[self.start[chosen]] += 1
        edges[self.stop[chosen]] -= 1
        taken[self.free] |= np.cumsum(edges[:-1], dtype=np.int8) > 0


def match(source: Letters, part: NDArray[np.int32], owed: Mask, output: Letters) -> Match:
    """`part` numbers the source's letters by the part they are in. `owed` is for each part."""
    reached, used = np.zeros(len(source), bool), np.zeros(len(output), bool)
    origin = np.full(len(output), -1, np.int32)
    sizes = np.maximum(1, np.bincount(part, minlength=len(owed)))

    def per_part(rows: Ints | Mask) -> Ints:
        return np.bincount(part[rows], minlength=len(owed))

    def is_present(found: Ints, absent: Ints) -> Mask:
        return per_part(found) > PRESENT_SHARE * (per_part(found) + per_part(absent))

    def stretches(length: int) -> tuple[_Pieces, _Pieces]:
        free = max(np.count_nonzero(~reached), np.count_nonzero(~used))
        one_in = 1 if free <= SORTED_STRETCHES else SPARSEST
        return _stretches(source, reached, length, one_in), _stretches(output, used, length, one_in)

    ours, theirs = stretches(PHRASE)
    chosen, partners, unpaired = _pair_unique(ours.hash, theirs.hash)
    ours.mark(chosen, reached)
    theirs.mark(partners, used)
    origin[theirs.rows(partners, PHRASE // 2)] = part[ours.rows(chosen, PHRASE // 2)]
    present = is_present(ours.rows(chosen, PHRASE // 2), ours.rows(unpaired, PHRASE // 2))
    ours, theirs = stretches(STRETCH)
    chosen, _, unpaired = _pair_unique(ours.hash, theirs.hash)
    present |= is_present(ours.rows(chosen, STRETCH // 2), ours.rows(unpaired, STRETCH // 2))

    def share_out(ours: _Pieces, theirs: _Pieces, if_enough: bool = False) -> None:
        """Text that several parts have goes evenly to those that are surely there, then to the
        others by how much of them has been found."""
        rows = ours.rows(slice(None))
        claim = np.where(present[part[rows]], 1 + rows * _SCATTER % 1, 0)
        claim += (_OWED_CLAIM * owed + ~present * per_part(reached) / sizes)[part[rows]]
        order = np.argsort(-claim, kind="stable")
        chosen, partners = _pair_in_order(ours.hash[order], theirs.hash, if_enough)
        ours.mark(order[chosen], reached)
        theirs.mark(partners, used)

    # A phrase with too few copies waits for the pass on words. Here, where pieces overlap, copies
    # that each have a different flaw would all be used up on the first few pages that claim them.
    share_out(*stretches(PHRASE), if_enough=True)
    in_phrase = reached.copy()
    share_out(_words(source, reached), _words(output, used))
    share_out(*stretches(STRETCH))
    return Match(reached, in_phrase, used, origin)


def contained(snippets: Sequence[str], text: str) -> list[bool]:
    """For each snippet, whether the text has every stretch of it."""
    ours = [_window_hashes(code_points(snippet), STRETCH) for snippet in snippets]
    present = np.isin(np.concatenate(ours), _window_hashes(code_points(text), STRETCH))
    return [bool(part.all()) for part in np.split(present, np.cumsum(list(map(len, ours)))[:-1])]


def _window_hashes(codes: NDArray[np.uint32], length: int) -> Hashes:
    hashes, width = codes.astype(np.uint64), 1
    while width < length:
        hashes = hashes[:-width] * np.uint64(pow(_MULTIPLIER, width, 2**64)) + hashes[width:]
        width *= 2
    return hashes


def _stretches(letters: Letters, taken: Mask, length: int, one_in: int) -> _Pieces:
    codes, highest = letters.code[~taken], np.uint64((2**64 - 1) // one_in)
    starts, kept = [], []
    for first in range(0, max(1, len(codes)), HASHED_AT_ONCE):
        hashes = _window_hashes(codes[first : first + HASHED_AT_ONCE + length - 1], length)
        picked = np.flatnonzero(hashes <= highest)
        starts.append(first + picked)
        kept.append(hashes[picked])
    start = np.concatenate(starts)
    return _Pieces(~taken, start, start + length, np.concatenate(kept))


def _words(letters: Letters, taken: Mask) -> _Pieces:
    free, opens = ~taken, letters.starts_word.copy()
    opens[1:] |= taken[:-1]
    codes, start = letters.code[free], np.flatnonzero(opens[free])
    stop = np.append(start, len(codes))[1:]
    hashes = np.empty(len(start), np.uint64)
    for first in range(0, len(start), HASHED_AT_ONCE):
        some = slice(first, first + HASHED_AT_ONCE)
        hashes[some] = _word_hashes(codes, start[some], stop[some])
    return _Pieces(free, start, stop, hashes)


def _word_hashes(codes: NDArray[np.uint32], start: Ints, stop: Ints) -> Hashes:
    """The words follow each other without a gap."""
    place = np.arange(start[0], stop[-1]) - np.repeat(start, stop - start)
    terms = codes[start[0] : stop[-1]] * np.uint64(_MULTIPLIER) ** place.astype(np.uint64)
    hashes: Hashes = np.add.reduceat(terms, start - start[0])
    return hashes


def _pair_unique(ours: Hashes, theirs: Hashes) -> tuple[Ints, Ints, Ints]:
    """Pairs the hashes that each side has once. Last come those that only ours has, once."""
    both = np.concatenate((ours, theirs))
    order = np.argsort(both)
    ordered = both[order]
    edges = np.flatnonzero(np.diff(ordered, prepend=~ordered[:1], append=~ordered[-1:]))
    twice = edges[:-1][np.diff(edges) == 2]
    first = np.minimum(order[twice], order[twice + 1])
    second = np.maximum(order[twice], order[twice + 1]) - len(ours)
    across = (first < len(ours)) & (second >= 0)
    alone = order[edges[:-1][np.diff(edges) == 1]]
    return first[across], second[across], alone[alone < len(ours)]


def _pair_in_order(ours: Hashes, theirs: Hashes, if_enough: bool) -> tuple[Ints, Ints]:
    """Pairs the first of each hash with the first, the second with the second, while both last."""
    our_order, their_order = np.argsort(ours, kind="stable"), np.argsort(theirs, kind="stable")
    ours, theirs = ours[our_order], theirs[their_order]
    rows = np.arange(len(ours))
    partner = np.searchsorted(theirs, ours) + rows - np.searchsorted(ours, ours)
    decisive = np.searchsorted(ours, ours, side="right") - 1 if if_enough else rows
    paired = partner[decisive] < np.searchsorted(theirs, ours, side="right")
    return our_order[paired], their_order[partner[paired]]
