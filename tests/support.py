import textlayer
from synthetic_samples import FOLDER
from synthetic_samples.typeset import to_bytes
from textlayer.model.report import all_findings


def check(document, **options):
    """The report on a PyMuPDF document, or on bytes."""
    content = document if isinstance(document, bytes) else to_bytes(document)
    return textlayer.check(content, **options)


def findings(report, rule):
    return [finding for finding in all_findings(report) if finding.rule == rule]


def sample(name):
    return FOLDER / f"{name}.pdf"


def flowed(output):
    """Terminal output without its line wrapping."""
    return " ".join(output.split())
