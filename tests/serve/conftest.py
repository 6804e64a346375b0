import pytest
from running_server import serving


@pytest.fixture(scope="session")
def server():
    """Shared, so each test must leave it with no files."""
    with serving("--max-file-size=2", "--max-upload=6", "--timeout=600", "-j2") as server:
        yield server


@pytest.fixture
def client(server):
    with server.client(follow_redirects=True) as client:
        yield client
