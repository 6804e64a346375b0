"""What a report may repeat of a page. It goes by where text lies, whichever rule would quote it."""

from dataclasses import replace

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.hidden.redactions import boxes_with_actual_text, marked_for_redaction
from textlayer.evidence.hidden.text import all_unseen
from textlayer.evidence.hidden.wording import real_words
from textlayer.model.findings import Box, Finding
from textlayer.model.page import Page, once_per_page


def may_quote(page: Page, settings: Settings) -> bool:
    """A quotation takes in the words around a fault, so a page is quoted freely or not at all."""
    return settings.quote_redacted or not _has_private_text(page)


def unquoted(finding: Finding) -> Finding:
    return replace(finding, sample=None, marks=(), shows=None, wrong_glyphs=())


def boxes_to_blank(page: Page, settings: Settings) -> list[Box]:
    """What a picture must not show: words marked for redaction, and any left under a scribble."""
    if may_quote(page, settings):
        return []
    parts = [each.page.placements.boxes[each.boxed.redacted] for each in all_unseen(page)]
    if marked := marked_for_redaction(page):
        parts += [marked[0], page.placements.boxes[marked[1]]]
    return [tuple(box) for box in np.concatenate(parts).tolist()] if parts else []


@once_per_page
def _has_private_text(page: Page) -> bool:
    """Whether it has words that somebody may have meant to remove."""
    return bool(marked_for_redaction(page) or boxes_with_actual_text(page)) or any(
        each.boxed.redacted.any()
        or real_words(each.page, each.boxed.private)
        or real_words(each.page, each.boxed.private & each.boxed.fitted, letters=2)
        for each in all_unseen(page)
    )
