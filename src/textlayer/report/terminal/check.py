"""The text report: a table for one file, and a line for each file of a batch."""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext

from rich.console import Console, Group, RenderableType
from rich.text import Text

from textlayer.decide.advice import Advice, advise
from textlayer.decide.headline import depends_on_extractor
from textlayer.decide.ocr_command import ocr_caveats
from textlayer.model.findings import Verdict
from textlayer.model.preflight import Preflight, Topic
from textlayer.model.report import Report, files_in, is_wrapper, name_inside
from textlayer.report.conversion_words import conversion_rows
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts
from textlayer.report.preflight_words import size_phrase
from textlayer.report.terminal.decisions import Detail, decision_table, detail_levels, steps_table
from textlayer.report.terminal.details import print_details
from textlayer.report.terminal.preflight import (
    Brevity,
    checklist_block,
    tasks_block,
    total_block,
    volume_table,
)
from textlayer.report.terminal.style import badge, heading, indented, labelled, make_console
from textlayer.report.terminal.summary import print_summary

SCREEN_LINES = 45
CLOSING_LINES = 3  # kept free for what the settings left out, and the config's name
MOST_RULES_IN_LINE = 3
MOST_MEMBERS = 10  # that get a line under their archive
PORTFOLIO_LINES = 14  # for those of a portfolio, which has a report of its own to fit in as well


