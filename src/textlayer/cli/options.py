"""Options that several commands share."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from textlayer.cli.output_file import is_stdout
from textlayer.cli.run import Run
from textlayer.cli.worker_options import given, worker_options
from textlayer.config import extractors
from textlayer.config.profiles import Profile
from textlayer.config.settings import Settings
from textlayer.config.thresholds import Thresholds
from textlayer.config.values import choice, key_of
from textlayer.engine.configure import load_settings
from textlayer.model.errors import UsageError
from textlayer.model.page_ranges import PageRanges
from textlayer.report.formats import FORMATS, HTML, TEXT, RunFacts, choose_format

Pages = Annotated[
    str | None, typer.Option(metavar="RANGES", help="Check only these pages, as in 1-3,7,10-.")
]
NoContent = Annotated[
    bool,
    typer.Option(
        "--no-content", help="Keep the document's text, pictures and metadata out of the report."
    ),
]
Config = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="The config file. The default is the nearest textlayer.toml or pyproject.toml "
        "from the working directory upward.",
    ),
]
Isolated = Annotated[bool, typer.Option("--isolated", help="Read no config file.")]
Password = Annotated[
    str | None,
    typer.Option(
        envvar="TEXTLAYER_PASSWORD",
        metavar="TEXT",
        help="For locked files. The variable keeps it out of the process list.",
    ),
]


_THRESHOLDS = ", ".join(key_of(field.name) for field in fields(Thresholds))
_COLOR_CHOICES = {"auto": None, "always": True, "never": False}


def _shared_options(
    with_worker_options: Callable[[Settings], Settings],
    *,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"The kind of report: {', '.join(format.name for format in FORMATS)}. "
            "The default is text, or what the name of the --output file implies.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the report here, and show the text report as well.",
        ),
    ] = None,
    open_report: Annotated[
        bool, typer.Option("--open", help="Make the HTML report, and show it in a browser.")
    ] = False,
    no_content: NoContent = False,
    verbose: Annotated[
        bool,
        typer.Option("--verbose", "-v", help="Show every page, the inventory and each threshold."),
    ] = False,
    quiet: Annotated[
        bool, typer.Option("--quiet", "-q", help="Of the text report, show only the summary.")
    ] = False,
    color: Annotated[
        str, typer.Option(metavar="WHEN", help="Colour the text report: auto, always or never.")
    ] = "auto",
    quote: Annotated[
        bool,
        typer.Option("--quote", help="Let a SARIF, JUnit or GitHub run quote the documents."),
    ] = False,
    pages: Pages = None,
    password: Password = None,
    lang: Annotated[
        str | None,
        typer.Option(metavar="CODES", help="The languages that you expect, as in de or ru,en."),
    ] = None,
    extractor: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"Answer for the extractor that you use: {', '.join(extractors.NAMES)}. "
            f"Or compare {extractors.ALL} that are installed.",
        ),
    ] = None,
    profile: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"The kind of document or use: {', '.join(Profile)}."),
    ] = None,
    config: Config = None,
    isolated: Isolated = False,
    select: Annotated[
        list[str] | None, typer.Option(metavar="RULES", help="Report only these rules.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="RULES", help="Do not report these rules.")
    ] = None,
    severity: Annotated[
        list[str] | None,
        typer.Option(metavar="RULE=LEVEL", help="Report a rule as info, warning or error."),
    ] = None,
    per_file_ignores: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB=RULES", help="Do not report these rules in these files."),
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="GLOB", help="Skip these files in folders.")
    ] = None,
    fail_on: Annotated[
        str | None,
        typer.Option(metavar="LEVEL", help="What fails a file: warning, error (default) or never."),
    ] = None,
    tolerated_share: Annotated[
        str | None,
        typer.Option(metavar="SHARE", help="The share of a file's pages that may fail, as in 2%."),
    ] = None,
    threshold: Annotated[
        list[str] | None, typer.Option(metavar="NAME=N", help=f"Set one of: {_THRESHOLDS}.")
    ] = None,
    quote_redacted: Annotated[
        bool,
        typer.Option("--quote-redacted", help="Quote words that are covered or blacked out."),
    ] = False,
    min_mean_characters: Annotated[
        float | None,
        typer.Option(min=0, metavar="N", help="The density floor, in characters a page."),
    ] = None,
) -> Run:
    settings = load_settings(
        config,
        isolated=isolated,
        profile=profile,
        select=select,
        ignore=ignore,
        severity=dict(_pairs(severity)),
        per_file_ignores=_rules_by_pattern(per_file_ignores),
        exclude=exclude,
        fail_on=fail_on,
        tolerated_share=tolerated_share,
        thresholds=given(min_mean_characters=min_mean_characters) | dict(_pairs(threshold)),
        lang=lang,
        extractor=extractor,
    )
    settings = replace(
        with_worker_options(settings),
        pages=None if pages is None else PageRanges.parse(pages),
        password=password,
        quote_redacted=quote_redacted,
    )
    chosen = choose_format(format, output, HTML if open_report else TEXT)
    if output and (str(output) == "-" or is_stdout(output)):
        output = None
    if open_report and chosen is not HTML:
        raise UsageError(f"--open shows the HTML report, so it cannot go with {chosen.name}")
    needs: dict[str, Any] = dict.fromkeys(chosen.needs, True)
    settings = replace(settings, no_content=no_content or (chosen.for_ci and not quote), **needs)
    facts = RunFacts(settings, verbose, quiet, choice("colour setting", _COLOR_CHOICES, color))
    return Run(facts, chosen, output, open_report)


def _pairs(flags: list[str] | None) -> Iterator[tuple[str, str]]:
    for flag in flags or ():
        name, equals, value = flag.rpartition("=")
        if not equals:
            raise UsageError(f"expected NAME=VALUE, not {flag!r}")
        yield name, value


def _rules_by_pattern(flags: list[str] | None) -> dict[str, list[str]]:
    rules = defaultdict(list)
    for pattern, names in _pairs(flags):
        rules[pattern].append(names)
    return rules


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer the shared options in place of the command's `run: Run` parameter."""
    _, *shared = inspect.signature(_shared_options).parameters.values()
    workers = inspect.signature(worker_options).parameters.values()
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "run"]

    @wraps(command)
    def invoke(**values: Any) -> None:
        run = _shared_options(
            worker_options(**{p.name: values.pop(p.name) for p in workers}),
            **{p.name: values.pop(p.name) for p in shared},
        )
        command(run=run, **values)

    invoke.__signature__ = inspect.Signature([*own, *shared, *workers])  # type: ignore[attr-defined]
    return invoke
