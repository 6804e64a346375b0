"""The end of the text report: what the run came to, and under which settings."""

from collections import Counter

from rich.console import Console
from rich.table import Table

from textlayer.config.profiles import Profile
from textlayer.config.settings import Settings
from textlayer.model.findings import Verdict
from textlayer.report import extractor_words
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts
from textlayer.report.summary import DENSITY_FIGURES, Summary
from textlayer.report.terminal.style import table

SMALL_BATCH = 5  # fewer files are quicker read one by one than as tables
MOST_PRODUCERS = 5
MOST_PRODUCERS_VERBOSE = 50
QUANTILES = {"Lowest": 0, "10%": 0.1, "Median": 0.5, "90%": 0.9, "Highest": 1}


def print_summary(console: Console, run: RunFacts) -> None:
    summary, files = run.summary, run.summary.verdicts.total()
    if files != 1 or run.quiet:
        nothing_new = run.settings.policy.baseline and summary.verdicts[Verdict.PASS] == files
        if files and not (run.quiet or nothing_new):
            console.print()
        console.print(summary.outcome_sentence(), style="bold")
        if count := summary.extractor_dependent:
            console.print(f"For {count:,} that passed, the result depends on the extractor.")
    # The tables are for surveying a collection: not for one archive, a quote or what is new.
    has_other_aim = run.settings.preflight or run.settings.policy.baseline
    is_survey = summary.inputs >= SMALL_BATCH and not has_other_aim
    if is_survey or (files > 1 and run.verbose):
        most = MOST_PRODUCERS_VERBOSE if run.verbose else MOST_PRODUCERS
        for figures in (_rules(summary), _producers(summary, most), _density(summary)):
            if figures.row_count:
                console.print()
                console.print(figures)
    elif files > 1 and summary.files_by_rule:
        counts = (f"{rule} {count}" for rule, count in _ranked(summary.files_by_rule))
        console.print(f"Files by rule: {', '.join(counts)}.")
    if summary.extractors[1:]:
        extractors = _figures(*extractor_words.HEADERS)
        for row in extractor_words.extractor_rows(summary.extractors):
            extractors.add_row(*row)
        console.print()
        console.print(extractors, extractor_words.recommendation(summary.extractors))
    lines = [" ".join(summary.exceptions()), summary.baseline_note, _settings_line(run.settings)]
    if summary.other_files and not run.settings.preflight:  # a word count's total names them
        lines.insert(0, f"Not checked, as they are not PDFs: {summary.other_files}.")
    if files > 1 and summary.files_by_rule and not (run.verbose or run.quiet):
        lines.insert(0, "For each fault and its remedy, check a file by itself or add -v.")
    if any(lines):
        console.print()
        console.print("\n".join(filter(None, lines)))


def _settings_line(settings: Settings) -> str:
    parts = [] if settings.profile is Profile.GENERAL else [f"Profile: {settings.profile}."]
    if settings.policy.config:
        parts.append(f"Config: {visible(settings.policy.config)}")
    return " ".join(parts)


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _figures(*headers: str) -> Table:
    made = table(*headers)
    for column in made.columns[1:]:
        column.justify, column.no_wrap = "right", True
    return made


def _rules(summary: Summary) -> Table:
    rules = _figures("Rule", "Files", "Pages")
    for rule, files in _ranked(summary.files_by_rule):
        pages = summary.pages_by_rule[rule]
        rules.add_row(visible(rule), f"{files:,}", f"{pages:,}" if pages else "")
    return rules


def _producers(summary: Summary, most: int) -> Table:
    producers = _figures("Producer", "Files", "Failed")
    ranked, failed = _ranked(summary.producers), summary.failed_by_producer
    for name, files in ranked[:most]:
        producers.add_row(visible(name) or "(none named)", f"{files:,}", f"{failed[name]:,}")
    if rest := ranked[most:]:
        files, failures = sum(n for _, n in rest), sum(failed[name] for name, _ in rest)
        producers.add_row(f"({len(rest):,} more)", f"{files:,}", f"{failures:,}")
    return producers


def _density(summary: Summary) -> Table:
    density = _figures("Density", *QUANTILES)
    for figure, spread in summary.density.items():
        cells = (f"{spread.quantile(share):,.10g}" for share in QUANTILES.values())
        density.add_row(DENSITY_FIGURES[figure], *cells)
    return density
