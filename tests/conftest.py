import json
import os
import subprocess
import sys

import pytest
from hypothesis import settings
from model_server import ModelServer

from synthetic_samples.typeset import to_bytes

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"  # S3 is a mock, and nothing else may be asked


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there is a check that was lost."""
    report = yield
    if report.skipped and os.environ.get("TEXTLAYER_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"a test may not be skipped in CI: {report.longrepr[-1]}"
    return report


class Cli:
    """Runs the real command in a scratch folder, 80 columns wide."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, stdin=b"", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "textlayer", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=self.folder,
            env={**os.environ, "COLUMNS": "80", "PYTHONUTF8": "1", **(env or {})},
            timeout=300,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    def reports(self, *arguments, **options):
        done = self("check", "--format", "jsonl", *arguments, **options)
        return [json.loads(line) for line in done.stdout.splitlines()], done.returncode


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)


@pytest.fixture
def save(tmp_path):
    """Writes a document or bytes into the folder that `cli` runs in."""

    def write(name, content, **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else to_bytes(content, **options))
        return path

    return write


@pytest.fixture
def model_server():
    with ModelServer() as server:
        yield server
