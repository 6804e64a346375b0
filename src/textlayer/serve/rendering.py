"""Fills the server's templates, which build on those of the HTML report."""

from collections.abc import Mapping
from functools import cache
from http import HTTPStatus

from jinja2 import ChoiceLoader, Environment, PackageLoader
from starlette.responses import HTMLResponse

from textlayer.config.languages import all_languages
from textlayer.report.html import writer

_WRITINGS = {"zh": " (simplified)", "zh-hant": " (traditional)"}
LANGUAGES = sorted(
    (each.name + _WRITINGS.get(each.code, ""), each.code) for each in all_languages()
)


def html_page(
    template: str,
    status: int = HTTPStatus.OK,
    headers: Mapping[str, str] | None = None,
    /,
    **values: object,
) -> HTMLResponse:
    html = _environment().get_template(template).render(LANGUAGES=LANGUAGES, **values)
    return HTMLResponse(html.encode(errors="backslashreplace"), status, headers)


@cache
def page_asset(suffix: str) -> str:
    """The report's style or script, and then what the server's pages add to it."""
    return writer.asset(f"report.{suffix}") + writer.asset(f"page.{suffix}", __package__)


@cache
def _environment() -> Environment:
    shared = writer.environment()
    assert shared.loader
    return shared.overlay(loader=ChoiceLoader([PackageLoader(__package__), shared.loader]))
