import gc
import os

import pytest
from chromium import launched
from command import Command, in_new_process, in_this_process
from hypothesis import HealthCheck, settings
from model_server import ModelServer

from synthetic_samples.typeset import to_bytes

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"  # S3 is a mock, and nothing else may be asked


def pytest_collection_finish():
    gc.freeze()  # spares every later collection a walk through the modules


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there is a check that was lost."""
    report = yield
    if report.skipped and os.environ.get("TEXTLAYER_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"a test may not be skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture
def cli(tmp_path):
    return Command(tmp_path, in_this_process)


@pytest.fixture
def cli_process(tmp_path):
    """For a test of start-up, of the standard streams, or of the workers' environment."""
    return Command(tmp_path, in_new_process)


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


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser
