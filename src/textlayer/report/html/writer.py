"""Fills the templates. Jinja escapes every value, and the page's policy forbids all loading."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from textlayer.decide.ocr_command import ocr_caveats
from textlayer.decide.preflight import tasks_for_a_person
from textlayer.model.examples import ILLUSTRATED_FILES, PICTURED_PAGES
from textlayer.model.fonts import FontReport
from textlayer.model.page_ranges import named_pages
from textlayer.model.preflight import Topic
from textlayer.model.report import PageReport, Report
from textlayer.model.wording import counted, percent
from textlayer.report import extractor_words, preflight_words
from textlayer.report.conversion_words import conversion_rows
from textlayer.report.escaping import as_pasted, visible
from textlayer.report.formats import RunFacts
from textlayer.report.html import wording
from textlayer.report.html.cards import lay_out
from textlayer.report.html.entries import DETAILED_FILES, Listing
from textlayer.report.plain_words import with_blame
from textlayer.rules._estimates import is_estimate
from textlayer.version import __version__

MAX_TABLE_ROWS = 40  # of the pages and of the fonts under "Technical details"
MAX_PAGE_FINDINGS = 4  # in one of those rows
FAULTS_IN_OVERVIEW = 3  # in a file's row


def html_report(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    style, script = asset("report.css"), asset("report.js")
    template = environment().get_template("report.html")
    yield template.render(
        listing=Listing(reports),
        run=run,
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
        f"style-src '{_digest(style)}'; script-src '{_digest(script)}'",
    )


@cache
def environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        visible=visible,
        as_pasted=as_pasted,
        counted=counted,
        percent=percent,
        grouped="{:,}".format,
        pages=named_pages,
    )
    environment.globals.update(
        DETAILED_FILES=DETAILED_FILES,
        FAULTS_IN_OVERVIEW=FAULTS_IN_OVERVIEW,
        ILLUSTRATED_FILES=ILLUSTRATED_FILES,
        MAX_PAGE_FINDINGS=MAX_PAGE_FINDINGS,
        MAX_TABLE_ROWS=MAX_TABLE_ROWS,
        PICTURED_PAGES=PICTURED_PAGES,
        Topic=Topic,
        conversion_rows=conversion_rows,
        extractor_words=extractor_words,
        is_estimate=is_estimate,
        lay_out=lay_out,
        ocr_caveats=ocr_caveats,
        preflight_words=preflight_words,
        tasks_for_a_person=tasks_for_a_person,
        version=__version__,
        wording=wording,
        with_blame=with_blame,
        worst=_worst,
    )
    return environment


def asset(name: str, package: str = __package__) -> str:
    return (files(package) / "templates" / name).read_text(encoding="utf-8")


def _worst(rows: Sequence[PageReport] | Sequence[FontReport]) -> Sequence[object]:
    """In their own order if all of them fit."""
    if len(rows) <= MAX_TABLE_ROWS:
        return rows
    ranks = list(wording.LABELS)
    return sorted(rows, key=lambda row: ranks.index(row.verdict))[:MAX_TABLE_ROWS]


def _digest(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
