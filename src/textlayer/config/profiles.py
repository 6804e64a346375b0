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


PRESETS = {
    Profile.GENERAL: Preset(Thresholds()),
    # Pages are full of prose, and one wrong, missing or unseen clause matters.
    Profile.LEGAL: Preset(
        Thresholds(min_mean_characters=200, wrong_share=0.01, missing_share=0.05),
        {"hidden-text": Severity.ERROR},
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
