"""`textlayer verify`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from textlayer.cli.options import with_shared_options
from textlayer.cli.run import Run
from textlayer.config.second_opinion import KEY_VARIABLE, SecondOpinion
from textlayer.model.errors import UsageError


@with_shared_options
def verify(
    run: Run,
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A PDF, or a folder of them.")],
    converted: Annotated[
        str,
        typer.Argument(
            metavar="OUTPUT", help="The text or Markdown made of it: a file, a folder, or -."
        ),
    ],
    llm_url: Annotated[
        str | None,
        typer.Option(
            envvar="TEXTLAYER_LLM_URL",
            metavar="URL",
            help="Send 500 characters of each output to this OpenAI-compatible server, for a "
            f"second opinion. Its key, if any, goes in {KEY_VARIABLE}.",
        ),
    ] = None,
    llm_model: Annotated[
        str | None,
        typer.Option(envvar="TEXTLAYER_LLM_MODEL", metavar="NAME", help="The model to ask."),
    ] = None,
    llm_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long to wait for its answer.")
    ] = SecondOpinion.timeout,
) -> None:
    """Check that a converter's output holds what its PDF shows.

    Exits 0 if nothing failed, 1 if something did, and 2 if something could not be checked.
    """
    from textlayer.conversions.batch import Pair, find_pairs, verify_pairs

    if llm_model and not llm_url:
        raise UsageError("a second opinion needs a server (--llm-url) as well as a model")
    server = SecondOpinion(llm_url, llm_model or "", llm_timeout) if llm_url else None
    run.change_policy(baseline=None)  # or the report would leave out the files that pass
    run.protect(source)
    run.protect(converted)
    pairs = find_pairs(source, converted, run.settings, run.count_skipped)

    def protected() -> Iterator[Pair]:
        for pdf, output in pairs:
            if output.path:
                run.protect(output.path)
            yield pdf, output

    run.publish(verify_pairs(protected(), run.settings, server, run.progress.page_done))
