"""Asks a worker for one page, for the viewer."""

import pickle
import threading
from collections.abc import Sequence
from pathlib import Path

from textlayer.config.settings import Settings
from textlayer.inputs.sources import Input
from textlayer.model.errors import UnreadableError
from textlayer.model.findings import Finding
from textlayer.model.page_view import PageView
from textlayer.model.report import cause_in
from textlayer.workers import protocol, warm
from textlayer.workers.protocol import View


def fetch_view(
    source: Input,
    settings: Settings,
    number: int,
    faults: Sequence[Sequence[Finding]],
    cancelled: threading.Event,
) -> PageView:
    """Raises `UnreadableError` if the page cannot be read within the limits."""
    if isinstance(source.content, UnreadableError):
        raise source.content
    assert isinstance(source.content, Path | bytes)
    request = View(source.content, settings, number, faults)
    answers: dict[int, bytes] = {}
    worker = warm.take()
    worker.ask(request, lambda answer: answers.update([answer]), settings.limits, cancelled)
    warm.give_back(worker)
    if protocol.REPORT in answers and (cause := cause_in(pickle.loads(answers[protocol.REPORT]))):
        raise UnreadableError.of(cause)
    view: PageView = pickle.loads(answers[protocol.VIEW])
    return view
