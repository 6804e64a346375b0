"""Waiting for what another process does."""

import time

PATIENCE_SECONDS = 120  # only so that a broken test ends; nothing is timed


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value
