"""The translation pre-flight in the terminal."""

from collections.abc import Iterator

from rich.console import Console
from rich.table import Table

from textlayer.model.preflight import ChecklistItem, Volume
from textlayer.model.report import Report
from textlayer.model.wording import counted
from textlayer.report import preflight_words as words
from textlayer.report.escaping import visible
from textlayer.report.terminal.style import badge, heading, labelled, table


def print_total(console: Console, total: words.Total, as_table: bool) -> None:
    """One file has its table further down."""
    extent = counted(total.pages, "page") + f" of {counted(total.files, 'file')}" * (
        total.files > 1
    )
    console.print(f"Total: {words.size_phrase(total.volume)}, on {extent}.", style="bold")
    if total.shortfall:
        console.print(total.shortfall, style="bold")
    console.print()
    if as_table:
        _print_volume(console, total.volume, "All files")
        console.print()


def print_preflight(console: Console, report: Report) -> None:
    if not (preflight := report.preflight):
        return
    console.print()
    _print_volume(console, preflight.volume)
    console.print()
    console.print(f"Scripts: {', '.join(preflight.scripts) or 'none in trusted text'}")
    # On one line however long, so that it can be pasted.
    console.print(f"Pages that need OCR: {preflight.ocr_pages or 'none'}", soft_wrap=True)
    if preflight.labels:
        console.print(visible(words.labels_sentence(preflight.labels)))
    console.print(heading("Checklist"))
    checklist = Table.grid(padding=(0, 2))
    for item in preflight.checklist:
        answer = badge(words.ANSWER_VERDICTS[item.answer], words.ANSWERS[item.answer])
        checklist.add_row(words.TOPICS[item.topic], answer, "\n".join(_remarks(item)))
    for column in checklist.columns[:2]:
        column.no_wrap = True
    console.print(checklist)
    console.print(heading("Left for you to check"))
    console.print(labelled(("-", task) for task in preflight.for_a_person))


def _print_volume(console: Console, volume: Volume, title: str = "Text") -> None:
    characters = words.has_characters(volume)
    counts = table(title, "Words", *["Characters"] * characters, "")
    for column in counts.columns[:-1]:
        column.no_wrap = True
    for column in counts.columns[1:-1]:
        column.justify = "right"
    for row in words.volume_rows(volume):
        counts.add_row(row.name, row.words, *[row.characters] * characters, row.meaning)
    console.print(counts)
    if characters:
        console.print(words.CHARACTERS_NOTE)


def _remarks(item: ChecklistItem) -> Iterator[str]:
    yield from map(words.problem_sentence, item.problems)
    if item.note:
        yield item.note
