"""What the rules share whose pages only stand in for content that is kept elsewhere."""

from collections.abc import Iterator

from textlayer.model.document import Document
from textlayer.model.findings import Finding, Severity
from textlayer.rules._rule import Rule


def file_finding(rule: Rule, document: Document, message: str) -> Iterator[Finding]:
    if document.pages_with(rule.name):
        yield rule.finding(Severity.ERROR, message)
