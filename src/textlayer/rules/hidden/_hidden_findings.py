"""The finding that the rules about hidden text share."""

from typing import Any

import numpy as np

from textlayer.evidence.counting.word_count import count_text
from textlayer.evidence.excerpts import stretch_boxes
from textlayer.evidence.hidden.wording import text_of
from textlayer.evidence.text import glyph_count, words
from textlayer.model.findings import Finding, Severity
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule

QUOTED_CHARACTERS = 140  # a sentence: enough to see what hidden text is for


def hidden_finding(
    rule: Rule, page: Page, hidden: Mask, severity: Severity, how: str, **details: Any
) -> Finding:
    """`how` ends the sentence "12 words are ..."."""
    rows = np.flatnonzero(hidden)
    unsaid = np.count_nonzero(hidden & ~words(page).inked)
    share = round(len(rows) / int(glyph_count(page) + unsaid), 4)
    text, boxes = text_of(page, hidden), stretch_boxes(page, rows)
    return text_finding(rule, text, severity, how, boxes=boxes, share=share, **details)


def text_finding(rule: Rule, text: str, severity: Severity, how: str, **details: Any) -> Finding:
    count = word_count(text)
    message = f"{counted(count, 'word')} {'is' if count == 1 else 'are'} {how}."
    return rule.finding(severity, message, sample=text[:QUOTED_CHARACTERS], words=count, **details)


def word_count(text: str) -> int:
    """A character counts as a word in the scripts that have no spaces. Junk counts as well."""
    return sum(count_text(text).sound) or max(1, len(text.split()))
