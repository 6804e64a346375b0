"""Everything that a user can decide about a check."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from textlayer.config.extractors import Extractor
from textlayer.config.languages import Language, parse_languages
from textlayer.config.limits import Limits
from textlayer.config.policy import Policy
from textlayer.config.profiles import PRESETS, Profile
from textlayer.config.thresholds import Thresholds
from textlayer.model.errors import UsageError
from textlayer.model.examples import PICTURED_PAGES
from textlayer.model.members import SEPARATOR
from textlayer.model.page_ranges import PageRanges

_NOT_GIVEN = Thresholds()  # told from equal ones by `is`


@dataclass(frozen=True)
class Settings:
    thresholds: Thresholds = _NOT_GIVEN
    """Those of the profile, unless given."""
    pages: PageRanges | None = None
    """Ranges such as "1-3,7" serve too."""
    password: str | None = field(default=None, repr=False)
    profile: Profile = Profile.GENERAL
    policy: Policy = field(default_factory=Policy)
    limits: Limits = field(default_factory=Limits)
    jobs: int | None = None
    """The most worker processes. By default, one for each core that this process may use."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers then check the files."""
    lang: tuple[Language, ...] = ()
    """The languages that the text is expected to be in. Codes such as "de,en" serve too."""
    no_content: bool = False
    """Keeps the document's text, pictures, names and metadata out of the report."""
    preflight: bool = False
    """Counts words and fills in the translators' checklist. The translation profile sets it."""
    examples: bool = False
    """Takes pictures of a few pages for each fault, and of the pages that fail."""
    quote_redacted: bool = False
    """Whether a report may quote words that are covered or blacked out on the page."""
    extractor: Extractor | None = None
    """The one that the verdict is about. Its name, "all", or a function of one's own serve too."""
    keep_text: bool = field(default=False, repr=False)
    """Hands each page's text on with its report. `verify` sets it for its own use."""
    pictured_pages: int = PICTURED_PAGES
    """With `examples`: the most failed pages that are pictured."""
    uploaded: bool = field(default=False, repr=False)
    """The files' paths are only names, and say nothing of this machine. `serve` sets it."""
    passwords: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Those of single members of an archive, by their paths. They go before `password`."""

    @property
    def opens_archives(self) -> bool:
        """Those in folders. One that is named is always opened."""
        chosen = self.policy.archives
        return self.profile is Profile.TRANSLATION if chosen is None else chosen

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise UsageError(f"jobs must be 1 or more, not {self.jobs}")
        if self.pages is not None:
            object.__setattr__(self, "pages", PageRanges.parse(self.pages))
        if self.extractor is not None:
            object.__setattr__(self, "extractor", Extractor.of(self.extractor))
        object.__setattr__(self, "lang", parse_languages(self.lang))
        object.__setattr__(self, "profile", Profile.named(self.profile))
        if self.profile is Profile.TRANSLATION:
            object.__setattr__(self, "preflight", True)
        if self.thresholds is _NOT_GIVEN:
            object.__setattr__(self, "thresholds", PRESETS[self.profile].thresholds)

    def for_file(self, path: str) -> "Settings":
        """With its own password, or else that of the nearest archive around it."""
        while self.passwords and path:
            if path in self.passwords:
                return replace(self, password=self.passwords[path])
            path = path.rpartition(SEPARATOR)[0]
        return self
