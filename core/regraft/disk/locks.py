"""Locks that the system lets go of when their process dies."""

from pathlib import Path
from typing import TYPE_CHECKING

from regraft.disk.errors import WriteError

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE_SECONDS = 30


class Lock:
    def __init__(self, path: Path) -> None:
        # A dry run never locks, and need not wait for this import.
        from filelock import FileLock

        self._lock: BaseFileLock = FileLock(path, mode=0o600)

    def acquire(self) -> None:
        if not self.try_for(PATIENCE_SECONDS):
            raise WriteError(f"Another run has held {self._lock.lock_file} for too long.")

    def try_for(self, seconds: float) -> bool:
        try:
            self._lock.acquire(seconds)
        except TimeoutError:
            return False
        return True

    def release(self) -> None:
        self._lock.release()


def is_held(path: Path) -> bool:
    lock = Lock(path)
    free = lock.try_for(0)
    lock.release()
    return not free
