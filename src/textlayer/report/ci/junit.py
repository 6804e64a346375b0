"""JUnit XML: a suite for each file, and a case for each fault."""

from collections import Counter
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from textlayer.model.findings import Severity
from textlayer.model.page_ranges import named_pages
from textlayer.model.report import Report
from textlayer.report.ci.entries import NOT_CHECKED, Entry, entries
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts

_COUNTED_TAGS = {
    "tests": "testcase",
    "failures": "failure",
    "errors": "error",
    "skipped": "skipped",
}


def junit(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    """The totals come first, so the suites are held until the end."""
    totals: Counter[str] = Counter(dict.fromkeys(_COUNTED_TAGS, 0))
    pieces = []
    for suite in _suites(reports, run):
        for attribute, tag in _COUNTED_TAGS.items():
            count = len(list(suite.iter(tag)))
            suite.set(attribute, str(count))
            totals[attribute] += count
        indent(suite, level=1)
        pieces.append(f"  {tostring(suite, 'us-ascii').decode()}\n")
    counts = " ".join(f'{attribute}="{count}"' for attribute, count in totals.items())
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="textlayer" {counts}>\n'
    yield from pieces
    yield "</testsuites>\n"


def _suites(reports: Iterable[Report], run: RunFacts) -> Iterator[Element]:
    for report in reports:
        yield _file_suite(report, run)
    if run.summary.skipped:
        suite = _suite("textlayer", run)
        SubElement(_case(suite, "skipped files"), "skipped", message=run.summary.skipped_sentence())
        yield suite


def _suite(name: str, run: RunFacts) -> Element:
    suite = Element("testsuite", name=visible(name))
    if config := run.settings.policy.config:
        properties = SubElement(suite, "properties")
        SubElement(properties, "property", name="config", value=visible(config))
    return suite


def _file_suite(report: Report, run: RunFacts) -> Element:
    suite = _suite(report.path, run)
    names: Counter[str] = Counter()  # GitLab drops a case whose name it has seen
    for entry in entries(report, run):
        name = f"{entry.rule} {entry.place}"
        names[name] += 1
        _describe(_case(suite, name if names[name] == 1 else f"{name} ({names[name]})"), entry)
    if not names:
        _case(suite, "text layer")
    waived: dict[tuple[str, str], list[int]] = {}
    for finding in report.policy.waived:
        waived.setdefault((finding.rule, finding.reason), []).append(finding.page or 0)
    for (rule, reason), pages in waived.items():
        place = f"on {named_pages(set(pages))}" if all(pages) else "for the file"
        SubElement(_case(suite, f"{rule} waived {place}"), "skipped", message=visible(reason))
    return suite


def _case(suite: Element, name: str) -> Element:
    path = suite.attrib["name"]
    return SubElement(suite, "testcase", classname=path, name=name, file=path)


def _describe(case: Element, entry: Entry) -> None:
    if entry.level is Severity.ERROR:
        tag = "error" if entry.rule == NOT_CHECKED else "failure"
        SubElement(case, tag, message=entry.text, type=entry.rule).text = entry.text
    else:
        SubElement(case, "system-out").text = f"{entry.level}: {entry.text}"
