"""The real `textlayer serve`, on loopback and a free port, with a temporary folder of its own."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from waiting import PATIENCE_SECONDS


class Server:
    def __init__(self, process, folder):
        self.process, self._folder = process, folder
        self._first_line = process.stdout.readline()
        self.address = re.search(r"http://127\.0\.0\.1:\d+", self._first_line)[0]

    def client(self, **options):
        import httpx

        return httpx.Client(
            base_url=self.address, timeout=PATIENCE_SECONDS, trust_env=False, **options
        )

    def stored(self):
        """The files that it holds."""
        return [Path(folder, n) for folder, _, names in os.walk(self._folder) for n in names]

    def folders(self):
        return list(self._folder.iterdir())

    def log(self):
        """All that it printed, once it has been told to stop."""
        self.process.wait(PATIENCE_SECONDS)
        return self._first_line + self.process.stdout.read()


def _allow_signals():
    """The tests may be a shell's background job, or run under nohup."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def serving(*options, cwd=None):
    with tempfile.TemporaryDirectory() as folder:
        process = psutil.Popen(
            [sys.executable, "-m", "textlayer", "serve", "--isolated", "--port=0", *options],
            env=os.environ | {"TMPDIR": folder, "TEXTLAYER_TOKEN": ""},
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=_allow_signals if os.name == "posix" else None,
        )
        with process:
            try:
                yield Server(process, Path(folder))
            finally:
                with suppress(psutil.NoSuchProcess):
                    for member in [*process.children(recursive=True), process]:
                        member.kill()
