"""The command line: a thin layer over the engine and the reports."""

import io
import sys

from textlayer.cli.app import COMMANDS, app
from textlayer.engine.verdicts import EXIT_CODES
from textlayer.model.errors import UsageError
from textlayer.model.findings import Verdict
from textlayer.report.escaping import visible


def main() -> None:
    arguments = sys.argv[1:]
    if arguments and arguments[0] not in (*COMMANDS, "--help", "-h", "--version"):
        arguments.insert(0, "check")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for consoles that are not UTF-8
    try:
        app(arguments, prog_name="textlayer")
    except Exception as error:  # left alone it would exit 1, which means "a file failed"
        cause = str(error) if isinstance(error, UsageError) else f"internal error: {error!r}"
        print(f"textlayer: {visible(cause)}", file=sys.stderr)
        sys.exit(EXIT_CODES[Verdict.ERROR])
