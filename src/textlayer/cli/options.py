"""Options that several commands share."""

from typing import Annotated

import typer

Pages = Annotated[
    str | None, typer.Option(metavar="RANGES", help="Check only these pages, as in 1-3,7,10-.")
]
Password = Annotated[
    str | None,
    typer.Option(
        envvar="TEXTLAYER_PASSWORD",
        metavar="TEXT",
        help="For locked files. The variable keeps it out of the shell's history.",
    ),
]
