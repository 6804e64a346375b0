"""What the routes share: the settings, the storage and the workers."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace

from starlette.requests import Request

from textlayer.config.profiles import Profile
from textlayer.config.settings import Settings
from textlayer.config.values import choice
from textlayer.engine.api import with_options
from textlayer.serve.checks import SENDER_COOKIE, Check, Checks
from textlayer.serve.limits import ServerLimits
from textlayer.serve.scheduler import Scheduler
from textlayer.serve.storage import Folder, Storage
from textlayer.serve.uploads import Form, read_form
from textlayer.workers import warm

SWEEP_SECONDS = 2
# Two, so that one file never has the server to itself. Over four, memory grows for little gain.
FEWEST_JOBS, MOST_JOBS = 2, 4
_SWITCH = {"true": True, "false": False, "1": True, "0": False}


class Service:
    def __init__(
        self, profiles: Mapping[Profile | None, Settings], limits: ServerLimits, storage: Storage
    ) -> None:
        """`profiles` has the settings for each profile, and under None those for naming none."""
        self._profiles = profiles
        self.settings = profiles[None]
        self.limits = limits
        self.storage = storage
        jobs = self.settings.jobs or min(MOST_JOBS, max(FEWEST_JOBS, warm.usable_cores()))
        self.scheduler = Scheduler(jobs)
        self.checks = Checks(self.scheduler, limits.keep_minutes * 60)

    def settings_with(self, options: Mapping[str, str]) -> Settings:
        """Raises `UsageError` for a wrong option. An empty one counts as not given."""
        given = {name: value for name, value in options.items() if value}
        settings = self._profiles[Profile.named(given["profile"]) if "profile" in given else None]
        no_content = choice("no_content value", _SWITCH, given.get("no_content", "false"))
        policy = replace(settings.policy, baseline=None)  # it is about a gate's own files
        return with_options(
            replace(settings, policy=policy, uploaded=True, no_content=no_content),
            *map(given.get, ("pages", "password", "lang")),
        )

    @asynccontextmanager
    async def receive(
        self, request: Request, files: Collection[str], options: Collection[str]
    ) -> AsyncIterator[tuple[Folder, Form]]:
        """If the block raises, the files are deleted."""
        folder = self.storage.new_folder()
        try:
            limits = self.settings.limits
            yield folder, await read_form(request, folder, files, options, limits, self.limits)
        except BaseException:
            folder.delete()
            raise

    async def keep_tidy(self) -> None:
        while True:
            self.scheduler.keep_warm()
            await self.checks.delete_expired()
            self.storage.sweep()
            await asyncio.sleep(SWEEP_SECONDS)


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def check_of(request: Request) -> Check:
    sender = request.cookies.get(SENDER_COOKIE, "")
    return service_of(request).checks.find(request.path_params["id"], sender)
