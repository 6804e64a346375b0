"""A real browser, for the tests of the HTML report and of the server's page."""

import shutil
from contextlib import contextmanager

import pytest

PATIENCE_MS = 120_000  # only so that a broken test ends; nothing is timed


@contextmanager
def launched():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
