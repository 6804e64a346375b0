"""The translation pre-flight in the terminal."""

from collections.abc import Iterator
from enum import IntEnum

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from textlayer.model.preflight import Answer, ChecklistItem, Preflight, Volume
from textlayer.model.wording import counted
from textlayer.report import preflight_words as words
from textlayer.report.escaping import visible
from textlayer.report.job_total import Total
from textlayer.report.terminal.style import badge, heading, labelled


class Brevity(IntEnum):
    """Each level leaves out what those before it do."""

    FULL = 0
    NO_NOTES = 1
    """What a Yes rests on, and the scripts."""
    ONE_PROBLEM = 2
    """Under each question."""
    ONE_TASK = 3
    ANSWERS_ONLY = 4


def total_block(total: Total) -> Group:
    files = f" of {counted(total.files, 'file')}" * (total.files > 1)
    size = f"Total: {words.size_phrase(total.volume)}, on {counted(total.pages, 'page')}{files}."
    lead: list[RenderableType] = [Text(size, "bold"), words.length_sentence(total.volume)]
    return Group(*lead, *(Text(remark, "bold") for remark in total.remarks), "")


def volume_table(volume: Volume) -> Table:
    """With a header only where there are two columns of figures."""
    characters = words.has_characters(volume)
    counts = Table(box=None, pad_edge=False, show_header=characters)
    counts.add_column(no_wrap=True)
    for header in ("Words", *["Characters"] * characters):
        counts.add_column(header, justify="right", no_wrap=True)
    counts.add_column("Characters are for scripts without spaces." * characters, overflow="fold")
    for row in words.volume_rows(volume):
        counts.add_row(row.name, row.words, *[row.characters] * characters, row.meaning)
    return counts


def checklist_block(preflight: Preflight, brevity: Brevity) -> Group:
    checklist = Table.grid(padding=(0, 2))
    for item in preflight.checklist:
        answer = badge(words.ANSWER_VERDICTS[item.answer], words.ANSWERS[item.answer])
        checklist.add_row(words.TOPICS[item.topic], answer, "\n".join(_remarks(item, brevity)))
    for column in checklist.columns[:2]:
        column.no_wrap = True
    facts = [f"Pages that need OCR: {preflight.ocr_pages or 'none'}"]
    if brevity < Brevity.NO_NOTES:
        facts.append(f"Scripts: {', '.join(preflight.scripts) or 'none in trusted text'}")
    if preflight.labels:
        facts.append(visible(words.labels_sentence(preflight.labels)))
    return Group(heading("Checklist"), checklist, *facts)


def tasks_block(preflight: Preflight, brevity: Brevity) -> Group:
    tasks = preflight.for_a_person
    if brevity >= Brevity.ONE_TASK and tasks[1:]:
        tasks = (f"{tasks[0]} (-v has {len(tasks) - 1} more.)",)
    return Group(heading("Left for you to check"), labelled(("-", task) for task in tasks))


def _remarks(item: ChecklistItem, brevity: Brevity) -> Iterator[str]:
    if brevity is Brevity.ANSWERS_ONLY:
        yield counted(len(item.problems), "problem") + ": see -v." if item.problems else ""
        return
    problems = list(map(words.problem_sentence, item.problems))
    if brevity >= Brevity.ONE_PROBLEM and problems[1:]:
        problems = [f"{problems[0]} (-v has {len(problems) - 1} more.)"]
    yield from problems
    if item.note and (brevity < Brevity.NO_NOTES or item.answer is not Answer.YES):
        yield item.note
