"""The private folder that holds uploads. No name from a sender ever reaches the disk."""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from secrets import token_hex

from starlette.exceptions import HTTPException

from textlayer.config.limits import MEGABYTE
from textlayer.serve.limits import MAX_OPEN_REQUESTS, ServerLimits

PREFIX = "textlayer-serve-"
ABANDONED_SECONDS = 3600  # a running server touches its folder every few seconds
_RETRY = {"Retry-After": "30"}


class Storage:
    def __init__(self, limits: ServerLimits) -> None:
        _remove_abandoned()
        self.root = Path(tempfile.mkdtemp(prefix=PREFIX))  # which only this user can read
        self._most_bytes = limits.storage_mb * MEGABYTE
        self.folders: set[Folder] = set()
        self.undeleted: set[Folder] = set()
        self.size = 0

    def new_folder(self) -> "Folder":
        if sum(folder.busy for folder in self.folders) >= MAX_OPEN_REQUESTS:
            problem = f"The server is busy with {MAX_OPEN_REQUESTS} requests. Try again shortly."
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, problem, _RETRY)
        self.sweep()
        folder = Folder(self)
        self.folders.add(folder)
        return folder

    def require_room(self, size: int) -> None:
        if self.size + size > self._most_bytes:
            raise HTTPException(
                HTTPStatus.SERVICE_UNAVAILABLE,
                f"The server keeps at most {self._most_bytes // MEGABYTE:,} MB of files, and has "
                "no room for these. Delete an earlier check, or try again later.",
                _RETRY,
            )

    def sweep(self) -> None:
        undeleted, self.undeleted = self.undeleted, set()
        for folder in undeleted:
            folder.delete()
        try:
            os.utime(self.root)
        except FileNotFoundError:  # the system has cleaned its temporary files
            self.root.mkdir(mode=0o700)

    def close(self) -> None:
        shutil.rmtree(self.root, ignore_errors=True)


class Folder:
    """The files of one request, and the reports on them."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._path = Path(tempfile.mkdtemp(dir=storage.root))
        self.size = 0
        self.busy = True

    def new_path(self) -> Path:
        return self._path / token_hex(8)

    def reserve(self, size: int) -> None:
        """Refuses if there is no room. A negative size gives room back."""
        if size > 0:
            self._storage.require_room(size)
        self.count(size)

    def count(self, size: int) -> None:
        self._storage.size += size
        self.size += size

    def delete(self) -> None:
        shutil.rmtree(self._path, ignore_errors=True)
        self.busy = False
        # Windows keeps a file until its worker has died. The next sweep tries again.
        if not self._path.exists():
            self.count(-self.size)
            self._storage.folders.discard(self)
        else:
            self._storage.undeleted.add(self)


def _remove_abandoned() -> None:
    """What a server left when it was killed, or when the power failed."""
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.lstat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(folder)
