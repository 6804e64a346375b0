"""`textlayer serve`."""

import sys
import threading
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from textlayer.cli.options import Config, Isolated
from textlayer.cli.worker_options import MaxFileSize, MaxMemory, Timeout, given
from textlayer.config.profiles import Profile
from textlayer.engine.configure import load_settings
from textlayer.model.errors import UsageError
from textlayer.serve.limits import ServerLimits

PORT = 8765
_EVERY_ADDRESS = ("0.0.0.0", "::")


def serve(
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. Any but loopback needs a token."),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port. 0 takes a free one.")
    ] = PORT,
    token: Annotated[
        str | None,
        typer.Option(
            envvar="TEXTLAYER_TOKEN",
            metavar="TEXT",
            help="What users must give to get in. The variable keeps it out of the process list.",
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Answer to this name too, as behind a proxy."),
    ] = None,
    browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the page, if run from a terminal.")
    ] = True,
    config: Config = None,
    isolated: Isolated = False,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", metavar="N", help="Files begun at once. The default is 2 to 4."
        ),
    ] = None,
    page_seconds: Timeout = None,
    memory_mb: MaxMemory = None,
    file_mb: MaxFileSize = None,
    max_upload: Annotated[
        int, typer.Option(min=1, metavar="MB", help="Size of one upload.")
    ] = ServerLimits.upload_mb,
    max_storage: Annotated[
        int, typer.Option(min=1, metavar="MB", help="Size of all the files that are kept.")
    ] = ServerLimits.storage_mb,
    keep: Annotated[
        float, typer.Option(min=0.01, metavar="MINUTES", help="How long uploads are kept.")
    ] = ServerLimits.keep_minutes,
) -> None:
    """Serve a page to drop files on, and an HTTP interface."""
    try:
        from textlayer.serve.guard import Guard
        from textlayer.serve.server import run_server
    except ModuleNotFoundError:
        raise UsageError("the server needs the serve extra: install textlayer[serve]") from None

    guard = Guard(host, token, allow_host or ())
    limits = given(page_seconds=page_seconds, memory_mb=memory_mb, file_mb=file_mb)
    load = partial(load_settings, config, isolated=isolated, limits=limits)
    profiles = {profile: replace(load(profile=profile), jobs=jobs) for profile in (None, *Profile)}
    server_limits = ServerLimits(max_upload, max_storage, keep)
    run_server(host, port, guard, profiles, server_limits, partial(_announce, host, browser))


def _announce(host: str, browser: bool, port: int) -> None:
    import socket

    name = socket.gethostname() if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{port}/"
    print(f"textlayer is at {address}\nPress Ctrl-C to stop it and delete all uploads.", flush=True)
    if browser and sys.stdout.isatty():
        import webbrowser

        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
