"""Starts real processes and watches them."""

import json
import os
import subprocess
import sys
import textwrap
from contextlib import contextmanager, suppress

import psutil
from waiting import PATIENCE_SECONDS, wait_for


@contextmanager
def running(*arguments, env=None, **options):
    """A Python process, killed at the end along with any children that it still has."""
    process = psutil.Popen(
        [sys.executable, *map(str, arguments)],
        env={**os.environ, **(env or {})},
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )
    with process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                for member in [*process.children(recursive=True), process]:
                    member.kill()


def checking(*arguments, **options):
    return running("-m", "textlayer", "check", "--format", "jsonl", *arguments, **options)


def next_report(process):
    return json.loads(process.stdout.readline())


def spinning_worker(process):
    """The child of `process` that is stuck on an endless page. All else takes far less CPU."""

    def find():
        with suppress(psutil.NoSuchProcess):
            return next((c for c in process.children() if c.cpu_times().user > 1.5), None)

    return wait_for(find)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def run_script(folder, code, *arguments):
    script = folder / "script.py"
    script.write_text(textwrap.dedent(code))
    with running(script, *arguments, cwd=folder, text=True) as process:
        stdout, stderr = process.communicate(timeout=PATIENCE_SECONDS)
    assert (process.returncode, stderr) == (0, "")
    return stdout.splitlines()


def at_startup(folder, code):
    """The environment in which every Python process, workers included, first runs `code`."""
    (folder / "startup").mkdir()
    (folder / "startup" / "sitecustomize.py").write_text(textwrap.dedent(code))
    paths = [str(folder / "startup"), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {"PYTHONPATH": os.pathsep.join(paths)}
