"""The life of a worker process: it sets itself up, serves, and never outlives its parent."""

import ctypes
import faulthandler
import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from typing import IO, TYPE_CHECKING, NoReturn

from textlayer.workers.protocol import GREETING, Answer, Open, send

if TYPE_CHECKING:
    from textlayer.workers.session import Session

IDLE_SECONDS = 300  # a notebook that has moved on gets its memory back
ORPHAN_GRACE_SECONDS = 5  # a living parent acts first, since it can name the cause
# A page makes many short-lived objects and few cycles, so the default of 700 only wastes time.
OBJECTS_PER_COLLECTION = 20_000

_PR_SET_PDEATHSIG = 1
_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def run(parent: int) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    tied = _die_with(parent)
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))  # the other cores have workers
    try:
        _serve(*_take_pipes(), tied)
    finally:
        os._exit(1)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the parent's pipes off stdin and stdout, where a library could read or print."""
    null = os.open(os.devnull, os.O_RDWR)  # first, so that it fills in for a closed stderr
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(null, 0)
    os.dup2(null, 1)
    if not os.environ.get("TEXTLAYER_DEBUG"):  # MuPDF's messages quote the file, unescaped
        os.dup2(null, 2)
    return pipes


def _serve(requests: IO[bytes], answers: IO[bytes], tied: bool) -> None:
    patience: float = IDLE_SECONDS

    def answer(answer: Answer) -> None:
        send(answers, answer)
        if not tied:
            _exit_after(patience)

    answers.write(GREETING)
    try:
        session = _load_session(answer)
    except Exception as error:
        send(answers, (os.getpid(), f"{type(error).__name__}: {error}"))
        return
    send(answers, (os.getpid(), ""))
    while True:
        if not session.is_open:
            _exit_after(IDLE_SECONDS)
        request = pickle.load(requests)
        faulthandler.cancel_dump_traceback_later()
        if isinstance(request, Open):
            patience = request.settings.limits.page_seconds + ORPHAN_GRACE_SECONDS
        if not tied:
            _exit_after(patience)
        session.serve(request)
        del request  # it may hold a whole file
        faulthandler.cancel_dump_traceback_later()


def _load_session(answer: Callable[[Answer], None]) -> "Session":
    gc.disable()
    from textlayer.rules import all_rules
    from textlayer.workers.session import Session

    all_rules()  # loading them is no part of a page's time
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    gc.enable()
    return Session(answer)


def _exit_after(seconds: float) -> None:
    """faulthandler's watchdog is a C thread, so it runs while MuPDF holds the interpreter."""
    faulthandler.dump_traceback_later(min(seconds, threading.TIMEOUT_MAX / 2), exit=True, file=2)


def _die_with(parent: int) -> bool:
    """Asks the system to kill this process when its parent ends. Only Linux can."""
    if sys.platform != "linux":
        return False
    tied = ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL)) == 0
    return bool(tied and os.getppid() == parent)
