"""Where to ask for a second opinion. It is no setting, so that no config file can name a server."""

import math
from dataclasses import dataclass
from urllib.parse import urlsplit

from textlayer.model.errors import UsageError

KEY_VARIABLE = "TEXTLAYER_LLM_KEY"


@dataclass(frozen=True)
class SecondOpinion:
    url: str
    """The base of an OpenAI-compatible API, as in `http://localhost:8080/v1`."""
    model: str
    timeout: float = 60
    """Seconds for each answer. A local server may have to load its model first."""

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise UsageError("the server's URL must look like http://localhost:8080/v1")
        if "@" in parts.netloc:
            raise UsageError(f"the server's URL cannot hold a key: put it in {KEY_VARIABLE}")
        if not self.model.strip():
            raise UsageError("a second opinion needs a model's name (--llm-model)")
        if not 0 < self.timeout < math.inf:
            raise UsageError("the time allowed for a second opinion must be above 0")
