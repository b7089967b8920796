"""The file in which `tune` keeps a study. Importing this needs Optuna."""

from __future__ import annotations

import os

from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock, JournalStorage


def check(path: str) -> None:
    """Optuna would add its lines to any file."""
    if not os.path.isdir(os.path.dirname(path) or ".") or os.path.isdir(path):
        raise ValueError(f"`storage` must be a file in a folder that exists, not {path!r}")
    if os.path.isfile(path):
        with open(path, "rb") as file:
            start = file.read(10)
        if not b'{"op_code"'.startswith(start):
            raise ValueError(f"{path} is no journal of a study; name a new file as `storage`")


def storage(path: str) -> JournalStorage:
    """The journal at `path`, which other processes may share."""
    return JournalStorage(JournalFileBackend(path, _MendingLock(path)))


class _MendingLock(JournalFileOpenLock):
    """Drops a last line that a crash has torn. With the next one joined to it, none could be read."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self._path = path

    def acquire(self) -> bool:
        is_held = super().acquire()
        try:
            with open(self._path, "rb+") as file:
                file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
                if file.read() not in (b"", b"\n"):
                    file.seek(0)
                    file.truncate(file.read().rfind(b"\n") + 1)
        except BaseException:
            self.release()
            raise
        return is_held
