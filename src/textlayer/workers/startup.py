"""The life of a worker process: it sets itself up, serves, and never outlives its parent."""

import ctypes
import faulthandler
import gc
import os
import pickle
import signal
import sys
import threading
from typing import NoReturn

from execnet import Channel

from textlayer.workers.messages import Answer, Open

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


def run(channel: Channel, parent: int) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    tied = _die_with(parent)
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))  # the other cores have workers
    if not os.environ.get("TEXTLAYER_DEBUG"):  # MuPDF's messages quote the file, unescaped
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)

    gc.disable()
    from textlayer.rules import rule_texts
    from textlayer.workers.session import Session

    texts = pickle.dumps(rule_texts())  # loads the rules, which is no part of a page's time
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    gc.enable()

    patience: float = IDLE_SECONDS

    def answer(answer: Answer) -> None:
        channel.send(answer)
        if not tied:
            _exit_if_stuck_for(patience)

    session = Session(answer)
    channel.send((os.getpid(), texts))
    try:
        while True:
            request = pickle.loads(channel.receive(None if session.is_open else IDLE_SECONDS))
            if isinstance(request, Open):
                patience = request.settings.limits.page_seconds + ORPHAN_GRACE_SECONDS
            if not tied:
                _exit_if_stuck_for(patience)
            session.serve(request)
            faulthandler.cancel_dump_traceback_later()
    finally:
        os._exit(1)


def _exit_if_stuck_for(seconds: float) -> None:
    """faulthandler's watchdog is a C thread, so it runs while MuPDF holds the interpreter."""
    faulthandler.dump_traceback_later(min(seconds, threading.TIMEOUT_MAX / 2), exit=True, file=2)


def _die_with(parent: int) -> bool:
    """Asks the system to kill this process when its parent ends. Only Linux can."""
    if sys.platform != "linux":
        return False
    tied = ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL)) == 0
    return bool(tied and os.getppid() == parent)
