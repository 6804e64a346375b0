"""What a rule is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from textlayer.config.settings import Settings
from textlayer.model.document import Document
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.preflight import Topic

if TYPE_CHECKING:
    from textlayer.model.conversion import Conversion
    from textlayer.model.page import Page

Placed = tuple[int | None, Finding]
"""A finding with its page number, or with None if it is about the whole output."""

ORIGINAL = "the original file (such as the Word document), or a new PDF saved directly from it"


@dataclass(frozen=True)
class Rule:
    """A rule's text is written here once, for `explain`, the reports and the docs."""

    name: str
    summary: str
    """What is wrong, as one short sentence with no jargon."""
    why: str
    remedy: str
    action: Action | None
    """What a page that fails by this rule needs. A page that is only warned needs review."""
    blame: Blame | None = None
    topic: Topic = Topic.OTHER
    """The question of the translators' checklist that it bears on."""
    symptom: str | None = None
    """What a person notices, where `summary` speaks of the cause or is too technical for them."""
    ask_for: str | None = ORIGINAL
    """Ends "Could you send ...?" in the note for the sender. None if the sender cannot help."""
    for_a_person: str | None = None
    """What is left to check by eye on pages with this finding, even where it is only a note."""
    check_page: "Callable[[Page, Settings], Iterable[Finding]] | None" = None
    check_document: Callable[[Document, Settings], Iterable[Finding]] | None = None
    check_conversion: "Callable[[Conversion, Settings], Iterable[Placed]] | None" = None
    """Run by `verify` alone."""
    family: str = ""
    """The folder of its file. `all_rules` fills it in."""

    @property
    def in_plain_words(self) -> str:
        return self.symptom or self.summary

    def action_for(self, severity: Severity) -> Action | None:
        if severity is Severity.INFO:
            return None
        return self.action if self.action and severity is Severity.ERROR else Action.REVIEW

    def finding(self, severity: Severity, message: str, **details: Any) -> Finding:
        action = self.action_for(severity)
        return Finding(
            self.name, severity, message, **{"action": action, "blame": self.blame, **details}
        )
