"""Runs the command in a scratch folder, 80 columns wide: in this process, or in a new one."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager

import pytest

from textlayer.cli import app
from textlayer.inputs import stdin as stdin_reader

PATIENCE_SECONDS = 300  # only so that a broken test ends; nothing is timed


class Command:
    def __init__(self, folder, run):
        self.folder, self._run = folder, run

    def __call__(self, *arguments, stdin=b"", env=None):
        variables = {"COLUMNS": "80", **(env or {})}
        done = self._run([*map(str, arguments)], self.folder, stdin, variables)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    def reports(self, *arguments, **options):
        done = self("check", "--format", "jsonl", *arguments, **options)
        return [json.loads(line) for line in done.stdout.splitlines()], done.returncode


def in_new_process(arguments, folder, stdin, variables):
    return subprocess.run(
        [sys.executable, "-m", "textlayer", *arguments],
        input=stdin,
        capture_output=True,
        cwd=folder,
        env={**os.environ, "PYTHONUTF8": "1", **variables},
        timeout=PATIENCE_SECONDS,
    )


def in_this_process(arguments, folder, stdin, variables):
    """The workers stay warm, which saves most of a second for each call."""
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.chdir(folder)
        for name, value in variables.items():
            patch.setenv(name, value)
        # What the command keeps for the life of its process must not outlast the call.
        stack.callback(signal.signal, signal.SIGTERM, signal.getsignal(signal.SIGTERM))
        patch.setattr("textlayer.cli.run.end_when_stdout_closes", lambda: None)
        patch.setattr(stdin_reader, "_raw", stdin_reader._Stdin())
        stdin_reader.open_stdin.cache_clear()

        stack.enter_context(_redirected(0, "stdin", stdin))
        stdout = stack.enter_context(_redirected(1, "stdout"))
        stderr = stack.enter_context(_redirected(2, "stderr"))
        with pytest.raises(SystemExit) as ending:
            app.run(arguments)
        return subprocess.CompletedProcess(arguments, ending.value.code or 0, stdout(), stderr())


@contextmanager
def _redirected(descriptor, name, content=b""):
    """Puts a file in place of a standard stream, and gives a function that reads it."""
    with tempfile.TemporaryFile(buffering=0) as file, pytest.MonkeyPatch.context() as patch:
        file.write(content)
        file.seek(0)

        def read():
            stream.flush()
            file.seek(0)
            return file.read()

        original = os.dup(descriptor)
        os.dup2(file.fileno(), descriptor)
        try:
            mode, errors = "w" if descriptor else "r", "backslashreplace"
            with open(descriptor, mode, encoding="utf-8", errors=errors, closefd=False) as stream:
                patch.setattr(sys, name, stream)
                yield read
        finally:
            os.dup2(original, descriptor)
            os.close(original)
