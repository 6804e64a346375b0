"""Hands a page's text on from the worker to `verify`."""

from textlayer.comparison.page_text import sorted_text
from textlayer.config.settings import Settings
from textlayer.decide.quoting import may_quote
from textlayer.model.conversion import PageWithText
from textlayer.model.page import Page
from textlayer.model.report import PageReport


def with_text(report: PageReport, page: Page, settings: Settings) -> PageWithText:
    text = sorted_text(page, report.findings)
    return PageWithText(**vars(report), text=text, quotable=may_quote(page, settings))
