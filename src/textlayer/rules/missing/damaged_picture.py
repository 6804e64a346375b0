from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.boxes import areas, around
from textlayer.evidence.ink.survey import survey
from textlayer.evidence.text import glyph_count
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule

# A page of ordinary print, with its margins, holds about this many letters.
LETTERS_ON_A_PAGE = 4000
# A logo or an ornament takes up less than this share of a page.
LOGO_SHARE = 0.1
# More pictures than this are tiles. One small render tells whether any of them needs asking.
MANY_PICTURES, SMALL_RENDER = 50, 0.25

_WHY = "some of the page's many pictures may be damaged"


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    limit = settings.thresholds.missing_share
    # The survey comes first, as it decodes the pictures at the size that it needs.
    if page.images and survey(page, limit) and (rows := _damaged_rows(page, limit)):
        boxes = page.images.box[rows]
        covered = float(areas(boxes).sum()) / max(1.0, page.width * page.height)
        fails = covered >= LOGO_SHARE or not glyph_count(page)
        yield RULE.finding(
            Severity.ERROR if fails else Severity.WARNING,
            "A picture with room for text cannot be decoded, so what it shows was not checked.",
            boxes=(around(page, boxes),),
        )


def _damaged_rows(page: Page, limit: float) -> list[int]:
    """None of them, unless together they have room for this share of the page's text."""
    source, shares = page.source, areas(page.images.box) / max(1.0, page.width * page.height)
    rows, in_doubt = np.argsort(-shares)[: np.count_nonzero(shares)].tolist(), float(shares.sum())

    def matter() -> bool:
        room = min(1.0, in_doubt) * LETTERS_ON_A_PAGE
        return room >= limit * (room + glyph_count(page))

    if not matter():
        return []
    if len(rows) > MANY_PICTURES and not source.render(_WHY, SMALL_RENDER, text=False).damaged:
        return []
    damaged = []
    for row in rows:  # from the largest, so that most small ones need no decoding
        if source.stored_picture(row).is_damaged():
            damaged.append(row)
        else:
            in_doubt -= float(shares[row])
        if not matter():
            return []
    return damaged


RULE = Rule(
    name="damaged-picture",
    summary="A picture that may hold text is corrupt.",
    why="Viewers leave the damaged part empty, so a lost scan looks like a blank page.",
    remedy="Look at the page in a viewer. If the picture is missing there too, download the "
    "file again, or ask for it again.",
    action=Action.REPLACE,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    ask_for="the file again",
    check_page=_check,
)
