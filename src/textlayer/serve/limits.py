"""The bounds on what senders may ask of the server. Those on one file are in config/limits.py."""

from dataclasses import dataclass

MAX_FILES = 1000  # in one request
MAX_FIELD_BYTES = 4096  # of an option, such as a password
MAX_OUTPUT_MB = 32  # a converter's text of some 10,000 pages, which the server compares itself
STALL_SECONDS = 60  # an upload that sends nothing for this long is dropped
# One person's batch stays far below this, so only a runaway program meets it.
MAX_OPEN_REQUESTS = 100  # that are being received, or have files left to check


@dataclass(frozen=True)
class ServerLimits:
    upload_mb: int = 1024
    """One request. Mail servers refuse a twentieth of it."""

    storage_mb: int = 10_240
    """All that is kept at one time. A file counts as 1 MB at least, which bounds their number."""

    keep_minutes: float = 60
    """From an upload to its deletion."""
