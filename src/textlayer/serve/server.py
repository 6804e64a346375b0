"""Runs the server until it is stopped, and leaves nothing behind."""

import asyncio
import logging
import os
import signal
import socket
from collections.abc import Callable, Mapping
from contextlib import closing

import uvicorn

from textlayer.config.profiles import Profile
from textlayer.config.settings import Settings
from textlayer.model.errors import UsageError
from textlayer.serve.app import make_app
from textlayer.serve.guard import Guard
from textlayer.serve.limits import ServerLimits
from textlayer.serve.service import Service
from textlayer.serve.storage import Storage

GRACE_SECONDS = 1  # for the answers that are on their way when the server is stopped
# These quote from requests, which hold the names of files.
_SILENCED_LOGS = ("uvicorn", "uvicorn.error", "python_multipart")


def run_server(
    host: str,
    port: int,
    guard: Guard,
    profiles: Mapping[Profile | None, Settings],
    limits: ServerLimits,
    on_ready: Callable[[int], None],
) -> None:
    """`on_ready` is told the port, once requests are taken."""
    for name in _SILENCED_LOGS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with _listening(host, port) as listener, closing(Storage(limits)) as storage:
        service = Service(profiles, limits, storage)
        config = uvicorn.Config(
            make_app(service, guard),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        server = uvicorn.Server(config)
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
            # The terminal's window was closed. Under nohup the server stays.
            signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))
        asyncio.run(_serve(server, service, listener, on_ready))


async def _serve(
    server: uvicorn.Server,
    service: Service,
    listener: socket.socket,
    on_ready: Callable[[int], None],
) -> None:
    tidying = asyncio.create_task(service.keep_tidy())
    # A server that no longer deletes files must not go on taking them.
    tidying.add_done_callback(lambda _: setattr(server, "should_exit", True))
    asyncio.get_running_loop().call_soon(on_ready, listener.getsockname()[1])
    await server.serve([listener])
    if tidying.done():
        tidying.result()


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise UsageError(
            f"cannot listen on port {port} of {host} ({why}): choose another --port or --host"
        ) from None
    # Connections inherit it. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
