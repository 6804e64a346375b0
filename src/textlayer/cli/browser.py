"""`--open`: shows the HTML report in the user's browser."""

import sys
from pathlib import Path

from textlayer.report.escaping import visible


def temporary_report() -> Path:
    """In a folder that only this user can read. It is left there, for the browser loads it late."""
    import tempfile

    return Path(tempfile.mkdtemp(prefix="textlayer-")) / "report.html"


def show_in_browser(report: Path) -> None:
    import webbrowser

    opened = webbrowser.open(report.resolve().as_uri())
    opening = "The report is at" if opened else "No browser was found. The report is at"
    print(f"{opening} {visible(str(report))}", file=sys.stderr)
