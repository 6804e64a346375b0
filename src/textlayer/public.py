"""The names that `import textlayer` offers."""

from textlayer.config.limits import Limits
from textlayer.config.profiles import Profile
from textlayer.config.second_opinion import SecondOpinion
from textlayer.config.settings import Settings
from textlayer.config.thresholds import Thresholds
from textlayer.conversions.api import verify, verify_folders
from textlayer.engine.api import check, check_many
from textlayer.engine.configure import load_settings
from textlayer.model.conversion_report import ConversionReport
from textlayer.model.errors import ErrorCode, UsageError
from textlayer.model.extraction import ExtractorReport, PageExtraction
from textlayer.model.findings import Action, Blame, Finding, Severity, Verdict
from textlayer.model.fonts import FontReport
from textlayer.model.preflight import Preflight, Volume
from textlayer.model.report import Density, Inventory, PageReport, Report, State
from textlayer.version import __version__

__all__ = [
    "Action",
    "Blame",
    "ConversionReport",
    "Density",
    "ErrorCode",
    "ExtractorReport",
    "Finding",
    "FontReport",
    "Inventory",
    "Limits",
    "PageExtraction",
    "PageReport",
    "Preflight",
    "Profile",
    "Report",
    "SecondOpinion",
    "Settings",
    "Severity",
    "State",
    "Thresholds",
    "UsageError",
    "Verdict",
    "Volume",
    "__version__",
    "check",
    "check_many",
    "load_settings",
    "verify",
    "verify_folders",
]
