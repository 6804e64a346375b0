"""Finds which letters of a PDF's text reached an output, in whatever order.

Long phrases are matched first, then words, then short stretches, each among the letters that are
still free. A letter of the output is used up once matched, so the rest of a book cannot stand in
for a dropped page. Each pass hashes and sorts once: nothing is compared pair by pair.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.conversion.letters import Letters, code_points
from textlayer.model.glyphs import Ints, Mask

# Both are powers of two, since hashes are built by doubling.
PHRASE = 32  # letters: about six words, which seldom meet by chance
STRETCH = 8  # letters: for words that were run together, and scripts without spaces

PRESENT_SHARE = 0.25  # of the text that a part alone has: a dropped one keeps next to none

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
    origin: Ints
    """The part that a letter of the output is from, where a unique phrase tells. Else -1."""


@dataclass(frozen=True)
class _Pieces:
    """Stretches of the free letters, to be matched whole."""

    rows: Ints
    """The free letters."""
    start: Ints
    stop: Ints
    hash: Hashes

    def mark(self, chosen: Ints, taken: Mask) -> None:
        size = len(self.rows) + 1
        edges = np.bincount(self.start[chosen], minlength=size)
        edges -= np.bincount(self.stop[chosen], minlength=size)
        taken[self.rows[np.cumsum(edges[:-1]) > 0]] = True


def match(source: Letters, part: Ints, owed: Mask, output: Letters) -> Match:
    """`part` numbers the source's letters by the part they are in. `owed` is for each part."""
    reached, used = np.zeros(len(source), bool), np.zeros(len(output), bool)
    origin = np.full(len(output), -1, np.intp)
    sizes = np.maximum(1, np.bincount(part, minlength=len(owed)))

    def per_part(rows: Ints | Mask) -> Ints:
        return np.bincount(part[rows], minlength=len(owed))

    def is_present(found: Ints, absent: Ints) -> Mask:
        return per_part(found) > PRESENT_SHARE * (per_part(found) + per_part(absent))

    ours, theirs = _stretches(source, reached, PHRASE), _stretches(output, used, PHRASE)
    chosen, partners, unpaired = _pair_unique(ours.hash, theirs.hash)
    ours.mark(chosen, reached)
    theirs.mark(partners, used)
    origin[partners + PHRASE // 2] = part[chosen + PHRASE // 2]
    present = is_present(chosen + PHRASE // 2, unpaired + PHRASE // 2)
    ours, theirs = _stretches(source, reached, STRETCH), _stretches(output, used, STRETCH)
    chosen, _, unpaired = _pair_unique(ours.hash, theirs.hash)
    present |= is_present(ours.rows[chosen + STRETCH // 2], ours.rows[unpaired + STRETCH // 2])

    def share_out(ours: _Pieces, theirs: _Pieces, if_enough: bool = False) -> None:
        """Text that several parts have goes evenly to those that are surely there, then to the
        others by how much of them has been found."""
        rows = ours.rows[ours.start]
        claim = np.where(present[part[rows]], 1 + rows * _SCATTER % 1, 0)
        claim += (3 * owed + ~present * per_part(reached) / sizes)[part[rows]]
        order = np.argsort(-claim, kind="stable")
        chosen, partners = _pair_in_order(ours.hash[order], theirs.hash, if_enough)
        ours.mark(order[chosen], reached)
        theirs.mark(partners, used)

    # A phrase with too few copies waits for the pass on words. Here, where pieces overlap, copies
    # that each have a different flaw would all be used up on the first few pages that claim them.
    share_out(_stretches(source, reached, PHRASE), _stretches(output, used, PHRASE), if_enough=True)
    in_phrase = reached.copy()
    share_out(_words(source, reached), _words(output, used))
    share_out(_stretches(source, reached, STRETCH), _stretches(output, used, STRETCH))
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


def _stretches(letters: Letters, taken: Mask, length: int) -> _Pieces:
    rows = np.flatnonzero(~taken)
    hashes = _window_hashes(letters.code[rows], length)
    start = np.arange(len(hashes))
    return _Pieces(rows, start, start + length, hashes)


def _words(letters: Letters, taken: Mask) -> _Pieces:
    rows = np.flatnonzero(~taken)
    start = np.flatnonzero(letters.starts_word[rows] | (np.diff(rows, prepend=-2) > 1))
    lengths = np.diff(start, append=len(rows))
    place = np.arange(len(rows)) - np.repeat(start, lengths)
    terms = letters.code[rows] * np.uint64(_MULTIPLIER) ** place.astype(np.uint64)
    return _Pieces(rows, start, start + lengths, np.add.reduceat(terms, start))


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
