"""Verifies many conversions. The PDFs are read by the same workers as for `check`."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from textlayer.config.policy import Policy
from textlayer.config.profiles import Profile
from textlayer.config.second_opinion import SecondOpinion
from textlayer.config.settings import Settings
from textlayer.conversions.outputs import Output, as_output, paired
from textlayer.engine.batch import check_inputs
from textlayer.inputs.sources import STDIN, Input, file_input, find_inputs, stdin_input
from textlayer.model.errors import UsageError
from textlayer.model.no_content import without_content
from textlayer.model.report import Report

Pair = tuple[Input, Output]


def find_pairs(
    source: str, output: str, settings: Settings, on_skip: Callable[[], None] = lambda: None
) -> Iterable[Pair]:
    """Each path is a file, a folder, or - for stdin."""
    limits = settings.limits
    if source == STDIN and (output == STDIN or os.path.isdir(output)):  # noqa: PTH112
        raise UsageError("with the PDF on stdin, the output must be a file")
    if os.path.isdir(output):  # noqa: PTH112 (Path("") would be the working directory)
        pdfs_only = Settings(policy=Policy(exclude=settings.policy.exclude), limits=limits)
        sources = find_inputs([source], pdfs_only, on_skip)
        return paired(sources, source, output, limits)
    if os.path.isdir(source):  # noqa: PTH112
        raise UsageError(f"{source} is a folder, so the output must be a folder that exists")

    def read(path: str) -> Input:
        return stdin_input(limits) if path == STDIN else file_input(path, limits)

    return [(read(source), as_output(read(output)))]


def verify_pairs(
    pairs: Iterable[Pair],
    settings: Settings,
    server: SecondOpinion | None = None,
    on_page: Callable[[], None] = lambda: None,
) -> Generator[Report, None, None]:
    """A report for each pair, in the order given."""
    from textlayer.conversions.judge import judge_conversion

    if server:
        from textlayer.conversions.second_opinion import require_client

        require_client()
    # A baseline records what `check` finds.
    settings = replace(settings, policy=replace(settings.policy, baseline=None))
    outputs: deque[Output] = deque()

    def sources() -> Iterator[Input]:
        for source, output in pairs:
            outputs.append(output)
            yield source

    with closing(check_inputs(sources(), for_sources(settings), on_page)) as checked:
        for source in checked:
            report = judge_conversion(source, outputs.popleft(), settings, server)
            yield without_content(report) if settings.no_content else report


def for_sources(settings: Settings) -> Settings:
    """Ignoring a rule must not blind those that build on it. A waiver vouches for the text."""
    return replace(
        settings,
        keep_text=True,
        profile=Profile.GENERAL,  # its thresholds stay
        policy=Policy(waivers=settings.policy.waivers),
        no_content=False,
        preflight=False,
        examples=False,
        extractor=None,
    )
