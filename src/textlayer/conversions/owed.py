"""What an output owes each page of its PDF."""

import re
from collections import Counter
from collections.abc import Sequence

from textlayer.conversions.faults import is_unsaid_text, is_wrong_text
from textlayer.model.conversion import Owed, PageText, PageWithText
from textlayer.model.findings import Verdict
from textlayer.model.report import PageReport

_NOT_LETTERS = re.compile(r"[\W\d]+")


def owed_by_page(pages: Sequence[PageReport]) -> list[Owed]:
    texts = [page.text if isinstance(page, PageWithText) else PageText() for page in pages]
    margins = [text.margins.split("\n") for text in texts]
    pages_with = Counter(key for lines in margins for key in set(map(_head_key, lines)))
    # Where the margins are all that a file has, they are its content.
    has_body = any(text.body.strip() for text in texts) or any(map(_fails, pages))
    owed = []
    for page, text, lines in zip(pages, texts, margins, strict=True):
        minor = len(text.margins) < len(text.body) or _fails(page)
        heads: list[str] = []
        content: list[str] = []
        for line in lines:
            is_head = has_body and (minor or pages_with[_head_key(line)] > 1)
            (heads if is_head else content).append(line)
        owed.append(_owed(page, text, content, heads))
    return owed


def _head_key(line: str) -> str:
    return _NOT_LETTERS.sub("", line)


def _fails(page: PageReport) -> bool:
    return page.verdict is Verdict.FAIL


def _owed(page: PageReport, text: PageText, content: list[str], heads: list[str]) -> Owed:
    wrong = next(filter(is_wrong_text, page.findings), None)
    unsaid = [finding for finding in page.findings if is_unsaid_text(finding)]
    waived = "" if wrong else text.suspect
    return Owed(
        number=page.number,
        trusted="\n".join([*content, text.body, waived]),
        heads="\n".join(heads),
        hidden=text.hidden,
        suspect=text.suspect if wrong else "",
        wrong=wrong,
        unsaid=unsaid[0] if unsaid else None,
        unsaid_words=sum(finding.words or 0 for finding in unsaid),
        ocr_layer=any(finding.rule == "ocr-layer" for finding in page.findings),
        printable=page.printable_ratio == 1,
        has_pictures=bool(page.image_refs) or any(finding.words for finding in page.findings),
    )