def plain_text(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    """The same report, for a file."""
    text = io.StringIO()
    for _ in print_reports(make_console(file=text), reports, run):
        pass
    yield text.getvalue()


def print_reports(console: Console, reports: Iterable[Report], run: RunFacts) -> Iterator[Report]:
    """Prints each report and hands it on, so that another format can be written as well.

    Only the end shows whether the first file is the only one, so its table waits until then.
    """
    # The total of a translation job comes first, so the lines of its files are held back.
    held = _HeldOutput(console) if run.settings.preflight else None
    first, printed = None, 0
    for report in reports:
        if shown := _as_shown(report):
            printed += 1
            first = shown if printed == 1 and not is_wrapper(shown) else None
            if not run.quiet:
                with held or nullcontext():
                    _print_file(console, shown, run, after_another=printed > 1)
        yield report
    lead, total = Group(), run.summary.job_total
    if total.has_counts:
        has_own_table = first and run.verbose and not first.members
        table = Group() if has_own_table else Group(volume_table(total.volume), "")
        lead = Group(total_block(total), table)
    elif held and total.other_files:
        lead = Group(total.other_files_sentence)
    console.print(lead, end="")
    if held:
        held.release()
    if first and not run.quiet:
        _print_only_file(console, first, run, _height(console, lead))
    print_summary(console, run)


class _HeldOutput:
    """Gathers what is printed inside it."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._pieces: list[str] = []

    def __enter__(self) -> None:
        self._console.begin_capture()

    def __exit__(self, *_: object) -> None:
        self._pieces.append(self._console.end_capture())

    def release(self) -> None:
        self._console.file.writelines(self._pieces)


def _is_listed(console: Console, report: Report, run: RunFacts) -> bool:
    """A person is spared the files that pass, unless their words are being counted."""
    at_fault = report.verdict is not Verdict.PASS
    is_full_log = not (console.is_terminal or run.settings.policy.baseline)
    return at_fault or run.verbose or run.settings.preflight or is_full_log


def _as_shown(report: Report) -> Report | None:
    """An archive or an email with one file in it is shown as that file."""
    files = list(files_in(report))
    return report if files[1:] else next(iter(files), None)


def _print_file(console: Console, report: Report, run: RunFacts, after_another: bool) -> None:
    if not _is_listed(console, report, run):
        return
    if not run.verbose:
        print_headline(console, report)
        for line in _member_lines(console, report):
            console.print(line, soft_wrap=not console.is_terminal)
        return
    for part in (report, *_inside(report)):
        if after_another or part is not report:
            console.print()
        print_headline(console, part)
        _print_table(console, part, run)
        if preflight := part.preflight:
            console.print(Group("", volume_table(preflight.volume)))
            console.print(checklist_block(preflight, Brevity.FULL))
            console.print(tasks_block(preflight, Brevity.FULL))


def _inside(report: Report) -> list[Report]:
    return [part for member in report.members for part in files_in(member)]


def _member_lines(console: Console, report: Report) -> Iterator[RenderableType]:
    """The worst first. Those that pass are listed only with their word counts."""
    listed = [
        part for part in _inside(report) if part.verdict is not Verdict.PASS or part.preflight
    ]
    listed.sort(key=lambda part: -part.verdict.rank)
    lines: list[RenderableType] = []
    for part in listed[:MOST_MEMBERS]:
        if not console.is_terminal:  # in a log, each line must make sense by itself
            lines.append(Text("  ") + _headline(part, advise(part)))
            continue
        line = indented(_headline(part, advise(part), name_inside(report, part.path)))
        if lines and report.pages and _height(console, Group(*lines, line)) > PORTFOLIO_LINES:
            break
        lines.append(line)
    yield from lines
    if rest := len(listed) - len(lines):
        yield Text(f"  And {rest:,} more: -v or --format csv lists them all.")


def _print_only_file(console: Console, report: Report, run: RunFacts, lines_used: int) -> None:
    if run.verbose:
        print_details(console, report)
    elif report.preflight:
        _print_preflight(console, report, report.preflight, run, lines_used)
    else:
        if not _is_listed(console, report, run):
            print_headline(console, report)
        _print_table(console, report, run)


def _print_preflight(
    console: Console, report: Report, preflight: Preflight, run: RunFacts, lines_used: int
) -> None:
    """The checklist takes the place of the table of faults, in as much detail as fits."""
    advice = advise(report)
    room = _room(console, report, advice) - lines_used
    no_remedies = dict.fromkeys((fault.name for fault in advice.faults), Detail.NAME)
    steps = Group(*_steps(report, advice, no_remedies, run))
    if report.members:  # a cover sheet's checklist would be taken for that of the files inside
        console.print(steps)
        _print_command(console, report)
        return
    for brevity in Brevity:
        checklist, tasks = checklist_block(preflight, brevity), tasks_block(preflight, brevity)
        if _height(console, Group(checklist, tasks, steps)) <= room:
            break
    console.print(Group(checklist, steps))
    _print_command(console, report)
    console.print(tasks)


def print_headline(console: Console, report: Report) -> None:
    """An error stays on one line, so that it can be found in a log. In a pipe, all do."""
    unwrapped = report.verdict is Verdict.ERROR or not console.is_terminal
    console.print(_headline(report, advise(report)), soft_wrap=unwrapped)


def _headline(report: Report, advice: Advice, name: str = "") -> Text:
    line = Text.assemble(badge(report.verdict), " ", (visible(name or report.path), "bold"), ": ")
    if report.preflight:
        line.append(f"{size_phrase(report.preflight.volume).capitalize()}. ")
    line.append(visible(str(advice.headline)))
    dependent = (note for note in advice.notes if depends_on_extractor(note.gravest))
    if names := [fault.name for fault in advice.faults or dependent]:
        more = f", +{len(names) - MOST_RULES_IN_LINE}" if names[MOST_RULES_IN_LINE:] else ""
        line.append(f" [{', '.join(names[:MOST_RULES_IN_LINE])}{more}]", "dim")
    return line


def _print_table(console: Console, report: Report, run: RunFacts) -> None:
    """In as much detail as fits a screen."""
    advice = advise(report)
    shows_accepted = advice.accepted and not run.settings.policy.baseline
    if not (report.pages and (advice.steps or shows_accepted or run.verbose)):
        return
    room = _room(console, report, advice)
    for details in detail_levels(advice):
        body = Group(*_body(report, advice, details, run))
        if run.verbose or _height(console, body) <= room:
            break
    console.print(body)
    _print_command(console, report)


def _room(console: Console, report: Report, advice: Advice) -> int:
    """The lines that the headlines, the command and the summary leave of a screen."""
    headlines = (_headline(report, advice), *_member_lines(console, report))
    command = [Text(f"  {report.ocr_command}")] if report.ocr_command else []
    return SCREEN_LINES - CLOSING_LINES - _height(console, Group(*headlines, *command))


def _print_command(console: Console, report: Report) -> None:
    if report.ocr_command:
        console.print(f"  {report.ocr_command}", soft_wrap=True)  # on one line, to be copied


def _body(
    report: Report, advice: Advice, details: Mapping[str, Detail], run: RunFacts
) -> Iterator[RenderableType]:
    yield from ("", decision_table(report, advice, details))
    covered = (f for f in advice.faults if f.rule.topic is Topic.HIDDEN and not f.gravest.sample)
    if any(covered) and not run.settings.no_content:
        yield "Words that are covered are quoted only with --quote-redacted."
    if min(details.values(), default=Detail.EXAMPLE) is not Detail.EXAMPLE:
        yield "-v gives an example and the remedy for each fault."
    if report.conversion:
        rows = conversion_rows(report.conversion)
        yield from (heading("Output"), labelled((label, visible(value)) for label, value in rows))
    yield from _steps(report, advice, details, run)


def _steps(
    report: Report, advice: Advice, details: Mapping[str, Detail], run: RunFacts
) -> Iterator[RenderableType]:
    if advice.steps:
        yield from (heading("What to do"), steps_table(report, advice, details))
    if report.ocr_command:
        yield heading("To run OCR")
        yield " ".join(ocr_caveats(report, run.settings)) or Group()


def _height(console: Console, part: RenderableType) -> int:
    return len(console.render_lines(part, pad=False))
