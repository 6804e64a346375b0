"""The command line: a thin layer over the engine and the reports."""

import gc
import os
import sys

from textlayer.workers import warm

_OBJECTS_PER_COLLECTION = 50_000  # later imports and reports make many objects, and few cycles
_WITHOUT_WORKERS = {"explain", "--help", "-h", "--version", "--scheduler"}


def main() -> None:
    # A closed standard stream's number must not go to a worker's pipe, or to the output file.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    arguments = sys.argv[1:]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would spin as numpy loads
    if arguments and _WITHOUT_WORKERS.isdisjoint(arguments):
        warm.start()  # first of all, so that its imports overlap ours
    gc.disable()
    from textlayer.cli.app import run

    gc.freeze()  # spares every later collection, and the exit, a walk through the modules
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    gc.enable()
    run(arguments)
