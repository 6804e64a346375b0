"""A real Dask cluster, on loopback."""

import socket
import subprocess
from contextlib import ExitStack

import pytest
from processes import checking, next_report, running
from support import HANG_SECONDS, sample
from waiting import wait_for

from synthetic_samples.costly import with_endless_pages
from synthetic_samples.typeset import prose, scan_of, to_bytes

pytestmark = pytest.mark.integration

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def cluster(tmp_path):
    """The address of a scheduler, the scheduler's process, and those of its two workers."""
    from distributed import Client

    address = f"tcp://127.0.0.1:{free_port()}"
    local = ("--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with ExitStack() as stack:

        def dask(*arguments):
            process = running("-m", "dask", *arguments, *local, cwd=tmp_path, **QUIET)
            return stack.enter_context(process)

        scheduler = dask("scheduler", "--host", address)
        workers = [dask("worker", address, "--host=127.0.0.1", "--nthreads=1") for _ in range(2)]
        with Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, scheduler, workers


def test_cluster_reports_every_file_once_though_a_worker_is_killed(cli_process, save, cluster):
    address, scheduler, workers = cluster
    contents = [to_bytes(prose(pages=7)), to_bytes(scan_of(prose())), b"no PDF"]
    files = [save(f"{n}.pdf", contents[n % 3]) for n in range(90)]
    files.append(save("stuck.pdf", with_endless_pages(3, 2)))
    with checking(*files, "--timeout", HANG_SECONDS, "--scheduler", address) as process:
        output = process.stdout.readline()
        # The one that runs the tasks is a daemonic child of `dask worker`, and has a child itself.
        victim = wait_for(lambda: [child for child in workers[0].children() if child.children()])
        assert process.poll() is None
        workers[0].kill()
        victim[0].kill()
        output += process.stdout.read()
        assert process.wait() == 2
    assert (
        output.decode()
        == cli_process(*files, "--format", "jsonl", "--timeout", HANG_SECONDS).stdout
    )

    with checking(*files, "--scheduler", address) as process:
        next_report(process)
        scheduler.kill()
        stdout, stderr = process.stdout.read(), process.stderr.read()
        assert process.wait() == 2
    assert b"Dask" not in stdout
    assert b"scheduler was lost" in stderr and b"Traceback" not in stderr


def test_a_scheduler_address_without_a_port_is_one_clear_line(cli_process):
    done = cli_process(sample("wrong-characters"), "--scheduler", "127.0.0.1")
    assert done.returncode == 2
    assert "missing port" in done.stderr
    assert len(done.stderr.splitlines()) == 1
