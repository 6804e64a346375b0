"""Ends the command promptly on Ctrl-C, SIGTERM or a closed pipe, with the shell's exit codes.

Each unwinds as an exception, so a half-written file is removed and the workers are killed.
"""

import os
import select
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from textlayer.cli.std_streams import discard

INTERRUPTED, PIPE_CLOSED, TERMINATED = 130, 141, 143
# `| head -1` closes the pipe on a run that has printed all it had, and keeps its own exit code.
PIPE_GRACE_SECONDS = 1.0

_pipe_closed = threading.Event()


@contextmanager
def prompt_ending() -> Iterator[None]:
    signal.signal(signal.SIGTERM, _on_sigterm)
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except SystemExit as ending:
        # typer and rich turn a closed pipe into exit 1, which here means that a file failed.
        if isinstance(ending.__context__, BrokenPipeError):
            discard(1)
            sys.exit(PIPE_CLOSED)
        raise


def end_when_stdout_closes() -> None:
    if hasattr(select, "poll"):  # elsewhere, the next write finds out
        threading.Thread(target=_watch_stdout, daemon=True).start()


def _on_sigterm(*_: object) -> None:
    sys.exit(PIPE_CLOSED if _pipe_closed.is_set() else TERMINATED)


def _watch_stdout() -> None:
    """Without this, a closed pipe would go unnoticed until a long file had been finished."""
    poller = select.poll()
    poller.register(1, 0)
    if any(events & (select.POLLERR | select.POLLHUP) for _, events in poller.poll()):
        time.sleep(PIPE_GRACE_SECONDS)
        _pipe_closed.set()
        os.kill(os.getpid(), signal.SIGTERM)
