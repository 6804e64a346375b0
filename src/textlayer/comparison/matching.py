"""Finds which letters of a PDF's text reached an output, in whatever order.

Long phrases are matched first, then words, then short stretches, each among the letters that are
still free. A letter of the output is used up once matched, so the rest of a book cannot stand in
for a dropped page. Each pass hashes and sorts once: nothing is compared pair by pair.
Of a long text only some stretches are sorted. Their hashes pick them, so both sides pick alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textlayer.comparison.letters import Codes, Letters, code_points, sums_up_to
from textlayer.model.glyphs import Ints, Mask

# Both are powers of two, since hashes are built by doubling.
PHRASE = 32  # letters: about six words, which seldom meet by chance
STRETCH = 8  # letters: for words that were run together, and scripts without spaces

SHORT_WORD = 3  # letters: the pieces of a formula, which each extractor groups in its own way
PRESENT_SHARE = 0.25  # of the text that a part alone has: a dropped one keeps next to none

SORTED_STRETCHES = 250_000  # on each side; the text of some 100 pages has as many
SPARSEST = 12  # with one phrase in 12 picked, 94% of the letters lie in one
SEARCHED_SNIPPETS = 200  # past this, one pass of hashing is quicker than a search for each
HASHED_AT_ONCE = 1 << 16  # letters: their hashes fit the processor's cache

_REQUIRED_CLAIM = 3  # above any claim of an optional part, which stays under 2
_LAST_GREEK = 0x3FF
_SCATTER = (5**0.5 - 1) / 2  # its multiples, less their whole part, are spread evenly
_MULTIPLIER = 0x9E3779B97F4A7C15  # odd, with well-mixed bits

Hashes = NDArray[np.uint64]
Rows = NDArray[np.signedinteger[Any]]


@dataclass(frozen=True)
class Match:
    reached: Mask
    """For each letter of the source."""
    in_phrase: Mask
    """Those of them that a phrase accounts for, which chance cannot do."""
    used: Mask
    """For each letter of the output."""
    anchors: Ints
    """The letters of the output that lie in a phrase which the source has just once."""
    anchor_parts: Ints
    """The part that each of them is from."""


@dataclass(frozen=True)
class _Pieces:
    """Stretches of the free letters, to be matched whole."""

    free: Mask
    start: Rows
    stop: Rows
    """Both count the free letters only."""
    hash: Hashes

    def rows(self, pieces: Ints | slice, offset: int = 0) -> Ints:
        """The letters at this offset into the pieces."""
        among_free = self.start[pieces] + offset
        return among_free if self.free.all() else np.flatnonzero(self.free)[among_free]

    def mark(self, chosen: Ints, taken: Mask) -> None:
        edges = np.zeros(np.count_nonzero(self.free) + 1, np.int8)
        edges[self.start[chosen]] += 1
        edges[self.stop[chosen]] -= 1
        taken[self.free] |= np.cumsum(edges[:-1], dtype=np.int8) > 0


def match(source: Letters, part_stops: Ints, required: Mask, output: Letters) -> Match:
    """The source is in parts, each of which ends at its stop and is required or not."""
    reached, used = np.zeros(len(source), bool), np.zeros(len(output), bool)
    sizes = np.maximum(1, np.diff(part_stops, prepend=0))

    def parts_of(rows: Ints) -> Ints:
        return np.searchsorted(part_stops, rows, side="right")

    def stretches(length: int) -> tuple[_Pieces, _Pieces]:
        free = max(len(reached) - np.count_nonzero(reached), len(used) - np.count_nonzero(used))
        one_in = min(SPARSEST, 1 + int(free) // SORTED_STRETCHES)
        return _stretches(source, reached, length, one_in), _stretches(output, used, length, one_in)

    def look_up(length: int, take: bool) -> tuple[Mask, Ints, Ints]:
        """Finds the stretches that the source has once: which parts are there, and the anchors."""
        ours, theirs = stretches(length)
        found, copies, absent = _find_unique(ours.hash, theirs.hash)
        anchors = theirs.rows(copies, length // 2), parts_of(ours.rows(found, length // 2))
        found, first_copies = np.unique(found, return_index=True)
        if take:
            ours.mark(found, reached)
            theirs.mark(copies[first_copies], used)
        there, not_there = (
            np.bincount(parts_of(ours.rows(pieces, length // 2)), minlength=len(required))
            for pieces in (found, absent)
        )
        return there > PRESENT_SHARE * (there + not_there), *anchors

    present, anchors, anchor_parts = look_up(PHRASE, take=True)
    present |= look_up(STRETCH, take=False)[0]

    def share_out(ours: _Pieces, theirs: _Pieces, if_enough: bool = False) -> None:
        """Pairs up pieces that occur in several parts.

        They go evenly to the parts that are surely present, then to the others by how much of
        each has been found.
        """
        if not (len(ours.hash) and len(theirs.hash)):
            return
        rows = ours.rows(slice(None))
        part, found_share = parts_of(rows), sums_up_to(part_stops, reached) / sizes
        claim = np.where(present[part], 1 + rows * _SCATTER % 1, 0)
        claim += (_REQUIRED_CLAIM * required + ~present * found_share)[part]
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
    if not (reached.all() or used.all()):
        share_out(_short_words_letters(source, reached), _short_words_letters(output, used))
    if not (reached.all() and used.all()):
        _settle_by_counts(source, reached, output, used)
    return Match(reached, in_phrase, used, anchors, anchor_parts)


def contained(snippets: Sequence[str], text: str) -> list[bool]:
    """For each snippet, whether the text has it."""
    if len(snippets) <= SEARCHED_SNIPPETS:
        return [snippet in text for snippet in snippets]
    return [share == 1 for share in shares_contained(snippets, text)]


def shares_contained(snippets: Sequence[str], text: str) -> list[float]:
    """For each snippet, the share of its stretches that the text has."""
    ours = [_window_hashes(code_points(snippet), STRETCH) for snippet in snippets]
    wanted = np.unique(np.concatenate(ours))
    seen = np.zeros(len(wanted), bool)
    for first in range(0, len(text) if len(wanted) else 0, HASHED_AT_ONCE):
        some = code_points(text[first : first + HASHED_AT_ONCE + STRETCH - 1])
        hashes = _window_hashes(some, STRETCH)
        place = np.searchsorted(wanted, hashes).clip(max=len(wanted) - 1)
        seen[place[wanted[place] == hashes]] = True
    return [
        float(seen[np.searchsorted(wanted, hashes)].mean() if len(hashes) else snippet in text)
        for snippet, hashes in zip(snippets, ours, strict=True)
    ]


def _window_hashes(codes: Codes, length: int) -> Hashes:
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
        starts.append((first + picked).astype(np.int32))
        kept.append(hashes[picked])
    start = np.concatenate(starts)
    return _Pieces(~taken, start, start + length, np.concatenate(kept))


def _words(letters: Letters, taken: Mask) -> _Pieces:
    free, opens = ~taken, letters.starts_word.copy()
    opens[1:] |= taken[:-1]
    codes, start = letters.code[free], _starts(opens[free])
    return _Pieces(
        free, start, np.append(start, np.int32(len(codes)))[1:], _word_hashes(codes, start)
    )


def _short_words_letters(letters: Letters, taken: Mask) -> _Pieces:
    words = _words(letters, taken)
    lengths = words.stop - words.start
    codes = letters.code[words.free]
    start = np.flatnonzero(np.repeat(lengths <= SHORT_WORD, lengths) & (codes <= _LAST_GREEK))
    return _Pieces(words.free, start, start + 1, codes[start].astype(np.uint64))


def _settle_by_counts(source: Letters, reached: Mask, output: Letters, used: Mask) -> None:
    """A word that both sides have equally often is neither lost nor added.

    Overlapping phrases may have paired it with two places, as with the labels of a table.
    """
    sides = ((source, reached), (output, used))
    ordered = [np.sort(_word_hashes(side.code, _starts(side.starts_word))) for side, _ in sides]
    for side, taken in sides:
        starts = _starts(side.starts_word)
        if not len(starts):
            continue
        stops = np.append(starts[1:], np.int32(len(side)))
        unsettled = np.flatnonzero(~np.logical_and.reduceat(taken, starts))
        hashes = _word_hashes(side.code, starts)[unsettled]
        here, there = (
            all_.searchsorted(hashes, "right") - all_.searchsorted(hashes) for all_ in ordered
        )
        even = np.zeros(len(starts), bool)
        even[unsettled[here == there]] = True
        taken |= np.repeat(even, stops - starts)


def _starts(opens: Mask) -> Rows:
    return np.flatnonzero(opens).astype(np.int32)


def _word_hashes(codes: Codes, starts: Rows) -> Hashes:
    """Each word ends where the next starts."""
    hashes, edges = np.empty(len(starts), np.uint64), np.append(starts, np.int32(len(codes)))
    for first in range(0, len(starts), HASHED_AT_ONCE):
        some = edges[first : first + HASHED_AT_ONCE + 1]
        place = np.arange(some[0], some[-1]) - np.repeat(some[:-1], np.diff(some))
        terms = codes[some[0] : some[-1]] * np.uint64(_MULTIPLIER) ** place.astype(np.uint64)
        hashes[first : first + HASHED_AT_ONCE] = np.add.reduceat(terms, some[:-1] - some[0])
    return hashes


def _find_unique(ours: Hashes, theirs: Hashes) -> tuple[Ints, Ints, Ints]:
    """Looks up the hashes that our side has once.

    Gives our row and their row for each copy that they have, then our rows that have no copy.
    """
    order = np.argsort(ours)
    ordered = ours[order]
    differs = np.diff(ordered, prepend=~ordered[:1], append=~ordered[-1:]) != 0
    once = differs[:-1] & differs[1:]
    order, ordered = order[once], ordered[once]
    if not len(order):
        return order, order, order
    place = np.searchsorted(ordered, theirs).clip(max=len(order) - 1)
    copies = np.flatnonzero(ordered[place] == theirs)
    return order[place[copies]], copies, np.delete(order, place[copies])


def _pair_in_order(ours: Hashes, theirs: Hashes, if_enough: bool) -> tuple[Ints, Ints]:
    """Pairs the first of each hash with the first, the second with the second, while both last."""
    our_order, their_order = np.argsort(ours, kind="stable"), np.argsort(theirs, kind="stable")
    ours, theirs = ours[our_order], theirs[their_order]
    rows = np.arange(len(ours))
    partner = np.searchsorted(theirs, ours) + rows - np.searchsorted(ours, ours)
    decisive = np.searchsorted(ours, ours, side="right") - 1 if if_enough else rows
    paired = partner[decisive] < np.searchsorted(theirs, ours, side="right")
    return our_order[paired], their_order[partner[paired]]
