"""What an output must have for each page of its PDF."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from textlayer.comparison.faults import (
    doubts_order,
    doubts_spelling,
    is_misread,
    is_unsaid_text,
    is_wrong_in_file,
    is_wrong_text,
)
from textlayer.model.conversion import ExpectedText, PageText, PageWithText
from textlayer.model.findings import Finding, Severity
from textlayer.model.glyphs import REPLACEMENT
from textlayer.model.report import PageReport
from textlayer.rules._estimates import is_estimate
from textlayer.rules.hidden import ocr_layer

_NOT_LETTERS = re.compile(r"[\W\d]+")
_WITH_UNKNOWN_GLYPH = re.compile(f"(?<![a-zA-Z])[a-zA-Z]*+{REPLACEMENT}[a-zA-Z{REPLACEMENT}]*+")
# A margin line that no other page has is a heading, unless it ends as a sentence does.
_SENTENCE = re.compile(r"(?:\w+\W+){4}.*[^\W\d][.!?。।؟]\W*$")


def expected_by_page(pages: Sequence[PageReport]) -> list[ExpectedText]:
    """The pages must be decided, and carry their text. Running heads may be kept or dropped."""
    texts = [page.text if isinstance(page, PageWithText) else PageText() for page in pages]
    margins = [text.margins.split("\n") for text in texts]
    pages_with = Counter(key for lines in margins for key in set(map(_head_key, lines)))
    # Where the margins are all that a file has, they are its content.
    has_body = any(text.body.strip() for text in texts) or any(map(_has_other_text, pages, texts))
    expected = []
    for page, text, lines in zip(pages, texts, margins, strict=True):
        minor = len(text.margins) < len(text.body) or _has_other_text(page, text)
        heads: list[str] = []
        content = [text.body]
        for line in lines:
            is_head = pages_with[_head_key(line)] > 1 or (minor and not _SENTENCE.match(line))
            (heads if has_body and is_head else content).append(line)
        text = replace(text, body="\n".join(content), margins="\n".join(heads))
        expected.append(expected_text(page, page.findings, text))
    return expected


def _head_key(line: str) -> str:
    return _NOT_LETTERS.sub("", line)


def _has_other_text(page: PageReport, text: PageText) -> bool:
    """Whether the page fails for text that it does not say rightly."""
    unsaid = filter(is_unsaid_text, page.findings)
    return bool(text.suspect) or any(finding.severity is Severity.ERROR for finding in unsaid)


def expected_text(page: PageReport, findings: Sequence[Finding], text: PageText) -> ExpectedText:
    faults = list(filter(is_wrong_text, findings))
    wrong = next(filter(is_wrong_in_file, faults), faults[0] if faults else None)
    unsaid = [finding for finding in findings if is_unsaid_text(finding)]
    pictured = sum(f.words or 0 for f in (*findings, *page.accepted) if is_estimate(f))
    trusted = text.body if wrong else f"{text.body}\n{text.suspect}"  # a waiver vouches for it
    # Where a glyph has no character, as with a lost ligature, no spelling of its word can be asked.
    if unknown := _WITH_UNKNOWN_GLYPH.findall(trusted) if REPLACEMENT in trusted else []:
        trusted = _WITH_UNKNOWN_GLYPH.sub(" ", trusted)
    return ExpectedText(
        number=page.number,
        trusted=trusted,
        optional=" ".join([text.margins, *unknown]),
        hidden=text.hidden,
        suspect=text.suspect if wrong else "",
        repeats=text.repeats,
        wrong=wrong,
        wrong_share=max((fault.share or 0 for fault in faults), default=0),
        misread_share=max((fault.share or 0 for fault in filter(is_misread, faults)), default=0),
        unsaid=unsaid[0] if unsaid else None,
        unsaid_words=sum(finding.words or 0 for finding in unsaid),
        pictured_words=pictured,
        ocr_layer=any(finding.rule == ocr_layer.RULE.name for finding in findings),
        printable=page.printable_ratio == 1,
        has_pictures=bool(page.image_refs or pictured),
        doubted_share=sum(f.share or 0 for f in findings if doubts_spelling(f)),
        sure_order=not any(map(doubts_order, findings)),
    )
