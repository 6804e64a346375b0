import textlayer
from synthetic_samples import FOLDER
from synthetic_samples.typeset import to_bytes
from textlayer.model.report import all_findings
from textlayer.report.formats import RunFacts, choose_format


def check(document, **options):
    """The report on a PyMuPDF document, or on bytes."""
    content = document if isinstance(document, bytes) else to_bytes(document)
    return textlayer.check(content, **options)


def findings(report, rule):
    return [finding for finding in all_findings(report) if finding.rule == rule]


def sample(name):
    return FOLDER / f"{name}.pdf"


def render(format, reports, settings=None, **options):
    run = RunFacts(settings or textlayer.Settings(), **options)
    for report in reports:
        run.summary.add(report)
    return "".join(choose_format(format, None).load()(reports, run))


def flowed(output):
    """Terminal output without its line wrapping."""
    return " ".join(output.split())
