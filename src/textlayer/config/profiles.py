"""Profiles: starting points for a kind of document or use. A user's own settings go on top."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from textlayer.config.thresholds import Thresholds
from textlayer.config.values import choice
from textlayer.model.findings import Severity


class Profile(StrEnum):
    GENERAL = "general"
    LEGAL = "legal"
    TECHNICAL = "technical"
    CERTIFICATES = "certificates"
    SLIDES = "slides"
    TRANSLATION = "translation"

    @classmethod
    def named(cls, name: str) -> "Profile":
        return choice("profile", {str(profile): profile for profile in cls}, name)


@dataclass(frozen=True)
class Preset:
    thresholds: Thresholds
    severities: Mapping[str, Severity] = field(default_factory=dict)


# Each warns of something that can make a clause or an amount read as another. Notes stay notes.
_CHANGE_A_MEANING = (
    "actual-text-conflict",
    "characters-as-spaces",
    "extractor-dependent",
    "hidden-text",
    "lost-ticks",
    "outlined-text",
    "raised-digits",
    "reading-order",
    "reversed-text",
    "scanned-text",
    "struck-out-text",
    "wrong-digits",
)

PRESETS = {
    Profile.GENERAL: Preset(Thresholds()),
    # Pages are full of prose, and one wrong, missing or unseen clause matters.
    Profile.LEGAL: Preset(
        Thresholds(min_mean_characters=200, wrong_share=0.01, missing_share=0.05),
        dict.fromkeys(_CHANGE_A_MEANING, Severity.ERROR),
    ),
    # Figures and drawings take up much of a page.
    Profile.TECHNICAL: Preset(Thresholds(min_mean_characters=100)),
    # There are few words, and a name or a date in a picture or a form field is the very content.
    Profile.CERTIFICATES: Preset(
        Thresholds(min_mean_characters=80, missing_share=0.1), {"form-text": Severity.ERROR}
    ),
    # A title and a picture make a whole slide.
    Profile.SLIDES: Preset(Thresholds(min_mean_characters=20)),
    # Text that does not extract is missing from the quote, so less of it is tolerated.
    Profile.TRANSLATION: Preset(Thresholds(missing_share=0.1)),
}
