"""From the pages' expected text and an output's text to the facts of the conversion."""

from collections.abc import Sequence
from dataclasses import replace

from textlayer.comparison.added import find_added
from textlayer.comparison.artefacts import find_artefacts, with_names_replaced
from textlayer.comparison.letters import bare
from textlayer.comparison.markup import paragraphs, without_markup
from textlayer.comparison.numbers import numbers_in
from textlayer.comparison.recovery import Need, count_words, find_recoveries
from textlayer.comparison.sections import Section, compare_section
from textlayer.comparison.shared_lines import Remainder, has_same_words, without_shared_lines
from textlayer.comparison.words import has_reversed_order, word_pairs
from textlayer.evidence.text import PARAGRAPH_CHARACTERS
from textlayer.model.conversion import Conversion, ExpectedText, PageConversion
from textlayer.model.errors import ErrorCode, UnreadableError

SAMPLE_CHARACTERS = 500
MOST_CHARACTERS = 15_000_000  # on either side: some 5,000 full pages
# Page breaks are taken for wrong if this much more of a page is found without them.
MISPLACED_SHARE = 0.2


def compare_document(expected: Sequence[ExpectedText], output: str, page_count: int) -> Conversion:
    """`output` is text or Markdown. It may hold all `page_count` pages, checked or not."""
    sizes = (len(page.trusted) + len(page.hidden) + len(page.suspect) for page in expected)
    output = without_markup(output)
    if max(len(output), sum(sizes)) > MOST_CHARACTERS:
        raise UnreadableError(
            f"the text is over the limit of {MOST_CHARACTERS:,} characters: verify it in parts",
            ErrorCode.OVER_LIMIT,
        )
    expected = list(map(_without_markup, expected))
    lengths = list(map(len, paragraphs(with_names_replaced(output))))
    artefacts = find_artefacts(output, (page.trusted + page.optional for page in expected))
    pages, unrelated = _compared_pages(expected, output, page_count)
    pairs = word_pairs(output)
    return Conversion(
        pages=tuple(_with_word_order(page, pairs) for page in pages),
        characters=sum(lengths),
        paragraphs=sum(length > PARAGRAPH_CHARACTERS for length in lengths),
        unrelated=unrelated,
        artefacts=artefacts,
        numbers=sum(len(numbers_in(page.trusted)) for page in expected),
        sample=_middle(output),
    )


def _compared_pages(
    expected: Sequence[ExpectedText], output: str, page_count: int
) -> tuple[list[PageConversion], bool]:
    """With whether the output is unrelated. Form feeds divide the pages, unless misplaced."""
    pages = _page_by_page(expected, _page_texts(output, expected, page_count))
    if pages and all(page.lost <= MISPLACED_SHARE * page.trusted for page in pages):
        return pages, False
    section = compare_section(expected, output)
    whole = _completed([section], section.located, partial=len(expected) < page_count)
    return whole if not pages or any(map(_is_misplaced, pages, whole)) else pages, section.unrelated


def compare_page(expected: ExpectedText, text: str) -> Conversion:
    """`text` is an extractor's plain text of this page alone."""
    left = without_shared_lines(expected, text)
    (page,) = _completed([_page_section(expected, left, 0)], None, partial=False)
    return Conversion(
        pages=(_with_word_order(page, word_pairs(text)),),
        characters=len(left.shared) + len(" ".join(with_names_replaced(left.output).split())),
        artefacts=find_artefacts(left.output, [left.expected.trusted]),
        numbers=page.numbers.total if page.numbers else 0,
    )


def _without_markup(page: ExpectedText) -> ExpectedText:
    """What looks like markup goes from both sides alike."""
    texts = (page.trusted, page.optional, page.hidden, page.suspect)
    trusted, optional, hidden, suspect = (text and without_markup(text) for text in texts)
    return replace(page, trusted=trusted, optional=optional, hidden=hidden, suspect=suspect)


def _page_texts(output: str, expected: Sequence[ExpectedText], page_count: int) -> list[str]:
    """The pages' own texts, if there is a form feed after each page, or between each two."""
    pieces = output.split("\f")
    counts = {len(pieces), len(pieces) - (not pieces[-1].strip())} if pieces[1:] else ()
    if page_count in counts:
        return [pieces[page.number - 1] for page in expected]
    return pieces[: len(expected)] if len(expected) in counts else []


def _page_by_page(expected: Sequence[ExpectedText], texts: Sequence[str]) -> list[PageConversion]:
    sections = [
        _page_section(expected[index], without_shared_lines(expected[index], text), index)
        for index, text in enumerate(texts)
    ]
    return _completed(sections, None, partial=False)


def _page_section(expected: ExpectedText, left: Remainder, index: int) -> Section:
    if has_same_words(left.expected, left.output):
        letters = len(bare(expected.trusted))
        return Section([PageConversion(expected.number, expected, letters, letters)], [0], [], [])
    shared = len(bare(left.shared))
    section = compare_section([left.expected], left.output, index, shared)
    (page,) = section.pages
    numbers = page.numbers and replace(page.numbers, total=len(numbers_in(expected.trusted)))
    return replace(
        section,
        pages=[replace(page, expected=expected, numbers=numbers)],
        extra_lines=[replace(line, last_page=index) for line in section.extra_lines],
    )


def _with_word_order(page: PageConversion, pairs: set[tuple[str, str]]) -> PageConversion:
    if not (pairs and page.expected.sure_order):
        return page
    return replace(page, words_reversed=has_reversed_order(page.expected.trusted, pairs))


def _is_misplaced(alone: PageConversion, in_whole: PageConversion) -> bool:
    return in_whole.reached - alone.reached > MISPLACED_SHARE * alone.trusted


def _completed(
    sections: Sequence[Section], located: Sequence[int] | None, partial: bool
) -> list[PageConversion]:
    """Accounts for the lines that are left over, as a converter's own OCR or as added text."""
    pages = [page for section in sections for page in section.pages]
    shares = [share for section in sections for share in section.suspect_reached]
    lines = [line for section in sections for line in section.extra_lines]
    needs = {
        index: _need(page, shares[index])
        for index, page in enumerate(pages)
        if page.expected.unsaid or (page.expected.suspect and not page.passed_through)
    }
    numbers = [page.number for page in pages]
    for index, recovery in find_recoveries(needs, numbers, lines, located, partial).items():
        pages[index] = replace(pages[index], recovery=recovery)
    if lines and not partial:  # else pages that were not checked may account for them
        for index, (added, is_repeated) in find_added(pages, lines).items():
            pages[index] = replace(pages[index], added=added, added_is_repeated=is_repeated)
    return pages


def _need(page: PageConversion, suspect_reached: float) -> Need:
    """Of text with a few wrong letters, a right reading matches all the rest."""
    suspect = 0 if page.passed_through else count_words(page.expected.suspect)
    return Need(page.expected.unsaid_words + suspect, suspect * suspect_reached)


def _middle(text: str) -> str:
    """The start is a poor sample, since a title often survives where nothing else does."""
    reach = 50 * SAMPLE_CHARACTERS  # room for the padding of tables
    middle = " ".join(text[max(0, len(text) // 2 - reach) : len(text) // 2 + reach].split())
    start = max(0, len(middle) - SAMPLE_CHARACTERS) // 2
    return middle[start : start + SAMPLE_CHARACTERS]
