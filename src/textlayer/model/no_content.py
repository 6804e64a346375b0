"""Takes everything that comes from inside the document out of a report.

It works from a list of what may stay, so a new field is left out until it is declared here.
"""

import re
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from textlayer.model.members import SEPARATOR, Container
from textlayer.model.report import PageReport, Report, cause_in

T = TypeVar("T")

# Fields that hold only numbers, our own words, or what the user typed.
_SAFE = {
    "Report": "extractors recommended_extractor "
    "schema path verdict findings page_count partial pages fonts density inventory "
    "policy ocr_command sha256 preflight examples conversion resume_key accepted error_code "
    "container duplicate_of",
    "ConversionReport": "output characters paragraphs coverage dropped_pages encoding",
    "PageExtraction": "extractor verdict",
    "ExtractorReport": "extractor passed warned failed",
    "AppliedPolicy": "config profile fail_on tolerated_share ignored waived",
    "WaivedFinding": "rule severity page reason in_baseline",
    "PageReport": "extractors switch_to "
    "number state verdict action characters image_refs printable_ratio paragraphs "
    "findings verified_share costly_checks superseded coverage accepted error_code languages",
    "Finding": "rule severity message action blame font_id boxes share words value threshold "
    "characters",
    "FontReport": "id embedded to_unicode routes glyphs unmapped printable_ratio pages verdict",
    "Density": "mean_characters median_characters non_empty_share longest_low_run paragraphs "
    "expected_paragraphs floor",
    "Inventory": "characters invisible_characters images pages_with_drawings annotations "
    "form_fields form_xobjects scripts optional_content_groups bookmarks tagged encryption "
    "signed has_form",
    "Preflight": "volume scripts ocr_pages checklist for_a_person uncounted_pages",
    "Volume": "trusted_words trusted_characters suspect_words suspect_characters hidden_words "
    "hidden_characters estimated_words estimated_characters characters_without_spaces "
    "characters_with_spaces suspect_is_estimate is_estimate",
    "ChecklistItem": "topic answer problems note",
    "Problem": "summary pages rule",
    "Example": "page width height finding focus crop_box",
}
SAFE_FIELDS = {kind: frozenset(names.split()) for kind, names in _SAFE.items()}

WITHHELD = "(withheld)"

# A file can put any name in these places, so only those of the PDF standard are let through.
_STANDARD_NAME = re.compile(
    r"Type[013]|MMType1|TrueType|CIDFontType[02]|unknown"
    r"|Identity-[HV]|(WinAnsi|MacRoman|MacExpert|Standard)Encoding|embedded CMap|custom|built-in"
)


def _standard(name: str) -> str:
    return name if _STANDARD_NAME.fullmatch(name) else WITHHELD


def _own_words(part: Report | PageReport) -> str | None:
    """Only an error with a code is known to hold its quotation apart."""
    if cause := cause_in(part):
        return cause.message if part.error_code else WITHHELD
    return None


def _unnamed_files(report: Report) -> tuple[str, ...]:
    """Those in a folder are the user's own paths."""
    if report.container is Container.FOLDER:
        return report.other_files
    return (f"{report.path}{SEPARATOR}{WITHHELD}",) * len(report.other_files)


def _numbered_members(report: Any) -> tuple[Any, ...]:
    members = enumerate(report.members, 1)
    return tuple(
        without_content(replace(m, path=f"{report.path}{SEPARATOR}{n}")) for n, m in members
    )


# Fields that a report needs in some form, each with a way to make one that quotes nothing.
_STAND_INS: dict[tuple[str, str], Callable[[Any], object]] = {
    ("Report", "error"): _own_words,
    ("Report", "members"): _numbered_members,
    ("Report", "other_files"): _unnamed_files,
    ("PageReport", "error"): _own_words,
    ("Finding", "font"): lambda finding: finding.font_id and f"font {finding.font_id}",
    ("FontReport", "name"): lambda font: f"font {font.id}",
    ("FontReport", "type"): lambda font: _standard(font.type),
    ("FontReport", "encoding"): lambda font: _standard(font.encoding),
    ("Inventory", "embedded_files"): lambda inventory: (WITHHELD,) * len(inventory.embedded_files),
    ("Inventory", "producer"): lambda inventory: inventory.producer and WITHHELD,
}


def without_content(part: T) -> T:
    """A report, or any part of one, with no text, picture, name or metadata from the document."""
    if isinstance(part, tuple) and part and is_dataclass(part[0]):
        return cast(T, tuple(map(without_content, part)))
    if not is_dataclass(part):
        return part
    kind = type(part).__name__
    kept: dict[str, Any] = {}
    for field in fields(part):
        if field.name in SAFE_FIELDS.get(kind, ()):
            kept[field.name] = without_content(getattr(part, field.name))
        elif stand_in := _STAND_INS.get((kind, field.name)):
            kept[field.name] = stand_in(part)
        elif field.default is MISSING and field.default_factory is MISSING:
            kept[field.name] = "" if field.type is str else None
    return cast(Callable[..., T], type(part))(**kept)
