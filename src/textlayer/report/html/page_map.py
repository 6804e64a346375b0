"""The map of a file's pages, which keeps to a few rows however long the file is."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from textlayer.decide.advice import Advice
from textlayer.model.findings import Verdict

MAX_TILES = 120


class Tile(NamedTuple):
    first: int
    last: int
    verdict: Verdict
    page: int
    """The one that it leads to: the first of its worst."""


class PageMap(NamedTuple):
    tiles: list[Tile]
    note: str | None = None


def page_map(advice: Advice) -> PageMap:
    pages = [Tile(n, n, verdict, n) for n, verdict in advice.page_verdicts.items()]
    if len(pages) <= MAX_TILES:
        return PageMap(pages)
    alike = groupby(enumerate(pages), lambda item: (item[1].first - item[0], item[1].verdict))
    runs = [[page for _, page in run] for _, run in alike]
    if len(runs) <= MAX_TILES:
        return PageMap(
            list(map(_joined, runs)), "Pages in a row with the same result share a tile."
        )
    size = ceil(len(pages) / MAX_TILES)
    tiles = [_joined(pages[start : start + size]) for start in range(0, len(pages), size)]
    return PageMap(tiles, f"Each tile stands for {size} pages, and shows the worst of them.")


def _joined(pages: Sequence[Tile]) -> Tile:
    verdict = Verdict.worst(page.verdict for page in pages)
    worst = next(page for page in pages if page.verdict is verdict)
    return worst._replace(first=pages[0].first, last=pages[-1].last)
