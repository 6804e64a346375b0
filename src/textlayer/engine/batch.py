"""Checks many inputs."""

from collections.abc import Callable, Iterable, Iterator

from textlayer.config.settings import Settings
from textlayer.engine.inputs import Input
from textlayer.model.report import Report


def check_inputs(
    inputs: Iterable[Input], settings: Settings, on_page: Callable[[], None] = lambda: None
) -> Iterator[Report]:
    """A report for each input, in the order given."""
    from textlayer.engine.document import check_document

    for source in inputs:
        yield check_document(source, settings, on_page)
