"""The map of a file's pages, which keeps to a few rows however long the file is."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from textlayer.model.findings import Verdict
from textlayer.model.report import PageReport
from textlayer.report.plain_words import notable

MAX_TILES = 120


class Tile(NamedTuple):
    first: int
    last: int
    verdict: Verdict
    rule: str | None
    """That of the gravest finding."""


class PageMap(NamedTuple):
    tiles: list[Tile]
    note: str | None = None


def page_map(pages: Sequence[PageReport]) -> PageMap:
    if len(pages) <= MAX_TILES:
        return PageMap([_tile([page]) for page in pages])
    alike = groupby(enumerate(pages), lambda item: (item[1].number - item[0], item[1].verdict))
    runs = [[page for _, page in run] for _, run in alike]
    if len(runs) <= MAX_TILES:
        return PageMap(list(map(_tile, runs)), "Pages in a row with the same result share a tile.")
    size = ceil(len(pages) / MAX_TILES)
    tiles = [_tile(pages[start : start + size]) for start in range(0, len(pages), size)]
    return PageMap(tiles, f"Each tile stands for {size} pages, and shows the worst of them.")


def _tile(pages: Sequence[PageReport]) -> Tile:
    verdict = Verdict.worst(page.verdict for page in pages)
    worst = next(page for page in pages if page.verdict is verdict)
    rule = next((finding.rule for finding in notable(worst.findings)), None)
    return Tile(pages[0].number, pages[-1].number, verdict, rule)
