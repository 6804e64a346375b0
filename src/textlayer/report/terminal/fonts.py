"""The font table, and the short list of the fonts at fault."""

from collections import Counter, defaultdict

from rich.console import Console
from rich.text import Text

from textlayer.model.findings import Finding
from textlayer.model.fonts import FontReport, Route
from textlayer.model.page_ranges import listed_pages
from textlayer.model.report import Report
from textlayer.model.wording import percent
from textlayer.report.escaping import visible
from textlayer.report.terminal.style import (
    badge,
    heading,
    indented,
    labelled,
    quoted,
    readings,
    table,
)
from textlayer.rules import all_rules

MAX_RANGES_IN_CELL = 2

_ROUTES = {
    Route.STANDARD_ENCODING: "encoding",
    Route.GLYPH_NAMES: "glyph names",
    Route.CJK_COLLECTION: "collection",
    Route.FONT_CMAP: "own cmap",
}


def print_fonts(console: Console, report: Report) -> None:
    fonts = table(
        "Font", "Type and\nencoding", "ToUnicode,\nother routes", "Glyphs,\nprintable", ""
    )
    for font in report.fonts:
        pages = listed_pages(font.pages, MAX_RANGES_IN_CELL)
        fonts.add_row(
            f"{visible(font.name)}\n  {'' if font.embedded else 'not '}embedded, p. {pages}",
            f"{visible(font.type)}\n{visible(font.encoding)}",
            f"{font.to_unicode}\n{', '.join(_ROUTES[route] for route in font.routes) or 'none'}",
            f"{font.glyphs:,}\n{percent(font.printable_ratio)}",
            badge(font.verdict),
        )
    console.print(fonts if report.fonts else "No font is drawn.")


def print_fonts_at_fault(console: Console, report: Report) -> None:
    faults: defaultdict[str, list[tuple[int, Finding]]] = defaultdict(list)
    for page in report.pages:
        for finding in page.findings:
            if finding.font_id and finding.is_fault:
                faults[finding.font_id].append((page.number, finding))
    fonts = [font for font in report.fonts if font.id in faults]
    fonts.sort(key=lambda font: max(_gravity(fault) for fault in faults[font.id]), reverse=True)
    if fonts:
        console.print(heading("Fonts at fault"))
    for font in fonts:
        pages = listed_pages(number for number, _ in faults[font.id])
        console.print(f"{visible(font.name)} ({_kind(font)}), on p. {pages}")
        gravest = max(faults[font.id], key=_gravity)[1]
        summary = Text(all_rules()[gravest.rule].summary)
        console.print(indented(labelled(list(readings(gravest)) or [("fault", summary)])))
        _print_wrong_glyphs(console, [finding for _, finding in faults[font.id]])


def _print_wrong_glyphs(console: Console, findings: list[Finding]) -> None:
    counts: Counter[tuple[int, str, str | None]] = Counter()
    for finding in findings:
        for glyph in finding.wrong_glyphs:
            counts[glyph.code, glyph.says, glyph.shows] += glyph.count
    if not counts:
        return
    glyphs = table("Code", "Says", "Shows", "Times")
    for (code, says, shows), count in counts.most_common():
        shown = "unreadable" if shows is None else quoted(shows)
        glyphs.add_row(str(code), quoted(says), shown, f"{count:,}")
    console.print(indented(glyphs))
    console.print()


def _gravity(fault: tuple[int, Finding]) -> tuple[int, float]:
    return fault[1].severity.rank, fault[1].share or 0


def _kind(font: FontReport) -> str:
    return f"{visible(font.type)}, ToUnicode {font.to_unicode}"
