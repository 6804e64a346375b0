"""However the command is ended, no worker is left, even one that spins inside MuPDF."""

import os
import signal
import sys

import pytest
from processes import at_startup, checking, has_ended, next_report, spinning_worker
from waiting import PATIENCE_SECONDS, wait_for

from synthetic_samples.costly import with_endless_pages
from synthetic_samples.typeset import prose

pytestmark = [
    pytest.mark.integration,
    pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals"),
]


@pytest.fixture
def stuck(save):
    return save("stuck.pdf", with_endless_pages(1, 1))


def allow_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it


@pytest.mark.parametrize(
    ("end", "code"),
    [
        pytest.param(lambda process: os.killpg(process.pid, signal.SIGINT), 130, id="Ctrl-C"),
        pytest.param(lambda process: process.terminate(), 143, id="SIGTERM"),
        pytest.param(lambda process: process.stdout.close(), 141, id="closed pipe"),
    ],
)
def test_command_ends_with_its_workers(save, stuck, end, code):
    arguments = (save("sound.pdf", prose()), stuck, "--timeout", 600, "--jobs", 2)
    with checking(*arguments, start_new_session=True, preexec_fn=allow_ctrl_c) as process:
        assert next_report(process)["verdict"] == "pass"
        spinning_worker(process)
        workers = process.children()
        end(process)
        assert process.wait(PATIENCE_SECONDS) == code
        assert all(map(has_ended, workers))
        assert process.stderr.read() == b""


@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_writing_to_a_closed_pipe_is_no_failure_of_a_file(save, format):
    with checking(save("sound.pdf", prose()), "--format", format) as process:
        process.stdout.close()
        assert (process.wait(PATIENCE_SECONDS), process.stderr.read()) == (141, b"")


def assert_ends_with(worker, parent):
    parent.kill()
    try:
        wait_for(lambda: has_ended(worker))
    finally:
        if not has_ended(worker):
            worker.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ties a child to its parent")
def test_worker_does_not_outlive_a_killed_parent(stuck):
    with checking(stuck, "--timeout", 600) as process:
        assert_ends_with(spinning_worker(process), process)


def test_watchdog_ends_an_orphan_on_systems_that_will_not(stuck, tmp_path):
    not_linux = at_startup(
        tmp_path,
        "from textlayer.workers import startup; startup._die_with = lambda parent: False",
    )
    with checking(stuck, "--timeout", 10, env=not_linux) as process:
        worker = spinning_worker(process)
        assert_ends_with(worker, process)
