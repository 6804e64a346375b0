"""The sentences that several formats share."""

from collections.abc import Sequence

from textlayer.decide.steps import Step
from textlayer.model.findings import Blame
from textlayer.model.page_ranges import named_pages
from textlayer.model.report import Report

_BLAMES = {
    Blame.FILE: "The fault is in the file: every extractor meets it.",
    Blame.EXTRACTOR: "This depends on the extractor: some get it right.",
}


def with_blame(text: str, blame: Blame | None) -> str:
    return f"{text} {_BLAMES[blame]}" if blame else text


def on_pages(sentence: str, pages: Sequence[int], report: Report) -> str:
    """Led by its pages, unless it holds for the whole file."""
    if not pages or len(pages) == report.page_count:
        return sentence
    return f"{named_pages(pages).capitalize()}: {sentence}"


def step_sentence(step: Step, report: Report) -> str:
    return on_pages(step.words, step.pages, report)
