"""`textlayer check`."""

from typing import Annotated

import typer

from textlayer.cli.options import with_shared_options
from textlayer.cli.run import Run
from textlayer.engine.batch import check_inputs
from textlayer.engine.inputs import find_inputs


@with_shared_options
def check(
    run: Run,
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="PDF files, folders, or - for stdin.")
    ],
) -> None:
    """Check whether the text of PDFs can be trusted, page by page.

    Exits 0 if nothing failed, 1 if something did, and 2 if something could not be checked.
    """
    run.publish(check_inputs(find_inputs(paths), run.settings, run.progress.page_done))
